"""The meanings of vector, masked, fixed-point and atomic operations, held against the host's processor."""

import math
from fractions import Fraction
from itertools import product

import pytest
from tampering import trial_of

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import OPERATION_GROUPS, GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.batch_memory import BatchMemory, Contents
from iseldiff.model.bits import Bits
from iseldiff.model.ir.interpreter import interpret
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.ir.operations.atomics import READ_MODIFY_WRITE
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import INVALID, examine

GROUPS = ("masked-memory", "vector-moves", "lane-masks", "fixed-point")
LAST_ACTIVE = "vector.extract.last.active"  # LLVM 22 reads the undefined bits of a mask that is passed to it
LEFT_OUT = (LAST_ACTIVE, "vector.splice")  # LLVM 22 has splice.left and splice.right in its place


def executed_rightly(toolchain, functions, configuration):
    trials = examine(toolchain, list(map(Subject, functions)), configuration, ["execution", "accesses"])
    assert [(print_module([each.function]), each.findings) for each in trials if each.findings] == []
    assert not any(INVALID in each.skipped for each in trials)
    return [each for trial in trials if trial.executed for each in trial.function.instructions()]


@pytest.mark.parametrize("group", GROUPS)
def test_each_operation_is_generated_and_agrees_with_the_processor(toolchain, group):
    choices, names = seeded_choices(group), [each for each in OPERATION_GROUPS[group] if each not in LEFT_OUT]
    recipes = [GeneratorOptions((1, 1), (name,), ("<4 x i32>", "<8 x i16>", "i32", "<4 x i1>")) for name in names]
    made = [[GENERATORS["wide"].build(choices, each) for _ in range(60)] for each in recipes]
    using = [
        [f for f in own if any(each.op == name for each in f.instructions())][:4] for name, own in zip(names, made)
    ]
    ran = executed_rightly(toolchain, [each for own in using for each in own], Configuration("x86_64"))
    assert set(names) <= {each.op for each in ran}


def test_the_last_active_lane_agrees_with_the_processor(toolchain):
    text = f"""define i32 @f(<4 x i32> %a, i32 %none) {{
%on = icmp slt <4 x i32> %a, zeroinitializer
%r = call i32 @llvm.experimental.{LAST_ACTIVE}.v4i32(<4 x i32> %a, <4 x i1> %on, i32 %none)
ret i32 %r
}}"""
    assert executed_rightly(toolchain, [parse_function(text)], Configuration("x86_64"))


@pytest.mark.parametrize("factor", [3, 4])
def test_interleaving_many_ways_agrees_with_sve(toolchain, factor):
    part, whole = "<vscale x 4 x i32>", f"<vscale x {4 * factor} x i32>"
    parts, both = ", ".join([part] * factor), f"vector.deinterleave{factor}.nxv{4 * factor}i32"
    members = "\n".join(f"%m{n} = extractvalue {{ {parts} }} %all, {n}" for n in range(factor))
    turned = ", ".join(f"{part} %m{(n + 1) % factor}" for n in range(factor))
    text = f"""define void @f(ptr %p) {{
%v = load {whole}, ptr %p, align 4
%all = call {{ {parts} }} @llvm.{both}({whole} %v)
{members}
%r = call {whole} @llvm.{both.replace(".de", ".")}({turned})
store {whole} %r, ptr %p, align 4
ret void
}}"""
    assert executed_rightly(toolchain, [parse_function(text)], Configuration("aarch64", features="+sve"))


@pytest.mark.parametrize("target", ["x86_64", "aarch64"])
def test_each_kind_of_atomicrmw_agrees_with_the_processor(toolchain, target):
    functions = [
        parse_function(
            f"define {type_} @f(ptr %p, {type_} %a) {{\n"
            f"%r = atomicrmw {name} ptr %p, {type_} %a acq_rel, align {align}\nret {type_} %r\n}}"
        )
        for name, update in READ_MODIFY_WRITE.items()
        for type_, align in ([("i8", 1), ("i128", 16), ("i32", 1)] if "int" in update.kinds else [("double", 8)])
        if update.since <= toolchain.build.version[0]
    ]
    ran = executed_rightly(toolchain, functions, Configuration(target))
    assert sum(each.op == "atomicrmw" for each in ran) == len(functions)


