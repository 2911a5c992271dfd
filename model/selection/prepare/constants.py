"""`ConstantHoisting`: a costly constant that is used more than once is made once, and its near neighbours from it."""

from __future__ import annotations

from collections import defaultdict

from iseldiff.model.ir.function import Constant, Function, Instruction, Value, constant
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.prepare.editing import Editor
from iseldiff.model.selection.rules.numbers import signed

_HOISTED_FROM = frozenset(
    [
        "add",
        "sub",
        "mul",
        "and",
        "or",
        "xor",
        "udiv",
        "sdiv",
        "urem",
        "srem",
        "icmp",
        "select",
        "store",
        "ret",
        "shl",
        "lshr",
        "ashr",
    ]
)
_SHIFTS = ("shl", "lshr", "ashr")  # whose counts stay as they are


def hoist_constants(function: Function, target: TargetLowering) -> Function:
    uses: defaultdict[Constant, list[tuple[int, str, Instruction]]] = defaultdict(list)  # each with its cost and block
    for label, body in function.blocks:
        for user in body:
            for position, operand in enumerate(user.operands):
                is_large = type(operand) is Constant and operand.bits > 0xFFFF and operand.type.kind == "int"
                if (
                    is_large
                    and operand.type.bits <= 64
                    and user.op in _HOISTED_FROM
                    and not (position and user.op in _SHIFTS)
                ):
                    assert isinstance(operand, Constant)
                    if cost := target.immediate_cost(user.op, position, operand.signed):
                        uses[operand].append((cost, label, user))
    if sum(map(len, uses.values())) < 2:
        return function
    editor = Editor(function, "constant")
    for group in _neighbourhoods(list(uses), target):
        if len(labels := [label for member in group for _, label, _ in uses[member]]) < 2:
            continue
        base = max(group, key=lambda member: sum(cost for cost, _, _ in uses[member]))
        hoisted = editor.insert(editor.head_of(editor.common_dominator(labels)), "bitcast", base.type, base)
        for member in group:
            for _, _, user in uses[member]:
                offset: Value = constant(base.type, member.bits - base.bits)
                editor.redirect(
                    user, member, hoisted if member == base else editor.insert(user, "add", base.type, hoisted, offset)
                )
    return editor.result()


def _neighbourhoods(constants: list[Constant], target: TargetLowering) -> list[list[Constant]]:
    """Runs of constants that one addition can make from the least of them."""
    groups: list[list[Constant]] = []
    for member in sorted(constants, key=lambda each: (each.type.bits, each.bits)):
        least = groups[-1][0] if groups else None
        if (
            least
            and least.type == member.type
            and target.is_immediate(signed(member.bits - least.bits, least.type.bits))
        ):
            groups[-1].append(member)
        else:
            groups.append([member])
    return groups
