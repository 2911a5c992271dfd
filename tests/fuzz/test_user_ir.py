"""`check` on users' files: their configurations, statuses and slices."""

import pytest

from iseldiff.fuzz.profile import from_options
from iseldiff.fuzz.user_ir.modules import read_module
from iseldiff.fuzz.user_ir.run_lines import read_run_lines
from iseldiff.fuzz.user_ir.settings import Settings, Unusable
from iseldiff.fuzz.user_ir.slices import read_corpus
from iseldiff.model.ir.parser import parse_module
from iseldiff.model.ir.tokens import TooDeep

ADD = "define i32 @add(i32 %a) {\n  %b = add i32 %a, 1\n  ret i32 %b\n}\n"
CALL = "declare void @g()\ndefine void @call() {\n  call void @g()\n  ret void\n}\n"
HASWELL = ADD.replace(" {", ' "target-cpu"="haswell" "target-features"="+avx2" {')
X86 = 'target triple = "x86_64-pc-linux-gnu"\n'
BAD_REGISTER = """
define i64 @f() {
  %r = call i64 @llvm.read_register.i64(metadata !0)
  ret i64 %r
}
!0 = !{!"notaregister"}
"""
SCALABLE = "define <vscale x 4 x i32> @f(<vscale x 4 x i32> %a) {\n  ret <vscale x 4 x i32> %a\n}\n"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("llc < %s -mtriple=x86_64-- | FileCheck %s --check-prefix=A", ["x86_64 dag -O2 static"]),
        ("llc -mtriple arm64-eabi -O0 -relocation-model=pic %s -o - 2>&1", ["aarch64 global -O0"]),
        ("llc -mtriple=aarch64 -O0 -global-isel=false", ["aarch64 fast -O0 static"]),
        (
            "llc -march=x86-64 -mattr=avx2 \\\n; RUN: -mattr=-bmi --mcpu=znver2",
            ["x86_64 dag -O2 znver2 +avx2,-bmi static"],
        ),
        ("llc -mtriple=x86_64-apple-macosx10.9 -code-model=large", ["x86_64-apple-macosx10.9 dag -O2 large-model"]),
        ("llc -fast-isel -O1", ["x86_64 fast -O1 static", "aarch64 fast -O1 static"]),
        ("llc -mtriple=i686--\n; RUN: llc -march=x86 -O1", ["i686-- dag -O2", "i386 dag -O1"]),
        ("llc -mtriple=x86_64-linux-gnux32", ["x86_64-linux-gnux32 dag -O2"]),
        ("llc -mtriple=../x\n; RUN: llc -mtriple='", []),
        ("opt -S %s | FileCheck llc.txt", []),
    ],
)
def test_run_lines(command, expected):
    stated = read_run_lines(f"; RUN: {command}\n", "").stated
    assert [(str(each.configuration), each.doubt) for each in stated] == [(each, "") for each in expected]


@pytest.fixture
def module(tmp_path, toolchain):
    def read(text, **flags):
        (path := tmp_path / "a.ll").write_text(text)
        return read_module(path, toolchain, Settings(from_options(flags), toolchain, print), print)

    return read


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("", {}, ["x86_64 dag -O2", "aarch64 dag -O2"]),
        (X86, {}, ["x86_64 dag -O2"]),
        ("\ufeff; RUN: llc -O1 \\\r; RUN: -mtriple=arm64\r\n", {}, ["aarch64 dag -O1 static"]),
        (
            "; RUN: llc -mtriple=riscv64-linux\n; RUN: llc -mtriple=i686\n",
            {"target": "riscv64"},
            ["riscv64-linux dag -O2"],
        ),
        (X86, {"target": "x86_64-apple-macosx,s390x"}, ["x86_64-apple-macosx dag -O2", "s390x dag -O2"]),
        (X86, {"target": "aarch64", "opt": "0"}, ["aarch64 dag -O0"]),
        (f"; RUN: llc -O1 -mcpu=btver2\n{X86}", {"reloc": "pic"}, ["x86_64 dag -O1 btver2"]),
        (f"; RUN: llc -mattr=+avx\n; RUN: llc -mattr=+bmi\n{X86}", {"cpu": "k8"}, ["x86_64 dag -O2 k8 static"]),
        ("", {"features": "+avx2", "code_model": "jitdefault"}, ["x86_64 dag -O2 +avx2 large-model"]),
    ],
)
def test_flags_come_before_run_lines_and_those_before_the_triple(module, text, flags, expected):
    assert [str(each.configuration) for each in module(text + ADD, **flags).settings] == expected


@pytest.mark.parametrize(
    ("text", "flags", "left"),
    [
        (X86, {}, ('"target-cpu"="haswell"', '"target-features"="+avx2"')),
        (f"; RUN: llc -mattr=+bmi\n{X86}", {}, ('"target-cpu"="haswell"', '"target-features"="+avx2,+bmi"')),
        (X86, {"features": "+bmi"}, ('"target-cpu"="haswell"',)),
        (X86, {"cpu": "x86-64"}, ()),
        (X86, {"target": "aarch64"}, ()),
    ],
)
def test_flags_override_attributes(module, text, flags, left):
    [function], [setting], _ = module(text + HASWELL, **flags)
    assert setting.adapted(function).attributes == left


def test_native_is_spelled_out(module):
    [setting] = module(ADD, cpu="native").settings
    assert setting.configuration.cpu != "native"


