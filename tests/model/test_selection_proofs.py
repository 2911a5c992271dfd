"""The model emits only correct code: what it selects for the functions of `rules.ll` is proved to refine them."""

import re
from contextlib import suppress
from unittest.mock import patch

import pytest

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.printer import print_function
from iseldiff.model.mir import refinement
from iseldiff.model.mir.printer import print_machine_function
from iseldiff.model.selection import MODELLED_TARGETS, backend_of, predict, rule_names
from iseldiff.model.selection.rules import RuleSet, rules
from iseldiff.oracles.checks.proof import counterexample

PROOFS_PER_RULE = 2  # if it fires so often; one function may not show what is wrong with it
# These would take too long to prove. Their code is LLVM's own, and test_selection.py runs it.
LEFT_OUT = re.compile(r"\b(float|double|alloca)\b|<\d+ x |call [^@]*(%\w+\(|@(?!llvm\.))|@llvm\.(mem|prefetch)")
# The prover knows one thread, and has no meanings for the opcodes that only matter to others.
ATOMIC = re.compile(r"\b(atomic|atomicrmw|cmpxchg|fence)\b|@llvm\.aarch64\.")


def witness_against(function, mir, target):
    with patch.object(refinement, "EFFORT", 5_000):  # another function will do, if this one is hard
        return counterexample(function, mir, target)


@pytest.mark.parametrize("target", MODELLED_TARGETS)
def test_every_selection_rule_for_integers_is_proved_on_some_function(rule_samples, target):
    proofs, reasons = dict.fromkeys(rule_names(target, selection_only=True), 0), {}
    for function, _, prediction in rule_samples(target):
        fired = [name for name in set(prediction.fired) if proofs.get(name, PROOFS_PER_RULE) < PROOFS_PER_RULE]
        if (
            not fired
            or function.module.globals
            or LEFT_OUT.search(text := print_function(function))
            or ATOMIC.search(text)
        ):
            continue
        try:
            witness = witness_against(function, prediction.mir, target)
        except Unsupported as reason:
            reasons |= dict.fromkeys(fired, str(reason))
            continue
        assert not witness, f"{print_function(function)}{print_machine_function(prediction.mir)}{prediction.fired}"
        proofs |= {name: proofs[name] + 1 for name in fired}
    print(f"{target}: {sum(map(bool, proofs.values()))} of {len(proofs)} selection rules are proved")
    assert {name: reason for name, reason in reasons.items() if not proofs[name]} == {}


@pytest.mark.parametrize(
    ("target", "right", "broken"),
    [
        ("x86_64", "(MOV32rr x)", "x"),
        ("x86_64", "x -128)", "x 128)"),
        ("x86_64", "(CMOV{w}rr y x", "(CMOV{w}rr x y"),
        ("x86_64", "'INC' if c == 1 else 'DEC'}{x.bits}m", "'DEC' if c == 1 else 'INC'}{x.bits}m"),
        ("aarch64", "(ORRWrs $wzr x 0)", "x"),
        ("aarch64", "(EON{SIZE[w]}rr", "(EOR{SIZE[w]}rr"),
        ("aarch64", "(CB{'N' * (cc == ne)}", "(CB{'N' * (cc == eq)}"),
    ],
)
def test_a_broken_rule_is_refuted(monkeypatch, rule_samples, target, right, broken):
    samples, own = rule_samples(target), backend_of(target).selection.rules
    faulty = {
        rule.name: rules(f"[{rule.mirrors}] Broken.\n{rule.text.replace(right, broken)}", **rule.reads)[0]
        for rule in own
        if right in rule.text
    }
    monkeypatch.setitem(vars(backend_of(target)), "selection", RuleSet([faulty.get(each.name, each) for each in own]))
    for function, options, prediction in samples:
        with suppress(Unsupported):
            if faulty.keys() & prediction.fired and witness_against(
                function, predict(function, target, options).mir, target
            ):
                return
    pytest.fail(f"no function shows the fault in {sorted(faulty)}")
