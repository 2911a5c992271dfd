"""Where the C convention puts each argument and result, and which bits it leaves undefined.

Only signatures that the psABI or AAPCS64 settles, or that every LLVM version lays out alike, are placed. The others
raise `Unsupported`.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from iseldiff.model.bits import Bits, Unsupported
from iseldiff.model.ir.attributes import has, pointee_of
from iseldiff.model.ir.function import Function, Module, Parameter
from iseldiff.model.ir.types import X86_FP80, Type, parts, round_up, scalars
from iseldiff.model.targets import CallingConvention

Bank = Literal["integer", "vector", "stack", "indirect", "x87"]
STACK_SLOTS = 1024

_MOVE_AN_ARGUMENT = ("inreg", "nest", "swiftself", "swiftasync", "swifterror", "inalloca", "preallocated")
_UNSETTLED = "signature"


class Place(NamedTuple):
    """The bits that hold one scalar. All other bits of the register or slot are junk."""

    bank: Bank
    position: int  # among the convention's argument or result registers, or the number of the 8-byte stack slot
    low: int  # the first bit
    width: int  # with the extension; an integer of more than 64 bits goes on in the next register
    signed: bool = False
    by_value: bool = False  # whether it holds the bytes behind a pointer, and not the pointer

    def extend(self, bits: Bits) -> Bits:
        return bits.sext(self.width) if self.signed else bits.zext(self.width)


class Layout(NamedTuple):
    arguments: tuple[Place, ...]  # one for each scalar of each parameter
    results: tuple[Place, ...]
    taken: Mapping[Bank, int] = {}  # the registers and stack slots that the arguments use up
    extended_result: Place | None = None  # the whole of a `zeroext` or `signext` result

    @property
    def stack_size(self) -> int:
        return 8 * self.taken.get("stack", 0)

    @property
    def on_x87(self) -> int:
        """How many results are."""
        return [place.bank for place in self.results].count("x87")


def lay_out(function: Function, convention: CallingConvention) -> Layout:
    if (
        function.convention
        or "inreg" in function.return_attributes
        or '"no_callee_saved_registers"' in function.attributes
    ):
        raise Unsupported(_UNSETTLED)
    arguments = _Registers(len(convention.integer_arguments), len(convention.vector_arguments), STACK_SLOTS, convention)
    results = _Registers(len(convention.integer_results), len(convention.vector_results), 0, convention)
    passed = tuple(place for parameter in function.parameters for place in arguments.pass_(parameter, function.module))
    members = function.returns.members if function.returns.kind in ("struct", "void") else (function.returns,)
    returned = tuple(place for type_ in members for place in results.take(type_))
    extended = (
        _extended(returned[0], function.return_attributes, convention.result_bits) if len(returned) == 1 else None
    )
    return Layout(passed, returned, arguments.used, extended)


def _extended(place: Place, attributes: tuple[str, ...], least: int) -> Place | None:
    signed = "signext" in attributes
    if not (signed or "zeroext" in attributes) or place.width > 64:
        return None
    return place._replace(width=max(least, 1 << (place.width - 1).bit_length()), signed=signed)


class _Registers:
    def __init__(self, integers: int, vectors: int, slots: int, convention: CallingConvention) -> None:
        self.limit: dict[Bank, int] = {"integer": integers, "vector": vectors, "stack": slots, "x87": 0 if slots else 2}
        self.used = dict.fromkeys(self.limit, 0)
        self.convention = convention

    def pass_(self, parameter: Parameter, module: Module) -> list[Place]:
        type_, attributes = parameter.value.type, parameter.attributes
        places = self._with_attributes(parameter, module) if attributes else self.take(type_)
        if type_.total_bits == 1 and places[0].width == 1:
            return [places[0]._replace(width=self.convention.bool_bits)]
        return places

    def _with_attributes(self, parameter: Parameter, module: Module) -> list[Place]:
        type_, attributes = parameter.value.type, parameter.attributes
        if any(each.startswith(_MOVE_AN_ARGUMENT) for each in attributes):
            raise Unsupported(_UNSETTLED)
        if has(attributes, "sret") and self.convention.indirect_result:
            return [Place("indirect", 0, 0, 64)]
        if pointee := pointee_of(attributes, "byval", module):
            size, align = pointee.size, max(pointee.align, 8)
            if align > 16 or not size or has(attributes, "alignstack"):
                raise Unsupported(_UNSETTLED)
            return [Place("stack", self._take("stack", round_up(size, 8) // 8, align // 8), 0, 8 * size, by_value=True)]
        places = self.take(type_)
        if has(attributes, "alignstack") and any(each.bank == "stack" for each in places):
            raise Unsupported(_UNSETTLED)
        if "signext" in attributes or "zeroext" in attributes:
            if not (wide := _extended(places[0], attributes, 32)) or type_.lanes or (wide.signed and type_.bits == 1):
                raise Unsupported(_UNSETTLED)
            return [wide]
        return places

    def take(self, type_: Type) -> list[Place]:
        if type_.kind == "array" and type_.length <= 4 and type_.members[0].total_bits in (32, 64):
            places = [place for element in parts(type_) for place in self.take(element)]
            if any(each.bank == "stack" for each in places):  # AAPCS64 would move all of it
                raise Unsupported(_UNSETTLED)
            return places
        if not fits_a_register(type_) or not self._knows(type_.scalar):
            raise Unsupported(_UNSETTLED)
        if type_ == X86_FP80:
            bank: Bank = "x87" if self.limit["x87"] else "stack"
            return [Place(bank, self._take(bank, *((1, 1) if bank == "x87" else (2, 2))), 0, type_.bits)]
        bank = "vector" if type_.lanes or type_.kind == "float" else "integer"
        words = 2 if type_.total_bits > 64 else 1
        needed = words if bank == "integer" else 1
        if needed == 2 and self.convention.pairs_start_even:
            self.used[bank] += self.used[bank] % 2
        if self.used[bank] + needed <= self.limit[bank]:
            position = self._take(bank, needed, 1)
        elif type_.total_bits == 128 or not (type_.lanes or words == 2):
            bank, position = "stack", self._take("stack", words, words)
        else:
            raise Unsupported(_UNSETTLED)
        return list(_lanes_at(bank, position, type_))

    def _knows(self, scalar: Type) -> bool:
        if scalar == X86_FP80:
            return self.convention.has_x87
        return self.convention.settles_halves or (scalar.kind, scalar.bits) != ("float", 16)

    def _take(self, bank: Bank, count: int, align: int) -> int:
        position = round_up(self.used[bank], align)
        self.used[bank] = position + count
        if self.used[bank] > self.limit[bank]:
            raise Unsupported(_UNSETTLED)
        return position


@lru_cache(1024)
def _lanes_at(bank: Bank, position: int, type_: Type) -> tuple[Place, ...]:
    """Layouts share these, and so cost less to send to the runner."""
    return tuple(Place(bank, position, lane * type_.bits, type_.bits) for lane in range(len(scalars(type_))))


def fits_a_register(type_: Type) -> bool:
    if type_.lanes:
        return (
            type_.lanes > 1 and type_.bits in (8, 16, 32, 64) and type_.total_bits in (64, 128) and not type_.scalable
        )
    return 0 < type_.bits <= 128
