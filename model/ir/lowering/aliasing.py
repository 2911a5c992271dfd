"""`!tbaa`, `!alias.scope` and `!noalias` promise that certain accesses do not overlap. Inputs must keep that promise.

More pairs are kept apart here than LLVM would assume to be, which only leaves out more inputs.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Constant, Function, Instruction, Value
from iseldiff.model.ir.types import I64, store_size

MAX_CLASSES = 64
_KINDS = ("tbaa", "alias.scope", "noalias")
_ACCESSES = ("load", "store", "llvm.memset", "llvm.memcpy", "llvm.memmove")
_NODE = re.compile(r"!\d+")


class _Class(NamedTuple):
    tag: str  # empty if the access may alias any type
    scopes: frozenset[str]
    apart_from: frozenset[str]

    def excludes(self, other: _Class) -> bool:
        by_type = self.tag and other.tag and self.tag != other.tag
        return bool(by_type or self.scopes & other.apart_from or other.scopes & self.apart_from)


def with_alias_checks(function: Function, lines: Mapping[str, str]) -> Function:
    """Before each access that promises something, a `claim` of its bytes."""

    def body(node: str) -> str:
        return lines.get(node, "").partition(" = ")[2]

    def class_of(instruction: Instruction) -> _Class:
        tag, scopes, apart_from = (dict(instruction.metadata).get(kind, "") for kind in _KINDS)
        if re.search(r"i64 \d+, i64 1\}", body(tag)) and writes:
            raise Unsupported("!tbaa of constant memory, beside stores")
        types = set(_NODE.findall(body(tag)))
        is_char = len(types) == 1 and '"omnipotent char"' in body(types.pop())
        return _Class("" if is_char else tag, *(frozenset(_NODE.findall(body(each))) for each in (scopes, apart_from)))

    accesses = [each for each in function.instructions() if each.op in _ACCESSES]
    writes = any(each.op != "load" for each in accesses)
    classes = {each.metadata: class_of(each) for each in accesses if each.metadata and writes}
    names = {each: str(number) for number, each in enumerate(dict.fromkeys(classes.values()))}
    if len(names) > MAX_CLASSES:
        raise Unsupported(f"more than {MAX_CLASSES} kinds of aliasing metadata")
    excluded = {own: tuple(name for other, name in names.items() if own.excludes(other)) for own in names}

    def checked(instruction: Instruction) -> tuple[Instruction, ...]:
        own = classes.get(instruction.metadata) if instruction.op in _ACCESSES else None
        claims = [
            Instruction("claim", None, (pointer, size), ("write",) * written, names[own], excluded[own])
            for pointer, size, written in (_extents(instruction) if own and excluded[own] else ())
            if own
        ]
        metadata = tuple(each for each in instruction.metadata if each[0] not in _KINDS)
        return *claims, instruction._replace(metadata=metadata)

    return function.rewrite(checked)


def _extents(access: Instruction) -> list[tuple[Value, Value, bool]]:
    """Each pointer, with the length of what it reaches and whether that is written."""
    operands = access.operands
    if access.op in ("load", "store"):
        type_ = access.type if access.op == "load" else operands[0].type
        return [(operands[-1], Constant(I64, store_size(type_)), access.op == "store")]
    return [(operands[1], operands[2], False)] * (access.op != "llvm.memset") + [(operands[0], operands[2], True)]
