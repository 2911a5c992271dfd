from iseldiff.fuzz.batches.steering import LET_THROUGH, STEERED, examine_with_care
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import shape_of
from iseldiff.fuzz.records.counts import Counts
from iseldiff.fuzz.triage.hazards import Hazard
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine


def multiplying(vector):
    return parse_function(
        f"define {vector} @f({vector} %a, {vector} %b) {{\n%r = mul {vector} %a, %b\nret {vector} %r\n}}"
    )


def hang_of(toolchain, function):
    with toolchain.compiler.impatiently():
        [trial] = examine(toolchain, [Subject(function)], Configuration("x86_64"), {"crash"})
    return Case.of(trial.findings[0], function, trial.configuration, toolchain.build)


def test_past_a_known_hang_goes_only_what_ends_quickly(toolchain):
    slow, quick, unrelated = map(multiplying, ("<64 x i512>", "<2 x i512>", "i32"))
    hazard = Hazard.of(hang_of(toolchain, slow), is_met=True).judged(Counts().tallies)
    assert hazard.shape <= shape_of(quick)
    subjects = [Subject(each) for each in (slow, unrelated, *[quick] * (LET_THROUGH - 1))]
    counts = Counts()
    trials = examine_with_care(toolchain, subjects, Configuration("x86_64"), {"crash"}, [hazard], counts)
    assert [(each.function, each.findings) for each in trials] == [(unrelated, []), (quick, [])]
    assert counts.skipped == {STEERED: LET_THROUGH - 1}
    assert toolchain.compiler.patience == 1


def test_an_accepted_hang_that_is_gone_hides_nothing(toolchain):
    slow, quick = map(multiplying, ("<32 x i512>", "<2 x i512>"))
    gone = hang_of(toolchain, multiplying("<64 x i512>")).model_copy(update={"ir": print_module([quick])})
    counts, subjects = Counts(), [Subject(quick), Subject(slow)]
    hazard = Hazard.of(gone).judged(counts.tallies)
    trials = examine_with_care(toolchain, subjects, Configuration("x86_64"), {"crash"}, [hazard], counts)
    assert ([each.function for each in trials], counts.skipped) == ([quick, slow], {})
