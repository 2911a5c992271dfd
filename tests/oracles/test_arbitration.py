"""Who is right when the model and LLVM differ. The model is made to predict the code of some other function."""

import pytest

from iseldiff.model.ir.parser import parse_module
from iseldiff.model.selection import predict
from iseldiff.oracles.checks import CHECKS, prediction
from iseldiff.oracles.checks.base import Subject, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InternalError

TARGET = "aarch64"
PLAIN = "%r = add i64 %a, 7"
ROUNDABOUT = "%o = or i64 %a, 7; %n = and i64 %a, 7; %r = add i64 %o, %n"
WRONG_ONCE = "%k = icmp eq i64 %a, 6543210987654321; %s = add i64 %a, 7; %r = select i1 %k, i64 0, i64 %s"


def function_of(body):
    return parse_module(f"define i64 @f(i64 %a, i64 %b) {{; {body}; ret i64 %r;}}".replace(";", "\n"))[0]


@pytest.fixture
def judge(toolchain, monkeypatch):
    def run(*checks, model, llvm):
        predicted = predict(function_of(model), TARGET)
        monkeypatch.setattr(prediction, "predict", lambda *_: predicted)
        [code] = toolchain.compiler.compile([function_of(llvm)], Configuration(TARGET))
        trial = Trial(Subject(function_of(PLAIN)), Configuration(TARGET), code)
        for name in checks:
            CHECKS[name].apply(toolchain, [trial])
        return trial

    return run


def shows_missed_optimization(toolchain, trial):
    [mismatch] = (each for each in trial.findings if each.verdict == "mismatch")
    texts = [
        mismatch.summary,
        CHECKS["model"].explain(toolchain, trial),
        " ".join(CHECKS["model"].summarize(trial.tallies)),
    ]
    [shown] = {"missed optimization" in text for text in texts}
    return shown


def test_wrong_code_from_the_model_is_an_internal_error(judge):
    with pytest.raises(InternalError, match="the model predicts wrong code"):
        judge("model", model="%r = add i64 %a, 8", llvm=PLAIN)


def test_a_proof_finds_wrong_code_from_the_model_that_no_input_did(judge):
    judge("model", model=WRONG_ONCE, llvm=PLAIN)
    with pytest.raises(InternalError, match=hex(6543210987654321)):
        judge("model", "prove", model=WRONG_ONCE, llvm=PLAIN)


def test_right_and_shorter_is_a_possible_missed_optimization(toolchain, judge):
    assert shows_missed_optimization(toolchain, judge("model", "prove", model=PLAIN, llvm=ROUNDABOUT))
    assert not shows_missed_optimization(toolchain, judge("model", "prove", model=ROUNDABOUT, llvm=PLAIN))


def test_wrong_code_from_llvm_is_no_missed_optimization(toolchain, judge):
    assert not shows_missed_optimization(
        toolchain, judge("model", model=PLAIN, llvm="%s = mul i64 %a, %b; %r = or i64 %s, 7")
    )
    assert not shows_missed_optimization(toolchain, judge("model", "prove", model=PLAIN, llvm=WRONG_ONCE))
