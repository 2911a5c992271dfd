"""Floats. Without fast-math flags, little holds but what moves signs about."""

from __future__ import annotations

import math

from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import sign_bit


def is_float(node: Node, number: float) -> bool:
    """Whether it is that constant, in all its lanes. The two zeros differ."""
    lanes = {node.value} if node.op == "fconst" else set(node.value) if node.op == "vconst" else ()
    return len(lanes) == 1 and repr(node.type.format.decode(min(lanes))) == repr(number)


def is_never_nan(node: Node) -> bool:
    if node.op in ("fconst", "vconst"):
        lanes = [node.value] if node.op == "fconst" else node.value
        return not any(math.isnan(node.type.format.decode(each)) for each in lanes)
    return node.op in ("sitofp", "uitofp")


def _exact_reciprocal(constant: Node) -> int:
    """The bits of 1 / x, if x is a power of two and neither is subnormal; or else 0."""
    number, limit = constant.type.format.decode(constant.value), 126 if constant.bits == 32 else 1022
    fraction, exponent = math.frexp(number)
    return constant.type.format.encode(1 / number) if abs(fraction) == 0.5 and abs(exponent - 1) <= limit else 0


def _ignores_sign_of_zero(user: Node) -> bool:
    return user.op in ("fsetcc", "fabs", "fptosi", "fptoui")


def _is_negative(node: Node) -> bool:
    return node.op == "fconst" and bool(node.value & sign_bit(node.bits))


