"""The types of values in the DAG, under the names of LLVM's `MVT`."""

from __future__ import annotations

import re
from dataclasses import dataclass

from iseldiff.model.ir.floats import Format, format_of
from iseldiff.model.ir.types import DOUBLE, FLOAT


@dataclass(frozen=True, eq=False, slots=True)
class ValueType:
    """There is one object for each type, so `is` compares them."""

    name: str
    bits: int = 0  # of the whole value
    lanes: int = 0  # 0 unless a vector
    is_float: bool = False
    is_integer: bool = False  # a scalar one

    def __repr__(self) -> str:
        return self.name

    @property
    def lane(self) -> ValueType:
        return TYPES[self.name.lstrip("v0123456789")]

    @property
    def as_integer(self) -> ValueType:
        return TYPES[self.name.replace("f", "i")]

    @property
    def format(self) -> Format:
        """That of a float, or of its lanes."""
        return format_of(FLOAT if self.lane.bits == 32 else DOUBLE)

    def times(self, lanes: int) -> ValueType:
        """The vector of so many of its lanes."""
        return TYPES[f"v{lanes}{self.lane}"]


TypeLike = ValueType | int | str  # a number stands for the integer type of that width


class _Types(dict[TypeLike, ValueType]):
    def __missing__(self, key: TypeLike) -> ValueType:
        if isinstance(key, ValueType):
            found = key
        elif isinstance(key, int):
            found = self[f"i{key}"]
        elif match := re.fullmatch(r"(?:v(\d+))?([if])([1-9]\d*)", key):
            lanes = int(match[1] or 0)
            found = ValueType(key, int(match[3]) * (lanes or 1), lanes, match[2] == "f", key[0] == "i")
        else:
            raise KeyError(key)
        self[key] = found
        return found


TYPES = _Types()
FLAGS = ValueType("flags")
OTHER = ValueType("other")  # of effects and labels, and of machine instructions whose opcode tells the class
