"""A `getelementptr` as a sum."""

from __future__ import annotations

from collections.abc import Iterator

from iseldiff.model.ir.function import Constant, Instruction, Value
from iseldiff.model.ir.types import allocation_size, field_offsets, is_plain
from iseldiff.model.selection.dag.node import Declined


def steps(address: Instruction) -> Iterator[tuple[Value | None, int]]:
    """For each index: its value and the bytes that one step of it makes, or None and a constant number of bytes."""
    type_ = address.element
    if not is_plain(type_) or address.type.lanes:
        raise Declined("unusual type")
    for depth, index in enumerate(address.operands[1:]):
        if depth and type_.kind == "struct":
            assert isinstance(index, Constant)
            yield None, field_offsets(type_)[index.bits]
            type_ = type_.members[index.bits]
        else:
            type_ = type_.members[0] if depth else type_
            size = allocation_size(type_)
            yield (None, index.signed * size) if isinstance(index, Constant) else (index, size)


def constant_offset(address: Instruction) -> int | None:
    found = list(steps(address))
    return None if any(index for index, _ in found) else sum(size for _, size in found)
