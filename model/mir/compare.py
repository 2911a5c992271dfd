"""How far two selections of one single-block function agree.

Each instruction is numbered by its opcode, its immediates and the numbers of its inputs, so that neither the names of
virtual registers nor the order of instructions count.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from iseldiff.model.mir.function import MachineFunction, MachineInstruction, Register

NOTHING = "nothing"  # stands opposite an instruction that only one side has

_COMMUTATIVE = re.compile(
    r"(ADD|ADC|AND|OR|XOR|IMUL|TEST)\d+rr(_DB)?|(ADDS?|ANDS?|ORR|EOR|EON)[WX]rr|([SU]?M(ADD|SUB))[WXL]rrr"
)


class Comparison(NamedTuple):
    same_instructions: bool
    same_zero_extensions: bool | None  # None where neither side has one
    same_registers: bool
    tags: tuple[str, ...] = ()  # opcode, operand, zero extension, register class, copy, kill flag
    first_difference: tuple[str, str] | None = None  # the predicted opcode and the actual one
    shorter: str = ""  # "model", "llvm" or neither


class Row(NamedTuple):
    """One line of a side-by-side listing, as positions among each side's instructions."""

    predicted: int | None
    actual: int | None
    same: bool


def compare(predicted: MachineFunction, actual: MachineFunction) -> Comparison:
    numbers: dict[Hashable, int] = {}
    ours, theirs = list(predicted.instructions()), list(actual.instructions())
    extensions = zero_extensions(predicted), zero_extensions(actual)
    same_extensions = extensions[0] == extensions[1] if any(extensions) else None

    def agree(detail: int) -> bool:
        left, right = (
            sorted([each for each in _number(side, numbers, detail) if each != _PLAIN_COPY]) for side in (ours, theirs)
        )
        return left == right

    if ours == theirs or agree(_KILLS):
        return Comparison(True, same_extensions, True)
    left, right = _operations(ours, numbers), _operations(theirs, numbers)
    if sorted(left) == sorted(right):
        detail = next(detail for detail in _TAGS if not agree(detail))
        left, right = (
            list(zip(_number(side, numbers, detail), map(_opcode, side), strict=True)) for side in (ours, theirs)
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
        return producer(source) if _is_plain_copy(source) else source

    found = []
    for site in sites:
        source = producer(site)
        behind = [_opcode(producer(source))] if is_zeroing_move(source) else []
        found.append((str(site.operands[-1]), _opcode(source), *behind))
    return sorted(found)


def is_zeroing_move(instruction: MachineInstruction) -> bool:
    if instruction.opcode in ("ORRWrs", "ORRWrr"):
        first, _, *shift = instruction.operands
        return isinstance(first, Register) and first.name == "$wzr" and not any(shift)
    return instruction.opcode == "MOV32rr"


def align(predicted: MachineFunction, actual: MachineFunction) -> list[Row]:
    """Pair the instructions of the two sides, in the actual order. A pair is `same` if it differs in no detail."""
    numbers: dict[Hashable, int] = {}
    ours, theirs = list(predicted.instructions()), list(actual.instructions())
    partner: dict[int, int] = {}
    exact = [_number(ours, numbers, _KILLS), _number(theirs, numbers, _KILLS)]
    labels: list[list[list[int]] | list[list[str]]] = [
        exact,
        [_number(ours, numbers, _DATAFLOW), _number(theirs, numbers, _DATAFLOW)],
        [list(map(_role, ours)), list(map(_role, theirs))],
    ]
    for left, right in labels:
        for position, label in enumerate(right):
            free = (index for index, own in enumerate(left) if own == label and index not in partner.values())
            if position not in partner and label != _PLAIN_COPY and (index := next(free, None)) is not None:
                partner[position] = index
    unpaired = [index for index in range(len(ours)) if index not in partner.values()]
    rows, waiting = [], []
    for position in range(len(theirs)):
        if position not in partner:
            waiting.append(position)
            continue
        index = partner[position]
        before = [unpaired.pop(0) for other in list(unpaired) if other < index]
        rows += [Row(one, other, False) for one, other in zip_longest(before, waiting)]
        rows.append(Row(index, position, exact[0][index] == exact[1][position]))
        waiting = []
    return rows + [Row(one, other, False) for one, other in zip_longest(unpaired, waiting)]


def _role(instruction: MachineInstruction) -> str:
    """The copy into a result register is no partner for any other copy."""
    return " ".join([_opcode(instruction), *(each.name for each in instruction.defs if not each.virtual)])


# Each level of detail includes the ones before it.
_DATAFLOW, _ORDER, _COPIES, _CLASSES, _KILLS = range(5)
_TAGS = {_ORDER: "operand", _COPIES: "copy", _CLASSES: "register class", _KILLS: "kill flag"}
_FREE = ("IMPLICIT_DEF", "INSERT_SUBREG", "SUBREG_TO_REG")
_PLAIN_COPY = -1


def _number(instructions: list[MachineInstruction], numbers: dict[Hashable, int], detail: int) -> list[int]:
    """A number for each instruction. Above `_COPIES`, a difference shows where it is and not in all that follows."""
    held: dict[str, Hashable] = {}
    found = []
    for instruction in instructions:
        opcode, defs, operands, implicit_defs, implicit_uses, _, _ = instruction
        if detail < _COPIES and _is_plain_copy(instruction):
            source = next(instruction.uses()).name
            held[defs[0].name] = held.get(source, source)
            found.append(_PLAIN_COPY)
            continue
        inputs: list[Hashable] = []
        kills = []
        for operand in operands + implicit_uses:
            if isinstance(operand, Register):
                inputs.append((held.get(operand.name, operand.name), operand.subregister))
                kills.append("killed" in operand.flags)
            else:
                inputs.append(operand)
        if detail == _DATAFLOW and _is_commutative(opcode):
            inputs[:2] = [frozenset(inputs[:2])]
        target = defs[0].name if defs and defs[0].name[0] == "$" else ""
        number = numbers.setdefault((opcode, target, *inputs), len(numbers))
        for register in defs:
            held[register.name] = number
        for register in implicit_defs:
            held[register.name] = number, register.name
        if detail >= _CLASSES:
            details = number, defs[0].register_class if defs else "", tuple(kills) if detail == _KILLS else ()
            number = numbers.setdefault(details, len(numbers))
        found.append(number)
    return found


def _operations(instructions: list[MachineInstruction], numbers: dict[Hashable, int]) -> list[tuple[int, str]]:
    numbered = zip(_number(instructions, numbers, _DATAFLOW), instructions)
    return [(number, _opcode(instruction)) for number, instruction in numbered if number != _PLAIN_COPY]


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


def _subregister_read(instruction: MachineInstruction) -> str:
    source = instruction.operands[0]
    return source.subregister if isinstance(source, Register) else ""


def _is_plain_copy(instruction: MachineInstruction) -> bool:
    return instruction.opcode == "COPY" and not _subregister_read(instruction)


def _opcode(instruction: MachineInstruction) -> str:
    if instruction.opcode == "COPY" and (subregister := _subregister_read(instruction)):
        return f"COPY.{subregister}"
    return instruction.opcode


@cache
def _is_commutative(opcode: str) -> bool:
    return bool(_COMMUTATIVE.fullmatch(opcode))
