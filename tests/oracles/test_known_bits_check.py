import shutil
from collections import Counter

import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.profile import load_profile
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.known_bits import sign_bits
from iseldiff.model.known_bits.analysis import analyze
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.checks.known_bits import defined_values
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.llvm.known_bits import ask
from iseldiff.oracles.toolchain import toolchain_for

GLOBAL = Configuration("aarch64", "global")
needs_llc = pytest.mark.skipif(not shutil.which("llc-22"), reason="needs llc-22")


def function_of(body):
    lines = body.replace(";", "\n")
    return parse_function(f"define void @f(i32 %a, i1 %c, ptr %p, <2 x i32> %v) {{\nentry:\n{lines}\nret void\n}}\n")


def generated(count):
    profile, choices = load_profile("known-bits"), seeded_choices("known bits")
    options = GeneratorOptions(profile.instructions, profile.operations, profile.types)
    return [Subject(GENERATORS[profile.generator[0]].build(choices, options)) for _ in range(count)]


ANSWERS = [  # the code for %r, the opcode that LLVM answers for, and the bits that are known to be zero
    ("%r = add i32 3, 4", "G_CONSTANT", 0xFFFFFFF8),
    ("%x = shl i32 %a, 4;%r = add i32 %x, 1", "G_ADD", 0xE),
    ("%x = lshr i32 %a, 3;%r = and i32 %x, 255", "G_UBFX", 0xFFFFFF00),
    ("%x = shl i32 %a, 3;%r = ashr i32 %x, 7", "G_SBFX", 0),
    ("%x = load i8, ptr %p, align 1;%r = zext i8 %x to i32", "G_ZEXTLOAD", 0xFFFFFF00),
    ("%r = load i32, ptr %p, align 4, !range !{i32 0, i32 5}", "G_LOAD", 0xFFFFFFF8),
    ("%r = call i32 @llvm.umin.i32(i32 %a, i32 15)", "G_UMIN", 0xFFFFFFF0),
    ("%r = call i32 @llvm.ctpop.i32(i32 %a)", "G_CTPOP", 0xFFFFFFC0),
    ("%x = shl i32 %a, 8;%r = call i32 @llvm.bswap.i32(i32 %x)", "G_BSWAP", 0xFF000000),
    ("%r = and <2 x i32> %v, <i32 1, i32 4>", "G_AND", 0xFFFFFFFA),
    ("br i1 %c, label %t, label %j;t:;br label %j;j:;%r = phi i32 [ 2, %t ], [ 8, %entry ]", "G_PHI", 0xFFFFFFF5),
]


@pytest.mark.parametrize("llvm", ["", pytest.param("llc-22", marks=needs_llc)])
def test_llvm_and_the_model_answer_for_each_kind_of_value(llvm):
    functions = [function_of(body) for body, _, _ in ANSWERS]
    for function, answers, (body, opcode, zeros) in zip(
        functions, ask(toolchain_for(llvm).compiler, functions), ANSWERS
    ):
        assert (opcode, zeros) in [(each.opcode, each.zeros) for each in answers if each.value.name == "%r"], body
        assert all((each.signs is None) == (not llvm) for each in answers)
        assert analyze(function)["%r"].bits.zeros == zeros, body


def test_no_execution_contradicts_the_model():
    informative = 0
    for subject in generated(700):
        if isinstance(subject.expectation, str):
            continue
        seen = defined_values(subject.expectation)
        for name, (bits, signs) in analyze(subject.function).items():
            informative += bool(seen[name] and bits.zeros | bits.ones)
            for number in seen[name]:
                assert number in bits, (name, subject.function)
                assert sign_bits.of_constant(bits.width, number) >= signs, (name, subject.function)
    assert informative > 1000


@pytest.mark.parametrize(
    ("body", "numbers"),
    [
        ("%r = shl i32 %a, 40", set()),
        ("%x = shl i32 %a, 40;%r = freeze i32 %x", set()),
        ("%r = or i32 undef, 1", set()),
        ("%r = add <2 x i32> <i32 poison, i32 1>, <i32 1, i32 2>", {3}),
        ("%r = zext i1 %c to i32;%x = udiv i32 1, %r", {1}),
        ("br i1 %c, label %t, label %j;t:;%r = zext i1 %c to i32;br label %j;j:", {1}),
        (
            "br label %l;l:;%r = phi i32 [ 0, %entry ], [ %n, %l ];%n = add i32 %r, 1;"
            "%k = icmp ult i32 %n, 3;br i1 %k, label %l, label %j;j:",
            {0, 1, 2},
        ),
    ],
)
def test_only_defined_values_count_and_all_of_them(body, numbers):
    assert set(defined_values(Subject(function_of(body)).expectation)["%r"]) == numbers


def test_generated_functions_are_compared_by_operation(toolchain):
    trials = examine(toolchain, generated(96), GLOBAL, ["known-bits"])
    summary = "\n".join(CHECKS["known-bits"].summarize(sum((each.tallies for each in trials), Counter())))
    assert not [each.findings for each in trials if each.findings]
    assert "LLVM knows less" in summary
    assert "the model knows less" in summary


@pytest.mark.parametrize(("routine", "predicate"), [("bcmp", "eq"), ("memcmp", "eq"), ("memcmp", "slt")])
def test_the_number_that_a_comparison_of_bytes_gives_is_left_to_llvm(toolchain, routine, predicate):
    function = parse_function(f"""declare i32 @{routine}(ptr, ptr, i64)
define i32 @f(ptr %a, ptr %b) {{
  %order = call i32 @{routine}(ptr %a, ptr %b, i64 1)
  %holds = icmp {predicate} i32 %order, 0
  %r = zext i1 %holds to i32
  ret i32 %r
}}""")
    [trial] = examine(toolchain, [Subject(function, 128)], GLOBAL, ["known-bits"])
    assert not trial.findings
    assert trial.tallies["known bits tested", "tested"]


def test_values_are_those_of_the_run_that_a_witness_records():
    function = parse_function("declare i32 @g()\ndefine i32 @f() {\n%r = call i32 @g()\nret i32 %r\n}")
    expectation = Subject(function).expectation
    seen = defined_values(expectation)["%r"]
    assert len(seen) > 1
    assert all(expectation.witness(row).supplied == {"@g": (number,)} for number, row in seen.items())


def test_explain_sets_the_two_side_by_side(toolchain):
    [trial] = examine(toolchain, [Subject(function_of("%r = urem i32 %a, 5"))], GLOBAL, ["known-bits"])
    text = CHECKS["known-bits"].explain(toolchain, trial)
    assert f"LLVM   {'?' * 32}" in text
    assert f"model  {'0' * 29}???" in text


@pytest.mark.skipif(not shutil.which("llc-19"), reason="needs llc-19")
def test_a_build_that_cannot_be_asked_is_a_skip():
    [trial] = examine(toolchain_for("llc-19"), [Subject(function_of("%r = and i32 %a, 1"))], GLOBAL, ["known-bits"])
    assert trial.skipped == ["known bits not checked: it needs assertions, or llc 21 or later"]
