"""Functions as IR text, in a spelling that LLVM 14 and every later version accepts."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from iseldiff.model.ir.debug_info import DEBUG_INFO, described
from iseldiff.model.ir.function import (
    NO_MODULE,
    Aggregate,
    Block,
    Constant,
    Expression,
    Function,
    Global,
    GlobalVariable,
    Instruction,
    Local,
    Module,
    Same,
    String,
    Symbol,
    Value,
)
from iseldiff.model.ir.literals import print_float
from iseldiff.model.ir.names import reachable
from iseldiff.model.ir.operations import OPERATIONS, Shape, Syntax
from iseldiff.model.ir.types import Type

_MANGLED = {
    **{"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64", "x86_fp80": "f80", "fp128": "f128"},
    **{"ppc_fp128": "ppcf128", "ptr": "p0"},
}
_UNPRINTABLE, _ESCAPED = re.compile(rb'[^ -~]|["\\]'), rb"\%02X"


def print_module(functions: Iterable[Function]) -> str:
    """The functions with all that they refer to. Those that have a module must come from the same file."""
    entities: dict[str, str] = {}
    for function in functions:
        entities |= {name: text for name, text in entities_of(function).items() if not _defines(entities.get(name, ""))}
    return join_entities(entities)


def entities_of(function: Function) -> dict[str, str]:
    """The text of the function and of all that it needs, by name."""
    text, definitions = print_function(function), [function]
    entities: dict[str, str] = {}
    if any(function.module):
        entities = _module_entities(function.module)
        needed = reachable(text, entities)
        entities = {name: each for name, each in entities.items() if name in needed}
        definitions += [each for each in function.module.functions if f"@{each.name}" in needed]
    for each in definitions:
        for call in filter(_is_intrinsic, each.instructions()):
            callee, parameters = _callee(call), ", ".join(operand.type.text for operand in call.operands)
            entities[callee] = f"declare {call.type} {callee}({parameters})\n"
    entities[f"@{function.name}"] = text
    if DEBUG_INFO in function.attributes and function.blocks:
        entities |= described(function, _header(function), print_instruction)
    return entities


def join_entities(entities: dict[str, str]) -> str:
    """Types come first, since one must be defined before its size is needed."""
    definitions = [text for text in entities.values() if _defines(text)]
    lines = sorted((text for text in entities.values() if not _defines(text)), key=lambda text: "%@d!".index(text[0]))
    return "\n".join(["".join(lines), *definitions] if lines else definitions)


def without_unused(function: Function) -> Function:
    """With no more in its module than it needs."""
    if not any(function.module):
        return function
    needed, module = entities_of(function), function.module
    kept = Module(
        tuple(each for each in module.globals if f"@{each.name}" in needed),
        tuple(each for each in module.functions if f"@{each.name}" in needed),
        *(tuple(line for line in lines if _name_of(line) in needed) for lines in (module.types, module.metadata)),
    )
    return function._replace(module=kept if any(kept) else NO_MODULE)


def _defines(text: str) -> bool:
    return text.startswith("define")


def _name_of(line: str) -> str:
    return line.partition(" = ")[0]


def _module_entities(module: Module) -> dict[str, str]:
    entities = {_name_of(line): f"{line}\n" for line in (*module.types, *module.metadata)}
    entities |= {f"@{each.name}": _global_variable(Same(each)) for each in module.globals}
    return entities | {f"@{each.name}": print_function(each) for each in module.functions}


def print_function(function: Function) -> str:
    """Or its declaration, if it has no blocks."""
    header = _header(function)
    return f"define {header} {{\n{_body(Same(function.blocks))}\n}}\n" if function.blocks else f"declare {header}\n"


def _header(function: Function) -> str:
    parameters = [
        " ".join((value.type.text, *attributes, value.name) if function.blocks else (value.type.text, *attributes))
        for value, attributes in function.parameters
    ]
    signature = f"@{function.name}({', '.join(parameters + ['...'] * function.variadic)})"
    before = filter(None, (function.linkage, function.convention, *function.return_attributes))
    return " ".join((*before, function.returns.text, signature, *function.attributes))


@lru_cache(512)  # a batch is printed once for each configuration
def _body(key: Same[tuple[Block, ...]]) -> str:
    lines = []
    for block in key.value:
        if len(key.value) > 1:
            lines.append(f"{block.label}:")
        lines += [f"  {print_instruction(instruction)}" for instruction in block.instructions]
    return "\n".join(lines)


@lru_cache(512)
def _global_variable(key: Same[GlobalVariable]) -> str:
    name, type_, initializer, is_constant, qualifiers, align, section = key.value
    external = ["external"] * (initializer is None and "extern_weak" not in qualifiers)
    words = [*external, *qualifiers, "constant" if is_constant else "global", type_.text]
    words += [print_value(initializer)] if initializer else []
    details = [f"section {section}"] * bool(section) + [f"align {align}"] * bool(align)
    return ", ".join([f"@{name} = {' '.join(words)}", *details]) + "\n"


def print_instruction(instruction: Instruction) -> str:
    text = _right_hand_side(instruction)
    if instruction.ordering:
        text = " ".join((text.rstrip(), *instruction.ordering))
    if instruction.align:
        text += f", align {instruction.align}"
    for kind, node in instruction.metadata:
        text += f", !{kind} {node}"
    return f"{instruction.result.name} = {text}" if instruction.result else text


def print_value(value: Value) -> str:
    if isinstance(value, Local | Global):
        return value.name
    if isinstance(value, Constant):
        if value.type.kind == "float":
            return print_float(value.bits, value.type)
        if value.type.kind == "ptr":
            return "null"
        return ("false", "true")[value.bits] if value.type.bits == 1 else str(value.signed)
    if isinstance(value, Aggregate):
        if all(isinstance(element, Constant) and not element.bits for element in value.elements):
            return "zeroinitializer"
        if all(isinstance(element, Symbol) and element.text == "poison" for element in value.elements):
            return "poison"
        if value.type.scalable:  # which LLVM reads from 18 on
            return f"splat ({_typed(value.elements[:1])})"
        brackets = "<{}>" if value.type.lanes else "[{}]" if value.type.kind == "array" else "{{ {} }}"
        return (f"<{brackets}>" if value.type.packed else brackets).format(_typed(value.elements))
    if isinstance(value, String):
        return f'c"{_UNPRINTABLE.sub(lambda byte: _ESCAPED % byte[0][0], value.data).decode()}"'
    if isinstance(value, Expression):
        op, _, operands, flags, *_ = inner = value.instruction
        element = f"{inner.element}, " * (op == "getelementptr")
        cast = f" to {value.type}" * (OPERATIONS[op].syntax is Syntax.CAST)
        return f"{' '.join((op, *flags))} ({element}{_typed(operands)}{cast})"
    return value.text


def _typed(values: Iterable[Value]) -> str:
    return ", ".join([f"{value.type.text} {print_value(value)}" for value in values])


def _right_hand_side(instruction: Instruction) -> str:
    operands = instruction.operands
    if instruction.op == "verbatim":
        return instruction.template.format(*map(print_value, operands), *instruction.labels)
    head = " ".join((instruction.op, *instruction.flags))
    if instruction.ordering:
        head = re.sub("^(load|store)", r"\1 atomic", f"{head} {instruction.predicate}".rstrip())
    match OPERATIONS[instruction.op].syntax:
        case Syntax.BINARY:
            predicate = instruction.predicate and f" {instruction.predicate}"
            return f"{head}{predicate} {_typed(operands[:1])}, {print_value(operands[1])}"
        case Syntax.TYPED:
            return f"{head} {_typed(operands)}" + "".join(f", {index}" for index in instruction.indices)
        case Syntax.CAST:
            return f"{head} {_typed(operands)}{',' if instruction.op == 'va_arg' else ' to'} {instruction.type}"
        case Syntax.ELEMENT:
            element = instruction.type if instruction.op == "load" else instruction.element
            return f"{head} {element}, {_typed(operands)}" if operands else f"{head} {element}"
        case Syntax.INTRINSIC:
            head = " ".join((instruction.site.tail, "call", *instruction.flags, *instruction.attributes)).lstrip()
            call = f"{head} {instruction.type} {_callee(instruction)}({_typed(operands)})"
            return " ".join((call, *instruction.site.attributes))
        case Syntax.CONTROL:
            return _control(head, instruction)
    return _call(head, instruction)


def _call(head: str, call: Instruction) -> str:
    site, rest = call.site, iter(call.operands[1 + len(call.site.arguments) :])
    named = [] if site.fixed is None else [*(each.type.text for each in call.arguments[: site.fixed]), "..."]
    arguments = (
        " ".join((each.type.text, *own, print_value(each))) for each, own in zip(call.arguments, site.arguments)
    )
    bundles = [f"{tag}({_typed(islice(rest, count))})" for tag, count in site.bundles]
    words = [
        *(site.tail, head, site.convention, *call.attributes, call.type.text),
        f"({', '.join(named)})" * bool(named),
        f"{print_value(call.operands[0])}({', '.join([*arguments, *['...'] * site.forwards])})",
        *site.attributes,
        f"[ {', '.join(bundles)} ]" * bool(bundles),
        *(f"{word} label %{label}" for word, label in zip(("to", "unwind"), call.labels)),
    ]
    return " ".join(filter(None, words))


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
    operation = OPERATIONS[instruction.op]
    signature = operation.signature
    overloads = signature.overloaded_types(instruction) if signature else [instruction.operands[0].type]
    if operation.shape in (Shape.THREE_WAY, Shape.CONVERT):
        overloads.insert(0, instruction.type)
    return ".".join([f"@{operation.callee}", *map(mangle, overloads)])


def mangle(type_: Type) -> str:
    """As the name of an overloaded intrinsic spells the type."""
    text = type_.scalar.text
    scalar = _MANGLED.get(text, text)
    return f"{'nx' * type_.scalable}v{type_.lanes}{scalar}" if type_.lanes else scalar
