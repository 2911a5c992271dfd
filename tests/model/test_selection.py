"""The model against LLVM itself, and on IR that is beyond it."""

import runpy
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.mir.compare import compare
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.mir.printer import print_machine_function
from iseldiff.model.selection import MODELLED_TARGETS, Declined, Options, predict, predict_blocks, rule_names
from iseldiff.model.selection.aarch64.immediates import logical
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.llvm.selector_input import selected_code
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


def selected(toolchain, functions, target, **setting):
    return list(map(selected_code, functions, toolchain.compiler.compile(functions, Configuration(target, **setting))))


def function_of(signature, *lines):
    return parse_function(f"define {signature} {{\n" + "\n".join(lines) + "\n}")


@each_target
def test_every_rule_is_borne_out_by_llvm(toolchain, rule_samples, target):
    for reloc in ("", "static"):
        functions, _, predictions = zip(*(each for each in rule_samples(target) if each[1].reloc == reloc))
        pairs = zip(predictions, selected(toolchain, functions, target, reloc=reloc))
        assert [ours.mir.name for ours, theirs in pairs if not compare(ours.mir, theirs).same_registers] == []
    fired = {name for _, _, prediction in rule_samples(target) for name in prediction.fired}
    assert set(rule_names(target, selection_only=True)) - fired == set(), "add a function to rules.ll for each"


@each_target
@pytest.mark.parametrize(
    ("signature", "lines"),
    [
        ("i24 @f(ptr %p)", ["%r = load volatile i24, ptr %p", "ret i24 %r"]),
        ("i128 @f(i128 %a)", ["%r = srem i128 %a, 0", "ret i128 %r"]),
        (f"i64 @f({''.join(f'i64 %a{n}, ' for n in range(8))}i1 %b)", ["%r = sext i1 %b to i64", "ret i64 %r"]),
    ],
    ids=["a volatile load in pieces", "a wide division that needs no call", "a bool on the stack"],
)
def test_the_builder_leads_to_llvms_opcodes(toolchain, target, signature, lines):
    function = function_of(signature, *lines)
    sides = predict(function, target).mir, *selected(toolchain, [function], target)
    ours, theirs = (sorted(each.opcode for each in side.instructions()) for side in sides)
    assert ours == theirs


@each_target
def test_no_piece_of_a_volatile_load_is_dropped(target):
    function = function_of("i24 @f(ptr %p)", "%x = load volatile i24, ptr %p", "%r = and i24 %x, 1", "ret i24 %r")
    with pytest.raises(Declined, match="volatile"):
        predict(function, target)


@each_target
def test_no_rule_imitates_a_bug(toolchain, rule_samples, target):
    """The model's code for the samples is LLVM's, so running LLVM's tests what the prover cannot."""
    trials = examine(
        toolchain, [Subject(each[0], 32) for each in rule_samples(target)], Configuration(target), ["execution"]
    )
    assert [trial.function.name for trial in trials if trial.findings] == []
    assert sum(trial.executed for trial in trials) > 0.8 * len(trials)


@each_target
@pytest.mark.parametrize(("lengths", "least"), [((1, 4), 0.97), ((5, 8), 0.94)])
def test_chains_are_predicted_and_the_predictions_are_right(toolchain, target, lengths, least):
    functions = [parse_function(text) for text in chain_functions(31, 250, *lengths)]
    predictions = [predict(function, target).mir for function in functions]
    agreed = [compare(*pair).same_registers for pair in zip(predictions, selected(toolchain, functions, target))]
    assert sum(agreed) >= least * len(functions)
    for function, mir, same in zip(functions, predictions, agreed):
        assert same or not simulate(mir, target, Subject(function).expectation), function.name


@pytest.mark.parametrize(("target", "opcode"), [("x86_64", "SUB32rr"), ("aarch64", "SUBSWrr")])
def test_a_flag_producer_is_cloned(toolchain, target, opcode):
    function = parse_function(CLONE)
    mir = predict(function, target).mir
    first, second = (each for each in mir.instructions() if each.opcode == opcode)
    assert first.operands == second.operands and first.defs != second.defs
    assert not any(use.killed for use in first.uses())
    assert compare(mir, *selected(toolchain, [function], target)).same_registers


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
def test_each_zero_extension_has_its_reason(toolchain, target, line, move, dropped, reason):
    signature = "i64 @f(i32 %a, i32 %b, i64 %c, ptr %p)"
    function = function_of(signature, f"%x = {line}", "%y = zext i32 %x to i64", "ret i64 %y")
    prediction = predict(function, target)
    [site] = prediction.zero_extensions
    assert (site.move, site.move_is_dropped) == (move, dropped) and reason in site.reason
    assert compare(prediction.mir, *selected(toolchain, [function], target)).same_zero_extensions


@each_target
def test_a_printed_prediction_reads_back(target):
    prediction = predict(parse_function(CLONE), target)
    [block] = parse_machine_function(print_machine_function(prediction.mir)).blocks
    assert block.instructions == prediction.mir.blocks[0].instructions
    assert len(prediction.rules) == len(prediction.mir.blocks[0].instructions)


@pytest.mark.parametrize(
    ("signature", "lines", "reason"),
    [
        ("<3 x i5> @f(<3 x i5> %a)", ["ret <3 x i5> %a"], "vector|type"),
        ("half @f(half %a)", ["ret half %a"], "unusual type"),
        ("i32 @f(ptr %p)", ["%x = atomicrmw nand ptr %p, i32 1 acquire", "ret i32 %x"], "atomic"),
        ("i32 @f(i32 %a) naked", ["ret i32 %a"], "attribute naked"),
        ("i32 @f(i32 inreg %a)", ["ret i32 %a"], "attribute inreg"),
        ("coldcc i32 @f(i32 %a)", ["ret i32 %a"], "calling convention"),
        ('i32 @f(i32 %a) "target-features"="+unheard-of"', ["ret i32 %a"], "CPU feature"),
    ],
)
def test_what_is_outside_the_model_is_declined(signature, lines, reason):
    for target in MODELLED_TARGETS:
        with pytest.raises(Declined, match=reason):
            predict(function_of(signature, *lines), target)


