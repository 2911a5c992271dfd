"""Comparisons and selects become flags and their readers, and globals become addresses."""

from __future__ import annotations

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.memory import unchanging
from iseldiff.model.selection.dag.node import Node, SymbolAddress
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.conditions import is_signed
from iseldiff.model.selection.rules.vocabulary import fits_unsigned, is_sign_extended


def _share_flags(g: Graph, op: str, left: Node, right: Node) -> Node:
    """The flags of an operation, which also takes over the users of its plain form."""
    with_flags = g.node(f"{op}_flags", left.bits, left, right)
    flags = g.op("flags", with_flags)
    if plain := g.find(op, left.bits, left, right):
        g.replace(plain, with_flags)
    return flags


def _gives_flags(node: Node) -> bool:
    """isProfitableToUseFlagOp: an `and` that is only tested is better as TEST, and an `add` in an address as LEA."""
    if node.op == "and" and all(user.op == "setcc" for user in node.users):
        return False
    return all(user.op in ("setcc", "store", "copy_to_reg", "ret", "call", "tail_call") for user in node.users)


def _set_by_result(g: Graph, condition: str, node: Node) -> Node:
    """Test a value for zero or for its sign, by the flags of the instruction that computes it if there is one."""
    if node.op.endswith("_flags"):
        flags = g.op("flags", node)
    elif node.op == "sub" or (node.op in ("add", "and", "or", "xor") and _gives_flags(node)):
        flags = _share_flags(g, node.op, *node.args)
    else:
        flags = g.op("cmp", node, 0)
    return g.node("set", 8, flags, value=condition)


def _is_flag(node: Node) -> bool:
    """A condition that has come as a value, with no comparison or mask."""
    return node.op != "and" and fits_unsigned(node, 1)


def _untruncated(node: Node) -> Node:
    return node.args[0] if node.op == "trunc" and fits_unsigned(node.args[0], node.bits) else node


def _widened(g: Graph, condition: str, left: Node, right: Node) -> list[Node]:
    is_equality = condition in ("eq", "ne")
    by_sign = is_signed(condition) or (is_equality and left.op == "trunc" and is_sign_extended(left.args[0], 16))
    return [g.node("sext" if by_sign else "zext", 32, side) for side in (left, right)]


def lower_first(g: Graph, condition: Node) -> bool:
    """A select or a branch needs the flags of its comparison, so that takes the next turn, and they the one after."""
    for node in (g.subject, condition):
        g.worklist.pop(node, None)
        g.worklist[node] = None
    return True


def _address_of(g: Graph, symbol: SymbolAddress) -> Node:
    """What may be in another shared object is reached through the global offset table."""
    if not symbol.is_local:
        slot = g.op("wrapper", g.op("symbol", value=symbol._replace(flags="x86-gotpcrel")), value=True)
        return g.load("load", 64, slot, unchanging("got", 64))
    return g.op("wrapper", g.op("symbol", value=symbol), value=g.target.subtarget.is_pic)


def test_bit(g: Graph, source: Node, index: Node | int) -> Node:
    if source.op == "trunc":
        source = source.args[0]
    if source.bits < 32:
        source = g.node("anyext", 32, source)
    if isinstance(index, Node):
        index = g.node("anyext", source.bits, index)
    return g.op("bit_test", source, index)


