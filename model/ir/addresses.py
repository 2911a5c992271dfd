"""Keep made-up addresses from showing: whatever would differ with the true ones is poison, which permits any value."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from iseldiff.model.address_space import TAG, is_made_up, made_up_words, zone_of
from iseldiff.model.batch_memory import BatchMemory
from iseldiff.model.bits import Bits, compute
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lanes
from iseldiff.model.objects import MemoryObject

LOOK_AT_POINTERS = ("icmp", "ptrtoint", "ptrmask")
_MOVES = frozenset(
    (
        *("select", "freeze", "extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue"),
        *("load", "store", "atomicrmw", "cmpxchg", "inttoptr", "expect"),
    )
)
_NEVER_MAPPED = 4096  # no object lies below


def holds_an_address(bits: Bits) -> bool:
    return bits.width == 64 and not bits.symbolic and not bits.lshr(48).eq(TAG).is_always(0)


def hidden_words(bits: Bits) -> Bits:
    """The mask of the addresses in bytes that are read as something other than pointers or 64-bit integers."""

    def mask(number: int) -> int:
        words = made_up_words(number.to_bytes(bits.width // 8, "little"))
        return sum({(1 << 64) - 1 << 8 * at for at, _ in words}) % (1 << bits.width)

    return compute(mask, bits.width, bits)


def hide_addresses(
    memory: BatchMemory, guard: Bits, instruction: Instruction, operands: list[Lanes], result: Lanes
) -> Lanes:
    op, types = instruction.op, [each.type for each in instruction.operands]
    keeps_lanes = op in ("ptrtoint", "bitcast") and instruction.type.bits == 64 == types[0].bits
    kinds = ("int", "ptr") if op in LOOK_AT_POINTERS else ("int",)
    suspects = [lane for type_, own in zip(types, operands) if type_.kind in kinds for lane in own]
    suspects = [lane for lane in suspects if holds_an_address(lane.bits)]
    if op in _MOVES or not suspects or (keeps_lanes and instruction.type.kind != "float"):
        return result
    rows = memory.where(guard)
    if len(operands) > 2 or any(len(each) != len(result) for each in operands):
        tainted = memory.truth(row for row in rows if any(is_made_up(lane.bits.at(row)) for lane in suspects))
        return [lane.poisoned(tainted) for lane in result]
    return [
        lane.poisoned(
            memory.truth(
                row
                for row in rows
                if (is_made_up(a.at(row)) or is_made_up(b.at(row)))
                and not _is_settled(instruction, a.at(row), b.at(row), lane.bits.at(row), partial(memory.find, row))
            )
        )
        for lane, (a, _), (b, _) in zip(result, operands[0], operands[-1])
    ]


def _is_settled(
    instruction: Instruction, a: int, b: int, result: int, find: Callable[[int], MemoryObject | None]
) -> bool:
    """Whether the result is the same wherever the objects lie, or is an address in the same object as before."""

    def is_inside(address: int) -> bool:
        return bool((found := find(address)) and found.live and 0 <= address - found.start < found.size)

    op, (own, other) = instruction.op, (a, b) if is_made_up(a) else (b, a)
    if not (home := find(own)):
        return False
    align, is_equality = home.start & -home.start, instruction.predicate in ("eq", "ne")
    if op in ("trunc", "ptrtoint"):
        return 1 << instruction.type.bits <= align and not instruction.flags
    if is_made_up(other):
        if zone_of(own) == zone_of(other):
            return op in ("sub", "icmp")
        return op == "icmp" and is_equality and is_inside(own) and is_inside(other)
    match op:
        case "icmp":
            return is_equality or other < _NEVER_MAPPED or other >> 63 == 1
        case "add" | "sub":
            return zone_of(result) == zone_of(own) and (op == "add" or own == a)
        case "or" | "xor":
            return other < align
        case "and" | "ptrmask":
            return other < align or ~other % (1 << 64) < align
    return False
