"""For signatures that the ABI model does not place, LLVM itself moves the values between memory and the call.

A *caller* does so for the function under test, and a *thunk* for a function outside the module that it calls.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.abi import Layout, Place, fits_a_register, lay_out
from iseldiff.model.ir.attributes import abi_signature, pointee_of
from iseldiff.model.ir.function import NO_MODULE, Block, Function, Instruction, Local, Module, Parameter
from iseldiff.model.ir.types import PTR, VOID, Type, array, integer, parts, round_up, struct
from iseldiff.model.targets import CallingConvention
from iseldiff.oracles.execution.address_space import DATA, THUNK_DATA

MAX_THUNK_BYTES = 4096

_PARAMETERS = (Parameter(Local(PTR, "%callee")), Parameter(Local(PTR, "%frame")))
_COPY = "llvm.memcpy.p0.p0.i64"


class Adapter(NamedTuple):
    function: Function
    layout: Layout  # in stack slots: from the frame for a caller, and from `THUNK_DATA` for a thunk


def caller_of(function: Function, vscale: int = 1) -> Adapter:
    """It takes the callee and the address of the frame."""
    return _caller(abi_signature(function, function.module), _machine_attributes(function), vscale)


def _machine_attributes(function: Function) -> tuple[str, ...]:
    """These decide which vectors fit a register."""
    return tuple(each for each in function.attributes if "target-" in each or "vector-width" in each)


@lru_cache(256)
def _caller(signature: Function, attributes: tuple[str, ...], vscale: int) -> Adapter:
    body, returns = _Body(DATA, vscale=vscale), signature.returns
    types = [_nameless(value.type).text for value, _ in signature.parameters]
    arguments = [
        " ".join((text, *own, body.load(value.type))) for text, (value, own) in zip(types, signature.parameters)
    ]
    argument_places, body.places = tuple(body.places), []
    words = ["call", signature.convention, *signature.return_attributes, _nameless(returns).text]
    words += [f"({', '.join([*types, '...'])})"] * signature.variadic
    call = " ".join([*words, f"%callee({', '.join(arguments)})", *signature.attributes])
    if returns.kind == "void":
        body.lines.append(call)
    else:
        body.store(returns, body.emit(call))
    function = Function("caller", _PARAMETERS, VOID, body.ending("ret void"), attributes=attributes)
    return Adapter(function, Layout(argument_places, tuple(body.places)))


@lru_cache(1024)
def stub_layout(signature: Function, convention: CallingConvention) -> Layout | None:
    """None if a call with this signature needs a thunk."""
    try:
        return None if signature.attributes else lay_out(signature, convention)
    except Unsupported:
        return None


def thunk_for(callee: Function, signature: Function, program: Function) -> Adapter:
    """It stands in for a declared function, and calls the stub of that name. Raises `Unsupported`."""
    return _thunk(callee.name, signature, _machine_attributes(program))


def thunk_layout(signature: Function) -> Layout:
    return _thunk("stub", signature, ()).layout


@lru_cache(256)
def _thunk(name: str, signature: Function, attributes: tuple[str, ...]) -> Adapter:
    types = [signature.returns, *(value.type for value, _ in signature.parameters)]
    if signature.variadic or not all(map(_is_ordinary, types)):
        raise Unsupported("a call out of the module with a signature that the ABI does not settle")
    body, parameters = _Body(0, f"inttoptr (i64 {THUNK_DATA} to ptr)"), []
    for index, (value, own) in enumerate(signature.parameters):
        parameters.append(Parameter(Local(_nameless(value.type), f"%a{index}"), own))
        if pointee := pointee_of(own, "byval", NO_MODULE):
            body.copy(f"%a{index}", pointee.size)
        else:
            body.store(value.type, f"%a{index}")
    argument_places, body.places = tuple(body.places), []
    body.lines.append(f"call void @{name}()")
    returns = _nameless(signature.returns)
    blocks = body.ending(f"ret {returns} {body.load(returns) if returns.kind != 'void' else ''}")
    if body.end > MAX_THUNK_BYTES:
        raise Unsupported("a call out of the module with too many arguments")
    copy = Function(_COPY, tuple(Parameter(Local(each, "")) for each in (PTR, PTR, integer(64), integer(1))), VOID, ())
    thunk = signature._replace(
        name="thunk",
        parameters=tuple(parameters),
        returns=returns,
        blocks=blocks,
        attributes=(*signature.attributes, *attributes),
        module=Module(functions=(Function(name, (), VOID, ()), copy)),
    )
    return Adapter(thunk, Layout(argument_places, tuple(body.places)))


def _is_ordinary(type_: Type) -> bool:
    """Nothing checks a thunk, so it takes no type that LLVM is apt to garble."""
    if not type_.bits:
        return all(map(_is_ordinary, type_.members))
    is_vector = type_.lanes > 1 and type_.total_bits in (256, 512) and type_.bits in (8, 16, 32, 64)
    return is_vector or (fits_a_register(type_) and type_.bits.bit_count() == 1 and type_.bits not in (2, 4))


def _nameless(type_: Type) -> Type:
    """The type without the names that its module gave it."""
    members = list(map(_nameless, type_.members))
    if type_.kind == "struct":
        return struct(*members, packed=type_.packed)
    return array(type_.length, members[0]) if type_.kind == "array" else type_


class _Body:
    """Moves odd values one scalar at a time, which leans on the plainest parts of LLVM."""

    def __init__(self, start: int, base: str = "%frame", vscale: int = 1) -> None:
        self.lines: list[str] = []
        self.places: list[Place] = []
        self.end, self.base, self.vscale = start, base, vscale
        self.numbers = count()

    def emit(self, text: str) -> str:
        name = f"%t{next(self.numbers)}"
        self.lines.append(f"{name} = {text}")
        return name

    def ending(self, terminator: str) -> tuple[Block, ...]:
        """As one piece of text: nothing reads it but LLVM."""
        text = "\n  ".join([*self.lines, terminator]).replace("{", "{{").replace("}", "}}")
        return (Block("entry", (Instruction("verbatim", None, (), template=text),)),)

    def _take(self, bits: int) -> str:
        address = self.emit(f"getelementptr i8, ptr {self.base}, i64 {self.end}")
        self.end += round_up(bits, 64) // 8
        return address

    def slot(self, type_: Type) -> tuple[str, Type]:
        """The next free address, and the type that is kept there: the same, in whole bytes or words."""
        width = max(8, 1 << (type_.bits - 1).bit_length()) if type_.lanes else round_up(type_.bits, 64)
        lanes = type_.lanes * self.vscale if type_.scalable else type_.lanes or 1
        self.places += [Place("stack", self.end // 8, lane * width, type_.bits) for lane in range(lanes)]
        return self._take(width * lanes), type_.of(integer(width)) if type_.kind == "int" else type_

    def copy(self, source: str, size: int) -> None:
        self.places.append(Place("stack", self.end // 8, 0, 8 * size, by_value=True))
        self.lines.append(f"call void @{_COPY}(ptr {self._take(8 * size)}, ptr {source}, i64 {size}, i1 false)")

    def load(self, type_: Type) -> str:
        if _moves_whole(type_):
            address, kept = self.slot(type_)
            loaded = self.emit(f"load volatile {kept}, ptr {address}, align 8")
            return loaded if kept == type_ else self.emit(f"trunc {kept} {loaded} to {type_}")
        value = "zeroinitializer"
        for index, part in enumerate(parts(type_)):
            op, position = ("insertelement", f"i32 {index}") if type_.lanes else ("insertvalue", index)
            value = self.emit(f"{op} {_nameless(type_)} {value}, {_nameless(part)} {self.load(part)}, {position}")
        return value

    def store(self, type_: Type, value: str) -> None:
        if _moves_whole(type_):
            address, kept = self.slot(type_)
            wide = value if kept == type_ else self.emit(f"zext {type_} {value} to {kept}")
            return self.lines.append(f"store volatile {kept} {wide}, ptr {address}, align 8")
        for index, part in enumerate(parts(type_)):
            op, position = ("extractelement", f"i32 {index}") if type_.lanes else ("extractvalue", index)
            self.store(part, self.emit(f"{op} {_nameless(type_)} {value}, {position}"))


def _moves_whole(type_: Type) -> bool:
    if not type_.lanes or type_.scalable:
        return bool(type_.bits)
    return type_.lanes > 1 and type_.lanes.bit_count() == 1 and type_.bits <= 64
