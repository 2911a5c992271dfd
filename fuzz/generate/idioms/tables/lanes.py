"""Moves of lanes, whether they hold integers or floats."""

from iseldiff.fuzz.generate.idioms.notation import Table

TABLES = (
    Table("number", "vector", """
[DAGCombiner::visitVECTOR_SHUFFLE] Shuffles of what was shuffled, and around operations.
twice:                  (shuffle (shuffle x y) (any z x 0 (shuffle x|z y)))
through-other-lanes:    (shuffle (as (shuffle (as:U x) (as:U y))) z|x|0)
of-operations:          (shuffle (op=binary x y|C) (any (op z u|D) (binary x y) x))
of-shuffled-operations: (shuffle (op=binary (shuffle x y) (shuffle x y)) (any z (op z u)))
operation-on-alike:     (binary (shuffle[i ^ R] x) (any (shuffle[i ^ R] y) C (Splat s)))
operation-on-splats:    (any (binary (Splat s) (any (Splat t) C)) (binary (Spread x) (Spread y)) (Spread (unary x)))
by-one-lane:            (add|sub z (mul x (any (Spread y) (shuffle[e // 2: R] f:Tx2) (Splat (lane y R)))))
with-zeros:             (any (shuffle[i if C >> i % 16 & 1 else e] x 0) (shuffle[i + R] x 0) (shuffle[i + e - R] 0 x))
rotated:                (any (shuffle[i + R] x y|x) (shuffle[i - i % G + (i + R) % G] x))
reversed:               (any (Reverse (binary (Reverse x) y)) (shuffle[i ^ G - 1] x))
transposed:             (all (shuffle[i - i % 2 + i % 2 * e] x y) (shuffle[i - i % 2 + i % 2 * e + 1] x y))
unpacked:               (all (shuffle[i // 2 + i % 2 * e] x y) (shuffle[(i + e) // 2 + i % 2 * e] x y))
blended-twice:          (shuffle[i + (D >> i % 16 & 1) * e] (shuffle[i + (C >> i % 16 & 1) * e] x y) x|z)
selected-by-number:     (select {C >> i % 16 & 1}|{i < R}|{i % 2}:B (any x (shuffle x)) (any y 0 (shuffle y)))
selected-shuffles:      (select p (shuffle[i ^ R] x) (any (shuffle[i ^ R] y) 0))
selected-as-a-whole:    (select e:Bx0 x (any y 0 (binary x y)))

[DAGCombiner::visitCONCAT_VECTORS, visitEXTRACT_SUBVECTOR] Halves.
halves-joined:          (Concat (Half x) (any (Half x|y) 0 poison))
operations-joined:      (Concat (op=binary x y|C) (op z|x u|D))
unary-joined:           (Concat (op=unary x) (op y))
shuffles-joined:        (Concat (shuffle x y) (shuffle x|z y))
choices-joined:         (Concat (select (op=cmp x y) x z) (select (op u y) u z))
operation-on-joined:    (binary (Concat x e=y|0|poison) (any (Concat z u|0) C))
half-of-operation:      (Half (any (binary e:Tx2 f:Tx2) (binary (Concat x y) C) (select q:Bx2 e:Tx2 f:Tx2)))
half-of-shuffle:        (Half (shuffle e:Tx2 (any f:Tx2 (Concat x y))))
half-replaced:          (shuffle[i if (i < e // 2) == Z else e + i % (e // 2)] f:Tx2 (Concat x poison))
shuffle-of-joined:      (shuffle (Concat x poison|y) (Concat z poison|0))
halves-combined:        (binary (Lower x) (Upper x))

[isHorizontalBinOp] Neighbours combined.
horizontal:             (add|sub|min|max (shuffle[2 * i] x y) (shuffle[2 * i + 1] x y))
horizontal-in-halves:   (add|sub (shuffle[i // g * g + 2 * i % g + i % g * 2 // g * e] x f=y|x)
                        (shuffle[i // g * g + 2 * i % g + i % g * 2 // g * e + 1] x f))
horizontal-shuffled:    (shuffle (add|sub (shuffle[2 * i + Z] x y) (shuffle[2 * i + 1 - Z] x y)))
horizontal-twice:       (op=add|sub (Even f=(op (shuffle[2 * i] x y) (shuffle[2 * i + 1] x y))) (Odd f))
neighbours:             (add|sub|mul x (shuffle[i ^ 1] x))
two-lanes:              (add|sub|mul (lane x {R & ~1}) (lane x {R | 1}))
horizontal-lanewise:    (let f=(Concat x y) (build (add (lane f {2 * j}) (lane f {2 * j + 1}))))
pyramid:                (lane (pyramid associative x) 0)
reduced-lanewise:       (fold[n] associative (lane x {j}))
reduced:                (reduce.min|reduce.max (any x (ext a) (Concat x y|C) (select p x C)))
complex-product:        (Zip (sub (mul a=(Even x) c=(Even y)) (mul b=(Odd x) d=(Odd y))) (add (mul a d) (mul b c)))
complex-accumulated:    (Zip (add|sub (Even z) (mul a=(Even|Odd x) (Even y))) (add|sub (Odd z) (mul a (Odd y))))
alternating:            (shuffle[i + i % 2 * e] (binary x y) (binary x y))

[DAGCombiner::visitINSERT_VECTOR_ELT, visitEXTRACT_VECTOR_ELT] Single lanes.
lane-moved:             (insert (any x 0 (insert x s 0)) (lane (any y x e:Tx2) R|0) {R + 1}|0|R)
lane-updated:           (insert x (any (binary (lane x e=0|R) (any s (lane y e))) (unary (lane x e=0|R))) e)
lane-chosen:            (insert x (select e:Bx0 (binary (lane x 0) (lane y 0)) (any (lane z 0) 0)) 0)
lane-of-operation:      (lane (any (binary x y|C) (unary x) (select p x y) (shuffle x y) (cmp x y|C)) 0|R)
lane-of-inserted:       (lane (as:U (any (insert x s R) (Splat s) (insert 0 s 0))) 0|1|R)
lane-by-index:          (lane (any x C (binary x y) (load m)) (and e:Ux0 {n - 1}))
inserted-by-index:      (insert x|0 s|C (and e:Ux0 {n - 1}))
inserted-twice:         (insert (insert x|0|poison|C s R) s|t|0|-1 {R + 1}|{R ^ 1}|0)
operation-on-inserted:  (binary (insert C|0 s R) (any (insert D t R) D))
built:                  (build (any _:Tx0 s s 0 C (lane x {j}) (lane y {j ^ R})))
built-from-operations:  (build (op=add|mul|sub (lane x {j}) (any s {C + j})))
built-from-pairs:       (shuffle[i % 2] (insert (insert poison s 0) t 1))
permuted-by-indices:    (let f=(and e:I {n - 1}) (build (lane x (lane f {j}))))
from-scalar:            (any (shuffle[n: i if i < e else -1] (as f:i32x0)) (shuffle[n: min(i, e)] (as f:i64x0) 0))

[TargetLowering::getVectorElementPointer] An index that is out of range gives poison, and must not reach other memory.
lane-if-in-range:       (select (ult e:Ux0 {n}) (lane x (Index e)) s|0)
inserted-if-in-range:   (select (ult e:Ux0 {n}) (insert x s (Index e)) x|y)
loaded-lane-by-index:   (select (ult e:Ux0 {n}) (lane (load m) (Index e)) s|0)
"""),
)  # fmt: skip
