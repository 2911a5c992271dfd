"""What stands before an idiom and after it. Combines ask what is known of an operand, and wanted of a result."""

from iseldiff.fuzz.generate.idioms.notation import Table

# Each gives a value of T, or else a condition.
OPERANDS = (
    Table("int", "any", """
extended:           (ext a)
zero-extended:      (zext a)
sign-extended:      (sext a)
in-register:        (InRegister x)
truncated:          (trunc e:W)
masked:             (and x {ones(K)}|{-1 << K}|C|1)
with-bits-set:      (or x 1|SIGN|C|{1 << K})
shifted:            (shift x K)
halved:             (shr x 1)
sign:               (any (Sign x) (lshr x {w - 1}))
from-condition:     (Mask|Flag p)
one-of-two:         (select p C|x D|0)
inverted:           (Not|Neg x)
offset:             (any (add x 1|-1|C) (add[nuw/nsw] x y|E) (sub C x))
power-of-two:       (any (Bit k) (lshr SIGN k) (and x (Neg x)) (shl {1 << K} k))
bounded:            (any (Extreme x C) (urem x E) (unary x))
frozen:             (freeze (binary x y|C))
from-float:         (any (as e:F) (int:T e:F))
"""),
    Table("float", "any", """
negated:            (fneg|fabs x)
extended:           (ext a)
truncated:          (trunc e:W)
from-integer:       (float e:U|I)
from-bits:          (as e:I)
one-of-two:         (select p C|x D|0.0)
computed:           (any (binary x y|C) (unary x))
"""),
    Table("number", "scalar", """
from-lane:          (lane (any (as e:i64x0) (as e:i128x0)) 0|1|R)
from-another-block: (if p x C|y)
"""),
    Table("number", "vector", """
splat:              (any (Splat s) (Spread x) (Splat (load:Tx0 m)))
shuffled:           (any (shuffle x) (shuffle x y|0))
half:               (Half e:Tx2)
concatenated:       (Concat (Lower x) (any (Half y) 0 poison))
reinterpreted:      (as (any (as:U x) (binary e=(as:U x) C) (shuffle (as:U x))))
inserted:           (insert x|0|C s R)
"""),
    Table("condition", "any", """
compared:           (cmp x y)
compared-to-number: (cmp x C)
compared-to-zero:   (cmp x 0)
equal:              (eq|ne x y|0)
ordered:            (order x y)
sign-tested:        (Signed x)
bit-tested:         (eq|ne (and x {1 << K}|1|y) 0)
lowest-bit:         (trunc:B x)
combined:           (any (Either|Both p q) (xor p q|1))
"""),
)  # fmt: skip

USERS = (
    Table("int", "any", """
tested:             (cmp x 0|0|-1|1|C|y)
tested-for-zero:    (eq|ne x 0)
tested-for-sign:    (Signed x)
kept-and-tested:    (all x (cmp x 0|0|-1|1))
decides:            (Choose (cmp x 0|0|-1|C) y|x|C z|0|D)
truncated:          (trunc:N|N|N|B x)
extended:           (ext:W x)
extended-from:      (binary (ext a) y|C)
partly-demanded:    (and x {ones(K)}|{1 << K}|{-1 << K}|C|255)
shifted:            (shift x K|K|{w - 1}|k)
upper-part:         (trunc (shr x {w - v}|K))
as-amount:          (shift y (and x {w - 1}))
combined:           (binary x y|C)
inverted:           (Not|Neg x)
converted:          (float x)
as-float:           (binary (as:F x) (as:F y))
saturated:          (Saturate x)
stored-in-part:     (store (trunc x) m)
selects:            (select p y|C|0 z|D|-1)
counted:            (add|sub x (Flag|Mask p))
"""),
    Table("int", "scalar", """
in-another-block:   (if (cmp y|x 0|C) (binary x z) x|z)
extended-elsewhere: (if q (ext a) y)
as-index:           (load:U (at:U m (ext:i64 (any (and x 15) (trunc:i8 x) (shr x {w - 4})))))
branches:           (if p (store y m) z)
"""),
    Table("float", "any", """
tested:             (cmp x 0.0|C|y|x)
negated:            (fneg|fabs x)
combined:           (binary x y|C)
resized:            (any (trunc x) (ext:W x))
converted:          (int|int.sat x)
as-bits:            (any (as:I x) (Signed (as:I x)))
selects:            (select p y|C z|0.0)
"""),
    Table("number", "vector", """
one-lane:           (lane x 0|R|R)
two-lanes:          (binary (lane x R) (lane x {R + 1}))
half:               (Half|Even|Odd x)
widened:            (Concat|Zip x y|0|x)
shuffled:           (any (shuffle x) (shuffle x y|0) (Spread x))
reinterpreted:      (any (lane (as:U x) 0|R) (binary (as:U x) C) (shuffle (as:U x)))
blended:            (select q x y|0)
reduced:            (reduce.add|reduce.min|reduce.max|reduce.or x)
inserted-into:      (insert x s|0 R)
inserted:           (any (insert y|0 s R) (binary (Splat s) y))
"""),
    Table("condition", "any", """
extended:           (zext:U x)
spread:             (sext:U x)
combined:           (any (Either|Both x y) (xor x y|1))
"""),
    Table("condition", "vector", """
as-bits:            (bits x)
reduced:            (AnyOf|AllOf x)
one-lane:           (lane x R)
"""),
)  # fmt: skip
