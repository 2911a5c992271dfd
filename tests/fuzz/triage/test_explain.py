import pytest

BRANCH = "%c = icmp eq i32 %a, 1\nbr i1 %c, label %t, label %t\nt:\n"


@pytest.mark.parametrize(
    ("body", "options", "heading"),
    [
        ("%r = add i32 %a, 7", [], "| LLVM"),
        ("%r = add i32 %a, 7", ["-O0"], "bb.0"),
        ("%r = udiv i32 7, %a", [], "outside the model"),
        (f"{BRANCH}%r = udiv i32 7, %a", [], "bb.0"),
    ],
)
def test_explain_lists_the_selected_code_once(body, options, heading, inline, tmp_path):
    (tmp_path / "f.ll").write_text(f"define i32 @f(i32 %a) {{\n{body}\nret i32 %r\n}}\n")
    output = inline("explain", "f.ll", "--target", "x86_64", *options).stdout
    assert heading in output
    assert sum("RET" in line for line in output.splitlines()) == 1
