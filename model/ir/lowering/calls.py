"""Read the verbatim instructions that have a meaning: some calls, `alloca` and `inttoptr`."""

from __future__ import annotations

import re

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import (
    Constant,
    Expression,
    Function,
    Global,
    Instruction,
    Local,
    Parameter,
    Symbol,
    Value,
)
from iseldiff.model.ir.lowering.meanings import LOWERED, MATHS
from iseldiff.model.ir.printer import print_instruction, print_value
from iseldiff.model.ir.tokens import FLAG, Cursor, NamedTypes, ParseError
from iseldiff.model.ir.types import PTR, alignment, allocation_size, array, is_plain

_WITHOUT_EFFECT = ("llvm.experimental.noalias.scope.decl", "llvm.donothing", "llvm.sideeffect")
_LIBM = re.compile(rf"@(sqrt|fabs|{'|'.join(MATHS)})(f?)")
_HARMLESS_ON_CALLS = re.compile(r"nounwind|willreturn|memory\(.*|readnone|nofree|nosync|mustprogress")
_ARGUMENT_ATTRIBUTE = re.compile(r"(?!(?:null|poison|undef|true|false|zeroinitializer|splat|getelementptr)$)[a-z_]+")


def with_calls_read(function: Function, named_types: NamedTypes) -> Function:
    def read(instruction: Instruction) -> tuple[Instruction, ...]:
        if instruction.op == "verbatim" or instruction.ordering:
            raise Unsupported(instruction.kind)
        if instruction.op not in ("call", "invoke", "alloca", "va_arg"):
            return (instruction._replace(operands=tuple(map(_as_text, instruction.operands))),)
        if instruction.kind in _WITHOUT_EFFECT:
            return ()
        text = print_instruction(
            instruction._replace(result=None if instruction.op == "alloca" else instruction.result, metadata=())
        )
        text = text.partition(" = ")[2] if text.startswith("%") else text
        try:
            if found := _read(instruction, Cursor(text, named_types)):
                return found
        except ParseError:
            pass
        raise Unsupported(instruction.kind)

    parameters = tuple(_with_sret_spelled_out(each, named_types) for each in function.parameters)
    return function.rewrite(read)._replace(parameters=parameters)


def _as_text(value: Value) -> Value:
    return Symbol(value.type, print_value(value)) if isinstance(value, Global | Expression) else value


def _with_sret_spelled_out(parameter: Parameter, named_types: NamedTypes) -> Parameter:
    attributes: list[str] = []
    for attribute in parameter.attributes:
        if attribute.startswith("sret(") and is_plain(type_ := Cursor(attribute[5:], named_types).type()):
            attributes += f"align {alignment(type_)}", f"dereferenceable({allocation_size(type_)})"
        else:
            attributes.append(attribute)
    return parameter._replace(attributes=tuple(attributes))


def _read(verbatim: Instruction, cursor: Cursor) -> tuple[Instruction, ...]:
    """Nothing, if the instruction has no meaning here."""
    op, name = cursor.next(), verbatim.result.name if verbatim.result else ""
    if op == "alloca":
        return _alloca(name, cursor)
    if op == "inttoptr":
        operand = cursor.typed_value()
        cursor.expect("to")
        return (Instruction(op, Local(cursor.type(), name), (operand,), metadata=verbatim.metadata),)
    if op == "call" or (op in ("tail", "notail") and cursor.take("call")):
        return _call(verbatim, name, cursor)
    return ()


def _alloca(name: str, cursor: Cursor) -> tuple[Instruction, ...]:
    type_, count, align = cursor.type(), 1, 0
    while cursor.take(","):
        if cursor.take("align"):
            align = int(cursor.next())
        elif cursor.at_type() and isinstance(number := cursor.typed_value(), Constant):
            count = number.bits
        else:
            return ()
    if cursor.peek() or not align or not is_plain(type_):
        return ()
    return (Instruction("alloca", Local(PTR, name), (), element=array(count, type_), align=align),)


def _call(verbatim: Instruction, name: str, cursor: Cursor) -> tuple[Instruction, ...]:
    if FLAG.fullmatch(cursor.peek()):
        raise Unsupported("fast-math flags")
    attributes, type_, op = cursor.attributes(cursor.at_type), cursor.type(), verbatim.kind
    libm = _LIBM.fullmatch(cursor.next())
    if not libm and op not in LOWERED:
        return ()
    promises: list[Instruction] = []

    def argument() -> Value:
        argument_type = cursor.type()
        promised = cursor.attributes(lambda: not _ARGUMENT_ATTRIBUTE.fullmatch(cursor.peek()))
        value = _as_text(cursor.value(argument_type))
        # A broken promise would make the argument poison. Making it undefined is stricter, and so safe.
        promises.extend([Instruction("promise", None, (value,), attributes=(*promised, "noundef"))] * bool(promised))
        return value

    cursor.expect("(")
    operands = tuple(cursor.items(argument, ")"))
    if not all(map(_HARMLESS_ON_CALLS.fullmatch, cursor.attributes(lambda: not cursor.peek()))):
        return ()
    if libm:
        op, expected = libm[1] if libm[1] in ("sqrt", "fabs") else f"llvm.{libm[1]}", "float" if libm[2] else "double"
        if [type_.text, *(each.type.text for each in operands)] != [expected] * (4 if libm[1] == "fma" else 2):
            return ()
    if op.startswith("llvm.lifetime"):  # older versions give a size first, and a dead object breaks no promise
        return (Instruction(op, None, operands[-1:]),)
    result = Local(type_, name) if name else None
    return *promises, Instruction(op, result, operands[:3], attributes=attributes, metadata=verbatim.metadata)
