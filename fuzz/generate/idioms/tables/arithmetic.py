"""Sums, products and quotients of integers."""

from iseldiff.fuzz.generate.idioms.notation import Table

TABLES = (
    Table("int", "any", """
[DAGCombiner::visitADD, visitSUB] Terms that cancel, and constants that move.
reassociated:           (add|sub (add|sub x C) (any y D (add|sub y D)))
from-constant:          (add|sub (sub C x) (any y D (sub D y)))
cancelling:             (any (sub (add|sub x y) x|y) (add (sub x y) (sub z|y x)) (sub x (add|sub y (add|sub x z))))
with-not:               (any (add (Not x) y|1|C) (sub x|C (Not y)) (add (add (Not x) y) 1) (Not (add|sub x y|-1)))
with-negated:           (add|sub x (any (Neg y) (shl (Neg y) K|k) (mul (Neg y) z) (and (Neg y) C)))
with-sign-bit:          (add|sub x|C (lshr|ashr (any y (Not y)) {w - 1}))
with-low-bit:           (add|sub C|x (any (zext (eq|ne (and y 1) 0)) (and (Sign y) 1) (sext (trunc:B y))))
without-wrapping:       (add|sub (ext (add[nuw/nsw] a C)) D|y)
wide-without-wrapping:  (ext:W (op=add|sub|mul|shl[nuw/nsw] x y|E))
scaled-sum:             (any (shl (add|or x C) K) (mul (add x C) D) (add (mul (add x C) D) E))
shared-factor:          (add|sub (mul x y|C) (any x (mul x z|D) (shl x K)))
sum-by-logic:           (any (add|sub (or x y) (and|xor x y)) (add (xor x y) (shl (and x y) 1)) (sub x (and x y|C)))
minus-extreme:          (any (sub (Extreme x y) x|y) (sub x (Extreme x y)) (add (Extreme x C) {-C}))
negated-extreme:        (Neg (any (Extreme x (Neg x)) (Abs x) (Extreme x y|0)))
shifted-operand:        (add|sub|and|or|xor x (shift y K))
extended-operand:       (add|sub x (any (ext a) (shl (ext a) 1|2|3|4|5) (shl (and y 255|65535|{ones(32)}) 1|2|4)))
address-like:           (add (add|or (shl x 1|2|3) y) C)

[DAGCombiner::foldABSToABD] Absolute values and differences.
absolute:               (any (Abs x) (Abs (ext a)) (ext (Abs a)) (Abs (Neg|Abs x)))
distance:               (Distance x y|y|C)
negated-distance:       (any (Neg (Distance x y)) (select (order x y) (sub y x) (sub x y)))
distance-of-extended:   (Abs (sub (ext a) (any (ext b) (ext b) C (ext e:U))))
distance-no-wrap:       (Abs (sub[nsw] x y))
distance-by-saturation: (or|add (usub.sat x y) (usub.sat y x))
accumulated-distance:   (add z (any (Distance x y) (zext (Distance a b))))
conditionally-negated:  (any (sub (xor x e=(Mask p)) e) (select p (Neg x) x) (mul x (or (Sign y) 1)))

[combineShiftToAVG] Averages, rounded down and up.
average-widened:        (trunc (shr (add (ext:W x) (ext:W y)) 1))
average-rounded:        (trunc (shr (any (add (add e=(ext:W x) f=(ext:W y)) 1) (sub (ext:W x) (Not (ext:W y)))) 1))
average-of-extended:    (shr (add (add (ext a) (any (ext b) C)) 0|1|1) 1)
average-by-logic:       (any (add (and x y) (shr (xor x y) 1)) (sub (or x y) (shr (xor x y) 1)))
average-by-halves:      (add (add (shr x 1) (shr y 1)) (and (and|or x y) 1))
average-no-wrap:        (shr (any (add[nuw/nsw] x y|C) (add[nuw/nsw] (add[nuw/nsw] x y) 1)) 1)
rounding-shift:         (shr (any (add x {1 << K - 1}) (add[nuw/nsw] x {1 << K - 1})) K)
rounding-shift-wide:    (trunc (shr (add (ext:W x) {1 << K - 1}) K))
rounding-narrow:        (trunc (shr (add x {1 << L - 1}) L))
accumulated-shift:      (add|or y (shr (any x (add x {1 << K - 1})) K))

[DAGCombiner::foldSubToUSubSat, detectSSatPattern] Saturation.
saturated-narrow:       (Saturate x)
saturated-shift:        (Saturate (shr (any x (add x {1 << L - 1})) L))
saturated-arithmetic:   (Saturate (arithmetic (ext a) (ext b)))
clamped:                (Clamp x {-S << K} {ones(K)})
clamped-anywhere:       (any (Clamp x C D) (Clamp x 0 E) (Extreme (Extreme x C) D) (Extreme (Extreme x y) x|z))
clamped-by-test:        (trunc (select (ugt|ult x {ones(v)}) (any x (Sign (Not|Neg x))) x|-1))
subtract-to-zero:       (any (select (ugt|uge x y) (sub x y) 0) (sub (umax x y) y) (sub x (umin x y)))
subtract-number-to-0:   (select (ugt|uge x C|{C - 1}) (add x {-C}) 0)
subtract-sign-to-zero:  (any (and (xor|add x SIGN) (Sign x)) (select (Negative x) (xor x SIGN) 0))
subtract-wide-to-zero:  (trunc (any (sub (umax (zext a) y) y) (sub (zext a) (umin (zext a) y)) (usub.sat (zext a) y)))
add-to-ones:            (any (select (Carry x y) -1 (add x y)) (add (umin x (Not y)) y)
                            (or (add x y) (Mask (Carry x y))))
add-number-to-ones:     (select (ugt|uge x {~C}|{-C}) -1 (add x C))
saturate-on-overflow:   (select (flag e=(add.o|sub.o|mul.o x y)) (any MAX MIN (xor (Sign (result e)) SIGN)) (result e))
saturating:             (add.sat|sub.sat (any x (ext a) (add.sat|sub.sat x C)) (any y D 1 (ext b)))
saturating-shift:       (shl.sat (any x (ext a) (shr x J)) K|k)
doubling-multiply-high: (Saturate (ashr (add (mul (sext a) (sext b)) 0|{1 << v - 2}) {v - 1}))

[DAGCombiner::visitMUL, combineShiftToMULH] Products.
times-near-a-power:     (mul x {(1 << K) + 1}|{(1 << K) - 1}|{1 - (1 << K)}|{-1 - (1 << K)}|{-1 << K})
times-two-powers:       (mul x {(1 << K) + (1 << J)}|{(1 << K) - (1 << J)}|{((1 << K % 5) + 1) * ((1 << J % 5) + 1)})
times-small:            (add|sub y|0 (mul x E|{-E}|{E + 20}|{3 * E}|Z))
times-a-bit:            (mul x (any (Bit k) (Flag p) (and y 1) (add (Bit k) 1|-1) (lshr y {w - 1})))
multiply-add:           (any (add|sub z|C (mul x y)) (Neg (mul x y)) (mul x (add|sub y 1)) (mul x (sub 1 y)))
multiply-long:          (add|sub z|0 (mul (ext a) (any (ext b) (zext|sext b) C (and y {ones(v)}) (shr y {w - v}))))
multiply-halves:        (mul (InRegister x) (any (InRegister y) (shr y {w // 2}) {C & ones(v)}))
multiply-high:          (High (any (Product x y) (mul (ext:W x) C) (mul (zext:W x) (sext:W y))))
multiply-high-and-low:  (all (any (trunc e=(Product x y)) (let e=(Product x y) (mul x y))) (High e))
multiply-fixed-point:   (trunc (shr (add (Product x y) 0|{1 << K - 1}) K|{w - 1}|{w + 1}))
high-of-extended:       (lshr|ashr (mul (ext a) (any (ext b) {C & ones(v)})) {v})
square:                 (any (mul x x) (and (mul x x) 2|3) (mul e=(sub (ext a) (ext b)) e))
sign-of-each-half:      (mul (and (lshr x {w // 2 - 1}) {1 | 1 << w // 2}) {ones(w // 2)})
widening:               (add|sub (ext a) (any (ext b) y (add|sub (ext b) (ext c))))
narrowed:               (trunc (binary (any x (ext a)) (any y C (ext b))))
high-half-of-sum:       (trunc (lshr (add|sub x y) {w - v}))

[TargetLowering::BuildSDIV, BuildUDIV] Division by constants.
by-number:              (div|rem x E|C|{-E})
by-power:               (div|rem x {1 << K}|{-1 << K}|{ones(K)}|{(1 << K) + 1}|SIGN)
by-variable-power:      (div|rem x (shl 1|{1 << K}|E k))
of-narrow:              (div|rem (any (ext a) (lshr x K) (and x {ones(K)})) (any E C (ext b)))
exactly:                (div[exact] (any (mul x E) (shl x K) x) E|{E << K}|{-E}|{1 << K})
quotient-and-remainder: (all (div x e=y|E|C) (any (rem x e) (sub x (mul (div x e) e))))
divisible:              (eq|ne (rem x E|C|{E << K}|{1 << K}|{-E}) 0|0|0|1|{E - 1}|D)
rounded-up:             (any (div (add x {E - 1}) E) (and (add x {ones(K)}) {-1 << K}) (mul (div x E) E))
toward-zero:            (ashr (any (add x (lshr (Sign x) {w - K})) (select (Negative x) (add x {ones(K)}) x)) K)
positive-remainder:     (select (Negative e=(srem x f=E|{1 << K})) (add e f) e)
by-one-of-two:          (div|rem x (select p {1 << K}|1|y {1 << J}|E))

[DAGCombiner::visitUADDO, combineCarryDiamond] Overflow.
overflow-tested:        (all (result e=(add.o|sub.o|mul.o x y|C|1|-1|2|x)) (any (flag e) (Not (flag e))))
overflow-only:          (flag (add.o|sub.o|mul.o (any x (ext a) (Not x) 0) (any y C {1 << K} (ext b))))
overflow-decides:       (Choose (flag e=(add.o|sub.o|mul.o x y|C|1)) z|D|x (any (result e) u))
carry-by-comparing:     (all e=(add x f=y|C|1|-1) (any (ult|ugt|uge e x|f) (eq|ne e|x 0|-1)))
borrow-by-comparing:    (all (sub x f=y|C) (ult|ugt|uge|eq x f))
carry-by-widening:      (all (trunc e=(add|sub (zext:W x) (zext:W y))) (High e))
overflow-by-widening:   (any (ne (High (Product x y)) 0) (eq|ne e=(arithmetic (ext:W x) (ext:W y)) (ext:W (trunc e))))
overflow-by-signs:      (Signed (and (xor e=(add|sub x y) x) (any (xor e y) (xor x y) (Not (xor x y)))))
with-carry:             (add|sub (any (add|sub x y|C) x) (Flag|Mask (any p (Carry z u) (ult|ule|ugt z u|D))))
with-zero-test:         (add|sub x|0|-1 (Flag|Mask (eq|ne y 0|-1|1)))
carry-chain:            (let e=(op=uadd.with.overflow|usub.with.overflow x y) f=(op (result e) (zext p))
                        (all (result f) (or|xor|add (flag e) (flag f))))
two-words:              (all (result e=(op=add.o|sub.o x y)) (add|sub (add|sub z u|0|C) (zext (flag e))))
carry-into-overflow:    (let e=(op=uadd.with.overflow|usub.with.overflow x y) f=(add.o|sub.o z (zext (flag e)))
                        (all (result e) (result f) (flag f)))
two-carries:            (add (add z (zext (Carry x y))) (zext (Carry (add x y) u)))
"""),
    Table("int", "scalar", """
[DAGTypeLegalizer::ExpandIntegerResult] Values in two registers.
pair-arithmetic:        (arithmetic (Join (shl (zext:W x) {w}) (zext:W y)) (any (ext:W z) C e:W))
pair-compared:          (cmp (Join (shl (zext:W x) {w}) (zext:W y)) (any (ext:W z) {C << w}|C|0|-1 e:W))
pair-by-words:          (Either (lt x y) (Both (eq x y) (ult|ule z u)))
pair-shifted:           (trunc (shift (Join (shl (zext:W x) {w}) (zext:W y)) (any K {w + K} (zext:W k))))
multiply-accumulate:    (all (trunc e=(add (add (Product x y) (ext:W z)) (ext:W u))) (High e))
"""),
)  # fmt: skip
