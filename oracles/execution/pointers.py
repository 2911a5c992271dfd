"""Where the pointers among a program's inputs lead."""

from __future__ import annotations

from random import Random

from iseldiff.model.address_space import ARENAS, zone_of
from iseldiff.model.ir.external import MAX_ALLOCATIONS
from iseldiff.oracles.execution.roles import Partner

ARENA_OFFSET = 256  # where a pointer leads into its arena: some programs keep a header below

INPUT_ARENAS = len(ARENAS) - MAX_ALLOCATIONS

ELEMENTS = (0, 1, 1, 2, 3, 5, 9, 20)


def arena_pointer(index: int) -> int:
    """Once there are no more, the last ones are shared."""
    return ARENAS[index if index < INPUT_ARENAS else INPUT_ARENAS - 1 - index % 16] + ARENA_OFFSET


def is_input_address(number: int) -> bool:
    return 0 <= zone_of(number) - zone_of(ARENAS[0]) + 16 < 16 + INPUT_ARENAS


def beside(other: int, partner: Partner, random: Random) -> int:
    """A pointer that is a few elements away from its partner's."""
    count = random.choice(ELEMENTS)
    count = count if partner.step > 0 else min(count, ARENA_OFFSET // -partner.step)
    return (other + partner.step * count) % (1 << 64)
