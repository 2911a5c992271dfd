"""Division and remainder. By a constant, they become multiplication (Granlund and Montgomery, 1994)."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.selection.dag.analysis import known
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import RuleSet, rules
from iseldiff.model.selection.rules.numbers import mask, sign_bit, signed, trailing_zeros

_MACHINE_WIDTHS = (8, 16, 32, 64)


class _Reciprocal(NamedTuple):
    factor: int  # 2 ** (width + shift) / divisor, rounded up
    shift: int


def _reciprocal(divisor: int, greatest: int, bits: int) -> _Reciprocal:
    """With the least shift at which the rounding error spoils no dividend up to `greatest`."""
    worst = greatest - (greatest + 1) % divisor
    power = bits
    while 1 << power <= worst * (-(1 << power) % divisor):
        power += 1
    return _Reciprocal(-(-(1 << power) // divisor), power - bits)


def _unsigned_quotient(g: Graph, x: Node, divisor: int) -> Node:
    bits = x.bits
    greatest = mask(max(known(x).maximum, divisor).bit_length())
    factor, shift = _reciprocal(divisor, greatest, bits)
    if factor >> bits and (zeros := trailing_zeros(divisor)):  # a smaller dividend needs one bit less of the factor
        factor, shift = _reciprocal(divisor >> zeros, greatest >> zeros, bits)
        x = g.op("lshr", x, zeros)
    high = g.op("mulhu", x, factor)
    if factor >> bits:  # its top bit stands for x itself, which is added without overflow
        high, shift = g.op("add", g.op("lshr", g.op("sub", x, high), 1), high), shift - 1
    return g.op("lshr", high, shift)


def _signed_quotient(g: Graph, x: Node, divisor: int) -> Node:
    bits = x.bits
    factor, shift = _reciprocal(abs(divisor), sign_bit(bits) - (divisor > 0), bits)
    factor = signed(factor if divisor > 0 else -factor, bits)
    high = g.op("mulhs", x, factor)
    if (factor < 0) != (divisor < 0):  # the factor has wrapped
        high = g.op("add" if divisor > 0 else "sub", high, x)
    rounded_down = g.op("ashr", high, shift)
    return g.op("add", rounded_down, g.op("lshr", rounded_down, bits - 1))


def _odd_inverse(number: int, bits: int) -> int:
    """Of the number's odd part, modulo 2 ** bits."""
    return pow(number >> trailing_zeros(number), -1, 1 << bits)


def _is_multiple(g: Graph, test: Node, op: str, x: Node, divisor: int) -> Node:
    """Multiplying by the inverse maps the multiples of an odd number onto the least numbers, and nothing else."""
    bits, zeros = x.bits, trailing_zeros(divisor)
    scaled, bound = g.op("mul", x, _odd_inverse(divisor, bits)), mask(bits) // divisor
    if op == "srem":
        offset = mask(bits - 1) // (divisor >> zeros) & -(1 << zeros)
        scaled, bound = g.op("add", scaled, offset), 2 * offset >> zeros
    return g.node("setcc", test.type, g.op("rotr", scaled, zeros), bound, value="ule" if test.value == "eq" else "ugt")


def _with_sign_of(g: Graph, divisor: int, quotient: Node) -> Node:
    return g.node("sub", quotient.type, 0, quotient) if divisor < 0 else quotient


_BY_CONSTANT = rules(
    """
[DAGCombiner::visitUDIVLike, visitSDIVLike] By a power of two it is a shift. A negative number must be rounded up first.
udiv-by-power:      (udiv x #c) if is_power(c) => (lshr x {log2(c)})
sdiv-by-power-with-select: (sdiv x #c)
                    if is_power(d := abs(signed(c, w))) and d > 2 and 'exact' not in n.promises
                    and w >= 16 and w in target.legal_widths
                    => {with_sign_of(g, signed(c, w), g.op('ashr', g.op('select', g.node('setcc', 1 if early else
                    target.comparison_bits, x, 0, value=slt), g.op('add', x, d - 1), x), log2(d)))}
sdiv-by-power:      (sdiv x #c) if is_power(d := abs(signed(c, w))) and d > 1 and 'exact' not in n.promises
                    => {with_sign_of(g, signed(c, w), g.op('ashr', g.op('add', x, g.op('lshr', g.op('ashr', x, w - 1),
                    w - log2(d))), log2(d)))}

[TargetLowering::BuildExactSDIV, BuildExactUDIV] Without a remainder, dividing is multiplying by the inverse.
exact-sdiv:         (sdiv x #c) if c and 'exact' in n.promises and w in MACHINE_WIDTHS
                    => (mul {g.node('ashr', w, x, trailing_zeros(c), promises=n.promises)}
                    {odd_inverse(signed(c, w), w)})
exact-udiv:         (udiv x #c) if c and 'exact' in n.promises and w in MACHINE_WIDTHS
                    => (mul {g.node('lshr', w, x, trailing_zeros(c), promises=n.promises)} {odd_inverse(c, w)})

[TargetLowering::BuildUDIV, BuildSDIV] The high half of a product with a reciprocal that is rounded up is the quotient.
udiv-by-constant:   (udiv x #c) if c > 1 and w in MACHINE_WIDTHS and not target.is_int_div_cheap
                    => {unsigned_quotient(g, x, c)}
sdiv-by-constant:   (sdiv x #c) if abs(signed(c, w)) > 1 and w in MACHINE_WIDTHS and not target.is_int_div_cheap
                    => {signed_quotient(g, x, signed(c, w))}
""",
    _odd_inverse,
    _signed_quotient,
    _unsigned_quotient,
    _with_sign_of,
    MACHINE_WIDTHS=_MACHINE_WIDTHS,
)
_QUOTIENTS = RuleSet(_BY_CONSTANT)


