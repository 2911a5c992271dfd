"""Bitfield moves, which shift and mask in one.

ubfm|sbfm[r, s] x       bits r to s of x moved to the bottom; if s < r, bits 0 to s moved up by the width less r
bfm[r, s] into x        the same, leaving the other bits of `into` as they are
"""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.selection.aarch64.immediates import logical
from iseldiff.model.selection.aarch64.opcodes import SIZE
from iseldiff.model.selection.aarch64.operands import SHIFT_CODES, low_half
from iseldiff.model.selection.dag.analysis import known
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import is_mask, is_run, mask, trailing_zeros
from iseldiff.model.selection.rules.vocabulary import are_zero, constant_count, resize


class _Field(NamedTuple):
    """`width` bits of `source` from bit `low` on, put at bit `position`."""

    source: Node
    low: int
    width: int
    position: int = 0

    @property
    def immediates(self) -> tuple[int, int]:
        return (self.low - self.position) % self.source.bits, self.low + self.width - 1


def _mask_of(node: Node) -> int:
    return int(node.args[1].value) if node.op == "and" and node.args[1].op == "const" else 0


def _extracted(g: Graph, node: Node, even_if_plain: bool = False) -> _Field | None:
    """The field that an `and` or a right shift moves to the bottom, with zeros above."""
    if is_mask(number := _mask_of(node)):
        source = node.args[0]
        shift = source.args[0] if source.op in ("anyext", "trunc") else source
        if count := constant_count(shift, "lshr"):
            width = min(number.bit_length(), shift.bits - count)
            return _Field(resize(g, "widen", shift.args[0], max(shift.bits, node.bits)), count, width)
        return _Field(source, 0, number.bit_length()) if even_if_plain else None
    if count := constant_count(node, "lshr"):
        source = node.args[0]
        if is_mask((number := _mask_of(source)) >> count):
            return _Field(source.args[0], count, number.bit_length() - count)
        if left := constant_count(source, "shl"):
            return _Field(source.args[0], count - left, node.bits - count) if count >= left else None
        if source.op == "trunc":
            return _Field(source.args[0], count, 32 - count)
        return _Field(source, count, node.bits - count) if even_if_plain else None
    return None


def _positioned(g: Graph, node: Node, even_if_plain: bool = False) -> _Field | None:
    """The low bits that a left shift, perhaps under a mask, moves up among zeros."""
    shift = node.args[0] if _mask_of(node) else node
    is_shared = len(shift.users) != 1
    if shift is not node and shift.op == "anyext":
        shift = shift.args[0]
    count, possible = constant_count(shift, "shl"), known(node).maximum
    if not count or not is_run(possible) or (is_shared and not even_if_plain):
        return None
    source, position = resize(g, "widen", shift.args[0], node.bits), trailing_zeros(possible)
    if shift is node and is_mask(kept := _mask_of(source) & mask(node.bits - count)):
        return _Field(source.args[0], 0, kept.bit_length(), count)
    if position != count:
        if not even_if_plain:
            return None
        source = g.op("ubfm", source, value=(position - count, node.bits - 1))
    return _Field(source, 0, possible.bit_count(), position)


def _move(g: Graph, field: _Field | None, bits: int) -> Node | None:
    if not field:
        return None
    moved = g.op("ubfm", field.source, value=field.immediates)
    return low_half(g, moved) if bits == 32 else moved


def _insert(g: Graph, node: Node) -> Node | None:
    """An `or` of a field into bits that are known to be clear."""
    for even_if_plain in (False, True):
        for part, rest in (node.args, node.args[::-1]):
            field = _extracted(g, part, even_if_plain) or _positioned(g, part, even_if_plain)
            if not field or field.source.bits != node.bits:
                continue
            place = mask(field.width) << field.position
            if not are_zero(rest, place):
                continue
            if _mask_of(rest) == place ^ mask(node.bits):
                rest = rest.args[0]
            elif better := _or_with_shift(g, part, rest, field.source, even_if_plain):
                return better
            return g.op("bfm", rest, field.source, value=field.immediates)
    return None


def _or_with_shift(g: Graph, part: Node, rest: Node, source: Node, is_plain: bool) -> Node | None:
    """An ORR with a shifted operand, where that needs no more instructions than an insertion."""

    def combine(plain: Node, operand: Node, op: str, count: int) -> Node:
        return g.op("or_shifted", plain, operand, value=SHIFT_CODES[op] | count)

    if not is_plain:
        count = constant_count(part, "shl", "lshr")
        if count and ((part.op == "shl" and part.args[0] is source and len(part.users) == 1) or part.args[0] is rest):
            return combine(rest, part.args[0], part.op, count)
    elif is_mask(_mask_of(part)) and part.args[0] is source and len(rest.users) == 1:
        if count := constant_count(rest, "shl", "lshr"):
            return combine(part, rest.args[0], rest.op, count)
        number = _mask_of(rest)
        if is_run(number) and len(rest.args[0].users) == 1 and (count := constant_count(rest.args[0], "lshr")):
            low = trailing_zeros(number)
            field = g.op(
                "ubfm", rest.args[0].args[0], value=(count + low, min(count + number.bit_length(), rest.bits) - 1)
            )
            return combine(part, field, "shl", low)
    return None


