"""What lies in the upper bits under each `SUBREG_TO_REG`, and whether anything can read it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Function
from iseldiff.model.mir.function import MachineFunction, MachineInstruction, Register
from iseldiff.model.mir.reach import may_be_read
from iseldiff.model.mir.semantics import INSTRUCTION_SETS
from iseldiff.model.mir.semantics.generic import as_register
from iseldiff.model.mir.semantics.machine import InstructionSet, Location, Registers
from iseldiff.model.mir.semantics.signature import MachineSignature

CLEARED, UNREAD, UNSOUND, UNCLASSIFIED = "cleared", "arbitrary but unread", "arbitrary and read", "unclassified"
CLASSES = CLEARED, UNREAD, UNSOUND, UNCLASSIFIED
SUSPECT = "arbitrary and perhaps read"  # only an input that shows it can make such a site unsound


class Origin(NamedTuple):
    producer: str  # an opcode, or words such as "argument"
    clears: bool | None  # None if that is not known


class Site(NamedTuple):
    instruction: MachineInstruction
    status: str
    producer: str
    reason: str = ""  # why it is unclassified

    @property
    def register(self) -> str:
        return self.instruction.defs[0].name

    @property
    def subregister(self) -> str:
        return str(self.instruction.operands[2]).removeprefix("%subreg.")

    def __str__(self) -> str:
        remark = f" ({self.reason})" if self.reason else ""
        return f"upper bits from {self.producer}: {self.status}{remark}"


class Tracer(Registers):
    """Where the upper bits come from. This needs no meaning for any opcode."""

    def __init__(self, mir: MachineFunction, isa: InstructionSet) -> None:
        super().__init__(mir, isa)
        self.mir = mir

    @cached_property
    def traced(self) -> list[Site]:
        """The sites, judged by their producers alone."""
        return [self._trace(each) for each in self.mir.instructions() if each.opcode == "SUBREG_TO_REG"]

    def _trace(self, instruction: MachineInstruction) -> Site:
        try:
            width, _ = self.isa.subregister(instruction.operands[2])
            producer, clears = self.origin(as_register(instruction.operands[1]), instruction, width)
        except Unsupported as reason:
            return Site(instruction, UNCLASSIFIED, "unknown", str(reason))
        if clears is None:
            return Site(instruction, UNCLASSIFIED, producer, "unknown producer")
        return Site(instruction, CLEARED if clears else SUSPECT, producer)

    def origin(self, register: Register, user: MachineInstruction, width: int) -> Origin:
        """Where the bits above `width` come from. Of several sources, the worst."""
        origins, seen, pending = [], set(), [(register, user)]
        while pending:
            register, user = pending.pop()
            if register.virtual and register.name in seen:
                continue
            seen.add(register.name)
            origin, definition, sources = self._one_step(register, user, width)
            origins += [origin] if origin else []
            pending += [(source, definition) for source in sources]
        return min(origins, key=lambda each: (False, None, True).index(each.clears), default=Origin("PHI", False))

    def _one_step(
        self, register: Register, user: MachineInstruction, width: int
    ) -> tuple[Origin | None, MachineInstruction, list[Register]]:
        """What defines a register: its own say in the upper bits, itself, and the registers whose bits it passes on."""
        location = self.locate(register)
        if location.root == "zero":
            return Origin("zero register", True), user, []
        if location.low:
            return Origin("subregister", False), user, []
        if not (found := self._definition(register, location, user)):
            return Origin("undefined" if register.virtual else "argument", False), user, []
        definition, written = found
        opcode, sources = definition.opcode, list(definition.uses())
        if opcode in ("COPY", "KILL", "SUBREG_TO_REG"):
            if self.locate(sources[0]).bank == location.bank:
                return None, definition, sources[:1]
            opcode = "COPY between banks"
        elif opcode == "PHI":
            return None, definition, sources
        elif opcode == "INSERT_SUBREG" and sum(self.isa.subregister(definition.operands[2])) <= width:
            return None, definition, sources[:1]
        elif opcode in ("IMPLICIT_DEF", "INSERT_SUBREG", "INLINEASM", "INLINEASM_BR"):
            return Origin(opcode, False), definition, []
        elif any(str(operand).startswith("<regmask") for operand in definition.operands):
            return Origin("call", False), definition, []
        if written.width > width:
            return Origin("subregister", False), definition, []
        if written.width < self.isa.narrowest_clearing_write:
            return Origin(opcode, False), definition, []
        # An undefined fall-through value says that the instruction writes whenever its result matters.
        if (kept := self.isa.fall_through(definition)) and not self.is_undefined(kept):
            return Origin(opcode, self.origin(kept, definition, width).clears), definition, []
        return Origin(opcode, self.isa.clears(definition)), definition, []

    def _definition(
        self, register: Register, location: Location, user: MachineInstruction
    ) -> tuple[MachineInstruction, Location] | None:
        """The instruction that last wrote the register, and the part that it wrote."""
        if register.virtual:
            definition = self.definitions.get(register.name) or self._assembly_defining(register)
            return definition and (definition, self.locate(register._replace(subregister="")))
        block, position = self._positions[id(user)]
        for earlier in range(position - 1, -1, -1):
            for written in (*block[earlier].defs, *block[earlier].implicit_defs):
                if (part := self.isa.physical.get(written.name)) and part.root == location.root:
                    return block[earlier], part
        return None

    def _assembly_defining(self, register: Register) -> MachineInstruction | None:
        """Inline assembly lists its results among its operands."""
        for instruction in self.mir.instructions():
            if any(use.name == register.name and "def" in use.flags for use in instruction.uses()):
                return instruction
        return None

    @cached_property
    def _positions(self) -> dict[int, tuple[tuple[MachineInstruction, ...], int]]:
        return {
            id(instruction): (block.instructions, position)
            for block in self.mir.blocks
            for position, instruction in enumerate(block.instructions)
        }


class Audit(Tracer):
    """Also whether they can be read, which the opcodes' meanings tell."""

    def __init__(self, function: Function, mir: MachineFunction, target: str) -> None:
        super().__init__(mir, INSTRUCTION_SETS[target])
        self.function, self.target = function, target

    @cached_property
    def sites(self) -> list[Site]:
        sites = self.traced
        suspects = [site for site in sites if site.status == SUSPECT]
        if len(suspects) > 1 and not self._may_be_read(*suspects):  # the usual case, in one pass
            return [site._replace(status=UNREAD) if site.status == SUSPECT else site for site in sites]
        return [
            site._replace(status=UNREAD) if site.status == SUSPECT and not self._may_be_read(site) else site
            for site in sites
        ]

    def needless_moves(self) -> Iterator[tuple[MachineInstruction, str]]:
        """The zeroing moves that could go, each with the reason."""
        for site in self.sites:
            move = self.definitions.get(as_register(site.instruction.operands[1]).name)
            if site.status != CLEARED or not move or not (source := self.isa.moved(move)):
                continue
            origin = self.origin(source, move, self.isa.subregister(site.subregister)[0])
            if origin.clears:
                yield move, f"{origin.producer} has cleared the upper bits"
            elif not self._may_be_read(site):
                yield move, "nothing reads the upper bits"

    def _may_be_read(self, *sites: Site) -> bool:
        try:
            upper = {
                site.register: (1 << self.locate(site.instruction.defs[0]).width)
                - (1 << self.isa.subregister(site.subregister)[0])
                for site in sites
            }
        except Unsupported:
            return True
        return may_be_read(self.mir, self.isa, self._signature, upper)

    @cached_property
    def _signature(self) -> MachineSignature | None:
        with suppress(Unsupported):
            return MachineSignature.of(self.function._replace(parameters=()), self.target)
        return None
