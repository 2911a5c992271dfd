"""Vectors of integers, and the lanes of any vector."""

from __future__ import annotations

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.x86_64.addresses import address, folds
from iseldiff.model.selection.x86_64.extensions import has_instruction
from iseldiff.model.selection.x86_64.shuffles import in_halves, in_steps, interleaved, order, unpack
from iseldiff.model.selection.x86_64.sse import (
    COMPARISON_CODES,
    is_broadcast,
    is_in_memory,
    memory,
    sse,
    suffix,
    with_source,
)

_STEMS = {"vadd": "PADD", "vsub": "PSUB", "vmul": "PMULL", "vshl": "PSLL", "vlshr": "PSRL", "vashr": "PSRA"}
_STEMS |= {"vsmin": "PMINS", "vsmax": "PMAXS", "vumin": "PMINU", "vumax": "PMAXU", "vabs": "PABS"}
_STEMS |= {"vsadd.sat": "PADDS", "vssub.sat": "PSUBS", "vuadd.sat": "PADDUS", "vusub.sat": "PSUBUS"}
_OTHER_VEX_RESULTS = """vand vor vxor vandn vsetcc vselect load fadd fsub fmul fdiv fmin fmax sqrt sitofp fptosi shuffle
insert_element pmuludq low_lane_only"""


def _has(g: Graph, op: str, node: Node) -> bool:
    return has_instruction(g.target.features, op, node.type)


def _move(g: Graph, node: Node, align: int) -> str:
    """Without AVX the shortest move serves for integers too."""
    kind, type_ = "A" if 8 * align >= node.bits else "U", node.type
    domain = f"{kind}{suffix(type_)}" if type_.is_float else f"DQ{kind}" if sse(g) else f"{kind}PS"
    return f"{sse(g)}MOV{domain}{'Y' * (node.bits == 256)}"


def _in_lane_zero(g: Graph, scalar: Node, node: Node) -> Node:
    return g.node("scalar_to_vector", node.type, scalar)


_HELPERS = (
    _has,
    _in_lane_zero,
    in_halves,
    in_steps,
    interleaved,
    _move,
    order,
    unpack,
    address,
    folds,
    is_broadcast,
    is_in_memory,
    memory,
)

