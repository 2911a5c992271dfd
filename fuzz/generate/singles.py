"""One operation, on any type that it takes. Legalization has a case for each such pair, and few are ever used.

The functions are tiny and have no theme in common, so a run gets through far more pairs than with random trees.
"""

from __future__ import annotations

from functools import lru_cache

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.conventions import any_frame_attribute
from iseldiff.fuzz.generate.idioms import NEIGHBOURS, completed
from iseldiff.fuzz.generate.idioms.composer import Composer
from iseldiff.fuzz.generate.options import (
    CONSTRAINED,
    FAST_MATH,
    MODES,
    OPERATION_GROUPS,
    GeneratorOptions,
    draw_type,
    operations_of,
)
from iseldiff.fuzz.generate.wide import further_makers
from iseldiff.model.ir.function import Function, Value
from iseldiff.model.ir.operations import OPERATIONS, Shape
from iseldiff.model.ir.types import Type

TRIES = 24
_LONG_FORMS = {name for group in ("branches", "repetition", "vector-parts") for name in OPERATION_GROUPS[group]}
_KINDS = ("int", "int", "float")
_TYPES = {
    "int": (
        *["native", "vector", "wide-vector"] * 4,
        "wide",
        "wide",
        "odd-vector",
        "odd-vector",
        "odd",
        "boolean",
        "mask",
    ),
    "float": ("long-floating", *["floating", "short-floating", "floating-vector", "rare-floating-vector"] * 2),
}


def single_function(choices: Choices, options: GeneratorOptions) -> Function:
    builder = _Single(choices, options)
    value = builder.operation()
    if choices.chance(35):
        value = builder.used(value)
    function = completed(builder, value)
    if choices.chance(20):  # what the prologue and the epilogue do must spare the arguments and the result
        words = any_frame_attribute(choices, options)
        return function._replace(attributes=tuple(dict.fromkeys((*function.attributes, *words))))
    return function


@lru_cache(16)
def _subjects(names: tuple[str, ...], llvm: int) -> list[str]:
    every = [each for each in dict.fromkeys(operations_of(names, llvm)) if each not in MODES]
    short = [each for each in every if each not in _LONG_FORMS] or every or ["add"]
    return [each for each in short for _ in range(_weight(each))]


def _weight(op: str) -> int:
    """A cast has a case for each pair of types. The many fixed-point operations share one expansion."""
    is_a_cast = op in OPERATIONS and OPERATIONS[op].shape in (Shape.WIDEN, Shape.NARROW, Shape.CONVERT)
    return 6 if is_a_cast or op in ("load", "store", "bitcast") else 1 if op in OPERATION_GROUPS["fixed-point"] else 2


class _Single(Composer):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        self.op = choices.pick(_subjects(options.operations, options.llvm))
        modes = choices.pick(((), (), (), (), (FAST_MATH,), (CONSTRAINED,)))
        super().__init__(choices, options._replace(operations=options.operations or (*NEIGHBOURS, *modes)))
        self.makers |= further_makers(self)
        self.room, self.load_percent, self.flag_percent = 3, 25, choices.pick((0, 0, 50))
        self._is_nested, self._is_folded = False, choices.chance(5)  # each selector has its own constant folder

    def operation(self) -> Value:
        """Types are drawn until the operation takes them."""
        own = OPERATIONS.get(self.op)
        for _ in range(TRIES):
            kinds = (own.gives, own.takes) if own and own.shape is not Shape.OWN else [self.choices.pick(_KINDS)] * 2
            self.palette = [self._type_of(each) for each in kinds]
            if value := self.made_by(self.op, self.palette[0], 0):
                return value
        return self.value(self.palette[0], 1)

    def _type_of(self, kind: str) -> Type:
        return draw_type(self.choices, self.options._replace(types=self.options.types or _TYPES[kind]))

    def operand(self, type_: Type, size: int, constant_percent: int) -> Value:
        """Mostly a parameter, a load or a constant. Else what combines look at, or the same operation once more."""
        if self._is_folded:
            return self.constant(type_)
        if self._is_nested or type_.kind not in _TYPES or self.choices.chance(65):
            return super().operand(type_, size, constant_percent)
        self._is_nested = True
        value = (self.choices.chance(20) and self.made_by(self.op, type_, 0)) or self.supply(type_)
        self._is_nested = False
        return value
