"""A node of the DAG, and the values that some kinds of node carry."""

from __future__ import annotations

from typing import Any, NamedTuple

from iseldiff.model.known_bits import KnownBits
from iseldiff.model.selection.dag.memory import MemOperand
from iseldiff.model.selection.dag.types import ValueType


class Declined(Exception):
    """The function or the block is outside the model. The message is the reason, fit for counting."""


class Node:
    """An operation of one of the `KINDS`, in lower case, or a machine instruction under its opcode."""

    __slots__ = (
        "accesses",
        "args",
        "bits",
        "known",
        "op",
        "order",
        "promises",
        "rule",
        "serial",
        "settled",
        "sign_bits",
        "stray_use",
        "type",
        "users",
        "value",
    )

    def __init__(self, op: str, type_: ValueType, args: tuple[Node, ...], value: Any = None) -> None:
        self.op, self.type, self.bits, self.args = op, type_, type_.bits, args
        self.value = value  # the part in brackets; of a machine instruction, its `Shape`
        self.accesses: tuple[MemOperand, ...] = ()
        self.promises: tuple[str, ...] = ()  # nsw, nuw, exact, disjoint, nneg
        self.users: list[Node] = []  # once for each use
        self.known: KnownBits | None = None
        self.sign_bits = 0  # 0 until computed, which is never before `known`
        self.settled = 0  # the graph's version when no bit of it could be simplified
        self.serial = 0  # 0 unless the node is in the graph
        self.order = 0  # the position of the IR instruction behind it
        self.stray_use = False  # whether LLVM leaves behind a dead user of it, which costs it its `killed` flag
        self.rule = ""  # that selected it; empty for a generic node

    @property
    def access(self) -> MemOperand:
        return self.accesses[0]

    @property
    def align(self) -> int:
        return self.accesses[0].align

    def __repr__(self) -> str:
        if self.op == "const":
            return str(self.value)
        value = "" if self.value is None else f"[{self.value}]"
        return "(" + " ".join([f"{self.op}{value}:{self.type}", *map(repr, self.args)]) + ")"


class SymbolAddress(NamedTuple):
    """An address that the linker fills in."""

    name: str  # as MIR spells it: "@g", "&memcpy", "%jump-table.0"
    is_local: bool = True  # whether it is sure to be in the same shared object
    align: int = 1
    size: int = 0  # in bytes, if known
    offset: int = 0
    flags: str = ""  # the target's, which choose the relocation
    pooled: str = ""  # for an entry of the constant pool, which gets its name when it is emitted: the constant


class CallLoweringInfo(NamedTuple):
    """How a call or a return passes its values."""

    registers: tuple[str, ...]  # for its last operands
    results: tuple[str, ...] = ()
    stack_bytes: int = 0


class Atomic(NamedTuple):
    bits: int
    ordering: str  # as in the IR; empty for a fence that binds only the compiler
    operation: str = ""  # of an update

    @property
    def is_ordered(self) -> bool:
        return self.ordering not in ("unordered", "monotonic")


class Pinned(NamedTuple):
    """An operand of a machine instruction that is copied into a physical register first."""

    register: str
    node: Node


# Names are as MIR has them. The access is that of a load or a store which the instruction takes over.
Operand = Node | int | str | SymbolAddress | Pinned | CallLoweringInfo | MemOperand
Operands = tuple[Operand, ...]

# The operands of a machine instruction, with None in the place of each node, or the register that it is pinned to.
Shape = tuple[int | str | SymbolAddress | CallLoweringInfo | tuple[str] | None, ...]