@pytest.mark.parametrize("text", [f'target triple = "vax"\n{ADD}', "; RUN: not llc %s\nnonsense"])
def test_unusable_files(module, text):
    with pytest.raises(Unusable):
        module(text)


def test_a_folder_goes_on_past_a_broken_file(iseldiff, tmp_path):
    files = {
        "a.ll": f"; RUN: llc -mtriple=x86_64; touch ran\n{ADD}{CALL}",
        "b.ll": "\ndefine i32 @f( {",
        "c.ll": f'target triple = "vax"\n{ADD}',
        "d.ll": f'target triple = "arm64-apple-macosx14.0.0"\n{ADD}',
        "e.ll": f'target triple = "x86_64-pc-windows-msvc"\n{ADD}',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = iseldiff("check", ".", "--json")
    assert done.returncode == 2 and "b.ll:2:" in done.stderr and not (tmp_path / "ran").exists()
    assert [(each["file"], each["broken"]) for each in done.json["left_out"]] == [("b.ll", True), ("c.ll", False)]
    assert [(each["file"], each["function"], each["status"]) for each in done.json["statuses"]] == [
        ("a.ll", "add", "executed"),
        ("a.ll", "call", "executed"),
        ("d.ll", "add", "compiled only"),
        ("e.ll", "add", "compiled only"),
    ]
    chosen = iseldiff("check", "a.ll", "c.ll", "--function", "c*")
    assert chosen.returncode == 0 and "executed       @call" in chosen.stdout and "@add" not in chosen.stdout
    assert iseldiff("check", "a.ll", "--function", "nothing").returncode == 2


def test_errors_that_a_file_asks_for_are_no_findings(iseldiff, tmp_path):
    files = {
        "deliberate.ll": f"; RUN: not --crash llc -mtriple=x86_64 %s{BAD_REGISTER}",
        "option.ll": f"; RUN: llc -mtriple=x86_64 -stop-before=x86-isel %s{BAD_REGISTER}",
        "other_tool.ll": f"; RUN: opt -S %s\n{X86}{BAD_REGISTER}",
        "scalable.ll": SCALABLE,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = iseldiff("check", ".", "--json")
    assert (done.returncode, done.json["findings"]) == (0, [])
    assert {each["status"] for each in done.json["statuses"]} == {"skipped"}


def test_a_corpus_takes_slices_of_what_it_cannot_use_whole(tmp_path, toolchain):
    (tmp_path / "broken.ll").write_text("define")
    (tmp_path / "a.ll").write_text(f"""{HASWELL}
        declare i32 @g(i32)
        define i64 @f(i32 %a) {{
          %b = call i32 @g(i32 %a)
          %c = mul i32 %b, %a
          %d = zext i32 %c to i64
          ret i64 %d
        }}""")
    notes = []
    whole, cut = read_corpus([tmp_path], toolchain, notes.append)
    assert (whole.name, whole.attributes) == ("add", ())
    assert [each.op for each in cut.instructions()] == ["mul", "zext", "ret"] and len(cut.parameters) == 2
    assert "broken.ll" in notes[0] and "1 functions taken whole, and 1 slices of the other 1" in notes[1]


def test_a_vast_global_is_only_declared():
    [function] = parse_module("@g = constant [3000000000 x i8] zeroinitializer\ndefine ptr @f() {\n  ret ptr @g\n}")
    assert [each.initializer for each in function.module.globals] == [None]


def nested_types(depth):
    types = "".join(f"%t{n + 1} = type {{ %t{n}, %t{n} }}\n" for n in range(depth))
    body = f"  %q = getelementptr %t{depth}, ptr %p, i64 1\n  ret ptr %q\n"
    return f"%t0 = type {{ i8 }}\n{types}define ptr @f(ptr %p) {{\n{body}}}\n"


def test_named_types_are_read_once_and_only_so_deep():
    assert parse_module(nested_types(40))
    with pytest.raises(TooDeep):
        parse_module(nested_types(70))


@pytest.mark.parametrize("command", ["predict", "explain"])
def test_a_file_without_a_function_is_named(iseldiff, tmp_path, command):
    (tmp_path / "empty.ll").write_text("")
    done = iseldiff(command, "empty.ll")
    assert (done.returncode, done.stderr) == (2, "error: empty.ll: it defines no function\n")


def test_files_that_share_a_module_keep_their_own_functions_and_findings(iseldiff, tmp_path):
    wide_rotate = (
        "%x = zext i64 %a to i192\n%y = call i192 @llvm.fshl.i192(i192 %x, i192 %x, i192 %x)\n%r = trunc i192 %y to i64"
    )
    for name, body in {"a": "%r = add i64 %a, 1", "b": wide_rotate, "c": "%r = sub i64 7, %a"}.items():
        (tmp_path / f"{name}.ll").write_text(f"define i64 @f(i64 %a) {{\n{body}\nret i64 %r\n}}\n")
    record = iseldiff("check", "a.ll", "b.ll", "c.ll", "--target=x86_64", "--checks=crash,execution", "--json").json
    statuses = [(each["file"], each["status"], each["verdict"]) for each in record["statuses"]]
    assert statuses == [("a.ll", "executed", ""), ("b.ll", "skipped", "crash"), ("c.ll", "executed", "")]
    assert [each["origin"] for each in record["findings"]] == ["b.ll: @f"]
