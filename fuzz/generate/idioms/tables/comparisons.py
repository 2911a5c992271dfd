"""Comparisons of integers, and what is chosen by them."""

from iseldiff.fuzz.generate.idioms.notation import Table

TABLES = (
    Table("int", "any", """
[TargetLowering::SimplifySetCC] Comparisons that can do without an operation, or with a cheaper constant.
at-an-end:              (cmp x MIN|MAX|{MIN + 1}|{MAX - 1}|1|-1)
near-a-power:           (cmp x {1 << K}|{ones(K)}|{-1 << K}|{~(1 << K)}|{E << 12}|{(E << 12) + 1}|{-E << 12})
of-extended:            (cmp (ext a) (any (ext b) (zext|sext b) C NMAX NMIN {NMAX + 1} y))
of-truncated:           (cmp (any (trunc x) (trunc[nuw/nsw] x) (trunc (shr x K))) (any C 0 (trunc y)))
of-masked:              (cmp (and x C|{ones(K)}|{-1 << K}|{ones(J) << K}) 0|0|C|D|{1 << K})
all-bits-of:            (eq|ne (and|or x e=y|C|{1 << K}) e|x)
all-of-a-bit:           (eq|ne (and x e=(any (Bit k) (and y (Neg y)) (lshr SIGN k) (and y 1))) e)
of-shifted:             (cmp (any (shift x K|k) (shl[nuw/nsw] x K) (and (shift x K) C)) 0|0|D|y|-1)
of-arithmetic:          (cmp (any (add|sub|xor x y|C) (op=add|sub[nuw/nsw] x y|C)) 0|0|x|y|D|-1)
of-negated:             (cmp (any x (Neg|Not x)) (any (Neg|Not y) (sub[nsw] 0 y) (Neg (or y 1)) (Neg (shl y K))))
of-both-offset:         (cmp (op=add|sub|xor|mul x z|C) (op y z|C))
of-extreme:             (cmp (any (Extreme x y|C) (Abs x) (add.sat|sub.sat x y)) x|y|0|D)
of-choice:              (cmp (any (select p C|x D) (Mask|Flag p) (Sign x)) 0|C|D|-1|1)
of-product:             (eq|ne (any (mul[nuw/nsw] x y|E) (mul x E) (div x y|E)) 0|C)
fits:                   (any (ult|uge (add x {1 << K - 1}) {1 << K}) (eq|ne (InRegister x) x) (eq|ne (shr x K) 0|-1))
fits-negated:           (ult|ugt|uge (add x {-1 << K - 1}) {-1 << K})
in-range:               (any (ult|ugt (add x {-C}) E|D) (Both (ge|gt x C) (le|lt x {C + E}|D)))
narrow-in-range:        (cmp (and (add|sub (zext a) E|C) {ones(v)}) E|D)
three-way:              (any (three-way:U x y|0) (sub (zext (gt x y)) (zext (lt x y))) (cmp (three-way:U x y) 0|1|-1))
three-way-selected:     (select (lt|eq x y) -1|0 (any (zext (ne|gt x y)) (select (gt|lt x y) 1 0|-1)))
signum:                 (or (Sign x) (any 1 (zext (ne|sgt x 0)) (lshr (Neg x) {w - 1})))

[DAGCombiner::foldLogicOfSetCCs, emitConjunction] Several comparisons.
against-the-same:       (Both|Either (op=cmp x e=0|-1|z|C) (op y e))
same-operands:          (any (Both|Either (cmp x y) (any (cmp x y) (cmp y x))) (xor (cmp x y) (cmp x y)))
one-of-two:             (any (Either (eq x C) (eq x e={C + (1 << K)}|{-C}|{C ^ 1 << K}|D))
                            (Both (ne x C|0) (ne x {-C}|-1)))
two-conditions:         (Both|Either (cmp x y|E|C) (cmp z u|{-E}|0|31|32|-31|-32))
three-conditions:       (Both|Either (Both|Either (cmp x y|E) (any p (Not p))) (cmp z u|C))
two-pairs:              (Both|Either (Both|Either p (cmp x y)) (any (Both|Either q r) (Not (Both|Either q r))))
two-bits:               (Both|Either (eq|ne (and x {1 << K}|C) 0) (eq|ne (and x|y {1 << J}|D) 0))
all-equal:              (eq|ne (fold[G // 2 + 1] or (xor|xor|sub _ _)) 0)
signs-differ:           (any (xor|eq|ne (Signed x) (Signed y)) (Signed (logic x y)))
flags-combined:         (binary (Mask|Flag p) (any (Mask|Flag q) x C))
flags-shared:           (all (Choose (cmp x e=y|C) z u) (any (cmp x e) (cmp e x) (sub x e) (sub e x)))
flags-nearly-shared:    (Choose (order x E) y (Choose (order|eq x {E + 1}|{E - 1}|{E + 2}|E) z u))

[DAGCombiner::foldSelectOfConstants, SimplifySelectCC] Choices that need no branch and no move.
of-numbers:             (select p C {C + 1}|{C - 1}|{C + (1 << K)}|{~C}|{-C}|{C + E}|D|0|-1)
of-power-or-zero:       (any (select p {1 << K}|-1|1 0) (select p 0|-1 {1 << K}|x))
by-sign:                (select (Signed x) y|C|x|-1|0 0|-1|D|z)
by-sign-of-other-width: (select (any (Signed a) (Signed e:W)) y|C|{1 << K} 0|-1|D)
by-zero:                (select (eq|ne x 0) -1|0|1|C|y x|y|-1|D)
by-low-bit:             (select (eq|ne (and x 1) 0|1) y (binary y z|C))
or-identity:            (any (binary x (select p y|C 0|-1|1)) (binary (select p 0|-1|1 y) x))
or-unchanged:           (any (Choose p (binary x y|C|1) x) (Choose p x (shift x k|K)))
stepped:                (select p x|C (any (add y|x 1|-1) (Not|Neg y|x)))
of-the-compared:        (select (cmp x C) x|C|{C + 1}|{C - 1}|y x|C|{C + 1}|{C - 1}|{-C})
of-what-is-equal:       (select (eq|ne x e=y|C|0) e|x|z (any x z (binary x z) (add x {-C})))
of-the-difference:      (select (cmp x y) (any (sub x y) (sub y x)) (any 0 z (sub y x) (Neg (sub x y))))
extreme-of-inverted:    (select (order x y|C) (Not x) (any (Not y) {~C}))
extreme-resized:        (any (select (order a b) (ext a) (ext b)) (select (order x y) (trunc x) (trunc y)))
extreme-with-zero:      (any (Extreme x 0|-1|1) (and|or x (Sign (any x (Not x)))))
nested:                 (any (select p (select q x y) y|x|z) (select p x (select q|p x|z y)))
of-like-operations:     (select p (op=binary x y|C) (op x|z z|y|D))
then-operation:         (any (binary (select p C D) E|x) (ext (select:N p C|a D)) (div|rem E|x (select p C D)))
by-frozen:              (Choose (freeze (cmp x y|C|MIN|MAX)) z x|u)
two-by-one-condition:   (all (select p x y) (select (any p (Not p)) y|z x|u))
offset-by-the-compared: (select (cmp x C) (add (add x y) {-C}|{-C - 1}|{-C + 1}) (any z (add (add x u) {-C})))
choice-then-sum:        (any (add|sub y (select p C|-1|0 1|-1)) (Neg (select p (Neg x) y|C))
                            (sub C (select p (Neg x) x)))
choice-compared-again:  (select (eq|ne e=(select p C D) C|D|E) x y|e)
narrow-decides-wide:    (select (cmp e=(binary a b|C) 0|D) (ext e) (any y (ext a) 0))
"""),
    Table("int", "scalar", """
[TypePromotion, CodeGenPrepare] Narrow values and conditions that cross blocks.
promoted:               (if (cmp e=(binary (binary x E|y) C) D|z) (zext:W e) (ext:W x))
wrapping-range:         (if (ult|ugt|ule (add|sub x E|C) D|{-E}) y (binary x z))
branch-on-bit:          (if (eq|ne (and (any x (shift x J) (Not x) (ext a) (trunc e:W)) {1 << K}|SIGN) 0) y z)
branch-then-use:        (if (cmp x e=C|E|{1 << K}) (any (sub x e) (shr x K) (add x {-E})) y|e)
branch-on-both:         (if (Both|Either p q) (store x m) y)
branch-twice:           (if (cmp x e=y|E) z (if (cmp x e|{E + 1}) u C))
field-in-other-block:   (let e=(shr x K) (if p (and e {ones(J)}) (ext (trunc e))))
"""),
    Table("condition", "any", """
[DAGCombiner::foldBoolSelectToLogic] Arithmetic on conditions.
boolean-select:         (select x y|0|1|x (any z 0 1 (Not y)))
boolean-arithmetic:     (binary (any x (Not x)) (binary y z))
boolean-comparison:     (cmp x (any y (Not y) 0 1))
"""),
)  # fmt: skip
