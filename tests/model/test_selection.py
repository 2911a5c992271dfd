"""The model against LLVM itself, and on IR that is beyond it."""

import math
import runpy
from collections import Counter
from pathlib import Path

import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.recipe import Recipe
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.ir.parser import parse_function, parse_module
from iseldiff.model.mir.compare import compare
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.mir.printer import print_machine_function
from iseldiff.model.mir.shortcut import compare_as_text
from iseldiff.model.selection import MODELLED_TARGETS, Declined, backend_of, matcher, predict, rule_names
from iseldiff.model.selection.aarch64.immediates import logical
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.compiler import SELECTED
from iseldiff.oracles.simulation import simulate

TESTS = Path(__file__).parents[1]
chain_functions = runpy.run_path(str(TESTS / "benchmarks" / "chains.py"))["chain_functions"]
each_target = pytest.mark.parametrize("target", MODELLED_TARGETS)

# The second comparison depends on the first select, and the last select on the second comparison.
CLONE = """define i32 @f(i32 %a, i32 %b, i32 %c, i32 %d) {
  %p = mul i32 %a, %d
  %q = xor i32 %b, %d
  %k = icmp ult i32 %p, %q
  %s = select i1 %k, i32 %c, i32 %b
  %m = icmp slt i32 %s, 7
  %t = select i1 %m, i32 %b, i32 %c
  %u = select i1 %k, i32 %t, i32 %a
  ret i32 %u
}"""


def selected(bench, functions, target):
    return [result.mir for result in bench.compiler.compile(functions, Configuration(target))]


def function_of(signature, *lines):
    return parse_function(f"define {signature} {{\n" + "\n".join(lines) + "\n}")


@each_target
def test_every_rule_is_borne_out_by_llvm(bench, target):
    functions = parse_module((TESTS / "samples" / "rules.ll").read_text())
    predictions = [predict(function, target) for function in functions]
    actual = selected(bench, functions, target)
    assert [ours.mir.name for ours, mir in zip(predictions, actual) if not compare(ours.mir, mir).same_registers] == []
    assert {name for each in predictions for name in each.fired} >= set(rule_names(target, selection_only=True))


@each_target
def test_rules_do_the_same_whether_compiled_apart_or_together(monkeypatch, target):
    """Apart, a rule misses a helper from another table. Together, its names may hide the helper of another rule."""
    functions, backend = parse_module((TESTS / "samples" / "rules.ll").read_text()), backend_of(target)
    outcomes = []
    for often in (math.inf, 0):
        monkeypatch.setattr(matcher, "_OFTEN", often)
        for rules in (backend.folds, backend.combines, backend.lowering, backend.late_combines, backend.selection):
            rules.clear()
        outcomes.append([predict(function, target) for function in functions])
    assert outcomes[0] == outcomes[1]


@each_target
@pytest.mark.parametrize(("lengths", "least"), [((1, 4), 0.97), ((5, 8), 0.94)])
def test_chains_are_predicted_and_the_predictions_are_right(bench, target, lengths, least):
    functions = [parse_function(text) for text in chain_functions(31, 250, *lengths)]
    predictions = [predict(function, target).mir for function in functions]
    agreed = [compare(*pair).same_registers for pair in zip(predictions, selected(bench, functions, target))]
    assert sum(agreed) >= least * len(functions)
    for function, mir, same in zip(functions, predictions, agreed):
        assert same or not simulate(mir, target, Subject(function).expectation), function.name


@each_target
def test_comparing_as_text_settles_nearly_all_and_changes_no_answer(bench, target):
    functions = [parse_function(text) for text in chain_functions(32, 250, 3, 8)]
    settled = 0
    for function, code in zip(functions, bench.compiler.compile(functions, Configuration(target))):
        prediction = predict(function, target)
        if found := compare_as_text(prediction.listing, code.dumps[SELECTED]):
            assert found == compare(prediction.mir, code.mir)
            settled += 1
    assert settled >= 0.9 * len(functions)


@pytest.mark.parametrize(("target", "opcode"), [("x86_64", "SUB32rr"), ("aarch64", "SUBSWrr")])
def test_a_flag_producer_is_cloned(bench, target, opcode):
    function = parse_function(CLONE)
    mir = predict(function, target).mir
    first, second = (each for each in mir.instructions() if each.opcode == opcode)
    assert first.operands == second.operands and first.defs != second.defs
    assert not any(use.killed for use in first.uses())
    assert compare(mir, *selected(bench, [function], target)).same_registers


