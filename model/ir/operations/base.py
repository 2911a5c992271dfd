"""What an entry in the table of operations consists of."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple, Protocol

from iseldiff.model.bits import Bits, any_of
from iseldiff.model.ir.function import Function, Instruction
from iseldiff.model.ir.lanes import Lane, Lanes
from iseldiff.model.ir.operations.signatures import IntrinsicSignature
from iseldiff.model.ir.types import Kind, Type
from iseldiff.model.memory import Memory


class Syntax(Enum):
    BINARY = auto()  # add nsw i32 %a, %b; icmp eq i32 %a, %b
    TYPED = auto()  # select i1 %c, i32 %a, i32 %b
    CAST = auto()  # zext i8 %a to i32
    INTRINSIC = auto()  # call i32 @llvm.ctpop.i32(i32 %a)
    ELEMENT = auto()  # load i32, ptr %p; getelementptr i32, ptr %p, i64 1
    CONTROL = auto()  # br, switch, phi, ret
    CALL = auto()  # call and invoke; also the intrinsics that stay a `call`, with its attributes: llvm.memcpy


class Shape(Enum):
    """How the result's type relates to those of the operands."""

    SAME = auto()  # all alike
    SWITCHED = auto()  # all alike, and then a constant i1
    COMPARE = auto()  # two alike give i1 lanes
    THREE_WAY = auto()  # two alike give lanes of at least two bits
    OVERFLOW = auto()  # two alike give a struct of that type and i1 lanes
    WIDEN = auto()
    NARROW = auto()
    CONVERT = auto()  # between integers and floats
    REDUCE = auto()  # a vector gives its lane type
    DECLARED = auto()  # as its `signature` says
    OWN = auto()  # a rule of its own


class Environment(Protocol):
    """What a meaning may ask of the interpreter."""

    memory: Memory
    guard: Bits  # for which inputs the current block runs
    target: str  # empty unless the program's meaning depends on it
    function: Function
    received: tuple[Function, Sequence[Lanes]]  # the signature with which it was called, and the arguments
    allocas: list[Bits]  # their addresses

    @property
    def undefined(self) -> Bits: ...

    def undefined_if(self, condition: Bits) -> None: ...

    def choose(self, width: int) -> Bits:
        """A value that LLVM is free to choose."""

    def evaluate(self, instruction: Instruction, operands: list[Lanes]) -> Lanes:
        """Another operation of the table."""

    def read(self, address: Bits, type_: Type, guard: Bits) -> tuple[Bits, Bits]:
        """The bytes of a scalar or a vector, and their poison mask."""

    def allocate(self, size: Bits, align: int) -> Bits:
        """The address of an object that lasts until the function returns."""

    def make_opaque(self, address: Bits) -> None:
        """What the object holds is not compared when a callee outside the module can see it."""


Meaning = Callable[[Environment, Instruction, list[Lanes]], Lanes]
Condition = Callable[..., Bits]


class Operation(NamedTuple):
    name: str
    syntax: Syntax
    shape: Shape
    meaning: Meaning | None  # None for control flow, which is the interpreter's own business
    arity: int = 2
    takes: Kind = "int"
    gives: Kind = "int"
    flags: tuple[str, ...] = ()
    predicates: tuple[str, ...] = ()
    since: int = 0  # the first LLVM that has it
    until: int = 1000  # the first that reads it as another operation
    width_multiple: int = 1
    amount: Literal["", "bounded", "modular"] = ""  # if its last operand is a shift amount: whether it must be in range
    intrinsic: str = ""  # what follows `llvm.`, where an instruction has taken that name
    signature: IntrinsicSignature | None = (
        None  # for an intrinsic of the shape DECLARED, or OWN if it has a maker of its own
    )

    @property
    def callee(self) -> str:
        """The intrinsic, without the types that it is overloaded on."""
        return f"llvm.{self.intrinsic or self.name}"


def lanewise(
    result: Callable[..., Bits],
    *,
    poison_if: Condition | None = None,
    flags: Mapping[str, Condition] | None = None,
    sized: bool = False,
) -> Meaning:
    """The meaning of an operation that treats each lane alike, and passes poison on.

    `result` and `poison_if` take the operands, and then the width of the result if `sized`. Each of `flags` takes
    the result and then the operands, and says when the flag's promise is broken.
    """

    def meaning(_: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
        width = (instruction.type.bits,) if sized else ()
        count = len(operands[0])
        if count > 1:
            operands = [operand if len(operand) == count else operand * count for operand in operands]
        results = []
        for lanes in zip(*operands):
            values, poisons = zip(*lanes)
            bits, poison = result(*values, *width), any_of(poisons)
            if poison_if:
                poison |= poison_if(*values, *width)
            if flags:
                for flag in instruction.flags:
                    poison |= flags[flag](bits, *values)
            results.append(Lane(bits, poison))
        return results

    return meaning


def by_predicate(meanings: Mapping[str, Meaning]) -> Meaning:
    return lambda machine, instruction, operands: meanings[instruction.predicate](machine, instruction, operands)