LOWERING = rules(
    """
[LowerShiftByScalarImmediate] Bytes shift as words, and a mask clears what has crossed over.
double-bytes:       (vshl:v16i8 x k) if splat_of(k) == 1 => (vadd x x)
shift-bytes:        (op=vshl|vlshr:v16i8 x k) if (c := splat_of(k))
                    => (vand (bitcast (op:v8i16 (bitcast x) {splat(g, 'v8i16', c)}))
                    {splat(g, vt, 255 << c if op == 'vshl' else 255 >> c)})
shift-bytes-by-sign: (vashr:v16i8 x k) if (c := splat_of(k)) and (top := splat(g, vt, 128 >> c))
                    => (vsub (vxor (vlshr x k) top) top)

[DAGCombiner::visitMUL, X86TargetLowering::decomposeMulByConstant] One more or less than a power of two is a shift away.
lanes-mul-by-neighbour: (vmul x k) if (c := splat_of(k)) and (is_power(c - 1) or is_power(c + 1))
                    => {g.op('vadd' if is_power(c - 1) else 'vsub',
                    g.op('vshl', x, splat(g, vt, log2(c - 1 if is_power(c - 1) else c + 1))), x)}

[LowerMUL] PMULUDQ multiplies the low halves of 64-bit lanes.
multiply-by-halves: (vmul:v2i64 x y) if x is n_0 and (k := splat(g, vt, 32))
                    => (vadd (pmuludq x y) (vshl (vadd (pmuludq x (vlshr y k)) (pmuludq (vlshr x k) y)) k))

[LowerVSETCC] There are only "equal" and signed "greater". Flipping the sign bits makes an unsigned order a signed one.
lanes-compare-swapped: (vsetcc[cc=slt|sge|ult] x y) if cc != ult or not has(g, 'vumax', x) => (vsetcc[swapped(cc)] y x)
lanes-at-most:      (vsetcc[cc=ule|uge] x y) if has(g, 'vumin', x)
                    => (vsetcc[eq] x {g.op('vumin' if cc == ule else 'vumax', x, y)})
lanes-compare-inverted: (vsetcc[cc=ne|sle|ule|uge|ult|ugt] x y) if cc != ugt or has(g, 'vumin', x)
                    => (vxor (vsetcc[inverse(cc)] x y) -1)
lanes-compare-signed: (vsetcc[ugt] x y) if (k := splat(g, vt, sign_bit(vt.lane.bits)))
                    => (vsetcc[sgt] (vxor x k) (vxor y k))
lanes-floats-swapped: (vsetcc[cc=fogt|foge|fult|fule] x y) => (vsetcc[swapped(cc)] y x)

[TargetLowering::expandIntMINMAX, VectorLegalizer::ExpandVSELECT] A mask picks lanes.
lanes-extreme-by-mask: (op=vsmin|vsmax|vumin|vumax _ _) if not has(g, op, n)
                    => (vselect (vsetcc[op[1] + ('lt' if 'min' in op else 'gt')]:vt n_0 n_1) n_0 n_1)
lanes-select-by-logic: (vselect c x y) if 'sse4.1' not in target.features
                    => (vor (vand x (bitcast c)) (vandn (bitcast c) y))
lanes-abs-by-sign:  (vabs:v4i32 x) if not has(g, 'vabs', n) and (s := g.op('vashr', x, splat(g, vt, 31)))
                    => (vsub (vxor x s) s)
lanes-abs-by-extreme: (vabs:v8i16|v16i8 x) if not has(g, 'vabs', n)
                    => {g.op('vsmax' if vt.lanes == 8 else 'vumin', x, g.op('vsub', 0, x))}
lanes-and-not:      (vand (vxor x k) y) if splat_of(k) == mask(vt.lane.bits) => (vandn x y)

[splitAndLowerShuffle, X86TargetLowering::LowerBUILD_VECTOR] Few instructions cross the middle of a 256-bit register.
lanes-in-halves:    (shuffle|build_vector) if w == 256 => {in_halves(g, n)}

[X86TargetLowering::LowerBUILD_VECTOR] A scalar goes into the lowest lane, and shuffles do the rest.
build-from-one:     (build_vector x) if all(each.op == 'undef' for each in n.args[1:]) => {in_lane_zero(g, x, n)}
build-over-zeros:   (build_vector:v4i32|v2i64 x) if all(is_number(each, 0) for each in n.args[1:]) => (low_lane_only x)
build-float-over-zeros: (build_vector:v4f32|v2f64 x)
                    if all(each.op == 'fconst' and not each.value for each in n.args[1:])
                    => (insert_element[0] 0 x)
build-above-zero:   (build_vector:v2i64 0 x) if 'sse4.1' not in target.features
                    and x.op not in ('const', 'load', 'zext') => (insert_element[1] 0 x)
build-by-interleaving: (build_vector) if w == 128 => {interleaved(g, vt, n.args)}
spread-by-shuffle:  (splat x) if w == 128 and 'avx2' not in target.features
                    => (shuffle[(0,) * vt.lanes] {in_lane_zero(g, x, n)} (undef))

[combineBitcastvxi1] Words have no instruction that gathers their signs, and keep them when they are packed into bytes.
signs-of-words:     (lane_signs x:v8i16) => (and (lane_signs (packss:v16i8 x (undef:v8i16))) 255)
""",
    *_HELPERS,
)

