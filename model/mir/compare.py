"""How far two selections of one single-block function agree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from iseldiff.model.mir.function import MachineFunction, MachineInstruction, Register
from iseldiff.model.mir.numbering import (
    CLASSES,
    COPIES,
    DATAFLOW,
    KILLS,
    ORDER,
    PLAIN_COPY,
    is_plain_copy,
    number_each,
    opcode_of,
)

NOTHING = "nothing"  # stands opposite an instruction that only one side has

_TAGS = {ORDER: "operand", COPIES: "copy", CLASSES: "register class", KILLS: "kill flag"}
_FREE = ("IMPLICIT_DEF", "INSERT_SUBREG", "SUBREG_TO_REG")


class Comparison(NamedTuple):
    same_instructions: bool
    same_zero_extensions: bool | None  # None where neither side has one
    same_registers: bool
    tags: tuple[str, ...] = ()  # opcode, operand, zero extension, register class, copy, kill flag
    first_difference: tuple[str, str] | None = None  # the predicted opcode and the actual one
    shorter: str = ""  # "model", "llvm" or neither


def compare(predicted: MachineFunction, actual: MachineFunction) -> Comparison:
    numbers: dict[Hashable, int] = {}
    ours, theirs = list(predicted.instructions()), list(actual.instructions())
    extensions = zero_extensions(predicted), zero_extensions(actual)
    same_extensions = extensions[0] == extensions[1] if any(extensions) else None

    def agree(detail: int) -> bool:
        left, right = (
            sorted([each for each in number_each(side, numbers, detail) if each != PLAIN_COPY])
            for side in (ours, theirs)
        )
        return left == right

    if ours == theirs or agree(KILLS):
        return Comparison(True, same_extensions, True)
    left, right = _operations(ours, numbers), _operations(theirs, numbers)
    if sorted(left) == sorted(right):
        detail = next(detail for detail in _TAGS if not agree(detail))
        left, right = (
            list(zip(number_each(side, numbers, detail), map(opcode_of, side), strict=True)) for side in (ours, theirs)
        )
        return Comparison(True, same_extensions, False, (_TAGS[detail],), _first_difference(left, right))
    same_opcodes = sorted(opcode for _, opcode in left) == sorted(opcode for _, opcode in right)
    tags = ("operand" if same_opcodes else "opcode", *(["zero extension"] if same_extensions is False else []))
    cost = [sum(opcode not in _FREE and "." not in opcode for _, opcode in side) for side in (left, right)]
    shorter = "" if cost[0] == cost[1] else "model" if cost[0] < cost[1] else "llvm"
    return Comparison(False, same_extensions, False, tags, _first_difference(left, right), shorter)


def zero_extensions(function: MachineFunction) -> list[tuple[str, ...]]:
    """For each SUBREG_TO_REG: its index, its producer and, if that is a zeroing move, the opcode behind the move."""
    sites = [instruction for instruction in function.instructions() if instruction.opcode == "SUBREG_TO_REG"]
    definitions = function.definitions() if sites else {}

    def producer(user: MachineInstruction) -> MachineInstruction:
        source = next((definitions.get(use.name) for use in user.uses() if use.virtual), None)
        if source is None:
            return user
        return producer(source) if is_plain_copy(source) else source

    found = []
    for site in sites:
        source = producer(site)
        behind = [opcode_of(producer(source))] if is_zeroing_move(source) else []
        found.append((str(site.operands[-1]), opcode_of(source), *behind))
    return sorted(found)


def is_zeroing_move(instruction: MachineInstruction) -> bool:
    if instruction.opcode in ("ORRWrs", "ORRWrr"):
        first, _, *shift = instruction.operands
        return isinstance(first, Register) and first.name == "$wzr" and not any(shift)
    return instruction.opcode == "MOV32rr"


def _operations(instructions: list[MachineInstruction], numbers: dict[Hashable, int]) -> list[tuple[int, str]]:
    numbered = zip(number_each(instructions, numbers, DATAFLOW), instructions)
    return [(number, opcode_of(instruction)) for number, instruction in numbered if number != PLAIN_COPY]


def _first_difference(left: list[tuple[int, str]], right: list[tuple[int, str]]) -> tuple[str, str]:
    """The earliest opcodes that one side has more of; failing that, the earliest instructions without a twin."""
    for part in (1, 0):
        counts = Counter(each[part] for each in left), Counter(each[part] for each in right)
        if counts[0] != counts[1]:
            break
    only_left, only_right = counts[0] - counts[1], counts[1] - counts[0]
    return (
        next((each[1] for each in left if each[part] in only_left), NOTHING),
        next((each[1] for each in right if each[part] in only_right), NOTHING),
    )
