"""Whether every live register holds the same value before and after the pass.

Values are names: of a constant, of what a register held on entry to the block, or of what some other instruction wrote.
Transfers and combines move names about. Every other instruction must read the same names in both versions, and so
needs no meaning.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from iseldiff.model.bits import Unsupported
from iseldiff.model.hexagon.machine import COMBINES, TRANSFERS, effects, is_debug, parts
from iseldiff.model.mir.function import MachineBlock, MachineFunction, MachineInstruction, Operand, Register
from iseldiff.model.mir.printer import print_instruction

_ALWAYS_LIVE = ("$r29", "$r30", "$r31")
_CALLEE_SAVED = tuple(f"$r{number}" for number in range(16, 28))
_RETURN = re.compile(r"PS_jmpret|L4_return|PS_tailcall\w+")


class ChangedRegister(NamedTuple):
    register: str
    place: str
    before: str
    after: str


class _Read(NamedTuple):
    opcode: str
    instruction: MachineInstruction | None  # None at the end of the block
    values: dict[str, str]


def first_change(before: MachineFunction, after: MachineFunction) -> ChangedRegister | None:
    """Raises `Unsupported` if the two differ in more than transfers and combines."""
    live_ins = {block.label: block.live_ins for block in before.blocks}
    if list(live_ins) != [block.label for block in after.blocks]:
        raise Unsupported("the pass changed the blocks")
    for old, new in zip(before.blocks, after.blocks):
        if old == new:
            continue
        live = [*_ALWAYS_LIVE, *(part for label in old.successors for each in live_ins[label] for part in parts(each))]
        live += _CALLEE_SAVED if old.instructions and _RETURN.fullmatch(old.instructions[-1].opcode) else ()
        expected, actual = list(_reads(old, live)), list(_reads(new, live))
        if [(each.opcode, *each.values) for each in expected] != [(each.opcode, *each.values) for each in actual]:
            raise Unsupported("the pass changed other instructions")
        for wanted, found in zip(expected, actual):
            for register, value in wanted.values.items():
                if found.values[register] != value and value != "undefined":
                    reader = wanted.instruction and wanted.instruction._replace(implicit_defs=(), implicit_uses=())
                    place = re.sub(", <regmask.*>", "", f"`{print_instruction(reader)}`") if reader else "the end"
                    return ChangedRegister(register, f"{place} of {old.label}", value, found.values[register])
    return None


def _reads(block: MachineBlock, live_out: Sequence[str]) -> Iterator[_Read]:
    held: dict[str, str] = {}

    def value(operand: Operand) -> str:
        if isinstance(operand, Register):
            return "undefined" if "undef" in operand.flags else held.get(operand.name, f"the incoming {operand.name}")
        return f"{operand % 2**32:#x}" if isinstance(operand, int) else operand

    count = 0
    for instruction in block.instructions:
        opcode, sources = instruction.opcode, instruction.operands
        if opcode == "CONST64" and isinstance(sources[0], int):
            held |= zip(parts(instruction.defs[0].name), (value(sources[0]), value(sources[0] >> 32)))
        elif opcode in TRANSFERS or opcode in COMBINES:
            held |= zip(parts(instruction.defs[0].name), [value(each) for each in reversed(sources)])
        elif opcode == "IMPLICIT_DEF":
            held |= dict.fromkeys(parts(instruction.defs[0].name), "undefined")
        elif opcode != "KILL" and not is_debug(instruction):
            uses = [each for each in instruction.uses() if "def" not in each.flags]
            values = {part: value(each._replace(name=part)) for each in uses for part in parts(each.name)}
            yield _Read(opcode, instruction, values)
            count += 1
            held |= {each: f"the {each} of {opcode} (step {count})" for each in effects(instruction).writes}
    yield _Read("", None, {register: value(Register(register)) for register in live_out})