RULES = rules(
    """
[X86InstrVecCompiler.td] A VEX instruction clears the rest of its register, but a value from elsewhere needs a move.
widen-with-zeros-for-free: (concat x z) if splat_of(z) == 0
                    and (x.op in VEX_RESULTS or (x.op, x.value) == ('subvector', 1))
                    => (SUBREG_TO_REG:vt 0 x %sub_{'xmm' if w == 256 else 'ymm'})
widen-with-zeros:   (concat x z) if splat_of(z) == 0
                    => (SUBREG_TO_REG:vt 0 (VMOV{'A' + suffix(vt) if vt.is_float else 'DQA'}{'Y' * (w == 512)}rr x)
                    %sub_{'xmm' if w == 256 else 'ymm'})
widen-vector:       (concat x (undef)) => (INSERT_SUBREG (IMPLICIT_DEF:vt) x %sub_{'xmm' if w == 256 else 'ymm'})
join-vectors:       (concat x y) if w == 256
                    => (VINSERT{'I' if 'avx2' in target.features and not vt.is_float else 'F'}128rri
                    (concat:vt x (undef:{x.type})) y 1)
low-vector:         (subvector[0] x) => (EXTRACT_SUBREG x %sub_{'xmm' if w == 128 else 'ymm'})
high-vector:        (subvector[1] x) if w == 128
                    => (VEXTRACT{'I' if 'avx2' in target.features and not vt.is_float else 'F'}128rri x 1)
retype-vector:      (bitcast:vector x:vector) => x

[X86InstrSSE.td] Zeros and ones need no load; any other constant is in the pool.
vector-zero:        (vconst) if splat_of(n) == 0 and sse(g) is not None => ({'V' if w == 128 else 'AVX'}_SET0)
vector-ones:        (vconst) if splat_of(n) == mask(vt.lane.bits)
                    => ({'V' if w == 128 else 'AVX2' if 'avx2' in target.features else 'AVX1'}_SETALLONES)
broadcast-constant: (vconst) if is_broadcast(g, n)
                    => ({'VBROADCAST' + suffix(vt.lane) if vt.is_float else 'VPBROADCAST' + suffix(vt)}{'Y' *
                    (w == 256)}rm
                    *{memory(g, g.constant(vt.lane, splat_of(n)))})
load-vector:        (load|vconst:vector) => ({move(g, n, n.align if n.accesses else w // 8)}rm *{memory(g, n)})
store-vector:       (store x:vector _) => ({move(g, x, n.align)}mr *{address(g, n)} x)

[X86InstrSSE.td] One instruction does the same in each lane. Subtracting all ones adds one, and needs no load.
lanes-increment:    (vadd x k) if splat_of(k) == 1 and has(g, 'vsub', n)
                    => {with_source(g, 'PSUB' + suffix(vt), x, splat(g, vt, -1))}
lanes-decrement:    (vsub x k) if splat_of(k) == 1 and has(g, 'vadd', n)
                    => {with_source(g, 'PADD' + suffix(vt), x, splat(g, vt, -1))}
lanes-double:       (vadd x x) if vt.lane.bits > 8 and has(g, 'vshl', n) and len(x.users) == 2
                    and not (x.op == 'copy_from_reg' and x.args) => (vshl x {splat(g, vt, 1)})
lanes-shift:        (op=vshl|vlshr|vashr x k) if (c := splat_of(k)) and has(g, op, n)
                    => ({sse(g)}{STEMS[op]}{suffix(vt)}{'Y' * (w == 256)}ri x c)
lanes-shift-each:   (op=vshl|vlshr|vashr x y) if 'avx2' in target.features and vt.lane.bits > 16 and has(g, op, n)
                    => {with_source(g, STEMS[op] + 'V' + suffix(vt), x, y)}
lanes-logic-memory: (op=vand|vor|vxor x y) if is_in_memory(g, y) => {with_source(g, 'P' + op[1:].upper(), x, y)}
lanes-logic:        (op=vand|vor|vxor|vandn _ _) if w == 128 or 'avx2' in target.features
                    => {with_source(g, 'P' + op[1:].upper(), n_0, n_1)}
lanes-with-memory:  (op=vadd|vmul|vsmin|vsmax|vumin|vumax|vsadd.sat|vuadd.sat x y) if has(g, op, n)
                    and is_in_memory(g, y)
                    => {with_source(g, STEMS[op] + suffix(vt), x, y)}
lanes-arithmetic:   (op=vadd|vsub|vmul|vsmin|vsmax|vumin|vumax|vsadd.sat|vuadd.sat|vssub.sat|vusub.sat|vabs)
                    if has(g, op, n)
                    => {with_source(g, STEMS[op] + suffix(vt), *n.args)}
lanes-multiply-halves: (pmuludq x y) => {with_source(g, 'PMULUDQ', x, y)}
lanes-compare:      (vsetcc[cc=eq|sgt] x y) if has(g, cc, n)
                    => {with_source(g, 'PCMP' + cc[-2:].upper() + suffix(vt), x, y)}
lanes-compare-floats: (vsetcc[cc] x y) if COMPARISON_CODES.get(cc, 99) < (16 if sse(g) else 8)
                    => {with_source(g, 'CMP' + suffix(x.type), x, y, COMPARISON_CODES[cc])}
lanes-blend:        (vselect c x y) if sse(g)
                    => (V{'PBLENDVB' if vt.lane.bits < 32 else 'BLENDVP' + 'SD'[vt.lane.bits == 64]}{'Y' *
                    (w == 256)}rrr y x c)

[X86TargetLowering::LowerEXTRACT_VECTOR_ELT] The lowest lane is a move away, and SSE4.1 reaches any.
store-low-lane:     (store (extract_element[0]! v:v4i32|v2i64) _)
                    => ({sse(g)}MOV{'PDI2DI' if v.type.lanes == 4 else 'PQI2QI'}mr *{address(g, n)} v)
store-low-double:   (store (extract_element[0]! v:v2f64) _) => ({sse(g)}MOVLPDmr *{address(g, n)} v)
extract-from-half:  (extract_element[i] v) if v.bits == 256 and (half := v.type.lanes // 2)
                    => (extract_element[i % half] (subvector[i // half]:{v.type.times(half)} v))
extract-low-float:  (extract_element[0]:float v) => (COPY_TO_REGCLASS:vt v)
extract-float:      (extract_element[i]:float v)
                    => (extract_element[0] (shuffle[(i, *[-1] * (v.type.lanes - 1))] v (undef:{v.type})))
extract-low-lane:   (extract_element[0] v) if v.type.lanes < 16 or 'sse4.1' not in target.features
                    => ({sse(g)}MOV{'PQIto64' if w == 64 else 'PDI2DI'}rr v)
extract-lane:       (extract_element[i] v) if v.type.lanes == 8 or 'sse4.1' in target.features
                    => ({sse(g)}PEXTR{suffix(v.type)}rri v i)
extract-low-byte:   (extract_element[i] v:v16i8) if i < 4 => (lshr (extract_element[0] (bitcast:v4i32 v)) {8 * i})
extract-byte:       (extract_element[i] v:v16i8) => (lshr (extract_element[i // 2] (bitcast:v8i16 v)) {8 * (i % 2)})
extract-by-shuffle: (extract_element[i] v)
                    => (extract_element[0] (shuffle[(i, *[-1] * (v.type.lanes - 1))] v (undef:{v.type})))

[X86TargetLowering::LowerINSERT_VECTOR_ELT] SSE4.1 reaches any lane. Before it, shuffles move the scalar into place.
load-low-float:     (scalar_to_vector x:float) if w == 128 and is_in_memory(g, x)
                    => ({sse(g)}MOV{suffix(x.type)}rm *{memory(g, x)})
float-as-vector:    (scalar_to_vector x:float) if w == 128 => (COPY_TO_REGCLASS:vt x)
load-low-lane:      (scalar_to_vector|low_lane_only x) if w == 128 and folds(g, x)
                    => ({sse(g)}MOV{'QI2PQI' if x.bits == 64 else 'DI2PDI'}rm *{address(g, x)})
move-to-low-lane:   (scalar_to_vector|low_lane_only x) if w == 128
                    => ({sse(g)}MOV{'64toPQI' if x.bits == 64 else 'DI2PDI'}rr x)
insert-from-memory: (insert_element[i]:v8i16 v x=(anyload|zload[16]! _))
                    => ({sse(g)}PINSRWrmi v *{address(g, x)} i)
insert-lane:        (insert_element[i]:v16i8|v8i16|v4i32|v2i64 v x) if vt.lanes == 8 or 'sse4.1' in target.features
                    => {with_source(g, 'PINSR' + suffix(vt), v, x, i)}
load-over-zeros:    (insert_element[0]:v4f32|v2f64 z x) if splat_of(z) == 0 and folds(g, x)
                    => ({sse(g)}MOV{suffix(x.type)}rm *{address(g, x)})
double-over-zeros:  (insert_element[0]:v2f64 z x) if splat_of(z) == 0
                    => ({sse(g)}MOVZPQILo2PQIrr (COPY_TO_REGCLASS:vt x))
blend-low-lane:     (insert_element[0]:v4f32|v2f64 v x) if 'sse4.1' in target.features
                    => ({sse(g)}BLEND{suffix(vt)}rri v {in_lane_zero(g, x, n)} 1)
insert-low-word:    (insert_element[0]:v2i64 v (zext x:32)) => (MOVSDrr v (MOVDI2PDIrr x))
insert-low-lane:    (insert_element[0]:v4f32|v2f64|v4i32|v2i64 v x)
                    => (MOVS{'SD'[x.bits == 64]}rr v (COPY_TO_REGCLASS:vt {g.node('bitcast', 'f%d' % x.bits, x)}))
insert-high-half:   (insert_element[1]:v2f64|v2i64 v x) => (shuffle[0, 2] v {in_lane_zero(g, x, n)})
insert-float:       (insert_element[i]:v4f32 v x) if 'sse4.1' in target.features
                    => ({sse(g)}INSERTPSrri v {in_lane_zero(g, x, n)} {i << 4})
insert-second:      (insert_element[1]:v4f32|v4i32 v x)
                    => (SHUFPSrri ({'UNPCKLPD' if vt.is_float else 'PUNPCKLQDQ'}rr {in_lane_zero(g, x, n)} v) v -30)
insert-third:       (insert_element[2]:v4f32|v4i32 v x) => (SHUFPSrri v (SHUFPSrri {in_lane_zero(g, x, n)} v 48) -124)
insert-fourth:      (insert_element[3]:v4f32|v4i32 v x) => (SHUFPSrri v (MOVSDrr v {in_lane_zero(g, x, n)}) 36)

[lowerV4F32Shuffle, lowerV4I32Shuffle, lowerV2F64Shuffle] The shuffles that are one instruction.
spread-odd-lanes:   (shuffle[lanes]:v4f32 x (undef)) if 'sse3' in target.features
                    and all(a in (-1, b) for a, b in zip(lanes, (1, 1, 3, 3)))
                    => ({sse(g)}MOVSHDUPrr x)
high-half-down:     (shuffle[lanes]:v4f32|v2f64 x (undef)) if lanes in ((2, -1, -1, -1), (2, 3, -1, -1), (1, -1))
                    => {g.instruction('VPERMILPDri', None, x, 1) if sse(g) else g.instruction('UNPCKHPDrr', None, x, x)}
permute-integers:   (shuffle[lanes]:v4i32|v2i64 x (undef))
                    => ({sse(g)}PSHUFDri x {order((2, 3, 2, 3) if lanes in ((2, -1, -1, -1), (1, -1)) else lanes)})
permute-floats:     (shuffle[lanes]:v4f32 x (undef)) if sse(g) => (VPERMILPSri x {order(lanes)})
interleave:         (shuffle _ _) if w == 128 => {unpack(g, n)}
shuffle-floats-alone: (shuffle[lanes]:v4f32 x (undef)) => (SHUFPSrri x x {order(lanes)})
shuffle-floats:     (shuffle[lanes]:v4f32 x y) if max(lanes[:2]) < 4 and not set(lanes[2:]) & set(range(4))
                    => ({sse(g)}SHUFPSrri x y {order(lanes)})
shuffle-in-steps:   (shuffle _ _) if w == 128 => {in_steps(g, n)}

[X86InstrSSE.td] Each sign becomes one bit of a number.
pack-words:         (packss x y) => {with_source(g, 'PACKSSWB', x, y)}
gather-signs:       (lane_signs x) if x.bits == 128
                    => ({sse(g)}{'PMOVMSKB' if x.type.lanes == 16 else 'MOVMSKP' + 'SD'[x.type.lanes == 2]}rr x)
""",
    *_HELPERS,
    sse,
    suffix,
    with_source,
    COMPARISON_CODES=COMPARISON_CODES,
    STEMS=_STEMS,
    VEX_RESULTS={*_STEMS, *_OTHER_VEX_RESULTS.split()},
)
