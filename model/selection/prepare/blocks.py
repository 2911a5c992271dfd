"""The changes to the control flow."""

from __future__ import annotations

from iseldiff.model.ir.edits import substitute, tidy
from iseldiff.model.ir.function import Block, Constant, Function, Instruction, Local, Value, constant
from iseldiff.model.ir.types import I1, I32, I64, Type
from iseldiff.model.known_bits.analysis import analyze
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.prepare.uses import Uses

Bodies = dict[str, list[Instruction]]

_DIVISIONS = ("udiv", "sdiv", "urem", "srem")


def _bodies(function: Function) -> Bodies:
    return {label: list(body) for label, body in function.blocks}


def _with(function: Function, bodies: Bodies) -> Function:
    return function._replace(blocks=tuple(Block(label, tuple(body)) for label, body in bodies.items()))


def _jump(label: str) -> Instruction:
    return Instruction("br", None, (), labels=(label,))


def _relabelled(instruction: Instruction, old: str, new: str) -> Instruction:
    return instruction._replace(labels=tuple(new if each == old else each for each in instruction.labels))


def _incoming(phi: Instruction) -> dict[str, Value]:
    return dict(zip(phi.labels, phi.operands))


def _inserted(bodies: Bodies, following: str, new: Bodies) -> Bodies:
    """Before the block `following`, or at the end."""
    labels = list(bodies)
    index = labels.index(following) if following else len(labels)
    return {label: (bodies | new)[label] for label in (*labels[:index], *new, *labels[index:])}


def add_preheaders(function: Function) -> Function:
    """LoopSimplify: a loop is entered from a block that leads nowhere else. Here, only if it has one way in."""
    uses, bodies = Uses(function), _bodies(function)
    for header, loop in uses.loops.items():
        outside = [label for label in uses.predecessors[header] if label not in loop]
        if len(outside) == 1 and len(bodies[outside[0]][-1].labels) > 1:
            [source], preheader = outside, f"{header}.preheader"
            bodies[source][-1] = _relabelled(bodies[source][-1], header, preheader)
            bodies[header] = [
                _relabelled(each, source, preheader) if each.op == "phi" else each for each in bodies[header]
            ]
            bodies = _inserted(bodies, header, {preheader: [_jump(header)]})
    return _with(function, bodies)


def eliminate_empty_blocks(function: Function, at_any_cost: bool = False) -> Function:
    """eliminateMostlyEmptyBlocks, for those that only jump, unless a phi needs them to tell its values apart."""
    for label, (*before, jump) in function.blocks[1:]:
        if jump.op != "br" or jump.operands or any(each.op != "phi" for each in before):
            continue
        uses, bodies = Uses(function), _bodies(function)
        *own, jump = bodies[label]
        [goal], sources = jump.labels, uses.predecessors[label]
        phis = [each for each in bodies[goal] if each.op == "phi"]
        is_preheader = goal in uses.loops and label not in uses.loops[goal]
        if goal == label or (is_preheader and (len(sources) > 1 or len(bodies[sources[0]][-1].labels) > 1)):
            continue
        passed_on = [_incoming(phi)[label] for phi in phis]
        if any(len(uses.users(each.result)) != passed_on.count(each.result) for each in own if each.result):
            continue
        choices: dict[Value | None, dict[str, Value]] = {each.result: _incoming(each) for each in own}
        arriving = [choices.get(value) or dict.fromkeys(sources, value) for value in passed_on]
        if any(
            _incoming(phi).get(each, new[each]) != new[each] for phi, new in zip(phis, arriving) for each in sources
        ):
            continue
        may_stay = not at_any_cost and phis and not own and len(set(sources)) == 1
        if may_stay and _is_rare_case(bodies, sources[0], label, phis):
            continue
        for source in sources:
            bodies[source][-1] = _relabelled(bodies[source][-1], label, goal)
        for index, (phi, new) in enumerate(zip(phis, arriving)):
            kept = [(place, value) for place, value in zip(phi.labels, phi.operands) if place != label]
            labels, operands = zip(*kept, *((source, new[source]) for source in sources))
            bodies[goal][index] = phi._replace(labels=labels, operands=operands)
        del bodies[label]
        function = _with(function, bodies)
    return function


def _is_rare_case(bodies: Bodies, source: str, label: str, phis: list[Instruction]) -> bool:
    """isMergingEmptyBlockProfitable: its copies would move in front of a switch that mostly goes elsewhere."""
    switch = bodies[source][-1]
    alike = {
        place for place in phis[0].labels if all(values[place] == values[label] for values in map(_incoming, phis))
    }
    edges = sum(each in alike and len(bodies[each]) == 1 for each in switch.labels)
    return switch.op == "switch" and source not in alike and len(switch.labels) > 2 * edges


def duplicate_returns(function: Function) -> Function:
    """dupRetToEnableTailCallOpts: a call that only jumps on to a return gets a return of its own."""
    uses, bodies = Uses(function), _bodies(function)
    for label, body in function.blocks:
        *before, ret = [each for each in body if each.kind != "llvm.lifetime.end"]
        if ret.op != "ret" or [each.result for each in before] not in ([], list(ret.operands)):
            continue
        phi = before[0] if before else None
        for source in uses.predecessors[label] if not phi or phi.op == "phi" else ():
            *earlier, jump = bodies[source]
            if jump.op != "br" or jump.operands or not earlier or earlier[-1].site.tail != "tail":
                continue
            call, values = earlier[-1], (_incoming(phi)[source],) if phi else ret.operands
            gives_first = call.kind in ("llvm.memcpy", "llvm.memmove", "llvm.memset") and values == call.arguments[:1]
            if values == (call.result,) or ((not values or gives_first) and not uses.users(call.result)):
                bodies[source][-1] = ret._replace(operands=values)
    return _without_plain_phis(tidy(_with(function, bodies)))


def _without_plain_phis(function: Function) -> Function:
    """simplifyPHINode: a phi that has only one value besides its own is that value."""
    while True:
        for phi in function.instructions():
            if phi.op == "phi" and phi.result and len(values := {*phi.operands} - {phi.result}) == 1:
                function = substitute(function, {phi.result.name: values.pop()})
                break
        else:
            return function


def bypass_slow_division(function: Function, target: TargetLowering) -> Function:
    """A division of 64 bits is slow, and its operands mostly fit into 32. So that is tested first."""
    if not target.bypasses_slow_division or not any(each.op in _DIVISIONS for each in function.instructions()):
        return function
    facts, bodies = analyze(function), _bodies(function)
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
    return tidy(_with(function, bodies))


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
    head = bodies[label] = body[:index]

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
    new[fast].append(_jump(rest))
    new[slow].append(_jump(rest))
    new[rest] += body[index:]
    for successor in body[-1].labels:
        bodies[successor] = [_relabelled(each, label, rest) if each.op == "phi" else each for each in bodies[successor]]
    following = [*bodies, ""][list(bodies).index(label) + 1]
    return _inserted(bodies, following, new), rest, results
