import os
import platform
from pathlib import Path

import pytest

from iseldiff.fuzz.cases.case import Case, load_case
from iseldiff.fuzz.export import export
from iseldiff.fuzz.reading import read_functions
from iseldiff.model.address_space import BUFFERS
from iseldiff.model.ir.types import scalars
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.toolchain import toolchain_for

CASES = Path(__file__).parents[2] / "cases"


@pytest.mark.parametrize("name", ["aarch64-207159", "aarch64-218668", "x86_64-205600", "x86_64-58321"])
def test_real_wrong_code_gives_the_recorded_result(name, known_bug, toolchain, reproduce):
    if name.startswith("x86_64") and platform.machine() != "x86_64":
        pytest.skip("needs an x86-64 host")
    case = known_bug(name)
    done = reproduce(export(case, toolchain.build), case.configuration.target)
    assert done.stdout == "expected: {expected}\nactual:   {actual}\nWRONG\n".format(**case.evidence)
    assert done.returncode == 1


def with_witness(toolchain, ir, target):
    [function] = read_functions(ir.encode(), toolchain.build)
    arguments = {
        value.name: tuple(
            BUFFERS[0] + 4080
            if scalar.kind == "ptr"
            else 0x9E3779B97F4A7C15F39CC0605CEDC835 ** (3 + at + lane) % 2**scalar.bits
            for lane, scalar in enumerate(scalars(value.type))
        )
        for at, (value, _) in enumerate(function.parameters)
    }
    evidence = Witness(arguments, {BUFFERS[0] + 4080: bytes(range(16))}, 0xDEADBEEFCAFEF00D).as_evidence()
    described = {"verdict": "miscompile", "check": "execution", "summary": "", "cause": "wrong code", "llvm": "22"}
    return Case(**described, configuration=Configuration(target), evidence=evidence, ir=ir)


def binary(type_, before=""):
    return f"define {type_} @main({before}{type_} %a, {type_} %b) {{\n%r = OP {type_} %a, %b\nret {type_} %r\n}}"


# IR, what stands for OP in it, what a faulty compiler takes it for, and what the reproducer then says
KINDS = {
    "stack": (binary("i16", "".join(f"i8 signext %p{n}, " for n in range(9))), "sub", "add", "0x"),
    "vector": (binary("<4 x i32>"), "sub", "add", "<0x"),
    "float": (binary("double"), "fmul", "fdiv", "0x"),
    "library call": (binary("i128"), "urem", "add", "0x"),
    "caller": (binary("<3 x i77>"), "sub", "add", "<0x"),
    "struct": (
        "define {i8, i1} @f(i8 %a) {\n%r = insertvalue {i8, i1} {i8 0, i1 poison}, i8 OP, 0\nret {i8, i1} %r\n}",
        "%a",
        "7",
        "<0x7, ",
    ),
    "stray store": (
        "define void @f(ptr %p) {\nstore OP 0, ptr %p\nret void\n}",
        "i8",
        "i16",
        "void; [0x2c5c8e913ff1] = 00",
    ),
    "guard page": ("define void @f(ptr %p) {\nstore OP 0, ptr %p, align 1\nret void\n}", "i128", "i136", "SIGSEGV"),
}


@pytest.mark.parametrize("target", ["x86_64", "aarch64"])
@pytest.mark.parametrize("kind", KINDS)
def test_driver_tells_right_code_from_wrong(kind, target, toolchain, reproduce):
    ir, meant, taken, actual = KINDS[kind]
    files = export(with_witness(toolchain, ir.replace("OP", meant), target), toolchain.build)
    assert ("adapters.s" in files) == (kind == "caller")
    right = reproduce(files, target)
    assert right.returncode == 0, right
    faulty = ir.replace("OP", taken)
    wrong = reproduce(files | {"case.ll": faulty}, target, LLC="llc-22")
    assert wrong.returncode == 1, wrong
    assert f"actual:   {actual}" in wrong.stdout


def test_crash_script_reads_how_llc_ends(crash, toolchain, reproduce, tmp_path):
    files = export(crash, toolchain.build)
    for ending, status in (("kill -ABRT $$", 1), ("exit 0", 0), ("exit 1", 125)):
        llc = tmp_path / "llc"
        llc.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo "with assertions" && exit\n{ending}\n')
        llc.chmod(0o755)
        assert reproduce(files, "aarch64", LLC=str(llc)).returncode == status


def test_listing_script_compares_the_mir(known_bug, lit, reproduce):
    files = export(known_bug("x86_64-205600", checks=("zext",)), toolchain_for("llc-22").build)
    assert "SUBREG_TO_REG" in files["test.ll"]
    assert "PASS:" in lit(files["test.ll"])
    assert reproduce(files, "aarch64", LLC="llc-22").returncode == 1
    assert reproduce(files | {"recorded.txt": "NOOP\n"}, "aarch64", LLC="llc-22").returncode == 0


def test_a_wrong_comment_is_looked_for_alone_and_whole(toolchain, lit, reproduce):
    files = export(load_case(CASES / "wrong-comment-x86_64-feace0022d.ll"), toolchain.build)
    assert "PASS:" in lit(files["test.ll"])
    assert "Wrong comment on palignr" in files["report.md"]
    other_code = files["case.ll"].replace("ret void", "unreachable")
    assert reproduce(files | {"case.ll": other_code}, "aarch64", LLC="llc-22").returncode == 1
    shorter = files["recorded.txt"].replace(",xmm3[0]", "")
    assert reproduce(files | {"recorded.txt": shorter}, "aarch64", LLC="llc-22").returncode == 0