@each_target
def test_no_vector_register_is_used_against_noimplicitfloat(target):
    lines = [
        "call void @llvm.memcpy.p0.p0.i64(ptr align 16 %p, ptr align 16 %q, i64 32, i1 false)",
        "%r = call i64 @llvm.ctpop.i64(i64 %a)",
        "ret i64 %r",
    ]
    for attribute, has_vectors in ("", True), ("noimplicitfloat", False):
        mir = predict(function_of(f"i64 @f(ptr %p, ptr %q, i64 %a) {attribute}", *lines), target).mir
        assert any(name in print_machine_function(mir) for name in ("vr128", "fpr")) == has_vectors


@each_target
def test_a_block_outside_the_model_costs_only_itself(target):
    lines = [
        "br i1 %c, label %odd, label %end",
        "odd:",
        "%x = fpext float 1.0 to fp128",
        "br label %end",
        "end:",
        "ret i32 %a",
    ]
    assert list(predict_blocks(function_of("i32 @f(i1 %c, i32 %a)", *lines), target).declined) == ["odd"]


@each_target
@pytest.mark.parametrize(
    "body",
    [
        "br i1 %c, label %t, label %e; t:; %x = add i32 %a, %b; ret i32 %x; e:; ret i32 %b",
        "switch i32 %a, label %e [i32 1, label %e i32 5, label %t]; t:; %x = udiv i32 7, %b; ret i32 %x; e:; ret i32 0",
        "br i1 %c, label %t, label %t; t:; ret i32 %a",
    ],
)
def test_branches_are_simplified_as_llvm_does_before_selection(toolchain, target, body):
    function = function_of("i32 @f(i1 %c, i32 %a, i32 %b)", *body.split(";"))
    assert compare(predict(function, target).mir, *selected(toolchain, [function], target)).same_instructions


def test_an_attribute_wins_over_an_option():
    def opcodes(attribute, features):
        function = function_of(f"float @f(float %a) {attribute}", "%x = fadd float %a, %a", "ret float %x")
        return {each.opcode for each in predict(function, "x86_64", Options(features=features)).mir.instructions()}

    assert "VADDSSrr" in opcodes("", "+avx") & opcodes('"target-features"="+avx"', "")
    assert "ADDSSrr" in opcodes("", "") & opcodes('"target-features"="+sse2"', "+avx")


def test_any_function_is_declined_or_predicted_rightly():
    choices, outcomes = seeded_choices("selection"), Counter()
    scalar = GeneratorOptions(
        (1, 12), ("arithmetic", "logic", "shifts", "casts", "conditions"), ("i1", "i8", "i32", "i64")
    )
    recipes = [
        ("wide", GeneratorOptions()),
        ("wide", scalar),
        ("core", GeneratorOptions((20, 40))),
        ("everyday", GeneratorOptions((1, 12))),
    ]
    for generator, options in recipes * 50:
        function = GENERATORS[generator].build(choices, options)
        expectation = Subject(function, 64).expectation
        for target in MODELLED_TARGETS:
            try:
                mir = predict(function, target).mir
            except Declined:
                outcomes["declined"] += 1
                continue
            with suppress(Unsupported):
                if not isinstance(expectation, str):
                    assert not simulate(mir, target, expectation), function
                    outcomes["right"] += 1
    assert outcomes["declined"] > 20 and outcomes["right"] > 200


@each_target
def test_a_count_that_folds_to_a_huge_constant_is_poison(target):
    lines = ["%n = sub i64 %b, %b", "%c = add i64 %n, -2", "%x = ashr i64 %a, %c", "%y = ashr i64 %x, 3"]
    function = function_of("i64 @f(i64 %a, i64 %b)", *lines, "%z = and i64 %y, %x", "ret i64 %z")
    assert not any(each.opcode.startswith(("SAR", "SBFM")) for each in predict(function, target).mir.instructions())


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


@pytest.mark.parametrize(
    "body",
    [
        "%x = select i1 %c, ptr %p, ptr null, !prof !0; ret ptr %x",
        "%q = getelementptr i8, ptr %p, i64 8; %r = getelementptr i8, ptr %p, i64 24; %s = select i1 %c, ptr %q, ptr %r"
        "; %x = load ptr, ptr %s; ret ptr %x",
        "%l = load i8, ptr %p; %m = and i8 %l, 7; br i1 %c, label %t, label %e; e:; ret ptr null"
        "; t:; %w = zext i8 %m to i64; %x = getelementptr i64, ptr %p, i64 %w; ret ptr %x",
        "call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @text, i64 6, i1 false); ret ptr null",
        "call void @llvm.memset.p0.i64(ptr align 16 %p, i8 0, i64 48, i1 false); ret ptr null",
    ],
)
def test_what_codegenprepare_and_the_builder_do_to_real_c(toolchain, body):
    lines = ['@text = private constant [6 x i8] c"false\\00"', "define ptr @f(i1 %c, ptr %p) {", *body.split(";"), "}"]
    function = parse_function("\n".join([*lines, '!0 = !{!"branch_weights", i32 2000, i32 1}']))
    assert compare(predict(function, "x86_64").mir, *selected(toolchain, [function], "x86_64")).same_instructions
