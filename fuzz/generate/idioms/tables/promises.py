"""Poison: flags that a combine must drop, and values that `freeze` must keep the same."""

from iseldiff.fuzz.generate.idioms.notation import Table

FLAGS = Table("int", "any", """
[SelectionDAG::canCreateUndefOrPoison] Promises that hold only where the result is used.
promised-if-chosen:     (select (any p (Carry x y) (order x y)) (add|sub|mul|shl[nuw/nsw] x y|E) (any z (add|sub x y)))
promised-disjoint:      (select (eq (and x e=y|C) 0) (any (or[disjoint] x e) (add (or[disjoint] x e) z)) (logic x e))
promised-in-range:      (Both (ult y {w}) (cmp (shift x y) 0|z))
promised-positive:      (select (Positive a) (any (zext[nneg] a) (add (zext[nneg] a) x)) (any y (ext a)))
promised-and-frozen:    (let e=(freeze (add|sub|mul|shl[nuw/nsw] x y|E)) (any (cmp e x|C) (and e C) (select p e z)))
frozen-and-not:         (all (binary e=(binary x y|C) z)
                            (any (ext:W (freeze e)) (shift (freeze e) K) (cmp (freeze e) 0)))

[SDNode::intersectFlagsWith, CSEMIRBuilder] The same operation twice, and only once with a promise.
promised-once:          (any (all (select p (op=add|sub|mul|shl[nuw/nsw] x e=y|y|E) z) (Relying (op x e)))
                            (all (Relying (op=add|sub|mul|shl x e=y|y|E)) (select p (op[nuw/nsw] x e) z)))
promised-in-one-arm:    (let f=(op=add|sub|mul x e=y|y|C) (Relying (select (any p 0:B) (op[nuw/nsw] x e) f)))
promised-where-safe:    (Relying (select (any p (order x y)) (op=add|sub[nuw/nsw] x y) (op x y)))
promised-where-not:     (let f=(op=add|sub x y) (Relying (select (any p (order x y)) f (op[nuw/nsw] x y))))
exact-only-once:        (all (select p (op=shr|div[exact] x e=K|E) z) (shl|mul (op x e) e))

[DAGCombiner::reassociateOps, Combine.td] A rewritten operation may wrap where the one that it replaces did not.
cancelled-between:      (Relying (add[nuw/nsw] (sub x y) (any (sub y z) (sub z x))))
cancelled-inside:       (Relying (any (sub[nuw/nsw] (add x (sub y z)) y) (sub[nuw/nsw] (sub x (sub y z)) z)
                            (add[nuw/nsw] x (sub y (add x z))) (sub[nuw/nsw] x (add|sub x y))))
regrouped:              (Relying (add|sub|mul[nuw/nsw] (Promised x y|C) (any D x y z (Promised z x|y|D))))
negation-moved:         (Relying (Promised (any x C (Neg x)) (any (Neg|Not y) (mul[nuw/nsw] y -1) (sub[nsw] 0 y))))
strength-reduced:       (Relying (Promised x (any -1 SIGN {SIGN - 1} {1 << K} {-1 << K} {ones(K)} x)))
shifts-regrouped:       (Relying (shl[nuw/nsw] (any (Promised x C|y) (shr[exact] x J) (ext a)) K))
resized-with-a-promise: (Relying (any (zext[nneg] (Promised a b|C)) (trunc[nuw/nsw] (Promised e:W f:W))))
""")  # fmt: skip

FROZEN = Table("int", "any", """
[DAGCombiner::visitFREEZE] Each holds for any one value, so all the uses of a frozen poison must see the same.
whatever-it-is:         (let e=(Arbitrary x) (any (sub (add y e) e) (xor (xor y e) e) (cmp (Extreme e y) e)
                            (and (any (add (add y e) e) (mul e (add e 1))) 1) (logic (Not e) (logic e y))))
bounded-whatever-it-is: (let e=(Arbitrary x) (any (rem e E) (unary e) (Extreme e y|C) (Abs e) (add.sat|sub.sat e y)))
seen-twice:             (all e=(Arbitrary x) (any (binary e y|C) (ext:W e) (Choose (cmp e y) e y)))
""")  # fmt: skip

TABLES = (*[FLAGS] * 3, FROZEN)  # one that repeats weighs more
