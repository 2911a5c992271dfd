"""Extensions and truncations."""

from iseldiff.model.selection.combines.demanded import MAX_DEPTH, simplify_demanded
from iseldiff.model.selection.combines.loads import narrow_load, retype_load
from iseldiff.model.selection.combines.selects import simplify_select
from iseldiff.model.selection.dag.analysis import known
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import mask
from iseldiff.model.selection.rules.vocabulary import are_zero, resize


def _drops_only_zeros(source: Node, kept_bits: int, bits: int) -> bool:
    return are_zero(source, mask(min(source.bits, bits)) ^ mask(kept_bits))


# They give poison only if an operand is poison, or a promise is broken.
_PASS_POISON_ON = frozenset(
    [
        "add",
        "sub",
        "mul",
        "and",
        "or",
        "xor",
        "zext",
        "sext",
        "trunc",
        "sext_inreg",
        "setcc",
        "select",
        "smin",
        "smax",
        "umin",
        "umax",
    ]
)
_PASS_POISON_ON |= {
    "abs",
    "ctpop",
    "ctlz",
    "cttz",
    "bswap",
    "bitreverse",
    "rotl",
    "rotr",
    "fshl",
    "fshr",
    "bitcast",
    "pair",
}


def _passes_poison_on(node: Node) -> bool:
    return node.op in _PASS_POISON_ON or (
        node.op in ("shl", "lshr", "ashr") and known(node.args[1]).maximum < node.bits
    )


def _is_never_poison(node: Node, depth: int = 0) -> bool:
    if node.op in ("const", "fconst", "vconst", "freeze", "copy_from_reg", "frame_index"):
        return True
    is_safe = depth < MAX_DEPTH and not node.promises and _passes_poison_on(node)
    return is_safe and all(_is_never_poison(arg, depth + 1) for arg in node.args)


def _frozen_inside(g: Graph, node: Node) -> Node | None:
    doubtful = {arg for arg in node.args if not _is_never_poison(arg, 1)}
    if not _passes_poison_on(node) or node.op in ("lshr", "ashr") or (len(doubtful) > 1 and node.op != "setcc"):
        return None
    operands = (g.op("freeze", arg) if arg in doubtful else arg for arg in node.args)
    return g.node(node.op, node.type, *operands, value=node.value)


def _resized_at(g: Graph, truncation: Node, bits: int) -> Node:
    """Its source at another width, in its own place in the order of the block."""
    order, g.order = g.order, truncation.order
    resized, g.order = resize(g, "anyext", truncation.args[0], bits), order
    return resized


