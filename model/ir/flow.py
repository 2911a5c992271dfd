"""Questions about a function's control flow and data flow."""

from __future__ import annotations

from collections import Counter
from typing import Protocol, TypeVar

from iseldiff.model.ir.function import Function, Local


class _Block(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def successors(self) -> tuple[str, ...]: ...


B = TypeVar("B", bound=_Block, covariant=True)


class _Function(Protocol[B]):
    """Of IR or of machine IR."""

    @property
    def blocks(self) -> tuple[B, ...]: ...


def reverse_postorder(function: _Function[B]) -> list[B]:
    """The reachable blocks, each before its successors except along a loop's back edge."""
    if len(function.blocks) == 1:
        return list(function.blocks)
    blocks = {block.label: block for block in function.blocks}
    entry = function.blocks[0]
    order, seen, stack = [], {entry.label}, [(entry, iter(entry.successors))]
    while stack:
        label = next((label for label in stack[-1][1] if label not in seen), None)
        if label is None:
            order.append(stack.pop()[0])
        else:
            seen.add(label)
            stack.append((blocks[label], iter(blocks[label].successors)))
    return order[::-1]


def has_loop(function: Function) -> bool:
    order = reverse_postorder(function)
    rank = {block.label: index for index, block in enumerate(order)}
    return any(rank[label] <= rank[block.label] for block in order for label in block.successors)


def use_counts(function: Function) -> Counter[str]:
    return Counter(
        operand.name
        for instruction in function.instructions()
        for operand in instruction.operands
        if isinstance(operand, Local)
    )
