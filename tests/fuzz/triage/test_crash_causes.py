"""Crashes are told apart by the node that LLVM died on."""

from pathlib import Path

import pytest

from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.causes.rivals import Rival, recognise
from iseldiff.fuzz.causes.tracing import trace
from iseldiff.fuzz.causes.trail import Traced, likeness
from iseldiff.fuzz.reduce import reduce
from iseldiff.fuzz.triage.unreduced import Unreduced
from iseldiff.oracles.configuration import Configuration

SAVED = Path(__file__).parents[2] / "cases"
X86 = Configuration("x86_64")


def calling(intrinsic, type_, more="", attributes=""):
    return f"""define {type_} @f({type_} %a, {type_} %b) {attributes} {{
  %r = call {type_} @llvm.{intrinsic}({type_} %a{more}) {attributes}
  ret {type_} %r
}}"""


def fixed_division(name, type_, scale):
    return calling(name, type_, f", {type_} %b, i32 {scale}")


@pytest.fixture
def saved(toolchain):
    def traced(digest):
        [path] = SAVED.glob(f"*{digest}.ll")
        return Traced(case := load_case(path), trace(toolchain, case))

    return traced


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        ("7e59be7926", "e9d604a2dc", True),  # two intrinsics that both leave a G_BUILD_VECTOR of three lanes
        ("7e59be7926", "748a7ef5db", False),  # the same assertion for G_CTLZ
        ("748a7ef5db", "0694d8bb24", False),  # and in the other target's rules
        ("c9713b86b8", "c2ee49dcd9", False),  # two opcodes that cannot be widened
        ("07e26dc8ac", "41459fec86", False),  # two expansions that both leave an illegal bitcast
        ("43b998f828", "6c8978e92e", False),  # one helper that is misused for two opcodes
    ],
)
def test_the_node_decides_between_crashes_with_one_message(saved, first, second, is_one):
    assert bool(likeness(saved(first), saved(second))) == is_one


def test_a_missing_case_is_one_fault_for_its_whole_family(case_of):
    keys = {
        Unreduced(case_of(fixed_division(*each), X86)).key
        for each in [("udiv.fix", "<2 x i32>", 0), ("sdiv.fix.sat", "<3 x i64>", 44)]
    }
    assert len(keys) == 1


def test_a_repeat_in_another_shape_is_told_unreduced(toolchain, saved, case_of):
    rivals = [Rival(Path(each), *saved(each)) for each in ("7e59be7926", "748a7ef5db")]
    found = case_of(calling("cttz", "<4 x i1>", ", i1 false"), Configuration("aarch64", "global", 0))
    assert recognise(toolchain, found, rivals) == Path("748a7ef5db")


def test_constrained_operations_that_are_all_missing_are_one_fault(toolchain, saved, case_of):
    ceil = calling("experimental.constrained.ceil", "bfloat", ', metadata !"fpexcept.strict"', "strictfp")
    found = case_of(ceil, X86)
    assert likeness(Traced(found, trace(toolchain, found)), saved("a5cfd0f27c"))


def test_reduction_drops_the_constraints_that_play_no_part(toolchain, case_of):
    ir = """define void @f(i32 %a) {
  %r = call i32 asm sideeffect "", "=&{x0},0,ri,~{cc},~{v4}"(i32 %a, i64 1)
  ret void
}"""
    assert '"={x0},0"' in reduce(toolchain, case_of(ir, Configuration("aarch64", "global", 0))).ir
