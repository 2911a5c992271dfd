"""From IR to the first DAG. Whatever is outside the model is declined here."""

from __future__ import annotations

from iseldiff.model.ir.function import Constant, Function, Instruction, Local
from iseldiff.model.ir.types import Type, allocation_size, is_plain
from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.graph import SHIFTS, Declined, Graph, Node
from iseldiff.model.selection.vocabulary import resize

MAX_INSTRUCTIONS = 64

_DIRECT = frozenset(("add", "sub", "mul", "and", "or", "xor", "zext", "sext", "trunc", "select"))
_MODELLED = _DIRECT | {"shl", "lshr", "ashr", "icmp", "load", "getelementptr", "ret"}
_TYPES = frozenset(("i1", "i8", "i16", "i32", "i64", "ptr"))
_EXTENSIONS = {"zeroext": "zext", "signext": "sext"}

# Promises that the model may ignore. Any other attribute may change the convention or the choice of instructions.
_HARMLESS = (
    *_EXTENSIONS,
    *("noundef", "nonnull", "noalias", "nocapture", "captures", "readonly", "readnone", "align", "dereferenceable"),
    *("range", "returned", "nofree", "nounwind", "willreturn", "mustprogress", "norecurse", "nosync", "memory"),
    *("uwtable", "noinline", "alwaysinline", "inlinehint", "local_unnamed_addr", "unnamed_addr", "dso_local"),
    # What clang writes for the default CPU
    *('"min-legal-vector-width"', '"no-trapping-math"', '"stack-protector-buffer-size"', '"frame-pointer"'),
    *('"target-cpu"="x86-64"', '"target-cpu"="generic"', '"tune-cpu"="generic"'),
    '"target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87"',
    '"target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv"',
)


def check_modelled(function: Function, backend: Backend) -> None:
    if len(function.blocks) != 1:
        raise Declined("several blocks")
    instructions = function.blocks[0].instructions
    if len(instructions) > MAX_INSTRUCTIONS:
        raise Declined("too many instructions")
    if function.variadic or len(function.parameters) > len(backend.registers.arguments[64]):
        raise Declined("arguments on the stack")
    attributes = [*function.attributes, *function.return_attributes, *filter(None, [function.convention])]
    for value, own in function.parameters:
        attributes += own
        _check_passed(value.type)
    _check_passed(function.returns)
    if attributes and not all(attribute.startswith(_HARMLESS) for attribute in attributes):
        raise Declined("attribute")
    for instruction in instructions:
        if instruction.op not in _MODELLED:
            raise Declined(f"operation {instruction.kind}")
        if "volatile" in instruction.flags:
            raise Declined("volatile load")
        if instruction.result and instruction.result.type.text not in _TYPES:
            raise Declined(_describe(instruction.result.type))


def build(function: Function, backend: Backend) -> Graph:
    g = Graph(backend)
    values: dict[str, Node] = {}
    *body, ret = function.blocks[0].instructions
    for index, (value, attributes) in enumerate(function.parameters):
        values[value.name] = _argument(g, index, value.type.bits, _extension(attributes))
    for g.order, instruction in enumerate(body, 1):
        assert instruction.result
        operands = _operands(g, instruction, values)
        values[instruction.result.name] = _instruction(g, instruction, instruction.result.type.bits, operands)
    g.order += 1
    [result] = _operands(g, ret, values)
    g.set_result(resize(g, _extension(function.return_attributes), result, backend.legal_width[result.bits]))
    return g


def _operands(g: Graph, instruction: Instruction, values: dict[str, Node]) -> list[Node]:
    nodes = []
    for value in instruction.operands:
        if isinstance(value, Local) and value.name in values:
            nodes.append(values[value.name])
        elif not isinstance(value, Constant):
            raise Declined("operand that is neither a value nor a number")
        elif value.type.text not in _TYPES:
            raise Declined(_describe(value.type))
        else:
            nodes.append(g.constant(value.type.bits, value.bits))
    return nodes


def _argument(g: Graph, index: int, bits: int, extension: str) -> Node:
    """Nothing can fold these nodes, and none is there yet."""
    register = g.add(Node("arg", max(bits, 32), (), index))
    if bits >= 32:
        return register
    if extension != "anyext":
        register = g.add(Node(f"assert_{extension}", 32, (register,), bits))
    return g.add(Node("trunc", bits, (register,)))


def _instruction(g: Graph, instruction: Instruction, bits: int, operands: list[Node]) -> Node:
    op = instruction.op
    if op == "icmp":
        if operands[0].bits == 1:
            raise Declined("comparison of i1")
        return g.node("setcc", 1, *operands, value=instruction.predicate)
    if bits == 1 and op not in ("and", "or", "xor", "trunc"):
        raise Declined(f"{op} of i1")
    if op in _DIRECT or op == "rebased":
        return g.node(op, bits, *operands)
    if op in SHIFTS:
        return g.node(op, bits, operands[0], resize(g, "zext", operands[1], g.backend.shift_count_bits))
    if op == "hoisted":
        return g.node(op, bits, value=operands[0].value)
    if op == "load":
        return g.load("load", bits, operands[0], bits, instruction.align)
    if len(operands) != 2 or operands[1].op != "const" or not is_plain(instruction.element):
        raise Declined("address that is not a constant offset")
    offset = resize(g, "sext", operands[1], 64).value * allocation_size(instruction.element)
    return g.node("add", 64, operands[0], offset)


def _extension(attributes: tuple[str, ...]) -> str:
    for word in attributes:
        if word in _EXTENSIONS:
            return _EXTENSIONS[word]
    return "anyext"


def _describe(type_: Type) -> str:
    return "vector" if type_.lanes else "odd integer width" if type_.kind == "int" else f"{type_.kind} type"


def _check_passed(type_: Type) -> None:
    if type_.text not in _TYPES:
        raise Declined(_describe(type_))
    if type_.bits == 1:
        raise Declined("i1 in the signature")
