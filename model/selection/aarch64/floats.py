"""Floats, and arithmetic on vectors of them."""

from __future__ import annotations

from iseldiff.model.selection.aarch64.comparisons import FLOAT_CONDITIONS, NZCV
from iseldiff.model.selection.aarch64.immediates import float_immediate, move_count, vector_move
from iseldiff.model.selection.aarch64.memory import load_as
from iseldiff.model.selection.aarch64.opcodes import CODES, FLOAT_SIZE, SIZE, SUBREGISTERS, shape
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.legalize.constants import from_pool
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import mask

_EITHER = {"fone": ("minus", "sgt"), "fueq": ("eq", "overflow")}
_NAMES = {"fadd": "FADD", "fsub": "FSUB", "fmul": "FMUL", "fdiv": "FDIV", "minnum": "FMINNM", "maxnum": "FMAXNM"}
_NAMES |= {"fneg": "FNEG", "fabs": "FABS", "sqrt": "FSQRT", "floor": "FRINTM", "ceil": "FRINTP", "ftrunc": "FRINTZ"}
_NAMES |= {
    "minimum": "FMIN",
    "maximum": "FMAX",
    "nearbyint": "FRINTI",
    "roundeven": "FRINTN",
    "fptosi.sat": "FCVTZS",
    "fptoui.sat": "FCVTZU",
    "rint": "FRINTX",
    "round": "FRINTA",
    "sitofp": "SCVTF",
    "uitofp": "UCVTF",
    "fptosi": "FCVTZS",
    "fptoui": "FCVTZU",
}


def _select_on(g: Graph, comparison: Node, then: Node, otherwise: Node) -> Node:
    flags = g.op("fcmp", *comparison.args)
    for condition in _EITHER.get(comparison.value) or [FLOAT_CONDITIONS[comparison.value]]:
        otherwise = g.op("cmov", then, otherwise, flags, value=condition)
    return otherwise


def _branch_on(g: Graph, comparison: Node, label: Node, chain: Node) -> Node:
    flags = g.op("fcmp", *comparison.args)
    for condition in _EITHER.get(comparison.value) or [FLOAT_CONDITIONS[comparison.value]]:
        chain = g.op("branch", flags, label, chain, value=condition)
    return chain


