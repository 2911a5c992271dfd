"""Blocks that loops need, and blocks that can go."""

from __future__ import annotations

from iseldiff.model.ir.edits import substitute, tidy
from iseldiff.model.ir.function import Function, Instruction, Value
from iseldiff.model.selection.prepare.bodies import (
    Bodies,
    bodies_of,
    incoming,
    inserted,
    jump_to,
    relabelled,
    with_bodies,
)
from iseldiff.model.selection.prepare.uses import Uses


def add_preheaders(function: Function) -> Function:
    """LoopSimplify: a loop is entered from a block that leads nowhere else. Here, only if it has one way in."""
    uses, bodies = Uses(function), bodies_of(function)
    for header, loop in uses.loops.items():
        outside = [label for label in uses.predecessors[header] if label not in loop]
        if len(outside) == 1 and len(bodies[outside[0]][-1].labels) > 1:
            [source], preheader = outside, f"{header}.preheader"
            bodies[source][-1] = relabelled(bodies[source][-1], header, preheader)
            bodies[header] = [
                relabelled(each, source, preheader) if each.op == "phi" else each for each in bodies[header]
            ]
            bodies = inserted(bodies, header, {preheader: [jump_to(header)]})
    return with_bodies(function, bodies)


def eliminate_empty_blocks(function: Function, at_any_cost: bool = False) -> Function:
    """eliminateMostlyEmptyBlocks, for those that only jump, unless a phi needs them to tell its values apart."""
    for label, (*before, jump) in function.blocks[1:]:
        if jump.op != "br" or jump.operands or any(each.op != "phi" for each in before):
            continue
        uses, bodies = Uses(function), bodies_of(function)
        *own, jump = bodies[label]
        [goal], sources = jump.labels, uses.predecessors[label]
        phis = [each for each in bodies[goal] if each.op == "phi"]
        is_preheader = goal in uses.loops and label not in uses.loops[goal]
        if goal == label or (is_preheader and (len(sources) > 1 or len(bodies[sources[0]][-1].labels) > 1)):
            continue
        passed_on = [incoming(phi)[label] for phi in phis]
        if any(len(uses.users(each.result)) != passed_on.count(each.result) for each in own if each.result):
            continue
        choices: dict[Value | None, dict[str, Value]] = {each.result: incoming(each) for each in own}
        arriving = [choices.get(value) or dict.fromkeys(sources, value) for value in passed_on]
        if any(incoming(phi).get(each, new[each]) != new[each] for phi, new in zip(phis, arriving) for each in sources):
            continue
        may_stay = not at_any_cost and phis and not own and len(set(sources)) == 1
        if may_stay and _is_rare_case(bodies, sources[0], label, phis):
            continue
        for source in sources:
            bodies[source][-1] = relabelled(bodies[source][-1], label, goal)
        for index, (phi, new) in enumerate(zip(phis, arriving)):
            kept = [(place, value) for place, value in zip(phi.labels, phi.operands) if place != label]
            labels, operands = zip(*kept, *((source, new[source]) for source in sources))
            bodies[goal][index] = phi._replace(labels=labels, operands=operands)
        del bodies[label]
        function = with_bodies(function, bodies)
    return function


def _is_rare_case(bodies: Bodies, source: str, label: str, phis: list[Instruction]) -> bool:
    """isMergingEmptyBlockProfitable: its copies would move in front of a switch that mostly goes elsewhere."""
    switch = bodies[source][-1]
    alike = {place for place in phis[0].labels if all(values[place] == values[label] for values in map(incoming, phis))}
    edges = sum(each in alike and len(bodies[each]) == 1 for each in switch.labels)
    return switch.op == "switch" and source not in alike and len(switch.labels) > 2 * edges


def duplicate_returns(function: Function) -> Function:
    """dupRetToEnableTailCallOpts: a call that only jumps on to a return gets a return of its own."""
    uses, bodies = Uses(function), bodies_of(function)
    for label, body in function.blocks:
        *before, ret = [each for each in body if each.kind != "llvm.lifetime.end"]
        if ret.op != "ret" or [each.result for each in before] not in ([], list(ret.operands)):
            continue
        phi = before[0] if before else None
        for source in uses.predecessors[label] if not phi or phi.op == "phi" else ():
            *earlier, jump = bodies[source]
            if jump.op != "br" or jump.operands or not earlier or earlier[-1].site.tail != "tail":
                continue
            call, values = earlier[-1], (incoming(phi)[source],) if phi else ret.operands
            gives_first = call.kind in ("llvm.memcpy", "llvm.memmove", "llvm.memset") and values == call.arguments[:1]
            if values == (call.result,) or ((not values or gives_first) and not uses.users(call.result)):
                bodies[source][-1] = ret._replace(operands=values)
    return _without_plain_phis(tidy(with_bodies(function, bodies)))


def _without_plain_phis(function: Function) -> Function:
    """simplifyPHINode: a phi that has only one value besides its own is that value."""
    while True:
        for phi in function.instructions():
            if phi.op == "phi" and phi.result and len(values := {*phi.operands} - {phi.result}) == 1:
                function = substitute(function, {phi.result.name: values.pop()})
                break
        else:
            return function
