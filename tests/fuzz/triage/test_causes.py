"""One case for each cause, by what the build under test shows."""

import platform
from pathlib import Path
from uuid import uuid4

import pytest

from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.cases.store import CASES, Store
from iseldiff.fuzz.causes.known import Known
from iseldiff.fuzz.causes.rivals import Rival, excuse_on, recognise
from iseldiff.fuzz.causes.tracing import trace, watch_for
from iseldiff.fuzz.causes.trail import Traced, likeness
from iseldiff.fuzz.records.merge import merge
from iseldiff.fuzz.reduce import reduce
from iseldiff.fuzz.triage.queue import Triage
from iseldiff.fuzz.triage.reduction import Reduced
from iseldiff.fuzz.triage.unreduced import Unreduced
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.toolchain import toolchain_for

ARM, KNOWN = Configuration("aarch64"), Path("known.ll")
SAVED = Path(__file__).parents[2] / "cases"
ODD_LOAD = """define void @f(ptr %p, ptr %q) {
  %v = load <6 x i12>, ptr %p, align 1
  store <6 x i12> %v, ptr %q
  ret void
}"""
FLAGS = """define i8 @f(<8 x i8> %a, <8 x i8> %b, ptr %p, ptr %q) {
  %sum = call {<8 x i8>, <8 x i1>} @llvm.sadd.with.overflow.v8i8(<8 x i8> %a, <8 x i8> %b)
  %flags = extractvalue {<8 x i8>, <8 x i1>} %sum, 1
  %bits = bitcast <8 x i1> %flags to i8
  ret i8 %bits
}"""
IN_A_LONGER_FUNCTION = FLAGS.replace("  ret i8 %bits", "  %more = mul i8 %bits, 3\n  ret i8 %more")
WITH_ANOTHER_FAULT = FLAGS.replace(
    "  ret", "  %v = load <6 x i12>, ptr %p\n  %w = zext <6 x i12> %v to <6 x i16>\n  store <6 x i16> %w, ptr %q\n  ret"
)
COLD_TAIL_CALL = """@seen = global i32 0
define coldcc void @g(i32 %a) {
  store i32 %a, ptr @seen
  ret void
}
define coldcc void @h(i32 %a) {
  musttail call coldcc void @g(i32 0)
  ret void
}
define void @f() {
  call coldcc void @h(i32 1)
  ret void
}"""

FROZEN_TWICE = """define i32 @f(i32 %a) {
  %frozen = freeze i32 poison
  %sum = add i32 %frozen, 1
  %both = and i32 %frozen, %sum
  ret i32 %both
}"""
FROZEN_LANES = """define void @f(ptr %a, ptr %b) {
  %frozen = freeze <2 x i8> poison
  %wide = zext <2 x i8> %frozen to <2 x i32>
  store <2 x i8> %frozen, ptr %a, align 1
  store <2 x i32> %wide, ptr %b, align 1
  ret void
}"""


@pytest.fixture(scope="module")
def watched(toolchain):
    if isinstance(toolchain.compiler.block_map, str):
        pytest.skip(toolchain.compiler.block_map)
    return toolchain


def test_a_fault_on_both_targets_is_one_case(watched, inline, tmp_path):
    (tmp_path / "load.ll").write_text(ODD_LOAD)
    inline("check", "load.ll", "--target=x86_64,aarch64", "--checks=execution", "--jobs=1", "--out=out")
    [case] = Store(tmp_path / "out").load(CASES).cases.values()
    assert case.targets == ("aarch64", "x86_64")
    assert any("Widen" in each for each in case.suspects[:3])


def test_a_repeat_is_told_unreduced_and_hides_no_other_fault(watched, case_of):
    saved = case_of(FLAGS, ARM)
    rivals = [Rival(KNOWN, saved, trace(watched, saved), stands_in=True, excuses=True)]
    told = [recognise(watched, case_of(ir, ARM), rivals) for ir in (IN_A_LONGER_FUNCTION, WITH_ANOTHER_FAULT, ODD_LOAD)]
    assert told == [KNOWN, None, None]


