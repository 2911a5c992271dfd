"""Functions as immutable trees of tuples. Instructions refer to values and blocks by name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from iseldiff.model.ir.types import VOID, Type, parts


class Local(NamedTuple):
    """A parameter or the result of an instruction."""

    type: Type
    name: str  # with its %


class Constant(NamedTuple):
    """An integer, the bit pattern of a float, or the null pointer."""

    type: Type
    bits: int  # unsigned

    @property
    def signed(self) -> int:
        return self.bits - (self.bits >> (self.type.bits - 1) << self.type.bits)


class Aggregate(NamedTuple):
    """A constant vector, struct or array."""

    type: Type
    elements: tuple[Value, ...]


class Symbol(NamedTuple):
    """Any other operand, as written: `poison`, `undef`, a global or a constant expression."""

    type: Type
    text: str


Value = Local | Constant | Aggregate | Symbol


def constant(type_: Type, number: int) -> Value:
    """`number`, wrapped to the width, in every lane or field of the type."""
    if type_.members:
        return Aggregate(type_, tuple(constant(part, number) for part in parts(type_)))
    return Constant(type_, number & ((1 << type_.bits) - 1))


class Instruction(NamedTuple):
    op: str  # a key of OPERATIONS, or "verbatim" for an instruction that is kept as text
    result: Local | None
    operands: tuple[Value, ...]
    flags: tuple[str, ...] = ()  # nsw, exact, inbounds, volatile, ...
    predicate: str = ""  # icmp, fcmp
    labels: tuple[str, ...] = ()  # successors, or the predecessors of a phi; without %
    element: Type = VOID  # what a getelementptr steps over
    indices: tuple[int, ...] = ()  # extractvalue, insertvalue
    align: int = 0  # load, store
    attributes: tuple[str, ...] = ()  # of a call's result
    metadata: tuple[tuple[str, str], ...] = ()  # ("range", "!{i8 0, i8 2}")
    template: str = ""  # verbatim: the text, with {0} for operands and then for labels

    @property
    def type(self) -> Type:
        return self.result.type if self.result else VOID

    @property
    def kind(self) -> str:
        """`op`, or for a verbatim instruction its opcode or intrinsic, without anything particular to this one."""
        if self.op != "verbatim":
            return self.op
        if intrinsic := re.search(r"@(llvm\.[\w.]+?)(\.(nx)?(v\d+)?(bf|[ifp])\d+)*\(", self.template):
            return intrinsic[1]
        opcode = re.match(r"(?:\w*tail )?(\w+(?: atomic)?)", self.template)
        return opcode[1] if opcode else self.op


class Block(NamedTuple):
    label: str
    instructions: tuple[Instruction, ...]  # the last is the terminator

    @property
    def successors(self) -> tuple[str, ...]:
        return self.instructions[-1].labels


class Parameter(NamedTuple):
    value: Local
    attributes: tuple[str, ...] = ()


class Function(NamedTuple):
    name: str  # without its @
    parameters: tuple[Parameter, ...]
    returns: Type
    blocks: tuple[Block, ...]
    return_attributes: tuple[str, ...] = ()  # with the calling convention, if it is not C's
    attributes: tuple[str, ...] = ()
    variadic: bool = False
    context: tuple[str, ...] = ()  # the types, globals, declarations and metadata of the module that it needs

    def instructions(self) -> Iterator[Instruction]:
        for block in self.blocks:
            yield from block.instructions

    @property
    def size(self) -> int:
        """The number of instructions, not counting `ret`."""
        return sum(instruction.op != "ret" for instruction in self.instructions())

    def rewrite(self, change: Callable[[Instruction], tuple[Instruction, ...]]) -> Function:
        """Put in the place of each instruction whatever `change` gives for it."""
        blocks = (
            Block(block.label, tuple(new for old in block.instructions for new in change(old))) for block in self.blocks
        )
        return self._replace(blocks=tuple(blocks))
