"""Read one instruction that is in the table of operations, by the syntax that the table gives it."""

from __future__ import annotations

import re

from iseldiff.model.ir import types
from iseldiff.model.ir.function import Instruction, Value
from iseldiff.model.ir.operations import OPERATIONS, Shape, Syntax
from iseldiff.model.ir.tokens import FLAG, Cursor, ParseError
from iseldiff.model.ir.types import I1, VOID, Type

_INTRINSIC = re.compile(r"@llvm\.(.+?)(?:\.(?:v\d+)?[if]\d+)*")


def read_instruction(cursor: Cursor) -> tuple[Instruction, Type]:
    """The instruction, still without its result, and the type of that. Raises `ParseError` for any other."""
    op = cursor.next()
    if op == "call" or (op in ("tail", "notail") and cursor.take("call")):
        return _intrinsic(cursor)
    if op not in OPERATIONS or cursor.peek() == "atomic":
        raise ParseError(op)
    operation, instruction = OPERATIONS[op], Instruction(op, None, (), _flags(cursor))
    match operation.syntax:
        case Syntax.BINARY:
            predicate = cursor.next() if operation.shape is Shape.COMPARE else ""
            first = cursor.typed_value()
            cursor.expect(",")
            instruction = instruction._replace(operands=(first, cursor.value(first.type)), predicate=predicate)
            if predicate and first.type.text.startswith("<vscale"):
                raise ParseError(op)
            return instruction, first.type.of(I1) if predicate else first.type
        case Syntax.CAST:
            operand = cursor.typed_value()
            cursor.expect("to")
            return instruction._replace(operands=(operand,)), cursor.type()
        case Syntax.CONTROL:
            return _control(cursor, instruction)
    element = VOID
    if operation.syntax is Syntax.ELEMENT:
        element = cursor.type()
        cursor.expect(",")
    instruction = _operand_list(cursor, instruction)
    if op in ("load", "store"):
        accessed = element if op == "load" else instruction.operands[0].type
        return instruction._replace(align=instruction.align or types.alignment(accessed)), element
    return instruction._replace(element=element), _result_type(instruction)


def _flags(cursor: Cursor) -> tuple[str, ...]:
    return cursor.attributes(lambda: not FLAG.fullmatch(cursor.peek()))


def _operand_list(cursor: Cursor, instruction: Instruction) -> Instruction:
    operands, indices, align = [cursor.typed_value()], [], 0
    while cursor.take(","):
        if cursor.take("align"):
            align = int(cursor.next())
        elif cursor.peek().isdigit():
            indices.append(int(cursor.next()))
        else:
            operands.append(cursor.typed_value())
    return instruction._replace(operands=tuple(operands), indices=tuple(indices), align=align)


def _result_type(instruction: Instruction) -> Type:
    operand_types = [operand.type for operand in instruction.operands]
    type_ = operand_types[0]
    if any(each.text.startswith("<vscale") for each in operand_types):
        raise ParseError(instruction.op)
    match instruction.op:
        case "select":
            return operand_types[1]
        case "extractelement":
            return type_.scalar
        case "shufflevector" | "getelementptr":
            shape = next((each for each in reversed(operand_types) if each.lanes), type_)
            return shape.of(type_.scalar)
        case "extractvalue":
            for index in instruction.indices:
                type_ = type_.members[index if type_.kind == "struct" else 0]
    return type_


def _intrinsic(cursor: Cursor) -> tuple[Instruction, Type]:
    flags, attributes = _flags(cursor), cursor.attributes(cursor.at_type)
    type_, callee = cursor.type(), _INTRINSIC.fullmatch(cursor.next())
    if not callee or callee[1] not in OPERATIONS or OPERATIONS[callee[1]].syntax is not Syntax.INTRINSIC:
        raise ParseError(cursor.text)

    def argument() -> Value:
        argument_type = cursor.type()
        cursor.take("noundef")
        return cursor.value(argument_type)

    cursor.expect("(")
    operands = tuple(cursor.items(argument, ")"))
    cursor.attributes(lambda: cursor.peek() in ("", "["))
    return Instruction(callee[1], None, operands, flags, attributes=attributes), type_


def _control(cursor: Cursor, instruction: Instruction) -> tuple[Instruction, Type]:
    """All five are some values and some labels, with punctuation between."""
    type_ = cursor.type() if instruction.op == "phi" else VOID
    operands: list[Value] = []
    labels: list[str] = []
    while cursor.peek():
        if instruction.op == "phi" and cursor.take("["):
            operands.append(cursor.value(type_))
            cursor.expect(",")
            labels.append(cursor.next()[1:])
        elif cursor.take("label"):
            labels.append(cursor.next()[1:])
        elif not (cursor.take(",") or cursor.take("]") or cursor.take("void") or (labels and cursor.take("["))):
            operands.append(cursor.typed_value())
    return instruction._replace(operands=tuple(operands), labels=tuple(labels)), type_
