"""The parts of `SimplifyCFG` that a short `if` or `switch` meets. Optimized IR has mostly been through them."""

from __future__ import annotations

from iseldiff.model.ir.edits import straighten, substitute, tidy
from iseldiff.model.ir.function import Block, Function, Instruction, Local
from iseldiff.model.ir.types import I1
from iseldiff.model.selection.prepare.blocks import eliminate_empty_blocks
from iseldiff.model.selection.prepare.editing import Editor
from iseldiff.model.selection.prepare.uses import Uses

MAX_SPECULATED, MAX_SELECTS = 4, 3

_CHEAP = "add sub mul and or xor shl lshr ashr icmp select zext sext trunc fadd fsub fmul fneg fcmp"
_SAFE_TO_SPECULATE = frozenset([*_CHEAP.split(), "fpext", "fptrunc", "smin", "smax", "umin", "umax"])
_COMMON_RETURN = "common.ret"


def fold_terminators(function: Function) -> Function:
    """ConstantFoldTerminator: a case that leads where the default does is none, and a single case is a branch."""
    editor = Editor(function, "case")
    for _, (*_, switch) in function.blocks:
        if switch.op != "switch" and not (switch.op == "br" and switch.operands and len(set(switch.labels)) == 1):
            continue
        (value, *numbers), (default, *goals) = switch.operands, switch.labels
        match [case for case in zip(numbers, goals) if case[1] != default]:
            case []:
                editor.replace(switch, Instruction("br", None, (), labels=(default,)))
            case [(number, goal)]:
                test = Instruction("icmp", is_equal := editor.local(I1), (value, number), predicate="eq")
                editor.replace(switch, test, Instruction("br", None, (is_equal,), labels=(goal, default)))
            case cases if len(cases) < len(numbers):
                kept, targets = zip(*cases)
                editor.replace(switch, switch._replace(operands=(value, *kept), labels=(default, *targets)))
    return tidy(editor.result())


def simplify_cfg(function: Function) -> Function:
    function = straighten(fold_terminators(eliminate_empty_blocks(_merge_returns(function), at_any_cost=True)))
    while folded := _fold_two_entry_phis(function):
        function = straighten(tidy(folded))
    return function


def _merge_returns(function: Function) -> Function:
    """tailMergeBlocksWithSimilarFunctionTerminators"""
    returns = {label: body[-1] for label, body in function.blocks if body[-1].op == "ret"}
    if len(returns) < 2 or function.blocks[0].label in returns or _COMMON_RETURN in dict(function.blocks):
        return function
    values = tuple(value for ret in returns.values() for value in ret.operands)
    result = (Local(function.returns, "%common return"),) if values else ()
    phis = [Instruction("phi", each, values, labels=tuple(returns)) for each in result]
    jump = Instruction("br", None, (), labels=(_COMMON_RETURN,))
    blocks = function.rewrite(lambda each: (jump if each.op == "ret" else each,)).blocks
    common = Block(_COMMON_RETURN, (*phis, Instruction("ret", None, result)))
    first = next(index for index, block in enumerate(blocks) if block.label in returns)
    return function._replace(blocks=(*blocks[:first], common, *blocks[first:]))


def _fold_two_entry_phis(function: Function) -> Function | None:
    """foldTwoEntryPHINode, for the first `if` whose arms are cheap enough to run both."""
    uses = Uses(function)
    for label, (*before, branch) in function.blocks:
        if branch.op != "br" or len(set(branch.labels)) != 2:
            continue
        arms = [each for each in branch.labels if _is_arm(uses, each)]
        join, *others = {uses.bodies[each][-1].labels[0] if each in arms else each for each in branch.labels}
        if others or join == label or len(uses.predecessors[join]) != 2:
            continue
        speculated = [each for arm in arms for each in uses.bodies[arm][:-1]]
        phis = [each for each in uses.bodies[join] if each.op == "phi"]
        if sum(each.op != "trunc" for each in speculated) > MAX_SPECULATED or len(phis) > MAX_SELECTS:
            continue
        ways = [each if each in arms else label for each in branch.labels]
        picked = {phi: [phi.operands[phi.labels.index(way)] for way in ways] for phi in phis}
        selects = [Instruction("select", phi.result, (*branch.operands, *pair)) for phi, pair in picked.items()]
        changed = {
            label: (*before, *speculated, *selects, Instruction("br", None, (), labels=(join,))),
            join: uses.bodies[join][len(phis) :],
        }
        blocks = tuple(Block(own, changed.get(own, body)) for own, body in function.blocks)
        alike = {phi.result.name: one for phi, (one, other) in picked.items() if phi.result and one == other}
        return substitute(function._replace(blocks=blocks), alike)
    return None


def _is_arm(uses: Uses, label: str) -> bool:
    *body, jump = uses.bodies[label]
    is_plain = len(uses.predecessors[label]) == 1 and jump.op == "br" and not jump.operands
    return is_plain and all(each.op in _SAFE_TO_SPECULATE for each in body)
