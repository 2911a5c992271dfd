"""Selects."""

from __future__ import annotations

from iseldiff.model.selection.combines.comparisons import simplify_comparison
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.memory import MemOperand
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import RuleSet, rules
from iseldiff.model.selection.rules.numbers import is_power, log2
from iseldiff.model.selection.rules.vocabulary import is_simple, resize


def _under_sign(g: Graph, source: Node, value: Node, inverted: bool) -> Node:
    """The value where the source is negative, and else zero; or the other way round."""
    if value.op == "const" and is_power(value.value):
        spread = g.op("lshr", source, source.bits - 1 - log2(value.value))
    else:
        spread = g.op("ashr", source, source.bits - 1)
    spread = resize(g, "sext", spread, value.bits)
    return g.op("and", g.op("xor", spread, -1) if inverted else spread, value)


def _is_select_cc(g: Graph, condition: Node, bits: int) -> bool:
    """Whether LLVM has made the comparison of floats a part of the select by now, which hides the arms."""
    is_selectable = g.target.has_select_cc and bits in g.target.legal_widths
    return is_selectable and condition.op == "fsetcc" and condition.bits > 1


ABSORBING_RULES = rules(
    """
[DAGCombiner::foldBinOpIntoSelect] An operation on a choice of constants is a choice of constants.
operate-on-arms:    (op=add|sub|mul|and|or|xor|shl|lshr|ashr (select! c a=#_a b=#_b) k=#_k)
                    if not (early and is_select_cc(g, c, w))
                    => (select c (op a k) (op b k))
arms-as-operand:    (op=sub|shl|lshr|ashr #k (select! c #a #b))
                    => (select c {evaluate(op, w, k, a if op == 'sub' else min(a, w))}
                                 {evaluate(op, w, k, b if op == 'sub' else min(b, w))})
arms-as-mask:       (op=and|or (select! c a=#p b=#q) x) if {p, q} == {0, mask(w)} and not is_select_cc(g, c, w)
                    => (select c (op x a) (op x b))
operate-on-float-arms: (op=fadd|fsub|fmul|fdiv (select! c a=(fconst) b=(fconst)) k=(fconst))
                    => (select c (op a k) (op b k))
float-arms-as-operand: (op=fsub|fdiv k=(fconst) (select! c a=(fconst) b=(fconst))) => (select c (op k a) (op k b))
""",
    _is_select_cc,
)

# These also apply to a select of a comparison, and to the extension of one, as if it were a `select_cc`.
_BRANCH_FREE = rules(
    """
[DAGCombiner::SimplifySelectCC] A spread sign is a mask, which selects between a value and zero.
select-by-sign:     (select_cc[slt] x #c a 0) if x.bits >= w and (c == 0 or c == 1 and a is x)
                    => {under_sign(g, x, a, False)}
select-by-no-sign:  (select_cc[sgt] x k=#c a 0)
                    if x.bits >= w and (is_number(k, -1) or c == 0 and a is x) and target.has_and_not
                    => {under_sign(g, x, a, True)}
select-by-one-bit:  (select_cc[eq] (and x #m) 0 0 a) if x.bits == w and is_power(m)
                    => (and (ashr (shl x {w - 1 - log2(m)}) {w - 1}) a)
count-or-width:     (select_cc[cc=eq|ne] x 0 a b) if is_number(a if cc == eq else b, w)
                    and (scan := b if cc == eq else a).op[:4] in ('ctlz', 'cttz') and scan.args[0] is x
                    => {g.op(scan.op[:4], x)}
""",
    _under_sign,
)
_BRANCH_FREE_SET = RuleSet(_BRANCH_FREE)


def simplify_select(g: Graph, condition: str, left: Node, right: Node, then: Node, otherwise: Node) -> Node | None:
    probe = Node("select_cc", then.type, (left, right, then, otherwise), condition)
    result: Node | None = _BRANCH_FREE_SET["select_cc"](probe, g)
    return result


def _with_simpler_comparison(g: Graph, node: Node) -> Node | None:
    left, right, then, otherwise = node.args
    simpler = simplify_comparison(g, node.value, left, right)
    if isinstance(simpler, int):
        return then if simpler else otherwise
    if simpler and simpler.op in ("const", "undef"):
        return otherwise if simpler.value == 0 else then
    if simpler and simpler.op == "setcc":
        return g.node("select_cc", node.type, *simpler.args, then, otherwise, value=simpler.value)
    return None


def _either_access(g: Graph, first: Node, second: Node) -> MemOperand | None:
    """One that serves for both loads, if nothing is written from the first of them on."""
    position = min(first.access.position, second.access.position)
    if not (is_simple(first) and is_simple(second)) or first.access.constant or second.access.constant:
        return None
    if any(each.access.writes and each.access.position > position for each in g.memory):
        return None
    return MemOperand(position, False, first.value, min(first.align, second.align), version=position)


