"""Small changes to a function that has proved interesting, or that a user has given."""

from __future__ import annotations

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.donor import Donor
from iseldiff.fuzz.generate.expressions import Expressions
from iseldiff.fuzz.generate.float_modes import maybe_constrained
from iseldiff.fuzz.generate.near_miss import near_miss
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.model.ir.edits import changeable_operands, tidy, values_before, with_operand
from iseldiff.model.ir.flow import reverse_postorder
from iseldiff.model.ir.function import Function, Instruction, Local, Value
from iseldiff.model.ir.interfaces import is_call
from iseldiff.model.ir.operations import OPERATIONS, VECTORS_SINCE, Shape
from iseldiff.model.ir.operations.constrained import STRICT, unconstrained
from iseldiff.model.ir.types import Type

MAX_SIZE = 40  # a function this large gets only changes that do not grow it
NEAR_MISS_PERCENT = 35


def mutate(program: Function, choices: Choices, options: GeneratorOptions, donor: Function | None = None) -> Function:
    """In the function under test, or in one of its callees. A donor lends its expressions, constants and types."""
    if STRICT in program.attributes:  # its float operations must all be constrained, or none
        return maybe_constrained(mutate(unconstrained(program), choices, options, donor), choices)
    function = choices.pick(program.definitions) if len(program.definitions) > 1 else program
    calls = [each for own in program.definitions for each in own.instructions() if is_call(each)]
    is_bound = any(each.site.tail == "musttail" or each.callee == f"@{program.name}" for each in calls)
    changed, builder = function, _WithoutNewInputs if is_bound or function is not program else Expressions
    for _ in range(choices.pick((1, 1, 2, 3))):
        if choices.chance(NEAR_MISS_PERCENT):
            changed = near_miss(changed, choices, options, _loop_control(changed), builder is _WithoutNewInputs)
        else:
            changed = _mutate_once(changed, builder(choices, options), Donor(donor or program))
    return tidy(changed) if function is program else program.with_callee(tidy(changed))


class _WithoutNewInputs(Expressions):
    """For a function whose signature must stay as it is."""

    def leaf(self, type_: Type) -> Value:
        existing = self.existing(type_)
        return self.choices.pick(existing) if existing else self.constant(type_)

    def load(self, type_: Type, size: int) -> Value:
        return self.leaf(type_)

    def store(self, type_: Type, size: int) -> None:
        pass


def _mutate_once(function: Function, builder: Expressions, donor: Donor) -> Function:
    def positions(instruction: Instruction) -> list[int]:
        operands = instruction.operands
        return [at for at in changeable_operands(instruction) if operands[at].type.kind in ("int", "float")]

    fixed = set(map(id, _loop_control(function) + _promised_returns(function)))
    candidates = [
        each for each in function.instructions() if each.op != "phi" and positions(each) and id(each) not in fixed
    ]
    if not candidates:
        return function
    choices, options = builder.choices, builder.options
    old = choices.pick(candidates)
    builder.parameters = list(function.parameters)
    builder.available = values_before(function, old)
    builder.taken = {*function.local_names(), *(f"%{block.label}" for block in function.blocks)}
    builder.palette[1:] = [each.type for each in old.operands if each.type.kind in ("int", "float")] + donor.some_types(
        choices
    )
    if choices.chance(20) and (siblings := _siblings(old, options)):
        operation = OPERATIONS[choices.pick(siblings)]
        predicate = choices.pick(operation.predicates) if operation.predicates else ""
        new = old._replace(op=operation.name, flags=builder.flags(operation), predicate=predicate)
    else:
        at = choices.pick(positions(old))
        operand, builder.reuse_percent = old.operands[at], 85
        if isinstance(operand, Local):  # what is built in its place most likely builds on it
            builder.available += [operand] * (2 + len(builder.available))
        size = choices.pick((0, 1, 1, 2)) if function.size < MAX_SIZE else 0
        lent = None
        if choices.chance(35):
            is_grafted = size and isinstance(operand, Local)
            lent = donor.graft(builder, operand) if is_grafted else donor.constant(builder, operand.type)
        value = lent or builder.operand(operand.type, size, 40 if isinstance(operand, Local) else 80)
        new = with_operand(old, at, value)
    changed = function.rewrite(lambda each: (*builder.blocks["entry"], new) if each is old else (each,))
    return changed._replace(parameters=tuple(builder.parameters))


def _promised_returns(function: Function) -> list[Instruction]:
    """Those that must give the result of a `musttail` call, or an argument that is `returned`."""
    is_promised = any("returned" in each.attributes for each in function.parameters)
    bodies = (body for _, body in function.blocks if body[-1].op == "ret")
    return [body[-1] for body in bodies if is_promised or any(each.site.tail == "musttail" for each in body)]


def _loop_control(function: Function) -> list[Instruction]:
    """Each branch back, with its comparison, counter and bound. Changed, they would mostly loop for too long."""
    if len(function.blocks) == 1:
        return []
    rank = {block.label: index for index, block in enumerate(reverse_postorder(function))}
    found = [
        block.instructions[-1]
        for block in function.blocks
        if any(rank.get(label, 0) <= rank.get(block.label, 0) for label in block.successors)
    ]
    for _ in range(3):
        needed = {operand for each in found for operand in each.operands}
        found += [each for each in function.instructions() if each.result in needed]
    return found


def _siblings(instruction: Instruction, options: GeneratorOptions) -> list[str]:
    """The operations that take and give the same types."""
    own = OPERATIONS.get(instruction.op)
    if not own or own.shape is Shape.OWN:
        return []
    return [
        name
        for name, each in OPERATIONS.items()
        if (each.shape, each.arity, each.takes, each.gives) == (own.shape, own.arity, own.takes, own.gives)
        and each.signature == own.signature
        and max(each.since, VECTORS_SINCE.get(name, 0)) <= options.llvm
        and instruction.type.bits % each.width_multiple == 0
    ]
