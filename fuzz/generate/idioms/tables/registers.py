"""What the rest of a register holds: its upper bits, its other lanes, or the flags beside it."""

from iseldiff.fuzz.generate.idioms.notation import Table

TABLES = (
    Table("int", "scalar", """
[X86InstrCompiler.td, AArch64MIPeepholeOpt] An extension is free only if the instruction before it wrote all the bits.
low-part-replaced:      (Widened (Join (and (Cut e:W) {-1 << v}) (zext (any a (load:N m)))))
low-part-updated:       (Widened (Join (and f=(Cut e:W) {-1 << v}) (zext (binary (trunc f) (any (load:N m) b C)))))
second-byte:            (Widened (any (and (shr x 8) 255) (Join (and x {~0xFF00}) (shl (zext e:i8) 8))))
unchanged-low-part:     (Widened (any (freeze (trunc e:W)) (Choose p (trunc e:W) y|C) (as (lane (as:N e:i64) 0|1))))

[X86InstrInfo::optimizeCompareInstr, AArch64InstrInfo::substituteCmpToZero] Flags that are set anyway, or must survive.
flags-of-the-result:    (all e=(any (binary x y|C) (shift x K|k) (unary x) (Neg x) (logic x (Not y)) (logic x (Neg x)))
                            (Choose (cmp e|e|x 0|0|1|-1) z u))
flags-across:           (let q=(cmp x y|C) e=(select q z u)
                            (select q (any (binary e x) (atomic[add|or|xchg] m e) (unary e) (shift e k)) y))
"""),
)  # fmt: skip
