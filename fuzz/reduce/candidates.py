"""The ways to make a function plainer, boldest first. A candidate may well mean something else."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import TypeVar

from iseldiff.fuzz.reduce.complexity import PLAIN_OPERATIONS, PLAIN_PREDICATES
from iseldiff.fuzz.reduce.retyping import retyped
from iseldiff.fuzz.reduce.selections import bisecting, runs
from iseldiff.model.ir.edits import changeable_operands, straighten, substitute, tidy, values_before, with_operand
from iseldiff.model.ir.flow import use_counts
from iseldiff.model.ir.function import (
    Aggregate,
    Block,
    Constant,
    Expression,
    Function,
    Instruction,
    Local,
    Parameter,
    Symbol,
    Value,
    constant,
)
from iseldiff.model.ir.operations import OPERATIONS, Shape
from iseldiff.model.ir.operations.constrained import unconstrained
from iseldiff.model.ir.types import I1, UNKNOWN, VOID, Type, array

T = TypeVar("T")
Known = Mapping[str, tuple[int, ...]]  # the lanes of each value on the witness
Candidates = Iterator[Function]
Pass = Callable[[Function, Known], Candidates]

LONG = 40  # instructions, from which on one at a time is too slow


def clean(function: Function) -> Function:
    return straighten(tidy(function))


def replaced(function: Function, old: Instruction, *new: Instruction) -> Function:
    return clean(function.rewrite(lambda each: new if each is old else (each,)))


def fresh_names(function: Function) -> Iterator[str]:
    taken = {*function.local_names(), *(f"%{block.label}" for block in function.blocks)}
    return (name for number in count() if (name := f"%n{number}") not in taken)


def _body(function: Function) -> list[Instruction]:
    """What may go without a change to the control flow."""
    return [each for block in function.blocks for each in block.instructions[:-1] if each.kind != "landingpad"]


def _results(function: Function) -> list[Local]:
    return [each.result for each in _body(function) if each.result and each.result.type != UNKNOWN]


def _number(type_: Type, value: int) -> list[Value]:
    return [constant(type_, value)] if type_.kind in ("int", "float") else []


def isolate(function: Function, _: Known) -> Candidates:
    """One instruction of each sort, alone. Most faults need no more, and such functions cost next to nothing."""

    def sort_of(each: Instruction) -> Instruction:
        operands = tuple(Symbol(value.type, type(value).__name__) for value in each.operands)
        return each._replace(result=each.result and Local(each.type, ""), operands=operands)

    own = {each.value: each for each in function.parameters}
    bodies = [each for each in _body(function) if each.op != "phi"]
    for each in {sort_of(each): each for each in bodies}.values():
        inputs = dict.fromkeys(value for value in each.operands if isinstance(value, Local))
        if UNKNOWN not in (each.type, *(value.type for value in inputs)):
            body = each, Instruction("ret", None, (each.result,) if each.result else ())
            yield function._replace(
                convention="",
                parameters=tuple(own.get(value) or Parameter(value) for value in inputs),
                returns=each.type,
                return_attributes=(),
                blocks=(Block("entry", body),),
            )


def end_early(function: Function, _: Known) -> Candidates:
    """Return a value as soon as it is there."""
    for value in bisecting([each for each in _results(function) if each.type.kind != "other"]):
        blocks = []
        for label, body in function.blocks:
            at = next((at for at, each in enumerate(body) if each.result == value), None)
            if at is not None:
                end = max(at + 1, sum(each.op == "phi" for each in body))
                body = (*body[:end], Instruction("ret", None, (value,)))
            elif body[-1].op == "ret":
                zero = _number(value.type, 0) or [Symbol(value.type, "zeroinitializer")]
                body = (*body[:-1], Instruction("ret", None, tuple(zero)))
            blocks.append(Block(label, body))
        shortened = function._replace(returns=value.type, return_attributes=(), blocks=tuple(blocks))
        yield clean(shortened.rewrite(lambda each: () if each.op == "store" else (each,)))
        yield clean(shortened)
    void = function.rewrite(lambda each: (each._replace(operands=()) if each.op == "ret" else each,))
    yield clean(void._replace(returns=VOID, return_attributes=()))


def drop_effects(function: Function, _: Known) -> Candidates:
    uses = use_counts(function)
    for run in runs([id(each) for each in _body(function) if not (each.result and uses[each.result.name])]):
        dropped = set(run)
        yield clean(function.rewrite(lambda each: () if id(each) in dropped else (each,)))  # noqa: B023


def decide_branches(function: Function, _: Known) -> Candidates:
    for block in bisecting(function.blocks):
        last = block.instructions[-1]
        for label in dict.fromkeys(last.labels if len(last.labels) > 1 and last.op != "invoke" else ()):
            yield replaced(function, last, Instruction("br", None, (), labels=(label,)))
        for at in range(1, len(last.labels) if last.op == "switch" else 0):
            fewer = last._replace(operands=_without(last.operands, at), labels=_without(last.labels, at))
            yield replaced(function, last, fewer)
        if last.op == "switch" and len(last.labels) == 2:
            condition = Local(I1, next(fresh_names(function)))
            branch = Instruction("br", None, (condition,), labels=last.labels)
            yield replaced(function._replace(parameters=(*function.parameters, Parameter(condition))), last, branch)


def skip_empty_blocks(function: Function, _: Known) -> Candidates:
    """Go straight to where such a block leads."""
    for label, body in function.blocks[1:]:
        jump = body[0]
        sources = [block for block in function.blocks for each in block.successors if each == label]
        if jump.op != "br" or jump.operands or len(sources) != 1 or jump.labels[0] in sources[0].successors:
            continue
        yield clean(function.rewrite(partial(_past, label, sources[0].label, jump.labels[0])))


def _past(skipped: str, source: str, target: str, each: Instruction) -> tuple[Instruction]:
    new = source if each.op == "phi" else target
    return (each._replace(labels=tuple(new if label == skipped else label for label in each.labels)),)


def _without(items: tuple[T, ...], at: int) -> tuple[T, ...]:
    return items[:at] + items[at + 1 :]


def make_parameters(function: Function, _: Known) -> Candidates:
    """Pass values in instead of computing them."""
    for run in runs([each for each in _results(function) if each.type.bits]):
        shorter = clean(substitute(function, {value.name: value for value in run}))
        uses = use_counts(shorter)
        needed = tuple(Parameter(value) for value in run if uses[value.name])
        passed = shorter._replace(parameters=function.parameters + needed)
        yield _without_unused_parameters(passed)
        yield passed


def _without_unused_parameters(function: Function) -> Function:
    uses = use_counts(function)
    return function._replace(parameters=tuple(each for each in function.parameters if uses[each.value.name]))


def _as_constant(value: Local, known: Known) -> list[Value]:
    if value.type.kind not in ("int", "float"):
        return []
    lanes = tuple(Constant(value.type.scalar, lane) for lane in known.get(value.name, ()))
    seen: list[Value] = [Aggregate(value.type, lanes) if value.type.lanes else lanes[0]] if lanes else []
    return [*seen, *_number(value.type, 0), *_number(value.type, 1)][:2]


def bypass_many(function: Function, known: Known) -> Candidates:
    """In a long function, put in the place of a whole run of values their operands, or else constants."""
    if function.size < LONG:
        return
    for run in runs([each for each in _body(function) if each.type.kind in ("int", "float")]):
        if len(run) == 1:
            continue
        values: dict[str, Value] = {}
        for each in run:
            assert each.result
            own = [value for value in each.operands if value.type == each.type and each.op != "phi"]
            other = (own or _as_constant(each.result, known))[0]
            values[each.result.name] = values.get(other.name, other) if isinstance(other, Local) else other
        if not any(isinstance(each, Local) and each.name in values for each in values.values()):
            yield clean(substitute(function, values))


def bypass(function: Function, known: Known) -> Candidates:
    """Put in a value's place one of its operands, another value, or a constant."""
    # Two pointers may promise not to overlap, or differ in alignment, so one does not stand in for the other.
    parameters = [each.value for each in function.parameters]
    for instruction in bisecting([each for each in _body(function) if each.result]):
        value = instruction.result
        assert value
        earlier = [*parameters, *values_before(function, instruction)]
        own = [
            each
            for each in instruction.arguments or instruction.operands
            if not isinstance(each, Local) or instruction.op != "phi" or each in earlier
        ]
        others = [each for each in reversed(earlier) if each.type == value.type and each.type.kind != "ptr"][:2]
        for other in [*own, *others, *_as_constant(value, known)]:
            if other.type == value.type != UNKNOWN:
                yield clean(substitute(function, {value.name: other}))


