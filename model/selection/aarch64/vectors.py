"""Vectors of integers, and the lanes of any vector."""

from __future__ import annotations

from iseldiff.model.selection.aarch64.building import by_insertion
from iseldiff.model.selection.aarch64.immediates import shifted_byte, vector_move
from iseldiff.model.selection.aarch64.memory import load_as, store_as
from iseldiff.model.selection.aarch64.opcodes import FLOAT_SIZE, SUBREGISTERS, shape
from iseldiff.model.selection.aarch64.permutations import by_lane_moves, by_table, is_one_instruction, permutation
from iseldiff.model.selection.combines.vectors import load_lane
from iseldiff.model.selection.dag.chains import is_legal_to_fold
from iseldiff.model.selection.dag.evaluation import fold
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.legalize.constants import from_pool
from iseldiff.model.selection.legalize.lanes import as_lane, extract, is_lane_mask
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.vocabulary import only_user, splat, splat_of

_NAMES = {"vadd": "ADD", "vsub": "SUB", "vmul": "MUL", "vand": "AND", "vor": "ORR", "vxor": "EOR", "vabs": "ABS"}
_NAMES |= {"vsmin": "SMIN", "vsmax": "SMAX", "vumin": "UMIN", "vumax": "UMAX", "vshl": "SHL", "vlshr": "USHR"}
_NAMES |= {"vashr": "SSHR", "vsadd.sat": "SQADD", "vuadd.sat": "UQADD", "vssub.sat": "SQSUB", "vusub.sat": "UQSUB"}
_COMPARISONS = {"eq": "CMEQ", "sgt": "CMGT", "sge": "CMGE", "ugt": "CMHI", "uge": "CMHS", "slt": "CMLT", "sle": "CMLE"}
_COMPARISONS |= {"foeq": "FCMEQ", "fogt": "FCMGT", "foge": "FCMGE", "folt": "FCMLT", "fole": "FCMLE"}


def _is_immediate_operand(constant: Node) -> bool:
    """Whether ORR, BIC or a shift can take it, for every user."""
    number = fold(constant)
    wanted = {"vor": number, "vand": ~number}
    is_count = 0 < (splat_of(constant) or 0) < constant.type.lane.bits
    return all(
        shifted_byte(wanted[user.op], constant.bits)
        if user.op in wanted
        else is_count and user.op in ("vshl", "vlshr", "vashr") and user.args[0] is not constant
        for user in constant.users
    )


def _whole(g: Graph, vector: Node) -> Node:
    """Lanes are named in 128-bit registers."""
    if vector.bits == 128:
        return vector
    return g.instruction(
        "INSERT_SUBREG", None, g.node("undef", vector.type.times(2 * vector.type.lanes)), vector, "%subreg.dsub"
    )


def _as_wide_as(g: Graph, node: Node, whole: Node) -> Node:
    return whole if node.bits == 128 else g.instruction("EXTRACT_SUBREG", None, whole, "%subreg.dsub")


def _in_lane_zero(g: Graph, scalar: Node) -> Node:
    index = f"%subreg.{SUBREGISTERS[scalar.bits]}"
    return g.instruction("INSERT_SUBREG", None, g.node("undef", "v2i64"), scalar, index)


def _cleared_above(g: Graph, vector: Node) -> Node:
    """Where LLVM's patterns, and not its lowering, make a whole register of a vector."""
    return vector if vector.bits == 128 else g.instruction("SUBREG_TO_REG", None, 0, vector, "%subreg.dsub")


def _is_stored_as_float(lane: Node, address: Node, bits: int) -> bool:
    """performSTORECombine: ST1 takes no offset. A lane that a general register needs is stored from there."""
    [vector], is_whole = lane.args, bits == lane.args[0].type.lane.bits
    if lane.type.is_float or bits > vector.type.lane.bits or (is_whole and lane.value and address.op != "add"):
        return is_whole and not lane.value
    return bits < 32 or all(each.op != lane.op or only_user(each) == "store" for each in vector.users)


