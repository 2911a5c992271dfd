"""Where each value of a function is defined, and what uses it."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property

from iseldiff.model.ir.flow import reverse_postorder
from iseldiff.model.ir.function import Function, Instruction, Local, Value


def has_any(function: Function, *ops: str) -> bool:
    """Most passes have nothing to do in most functions, and ask this first."""
    for block in function.blocks:
        for instruction in block.instructions:
            if instruction.op in ops:
                return True
    return False


class Uses:
    def __init__(self, function: Function) -> None:
        self.function = function

    @cached_property
    def bodies(self) -> dict[str, tuple[Instruction, ...]]:
        return dict(self.function.blocks)

    @cached_property
    def _definitions(self) -> dict[str, tuple[str, Instruction]]:
        return {each.result.name: (label, each) for label, body in self.function.blocks for each in body if each.result}

    @cached_property
    def _users(self) -> dict[str, list[tuple[str, Instruction]]]:
        users: dict[str, list[tuple[str, Instruction]]] = {}
        for label, body in self.function.blocks:
            for instruction in body:
                for operand in instruction.operands:
                    if type(operand) is Local:
                        users.setdefault(operand.name, []).append((label, instruction))
        return users

    @cached_property
    def predecessors(self) -> dict[str, list[str]]:
        """Once for each edge."""
        found: dict[str, list[str]] = {block.label: [] for block in self.function.blocks}
        for block in self.function.blocks:
            for label in block.successors:
                found[label].append(block.label)
        return found

    @cached_property
    def loops(self) -> dict[str, set[str]]:
        """For each block in a loop, the blocks of the innermost one."""
        order = [block.label for block in reverse_postorder(self.function)]
        rank = {label: index for index, label in enumerate(order)}
        found: dict[str, set[str]] = {}
        for header in order:
            body, unread = {header}, [each for each in self.predecessors[header] if rank.get(each, -1) >= rank[header]]
            if not unread:
                continue
            while unread:
                if (label := unread.pop()) not in body:
                    body.add(label)
                    unread += self.predecessors[label]
            found |= dict.fromkeys(body, body)
        return found

    def common_dominator(self, labels: Collection[str]) -> str:
        """The last block that every path to any of these passes through."""
        order = [block.label for block in reverse_postorder(self.function)]
        dominators = {label: {*order} for label in order} | {order[0]: {order[0]}}
        for label in order[1:] * 2:  # a second round settles the loops
            dominators[label] = {label}.union(
                set.intersection(*(dominators.get(each, {*order}) for each in self.predecessors[label]))
            )
        return next(each for each in reversed(order) if all(each in dominators.get(label, order) for label in labels))

    def definition(self, value: Value | None, *ops: str) -> Instruction | None:
        """If it is an instruction, and, where `ops` are given, one of those."""
        found = self._definitions.get(value.name) if type(value) is Local else None
        return found[1] if found and (not ops or found[1].op in ops) else None

    def block_of(self, value: Value) -> str | None:
        found = self._definitions.get(value.name) if type(value) is Local else None
        return found[0] if found else None

    def placed_users(self, value: Value | None) -> list[tuple[str, Instruction]]:
        """Once for each use, with the label of the user's block."""
        return self._users.get(value.name, []) if type(value) is Local else []

    def users(self, value: Value | None) -> list[Instruction]:
        return [user for _, user in self.placed_users(value)]

    def has_one_use(self, value: Value | None) -> bool:
        return len(self.placed_users(value)) == 1