RULES = rules(
    """
[DAGCombiner::tryToFoldExtendOfConstant] Constants extend for nothing.
extend-select-of-constants: (ext=zext|sext|anyext (select! c a=#_a b=#_b)) if ext != 'zext' or (a.bits, w) != (32, 64)
                    => (select c {g.node(arms := ext.replace('any', 's'), w, a)} {g.node(arms, w, b)})

[DAGCombiner::visitSIGN_EXTEND] The sign may be spread already, or be known.
sext-of-sext-inreg: (sext inner=(sext_inreg[m] x))
                    if (x.op == 'trunc' or one_use(inner)) and (early or m in target.legal_widths)
                    => (sext_inreg[m] (anyext x))
sext-of-clean-trunc: (sext t=(trunc x)) if is_sign_extended(x, t.bits) or 'nsw' in t.promises
                    => {resize(g, 'sext', x, w)}
sext-of-trunc:      (sext t=(trunc x)) => (sext_inreg[t.bits] {resized_at(g, t, w)})
extended-sign-test: (ext=zext|sext (setcc[sgt]:1! x -1)) if x.bits == w and not late
                    => {g.node('ashr' if ext == 'sext' else 'lshr', w, g.node('xor', w, x, -1), w - 1)}
zext-of-sign-test:  (zext (setcc[cc=slt|sgt]:1! x k))
                    if is_number(k, 0 if cc == slt else -1) and (cc == slt or target.has_and_not)
                    => (zext (xor:1 (trunc (lshr x {x.bits - 1})) {int(cc == sgt)}))
sext-of-comparison: (sext c=(setcc[cc]:1 x y)) => {simplify_select(g, cc, x, y, g.constant(w, -1), g.constant(w, 0))}
sext-as-select:     (sext (setcc[cc]:1 x y)) if target.has_select_cc => (select (setcc[cc]:32 x y) -1 0)
sext-of-float-comparison: (sext (fsetcc[cc]:1 x y)) if target.has_select_cc => (select (fsetcc[cc]:32 x y) -1 0)
sext-of-nonnegative: (sext x) if is_nonnegative(x) => (zext x)
sext-of-negated-zext: (sext (sub! 0 (zext x))) => (sub 0 (zext x))
sext-of-decremented-zext: (sext (add! (zext x) -1)) => (add (zext x) -1)
sext-of-not-comparison: (sext (xor! (setcc[cc]:1 x y) 1)) => (sext (setcc[inverse(cc)]:1 x y))
sext-of-not-bool:   (sext (xor! x:1 1)) => (add (zext x) -1)

[DAGCombiner::visitZERO_EXTEND] To truncate and extend again is to mask.
zext-of-bare-trunc: (zext t=(trunc x)) if drops_only_zeros(x, t.bits, w) or 'nuw' in t.promises
                    => {resize(g, 'zext', x, w)}
zext-of-nonnegative-trunc: (zext t=(trunc x)) if 'nneg' in n.promises and is_sign_extended(x, t.bits)
                    => {resize(g, 'sext', x, w)}
zext-of-trunc:      (zext t=(trunc x)) => (and {resize(g, 'anyext', x, w)} {mask(t.bits)})
zext-of-masked-trunc: (zext (and t=(trunc x) #c)) if (t.bits, w) != (32, 64) => (and {resize(g, 'anyext', x, w)} c)
zext-before-shift:  (zext (shift=shl|lshr inner=(zext! x) #c))
                    if (inner.bits, w) != (32, 64) and (shift == 'lshr' or c <= known(inner).leading_zeros)
                    => (shift (zext x) c)

[DAGCombiner::visitANY_EXTEND] Whatever the upper bits hold will do.
anyext-of-any-trunc: (anyext (trunc x)) => {resize(g, 'anyext', x, w)}
anyext-of-comparison: (anyext (setcc[cc] x y)) => {simplify_select(g, cc, x, y, g.constant(w, 1), g.constant(w, 0))}

[DAGCombiner::visitFREEZE] What cannot be poison needs no freezing, and nor does what passes poison on from one place.
freeze-needless:    (freeze x) if is_never_poison(x) => x
freeze-operand:     (freeze x!) => {frozen_inside(g, x)}

[DAGCombiner::visitSIGN_EXTEND_INREG] The sign may be spread already, or a load may spread it.
sext-inreg-needless: (sext_inreg[m] x) if is_sign_extended(x, m) => x
sext-inreg-of-extension: (sext_inreg[m] (ext=sext|anyext|zext x))
                    if x.bits == m or ext != 'zext' and (x.bits < m or is_sign_extended(x, m)) => (sext x)
sext-inreg-of-nonnegative: (sext_inreg[m] x) if are_zero(x, sign_bit(m)) => (and x {mask(m)})
sext-inreg-demanded: (sext_inreg _) => {simplify_demanded(g, n)}
sext-inreg-narrows-load: (sext_inreg (load|zload|sload|anyload|lshr)) => {narrow_load(g, n)}
sext-inreg-of-lshr: (sext_inreg[m] (lshr x k=#c)) if c <= w - m and w - m - c < sign_bits(x) => (ashr x k)
sext-inreg-of-anyload: (sext_inreg[m] load=(anyload[m] _)) => {retype_load(g, load, 'sload')}

[DAGCombiner::visitTRUNCATE] Low bits depend only on low bits. An extension above will cancel it, so it waits for that.
trunc-awaits-anyext: (trunc! _) if only_user(n) == 'anyext' => True
trunc-of-sext-inreg: (trunc (sext_inreg[m]! x)) if m < w and not late => (sext_inreg[m] (trunc x))
trunc-of-select:    (trunc (select! c x y)) if not late => (select c (trunc x) (trunc y))
trunc-of-shl:       (trunc (shl! x count)) if target.is_type_desirable_for_op('shl', w) and known(count).maximum < w
                    => (shl (trunc x) count)
trunc-demanded:     (trunc _) => {simplify_demanded(g, n)}
trunc-narrows-load: (trunc (load|zload|sload|anyload|lshr|shl)) if early or target.is_type_desirable_for_op('load', w)
                    => {narrow_load(g, n)}
trunc-of-extending-load: (trunc load=(zload|sload|anyload[m]! _)) if m < w and
                    (early or target.is_type_desirable_for_op('load', w))
                    => {reload(g, load, load.op, w)}
trunc-before-constant: (trunc (op=add|sub|mul|and|or|xor! x y))
                    if not late and (is_constant(x) or is_constant(y) or x is y) => (op (trunc x) (trunc y))
""",
    _resized_at,
    _drops_only_zeros,
    _frozen_inside,
    _is_never_poison,
    narrow_load,
    retype_load,
    simplify_demanded,
    simplify_select,
)