RULES = rules(
    """
[X86TargetLowering::LowerGlobalOrExternal] The relocation model says how a symbol is reached.
global-address:     (global[s]) => {address_of(g, s)}

[SelectionDAGLegalize::ExpandNode] MOVSX takes only whole bytes, and no store truncates.
store-after-trunc:  (store[m] x:int _) if m < x.bits and m in target.legal_widths
                    => {restore(g, n, g.node('trunc', m, x))}
sign-extend-odd:    (sext_inreg[m] x) if m not in (1, 8, 16, 32) => (ashr (shl x {w - m}) {w - m})
sign-extend-bit:    (sext_inreg[1] x) => (sub 0 (and x 1))

[X86TargetLowering::LowerSETCC] x > c is x >= c + 1, which reads fewer flags, unless the immediate grows.
inclusive-bound:    (setcc[cc=sgt|ugt] x #c)
                    if c and (d := signed(c, x.bits)) not in (-1, 127) and fits_signed(d + 1, 32)
                    and c != mask(x.bits - 1) and only_user(n) != 'brcond'
                    => (setcc[sge if cc == sgt else uge] x {c + 1})

[X86TargetLowering::emitFlagsForSetcc, EmitTest] BT tests one bit, and most arithmetic tests its own result.
test-shifted-one:   (setcc[cc=eq|ne] (and! (shl 1 i) x) 0) if x.op != 'trunc'
                    => (set[uge if cc == eq else ult] {test_bit(g, x, i)})
test-shifted-down:  (setcc[cc=eq|ne] (and! (lshr x i) 1) 0) if x.op != 'trunc'
                    => (set[uge if cc == eq else ult] {test_bit(g, x, i)})
test-high-bit:      (setcc[cc=eq|ne] (and! x #c) 0) if is_power(c) and c > mask(32)
                    => (set[uge if cc == eq else ult] {test_bit(g, x, log2(c))})
equal-to-least:     (setcc[cc=eq|ne] x #c) if c == sign_bit(x.bits) and (x.bits >= 32 or one_use(x))
                    => (set[overflow if cc == eq else no_overflow] (flags (sub_flags 0 x)))
sign-is-clear:      (setcc[cc=sgt|sge] x k) if is_number(k, -1 if cc == sgt else 0) => {set_by_result(g, plus, x)}
sign-is-set:        (setcc[slt] x 0) => {set_by_result(g, minus, x)}
positive-result:    (setcc[cc=sgt|slt] x=(add|sub _ _) #c) if c == (cc == slt) and 'nsw' in x.promises
                    => {set_by_result(g, sgt if cc == sgt else sle, x)}
below-one:          (setcc[slt] x 1) => (set[sle] (cmp x 0))
is-zero:            (setcc[cc=eq|ne] x 0) => {set_by_result(g, cc, x)}
compare-with-zero:  (setcc[cc] x 0) => (set[cc] (cmp x 0))

[X86TargetLowering::EmitCmp] A comparison is a subtraction, at the best width: a 16-bit immediate is slow to decode.
compare-words-wide: (setcc[cc] x:16 k=#c) if not fits_signed(signed(c, 16), 8) and not (x.op == 'load' and one_use(x))
                    => (set[cc] {share_flags(g, 'sub', *widened(g, cc, x, k))})
compare-low-halves: (setcc[cc] x:64! y) if not is_signed(cc) and fits_unsigned(x, 32) and fits_unsigned(y, 32)
                    => (set[cc] {share_flags(g, 'sub', g.node('trunc', 32, x), g.node('trunc', 32, y))})
compare-signed-halves: (setcc[cc] x:64! y) if is_sign_extended(x, 32) and is_sign_extended(y, 32)
                    => (set[cc] {share_flags(g, 'sub', g.node('trunc', 32, x), g.node('trunc', 32, y))})
equal-to-negation:  (setcc[cc=eq|ne] (sub! 0 x) y) => (set[cc] (flags (add_flags x y)))
negation-is-equal:  (setcc[cc=eq|ne] x (sub! 0 y)) => (set[cc] (flags (add_flags x y)))
compare:            (setcc[cc] x y) => (set[cc] {share_flags(g, 'sub', x, y)})

[X86TargetLowering::LowerSELECT] A select is a conditional move.
condition-first:    (select c=(setcc|fsetcc|overflowed) _ _) => {lower_first(g, c)}
# Subtracting with borrow spreads the carry flag over a register.
all-ones-if-zero:   (select:int (set[cc=eq|ne] (cmp x 0)) a b) if is_number(a if cc == eq else b, -1) and not is_flag(x)
                    => (or (borrow_mask (flags (sub_flags x 1))) {b if cc == eq else a})
all-ones-unless-zero: (select:int (set[cc=eq|ne] (cmp x 0)) a b) if is_number(b
                    if cc == eq else a, -1) and not is_flag(x)
                    => (or (borrow_mask (flags (sub_flags 0 x))) {a if cc == eq else b})
# There is no conditional move of bytes, and that of words is slow.
select-before-trunc: (select:8 (set[cc] f) (trunc x) (trunc y)) if x.bits == y.bits and 'copy_from_reg' not in
                    (x.op, y.op)
                    => (trunc (cmov[cc]:{x.bits} x y f))
select-in-32-bits:  (select:8|16 (set[cc] f) x y)
                    if w == 8 or not any(arm.op == 'load' and one_use(arm) for arm in (x, y))
                    => (trunc (cmov[cc]:32 (anyext x) (anyext y) f))
select:             (select (set[cc] f) x y) => (cmov[cc] x y f)
select-by-masked:   (select c=(and! _ _) x y) => (select (setcc[ne]:8 c 0) x y)
select-by-value:    (select c x y) => (select (set[ne]:8 (cmp {untruncated(c)} 0)) x y)
""",
    _untruncated,
    _is_flag,
    _address_of,
    lower_first,
    _set_by_result,
    _share_flags,
    test_bit,
    _widened,
)
