"""The parts that the meanings in `kinds.py` are made of."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple, cast

from iseldiff.model.bits import FALSE, Bits, concatenate, number, select
from iseldiff.model.ir import types as ir
from iseldiff.model.ir.function import Function, Instruction, Local
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.ir.operations import OPERATIONS
from iseldiff.model.ir.operations.base import Environment
from iseldiff.model.ir.operations.integers import COMPARISONS
from iseldiff.model.mir.semantics.flags import Flags
from iseldiff.model.mir.semantics.machine import insert
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import TYPES, ValueType

Meaning = Callable[..., Any]
Arithmetic = Callable[..., tuple[Bits, Flags]]


class Context(NamedTuple):
    """What a meaning may ask about its node."""

    node: Node
    junk: Callable[[int], Bits]  # bits that nothing may rely on
    second_of: Callable[[Node], Any]  # the further result of a node

    @property
    def type(self) -> ValueType:
        return self.node.type

    @property
    def bits(self) -> int:
        return self.node.bits

    @property
    def value(self) -> Any:
        return self.node.value


class _Lenient:
    """Stands for the interpreter. What is undefined in the IR is for the IR's side of a proof to rule out."""

    function = Function("", (), ir.VOID, ())  # whose attributes do not loosen any float

    def undefined_if(self, condition: Bits) -> None:
        pass


def ir_type(type_: ValueType) -> ir.Type:
    lane = type_.lane
    scalar = {32: ir.FLOAT, 64: ir.DOUBLE}[lane.bits] if lane.is_float else ir.integer(lane.bits)
    return ir.vector(type_.lanes, scalar) if type_.lanes else scalar


def _in_ir(name: str, result: ValueType, operands: list[tuple[ValueType, Bits]], predicate: str = "") -> list[Lane]:
    values = tuple(Local(ir_type(type_), "") for type_, _ in operands)
    instruction = Instruction(name, Local(ir_type(result), ""), values, predicate=predicate)
    meaning = OPERATIONS[name].meaning
    assert meaning
    lanes = [list(map(Lane, bits.split(type_.lane.bits))) for type_, bits in operands]
    return meaning(cast(Environment, _Lenient()), instruction, lanes)


def _or_junk(n: Context, lanes: list[Lane]) -> Bits:
    return concatenate(
        bits if poison.is_always(0) else select(poison, n.junk(bits.width), bits) for bits, poison in lanes
    )


def as_in_ir(name: str, result: int | None = None) -> Meaning:
    """`result` picks one of a pair."""

    def meaning(n: Context, *values: Bits) -> Bits:
        lanes = _in_ir(name, n.type, [(arg.type, value) for arg, value in zip(n.node.args, values)])
        return _or_junk(n, lanes if result is None else [lanes[result]])

    return meaning


def shift(name: str) -> Meaning:
    def meaning(n: Context, value: Bits, count: Bits) -> Bits:
        [(shifted, _)] = _in_ir(name, n.type, [(n.type, value), (n.type, count.zext(n.bits))])
        fits = count.zext(max(count.width, 16)).ult(n.bits)
        return shifted if fits.is_always(1) else select(fits, shifted, n.junk(n.bits))

    return meaning


def funnel(name: str) -> Meaning:
    def meaning(n: Context, high: Bits, low: Bits, count: Bits) -> Bits:
        count = count.zext(max(count.width, 16)).urem(n.bits).zext(n.bits)
        return _or_junk(n, _in_ir(name, n.type, [(n.type, each) for each in (high, low, count)]))

    return meaning


def same(n: Context, value: Bits) -> Bits:
    return value


def second(n: Context, _: Bits) -> Any:
    found = n.second_of(n.node.args[0])
    return found.zext(n.bits) if n.bits else found


def any_extend(n: Context, value: Bits) -> Bits:
    return concatenate([value, n.junk(n.bits - value.width)]) if value.width < n.bits else value


