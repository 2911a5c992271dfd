"""Number each instruction by its opcode, its immediates and the numbers of its inputs.

So neither the names of virtual registers nor the order of instructions count.
"""

from __future__ import annotations

import re
from collections.abc import Hashable
from functools import cache

from iseldiff.model.mir.function import MachineInstruction, Register

# Each level of detail includes the ones before it.
DATAFLOW, ORDER, COPIES, CLASSES, KILLS = range(5)
PLAIN_COPY = -1

_COMMUTATIVE = re.compile(
    r"(ADD|ADC|AND|OR|XOR|IMUL|TEST)\d+rr(_DB)?|(ADDS?|ANDS?|ORR|EOR|EON)[WX]rr|([SU]?M(ADD|SUB))[WXL]rrr"
)


def number_each(instructions: list[MachineInstruction], numbers: dict[Hashable, int], detail: int) -> list[int]:
    """A number for each instruction. Above `COPIES`, a difference shows where it is and not in all that follows."""
    held: dict[str, Hashable] = {}
    found = []
    for instruction in instructions:
        opcode, defs, operands, implicit_defs, implicit_uses, _, _ = instruction
        if detail < COPIES and is_plain_copy(instruction):
            source = next(instruction.uses()).name
            held[defs[0].name] = held.get(source, source)
            found.append(PLAIN_COPY)
            continue
        inputs: list[Hashable] = []
        kills = []
        for operand in operands + implicit_uses:
            if isinstance(operand, Register):
                inputs.append((held.get(operand.name, operand.name), operand.subregister))
                kills.append("killed" in operand.flags)
            else:
                inputs.append(operand)
        if detail == DATAFLOW and _is_commutative(opcode):
            inputs[:2] = [frozenset(inputs[:2])]
        target = defs[0].name if defs and defs[0].name[0] == "$" else ""
        number = numbers.setdefault((opcode, target, *inputs), len(numbers))
        for register in defs:
            held[register.name] = number
        for register in implicit_defs:
            held[register.name] = number, register.name
        if detail >= CLASSES:
            details = number, defs[0].register_class if defs else "", tuple(kills) if detail == KILLS else ()
            number = numbers.setdefault(details, len(numbers))
        found.append(number)
    return found


def _subregister_read(instruction: MachineInstruction) -> str:
    source = instruction.operands[0]
    return source.subregister if isinstance(source, Register) else ""


def is_plain_copy(instruction: MachineInstruction) -> bool:
    return instruction.opcode == "COPY" and not _subregister_read(instruction)


def opcode_of(instruction: MachineInstruction) -> str:
    if instruction.opcode == "COPY" and (subregister := _subregister_read(instruction)):
        return f"COPY.{subregister}"
    return instruction.opcode


@cache
def _is_commutative(opcode: str) -> bool:
    return bool(_COMMUTATIVE.fullmatch(opcode))
