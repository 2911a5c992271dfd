"""Shuffle masks. Lowering looks for patterns, which chance alone would seldom give."""

from __future__ import annotations

from collections.abc import Callable

from iseldiff.fuzz.generate.choices import Choices

# From the lane, the number of lanes in a source, and one more number: the index that the lane takes.
_PATTERNS: tuple[Callable[[int, int, int], int], ...] = (
    lambda lane, lanes, k: lane,  # identity, concatenation
    lambda lane, lanes, k: k,  # splat
    lambda lane, lanes, k: lane + k,  # slide
    lambda lane, lanes, k: lane ^ k,  # reversal within groups
    lambda lane, lanes, k: 2 * lane + k % 2,  # unzip
    lambda lane, lanes, k: lane // 2 + lane % 2 * lanes + k % 2 * (lanes // 2),  # zip
    lambda lane, lanes, k: lane - lane % 2 + lane % 2 * lanes + k % 2,  # transpose
    lambda lane, lanes, k: lane + (k * 0x9E37 >> lane % 16 & 1) * lanes,  # blend
    lambda lane, lanes, k: lanes if lane % (2 << k % 2) else lane >> (1 + k % 2),  # extension
)


def shuffle_mask(choices: Choices, length: int, lanes: int, sources: int) -> list[int | None]:
    """None is a poison lane."""
    reach = lanes * sources
    mask: list[int | None]
    if choices.chance(35):
        group = choices.pick((1, 1, 2, 4))
        starts = [choices.below(reach) // group * group for _ in range(0, length, group)]
        mask = [(starts[lane // group] + lane % group) % reach for lane in range(length)]
    else:
        pattern, k = choices.pick(_PATTERNS), choices.below(reach)
        mask = [pattern(lane, lanes, k) % reach for lane in range(length)]
    for _ in range(choices.pick((0, 0, 0, 1, 1, length // 2))):
        mask[choices.below(length)] = None if choices.chance(60) else choices.below(reach)
    return mask
