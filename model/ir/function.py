"""Functions and their modules, as immutable trees of tuples. Instructions refer to everything by name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from iseldiff.model.ir.types import PTR, VOID, Type, parts

T = TypeVar("T")

CALLS = ("call", "invoke")
_OVERLOADS = re.compile(r"(\.(nx)?(v\d+)?(bf|[ifp])\d+)+$")


def without_overloads(intrinsic: str) -> str:
    return _OVERLOADS.sub("", intrinsic)


class Local(NamedTuple):
    """A parameter or the result of an instruction."""

    type: Type
    name: str  # with its %


class Global(NamedTuple):
    """The address of a global variable or of a function."""

    type: Type
    name: str  # with its @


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


class String(NamedTuple):
    """A constant array of `i8`."""

    type: Type
    data: bytes


class Expression(NamedTuple):
    """A constant expression, as the instruction that would compute it."""

    type: Type
    instruction: Instruction


class Symbol(NamedTuple):
    """Any other operand, as written: `poison`, `undef`, a vast `zeroinitializer`, inline assembly or metadata."""

    type: Type
    text: str


Value = Local | Global | Constant | Aggregate | String | Expression | Symbol


def constant(type_: Type, number: int) -> Value:
    """`number`, wrapped to the width, in every lane or field of the type."""
    if type_.members or type_.kind == "struct":
        return Aggregate(type_, tuple(constant(part, number) for part in parts(type_)))
    return Constant(type_, number & ((1 << type_.bits) - 1))


def leaves(value: Value) -> Iterator[Value]:
    """The value itself, or those that an aggregate or a constant expression is made of."""
    if isinstance(value, Aggregate | Expression):
        for part in value.elements if isinstance(value, Aggregate) else value.instruction.operands:
            yield from leaves(part)
    else:
        yield value


class CallSite(NamedTuple):
    """What a call has besides its operands, which are the callee, the arguments and then those of its bundles."""

    arguments: tuple[tuple[str, ...], ...] = ()  # the attributes of each
    convention: str = ""  # unless it is C's
    tail: str = ""  # tail, musttail, notail
    attributes: tuple[str, ...] = ()  # of the call as a whole
    fixed: int | None = None  # for a variadic callee: how many of the arguments it names
    bundles: tuple[tuple[str, int], ...] = ()  # the tag of each, with its quotes, and the number of its operands

    @property
    def forwards(self) -> bool:
        """Whether the callee also gets the variadic arguments of its caller."""
        return self.tail == "musttail" and self.fixed is not None


class Instruction(NamedTuple):
    op: str  # a key of OPERATIONS, or "verbatim" for an instruction that is kept as text
    result: Local | None
    operands: tuple[Value, ...]
    flags: tuple[str, ...] = ()  # nsw, exact, inbounds, volatile, ...
    predicate: str = ""  # icmp, fcmp; the operation of an atomicrmw
    labels: tuple[str, ...] = ()  # successors, or the predecessors of a phi; without %
    element: Type = VOID  # what a getelementptr steps over, or an alloca holds
    indices: tuple[int, ...] = ()  # extractvalue, insertvalue
    align: int = 0  # alloca, and the accesses to memory
    attributes: tuple[str, ...] = ()  # of a call's result
    metadata: tuple[tuple[str, str], ...] = ()  # ("range", "!{i8 0, i8 2}")
    template: str = ""  # verbatim: the text, with {0} for operands and then for labels
    site: CallSite = CallSite()  # call, invoke
    ordering: tuple[str, ...] = ()  # of an atomic access or a fence, after its syncscope if it has one

    @property
    def type(self) -> Type:
        return self.result.type if self.result else VOID

    @property
    def callee(self) -> str:
        """The name, with its @, that a direct call calls."""
        return self.operands[0].name if self.op in CALLS and type(self.operands[0]) is Global else ""

    @property
    def arguments(self) -> tuple[Value, ...]:
        return self.operands[1 : 1 + len(self.site.arguments)]

    @property
    def kind(self) -> str:
        """`op`, or the intrinsic that it calls, or a verbatim one's opcode: nothing that is particular to this one."""
        if self.op in CALLS and self.callee.startswith("@llvm."):
            return without_overloads(self.callee[1:])
        return self.template.partition(" ")[0] if self.op == "verbatim" else self.op


