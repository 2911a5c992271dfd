"""The mutants of a batch's parents."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.mutation import mutate
from iseldiff.fuzz.generate.recipe import MAX_TYPE_BITS, Recipe, draw_type
from iseldiff.fuzz.reduce.retyping import with_types_changed
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.scalable import is_scalable
from iseldiff.model.ir.tokens import ParseError
from iseldiff.model.ir.types import Type, vector

RETYPED_PERCENT = 30


def children_of(texts: Sequence[str], choices: Choices, recipe: Recipe, unchanged: bool = False) -> list[Function]:
    """One for each text that can be read. Each may take after any of the others too."""
    read: dict[str, Function] = {}
    for text in dict.fromkeys(texts):
        with contextlib.suppress(ParseError, ValueError, LookupError):  # a damaged entry is no loss
            read[text] = parse_function(text)
    parents = [read[each] for each in texts if each in read]
    return parents if unchanged else [_child(each, choices.pick(parents), choices, recipe) for each in parents]


def _child(parent: Function, donor: Function, choices: Choices, recipe: Recipe) -> Function:
    if is_scalable(parent):  # LLVM cannot split such a vector into lanes, and so has only some operations on it
        return parent
    if choices.chance(RETYPED_PERCENT) and (retyped := _retyped(parent, choices, recipe)):
        return mutate(retyped, choices, recipe, donor) if choices.chance(30) else retyped
    return mutate(parent, choices, recipe, donor)


def _retyped(parent: Function, choices: Choices, recipe: Recipe) -> Function | None:
    """The same pattern on another type mostly takes other paths through the same code."""
    instructions = list(parent.instructions())
    types = [
        v.type for each in instructions for v in each.operands if v.type.kind in ("int", "float") and v.type.bits > 1
    ]
    if not types or len(parent.definitions) > 1 or any(each.op == "verbatim" or each.ordering for each in instructions):
        return None
    old, new = choices.pick(types), draw_type(choices, recipe)
    scalar = new.scalar if new.kind == old.kind and new.bits > 1 else old.scalar
    # As many lanes, twice or half as many, or as many as fill the same bits.
    more, fewer = choices.pick(((1, 1), (2, 1), (1, 2), (old.bits, scalar.bits), (new.lanes or 1, old.lanes or 1)))

    def change(type_: Type) -> Type:
        own = scalar if type_.scalar == old.scalar else type_.scalar
        return vector(type_.lanes * more // fewer or 1, own) if type_.lanes else own

    if any(change(each).total_bits > MAX_TYPE_BITS // 2 for each in types) or change(old) == old:
        return None
    return with_types_changed(parent, change)
