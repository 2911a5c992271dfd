"""Logic, shifts and the counting of bits."""

from iseldiff.fuzz.generate.idioms.notation import Table

TABLES = (
    Table("int", "any", """
[DAGCombiner::hoistLogicOpWithSameOpcodeHands] Logic on two values that were made alike.
of-shifts:              (logic (op=shift x e=K|k) (any (op y e) (logic (op y e) z)))
of-casts:               (any (logic (ext a) (any (ext b) C)) (logic (trunc x) (trunc y)))
of-permutations:        (logic (op=bswap|bitreverse x) (any (op y) C y))
of-funnels:             (logic (op=fshl|fshr x y e=K|k) (any (op z u e) (shl x e) (lshr y e)))
of-masks:               (logic (logic x C) (any D (logic x|y D)))
absorbed:               (logic (logic x y) (any x (Not x) (logic x y|z) (logic (Not x) y)))
three-inputs:           (logic (logic (any x (Not x)) y) (any z (Not z) (logic z x|y)))
with-not:               (any (logic x (Not (any y (shift y K) (Rotate y K) (add|sub y z)))) (Not (logic x y)))
blend:                  (Blend z|z|C x y|y|D)
blend-by-condition:     (Blend (any (Mask p) (Sign z)) x y)
blend-by-numbers:       (Join (and x C) (and y {~C}|{~C}|D))
majority:               (or|xor (and x y) (and z (or|xor x y)))
masked-sum:             (and (add|sub|mul (any x (lshr x J)) C|y) {ones(K)}|{-1 << K}|D)

[DAGCombiner::visitSHL, visitSRL, visitSRA] Shifts of shifts.
twice:                  (shift (shift x K) J|K)
twice-exactly:          (any (shl (shr[exact] x K) J) (shr (shl[nuw/nsw] x K) J|K))
there-and-back:         (any (shr (shl x k) k) (shl (shr x k) k|l))
through-truncation:     (shift (trunc (shift x K|{w - v})) L)
through-extension:      (shift (ext (shift a L)) K|{v}|{w - v})
of-logic:               (shift (logic (any x (shift x J)) C|y) K)
of-sum:                 (shr (add|sub (shl x K) (any {C << K} C (shl y K))) K)
of-number:              (shift C|1|-1|SIGN (any k (add k E) (sub {w - 1} k)))
amount-masked:          (shift x (and y {w - 1}|{2 * w - 1}|31|63))
amount-computed:        (shift x (and (any (add|sub|xor y {w}|{w - 1}|E) (sub {w}|{w - 1}|0 y) (Not y)) {w - 1}))
amount-subtracted:      (shift x (any (sub {w}|{w - 1} k) (xor k {w - 1})))
amount-resized:         (shift x (any (zext (and a {w - 1})) (trunc (and e:W {w - 1}))))
amount-selected:        (shift x (select p K J|0))
amount-guarded:         (select (ult|ule y {w}|{w - 1}) (shift x y) (any 0 (Sign x)))
amount-clamped:         (shift x (umin y {w - 1}))
sign-extended-field:    (any (sub (xor (and x {ones(K)}) {1 << K - 1}) {1 << K - 1}) (InRegister (lshr x K)))

[DAGCombiner::MatchRotate] Rotates and funnel shifts.
rotate-by-number:       (Join (shl x K) (lshr x|x|y {w - K}))
rotate-by-difference:   (Join (op=shl x k) (lshr x|x|y (sub {w} k)))
rotate-by-negation:     (or|or|add|xor (shl x (and z {w - 1})) (lshr x|x|y (and (Neg z) {w - 1})))
rotate-right:           (or|or|add|xor (lshr x (and z {w - 1})) (shl x|x|y (and (sub 0|{w} z) {w - 1})))
funnel-left:            (or (shl x k) (lshr (lshr y 1) (any (xor k {w - 1}) (sub {w - 1} k))))
funnel-right:           (or (shl (any (shl x 1) (add x x)) (xor k {w - 1})) (lshr y k))
funnel-guarded:         (select (eq k 0) x (or (shl x k) (lshr y (sub {w} k))))
rotate-masked:          (or (and (shl x K) C) (any (lshr x {w - K}) (and (lshr x {w - K}) D)))
rotate-promoted:        (trunc (or (shl e=(zext a) f=(and y {v - 1})) (lshr e (sub {v} f))))
rotate-hidden:          (or (any (mul x {E << K}) (shl x {K + 1})) (lshr (any (mul x E) (add x x)) {w - K}))
rotate-of-quotient:     (or (udiv x {E << K}) (shl (udiv x E) {w - K}))
rotate-twice:           (Rotate (Rotate x K|k) J|l)
funnel-of-number:       (fshl|fshr x|0|-1|C y|0|-1|x (any K {K + w} z (and z {w - 1}) (Neg|Not z)))
rotate-compared:        (eq|ne (any (Rotate x K|k) (fshl (or x y) x K) (fshl x (or x y) K)) 0|-1|x)
halves-compared:        (eq|ne (and x {ones(w - K)}) (lshr x K))
upper-halves-compared:  (eq|ne (and x {-1 << K}) (shl x K))
compared-with-rotated:  (eq|ne x (Rotate x K))

[AArch64DAGToDAGISel::tryBitfieldInsertOp, X86DAGToDAGISel::matchBitExtract] Bit fields.
extract:                (any (and (shr x K) {ones(J)}) (shr (and x {ones(J) << K}) K))
extract-resized:        (any (and (ext (shr a L)) {ones(J)}) (and (trunc (shr x K)) {ones(L)}) (ext (trunc (shr x K))))
extract-variable:       (and (any x (lshr x l)) (any (LowMask k) (lshr -1 k)))
extract-by-shifts:      (shr (shl (any x (lshr x l)) e=(sub {w} k)) e)
extract-narrow-mask:    (any (and (trunc x) (LowMask k:N)) (and x (zext (LowMask k:N))) (trunc (and x (LowMask k))))
position:               (any (shl (and x {ones(J)}) K) (and (shl x K) {ones(J) << K}) (and (shl (ext a) K) C))
insert:                 (Join (and x {~(ones(J) << K)}) (any (shl (and y {ones(J)}) K) (and (shl y K) {ones(J) << K})))
insert-low:             (Join (and x {-1 << J}) (and (any y (lshr y K)) {ones(J)}))
insert-number:          (or (and x {~(ones(J) << K)}) {(C & ones(J)) << K})
insert-extended:        (Join (and x {~(ones(v) << K)}) (shl (zext a) K))
shift-and-insert:       (any (Join (and x {ones(K)}) (shl y K)) (Join (and x {~ones(w - K)}) (lshr y K)))
insert-twice:           (or (and (or (and x {~(1 << K)}) (shl (and y 1) K)) {~(3 << J)}) (shl (and y|z 3) J))
pack:                   (Join (shl (zext|sext a) {v}) (zext b))
move-a-bit:             (select (eq|ne (and x {1 << K}) 0) (any y 0) (any (or|xor y {1 << J}) {1 << J} C))

[X86InstrCompiler.td] Single bits, and the lowest one that is set.
test-bit:               (eq|ne (any (and x (Bit k)) (and (shr x k) 1) (and (Not x) (Bit k))) 0)
test-bit-of-number:     (any (trunc:B (lshr C k)) (eq|ne (and (shift C k) x|1) 0))
read-bit:               (any (and (Not (lshr x k|K)) 1) (xor (and (lshr x k|K) 1) 1) (and (lshr (Not x) k|K) 1))
change-bit:             (any (or|xor x (Bit k)) (and x (Not (Bit k))) (and x (Rotate -2 k)) (logic x {1 << K}))
put-bit:                (or (and x (Not (Bit k))) (shl (Flag p) k))
lowest-bit:             (logic (any x (Not x)) (any (add x -1|1) (Neg x)))
lowest-bit-among:       (op=and|xor (op x y) (any (add x -1) (Neg x)))
is-power:               (any (eq|ne (and x (add x -1)) 0) (cmp (ctpop x) 1|2|0) (ugt (xor x e=(add x -1)) e))

[DAGCombiner::MatchBSwapHWord] Bytes and bits in another order.
swap-low-bytes:         (Join (and (shl x 8) 0xFF00) (any (and (lshr x 8) 255) (lshr (and x 0xFFFF) 8) (lshr x 8)))
swap-within-halves:     (Join (and (shl x 8) {~(ones(128) // 257)}) (and (lshr x 8) {ones(128) // 257}))
swap-bytewise:          (fold[min(w // 8, 4)] or (shl (and (lshr x {8 * j}) 255) {8 * (j ^ G - 1) % w}))
swap-shifted:           (any (shift (op=bswap|bitreverse x) 8|16|{w // 2}|K) (bswap|bitreverse (shift x 8|{w // 2}|K)))
swap-around:            (op=bswap|bitreverse (any (shift (op x) K|8|k) (logic (op x) y) (zext a) (Rotate x {w // 2})))
swap-nibbles:           (Join (shl (and x {bytewise(15)}) 4) (and (lshr x 4) {bytewise(15)}))

[DAGCombiner::visitCTLZ] Counts.
count-guarded:          (select (eq x 0) {w}|0|-1|{w - 1} (any (ctlz|cttz[poison] x) (ctlz|cttz x)))
count-resized:          (any (ctlz|cttz|ctpop (ext a)) (ext (ctlz|cttz|ctpop a)) (trunc (ctlz|cttz|ctpop x)))
count-of:               (ctlz|cttz|ctpop (any (Not x) (or x 1|SIGN|C) (shift x K) (and x {ones(K)}) (Neg x) (Bit k)))
highest-bit:            (any (xor (ctlz x) {w - 1}) (sub {w - 1}|{w} (ctlz x)) (xor (trunc (ctlz x)) {w - 1}))
first-set:              (select (eq|ne x 0) 0|C (add (cttz x) 1|E))
zero-by-count:          (any (lshr (ctlz|cttz x) {log2(w)}) (cmp (ctlz|cttz x) {w}|0|K) (and (cttz x) {w - 1}))
redundant-signs:        (any (add (ctlz (xor x (Sign x))) -1) (ctlz (or (shl (xor x (Sign x)) 1) 1)))
parity:                 (any (and (ctpop (any x (zext a) (and x C))) 1) (trunc:B (ctpop x)))
shift-by-count:         (any (shl x (ctlz x)) (lshr x|y (cttz x)) (shl y (cttz x)) (Bit (sub {w} (ctlz (add x -1)))))
zero-byte:              (and (and (sub x {bytewise(1)}) (Not x)) {bytewise(128)})
"""),
)  # fmt: skip
