"""Expressions for long functions, where one division by zero or one poison value would spoil all the rest."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import OPERATION_GROUPS, GeneratorOptions
from iseldiff.fuzz.generate.wide import Wide
from iseldiff.model.ir.function import Constant, Local, Value, constant
from iseldiff.model.ir.operations import OPERATIONS, Shape
from iseldiff.model.ir.types import Type

_TOTAL = {"fptosi": "fptosi.sat", "fptoui": "fptoui.sat"}


class Careful(Wide):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        self.flag_percent, self.fast_math = 0, ()

    def emit(self, op: str, type_: Type, operands: Sequence[Value], **details: Any) -> Local:
        if op in OPERATION_GROUPS["division"]:
            positive = self.emit("and", type_, [operands[1], constant(type_, (1 << type_.bits - 1) - 1)])
            operands = operands[0], self.emit("or", type_, [positive, constant(type_, 1)])
        elif op in OPERATIONS and OPERATIONS[op].shape is Shape.SWITCHED:
            operands = *operands[:-1], constant(operands[-1].type, 0)
        return super().emit(_TOTAL.get(op, op), type_, operands, **details)

    def operand(self, type_: Type, size: int, constant_percent: int) -> Value:
        return self.value(type_, size) if size or not self.choices.chance(constant_percent) else self.constant(type_)

    def bounded(self, type_: Type, size: int, limit: int) -> Value:
        limit = min(limit, 1 << type_.bits)
        if not size and self.choices.chance(65):
            return self.lanes_from(type_, [Constant(type_.scalar, self.position(limit))])
        return self.masked(self.value(type_, max(size - 1, 0)), limit)

    def masked(self, value: Value, limit: int) -> Local:
        """Below the limit."""
        return self.emit("and", value.type, [value, constant(value.type, (1 << limit.bit_length() - 1) - 1)])

    def shuffled(self, sources: Sequence[Value], mask: Sequence[int | None]) -> Local:
        return super().shuffled(sources, [index or 0 for index in mask])

    def resized(self, value: Value, type_: Type) -> Value:
        """An integer, at another width."""
        if value.type == type_:
            return value
        op = "trunc" if value.type.bits > type_.bits else self.choices.pick(("zext", "zext", "sext"))
        return self.emit(op, type_, [value])
