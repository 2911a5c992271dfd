"""What a function's module says about its symbols and its metadata."""

from __future__ import annotations

import re
from functools import lru_cache

from iseldiff.model.ir.function import Function, GlobalVariable, Instruction
from iseldiff.model.ir.types import alignment, allocation_size, is_plain
from iseldiff.model.selection.dag.node import Declined, SymbolAddress

_LOCAL = frozenset(("private", "internal", "hidden", "protected", "dso_local"))
_LARGE_BYTES = 16  # a definition of more than this that states no alignment is aligned to as many


def declaration_of(name: str, function: Function) -> Function | GlobalVariable | None:
    """The name is with its @."""
    return next(
        (each for each in function.module.entities if each.name == name[1:]),
        function if function.name == name[1:] else None,
    )


def symbol_of(name: str, function: Function) -> SymbolAddress:
    found = declaration_of(name, function)
    if not found and name.startswith("@__atomic_"):  # `AtomicExpand` has declared it
        return SymbolAddress(name, is_local=False)
    if not found:
        raise Declined("an alias")
    words = found.linkage.split() if isinstance(found, Function) else found.qualifiers
    if any(word.startswith(("thread_local", "addrspace", "extern_weak", "code_model")) for word in words):
        raise Declined("a thread-local, weak or far symbol")
    is_local = not _LOCAL.isdisjoint(words)
    if isinstance(found, Function) or not is_plain(found.type):
        return SymbolAddress(name, is_local)
    size = allocation_size(found.type)
    natural = _LARGE_BYTES if size > _LARGE_BYTES and found.initializer else alignment(found.type)
    return SymbolAddress(name, is_local, found.align or natural, size)


def call_attributes(call: Instruction, function: Function) -> tuple[str, ...]:
    """Its own and its callee's."""
    callee = declaration_of(call.callee, function) if call.callee else None
    return (*call.site.attributes, *(callee.attributes if isinstance(callee, Function) else ()))


@lru_cache(16)
def metadata_nodes(lines: tuple[str, ...]) -> dict[str, str]:
    return {name: node for name, _, node in (line.partition(" = ") for line in lines)}


def metadata_of(instruction: Instruction, kind: str, function: Function) -> str:
    node = dict(instruction.metadata).get(kind, "")
    return metadata_nodes(function.module.metadata).get(node, node) if node else ""


def branch_weights(instruction: Instruction, function: Function) -> list[int]:
    return [int(each) for each in re.findall(r"i32 (\d+)", metadata_of(instruction, "prof", function))]
