"""Callers for signatures that the ABI model does not place: LLVM itself moves the arguments out of memory."""

from __future__ import annotations

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from iseldiff.model.abi import Layout, Place
from iseldiff.model.ir.function import Block, Function, Instruction, Local, Parameter
from iseldiff.model.ir.types import PTR, VOID, Type, integer, parts, round_up
from iseldiff.oracles.execution.address_space import DATA

_PARAMETERS = (Parameter(Local(PTR, "%callee")), Parameter(Local(PTR, "%frame")))


class Caller(NamedTuple):
    function: Function  # takes the callee and the address of the frame
    layout: Layout


def caller_of(function: Function) -> Caller:
    def extension(attributes: tuple[str, ...]) -> str:
        if any(each.startswith("sret") for each in attributes):
            return "sret(i8)"
        return " ".join(each for each in attributes if each in ("zeroext", "signext"))

    parameters = tuple((value.type, extension(attributes)) for value, attributes in function.parameters)
    # These decide which vectors fit a register.
    attributes = " ".join(each for each in function.attributes if "target-" in each or "vector-width" in each)
    return _caller(parameters, function.returns, extension(function.return_attributes), attributes)


@lru_cache(256)
def _caller(parameters: tuple[tuple[Type, str], ...], returns: Type, extension: str, attributes: str) -> Caller:
    body = _Body()
    arguments = ", ".join(f"{_spelled(type_)} {extended} {body.load(type_)}" for type_, extended in parameters)
    argument_places, body.places = tuple(body.places), []
    call = f"call {extension} {_spelled(returns)} %callee({arguments})"
    if returns.kind == "void":
        body.lines.append(call)
    else:
        body.store(returns, body.emit(call))
    # As one piece of text: nothing reads a caller but LLVM.
    text = "\n  ".join([*body.lines, "ret void"]).replace("{", "{{").replace("}", "}}")
    block = Block("entry", (Instruction("verbatim", None, (), template=text),))
    function = Function("caller", _PARAMETERS, VOID, (block,), attributes=(attributes,))
    return Caller(function, Layout(argument_places, tuple(body.places)))


def _spelled(type_: Type) -> str:
    """The type without the names that its module gave it."""
    members = ", ".join(map(_spelled, type_.members))
    return {"struct": f"{{ {members} }}", "array": f"[{type_.length} x {members}]"}.get(type_.kind, type_.text)


class _Body:
    """Moves odd values one scalar at a time, which leans on the plainest parts of LLVM."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.places: list[Place] = []
        self.end = DATA
        self.numbers = count()

    def emit(self, text: str) -> str:
        name = f"%t{next(self.numbers)}"
        self.lines.append(f"{name} = {text}")
        return name

    def slot(self, type_: Type) -> tuple[str, Type]:
        """The next free address, and the type that is kept there: the same, in whole bytes or words."""
        width = max(8, 1 << (type_.bits - 1).bit_length()) if type_.lanes else round_up(type_.bits, 64)
        self.places += [Place("stack", self.end // 8, lane * width, type_.bits) for lane in range(type_.lanes or 1)]
        address = self.emit(f"getelementptr i8, ptr %frame, i64 {self.end}")
        self.end += round_up(width * (type_.lanes or 1), 64) // 8
        return address, type_.of(integer(width)) if type_.kind == "int" else type_

    def load(self, type_: Type) -> str:
        if _moves_whole(type_):
            address, kept = self.slot(type_)
            loaded = self.emit(f"load volatile {kept}, ptr {address}, align 8")
            return loaded if kept == type_ else self.emit(f"trunc {kept} {loaded} to {type_}")
        value = "zeroinitializer"
        for index, part in enumerate(parts(type_)):
            op, position = ("insertelement", f"i32 {index}") if type_.lanes else ("insertvalue", index)
            value = self.emit(f"{op} {_spelled(type_)} {value}, {_spelled(part)} {self.load(part)}, {position}")
        return value

    def store(self, type_: Type, value: str) -> None:
        if _moves_whole(type_):
            address, kept = self.slot(type_)
            wide = value if kept == type_ else self.emit(f"zext {type_} {value} to {kept}")
            return self.lines.append(f"store volatile {kept} {wide}, ptr {address}, align 8")
        for index, part in enumerate(parts(type_)):
            op, position = ("extractelement", f"i32 {index}") if type_.lanes else ("extractvalue", index)
            self.store(part, self.emit(f"{op} {_spelled(type_)} {value}, {position}"))


def _moves_whole(type_: Type) -> bool:
    return not type_.members or (type_.lanes > 1 and type_.lanes.bit_count() == 1 and type_.bits <= 64)
