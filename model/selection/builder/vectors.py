"""The instructions that work on vectors of integers, or on lanes. The legalizer sees to types that fit no register."""

from __future__ import annotations

from collections.abc import Sequence

from iseldiff.model.ir.function import Aggregate, Constant, Instruction, Local, Value
from iseldiff.model.ir.types import allocation_size
from iseldiff.model.selection.builder.block import BlockBuilder, Visitor
from iseldiff.model.selection.builder.values import value_types
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.memory import MemOperand, MemoryLocation
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.types import ValueType
from iseldiff.model.selection.legalize.lanes import as_lane, build, carried_lane, extract, with_lanes
from iseldiff.model.selection.rules.numbers import log2, mask
from iseldiff.model.selection.rules.vocabulary import resize, splat

_ON_BITS = {"add": "xor", "sub": "xor", "mul": "and", "umin": "and", "smax": "and"}
_ON_BITS |= dict.fromkeys(("umax", "smin", "uadd.sat", "sadd.sat"), "or")
_KEEP_BITS = ("shl", "lshr", "ashr", "udiv", "sdiv", "abs")  # unless the result is poison


def result_type(instruction: Instruction) -> ValueType:
    return value_types(instruction.type)[0]


def arithmetic(g: Graph, op: str, *operands: Node | int) -> Node:
    """The first operand is a vector, and a number stands in each lane. On single bits, arithmetic is logic."""
    first = operands[0]
    assert isinstance(first, Node)
    if first.type.lane.bits == 1:
        if op in _KEEP_BITS:
            return first
        op = _ON_BITS.get(op, op)
    return g.op(f"v{op}", *(each if isinstance(each, Node) else splat(g, first.type, each) for each in operands))


def compare(g: Graph, condition: str, left: Node, right: Node) -> Node:
    return g.node("vsetcc", with_lanes(left.type, 1), left, right, value=condition)


def resized(g: Graph, extension: str, vector: Node, bits: int) -> Node:
    """Each lane. A comparison gives its lanes at the width of its operands for nothing."""
    own, type_ = vector.type.lane.bits, with_lanes(vector.type, bits)
    if own >= bits:
        return vector if own == bits else g.node("vtrunc", type_, vector)
    if own == 1 and _is_compared(vector):
        spread = _spread(g, vector, bits)
        return spread if extension == "sext" else arithmetic(g, "and", spread, 1)
    return g.node(f"v{extension}", type_, vector)


def _is_compared(bits: Node) -> bool:
    return bits.op in ("vsetcc", "vconst") or (bits.op in ("vand", "vor", "vxor") and all(map(_is_compared, bits.args)))


def _spread(g: Graph, bits: Node, width: int) -> Node:
    if bits.op == "vconst":
        return g.leaf("vconst", with_lanes(bits.type, width), tuple(each * mask(width) for each in bits.value))
    if bits.op != "vsetcc":
        return g.op(bits.op, *(_spread(g, arg, width) for arg in bits.args))
    own = bits.args[0].type.lane.bits
    compared = g.node("vsetcc", with_lanes(bits.type, own if own > 1 else width), *bits.args, value=bits.value)
    return resized(g, "sext", compared, width)


def pick(g: Graph, condition: Node, then: Node, otherwise: Node) -> Node:
    if then.type.lane.bits == 1 and then is not otherwise:
        return g.op("vor", g.op("vand", condition, then), g.op("vand", g.op("vxor", condition, -1), otherwise))
    return g.op("vselect", resized(g, "sext", condition, then.type.lane.bits), then, otherwise)


