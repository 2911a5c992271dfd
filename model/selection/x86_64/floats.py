"""Floats, which live in the lowest lane of a vector register, and arithmetic on vectors of them."""

from __future__ import annotations

from iseldiff.model.selection.combines.floats import is_float, is_never_nan
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.memory import unchanging
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import ValueType
from iseldiff.model.selection.legalize.constants import pool_entry
from iseldiff.model.selection.legalize.operations import test
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.conditions import inverse, swapped
from iseldiff.model.selection.rules.numbers import sign_bit
from iseldiff.model.selection.rules.vocabulary import splat
from iseldiff.model.selection.x86_64.addresses import address, folds
from iseldiff.model.selection.x86_64.opcodes import CODES
from iseldiff.model.selection.x86_64.sse import COMPARISON_CODES, is_in_memory, memory, sse, suffix, with_source

# After UCOMISS, which sets the zero, the carry and the parity flag if the operands are unordered.
_FLAG_CONDITIONS = {"fogt": "ugt", "foge": "uge", "fueq": "eq", "funo": "parity"}
_FLAG_CONDITIONS |= {inverse(name): inverse(code) for name, code in _FLAG_CONDITIONS.items()}


def _flags_of(g: Graph, comparison: Node) -> tuple[str, Node]:
    """TranslateX86CC: the condition, and the flags that it is read from. Only the second operand can be in memory."""
    condition, (left, right) = comparison.value, comparison.args
    if left.op in ("load", "fconst") and right.op != "load":
        condition, left, right = swapped(condition), right, left
    if condition not in (*_FLAG_CONDITIONS, "foeq", "fune"):
        condition, left, right = swapped(condition), right, left
    return _FLAG_CONDITIONS.get(condition, condition), g.op("ucomi", left, right)


def _flags(g: Graph, comparison: Node) -> Node:
    return _flags_of(g, comparison)[1]


