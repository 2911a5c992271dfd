"""Read one instruction that is in the table of operations, by the syntax that the table gives it."""

from __future__ import annotations

import re

from iseldiff.model.ir import types
from iseldiff.model.ir.function import CALLS, CallSite, Instruction, Symbol, Value
from iseldiff.model.ir.operations import INTRINSICS, OPERATIONS, Shape, Syntax
from iseldiff.model.ir.operations.masked import with_alignment_as_operand
from iseldiff.model.ir.tokens import Cursor, ParseError
from iseldiff.model.ir.types import I1, PTR, VOID, Type

_CONVENTION = re.compile(r"\w+cc|cc ?\d+|\w+_pcs|aarch64_sme_\w+|(amdgpu|ptx|spir)_\w+")
_TAIL_MARKERS = ("tail", "musttail", "notail")


def read_instruction(cursor: Cursor) -> tuple[Instruction, Type]:
    """The instruction, still without its result, and the type of that. Raises `ParseError` for any other."""
    tail = cursor.next() if cursor.peek() in _TAIL_MARKERS else ""
    op = cursor.next()
    if op in CALLS:
        return _call(cursor, op, tail)
    if op not in OPERATIONS:
        raise ParseError(op)
    cursor.take("atomic")  # its ordering says so too
    operation, instruction = OPERATIONS[op], Instruction(op, None, (), cursor.flags())
    match operation.syntax:
        case Syntax.BINARY:
            predicate = cursor.next() if operation.shape is Shape.COMPARE else ""
            first = cursor.typed_value()
            cursor.expect(",")
            instruction = instruction._replace(operands=(first, cursor.value(first.type)), predicate=predicate)
            return instruction, first.type.of(I1) if predicate else first.type
        case Syntax.CAST:
            operand = cursor.typed_value()
            cursor.expect("," if op == "va_arg" else "to")
            return instruction._replace(operands=(operand,)), cursor.type()
        case Syntax.CONTROL:
            return _control(cursor, instruction)
    element = VOID
    if operation.syntax is Syntax.ELEMENT:
        element = cursor.type()
        cursor.take(",")
    instruction = _operand_list(cursor, instruction._replace(predicate=cursor.next() if op == "atomicrmw" else ""))
    if op in ("load", "store"):
        accessed = element if op == "load" else instruction.operands[0].type
        return instruction._replace(align=instruction.align or types.alignment(accessed)), element
    return instruction._replace(element=element), _result_type(instruction)


def split_convention(words: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """The calling convention among the words before a result's type, and the others."""
    convention = next(filter(_CONVENTION.fullmatch, words), "")
    return "" if convention == "ccc" else convention, tuple(each for each in words if each != convention)


def _operand_list(cursor: Cursor, instruction: Instruction) -> Instruction:
    operands, indices, align, ordering = [], [], 0, tuple[str, ...]()
    while cursor.peek():
        if cursor.take("align"):
            align = int(cursor.next())
        elif cursor.peek().isdigit():
            indices.append(int(cursor.next()))
        elif cursor.at_type():
            operands.append(cursor.typed_value())
        elif cursor.peek() == "addrspace":
            raise ParseError(cursor.text)
        else:
            ordering = cursor.attributes(lambda: cursor.peek() in ("", ","))
        cursor.take(",")
    return instruction._replace(operands=tuple(operands), indices=tuple(indices), align=align, ordering=ordering)


def _result_type(instruction: Instruction) -> Type:
    operand_types = [operand.type for operand in instruction.operands]
    type_ = operand_types[0] if operand_types else VOID
    match instruction.op:
        case "select" | "atomicrmw":
            return operand_types[1]
        case "cmpxchg":
            return types.struct(operand_types[1], I1)
        case "alloca":
            return PTR
        case "extractelement":
            return type_.scalar
        case "shufflevector" | "getelementptr":
            shape = next((each for each in reversed(operand_types) if each.lanes), type_)
            return shape.of(type_.scalar)
        case "extractvalue":
            for index in instruction.indices:
                type_ = type_.members[index if type_.kind == "struct" else 0]
    return type_


def _call(cursor: Cursor, op: str, tail: str) -> tuple[Instruction, Type]:
    flags, (convention, attributes) = cursor.flags(), split_convention(cursor.attributes(cursor.at_type))
    type_, fixed = cursor.type(), None
    if cursor.take("("):
        named = cursor.items(lambda: cursor.take("...") or cursor.type(), ")")
        fixed = len(named) - 1 if named and named[-1] is True else None
    operands, promises = [_callee(cursor)], []

    def argument() -> None:
        if cursor.take("..."):
            return
        argument_type = cursor.type()
        promises.append(() if argument_type.text == "metadata" else cursor.attributes(cursor.at_value))
        operands.append(
            _metadata(cursor, argument_type) if argument_type.text == "metadata" else cursor.value(argument_type)
        )

    def bundle() -> tuple[str, int]:
        tag, before = cursor.next(), len(operands)
        cursor.expect("(")
        operands.extend(cursor.items(cursor.typed_value, ")"))
        return tag, len(operands) - before

    cursor.expect("(")
    cursor.items(argument, ")")
    own = cursor.attributes(lambda: cursor.peek() in ("", "[", "to"))
    bundles = tuple(cursor.items(bundle, "]")) if cursor.take("[") else ()
    labels = tuple(_label_after(cursor, word) for word in ("to", "unwind") if op == "invoke")
    site = CallSite(tuple(promises), convention, tail, own, fixed, bundles)
    call = Instruction(op, None, tuple(operands), flags, labels=labels, attributes=attributes, site=site)
    call = with_alignment_as_operand(call)
    operation = INTRINSICS.get(call.kind)
    is_plain = op == "call" and not bundles and all(each in ((), ("noundef",)) for each in call.site.arguments)
    if operation and operation.syntax is Syntax.INTRINSIC and is_plain:
        site = CallSite(tail=tail, attributes=("strictfp",) * ("strictfp" in own))
        return Instruction(operation.name, None, call.arguments, flags, attributes=attributes, site=site), type_
    return call, type_


def _callee(cursor: Cursor) -> Value:
    start = cursor.position
    if not cursor.take("asm"):
        return cursor.value(PTR)
    while cursor.peek() != "(":
        cursor.next()
    return Symbol(PTR, cursor.since(start))


def _metadata(cursor: Cursor, type_: Type) -> Value:
    if not cursor.peek().startswith("!"):
        raise ParseError(cursor.text)
    start = cursor.position
    while cursor.peek() not in (",", ")"):
        cursor.skip_group()
    return Symbol(type_, cursor.since(start))


def _label_after(cursor: Cursor, word: str) -> str:
    cursor.expect(word)
    cursor.expect("label")
    return cursor.local_name()[1:]


def _control(cursor: Cursor, instruction: Instruction) -> tuple[Instruction, Type]:
    """All five are some values and some labels, with punctuation between."""
    type_ = cursor.type() if instruction.op == "phi" else VOID
    operands: list[Value] = []
    labels: list[str] = []
    while cursor.peek():
        if instruction.op == "phi" and cursor.take("["):
            operands.append(cursor.value(type_))
            cursor.expect(",")
            labels.append(cursor.local_name()[1:])
        elif cursor.take("label"):
            labels.append(cursor.local_name()[1:])
        elif not (cursor.take(",") or cursor.take("]") or cursor.take("void") or (labels and cursor.take("["))):
            operands.append(cursor.typed_value())
    return instruction._replace(operands=tuple(operands), labels=tuple(labels)), type_
