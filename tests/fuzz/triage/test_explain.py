import pytest

BRANCH = "%c = icmp eq i32 %a, 1\nbr i1 %c, label %t, label %t\nt:\n"


@pytest.mark.parametrize(
    ("body", "options", "heading"),
    [
        ("%r = add i32 %a, 7", [], "| LLVM"),
        ("%r = add i32 %a, 7", ["-O0"], "bb.0"),
        ("%x = fpext float 1.0 to fp128\n%r = add i32 %a, 7", [], "outside the model"),
        (f"{BRANCH}%r = udiv i32 7, %a", [], "  ; %r = udiv"),
    ],
)
def test_explain_lists_the_selected_code_once(body, options, heading, inline, tmp_path):
    (tmp_path / "f.ll").write_text(f"define i32 @f(i32 %a) {{\n{body}\nret i32 %r\n}}\n")
    output = inline("explain", "f.ll", "--target", "x86_64", *options).stdout
    assert heading in output
    assert sum("RET" in line for line in output.splitlines()) == 1


LOAD = "@g = dso_local global [9 x float] zeroinitializer\ndefine float @f(i64 %i) ATTRIBUTE {\n"
LOAD += "%p = getelementptr float, ptr @g, i64 %i\n%x = load float, ptr %p\nret float %x\n}\n"


@pytest.mark.parametrize(
    ("attribute", "options", "expected"),
    [
        ("", [], "LEA64r $rip"),
        ("", ["--reloc", "static"], "= MOVSSrm_alt $noreg, 4"),
        ("", ["--features", "+avx"], "VMOVSSrm"),
        ('"target-features"="+avx"', [], "VMOVSSrm"),
        ("", ["--cpu", "znver3"], "outside the model: named CPU"),
        ("", ["--code-model", "large"], "outside the model: code model"),
    ],
)
def test_predict_heeds_the_machine(attribute, options, expected, inline, tmp_path):
    (tmp_path / "f.ll").write_text(LOAD.replace("ATTRIBUTE", attribute))
    assert expected in inline("predict", "f.ll", "--target", "x86_64", *options).output


def test_the_everyday_profile_holds_its_functions_against_the_model(inline):
    result = inline("run", "everyday", "--cases", "20", "--seed", "1", "--jobs", "1", "--target", "x86_64", "--verbose")
    assert result.exit_code == 0 and "same blocks" in result.stdout


LOOP = """
define i64 @other() { ret i64 0 }
define i64 @sum(ptr %p, i32 %n) {
entry:
  %count = zext i32 %n to i64
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i64 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr [3 x i64], ptr %p, i64 %i
  %value = load i64, ptr %at
  %more = add i64 %total, %value
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %count
  br i1 %done, label %end, label %loop
end:
  ret i64 %more
}
"""


def test_a_loop_fits_the_screen_with_the_ir_that_was_selected(inline, tmp_path):
    (tmp_path / "f.ll").write_text(LOOP)
    lines = inline("explain", "f.ll", "--target", "x86_64", "--function", "s*").stdout.splitlines()
    assert max(map(len, lines)) <= 120 and not any("@other" in line for line in lines)
    assert "bb.1.loop:  (a loop begins here)" in lines
    assert any(line.startswith("  ; %lsr.iv") for line in lines)
    assert inline("explain", "f.ll", "--function", "none").exit_code == 2
