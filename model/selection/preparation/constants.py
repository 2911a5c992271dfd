"""A costly constant that is used more than once is made once, and its near neighbours are made from it."""

from __future__ import annotations

from collections import defaultdict

from iseldiff.model.ir.function import Constant, Instruction, Local, constant
from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.vocabulary import signed

_NEVER_HOISTED = ("getelementptr", "shl", "lshr", "ashr")  # as their second operand


def hoist_constants(instructions: tuple[Instruction, ...], backend: Backend) -> tuple[Instruction, ...]:
    large = [each for user in instructions for each in user.operands if type(each) is Constant and each.bits > 0xFFFF]
    if len(large) < 2:
        return instructions
    costs: defaultdict[Constant, dict[tuple[int, int], int]] = defaultdict(dict)  # by instruction and operand
    for index, instruction in enumerate(instructions):
        for position, operand in enumerate(instruction.operands):
            if type(operand) is not Constant or operand not in large or (position and instruction.op in _NEVER_HOISTED):
                continue
            if cost := backend.hoisting_cost(instruction.op, position, operand.signed):
                costs[operand][index, position] = cost
    if sum(map(len, costs.values())) < 2:
        return instructions
    made: list[Instruction] = []
    changed = list(instructions)
    for group in _neighbourhoods(list(costs), backend):
        if sum(len(costs[member]) for member in group) < 2:
            continue
        base = max(group, key=lambda member: sum(costs[member].values()))
        made.append(Instruction("hoisted", _name(base), (base,)))
        for member in group:
            if member != base:
                offset = constant(base.type, member.bits - base.bits)
                made.append(Instruction("add", _name(member), (_name(base), offset)))
            for index, position in costs[member]:
                operands = changed[index].operands
                operands = (*operands[:position], _name(member), *operands[position + 1 :])
                changed[index] = changed[index]._replace(operands=operands)
    return (*made, *changed)


def _neighbourhoods(constants: list[Constant], backend: Backend) -> list[list[Constant]]:
    """Runs of constants that one addition can make from the least of them."""
    groups: list[list[Constant]] = []
    for member in sorted(constants, key=lambda each: (each.type.bits, each.bits)):
        least = groups[-1][0] if groups else None
        if (
            least
            and least.type == member.type
            and backend.is_immediate(signed(member.bits - least.bits, least.type.bits))
        ):
            groups[-1].append(member)
        else:
            groups.append([member])
    return groups


def _name(number: Constant) -> Local:
    return Local(number.type, f"{number.type} {number.bits}")
