"""Makers for atomic and volatile accesses."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from iseldiff.fuzz.generate.expressions import Expressions, Maker
from iseldiff.fuzz.generate.options import LOGIC
from iseldiff.model.ir.function import Value, constant
from iseldiff.model.ir.operations.atomics import READ_MODIFY_WRITE
from iseldiff.model.ir.types import I1, I64, PTR, Type, struct

_Make = Callable[..., Value]  # from the builder, the type, the size, the pointer and details of the access

_LOADING, _STORING = ("monotonic", "acquire", "seq_cst"), ("monotonic", "release", "seq_cst")
_BOTH = (*_LOADING, "release", "acq_rel")


def atomic_makers(builder: Expressions) -> dict[str, Maker]:
    return {
        "atomic-load": partial(_if_it_fits, builder, _load),
        "atomic-store": partial(_if_it_fits, builder, _store),
        "atomicrmw": partial(_if_it_fits, builder, _update),
        "atomic-test": partial(_if_it_fits, builder, _update_and_test),
        "cmpxchg": partial(_if_it_fits, builder, _exchange),
    }


def _if_it_fits(builder: Expressions, make: _Make, type_: Type, size: int) -> Value | None:
    if type_.lanes or type_.bits not in (8, 16, 32, 64, 128) or (type_.kind != "int" and make in _ON_INTEGERS):
        return None
    choices, own = builder.choices, [each.value for each in builder.parameters if each.value.type == PTR]
    pointer = choices.pick(own) if own and choices.chance(60) else builder.parameter(PTR)
    if choices.chance(40):
        index = builder.bounded(I64, 0, 16) if choices.chance(60) else constant(I64, choices.pick((-1, -2, -33)))
        pointer = builder.emit("getelementptr", PTR, [pointer, index], element=type_)
    align = 1 if choices.chance(4) else type_.bits // 8  # less than its size takes a library call
    return make(builder, type_, size, pointer, align=align, flags=("volatile",) * choices.chance(15))


def _plain_or(builder: Expressions, orderings: tuple[str, ...], details: dict[str, Any]) -> dict[str, Any]:
    """A load or store that is not atomic is volatile."""
    if builder.choices.chance(30):
        return details | {"flags": ("volatile",)}
    return details | {"ordering": (builder.choices.pick((*orderings, "unordered")),)}


def _load(builder: Expressions, type_: Type, _: int, pointer: Value, **details: Any) -> Value:
    return builder.emit("load", type_, [pointer], **_plain_or(builder, _LOADING, details))


def _store(builder: Expressions, type_: Type, size: int, pointer: Value, **details: Any) -> Value:
    builder.effect("store", [builder.operand(type_, size, 25), pointer], **_plain_or(builder, _STORING, details))
    if builder.choices.chance(15):
        builder.effect("fence", [], ordering=(builder.choices.pick(_BOTH[1:]),))
    return builder.leaf(type_)


def _update(builder: Expressions, type_: Type, size: int, pointer: Value, **details: Any) -> Value:
    choices, llvm = builder.choices, builder.options.llvm
    kinds = [name for name, each in READ_MODIFY_WRITE.items() if type_.kind in each.kinds and each.since <= llvm]
    operands = pointer, builder.operand(type_, size, 40)
    old = builder.emit(
        "atomicrmw", type_, operands, predicate=choices.pick(kinds), ordering=(choices.pick(_BOTH),), **details
    )
    return old if choices.chance(75) else builder.leaf(type_)  # one whose result is unused has forms of its own


def _update_and_test(builder: Expressions, type_: Type, size: int, pointer: Value, **details: Any) -> Value:
    """Only one bit of the old value is looked at, or a flag of the new one. A locked instruction can give either."""
    choices, kind = builder.choices, builder.choices.pick(("and", "or", "xor", "add", "sub"))
    tests_a_bit = kind in LOGIC and choices.chance(60)
    bit: Value
    if not tests_a_bit:
        operand = builder.operand(type_, size, 40)
    elif choices.chance(50):
        bit = builder.emit("shl", type_, [constant(type_, 1), builder.bounded(type_, size + 1, type_.bits)])
        operand = builder.emit("xor", type_, [bit, constant(type_, -1)]) if kind == "and" else bit
    else:
        number = 1 << builder.position(type_.bits)
        operand, bit = constant(type_, ~number if kind == "and" else number), constant(type_, number)
    ordering = (choices.pick(_BOTH),)
    old = builder.emit("atomicrmw", type_, [pointer, operand], predicate=kind, ordering=ordering, **details)
    builder.available.pop()
    seen = builder.emit("and", type_, [old, bit]) if tests_a_bit else builder.emit(kind, type_, [old, operand])
    if tests_a_bit and choices.chance(40):
        return seen
    predicate, bound = choices.pick((("eq", 0), ("ne", 0), ("slt", 0), ("sgt", -1))[: 2 if tests_a_bit else 4])
    return builder.emit("zext", type_, [builder.emit("icmp", I1, [seen, constant(type_, bound)], predicate=predicate)])


def _exchange(builder: Expressions, type_: Type, size: int, pointer: Value, **details: Any) -> Value:
    choices = builder.choices
    expected, new = (builder.operand(type_, share, 25) for share in choices.split(size, 2))
    if choices.chance(60):  # by chance alone it would hardly ever succeed
        there = builder.emit("load", type_, [pointer], align=details["align"])
        expected = builder.emit("select", type_, [builder.condition(I1, 0), there, expected])
    details["flags"] = ("weak",) * choices.chance(25) + details["flags"]
    ordering = choices.pick(_BOTH), choices.pick(_LOADING)
    pair = builder.emit("cmpxchg", struct(type_, I1), [pointer, expected, new], ordering=ordering, **details)
    return builder.overflow_result(pair, type_)


_ON_INTEGERS = (_update_and_test, _exchange)
