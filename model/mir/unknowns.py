"""What the prover leaves open: the contents of memory, which pages are mapped, and what each call does.

A callee may read and write all memory that it could know of, and return anything. Two runs get the same from their
n-th calls, so they agree for any callee if they make the same calls on the same memory.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple

from iseldiff.model.address_space import BUFFER_SIZE, TAG, ZONE_BITS, stack_address, stack_alignment, zone_of
from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, any_of, concatenate, select
from iseldiff.model.ir.program import Program
from iseldiff.model.memory import Memory
from iseldiff.model.mir.semantics.signature import WIDTHS, Carriers
from iseldiff.model.objects import Template
from iseldiff.model.solver import base_and_offset, unknown

PAGE_BITS = 12
MAX_COMPARISONS = 6_000  # of one byte's address with another's; a proof with more would take seconds to spell


def is_made_up(address: Bits) -> Bits:
    return address.field(48, 16).eq(TAG)


def is_on_the_stack(address: Bits) -> Bits:
    return is_made_up(address) & ~address.field(47, 1)


def _zone(address: Bits) -> Bits:
    return address.lshr(ZONE_BITS)


class _Byte(NamedTuple):
    address: Bits
    base: Hashable  # addresses with one base differ as their offsets do
    offset: int


def _bytes_at(address: Bits, size: int) -> list[_Byte]:
    base, offset = base_and_offset(address)
    return [_Byte(address + at, base, (offset + at) % (1 << 64)) for at in range(size)]


class _Store(NamedTuple):
    guard: Bits
    place: _Byte | None  # None for a call
    value: Bits  # or the call's number
    poison: Bits = FALSE


class UnknownMemory(Memory):
    """Without a `buffer`, any pages may be mapped. So the MIR may touch just those that the IR shows to be there."""

    def __init__(self, program: Program, buffer: int | None, escaping: Collection[int]) -> None:
        self.program, self.buffer, self.escaping = program, buffer, escaping
        self.stack: list[Template] = []
        self.globals = [
            each for zone in program.names if (each := program.template_in(zone)) and each.kind != "function"
        ]
        self.stores: list[_Store] = []
        self.read: list[Bits] = []  # the addresses
        self.calls, self.comparisons = Bits(8, 0), 0

    def use_globals(self, template_in: Callable[[int], Template | None]) -> None:
        pass

    def allocate(self, size: Bits, align: int, guard: Bits) -> tuple[Bits, Bits]:
        self.stack.append(Template("stack", stack_address(len(self.stack) + 1, align), size.at(0)))
        return Bits(64, self.stack[-1].start), FALSE

    def set_live(self, address: Bits, guard: Bits, live: bool) -> None:
        """An object that is always live only makes more inputs defined."""

    def contains(self, address: Bits, size: int, guard: Bits = TRUE, writing: bool = False) -> Bits:
        if size > BUFFER_SIZE:
            raise Unsupported("an access of more than a page")
        if self.buffer is None:
            first, last = (unknown("mapped", 1, each.lshr(PAGE_BITS)) for each in (address, address + (size - 1)))
            inside = first & last
        else:
            inside = (address - self.buffer).ult(BUFFER_SIZE - size + 1)
        if not (objects := [*self.globals, *self.stack]):
            return inside
        fitting = (each for each in objects if size <= each.size and (each.writable or not writing))
        outside = ~is_made_up(address) & ~is_made_up(address + (size - 1))
        return inside & outside | any_of((address - each.start).ult(each.size - size + 1) for each in fitting)

    def same_object(self, first: Bits, second: Bits, guard: Bits = TRUE) -> Bits:
        if self.buffer is None:  # all that matters is that no object wraps around
            return ~first.sign & ~second.sign & ~self.loses_provenance(first, second, guard)
        spans = [(self.buffer, BUFFER_SIZE), *((each.start, each.size) for each in (*self.globals, *self.stack))]
        return any_of((first - start).ult(size + 1) & (second - start).ult(size + 1) for start, size in spans)

    def loses_provenance(self, base: Bits, derived: Bits, guard: Bits) -> Bits:
        if not (self.globals or self.stack):
            return FALSE
        return (is_made_up(base) | is_made_up(derived)) & _zone(base).ne(_zone(derived))

    def is_shared(self, address: Bits) -> Bits:
        """Whether a callee can know of it."""
        escaped = (
            _zone(address).eq(zone_of(each.start)) for at, each in enumerate(self.stack, 1) if at in self.escaping
        )
        return ~is_on_the_stack(address) | any_of(escaped)

    def load(self, address: Bits, size: int, guard: Bits = TRUE) -> tuple[Bits, Bits]:
        found = [self._byte(each) for each in _bytes_at(address, size)]
        return concatenate(byte for byte, _ in found), concatenate(mask for _, mask in found)

    def _byte(self, place: _Byte) -> tuple[Bits, Bits]:
        address, is_plain = place.address, not place.address.symbolic
        home = self.program.template_in(zone_of(place.offset)) if is_plain and self.globals else None
        if home and home.kind == "constant":
            at = (place.offset - home.start) % len(home.data)
            return Bits(8, home.data[at]), Bits(8, home.poison[at] if home.poison else 0)
        self.read.append(address)
        byte, mask = unknown("memory", 8, address), Bits(8, 0)
        if self.stack and (not is_plain or stack_alignment(place.offset)):
            mask = is_on_the_stack(address).sext(8)
        for guard, other, value, poison in self.stores:
            if not other:
                is_constant = any_of(
                    _zone(address).eq(zone_of(each.start)) for each in self.globals if not each.writable
                )
                hit = guard & self.is_shared(address) & ~is_constant
                value, poison = unknown("memory after a call", 8, value, address), Bits(8, 0)
            elif other.base == place.base:
                hit = guard if other.offset == place.offset else FALSE
            else:
                hit, self.comparisons = guard & address.eq(other.address), self.comparisons + 1
            byte, mask = select(hit, value, byte), mask if poison.data is mask.data else select(hit, poison, mask)
        if self.comparisons > MAX_COMPARISONS:
            raise Unsupported("too many accesses to memory")
        return byte, mask

    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        places = _bytes_at(address, bits.width // 8)
        self.stores += (_Store(guard, *each) for each in zip(places, bits.split(8), poison.split(8)))

    def call(self, guard: Bits) -> tuple[Bits, Carriers]:
        """The call's number, and what it returns."""
        number, self.calls = self.calls, self.calls + guard.zext(8)
        self.stores.append(_Store(guard, None, number))
        return number, Carriers(lambda bank, at: unknown(f"result {bank} {at}", WIDTHS[bank], number))
