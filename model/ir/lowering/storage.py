"""The buffers, together with a function's private objects: its constant globals and its allocas.

Where the linker and the stack put those is unknown, so they get made-up addresses, which must never show in a result.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, any_of, compute, select
from iseldiff.model.memory import BUFFER_SIZE, Memory

# Far apart and irregular, so that no wild offset leads from one object into another.
_FIRST, _STRIDE = 0x5D3B_9C47_E510_0000, 0x17A4_D36B_0000


def slot_address(index: int) -> int:
    return _FIRST + index * _STRIDE


@dataclass
class PrivateObject:
    start: int
    size: int
    bits: Bits  # all of its bytes, as one number of at least 64 bits
    poison: Bits
    live: Bits = TRUE

    def holds(self, address: Bits, size: int) -> Bits:
        return (address - self.start).ult(self.size - size + 1) if size <= self.size else FALSE

    def position(self, address: Bits) -> Bits:
        return ((address - self.start) * 8).zext(self.bits.width)


class Storage(Memory):
    def __init__(self, outer: Memory, objects: Sequence[PrivateObject]) -> None:
        super().__init__(outer.buffers)
        self.outer, self.objects = outer, objects
        self.touched: dict[tuple[str, bool], Bits] = {}  # a bit for each byte, by class of access and whether it wrote
        self._places: dict[int, int] = {}  # where each buffer or object has its bits in `touched`

    def near(self, address: Bits) -> Iterator[PrivateObject]:
        """The objects that the address may lie in, on any input."""
        if self.objects and address.symbolic:
            raise Unsupported("unknown address beside a global or alloca")
        if self.objects:
            numbers = address.data if isinstance(address.data, list) else [address.data]
            slots = {(each - _FIRST) // _STRIDE for each in numbers}
            yield from (self.objects[slot] for slot in slots if 0 <= slot < len(self.objects))

    def contains(self, address: Bits, size: int) -> Bits:
        inside = any_of(each.holds(address, size) & each.live for each in self.near(address))
        return self.outer.contains(address, size) | inside

    def same_object(self, first: Bits, second: Bits) -> Bits:
        inside = any_of(each.holds(first, 0) & each.holds(second, 0) for each in self.near(first))
        return self.outer.same_object(first, second) | inside

    def load(self, address: Bits, size: int) -> tuple[Bits, Bits]:
        bits, poison = self.outer.load(address, size)
        for each in self.near(address):
            hit, position = each.holds(address, size), each.position(address)
            bits = select(hit, each.bits.lshr(position).zext(8 * size), bits)
            poison = select(hit, each.poison.lshr(position).zext(8 * size), poison)
        return bits, poison

    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        for each in self.near(address):
            hit, position, width = guard & each.holds(address, bits.width // 8), each.position(address), each.bits.width
            kept = ~(bits.like(-1).zext(width) << position)
            each.bits = select(hit, each.bits & kept | bits.zext(width) << position, each.bits)
            each.poison = select(hit, each.poison & kept | poison.zext(width) << position, each.poison)
            guard &= ~hit
        if not guard.is_always(0):
            self.outer.store(address, bits, poison, guard)

    def touch(self, address: Bits, size: Bits, guard: Bits) -> Bits:
        """The bytes of an access, in the form of `touched`."""
        if address.symbolic or size.symbolic or guard.symbolic:
            raise Unsupported("aliasing metadata in the solver")
        extents = [(start, BUFFER_SIZE) for start in self.buffers]
        extents += [(each.start, each.size) for each in self.near(address) if each.size <= BUFFER_SIZE]

        def mask(at: int, length: int, reached: int) -> int:
            for start, room in extents if reached else ():
                if 0 <= at - start <= room - length:
                    return (1 << length) - 1 << at - start + self._places.setdefault(
                        start, BUFFER_SIZE * len(self._places)
                    )
            return 0

        return compute(mask, BUFFER_SIZE * (len(self.buffers) + len(self.objects) + 1), address, size, guard)
