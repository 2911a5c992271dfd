"""Which of two functions is the plainer, and plain names for the one that is kept."""

from __future__ import annotations

from functools import lru_cache
from string import ascii_lowercase

from iseldiff.model.ir.function import Aggregate, Constant, Function, Instruction, Local, Value
from iseldiff.model.ir.types import Type
from iseldiff.oracles.execution.witness import Witness

PLAIN_OPERATIONS = ("add", "and", "xor", "or", "sub", "zext", "fadd")  # plainest first; then all the others
PLAIN_PREDICATES = ("", "eq", "oeq", "ne", "ult", "slt", "olt")
_PLAIN_WIDTHS = (32, 64, 8, 16, 1, 128)


def _rank(order: tuple[object, ...], item: object) -> int:
    return order.index(item) if item in order else len(order)


@lru_cache(4096)
def type_complexity(type_: Type) -> int:
    if not type_.bits:
        return 4 + sum(map(type_complexity, type_.members)) if type_.members else 0
    scalar = 1 + _rank(_PLAIN_WIDTHS, type_.bits) + (type_.bits not in _PLAIN_WIDTHS) * (4 + type_.bits // 16)
    odd_lanes = type_.lanes == 1 or type_.lanes.bit_count() > 1
    return scalar + 8 * (type_.kind == "float") + (20 + 2 * type_.lanes + 20 * odd_lanes if type_.lanes else 0)


def _value_complexity(value: Value) -> int:
    if isinstance(value, Constant):
        return 1 + abs(value.signed).bit_length()
    if isinstance(value, Aggregate):
        return sum(map(_value_complexity, dict.fromkeys(value.elements)))
    return 0 if isinstance(value, Local) else 200


def complexity(function: Function) -> tuple[int, ...]:
    """Every accepted step lowers this, so reduction ends."""
    instructions = list(function.instructions())
    operands = [operand for each in instructions for operand in each.operands]
    return (
        len(instructions),
        sum(each.op in ("load", "store", "phi", "call", "verbatim") for each in instructions),
        len(operands),
        sum(type_complexity(each.type) for each in operands),
        sum(_rank(PLAIN_OPERATIONS, each.op) + _rank(PLAIN_PREDICATES, each.predicate) for each in instructions),
        sum(len(each.flags) + len(each.metadata) + len(each.attributes) for each in instructions)
        + sum(len(each.attributes) for each in function.parameters)
        + len(function.attributes + function.return_attributes),
        sum(map(_value_complexity, operands)),
        sum(1 + type_complexity(each.value.type) for each in function.parameters),
    )


def renamed(function: Function, witness: Witness | None) -> tuple[Function, Witness | None]:
    """Parameters become %a, %b, ... and results %v1, %v2, ..."""
    parameters = [each.value.name for each in function.parameters]
    results = [each.result.name for each in function.instructions() if each.result]
    names = {name: f"%{ascii_lowercase[index] if index < 26 else f'a{index}'}" for index, name in enumerate(parameters)}
    names |= {name: f"%v{number}" for number, name in enumerate(results, 1)}
    labels = {block.label: f"block{index}" if index else "entry" for index, block in enumerate(function.blocks)}

    def local(value: Local) -> Local:
        return value._replace(name=names[value.name])

    def change(each: Instruction) -> tuple[Instruction]:
        operands = tuple(local(value) if isinstance(value, Local) else value for value in each.operands)
        targets = tuple(labels[label] for label in each.labels)
        return (each._replace(result=each.result and local(each.result), operands=operands, labels=targets),)

    function = function.rewrite(change)
    function = function._replace(
        parameters=tuple(each._replace(value=local(each.value)) for each in function.parameters),
        blocks=tuple(block._replace(label=labels[block.label]) for block in function.blocks),
    )
    if witness:
        witness = witness._replace(arguments={names[name]: witness.arguments[name] for name in parameters})
    return function, witness
