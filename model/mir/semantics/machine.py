"""The state that an opcode's meaning works on, and the table that holds the meanings.

A virtual register stands for a whole hardware register, not just for the bits of its class, and a copy moves all of
it, as it does once the coalescer has removed it. So `SUBREG_TO_REG` is a copy, and exposes whatever lies above.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from iseldiff.model.bits import TRUE, Bits, Unsupported, concatenate, number
from iseldiff.model.mir.function import MachineFunction, MachineInstruction, Operand, Register
from iseldiff.model.mir.semantics.flags import Flags

Meaning = Callable[..., None]


class Opcode(NamedTuple):
    family: str
    choices: tuple[str, ...]
    meaning: Meaning  # takes the machine, and then the choices


class Opcodes(dict[str, Opcode]):
    def family(self, *patterns: str) -> Callable[[Meaning], Meaning]:
        """Give one meaning to every name that a pattern such as `{ADD,SUB}{32,64}rr` spells."""

        def enter(meaning: Meaning) -> Meaning:
            for pattern in patterns:
                template = re.sub(r"\{.*?\}", "{}", pattern)
                for choices in product(*(group.split(",") for group in re.findall(r"\{(.*?)\}", pattern))):
                    self[template.format(*choices)] = Opcode(pattern, choices, meaning)
            return meaning

        return enter


class Location(NamedTuple):
    """Some bits of a hardware register."""

    root: str  # the virtual register, or the widest name of the physical one
    bank: str  # "integer" or "vector"
    width: int
    low: int = 0


class InstructionSet(NamedTuple):
    opcodes: Opcodes
    physical: Mapping[str, Location]
    subregisters: Mapping[str, tuple[int, int]]  # width and lowest bit
    bank_widths: Mapping[str, int]
    first_stack_argument: int  # its offset from the stack pointer on entry
    narrowest_clearing_write: int  # a narrower one leaves the rest of its register alone
    clears: Callable[[MachineInstruction], bool | None]  # whether a write is a clearing one; None if it is not known
    fall_through: Callable[[MachineInstruction], Register | None]  # what stays in the destination if it writes nothing
    moved: Callable[[MachineInstruction], Register | None]  # the source, if this is a move that is there to clear
    stack_pointer: str = ""  # for a target whose MIR is run

    def subregister(self, index: Operand) -> tuple[int, int]:
        name = str(index).removeprefix("%subreg.")
        if name not in self.subregisters:
            raise Unsupported("register tuple or mask")
        return self.subregisters[name]


class Registers:
    """Where the registers of one function lie."""

    def __init__(self, function: MachineFunction, isa: InstructionSet) -> None:
        self.isa = isa
        self.definitions = function.definitions()

    def locate(self, register: Register) -> Location:
        name = register.name
        if name in self.isa.physical:
            return self.isa.physical[name]
        register_class = register.register_class
        if not register_class and name in self.definitions:
            register_class = next(each.register_class for each in self.definitions[name].defs if each.name == name)
        bank, width = bank_and_width(register_class)
        if register.subregister:
            return Location(name, bank, *self.isa.subregister(register.subregister))
        return Location(name, bank, width)

    def is_undefined(self, register: Register) -> bool:
        definition = self.definitions.get(register.name)
        return definition.opcode == "IMPLICIT_DEF" if definition else "undef" in register.flags


@cache
def bank_and_width(register_class: str) -> tuple[str, int]:
    if register_class.startswith("low32_addr_access"):  # 64-bit registers, despite the name
        return "integer", 64
    found = re.match(r"(?:\w*?(gp?r)|fp?r|vr)(\d+)", register_class)
    if not found:
        raise Unsupported("special register")
    return "integer" if found[1] else "vector", int(found[2])


class MachineState(Registers, ABC):
    def __init__(self, function: MachineFunction, isa: InstructionSet) -> None:
        super().__init__(function, isa)
        self.values: dict[str, Bits] = {}  # whole registers, by root
        self.flags: Flags = self.undefined_flags
        self.instruction = MachineInstruction("")

    @abstractmethod
    def junk(self, width: int) -> Bits:
        """Bits that the code has no right to rely on."""

    @abstractmethod
    def load(self, address: Bits, width: int) -> Bits: ...

    @abstractmethod
    def store(self, address: Bits, value: Bits) -> None: ...

    @abstractmethod
    def trap_if(self, condition: Bits) -> None: ...

    @abstractmethod
    def jump(self, label: Operand, condition: Bits = TRUE) -> None: ...

    @abstractmethod
    def jump_through_table(self, address: Bits, entry_bytes: int = 4) -> None:
        """A jump table's entry is taken to lead to its own address, which then stands for the entry's block."""

    @abstractmethod
    def leave(self) -> None:
        """Return from the function."""

    @abstractmethod
    def call(self, callee: Bits) -> None:
        """The instruction's implicit operands are the registers that it passes."""

    @abstractmethod
    def address_of(self, symbol: str) -> Bits: ...

    def undefined_flags(self, _: str) -> Bits:
        return self.junk(1)

    def execute(self, instruction: MachineInstruction) -> None:
        if not (opcode := self.isa.opcodes.get(instruction.opcode)):
            raise Unsupported(f"opcode {instruction.opcode}")
        self.instruction = instruction
        opcode.meaning(self, *opcode.choices)

    def whole(self, location: Location) -> Bits:
        width = self.isa.bank_widths[location.bank]
        if location.root == "zero":
            return Bits(width, 0)
        if location.root not in self.values:
            self.values[location.root] = self.junk(width)
        return self.values[location.root]

    def assign(self, location: Location, whole: Bits) -> None:
        self.values[location.root] = whole

    def read(self, operand: Operand, width: int) -> Bits:
        if isinstance(operand, int):
            return number(width, operand)
        if isinstance(operand, str):
            if width < 64:
                raise Unsupported("an address of 32 bits")
            return self.address_of(operand).zext(width)
        if operand.name == "$noreg":
            return Bits(width, 0)
        location = self.locate(operand)
        whole = self.whole(location)
        if location.low + width > whole.width:  # FastISel can leave an operand in the wrong bank
            raise Unsupported("register narrower than its operand")
        return whole.field(location.low, width)

    def write(self, register: Register, value: Bits) -> None:
        """As the hardware does it: a narrow write keeps the rest of the register, and any other clears it."""
        location = self.locate(register)
        width = self.isa.bank_widths[location.bank]
        if value.width >= self.isa.narrowest_clearing_write:
            self.assign(location, value.zext(width))
        else:
            before = self.junk(width) if register.virtual else self.whole(location)
            self.assign(location, insert(before, value, location.low))

    def operand(self, index: int, width: int) -> Bits:
        return self.read(self.instruction.operands[index], width)

    def immediate(self, index: int) -> int:
        operand = self.instruction.operands[index]
        if not isinstance(operand, int):
            raise Unsupported("a symbol in the place of a number")
        return operand

    def define(self, value: Bits, index: int = 0) -> None:
        self.write(self.instruction.defs[index], value)


def insert(base: Bits, part: Bits, low: int) -> Bits:
    """`base`, with `part` in the place of its bits from `low` up."""
    high = low + part.width
    below = [base.trunc(low)] if low else []
    above = [base.field(high, base.width - high)] if high < base.width else []
    return concatenate([*below, part, *above])
