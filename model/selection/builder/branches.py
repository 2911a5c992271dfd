"""Branches. One on `a && b` or `a || b` may become two, as in `SelectionDAGBuilder::FindMergedConditions`."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from iseldiff.model.ir.function import Constant, Instruction, Value
from iseldiff.model.selection.builder.block import BlockBuilder
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.emit.draft import DraftBlock
from iseldiff.model.selection.prepare.uses import Uses
from iseldiff.model.selection.rules.conditions import inverse

_MAX_DEPTH = 6  # of what a condition is computed from
# TCK_Latency, where it is not 1.
_LATENCIES = {"load": 4, "fcmp": 3, "call": 40, "udiv": 4, "sdiv": 4, "urem": 4, "srem": 4, "mul": 4, "phi": 0}
_LATENCIES |= dict.fromkeys(("trunc", "ptrtoint", "inttoptr", "bitcast", "freeze", "extractvalue", "getelementptr"), 0)
_LATENCIES |= dict.fromkeys(("fadd", "fsub", "fmul", "fdiv"), 3)


class _Case(NamedTuple):
    """CaseBlock: a branch that ends one machine block."""

    condition: Value
    comparison: Instruction | None  # behind the condition, if it is to be made in that block
    is_inverted: bool
    then: DraftBlock
    otherwise: DraftBlock
    block: DraftBlock


def comparison(b: BlockBuilder, instruction: Instruction, is_inverted: bool = False) -> Node:
    op, predicate = (
        ("setcc", instruction.predicate) if instruction.op == "icmp" else ("fsetcc", f"f{instruction.predicate}")
    )
    if predicate in ("ftrue", "ffalse"):
        return b.g.constant(1, (predicate == "ftrue") != is_inverted)
    return b.g.node(op, 1, *map(b.node, instruction.operands), value=inverse(predicate) if is_inverted else predicate)


def branch(b: BlockBuilder, condition: Node, then: DraftBlock, otherwise: DraftBlock) -> None:
    """visitSwitchCase: the jump that is taken is never to the next block."""
    if b.falls_into(then):
        condition, then, otherwise = b.g.op("xor", condition, 1), otherwise, then
    b.jump_if(condition, then)
    b.jump(otherwise, even_if_next=True)


def visit_branch(b: BlockBuilder, instruction: Instruction) -> None:
    blocks = [b.info.first_blocks[label] for label in instruction.labels]
    if not instruction.operands:
        b.jump(blocks[0])
        return
    [condition], uses = instruction.operands, b.info.uses
    cases = [_Case(condition, None, False, blocks[0], blocks[1], b.block)]
    op, operands = _logic(uses, condition)
    if op and uses.has_one_use(condition) and not _stay_together(b, instruction, op, *operands):
        merged = _merged_conditions(b, cases[0], op)
        if _is_one_comparison(merged):
            b.info.draft.remove_block(merged[1].block)
        else:
            cases = merged
    for case in cases[1:]:
        for value in case.comparison.operands if case.comparison else (case.condition,):
            b.export(value)
        b.pending.append((case.block, partial(_visit_case, case=case)))
    _visit_case(b, cases[0])


def _visit_case(b: BlockBuilder, case: _Case) -> None:
    if case.comparison:
        condition = comparison(b, case.comparison, case.is_inverted)
    else:
        condition = b.g.op("xor", b.node(case.condition), int(case.is_inverted))
    branch(b, condition, case.then, case.otherwise)


def _logic(uses: Uses, value: Value) -> tuple[str, tuple[Value, ...]]:
    """An `and` or an `or` with its operands, even where a `select` spells it."""
    if found := uses.definition(value, "and", "or"):
        return found.op, found.operands
    if found := uses.definition(value, "select"):
        condition, then, otherwise = found.operands
        if otherwise == Constant(value.type, 0):
            return "and", (condition, then)
        if then == Constant(value.type, 1):
            return "or", (condition, otherwise)
    return "", ()


def _merged_conditions(b: BlockBuilder, case: _Case, op: str) -> list[_Case]:
    uses, value = b.info.uses, case.condition

    def is_here(each: Value) -> bool:
        return uses.block_of(each) in (None, b.block.origin)

    inversion = uses.definition(value, "xor")
    is_inversion = inversion and inversion.operands[1] == Constant(value.type, 1) and uses.has_one_use(value)
    if inversion and is_inversion and is_here(inversion.operands[0]):
        return _merged_conditions(
            b, case._replace(condition=inversion.operands[0], is_inverted=not case.is_inverted), op
        )
    own, operands = _logic(uses, value)
    if (
        not own
        or (own == op) == case.is_inverted
        or not uses.has_one_use(value)
        or not all(map(is_here, (value, *operands)))
    ):
        return [case._replace(comparison=uses.definition(value, "icmp", "fcmp"))]
    draft = b.info.draft
    second = draft.new_block(b.block.origin, before=draft.after(case.block))
    first = case._replace(otherwise=second) if op == "or" else case._replace(then=second)
    return [
        *_merged_conditions(b, first._replace(condition=operands[0]), op),
        *_merged_conditions(b, case._replace(condition=operands[1], block=second), op),
    ]


def _is_one_comparison(cases: list[_Case]) -> bool:
    """ShouldEmitAsBranches: the combines will join two comparisons of the same values, or two tests for zero."""
    if len(cases) != 2 or not (first := cases[0].comparison) or not (second := cases[1].comparison):
        return False
    if second.operands in (first.operands, first.operands[::-1]):
        return True
    if first.op != "icmp" or not first.operands[1] == second.operands[1] == Constant(first.operands[1].type, 0):
        return False
    wanted = "eq" if cases[0].then is cases[1].block else "ne"
    return all(
        (inverse(each.predicate) if case.is_inverted else each.predicate) == wanted
        for each, case in zip((first, second), cases)
    )


def _stay_together(b: BlockBuilder, jump: Instruction, op: str, left: Value, right: Value) -> bool:
    """shouldKeepJumpConditionsTogether: whether what only the second condition needs is cheaper than a branch."""
    uses = b.info.uses
    if "unpredictable" in dict(jump.metadata):
        return True
    predicates = tuple(each.predicate if (each := uses.definition(side, "icmp")) else "" for side in (left, right))
    if not (allowed := b.target.jump_condition_merging_cost(op, predicates)):
        return False
    first, second = b.info.probabilities.of_edges(b.block.origin)
    if (first if op == "and" else second) > 0.8:  # LLVM takes this to mean that the first condition mostly decides
        return False
    shared: dict[Value, Instruction] = {}
    needed: dict[Value, Instruction] = {}
    _collect(uses, left, shared, {}, 0)
    if not _collect(uses, right, needed, shared, 0):
        return False
    for _ in range(_MAX_DEPTH):
        inside = {*needed, jump.operands[0]}
        wanted_anyway = (each for each in needed if any(user.result not in inside for user in uses.users(each)))
        if (dropped := next(wanted_anyway, None)) is None:
            break
        del needed[dropped]
    return sum(_LATENCIES.get(each.op, 1) for each in needed.values()) <= allowed


def _collect(
    uses: Uses, value: Value, found: dict[Value, Instruction], others: dict[Value, Instruction], depth: int
) -> bool:
    """The instructions behind a value. False if they go too deep."""
    if depth >= _MAX_DEPTH:
        return False
    if not (instruction := uses.definition(value)) or value in others or value in found:
        return True
    found[value] = instruction
    return all(_collect(uses, operand, found, others, depth + 1) for operand in instruction.operands)
