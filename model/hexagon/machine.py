"""Hexagon's registers, and what each instruction does to them, as far as MIR shows it after register allocation."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from iseldiff.model.mir.function import MachineInstruction, Operand, Register

TRANSFERS = ("A2_tfr", "A2_tfrsi", "V6_vassign")
COMBINES = ("A2_combinew", "A4_combineri", "A4_combineir", "A2_combineii", "A4_combineii", "V6_vcombine")

_NUMBERED = re.compile(r"\$([a-z]+)(\d+)")
_GROUPS = {"d": ("r", 2), "w": ("v", 2), "wr": ("v", 2), "vq": ("v", 4)}  # of which registers, and of how many
_PAIRS = {"r": "d", "v": "w"}
_SINGLES = frozenset(f"${bank}{number}" for bank in _PAIRS for number in range(32))


class DefsAndUses(NamedTuple):
    """On single registers."""

    reads: frozenset[str]
    writes: frozenset[str]


@cache
def parts(name: str) -> tuple[str, ...]:
    """The single registers that make up a register, lowest first."""
    found = _NUMBERED.fullmatch(name)
    if not found or found[1] not in _GROUPS:
        return (name,)
    bank, count = _GROUPS[found[1]]
    return tuple(f"${bank}{int(found[2]) * count + index}" for index in range(count))


@cache
def pair_of(name: str) -> str:
    """The pair that a single register is half of, or nothing."""
    return f"${_PAIRS[name[1]]}{int(name[2:]) // 2}" if name in _SINGLES else ""


def is_debug(instruction: MachineInstruction) -> bool:
    return instruction.opcode.startswith("DBG_")


def effects(instruction: MachineInstruction) -> DefsAndUses:
    reads: set[str] = set()
    writes = {part for each in (*instruction.defs, *instruction.implicit_defs) for part in parts(each.name)}
    for use in instruction.uses():
        (writes if "def" in use.flags else reads).update(parts(use.name))
    for operand in instruction.operands:
        if isinstance(operand, str) and operand.startswith("<regmask"):
            writes |= _SINGLES - {part for kept in re.findall(r"\$\w+", operand) for part in parts(kept)}
    return DefsAndUses(frozenset(reads), frozenset(writes))


def plain(operand: Operand) -> Operand:
    """Without liveness flags, which change when an instruction moves."""
    return Register(operand.name) if isinstance(operand, Register) else operand
