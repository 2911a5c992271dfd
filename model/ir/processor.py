"""What the interpreter is told of a target's own intrinsics."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.types import VOID, Type


class Behaviour(NamedTuple):
    """A function of bits. What it loads takes the place of its pointer, and what it stores is its result."""

    compute: Callable[[Sequence[Sequence[int]]], list[list[int]]]  # for each operand or result, a number for each input
    loads: Type = VOID
    stores: Type = VOID


Processor = Callable[[Instruction], Behaviour]  # raises `Unsupported`


def no_processor(call: Instruction) -> Behaviour:
    raise Unsupported(call.kind)
