"""The address behind each symbolic operand, and the constants that lie at some of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, concatenate, number, select
from iseldiff.model.ir.function import CALLS, Constant, Function, GlobalVariable, Local
from iseldiff.model.ir.program import program_of
from iseldiff.model.ir.tokens import Cursor, NamedTypes
from iseldiff.model.ir.types import alignment, allocation_size
from iseldiff.model.memory import Memory
from iseldiff.model.mir.function import MachineFunction

# Any addresses would do that the code cannot come by otherwise.
STACK_ARGUMENTS, JUMP_TABLES, CONSTANTS = 0x7F00_0000_0000, 0x7E00_0000_0000, 0x7D00_0000_0000
_CONSTANT_BITS, _PAGE = 16, 4096  # each constant has so many bits of address to itself

_OPERAND = re.compile(r"(?:target-flags\((.*?)\) )?(\S+)(?: ([-+] \d+))?")
_PLAIN_FLAGS = {"", "x86-plt", "aarch64-page", "aarch64-pageoff", "aarch64-nc"}
_THROUGH_THE_GOT = {"x86-gotpcrel", "aarch64-got"}
_KEEP_AN_ADDRESS_IN = ("llvm.lifetime.", "llvm.mem")


class Symbols:
    def __init__(self, function: Function, mir: MachineFunction, memory: Memory, first_stack_argument: int) -> None:
        self.function, self.mir, self.memory, self.program = function, mir, memory, program_of(function)
        self.constants: dict[str, Bits] = {}  # entries of the pool and of the global offset table, as they are met
        self.frame: dict[str, int] = {}
        escaping_allocas(function, mir)
        for each in mir.frame:
            if each.name.startswith("%stack"):
                size = Bits(64, each.size + -each.size % each.align)
                self.frame[each.name] = memory.allocate(size, each.align, TRUE)[0].at(0)
            elif each.offset is not None:
                self.frame[each.name] = STACK_ARGUMENTS + each.offset - first_stack_argument

    def address_of(self, operand: str) -> Bits:
        if "%jump-table." in operand:
            return Bits(64, JUMP_TABLES + (int(operand.rpartition(".")[2]) << 32))
        if not (parts := _OPERAND.fullmatch(operand)):
            raise Unsupported("unexpected operand")
        flags, address = set((parts[1] or "").split(", ")), self._address(parts[2])
        if unknown := flags - _PLAIN_FLAGS - _THROUGH_THE_GOT:
            raise Unsupported(f"relocation {min(unknown)}")
        if flags & _THROUGH_THE_GOT:
            address = self._constant(parts[2], Bits(64, address))
        address += int((parts[3] or "0").replace(" ", ""))
        if "aarch64-page" in flags:
            address -= address % _PAGE
        return number(64, address % _PAGE if "aarch64-pageoff" in flags else address)

    def _address(self, name: str) -> int:
        if name.startswith("%const."):
            if (at := int(name[7:])) >= len(self.mir.constant_aligns):
                raise Unsupported("a constant that is not listed")
            return self._constant(name, _pooled(self.mir.constants[at], self.mir.constant_aligns[at]))
        if (own := ".".join(name.split(".")[:2])) in self.frame:
            return self.frame[own]
        if not (entity := self.program.entities.get(name)):
            raise Unsupported("a library routine" if name[0] == "&" else "a symbol that LLVM has made")
        if isinstance(entity, GlobalVariable) and entity.initializer and not entity.align:
            raise Unsupported("a global whose alignment LLVM chooses")
        self.memory.use_globals(self.program.template_in)
        return self.program.addresses[name]

    def _constant(self, name: str, value: Bits) -> int:
        self.constants.setdefault(name, value)
        return CONSTANTS + (list(self.constants).index(name) << _CONSTANT_BITS)

    def read_constant(self, address: Bits, width: int) -> tuple[Bits, Bits]:
        """Whether one lies at the address, and so many of its bits."""
        found, value = FALSE, Bits(width, 0)
        for index, constant in enumerate(self.constants.values()):
            for low in range(0, constant.width - width + 1, min(width, 32)):
                here = address.eq(CONSTANTS + (index << _CONSTANT_BITS) + low // 8)
                found, value = found | here, select(here, constant.field(low, width), value)
        return found, value


def _pooled(text: str, align: int) -> Bits:
    """LLVM prints a constant of the pool without its type."""
    if text[0] in "-0123456789":
        is_float = "." in text or "x" in text
        if align not in (4, 8) or re.match("0x[HKLMR]", text):
            raise Unsupported("a constant of unknown type")
        return _scalar(f"{('float', 'double')[align == 8] if is_float else f'i{8 * align}'} {text}")
    lanes = re.findall(r"\b(?:i\d+|float|double|half|bfloat) [^,>\])]+", text)
    if not lanes or (len(lanes) != text.count(",") + 1):
        raise Unsupported("a constant of unknown type")
    value = concatenate(map(_scalar, lanes))
    return concatenate([value] * max(512 // value.width, 1)) if text.startswith("splat") else value


def _scalar(text: str) -> Bits:
    value = Cursor(text, NamedTypes({})).typed_value()
    return Bits(value.type.bits, value.bits if isinstance(value, Constant) else 0)


def escaping_allocas(function: Function, mir: MachineFunction) -> list[int]:
    """The numbers, from 1, of those whose address is seen elsewhere. The stack objects must then be the same ones."""
    allocas = [each for each in function.instructions() if each.op == "alloca"]
    if not allocas:
        return []
    in_entry = [each for each in function.blocks[0].instructions if each.op == "alloca"]
    if len(in_entry) < len(allocas) or any(isinstance(own, Local) for each in allocas for own in each.operands):
        raise Unsupported("a dynamic alloca")
    escaping = [at for at, each in enumerate(allocas, 1) if each.result and any(_escapes(function, each.result))]
    if escaping and any(each.op in CALLS for each in takewhile(allocas[-1].__ne__, function.instructions())):
        raise Unsupported("an alloca after a call")  # whose own allocas would be numbered first
    objects = [(each.size, each.align) for each in mir.frame if each.name.startswith("%stack")]
    for each, found in zip(allocas[: max(escaping, default=0)], objects + [(0, 0)] * len(allocas)):
        count = each.operands[0].bits if each.operands and isinstance(each.operands[0], Constant) else 1
        if found != (allocation_size(each.element) * count, each.align or alignment(each.element)):
            raise Unsupported("stack objects that differ from the allocas")
    return escaping


def _escapes(function: Function, address: Local) -> Iterator[bool]:
    for user in program_of(function).users_in(function)[address.name]:
        if user.op == "getelementptr" and user.result:
            yield from _escapes(function, user.result)
        elif user.op == "store":
            yield user.operands[0] == address
        else:
            yield user.op != "load" and not user.callee[1:].startswith(_KEEP_AN_ADDRESS_IN)
