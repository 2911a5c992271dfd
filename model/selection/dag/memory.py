"""What a node does to memory, and when two nodes must keep their order: `MachineMemOperand` and `mayAlias`."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Literal, NamedTuple


class MemoryLocation(NamedTuple):
    """What alias analysis knows about an address."""

    base: Hashable  # the pointer, less all constant offsets
    offset: int = 0
    object: Hashable = None  # that the pointer is derived from
    # A local is an alloca or a `noalias` argument. It is private if its address never leaves the function.
    origin: Literal["private", "local", "global", "argument", "loaded", "unknown"] = "unknown"


class Tag(NamedTuple):
    """For type-based alias analysis: the types that hold the accessed scalar, each with the scalar's offset in it."""

    path: tuple[tuple[str, int], ...]  # from the outermost struct to the root of all types


class MemOperand(NamedTuple):
    position: int  # among the block's accesses, as the IR has them
    writes: bool
    bits: int = 0  # 0 if it has no bounds, as for a call
    align: int = 1
    place: MemoryLocation | None = None
    tag: Tag | None = None
    volatile: bool = False
    # Loads of one address and one version are equal. It is the position of the last write that a load may see.
    version: int = 0
    constant: str = ""  # for memory that never changes, what MIR calls it: "got", "constant-pool", ...
    turn: int = 0  # among the pieces of one copy, in the `TokenFactor` that gathers them

    def part(self, offset: int, bits: int) -> MemOperand:
        """The access to so many bits, from the byte at `offset` on."""
        align = min(self.align, offset & -offset) if offset else self.align
        place = self.place and self.place._replace(offset=self.place.offset + offset)
        return self._replace(bits=bits, align=align, place=place)


def unchanging(name: str, bits: int, align: int = 0) -> MemOperand:
    return MemOperand(0, False, bits, align or bits // 8, constant=name)


def conflict(first: MemOperand, second: MemOperand) -> bool:
    """Whether it matters which of the two comes first."""
    if first.volatile and second.volatile:
        return True
    if not (first.writes or second.writes) or first.constant or second.constant:
        return False
    a, b = first.place, second.place
    if a and b and a.base == b.base and first.bits and second.bits:
        return 8 * a.offset < 8 * b.offset + second.bits and 8 * b.offset < 8 * a.offset + first.bits
    if a and b and a.object != b.object and ((a.origin, b.origin) in _APART or (b.origin, a.origin) in _APART):
        return False
    return not (first.tag and second.tag) or _types_may_alias(first.tag, second.tag)


_IDENTIFIED = ("private", "local", "global")
_APART = {(a, b) for a in _IDENTIFIED for b in _IDENTIFIED}
_APART |= {("private", "argument"), ("local", "argument"), ("private", "loaded")}


def _types_may_alias(first: Tag, second: Tag) -> bool:
    """If one access may be to a part of the other's object, or they belong to unrelated type systems."""
    return first.path[0] in second.path or second.path[0] in first.path or first.path[-1] != second.path[-1]