def _remainder(g: Graph, node: Node) -> Node | None:
    op, (dividend, divisor) = node.op.replace("rem", "div"), node.args
    if not (quotient := _QUOTIENTS[op](Node(op, node.type, node.args), g)):
        return None
    if (division := g.find(op, node.type, dividend, divisor)) and division is not quotient:
        g.replace(division, quotient)
    return g.op("sub", dividend, g.op("mul", quotient, divisor))


RULES = [
    *rules(
        """
[simplifyDivRem] A divisor is never zero, and a quotient never overflows.
divide-by-one:      (udiv|sdiv x 1) => x
divide-by-zero:     (udiv|sdiv|urem|srem _ y) if y.op == 'undef' or is_number(y, 0) => (undef)
divide-zero:        (udiv|sdiv|urem|srem x _) if x.op == 'undef' or is_number(x, 0) => 0
divide-by-itself:   (op=udiv|sdiv|urem|srem x x) => {int('div' in op)}
remainder-by-one:   (op=urem|srem _ y) if w == 1 or is_number(y, 1) or op == 'srem' and is_number(y, -1) => 0
sdiv-by-minus-one:  (sdiv x -1) => (sub 0 x)

[DAGCombiner::visitSDIV, visitUDIV, visitREM] Only the number itself is as large as the largest, and signs may be known.
udiv-by-greatest:   (udiv x k=-1) if early => (select (setcc[eq]:1 x k) 1 0)
sdiv-by-least:      (sdiv x k=#c) if early and c == sign_bit(w) => (select (setcc[eq]:1 x k) 1 0)
urem-by-greatest:   (urem x k=-1) if early => (select (setcc[eq]:1 x k) 0 x)
signs-are-clear:    (op=sdiv|srem x y) if is_nonnegative(x) and is_nonnegative(y) => {g.op('u' + op[1:], x, y)}
udiv-by-shifted-power: (udiv x (shl #c count)) if is_power(c) => (lshr x (add count {log2(c)}))
udiv-of-small:      (udiv x #c) if known(x).maximum < c => 0
urem-of-small:      (urem x #c) if known(x).maximum < c => x
urem-by-power:      (urem x #c) if is_power(c) => (and x {c - 1})
urem-by-shifted-power: (urem x y=(shl|lshr #c _)) if is_power(c) => (and x (add y -1))
remainder-from-quotient: (op=urem|srem _ #c) if op == 'urem' or not target.has_own_remainder_by(signed(c, w), w)
                    => {remainder(g, n)}

[TargetLowering::prepareUREMEqFold, prepareSREMEqFold] To test for a multiple takes no quotient.
remainder-is-zero:  (setcc[eq|ne] (op=urem|srem! x #c) 0)
                    if (d := c if op == 'urem' else abs(signed(c, x.bits))) and not is_power(d) and not late
                    => {is_multiple(g, n, op, x, d)}

[DAGCombiner::visitMULHU, visitMULHS] If a register holds the whole product, its high half is a shift away.
high-half-of-wide-product: (op=mulhu|mulhs x y) if w < 64 and (wide := max(2 * w, target.legal_widths[0]))
                    => (trunc (lshr (mul {g.node(ext := 'zext' if op == 'mulhu' else 'sext', wide, x)}
                    {g.node(ext, wide, y)}) w))
high-half-of-shift: (mulhu x #c) if is_power(c) and c > 1 => (lshr x {w - log2(c)})
""",
        _is_multiple,
        _remainder,
    ),
    *_BY_CONSTANT,
]
