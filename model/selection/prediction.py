"""What the model says about one function."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from iseldiff.model.mir.compare import is_zeroing_move
from iseldiff.model.mir.function import MachineFunction, MachineInstruction

_PRODUCE_NO_CODE = ("COPY", "INSERT_SUBREG", "IMPLICIT_DEF", "PHI", "UNKNOWN")


class ZeroExtension(NamedTuple):
    register: str  # that the SUBREG_TO_REG defines
    reason: str
    move: str = ""  # the opcode of the zeroing move under it, if it has one
    move_is_dropped: bool = False  # by the target's peephole pass


@dataclass
class Prediction:
    mir: MachineFunction
    rules: tuple[str, ...]  # the rule behind each instruction of `mir`
    fired: tuple[str, ...]  # every rule that fired, combines included, in order
    declined: Mapping[str, str]  # by the label of each IR block that is outside the model, the reason
    drops_needless_moves: bool = False  # whether the target has a pass that does

    @property
    def zero_extensions(self) -> list[ZeroExtension]:
        """One for each SUBREG_TO_REG, in order."""
        sites = [each for block in self.mir.blocks for each in block.instructions if each.opcode == "SUBREG_TO_REG"]
        definitions = self.mir.definitions() if sites else {}

        def source(user: MachineInstruction) -> MachineInstruction:
            return definitions[next(use.name for use in user.uses() if use.virtual)]

        found = []
        for site in sites:
            register, producer = site.defs[0].name, source(site)
            if is_zeroing_move(producer):
                found.append(ZeroExtension(register, *self._explain_move(producer.opcode, source(producer))))
            elif producer.opcode in _PRODUCE_NO_CODE:
                found.append(ZeroExtension(register, "no move: its user never reads the upper half"))
            else:
                found.append(ZeroExtension(register, f"no move: {producer.opcode} clears the upper half"))
        return found

    def _explain_move(self, move: str, behind: MachineInstruction) -> tuple[str, str, bool]:
        if behind.opcode in _PRODUCE_NO_CODE:
            origin = "part of another register" if behind.opcode in ("COPY", "INSERT_SUBREG") else "from another block"
            if any(not use.virtual for use in behind.uses()):
                origin = "an argument or a call's result"
            return f"{move} is needed: the value is {origin}, with junk in the upper half", move, False
        reason = f"{move} is selected without regard to {behind.opcode}, which already clears the upper half"
        if self.drops_needless_moves and move == "ORRWrs":
            return reason + "; the peephole pass drops the move", move, True
        return reason, move, False
