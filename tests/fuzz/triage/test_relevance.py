import json
from pathlib import Path

import pytest

from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.cases.store import Store
from iseldiff.fuzz.records.record import FindingRecord
from iseldiff.fuzz.reduce.retyping import retyped
from iseldiff.fuzz.reduce.unusual import is_ordinary_type, unusual_types
from iseldiff.fuzz.relevance.grading import graded, promoted
from iseldiff.fuzz.relevance.unsettled import NAN_PAYLOAD, SIGNALLING_NAN
from iseldiff.fuzz.triage.queue import Triage
from iseldiff.fuzz.triage.reduction import Reduced, Reduction
from iseldiff.fuzz.triage.unreduced import Unreduced
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.types import BFLOAT, I1, I128, PTR, integer, struct, vector
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.toolchain import toolchain_for

ARM = Configuration("aarch64")
FLAGS = """define i8 @f(<8 x i8> %a) {
  %v = call { <8 x i8>, <8 x i1> } @llvm.sadd.with.overflow.v8i8(<8 x i8> %a, <8 x i8> %a)
  %o = extractvalue { <8 x i8>, <8 x i1> } %v, 1
  %r = bitcast <8 x i1> %o to i8
  ret i8 %r
}"""
ODD_LOAD = "define <6 x i12> @f(ptr %a) {\n  %v = load <6 x i12>, ptr %a, align 1\n  ret <6 x i12> %v\n}"
FROZEN = """define i32 @f(i32 %a) {
  %p = call i32 @llvm.ushl.sat.i32(i32 %a, i32 255)
  %v = freeze i32 %p
  %r = urem i32 %v, %a
  ret i32 %r
}"""
ROTATE = """define i8 @f(i8 %a) {
  %v = call i8 @llvm.fshl.i8(i8 %a, i8 %a, i8 %a)
  %r = xor i8 -1, %v
  ret i8 %r
}"""
FOLDED = """define i64 @f(i64 %a, ptr %b) {
  %t = trunc i64 %a to i32
  %m = and i32 %t, -256
  %l = load i8, ptr %b
  %z = zext i8 %l to i32
  %s = add i32 %m, %z
  %r = zext i32 %s to i64
  ret i64 %r
}"""
WIDE_SUM = "define i128 @f(i128 %a) {\n  %r = add i128 %a, %a\n  ret i128 %r\n}"
PRODUCTS = """define { <8 x i32>, <8 x i1> } @f(<8 x i32> %a) {
  %v = call { <8 x i32>, <8 x i1> } @llvm.smul.with.overflow.v8i32(<8 x i32> %a, <8 x i32> %a)
  ret { <8 x i32>, <8 x i1> } %v
}"""
LEAST = """define bfloat @f(bfloat %a) {
  %r = call bfloat @llvm.minimumnum.bf16(bfloat 0xR0, bfloat %a)
  ret bfloat %r
}"""


def test_ordinary_types():
    assert all(map(is_ordinary_type, [I1, I128, PTR, vector(64, I1), struct(vector(1, BFLOAT), PTR)]))
    assert not any(map(is_ordinary_type, [integer(4), integer(256), vector(3, PTR), struct(I1, integer(24))]))


@pytest.mark.parametrize(
    ("ir", "configuration", "relevance", "because"),
    [
        (FLAGS, ARM, "ordinary", ""),
        (ODD_LOAD, ARM, "unusual", "<6 x i12>"),
        (FROZEN, ARM, "unusual", "poison"),
        (ROTATE, ARM._replace(selector="global"), "unusual", "GlobalISel for aarch64 at -O2"),
        (PRODUCTS, ARM._replace(selector="global"), "ordinary", "also shows under aarch64 global -O0"),
        (FOLDED, Configuration("x86_64"), "unusual", "default<O2>"),
        (WIDE_SUM, Configuration("x86_64", "global"), "experimental", "GlobalISel"),
    ],
    ids=["plain", "types", "poison", "selector", "level", "optimizer", "experimental"],
)
def test_each_condition_decides(ir, configuration, relevance, because, case_of, toolchain):
    found = case_of(ir, configuration)
    case = graded(toolchain, found)
    assert (case.relevance, case.unsettled, case.configuration) == (relevance, (), configuration)
    assert because in " ".join(case.because) and bool(because) == bool(case.because)


def test_a_fault_is_not_graded_down_for_an_optimizer_that_dies(case_of, wrapped_llc):
    llc = Path(wrapped_llc('exec llc-22 "$@"'))
    (opt := llc.with_name("wrapped-opt")).write_text("#!/bin/sh\nkill -ABRT $$\n")
    opt.chmod(0o755)
    case = graded(toolchain_for(str(llc)), case_of(FOLDED, Configuration("x86_64")))
    assert case.relevance == "" and "cannot be checked" in case.because[0]


