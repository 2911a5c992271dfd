"""Changes to a function that keep it valid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from iseldiff.model.ir.flow import reverse_postorder
from iseldiff.model.ir.function import CALLS, Block, Function, Instruction, Local, Symbol, Value
from iseldiff.model.ir.operations import OPERATIONS, Shape

_EFFECTS = ("verbatim", "va_arg", *CALLS)


def with_operand(instruction: Instruction, position: int, value: Value) -> Instruction:
    operands = instruction.operands
    return instruction._replace(operands=(*operands[:position], value, *operands[position + 1 :]))


def changeable_operands(instruction: Instruction) -> Sequence[int]:
    """The positions where any value of the right type may stand."""
    count = len(instruction.operands)
    if instruction.op == "verbatim":
        return range(count)
    if instruction.op in CALLS:  # an intrinsic or inline assembly may insist on a constant
        may_insist = instruction.callee.startswith("@llvm.") or isinstance(instruction.operands[0], Symbol)
        return [at for at, each in enumerate(instruction.arguments, 1) if not may_insist or type(each) is Local]
    if signature := OPERATIONS[instruction.op].signature:
        return [at for at in range(count) if at not in signature.immediates]
    if instruction.op == "switch" or OPERATIONS[instruction.op].shape is Shape.SWITCHED:
        return range(1)
    return range(min(count, 2)) if instruction.op in ("shufflevector", "getelementptr") else range(count)


def values_before(function: Function, place: Instruction) -> list[Local]:
    """Results that are surely there when the instruction runs: those of the entry block, and of its own."""
    own = next(block for block in function.blocks if any(each is place for each in block.instructions))
    earlier = [*(function.blocks[0].instructions[:-1] if own is not function.blocks[0] else ()), *own.instructions]
    end = next(index for index, each in enumerate(earlier) if each is place)
    return [each.result for each in earlier[:end] if each.result]


def substitute(function: Function, values: Mapping[str, Value]) -> Function:
    """Put values in the place of the results or parameters with these names. The results' instructions go."""

    def change(instruction: Instruction) -> tuple[Instruction, ...]:
        if instruction.result and instruction.result.name in values:
            return ()
        operands = tuple([values.get(v.name, v) if type(v) is Local else v for v in instruction.operands])
        return (instruction if operands == instruction.operands else instruction._replace(operands=operands),)

    return function.rewrite(change)


def with_locals_renamed(function: Function, names: Mapping[str, str], labels: Mapping[str, str]) -> Function:
    def local(value: Local) -> Local:
        return value._replace(name=names[value.name])

    def change(each: Instruction) -> tuple[Instruction]:
        operands = tuple(local(value) if isinstance(value, Local) else value for value in each.operands)
        targets = tuple(labels.get(label, label) for label in each.labels)
        return (each._replace(result=each.result and local(each.result), operands=operands, labels=targets),)

    return function._replace(
        parameters=tuple(each._replace(value=local(each.value)) for each in function.parameters),
        blocks=tuple(Block(labels.get(label, label), body) for label, body in function.rewrite(change).blocks),
    )


def tidy(function: Function) -> Function:
    """Without unreachable blocks, and without instructions whose results nothing needs."""
    if len(function.blocks) > 1:
        function = _without_lost_edges(function)
    definitions = {each.result.name: each for each in function.instructions() if each.result}
    unread, live = [each for each in function.instructions() if _has_effect(each)], set()
    while unread:
        for operand in unread.pop().operands:
            if type(operand) is Local and operand.name in definitions and operand.name not in live:
                live.add(operand.name)
                unread.append(definitions[operand.name])
    return function.rewrite(
        lambda each: (each,) if _has_effect(each) or (each.result and each.result.name in live) else ()
    )


def _has_effect(instruction: Instruction) -> bool:
    return (
        not instruction.result
        or instruction.op in _EFFECTS
        or bool(instruction.ordering)
        or "volatile" in instruction.flags
    )


def _without_lost_edges(function: Function) -> Function:
    reachable = {block.label for block in reverse_postorder(function)}
    blocks = [block for block in function.blocks if block.label in reachable]
    sources: dict[str, list[str]] = {block.label: [] for block in blocks}
    for block in blocks:
        for label in block.successors:
            sources[label].append(block.label)

    def repaired(phi: Instruction, label: str) -> Instruction:
        if phi.op != "phi" or sorted(phi.labels) == sorted(sources[label]):
            return phi
        incoming = dict(zip(phi.labels, phi.operands))
        return phi._replace(operands=tuple(incoming[each] for each in sources[label]), labels=tuple(sources[label]))

    return function._replace(
        blocks=tuple(Block(label, tuple(repaired(each, label) for each in body)) for label, body in blocks)
    )


def straighten(function: Function) -> Function:
    """Join each block to the one before it, where nothing else leads to it and that one leads nowhere else."""
    if len(function.blocks) == 1:
        return function
    entered = Counter(label for block in function.blocks for label in block.successors)
    bodies = {label: list(body) for label, body in function.blocks}
    owners: dict[str, str] = {}  # the block that each joined block is now part of
    values: dict[str, Value] = {}  # what each phi of a joined block stands for
    for label, _ in reverse_postorder(function):
        body = bodies.get(label, [])
        while body and body[-1].op == "br" and not body[-1].operands and entered[body[-1].labels[0]] == 1:
            [following] = body.pop().labels
            owners[following] = label
            body += bodies.pop(following)
            for phi in body:
                if phi.op == "phi" and phi.result and len(phi.operands) == 1:
                    [value] = phi.operands
                    values[phi.result.name] = values.get(value.name, value) if isinstance(value, Local) else value
    joined = function._replace(blocks=tuple(Block(label, tuple(body)) for label, body in bodies.items()))
    joined = joined.rewrite(lambda each: (each._replace(labels=tuple(owners.get(at, at) for at in each.labels)),))
    return substitute(joined, values)
