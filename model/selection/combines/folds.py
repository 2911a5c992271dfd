"""Folds so plain that a node which they fit is never made at all."""

from iseldiff.model.selection.matcher import rules

RULES = rules("""
# Constants
fold-arithmetic:    (op=add|sub|mul|and|or|xor #a #b) => {evaluate(op, w, a, b)}
fold-shift:         (op=shl|lshr|ashr #a #b) if b < w => {evaluate(op, w, a, b)}
fold-resize:        (zext|anyext|trunc #c) => c
fold-sext:          (sext x=#c) => {signed(c, x.bits)}
fold-sext-inreg:    (sext_inreg[m] #c) => {signed(c, m)}
fold-comparison:    (setcc[cc] a=#_a b=#_b) => {int(known(a).compare(cc, known(b)))}
constant-on-right:  (op=add|mul|and|or|xor k=#c x) => (op x k)
hoisted-on-right:   (op=add|mul|and|or|xor k=(hoisted) x) if n_0 is k and x.op not in ('const', 'hoisted') => (op x k)

# Identities
zero-is-neutral:    (add|sub|or|xor|shl|lshr|ashr|rotl|rotr x 0) => x
zero-absorbs:       (and|mul _ 0) => 0
and-all-ones:       (and x -1) => x
shift-of-zero:      (shl|lshr|ashr 0 _) => 0
compare-with-self:  (setcc[cc] x x) => {int(cc in (eq, ule, uge, sle, sge))}
select-known:       (select #c x y) => {x if c else y}
select-same:        (select _ x x) => x

# An arbitrary value may be whichever is the most convenient.
shift-too-far:      (shl|lshr|ashr _ count) if count.op == 'undef' or is_constant(count) and count.value >= w => (undef)
undef-spreads:      (add|sub|xor _ _) if 'undef' in (n_0.op, n_1.op) => (undef)
undef-as-zero:      (and|mul|shl|lshr|ashr _ _) if 'undef' in (n_0.op, n_1.op) => 0
undef-as-ones:      (or _ (undef)) => -1
undef-resized:      (trunc|anyext (undef)) => (undef)
undef-extended:     (zext|sext|sext_inreg (undef)) => 0
undef-compared:     (setcc[cc] a b) if 'undef' in (a.op, b.op)
                    => {g.node('undef', w) if cc in (eq, ne) else int(cc in (ule, uge, sle, sge))}
undef-selected:     (select c x y) if 'undef' in (c.op, x.op, y.op)
                    => {x if y.op == 'undef' or c.op == 'undef' and is_constant(x) else y}

# Chains of casts
cast-to-same-width: (zext|sext|anyext|trunc x) if x.bits == w => x
extend-twice:       (outer=zext|sext|anyext (ext=zext|sext|anyext x)) if ext in ('zext', outer) or outer == 'anyext'
                    => (ext x)
anyext-of-trunc:    (anyext (trunc x)) if x.bits == w => x
zext-of-clean-trunc: (zext t=(trunc x)) if x.bits == w and x.op != 'and' and fits_unsigned(x, t.bits) => x
trunc-twice:        (trunc (trunc x)) => (trunc x)
trunc-of-extension: (trunc (ext=zext|sext|anyext x)) => {resize(g, ext, x, w)}
""")