def _in_all_lanes(constant: Node) -> tuple[str | int, ...] | None:
    """The `MOVI` that fills a 64-bit vector with the constant, if there is one."""
    move = vector_move(constant.value * (mask(64) // mask(constant.bits)), 64)
    return None if move and str(move[0]).startswith("MVNI") else move


def _fraction_bits(constant: Node, bits: int, sign: int = 1) -> int:
    """n, if the constant is 2 ** (sign * n), and a fixed-point number of so many bits can have n behind its point."""
    number = constant.type.format.decode(constant.value)
    return next((n for n in range(1, bits + 1) if number == 2.0 ** (sign * n)), 0)


LOWERING = rules(
    """
[AArch64TargetLowering::isFPImmLegal] A constant that takes more than two moves is loaded.
float-from-pool:    (fconst[c]) if float_immediate(c, w) is None and not in_all_lanes(n) and move_count(c, w) > 2
                    => {from_pool(g, n)}

[AArch64TargetLowering::LowerSETCC, LowerSELECT, LowerBR_CC] "Less or greater", and its opposite, read the flags twice.
select-on-floats:   (select c=(fsetcc _ _) x y) => {select_on(g, c, x, y)}
branch-on-floats:   (brcond c=(fsetcc _ _) to chain) => {branch_on(g, c, to, chain)}
set-on-floats:      (fsetcc[cc] x y) if cc in FLOAT_CONDITIONS => (set[FLOAT_CONDITIONS[cc]] (fcmp x y))
set-on-either:      (fsetcc _ _) => {select_on(g, n, g.constant(w, 1), g.constant(w, 0))}

[AArch64TargetLowering::LowerFCOPYSIGN] BSP takes each bit from one of two vectors.
copy-sign:          (copysign:float x y) if (v := vt.times(128 // w))
                    => (extract_element[0] (copysign (scalar_to_vector:v x) (scalar_to_vector:v y)))
lanes-copy-sign:    (copysign x y) => (vselect {splat(g, vt.as_integer, mask(vt.lane.bits - 1))} x y)
""",
    _branch_on,
    _in_all_lanes,
    _select_on,
    float_immediate,
    from_pool,
    move_count,
    FLOAT_CONDITIONS=FLOAT_CONDITIONS,
)

RULES = rules(
    """
[AArch64InstrInfo.td] A constant is zero, eight bits of immediate, or the bits of an integer.
float-zero:         (fconst[0]) => (FMOV{F[w]}0)
float-immediate:    (fconst[c]) if (i := float_immediate(c, w)) is not None => (FMOV{F[w]}i i)
single-from-vector-move: (fconst[c]:f32) if not c & mask(24) => (EXTRACT_SUBREG (MOVIv2i32 {c >> 24} 24) %ssub)
double-from-vector-move: (fconst:f64) if (move := in_all_lanes(n)) => ({move[0]} *{move[1:]})
float-from-integer-move: (fconst[c]) => (COPY_TO_REGCLASS:vt (MOVi{w}imm {signed(c, w)}))
retype-float:       (bitcast x) if vt.is_integer != x.type.is_integer and w <= 64 => (COPY_TO_REGCLASS:vt x)

[AArch64InstrInfo.td] A product may be negated and added to in the same instruction.
from-fixed-point:   (fmul:float (op=sitofp|uitofp x:32|64) k=(fconst)) if (places := fraction_bits(k, x.bits, -1))
                    => ({NAMES[op]}S{SIZE[x.bits]}{F[w]}ri x places)
negated-product:    (fneg:float (fmul x y)) => (FNMUL{F[w]}rr x y)
product-of-negated: (fmul:float (fneg x) y) => (FNMUL{F[w]}rr x y)
absolute-difference: (fabs (fsub x y)) => (FABD{shape(vt, 'f') if vt.lanes else w} x y)
fused-both-negated: (fma:float (fneg x) y (fneg z)) => (FNMADD{F[w]}rrr x y z)
fused-first-negated: (fma:float (fneg x) y z) => (FMSUB{F[w]}rrr x y z)
fused-second-negated: (fma:float x (fneg y) z) => (FMSUB{F[w]}rrr x y z)
fused-addend-negated: (fma:float x y (fneg z)) => (FNMSUB{F[w]}rrr x y z)
fused:              (fma:float x y z) => (FMADD{F[w]}rrr x y z)
lanes-fused:        (fma x y z) => (FMLA{shape(vt, 'f')} z y x)
float-arithmetic:   (op=fadd|fsub|fmul|fdiv|minnum|maxnum|minimum|maximum _ _)
                    => ({NAMES[op]}{shape(vt, 'f') if vt.lanes else F[w] + 'rr'} n_0 n_1)
quieten:            (canonicalize x) => (FMINNM{F[w]}rr x x)
float-unary:        (op=fneg|fabs|sqrt|floor|ceil|ftrunc|rint|round|nearbyint|roundeven x)
                    => ({NAMES[op]}{shape(vt, 'f') if vt.lanes else F[w] + 'r'} x)

[AArch64InstrInfo.td] Comparisons, and their readers.
compare-with-float-zero: (fcmp x (fconst[0])) => (FLAGS (FCMP{F[x.bits]}ri x))
compare-floats:     (fcmp x y) => (FLAGS (FCMP{F[x.bits]}rr x y))
compare-floats-if:  (fccmp[how] x y f) => (FLAGS (FCCMP{F[x.bits]}rr x y {NZCV.get(how[1], 0)} {CODES[how[0]]} f))
select-float:       (cmov[cc]:float x y f) => (FCSEL{F[w]}rrr x y {CODES[cc]} f)

[AArch64InstrInfo.td, performIntToFpCombine] An integer that is only converted need never leave the vector registers.
resize-float:       (fpext|fptrunc:float x) => (FCVT{F[w]}{F[x.bits]}r x)
resize-lanes:       (op=fpext|fptrunc x) => (FCVT{'L' if op == 'fpext' else 'N'}v2i32 x)
convert-low-lane:   (op=fptosi|fptoui (scalar_to_vector x)) if x.bits == vt.lane.bits
                    => (INSERT_SUBREG (IMPLICIT_DEF:vt) ({NAMES[op]}v1i{x.bits} x) %{SUBREGISTERS[x.bits]})
convert-lanes:      (op=sitofp|uitofp|fptosi|fptoui:vector x) if x.bits == w => ({NAMES[op]}{shape(vt, 'f')} x)
convert-loaded:     (op=sitofp|uitofp:float x=(load! _)) if x.bits == w and is_simple(x)
                    => ({NAMES[op]}v1i{w} {load_as(g, x, F[w])})
convert-loaded-narrow: (uitofp:float x=(zload|load[m]:32! _)) if 1 < m < w
                    => (UCVTFv1i{w} (INSERT_SUBREG (IMPLICIT_DEF:vt) {load_as(g, x, F[m])} %{SUBREGISTERS[m]}))
convert-there-and-back: (op=sitofp|uitofp:float x=(back=fptosi|fptoui! y)) if x.bits == w == y.bits and op[0] == back[4]
                    => ({NAMES[op]}v1i{w} ({NAMES[back]}v1i{w} y))
convert-integer:    (op=sitofp|uitofp:float x) => ({NAMES[op]}U{SIZE[x.bits]}{F[w]}ri x)
convert-fixed-point: (op=fptosi|fptoui:int x=(fmul y k=(fconst))) if (places := fraction_bits(k, w))
                    => ({NAMES[op]}S{SIZE[w]}{F[x.bits]}ri y places)
convert-rounded:    (op=fptosi|fptoui:int x=(how=floor|ceil|ftrunc|round y))
                    => (FCVT{NAMES[how][-1]}{NAMES[op][-1]}U{SIZE[w]}{F[x.bits]}r y)
convert-float:      (op=fptosi|fptoui|fptosi.sat|fptoui.sat:int x) => ({NAMES[op]}U{SIZE[w]}{F[x.bits]}r x)
""",
    _fraction_bits,
    _in_all_lanes,
    float_immediate,
    load_as,
    shape,
    CODES=CODES,
    F=FLOAT_SIZE,
    NAMES=_NAMES,
    NZCV=NZCV,
    SIZE=SIZE,
    SUBREGISTERS=SUBREGISTERS,
)
