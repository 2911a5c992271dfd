"""What an idiom asks of the function around it: operands, pointers and a place for its results."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from math import gcd

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.idioms.scope import Unfit
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.wide import Wide
from iseldiff.model.ir.abi import fits_a_register
from iseldiff.model.ir.function import Constant, Local, Value, constant
from iseldiff.model.ir.types import (
    I8,
    I32,
    I64,
    PTR,
    Type,
    alignment,
    allocation_size,
    has_settled_layout,
    round_up,
    store_size,
)

_BEST_ALIGNMENT = 16


def _fills_an_array(type_: Type) -> bool:
    """Whether it has whole bytes, and every LLVM steps over it alike."""
    return type_.total_bits % 8 == 0 and has_settled_layout(type_)


class IdiomContext(Wide):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        self.flag_percent, self.reuse_percent = choices.pick((0, 0, 0, 10, 30)), choices.pick((5, 5, 30))
        self.load_percent = choices.pick((5, 5, 10, 50))  # of the leaves that could be parameters
        self.results: list[Value] = []  # besides the main one
        self.stored: set[Value] = set()
        self._best_alignment = choices.pick((1, _BEST_ALIGNMENT))
        self._alignments: dict[Value, int] = {}  # of the pointers that are no parameters
        self._output: Local | None = None
        self._written = 0  # bytes of the output

    @property
    def size(self) -> int:
        return sum(map(len, self.blocks.values()))

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If what it builds is `Unfit`, that is taken back."""
        lengths = {label: len(body) for label, body in self.blocks.items()}
        lists = [(each, len(each)) for each in (self.parameters, self.available, self.results)]
        before = self.label, self._output, self._written, set(self.stored)
        try:
            yield
        except Unfit:
            self.blocks = {label: self.blocks[label][:length] for label, length in lengths.items()}
            for each, length in lists:
                del each[length:]
            self.label, self._output, self._written, self.stored = before

    def supply(self, type_: Type) -> Value:
        return self.leaf(type_)

    def leaf(self, type_: Type) -> Value:
        """Seldom one that is there already, since most idioms fold away if two of their operands are the same."""
        if (existing := self.existing(type_)) and self.choices.chance(self.reuse_percent):
            return self.choices.pick(existing)
        if _fills_an_array(type_) and self.choices.chance(self.load_percent if fits_a_register(type_) else 65):
            offset = self.choices.pick((0, 0, 0, 1, 2))
            return self.read(type_, self.step(self.parameter(PTR), type_, constant(I64, offset)))
        is_extended = type_.kind == "int" and not type_.lanes and type_.bits < 32 and self.choices.chance(40)
        extensions = ("zeroext", "signext")[: min(type_.bits, 2)]
        return self.parameter(type_, (self.choices.pick(extensions),) if is_extended else ())

    def amount(self, type_: Type) -> Value:
        """Below the width, for most inputs."""
        if type_.kind != "int":
            raise Unfit
        if self.choices.chance(40) and not type_.lanes:
            return self.parameter(type_)
        return self.emit("and", type_, [self.supply(type_), constant(type_, type_.bits - 1)])

    def pointer(self) -> Value:
        return self.parameter(PTR)

    def step(self, pointer: Value, element: Type, index: Value) -> Value:
        if index.type.kind != "int":
            raise Unfit
        if index == constant(index.type, 0) and not index.type.lanes:
            return pointer
        flags = ("inbounds",) * self.choices.chance(50)
        found = self.emit("getelementptr", index.type.of(PTR), [pointer, index], element=element, flags=flags)
        distance = allocation_size(element) * (index.signed if isinstance(index, Constant) else 1)
        self._alignments[found] = gcd(self._alignments.get(pointer, self._best_alignment), distance)
        return found

    def _align(self, type_: Type, pointer: Value) -> int:
        if pointer.type != PTR or not _fills_an_array(type_):
            raise Unfit
        return min(self._alignments.get(pointer, self._best_alignment), alignment(type_))

    def read(self, type_: Type, pointer: Value) -> Value:
        return self.emit("load", type_, [pointer], align=self._align(type_, pointer))

    def write(self, value: Value, pointer: Value) -> None:
        self.effect("store", [value, pointer], align=self._align(value.type, pointer))
        self.stored.add(value)

    def store_results(self, first: int = 0) -> None:
        """Side by side, behind a pointer of their own."""
        for value in self.results[first:]:
            if value.type.bits < 8:
                wider = value.type.of(self.choices.pick((I8, I8, I32)) if value.type.lanes <= 16 else I8)
                value = self.emit(self.choices.pick(("zext", "sext")), wider, [value])
            self._output = self._output or self.parameter(PTR, ("noalias",))
            offset = round_up(self._written, min(alignment(value.type), _BEST_ALIGNMENT))
            self._written = offset + store_size(value.type)
            pointer = self.step(self._output, I8, constant(I64, offset))
            self.effect("store", [value, pointer], align=self._alignments.get(pointer, self._best_alignment))
        del self.results[first:]
