"""Products and insertions for which SSE2 has no one instruction, and the constants that LLVM makes for them."""

from __future__ import annotations

from collections.abc import Sequence

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.memory import unchanging
from iseldiff.model.selection.dag.node import Node, Operands
from iseldiff.model.selection.dag.types import TYPES, ValueType
from iseldiff.model.selection.legalize.constants import partial_entry
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import mask
from iseldiff.model.selection.rules.vocabulary import splat, splat_of
from iseldiff.model.selection.x86_64.sse import is_in_memory, memory, with_source

Lanes = Sequence[int | None]  # None where any value will do

# What brings the lowest byte to each place, where that is not a shift of the whole register.
_BYTE_MOVES = {1: ("PSLLWri", 8), 4: ("PSHUFDri", 80), 8: ("PSHUFDri", 68), 12: ("PSHUFDri", 0)}
_BYTE_MOVES |= {place: ("PSLLDri" if place < 4 else "PSLLQri", 8 * place) for place in (2, 3, 5, 6, 7)}


def _pooled(lane: ValueType, lanes: Lanes) -> Operands:
    return "$rip", 1, "$noreg", partial_entry(lane, lanes), "$noreg", unchanging("constant-pool", 128)


def _loaded(g: Graph, type_: ValueType, lanes: Lanes, name: str = "MOVAPSrm") -> Node:
    return g.instruction(name, type_, *_pooled(type_.lane, lanes))


def _but(lanes: Lanes, place: int, value: int | None) -> Lanes:
    return [*lanes[:place], value, *lanes[place + 1 :]]


def _insert_into_constant(g: Graph, build: Node) -> Node | None:
    """If just one lane is not a constant, and some other is not zero."""
    varying = [place for place, lane in enumerate(build.args) if lane.op not in ("const", "fconst")]
    others = [
        0 if place in varying else lane.value & mask(build.type.lane.bits) for place, lane in enumerate(build.args)
    ]
    if len(varying) != 1 or build.args[varying[0]].op == "undef" or not any(others):
        return None
    return g.op("insert_element", g.leaf("vconst", build.type, tuple(others)), build.args[varying[0]], value=varying[0])


def _insert_byte(g: Graph, vector: Node, scalar: Node, place: int) -> Node:
    """lowerShuffleAsBitBlend: a mask keeps the other bytes, and its opposite lets the new one in."""
    byte, hole = TYPES[8], _but([255] * 16, place, 0)
    if scalar.op == "const":
        kept = vector if scalar.value & 255 == 255 else g.instruction("PANDrm", None, vector, *_pooled(byte, hole))
        new = _pooled(byte, _but([0] * 16, place, scalar.value & 255))
        return g.instruction("PORrm", None, kept, *new) if scalar.value & 255 else kept
    is_constant = vector.op == "vconst" and len(vector.users) == 1
    if is_constant and not place:
        scalar = g.op("and", scalar, 255)
    moved = g.node("scalar_to_vector", "v4i32", scalar)
    if place:
        name, count = _BYTE_MOVES.get(place, ("PSLLDQri", place))
        moved = g.instruction(name, None, moved, count)
    if is_constant:
        if 0 < place < 15:
            moved = g.instruction("PANDrm", None, moved, *_pooled(byte, _but([0] * 16, place, 255)))
        return g.instruction("PORrm", None, moved, *_pooled(byte, _but(vector.value, place, 0)))
    if place == 15:  # the shift has cleared the rest
        return g.instruction("PORrr", None, g.instruction("PANDrm", None, vector, *_pooled(byte, hole)), moved)
    keeper = _loaded(g, TYPES["v16i8"], hole)
    kept = g.instruction("PANDrr", None, vector, keeper)
    return g.instruction("PORrr", None, kept, g.instruction("PANDNrr", None, keeper, moved))


def _multiply_bytes(g: Graph, left: Node, right: Node) -> Node:
    """As words, of which only the low bytes matter."""
    low_bytes, type_ = splat(g, "v8i16", 255), left.type

    def spread(vector: Node, half: str) -> Node:
        return g.instruction(f"PUNPCK{half}BWrr", None, vector, g.node("undef", type_))

    def product(half: str, start: int) -> Node:
        if right.op != "vconst":
            return g.instruction("PMULLWrr", None, spread(left, half), spread(right, half))
        factors = [each for lane in right.value[start : start + 8] for each in (lane, None)]
        if right.value[:8] == right.value[8:]:
            return g.instruction("PMULLWrr", None, spread(left, half), _loaded(g, type_, factors))
        return g.instruction("PMULLWrm", None, spread(left, half), *_pooled(type_.lane, factors))

    halves = (g.instruction("PANDrr", None, product(*each), low_bytes) for each in (("L", 0), ("H", 8)))
    return g.instruction("PACKUSWBrr", None, *halves)


def _partial_products(g: Graph, product: Node) -> tuple[Node, Node]:
    """Of the even lanes, and of the odd ones. Another product takes these as they are."""

    def even_and_odd(factor: Node) -> tuple[Node, Node]:
        if factor.op == "vmul" and len(set(factor.users)) == 1:
            return _partial_products(g, factor)
        return factor, factor if splat_of(factor) else g.instruction("PSHUFDri", None, factor, -11)

    (even, odd), factor = even_and_odd(product.args[0]), product.args[1]
    if factor.op == "vconst" and not splat_of(factor):
        _, first, _, second = factor.value
        odd_lanes = _pooled(TYPES[32], [first] * 4 if first == second else [first, None, second, None])
        return with_source(g, "PMULUDQ", even, factor), g.instruction("PMULUDQrm", None, odd, *odd_lanes)
    even, odd = (g.instruction("PMULUDQrr", None, *each) for each in zip((even, odd), even_and_odd(factor)))
    return even, odd


