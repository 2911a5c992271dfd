"""The parts that every generator shares: names, blocks, parameters, reused values and constants.

Generators work from the result backwards. A value is built only when something needs it, so no code is dead.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.function import (
    Aggregate,
    Block,
    Constant,
    Function,
    Instruction,
    Local,
    Module,
    Parameter,
    Symbol,
    Value,
    call_to,
)
from iseldiff.model.ir.types import I32, VOID, Type, vector
from iseldiff.oracles.execution.values import boundaries


class Builder:
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        self.choices, self.options = choices, options
        self.parameters: list[Parameter] = []
        self.blocks: dict[str, list[Instruction]] = {"entry": []}
        self.label = "entry"
        self.available: list[Local] = []  # the results that dominate the current place
        self.taken: set[str] = set()  # names
        self.declarations: dict[str, Function] = {}  # of the intrinsics that it calls by name
        self._positions: list[int] = []  # bit positions that constants have used

    def name(self, prefix: str) -> str:
        number = len(self.taken)
        while f"{prefix}{number}" in self.taken:
            number += 1
        self.taken.add(f"{prefix}{number}")
        return f"{prefix}{number}"

    def parameter(self, type_: Type, attributes: tuple[str, ...] = ()) -> Local:
        self.parameters.append(Parameter(Local(type_, self.name("%a")), attributes))
        return self.parameters[-1].value

    def emit(self, op: str, type_: Type, operands: Sequence[Value], **details: Any) -> Local:
        result = Local(type_, self.name("%v"))
        self.blocks[self.label].append(Instruction(op, result, tuple(operands), **details))
        self.available.append(result)
        return result

    def effect(self, op: str, operands: Sequence[Value], **details: Any) -> None:
        self.blocks[self.label].append(Instruction(op, None, tuple(operands), **details))

    def intrinsic(self, name: str, returns: Type, *arguments: Value) -> Local:
        """One that the table of operations has no syntax for. Any other name is declared and called alike."""
        parameters = tuple(Parameter(Local(each.type, "")) for each in arguments)
        callee = self.declarations.setdefault(name, Function(name, parameters, returns, ()))
        return self.append(call_to(callee, None, arguments), returns)

    def append(self, instruction: Instruction, type_: Type) -> Local:
        result = Local(type_, self.name("%v"))
        self.blocks[self.label].append(instruction._replace(result=None if type_ == VOID else result))
        self.available += [result] * (type_ != VOID)
        return result

    def shuffled(self, sources: Sequence[Value], mask: Sequence[int | None]) -> Local:
        """None is a poison lane."""
        indices = tuple(Symbol(I32, "poison") if index is None else Constant(I32, index) for index in mask)
        type_ = vector(len(mask), sources[0].type.scalar)
        return self.emit("shufflevector", type_, [*sources, Aggregate(type_.of(I32), indices)])

    def existing(self, type_: Type) -> list[Local]:
        return [value for value in (*self.available, *(each.value for each in self.parameters)) if value.type == type_]

    def finish(self, result: Value | None) -> Function:
        self.effect("ret", [result] if result else [])
        blocks = tuple(Block(label, tuple(instructions)) for label, instructions in self.blocks.items())
        module = Module(functions=tuple(self.declarations.values()))
        return Function("f", tuple(self.parameters), result.type if result else VOID, blocks, module=module)

    def position(self, width: int) -> int:
        """A bit position. Combines look for shifts and masks that belong together, so positions recur."""
        choices = self.choices
        if self._positions and choices.chance(45):
            earlier = choices.pick(self._positions)
            return choices.pick((earlier, earlier, width - earlier, width - earlier - 1)) % width
        round_ones = (1, 8, 16, 32, width - 1, width // 2, 2, 3)
        self._positions.append((choices.pick(round_ones) if choices.chance(55) else choices.below(width)) % width)
        return self._positions[-1]

    def number(self, scalar: Type) -> Constant:
        choices, width = self.choices, scalar.bits
        match choices.below(10) if scalar.kind == "int" else 9 * choices.chance(15):
            case 0 | 1:
                value = choices.pick(boundaries(scalar))
            case 2 | 3:
                value = choices.between(1, 17) * choices.pick((1, 1, -1))
            case 4 | 5:
                value = (1 << self.position(width)) - 1 ^ -choices.below(2)
            case 6:
                value = (1 << self.position(width)) + choices.pick((0, 0, 0, 1))
            case 7:
                value = (1 << self.position(width)) - 1 << self.position(width) ^ -choices.chance(30)
            case 8:
                value = choices.bits(choices.pick((7, 8, 12, 16, 24, 31, 32))) * choices.pick((1, 1, -1))
            case _:
                value = choices.bits(width)
        return Constant(scalar, format_of(scalar).canonical(value) if scalar.kind == "float" else value % (1 << width))

    def constant(self, type_: Type) -> Value:
        if not type_.lanes:
            return self.number(type_)
        return self.lanes_from(type_, [self.number(type_.scalar) for _ in range(self.choices.pick((1, 1, 1, 2, 3, 4)))])

    def lanes_from(self, type_: Type, elements: Sequence[Value]) -> Value:
        if not type_.lanes:
            return elements[0]
        elements = elements[:1] if type_.scalable else elements
        if len(elements) == 1 or self.choices.chance(40):
            return Aggregate(type_, (tuple(elements) * type_.lanes)[: type_.lanes])
        return Aggregate(type_, tuple(self.choices.pick(elements) for _ in range(type_.lanes)))
