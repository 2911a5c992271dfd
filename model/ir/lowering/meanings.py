"""The operations that only lowered functions have."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction

from iseldiff.model.bits import Bits, Unsupported, any_of, compute, select
from iseldiff.model.ir.floats import decode, encode
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lanes
from iseldiff.model.ir.lowering.storage import Storage
from iseldiff.model.ir.operations.base import Machine, Meaning, Operation, Shape, Syntax, lanewise
from iseldiff.model.memory import BUFFER_SIZE

_ROUNDINGS: dict[str, Callable[[float], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "rint": round,
    "nearbyint": round,
    "roundeven": round,
    "round": lambda x: math.floor(abs(Fraction(x)) + Fraction(1, 2)),
}
MATHS = (*_ROUNDINGS, "fma")  # in libm, and also intrinsics


def _on_floats(function: Callable[..., float]) -> Callable[..., Bits]:
    """`function` takes the width, and then the numbers."""

    def result(*operands: Bits) -> Bits:
        width = operands[0].width
        return compute(
            lambda *bits: encode(function(width, *[decode(b, width) for b in bits]), width), width, *operands
        )

    return result


def _rounding(to_integer: Callable[[float], int]) -> Meaning:
    return lanewise(_on_floats(lambda _, x: math.copysign(to_integer(x), x) if math.isfinite(x) else x))


def _fused(width: int, a: float, b: float, c: float) -> float:
    if not (math.isfinite(a) and math.isfinite(b) and a and b):
        return a * b + c
    if not math.isfinite(c):
        return c
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    try:
        nearest = float(exact)
    except OverflowError:
        return math.inf if exact > 0 else -math.inf
    if width == 32 and nearest != exact and not encode(nearest, 64) % 2:
        # Of its two neighbours, the odd one rounds a second time as the exact value would.
        return math.nextafter(nearest, math.inf if exact > nearest else -math.inf)
    return nearest


def _rounded_twice(width: int, a: float, b: float, c: float) -> float:
    return decode(encode(a * b, width), width) + c


_FUSED, _ROUNDED_TWICE = _on_floats(_fused), _on_floats(_rounded_twice)


def _assume(machine: Machine, _: Instruction, operands: list[Lanes]) -> Lanes:
    [[condition]] = operands
    machine.undefined_if(condition.poison | ~condition.bits)
    return []


def _storage(machine: Machine) -> Storage:
    assert isinstance(machine.memory, Storage)
    return machine.memory


def _lifetime(live: bool) -> Meaning:
    def meaning(machine: Machine, _: Instruction, operands: list[Lanes]) -> Lanes:
        [[pointer]] = operands
        for each in _storage(machine).near(pointer.bits):
            each.live = select(machine.guard, Bits(1, live * 1), each.live)
            each.poison = select(machine.guard, each.poison.like(-1), each.poison)
        return []

    return meaning


def _lengths(machine: Machine, operands: list[Lanes], pointers: int) -> Iterator[tuple[int, Bits]]:
    """Each length that a memory intrinsic has on some input, with the inputs for which the access is defined."""
    length = operands[2][0].bits.zext(64)
    if length.symbolic:
        raise Unsupported("unknown length in the solver")
    bad = any_of(lanes[0].poison for lanes in (*operands[:pointers], operands[2])) | ~length.ult(BUFFER_SIZE + 1)
    machine.undefined_if(bad)
    for size in set(length.data if isinstance(length.data, list) else [length.data]):
        if 0 < size <= BUFFER_SIZE and not (here := machine.guard & length.eq(size)).is_always(0):
            outside = any_of(~machine.memory.contains(lanes[0].bits, size) for lanes in operands[:pointers])
            machine.undefined_if(here & outside)
            yield size, here & ~outside & ~bad


def _fill(machine: Machine, _: Instruction, operands: list[Lanes]) -> Lanes:
    [pointer], [byte], _length = operands
    for size, valid in _lengths(machine, operands, 1):
        ones = ((1 << 8 * size) - 1) // 255
        machine.memory.store(pointer.bits, byte.bits.zext(8 * size) * ones, byte.poison.sext(8 * size), valid)
    return []


def _copy(machine: Machine, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    [to], [source], _ = operands
    for size, valid in _lengths(machine, operands, 2):
        if instruction.op == "llvm.memcpy":
            machine.undefined_if(valid & to.bits.ne(source.bits) & abs(to.bits - source.bits).ult(size))
        machine.memory.store(to.bits, *machine.memory.load(source.bits, size), valid)
    return []


def _claim(machine: Machine, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    """An access of the class `predicate`, which promises to share no written byte with the classes in `labels`."""
    [pointer], [size] = operands
    storage, writes = _storage(machine), bool(instruction.flags)
    own = storage.touch(pointer.bits, size.bits.zext(64), machine.guard)
    for other in instruction.labels:
        for key in {(other, True), (other, not writes)} & storage.touched.keys():
            machine.undefined_if((storage.touched[key] & own).ne(0))
    key = instruction.predicate, writes
    storage.touched[key] = own | storage.touched[key] if key in storage.touched else own
    return []


_MEANINGS: dict[str, Meaning] = {
    **{f"llvm.{name}": _rounding(to_integer) for name, to_integer in _ROUNDINGS.items()},
    "llvm.fma": lanewise(_FUSED),
    # LLVM may fuse it or not. Where that matters the result is poison, which permits both.
    "llvm.fmuladd": lanewise(_ROUNDED_TWICE, poison_if=lambda *abc: _FUSED(*abc).ne(_ROUNDED_TWICE(*abc))),
    "llvm.assume": _assume,
    "llvm.lifetime.start": _lifetime(live=True),
    "llvm.lifetime.end": _lifetime(live=False),
    "llvm.memset": _fill,
    "llvm.memcpy": _copy,
    "llvm.memmove": _copy,
    "inttoptr": lanewise(Bits.zext, sized=True),
    "promise": lambda _, __, operands: operands[0],  # carries the attributes of a call's argument
    "claim": _claim,
}
LOWERED = {
    name: Operation(name, Syntax.INTRINSIC, Shape.OWN, meaning, flags=("write",)) for name, meaning in _MEANINGS.items()
}