@pytest.mark.parametrize(
    ("target", "line", "move", "dropped", "reason"),
    [
        ("x86_64", "add i32 %a, %b", "", False, "ADD32rr clears"),
        ("x86_64", "or i32 %a, 0", "MOV32rr", False, "an argument"),
        ("x86_64", "trunc i64 %c to i32", "MOV32rr", False, "part of another register"),
        ("aarch64", "add i32 %a, %b", "ORRWrs", True, "peephole"),
        ("aarch64", "or i32 %a, 0", "ORRWrs", False, "an argument"),
        ("aarch64", "load i32, ptr %p", "", False, "LDRWui clears"),
    ],
)
def test_each_zero_extension_has_its_reason(bench, target, line, move, dropped, reason):
    signature = "i64 @f(i32 %a, i32 %b, i64 %c, ptr %p)"
    function = function_of(signature, f"%x = {line}", "%y = zext i32 %x to i64", "ret i64 %y")
    prediction = predict(function, target)
    [site] = prediction.zero_extensions
    assert (site.move, site.move_is_dropped) == (move, dropped) and reason in site.reason
    assert compare(prediction.mir, *selected(bench, [function], target)).same_zero_extensions


@each_target
def test_a_printed_prediction_reads_back(target):
    prediction = predict(parse_function(CLONE), target)
    assert parse_machine_function(print_machine_function(prediction.mir)).blocks == prediction.mir.blocks
    assert len(prediction.rules) == len(prediction.mir.blocks[0].instructions)


@pytest.mark.parametrize(
    ("signature", "lines", "reason"),
    [
        ("i32 @f(i32 %a)", ["br label %b", "b:", "ret i32 %a"], "several blocks"),
        ("<2 x i32> @f(<2 x i32> %a)", ["ret <2 x i32> %a"], "vector"),
        ("i7 @f(i7 %a)", ["ret i7 %a"], "odd integer width"),
        ("i32 @f(i32 %a)", ["%x = udiv i32 %a, 3", "ret i32 %x"], "operation udiv"),
        ("i32 @f(ptr %p)", ["%x = load volatile i32, ptr %p", "ret i32 %x"], "volatile"),
        ("i32 @f(ptr %p)", ["%x = load atomic i32, ptr %p acquire, align 4", "ret i32 %x"], "operation load atomic"),
        ("i32 @f(i32 %a)", ["%x = add i32 %a, undef", "ret i32 %x"], "operand"),
        ("i32 @f(i32 %a)", ["unreachable"], "operation unreachable"),
        ("i32 @f(i32 %a) optsize", ["ret i32 %a"], "attribute"),
        ("fastcc i32 @f(i32 %a)", ["ret i32 %a"], "attribute"),
        ("i32 @f(i32 %a)", [*(f"%x{n} = add i32 %a, {n}" for n in range(99)), "ret i32 %a"], "too many"),
        (f"i32 @f({', '.join(f'i32 %a{n}' for n in range(9))})", ["ret i32 %a8"], "stack"),
    ],
)
def test_what_is_outside_the_model_is_declined(signature, lines, reason):
    for target in MODELLED_TARGETS:
        with pytest.raises(Declined, match=reason):
            predict(function_of(signature, *lines), target)


def test_any_function_is_declined_or_predicted_rightly():
    choices, outcomes = seeded_choices("selection"), Counter()
    scalar = Recipe((1, 12), ("arithmetic", "logic", "shifts", "casts", "conditions"), ("i1", "i8", "i32", "i64"))
    for generator, recipe in [("wide", Recipe()), ("wide", scalar), ("core", Recipe((20, 40)))] * 60:
        function = GENERATORS[generator].build(choices, recipe)
        for target in MODELLED_TARGETS:
            try:
                mir = predict(function, target).mir
            except Declined:
                outcomes["declined"] += 1
                continue
            if not isinstance(expectation := Subject(function).expectation, str):
                assert not simulate(mir, target, expectation), function
                outcomes["right"] += 1
    assert min(outcomes["declined"], outcomes["right"]) > 50


@each_target
def test_a_count_that_folds_to_a_huge_constant_is_poison(target):
    lines = ["%n = sub i64 %b, %b", "%c = add i64 %n, -2", "%x = ashr i64 %a, %c", "%y = ashr i64 %x, 3"]
    function = function_of("i64 @f(i64 %a, i64 %b)", *lines, "%z = and i64 %y, %x", "ret i64 %z")
    assert not any(each.opcode.startswith(("SAR", "SBFM")) for each in predict(function, target).mir.instructions())


@each_target
def test_rule_names_are_unique(target):
    backend = backend_of(target)
    names = [rule.name for rules in (backend.combines, backend.lowering, backend.selection) for rule in rules.rules]
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_logical_immediates_decode_to_their_number():
    """Decoded as the architecture manual does, every encoding gives a number that is encoded so again."""
    for size in (2, 4, 8, 16, 32, 64):
        for ones in range(1, size):
            for rotation in range(size):
                run = (1 << ones) - 1
                element = (run >> rotation | run << (size - rotation)) % (1 << size)
                number = sum(element << start for start in range(0, 64, size))
                assert logical(number, 64) == (size == 64) << 12 | rotation << 6 | (-2 * size) % 64 | ones - 1
    assert [logical(number, 32) for number in (0, 5, 0xFFFFFFFF, 0x12345678)] == [None] * 4
