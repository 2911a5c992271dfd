"""Vectors of integers: lanes that change their width, reductions and masks."""

from iseldiff.fuzz.generate.idioms.notation import Table

TABLES = (
    Table("int", "vector", """
[matchPMADDWD, performVecReduceAddCombine] Sums of products and of differences.
pairs-multiplied:       (add (Even e=(mul (ext a:Nx2) (any (ext b:Nx2) (sext b:Nx2) {C >> w - v}))) (Odd e))
pairs-of-products:      (add (mul (ext (Even a:Nx2)) (ext (Even b:Nx2))) (mul (ext (Odd a)) (ext (Odd b))))
pairs-saturated:        (Saturate (add (mul (zext (Even a:i8x2)) (sext (Even b:i8x2)))
                            (mul (zext (Odd a)) (sext (Odd b)))))
pairs-added:            (add x|0 (any (add (ext (Even a:Nx2)) (ext (Odd a))) (add (Even e=(ext a:Nx2)) (Odd e))))
pairs-in-place:         (add (any (InRegister x) (and x {ones(w // 2)})) (shr x {w // 2}))
halves-added:           (add|sub (ext (Lower a:Nx2)) (ext (Upper a)))
dot-product:            (Sum (any e=(mul (ext a) (any (ext b) (zext|sext b) E)) (add x (mul (ext a) (ext b)))))
dot-product-of-bytes:   (Sum (mul (zext|sext e:i8) (any (zext|sext f:i8) {C % 256} {C % 256 - 128})))
sum-of-distances:       (Sum (any (Abs (sub (ext e:i8) (ext f:i8))) (zext (Distance a b))))
sum-of-extended:        (Sum (any (ext a) (add (ext a) (ext b)) (ctpop x) (select p (ext a) 0) (Concat x 0|y)))
two-sums:               (op=add (Sum (any x (ext a))) (any (Sum y) (op (Sum y) s)))
reductions-combined:    (any (and (reduce.and x) (reduce.and y)) (min (reduce.min x) (reduce.min y))
                            (or (reduce.or x) s))
reduction-resized:      (any (ext:W (reduce.add|reduce.min|reduce.max x)) (trunc (reduce.add|reduce.mul|reduce.max x)))
reduction-tested:       (cmp (reduce.or|reduce.and|reduce.xor|reduce.min|reduce.max (any x (and x C) (Mask p))) 0|-1)
widening-upper:         (arithmetic (ext (Upper a:Nx2)) (any (ext (Half b:Nx2)) (Splat (ext e:Nx0)) (ext (Spread b)) E))
widening-shift:         (shl (ext (any a (Upper a:Nx2))) {v}|L)

[combineVectorSignBitsTruncation, performUzpCombine] Packing and unpacking.
packed:                 (Concat (trunc x) (any (trunc y) b 0))
packed-saturated:       (any (Concat (Saturate x) (Saturate y)) (Saturate (Concat x y))
                            (shuffle (Saturate x) (Saturate y)))
packed-upper:           (Concat (trunc (shr x e={w - v}|L)) (trunc (shr y e)))
packed-by-shuffle:      (shuffle[2 * i + Z] (as:H (any x (shr x K) (and x {ones(K)}))) (as:H (any y (shr y K))))
packed-masks:           (trunc (any (Mask p) (Concat (Mask p) (Mask q)) (Sign x)))
unpacked:               (as (Zip (any a:H (Half a:Hx2)) (any 0 b:H)))
unpacked-with-signs:    (as (Zip a:H (Sign a)))
extended-part:          (any (ext (Half|Even|Odd a:Nx2)) (ext (shuffle[n: i + n * R] e:Nx4)) (Half (ext a:Nx2)))
extended-shuffle:       (any (ext (shuffle a b|0)) (shuffle (ext a) (any (ext b) 0)) (trunc (shuffle x y)))
extended-lanewise:      (build (ext (lane a:N|Nx2 {j}|{j + Z})))
truncated-lanewise:     (build (trunc (lane x {j})))
shift-in-other-lanes:   (any (as (shift (as:U x) 8|16|32|K)) (shuffle (shift x 8|{w // 2}|K))
                            (shift (shuffle x y|0) 8|K))
shift-by-splat:         (any (shift x (Splat k:Tx0)) (shift x (Spread k)) (Rotate x (Splat s))
                            (fshl|fshr x y (Splat s)))
shift-by-lanes:         (any (shift x {(K + i * E) % w}) (mul x {1 << (K + i) % w}) (Rotate x {K + i})
                            (div x {1 << i % w}))
shift-by-either-splat:  (shift x (select p (Splat k:Tx0) (Splat l:Tx0)))
mask-of-lanes:          (logic (any x (shuffle x y)) {-(C >> i % 16 & 1)}|{255 << 8 * i % w}|{-(i == R)})
merged-shuffles:        (or (shuffle x 0) (shuffle y 0))
lane-extended:          (any (ext:W (lane x R)) (and (zext:W (lane x R)) C) (trunc (shr (lane x R) K|8|{w // 2})))
lane-from-narrow:       (insert x|0 (any (ext e:Nx0) (trunc e:Wx0) (trunc (lane e:W R))) R|0)
sequence:               (binary (any x (Splat s)) {C + i * E})

[combineBitcastvxi1, combineSetCCMOVMSK] Masks as integers, and as a whole.
signs:                  (bits (Signed (any x (shl x K) (Not x) (logic x y) (Mask p) (as:U x))))
mask-as-bits:           (any (bits p) (zext:i32|i64 (bits (any p (logic p q)))) (bits (Concat p q|0)))
any-or-all:             (AnyOf|AllOf (any p (eq|ne x y|0) (Signed x) (Not p) (Half p) (shuffle p) (Both|Either p q)))
any-of-bits:            (AnyOf|AllOf (eq|ne (and x C|y|{1 << K}|SIGN) 0))
any-of-other-lanes:     (AnyOf|AllOf (Signed (as:U (any (Mask p) x (Sign x)))))
mask-tested:            (cmp (any (bits p) (and (bits p) C|{1 << R}) (shift (bits p) 1|R)) 0|-1|C)
mask-counted:           (any (ctpop|cttz|ctlz (bits p)) (Sum (Flag|Mask p)) (reduce.xor p))
first-of-mask:          (reduce.min|reduce.max (select p {i} {n}|0|-1))
equal-as-a-whole:       (eq|ne (bits (any x (logic x y))) (any 0 -1 (bits y)))
mask-from-bits:         (let q=(as:B (trunc:i8|i16 e:i32x0)) (any (ext q) (select q x y|0)))
mask-from-tested-bits:  (eq|ne (and (Splat s) {1 << i % w}) 0)
mask-of-first-lanes:    (select (ult|ule|slt (add (Splat s) {i}) (Splat t)) x y|0)
mask-of-other-width:    (select (any (cmp a b|0) (cmp e:W f:W) (logic (cmp a b) (cmp z u)) (cmp e:F f:F)) x|-1 y|0)
mask-extended:          (any (ext (cmp a b|C)) (ext (cmp e:W C)) (ext (logic (cmp x y) (cmp a b))))
mask-shuffled:          (select (any (shuffle p q|0) (Splat e:Bx0) (insert p e:Bx0 R) (Half q:Bx2)) x y)
mask-in-other-lanes:    (as (Blend (as:U (Mask p)) (as:U x) (as:U y)))
"""),
    Table("condition", "vector", """
[X86TargetLowering::lower1BitShuffle] Vectors of conditions.
masks-shuffled:         (any (shuffle x y|0) (Concat|Zip x y|0) (Half|Reverse x) (shuffle[i + R] x 0))
mask-inserted:          (insert x|0 (any s 1 0 (lane y R)) R|0)
mask-arithmetic:        (as (any (binary (bits x) (bits y)) (shift (bits x) 1|R) (Not (bits x))))
mask-reduced:           (reduce.add|reduce.mul|reduce.min|reduce.max|reduce.xor x)
mask-through-memory:    (any (store x m) (logic (load m) x))
"""),
)  # fmt: skip
