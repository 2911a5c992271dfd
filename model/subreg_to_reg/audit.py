"""The audit of `SUBREG_TO_REG` for targets whose opcodes have no meaning here.

The tracing of upper bits is the common one. The description alone settles whether they are read, so more sites stay
open: only bits that go from an argument register straight into the result can be shown to matter.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Function, Parameter
from iseldiff.model.mir.function import MachineFunction, MachineInstruction, Register
from iseldiff.model.mir.semantics.machine import InstructionSet, Location, Opcodes
from iseldiff.model.mir.zext import Site, Tracer
from iseldiff.model.subreg_to_reg.descriptions import DESCRIPTIONS


class DescribedAudit(Tracer):
    def __init__(self, function: Function, mir: MachineFunction, target: str) -> None:
        self.function = function
        self.description = description = DESCRIPTIONS[target]
        written = (
            each.name for instruction in mir.instructions() for each in (*instruction.defs, *instruction.implicit_defs)
        )
        isa = InstructionSet(
            opcodes=Opcodes(),
            physical={name: Location(name, "", self._width(name)) for name in written if name[0] == "$"},
            subregisters={name: (width, 0) for name, width in description.subregisters.items()},
            bank_widths={},
            first_stack_argument=0,
            narrowest_clearing_write=0,
            clears=lambda instruction: True if re.fullmatch(description.clears, instruction.opcode) else None,
            fall_through=lambda _: None,
            moved=lambda _: None,
        )
        super().__init__(mir, isa)

    def locate(self, register: Register) -> Location:
        if register.subregister:
            return Location(register.name, "", *self.isa.subregister(register.subregister))
        if not (width := self._width(register.register_class or register.name)):
            raise Unsupported("special register")
        return Location(register.name, "", width)

    def _width(self, name: str) -> int:
        return next((width for pattern, width in self.description.widths.items() if re.fullmatch(pattern, name)), 0)

    def may_be_read(self, site: Site) -> bool:
        """False is certain."""
        return not all(re.fullmatch(self.description.reads_low, _shape(*each)) for each in self._readers(site))

    def returned_parameters(self, site: Site) -> list[Parameter]:
        """Those whose whole register may become the function's result by way of the site, with only copies between."""
        wide, returns = 2 * self.description.narrow, self.function.returns
        results = [
            user.defs[0].name for user, _ in self._readers(site) if user.opcode == "COPY" and self._is_result(user)
        ]
        if not results or returns.text != f"i{wide}" or len(self.function.blocks) > 1:
            return []
        incoming, found = set(self._incoming(site)), []
        for parameter, pattern in zip(self.function.parameters, self.description.arguments):
            type_ = parameter.value.type
            if type_.lanes or not (type_.kind == "ptr" or (type_.kind == "int" and type_.bits <= wide)):
                break  # the registers of the rest are not known
            if parameter.attributes and set(parameter.attributes) - {"noundef", "zeroext", "signext"}:
                break
            if not set(parameter.attributes) - {"noundef"} and any(re.fullmatch(pattern, each) for each in incoming):
                found.append(parameter)
        return [] if self.function.return_attributes or self.function.convention else found

    def _is_result(self, copy: MachineInstruction) -> bool:
        """Whether it fills the one register that the next instruction returns."""
        return any(
            each[-2:-1] == (copy,) and not successors and each[-1].opcode.upper().startswith(("RET", "BLR", "BX_RET"))
            for _, each, successors, *_ in self.mir.blocks
        )

    def _readers(self, site: Site) -> Iterator[tuple[MachineInstruction, str]]:
        """The instructions that take the whole of the site's register or of a copy of it, each with that register."""
        names = [site.register]
        for name in names:  # which grows meanwhile
            for user in self.mir.instructions():
                if any(use.name == name and use.subregister != site.subregister for use in user.uses()):
                    if user.opcode == "COPY" and user.defs[0].virtual:
                        names.append(user.defs[0].name)
                    elif not user.opcode.startswith("DBG_"):
                        yield user, name

    def _incoming(self, site: Site) -> Iterator[str]:
        """The argument registers that reach the site through copies and phis."""
        names, entry = [next(site.instruction.uses()).name], self.mir.blocks[0]
        leading = entry.instructions[: len(entry.live_ins)]
        for name in names:
            definition = self.definitions.get(name)
            for source in definition.uses() if definition and definition.opcode in ("COPY", "PHI") else ():
                if source.virtual and source.name not in names:
                    names.append(source.name)
                elif source.name in entry.live_ins and definition in leading:
                    yield source.name


def _shape(user: MachineInstruction, name: str) -> str:
    operands = ("_#"[each.name == name] if isinstance(each, Register) else str(each) for each in user.operands)
    return f"{user.opcode} {', '.join(operands)}"