def high_product(left: Callable[[int], Bits], right: Callable[[int], Bits], bits: int) -> Bits:
    return (left(2 * bits) * right(2 * bits)).field(bits, bits)


# Conditions and flags


def compare(condition: str, left: Bits, right: Bits) -> Bits:
    return COMPARISONS[condition](left, right)


def compare_floats(condition: str, left: Bits, right: Bits) -> Bits:
    type_ = TYPES[f"f{left.width}"]
    return _in_ir("fcmp", TYPES[1], [(type_, left), (type_, right)], condition[1:])[0].bits


# Each condition holds if one of some flags is set. Its opposite follows it.
_READS = {
    ("eq", "ne"): "zero",
    ("ult", "uge"): "carry",
    ("carry", "no_carry"): "carry",
    ("ule", "ugt"): "carry zero",
    ("slt", "sge"): "less",
    ("sle", "sgt"): "less zero",
    ("minus", "plus"): "negative",
    ("overflow", "no_overflow"): "overflow",
    ("parity", "no_parity"): "parity",
}
FLAG_CONDITIONS = tuple(_READS)


def holds(condition: str, flags: Flags) -> Bits:
    pair = next(pair for pair in _READS if condition in pair)
    found = FALSE
    for name in _READS[pair].split():
        found |= flags(name)
    return found if condition == pair[0] else ~found


def flags_for(condition: str) -> Flags:
    """Some flags under which the condition holds."""
    pair = next(pair for pair in _READS if condition in pair)
    names = {"less": ("less", "negative"), "carry zero": ("carry",), "less zero": ("zero",)}
    raised = names.get(_READS[pair], (_READS[pair],)) if condition == pair[0] else ()
    return lambda name: number(1, name in raised)


def with_carry(arithmetic: Arithmetic) -> tuple[Meaning, Meaning]:
    return (
        lambda n, left, right, flags: arithmetic(left, right, flags("carry"))[0],
        lambda n, left, right, flags: arithmetic(left, right, flags("carry"))[1],
    )


def conditional(arithmetic: Arithmetic) -> Meaning:
    def meaning(n: Context, left: Bits, right: Bits, before: Flags) -> Flags:
        compares, compared, otherwise = holds(n.value[0], before), arithmetic(left, right)[1], flags_for(n.value[1])
        return lambda name: select(compares, compared(name), otherwise(name))

    return meaning


def bit_test(n: Context, value: Bits, index: Bits) -> Flags:
    return lambda name: value.lshr(index & (value.width - 1)).trunc(1) if name == "carry" else n.junk(1)


def product_flags(name: str) -> Meaning:
    overflows = as_in_ir(f"{name}.with.overflow", result=1)
    return lambda n, x, y: lambda flag: overflows(n, x, y) if flag in ("carry", "overflow") else n.junk(1)


def _float_flags(left: Bits, right: Bits, **conditions: str) -> Flags:
    return lambda name: compare_floats(conditions[name], left, right) if name in conditions else FALSE


def x86_float_flags(n: Context, left: Bits, right: Bits) -> Flags:
    return _float_flags(left, right, zero="fueq", carry="fult", parity="funo")


def aarch64_float_flags(left: Bits, right: Bits) -> Flags:
    return _float_flags(left, right, zero="foeq", carry="folt", negative="folt", overflow="funo", less="fult")


# Vectors


def lanewise(function: Callable[..., Bits]) -> Meaning:
    return lambda n, *values: concatenate(map(function, *(each.split(n.type.lane.bits) for each in values)))


def pick(condition: str) -> Meaning:
    return lanewise(lambda left, right: select(compare_floats(condition, left, right), left, right))


def splat(n: Context, scalar: Bits) -> Bits:
    return concatenate([scalar.trunc(n.type.lane.bits)] * n.type.lanes)


