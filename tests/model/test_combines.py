"""Every rule from node to node is right.

A rule on integers is proved from its own text, for all constants: see `rule_proofs`. Every rule is also applied to some
function of `rules.ll`, and the solver then proves that the whole DAG, by the meanings in the table of kinds, does what
the IR does on every input. A function with floats, or with the product of two 64-bit vectors, is run on many inputs.
"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import pytest
from rule_proofs import QUICK, THOROUGH, WIDE, Unsound, integer_rules, prove

from iseldiff.model import solver
from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, concatenate, number, select
from iseldiff.model.ir.function import constant
from iseldiff.model.ir.printer import print_function
from iseldiff.model.ir.types import I32, scalars
from iseldiff.model.mir.refinement import refines
from iseldiff.model.mir.semantics.engine import Exit, repeated
from iseldiff.model.selection import MODELLED_TARGETS, backend_of, lowering_for
from iseldiff.model.selection.builder import build
from iseldiff.model.selection.builder.function import FunctionInfo
from iseldiff.model.selection.dag.evaluation import Evaluation
from iseldiff.model.selection.passes import legalize_and_combine
from iseldiff.model.selection.prepare import prepare
from iseldiff.model.selection.rules import RuleSet, rules
from iseldiff.oracles.checks.base import Subject

# They are about symbols or the stack, which have no place in a proof. LLVM bears them out, in test_selection.py.
ABOUT_ADDRESSES = {"offset-into-symbol", "global-address", "local-address", "address-from-got", "jump-by-table"}
ABOUT_ADDRESSES |= {"constants-from-table", "float-from-pool", "vector-from-pool", "to-unsigned-64"}


class Run:
    """The entry block's DAG on some arguments.

    If it branches, one way stores a zero through the last argument, so that the branch stays, and a phi tells which.
    """

    def __init__(self, info, g, arguments, memory, junk):
        self.info, self.memory, self.junk, self.trapped = info, memory, junk, FALSE
        self.arguments, self.registers, self.loaded = arguments, self.passed(iter(arguments)), {}
        self.value = Evaluation(self.given, junk)
        for node in sorted(g.memory, key=lambda each: (each.access.position, each.access.writes)):
            self.access(node)
        self.result = self.outcome(g.root)

    def passed(self, scalars_left):
        numbers, registers = iter(self.info.draft.live_ins), {}
        for value, attributes in self.info.function.parameters:
            whole = concatenate(next(scalars_left) for _ in scalars(value.type))
            if "signext" in attributes or "zeroext" in attributes:
                whole = (whole.sext if "signext" in attributes else whole.zext)(32 if whole.width <= 32 else 64)
            elif whole.width == 1 and self.info.backend.calls.bools_fill_a_byte:
                whole = whole.zext(8)
            whole = concatenate([whole, self.junk(128)])
            for low in (0, 64) if value.type.bits > 64 else (0,):
                if (register := next(numbers, None)) is None:
                    raise Unsupported("an argument on the stack")
                registers[register] = whole.field(low, whole.width - low)
        return registers

    def given(self, node):
        if node.op == "copy_from_reg" and not node.args:
            return self.registers[node.value].trunc(node.bits)
        if node.op == "updated":
            return self.value(node.args[0].args[-1]) + node.args[0].value.offset
        if node in self.loaded or not node.bits:
            return self.loaded.get(node)
        raise Unsupported(node.op)

    def access(self, node):
        op, bits = (node.value.op if "indexed" in node.op else node.op), node.access.bits
        if "load" not in op and op != "store":
            raise Unsupported(op)
        address, size = self.value(node.args[-1]), -(-bits // 8)
        address += node.value.offset if "indexed" in node.op and node.value.mode == "pre" else 0
        self.trapped |= ~self.memory.contains(address, size)
        if op == "store":
            self.memory.store(address, self.value(node.args[0]).trunc(bits).zext(8 * size), Bits(8 * size, 0), TRUE)
        else:
            value = self.memory.load(address, size)[0].trunc(bits)
            value = concatenate([value, self.junk(128)]) if op == "anyload" else value
            self.loaded[node] = (value.sext if op == "sload" else value.zext)(node.bits)

    def outcome(self, root):
        types = scalars(self.info.function.returns)
        if len(types) > 1 and types[0].bits == 1:
            raise Unsupported("a vector of conditions, which is returned in wider lanes")
        if root.op == "ret":
            whole = concatenate([*map(self.value, root.args[1:]), FALSE])
            if self.info.function.returns.kind == "struct":
                return [self.value(each).trunc(type_.bits) for each, type_ in zip(root.args[1:], types)]
            return [whole.field(index * type_.bits, type_.bits) for index, type_ in enumerate(types)]
        result = self.returned_by(self.info.draft.blocks[1].label)
        while root.op != "token_factor":
            result, root = select(self.value(root), self.returned_by(root.args[-2].value), result), root.args[-1]
        self.memory.store(self.arguments[-1], Bits(8, 0), Bits(8, 0), result.eq(2))
        return [result]

    def returned_by(self, label):
        origin = next(each.origin for each in self.info.draft.blocks if each.label == label)
        entry, *_, last = self.info.function.blocks
        if (phi := last.instructions[0]).op != "phi" or set(phi.operands) != {constant(I32, 1), constant(I32, 2)}:
            raise Unsupported("blocks of another shape")
        return number(32, phi.operands[phi.labels.index(entry.label if origin == last.label else origin)].bits)


def is_right(function, info, g):
    def code(arguments, memory, junk, *_, **__):
        run = Run(info, g, arguments, memory, junk)
        return Exit(run.trapped, run.result)

    if not re.search(r"\b(float|double)\b|mul <2 x i64>", print_function(function)):
        with patch.object(solver, "SECONDS", 0):  # only steps count, so that a busy machine proves as much
            return refines(function, code)
    expectation = Subject(function, 128).expectation
    if isinstance(expectation, str) or not expectation.rows:
        raise Unsupported("no input")
    inputs, rows = expectation.inputs, expectation.rows
    _, result = code(
        [lane.bits for lanes in inputs.arguments for lane in lanes], inputs.memory(), repeated(Bits(64, inputs.junk))
    )
    return not expectation.wrong_results(rows, [each.at_each(rows) for each in result])


def check_rewrites(function, options, backend, wanted):
    """Gives those of the wanted rules that are shown to be right on this function."""
    target, shown = lowering_for(function, backend.name, options), set()
    info = FunctionInfo(prepare(function, target), backend, target)
    g = build(info, info.function.blocks[0])[0].finish()
    prune, done = g.prune, 0

    def prune_and_check():
        nonlocal done
        prune()
        fired, done = g.fired[done:], len(g.fired)
        if wanted.intersection(fired) - shown:
            with suppress(Unsupported):
                assert is_right(function, info, g), f"{fired}\n{print_function(function)}{g.root}"
                shown.update(fired)

    prune_and_check()
    g.prune = prune_and_check  # it runs after every change
    legalize_and_combine(g, backend)
    return shown & wanted


def test_every_rewrite_refines_the_ir(rule_samples):
    """A rule that both targets share is proved on one of them."""
    own = {
        target: {rule.text: rule.name for each in backend_of(target).rewrites for rule in each.rules}
        for target in MODELLED_TARGETS
    }
    proved = set()
    for target in MODELLED_TARGETS:
        wanted = {name for text, name in own[target].items() if text not in proved} - ABOUT_ADDRESSES
        for function, options, prediction in rule_samples(target):
            if fired := wanted.intersection(prediction.fired):
                wanted -= check_rewrites(function, options, backend_of(target), fired)
        proved |= {text for text, name in own[target].items() if name not in wanted}
    left = sorted({name for each in own.values() for text, name in each.items() if text not in proved})
    assert not left, f"add a function to rules.ll for each of {left}"


def broken_copy(rule, right, broken):
    assert right in rule.text
    return rules(f"[{rule.mirrors}] Broken.\n{rule.text.replace(right, broken)}", **rule.reads)[0]


def with_a_fault(backend, name, right, broken):
    def changed(rule):
        return broken_copy(rule, right, broken) if rule.name == name else rule

    stages = ("folds", "combines", "promotions", "expansions", "lowering", "late_combines")
    return replace(backend, **{each: RuleSet(list(map(changed, getattr(backend, each).rules))) for each in stages})


@pytest.mark.parametrize(
    ("name", "right", "broken"),
    [
        ("sub-constant", "{-c}", "{c}"),
        ("zext-of-trunc", "mask(t.bits)", "mask(t.bits + 1)"),
        ("not-comparison", "inverse(cc)", "swapped(cc)"),
        ("ashr-twice", "=> (ashr x", "=> (lshr x"),
        ("urem-by-power", "c - 1", "c"),
        ("expand-ctpop", "(add (ctpop", "(or (ctpop"),
        ("branch-on-flags", "(branch[cc]", "(branch[inverse(cc)]"),
        ("add-negated", "(fsub x y)", "(fsub y x)"),
    ],
)
def test_a_broken_rewrite_is_caught(rule_samples, name, right, broken):
    check = partial(check_rewrites, backend=with_a_fault(backend_of("x86_64"), name, right, broken), wanted={name})
    with pytest.raises(AssertionError, match=name):
        for function, options, prediction in rule_samples("x86_64"):
            if name in prediction.fired:
                check(function, options)


@pytest.mark.parametrize("part", range(4))
def test_integer_rules_hold_for_all_constants(part):
    """At one narrow shape each. `tox -e combines` tries many, at every width."""
    results = [prove(rule, places, QUICK).values() for rule, places in integer_rules()[part::4]]
    assert sum(any(each.proved for each in tallies) for tallies in results) > 0.7 * len(results)


@pytest.mark.parametrize(
    ("name", "right", "broken"),
    [
        ("sub-constant", "{-c}", "{-c + (c == 0x1234_5678_9ABC)}"),  # one constant, at 64 bits or more
        ("or-before-mask", "{a | b}", "{a | b if a != 77 * b else a}"),  # two that are related
        ("lshr-across-trunc", "a + w == x.bits", "a + w <= x.bits"),  # a guard that is too loose
        ("zext-of-bare-trunc", "t.bits, w", "t.bits + 1, w"),  # one known bit too few
        ("sext-inreg-needless", "(x, m)", "(x, m + 1)"),  # one sign bit too few
        ("compare-before-zext", "not is_signed(cc)", "cc != slt"),  # some conditions
        ("strict-bound", "c - 1", "c"),
        ("zext-of-trunc", "(and {resize", "(or {resize"),  # junk that shows
        ("checked-sub-constant", "c != sign_bit(w)", "True"),  # only in the second result
        ("positive-result", " and 'nsw' in x.promises", ""),
    ],
)
def test_a_rule_that_is_wrong_for_a_few_constants_is_caught(name, right, broken):
    [(rule, places)] = (each for each in integer_rules() if each[0].name == name)
    with pytest.raises(Unsound, match=name):
        prove(broken_copy(rule, right, broken), places, THOROUGH)


def test_a_proof_covers_every_width():
    [(rule, places)] = (each for each in integer_rules() if each[0].name == "sub-constant")
    tally = prove(rule, places, THOROUGH)[WIDE]
    assert tally.is_complete and not tally.open and {1, 8, 64, 128} <= tally.proved.keys()


def test_a_proof_keeps_every_operand_of_a_node_that_takes_any_number():
    [(rule, places)] = (each for each in integer_rules() if each[0].name == "count-both-halves")
    assert prove(rule, places, THOROUGH)[WIDE].proved[128]
