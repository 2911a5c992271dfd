"""The other ways to write float operations: with fast-math flags, or constrained."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from iseldiff.fuzz.generate.builder import Builder
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import CONSTRAINED, FAST_MATH, GeneratorOptions, operations_of
from iseldiff.model.ir.float_classes import CLASSES
from iseldiff.model.ir.floats import encode
from iseldiff.model.ir.function import Constant, Function, Local, Value
from iseldiff.model.ir.operations import OPERATIONS, Syntax
from iseldiff.model.ir.operations.constrained import EXCEPTIONS, MODES, constrained
from iseldiff.model.ir.operations.float_rules import REWRITING
from iseldiff.model.ir.types import BFLOAT, Type

_FLAG_SETS = (
    *[("nnan",), ("nsz",), ("nnan", "nsz"), ("nnan", "ninf"), ("nnan", "ninf", "nsz")] * 2,
    *[("ninf",), ("contract",), ("ninf", "contract"), ("arcp",), ("reassoc",), ("reassoc", "nsz"), ("fast",)],
    *[("fast",), ("contract",), ("nsz", "contract"), ("reassoc", "nsz", "arcp", "contract")],
    ("reassoc", "nnan", "ninf", "nsz", "contract"),
)
_EXCLUDED = (*CLASSES.keys() - {"all"}, "nan", "nan inf", "nan zero", "ninf nnorm nsub nzero")
_CASTS_SINCE, _NOFPCLASS_SINCE = 20, 17


class FloatModes(Builder):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        named = operations_of(options.operations, options.llvm)
        self.is_strict = CONSTRAINED in named and choices.chance(40)
        is_fast = FAST_MATH in named and not self.is_strict and choices.chance(60)
        # Rewriting needs the same flags on neighbours, so a function has one set.
        self.fast_math: tuple[str, ...] = choices.pick(_FLAG_SETS) if is_fast else ()
        self._flagged_percent = 80

    @contextmanager
    def always_with(self, flags: tuple[str, ...]) -> Iterator[None]:
        before = self.fast_math, self._flagged_percent
        self.fast_math, self._flagged_percent = flags, 100
        try:
            yield
        finally:
            self.fast_math, self._flagged_percent = before

    def emit(self, op: str, type_: Type, operands: Sequence[Value], **details: Any) -> Local:
        if self.fast_math and self._takes_fast_math(op, type_) and self.choices.chance(self._flagged_percent):
            details["flags"] = self.fast_math
        return super().emit(op, type_, operands, **details)

    def _takes_fast_math(self, op: str, type_: Type) -> bool:
        if op == "fcmp" or type_.kind != "float":
            return op == "fcmp"
        operation = OPERATIONS[op]
        is_old_enough = operation.syntax is not Syntax.CAST or self.options.llvm >= _CASTS_SINCE
        return op in ("select", "phi") or (operation.takes == "float" and is_old_enough)

    def parameter(self, type_: Type, attributes: tuple[str, ...] = ()) -> Local:
        can_promise = self.fast_math and type_.kind == "float" and self.options.llvm >= _NOFPCLASS_SINCE
        if can_promise and self.choices.chance(25):
            attributes += (f"nofpclass({self.choices.pick(sorted(_EXCLUDED))})",)
        return super().parameter(type_, attributes)

    def number(self, scalar: Type) -> Constant:
        """Combines look for small numbers, and under some flags no others can be judged."""
        if scalar.kind == "float" and self.choices.chance(85 if {*REWRITING, "fast"} & {*self.fast_math} else 30):
            return Constant(scalar, encode(self.choices.pick((1.0, 2.0, 0.0, -0.0, -1.0, -2.0, 0.5, 3.0, 4.0)), scalar))
        return super().number(scalar)


def maybe_constrained(function: Function, choices: Choices) -> Function:
    mode, exceptions, signalling = choices.pick(MODES.values), choices.pick(EXCEPTIONS.values), choices.chance(40)
    types = {value.type for each in function.instructions() for value in (each.result, *each.operands) if value}
    if any(each.lanes and each.scalar == BFLOAT for each in types):  # x86-64 states that it has no strict form of these
        return function
    return constrained(function, mode, exceptions, signalling) or function
