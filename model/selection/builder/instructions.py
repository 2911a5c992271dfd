"""The nodes for each IR instruction: the `visit` functions of `SelectionDAGBuilder`."""

from __future__ import annotations

from operator import attrgetter

from iseldiff.model.ir.function import Constant, Instruction, Local
from iseldiff.model.ir.operations.moves import field_of
from iseldiff.model.ir.types import struct
from iseldiff.model.selection.builder import (
    atomics,
    branches,
    calls,
    classes,
    expansions,
    lanes,
    memory,
    switches,
    variadic,
    vectors,
)
from iseldiff.model.selection.builder.block import BlockBuilder, Visitor
from iseldiff.model.selection.builder.values import value_types
from iseldiff.model.selection.dag.meanings import ir_type
from iseldiff.model.selection.dag.memory import MemOperand
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.target import WIDEST_INTEGER
from iseldiff.model.selection.dag.types import TYPES, ValueType
from iseldiff.model.selection.legalize.lanes import build, extract
from iseldiff.model.selection.prepare.offsets import steps
from iseldiff.model.selection.rules.numbers import is_power, log2, signed
from iseldiff.model.selection.rules.vocabulary import is_nonnegative, is_number, is_sign_extended, resize

_LANES = attrgetter("type.lanes")
_ALWAYS_CALLED = "frem powi ldexp sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 exp10 log log2 log10 pow"
_WIDE_CONVERSIONS = {
    "fptosi": "__fix{}ti",
    "fptoui": "__fixuns{}ti",
    "sitofp": "__floatti{}",
    "uitofp": "__floatunti{}",
}


def visit(b: BlockBuilder, instruction: Instruction) -> None:
    op = instruction.kind.removeprefix("llvm.")
    if op != instruction.op and op not in _CALLED:  # an intrinsic, whose operands are its arguments
        op = "ftrunc" if op == "trunc" else op
        instruction = instruction._replace(op=op, operands=instruction.arguments)
    takes_vectors = any(map(_LANES, instruction.operands))
    if op in vectors.VISITORS and (takes_vectors or instruction.type.lanes):
        vectors.VISITORS[op](b, instruction)
    elif op in _VISITORS and (op in _FOR_ANY_TYPE or not takes_vectors):
        _VISITORS[op](b, instruction)
    elif op in _VISITORS and op not in atomics.VISITORS:
        _lane_by_lane(b, instruction)
    else:
        raise Declined(f"operation {op}")


def _operands(b: BlockBuilder, instruction: Instruction) -> list[Node]:
    return list(map(b.node, instruction.operands))


def _plain(b: BlockBuilder, instruction: Instruction) -> None:
    type_ = value_types(instruction.type)[0]
    b.define(instruction, b.g.node(instruction.op, type_, *_operands(b, instruction), promises=instruction.flags))


def _library_function(b: BlockBuilder, op: str, source: ValueType, result: ValueType) -> str:
    """RuntimeLibcalls: the name, if the operation takes a call."""
    if op in _WIDE_CONVERSIONS and TYPES[128] in (source, result):
        return _WIDE_CONVERSIONS[op].format("sf" if min(source.bits, result.bits) == 32 else "df")
    if op == "powi":
        return "__powisf2" if source.lane.bits == 32 else "__powidf2"
    if op in _ALWAYS_CALLED.split() or not b.target.has_instruction_for(op.replace("ll", "l")):
        return {"frem": "fmod", "ftrunc": "trunc"}.get(op, op) + "f" * (source.lane.bits == 32)
    return ""


def _float(b: BlockBuilder, instruction: Instruction) -> None:
    """Fast-math flags only permit more, so the code for strict floats is right with them too."""
    g, op, operands = b.g, instruction.op, _operands(b, instruction)
    type_ = value_types(instruction.type)[0]
    if op in ("ldexp", "powi") and operands[1].type.lane.bits != 32:
        raise Declined(f"operation {op} with an exponent that is no int")
    if op in ("sitofp", "uitofp") and operands[0].type is TYPES[128] and b.target.prefers_signed_conversion:
        op = "sitofp" if instruction.flags or is_nonnegative(operands[0]) else op
        if op == "sitofp" and is_sign_extended(operands[0], 32):
            operands = [g.node("trunc", 32, operands[0])]
    is_folded = op in _WIDE_CONVERSIONS and not operands[0].args and not g.node(op, type_, *operands).args
    if op == "fmuladd" and not b.target.has_instruction_for("fma"):
        b.define(instruction, g.op("fadd", g.op("fmul", *operands[:2]), operands[2]))
    elif (name := _library_function(b, op, operands[0].type, type_)) and type_.lanes:
        _lane_by_lane(b, instruction)
    elif name and not is_folded:
        calls.call_library(b, name, [calls.Argument([each]) for each in operands], instruction.type, instruction)
    elif op in ("lrint", "llrint", "lround", "llround"):
        is_direct = op.endswith("rint") and not b.target.has_instruction_for("round")
        rounded = operands[0] if is_direct else g.op(op.lstrip("l"), operands[0])
        b.define(instruction, g.node("lrint" if is_direct else "fptosi", type_, rounded))
    else:
        kind = "sitofp" if "nneg" in instruction.flags and b.target.prefers_signed_conversion else op
        b.define(instruction, g.node("fma" if kind == "fmuladd" else kind, type_, *operands))