def _low_part(g: Graph, vector: Node, lane: int, bits: int) -> Node:
    """So many low bits of the lane, as a float."""
    own = vector.type.lane.bits
    if lane:
        moved = g.instruction(f"DUPi{own}", None, _whole(g, vector), lane)
        vector = g.instruction("INSERT_SUBREG", None, g.node("undef", "v2i64"), moved, f"%subreg.{SUBREGISTERS[own]}")
    return g.instruction(
        "EXTRACT_SUBREG", None, _whole(g, vector) if vector.type.lanes else vector, f"%subreg.{SUBREGISTERS[bits]}"
    )


def _counted(g: Graph, number: Node) -> Node:
    """The number of set bits in each byte."""
    if number.op != "zext":
        return g.instruction("CNTv8i8", None, g.instruction("COPY_TO_REGCLASS", "v8i8", number))
    moved = g.instruction("SUBREG_TO_REG", "v8i8", 0, g.instruction("FMOVWSr", None, *number.args), "%subreg.ssub")
    return g.instruction("CNTv8i8", None, moved)


def _converted_in_lane(g: Graph, conversion: Node) -> Node:
    [source], count = conversion.args, 128 // conversion.bits
    lanes = g.node(
        conversion.op, conversion.type.times(count), g.node("scalar_to_vector", source.type.times(count), source)
    )
    return g.node("extract_element", conversion.type, lanes, value=0)