@pytest.mark.parametrize(("sign", "op", "suffix"), list(product("su", ("mul", "div"), ("", ".sat"))))
def test_fixed_point_results_lie_on_either_side_of_the_exact_one(sign, op, suffix):
    numbers = range(-8, 8) if sign == "s" else range(16)
    pairs = [(a, b) for a, b in product(numbers, numbers) if b]
    call = f"call i4 @llvm.{sign}{op}.fix{suffix}.i4(i4 %a, i4 %b, i32 2)"
    function = parse_function(f"define i4 @f(i4 %a, i4 %b) {{\n%r = {call}\nret i4 %r\n}}")
    arguments = [[Lane(Bits(4, [each[side] % 16 for each in pairs]))] for side in (0, 1)]
    for choice, rounded in enumerate((math.floor, math.ceil)):
        outcome = interpret(function, arguments, BatchMemory([Contents()] * len(pairs)), lambda w, c=choice: Bits(w, c))
        [result] = outcome.result
        for row, (a, b) in enumerate(pairs):
            exact = Fraction(a * b, 4) if op == "mul" else Fraction(4 * a, b)
            is_defined = bool(suffix) or numbers[0] <= exact <= numbers[-1]
            assert is_defined == (not (result.poison | outcome.undefined).at(row))
            assert not is_defined or result.bits.at(row) == min(max(rounded(exact), numbers[0]), numbers[-1]) % 16


MASKED = """define <4 x i32> @f(ptr %p, <4 x i32> %a) {
%on = icmp sgt <4 x i32> %a, zeroinitializer
%r = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p, <4 x i1> %on, <4 x i32> %a)
ret <4 x i32> %r
}"""


@pytest.mark.parametrize("target", ["x86_64", "aarch64"])
def test_a_lane_that_is_off_may_lie_on_a_guard_page(toolchain, target):
    call = next(each for each in print_module([parse_function(MASKED)]).splitlines() if "%r =" in each)
    eager = "%all = load volatile <4 x i32>, ptr %p, align 4\n%r = select <4 x i1> %on, <4 x i32> %all, <4 x i32> %a"
    assert not trial_of(toolchain, MASKED, target).findings
    [finding] = trial_of(toolchain, MASKED, target, ir=(call, eager)).findings
    assert finding.evidence["actual"] in ("SIGSEGV", "invalid memory read")


def test_compress_fills_the_rest_from_its_last_operand():
    call = "call <4 x i8> @llvm.experimental.vector.compress.v4i8"
    operands = "<4 x i8> <i8 1, i8 2, i8 3, i8 4>, <4 x i1> <i1 0, i1 1, i1 0, i1 1>, <4 x i8> <i8 5, i8 6, i8 7, i8 8>"
    function = parse_function(f"define <4 x i8> @f() {{\n%r = {call}({operands})\nret <4 x i8> %r\n}}")
    assert Subject(function).expectation.spelled_result(0) == "<0x2, 0x4, 0x7, 0x8>"


def test_only_the_total_of_partial_sums_is_compared(toolchain):
    call = "call <2 x i32> @llvm.experimental.vector.partial.reduce.add.v2i32.v4i32(<2 x i32> %a, <4 x i32> %b)"
    text = f"define <2 x i32> @f(<2 x i32> %a, <4 x i32> %b) {{\n%r = {call}\nret <2 x i32> %r\n}}"
    assert not trial_of(toolchain, text, "aarch64").findings
    assert trial_of(toolchain, text, "aarch64", ir=("ret <2 x i32> %r", "ret <2 x i32> %a")).findings
