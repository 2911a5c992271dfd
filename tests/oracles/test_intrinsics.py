"""Target intrinsics mean what they do when compiled alone."""

import pytest

from iseldiff.fuzz.batches.generated import GeneratedBatch
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.export import export
from iseldiff.fuzz.generate.overloads import families
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import from_options, load_profile
from iseldiff.fuzz.reading import parse_normalized
from iseldiff.fuzz.reduce import reduce
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import INVALID, examine
from iseldiff.oracles.intrinsics.processor import calls_compile_alone
from iseldiff.oracles.llvm.builds import open_build
from iseldiff.oracles.toolchain import Toolchain

SHIFT = """define <8 x i8> @f(<8 x i16> %a, <8 x i8> %b) {
  %r = call <8 x i8> @llvm.aarch64.neon.sqshrn.v8i8(<8 x i16> %a, i32 3)
  %s = xor <8 x i8> %r, %b
  ret <8 x i8> %s
}"""


def function_of(toolchain, text):
    return parse_normalized(toolchain.build.normalize(text.encode()))[-1]


def calling(returns, callee, *types):
    operands = ", ".join(f"{each} %a{at}" for at, each in enumerate(types))
    return (
        f"define {returns} @f({operands}) {{\n  %r = call {returns} @llvm.{callee}({operands})\n  ret {returns} %r\n}}"
    )


def trial_of(toolchain, text, target, **machine):
    subject = Subject(function_of(toolchain, text), 64)
    return examine(toolchain, [subject], Configuration(target, **machine), {"crash", "execution"})[0]


@pytest.mark.parametrize(
    ("target", "returns", "own", "generic", "types"),
    [
        ("aarch64", "<8 x i16>", "aarch64.neon.sqadd.v8i16", "sadd.sat", ["<8 x i16>"] * 2),
        ("aarch64", "i32", "aarch64.neon.umaxv.i32.v4i32", "vector.reduce.umax", ["<4 x i32>"]),
        ("x86_64", "<4 x i32>", "x86.sse2.cvttps2dq", "fptosi.sat", ["<4 x float>"]),
    ],
)
def test_the_meaning_is_that_of_the_generic_operation(toolchain, target, returns, own, generic, types):
    found = trial_of(toolchain, calling(returns, own, *types), target).subject.expectation
    plain = type(found)(function_of(toolchain, calling(returns, generic, *types)), found.inputs)
    pairs = [
        (ours.bits.at(row), theirs.bits.at(row))
        for ours, theirs in zip(found.outcome.result, plain.outcome.result)
        for row in found.rows
        if not ours.poison.at(row) and (target, ours.bits.at(row)) != ("x86_64", 1 << 31)  # what is out of range
    ]
    assert len(pairs) > 30 and all(ours == theirs for ours, theirs in pairs)


def test_a_planted_fault_is_caught_reduced_and_exported(toolchain, wrapped_llc):
    """It spares the lone call, which is told by its frame, and what is only being read."""
    llc = wrapped_llc(
        'ir=$(cat); [[ $ir =~ %frame|@f ]] || ir=${ir//neon.sqshrn/neon.uqshrn}; exec llc-22 "$@" <<<"$ir"'
    )
    planted = Toolchain(open_build(llc))
    trial = trial_of(planted, SHIFT, "aarch64")
    [finding] = trial.findings
    case = reduce(planted, Case.of(finding, trial.function, trial.configuration, planted.build))
    assert case.verdict == "miscompile" and "sqshrn" in case.ir and "xor" not in case.ir
    assert "driver.c" in export(case, planted.build)


@pytest.mark.parametrize(
    ("target", "text"),
    [
        ("x86_64", calling("i64", "x86.rdtsc")),
        ("x86_64", calling("<4 x float>", "x86.sse.rcp.ps", "<4 x float>")),
        ("aarch64", calling("i32", "aarch64.neon.saddv.i32.v8i8", "<8 x i8>")),
    ],
)
def test_what_is_not_settled_is_not_executed(toolchain, target, text):
    trial = trial_of(toolchain, text, target)
    assert trial.compiled and not trial.executed


def test_a_reduction_can_tell_a_call_that_is_not_meant_so(toolchain):
    permute = calling("<8 x i32>", "x86.avx2.permd", "<8 x i32>", "<8 x i32>")
    for text, configuration, is_sound in (
        (SHIFT, Configuration("aarch64"), True),
        (SHIFT.replace("i32 3", "i32 0"), Configuration("aarch64"), False),
        (permute, Configuration("x86_64", features="+avx2"), True),
        (permute, Configuration("x86_64"), False),
    ):
        assert (
            calls_compile_alone(toolchain.build, toolchain.runner, function_of(toolchain, text), configuration)
            == is_sound
        )


@pytest.mark.parametrize("target", ["x86_64", "aarch64"])
def test_generated_calls_are_valid_and_run(toolchain, target):
    assert sum(map(len, families(target).values())) > 700
    options = from_options({"generator": "intrinsics", "target": target, "features": "", "cpu": "", "selector": "dag"})
    [workload] = plan("hunt", load_profile("hunt"), options, toolchain.compiler, print)
    functions, [(_, configuration)] = GeneratedBatch("", workload, "1/0", 0, 32).draw()
    trials = examine(toolchain, list(map(Subject, functions)), configuration, {"execution"})
    assert not any(INVALID in each.skipped for each in trials) and sum(each.executed for each in trials) > 24


@pytest.mark.parametrize(
    ("constraints", "runs"), [("=r,=&r,1,0,I,~{r8}", True), ("=r,=r,0,r,I", False), ("=r,={@ccz},0,r,I", False)]
)
def test_empty_assembly_runs_if_each_result_is_tied_to_an_operand(toolchain, constraints, runs):
    text = f"""define i32 @f(i32 %a, i32 %b) {{
  %pair = call {{ i32, i32 }} asm "", "{constraints}"(i32 %a, i32 %b, i64 3)
  %r = extractvalue {{ i32, i32 }} %pair, 0
  ret i32 %r
}}"""
    trial = trial_of(toolchain, text, "x86_64")
    assert trial.compiled and trial.executed == runs and not trial.findings
