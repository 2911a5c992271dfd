"""What the attributes of a call say about how it is made, and about what the callee may do."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Function, Instruction, Local, Module, Parameter
from iseldiff.model.ir.tokens import Cursor, NamedTypes
from iseldiff.model.ir.types import alignment, allocation_size, has_settled_layout, is_plain

# Caller and callee must agree on these.
ABI_ATTRIBUTES = (
    "zeroext",
    "signext",
    "inreg",
    "byval",
    "sret",
    "nest",
    "swiftself",
    "swiftasync",
    "swifterror",
    "alignstack",
)
SAVING = ('"no_caller_saved_registers"', '"no_callee_saved_registers"')


class Pointee(NamedTuple):
    size: int
    align: int


class MemoryEffects(NamedTuple):
    """Each is empty, "read", "write" or "readwrite"."""

    arguments: str = "readwrite"  # the objects that pointer arguments are based on
    others: str = "readwrite"
    writes: bool = True  # anywhere, even where the module cannot look


@lru_cache(4096)
def has(attributes: tuple[str, ...], name: str) -> bool:
    return any(each == name or each.startswith(f"{name}(") for each in attributes)


def pointee_of(attributes: Sequence[str], name: str, module: Module) -> Pointee | None:
    """What a pointer with the attribute `byval` or `sret` leads to."""
    if not attributes or not (found := next((each for each in attributes if each.startswith(f"{name}(")), "")):
        return None
    size, natural = _size_and_alignment(found[len(name) + 1 :], module.types)
    return Pointee(size, next((int(each[6:]) for each in attributes if each.startswith("align ")), natural))


@lru_cache(256)
def _size_and_alignment(text: str, types: tuple[str, ...]) -> tuple[int, int]:
    type_ = Cursor(text, NamedTypes({line.partition(" = ")[0]: line for line in types})).type()
    if not (is_plain(type_) and has_settled_layout(type_)):
        raise Unsupported(f"type {type_}, passed in memory")
    return allocation_size(type_), alignment(type_)


def abi_of(attributes: Sequence[str], module: Module) -> tuple[str, ...]:
    """Those that decide how a value is passed, spelled so that they need no module."""
    if not attributes:
        return ()
    found = sorted({each for each in attributes if each.partition("(")[0] in ABI_ATTRIBUTES})
    if pointee := pointee_of(attributes, "byval", module):
        return f"byval([{pointee.size} x i8])", f"align {pointee.align}"
    return tuple("sret(i8)" if each.startswith("sret") else each for each in found)


def abi_signature(function: Function, module: Module) -> Function:
    """All that caller and callee must agree on, and nothing else."""
    parameters = tuple(Parameter(Local(value.type, ""), abi_of(own, module)) for value, own in function.parameters)
    returned = abi_of(function.return_attributes, module)
    saving = tuple(each for each in SAVING if each in function.attributes)
    return Function(
        "", parameters, function.returns, (), returned, saving, function.variadic, convention=function.convention
    )


def signature_of(call: Instruction, callee: Function | None) -> Function:
    """The callee as this call sees it, with a parameter for each argument, and with its own attributes if given."""
    declared = [each.attributes for each in callee.parameters] if callee else []
    parameters = (
        Parameter(Local(value.type, ""), (*own, *(declared[at] if at < len(declared) else ())))
        for at, (value, own) in enumerate(zip(call.arguments, call.site.arguments))
    )
    return Function(
        "",
        tuple(parameters),
        call.type,
        (),
        (*call.attributes, *(callee.return_attributes if callee else ())),
        (*call.site.attributes, *(callee.attributes if callee else ())),
        call.site.fixed is not None,
        convention=call.site.convention,
    )


_BEFORE_LLVM_16 = {
    "readnone": "memory(none)",
    "readonly": "memory(read)",
    "writeonly": "memory(write)",
    "argmemonly": "memory(argmem: readwrite)",
    "inaccessiblememonly": "memory(inaccessiblemem: readwrite)",
    "inaccessiblemem_or_argmemonly": "memory(argmem: readwrite, inaccessiblemem: readwrite)",
}


@lru_cache(1024)
def effects_of(attributes: tuple[str, ...]) -> MemoryEffects:
    """What all of a function's `memory` attributes allow."""

    def common(first: str, second: str) -> str:
        return "".join(each for each in ("read", "write") if each in first and each in second)

    found = MemoryEffects()
    for text in (_BEFORE_LLVM_16.get(each, each) for each in attributes):
        if text.startswith("memory("):
            stated = dict(re.findall(r"(?:(\w+): )?(\w+)[,)]", text))
            others = stated.get("", "")
            writes = found.writes and "write" in text
            found = MemoryEffects(
                common(found.arguments, stated.get("argmem", others)), common(found.others, others), writes
            )
    return found
