import platform
import subprocess

import pytest

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.export import export
from iseldiff.fuzz.export.clang import in_c, program_for
from iseldiff.fuzz.export.contrast import suspect_forms
from iseldiff.fuzz.export.releases import releases_for
from iseldiff.fuzz.export.reproducer import Reproducer
from iseldiff.fuzz.reading import read_functions
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.toolchain import toolchain_for

ARM = Configuration("aarch64")
EXCHANGE = """define i1 @f(i128 %a, ptr %b, i128 %c) {
  %old = cmpxchg ptr %b, i128 %a, i128 0 acq_rel acquire, align 16
  %same = icmp eq i128 %c, %a
  ret i1 %same
}"""
SIGNS = """define <2 x i32> @f(<8 x i1> %a, <2 x i32> %b) "target-features"="+dotprod" {
  %wide = sext <8 x i1> %a to <8 x i32>
  %sum = call <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v8i32(<2 x i32> %b, <8 x i32> %wide)
  ret <2 x i32> %sum
}"""
LOOP = """define i64 @f(i16 %a, ptr %p, double %x) {
entry:
  %l = load i8, ptr %p
  %s = sext i8 %l to i16
  br label %loop
loop:
  %n = phi i8 [ 0, %entry ], [ %next, %loop ]
  %v = phi i16 [ %s, %entry ], [ %w, %loop ]
  %m = mul i16 %v, %a
  %w = ashr i16 %m, 1
  %next = add i8 %n, 1
  %more = icmp slt i8 %next, 3
  br i1 %more, label %loop, label %end
end:
  %o = call { i16, i1 } @llvm.sadd.with.overflow.i16(i16 %w, i16 %a)
  %bit = extractvalue { i16, i1 } %o, 1
  %low = fcmp ult double %x, 1.5
  %both = xor i1 %bit, %low
  %z = zext i16 %w to i64
  %r = select i1 %both, i64 %z, i64 -7
  ret i64 %r
}"""
LANES = """define i32 @f(<4 x i32> %a, <4 x i16> %b) {
  %w = sext <4 x i16> %b to <4 x i32>
  %c = icmp sgt <4 x i32> %a, %w
  %m = call <4 x i32> @llvm.ssub.sat.v4i32(<4 x i32> %a, <4 x i32> %w)
  %s = select <4 x i1> %c, <4 x i32> %m, <4 x i32> <i32 1, i32 -2, i32 3, i32 4>
  %t = shufflevector <4 x i32> %s, <4 x i32> %w, <4 x i32> <i32 3, i32 6, i32 0, i32 1>
  %e = sext <4 x i1> %c to <4 x i32>
  %x = xor <4 x i32> %t, %e
  %r = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %x)
  ret i32 %r
}"""


def right_code(toolchain, ir, error=0):
    """Described as if it gave a wrong result. With an error, it is the expected value that is wrong."""
    [function] = read_functions(ir.encode(), toolchain.build)
    expectation = Subject(function).expectation
    row, configuration = expectation.rows[-1], Configuration(platform.machine())
    summary = f"expected {expectation.outcome.result[0].bits.at(row) ^ error:#x}, got something else"
    described = {"verdict": "miscompile", "check": "execution", "cause": "wrong code", "llvm": "22", "ir": ir}
    case = Case(
        **described, summary=summary, configuration=configuration, evidence=expectation.witness(row).as_evidence()
    )
    return Reproducer(case, function, configuration)


@pytest.mark.parametrize("ir", [LOOP, LANES], ids=["loop", "lanes"])
def test_the_c_computes_what_the_ir_does(ir, toolchain, tool, tmp_path):
    (tmp_path / "f.c").write_text(program_for(right_code(toolchain, ir)))
    tool("clang-22", tmp_path / "f.c", "-o", tmp_path / "f")
    assert subprocess.run([tmp_path / "f"], capture_output=True).returncode == 0


def test_c_is_kept_only_if_clang_is_to_blame(toolchain, need):
    need("clang-22")
    assert "rightly" in in_c(right_code(toolchain, LANES), "clang-22")
    assert "no other compile" in in_c(right_code(toolchain, LANES, error=1), "clang-22")


def test_a_report_of_wrong_code_is_whole(case_of, inline, save, need, tmp_path):
    need("clang-22", "qemu-aarch64", "aarch64-linux-gnu-gcc")
    case = save(case_of(EXCHANGE, ARM), suspects=("somePass", "someFunction"))
    assert inline("export", case, "--out", "bug", "--release", "llvmlite==0.47.0").exit_code == 0
    report = (tmp_path / "bug/report.md").read_text()
    assert report.startswith("# [AArch64][SelectionDAG] Wrong result from cmpxchg, icmp on i128\n")
    assert all(each in report for each in ("20.1.8", "somePass, someFunction", (tmp_path / "bug/case.c").read_text()))
    command, output = report.partition("```console\n$ ")[2].splitlines()[:2]
    done = subprocess.run(command, shell=True, cwd=tmp_path / "bug", capture_output=True, text=True)
    assert (done.returncode, done.stdout.strip()) == (1, output)


def test_the_suspect_instruction_stands_out(case_of, toolchain):
    reproducer = Reproducer.of(case_of(SIGNS, ARM), toolchain.build)
    assert [each.split()[0] for each in suspect_forms(toolchain, reproducer, [])] == ["sdot"]


def test_a_crash_has_its_stack_trace(crash, toolchain):
    trace = export(crash, toolchain.build)["report.md"].partition("### Stack trace")[2]
    assert "#0 " in trace and "runOnMachineFunction" in trace


def test_a_release_that_lacks_the_intrinsic_cannot_tell(case_of, toolchain):
    ir = "define <2 x i64> @f(<2 x i1> %a, <2 x i1> %b) {\n%r = call <2 x i64> @llvm.scmp.v2i64.v2i1(<2 x i1> %a, <2 x i1> %b)\nret <2 x i64> %r\n}"  # noqa: E501
    case = case_of(ir, Configuration("x86_64", features="+avx512f"))
    assert [each.result.status for each in releases_for(case, toolchain, ["llvmlite==0.43.0"])] == [
        "skipped",
        "reproduces",
    ]


def test_the_lit_test_is_laid_out_as_llvms_script_does(cured, lit):
    ir = """define <4 x i32> @f(<4 x i32> %a, [7 x i64] %b) {
      %s = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
      %t = xor <4 x i32> %s, <i32 1, i32 2, i32 3, i32 4>
      call void asm sideeffect "", "~{xmm0}"()
      ret <4 x i32> %t
    }"""
    described = {"verdict": "crash", "check": "crash", "configuration": Configuration("x86_64"), "ir": ir}
    test = export(cured.model_copy(update=described), toolchain_for("llc-22").build)["test.ll"]
    assert test.startswith("; NOTE: Assertions have been autogenerated by utils/update_llc_test_checks.py")
    assert "{\n; CHECK-LABEL: f:\n; CHECK:       # %bb.0:\n; CHECK-NEXT:    pshufd {{.*#+}} xmm" in test
    assert r"{{\.?LCPI[0-9]+_[0-9]+}}(%rip)" in test
    assert "PASS:" in lit(test)
