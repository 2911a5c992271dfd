"""Which numbers fit into an AArch64 instruction."""

from __future__ import annotations

from functools import lru_cache

from iseldiff.model.selection.vocabulary import is_run, mask, trailing_zeros


def arithmetic(number: int) -> tuple[int, int] | None:
    """Twelve bits, and the shift of 0 or 12 that puts them in place."""
    if 0 <= number < 1 << 12:
        return number, 0
    return (number >> 12, 12) if 0 <= number < 1 << 24 and not number & 0xFFF else None


def is_arithmetic(number: int) -> bool:
    """For an addition, a subtraction or a comparison, each of which has a twin that takes the negated number."""
    return arithmetic(abs(number)) is not None


@lru_cache(maxsize=1024)
def logical(number: int, bits: int) -> int | None:
    """The N:immr:imms encoding of a rotated run of ones, repeated in elements of 2 to 64 bits."""
    if number in (0, mask(bits)):
        return None
    size = bits
    while size > 2 and number & mask(size // 2) == number >> size // 2 & mask(size // 2):
        size //= 2
    element = number & mask(size)
    if is_run(element):
        start = trailing_zeros(element)
    elif is_run(gap := element ^ mask(size)):
        start = gap.bit_length()
    else:
        return None
    return (size == 64) << 12 | (-start % size) << 6 | (-2 * size & 63) | (element.bit_count() - 1)


def logical_agreeing(number: int, demanded: int, bits: int) -> int | None:
    """A logical immediate, zero or all ones that agrees with the number on the demanded bits."""
    size, number = bits, number & demanded
    while True:
        element = _fill_gaps(number, demanded, size)
        if is_run(element) or is_run(element ^ mask(size)):
            return element * (mask(bits) // mask(size))
        size //= 2
        if size < 2 or (number ^ number >> size) & demanded & demanded >> size:
            return None
        number, demanded = (number | number >> size) & mask(size), (demanded | demanded >> size) & mask(size)


def _fill_gaps(number: int, demanded: int, size: int) -> int:
    """Give each free bit the value of the nearest demanded bit below it, going round, so that no new run begins."""
    previous = number >> (demanded.bit_length() - 1) & 1
    for position in range(size):
        if demanded >> position & 1:
            previous = number >> position & 1
        else:
            number |= previous << position
    return number


def move_count(number: int, bits: int) -> int:
    """Roughly how many instructions make the number: one sets 16 bits, and the first fills the rest."""
    if logical(number & mask(bits), bits) is not None:
        return 1
    pieces = [number >> low & 0xFFFF for low in range(0, bits, 16)]
    return max(len(pieces) - max(pieces.count(0), pieces.count(0xFFFF)), 1)
