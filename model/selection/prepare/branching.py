"""Instructions that become branches, since the work that they would do is seldom needed."""

from __future__ import annotations

from functools import partial
from itertools import takewhile

from iseldiff.model.ir.edits import tidy
from iseldiff.model.ir.function import Constant, Function, Instruction, Local, Value, constant
from iseldiff.model.ir.types import I1, I32, I64, Type
from iseldiff.model.known_bits.analysis import analyze
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.prepare.bodies import (
    Bodies,
    bodies_of,
    jump_to,
    split,
    with_bodies,
)
from iseldiff.model.selection.prepare.module import branch_weights
from iseldiff.model.selection.prepare.uses import Uses, has_any

_DIVISIONS = ("udiv", "sdiv", "urem", "srem")
_PREDICTABLE = 0.99


def branch_around_selects(function: Function, target: TargetLowering) -> Function:
    """optimizeSelectInst: a `select` that nearly always goes one way, or that has a costly operand."""
    if not target.is_predictable_select_expensive or not has_any(function, "select"):
        return function
    uses = Uses(function)
    for label, body in function.blocks:
        for index, first in enumerate(body):
            is_first = first.op == "select" and not (index and _chooses_alike(first, body[index - 1]))
            if is_first and _is_better_as_branch(uses, first):
                selects = list(takewhile(partial(_chooses_alike, first), body[index:]))
                return branch_around_selects(_branch_around(uses, label, index, selects), target)
    return function


def _chooses_alike(select: Instruction, other: Instruction) -> bool:
    return other.op == "select" and other.operands[0] == select.operands[0]


def _is_better_as_branch(uses: Uses, select: Instruction) -> bool:
    condition, *arms = select.operands
    if condition.type.lanes or "unpredictable" in dict(select.metadata):
        return False
    if (weights := branch_weights(select, uses.function)) and max(weights) > _PREDICTABLE * sum(weights):
        return True
    is_comparison = uses.definition(condition, "icmp", "fcmp") and uses.has_one_use(condition)
    return bool(is_comparison) and any(_costly(uses, each) for each in arms)


def _costly(uses: Uses, value: Value) -> Instruction | None:
    """sinkSelectOperand: its instruction, if only this select needs that and it is slow, though safe to run."""
    found = uses.definition(value, "fdiv", "frem")
    return found if found and uses.has_one_use(value) else None


def _branch_around(uses: Uses, label: str, index: int, selects: list[Instruction]) -> Function:
    name, condition = f"{label}.{index}", selects[0].operands[0]
    sunk = [[each for select in selects if (each := _costly(uses, select.operands[side]))] for side in (1, 2)]
    sides, end = (
        [f"{name}.true" if sunk[0] else label, f"{name}.false" if sunk[1] or not sunk[0] else label],
        f"{name}.end",
    )
    arms: dict[Value | None, tuple[Value, ...]] = {}
    for select in selects:
        arms[select.result] = tuple(
            arms[arm][side] if arm in arms else arm for side, arm in enumerate(select.operands[1:])
        )
    new = {side: [*own, jump_to(end)] for side, own in zip(sides, sunk) if side != label}
    new[end] = [Instruction("phi", each.result, arms[each.result], labels=tuple(sides)) for each in selects]
    bodies = split(bodies_of(uses.function), label, index + len(selects), new)
    frozen, goals = Local(I1, f"%{name} frozen"), tuple(end if side == label else side for side in sides)
    jump = Instruction("br", None, (frozen,), labels=goals, metadata=selects[0].metadata)
    bodies[label][index:] = Instruction("freeze", frozen, (condition,)), jump
    moved = {each.result for own in sunk for each in own}
    for home in bodies.keys() - new.keys() | {end}:
        bodies[home] = [each for each in bodies[home] if not each.result or each.result not in moved]
    return with_bodies(uses.function, bodies)


def bypass_slow_division(function: Function, target: TargetLowering) -> Function:
    """A division of 64 bits is slow, and its operands mostly fit into 32. So that is tested first."""
    if not target.bypasses_slow_division or not has_any(function, *_DIVISIONS):
        return function
    facts, bodies = analyze(function), bodies_of(function)
    for label, body in function.blocks:
        done: dict[tuple[str, tuple[Value, ...]], dict[str, Value]] = {}
        for division in body:
            if division.op not in _DIVISIONS or division.type != I64 or not division.result:
                continue
            if not all(isinstance(each, Local) for each in division.operands[1:]):
                continue
            known = [
                facts[each.name].bits if isinstance(each, Local) and each.name in facts else None
                for each in division.operands
            ]
            if any(bits and bits.ones >> 32 for bits in known) or _is_long(division.operands[0]):
                continue
            unsure = [
                each
                for each, bits in zip(division.operands, known)
                if isinstance(each, Local) and (not bits or bits.maximum >> 32)
            ]
            key = division.op[0], division.operands
            if key not in done and unsure:
                bodies, label, done[key] = _branch_on_size(bodies, label, division, unsure)
            if key in done:
                copy = Instruction("or", division.result, (done[key][division.op[1:]], constant(I64, 0)))
                bodies[label] = [copy if each is division else each for each in bodies[label]]
    return tidy(with_bodies(function, bodies))


def _is_long(value: Value) -> bool:
    return isinstance(value, Constant) and value.bits >> 32 > 0


def _branch_on_size(
    bodies: Bodies, label: str, division: Instruction, unsure: list[Local]
) -> tuple[Bodies, str, dict[str, Value]]:
    """Gives the blocks, the label of the rest of this one, and the quotient and the remainder."""
    assert division.result
    name, body = division.result.name, bodies[label]
    index = next(index for index, each in enumerate(body) if each is division)
    fast, slow, rest = (f"{label}.{name[1:]}.{each}" for each in ("fast", "slow", "rest"))
    new: Bodies = {fast: [], slow: [], rest: []}
    head: list[Instruction] = []

    def emit(block: list[Instruction], op: str, type_: Type, *operands: Value, labels: tuple[str, ...] = ()) -> Local:
        result = Local(type_, f"{name} {sum(map(len, (head, *new.values())))}")
        block.append(Instruction(op, result, operands, predicate="eq" * (op == "icmp"), labels=labels))
        return result

    either = emit(head, "or", I64, *unsure) if len(unsure) > 1 else unsure[0]
    fits = emit(head, "icmp", I1, emit(head, "and", I64, either, constant(I64, -1 << 32)), constant(I64, 0))
    head.append(Instruction("br", None, (fits,), labels=(fast, slow)))
    halves = [emit(new[fast], "trunc", I32, each) for each in division.operands[::-1]][::-1]
    results: dict[str, Value] = {}
    for kind in ("div", "rem"):
        short = emit(new[fast], "zext", I64, emit(new[fast], f"u{kind}", I32, *halves))
        long = emit(new[slow], division.op[0] + kind, I64, *division.operands)
        results[kind] = emit(new[rest], "phi", I64, short, long, labels=(fast, slow))
    new[fast].append(jump_to(rest))
    new[slow].append(jump_to(rest))
    bodies = split(bodies, label, index, new)
    bodies[label] += head
    return bodies, rest, results
