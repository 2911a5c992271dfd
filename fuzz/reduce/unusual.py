"""What makes a function or a configuration unusual at sight, and the edits that may take that away."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from iseldiff.fuzz.cases.relevance import EXPERIMENTAL, ORDINARY, UNUSUAL, Relevance
from iseldiff.model.ir.edits import with_operand
from iseldiff.model.ir.function import Aggregate, Function, Local, Parameter, Symbol, Value, constant, leaves
from iseldiff.model.ir.types import I8, Type, integer, is_plain, vector
from iseldiff.oracles.configuration import Configuration

ORDINARY_WIDTHS = (1, 8, 16, 32, 64, 128)
SELECTOR_NAMES = {"dag": "SelectionDAG", "fast": "FastISel", "global": "GlobalISel"}

# Where front ends write `poison` for an operand that they are about to overwrite, or do not read.
_PLACEHOLDERS = {("insertelement", 0), ("insertvalue", 0), ("shufflevector", 1)}
_WIDTH_OR_LANES = re.compile(r"(?<![\w%@.])i(\d+)\b|<(?:vscale x )?(\d+) x ")


def default_selector(target: str, opt: int) -> str:
    """The one that `llc` picks. A target without FastISel gets SelectionDAG under that name."""
    return "dag" if opt else "global" if target == "aarch64" else "fast"


def is_default(configuration: Configuration) -> bool:
    return configuration.selector == default_selector(configuration.target, configuration.opt)


def is_experimental(configuration: Configuration) -> bool:
    target, selector, opt = configuration[:3]
    return (selector, target) == ("global", "x86_64") or (selector == "fast" and opt > 0)


def defaults_near(own: Configuration) -> list[Configuration]:
    """What `llc` picks with and without optimization, the nearer first."""
    both = (own._replace(selector=default_selector(own.target, opt), opt=opt) for opt in (own.opt or 2, 0))
    return sorted(both, key=lambda each: (each.selector != own.selector, each.opt != own.opt))


@lru_cache(4096)
def is_ordinary_type(type_: Type) -> bool:
    if not type_.bits:
        return all(map(is_ordinary_type, type_.members))
    return type_.lanes.bit_count() <= 1 and (type_.kind != "int" or type_.bits in ORDINARY_WIDTHS)


def unusual_types(program: Function) -> list[Type]:
    """Those that front ends do not emit, in the order in which they appear."""
    types: list[Type] = []
    for function in (program, *program.module.functions):
        types += (function.returns, *(each.value.type for each in function.parameters))
        types += (value.type for each in function.instructions() for value in (each, *each.operands))
    return [each for each in dict.fromkeys(types) if not is_ordinary_type(each)]


def at_sight(ir: str, configuration: Configuration) -> Relevance:
    """The most that a finding can be as it stands, without a compile."""
    types = (integer(int(bits)) if bits else vector(int(lanes), I8) for bits, lanes in set(_WIDTH_OR_LANES.findall(ir)))
    if is_default(configuration) and all(map(is_ordinary_type, types)):
        return ORDINARY
    return EXPERIMENTAL if is_experimental(configuration) else UNUSUAL


def _is_poison(value: Value) -> bool:
    return isinstance(value, Symbol) and value.text in ("poison", "undef")


def spells_poison(program: Function) -> bool:
    """Whether it has `poison` or `undef` as more than a placeholder."""
    return any(
        (each.op, at) not in _PLACEHOLDERS and any(map(_is_poison, leaves(operand)))
        for function in program.definitions
        for each in function.instructions()
        for at, operand in enumerate(each.operands)
    )


def with_zero_for_poison(program: Function) -> Function:
    def filled(value: Value) -> Value:
        if isinstance(value, Aggregate):
            return value._replace(elements=tuple(map(filled, value.elements)))
        if not _is_poison(value):
            return value
        return constant(value.type, 0) if is_plain(value.type) else Symbol(value.type, "zeroinitializer")

    return program.throughout(
        lambda function: function.rewrite(lambda each: (each._replace(operands=tuple(map(filled, each.operands))),))
    )


def harder_to_fold(program: Function) -> Iterator[tuple[Function, dict[str, str]]]:
    """Forms that the optimizer can do less with, each with the old parameter that each new one copies.

    Reduction leaves such things as `xor %a, %a` and a callee of one line, which no optimizer lets stand.
    """
    apart, copies = _with_a_parameter_for_each_use(program)
    if copies:
        yield apart, copies
    if len(program.definitions) > 1:
        callees = tuple(map(_out_of_line, program.module.functions))
        yield program._replace(module=program.module._replace(functions=callees)), {}


def _out_of_line(function: Function) -> Function:
    is_decided = not function.blocks or {"noinline", "alwaysinline"} & set(function.attributes)
    return function if is_decided else function._replace(attributes=("noinline", *function.attributes))


def _with_a_parameter_for_each_use(function: Function) -> tuple[Function, dict[str, str]]:
    numbers = {each.value: each for each in function.parameters if each.value.type.kind in ("int", "float")}
    used: set[Local] = set()
    added: list[Parameter] = []
    copies: dict[str, str] = {}
    blocks = []
    for block in function.blocks:
        body = list(block.instructions)
        for index, instruction in enumerate(block.instructions):
            for at, operand in enumerate(instruction.operands):
                if not isinstance(operand, Local) or operand not in numbers or instruction.op == "phi":
                    continue
                if operand in used:
                    added.append(numbers[operand]._replace(value=Local(operand.type, f"%copy.{len(added)}")))
                    copies[added[-1].value.name] = operand.name
                    body[index] = with_operand(body[index], at, added[-1].value)
                used.add(operand)
        blocks.append(block._replace(instructions=tuple(body)))
    return function._replace(parameters=(*function.parameters, *added), blocks=tuple(blocks)), copies
