"""How far two selections of one function agree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from iseldiff.model.mir.function import MachineFunction, MachineInstruction
from iseldiff.model.mir.numbering import (
    CLASSES,
    COPIES,
    DATAFLOW,
    KILLS,
    ORDER,
    PLAIN_COPY,
    Regions,
    is_plain_copy,
    opcode_of,
)
from iseldiff.model.mir.semantics import INSTRUCTION_SETS

NOTHING = "nothing"  # stands opposite an instruction that only one side has
OUTPUT = "a value for another block"

_TAGS = {ORDER: "operand", COPIES: "copy", CLASSES: "register class", KILLS: "kill flag"}
_DEBUG = ("DBG_", "JUMP_TABLE_DEBUG_INFO")
_FREE = ("IMPLICIT_DEF", "INSERT_SUBREG", "SUBREG_TO_REG", "PHI", OUTPUT)


class Comparison(NamedTuple):
    same_instructions: bool
    same_zero_extensions: bool | None  # None where neither side has one
    same_registers: bool
    tags: tuple[str, ...] = ()  # opcode, operand, zero extension, register class, copy, kill flag
    first_difference: tuple[str, str] | None = None  # the predicted opcode and the actual one
    shorter: str = ""  # "model", "llvm" or neither


def compare(predicted: MachineFunction, actual: MachineFunction) -> Comparison:
    return summed(compare_blocks(predicted, actual))


def compare_blocks(predicted: MachineFunction, actual: MachineFunction) -> list[Comparison]:
    """One comparison for each IR block, which may have become several machine blocks."""
    if (regions := Regions(predicted)).is_identical_to(Regions(actual)):
        return [_agreeing(regions.instructions(region)) for region in range(len(regions.blocks))]
    ours, theirs = _Side(predicted), _Side(actual)
    ours.pair_with(theirs)
    return [_compare(ours, theirs, region) for region in range(max(len(ours.blocks), len(theirs.blocks)))]


def _agreeing(instructions: Sequence[MachineInstruction]) -> Comparison:
    return Comparison(True, "SUBREG_TO_REG" in [each.opcode for each in instructions] or None, True)


def summed(comparisons: Sequence[Comparison]) -> Comparison:
    """What holds for all, with the first of the gravest differences."""
    if len(comparisons) == 1:
        return comparisons[0]
    extensions = [each.same_zero_extensions for each in comparisons if each.same_zero_extensions is not None]
    worst = min(comparisons, key=lambda each: (each.same_instructions, each.same_registers))
    shorter = {each.shorter for each in comparisons} - {""}
    return worst._replace(
        same_zero_extensions=all(extensions) if extensions else None, shorter=shorter.pop() if len(shorter) == 1 else ""
    )


class _Side(Regions):
    def __init__(self, function: MachineFunction) -> None:
        super().__init__(without_debug_instructions(function))

    @cached_property
    def definitions(self) -> dict[str, MachineInstruction]:
        return self.function.definitions()

    def zero_extensions(self, region: int) -> list[tuple[str, ...]]:
        sites = [each for each in self.instructions(region) if each.opcode == "SUBREG_TO_REG"]
        return sorted([_describe_site(site, self.definitions) for site in sites])


def without_debug_instructions(function: MachineFunction) -> MachineFunction:
    """They make no code, and the model predicts none."""
    if not any(each.opcode.startswith(_DEBUG) for each in function.instructions()):
        return function
    blocks = (
        block._replace(instructions=tuple([each for each in block.instructions if not each.opcode.startswith(_DEBUG)]))
        for block in function.blocks
    )
    return function._replace(blocks=tuple(blocks))


def _compare(ours: _Side, theirs: _Side, region: int) -> Comparison:
    numbers: dict[Hashable, int] = {}
    extensions = ours.zero_extensions(region), theirs.zero_extensions(region)
    same_extensions = extensions[0] == extensions[1] if any(extensions) else None

    def numbered(side: _Side, detail: int) -> list[tuple[int, str]]:
        own, outputs = side.number(region, numbers, detail)
        labelled = zip(own, map(opcode_of, side.instructions(region)), strict=True)
        return [each for each in labelled if each[0] != PLAIN_COPY] + [(each, OUTPUT) for each in outputs]

    def agree(detail: int) -> bool:
        left, right = ours.number(region, numbers, detail), theirs.number(region, numbers, detail)
        kept = [sorted([each for each in side.instructions if each != PLAIN_COPY]) for side in (left, right)]
        return kept[0] == kept[1] and left.outputs == right.outputs

    if agree(KILLS):
        return Comparison(True, same_extensions, True)
    left, right = numbered(ours, DATAFLOW), numbered(theirs, DATAFLOW)
    if sorted(left) == sorted(right):
        detail = next(detail for detail in _TAGS if not agree(detail))
        difference = _first_difference(numbered(ours, detail), numbered(theirs, detail))
        return Comparison(True, same_extensions, False, (_TAGS[detail],), difference)
    same_opcodes = sorted(opcode for _, opcode in left) == sorted(opcode for _, opcode in right)
    tags = ("operand" if same_opcodes else "opcode", *(["zero extension"] if same_extensions is False else []))
    cost = [sum(opcode not in _FREE and "." not in opcode for _, opcode in side) for side in (left, right)]
    shorter = "" if cost[0] == cost[1] else "model" if cost[0] < cost[1] else "llvm"
    return Comparison(False, same_extensions, False, tags, _first_difference(left, right), shorter)


def zero_extensions(function: MachineFunction) -> list[tuple[str, ...]]:
    """For each SUBREG_TO_REG: its index, its producer and, if that is a zeroing move, the opcode behind the move."""
    side = _Side(function)
    return sorted(each for region in range(len(side.blocks)) for each in side.zero_extensions(region))


def _describe_site(site: MachineInstruction, definitions: Mapping[str, MachineInstruction]) -> tuple[str, ...]:
    def producer(user: MachineInstruction) -> MachineInstruction:
        source = next((definitions.get(use.name) for use in user.uses() if use.virtual), None)
        if source is None:
            return user
        return producer(source) if is_plain_copy(source) else source

    source = producer(site)
    behind = [opcode_of(producer(source))] if is_zeroing_move(source) else []
    return str(site.operands[-1]), opcode_of(source), *behind


def is_zeroing_move(instruction: MachineInstruction) -> bool:
    return any(isa.moved(instruction) for isa in INSTRUCTION_SETS.values())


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
