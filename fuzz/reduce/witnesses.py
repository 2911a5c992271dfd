"""Carry a witness over to a function with other types. A fault that needs one rare input would else keep its types."""

from __future__ import annotations

import re

from iseldiff.fuzz.reduce.retyping import converted
from iseldiff.model.ir.function import Constant, Function
from iseldiff.oracles.execution.witness import Witness

_CONVERTIBLE = (("int", "int"), ("float", "int"), ("float", "float"))
_WRONG_LANE = re.compile(r" in lane (\d+)")


def carried_over(witness: Witness, summary: str, before: Function, after: Function) -> Witness:
    """Of fewer lanes, it keeps those around the one that the finding's summary calls wrong."""
    wrong = int(match[1]) if (match := _WRONG_LANE.search(summary)) else 0
    old_types, arguments = {each.value.name: each.value.type for each in before.parameters}, dict(witness.arguments)
    for type_, name in ((each.value.type, each.value.name) for each in after.parameters):
        old = old_types.get(name, type_)
        if old != type_ and name in arguments and (old.kind, type_.kind) in _CONVERTIBLE:
            first = wrong - wrong % max(type_.lanes, 1) if wrong < old.lanes != type_.lanes else 0
            lanes = (Constant(old.scalar, bits) for bits in arguments[name][first:])
            arguments[name] = tuple(converted(each, type_.scalar).bits for each in lanes)
    return witness._replace(arguments=arguments)
