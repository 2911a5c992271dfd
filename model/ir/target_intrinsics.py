"""A call to a target's own intrinsic. What it computes comes from outside; here is only what the IR leaves open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from iseldiff.model.bits import FALSE, Bits, Unsupported, any_of, concatenate, select
from iseldiff.model.ir.float_classes import is_nan, is_open_nan, is_signalling
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lane, Lanes, poison
from iseldiff.model.ir.operations.pointers import load, store
from iseldiff.model.ir.types import VOID, Type, alignment, parts

if TYPE_CHECKING:
    from iseldiff.model.ir.frame import Frame


def results_of(returns: Type, stores: Type) -> tuple[Type, ...]:
    return (stores,) if stores != VOID else parts(returns) if returns.kind == "struct" else (returns,)


def call_target_intrinsic(frame: Frame, call: Instruction, arguments: list[Lanes]) -> Lanes:
    """Which lanes a result depends on is not known, so one unsettled lane makes all of it poison."""
    compute, loads, stores = frame.run.processor(call)
    if frame.run.exposed:
        raise Unsupported("a target intrinsic that may be given an address")
    operands: list[tuple[Type, Lanes]] = []
    for value, lanes in zip(call.arguments, arguments):
        if value.type.kind != "ptr":
            operands.append((value.type, lanes))
        elif loads != VOID:
            operands.append((loads, load(frame, lanes[0], loads, alignment(loads.scalar))))
    memory = frame.run.batch
    unsettled = any_of(_is_unsettled(lane, type_.scalar) for type_, lanes in operands for lane in lanes)
    types = results_of(call.type, stores)
    result = [lane for each in types for lane in poison(each)]
    if rows := memory.where(frame.guard & ~unsettled & ~frame.undefined):
        numbers = compute([concatenate(lane.bits for lane in lanes).at_each(rows) for _, lanes in operands])
        result = [
            Lane(_with_open_nans(piece, type_.scalar), unsettled)
            for type_, own in zip(types, numbers)
            for piece in _spread(type_.total_bits, dict(zip(rows, own)), len(memory.rows)).split(type_.bits)
        ]
    if stores == VOID:
        return result
    store(frame, arguments[-1][0], result, stores, alignment(stores.scalar))
    return []


def _is_unsettled(lane: Lane, type_: Type) -> Bits:
    """LLVM may take a signalling NaN for a quiet one."""
    if type_.kind != "float" or is_nan(lane.bits, type_).is_always(0):
        return lane.poison
    return lane.poison | is_open_nan(lane.bits, type_) | is_signalling(lane.bits, type_)


def _with_open_nans(bits: Bits, type_: Type) -> Bits:
    nan = is_nan(bits, type_) if type_.kind == "float" else FALSE
    return bits if nan.is_always(0) else select(nan, bits.like(format_of(type_).open_nan(quiet=False)), bits)


def _spread(width: int, numbers: dict[int, int], count: int) -> Bits:
    return Bits(
        width, [numbers.get(row, 0) % (1 << width) for row in range(count)] if count > 1 else numbers[0] % (1 << width)
    )