def _lane_by_lane(b: BlockBuilder, instruction: Instruction) -> None:
    """UnrollVectorOp. An operand that is no vector serves every lane."""
    g, operands, types = b.g, _operands(b, instruction), value_types(instruction.type)
    scalars = [ir_type(each.lane) for each in types]
    type_, results = struct(*scalars) if len(types) > 1 else scalars[0], []
    for at in range(types[0].lanes):
        own = (extract(g, each, at) if each.type.lanes else each for each in operands)
        results.append(b.perform(instruction.op, type_, *own))
    b.define(instruction, *(build(g, own, each) for own, each in zip(types, zip(*results))))


def _split_exponent(b: BlockBuilder, instruction: Instruction) -> None:
    """`frexp` gives its second result through a pointer."""
    g, [value], slot = b.g, _operands(b, instruction), b.info.draft.new_stack_object(4, 4)
    if value_types(instruction.type)[1].bits != 32:
        raise Declined("operation frexp with an exponent that is no int")
    place, step = g.op("frame_index", value=slot), Instruction("frexp", Local(ir_type(value.type), "a step"), ())
    arguments = [calls.Argument([value]), calls.Argument([place])]
    calls.call_library(b, "frexp" + "f" * (value.bits == 32), arguments, step.type, step)
    b.define(instruction, *b.values["a step"], g.load("load", 32, place, b.access(MemOperand(0, False, 32, 4))))


def _divide(b: BlockBuilder, instruction: Instruction) -> None:
    dividend, divisor = _operands(b, instruction)
    number = divisor.value if divisor.op == "const" else 0
    number = abs(signed(number, divisor.bits)) if instruction.op[0] == "s" else number
    is_trivial = dividend is divisor or is_number(dividend, 0) or is_number(divisor, 0) or is_number(divisor, -1)
    if divisor.bits <= 64 or is_trivial or is_power(number) or dividend.op == divisor.op == "const":
        _plain(b, instruction)
        return
    if divisor.bits != 128:
        raise Declined("a division of an odd width beyond 64 bits")
    name = {"udiv": "__udivti3", "sdiv": "__divti3", "urem": "__umodti3", "srem": "__modti3"}[instruction.op]
    calls.call_library(
        b, name, [calls.Argument([each]) for each in _operands(b, instruction)], instruction.type, instruction
    )


def _nothing(b: BlockBuilder, instruction: Instruction) -> None:
    pass


def _shift(b: BlockBuilder, instruction: Instruction) -> None:
    value, count = _operands(b, instruction)
    count = resize(b.g, "zext", count, b.target.shift_count_bits)
    b.define(instruction, b.g.node(instruction.op, value.type, value, count, promises=instruction.flags))


def _funnel_shift(b: BlockBuilder, instruction: Instruction) -> None:
    g, (high, low, count) = b.g, _operands(b, instruction)
    is_odd = high.bits not in (*b.target.legal_widths, WIDEST_INTEGER) and not (high is low and is_power(high.bits))
    if count.op == "const":
        count = g.constant(b.target.shift_count_bits, count.value % high.bits)
    elif not is_odd:  # it gets the type of a shift count only as the operations are made legal
        keeps_type = b.target.has_funnel_shifts and high.bits >= 8
        count = resize(g, "zext", count, min(high.bits, 64) if keeps_type else b.target.shift_count_bits)
    rotation = "rotl" if instruction.op == "fshl" else "rotr"
    b.define(instruction, g.op(rotation, high, count) if high is low else g.op(instruction.op, high, low, count))


def _switched(b: BlockBuilder, instruction: Instruction) -> None:
    value, switch = _operands(b, instruction)
    suffix = "_zero_undef" if switch.value and instruction.op != "abs" else ""
    b.define(instruction, b.g.op(instruction.op + suffix, value))