def drop_parameters(function: Function, _: Known) -> Candidates:
    yield _without_unused_parameters(function)
    uses = use_counts(function)
    for at, (value, attributes) in enumerate(function.parameters):
        rest = function._replace(parameters=_without(function.parameters, at))
        if not uses[value.name]:
            yield rest
        for other in rest.parameters[:at]:
            if other.value.type == value.type and not (attributes or other.attributes):
                yield substitute(rest, {value.name: other.value})


def drop_decorations(function: Function, _: Known) -> Candidates:
    """Attributes, flags and metadata."""
    yield unconstrained(function)
    for run in runs(function.attributes):
        yield function._replace(attributes=tuple(each for each in function.attributes if each not in run))
    yield function._replace(return_attributes=())
    yield function._replace(convention="")
    yield function._replace(linkage="", variadic=False)
    yield function._replace(linkage="")
    for at, parameter in enumerate(function.parameters):
        for run in runs(parameter.attributes):
            bare = parameter._replace(attributes=tuple(each for each in parameter.attributes if each not in run))
            yield function._replace(parameters=(*function.parameters[:at], bare, *function.parameters[at + 1 :]))
    yield function.rewrite(lambda each: (each._replace(flags=(), metadata=(), attributes=()),))
    for each in function.instructions():
        if each.callee.startswith("@llvm.") and any(each.site.arguments):
            yield replaced(
                function, each, each._replace(site=each.site._replace(arguments=((),) * len(each.arguments)))
            )
        if each.metadata or each.attributes:
            yield replaced(function, each, each._replace(metadata=(), attributes=()))
        if each.ordering and each.op in ("load", "store"):
            yield replaced(function, each, each._replace(ordering=()))
        for at in range(len(each.flags)):
            yield replaced(function, each, each._replace(flags=_without(each.flags, at)))


