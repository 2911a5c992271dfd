"""The memory behind pointer arguments. Every bit has a poison flag beside it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import count

from iseldiff.model.bits import FALSE, Bits, any_of, compute, concatenate, select

BUFFER_SIZE = 4096


class Memory(ABC):
    """Some buffers of `BUFFER_SIZE` bytes, each one allocated object. Addresses are 64 bits wide."""

    def __init__(self, buffers: Sequence[int]) -> None:
        self.buffers = buffers

    def contains(self, address: Bits, size: int) -> Bits:
        if size > BUFFER_SIZE:
            return FALSE
        return any_of((address - start).ult(BUFFER_SIZE - size + 1) for start in self.buffers)

    def same_object(self, first: Bits, second: Bits) -> Bits:
        """Whether two addresses lie in one buffer, or just past its end."""
        return any_of(
            (first - start).ult(BUFFER_SIZE + 1) & (second - start).ult(BUFFER_SIZE + 1) for start in self.buffers
        )

    @abstractmethod
    def load(self, address: Bits, size: int) -> tuple[Bits, Bits]:
        """The bits of `size` bytes and their poison mask. Outside the buffers the answer means nothing."""

    @abstractmethod
    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        """Write for the inputs where `guard` holds, for which the address must be valid."""


class BatchMemory(Memory):
    """Plain bytes, with one image for each input of a batch. An image holds the buffers end to end."""

    def __init__(self, buffers: Sequence[int], images: Sequence[bytes]) -> None:
        super().__init__(buffers)
        self.images = [bytearray(image) for image in images]
        self.poison: dict[int, bytearray] = {}  # by input, once it has stored any
        self.reads: list[tuple[Bits, int]] = []  # address and size
        self.written = False
        self._inputs = Bits(32, list(range(len(images))))

    def offset(self, address: int) -> int:
        for position, start in zip(count(0, BUFFER_SIZE), self.buffers):
            if 0 <= address - start < BUFFER_SIZE:
                return position + address - start
        return 0

    def load(self, address: Bits, size: int) -> tuple[Bits, Bits]:
        self.reads.append((address, size))
        offset = compute(self.offset, 32, address)

        def read(image: Callable[[int], bytes | bytearray]) -> Bits:
            return compute(
                lambda index, at: int.from_bytes(image(index)[at : at + size], "little"), 8 * size, self._inputs, offset
            )

        poison = read(lambda index: self.poison.get(index, b"")) if self.poison else Bits(8 * size, 0)
        return read(self.images.__getitem__), poison

    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        size, self.written = bits.width // 8, True
        for index, image in enumerate(self.images):
            if guard.at(index):
                at = self.offset(address.at(index))
                image[at : at + size] = bits.at(index).to_bytes(size, "little")
                if poison.at(index) and index not in self.poison:
                    self.poison[index] = bytearray(len(image))
                if index in self.poison:
                    self.poison[index][at : at + size] = poison.at(index).to_bytes(size, "little")


class LoggedMemory(Memory):
    """The list of stores over some initial contents, for addresses and values that may be solver terms."""

    def __init__(self, buffers: Sequence[int], initial: Callable[[Bits], Bits]) -> None:
        super().__init__(buffers)
        self.initial = initial  # the byte at an address
        self.stores: list[tuple[Bits, Bits, Bits, Bits]] = []  # address, byte, poison mask, guard

    def load(self, address: Bits, size: int) -> tuple[Bits, Bits]:
        found = [self._byte(address + offset) for offset in range(size)]
        return concatenate(byte for byte, _ in found), concatenate(mask for _, mask in found)

    def _byte(self, address: Bits) -> tuple[Bits, Bits]:
        byte, mask = self.initial(address), Bits(8, 0)
        for stored_at, stored, stored_mask, guard in self.stores:
            hit = guard & address.eq(stored_at)
            byte, mask = select(hit, stored, byte), select(hit, stored_mask, mask)
        return byte, mask

    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        for offset, (byte, mask) in enumerate(zip(bits.split(8), poison.split(8))):
            self.stores.append((address + offset, byte, mask, guard))
