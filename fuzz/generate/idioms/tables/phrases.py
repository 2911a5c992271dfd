"""What programs say in several ways. Each entry is one spelling; its arguments are `x`, `y` and `z`."""

from iseldiff.fuzz.generate.idioms.notation import Table

PHRASES = Table("number", "any", """
Not:        (xor x -1)
Neg:        (sub 0 x)
Min:        (min x y)
Min:        (any (select (lt|le x y) x y) (select (gt|ge x y) y x))
Max:        (max x y)
Max:        (any (select (gt|ge x y) x y) (select (lt|le x y) y x))
Extreme:    (Min|Max x y)
Clamp:      (Min (Max x y) z)
Clamp:      (Max (Min x z) y)
Clamp:      (select (lt x y) y (any (Min x z) (select (gt x z) z x)))
Abs:        (abs x)
Abs:        (any (select (slt x 0|1) (Neg x) x) (select (sgt x 0|-1) x (Neg x)) (smax x (Neg x)))
Abs:        (any (abs x) (sub (xor x e=(Sign x)) e) (xor (add x e=(Sign x)) e))
Distance:   (sub (Max x y) (Min x y))
Distance:   (select (gt|ge x y) (sub x y) (sub y x))
Distance:   (trunc:x (Abs (sub (ext:W x) (ext:W y))))

# All ones if it is negative.
Sign:       (ashr x {bits - 1})
Sign:       (any (ashr x {bits - 1}) (sext:x (slt x 0)) (Neg (lshr x {bits - 1})))
Negative:   (any (slt x 0) (slt x 0) (ne (and x SIGN) 0) (ugt x {SIGN - 1}))
Positive:   (any (sgt x -1) (sgt x -1) (eq (and x SIGN) 0) (ult x SIGN))
Signed:     (Negative|Positive x)
Bit:        (shl 1 x)
LowMask:    (any (add (shl 1 x) -1) (Not (shl -1 x)) (lshr -1 (sub {bits} x)))

# From a condition to a value of T.
Mask:       (any (sext x) (sext x) (Neg (zext x)) (select x -1 0))
Flag:       (any (zext x) (zext x) (select x 1 0))
Choose:     (select x y z)
Choose:     (any (select x y z) (if x y z))
Either:     (any (or x y) (or x y) (select x 1 y))
Both:       (any (and x y) (and x y) (select x y 0))

Join:       (any (or x y) (or x y) (or[disjoint] x y) (add x y) (xor x y))
Blend:      (any (or (and x y) (and (Not x) z)) (xor (and (xor y z) x) z))
Rotate:     (any (fshl|fshr x x y) (or (shl x y) (lshr x (and (Neg y) {bits - 1}))))
InRegister: (any (ext:x (trunc:N x)) (shr (shl x {bits - v}) {bits - v}))
Cut:        (any (trunc x) (trunc x) _)
Widened:    (any (zext:W x) (zext:i64 x) (zext:i64 x) (sext:W x))
High:       (trunc (lshr|lshr|ashr x {w}))
Product:    (mul (ext:W x) (ext:W y))
Carry:      (any (ult (add x y) x|y) (flag (uadd.with.overflow x y)) (ugt x (Not y)))
Saturate:   (trunc:N (any (Clamp x NMIN NMAX) (Clamp x NMIN NMAX) (Min x NMAX) (smin (smax x 0) {ones(v)})))

# An operation that may promise not to wrap, a use that can profit from that, and values that may have been poison.
Promised:   (any (add|sub|mul[nuw/nsw] x y) (add|sub|mul[nuw/nsw] x y) (add|sub|mul x y))
Relying:    (any (order x 0) (order x 0|1|-1) (select (sgt|slt|sge|sle x 0) C D) (Extreme x 0))
Relying:    (any (ext:W x) (and x {ones(K)}|{-1 << K}) (shr x K) (Abs x) (order x 0) (order x C))
Arbitrary:  (freeze (any poison poison (shift x {bits + K}) (shift x x) (shl[nuw/nsw] x K)))
Index:      (any x (sub[nuw] {n - 1} x) (sub[nuw/nsw] R x) (add|mul|shl[nuw/nsw] x 1|2) (cttz[poison] x))

Even:       (shuffle[e // 2: 2 * i] x)
Odd:        (shuffle[e // 2: 2 * i + 1] x)
Lower:      (shuffle[e // 2: i] x)
Upper:      (shuffle[e // 2: i + e // 2] x)
Half:       (Lower|Upper x)
Concat:     (shuffle[2 * e: i] x y)
Zip:        (shuffle[2 * e: i // 2 + i % 2 * e] x y)
Reverse:    (shuffle[e - 1 - i] x)
Splat:      (shuffle[0] (insert poison x 0))
Spread:     (shuffle[R] x)
Sum:        (any (reduce.add x) (reduce.add x) (lane (pyramid add x) 0))
AnyOf:      (any (reduce.or x) (ne (bits x) 0))
AllOf:      (any (reduce.and x) (eq (bits x) -1))
""")  # fmt: skip
