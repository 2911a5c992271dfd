"""The true addresses behind the interpreter's made-up ones.

The linker tells those of globals and functions. That of an alloca is learnt when compiled code first shows it, and must
be the same from then on.
"""

from __future__ import annotations

from collections.abc import Mapping

from iseldiff.model.address_space import ZONE_BITS, made_up_words, stack_alignment, zone_of
from iseldiff.model.ir.external import Pattern
from iseldiff.oracles.execution.address_space import STACK, STACK_SIZE

_WORD = (1 << 64) - 1
_REACH = 1 << ZONE_BITS  # so far may a pointer lie outside its alloca, and so outside the stack


class Bindings:
    def __init__(self, distances: Mapping[int, int]) -> None:
        """By zone: what must be added to a made-up address."""
        self.distances = dict(distances)

    def true(self, address: int) -> int:
        return address + self.distances.get(zone_of(address), 0)

    def with_true_addresses(self, data: bytes) -> bytes:
        for at, word in list(made_up_words(data)):
            data = data[:at] + self.true(word).to_bytes(8, "little") + data[at + 8 :]
        return data

    def as_expected(self, expected: Pattern, actual: int) -> int:
        """The actual bits, with each address that is right put back in made-up terms."""
        for at, word in made_up_words(expected.bits.to_bytes((expected.width + 7) // 8, "little")):
            found, align = actual >> 8 * at & _WORD, stack_alignment(word)
            if expected.free >> 8 * at & _WORD:
                continue
            if align and -_REACH <= found - STACK < STACK_SIZE + _REACH and not (found - word) % align:
                self.distances.setdefault(zone_of(word), found - word)
            if found == self.true(word):
                actual ^= (found ^ word) << 8 * at
        return actual

    def matches(self, expected: Pattern, actual: int) -> bool:
        return not (expected.bits ^ self.as_expected(expected, actual)) & ~expected.free
