"""The prediction beside LLVM's code, for people."""

from __future__ import annotations

from iseldiff.model.mir.alignment import align
from iseldiff.model.mir.function import MachineFunction, MachineInstruction
from iseldiff.model.mir.printer import print_instruction, print_label
from iseldiff.model.selection import Prediction, rule_origins

_ALWAYS_READ = ("$rsp", "$ssp", "$sp", "$mxcsr", "$fpcr")


def side_by_side(prediction: Prediction, actual: MachineFunction) -> list[str]:
    """Rows that differ are marked with `!`, and those of a block outside the model with `?`."""
    ours = [(block, each) for block in prediction.mir.blocks for each in block.instructions]
    theirs = [(block, each) for block in actual.blocks for each in block.instructions]
    origins = dict(zip(*(dict.fromkeys(block.origin for block in side.blocks) for side in (actual, prediction.mir))))
    table, shown = [(" ", "rule", "model", "LLVM")], actual.blocks[0] if len(actual.blocks) == 1 else None
    for left, right, same in align(prediction.mir, actual):
        block = theirs[right][0] if right is not None else shown
        reason = prediction.declined.get(origins.get(block.origin, "")) if block else None
        if block and block is not shown:
            shown = block
            table.append((" ", "", f"outside the model: {reason}" if reason else "", print_label(block)))
        rule, predicted = ("", "") if left is None else (prediction.rules[left], _brief(ours[left][1]))
        if rule or right is not None:
            row = (
                rule,
                predicted if rule else "",
                "" if right is None else "  " * (len(actual.blocks) > 1) + _brief(theirs[right][1]),
            )
            table.append(("?" if reason else " " if same else "!", *row))
    widths = [max(len(row[column]) for row in table) for column in range(3)]
    return [f"{mark} {a:{widths[1]}}  {b:{widths[2]}} | {c}".rstrip() for mark, a, b, c in table]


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
