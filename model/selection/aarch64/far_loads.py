"""Loads far beyond one pointer share a nearer base. `rebased p` keeps the combines from folding it away again."""

from __future__ import annotations

from collections import defaultdict

from iseldiff.model.ir.function import Constant, Instruction, Local, Value, constant
from iseldiff.model.ir.types import I8, I64, PTR, allocation_size, is_plain
from iseldiff.model.selection.aarch64.immediates import is_arithmetic


def share_bases(instructions: tuple[Instruction, ...]) -> tuple[Instruction, ...]:
    sizes = {each.operands[0]: each.type.bits // 8 for each in instructions if each.op == "load"}
    if len(sizes) < 2:
        return instructions
    far: defaultdict[Value, list[tuple[int, int]]] = defaultdict(list)  # by pointer: offsets, with their instructions
    for index, each in enumerate(instructions):
        if each.result in sizes and (offset := _offset(each)) > 0 and not _is_in_reach(offset, sizes[each.result]):
            far[each.operands[0]].append((offset, index))
    replaced: dict[int, list[Instruction]] = {}
    for pointer, uses in far.items():
        (start, _), (end, _) = min(uses), max(uses)
        if start == end:
            continue
        if start >> 12 == end >> 12 and is_arithmetic(start & -4096) and start >> 12:
            start &= -4096
        for offset, index in sorted(uses):
            address = instructions[index]
            if not _is_in_reach(offset - start, allocation_size(address.element)):
                start = offset
            moved, base = Local(PTR, f"moved for {index}"), Local(PTR, f"base for {index}")
            replaced[index] = [
                Instruction("getelementptr", moved, (pointer, constant(I64, start)), element=I8),
                Instruction("rebased", base, (moved,)),
                address._replace(operands=(base, constant(I64, offset - start)), element=I8),
            ]
    return tuple(new for index, old in enumerate(instructions) for new in replaced.get(index, [old]))


def _offset(address: Instruction) -> int:
    if address.op != "getelementptr" or len(address.operands) != 2 or not is_plain(address.element):
        return 0
    step = address.operands[1]
    return step.signed * allocation_size(address.element) if isinstance(step, Constant) else 0


def _is_in_reach(offset: int, size: int) -> bool:
    return offset < 256 or (offset < size << 12 and offset % size == 0)
