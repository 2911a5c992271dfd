"""The bit manipulation instructions."""

from __future__ import annotations

from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.x86_64.addresses import address, folds

RULES = rules(
    """
[X86InstrMisc.td, X86InstrArithmetic.td] BMI isolates or clears the lowest set bit, and masks with an inverse.
clear-lowest-bit:   (and:32|64 x (add x -1)) if 'bmi' in target.features => (BLSR{w}rr x)
keep-lowest-bit:    (and:32|64 x (sub 0 x)) if 'bmi' in target.features => (BLSI{w}rr x)
mask-to-lowest-bit: (xor:32|64 x (add x -1)) if 'bmi' in target.features => (BLSMSK{w}rr x)
and-not-memory:     (and:32|64 (xor x -1) y) if 'bmi' in target.features and folds(g, y)
                    => (ANDN{w}rm x *{address(g, y)})
and-not:            (and:32|64 (xor x -1) y) if 'bmi' in target.features and y.op != 'const' => (ANDN{w}rr x y)

[X86InstrShiftRotate.td] BMI2 takes a count from any register, and keeps its source.
shift-by-masked:    (op=shl|lshr|ashr:32|64 x (and y #c)) if 'bmi2' in target.features
                    and is_subset(w - 1, c | known(y).zeros)
                    => ({NAMES[op]}{w}rr x (INSERT_SUBREG (IMPLICIT_DEF:w) y %sub_8bit))
shift-by-any:       (op=shl|lshr|ashr:32|64 x count) if 'bmi2' in target.features and count.op != 'const'
                    => ({NAMES[op]}{w}rr x (INSERT_SUBREG (IMPLICIT_DEF:w) count %sub_8bit))
rotate-into-other:  (op=rotl|rotr:32|64 x #c) if 'bmi2' in target.features
                    => (RORX{w}ri x {c if op == 'rotr' else w - c})
""",
    address,
    folds,
    NAMES={"shl": "SHLX", "lshr": "SHRX", "ashr": "SARX"},
)
