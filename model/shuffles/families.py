"""The x86 shuffles. Each family has one rule: where a lane of the result comes from.

Sources are numbered in Intel's order, so A is also the destination of a two-operand SSE instruction.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

A, B = 0, 1
ZERO = None
UNDEFINED = (A, None)
Pick = tuple[int, int | None] | None  # a source and a lane of it


class LanePosition(NamedTuple):
    """One lane of the result. Most shuffles work within blocks of 128 bits."""

    lane: int
    lanes: int
    width: int  # of a lane, in bytes
    per_block: int
    start: int  # the first lane of its block
    offset: int  # within its block
    immediate: int  # a second one is in the high byte
    control: int | None  # the same lane of a constant control vector, unless it is undefined

    def field(self, number: int, bits: int) -> int:
        """The immediate as a row of equal fields, which repeats."""
        return self.immediate >> number * bits % 8 & (1 << bits) - 1


class ShuffleFamily(NamedTuple):
    mnemonics: str  # each with the bytes in a lane; one that starts with v has no SSE form
    operands: str  # after the destination: r a register, m memory, x either, c a constant vector, i an immediate
    encodings: str  # mmx, sse, and the bits of VEX and EVEX forms; k if EVEX forms take a mask
    rule: Callable[[LanePosition], Pick]
    growth: int = 1  # the source register is this many times narrower than the result, but at least an xmm
    is_load: bool = False  # whether LLVM takes its memory form for a load: see `Line.predicted`
    is_scalar: bool = False  # whether a mask governs only the lowest lane
    in_place: bool = False  # whether the SSE form of a shuffle with one source has no operand for it


def _shuffle_blocks(p: LanePosition) -> Pick:
    block, blocks = p.lane // p.per_block, p.lanes // p.per_block
    return 2 * block // blocks, p.field(block, blocks // 2) * p.per_block + p.offset


def _permute_halves(p: LanePosition) -> Pick:
    choice = p.field(p.lane // 2, 4)
    return ZERO if choice & 8 else (choice >> 1 & 1, choice % 2 * 2 + p.offset)


def _align_bytes(p: LanePosition) -> Pick:
    part, offset = divmod(p.offset + p.immediate, p.per_block)
    return ZERO if part > 1 else ((B, A)[part], p.start + offset)


def _align_lanes(p: LanePosition) -> Pick:
    part, lane = divmod(p.lane + p.immediate % p.lanes, p.lanes)
    return (B, A)[part], lane


def _insert(p: LanePosition, source_lane: int) -> Pick:
    return ZERO if p.field(p.lane, 1) else (B, source_lane) if p.lane == p.field(2, 2) else (A, p.lane)


def _select_bytes(p: LanePosition) -> Pick:
    return UNDEFINED if p.control is None else ZERO if p.control & 0x80 else (A, p.start + p.control % 16)


def _select_lanes(p: LanePosition) -> Pick:
    """Doubles are chosen by bit 1."""
    return UNDEFINED if p.control is None else (A, p.start + (p.control >> p.width // 8) % p.per_block)


def _bit_field(p: LanePosition) -> range | None:
    """The bytes of SSE4a's field, or None if the lane is undefined."""
    length, start = p.immediate % 64 or 64, (p.immediate >> 8) % 64
    return range(start // 8, (start + length) // 8) if start + length <= 64 and p.lane < 8 else None


def _extract_field(p: LanePosition) -> Pick:
    field = _bit_field(p)
    return UNDEFINED if not field else (A, field[p.lane]) if p.lane < len(field) else ZERO


def _insert_field(p: LanePosition) -> Pick:
    field = _bit_field(p)
    return UNDEFINED if not field else (B, field.index(p.lane)) if p.lane in field else (A, p.lane)


def _zero_extension(mnemonics: str, growth: int) -> ShuffleFamily:
    return ShuffleFamily(
        mnemonics, "x", _ALL, lambda p: ZERO if p.lane % growth else (A, p.lane // growth), growth, True
    )


def _repetition(mnemonics: str, operands: str, encodings: str, size: int) -> ShuffleFamily:
    return ShuffleFamily(mnemonics, operands, encodings, lambda p: (A, p.lane % (size // p.width)), 64 // size)


def _unpacking(half: str, rule: Callable[[LanePosition], Pick]) -> list[ShuffleFamily]:
    return [
        ShuffleFamily(f"punpck{half}bw:1 punpck{half}wd:2 punpck{half}dq:4", "rx", f"mmx {_ALL}", rule),
        ShuffleFamily(f"punpck{half}qdq:8 unpck{half}ps:4 unpck{half}pd:8", "rx", _ALL, rule),
    ]


def _low_lane(p: LanePosition) -> Pick:
    return ZERO if p.lane else (A, 0)


def _replace_low_lane(p: LanePosition) -> Pick:
    return (A, p.lane) if p.lane else (B, 0)


_VEX = "sse vex128 vex256"
_EVEX = "evex128 evex256 evex512"
_ALL = f"{_VEX} {_EVEX} k"
_XMM = "sse vex128 evex128"
_WIDE = "evex256 evex512 k"

FAMILIES = (
    # Shuffle
    ShuffleFamily("shufps:4", "rxi", _ALL, lambda p: (p.offset // 2, p.start + p.field(p.lane, 2))),
    ShuffleFamily("shufpd:8", "rxi", _ALL, lambda p: (p.offset, p.start + p.field(p.lane, 1))),
    ShuffleFamily("pshufd:4 vpermilps:4", "xi", _ALL, lambda p: (A, p.start + p.field(p.lane, 2))),
    ShuffleFamily("pshufw:2", "xi", "mmx", lambda p: (A, p.field(p.lane, 2))),
    ShuffleFamily("pshuflw:2", "xi", _ALL, lambda p: (A, p.start + p.field(p.lane, 2) if p.offset < 4 else p.lane)),
    ShuffleFamily("pshufhw:2", "xi", _ALL, lambda p: (A, p.lane if p.offset < 4 else p.start + 4 + p.field(p.lane, 2))),
    ShuffleFamily("pshufb:1", "rc", _ALL, _select_bytes),
    ShuffleFamily("vshuff32x4:4 vshufi32x4:4 vshuff64x2:8 vshufi64x2:8", "rxi", _WIDE, _shuffle_blocks),
    # Unpack
    *_unpacking("l", lambda p: (p.lane % 2, p.start + p.offset // 2)),
    *_unpacking("h", lambda p: (p.lane % 2, p.start + (p.per_block + p.offset) // 2)),
    # Blend
    ShuffleFamily("blendps:4 blendpd:8 pblendw:2 vpblendd:4", "rxi", _VEX, lambda p: (p.field(p.lane, 1), p.lane)),
    # Permute
    ShuffleFamily("vpermilpd:8", "xi", _ALL, lambda p: (A, p.start + p.field(p.lane, 1))),
    ShuffleFamily("vpermilps:4 vpermilpd:8", "rc", _ALL, _select_lanes),
    ShuffleFamily("vpermq:8 vpermpd:8", "xi", f"vex256 {_WIDE}", lambda p: (A, p.lane // 4 * 4 + p.field(p.lane, 2))),
    ShuffleFamily("vperm2f128:8 vperm2i128:8", "rxi", "vex256", _permute_halves),
    # Align
    ShuffleFamily("palignr:1", "rxi", _ALL, _align_bytes),
    ShuffleFamily("valignd:4 valignq:8", "rxi", f"{_EVEX} k", _align_lanes),
    # Byte shift. Only EVEX can read memory.
    *(
        ShuffleFamily(mnemonics, operands, encodings, rule, in_place=True)
        for mnemonics, rule in {
            "pslldq:1": lambda p: ZERO if p.offset < p.immediate else (A, p.lane - p.immediate),
            "psrldq:1": lambda p: ZERO if p.offset + p.immediate > 15 else (A, p.lane + p.immediate),
        }.items()
        for operands, encodings in (("ri", f"{_VEX} {_EVEX}"), ("mi", _EVEX))
    ),
    # Insert and extract. From memory there is only one lane to take.
    ShuffleFamily("insertps:4", "rri", _XMM, lambda p: _insert(p, p.field(3, 2))),
    ShuffleFamily("insertps:4", "rmi", _XMM, lambda p: _insert(p, 0)),
    ShuffleFamily("insertq:1", "rrii", "sse", _insert_field),
    ShuffleFamily("extrq:1", "rii", "sse", _extract_field, in_place=True),
    # Duplicate
    ShuffleFamily("movsldup:4 movddup:8", "x", _ALL, lambda p: (A, p.lane & ~1)),
    ShuffleFamily("movshdup:4", "x", _ALL, lambda p: (A, p.lane | 1)),
    _repetition("vbroadcasti32x2:4", "x", f"{_EVEX} k", 8),
    _repetition("vbroadcastf32x2:4", "x", _WIDE, 8),
    _repetition("vbroadcastf128:8 vbroadcasti128:8", "m", "vex256", 16),
    _repetition("vbroadcastf32x4:4 vbroadcasti32x4:4 vbroadcastf64x2:8 vbroadcasti64x2:8", "m", _WIDE, 16),
    _repetition("vbroadcastf32x8:4 vbroadcasti32x8:4 vbroadcastf64x4:8 vbroadcasti64x4:8", "m", "evex512 k", 32),
    # Scalar and half moves
    ShuffleFamily("movss:4 movsd:8", "rr", _XMM, _replace_low_lane),
    ShuffleFamily("movss:4 movsd:8", "m", f"{_XMM} k", _low_lane, is_load=True, is_scalar=True),
    ShuffleFamily("vmovsh:2", "rr", "evex128", _replace_low_lane),
    ShuffleFamily("vmovsh:2", "m", "evex128 k", _low_lane, is_load=True, is_scalar=True),
    ShuffleFamily("movd:4", "m", _XMM, _low_lane, is_load=True),
    ShuffleFamily("movq:8", "x", _XMM, _low_lane, is_load=True),
    ShuffleFamily("movlhps:8", "rr", _XMM, lambda p: (p.lane, 0)),
    ShuffleFamily("movhlps:8", "rr", _XMM, lambda p: (1 - p.lane, 1)),
    ShuffleFamily("movlps:4 movlpd:8", "rm", _XMM, lambda p: (B if p.lane < p.lanes // 2 else A, p.lane)),
    ShuffleFamily("movhps:4 movhpd:8", "rm", _XMM, lambda p: divmod(p.lane, p.lanes // 2)),
    # Zero extension
    _zero_extension("pmovzxbw:1 pmovzxwd:2 pmovzxdq:4", 2),
    _zero_extension("pmovzxbd:1 pmovzxwq:2", 4),
    _zero_extension("pmovzxbq:1", 8),
)
