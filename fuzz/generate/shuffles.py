"""Shuffles: `shufflevector`s for LLVM to select, and x86 instructions in inline assembly with every immediate."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from iseldiff.fuzz.generate.builder import Builder
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import NATIVE, TYPE_CLASSES, GeneratorOptions, parse_type
from iseldiff.fuzz.generate.shuffle_masks import shuffle_mask
from iseldiff.model.ir.function import Block, Function, Instruction, Local, Symbol, Value, constant
from iseldiff.model.ir.types import DOUBLE, FLOAT, I1, I8, I16, I32, PTR, VOID, Type, integer, vector
from iseldiff.model.shuffles.assembly import inline_assembly
from iseldiff.model.shuffles.comments import MEMORY
from iseldiff.model.shuffles.instructions import Shuffle, ShuffleForm, forms

SWEEP_PERCENT = 15  # of functions; one sweep has as many comments as a hundred others
_PREFIXES = {8: "mm", 16: "xmm", 32: "ymm", 64: "zmm"}
_REGISTER_COUNTS = {"mmx": 8, "sse": 16, "vex": 16, "evex": 32}


def shuffle_function(choices: Choices, options: GeneratorOptions) -> Function:
    builder = _Shuffles(choices, options)
    if options.target == "aarch64":
        return builder.finish(builder.of_two_parameters())
    if options.target == "x86_64" and choices.chance(SWEEP_PERCENT):
        return sweep(draw_operands(choices, choices.pick(writable_forms())))
    return builder.finish(builder.masked(builder.value(builder.draw_type(), choices.between(*options.instructions))))


@cache
def writable_forms() -> list[ShuffleForm]:
    """Inline assembly has no constant pool, so it cannot give a control vector."""
    return [form for alike in forms().values() for form in alike if "c" not in form.operands]


def draw_operands(choices: Choices, form: ShuffleForm) -> Shuffle:
    """Registers come from a few, so that operands often share one."""
    numbers = [choices.below(_REGISTER_COUNTS[form.encoding]) for _ in range(3)]
    numbers = numbers if choices.chance(50) else [choices.pick(numbers[:2]) for _ in numbers]
    narrow = max(form.size // form.family.growth, min(form.size, 16))
    destination = f"{_PREFIXES[form.size]}{numbers[0]}"
    sources = [
        MEMORY if kind == "m" else f"{_PREFIXES[narrow]}{number}"
        for kind, number in zip(form.operands.rstrip("i"), numbers[1:])
    ]
    if form.is_destructive:
        sources[0] = destination
    mask = f"k{choices.between(1, 7)}" if form.takes_mask and choices.chance(66) else ""
    immediates = tuple(8 * choices.below(32) for _ in range(form.operands.count("i")))
    return Shuffle(form, destination, tuple(sources), immediates, mask, bool(mask) and choices.chance(50))


def sweep(shuffle: Shuffle, values: Sequence[int] = range(256)) -> Function:
    """One call for each value of the first immediate, highest first: the reducer keeps the last that fails."""
    rest = shuffle.immediates[1:]
    variants = (
        [shuffle._replace(immediates=(value, *rest)) for value in values[::-1]] if shuffle.immediates else [shuffle]
    )
    calls = [inline_assembly([each.assembly("(%rdi)")], [shuffle.destination]) for each in variants]
    return Function("f", (), VOID, (Block("entry", (*calls, Instruction("ret", None, ()))),))


class _Shuffles(Builder):
    def draw_type(self) -> Type:
        named = [parse_type(name) for name in self.options.types if name not in TYPE_CLASSES]
        if vectors := [each for each in named if each.lanes]:
            return self.choices.pick(vectors)
        if self.options.target == "aarch64":
            scalar = self.choices.pick((I8, I16))
            return vector(128 // scalar.bits, scalar)
        scalar = self.choices.pick((*NATIVE, FLOAT, DOUBLE))
        return vector(self.choices.pick((128, 128, 128, 256, 256, 512)) // scalar.bits, scalar)

    def of_two_parameters(self) -> Local:
        type_ = self.draw_type()
        sources = [self.parameter(type_), self.parameter(type_)]
        return self.shuffle(sources[:: self.choices.pick((1, 1, -1))])

    def shuffle(self, sources: Sequence[Value]) -> Local:
        lanes, count = sources[0].type.lanes, 1 if isinstance(sources[1], Symbol) else 2
        return self.shuffled(sources, shuffle_mask(self.choices, lanes, lanes, count))

    def value(self, type_: Type, shuffles: int) -> Value:
        if not shuffles:
            return self.source(type_)
        first = self.value(type_, shuffles - 1)
        if self.choices.chance(50):
            return self.shuffle([first, self.source(type_)])
        return self.shuffle([first, self.choices.pick((Symbol(type_, "poison"), constant(type_, 0), first))])

    def source(self, type_: Type) -> Local:
        match self.choices.below(10):
            case 6 | 7 | 8:
                return self.load(type_)
            case 9:
                lane = self.load(type_.scalar)
                if self.choices.chance(30):
                    lane = self.emit("select", lane.type, [self.parameter(I1), lane, self.parameter(lane.type)])
                return self.emit("insertelement", type_, [constant(type_, 0), lane, constant(I32, 0)])
        return self.parameter(type_)

    def load(self, type_: Type) -> Local:
        natural = 1 << max(type_.total_bits.bit_length() - 4, 0)
        return self.emit("load", type_, [self.parameter(PTR)], align=natural if self.choices.chance(85) else 1)

    def masked(self, value: Value) -> Value:
        """AVX-512 folds a select between lanes into the shuffle."""
        if not self.choices.chance(20):
            return value
        type_ = value.type
        mask = self.emit("bitcast", type_.of(I1), [self.parameter(integer(type_.lanes))])
        other = self.parameter(type_) if self.choices.chance(50) else constant(type_, 0)
        return self.emit("select", type_, [mask, value, other])