def compare_lanes(n: Context, left: Bits, right: Bits) -> Bits:
    bits, test = n.node.args[0].type.lane.bits, compare_floats if n.value[0] == "f" else compare
    return concatenate(test(n.value, a, b).sext(n.type.lane.bits) for a, b in zip(left.split(bits), right.split(bits)))


def extract_element(n: Context, vector: Bits) -> Bits:
    return any_extend(n, vector.split(n.node.args[0].type.lane.bits)[n.value])


def insert_element(n: Context, vector: Bits, scalar: Bits) -> Bits:
    return insert(vector, scalar.trunc(n.type.lane.bits), n.value * n.type.lane.bits)


def shuffle(n: Context, first: Bits, second: Bits) -> Bits:
    bits = n.type.lane.bits
    lanes = first.split(bits) + second.split(bits)
    return concatenate(lanes[index] if index >= 0 else n.junk(bits) for index in n.value)


def _lanes(n: Context, *vectors: Bits) -> list[Bits]:
    return [lane for each in vectors for lane in each.split(n.node.args[0].type.lane.bits)]


def assemble(n: Context, *parts: Bits) -> Bits:
    return concatenate(lane.trunc(n.type.lane.bits) for lane in _lanes(n, *parts)[: n.type.lanes])


def part(n: Context, vector: Bits) -> Bits:
    count, bits = n.type.lanes, n.type.lane.bits
    lanes = _lanes(n, vector)[n.value * count :][:count]
    return any_extend(n, concatenate(concatenate([lane, n.junk(bits)]).trunc(bits) for lane in lanes))


def lane_signs(n: Context, vector: Bits) -> Bits:
    return concatenate(lane.field(lane.width - 1, 1) for lane in _lanes(n, vector)).zext(n.bits)


def across(n: Context, vector: Bits) -> Bits:
    lane = n.type.lane
    return any_extend(n, reduce(lambda x, y: _in_ir(n.value, lane, [(lane, x), (lane, y)])[0].bits, _lanes(n, vector)))


def count_bytes(n: Context, value: Bits) -> Bits:
    type_ = TYPES[value.width]
    return any_extend(n, _in_ir("ctpop", type_, [(type_, value)])[0].bits.trunc(8).zext(64))


def pack_signed(n: Context, *vectors: Bits) -> Bits:
    def saturated(lane: Bits) -> Bits:
        low = lane.trunc(lane.width // 2)
        return select(low.sext(lane.width).eq(lane), low, lane.ashr(lane.width - 1).trunc(low.width) ^ 0x7F)

    return concatenate(map(saturated, _lanes(n, *vectors)))


def look_up(n: Context, indices: Bits, *registers: Bits) -> Bits:
    table = concatenate([*registers, number(8, 0)])
    return concatenate(
        table.lshr(select(i.ult(table.width // 8), i, i.like(table.width // 8 - 1)).zext(table.width) << 3).trunc(8)
        for i in indices.split(8)
    )


# AArch64's bit fields


def settled(n: Context, value: Bits) -> Bits:
    name, immediate = n.value
    return _in_ir(name, n.type, [(n.type, value), (n.type, number(n.bits, immediate))])[0].bits


def _field(n: Context, source: Bits) -> tuple[Bits, int]:
    """The bits that the two immediates pick, and where they go."""
    rotation, top = n.value
    if top >= rotation:
        return source.field(rotation, top - rotation + 1), 0
    return source.trunc(top + 1), n.bits - rotation


def bit_field(extension: str) -> Meaning:
    def meaning(n: Context, source: Bits) -> Bits:
        field, low = _field(n, source)
        return (field.zext(n.bits) if extension == "zext" else field.sext(n.bits)) << low

    return meaning


def merged_field(n: Context, into: Bits, source: Bits) -> Bits:
    return insert(into, *_field(n, source))


def or_shifted(n: Context, plain: Bits, shifted: Bits) -> Bits:
    return plain | (shifted.lshr(n.value & 63) if n.value >> 6 else shifted << n.value)
