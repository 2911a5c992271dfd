"""`X86TargetLowering::EmitLoweredSelect`: no instruction moves a float or a vector on a condition, so a branch does."""

from __future__ import annotations

from itertools import takewhile

from iseldiff.model.mir.function import Operand, Register
from iseldiff.model.selection.emit.draft import Draft, DraftBlock, DraftInstruction, register


def expand_selects(draft: Draft) -> None:
    for block in draft.blocks:  # which grow meanwhile
        for start, line in enumerate(block.lines):
            if line.opcode.startswith("CMOV_"):
                _split(draft, block, start)
                break


def _split(draft: Draft, block: DraftBlock, start: int) -> None:
    """The selects in a row that test one condition, or its opposite, share the branch."""
    condition = _code(block.lines[start])
    selects = list(
        takewhile(
            lambda line: line.opcode.startswith("CMOV_") and _code(line) | 1 == condition | 1, block.lines[start:]
        )
    )
    following = draft.after(block)
    second = block.lines[start + 1] if len(selects) == 1 and start + 1 < len(block.lines) else None
    if second and second.opcode == selects[0].opcode and _is_cascade(selects[0], second):
        _split_twice(draft, block, start)
        return
    untaken, joined = draft.new_block(block.origin, following), draft.new_block(block.origin, following)
    arms: dict[Operand, list[Operand]] = {}
    for line in selects:
        inputs = [register(each.name) for each in line.operands if isinstance(each, Register)]
        inputs = inputs if _code(line) == condition else inputs[::-1]
        own = arms[register(line.defs[0])] = [
            arms[each][side] if each in arms else each for side, each in enumerate(inputs)
        ]
        joined.phis[int(line.defs[0])] = [own[0], untaken.label, own[1], block.label]
    _hand_over(block, start + len(selects), joined)
    block.lines[start:] = [_jump(selects[0], joined)]
    block.successors, untaken.successors = [untaken, joined], [joined]
    untaken.keeps_flags = joined.keeps_flags = _reads_flags_first(joined.lines)


def _is_cascade(first: DraftInstruction, second: DraftInstruction) -> bool:
    """Whether both choose one value if their condition holds, and the second is the only user of the first."""
    names = [each.name for line in (first, second) for each in line.operands if isinstance(each, Register)]
    return names[1] == names[3] and second.operands[0] == register(first.defs[0], "killed")


def _split_twice(draft: Draft, block: DraftBlock, start: int) -> None:
    """EmitLoweredCascadedSelect: two branches to one place."""
    (first, second), following = block.lines[start : start + 2], draft.after(block)
    middle, untaken, joined = (draft.new_block(block.origin, following) for _ in range(3))
    otherwise, then = (register(each.name) for each in first.operands if isinstance(each, Register))
    joined.phis[int(second.defs[0])] = [otherwise, untaken.label, then, block.label, then, middle.label]
    _hand_over(block, start + 2, joined)
    block.lines[start:], middle.lines = [_jump(first, joined)], [_jump(second, joined)]
    block.successors, middle.successors, untaken.successors = [middle, joined], [untaken, joined], [joined]
    middle.keeps_flags = True
    untaken.keeps_flags = joined.keeps_flags = _reads_flags_first(joined.lines)


def _hand_over(block: DraftBlock, start: int, joined: DraftBlock) -> None:
    """The rest of the block, and its place before its successors."""
    joined.lines, joined.successors = block.lines[start:], block.successors
    for successor in joined.successors:
        for operands in successor.phis.values():
            operands[:] = [joined.label if each == block.label else each for each in operands]


def _jump(select: DraftInstruction, goal: DraftBlock) -> DraftInstruction:
    return DraftInstruction(select.rule, "JCC_1", (), (goal.label, _code(select)), (), (register("$eflags"),))


def _code(select: DraftInstruction) -> int:
    code = select.operands[2]
    assert isinstance(code, int)
    return code


def _reads_flags_first(lines: list[DraftInstruction]) -> bool:
    for line in lines:
        if any(each.name == "$eflags" for each in (*line.implicit_uses, *line.implicit_defs)):
            return register("$eflags") in line.implicit_uses
    return False
