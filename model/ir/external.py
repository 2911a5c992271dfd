"""Calls that leave the module. What they are given is part of the program's result; what they give, of its input."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from iseldiff.model.address_space import ARENA_SIZE, ARENAS, stack_alignment, zone_of
from iseldiff.model.batch_memory import BatchMemory
from iseldiff.model.bits import Unsupported, batch
from iseldiff.model.ir.attributes import MemoryEffects, effects_of, has
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.lanes import Lane, Lanes, unsettled_bits
from iseldiff.model.ir.operations.base import Environment
from iseldiff.model.ir.types import I1, Type, scalars
from iseldiff.model.objects import MemoryObject, Template, Writer

MAX_CALLS = 200  # for one input
MAX_ALLOCATIONS = len(ARENAS) // 2
_SEEN_BEFORE, _SEEN_AFTER, _MAX_SEEN_OBJECTS = 256, 1024, 16  # bytes around a pointer, and objects, that a call sees
_OVERWRITTEN = 8  # bytes

_Allocator = tuple[str, tuple[int, ...]]  # its kind, and the arguments whose product is the size

# For front ends that leave out `allockind` and `allocsize`.
_ALLOCATORS: dict[str, _Allocator] = {
    **dict.fromkeys(("@malloc", "@_Znwm", "@_Znam"), ("alloc", (0,))),
    "@calloc": ("alloc,zeroed", (0, 1)),
    "@aligned_alloc": ("alloc", (1,)),
    "@realloc": ("realloc", (1,)),
    **dict.fromkeys(("@free", "@_ZdlPv", "@_ZdaPv", "@_ZdlPvm", "@_ZdaPvm"), ("free", ())),
}


class Pattern(NamedTuple):
    """Bits that compiled code must produce. Made-up addresses among them stand for the true ones."""

    bits: int
    free: int  # the mask of those that may be anything
    width: int


class ExternalCall(NamedTuple):
    """One call on one input."""

    callee: str  # with its @
    signature: Function  # without anything that does not bear on the ABI
    arguments: list[Pattern]  # for each scalar; for a `byval` pointer, the bytes behind it
    sees: list[tuple[int, Pattern]]  # what the program has stored where the callee may look, by address
    writes: list[tuple[int, bytes]]  # what the callee writes, by address
    result: list[int]
    returns: bool = True
    optional: bool = False  # whether LLVM may drop it, repeat it or move it


class Request(NamedTuple):
    """For a value from outside the program."""

    row: int
    callee: str  # that gives it; empty for memory as it was when the program began
    type: Type | None  # None for bytes that are only copied
    size: int
    so_far: int  # an answer that changes nothing
    address: int = 0  # 0 for a result


Supply = Callable[[Request], int]


class Callee(NamedTuple):
    name: str
    signature: Function  # with all the attributes of the call and of the declaration
    abi: Function  # with only those that bear on the ABI
    returns: bool  # False if the program ends there
    result_is_used: bool


class Outside:
    def __init__(self, memory: BatchMemory, supply: Supply, may_overwrite: bool) -> None:
        """Unless `may_overwrite`, callees write only what is uninitialized, which can break no promise."""
        self.memory, self.supply, self.may_overwrite = memory, supply, may_overwrite
        self.calls: list[list[ExternalCall]] = [[] for _ in memory.rows]
        self._allocations = [0] * len(memory.rows)

    def call(
        self, machine: Environment, callee: Callee, arguments: Sequence[Lanes], by_value: Sequence[Lane | None]
    ) -> Lanes:
        """`by_value` has the bytes behind each `byval` argument, and their poison mask."""
        signature, allocator = callee.signature, _allocator(callee)
        columns = [
            column
            for (value, _), lanes, copy in zip(signature.parameters, arguments, by_value)
            for column in (
                [copy]
                if copy
                else [(lane.bits, unsettled_bits(lane, each)) for lane, each in zip(lanes, scalars(value.type))]
            )
        ]
        results, undefined = [[0] * len(self.memory.rows) for _ in scalars(signature.returns)], []
        for row in self.memory.where(machine.guard):
            patterns = [Pattern(bits.at(row), free.at(row), bits.width) for bits, free in columns]
            call = ExternalCall(callee.name, callee.abi, patterns, [], [], [], callee.returns)
            numbers = [None if lanes[0].poison.at(row) else lanes[0].bits.at(row) for lanes in arguments if lanes]
            if len(self.calls[row]) < MAX_CALLS and (made := self._make(row, call, callee, numbers, allocator)):
                self.calls[row].append(made)
                for column, number in zip(results, made.result):
                    column[row] = number
            else:
                undefined.append(row)
        machine.undefined_if(self.memory.truth(undefined))
        return [Lane(batch(each.bits, column)) for each, column in zip(scalars(signature.returns), results)]

    def _make(
        self, row: int, call: ExternalCall, callee: Callee, numbers: list[int | None], allocator: _Allocator | None
    ) -> ExternalCall | None:
        """None if the call is undefined."""
        signature, effects = callee.signature, effects_of(callee.signature.attributes)
        if len(numbers) != len(signature.parameters):
            raise Unsupported("an empty argument")
        if allocator:
            return self._allocate(row, call, callee, numbers, *allocator)
        if not effects.writes and callee.returns:
            if any(each.free for each in call.arguments):
                return None
            call = call._replace(optional=True)
            if earlier := next((each for each in self.calls[row] if each[:3] == call[:3]), None):
                return earlier
        else:
            self._look_and_write(row, call, signature, effects, numbers)
        returned = [number for each, number in zip(signature.parameters, numbers) if "returned" in each.attributes]
        if returned:
            return (
                None
                if returned[0] is None or len(scalars(signature.returns)) > 1
                else call._replace(result=[returned[0]])
            )
        result = [self._given(row, callee.name, each, 0) for each in scalars(signature.returns) if callee.returns]
        is_fresh = "noalias" not in signature.return_attributes or zone_of(sum(result)) not in self.memory.objects[row]
        return call._replace(result=result) if is_fresh else None

    def _given(self, row: int, callee: str, scalar: Type, usual: int) -> int:
        return self.supply(Request(row, callee, scalar, (scalar.bits + 7) // 8, usual)) % (1 << scalar.bits)

    def _look_and_write(
        self, row: int, call: ExternalCall, signature: Function, effects: MemoryEffects, numbers: list[int | None]
    ) -> None:
        readable, writable = [], []
        for (value, attributes), number in zip(signature.parameters, numbers):
            if value.type.text != "ptr" or number is None or has(attributes, "byval") or "readnone" in attributes:
                continue
            ignores = any(has(attributes, each) for each in ("writeonly", "sret", "initializes", "dead_on_unwind"))
            readable += [number] * ("read" in effects.arguments and not ignores)
            writable += [number] * ("write" in effects.arguments and "readonly" not in attributes and call.returns)
        call.sees.extend(self._seen(row, readable, follows="read" in effects.others))
        for number in writable:
            if (found := self._accessible(row, number)) and found.template.writable and not found.is_opaque:
                at = number - found.start
                span = range(at, min(at + _OVERWRITTEN, found.size))
                holds_pointers = found.size == ARENA_SIZE or any(at - 8 < each < span.stop for each in found.addresses)
                is_free = self.may_overwrite and not holds_pointers and at >= 0
                found.leave_to(Writer(call.callee, call.writes), span if is_free and span else range(0))

    def _accessible(self, row: int, address: int) -> MemoryObject | None:
        found = self.memory.find(row, address)
        return found if found and found.live and found.start not in self.memory.hidden else None

    def _seen(self, row: int, pointers: list[int], follows: bool) -> Iterator[tuple[int, Pattern]]:
        """Each object comes after one that holds its address, so that its true address is known by then."""
        visited: set[int] = set()
        for pointer in pointers:  # which grow meanwhile
            found = self._accessible(row, pointer)
            if not found or found.is_opaque or found.start in visited or len(visited) == _MAX_SEEN_OBJECTS:
                continue
            visited.add(found.start)
            at = pointer - found.start
            low, high = max(found.low, at - _SEEN_BEFORE), min(found.high, at + _SEEN_AFTER)
            if low < high:
                bits, free = found.read(low, high - low)
                free |= int.from_bytes((found.undecided or b"")[low:high], "little") * 0xFF
                yield found.start + low, Pattern(bits, free, 8 * (high - low))
                held = (found.read(each, 8) for each in sorted(found.addresses) if follows and low <= each <= high - 8)
                pointers += [address for address, poison in held if not poison]

    def _allocate(
        self, row: int, call: ExternalCall, callee: Callee, numbers: list[int | None], kind: str, sizes: tuple[int, ...]
    ) -> ExternalCall | None:
        if None in numbers:
            return None
        old, size = None, 1
        if kind.startswith(("realloc", "free")) and numbers[0]:
            old = self._accessible(row, numbers[0])
            if not old or not (old.kind == "input" or (old.kind == "heap" and numbers[0] == old.start)):
                return None
        for at in sizes:
            size *= numbers[at] or 0
        fails = size > ARENA_SIZE or self._allocations[row] == MAX_ALLOCATIONS
        may_fail = "nonnull" not in callee.signature.return_attributes
        if kind != "free" and (fails or (may_fail and not self._given(row, callee.name, I1, 1))):
            return call._replace(result=[0], optional=not callee.result_is_used)
        if kind != "free":
            self._allocations[row] += 1
            start = ARENAS[-self._allocations[row]]
            if zone_of(start) in self.memory.objects[row]:
                return None
            new = MemoryObject(Template("heap", start, size, bytes(256))) if "zeroed" in kind else None
            new = self.memory.objects[row][zone_of(start)] = new or MemoryObject.uninitialized("heap", start, size)
            call = call._replace(result=[start], optional=not callee.result_is_used and not old)
            if old and numbers[0]:
                _move(old, numbers[0] - old.start, new, call)
        if old:  # an input may stand for several objects, so the rest of it lives on
            old.live, old.is_opaque = old.kind == "input", True
        return call._replace(optional=not old) if kind == "free" else call


def _move(old: MemoryObject, at: int, new: MemoryObject, call: ExternalCall) -> None:
    if (size := min(new.size, old.size - at, len(old.data) - at)) > 0 and at >= 0:
        bits, poison = old.read(at, size)
        for each in old.addresses:  # the address of an alloca may not be known yet
            if at <= each <= at + size - 8 and stack_alignment(old.read(each, 8)[0]):
                poison |= (1 << 64) - 1 << 8 * (each - at)
        new.write(0, data := bits.to_bytes(size, "little"), poison)
        call.writes.append((new.start, data))


def _allocator(callee: Callee) -> _Allocator | None:
    signature, text = callee.signature, " ".join(callee.signature.attributes)
    kind, sizes = re.search(r'allockind\("(.*?)"', text), re.search(r"allocsize\(([\d, ]+)\)", text)
    found = (kind[1], tuple(map(int, sizes[1].split(","))) if sizes else ()) if kind else _ALLOCATORS.get(callee.name)
    if not found or max(found[1], default=0) >= len(signature.parameters) or not (found[1] or found[0] == "free"):
        return None
    return found if signature.returns.text == ("void" if found[0] == "free" else "ptr") else None