def _insert_constant(g: Graph, masked: Node, number: int) -> Node | None:
    """A constant that no ORR can take goes into the hole that a mask has made."""
    hole, bits = known(masked).zeros, masked.bits
    if logical(number, bits) is not None or not is_run(hole) or number & ~hole:
        return None
    low = trailing_zeros(hole)

    def pieces(value: int) -> int:
        return sum(bool(value >> start & 0xFFFF) for start in range(0, bits, 16))

    if low and logical(number >> low, bits) is None and pieces(number >> low) > pieces(number):
        return None
    field = _Field(g.node("offset", bits, value=number >> low), 0, hole.bit_count(), low)
    return g.op("bfm", masked.args[0], field.source, value=field.immediates)


RULES = rules(
    """
[AArch64InstrInfo.td] The moves that other rules have asked for.
unsigned-field:     (ubfm[rs] x) => (UBFM{SIZE[w]}ri x *{rs})
signed-field:       (sbfm[rs] x) => (SBFM{SIZE[w]}ri x *{rs})
merged-field:       (bfm[rs] into x) => (BFM{SIZE[w]}ri into x *{rs})
or-shifted:         (or_shifted[code] x y) => (ORR{SIZE[w]}rs x y code)

[AArch64DAGToDAGISel::tryBitfieldExtractOp, tryBitfieldInsertOp] A shift and a mask are one move.
extract-field:      (and|lshr _ #c) => {move(g, extracted(g, n), w)}
position-field:     (and _ #c) => {move(g, positioned(g, n), w)}
shift-both-ways:    (op=lshr|ashr (shl x #a) #b)
                    => ({'U' if op == 'lshr' else 'S'}BFM{SIZE[w]}ri x {(b - a) % w} {w - a - 1})
extract-signed:     (sext_inreg[m] (lshr|ashr x #c)) if c + m <= w => (sbfm[c, c + m - 1] x)
extract-signed-low: (sext_inreg[m] (trunc (lshr|ashr x #c))) if c + m <= 64 => (low_half (sbfm[c, c + m - 1]:64 x))
extract-signed-wide: (sext (ashr x #c)) => (sbfm[c, 31] (widen x))
insert-field:       (or _ _) => {insert(g, n)}
merge-by-masks:     (or (and! x #a) (and! y #b))
                    if a ^ b == mask(w) and is_run(b) and (not is_run(a) or n_0.args[0] is x)
                    => (bfm[-trailing_zeros(b) % w, b.bit_count() - 1] x (ubfm[trailing_zeros(b), w - 1] y))
insert-constant:    (or masked=(and! _ #m) #c) => {insert_constant(g, masked, c)}

[AArch64InstrInfo.td] Every shift by a constant, and every sign extension, is a bitfield move.
shl-of-sext-inreg:  (shl (sext_inreg[m] x) #c) if m in (8, 16, 32) => (sbfm[w - c, min(m - 1, w - 1 - c)] x)
shl-of-extension:   (shl (ext=zext|sext|anyext x) #c) if ext != 'anyext'
                    => ({'S' if ext == 'sext' else 'U'}BFMXri (widen:64 x) {64 - c} {min(31, 63 - c)})
ashr-of-sext-inreg: (ashr (sext_inreg[m] x) #c) if m in (8, 16, 32) and c < m => (sbfm[c, m - 1] x)
ashr-of-sext:       (ashr (sext x) #c) if c < 32 => (sbfm[c, 31] (widen x))
shl-immediate:      (shl x #c) => (ubfm[w - c, w - 1 - c] x)
swap-in-halves:     (rotr:32 (bswap x) 16) => (REV16Wr x)
reverse-low-half:   (lshr:32 (bswap x) 16) if fits_unsigned(x, 16) => (REV16Wr x)
lshr-immediate:     (lshr x #c) => (ubfm[c, w - 1] x)
ashr-immediate:     (ashr x #c) => (sbfm[c, w - 1] x)
sign-extend-in-place: (sext_inreg[m] x) => (sbfm[0, m - 1] x)
sign-extend:        (sext x) => (sbfm[0, 31] (widen x))
""",
    _extracted,
    _insert,
    _insert_constant,
    _move,
    _positioned,
    SIZE=SIZE,
)
