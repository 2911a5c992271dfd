"""The selector sees one block at a time. So what its users can absorb is done again in each of their blocks."""

from __future__ import annotations

from iseldiff.model.ir.function import Constant, Function, Instruction, Local
from iseldiff.model.selection.dag.target import WIDEST_INTEGER, TargetLowering
from iseldiff.model.selection.prepare.editing import Editor
from iseldiff.model.selection.rules.numbers import is_mask


def _sink(editor: Editor, instruction: Instruction, users: list[tuple[str, Instruction]], at_head: bool = True) -> None:
    """One copy for each other block that has one of the users."""
    assert instruction.result
    copies: dict[str, Local] = {}
    for label, user in users:
        if user.op != "phi" and label != editor.block_of(instruction.result):
            if label not in copies:
                place = editor.head_of(label) if at_head else user
                copies[label] = editor.insert(
                    place, instruction.op, instruction.type, *instruction.operands, like=instruction
                )
            editor.redirect(user, instruction.result, copies[label])


def sink_comparisons(function: Function) -> Function:
    """sinkCmpExpression: the flags cannot be kept from one block to another."""
    editor = Editor(function, "comparison")
    for each in function.instructions():
        if each.op in ("icmp", "fcmp"):
            _sink(editor, each, editor.placed_users(each.result))
    return editor.result()


def sink_casts(function: Function, target: TargetLowering) -> Function:
    """OptimizeNoopCopyExpression: a cast between two types that share their registers is no instruction."""
    editor = Editor(function, "cast")
    for each in function.instructions():
        if each.op in ("trunc", "ptrtoint", "inttoptr", "zext", "sext") and not each.type.lanes:
            source, own = (target.legal_width.get(side.type.bits) for side in (each.operands[0], each))
            if own == WIDEST_INTEGER if each.op.endswith("ext") else source == own:
                _sink(editor, each, editor.placed_users(each.result))
    return editor.result()


def sink_into_users(function: Function, target: TargetLowering) -> Function:
    """sinkAndCmp0Expression and OptimizeExtractBits: a mask goes to its tests, and a shift to its masks."""
    editor = Editor(function, "part")
    for each in function.instructions():
        users = editor.placed_users(each.result)
        if each.op == "and" and users and all(user.op == "icmp" and _number(user) == 0 for _, user in users):
            frees_operands = _number(each) is None and all(map(editor.has_one_use, each.operands))
            if not frees_operands and target.is_mask_and_cmp0_folding_beneficial(_number(each)):
                _sink(editor, each, users, at_head=False)
        elif each.op in ("lshr", "ashr") and _number(each) is not None and target.has_extract_bits_instruction:
            masks = [
                use for use in users if use[1].op == "trunc" or (use[1].op == "and" and is_mask(_number(use[1]) or 0))
            ]
            _sink(editor, each, masks)
    return editor.result()


def _number(instruction: Instruction) -> int | None:
    """Its second operand, if that is a constant."""
    operand = instruction.operands[1]
    return operand.bits if isinstance(operand, Constant) else None


def share_extensions(function: Function) -> Function:
    """optimizeExtUses: if a value and its extension both leave their block, only the extension needs to."""
    editor = Editor(function, "narrow")
    shared = set()
    for label, body in function.blocks:
        for extension in body:
            if extension.op not in ("zext", "sext") or extension.type.lanes or extension.type.bits > 64:
                continue
            [source] = extension.operands
            outside = [(place, user) for place, user in editor.placed_users(source) if place != label]
            if not isinstance(source, Local) or editor.block_of(source) != label:
                continue
            if source in shared or any(user.op in ("phi", "load", "store") for _, user in outside):
                continue
            if extension.result and any(place != label for place, _ in editor.placed_users(extension.result)):
                shared.add(source)
                _sink(editor, Instruction("trunc", source, (extension.result,)), outside)
    return editor.result()
