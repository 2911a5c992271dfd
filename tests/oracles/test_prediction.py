"""The check named `model`: silent when LLVM agrees, and exact about what differs when a fault is planted."""

import json

import pytest

from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_function
from iseldiff.model.selection import Prediction, backend_of
from iseldiff.model.selection.rules import RuleSet
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.checks.prediction import agreement, judge_trial, rules_never_fired
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine

MODEL = CHECKS["model"]
WIDENED_SUM = """define i64 @f(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %wide = zext i32 %sum to i64
  ret i64 %wide
}"""
LOOP = """define i64 @f(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %more, %loop ]
  %place = getelementptr i32, ptr %p, i64 %i
  %item = load i32, ptr %place
  %wide = zext i32 %item to i64
  %more = add i64 %sum, %wide
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret i64 %more
}"""


def trial_of(toolchain, target, text=WIDENED_SUM, **setting):
    return examine(toolchain, [Subject(parse_function(text))], Configuration(target, **setting), ["model"])[0]


@pytest.fixture
def needless_move(monkeypatch):
    """The model forgets that a 32-bit instruction clears the upper half."""
    backend = backend_of("x86_64")
    others = [rule for rule in backend.selection.rules if rule.name != "zext-for-free"]
    monkeypatch.setitem(vars(backend), "selection", RuleSet(others))


def test_a_long_mismatch_is_reduced_only_if_it_fails_the_run(inline, needless_move, tmp_path):
    steps = "".join(f"  %v{n + 1} = mul i32 %v{n}, %v{n}\n" for n in range(41))
    text = f"define i64 @f(i32 %v0) {{\n{steps}  %w = zext i32 %v41 to i64\n  ret i64 %w\n}}\n"
    (tmp_path / "long.ll").write_text(text)
    for flags, cases in ((), 0), (("--fail-on=mismatch",), 1):
        done = inline("check", "long.ll", "--target=x86_64", "--checks=model", "--jobs=1", "--json", *flags)
        record = json.loads(done.stdout)
        assert (done.exit_code, len(record["findings"]), record["statuses"][0]["verdict"]) == (cases, cases, "mismatch")


@pytest.mark.parametrize(("target", "measures"), [("x86_64", 4), ("aarch64", 5)])
def test_agreement_is_counted(toolchain, target, measures):
    trial = trial_of(toolchain, target)
    assert not trial.findings and not trial.skipped
    assert list(agreement(trial.tallies, target).values()) == [1.0] * measures
    assert "with-register" not in rules_never_fired(trial.tallies, target)
    assert "load" in rules_never_fired(trial.tallies, target)
    assert "same instructions 100.0%" in MODEL.summarize(trial.tallies)[0]
    assert "!" not in MODEL.explain(toolchain, trial)


def test_a_mismatch_has_both_listings(toolchain, needless_move):
    trial = trial_of(toolchain, "x86_64")
    [finding] = trial.findings
    assert (finding.verdict, finding.cause) == ("mismatch", "MOV32rr against nothing")
    assert (finding.evidence["differs"], finding.evidence["shorter"]) == (["opcode", "zero extension"], "llvm")
    assert "MOV32rr" in finding.evidence["model"] and "MOV32rr" not in finding.evidence["llvm"]
    assert set(agreement(trial.tallies, "x86_64").values()) == {0.0}
    assert MODEL.llvm_is_unchanged(finding.evidence, trial)
    assert not MODEL.llvm_is_unchanged({"llvm": finding.evidence["model"]}, trial)
    assert not MODEL.llvm_is_unchanged({}, trial)


def test_explain_marks_the_difference_and_names_the_rule(toolchain, needless_move):
    lines = MODEL.explain(toolchain, trial_of(toolchain, "x86_64")).splitlines()
    [move] = [line for line in lines if "= MOV32rr" in line]
    assert move.split()[:2] == ["!", "zext-by-move"] and move.endswith("|")
    assert any(line.startswith("Zero extension") and "ADD32rr" in line for line in lines)


def test_a_wrong_word_on_the_peephole_pass_is_a_mismatch(toolchain, monkeypatch):
    monkeypatch.setattr(Prediction, "_explain_move", lambda self, move, behind: ("", move, False))
    [finding] = trial_of(toolchain, "aarch64").findings
    assert finding.cause == "ORRWrs after the peephole pass"
    assert "ORRWrs" in finding.evidence["llvm"] and "ORRWrs" not in finding.evidence["after_peephole"]


def test_a_declined_function_is_a_skip(toolchain):
    trial = trial_of(toolchain, "x86_64", WIDENED_SUM.replace(") {", ") sspstrong {"))
    assert not trial.findings and trial.skipped == ["outside the model: attribute sspstrong"]
    assert agreement(trial.tallies, "x86_64") == {"same blocks": 0}


@pytest.mark.parametrize("target", ["x86_64", "aarch64"])
def test_a_loop_is_predicted_from_the_ir_that_reaches_the_selector(toolchain, target):
    trial = trial_of(toolchain, target, LOOP)
    assert not trial.findings and set(agreement(trial.tallies, target).values()) == {1.0}
    assert "lsr" in print_function(judge_trial(trial).function)  # loop strength reduction has rewritten it


def test_a_block_outside_the_model_is_a_miss_and_the_others_are_compared(toolchain):
    trial = trial_of(toolchain, "x86_64", LOOP.replace("  ret", "  store volatile half 1.0, ptr %p\n  ret"))
    assert not trial.findings and trial.skipped == ["a block outside the model: unusual type"]
    assert agreement(trial.tallies, "x86_64") == {"same blocks": 2 / 3}


def test_a_mismatch_goes_to_the_prover(toolchain, request):
    def answers():
        subject = Subject(parse_function(WIDENED_SUM))
        [trial] = examine(toolchain, [subject], Configuration("x86_64"), ["model", "execution"])
        return [answer for table, answer in trial.tallies if table == "proof"]

    assert answers() == []
    request.getfixturevalue("needless_move")
    assert answers() == ["proved"]


@pytest.mark.parametrize("setting", [{"reloc": "static"}, {"code_model": "large"}, {"cpu": "x86-64"}])
def test_a_setting_that_cannot_change_the_answer_is_predicted(toolchain, setting):
    trial = trial_of(toolchain, "x86_64", **setting)
    assert not trial.skipped and agreement(trial.tallies, "x86_64")["same registers"] == 1


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ({"selector": "fast"}, "selector fast"),
        ({"opt": 0}, "-O0"),
        ({"features": "+egpr"}, "CPU feature +egpr"),
        ({"cpu": "znver3"}, "named CPU"),
    ],
)
def test_any_other_setting_is_a_counted_skip(toolchain, setting, reason):
    trial = trial_of(toolchain, "x86_64", **setting)
    assert trial.skipped == [f"outside the model: {reason}"] and not any(agreement(trial.tallies, "x86_64").values())