def _in_lanes(g: Graph, op: str, *operands: Node) -> Node:
    """Only whole vectors have bitwise instructions."""
    type_ = operands[0].type
    wide = [
        each if each.type.lanes else g.node("scalar_to_vector", type_.times(128 // type_.bits), each)
        for each in operands
    ]
    return g.op(op, *wide) if type_.lanes else g.node("extract_element", type_, g.op(op, *wide), value=0)


def _signs(g: Graph, node: Node, is_inverted: bool = False) -> Node:
    lane = node.type.lane
    return splat(g, node.type if node.type.lanes else lane.times(128 // lane.bits), sign_bit(lane.bits) - is_inverted)


def _blend(g: Graph, comparison: Node, then: Node, otherwise: Node) -> Node:
    mask = g.op("fmask", *comparison.args, value=comparison.value)
    if is_float(otherwise, 0.0):
        return _in_lanes(g, "vand", mask, then)
    if is_float(then, 0.0):
        return _in_lanes(g, "vandn", mask, otherwise)
    return _in_lanes(g, "vselect", mask, then, otherwise)


def _joined_masks(g: Graph, op: str, *comparisons: Node) -> Node:
    masks = [g.op("fmask", *each.args, value=each.value) for each in comparisons]
    lanes = [g.node("scalar_to_vector", each.type.times(128 // each.bits), each) for each in masks]
    return g.node("extract_element", 32, g.op(f"v{op}", *(g.node("bitcast", "v4i32", each) for each in lanes)), value=0)


def _from_table(g: Graph, condition: Node, then: Node, otherwise: Node) -> Node:
    offset = g.node("select", 64, condition, then.bits // 8, 0)
    table = g.op("global", value=pool_entry(g, otherwise, then))
    return g.load("load", then.type, g.op("add", table, offset), unchanging("constant-pool", then.bits))


def _from_unsigned_by_halves(g: Graph, node: Node, source: Node) -> Node:
    """Each half becomes the mantissa of a double, whose implicit one is then taken away."""
    exponents = g.constant("v4i32", 0x45300000_43300000)
    joined = g.op(
        "shuffle",
        g.node("bitcast", "v4i32", g.node("scalar_to_vector", "v2i64", source)),
        exponents,
        value=(0, 4, 1, 5),
    )
    halves = g.op("fsub", g.node("bitcast", "v2f64", joined), 0x45300000_00000000_43300000_00000000)
    return g.op("fadd", *(g.node("extract_element", node.type, halves, value=lane) for lane in (1, 0)))


def _upper_lanes(g: Graph, type_: ValueType) -> list[Node]:
    """Under AVX, a further operand gives the rest of the register."""
    return [g.node("undef", type_)] if sse(g) else []


COMBINES = rules(
    """
[combineSelect] MINSS and MAXSS give their second operand if either is a NaN, or if both are zeros.
least-of-two:       (select (fsetcc[cc=folt|fogt] x y) x y) => {g.op('fmin' if cc == folt else 'fmax', x, y)}
greatest-of-two:    (select (fsetcc[cc=folt|fogt] x y) y x) => {g.op('fmax' if cc == folt else 'fmin', y, x)}
least-or-unordered: (select (fsetcc[cc=fule|fuge] x y) x y) => {g.op('fmin' if cc == fule else 'fmax', y, x)}
greatest-or-unordered: (select (fsetcc[cc=fule|fuge] x y) y x) => {g.op('fmax' if cc == fule else 'fmin', x, y)}
extreme-with-nonzero: (select c=(fsetcc[cc=fole|foge|fult|fugt]! x k=(fconst)) a b)
                    if {a, b} == {x, k} and k.value & mask(w - 1)
                    => (select (fsetcc[cc[:3] + ('t' if cc[3] == 'e' else 'e')]:{c.bits} x k) a b)
negated-if-negative: (select (fsetcc[folt] x (fconst[0])) y=(fneg x) x) => (fmax y x)
lanes-least-of-two: (vselect (vsetcc[cc=folt|fogt] x y) x y) => {g.op('fmin' if cc == folt else 'fmax', x, y)}
lanes-greatest-of-two: (vselect (vsetcc[cc=folt|fogt] x y) y x) => {g.op('fmax' if cc == folt else 'fmin', y, x)}

[combineFMinNumFMaxNum] A NaN in the first operand needs a select, unless one operand cannot be a NaN.
extreme-of-number:  (op=minnum|maxnum x y) if is_never_nan(y) => {g.op('f' + op[:3], x, y)}
number-or-extreme:  (op=minnum|maxnum x y) if is_never_nan(x) => {g.op('f' + op[:3], y, x)}
extreme-unless-nan: (op=minnum|maxnum:float x y) => (select (fsetcc[funo]:8 x x) y {g.op('f' + op[:3], y, x)})
lanes-extreme-unless-nan: (op=minnum|maxnum x y)
                    => (vselect (vsetcc[funo]:{vt.as_integer} x x) y {g.op('f' + op[:3], y, x)})

[DAGCombiner::convertSelectOfFPConstantsToLoadOffset] One load from a table of two, in the place of two loads.
constants-from-table: (select c=(setcc|fsetcc) a=(fconst[p]) b=(fconst[q]))
                    if p and q and (one_use(a) or one_use(b)) and not (c.op == 'fsetcc' and 'avx' in target.features)
                    => {from_table(g, c, a, b)}

[combineSIntToFP, combineStore] The narrower conversion is the faster, and a sign in memory is only a bit.
convert-low-half:   (sitofp:float x:64) if is_sign_extended(x, 32) => (sitofp (trunc:32 x))
store-with-other-sign: (store (op=fneg|fabs:float! x=(load! _)) _)
                    => {restore(g, n, g.op('xor' if op == 'fneg' else 'and', g.node('bitcast', x.bits, x),
                    sign_bit(x.bits) - (op == 'fabs')))}

[convertIntLogicToFPLogic, combineBitcast] What is in a vector register is best combined there.
logic-on-masks:     (op=and|or|xor:1 a=(fsetcc[p]! x y) b=(fsetcc[q]! z v))
                    if x.type is z.type and ('avx' in target.features or not {p, q} & {fueq, fone})
                    => (trunc {joined_masks(g, op, n_0, n_1)})
sign-by-bits:       (bitcast:float (op=and|or|xor! (bitcast! x:float) #c)) if c == sign_bit(w) - (op == 'and')
                    => {g.op('fabs' if op == 'and' else 'fneg', g.op('fabs', x) if op == 'or' else x)}
""",
    _joined_masks,
    _from_table,
    is_never_nan,
)

LOWERING = rules(
    """
[LowerFABSorFNEG, LowerFCOPYSIGN] The sign is one bit.
negate-magnitude:   (fneg (fabs x)) => {in_lanes(g, 'vor', x, signs(g, x))}
negate-nonnegative: (fneg:float x=(op=sitofp|uitofp y)) if op == 'uitofp' and y.bits < 64 or is_nonnegative(y)
                    => {in_lanes(g, 'vor', x, signs(g, x))}
flip-sign:          (fneg x) => {in_lanes(g, 'vxor', x, signs(g, x))}
clear-sign:         (fabs x) => {in_lanes(g, 'vand', x, signs(g, x, True))}
only-the-sign:      (copysign (fconst[0]) y) => {in_lanes(g, 'vand', y, signs(g, y))}
copy-sign:          (copysign x y)
                    => {in_lanes(g, 'vor', in_lanes(g, 'vand', x, signs(g, x, True)),
                    in_lanes(g, 'vand', y, signs(g, y)))}

[X86TargetLowering::LowerSELECT, LowerBRCOND] "Equal" and "not equal" must also read the parity flag, for a NaN.
select-by-mask:     (select c=(fsetcc[cc]! a _) x y) if a.type is vt and
                    ('avx' in target.features or cc not in (fueq, fone))
                    => {blend(g, c, x, y)}
select-if-unequal:  (select:32|64|float c=(fsetcc[cc=foeq|fune]! _ _) x y)
                    => (cmov[parity] {(differ := x if cc == fune else y)}
                    (cmov[ne] differ {y if cc == fune else x} {flags(g, c)}) {flags(g, c)})
branch-if-unequal:  (brcond (fsetcc[fune] x y) to chain)
                    => (branch[parity] (ucomi x y) to (branch[ne] (ucomi x y) to chain))
branch-if-equal:    (br other (brcond (fsetcc[foeq] x y) to chain))
                    => (br to (branch[parity] (ucomi x y) other (branch[ne] (ucomi x y) other chain)))
equal-as-mask:      (fsetcc[cc=foeq|fune] x y) if all(user.op in TAKE_A_NUMBER for user in n.users)
                    => (trunc (and (bitcast:{x.bits} (fmask[cc] x y)) 1))
unequal-or-unordered: (fsetcc[fune] _ _) => (or (set[ne] {flags(g, n)}) (set[parity] {flags(g, n)}))
equal-and-ordered:  (fsetcc[foeq] _ _) => (and (set[eq] {flags(g, n)}) (set[no_parity] {flags(g, n)}))
compare-floats:     (fsetcc _ _) if (found := flags_of(g, n)) => (set[found[0]] {found[1]})

[X86TargetLowering::LowerFP_TO_INT, LowerUINT_TO_FP] Only signed integers of 32 and 64 bits convert.
to-narrow-integer:  (fptosi|fptoui:8|16 x) => (trunc (fptosi:32 x))
to-unsigned-32:     (fptoui:32 x) => (trunc (fptosi:64 x))
to-unsigned-64:     (fptoui:64 x) if (small :=
                    g.node('cvtt', 64, g.node('scalar_to_vector', x.type.times(128 // x.bits), x)))
                    => (or small (and (cvtt (scalar_to_vector:{small.args[0].type}
                    (fsub x {0x5F000000 if x.bits == 32 else 0x43E0 << 48}))) (ashr small 63)))
from-narrow-integer: (op=sitofp|uitofp x:8|16) => (sitofp {g.node('sext' if op == 'sitofp' else 'zext', 32, x)})
from-unsigned-32:   (uitofp x:32) => (sitofp (zext:64 x))
double-from-unsigned-64: (uitofp:f64 x:64) => {from_unsigned_by_halves(g, n, x)}
float-from-unsigned-64: (uitofp:f32 x:64) if (half :=
                    g.node('sitofp', vt, g.op('or', g.op('and', x, 1), g.op('lshr', x, 1))))
                    => (select {test(g, slt, x, 0)} (fadd half half) (sitofp x))
round-trip-in-lanes: (sitofp:f32 (fptosi:32 x:f32))
                    => (extract_element[0] (sitofp:v4f32 (fptosi:v4i32 (scalar_to_vector:v4f32 x))))
""",
    _blend,
    _flags,
    _flags_of,
    _from_unsigned_by_halves,
    _in_lanes,
    _signs,
    test,
    TAKE_A_NUMBER=("copy_to_reg", "ret", "call", "tail_call", "zext", "sext", "anyext"),
)

RULES = rules(
    """
[X86InstrSSE.td] Zero needs no load; any other constant is in the pool.
float-zero:         (fconst[0]) => (FsFLD0{suffix(vt)})
load-float:         (load|fconst:float) => ({sse(g)}MOV{suffix(vt)}rm_alt *{memory(g, n)})
store-float:        (store x:float _) => ({sse(g)}MOV{suffix(x.type)}mr *{address(g, n)} x)
float-from-bits:    (bitcast:float x:int) => ({sse(g)}MOV{'DI2SS' if w == 32 else '64toSD'}rr x)
bits-of-float:      (bitcast:int x:float) => ({sse(g)}MOV{'SS2DI' if w == 32 else 'SDto64'}rr x)
select-by-branch:   (cmov[cc]:float|vector x y f) => (CMOV_{'VR' if vt.lanes else 'FR'}{w} y x {CODES[cc]} f)

[X86InstrSSE.td] The second operand may be in memory, unless a scalar instruction keeps the upper lanes.
float-with-memory:  (op=fadd|fmul x y) if is_in_memory(g, y) => {with_source(g, op[1:].upper() + suffix(vt), x, y)}
float-arithmetic:   (op=fadd|fsub|fmul|fdiv|fmin|fmax _ _) => {with_source(g, op[1:].upper() + suffix(vt), n_0, n_1)}
lanes-square-root:  (sqrt:vector x) => ({sse(g)}SQRT{suffix(vt)}{'Y' * (w == 256)}r x)
square-root:        (sqrt x) => ({sse(g)}SQRT{suffix(vt)}r *{upper_lanes(g, vt)} x)
round-to-integer:   (op=floor|ceil|ftrunc|rint|nearbyint|roundeven:float x)
                    => ({sse(g)}ROUND{suffix(vt)}ri *{upper_lanes(g, vt)} x {ROUNDING[op]})
quieten:            (canonicalize x) => {with_source(g, 'MUL' + suffix(vt), x, g.constant(vt, vt.format.encode(1.0)))}
compare-to-flags:   (ucomi x y) => (FLAGS {with_source(g, 'UCOMI' + suffix(x.type), x, y)})
compare-memory-to-mask: (fmask[cc=foeq|fune|ford|funo] x y) if is_in_memory(g, x)
                    => {with_source(g, 'CMP' + suffix(vt), y, x, COMPARISON_CODES[cc])}
compare-to-mask-swapped: (fmask[cc] x y) if cc not in COMPARISON_CODES => (fmask[swapped(cc)] y x)
compare-to-mask:    (fmask[cc] x y) => {with_source(g, 'CMP' + suffix(vt), x, y, COMPARISON_CODES[cc])}

[X86InstrSSE.td] Conversions.
resize-float:       (fpext|fptrunc:float x) => ({sse(g)}CVT{suffix(x.type)}2{suffix(vt)}rr *{upper_lanes(g, vt)} x)
round-trip-of-double: (sitofp:float (fptosi:32 x:float))
                    => (COPY_TO_REGCLASS:vt ({sse(g)}CVTDQ2P{suffix(vt)[1]}rr ({sse(g)}CVTTP{suffix(x.type)[1]}2DQrr
                    (COPY_TO_REGCLASS:{x.type.times(128 // x.bits)} x))))
convert-from-memory: (sitofp:float x) if folds(g, x)
                    => ({sse(g)}CVTSI{'64' * (x.bits == 64)}2{suffix(vt)}rm *{upper_lanes(g, vt)} *{address(g, x)})
convert-integer:    (sitofp:float x) => ({sse(g)}CVTSI{'64' * (x.bits == 64)}2{suffix(vt)}rr *{upper_lanes(g, vt)} x)
convert-float:      (fptosi:int x) => {with_source(g, 'CVTT' + suffix(x.type) + '2SI' + '64' * (w == 64), x)}
convert-rounded:    (lrint:32|64 x) => {with_source(g, 'CVT' + suffix(x.type) + '2SI' + '64' * (w == 64), x)}
convert-low-lane:   (cvtt x) => ({sse(g)}CVTT{suffix(x.type.lane)}2SI64rr_Int x)
convert-lanes:      (op=sitofp|fptosi x:v4i32|v4f32|v8i32|v8f32) if x.bits == w
                    => {with_source(g, 'CVTDQ2PS' if op == 'sitofp' else 'CVTTPS2DQ', x)}
""",
    _upper_lanes,
    address,
    folds,
    is_in_memory,
    memory,
    sse,
    suffix,
    with_source,
    CODES=CODES,
    COMPARISON_CODES=COMPARISON_CODES,
    ROUNDING={"floor": 9, "ceil": 10, "ftrunc": 11, "rint": 4, "nearbyint": 12, "roundeven": 8},
)
