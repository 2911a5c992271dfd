"""Questions about a function's control flow and data flow."""

from __future__ import annotations

from collections import Counter
from typing import Protocol, TypeVar

from iseldiff.model.ir.function import Block, Function, Local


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


def loops_before_exits(function: Function) -> list[Block]:
    """Reverse postorder, but with the blocks of each loop together, and its header once more after them.

    Inputs that run blocks in this order wait for one another at the end of each turn, and after the loop.
    """
    order = reverse_postorder(function)
    rank = {block.label: index for index, block in enumerate(order)}
    predecessors: list[list[int]] = [[] for _ in order]
    for index, block in enumerate(order):
        for label in block.successors:
            predecessors[rank[label]].append(index)
    nests: list[list[int]] = [[] for _ in order]  # the headers of the loops around each block, outermost first
    repeated = []
    for header, block in enumerate(order):
        if unread := [latch for latch in predecessors[header] if latch >= header]:
            repeated.append(([*nests[header], header, len(order)], block))
            body = {header}
            while unread:
                if (index := unread.pop()) > header and index not in body:
                    body.add(index)
                    unread += predecessors[index]
            for index in body:
                nests[index].append(header)
    placed = [([*nest, index], block) for index, (nest, block) in enumerate(zip(nests, order))]
    return [block for _, block in sorted(placed + repeated, key=lambda each: each[0])]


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
