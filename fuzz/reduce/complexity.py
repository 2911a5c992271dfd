"""Which of two functions is the plainer, and plain names for the one that is kept."""

from __future__ import annotations

from functools import lru_cache
from string import ascii_lowercase

from iseldiff.fuzz.reduce.unusual import is_ordinary_type
from iseldiff.model.ir.edits import with_locals_renamed
from iseldiff.model.ir.function import CALLS, Aggregate, Constant, Expression, Function, Local, Symbol, Value
from iseldiff.model.ir.names import with_globals_renamed
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.model.ir.types import Type
from iseldiff.oracles.execution.witness import Witness

PLAIN_OPERATIONS = ("add", "and", "xor", "or", "sub", "zext", "fadd")  # plainest first; then all the others
PLAIN_PREDICATES = ("", "eq", "oeq", "ne", "ult", "slt", "olt")
PLAINER_CONVENTIONS = {"swifttailcc": "tailcc", "preserve_allcc": "preserve_mostcc"}  # each extends the other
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
    if isinstance(value, Symbol) and value.text.startswith("asm"):
        return 200 + len(value.text)
    return 0 if isinstance(value, Local) else 200 + isinstance(value, Expression)


def complexity(program: Function) -> tuple[int, ...]:
    """Every accepted step lowers this, so reduction ends. No step leads from ordinary types to unusual ones."""
    functions, variables = (program, *program.module.functions), program.module.globals
    instructions = [each for function in functions for each in function.instructions()]
    operands = [operand for each in instructions for operand in each.operands]
    parameters = [each for function in functions for each in function.parameters]
    sites = [each.site for each in instructions if each.op in CALLS]
    return (
        not all(
            is_ordinary_type(each.type) for each in (*instructions, *operands, *(each.value for each in parameters))
        ),
        len(instructions) + sum(each.op == "invoke" for each in instructions),
        sum(each.op in ("load", "store", "phi", "call", "verbatim") for each in instructions),
        len(operands),
        sum(type_complexity(each.type) for each in operands)
        + sum(type_complexity(each.returns) for each in functions[1:]),
        sum(_rank(PLAIN_OPERATIONS, each.op) + _rank(PLAIN_PREDICATES, each.predicate) for each in instructions),
        sum(len(each.flags) + len(each.ordering) + len(each.metadata) + len(each.attributes) for each in instructions)
        + sum(_rank(("", "tail"), each.tail) + bool(each.convention) + sum(map(len, each.arguments)) for each in sites)
        + sum(len(each.attributes) for each in parameters)
        + sum(len(each.attributes + each.return_attributes) for each in functions)
        + sum(bool(each.convention) + bool(each.linkage) + each.variadic for each in functions)
        + sum(each.convention in PLAINER_CONVENTIONS for each in functions)
        + sum(len(each.qualifiers) for each in variables),
        sum(map(_value_complexity, operands)),
        sum(1 + type_complexity(each.value.type) for each in parameters),
        sum(each.element.length + each.align for each in instructions if each.op == "alloca")
        + sum(each.type.length + _value_complexity(each.initializer) for each in variables if each.initializer),
    )


def renamed(program: Function, witness: Witness | None, name: str = "f") -> tuple[Function, Witness | None]:
    """It gets this name, and the callees that it defines @g, @h, ... Parameters become %a, ..., and results %v1, ..."""
    plain = _with_plain_callees(program.throughout(_with_plain_locals), name)
    if witness:
        pairs = zip(program.parameters, plain.parameters)
        witness = witness._replace(arguments={new.value.name: witness.arguments[old.value.name] for old, new in pairs})
    return plain, witness


def _with_plain_locals(function: Function) -> Function:
    if not function.blocks:
        return function
    old, arity = function.local_names(), len(function.parameters)
    new = [f"%{ascii_lowercase[index] if index < 26 else f'a{index}'}" for index in range(arity)]
    new += [f"%v{number + 1}" for number in range(len(old) - arity)]
    labels = {block.label: f"block{index}" if index else "entry" for index, block in enumerate(function.blocks)}
    return with_locals_renamed(function, dict(zip(old, new)), labels)


def _with_plain_callees(program: Function, name: str) -> Function:
    """Globals and declarations keep their names, by which a witness knows them."""
    defined = [each.name for each in program.definitions]
    taken = {each.name for each in program.module.entities} - set(defined)
    plain = dict.fromkeys([name, *"ghk", *(f"g{number}" for number in range(4, 4 + len(defined) + len(taken)))])
    names = {f"@{old}": f"@{new}" for old, new in zip(defined, (each for each in plain if each not in taken))}
    if all(old == new for old, new in names.items()):
        return program
    return parse_function(with_globals_renamed(print_module([program]), names))
