"""Makers that put a vector together from its parts, or take one apart, over several instructions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

from iseldiff.fuzz.generate.expressions import MAX_VECTOR_BITS, Expressions, Maker
from iseldiff.fuzz.generate.twins import twin_values, twins
from iseldiff.model.ir.function import Symbol, Value, constant
from iseldiff.model.ir.types import I8, I32, I64, PTR, Type, has_settled_layout, integer, store_size, vector

_MOST_SINGLE_LANES = 16  # that are inserted one by one
_JOINING = {"int": ("add", "or", "and", "xor", "mul", "umax", "smin"), "float": ("fadd", "fadd", "fmul", "maxnum")}


def assembling_makers(builder: Expressions) -> dict[str, Maker]:
    return {name: partial(make, builder) for name, make in _MAKERS.items()}


def concatenated(builder: Expressions, parts: Sequence[Value]) -> Value:
    """There must be a power of two of them."""
    while len(parts) > 1:
        parts = [builder.shuffled(pair, range(2 * pair[0].type.lanes)) for pair in zip(parts[::2], parts[1::2])]
    return parts[0]


def _taken(builder: Expressions, source: Value, lanes: Sequence[int | None]) -> Value:
    return builder.shuffled([source, Symbol(source.type, "poison")], lanes)


def _times(type_: Type, factor: int) -> Type | None:
    lanes = type_.lanes * factor
    return vector(lanes, type_.scalar) if 0 < lanes <= 64 and lanes * type_.bits <= MAX_VECTOR_BITS else None


def _from_lanes(builder: Expressions, type_: Type, lanes: Sequence[Value]) -> Value:
    """Those that are not given are zero, or else some constant."""
    whole: Value = Symbol(type_, "poison")
    if len(lanes) < type_.lanes:
        whole = constant(type_, 0) if builder.choices.chance(70) else builder.constant(type_)
    for at, lane in enumerate(lanes):
        whole = builder.emit("insertelement", type_, [whole, lane, constant(I32, at)])
        if at < len(lanes) - 1:
            builder.available.pop()
    return whole


def _concatenation(builder: Expressions, type_: Type, size: int) -> Value | None:
    count = builder.choices.pick((2, 2, 2, 4))
    if type_.lanes < 2 * count or type_.lanes % count:
        return None
    return concatenated(builder, twin_values(builder, count, vector(type_.lanes // count, type_.scalar), size))


def _subvector(builder: Expressions, type_: Type, size: int) -> Value | None:
    count = builder.choices.pick((2, 2, 4))
    if not (source := _times(type_, count)):
        return None
    first = builder.choices.below(count) * type_.lanes
    return _taken(builder, builder.value(source, size), range(first, first + type_.lanes))


def _insertion(builder: Expressions, type_: Type, size: int) -> Value | None:
    """Of a shorter vector."""
    choices = builder.choices
    if (length := type_.lanes // choices.pick((2, 2, 4))) < 2:
        return None
    for_part, for_whole = sorted(choices.split(size, 2), reverse=True)
    whole = constant(type_, 0) if not for_whole and choices.chance(40) else builder.value(type_, for_whole)
    part = builder.value(vector(length, type_.scalar), for_part)
    widened = _taken(builder, part, [*range(length), *[None] * (type_.lanes - length)])
    builder.available.pop()
    first = choices.below(type_.lanes // length) * length
    mask = [type_.lanes + at - first if 0 <= at - first < length else at for at in range(type_.lanes)]
    return builder.shuffled([whole, widened], mask)


def splat(builder: Expressions, type_: Type, lane: Value) -> Value:
    nothing = Symbol(type_, "poison")
    first = builder.emit("insertelement", type_, [nothing, lane, constant(I64, 0)])
    builder.available.pop()
    return builder.emit("shufflevector", type_, [first, nothing, constant(type_.of(I32), 0)])


def _splat(builder: Expressions, type_: Type, size: int) -> Value | None:
    return splat(builder, type_, builder.value(type_.scalar, size)) if type_.lanes else None


def _lane_by_lane(builder: Expressions, type_: Type, size: int) -> Value | None:
    choices = builder.choices
    if not 0 < type_.lanes <= _MOST_SINGLE_LANES:
        return None
    count = type_.lanes if choices.chance(75) else choices.between(1, type_.lanes)
    match choices.below(5):
        case 0 if type_.bits % 8 == 0:
            lanes = twins(builder, count, lambda: builder.load(type_.scalar, 0))
        case 1:  # a permutation that is known only when the code runs
            source = builder.value(builder.vector_of(type_.scalar) or type_, size)
            indices = builder.leaf(type_.of(integer(type_.bits) if type_.bits in (8, 16, 32, 64) else I32))
            indices = builder.emit("and", indices.type, [indices, constant(indices.type, _low_bits(source.type.lanes))])
            lanes = [_lane(builder, source, _lane(builder, indices, constant(I32, at))) for at in range(count)]
        case 2:  # a shuffle
            sources = [builder.value(builder.vector_of(type_.scalar) or type_, each) for each in choices.split(size, 2)]
            picked = [*sources, *(choices.pick(sources) for _ in range(count))][: max(count, 2)]
            lanes = [_lane(builder, each, constant(I32, choices.below(each.type.lanes))) for each in picked]
            lanes = lanes if len(lanes) <= type_.lanes else [_joined(builder, lanes)]
        case _:
            lanes = twin_values(builder, count, type_.scalar, size)
    return _from_lanes(builder, type_, lanes)


def _low_bits(limit: int) -> int:
    return (1 << limit.bit_length() - 1) - 1


def _lane(builder: Expressions, source: Value, index: Value) -> Value:
    return builder.emit("extractelement", source.type.scalar, [source, index])


def _joined(builder: Expressions, values: Sequence[Value]) -> Value:
    """By one operation, in a chain or in a tree."""
    op = builder.choices.pick(_JOINING[values[0].type.kind])

    def join(*pair: Value) -> Value:
        return builder.emit(op, pair[0].type, pair)

    while len(values) % 2 == 0 and builder.choices.chance(50):
        values = list(map(join, values[::2], values[1::2]))
    return reduce(join, values)


def _unrolled(builder: Expressions, type_: Type, size: int) -> Value | None:
    return _joined(builder, twin_values(builder, builder.choices.pick((2, 2, 2, 3, 4, 4, 8)), type_, size))


def _interleaved_load(builder: Expressions, type_: Type, _: int) -> Value | None:
    factor = builder.choices.pick((2, 2, 3, 4))
    if not (whole := _times(type_, factor)) or type_.bits % 8:
        return None
    loaded = builder.load(whole, 0)
    builder.available.pop()
    fields = builder.choices.some(range(factor), 75) or [0]
    return _joined(builder, [_taken(builder, loaded, range(first, whole.lanes, factor)) for first in fields])


def _interleaved_store(builder: Expressions, type_: Type, size: int) -> Value | None:
    factor = builder.choices.pick((2, 2, 3, 4))
    if not (whole := _times(type_, factor)) or type_.bits % 8:
        return None
    fields = twin_values(builder, factor, type_, size)
    padded = [*fields, *[Symbol(type_, "poison")] * (factor == 3)]
    halves = [concatenated(builder, each) for each in (padded[: len(padded) // 2], padded[len(padded) // 2 :])]
    mixed = builder.shuffled(halves, [at % factor * type_.lanes + at // factor for at in range(whole.lanes)])
    pointer, align = builder.address(whole, 0)
    builder.effect("store", [mixed, pointer], align=align)
    return fields[0]


def _adjacent_stores(builder: Expressions, type_: Type, size: int) -> Value | None:
    if type_.total_bits % 8 or not has_settled_layout(type_):
        return None
    values = twin_values(builder, builder.choices.pick((2, 2, 3, 4, 4, 8)), type_, size)
    base, align = builder.address(type_, 0)
    for at, value in list(enumerate(values))[:: builder.choices.pick((1, 1, -1))]:
        distance = at * store_size(type_)
        pointer = builder.emit("getelementptr", PTR, [base, constant(I64, distance)], element=I8) if at else base
        builder.effect("store", [value, pointer], align=min(align, distance & -distance or align))
    return builder.leaf(type_)


_MAKERS = {
    "concatenation": _concatenation,
    "subvector": _subvector,
    "insertion": _insertion,
    "splat": _splat,
    "lane-by-lane": _lane_by_lane,
    "interleaved-load": _interleaved_load,
    "interleaved-store": _interleaved_store,
    "unrolled": _unrolled,
    "adjacent-stores": _adjacent_stores,
}
