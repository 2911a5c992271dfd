"""Functions as IR text, in a spelling that LLVM 14 and every later version accepts."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from iseldiff.model.ir import floats
from iseldiff.model.ir.context import defined_name, needed_lines
from iseldiff.model.ir.function import Aggregate, Block, Constant, Function, Instruction, Local, Value
from iseldiff.model.ir.operations import OPERATIONS, Shape, Syntax
from iseldiff.model.ir.types import Type


def print_module(functions: Iterable[Function]) -> str:
    """The functions with all that they refer to. Those that have a context must come from one module."""
    definitions, names = [], set()
    lines: dict[str, None] = {}  # an ordered set
    intrinsics: dict[str, None] = {}  # ours replace LLVM's declarations, whose attributes older versions reject
    for function in functions:
        names.add(f"@{function.name}")
        definitions.append(print_function(function))
        intrinsics.update(dict.fromkeys(map(_declaration, filter(_is_intrinsic, function.instructions()))))
        if function.context:
            index = {defined_name(line): line for line in function.context}
            lines.update(dict.fromkeys(needed_lines(definitions[-1], index)))
    # A type must be defined before its size is needed; a function must not be both declared and defined.
    context = {
        defined_name(line): line for line in sorted(lines | intrinsics, key=lambda line: not line.startswith("%"))
    }
    header = "".join(f"{line}\n" for name, line in context.items() if name not in names)
    return "\n".join([header, *definitions] if header else definitions)


def print_function(function: Function) -> str:
    parameters = [" ".join((value.type.text, *attributes, value.name)) for value, attributes in function.parameters]
    signature = f"@{function.name}({', '.join(parameters + ['...'] * function.variadic)})"
    header = " ".join(("define", *function.return_attributes, function.returns.text, signature, *function.attributes))
    return f"{header} {{\n{_body(_Same(function.blocks))}\n}}\n"


class _Same:
    """A cache key that goes by identity: comparing blocks by value would cost as much as printing them."""

    def __init__(self, blocks: tuple[Block, ...]) -> None:
        self.blocks = blocks

    def __hash__(self) -> int:
        return id(self.blocks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.blocks is other.blocks


@lru_cache(128)  # a batch is printed once for each configuration
def _body(key: _Same) -> str:
    lines = []
    for block in key.blocks:
        if len(key.blocks) > 1:
            lines.append(f"{block.label}:")
        lines += [f"  {print_instruction(instruction)}" for instruction in block.instructions]
    return "\n".join(lines)


def print_instruction(instruction: Instruction) -> str:
    text = _right_hand_side(instruction)
    if instruction.align:
        text += f", align {instruction.align}"
    for kind, node in instruction.metadata:
        text += f", !{kind} {node}"
    return f"{instruction.result.name} = {text}" if instruction.result else text


def print_value(value: Value) -> str:
    if isinstance(value, Local):
        return value.name
    if isinstance(value, Constant):
        if value.type.kind == "float":
            return f"0x{floats.convert(value.bits, value.type.bits, 64):016X}"
        if value.type.kind == "ptr":
            return "null"
        return ("false", "true")[value.bits] if value.type.bits == 1 else str(value.signed)
    if isinstance(value, Aggregate):
        if all(isinstance(element, Constant) and not element.bits for element in value.elements):
            return "zeroinitializer"
        brackets = "<{}>" if value.type.lanes else "[{}]" if value.type.kind == "array" else "{{ {} }}"
        return (f"<{brackets}>" if value.type.packed else brackets).format(_typed(value.elements))
    return value.text


def _typed(values: Iterable[Value]) -> str:
    return ", ".join([f"{value.type.text} {print_value(value)}" for value in values])


def _right_hand_side(instruction: Instruction) -> str:
    operands = instruction.operands
    if instruction.op == "verbatim":
        return instruction.template.format(*map(print_value, operands), *instruction.labels)
    head = " ".join((instruction.op, *instruction.flags))
    match OPERATIONS[instruction.op].syntax:
        case Syntax.BINARY:
            predicate = instruction.predicate and f" {instruction.predicate}"
            return f"{head}{predicate} {_typed(operands[:1])}, {print_value(operands[1])}"
        case Syntax.TYPED:
            return f"{head} {_typed(operands)}" + "".join(f", {index}" for index in instruction.indices)
        case Syntax.CAST:
            return f"{head} {_typed(operands)} to {instruction.type}"
        case Syntax.ELEMENT:
            return f"{head} {instruction.type if instruction.op == 'load' else instruction.element}, {_typed(operands)}"
        case Syntax.INTRINSIC:
            head = " ".join(("call", *instruction.flags, *instruction.attributes))
            return f"{head} {instruction.type} {_callee(instruction)}({_typed(operands)})"
        case Syntax.CONTROL:
            return _control(head, instruction)


def _control(head: str, instruction: Instruction) -> str:
    operands, labels = instruction.operands, instruction.labels
    match instruction.op:
        case "phi":
            arms = ", ".join(f"[ {print_value(value)}, %{label} ]" for value, label in zip(operands, labels))
            return f"{head} {instruction.type} {arms}"
        case "br":
            return "br " + ", ".join([_typed(operands)] * len(operands) + [f"label %{label}" for label in labels])
        case "switch":
            default, *cases = (f"{_typed([value])}, label %{label}" for value, label in zip(operands, labels))
            return f"switch {default} [" + "".join(f"\n    {case}" for case in cases) + "\n  ]"
        case "ret":
            return f"ret {_typed(operands) or 'void'}"
    return head


def _is_intrinsic(instruction: Instruction) -> bool:
    return instruction.op != "verbatim" and OPERATIONS[instruction.op].syntax is Syntax.INTRINSIC


def _callee(instruction: Instruction) -> str:
    overloads = [instruction.operands[0].type]
    if OPERATIONS[instruction.op].shape in (Shape.THREE_WAY, Shape.CONVERT):
        overloads.insert(0, instruction.type)
    return ".".join([f"@llvm.{instruction.op}", *map(_mangle, overloads)])


def _mangle(type_: Type) -> str:
    scalar = f"{type_.kind[0]}{type_.bits}"
    return f"v{type_.lanes}{scalar}" if type_.lanes else scalar


def _declaration(instruction: Instruction) -> str:
    parameters = ", ".join(operand.type.text for operand in instruction.operands)
    return f"declare {instruction.type} {_callee(instruction)}({parameters})"
