"""Which numbers fit into an AArch64 instruction."""

from __future__ import annotations

from functools import lru_cache

from iseldiff.model.selection.rules.numbers import is_run, mask, trailing_zeros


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
    count = max(len(pieces) - max(pieces.count(0), pieces.count(0xFFFF)), 1)
    return 2 if count > 2 and _is_nearly_logical(number & mask(bits)) else count


def _is_nearly_logical(number: int) -> bool:
    """Whether a logical immediate gives all but 16 bits of it, or it is two runs of ones, or of zeros."""
    opposite = (number << 32 | number >> 32) & mask(64)
    fills = (
        number & ~(0xFFFF << low) | fill & 0xFFFF << low for low in range(0, 64, 16) for fill in (0, mask(64), opposite)
    )
    edges = (number ^ (number << 1 | number >> 63) & mask(64)).bit_count()
    return edges <= 4 or any(logical(each, 64) is not None for each in fills)


def float_immediate(number: int, bits: int) -> int | None:
    """The eight bits for a float with a sign, three bits of exponent and four of mantissa."""
    kept, bias = (19, 127) if bits == 32 else (48, 1023)
    exponent = (number >> kept + 4 & 2 * bias + 1) - bias
    if number & mask(kept) or not -3 <= exponent <= 4:
        return None
    return number >> (bits - 1) << 7 | (exponent + 3 & 7 ^ 4) << 4 | number >> kept & 15


def _repeated(number: int, bits: int, size: int) -> int | None:
    """The element of that size, if the number is that over and over."""
    element = number & mask(size)
    return element if number & mask(bits) == element * (mask(bits) // mask(size)) else None


def shifted_byte(number: int, bits: int, sizes: tuple[int, ...] = (32, 16)) -> tuple[str, int, int] | None:
    """For a vector with one byte in each lane, at the same place: the shape of its lanes, the byte and its shift."""
    for size in sizes:
        element = _repeated(number, bits, size)
        for shift in range(0, size, 8) if element is not None else ():
            if element is not None and not element & ~(0xFF << shift):
                return f"v{bits // size}i{size}", element >> shift, shift
    return None


def vector_move(number: int, bits: int, may_invert: bool = True) -> tuple[str | int, ...] | None:
    """ConstantBuildVector: the opcode and the immediates that make a vector, if there are any."""
    if not bits or (double := _repeated(number, bits, 64)) is None:
        return None
    if set(octets := double.to_bytes(8, "little")) <= {0, 0xFF} and may_invert:
        return "MOVIv2d_ns" if bits == 128 else "MOVID", sum(1 << at for at, each in enumerate(octets) if each)
    for name, value in (("MOVI", number), ("MVNI", ~number))[: 1 + may_invert]:
        word = _repeated(value, bits, 32)
        ones = next((low for low in (8, 16) if word is not None and word & ~(0xFF << low) == mask(low)), 0)
        if found := shifted_byte(value, bits, (32,) if ones else (32, 16)):
            return name + found[0], *found[1:]
        if word is not None and ones:
            return f"{name}v{bits // 32}s_msl", word >> ones, 256 + ones
        if name == "MOVI" and len(set(octets)) == 1:
            return f"MOVIv{bits // 8}b_ns", octets[0]
        for size, element in ((32, word), (64, double if bits == 128 else None)) if name == "MOVI" else ():
            if element is not None and (immediate := float_immediate(element, size)) is not None:
                return f"FMOVv{bits // size}f{size}_ns", immediate
    return None
