"""Floats. The function's fast-math flags, if it has any, go on most of these operations."""

from iseldiff.fuzz.generate.idioms.notation import Table

COMPLEX = Table("float", "vector", """
[ComplexDeinterleavingGraph::identifyReassocNodes] Sums and products of complex numbers, with terms that may recur.
complex-terms:          (let a=(Even x) b=(Odd x) c=(Even y) d=(Odd y) (with[reassoc,contract] (any
                            (Zip (op=add|sub (on=add|sub a c) c) (op (on b d) d))
                            (Zip (op=add|sub (on=add|sub a c) (Even z)) (op (on b d) (Odd z)))
                            (Zip (op=add|sub (sub a d) a) (op (add b c) b)))))
complex-products:       (let a=(Even x) b=(Odd x) c=(Even y) d=(Odd y) (with[reassoc,contract] (let
                            e=(sub|sub|add (mul a c) (mul b d)) f=(add|add|sub (mul a d) (mul b c)) (any
                            (Zip (op=add|sub e a) (op f b)) (Zip (add e e) (add f f)) (Zip (fneg f) e)))))
""")  # fmt: skip

TABLES = (
    Table("float", "any", """
[combineMinNumMaxNum, combineSelect] Choices by comparison, where NaNs and the sign of zero decide.
extreme:                (any (select (order x y) x y) (select (order x y) y x))
extreme-with-number:    (any (select (order x e=C|E|0.0|-0.0) x e) (select (order x e=C|E|0.0|-0.0) e x))
extreme-with-zeros:     (any (select (order x 0.0|-0.0) x 0.0|-0.0) (select (order x 0.0|-0.0) 0.0|-0.0 x))
extreme-negated:        (select (order x e=y|C) (fneg x) (fneg e))
extreme-resized:        (any (select (order a b) (ext a) (ext b)) (select (order (ext a) C) a C)
                            (trunc (Extreme (ext a) y)))
extreme-unless-nan:     (select (uno|ord x x|y|0.0) y|x (Extreme x y))
extreme-of-special:     (min|max (any x (float e:U) (fabs x)) inf|-inf|nan|0.0|-0.0|C|x)
clamped:                (any (Clamp x C|0.0|-1.0 D|1.0) (Extreme (Extreme x C|y) D|z))
absolute:               (any (select (order x 0.0|-0.0) (any (fneg x) (sub 0.0 x)) x) (select (order x 0.0) x (fneg x)))
of-what-is-equal:       (any (select (eq|ne x e=y|0.0|-0.0|C) e x|z) (select (eq|ne x e=y|0.0|-0.0|C) x|z e))
of-numbers:             (select (any p (cmp x y)) C|1.0|-1.0 D|0.0|-0.0|{-C})
or-identity:            (any (binary x (select p y 0.0|-0.0|1.0)) (binary x (select p 0.0|-0.0|1.0 y)))
or-unchanged:           (Choose p (any (binary x y) (unary x)) x|0.0)
decides-integers:       (select (cmp x y|0.0) e:U|I (any f:e 0 -1 (add e 1)))
mask-of-comparison:     (any (as (and (sext:I (cmp x y)) (as:I z|1.0))) (float (ext:I (cmp x y))) (float (cmp x y)))
root-guarded:           (select (order x 0.0|-0.0) nan|0.0|x (sqrt x))

[TargetLowering::SimplifySetCC, expandIS_FPCLASS] Tests.
of-special:             (cmp (any x (fabs x) (fneg x)) inf|-inf|0.0|-0.0|nan|x)
of-negated:             (cmp (fneg|fabs x) (any (fneg|fabs y) C x))
of-difference:          (cmp (sub x y) 0.0)
of-resized:             (any (cmp (ext a) (any (ext b) C E 0.1)) (cmp (trunc x) C|b))
of-converted:           (cmp (float e:U) (any C E 0.5 0.0 (float f:e)))
two-tests:              (Both|Either (cmp x y|C|0.0) (cmp x|z y|u|D|{-C}))
same-bound:             (Both|Either (op=order x z) (op y z))
either-nan:             (Both|Either (ord|uno x x|0.0) (any (ord|uno y y|0.0) (cmp x y)))
with-integer-test:      (Choose (Both|Either (cmp x y) (cmp e:U C)) z u)
in-class:               (is.fpclass:B (any x (fneg|fabs x) (ext a))
                            {C & 1023}|{3 << K % 9}|{1023 ^ 3 << K % 9}|516|504:i32x0)
is-whole:               (eq|ne (rounding x) x)
is-small:               (order (any (fabs x) x) (as {1 << 10}|{1 << 23}|{1 << 52}:I))
in-either-class:        (Both|Either (is.fpclass:B x {C & 1023}:i32x0)
                            (any (is.fpclass:B x {D & 1023}:i32x0) (cmp x 0.0)))
decides-twice:          (all (select e=(cmp x y) z u) (select (any e (cmp x y) (cmp y x)) f:U g:f))
test-of-bits:           (cmp (any (as:I x) (and (as:I x) {SIGN - 1}) (and (as:I x) (as:I inf))) (any 0 -1 (as:I inf)))

[DAGCombiner::visitFCOPYSIGN, foldBitcastedFPLogic] Signs.
sign-by-logic:          (as (any (xor|or|add (as:I x) SIGN) (and (as:I x) {SIGN - 1}|SIGN|C)))
sign-copied-by-logic:   (as (Blend SIGN:I (as:I x) (as:I y|1.0)))
sign-flipped-by:        (as (xor (as:I x) (and (as:I y) SIGN)))
sign-copied:            (copysign (any x C (fneg|fabs x) (copysign x z)) (any y D (fneg|fabs y) (copysign z y)))
sign-of-other-width:    (copysign x|1.0 (any (ext a) (trunc e:W)))
sign-then-resized:      (any (trunc (copysign x y)) (ext (fneg|fabs a)) (fneg|fabs (trunc x)))
sign-as-bits:           (any (lshr|ashr (as:I x) {w - 1}) (logic (as:I (fneg|fabs x)) C)
                            (fneg|fabs (as (binary e:I C))))
sign-selected:          (select (Signed (as:I x)) e=C|y (fneg e))
times-sign:             (mul x (select (order x|y 0.0) 1.0|-1.0 -1.0|1.0))

[TargetLowering::getNegatedExpression, DAGCombiner::visitFADDForFMACombine] Negations that move, and fused products.
negated-result:         (any (fneg (binary x y|C)) (sub 0.0|-0.0 (binary x y|C)) (fneg (unary x)))
negated-operands:       (binary (any x (fneg x)) (any (fneg y) (fneg (mul y z|C)) (sub 0.0|-0.0 y)))
negated-choice:         (fneg|fabs (select p (any (fneg x) C) (any (fneg y) y D)))
with-identity:          (any (binary x 0.0|-0.0|1.0|-1.0|2.0|-2.0|0.5|x) (binary 0.0|-0.0|1.0|-1.0 x))
product-and-sum:        (any (add|sub (mul x y) z) (sub z (mul x y)) (sub (fneg (mul x y)) z)
                            (add|sub z (mul x -2.0|2.0)))
two-products:           (add|sub (any (mul x y) (fma x y (mul z u))) (any (mul z u) (ext (mul a b))))
fused:                  (fma|fmuladd (any x (fneg x)) (any y (fneg y) C 1.0 -1.0 0.0) (any z (fneg z) x 0.0 -0.0 D))
fused-negated:          (fneg (fma (any x (fneg x)) y (any z (fneg z))))
fused-long:             (fma|fmuladd (ext a) (ext b) z)
interpolated:           (any (add (mul x z) (mul y (sub 1.0 z))) (mul (add|sub x 1.0|-1.0) y))
reassociated:           (arithmetic (arithmetic x C|y) (any D x y (mul x D) (add x x)))
divided:                (any (div x {2.0 ** K}|{2.0 ** -K}|E) (all (div x z) (div y|1.0 z)) (div x|1.0 (sqrt x|y)))
distance:               (any (fabs (sub x y)) (order (fabs x) (fabs y)))
by-power-of-two:        (mul|div x|C (uitofp (shl 1|2 k:U|I)))
remainder:              (frem x 1.0|2.0|{2.0 ** K}|{-2.0 ** K}|0.5)
power:                  (powi x 2|3|-1|-2|4|0|1|5:i32x0)
scaled:                 (ldexp x|1.0 (any e:i32 E:i32 {-E}:i32 (ext:i32 f:i8|i16)))

[DAGCombiner::visitFADD, visitFMUL, combineRepeatedFPDivisors] Rewrites that only flags permit.
like-terms:             (with[reassoc,nsz] (add|sub (any x (mul x C) (add x x)) (any x (add x x|y) (mul x D) (fneg x))))
constants-gathered:     (with[reassoc,nsz] (any (arithmetic (arithmetic x C) D) (fma (any x (mul x C)) D (mul x E))))
fused-chain:            (with[contract,reassoc|contract] (add|sub (any (fma x y (mul z u)) (fneg (mul x y))) _))
by-reciprocal:          (with[arcp] (any (div x C|E) (add (div x z) (div y z))))
without-nans:           (with[nnan,nsz|nnan] (select (cmp x e=y|0.0|C) (any x (fneg x)) (any e (fneg e))))

[DAGCombiner::visitFP_ROUND, visitSINT_TO_FP] Conversions.
computed-wider:         (trunc (any (binary (ext a) (any (ext b) C)) (unary (ext a)) (fma (ext a) (ext b) (ext c))))
resized-twice:          (any (trunc (trunc e:W)) (ext (trunc x)) (trunc (ext:W x)) (trunc (ext:W a)) (ext:W (ext a)))
through-integer:        (sitofp|uitofp|float (int:U|I x))
through-float:          (fptosi|fptoui|int|int.sat:U|I (float e:U|I))
converted-then-resized: (any (trunc (float e:U)) (ext (float:N e:U)) (int (any (ext a) (trunc x))))
of-partly-known:        (float (any (ext:I|i64 e:i8|i16|i32) (and e:U {ones(K)}|255) (shr e:U K|1) (trunc:U e:i64)))
of-mask:                (float (and (sext:I p) C))
to-fixed-point:         (int|int.sat (mul x {2.0 ** K}|{2.0 ** w}|{2.0 ** -K}))
from-fixed-point:       (any (div (float e:U|I) {2.0 ** K}|{2.0 ** w}) (mul (float e:U|I) {2.0 ** -K}))
rounded-to-integer:     (any (int|int.sat (rounding x)) (lrint|lround:i32|i64 x) (int (add x (copysign 0.5 x))))
rounded-twice:          (rounding (any (rounding x) (float e:U) (fneg x) (add x 0.5)))
saturated:              (trunc:i8|i16|i32 (Clamp (int|fptosi:i32|i64 x) {-S << 8 * G - 1} {ones(8 * G - S)}))
saturated-anywhere:     (any (Clamp (int:U x) {-S << K} {ones(K)}) (umin (fptoui:U x) {ones(K)}) (smax (int.sat x) 0))
clamped-then-converted: (int (Clamp x {-S * 2.0 ** K} {2.0 ** K - 1}))
converted-if-in-range:  (select (order x {2.0 ** K}|0.0) (int:I x) MAX|MIN|0)
converted-then-cut:     (any (trunc:i8|i16 (int|int.sat:i32|i64 x)) (zext|sext:i64 (int|int.sat:i8|i16|i32 x)))
exponent-bits:          (as (any (shl (ext:I e:i8|i16) {w - 16}|23|52) (add (as:I x) (shl e:I 10|23|52))))
"""),
    Table("float", "vector", """
[isAddSubOrSubAdd, ComplexDeinterleavingPass] Lanes that alternate, as those of complex numbers do.
add-and-subtract:       (shuffle[i + (i + Z) % 2 * e] (sub f=(any x (mul x z)) y) (add f y))
fused-alternating:      (shuffle[i + (i + Z) % 2 * e] (fma x y (fneg z)) (fma x y z))
conjugate:              (any (shuffle[i + i % 2 * e] x (fneg x)) (mul x {1.0 - i % 2 * 2})
                            (as (xor (as:I x) {i % 2 * SIGN})))
complex-rotated:        (Zip (sub|add (Even x) (Odd y)) (add|sub (Odd x) (Even y)))
negated-lanes:          (fma x y (any (shuffle (fneg z)) (Splat (fneg s)) (insert poison (fneg s) 0)))
reduced-in-order:       (vector.reduce.fadd|vector.reduce.fmul (any s 0.0:Tx0 -0.0:Tx0 1.0:Tx0) (any x (mul x y)))
lane-converted:         (any (int (lane x 0|R)) (float (lane e:U|I 0|R)) (ext (lane a R)) (trunc (lane x R)))
half-converted:         (any (ext (Half a:Nx2)) (float (Half|Even e:Ux2)) (Concat (trunc x) (any (trunc y) 0.0)))
converted-with-zeros:   (Concat (int:i32 x) 0)
converted-lanewise:     (any (build (float (lane e:U {j}))) (build (int (lane x {j})))
                            (build (ext (lane a:Nx2 {j * (1 + Z)}))))
"""),
    *[COMPLEX] * 3,
)  # fmt: skip
