"""Every combine refines the IR: after each rewrite, the DAG still computes what the interpreter does."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from iseldiff.model.ir.parser import parse_module
from iseldiff.model.ir.printer import print_function
from iseldiff.model.selection import MODELLED_TARGETS, backend_of, rule_names
from iseldiff.model.selection.building import build
from iseldiff.model.selection.graph import LOADS, SHIFTS
from iseldiff.model.selection.passes import legalize_and_combine
from iseldiff.model.selection.preparation import prepare
from iseldiff.model.selection.vocabulary import evaluate, inverse, mask, signed
from iseldiff.oracles.checks.base import Subject

EXAMPLES = Path(__file__).parents[1] / "samples" / "rules.ll"


def flags_of(op, bits, left, right):
    """The conditions that hold after an operation."""
    result = evaluate(op, bits, left, right)
    exact = {"add": signed(left, bits) + signed(right, bits), "sub": signed(left, bits) - signed(right, bits)}
    below, less = op == "sub" and left < right, exact.get(op, signed(result, bits)) < 0
    facts = {"eq": not result, "ult": below, "ule": below or not result, "slt": less, "sle": less or not result}
    facts["minus"] = signed(result, bits) < 0
    facts["overflow"] = facts["minus"] != less
    facts["carry"] = below or (op == "add" and result < left)
    return {name if holds else inverse(name) for name, holds in facts.items()}


class Evaluation:
    """The DAG on one input, with junk wherever a node leaves bits arbitrary."""

    def __init__(self, expectation, row):
        self.expectation, self.row, self.random, self.values = expectation, row, Random(row), {}

    def __call__(self, node):
        if node not in self.values:
            value = self.compute(node, *map(self, node.args))
            self.values[node] = value & mask(node.bits) if node.bits else value
        return self.values[node]

    def extend(self, kind, value, bits):
        low = value & mask(bits)
        return {"z": low, "s": signed(low, bits), "a": low | self.random.getrandbits(64) << bits}[kind[0]]

    def compute(self, node, a=0, b=0, c=0, d=0):
        op, bits, value = node.op.removesuffix("_flags"), node.bits, node.value
        first_bits = node.args[0].bits if node.args else 0
        if op in SHIFTS:
            assert first_bits == bits
            count = b % bits  # an oversized count makes poison, which may be any value
            if op in ("rotl", "rotr"):
                return (a << bits | a) >> (count if op == "rotr" else bits - count)
            return evaluate(op, bits, a, count)
        if op in LOADS:
            loaded = self.expectation.initial_bits(self.row, a, value // 8)
            return self.extend("z" if op == "load" else op, loaded, value)
        match op:
            case "add" | "sub" | "mul" | "and" | "or" | "xor":
                assert first_bits == node.args[1].bits == bits
                return evaluate(op, bits, a, b)
            case "const" | "hoisted":
                return value
            case "arg":
                parameter = self.expectation.function.parameters[value]
                [lane] = self.expectation.inputs.arguments[value]
                kind = next((word for word in parameter.attributes if word.endswith("ext")), "any")
                return self.extend(kind, lane.bits.at(self.row), lane.bits.width)
            case "undef":
                return self.random.getrandbits(64)
            case "zext" | "sext" | "anyext":
                assert first_bits <= bits
                return self.extend(op, a, first_bits)
            case "ret" | "rebased" | "trunc" | "assert_zext" | "assert_sext":
                assert first_bits >= bits
                return a
            case "sext_inreg":
                return signed(a, value)
            case "setcc" | "select_cc":
                assert first_bits == node.args[1].bits
                then, otherwise = (c, d) if op == "select_cc" else (1, 0)
                return then if value in flags_of("sub", first_bits, a, b) else otherwise
            case "select":
                return b if a else c
            case "cmp":
                return flags_of("sub", first_bits, a, b)
            case "flags":
                return flags_of(node.args[0].op.removesuffix("_flags"), first_bits, *map(self, node.args[0].args))
            case "bit_test":
                return {"ult"} if a >> b % first_bits & 1 else {"uge"}
            case "set":
                return int(value in a)
            case "cmov" | "csinc" | "csinv" | "csneg":
                return a if value in c else {"cmov": b, "csinc": b + 1, "csinv": ~b, "csneg": -b}[op]
            case "borrow_mask":
                return -bool(a & {"ult", "carry"})
            case "adc" | "sbb" | "sbc":
                return a + (b + bool(c & {"ult", "carry"})) * (1 if op == "adc" else -1)
            case "lea_mul":
                return a * value
            case "extr":
                return (a << bits | b) >> value
            case "settled":
                return evaluate(value[0], bits, a, value[1])
        raise AssertionError(f"{op} has no meaning")


def check_each_rewrite(function, target, rows=24):
    """Gives the rules that fired, if the function has a defined result on some input."""
    expectation, backend = Subject(function, rows).expectation, backend_of(target)
    [(expected, poison)] = expectation.outcome.result
    defined = [row for row in expectation.rows if not poison.at(row)]
    g = build(prepare(function, backend), backend)
    prune, checked = g.prune, [-1]

    def check_and_prune():
        prune()
        if len(g.fired) > checked[-1]:
            for row in defined:
                found = Evaluation(expectation, row)(g.root) & mask(expected.width)
                assert found == expected.at(row), (
                    f"{g.fired[max(checked[-1], 0) :]}\n{print_function(function)}{g.root}"
                )
            checked.append(len(g.fired))

    check_and_prune()
    g.prune = check_and_prune  # it runs after every visit of a node
    legalize_and_combine(g)
    return set(g.fired) if defined or any("undef" in name or "too-far" in name for name in g.fired) else set()


@cache
def examples():
    return parse_module(EXAMPLES.read_text())


def test_every_combine_refines_the_ir():
    unchecked = set()
    checked = set()
    for target in MODELLED_TARGETS:
        unchecked |= set(rule_names(target)) - set(rule_names(target, selection_only=True))
        for function in examples():
            checked |= check_each_rewrite(function, target)
    assert not unchecked - checked, f"add a function to {EXAMPLES.name} for each of {sorted(unchecked - checked)}"


@pytest.mark.parametrize(
    ("name", "right", "broken"),
    [
        ("sub-constant", "{-c}", "{c}"),
        ("zext-of-trunc", "mask(t.bits)", "mask(t.bits + 1)"),
        ("not-comparison", "inverse(cc)", "swapped(cc)"),
        ("ashr-twice", "(ashr x {", "(lshr x {"),
    ],
)
def test_a_broken_combine_is_caught(monkeypatch, request, name, right, broken):
    combines = backend_of("x86_64").combines
    faulty = [
        replace(rule, text=rule.text.replace(right, broken)) if rule.name == name else rule for rule in combines.rules
    ]
    assert faulty != combines.rules
    monkeypatch.setattr(combines, "rules", faulty)
    combines.clear()  # of the matchers made from the rules
    request.addfinalizer(combines.clear)
    with pytest.raises(AssertionError, match=name):
        for function in examples():
            check_each_rewrite(function, "x86_64")