def _as_blend(g: Graph, constant: Node) -> Node | None:
    """A mask of whole bytes is a shuffle with zeros. It gets the widest lanes that are all kept or all cleared."""
    number = sum(lane << place * constant.type.lane.bits for place, lane in enumerate(constant.value))
    for bits in (64, 32, 16, 8):
        retyped = g.constant(TYPES[bits].times(128 // bits), number)
        if set(retyped.value) == {0, mask(bits)}:
            return retyped if bits < constant.type.lane.bits else None
    return None


LOWERING = rules(
    """
[X86TargetLowering::LowerBUILD_VECTOR] Constants come from the pool together, and a load of one float clears the rest.
build-into-constant: (build_vector) if w == 128 and 'sse4.1' not in target.features => {insert_into_constant(g, n)}
low-float-constant: (vconst[lanes]:v4f32|v2f64) if lanes[0] and not any(lanes[1:]) and 'avx' not in target.features
                    and all(user.op in ON_FLOATS for user in n.users)
                    => (low_lane_only {g.constant(vt.lane, lanes[0])})
high-double-constant: (vconst[lanes]:v2f64) if lanes[1] and not lanes[0] and 'sse4.1' not in target.features
                    and all(user.op in ON_FLOATS for user in n.users)
                    => (insert_element[1] 0 {g.constant('f64', lanes[1])})

[combinePMULDQ, combineVectorShiftImm] Only the low halves are factors, and to double is to shift.
low-halves-are-zero: (pmuludq x y) if any(each.op == 'vconst' and not any(lane & mask(32) for lane in each.value)
                    for each in (x, y)) => 0
low-halves-swapped: (pmuludq x y) if x is not y and (twin := g.find('pmuludq', vt, y, x)) and twin.serial < n.serial
                    => twin
shift-of-double:    (vshl:v2i64 (vadd! x x) k) if 0 < (splat_of(k) or 0) < 63
                    => (vshl x {splat(g, vt, splat_of(k) + 1)})
""",
    _insert_into_constant,
    ON_FLOATS=("fadd", "fsub", "fmul", "fdiv", "ret", "call", "tail_call"),
)

RULES = rules(
    """
[LowerMUL] PMULLW multiplies words, and PMULUDQ every other doubleword.
multiply-byte-lanes: (vmul:v16i8 _ _) => {multiply_bytes(g, n_0, n_1)}
lanes-multiply-even-and-odd: (vmul:v4i32 _ _) if 'sse4.1' not in target.features and (parts := partial_products(g, n))
                    => (PUNPCKLDQrr (PSHUFDri {parts[0]} -24) (PSHUFDri {parts[1]} -24))

[combineAnd, lowerShuffleAsBitMask] The same bits, in narrower lanes.
mask-as-blend:      (vand:v8i16|v4i32|v2i64 x k=(vconst!)) if 'sse4.1' not in target.features and (m := as_blend(g, k))
                    => {with_source(g, 'PAND', x, m)}

[X86TargetLowering::LowerINSERT_VECTOR_ELT] What is in the pool goes straight to its lane.
low-float-from-pool: (low_lane_only x=(fconst)) => (MOVS{'SD'[x.bits == 64]}rm *{memory(g, x)})
insert-byte:        (insert_element[i]:v16i8 v x) if 'sse4.1' not in target.features => {insert_byte(g, v, x, i)}
insert-into-pooled: (insert_element[i] k=(vconst[lanes]!) x) if w == 128 and any(but(lanes, i, 0))
                    and 'sse4.1' not in target.features
                    => (insert_element[i] {loaded(g, vt, but(lanes, i, None),
                    'MOVAPDrm' if vt.lanes == 2 and (vt.is_float or not i) else 'MOVAPSrm')} x)
insert-word-constant: (insert_element[i]:v8i16 v #c) if c >> 16 => (insert_element[i] v {g.constant(32, c & 0xFFFF)})
insert-half-from-memory: (insert_element[i]:v2f64|v2i64 v x) if 'sse4.1' not in target.features
                    and is_in_memory(g, y := g.constant('f64', x.value) if x.op == 'const' and not i else x)
                    and (y.type.is_float or not i) => (MOV{'LH'[i]}PDrm v *{memory(g, y)})
insert-above-zero:  (insert_element[1]:v2i64 z x) if 'sse4.1' not in target.features and splat_of(z) == 0
                    and x.op not in ('const', 'load', 'zext') => (PSLLDQri (scalar_to_vector:v2i64 x) 8)
insert-small-high-half: (insert_element[1]:v2i64 v x) if 'sse4.1' not in target.features and fits_unsigned(x, 32)
                    and x.op == 'zext' => (PUNPCKLQDQrr v (MOVDI2PDIrr {resize(g, 'zext', x.args[0], 32)}))
insert-low-from-memory: (insert_element[0]:v4f32|v4i32 v x) if 'sse4.1' not in target.features
                    and is_in_memory(g, y := g.constant('f32', x.value) if x.op == 'const' else x)
                    => (MOVSSrr v (MOVSSrm *{memory(g, y)}))
""",
    _as_blend,
    _but,
    _insert_byte,
    _loaded,
    _multiply_bytes,
    _partial_products,
    is_in_memory,
    memory,
    with_source,
)