def test_one_nan_for_another_is_unsettled(case_of, toolchain):
    guarded_root = """define float @f(float %a) {
      %negative = fcmp ult float %a, 0.0
      %root = call float @llvm.sqrt.f32(float %a)
      %r = select i1 %negative, float 0x7FF8000000000000, float %root
      ret float %r
    }"""
    assert graded(toolchain, case_of(guarded_root, Configuration("x86_64"))).unsettled == (NAN_PAYLOAD,)


def test_a_signalling_nan_is_unsettled_only_if_it_is_needed(case_of, toolchain):
    assert graded(toolchain, case_of(LEAST, ARM)).unsettled == (SIGNALLING_NAN,)
    idle = FLAGS.replace("%a) {", "%a, float %x, ptr %p) {\n  store float %x, ptr %p")
    case = case_of(idle, ARM)
    arguments = {**case.evidence["arguments"], "%x": "0x7f800001"}
    assert not graded(
        toolchain, case.model_copy(update={"evidence": {**case.evidence, "arguments": arguments}})
    ).unsettled


def test_a_case_moves_to_the_level_at_which_llc_picks_its_selector(case_of, toolchain):
    found = case_of(PRODUCTS, ARM._replace(selector="global"))
    case = Reduction("", Unreduced(found)).run().case
    assert (case.relevance, case.configuration.opt, case.because) == ("ordinary", 0, ())
    users = found.model_copy(update={"origin": "mine.ll: @f"})
    assert promoted(toolchain, users, users).configuration == found.configuration


def test_poison_that_the_fault_does_not_need_goes(case_of, toolchain):
    padded = FLAGS.replace("%a) {", "%a, ptr %p) {\n  store <2 x i32> <i32 1, i32 poison>, ptr %p")
    found = case_of(padded, ARM)
    case = promoted(toolchain, found, found)
    assert "poison" in found.ir and "poison" not in case.ir
    assert (case.relevance, case.signature) == ("ordinary", found.signature)


def test_reduction_does_not_cost_a_finding_its_relevance(case_of, toolchain):
    """The unusual case stands for a reduction that has strayed."""
    strayed = case_of(ODD_LOAD, ARM)
    case = promoted(toolchain, strayed, case_of(FLAGS, ARM))
    assert case.relevance == "ordinary" and "overflow" in case.ir


def test_all_unusual_types_are_rounded_at_once():
    ir = "define <6 x i24> @f(<6 x i12> %a) {\n  %r = zext <6 x i12> %a to <6 x i24>\n  ret <6 x i24> %r\n}"
    first = next(retyped(parse_function(ir)))
    assert (str(first.returns), unusual_types(first)) == ("<8 x i32>", [])


@pytest.mark.parametrize(
    ("ir", "least", "status"), [(ODD_LOAD, "ordinary", 0), (ODD_LOAD, "Unusual", 1), (FLAGS, "ordinary", 1)]
)
def test_the_gate(ir, least, status, inline, tmp_path):
    (tmp_path / "f.ll").write_text(ir)
    done = inline("check", "f.ll", "--target=aarch64", "--min-relevance", least, "--json", "--junit", "junit.xml")
    [finding] = json.loads(done.stdout)["findings"]
    assert (done.exit_code, finding["fails"]) == (status, bool(status))
    assert load_case(Path(finding["path"])).relevance == finding["relevance"] != ""
    assert f'failures="{status}"' in (tmp_path / "junit.xml").read_text()


def test_an_unknown_level_is_refused(inline):
    done = inline("run", "--min-relevance", "ordnary")
    assert done.exit_code == 2 and "did you mean 'ordinary'" in done.stderr


def test_nothing_slips_through_the_gate_unreduced(case_of, tmp_path):
    triage, odd = Triage(Store(tmp_path), {}, 0), case_of(ODD_LOAD, ARM)
    triage.faults.min_relevance = "ordinary"
    triage.add(Unreduced(odd, hits=5))
    triage.settle(triage.next_to_reduce().path, Reduced(odd.model_copy(update={"relevance": "unusual"}), True, 1))
    triage.add(Unreduced(odd.model_copy(update={"shape": (*odd.shape, "add:int"), "ir": odd.ir.replace("@f", "@g")})))
    findings = [FindingRecord.of(each, ("miscompile",), "ordinary") for each in triage.close()]
    assert [(each.relevance, each.fails) for each in findings] == [("unusual", False), ("", True)]


def test_a_saved_fault_gains_a_more_relevant_form(case_of, tmp_path):
    triage, odd = Triage(Store(tmp_path), {}, 0), case_of(ODD_LOAD, ARM)
    for case, relevance in (odd, "unusual"), (odd.model_copy(update={"ir": case_of(FLAGS, ARM).ir}), "ordinary"):
        triage.add(Unreduced(case))
        reduced = case.model_copy(update={"relevance": relevance})
        triage.settle(triage.next_to_reduce().path, Reduced(reduced, True, 1))
    [group] = triage.close()
    assert (group.hits, load_case(group.path).relevance) == (2, "ordinary")
