"""A function's blocks as lists, for the passes that change its control flow."""

from __future__ import annotations

from iseldiff.model.ir.function import Block, Function, Instruction, Value

Bodies = dict[str, list[Instruction]]


def bodies_of(function: Function) -> Bodies:
    return {label: list(body) for label, body in function.blocks}


def with_bodies(function: Function, bodies: Bodies) -> Function:
    return function._replace(blocks=tuple(Block(label, tuple(body)) for label, body in bodies.items()))


def jump_to(label: str) -> Instruction:
    return Instruction("br", None, (), labels=(label,))


def relabelled(instruction: Instruction, old: str, new: str) -> Instruction:
    return instruction._replace(labels=tuple(new if each == old else each for each in instruction.labels))


def incoming(phi: Instruction) -> dict[str, Value]:
    return dict(zip(phi.labels, phi.operands))


def inserted(bodies: Bodies, following: str, new: Bodies) -> Bodies:
    """Before the block `following`, or at the end."""
    labels = list(bodies)
    index = labels.index(following) if following else len(labels)
    return {label: (bodies | new)[label] for label in (*labels[:index], *new, *labels[index:])}


def split(bodies: Bodies, label: str, index: int, new: Bodies) -> Bodies:
    """The new blocks follow the block, and the last of them takes over its instructions from `index` on."""
    body, rest = bodies[label], [*new][-1]
    bodies[label], new[rest] = body[:index], new[rest] + body[index:]
    for successor in body[-1].labels:
        bodies[successor] = [relabelled(each, label, rest) if each.op == "phi" else each for each in bodies[successor]]
    return inserted(bodies, [*bodies, ""][list(bodies).index(label) + 1], new)
