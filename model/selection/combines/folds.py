"""Folds so plain that a node which they fit is never made at all."""

from iseldiff.model.selection.dag.evaluation import fold
from iseldiff.model.selection.rules import rules

RULES = rules(
    """
[SelectionDAG::FoldConstantArithmetic] An operation on constants is a constant.
fold-arithmetic:    (op=add|sub|mul|and|or|xor #a #b) => {evaluate(op, w, a, b)}
fold-shift:         (op=shl|lshr|ashr #a #b) if b < w => {evaluate(op, w, a, b)}
fold-resize:        (zext|anyext|trunc #c) => c
fold-sext:          (sext x=#c) => {signed(c, x.bits)}
fold-sext-inreg:    (sext_inreg[m] #c) => {signed(c, m)}
fold-comparison:    (setcc[cc] a=#_a b=#_b) => {int(known(a).compare(cc, known(b)))}
fold-division:      (udiv|sdiv|urem|srem #_a #b) => {fold(n) if b else g.node('undef', vt)}
fold-binary:        (smin|smax|umin|umax|uadd.sat|sadd.sat|usub.sat|ssub.sat|mulhu|mulhs|rotl|rotr #_a #_b) => {fold(n)}
fold-count-of-zero: (ctlz_zero_undef|cttz_zero_undef 0) => w
fold-unary:         (abs|ctpop|ctlz|cttz|ctlz_zero_undef|cttz_zero_undef|bswap|bitreverse|half #_a) => {fold(n)}
fold-funnel:        (fshl|fshr #_a #_b #_c) => {fold(n)}
fold-bits:          (bitcast|freeze|fneg|fabs|splat|extract_element|subvector (const|fconst|vconst)) => {fold(n)}
fold-conversion:    (fpext|fptrunc|sitofp|uitofp (const|fconst)) => {fold(n)}
fold-to-integer:    (op=fptosi|fptoui x=(fconst[bits])) if abs(number := x.type.format.decode(bits)) < 1 << w
                    and (fits_signed(int(number), w) if op == 'fptosi' else number > -1) => {fold(n)}
fold-float:         (fadd|fsub|fmul|fdiv|fsetcc (fconst) (fconst)) => {fold(n)}
fold-float-lanes:   (fadd|fsub|fmul|fdiv (vconst) (vconst)) => {fold(n)}
fold-lanewise:      (vadd|vsub|vmul|vand|vor|vxor|vshl|vlshr|vashr|vsmin|vsmax|vumin|vumax|vsetcc|vuadd.sat
                    (vconst) (vconst)) => {fold(n)}
fold-lane-sizes:    (vzext|vsext|vtrunc (vconst)) => {fold(n)}
fold-lanes:         (build_vector) if all(lane.op in ('const', 'fconst', 'undef') for lane in n.args) => {fold(n)}

[SelectionDAG::canonicalizeCommutativeBinop] Constants stand on the right, so that rules need look only there.
constant-on-right:  (op=add|mul|and|or|xor|smin|smax|umin|umax|uadd.sat|sadd.sat|mulhu|mulhs k=#c x) => (op x k)
literal-on-right:   (op=fadd|fmul|vadd|vmul|vand|vor|vxor|vsmin|vsmax|vumin|vumax k=(fconst|vconst) x)
                    if n_0 is k and x.op != k.op => (op x k)
hoisted-on-right:   (op=add|mul|and|or|xor k=(hoisted) x) if n_0 is k and x.op not in ('const', 'hoisted') => (op x k)

[SelectionDAG::getNode] Identities.
zero-is-neutral:    (add|sub|or|xor|shl|lshr|ashr|rotl|rotr x 0) => x
zero-absorbs:       (and|mul _ 0) => 0
and-all-ones:       (and x -1) => x
shift-of-zero:      (shl|lshr|ashr 0 _) => 0
compare-with-self:  (setcc[cc] x x) => {int(cc in (eq, ule, uge, sle, sge))}
select-known:       (select #c x y) => {x if c & 1 else y}
select-same:        (select _ x x) => x

[SelectionDAG::getNode] An arbitrary value may be whichever is the most convenient.
shift-too-far:      (shl|lshr|ashr _ count) if count.op == 'undef' or is_constant(count) and count.value >= w => (undef)
undef-spreads:      (add|sub|xor _ _) if 'undef' in (n_0.op, n_1.op) => (undef)
undef-as-zero:      (and|mul|shl|lshr|ashr _ _) if 'undef' in (n_0.op, n_1.op) => 0
undef-as-ones:      (or _ (undef)) => -1
undef-resized:      (trunc|anyext (undef)) => (undef)
undef-extended:     (zext|sext|sext_inreg (undef)) => 0
undef-compared:     (setcc[cc] a b) if 'undef' in (a.op, b.op)
                    => {g.node('undef', vt) if cc in (eq, ne) and w == 1 else int(cc in (ule, uge, sle, sge))}
undef-selected:     (select c x y) if 'undef' in (c.op, x.op, y.op)
                    => {x if y.op == 'undef' or c.op == 'undef' and is_constant(x) else y}

[SelectionDAG::getNode] Arithmetic on one bit is logic.
bool-sum:           (add|sub:1 x y) => (xor x y)
bool-product:       (mul|umin|smax:1 x y) => (and x y)
bool-extreme:       (umax|smin|uadd.sat|sadd.sat:1 x y) => (or x y)
bool-difference:    (usub.sat|ssub.sat:1 x y) => (and x (xor y 1))
bool-unchanged:     (op=abs|ctpop|bitreverse:1 x) if op == 'ctpop' or not target.has_select_cc => x
bool-count:         (ctlz|cttz:1 x) => (xor x 1)
bool-shift:         (op=shl|lshr|ashr|rotl|rotr|udiv|sdiv:1 x y)
                    => {x if 'div' not in op else 1 if x is y else g.node('undef', 1) if is_number(y, 0) else x}
bool-funnel:        (op=fshl|fshr:1 x y _) => {x if op == 'fshl' else y}

[SelectionDAG::getNode] Two casts in a row are one, or none.
bitcast-to-same-type: (bitcast x) if x.type is vt => x
bitcast-twice:      (bitcast (bitcast x)) => (bitcast x)
bitcast-of-undef:   (bitcast|half (undef)) => (undef)
half-of-pair:       (half[i] p=(pair _ _)) => {p.args[i]}
# Chains of casts
cast-to-same-width: (zext|sext|anyext|trunc x) if x.bits == w => x
extend-twice:       (outer=zext|sext|anyext (ext=zext|sext|anyext x)) if ext in ('zext', outer) or outer == 'anyext'
                    => (ext x)
anyext-of-trunc:    (anyext (trunc x)) if x.bits == w => x
zext-of-clean-trunc: (zext t=(trunc x)) if x.bits == w and x.op != 'and' and fits_unsigned(x, t.bits) => x
sext-of-filled-trunc: (sext t=(trunc x)) if x.bits == w and is_sign_extended(x, t.bits) => x
trunc-twice:        (trunc (trunc x)) => (trunc x)
trunc-of-extension: (trunc (ext=zext|sext|anyext x)) => {resize(g, ext, x, w)}
""",
    fold,
)
