"""Where the calling convention puts each argument and result, and which bits it leaves undefined.

Only signatures whose layout is the same in every LLVM version are placed. The others raise `Unsupported`.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from iseldiff.model.bits import Bits, Unsupported
from iseldiff.model.ir.function import Function, Parameter
from iseldiff.model.ir.types import Type, scalars
from iseldiff.model.targets import CallingConvention

Bank = Literal["integer", "vector", "stack"]
STACK_SLOTS = 32


class Place(NamedTuple):
    """The bits that hold one scalar. All other bits of the register or slot are junk."""

    bank: Bank
    position: int  # among the convention's argument or result registers, or the number of the 8-byte stack slot
    low: int  # the first bit
    width: int  # with the extension; an integer of more than 64 bits goes on in the next register
    signed: bool = False

    def extend(self, bits: Bits) -> Bits:
        return bits.sext(self.width) if self.signed else bits.zext(self.width)


class Layout(NamedTuple):
    arguments: tuple[Place, ...]  # one for each scalar of each parameter
    results: tuple[Place, ...]


def lay_out(function: Function, convention: CallingConvention) -> Layout:
    arguments = _Registers(len(convention.integer_arguments), len(convention.vector_arguments), STACK_SLOTS, convention)
    results = _Registers(len(convention.integer_results), len(convention.vector_results), 0, convention)
    returned = function.returns.members if function.returns.kind in ("struct", "void") else (function.returns,)
    return Layout(
        tuple(
            _extended(place, parameter)
            for parameter in function.parameters
            for place in arguments.take(parameter.value.type)
        ),
        tuple(place for type_ in returned for place in results.take(type_)),
    )


def _extended(place: Place, parameter: Parameter) -> Place:
    if any(each.startswith("sret") for each in parameter.attributes):
        raise Unsupported("signature")
    signed = "signext" in parameter.attributes
    if not signed and "zeroext" not in parameter.attributes:
        return place._replace(width=8) if place.width == 1 else place
    if place.width > 64 or (signed and place.width == 1):
        raise Unsupported("signature")
    return place._replace(width=32 if place.width <= 32 else 64, signed=signed)


class _Registers:
    def __init__(self, integers: int, vectors: int, slots: int, convention: CallingConvention) -> None:
        self.limit: dict[Bank, int] = {"integer": integers, "vector": vectors, "stack": slots}
        self.used = dict.fromkeys(self.limit, 0)
        self.convention = convention

    def take(self, type_: Type) -> list[Place]:
        bank: Bank = "vector" if type_.lanes or type_.kind == "float" else "integer"
        if not fits_a_register(type_):
            raise Unsupported("signature")
        needed = 2 if bank == "integer" and type_.bits > 64 else 1
        if needed == 2 and self.convention.pairs_start_even:
            self.used[bank] += self.used[bank] % 2
        if self.used[bank] == self.limit[bank] and needed == 1 and not type_.lanes:
            bank = "stack"
        position = self.used[bank]
        self.used[bank] += needed
        if self.used[bank] > self.limit[bank]:
            raise Unsupported("signature")
        return [Place(bank, position, lane * type_.bits, type_.bits) for lane in range(len(scalars(type_)))]


def fits_a_register(type_: Type) -> bool:
    if type_.lanes:
        return type_.lanes > 1 and type_.bits in (8, 16, 32, 64) and type_.total_bits in (64, 128)
    return 0 < type_.bits <= 128
