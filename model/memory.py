"""What IR and machine IR ask of memory, and the memory that the solver can reason about. Bits may be poison."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from iseldiff.model.address_space import BUFFER_SIZE
from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, any_of, concatenate, select
from iseldiff.model.objects import Template


class Memory(ABC):
    """Addresses are 64 bits wide. An answer means nothing for the inputs where `guard` does not hold."""

    site: Any = None  # the interpreter's frame and instruction, for those who note accesses

    @abstractmethod
    def contains(self, address: Bits, size: int, guard: Bits = TRUE, writing: bool = False) -> Bits:
        """Whether one live object has all these bytes."""

    @abstractmethod
    def same_object(self, first: Bits, second: Bits, guard: Bits = TRUE) -> Bits:
        """Whether two addresses lie in one object, or just past its end."""

    @abstractmethod
    def load(self, address: Bits, size: int, guard: Bits = TRUE) -> tuple[Bits, Bits]:
        """The bits of `size` bytes and their poison mask. Outside the objects the answer means nothing."""

    @abstractmethod
    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        """The address must be valid wherever `guard` holds."""

    def loses_provenance(self, base: Bits, derived: Bits, guard: Bits) -> Bits:
        """Whether a pointer that is derived from `base` would pass for one that is based on another object."""
        return FALSE

    def use_globals(self, template_in: Callable[[int], Template | None]) -> None:
        """`template_in` gives the global in a zone."""
        raise Unsupported("global")

    def allocate(self, size: Bits, align: int, guard: Bits) -> tuple[Bits, Bits]:
        """A new object on the stack: its address, and the inputs for which there was no room."""
        raise Unsupported("alloca")

    def set_live(self, address: Bits, guard: Bits, live: bool) -> None:
        """Begin or end the lifetime of an object on the stack."""
        raise Unsupported("alloca")


class LoggedMemory(Memory):
    """The list of stores over the initial contents of some buffers. Addresses and values may be solver terms."""

    def __init__(self, buffers: Sequence[int], initial: Callable[[Bits], Bits]) -> None:
        self.buffers = buffers
        self.initial = initial  # the byte at an address
        self.stores: list[tuple[Bits, Bits, Bits, Bits]] = []  # address, byte, poison mask, guard

    def contains(self, address: Bits, size: int, guard: Bits = TRUE, writing: bool = False) -> Bits:
        if size > BUFFER_SIZE:
            return FALSE
        return any_of((address - start).ult(BUFFER_SIZE - size + 1) for start in self.buffers)

    def same_object(self, first: Bits, second: Bits, guard: Bits = TRUE) -> Bits:
        return any_of(
            (first - start).ult(BUFFER_SIZE + 1) & (second - start).ult(BUFFER_SIZE + 1) for start in self.buffers
        )

    def load(self, address: Bits, size: int, guard: Bits = TRUE) -> tuple[Bits, Bits]:
        found = [self._byte(address + offset) for offset in range(size)]
        return concatenate(byte for byte, _ in found), concatenate(mask for _, mask in found)

    def first_byte(self, address: Bits) -> tuple[Bits, Bits]:
        """With its poison mask, before any store."""
        return self.initial(address), Bits(8, 0)

    def _byte(self, address: Bits) -> tuple[Bits, Bits]:
        byte, mask = self.first_byte(address)
        for stored_at, stored, stored_mask, guard in self.stores:
            hit = guard & address.eq(stored_at)
            byte, mask = select(hit, stored, byte), select(hit, stored_mask, mask)
        return byte, mask

    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        for offset, (byte, mask) in enumerate(zip(bits.split(8), poison.split(8))):
            self.stores.append((address + offset, byte, mask, guard))
