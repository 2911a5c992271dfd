from iseldiff.fuzz.campaign.counts import Counts
from iseldiff.fuzz.campaign.steering import LET_THROUGH, STEERED, Hazard, examine_with_care
from iseldiff.fuzz.cases.signature import shape_of
from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration


def multiplying(vector):
    return parse_function(
        f"define {vector} @f({vector} %a, {vector} %b) {{\n%r = mul {vector} %a, %b\nret {vector} %r\n}}"
    )


def test_past_a_known_hang_goes_only_what_ends_quickly(bench):
    slow, quick, unrelated = map(multiplying, ("<64 x i512>", "<2 x i512>", "i32"))
    hazard = Hazard("hang", "x86_64", "dag", shape_of(slow), hangs=True)
    assert hazard.shape <= shape_of(quick)
    subjects = [Subject(each) for each in (slow, unrelated, *[quick] * (LET_THROUGH - 1))]
    counts = Counts()
    trials = examine_with_care(bench, subjects, Configuration("x86_64"), {"crash"}, [hazard], counts)
    assert [(each.function, each.findings) for each in trials] == [(unrelated, []), (quick, [])]
    assert counts.skipped == {STEERED: LET_THROUGH - 1}
    assert bench.compiler.patience == 1
