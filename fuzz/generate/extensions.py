"""Functions that give a `SUBREG_TO_REG` on the targets that are only compiled, or come close to giving one."""

from __future__ import annotations

import re
from functools import cache

from iseldiff.fuzz.generate.builder import Builder
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import ARITHMETIC, LOGIC, SHIFTS, GeneratorOptions
from iseldiff.model.ir.function import Function, Local, Value, constant
from iseldiff.model.ir.operations import OPERATIONS
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.types import I1, I8, I16, PTR, Type, integer
from iseldiff.model.subreg_to_reg.descriptions import DESCRIPTIONS

MAX_INTEGERS = 2  # parameters of each width; with a pointer that makes five, which is all that BPF takes
_BINARY = ARITHMETIC + LOGIC
_CHOICE = re.compile(r"\[[^\[\]]*\]")


def extension_function(choices: Choices, options: GeneratorOptions) -> Function:
    description = DESCRIPTIONS.get(options.target)
    if description and description.samples and choices.chance(30 if description.sites else 60):
        sample = choices.pick(description.samples)
        chosen = {each: choices.pick(each[1:-1].split("|")) for each in dict.fromkeys(_CHOICE.findall(sample))}
        return _parsed(_CHOICE.sub(lambda choice: chosen[choice[0]], sample))
    builder = _Extensions(choices, options, description.narrow if description else 32)
    return builder.finish(builder.result(choices.between(*options.instructions) - 1))


@cache
def _parsed(sample: str) -> Function:
    return parse_function(f"define {sample}\n")


class _Extensions(Builder):
    def __init__(self, choices: Choices, options: GeneratorOptions, width: int) -> None:
        super().__init__(choices, options)
        self.narrow, self.wide = integer(width), integer(2 * width)

    def result(self, size: int) -> Value:
        choices, wide = self.choices, self.wide
        if choices.chance(20):
            return self.emit("select", wide, [self.comparison(wide, 0), self.leaf(wide), self.extension(size)])
        if size and choices.chance(25):
            return self.emit(choices.pick(_BINARY), wide, [self.extension(size - 1), self.leaf(wide)])
        return self.extension(size)

    def extension(self, size: int) -> Local:
        choices = self.choices
        if choices.chance(8):
            source = self.load(choices.pick([each for each in (I8, I16) if each.bits <= self.narrow.bits]))
        else:
            source = self.comparison(self.narrow, size) if choices.chance(5) else self.value(size)
        return self.emit("sext" if choices.chance(15) else "zext", self.wide, [source])

    def value(self, size: int) -> Local:
        choices, narrow = self.choices, self.narrow
        if not size:
            if choices.chance(12):
                return self.emit("trunc", narrow, [self.leaf(self.wide)])
            return self.load(narrow) if choices.chance(18) else self.leaf(narrow)
        op, (first, second) = choices.pick((*_BINARY, *SHIFTS, "select")), sorted(choices.split(size - 1, 2))
        if op == "select":
            return self.emit(op, narrow, [self.comparison(narrow, 0), self.value(second), self.operand(first)])
        if op in SHIFTS and not first and choices.chance(70):
            return self.emit(op, narrow, [self.value(second), constant(narrow, self.position(narrow.bits))])
        return self.emit(op, narrow, [self.value(second), self.value(first) if op in SHIFTS else self.operand(first)])

    def operand(self, size: int) -> Value:
        return self.number(self.narrow) if not size and self.choices.chance(40) else self.value(size)

    def comparison(self, type_: Type, size: int) -> Local:
        left = self.value(size) if type_ == self.narrow else self.leaf(type_)
        right = self.number(type_) if self.choices.chance(60) else self.leaf(type_)
        return self.emit("icmp", I1, [left, right], predicate=self.choices.pick(OPERATIONS["icmp"].predicates))

    def leaf(self, type_: Type) -> Local:
        own = [each.value for each in self.parameters if each.value.type == type_]
        if len(own) >= (1 if type_ == PTR else MAX_INTEGERS):
            return self.choices.pick(own)
        return self.parameter(type_, ("zeroext",) if type_ == self.narrow and self.choices.chance(10) else ())

    def load(self, type_: Type) -> Local:
        return self.emit("load", type_, [self.leaf(PTR)], align=type_.bits // 8)
