"""Integer code whose leaves have some bits known, so that every transfer function has something to work on."""

from __future__ import annotations

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.wide import Wide
from iseldiff.model.ir.function import Function, Value, constant
from iseldiff.model.ir.types import Type


def partly_known_function(choices: Choices, options: GeneratorOptions) -> Function:
    builder = _PartlyKnown(choices, options)
    return builder.finish(builder.value(builder.palette[0], choices.between(*options.instructions)))


class _PartlyKnown(Wide):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        self.makers["load"] = self.promised_load

    def value(self, type_: Type, size: int) -> Value:
        if type_.kind != "int" or type_.bits == 1 or not self.choices.chance(10 if size else 70):
            return super().value(type_, size)
        ways = (self.masked, self.masked, self.shifted, self.bitfield, self.extended)
        return self.choices.pick(ways)(type_, max(size - 1, 0))

    def masked(self, type_: Type, size: int) -> Value:
        value = super().value(type_, size)
        for op in self.choices.pick((("and",), ("or",), ("and", "or"))):
            value = self.emit(op, type_, [value, self.constant(type_)])
        return value

    def shifted(self, type_: Type, size: int, op: str = "") -> Value:
        operands = [super().value(type_, size), constant(type_, self.position(type_.bits))]
        return self.emit(op or self.choices.pick(("shl", "lshr", "ashr", "ashr")), type_, operands)

    def bitfield(self, type_: Type, size: int) -> Value:
        first, second = self.choices.pick((("lshr", "and"), ("shl", "lshr"), ("shl", "ashr")))
        value, place = self.shifted(type_, size, first), self.position(type_.bits)
        return self.emit(second, type_, [value, constant(type_, (2 << place) - 1 if second == "and" else place)])

    def extended(self, type_: Type, size: int) -> Value:
        if not (narrow := self.related(type_, lambda scalar: scalar.kind == "int" and scalar.bits < type_.bits)):
            return self.masked(type_, size)
        source = self.promised_load(narrow, 0) if self.choices.chance(40) else super().value(narrow, size)
        return self.emit(self.choices.pick(("zext", "sext")), type_, [source])

    def promised_load(self, type_: Type, size: int) -> Value:
        """Memory holds many numbers near zero, so a range around those is seldom always broken."""
        choices, value = self.choices, self.load(type_, size)
        if type_.kind != "int" or type_.lanes or type_.bits < 8 or not choices.chance(60):
            return value
        high = 1 + choices.bits(choices.between(1, type_.bits - 2))
        low = choices.pick((0, 0, high // 2, -high, -1))
        low, high = (-high, -low) if choices.chance(20) else (low, high)
        body = self.blocks[self.label]
        body[-1] = body[-1]._replace(metadata=(("range", f"!{{{type_} {low}, {type_} {high}}}"),))
        return value