@pytest.mark.parametrize(
    ("kind", "opcode", "made", "not_made"),
    [
        ("known bits", "G_LSHR", "000" + "?" * 29, "0" * 24 + "?" * 8),
        ("sign bits", "G_UBFX", "24", "2"),  # which only the combiner makes
    ],
)
def test_a_claim_about_known_bits_is_asked_for_again(kind, opcode, made, not_made, cured, toolchain, lit, reproduce):
    """LLVM 22 has no wrong claim that we know of, so a true one stands in for it."""
    ir = "define i32 @f(i32 %a) {\n  %b = lshr i32 %a, 3\n  %c = and i32 %b, 255\n  ret i32 %c\n}\n"
    described = {"verdict": "unsound-known-bits", "check": "known-bits", "cause": f"{kind} of {opcode}", "ir": ir}

    def exported(claim, llc=None):
        return export(cured.model_copy(update={**described, "evidence": {kind: claim}}), toolchain.build, llc)

    files = exported(made, toolchain_for("llc-22").build)
    assert "[GlobalISel" in files["report.md"] and "the same claim" in files["report.md"]
    assert "PASS:" in lit(files["test.ll"]) and "PASS:" in lit(exported(made)["test.ll"])
    assert reproduce(files, "aarch64", LLC="llc-22").returncode == 1
    assert reproduce(files, "aarch64", LLC="llc-19").returncode == 125
    assert reproduce(exported(not_made), "aarch64", LLC="llc-22").returncode == 0


def test_a_crash_on_msp430_is_pinned_for_an_llc_that_survives(toolchain, lit):
    files = export(load_case(CASES / "crash-91e6b47e79.ll"), toolchain.build, toolchain_for("llc-22").build)
    assert "PASS:" in lit(files["test.ll"])


PAIR = "declare void @g(i32, i32)\ndefine void @f() {\n  call void @g(i32 1, i32 2)\n  ret void\n}\n"
WIDEN = "define i64 @f(i32 %a) {\n  %b = add i32 %a, 1\n  %c = zext i32 %b to i64\n  ret i64 %c\n}\n"
SHUFFLE = """define <4 x i32> @f(<4 x i32> %a) {
  %b = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  ret <4 x i32> %b
}"""


@pytest.mark.parametrize(
    ("verdict", "check", "target", "ir", "shown"),
    [
        ("miscompile", "hexagon", "hexagon", PAIR, "A2_combineii"),
        ("mismatch", "targets", "bpf", WIDEN, "SUBREG_TO_REG"),
        ("mismatch", "shuffles", "x86_64", SHUFFLE, "xmm0[1,0,3,2]"),
    ],
    ids=["hexagon", "targets", "shuffles"],
)
def test_the_listing_is_from_where_the_check_looks(verdict, check, target, ir, shown, cured, toolchain, lit, reproduce):
    described = {"verdict": verdict, "check": check, "configuration": Configuration(target), "evidence": {}, "ir": ir}
    files = export(cured.model_copy(update=described), toolchain.build)
    assert shown in files["recorded.txt"]
    assert "PASS:" in lit(files["test.ll"])
    assert reproduce(files, "aarch64", LLC="llc-22").returncode == 1


@pytest.mark.parametrize("name", ["aarch64-207159", "x86_64-220954", "aarch64-178242"])
def test_lit_test_passes(name, known_bug, toolchain, lit):
    assert "PASS:" in lit(export(known_bug(name), toolchain.build, toolchain_for("llc-22").build)["test.ll"])


def test_lit_test_fails_for_other_code(wrong_code, toolchain, lit):
    assert "FAIL:" in lit(export(wrong_code, toolchain.build)["test.ll"].replace("-fast-isel=1", "-fast-isel=0"))


def test_text_of_a_case_stays_text(cured, toolchain, lit, reproduce, tmp_path):
    ir = """define i32 @f(i32 %"*/ RUN: touch ran") {
      br label %RUN ; RUN: touch ran
    RUN:
      br label %"CHECK: {{ [[x]]"
    "CHECK: {{ [[x]]":
      ret i32 %"*/ RUN: touch ran"
    }"""
    evidence = {"arguments": {}, "actual": '"); ??/\n', "message": "```\n# heading"}
    case = cured.model_copy(update={"ir": ir, "summary": "a\nRUN: touch ran <b>", "evidence": evidence})
    files = export(case, toolchain.build)
    assert "PASS:" in lit(files["test.ll"])
    assert reproduce(files, "aarch64").returncode == 0
    assert not list(tmp_path.rglob("ran"))
    assert "\\<b\\>" in files["report.md"] and "````\n```\n# heading\n````" in files["report.md"]


def test_command_writes_a_full_report(inline, save, wrong_code, crash, tmp_path):
    assert inline("export", save(wrong_code), "--release", "llvmlite==0.50.0").exit_code == 0
    assert os.access(tmp_path / wrong_code.id / "reproduce.sh", os.X_OK)
    report = (tmp_path / wrong_code.id / "report.md").read_text()
    wanted = ["define ", "llc -mtriple=aarch64", "LLVM 22.", "### Witness", "assertions build:** no", "```asm"]
    assert all(each in report for each in [*wanted, wrong_code.evidence["expected"], wrong_code.evidence["actual"]])
    assert inline("export", save(crash), "--out", "crash").exit_code == 0
    assert "assertions build:** no" not in (tmp_path / "crash" / "report.md").read_text()


def test_command_refuses_what_it_cannot_run(inline, save, wrong_code):
    done = inline("export", save(wrong_code, ir="define void @f() {\n  unreachable\n}\n"))
    assert done.exit_code == 2
    assert "cannot run it" in done.stderr