class Block(NamedTuple):
    label: str
    instructions: tuple[Instruction, ...]  # the last is the terminator

    @property
    def successors(self) -> tuple[str, ...]:
        return self.instructions[-1].labels


class Parameter(NamedTuple):
    value: Local
    attributes: tuple[str, ...] = ()


class GlobalVariable(NamedTuple):
    name: str  # without its @
    type: Type
    initializer: Value | None = None  # None if it is only declared
    constant: bool = False
    qualifiers: tuple[str, ...] = ()  # internal, dso_local, thread_local, unnamed_addr, ...
    align: int = 0
    section: str = ""  # with its quotes

    def declaration(self) -> GlobalVariable:
        is_local = bool({"private", "internal", "hidden", "dso_local"} & set(self.qualifiers))
        kept = (each for each in self.qualifiers if each.startswith(("thread_local", "addrspace")))
        return self._replace(initializer=None, qualifiers=(*["dso_local"] * is_local, *kept), section="")


class Module(NamedTuple):
    """What a function may need beside it. The functions in it have no module of their own."""

    globals: tuple[GlobalVariable, ...] = ()
    functions: tuple[Function, ...] = ()  # definitions, and declarations, which have no blocks
    types: tuple[str, ...] = ()  # the line that defines each named type
    metadata: tuple[str, ...] = ()  # the line that defines each node

    @property
    def entities(self) -> tuple[GlobalVariable | Function, ...]:
        """All that has an address."""
        return *self.globals, *self.functions


NO_MODULE = Module()


class Function(NamedTuple):
    """The unit that is tested, reduced and saved: with its module, it is a whole program."""

    name: str  # without its @
    parameters: tuple[Parameter, ...]
    returns: Type
    blocks: tuple[Block, ...]
    return_attributes: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    variadic: bool = False
    module: Module = NO_MODULE
    convention: str = ""  # unless it is C's
    linkage: str = ""  # internal, extern_weak, dso_local

    def instructions(self) -> Iterator[Instruction]:
        for block in self.blocks:
            yield from block.instructions

    @property
    def size(self) -> int:
        """The number of its own instructions, not counting `ret`."""
        return sum(instruction.op != "ret" for instruction in self.instructions())

    @property
    def definitions(self) -> tuple[Function, ...]:
        """Itself, and then the functions that its module defines."""
        return self, *(each for each in self.module.functions if each.blocks)

    def rewrite(self, change: Callable[[Instruction], tuple[Instruction, ...]]) -> Function:
        """Put in the place of each of its own instructions whatever `change` gives for it."""
        blocks = (
            Block(block.label, tuple(new for old in block.instructions for new in change(old))) for block in self.blocks
        )
        return self._replace(blocks=tuple(blocks))

    def throughout(self, change: Callable[[Function], Function]) -> Function:
        """Change it, and each function of its module."""
        if not self.module.functions:
            return change(self)
        return change(self)._replace(module=self.module._replace(functions=tuple(map(change, self.module.functions))))

    def with_callee(self, callee: Function) -> Function:
        """In the place of the function of that name."""
        functions = tuple(callee if each.name == callee.name else each for each in self.module.functions)
        return self._replace(module=self.module._replace(functions=functions))

    def local_names(self) -> list[str]:
        """Of its parameters, and then of its results."""
        results = (each.result for each in self.instructions() if each.result)
        return [each.name for each in (*(parameter.value for parameter in self.parameters), *results)]

    def declaration(self) -> Function:
        attributes = tuple(
            each for each in self.attributes if not each.startswith(("personality ", "prefix ", "prologue "))
        )
        linkage = "dso_local" if self.linkage == "internal" else self.linkage
        return self._replace(blocks=(), attributes=attributes, module=NO_MODULE, linkage=linkage)


def call_to(callee: Function, result: Local | None, arguments: tuple[Value, ...], tail: str = "") -> Instruction:
    """A direct call, with the callee's own convention and attributes. Arguments past its parameters are variadic."""
    attributes = [each.attributes for each in callee.parameters] + [()] * (len(arguments) - len(callee.parameters))
    site = CallSite(tuple(attributes), callee.convention, tail, (), len(callee.parameters) if callee.variadic else None)
    address = Global(PTR, f"@{callee.name}")
    return Instruction("call", result, (address, *arguments), attributes=callee.return_attributes, site=site)


class Same(Generic[T]):
    """A cache key that goes by identity: comparing functions by value would cost as much as most work on them."""

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self.value is other.value
