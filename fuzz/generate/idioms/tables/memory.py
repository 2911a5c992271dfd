"""Loads and stores that merge, narrow or fold into other instructions. Two pointers may overlap."""

from iseldiff.fuzz.generate.idioms.notation import Table

TABLES = (
    Table("int", "scalar", """
[DAGCombiner::MatchLoadCombine, mergeTruncStores] A value by its parts, in either order.
loaded-by-parts:        (fold[w // v] or|or|add
                            (shl (zext (load:N (at:N m {j + R}))) {v * (w // v - 1 - j if Z else j)}))
loaded-in-part:         (fold[G] or (shl (zext (load:i8 (at m {j}))) {8 * ((G - 1 - j if Z else j) + R // 3) % w}))
loaded-around-a-store:  (let e=(zext (load:N m)) (store a|C:N (at o R)) (Join e (shl (ext (load:N (at:N m 1))) {v})))
stored-by-parts:        (each[w // v] (store (trunc (shr x {v * (w // v - 1 - j if Z else j)})) (at:N m {j + R})))
stored-in-part:         (each[G] (store (trunc:i8 (lshr x {8 * (j + Z) % w})) (at m {j ^ R})))
stored-as-a-pair:       (store (Join (shl (zext a) {v}) (zext (any b (as:N (trunc:f32 e:f64))))) m)

[DAGCombiner::reduceLoadWidth, ReduceLoadOpStoreWidth] Only some bytes matter.
field-loaded:           (any (and (shr (load m) K|8|16) {ones(J)}|255|65535) (trunc (shift (load m) K|8|{v})))
field-sign-extended:    (any (InRegister (shr (load m) K|8|{v})) (shr (ext (load:N m)) L|K|8))
field-tested:           (cmp (and (load m) e={ones(J) << K}|{255 << K // 8 * 8}|{1 << K}|{-1 << K}) 0|e|C)
fields-masked:          (and (logic (load m) (any (load o) (zext (load:N o)) (logic (load o) C))) 255|65535|{ones(K)})
two-fields:             (all (trunc e=(load m)) (any (trunc (lshr e {v}|{w - v}|8)) (and (lshr e K) 255)))
sliced:                 (let e=(load:W m) (binary (trunc e) (High e)))
compared-in-words:      (eq|ne (fold[2 + Z] or (xor (load (at:T m {j})) (load (at:T o {j})))) 0)
ordered-as-bytes:       (any (three-way:i32 (bswap (load m)) (bswap (load o)))
                            (order (bswap (load m)) (bswap (load o))))
field-updated:          (store (any (or|xor (load m) {ones(J) << K}|{E << K})
                            (and (load m) {~(ones(J) << K)}|{~(E << K)})) m)
field-replaced:         (store (or (and (load m) {~(ones(v) << K // 8 * 8)}) (shl (zext a) {K // 8 * 8})) m)
swapped:                (any (bswap (load m)) (store (bswap x) m) (store (trunc (shr (bswap x) {w - v})) m)
                            (ext (bswap (load:N m))))
funnel-of-loads:        (fshl|fshr (load (at:T m 1|-1)) (load m) 8|16|24|K)

[X86DAGToDAGISel::foldLoadStoreIntoMemOperand] Updates in place, whose flags may be used.
updated-and-tested:     (cmp (store (add|sub|and|or|xor (load m) 1|-1|x|C|128|-128|{1 << 31}) m) 0|0|-1|x)
updated-with-overflow:  (let (store (result e=(add.o|sub.o (load m) 1|-1|x|C|128)) m) (Choose (flag e) y z))
updated-with-carry:     (store (add|sub (add|sub (load m) x|0|C) (zext (any p (Carry y z)))) m)
updated-alone:          (store (any (Neg|Not (load m)) (shift (load m) k|K|1) (Rotate (load m) k|K)
                            (fshl (load m) x k|K)) m)
bit-updated:            (all (ne (and e=(load m) f=(Bit k)) 0) (store (any (or|xor e f) (and e (Not f))) m))
bit-in-memory:          (any (trunc:B (lshr (load m) k)) (trunc (lshr (load m) (and x {w - 8}))))
atomic-bit:             (any (and (atomic[or|xor] m e=(any (Bit k) {1 << K})) e)
                            (and (atomic[and] m (Not e=(Bit k))) e))
atomic-tested:          (any (cmp (atomic[add] m {-E}) E|{E - 1}|{E + 1}) (cmp (atomic[sub] m e=x|E) e)
                            (cmp (atomic[add] m 1|-1) 0))
atomic-result-tested:   (cmp (any (add (atomic[add] m x) x) (and (atomic[and] m x) x) (xor (atomic[xor] m x) x)) 0|-1)
"""),
    Table("number", "scalar", """
[X86DAGToDAGISel::matchAddress, AArch64DAGToDAGISel::SelectAddrModeWRO] Addresses.
indexed:                (load (at:T|i8|U m (ext:i64 (any (add|or (and e:U 15) E) (add[nuw/nsw] (and e:U 31) 1|-1|E)))))
indexed-by-field:       (load (at:T|i8 m (ext:i64
                            (any (and (shr e:U K|2|8) 15|28|60|120) (shl (lshr e:U {bits - 4}) 1|2|3)))))
indexed-backward:       (load (at:T|i8 m (any (Neg|Not f=(and e:i64 15)) (sub E (zext:i64 e:i8))
                            (mul (sext:i64 e:i8) 3|5))))
indexed-twice:          (store x (at (at:T m (ext:i64 e:i8)) (any E {-E} (and f:i64 24))))
either-address:         (any (select p (load m) (load (any o (at:T m 1)))) (load (select p m o)))
addresses-compared:     (Choose (cmp (at:T|i8 m e:i8|i16) (any m o (at:T m E) (at m f:i8))) x y)

[DAGCombiner::mergeConsecutiveStores] Neighbours.
numbers-stored:         (each[G + Z] (store (any {C + j} 0 C) (at:T m {j ^ R})))
copied:                 (each[G] (store (load (at:T o {j})) (at:T m {j ^ Z})))
copied-within:          (each[G] (store (load (at:T m {j + R})) (at:T m {j + 1})))
exchanged:              (let e=(load m) f=(load (at:T m 1)) (store f (any m o)) (store e (at:T m|o 1)))
stored-if:              (any (store (select p x (load m)) m) (if p (store x m) (load m)))

[ExpandMemCmp, SelectionDAG::getMemset] Short runs of bytes.
same-bytes:             (eq|ne (call[memcmp|bcmp] m o E|E|8|16|31|32|48|64) 0)
bytes-in-order:         (any (slt|sgt|sle|sge (call[memcmp] m o E|8|16) 0) (Signed (call[memcmp] m o E|8|16)))
filled-then-loaded:     (let (call[memset] m (any e:i8 0 C) E|16|32) (any x (store x (at m R))) (load (at m 0|1|E)))
moved-then-loaded:      (let (store x (at o 0|R)) (call[memmove] (at m|o 0|R) (at o 0|1) E|16|32) (load (at m 0|1|4)))
"""),
    Table("number", "any", """
[DAGCombiner::ForwardStoreValueToDirectLoad] What was just stored.
forwarded:              (let (store x|C m) (load:T|N|I|Tx0|Ux0 (at m 0|0|1|2|4|{w // 16})))
forwarded-extended:     (let (store (any x (trunc x)) m) (ext (load:N (at:N m 0|1))))
overwritten:            (let (store x|C (at m 0|1|4)) (store (any y a s 0) (at m 0|1|2|4)))
stored-back:            (let e=(load m) (store x|a (any o (at m R))) (store e m))
loaded-before-a-store:  (let e=(load m) (store x|s (any o m)) (binary e y))
updated:                (store (binary (load m) x|C) m)
loaded-and-extended:    (all (any (cmp e=(load:N m) C|0) (binary e=(load:N m) b) (ext:W e=(load:N m))) (ext e))
extended-loads:         (binary (ext (load:N m)) (any (ext (load:N (at:N m 1|{n}))) (ext (load:N o)) C))
truncated-and-stored:   (store (trunc (any x (binary x y))) m)
loaded-as-another-kind: (any (float (load:U|I m)) (as:F (load m)) (store (int x) m)
                            (store (as:I (fneg|fabs (load m))) o))
"""),
    Table("number", "vector", """
[InterleavedAccessPass] Arrays of structures.
deinterleaved:          (let e=(load:Tx2 m) (binary (Even e) (Odd e)))
deinterleaved-by-four:  (let e=(load:Tx4 m) (fold[2 + 2 * Z] add (shuffle[n: 4 * i + (j + R) % 4] e)))
deinterleaved-widened:  (let e=(load:Nx2 m) (binary (ext (Even e)) (ext (Odd e))))
rows-and-next-rows:     (add (ext (sub (load:N m) (load:N o)))
                            (shl (ext (sub (load:N (at:N m {n})) (load:N (at:N o {n})))) K))
strided:                (any (shuffle[n: 3 * i + R % 3] (load:Tx4 m)) (float (shuffle[n: 4 * i + R % 4] (load:Ux4 m))))
interleaved:            (store (Zip x y|0) m)
interleaved-by-four:    (store (shuffle[4 * n: i // 4 + i % 4 * n] (Concat x y) (Concat z u|0)) m)

[EltsFromConsecutiveLoads] Lanes from memory, and to it.
loaded-lanewise:        (build (any (load:Tx0 (at:T m {j})) (load:Tx0 (at:T m {j})) (load:Tx0 (at:T m {j ^ R})) 0))
loaded-in-order:        (build (load:Tx0 (at:T m {n - 1 - j if Z else j % G})))
loaded-into-a-lane:     (insert (any x 0 (shuffle[i + 1] (load m))) (load:Tx0 (at:T m 0|{n}|R)) 0|R|{n - 1})
loaded-by-halves:       (Concat e=(load m) (any e 0 (load (at:T m {n}|{-n}|1))))
part-of-a-load:         (any (lane (load m) R) (Half|Spread|Reverse (load m)) (shuffle (load m) x|0)
                            (ext (Half (load:Nx2 m))))
broadcast-and-kept:     (all e=(load:Tx0 m) (let (store t o) (Splat e)))
part-stored:            (store (any (lane x 0|R) (Half|Reverse x) (Splat s) (Concat x y) (trunc (lane x R))) m)
stored-lanewise:        (each[min(n, G)] (store (lane x {j + Z}) (at:T m {j})))
lane-updated-in-place:  (store (insert (load m) s (any R (and e:Ux0 {n - 1}))) m)

[combineMaskedLoad, combineGatherScatter] Masked accesses.
masked-then-used:       (any (select p (masked-load m p|q 0|x) y|0) (ext (masked-load m p 0:N))
                            (binary (masked-load m p 0) x))
masked-by-number:       (masked-load m {i < R}|{i == R}|{i != R}|{C >> i % 16 & 1}:B x|0)
masked-store-of:        (masked-store m (any p {i == R}:B {i <= R}:B)
                            (any x (trunc x) (select p x y) (binary (load m) x)))
masked-twice:           (let (masked-store m p x) (any (masked-store m p|q y) (masked-load m p|q z) (load m)))
gathered:               (masked-load (at:T m (any (ext:i64 e:i8) (add (and e:i32|i64 15) E) {i * G}:i64)) p|1:B x|0)
scattered:              (masked-store (at:T m (any (ext:i32|i64 e:i8) (shl (and e:i32|i64 15) 1))) p|1:B x)
"""),
)  # fmt: skip
