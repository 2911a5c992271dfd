"""The prediction beside LLVM's code, for people."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from iseldiff.model.ir import printer as ir
from iseldiff.model.ir.flow import reverse_postorder
from iseldiff.model.ir.function import Function, Instruction
from iseldiff.model.mir.alignment import align
from iseldiff.model.mir.compare import without_debug_instructions
from iseldiff.model.mir.function import MachineBlock, MachineFunction, MachineInstruction
from iseldiff.model.mir.printer import print_instruction, print_label
from iseldiff.model.selection import Prediction, rule_origins

_ALWAYS_READ = ("$rsp", "$ssp", "$sp", "$mxcsr", "$fpcr")
_DETAILS = re.compile(r",? align \d+| (noundef|nonnull|nounwind|dereferenceable\(\d+\))")
_WIDEST = 120  # columns; wider code is listed one side below the other, unless it is one block that differs


class _Row(NamedTuple):
    mark: str
    rule: str
    model: str
    llvm: str
    block: MachineBlock | None = None  # that it begins


def side_by_side(function: Function, prediction: Prediction, actual: MachineFunction) -> list[str]:
    """Rows that differ are marked with `!`, and those of a block outside the model with `?`."""
    actual = without_debug_instructions(actual)
    rows = [_Row(" ", "rule", "model", "LLVM"), *_rows(prediction, actual)]
    rule, model, llvm = (max(map(len, column)) for column in zip(*(row[1:4] for row in rows)))
    if rule + model + llvm + 9 > _WIDEST and (len(actual.blocks) > 1 or all(row.mark != "!" for row in rows)):
        return _one_below_the_other(function, rows[1:], actual, rule)
    indent = "  " * (len(actual.blocks) > 1)
    return [
        f"{row.mark} {row.rule:{rule}}  {row.model:{model}} | {indent * (not row.block and at > 0)}{row.llvm}".rstrip()
        for at, row in enumerate(rows)
    ]


def _one_below_the_other(function: Function, rows: list[_Row], actual: MachineFunction, width: int) -> list[str]:
    """LLVM's code once, with the IR that it was selected from. The model's stands only where it differs."""
    lines = [
        "LLVM's code, with the rule that predicts each instruction. Behind `;` is the IR as it reaches the selector."
    ]
    if any(row.mark == "!" for row in rows):
        lines.append("Where they differ, `-` marks what the model has, and `+` what LLVM has.")
    origins, heads = dict.fromkeys(each.origin for each in actual.blocks), _loop_heads(actual)
    sources = dict(zip(origins, function.blocks)) if len(origins) == len(function.blocks) else {}
    if len(actual.blocks) == 1:
        rows = [_Row(" ", "", "", print_label(actual.blocks[0]), actual.blocks[0]), *rows]
    for row in rows:
        if row.block:
            remarks = ["a loop begins here"] * (row.block.label in heads) + [row.model] * bool(row.model)
            lines += ["", row.llvm + f"  ({'; '.join(remarks)})" * bool(remarks)]
            source = sources.pop(row.block.origin, None)
            lines += [f"  ; {_brief_ir(each)}" for each in source.instructions] if source else []
        elif row.mark == "!":
            sides = ("-", row.rule, row.model), ("+", "", row.llvm)
            lines += [f"{mark} {rule:{width}}  {text}" for mark, rule, text in sides if text]
        elif row.llvm:
            lines.append(f"{row.mark} {row.rule:{width}}  {row.llvm}")
    return lines


def _loop_heads(mir: MachineFunction) -> set[str]:
    rank = {block.label: at for at, block in enumerate(reverse_postorder(mir))}
    return {
        to for block in mir.blocks for to in block.successors if rank.get(to, len(rank)) <= rank.get(block.label, -1)
    }


def _brief_ir(instruction: Instruction) -> str:
    return _DETAILS.sub("", ir.print_instruction(instruction._replace(metadata=()))).strip().replace("\n", "\n  ; ")


def _rows(prediction: Prediction, actual: MachineFunction) -> Iterator[_Row]:
    ours = [(block, each) for block in prediction.mir.blocks for each in block.instructions]
    theirs = [(block, each) for block in actual.blocks for each in block.instructions]
    origins = dict(zip(*(dict.fromkeys(block.origin for block in side.blocks) for side in (actual, prediction.mir))))
    shown = actual.blocks[0] if len(actual.blocks) == 1 else None
    for left, right, same in align(prediction.mir, actual):
        block = theirs[right][0] if right is not None else shown
        reason = prediction.declined.get(origins.get(block.origin, "")) if block else None
        if block and block is not shown:
            shown = block
            yield _Row(" ", "", f"outside the model: {reason}" if reason else "", print_label(block), block)
        rule, predicted = ("", "") if left is None else (prediction.rules[left], _brief(ours[left][1]))
        if rule or right is not None:
            selected = "" if right is None else _brief(theirs[right][1])
            yield _Row("?" if reason else " " if same else "!", rule, predicted if rule else "", selected)


def _brief(instruction: MachineInstruction) -> str:
    """Without what every instruction of its kind has, unread results and memory operands."""
    return print_instruction(
        instruction._replace(
            operands=tuple(
                each._replace(register_class="") if isinstance(each, tuple) else each
                for each in instruction.operands
                if not str(each).startswith(("<regmask", "csr_"))
            ),
            implicit_defs=tuple(
                each for each in instruction.implicit_defs if "dead" not in each.flags and each.name not in _ALWAYS_READ
            ),
            implicit_uses=tuple(each for each in instruction.implicit_uses if each.name not in _ALWAYS_READ),
            flags=(),
            memory="",
        )
    )


def rules_by_origin(prediction: Prediction, target: str) -> dict[str, list[str]]:
    origins, found = rule_origins(target), dict[str, list[str]]()
    for name in dict.fromkeys(prediction.fired):
        found.setdefault(origins[name], []).append(name)
    return found
