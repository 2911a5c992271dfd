"""Vectors."""

from __future__ import annotations

from iseldiff.model.selection.dag.evaluation import fold
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.vocabulary import displaced, resize


def _canonical_shuffle(g: Graph, node: Node) -> Node | None:
    """A lane from an undefined source is any lane, and a source that gives none is undefined, and comes second."""
    (first, second), count = node.args, node.type.lanes
    lanes = [index % count if index >= count and first is second else index for index in node.value]
    lanes = [-1 if index < 0 or node.args[index // count].op == "undef" else index for index in lanes]
    if all(not 0 <= index < count for index in lanes):
        first, second, lanes = second, first, [index % count if index >= 0 else -1 for index in lanes]
    if max(lanes) < 0:
        return g.node("undef", node.type)
    if all(index in (-1, lane) for lane, index in enumerate(lanes)):
        return first
    return g.op("shuffle", first, second if max(lanes) >= count else g.node("undef", node.type), value=tuple(lanes))


def _as_built(g: Graph, node: Node) -> Node | None:
    """A chain of insertions that fills every lane, or begins with nothing, says what each lane is."""
    lanes: dict[int, Node] = {}
    scalar, inner = node.args[1].type, node
    while inner.op == "insert_element" and (inner is node or len(inner.users) == 1):
        lanes.setdefault(inner.value, inner.args[1])
        inner = inner.args[0]
    if inner.op == "vconst" and len(inner.users) == 1:
        lanes = {index: g.constant(scalar, each) for index, each in enumerate(inner.value)} | lanes
    elif inner.op == "build_vector" and len(inner.users) == 1:
        lanes = dict(enumerate(inner.args)) | lanes
    elif inner.op != "undef" and len(lanes) < node.type.lanes:
        return None
    return g.node(
        "build_vector", node.type, *(lanes.get(at) or g.node("undef", scalar) for at in range(node.type.lanes))
    )


def _lane_as(g: Graph, lane: Node, user: Node) -> Node:
    return resize(g, "anyext", lane, user.bits)


def load_lane(g: Graph, node: Node, load: Node) -> Node:
    bits = load.type.lane.bits
    offset = node.value * bits // 8
    return g.load("anyload", node.type, displaced(g, load.args[0], offset), load.access.part(offset, bits))


RULES = rules(
    """
[DAGCombiner::SimplifyVBinOp] The identities of scalars hold in each lane.
lanes-zero-is-neutral: (vadd|vsub|vor|vxor|vshl|vlshr|vashr x k) if splat_of(k) == 0 => x
lanes-zero-absorbs: (vand|vmul _ k) if splat_of(k) == 0 => k
lanes-all-ones:     (op=vand|vor x k) if splat_of(k) == mask(vt.lane.bits) => {x if op == 'vand' else k}
lanes-idempotent:   (vand|vor|vsmin|vsmax|vumin|vumax x x) => x
lanes-repeated:     (op=vand|vor x inner=(op=vand|vor x _)) => inner
lanes-cancel:       (vsub|vxor x x) => 0
lanes-mul-by-minus-one: (vmul x k) if splat_of(k) == mask(vt.lane.bits) => (vsub 0 x)
lanes-mul-by-power: (vmul x k) if is_power(c := splat_of(k) or 0) => (vshl x {splat(g, vt, log2(c))})
lanes-udiv-by-power: (vudiv x k) if is_power(c := splat_of(k) or 0) => (vlshr x {splat(g, vt, log2(c))})
lanes-merge-constants: (op=vadd|vmul|vand|vor|vxor (op=vadd|vmul|vand|vor|vxor x a=(vconst)) b=(vconst))
                    => (op x (op a b))
lanes-constant-outwards: (op=vadd|vmul|vand|vor|vxor (op=vadd|vmul|vand|vor|vxor! x k=(vconst)) y) if y.op != 'vconst'
                    => (op (op x y) k)
lanes-sub-undone:   (vadd (vsub x y) y) => x
lanes-add-undone:   (vsub (vadd x y) y) => x
lanes-xor-undone:   (vxor (vxor x y) y) => x
lanes-or-of-xor:    (vor (vxor x y) x) => (vor y x)
lanes-or-absorbs:   (vor (vand x _) x) => x
lanes-own-difference: (vsub x (vsub x y)) => y
lanes-negated-difference: (vsub z (vsub! x y)) if splat_of(z) == 0 => (vsub y x)
lanes-sub-twice:    (vsub (vsub x a=(vconst)) b=(vconst)) => (vsub x (vadd a b))
lanes-sub-from-sum: (vsub (vadd x a=(vconst)) b=(vconst)) => (vadd x (vsub a b))
lanes-add-to-difference: (vadd (vsub x a=(vconst)) b=(vconst)) => (vadd x (vsub b a))
lanes-sub-from-difference: (op=vadd|vsub (vsub a=(vconst) x) b=(vconst)) => (vsub (op a b) x)
lanes-sub-outwards: (vadd (vsub! x k=(vconst)) y) => (vsub (vadd x y) k)
lanes-sum-outwards: (vsub (vadd! x k=(vconst)) y) => (vadd (vsub x y) k)
lanes-constant-minus: (vadd (vsub! k=(vconst) x) y) if any(k.value) => (vadd (vsub y x) k)
lanes-sub-difference: (vsub x (vsub! y z)) => (vadd x (vsub z y))
lanes-mul-of-sum:   (vmul (vadd! x a=(vconst)) b=(vconst)) => (vadd (vmul x b) (vmul a b))
lanes-mul-by-negated-power: (vmul x k) if is_power(c := -(splat_of(k) or 0) & mask(vt.lane.bits))
                    => (vsub 0 (vshl x {splat(g, vt, log2(c))}))
lanes-urem-by-power: (vurem x k) if is_power(c := splat_of(k) or 0) => (vand x {splat(g, vt, c - 1)})
lanes-compare-with-self: (vsetcc[cc] x x) if cc[0] != 'f' => {-(cc in (eq, ule, uge, sle, sge))}
lanes-select-same:  (vselect _ x x) => x
lanes-select-known: (vselect k x y) if splat_of(k) in (0, mask(k.type.lane.bits)) => {x if splat_of(k) else y}
lanes-extend-twice: (op=vzext|vsext (inner=vzext|vsext x)) if early and inner in ('vzext', op) => (inner x)
lanes-trunc-of-extension: (vtrunc (op=vzext|vsext x)) if early
                    => {x if x.bits == w else g.node(op if x.bits < w else 'vtrunc', vt, x)}
lanes-add-negation: (vadd (vsub z x) y) if splat_of(z) == 0 => (vsub y x)
lanes-constant-on-right: (vsetcc[cc] k=(vconst) x) if x.op != 'vconst' and not late => (vsetcc[swapped(cc)] x k)

[SelectionDAGBuilder::visitSelect] To compare and pick is to take the least or the greatest.
lanes-pick-extreme: (vselect (vsetcc[cc=slt|sle|sgt|sge|ult|ule|ugt|uge] x y) a b) if not late
                    and set((a, b)) == set((x, y))
                    => {g.op('v' + cc[0] + ('min' if (cc[1] == 'l') == (a is x) else 'max'), x, y)}

[SelectionDAG::getVectorShuffle, DAGCombiner::visitVECTOR_SHUFFLE] One spelling for each shuffle.
shuffle-canonical:  (shuffle _ _) => {canonical_shuffle(g, n)}
shuffle-of-constants: (shuffle (vconst) (vconst|undef)) => {fold(n)}
shuffle-spreads-scalar: (shuffle[lanes] v=(build_vector) (undef)) if len(picked := set(lanes) - {-1}) == 1 and not late
                    => (splat {v.args[min(picked)]})
concat-of-constants: (concat (vconst) (vconst)) => {fold(n)}
half-of-concat:     (subvector[i] v=(concat _ _)) => {v.args[i]}

[DAGCombiner::visitSTORE, visitBITCAST] Memory has no type, and until types are legal, any will do.
store-any-vector:   (store (bitcast x:vector) _) if early and is_simple(n) and n.value == x.bits >= 8
                    => {restore(g, n, x)}
load-vector-as-number: (bitcast:int load=(load:vector! p)) if early and is_simple(load) and w >= 8
                    => {g.load('load', vt, p, load.access)}

[DAGCombiner::visitINSERT_VECTOR_ELT, visitEXTRACT_VECTOR_ELT] A lane holds what was last put there.
insert-undefined:   (insert_element v (undef)) => v
insert-own-lane:    (insert_element[i] v (extract_element[i] v)) => v
insert-over-insert: (insert_element[i] (insert_element[i] v _) x) => (insert_element[i] v x)
insert-in-order:    (insert_element[i] (insert_element[j]! v y) x) if i < j
                    => (insert_element[j] (insert_element[i] v x) y)
insert-builds:      (insert_element _ _) if not late => {as_built(g, n)}
build-repeats:      (build_vector) if len(set(n.args)) == 1 and not late => (splat {n.args[0]})
extract-inserted:   (extract_element[i] (insert_element[j] v x))
                    => {lane_as(g, x, n) if i == j else g.node('extract_element', vt, v, value=i)}
extract-built:      (extract_element[i] v=(build_vector|splat)) => {lane_as(g, v.args[i % len(v.args)], n)}
low-lane-kept:      (scalar_to_vector (extract_element[0] v)) if v.type is vt => v
extract-shuffled:   (extract_element[i] v=(shuffle[lanes] _ _)) if lanes[i] >= 0 and not late
                    => (extract_element[lanes[i] % len(lanes)] {v.args[lanes[i] // len(lanes)]})
extract-loaded:     (extract_element load=(load! _)) if is_simple(load) and target.is_type_legal(load.type)
                    => {load_lane(g, n, load)}
""",
    _as_built,
    _canonical_shuffle,
    _lane_as,
    load_lane,
    fold,
)
