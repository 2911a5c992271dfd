"""The memory behind pointer arguments. Every bit has a poison flag beside it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from iseldiff.model.bits import FALSE, Bits, Unsupported, any_of, batch, concatenate, select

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
        self._inputs = range(len(images))

    def offset(self, address: int) -> int:
        for position, start in zip(count(0, BUFFER_SIZE), self.buffers):
            if 0 <= address - start < BUFFER_SIZE:
                return position + address - start
        return 0

    def load(self, address: Bits, size: int) -> tuple[Bits, Bits]:
        self.reads.append((address, size))
        offsets = self._offsets(address)

        def read(images: Iterable[bytes | bytearray]) -> Bits:
            numbers = [int.from_bytes(image[at : at + size], "little") for image, at in zip(images, offsets)]
            return batch(8 * size, numbers)

        poison = read(self.poison.get(index, b"") for index in self._inputs) if self.poison else Bits(8 * size, 0)
        return read(self.images), poison

    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        size, self.written = bits.width // 8, True
        columns = (each.at_each(self._inputs) for each in (guard, bits, poison))
        for index, image, at, reached, number, mask in zip(count(), self.images, self._offsets(address), *columns):
            if reached:
                image[at : at + size] = number.to_bytes(size, "little")
                if mask and index not in self.poison:
                    self.poison[index] = bytearray(len(image))
                if index in self.poison:
                    self.poison[index][at : at + size] = mask.to_bytes(size, "little")

    def _offsets(self, address: Bits) -> list[int]:
        if address.symbolic:
            raise Unsupported("unknown address in plain memory")
        addresses = address.at_each(self._inputs)
        offsets = {each: self.offset(each) for each in set(addresses)}
        return list(map(offsets.__getitem__, addresses))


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
