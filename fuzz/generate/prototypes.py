"""Signatures: more arguments than registers, aggregates, and the attributes that change how they are passed."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.conventions import ARGUMENT_ALIGNSTACK, C, Convention, has
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.abi import lay_out
from iseldiff.model.ir.function import Function, Local, Parameter
from iseldiff.model.ir.interfaces import attribute_name
from iseldiff.model.ir.printer import print_function
from iseldiff.model.ir.types import (
    DOUBLE,
    FLOAT,
    I8,
    I16,
    I32,
    I64,
    PTR,
    VOID,
    Type,
    alignment,
    allocation_size,
    array,
    struct,
)
from iseldiff.model.targets import TARGETS

SPAN, SPAN_ALIGN = 32, 8  # of the bytes behind a plain pointer argument
_IN_MEMORY = (
    *(array(3, I64), array(3, I64), struct(I64, I32), struct(DOUBLE, DOUBLE), I32),
    *(array(5, I8), array(7, I16), array(9, I32), array(20, I64), array(67, I32)),
)


class Slot(NamedTuple):
    """One parameter. A pointer leads to `size` bytes that are initialized, and that the callee may write."""

    type: Type
    attributes: tuple[str, ...] = ()
    size: int = SPAN
    align: int = SPAN_ALIGN

    def has(self, attribute: str) -> bool:
        return attribute in map(attribute_name, self.attributes)


class Prototype(NamedTuple):
    convention: Convention
    slots: tuple[Slot, ...]
    returns: Type
    return_attributes: tuple[str, ...] = ()
    further: tuple[Type, ...] = ()  # what every call passes to a variadic function

    def header(self, name: str) -> Function:
        parameters = tuple(
            Parameter(Local(each.type, f"%a{at}"), each.attributes) for at, each in enumerate(self.slots)
        )
        variadic, convention = bool(self.further), self.convention.name
        return Function(name, parameters, self.returns, (), self.return_attributes, (), variadic, convention=convention)

    def declaration(self) -> Function:
        """Named after its signature, so that programs which share a module agree on what each name is."""
        return self.header(f"outside_{zlib.crc32(print_function(self.header('')).encode()):08x}")

    def has(self, attribute: str) -> bool:
        return any(each.has(attribute) for each in self.slots)


class Prototypes:
    """Draws those of one program, over its few types."""

    def __init__(self, choices: Choices, options: GeneratorOptions, palette: Sequence[Type]) -> None:
        self.choices, self.options, self.palette = choices, options, palette
        self.extension_percent = choices.pick((0, 30, 80))
        self.memory_percent = choices.pick((0, 0, 10, 40))
        self.aggregate_percent = choices.pick((0, 0, 10, 30))

    def draw(self, convention: Convention, returns: Type | None = None, variadic: bool = False) -> Prototype:
        choices = self.choices
        count = choices.between(*choices.pick(((1, 3), (0, 2), (1, 4), (4, 8), (7, 11), (9, 18))))
        usual = self.scalar()  # one bank of registers overflows only if most arguments are of its kind
        slots = [self.slot(usual) if choices.chance(45) else self.any_slot() for _ in range(count)]
        for attribute in choices.some(convention.own_registers, 60 if convention.name else 4):
            slots.insert(choices.below(len(slots) + 1), Slot(PTR, (attribute,)))
        if returns is None and convention.results:
            returns = choices.pick(convention.results)
        elif returns is None:
            returns = VOID if choices.chance(15) else self.aggregate() if choices.chance(20) else self.scalar()
        if returns == VOID and choices.chance(40):
            slots.insert(0, self.in_memory("sret"))
        alike = [at for at, each in enumerate(slots) if each.type == returns]
        if alike and choices.chance(10):
            at = choices.pick(alike)
            slots[at] = slots[at]._replace(attributes=(*slots[at].attributes, "returned"))
        further = [choices.pick(convention.variadic) for _ in range(choices.between(1, 12) if variadic else 0)]
        return Prototype(convention, tuple(slots), returns, self.extension(returns), tuple(further))

    def settled(self, returns: Type | None, variadic: bool) -> Prototype:
        """For a function outside the module. A stub can stand in for it only if the ABI says where each value goes."""
        prototype = self.draw(C, returns, variadic)
        if returns is None and not self._is_settled(prototype._replace(slots=(), further=())):
            prototype = prototype._replace(returns=I64, return_attributes=())
        slots: tuple[Slot, ...] = ()
        for slot in prototype.slots:
            if not slot.has("returned") and self._is_settled(prototype._replace(slots=(*slots, slot))):
                slots += (slot,)
        return prototype._replace(slots=slots)

    def _is_settled(self, prototype: Prototype) -> bool:
        try:
            if convention := self.options.target and TARGETS[self.options.target].convention:
                lay_out(prototype.header(""), convention)
        except Unsupported:
            return False
        return True

    def plain(self) -> Prototype:
        """A few inputs in registers, which is the cheapest to call."""
        types = [I64, I32, *(self.scalar() for _ in range(self.choices.below(3))), *[PTR] * self.choices.below(2)]
        return Prototype(C, tuple(map(Slot, types)), self.choices.pick((I64, I64, I32, VOID)))

    def scalar(self) -> Type:
        return self.choices.pick(self.palette if self.choices.chance(60) else (I64, I64, I32, I32, I8, I16, DOUBLE))

    def aggregate(self) -> Type:
        choices, count = self.choices, self.choices.pick((2, 2, 3, 4, 5, 9))
        if choices.chance(35):
            return array(count, choices.pick((I64, FLOAT, DOUBLE, self.scalar())))
        return struct(*(self.scalar() for _ in range(count)))

    def any_slot(self) -> Slot:
        choices = self.choices
        if choices.chance(self.memory_percent):
            return self.in_memory("byval")
        if choices.chance(self.aggregate_percent):
            type_ = self.aggregate()
            aligned = type_.kind == "array" and has(self.options, ARGUMENT_ALIGNSTACK) and choices.chance(40)
            return Slot(type_, (f"alignstack({choices.pick((8, 16))})",) * aligned)
        return Slot(PTR) if choices.chance(15) else self.slot(self.scalar())

    def slot(self, type_: Type) -> Slot:
        return Slot(type_, self.extension(type_) + ("inreg",) * self.choices.chance(1))

    def in_memory(self, attribute: str) -> Slot:
        type_ = self.choices.pick(_IN_MEMORY)
        align = max(alignment(type_), self.choices.pick((8, 8, 8, 1, 16, 32)))
        return Slot(PTR, (f"{attribute}({type_})", f"align {align}"), allocation_size(type_), align)

    def extension(self, type_: Type) -> tuple[str, ...]:
        is_narrow = type_.kind == "int" and not type_.lanes and type_.bits <= 32
        if not is_narrow or not self.choices.chance(self.extension_percent):
            return ()
        return (self.choices.pick(("zeroext", "signext")[: min(type_.bits, 2)]),)
