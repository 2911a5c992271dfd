"""Makers for masked accesses and partial reductions, whose operands must suit one another."""

from __future__ import annotations

from functools import partial

from iseldiff.fuzz.generate.expressions import MAX_VECTOR_BITS, Expressions, Maker
from iseldiff.model.ir.function import Aggregate, Constant, Symbol, Value, constant
from iseldiff.model.ir.operations.masked import FORMS, LANE_BITS
from iseldiff.model.ir.types import I1, I8, I16, I32, I64, PTR, Type, vector

_MAX_SCATTERED_LANES = 16


def vector_makers(builder: Expressions) -> dict[str, Maker]:
    makers: dict[str, Maker] = {name: partial(_masked, builder, name) for name in FORMS}
    return makers | {"vector.partial.reduce.add": partial(_dot_product, builder)}


def _mask(builder: Expressions, type_: Type, size: int) -> Value:
    choices, lanes = builder.choices, type_.lanes
    if choices.chance(15):
        count = choices.pick((I64, I32))
        bounds = [builder.bounded(count, share, 2 * lanes) for share in choices.split(size, 2)]
        return builder.emit("get.active.lane.mask", type_, bounds)
    if type_.scalable or not choices.chance(30):
        return builder.condition(type_, size)
    run = (1 << choices.between(1, lanes)) - 1
    pattern = choices.pick((run, ~run, 1 << choices.below(lanes), choices.bits(lanes), choices.bits(lanes)))
    return Aggregate(type_, tuple(Constant(I1, pattern >> at & 1) for at in range(lanes)))


def _pointers(builder: Expressions, type_: Type, mask: Value, size: int) -> tuple[Value, int]:
    """With their alignment. Those that are on lie near one address, and the others may lie anywhere."""
    choices, (base, align) = builder.choices, builder.address(type_.scalar, 0)
    own = type_.of(choices.pick((I32, I64, I32, I8, I16)))
    index = builder.value(own, size)
    if own.bits > 8 or choices.chance(50):
        op, operand = choices.pick((("and", 15), ("ashr", own.bits - 4), ("lshr", own.bits - 4)))
        index = builder.emit(op, own, [index, constant(own, operand)])
    if choices.chance(30):
        index = builder.emit("select", own, [mask, index, builder.operand(own, 0, 50)])
    if own.bits < 64 and choices.chance(50):
        index = builder.emit(choices.pick(("sext", "zext")), own.of(I64), [index])
    if choices.chance(25):
        index = builder.emit(choices.pick(("add", "shl", "mul")), index.type, [index, constant(index.type, 2)])
    element = I8 if align == 1 and choices.chance(40) else type_.scalar
    return builder.emit("getelementptr", type_.of(PTR), [base, index], element=element), align


def _masked(builder: Expressions, name: str, type_: Type, size: int) -> Value | None:
    choices, form = builder.choices, FORMS[name]
    accessed = type_ if type_.lanes or not form.stores else choices.pick(builder.palette)
    if not accessed.lanes or accessed.bits not in LANE_BITS:
        return None
    if form.is_scattered and accessed.lanes > _MAX_SCATTERED_LANES:
        return None
    for_mask, for_address, for_lanes = choices.split(size, 3)
    mask = _mask(builder, accessed.of(I1), for_mask)
    if form.is_scattered:
        address, align = _pointers(builder, accessed, mask, for_address)
    else:
        address, align = builder.address(accessed if choices.chance(25) else accessed.scalar, 0)
    if form.stores or choices.chance(50):
        lanes = builder.operand(accessed, for_lanes, 20)
    else:
        lanes = constant(accessed, 0) if choices.chance(70) else Symbol(accessed, "poison")
    operands = form.operands(address, Constant(I32, align), mask, lanes)
    if not form.stores:
        return builder.emit(name, type_, operands)
    builder.effect(name, operands)
    return builder.leaf(type_)


def _dot_product(builder: Expressions, type_: Type, size: int) -> Value | None:
    """The partial sums are added up at once, since only their total can be compared."""
    if type_ not in (I16, I32, I64) or not (sums := builder.vector_of(type_)):
        return None
    choices = builder.choices
    terms = vector(sums.lanes * choices.pick((2, 4, 4, 8)), type_, sums.scalable)
    if terms.total_bits > MAX_VECTOR_BITS:
        return None
    narrow = terms.of(choices.pick([each for each in (I8, I8, I16, I32) if each.bits < type_.bits]))
    first, *shares = choices.split(size, 3)
    factors = [
        builder.emit(choices.pick(("zext", "sext")), terms, [builder.operand(narrow, share, 10)])
        for share in shares[: choices.pick((2, 2, 1))]
    ]
    addend = builder.emit("mul", terms, factors) if len(factors) == 2 else factors[0]
    partial_sums = builder.emit("vector.partial.reduce.add", sums, [builder.operand(sums, first, 30), addend])
    builder.available.pop()
    return builder.emit("vector.reduce.add", type_, [partial_sums])