def test_two_faults_with_one_signature_stay_two(watched, case_of, tmp_path):
    first = case_of(FLAGS, ARM)
    second = case_of(ODD_LOAD, ARM).model_copy(update={"shape": first.shape})
    for folder, cases in {"both": (first, second), "first": (first,), "second": (second,)}.items():
        triage = Triage(Store(tmp_path / folder), {}, 0)
        for case in cases:
            triage.add(Unreduced(case))
            triage.settle(triage.next_to_reduce().path, Reduced(case, True, 1, trace(watched, case)))
    for _ in range(2):
        merge([tmp_path / "first", tmp_path / "second"], tmp_path / "merged")
    for folder in "both", "merged":
        assert len({each.id for each in Store(tmp_path / folder).load(CASES).cases.values()}) == 2


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 host")
def test_a_convention_has_one_fault_for_its_result_and_another_for_its_arguments(watched):
    result, arguments = (load_case(SAVED / f"miscompile-x86_64-{each}.ll") for each in ("a20e072a76", "1ff2b33b1d"))
    found = arguments.model_copy(update={"ir": COLD_TAIL_CALL, "shape": ("store:int",), "evidence": {}})
    assert [excuse_on(watched, found, Known({KNOWN: each})) for each in (result, arguments)] == [None, KNOWN]


def test_the_function_that_a_fault_needs_is_its_first_suspect_and_is_put_back(watched):
    saved = load_case(SAVED / "miscompile-aarch64-5dde4c3bc5.ll")
    saved = saved.model_copy(update={"ir": saved.ir.replace("@f", f"@f{uuid4().hex}")})  # so that it is not cached
    trail = trace(watched, saved)
    cures = [watched.compiler.block_map.function_of(each).name for each in trail.cures]
    assert trail.suspects[0] == "performSTORECombine" and trail.suspects[0] in cures
    experiment = watch_for(watched, saved)
    experiment.watch(trail.telling)
    assert experiment.fails(*experiment.examine([experiment.subject.function]))


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 host")
def test_one_cure_joins_cases_whose_trails_have_little_in_common(watched, case_of):
    cases = [case_of(each, Configuration("x86_64")) for each in (FROZEN_TWICE, FROZEN_LANES)]
    traced = [Traced(each, trace(watched, each)) for each in cases]
    assert not likeness(*(Traced(case, trail.model_copy(update={"cures": {}})) for case, trail in traced))
    assert excuse_on(watched, cases[0], Known({KNOWN: cases[1]})) == KNOWN


def test_floats_that_are_wrong_in_different_ways_are_two_faults(watched):
    cases = [load_case(SAVED / f"miscompile-aarch64-{each}.ll") for each in ("8b3900bdc4", "1442c73236")]
    traced = [Traced(each, trace(watched, each)) for each in cases]
    assert [each.trail.symptom for each in traced] == ["the other zero", "a NaN appears"]
    assert likeness(*(Traced(case, trail.model_copy(update={"symptom": ""})) for case, trail in traced))
    assert not likeness(*traced)


def test_a_known_case_that_no_longer_fails_excuses_nothing(toolchain, crash):
    cured = crash.model_copy(update={"ir": "define void @f() {\n  ret void\n}\n"})
    renamed = crash.model_copy(update={"ir": crash.ir.replace("@f", "@g")})
    assert [excuse_on(toolchain, crash, Known({KNOWN: each})) for each in (renamed, cured)] == [KNOWN, None]


def test_a_case_whose_cause_has_since_been_reworded_is_still_known(toolchain, case_of):
    saved = load_case(SAVED / "miscompile-aarch64-a418ce1972.ll")
    found = case_of(saved.ir.replace("@f", "@g"), saved.configuration)
    assert found.cause != saved.cause and excuse_on(toolchain, found, Known({KNOWN: saved})) == KNOWN


def test_without_coverage_the_opcodes_decide(wrapped_llc, case_of):
    toolchain, saved = toolchain_for(wrapped_llc('exec llc-22 "$@"')), case_of(FLAGS, ARM)
    assert isinstance(toolchain.compiler.block_map, str)
    same = saved.model_copy(update={"ir": saved.ir.replace("@f", "@g")})
    other = case_of(ODD_LOAD, ARM).model_copy(update={"shape": saved.shape})
    assert [excuse_on(toolchain, each, Known({KNOWN: saved})) for each in (same, other)] == [KNOWN, None]


def test_a_fault_of_one_rare_input_still_loses_its_lanes(toolchain):
    saved = load_case(SAVED / "miscompile-aarch64-2967220f8e.ll")
    assert " x " in saved.ir and " x " not in reduce(toolchain, saved).ir


def test_a_known_case_excuses_what_it_reduces_to(watched):
    saved = load_case(SAVED / "miscompile-aarch64-2967220f8e.ll")
    found = reduce(watched, saved)
    assert not likeness(*(Traced(each, trace(watched, each)) for each in (saved, found)))
    assert excuse_on(watched, found, Known({KNOWN: saved})) == KNOWN
