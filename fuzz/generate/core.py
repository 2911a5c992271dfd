"""The core subset: one block over i8 to i64, which is what the model predicts."""

from __future__ import annotations

from iseldiff.fuzz.generate.builder import Builder
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import ARITHMETIC, LOGIC, NATIVE, SHIFTS, GeneratorOptions, operations_of
from iseldiff.model.ir.function import Constant, Function, Local, Value, constant
from iseldiff.model.ir.operations import OPERATIONS
from iseldiff.model.ir.types import I1, I8, I64, PTR, Type

MAX_PARAMETERS = 6
_BINARY = ARITHMETIC + LOGIC
CORE_OPERATIONS = (*_BINARY, *SHIFTS, *["zext"] * 3, *["sext"] * 2, *["trunc"] * 2, "select", "icmp", "load")
_OFFSETS = (0, 0, 1, 2, 3, 5, 16, 31, 255, 256, 4095, 4096, -1, -2, -32, -257, 2**31, -(2**33))


def core_function(choices: Choices, options: GeneratorOptions) -> Function:
    builder = _Core(choices, options)
    return builder.finish(builder.value(choices.pick(builder.types), choices.between(*options.instructions)))


class _Core(Builder):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        wanted = operations_of(options.operations, options.llvm)
        self.operations = [op for op in CORE_OPERATIONS if op in wanted] or list(CORE_OPERATIONS)
        self.types = [type_ for type_ in NATIVE if type_.text in options.types] or [*NATIVE, *NATIVE[:2]]
        self.first_offset = 0

    def value(self, type_: Type, size: int) -> Local:
        """A value that takes exactly `size` instructions. An `icmp` with its user is one, as is a load."""
        if not size:
            return self.leaf(type_)
        choices, size = self.choices, size - 1
        sources = {
            "zext": [each for each in NATIVE if each.bits < type_.bits],
            "trunc": [each for each in NATIVE if each.bits > type_.bits],
        }
        sources["sext"] = sources["zext"]
        possible = [op for op in self.operations if sources.get(op, True) and (op != "load" or not size)]
        op = choices.pick(possible or _BINARY)
        if not size and op != "load" and "load" in possible and choices.chance(12):
            op = "load"
        if op in sources:
            return self.emit(op, type_, [self.value(choices.pick(sources[op]), size)])
        if op == "load":
            return self.load(type_)
        if op == "icmp":
            return self.emit(choices.pick(("zext", "zext", "sext")), type_, [self.comparison(size)])
        if op == "select":
            first, rest = choices.split(size, 2)
            condition = self.comparison(first)
            if not rest and choices.chance(20):
                return self.emit(op, type_, [condition, self.number(type_), self.number(type_)])
            return self.emit(op, type_, [condition, *self.pair(type_, rest, 35)])
        if op in SHIFTS and choices.chance(72):
            return self.emit(op, type_, [self.value(type_, size), Constant(type_, self.position(type_.bits))])
        return self.emit(op, type_, self.pair(type_, size, 0 if op in SHIFTS else 55))

    def pair(self, type_: Type, size: int, constant_percent: int) -> list[Value]:
        shares = sorted(self.choices.split(size, 2), reverse=True)
        operands = [self.value(type_, shares[0]), self.operand(type_, shares[1], constant_percent)]
        if operands[0] == operands[1] and self.choices.chance(85):
            operands[1] = self.leaf(type_, fresh=True) if shares[0] == 0 else self.operand(type_, 0, 50)
        return operands[::-1] if self.choices.chance(12 if isinstance(operands[1], Constant) else 40) else operands

    def operand(self, type_: Type, size: int, constant_percent: int) -> Value:
        return self.number(type_) if not size and self.choices.chance(constant_percent) else self.value(type_, size)

    def comparison(self, size: int) -> Local:
        earlier = self.existing(I1)
        if earlier and not size and self.choices.chance(50):
            return self.choices.pick(earlier)
        operands = self.pair(self.choices.pick(self.types), size, 50)
        return self.emit("icmp", I1, operands, predicate=self.choices.pick(OPERATIONS["icmp"].predicates))

    def leaf(self, type_: Type, fresh: bool = False) -> Local:
        existing = self.existing(type_)
        # Room is kept for one parameter of each type that has none yet.
        missing = {*NATIVE, PTR} - {each.value.type for each in self.parameters} - {type_}
        full = len(self.parameters) + len(missing) >= MAX_PARAMETERS
        if existing and (full or not (fresh or self.choices.chance(55))):
            return self.choices.pick(existing)
        return self.parameter(type_)

    def load(self, type_: Type) -> Local:
        choices, size = self.choices, type_.bits // 8
        pointers = [each.value for each in self.parameters if each.value.type == PTR]
        pointer = pointers[0] if pointers else self.parameter(PTR)
        # Loads from one pointer stay near each other, so that one buffer can hold them all.
        offset = choices.between(-8, 40) if pointers else choices.pick(_OFFSETS)
        aligned = choices.chance(85)
        offset = self.first_offset + offset * size if pointers else offset * (size if aligned else 1)
        if not pointers:
            self.first_offset = offset
        if offset:
            pointer = self.emit("getelementptr", PTR, [pointer, constant(I64, offset)], element=I8)
        return self.emit("load", type_, [pointer], align=size if aligned and not offset % size else 1)