RULES = rules(
    """
[SelectionDAG::simplifyFPBinop, DAGCombiner::visitFMUL] These are exact for every operand.
add-negative-zero:  (fadd x k) if is_float(k, -0.0) => x
sub-zero:           (fsub x k) if is_float(k, 0.0) => x
add-unsigned-zero:  (fadd x k) if is_float(k, 0.0) and len(n.users) <= 2 and all(map(ignores_sign_of_zero, n.users))
                    => x
scale-by-one:       (fmul|fdiv x k) if is_float(k, 1.0) => x
scale-by-two:       (fmul x k) if is_float(k, 2.0) => (fadd x x)
scale-by-minus-one: (fmul x k) if is_float(k, -1.0) => (fneg x)
divide-by-power:    (fdiv x k=(fconst)) if (r := exact_reciprocal(k)) => (fmul x r)
divide-lanes-by-power: (fdiv x k=(vconst))
                    if (bits := splat_of(k)) and (r := exact_reciprocal(g.constant(vt.lane, bits)))
                    => (fmul x {splat(g, vt, r)})
sub-from-negative-zero: (fsub k x) if is_float(k, -0.0) => (fneg x)

[TargetLowering::getNegatedExpression] Rounding does not depend on the sign, so a negation can move or cancel.
negate-twice:       (fneg (fneg x)) => x
add-negated:        (fadd x (fneg y)) => (fsub x y)
sub-negated:        (fsub x (fneg y)) => (fadd x y)
sub-float-constant: (fsub x k=(fconst|vconst!)) if not late => (fadd x (fneg k))
both-negated:       (op=fmul|fdiv (fneg x) (fneg y)) => (op x y)
negated-by-constant: (op=fmul|fdiv (fneg x) k=(fconst!)) => (op x (fneg k))
negate-scaled:      (fneg (op=fmul|fdiv! x k=(fconst!))) => (op x (fneg k))
negate-quotient:    (fneg (fdiv! k=(fconst!) x)) => (fdiv (fneg k) x)
divide-by-negated:  (fdiv k=(fconst!) (fneg x)) => (fdiv (fneg k) x)
negate-negated-factor: (fneg (fmul! (fneg x) y)) => (fmul x y)
add-negated-product: (fadd z (fmul! (fneg x) y)) => (fsub z (fmul x y))
add-negated-double: (fadd z (fmul! x k)) if is_float(k, -2.0) => (fsub z (fadd x x))
negate-across-cast: (fneg (op=fpext|fptrunc! (fneg x))) => (op x)
sub-scaled:         (fsub z (op=fmul|fdiv! x k=(fconst!))) if not late => (fadd z (op x (fneg k)))

[DAGCombiner::visitFABS, visitFCOPYSIGN] Only the last word on the sign counts.
abs-of-signed:      (fabs (fabs|fneg x)) => (fabs x)
abs-of-copied-sign: (fabs (copysign x _)) => (fabs x)
copy-known-sign:    (copysign x k=(fconst)) => {g.op('fneg', g.op('fabs', x)) if is_negative(k) else g.op('fabs', x)}
copy-sign-again:    (copysign (fabs|fneg x) y) => (copysign x y)
copy-clear-sign:    (copysign x (fabs _)) => (fabs x)

[DAGCombiner::visitFP_ROUND, visitSINT_TO_FP, visitUINT_TO_FP] Widening is exact, and a small number has no sign.
narrow-widened:     (fptrunc (fpext x)) => x
there-and-back:     (op=fptosi|fptoui:int y=(how=sitofp|uitofp x))
                    if min(x.bits - (how == 'sitofp'), w) <= (24 if y.bits == 32 else 53)
                    => {resize(g, 'sext' if (op, how) == ('fptosi', 'sitofp') else 'zext', x, w)}
convert-nonnegative: (uitofp x:int)
                    if is_nonnegative(x) and target.prefers_signed_conversion and x.bits in (8, 16, 32, 64)
                    => (sitofp x)
convert-condition:  (op=sitofp|uitofp:float c=(setcc|fsetcc:1)) if early
                    => (select c {vt.format.encode(-1.0 if op == 'sitofp' else 1.0)} 0)
convert-extended-condition: (sitofp:float (zext c=(setcc|fsetcc:1))) if early => (select c {vt.format.encode(1.0)} 0)

[DAGCombiner::visitBITCAST] Memory has no type, and a sign is a bit in any register.
load-as-other-type: (bitcast load=(load! p)) if target.is_type_legal(vt) and is_simple(load)
                    => {g.load('load', vt, p, load.access)}
bits-with-other-sign: (bitcast:int (op=fneg|fabs:float! x))
                    => {g.op('xor' if op == 'fneg' else 'and', g.node('bitcast', w, x), sign_bit(w) - (op == 'fabs'))}
other-sign-of-bits: (op=fneg|fabs:float (bitcast! x:int))
                    => (bitcast {g.op('xor' if op == 'fneg' else 'and', x, sign_bit(w) - (op == 'fabs'))})

[TargetLowering::SimplifySetCC, DAGCombiner::visitXOR] Every comparison has a mirror image and an opposite.
float-constant-on-right: (fsetcc[cc] k=(fconst) x) if cc not in target.expanded_conditions => (fsetcc[swapped(cc)] x k)
ordered-with-constant: (fsetcc[cc=ford|funo] x (fconst)) if is_never_nan(n_1) => (fsetcc[cc] x x)
never-before-itself: (fsetcc[cc=fogt|folt|fone|fueq|fuge|fule] x x) => {int(cc[1] == 'u')}
compare-with-nan:   (fsetcc[cc] _ k=(fconst)) if not is_never_nan(k) => {int(cc[1] == 'u')}
equal-to-infinity:  (fsetcc[cc=foeq|fune] x k) if (above := is_float(k, INFINITY)) or is_float(k, -INFINITY)
                    => (fsetcc[(foge if above else fole) if cc == foeq else fult if above else fugt] x k)
compare-negated:    (fsetcc[cc] (fneg x) k=(fconst)) => (fsetcc[swapped(cc)] x (fneg k))
compare-float-with-self: (fsetcc[cc=foeq|foge|fole|fune|fugt|fult] x x) => (fsetcc[ford if cc[1] == 'o' else funo] x x)
not-float-comparison: (xor (fsetcc[cc] x y) 1) => (fsetcc[inverse(cc)] x y)
""",
    _ignores_sign_of_zero,
    _exact_reciprocal,
    _is_negative,
    is_float,
    is_never_nan,
    INFINITY=math.inf,
)
