"""Changes to a function, gathered and then made at once."""

from __future__ import annotations

from itertools import count

from iseldiff.model.ir.function import Block, Function, Instruction, Local, Value
from iseldiff.model.ir.types import Type
from iseldiff.model.selection.prepare.uses import Uses


class Editor(Uses):
    """Its answers are about the function as it was. Instructions are told apart by identity."""

    def __init__(self, function: Function, purpose: str) -> None:
        super().__init__(function)
        self._names = (f"%{purpose} {number}" for number in count())  # which no name of the IR can be
        self._before: dict[int, list[Instruction]] = {}
        self._instead: dict[int, list[Instruction]] = {}

    def local(self, type_: Type) -> Local:
        return Local(type_, next(self._names))

    def insert(
        self, place: Instruction, op: str, type_: Type, *operands: Value, like: Instruction | None = None
    ) -> Local:
        """A new instruction before `place`, with the details of `like`."""
        result = self.local(type_)
        new = like._replace(op=op, result=result, operands=operands) if like else Instruction(op, result, operands)
        self._before.setdefault(id(place), []).append(new)
        return result

    def replace(self, old: Instruction, *new: Instruction) -> None:
        self._instead[id(old)] = list(new)

    def is_replaced(self, instruction: Instruction) -> bool:
        return id(instruction) in self._instead

    def redirect(self, user: Instruction, old: Value, new: Value) -> None:
        self._instead[id(user)] = [
            each._replace(operands=tuple(new if operand == old else operand for operand in each.operands))
            for each in self._instead.get(id(user), [user])
        ]

    def head_of(self, label: str) -> Instruction:
        """The first instruction of a block that is no phi."""
        return next(each for each in self.bodies[label] if each.op != "phi")

    def after(self, instruction: Instruction, label: str) -> Instruction:
        body = self.bodies[label]
        index = next(index for index, each in enumerate(body) if each is instruction)
        return next(each for each in body[index + 1 :] if each.op != "phi")

    def result(self) -> Function:
        if not self._before and not self._instead:
            return self.function
        blocks = (
            Block(
                label,
                tuple(
                    new for old in body for new in (*self._before.get(id(old), ()), *self._instead.get(id(old), [old]))
                ),
            )
            for label, body in self.function.blocks
        )
        return self.function._replace(blocks=tuple(blocks))