def _sum_of_signs(g: Graph, vector: Node) -> Node:
    type_ = vector.type
    if not is_lane_mask(vector):
        vector = g.op("vashr", vector, splat(g, type_, type_.lane.bits - 1))
    bits = g.op("vand", vector, g.leaf("vconst", type_, tuple(1 << at % 8 for at in range(type_.lanes))))
    if type_.lanes == 16:  # a byte holds only eight, so the halves are zipped into words
        upper = g.op("shuffle", bits, g.node("undef", type_), value=(*range(8, 16), *range(8)))
        zipped = g.op("shuffle", bits, upper, value=tuple(at // 2 + at % 2 * 16 for at in range(16)))
        bits = g.node("bitcast", "v8i16", zipped)
    return extract(g, g.op("across", bits, value="add"), 0, 32)


def _compared_in_lanes(g: Graph, comparison: Node, bits: int) -> Node:
    type_ = comparison.args[0].type.times(bits // comparison.args[0].bits)
    operands = (g.node("scalar_to_vector", type_, as_lane(g, each, type_)) for each in comparison.args)
    lanes = g.node("vsetcc", type_.as_integer, *operands, value=comparison.value)
    return g.op("shuffle", lanes, g.node("undef", lanes.type), value=(0,) * type_.lanes)


def _across(g: Graph, node: Node) -> Node:
    """Into a register as wide as one lane."""
    name = "ADDPv2i64p" if node.type.lanes == 2 else f"{node.value.upper()}V{shape(node.type)}v"
    return g.instruction(name, None, node.args[0])


_HELPERS = (_across, _as_wide_as, _cleared_above, _in_lane_zero, _whole, fold, shape, vector_move)

COMBINES = rules(
    """
[performSelectCombine] Scalars that choose between vectors are compared in a lane, which then fills the mask.
select-by-lane:     (select:vector c=(setcc|fsetcc:1 a _) x y) if early and target.is_type_legal(vt) and w > a.bits
                    and a.bits in (8, 16, 32, 64)
                    => (vselect (bitcast:{vt.as_integer} {compared_in_lanes(g, c, w)}) x y)

[combineStoreValueFPToInt] An integer that is only stored need never leave the vector registers.
store-converted:    (store x=(fptosi|fptoui:32|64! y) _) if y.bits == x.bits => {restore(g, n, converted_in_lane(g, x))}
store-converted-narrow: (store (assert_zext|assert_sext! x=(fptosi|fptoui:32|64! y)) _) if y.bits == x.bits
                    => {restore(g, n, converted_in_lane(g, x))}

[performExtractVectorEltCombine] Integers that are only taken out of a vector are loaded on their own.
load-each-lane:     (extract_element:int v=(load _)) if not early and is_simple(v)
                    and all(user.op == 'extract_element' for user in v.users) and v.type.lanes == 2
                    => {load_lane(g, n, v)}

[DAGCombiner::visitTRUNCATE] The low half of a lane is a lane too.
low-half-of-lane:   (trunc:32 (extract_element[i]:64! v:v2i64)) if not early
                    => (extract_element[2 * i] (bitcast:v4i32 v))
""",
    _compared_in_lanes,
    _converted_in_lane,
    load_lane,
)

EXPANSIONS = rules("""
[AArch64TargetLowering::ReplaceNodeResults] One CNT takes all sixteen bytes.
count-both-halves:  (ctpop (pair a b)) if target.allows_implicit_float
                    => (pair (extract_element[0]:64 (count_bytes:v2i64 (build_vector:v2i64 a b))) 0)
""")

LOWERING = rules(
    """
[AArch64TargetLowering::LowerBUILD_VECTOR] A constant is an immediate, one number for all lanes, or in the pool.
add-negated-immediate: (fadd x k=(vconst)) if not vector_move(fold(k), w) and vector_move(fold(g.op('fneg', k)), w)
                    => (fsub x (fneg k))
constant-spread:    (vconst) if not vector_move(fold(n), w) and (c := splat_of(n)) is not None
                    and not is_immediate_operand(n)
                    and not vector_move(fold(n) ^ fold(splat(g, vt, sign_bit(vt.lane.bits))), w * (vt.lane.bits == 64))
                    => (duplicate {g.constant(max(vt.lane.bits, 32), c)})
vector-from-pool:   (vconst) if not vector_move(fold(n), w) and splat_of(n) is None and not is_immediate_operand(n)
                    => {from_pool(g, n)}
build-by-insertion: (build_vector) => {by_insertion(g, n)}

[AArch64TargetLowering::LowerVSETCC] The other comparisons are mirror images, or opposites.
lanes-compare-swapped: (vsetcc[cc=slt|sle|ult|ule|folt|fole] x y) if splat_of(y) != 0 or cc[0] == 'u'
                    => (vsetcc[swapped(cc)] y x)
lanes-compare-inverted: (vsetcc[cc=ne|fune|fult|fule|fugt|fuge|fueq|funo] x y) => (vxor (vsetcc[inverse(cc)] x y) -1)

lanes-compare-either: (vsetcc[cc=fone|ford] x y) => (vor (vsetcc[fogt] y x) (vsetcc[fogt if cc == fone else foge] x y))

[AArch64TargetLowering::LowerVECTOR_SHUFFLE] Lanes can be moved singly, and TBL picks any bytes.
shuffle-by-moves:   (shuffle _ _) if not is_one_instruction(n) => {by_lane_moves(g, n)}
shuffle-by-table:   (shuffle _ _) if not is_one_instruction(n) => {by_table(g, n)}

[vectorToScalarBitmask] Each lane keeps one bit of its mask, and the sum of the lanes has them all.
signs-by-sum:       (lane_signs x) => (and {sum_of_signs(g, x)} {mask(x.type.lanes)})

[AArch64TargetLowering::LowerSELECT, VectorLegalizer::Expand] A mask picks lanes.
select-vector:      (select:vector c x y)
                    => (vselect (splat:{vt.as_integer} (select:{max(vt.lane.bits, 32)} c -1 0)) x y)
lanes-extreme-by-mask: (op=vsmin|vsmax|vumin|vumax:v2i64 _ _)
                    => (vselect (vsetcc[op[1] + ('lt' if 'min' in op else 'gt')]:vt n_0 n_1) n_0 n_1)

[AArch64TargetLowering::LowerCTPOP_PARITY] CNT counts in each byte, so the rest of the register must be clear.
count-in-bytes:     (ctpop x) if target.allows_implicit_float
                    => (extract_element[0] (count_bytes:{vt.times(128 // w)} {resize(g, 'zext', x, 64)}))
""",
    *_HELPERS,
    _is_immediate_operand,
    _sum_of_signs,
    by_insertion,
    by_lane_moves,
    by_table,
    is_one_instruction,
    from_pool,
)

RULES = rules(
    """
[AArch64InstrInfo.td] A write to part of a vector register clears the rest, which is what a SUBREG_TO_REG says.
load-lane-alone:    (scalar_to_vector x=(load|anyload|zload[m]! _)) if 1 < m <= vt.lane.bits
                    => (SUBREG_TO_REG:vt 0 {load_as(g, x, F[m])} %{SUBREGISTERS[m]})
load-lane-over-zeros: (insert_element[0] z x=(load|anyload|zload[m]! _)) if splat_of(z) == 0 and m == vt.lane.bits
                    => (SUBREG_TO_REG:vt 0 {load_as(g, x, F[m])} %{SUBREGISTERS[m]})
widen-with-zeros:   (concat x z) if splat_of(z) == 0 => (SUBREG_TO_REG 0 (FMOVDr x) %dsub)
count-128-bits:     (count_bytes x:vector) => (INSERT_SUBREG (IMPLICIT_DEF:vt) (ADDVv16i8v (CNTv16i8 x)) %bsub)
count-8-bits:       (count_bytes:v4i32 x) if fits_unsigned(x, 8)
                    => (INSERT_SUBREG (IMPLICIT_DEF:vt) {counted(g, x)} %dsub)
count-all-bytes:    (count_bytes x)
                    => (INSERT_SUBREG (IMPLICIT_DEF:vt) (INSERT_SUBREG (IMPLICIT_DEF:v2i32)
                    (ADDVv8i8v {counted(g, x)}) %bsub) %dsub)

[AArch64InstrInfo.td] A 64-bit vector is the low half of a register.
retype-vector:      (bitcast x) if not vt.is_integer and not x.type.is_integer => x
widen-vector:       (concat x (undef)) => {whole(g, x)}
join-vectors:       (concat x y) => (INSvi64lane {whole(g, x)} 1 {whole(g, y)} 0)
low-vector:         (subvector[0] x) => (EXTRACT_SUBREG x %dsub)
high-vector:        (subvector[1] x) => (EXTRACT_SUBREG (EXTv16i8 x x 8) %dsub)

[ConstantBuildVector, tryAdvSIMDModImm32] An immediate is one byte, placed alike in each lane.
short-zeros-or-ones: (vconst) if w == 64 and fold(n) in (0, mask(w))
                    => (EXTRACT_SUBREG (MOVIv2d_ns {fold(n) & 255}) %dsub)
vector-immediate:   (vconst) if (move := vector_move(fold(n), w)) => ({move[0]} *{move[1:]})
vector-negated-immediate: (vconst) if vt.lane.bits == 64 and
                    (move := vector_move(fold(n) ^ fold(splat(g, vt, 1 << 63)), w))
                    => (FNEGv2f64 ({move[0]} *{move[1:]}))
lanes-set-bits:     (vor x k=(vconst)) if (i := shifted_byte(fold(k), w)) => (ORR{i[0]} x *{i[1:]})
lanes-clear-bits:   (vand x k=(vconst)) if not vector_move(fold(k), w, False) and (i := shifted_byte(~fold(k), w))
                    => (BIC{i[0]} x *{i[1:]})

[AArch64InstrInfo.td] One instruction does the same in each lane. A negative count shifts to the right.
lanes-invert:       (vxor x k) if splat_of(k) == mask(vt.lane.bits) => (NOTv{w // 8}i8 x)
lanes-logic-not:    (op=vand|vor x (vxor y k)) if splat_of(k) == mask(vt.lane.bits)
                    => ({'BIC' if op == 'vand' else 'ORN'}v{w // 8}i8 x y)
lanes-logic:        (op=vand|vor|vxor _ _) => ({NAMES[op]}v{w // 8}i8 n_0 n_1)
lanes-select-inverted: (vselect (vxor c k) x y) if splat_of(k) == mask(c.type.lane.bits) => (vselect c y x)
lanes-select:       (vselect c x y) => (BSPv{w // 8}i8 c x y)
lanes-negate:       (vsub z x) if splat_of(z) == 0 => (NEG{shape(vt)} x)
lanes-shift-and-add: (vadd x (op=vlshr|vashr y k)) if (c := splat_of(k)) => ({NAMES[op][0]}SRA{shape(vt)}_shift x y c)
lanes-arithmetic:   (op=vadd|vsub|vmul|vsmin|vsmax|vumin|vumax|vsadd.sat|vuadd.sat|vssub.sat|vusub.sat|vabs)
                    => ({NAMES[op]}{shape(vt)} *{n.args})
lanes-double:       (vshl x k) if splat_of(k) == 1 => (ADD{shape(vt)} x x)
lanes-sign:         (vashr x k) if splat_of(k) == vt.lane.bits - 1 => (CMLT{shape(vt)}rz x)
lanes-shift:        (op=vshl|vlshr|vashr x k) if 0 < (c := splat_of(k) or 0) < vt.lane.bits
                    => ({NAMES[op]}{shape(vt)}_shift x c)
lanes-shift-left-each: (vshl x y) => (USHL{shape(vt)} x y)
lanes-shift-right-each: (op=vlshr|vashr x y) => ({NAMES[op][0]}SHL{shape(vt)} x (NEG{shape(vt)} y))
lanes-extend:       (op=vzext|vsext x) if w == 2 * x.bits
                    => ({'U' if op == 'vzext' else 'S'}SHLL{shape(x.type)}_shift x 0)
lanes-truncate:     (vtrunc x) if x.bits == 2 * w => (XTN{shape(vt)} x)
lanes-compare-with-zero: (vsetcc[cc] x z) if splat_of(z) == 0 and cc in COMPARISONS and cc[0] != 'u'
                    => ({COMPARISONS[cc]}{shape(vt)}rz x)
lanes-compare:      (vsetcc[cc] x y) if cc in COMPARISONS
                    => ({COMPARISONS[cc]}{shape(vt, 'f' if cc[0] == 'f' else 'i')} x y)

[AArch64InstrInfo.td] The lowest lane is a part of the register. Any lane can be moved, loaded or stored.
store-part-of-register: (store[m] x=(extract_element[i] v) p) if is_stored_as_float(x, p, m)
                    => {store_as(g, n, low_part(g, v, i, m), F[m])}
store-lane:         (store[m] (extract_element[i] v) p) if m == v.type.lane.bits
                    => (ST1i{m} {whole(g, v)} i p {n.access})
extract-total:      (extract_element[0] v=(across _)) if w == 32 > v.type.lane.bits or v.bits == 128
                    => (EXTRACT_SUBREG:vt (INSERT_SUBREG (IMPLICIT_DEF:v4i32) {across(g, v)}
                    %{SUBREGISTERS[v.type.lane.bits]}) %{SUBREGISTERS[w]})
extract-low-lane:   (extract_element[0] v) if w == v.type.lane.bits
                    => (EXTRACT_SUBREG:vt {whole(g, v)} %{SUBREGISTERS[w]})
extract-float:      (extract_element[i]:float v) => (DUPi{w} {whole(g, v)} i)
extract-signed-lane: (sext_inreg[m]:32 (extract_element[i] v)) if m == v.type.lane.bits
                    => (SMOVvi{m}to32{'_idx0' * (not i)} {whole(g, v)} i)
extract-unsigned-lane: (and x=(extract_element v) #c) if c == mask(v.type.lane.bits) => x
extract-lane:       (extract_element[i] v) => (UMOVvi{v.type.lane.bits}{'_idx0' * (not i)} {whole(g, v)} i)
lane-into-low-lane: (scalar_to_vector (extract_element[i] v)) if (m := v.type.lane.bits) < min(vt.lane.bits, 32)
                    => {as_wide_as(g, n, g.instruction('SUBREG_TO_REG', None, 0,
                    g.instruction('DUPi%d' % m, None, whole(g, v), i), '%subreg.' + SUBREGISTERS[m]))}
narrow-into-low-lane: (scalar_to_vector x) if vt.lane.bits < 32 => (SUBREG_TO_REG:vt 0 (COPY_TO_REGCLASS:f32 x) %ssub)
into-low-lane:      (scalar_to_vector x) => (INSERT_SUBREG (IMPLICIT_DEF:vt) x %{SUBREGISTERS[x.bits]})
load-lane:          (insert_element[i] v x=(load|anyload[m]! p)) if 1 < m <= vt.lane.bits and is_legal_to_fold(g, x, n)
                    => {as_wide_as(g, n, g.instruction('LD1i%d' % m, None, cleared_above(g, v),
                    i * vt.lane.bits // m, p, x.access))}
copy-lane:          (insert_element[i] v (extract_element[j] u)) if (m := u.type.lane.bits) <= vt.lane.bits
                    => {as_wide_as(g, n, g.instruction('INSvi%dlane' % m, None, cleared_above(g, v),
                    i * vt.lane.bits // m, whole(g, u), j))}
insert-float:       (insert_element[i] v x:float)
                    => {as_wide_as(g, n, g.instruction('INSvi%dlane' % x.bits, None, whole(g, v), i, in_lane_zero(g, x),
                    0))}
insert-lane:        (insert_element[i] v x)
                    => {as_wide_as(g, n, g.instruction('INSvi%dgpr' % vt.lane.bits, None, whole(g, v), i, x))}
spread-float:       (splat x:float) => (DUP{shape(vt)}lane {in_lane_zero(g, x)} 0)
spread-integer:     (splat|duplicate x) => (DUP{shape(vt)}gpr x)

[AArch64TargetLowering::LowerVECTOR_SHUFFLE] The shuffles that are one instruction.
spread-lane:        (shuffle[lanes] v (undef)) if len(picked := set(lanes) - {-1}) == 1
                    => (DUP{shape(vt)}lane {whole(g, v)} {min(picked)})
permute:            (shuffle _ _) if (how := permutation(n)) => ({how[0]} *{how[1]})
look-up:            (table indices x) if len(n.args) == 2 => (TBL{shape(vt)}One x indices)
look-up-in-two:     (table indices x) => (TBLv16i8Two (REG_SEQUENCE x %qsub0 {n.args[2]} %qsub1) indices)

[AArch64InstrInfo.td] One instruction adds all the lanes, or finds the least or the greatest. Two lanes are a pair.
across-pair:        (across[op]:v2i32 x) => ({op.upper()}Pv2i32 x x)
across-lanes:       (across _) => (INSERT_SUBREG (IMPLICIT_DEF:vt) {across(g, n)} %{SUBREGISTERS[vt.lane.bits]})
""",
    *_HELPERS,
    _counted,
    _is_stored_as_float,
    _low_part,
    is_legal_to_fold,
    load_as,
    permutation,
    shifted_byte,
    store_as,
    COMPARISONS=_COMPARISONS,
    F=FLOAT_SIZE,
    NAMES=_NAMES,
    SUBREGISTERS=SUBREGISTERS,
)
