"""`X86TargetLowering::EmitLoweredSelect`: no instruction moves a float or a vector on a condition, so a branch does."""

from __future__ import annotations

from itertools import takewhile

from iseldiff.model.mir.function import Operand, Register
from iseldiff.model.selection.emit.draft import Draft, DraftBlock, Line, register


def expand_selects(draft: Draft) -> None:
    for block in draft.blocks:  # which grow meanwhile
        start = next((index for index, line in enumerate(block.lines) if line.opcode.startswith("CMOV_")), None)
        if start is not None:
            _split(draft, block, start)


def _split(draft: Draft, block: DraftBlock, start: int) -> None:
    """The selects in a row that test one condition, or its opposite, share the branch."""
    rule, condition = block.lines[start].rule, _code(block.lines[start])
    selects = list(
        takewhile(
            lambda line: line.opcode.startswith("CMOV_") and _code(line) | 1 == condition | 1, block.lines[start:]
        )
    )
    following = draft.after(block)
    untaken, joined = draft.new_block(block.origin, following), draft.new_block(block.origin, following)
    arms: dict[Operand, list[Operand]] = {}
    for line in selects:
        inputs = [register(each.name) for each in line.operands if isinstance(each, Register)]
        inputs = inputs if _code(line) == condition else inputs[::-1]
        own = arms[register(line.defs[0])] = [
            arms[each][side] if each in arms else each for side, each in enumerate(inputs)
        ]
        joined.phis[int(line.defs[0])] = [own[0], untaken.label, own[1], block.label]
    joined.lines, joined.successors = block.lines[start + len(selects) :], block.successors
    for successor in joined.successors:
        for operands in successor.phis.values():
            operands[:] = [joined.label if each == block.label else each for each in operands]
    block.lines[start:] = [Line(rule, "JCC_1", (), (joined.label, condition), (), (register("$eflags"),))]
    block.successors, untaken.successors = [untaken, joined], [joined]
    untaken.keeps_flags = joined.keeps_flags = _reads_flags_first(joined.lines)


def _code(select: Line) -> int:
    code = select.operands[2]
    assert isinstance(code, int)
    return code


def _reads_flags_first(lines: list[Line]) -> bool:
    for line in lines:
        if any(each.name == "$eflags" for each in (*line.implicit_uses, *line.implicit_defs)):
            return register("$eflags") in line.implicit_uses
    return False