def change_types(function: Function, _: Known) -> Candidates:
    return (each.throughout(lambda own: clean(own) if own.blocks else own) for each in retyped(function))


def plainer_operations(function: Function, _: Known) -> Candidates:
    """If any operation would do, every case of a fault then has the same one."""
    for each in _body(function):
        if not (own := OPERATIONS.get(each.op)):
            continue
        for predicate in PLAIN_PREDICATES:
            if predicate in own.predicates:
                yield replaced(function, each, each._replace(predicate=predicate))
        alike = [operand for operand in each.operands if operand.type == each.type]
        for other in (OPERATIONS[name] for name in PLAIN_OPERATIONS):
            if other.shape is own.shape is Shape.WIDEN and other.takes == own.takes:
                yield replaced(function, each, each._replace(op=other.name, flags=()))
            elif other.shape is Shape.SAME and other.gives == each.type.kind and alike and each.op != "phi":
                operands = (*alike, constant(each.type, 1))[:2]
                yield replaced(function, each, Instruction(other.name, each.result, operands))


def _plainer_constants(value: Value) -> Iterator[Value]:
    yield from _number(value.type, 0) + _number(value.type, 1)
    if isinstance(value, Expression):
        yield from (each for each in value.instruction.operands if each.type == value.type)
    if isinstance(value, Constant) and value.type.kind == "int":
        yield from _number(value.type, value.signed >> abs(value.signed).bit_length() // 2) + _number(value.type, 2)
    if isinstance(value, Aggregate) and value.type.lanes:
        distinct = list(dict.fromkeys(value.elements))[:4]
        yield from (Aggregate(value.type, (each,) * value.type.lanes) for each in distinct)
        for old in distinct:
            for new in _number(old.type, 0):
                yield Aggregate(value.type, tuple(new if each == old else each for each in value.elements))


def _plainer_allocas(alloca: Instruction) -> Iterator[Instruction]:
    length = alloca.element.length
    for shorter in (8, 32, 256, length // 2):
        if 0 < shorter < length:
            yield alloca._replace(element=array(shorter, alloca.element.members[0]))
    if alloca.align > 16:
        yield alloca._replace(align=16)


def plainer_operands(function: Function, _: Known) -> Candidates:
    """One use at a time: a value that is used again, or a constant."""
    parameters, uses = [each.value for each in function.parameters], use_counts(function)
    for each in function.instructions():
        if each.op == "alloca":
            yield from (replaced(function, each, plainer) for plainer in _plainer_allocas(each))
        for at in [*changeable_operands(each), *[2] * (each.op == "shufflevector")]:
            operand = each.operands[at]
            others: list[Value] = [value for value in parameters if value.type == operand.type and at < 2]
            del others[1:]
            if not isinstance(operand, Local):
                others += _plainer_constants(operand)
            elif operand in parameters or uses[operand.name] > 1:
                continue
            for other in others:
                yield replaced(function, each, with_operand(each, at, other))
