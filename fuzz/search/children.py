"""The mutants of a batch's parents."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.donor import Donor
from iseldiff.fuzz.generate.expressions import Expressions
from iseldiff.fuzz.generate.mutation import mutate
from iseldiff.fuzz.generate.options import MAX_TYPE_BITS, OPERATION_NAMES, GeneratorOptions, draw_type
from iseldiff.fuzz.generate.wide import wide_function
from iseldiff.fuzz.reduce.retyping import with_types_changed
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.scalable import is_scalable
from iseldiff.model.ir.tokens import ParseError
from iseldiff.model.ir.types import Type, vector

RETYPED_PERCENT, PRUNED_PERCENT, REWRITTEN_PERCENT = 35, 35, 12
SMALL = 4  # instructions


def children_of(
    texts: Sequence[str], choices: Choices, options: GeneratorOptions, unchanged: bool = False
) -> list[Function]:
    """One for each text that can be read. Each may take after any of the others too."""
    read: dict[str, Function] = {}
    for text in dict.fromkeys(texts):
        with contextlib.suppress(ParseError, ValueError, LookupError):  # a damaged entry is no loss
            read[text] = parse_function(text)
    parents = [read[each] for each in texts if each in read]
    return parents if unchanged else [_child(each, choices.pick(parents), choices, options) for each in parents]


def _child(parent: Function, donor: Function, choices: Choices, options: GeneratorOptions) -> Function:
    if is_scalable(parent):  # LLVM cannot split such a vector into lanes, and so has only some operations on it
        return parent
    is_alone = len(parent.definitions) == 1 and not parent.convention
    if is_alone and choices.chance(REWRITTEN_PERCENT):
        return wide_function(choices, _in_the_manner_of(parent, donor, choices, options))
    if is_alone and parent.size > SMALL and choices.chance(PRUNED_PERCENT):
        parent = _pruned(parent, choices)
    if choices.chance(RETYPED_PERCENT) and (retyped := _retyped(parent, choices, options)):
        return mutate(retyped, choices, options, donor) if choices.chance(30) else retyped
    return mutate(parent, choices, options, donor)


def _in_the_manner_of(
    parent: Function, donor: Function, choices: Choices, options: GeneratorOptions
) -> GeneratorOptions:
    """For a small new function, with the operations of both and the types of the first."""
    operations = [
        each.op for own in (parent, parent, donor) for each in own.instructions() if each.op in OPERATION_NAMES
    ]
    types = [each.text for each in _types_in(parent) if each.total_bits <= MAX_TYPE_BITS // 2]
    return options._replace(
        instructions=(1, min(SMALL + 2, options.instructions[1])),
        operations=tuple(operations) or options.operations,
        types=(*types, *options.types[:1]) if types else options.types,
    )


def _pruned(parent: Function, choices: Choices) -> Function:
    """One expression of it, if it has any. In a small function a change is likelier to hit what matters."""
    builder = Expressions(choices, GeneratorOptions(types=("native",)))
    builder.reuse_percent = 0
    root = Donor(parent).expression(builder)
    return builder.finish(root) if root else parent


def _types_in(function: Function) -> list[Type]:
    types = (operand.type for each in function.instructions() for operand in each.operands)
    return [each for each in types if each.kind in ("int", "float") and each.bits > 1]


def _retyped(parent: Function, choices: Choices, options: GeneratorOptions) -> Function | None:
    """The same pattern on another type mostly takes other paths through the same code."""
    instructions, types = list(parent.instructions()), _types_in(parent)
    if not types or len(parent.definitions) > 1 or any(each.op == "verbatim" or each.ordering for each in instructions):
        return None
    old, new = choices.pick(types), draw_type(choices, options)
    scalar = new.scalar if new.kind == old.kind and new.bits > 1 else old.scalar
    # As many lanes, twice or half as many, or as many as fill the same bits.
    more, fewer = choices.pick(((1, 1), (2, 1), (1, 2), (old.bits, scalar.bits), (new.lanes or 1, old.lanes or 1)))

    def change(type_: Type) -> Type:
        own = scalar if type_.scalar == old.scalar else type_.scalar
        return vector(type_.lanes * more // fewer or 1, own) if type_.lanes else own

    if any(change(each).total_bits > MAX_TYPE_BITS // 2 for each in types) or change(old) == old:
        return None
    return with_types_changed(parent, change)