def shuffled(g: Graph, first: Node, second: Node, lanes: Sequence[int]) -> Node:
    """visitShuffleVector. A mask of twice or half the sources' length joins them, or takes a half."""
    count, type_, lanes = first.type.lanes, first.type.times(len(lanes)), tuple(lanes)
    if type_.lanes == count:
        return g.op("shuffle", first, second, value=lanes)
    if g.target.is_type_legal(type_) and g.target.is_type_legal(first.type):
        if type_.lanes == 2 * count:
            return g.node("concat", type_, *(shuffled(g, first, second, lanes[at : at + count]) for at in (0, count)))
        if 2 * type_.lanes == count and len(halves := {index // type_.lanes for index in lanes if index >= 0}) == 1:
            [half] = halves
            part = g.node("subvector", type_, (first, second)[half // 2], value=half % 2)
            return shuffled(g, part, g.node("undef", type_), [at % type_.lanes if at >= 0 else -1 for at in lanes])
    return g.node("pick_lanes", type_, first, second, value=lanes)


class Spill:
    """A vector in a stack slot, where a lane can be reached by an index that is not a constant."""

    def __init__(self, b: BlockBuilder, vector: Node) -> None:
        self.b, self.own, self.lane = b, vector.type, carried_lane(b.target, vector.type)
        whole = vector if self.lane.is_float else resized(b.g, "zext", vector, self.lane.bits)
        if whole.bits < (least := b.target.vector_widths[0]):  # it is widened first
            spare = [-1] * (least // self.lane.bits - self.own.lanes)
            whole = shuffled(b.g, whole, b.g.node("undef", whole.type), [*range(self.own.lanes), *spare])
        self.type = whole.type
        self.slot = b.info.draft.new_stack_object(whole.bits // 8, min(whole.bits // 8, 16))
        self.start = b.g.op("frame_index", value=self.slot)
        b.effects.append(b.g.store(whole, self.start, self._access(self.start, True, whole.bits)))

    def _access(self, address: Node, writes: bool, bits: int) -> MemOperand:
        place = MemoryLocation((self.slot, address is self.start), 0, self.slot, "private")
        exact = place if address is self.start else place._replace(base=object())
        return self.b.access(MemOperand(0, writes, bits, min(bits // 8, self.slot.align), exact))

    def _address(self, index: Node) -> Node:
        """getVectorElementPointer: whatever the index, it stays inside the slot."""
        g = self.b.g
        inside = g.op("and", resize(g, "zext", index, 64), self.type.lanes - 1)
        return g.op("add", self.start, g.op("shl", inside, log2(self.lane.bits // 8)))

    def read(self, index: Node) -> Node:
        g, address = self.b.g, self._address(index)
        lane = g.load("load", self.lane, address, self._access(address, False, self.lane.bits))
        return resize(g, "anyext", lane, self.own.lane.bits)

    def write(self, index: Node, scalar: Node) -> None:
        g, address = self.b.g, self._address(index)
        access = self._access(address, True, self.lane.bits)
        self.b.effects.append(g.store(resize(g, "anyext", scalar, self.lane.bits), address, access))

    def reloaded(self) -> Node:
        g = self.b.g
        whole = g.load("load", self.type, self.start, self._access(self.start, False, self.type.bits))
        if self.type.lanes > self.own.lanes:
            whole = shuffled(g, whole, g.node("undef", self.type), range(self.own.lanes))
        return resized(g, "zext", whole, self.own.lane.bits)


def _lanewise(b: BlockBuilder, instruction: Instruction) -> None:
    operands = map(b.node, instruction.operands[: 1 if instruction.op == "abs" else 2])
    b.define(instruction, arithmetic(b.g, instruction.op, *operands))


def _resize(b: BlockBuilder, instruction: Instruction) -> None:
    extension = "sext" if instruction.op == "sext" else "zext"
    b.define(instruction, resized(b.g, extension, b.node(instruction.operands[0]), instruction.type.bits))


def _compare(b: BlockBuilder, instruction: Instruction) -> None:
    left, right = map(b.node, instruction.operands)
    if instruction.predicate in ("true", "false"):
        b.define(instruction, splat(b.g, result_type(instruction), instruction.predicate == "true"))
    else:
        b.define(instruction, compare(b.g, "f" * left.type.is_float + instruction.predicate, left, right))


def _select(b: BlockBuilder, instruction: Instruction) -> None:
    operands = [b.node(each) for each in instruction.operands]
    b.define(instruction, pick(b.g, *operands) if operands[0].type.lanes else b.g.op("select", *operands))


def _bitcast(b: BlockBuilder, instruction: Instruction) -> None:
    b.define(instruction, b.g.node("bitcast", result_type(instruction), b.node(instruction.operands[0])))


def _known_lane(vector: Node, index: Node) -> int | None:
    """An index that is out of range gives poison, so any lane will do for it."""
    return index.value % vector.type.lanes if index.op == "const" else 0 if vector.type.lanes == 1 else None


def lane_at(b: BlockBuilder, vector: Node, index: Node) -> Node:
    lane = _known_lane(vector, index)
    return _through_stack(b, vector, index) if lane is None else extract(b.g, vector, lane)


def _through_stack(b: BlockBuilder, vector: Node, index: Node) -> Node:
    """ExpandExtractFromVectorThroughStack: one store serves all the lanes that are read."""
    if vector not in b.spills:
        b.spills[vector] = Spill(b, vector).read
    return b.spills[vector](index)


def _are_bytes_scattered(b: BlockBuilder, value: Value, vector: Node) -> bool:
    """LowerEXTRACT_VECTOR_ELT: without PEXTRB, bytes come out of a register only if one word or dword has them all."""
    if vector.type.lane.bits != 8 or vector.bits > 128 or b.target.can_extract_bytes or type(value) is not Local:
        return False
    if vector.op in ("load", "vconst", "undef", "build_vector", "insert_element", "shuffle", "pick_lanes", "bitcast"):
        return False  # the combines look into these
    indices = [each.operands[1] for each in b.info.uses.users(value) if each.op == "extractelement"]
    words = {each.bits // 2 for each in indices if isinstance(each, Constant)}
    return len(words) > 1 and max(words) > 1


def _extract_element(b: BlockBuilder, instruction: Instruction) -> None:
    vector, index = map(b.node, instruction.operands)
    read = _through_stack if _are_bytes_scattered(b, instruction.operands[0], vector) else lane_at
    b.define(instruction, read(b, vector, index))


def _insert_element(b: BlockBuilder, instruction: Instruction) -> None:
    vector, scalar, index = map(b.node, instruction.operands)
    if (lane := _known_lane(vector, index)) is not None:
        b.define(instruction, b.g.op("insert_element", vector, as_lane(b.g, scalar, vector.type), value=lane))
    else:
        spill = Spill(b, vector)
        spill.write(index, scalar)
        b.define(instruction, spill.reloaded())


def _shuffle(b: BlockBuilder, instruction: Instruction) -> None:
    first, second, indices = instruction.operands
    elements = indices.elements if isinstance(indices, Aggregate) else [indices] * indices.type.lanes
    lanes = [each.bits if isinstance(each, Constant) else -1 for each in elements]
    b.define(instruction, shuffled(b.g, b.node(first), b.node(second), lanes))


def spread(g: Graph, node: Node, count: int) -> Node:
    """A scalar in so many lanes. A vector stays as it is."""
    return node if node.type.lanes else build(g, node.type.times(count), [node] * count)


def _addresses(b: BlockBuilder, instruction: Instruction) -> None:
    g, count = b.g, instruction.type.lanes
    if len(instruction.operands) != 2:
        raise Declined("a vector of addresses with several indices")
    base, index = (spread(g, b.node(each), count) for each in instruction.operands)
    step = arithmetic(g, "mul", resized(g, "sext", index, 64), allocation_size(instruction.element))
    b.define(instruction, g.op("vadd", base, step))


def _funnel_shift(b: BlockBuilder, instruction: Instruction) -> None:
    """expandFunnelShift: the other half shifts in two steps, since it may not shift by the whole width."""
    g, (high, low, count) = b.g, map(b.node, instruction.operands)
    last = high.type.lane.bits - 1
    if not last:
        b.define(instruction, high if instruction.op == "fshl" else low)
        return
    near, far = arithmetic(g, "and", count, last), arithmetic(g, "and", g.op("vxor", count, -1), last)
    if instruction.op == "fshl":
        halves = g.op("vshl", high, near), g.op("vlshr", arithmetic(g, "lshr", low, 1), far)
    else:
        halves = g.op("vshl", arithmetic(g, "shl", high, 1), far), g.op("vlshr", low, near)
    b.define(instruction, g.op("vor", *halves))


def _with_overflow(b: BlockBuilder, instruction: Instruction) -> None:
    """expandUADDSUBO, expandSADDSUBO: the result lies on the wrong side of the first operand."""
    g, op, (left, right) = b.g, instruction.op[1:4], map(b.node, instruction.operands)
    result, zero = arithmetic(g, op, left, right), g.constant(left.type, 0)
    if instruction.op[0] == "u":
        overflow = compare(g, "ult" if op == "add" else "ugt", result, left)
    else:
        should_fall = compare(g, "slt" if op == "add" else "sgt", right, zero)
        overflow = g.op("vxor", should_fall, compare(g, "slt", result, left))
    b.define(instruction, result, overflow)


def _each(names: str, visitor: Visitor) -> dict[str, Visitor]:
    return dict.fromkeys(names.split(), visitor)


VISITORS: dict[str, Visitor] = {
    **_each("add sub mul and or xor shl lshr ashr udiv sdiv urem srem", _lanewise),
    **_each("smin smax umin umax abs uadd.sat sadd.sat usub.sat ssub.sat", _lanewise),
    **_each("zext sext trunc ptrtoint inttoptr", _resize),
    **_each("icmp fcmp", _compare),
    **_each("fshl fshr", _funnel_shift),
    **{f"{sign}{name}.with.overflow": _with_overflow for sign in "us" for name in ("add", "sub")},
    "select": _select,
    "bitcast": _bitcast,
    "extractelement": _extract_element,
    "insertelement": _insert_element,
    "shufflevector": _shuffle,
    "getelementptr": _addresses,
}