RULES = [
    *rules(
        """
[DAGCombiner::foldBoolSelectToLogic] A choice between truth values is logic.
select-inverted:    (select (xor c 1) x y) if fits_unsigned(c, 1) => (select c y x)

select-or:          (select:1 c x y) if x is c or is_number(x, 1) => (or c (freeze y))
select-and:         (select:1 c x y) if y is c or is_number(y, 0) => (and c (freeze x))
select-or-not:      (select:1 c x 1) => (or (xor c 1) (freeze x))
select-and-not:     (select:1 c 0 y) => (and (xor c 1) (freeze y))

[DAGCombiner::foldSelectOfConstants] Arithmetic on the condition is better, unless the target can select as it compares.
select-is-zext:     (select c:1 1 0) => (zext c)
select-is-sext:     (select c:1 -1 0) => (sext c)
select-is-zext-of-not: (select c:1 0 1) => (zext (xor c 1))
select-is-sext-of-not: (select c:1 0 -1) => (sext (xor c 1))
select-one-more:    (select c:1 #a #b) if a == b + 1 & mask(w) and not target.has_select_cc => (add (zext c) b)
select-one-less:    (select c:1 #a #b) if b == a + 1 & mask(w) and not target.has_select_cc => (add (sext c) b)
select-is-shifted-bool: (select c:1 #a 0) if is_power(a) and not target.has_select_cc => (shl (zext c) {log2(a)})
select-ones-or:     (select c:1 -1 k=#b) if not target.has_select_cc => (or (sext c) k)
select-or-ones:     (select c:1 k=#a -1) if not target.has_select_cc => (or (sext (xor c 1)) k)
sign-and-constant:  (select (setcc[slt]! x 0) k=#a 0) if x.bits == w => (and (ashr x {w - 1}) k)

[matchSelectPattern] The choice between a number and its negation, by its sign.
select-is-abs:      (select (setcc[cc=slt|sgt]! x k) a b)
                    if early and (is_number(k, 0) or is_number(k, 1 if cc == slt else -1)) and x in (a, b) and w > 1
                    and (other := b if a is x else a).op == 'sub' and is_number(other.args[0], 0) and other.args[1] is x
                    => {g.op('abs', x) if (a is x) == (cc == sgt) else g.node('sub', w, 0, g.op('abs', x))}

[DAGCombiner::visitSELECT, SimplifySelectOps] What both arms do is done once, after the choice.
select-between-loads: (select c a=(load|zload|sload|anyload[m]! p) b=(load|zload|sload|anyload[m]! q))
                    if a.op == b.op and (access := either_access(g, a, b))
                    => {g.load(a.op, vt, g.op('select', c, p, q), access)}
repeated-then:      (select c x inner=(select! c x _)) => inner
repeated-else:      (select c inner=(select! c _ y) y) => inner
selects-on-both:    (select a:1 (select! b:1 x y) y) if target.has_select_cc => (select (and a b) x y)
selects-on-either:  (select a:1 x (select! b:1 x y)) if target.has_select_cc => (select (or a b) x y)
select-takes-comparison: (select (setcc[cc] x y) a b) if target.has_select_cc and w in target.legal_widths
                    and not vt.lanes
                    => (select_cc[cc] x y a b)
select-of-comparison: (select (setcc[cc] x y) a:int b) => {simplify_select(g, cc, x, y, a, b)}
select-complement:  (select (setcc[cc=sgt|slt] x k) a=#p b=#q)
                    if p ^ q == mask(w) and is_number(k, -1 if cc == sgt else 0)
                    => (xor {resize(g, 'sext', g.op('ashr', x, x.bits - 1), w)} {a if cc == sgt else b})

[DAGCombiner::visitSELECT_CC] The comparison inside simplifies as one of its own would.
select-cc-same:     (select_cc _ _ x x) => x
select-cc-of-bool:  (select_cc[eq] c:1 0 x y) => (select c y x)
select-cc-comparison: (select_cc _ _ _ _) => {with_simpler_comparison(g, n)}
select-cc-complement: (select_cc[cc=sgt|slt] x k a=#p b=#q) if p ^ q == mask(w) and is_number(k, -1 if cc == sgt else 0)
                    => (xor {resize(g, 'sext', g.op('ashr', x, x.bits - 1), w)} {a if cc == sgt else b})
""",
        _either_access,
        _with_simpler_comparison,
        simplify_select,
    ),
    *_BRANCH_FREE,
]