def _with_overflow(b: BlockBuilder, instruction: Instruction) -> None:
    g = b.g
    left, right = _operands(b, instruction)
    result = g.op(instruction.op[:4] + "o", left, right)
    b.define(instruction, result, g.node("overflowed", 1, result))


def _compare(b: BlockBuilder, instruction: Instruction) -> None:
    b.define(instruction, branches.comparison(b, instruction))


def _select(b: BlockBuilder, instruction: Instruction) -> None:
    condition, then, otherwise = map(b.nodes, instruction.operands)
    b.define(instruction, *(b.g.op("select", condition[0], x, y) for x, y in zip(then, otherwise)))


def _freeze(b: BlockBuilder, instruction: Instruction) -> None:
    b.define(instruction, *(b.g.op("freeze", each) for each in b.nodes(instruction.operands[0])))


def _bitcast(b: BlockBuilder, instruction: Instruction) -> None:
    """Constant hoisting hides a constant behind a cast to its own type."""
    [source] = instruction.operands
    if isinstance(source, Constant) and source.type == instruction.type and source.type.kind == "int":
        b.define(instruction, b.g.node("hoisted", source.type.bits, value=source.bits))
    else:
        _plain(b, instruction)


def _pointer_cast(b: BlockBuilder, instruction: Instruction) -> None:
    b.define(instruction, resize(b.g, "zext", b.node(instruction.operands[0]), value_types(instruction.type)[0].bits))


def _address(b: BlockBuilder, instruction: Instruction) -> None:
    g, address = b.g, b.node(instruction.operands[0])
    for index, size in steps(instruction):
        step: Node | int = size
        if index:
            step = resize(g, "sext", b.node(index), 64)
            step = g.op("shl", step, log2(size)) if is_power(size) else g.op("mul", step, size)
        address = g.op("add", address, step)
    b.define(instruction, address)


def _extract_value(b: BlockBuilder, instruction: Instruction) -> None:
    b.define(instruction, *b.nodes(instruction.operands[0])[field_of(instruction, value_types)])


def _insert_value(b: BlockBuilder, instruction: Instruction) -> None:
    nodes = list(b.nodes(instruction.operands[0]))
    nodes[field_of(instruction, value_types)] = b.nodes(instruction.operands[1])
    b.define(instruction, *nodes)


def _each(names: str, visitor: Visitor) -> dict[str, Visitor]:
    return dict.fromkeys(names.split(), visitor)


_CALLED: dict[str, Visitor] = {
    "prefetch": memory.visit_prefetch,
    **_each("lifetime.start lifetime.end", memory.visit_lifetime),
    **_each("memcpy memmove memset", memory.visit_memory_intrinsic),
    **_each("assume experimental.noalias.scope.decl va_end", _nothing),
    "va_start": variadic.visit_va_start,
}
_FOR_ANY_TYPE: dict[str, Visitor] = _CALLED | {
    **lanes.VISITORS,
    **_each(_ALWAYS_CALLED, _float),
    **_each("fadd fsub fmul fdiv fneg fabs sqrt copysign minnum maxnum", _float),
    **_each("fma fmuladd floor ceil ftrunc rint round nearbyint roundeven", _float),
    **_each("fpext fptrunc fptosi fptoui sitofp uitofp", _float),
    "select": _select,
    "freeze": _freeze,
    "bitcast": _bitcast,
    "extractvalue": _extract_value,
    "insertvalue": _insert_value,
    "load": memory.visit_load,
    "store": memory.visit_store,
    "call": calls.visit_call,
    "ret": calls.visit_return,
}
_VISITORS: dict[str, Visitor] = _FOR_ANY_TYPE | {
    **atomics.VISITORS,
    **expansions.VISITORS,
    **_each("canonicalize lrint llrint lround llround", _float),
    "frexp": _split_exponent,
    **_each("add sub mul and or xor zext sext trunc", _plain),
    **_each("udiv sdiv urem srem", _divide),
    **_each("smin smax umin umax ctpop bswap bitreverse uadd.sat sadd.sat usub.sat ssub.sat", _plain),
    **_each("shl lshr ashr", _shift),
    **_each("fshl fshr", _funnel_shift),
    **_each("abs ctlz cttz", _switched),
    **{f"{sign}{name}.with.overflow": _with_overflow for sign in "us" for name in ("add", "sub", "mul")},
    **_each("icmp fcmp", _compare),
    **_each("ptrtoint inttoptr", _pointer_cast),
    "is.fpclass": classes.visit_test,
    "getelementptr": _address,
    "br": branches.visit_branch,
    "switch": switches.visit_switch,
    "alloca": memory.visit_alloca,
    "unreachable": _nothing,
}
