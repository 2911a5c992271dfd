"""Which register or stack slot each piece of an argument or a result takes: `CCState`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

from iseldiff.model.ir.types import round_up
from iseldiff.model.mir.semantics import INSTRUCTION_SETS
from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.builder.values import register_types
from iseldiff.model.selection.dag.node import Declined
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.dag.types import TYPES, ValueType
from iseldiff.model.targets import TARGETS

_SLOT_BYTES = 8


class ValueAssignment(NamedTuple):
    type: ValueType
    register: str = ""
    offset: int = 0  # on the stack, if it has no register


@cache
def _in_register(target: str, name: str, type_: ValueType) -> ValueAssignment:
    """It takes the narrowest part of the register that holds it."""
    physical = INSTRUCTION_SETS[target].physical
    root = physical[f"${name}"].root
    parts = ((part.width, own) for own, part in physical.items() if part.root == root and not part.low)
    return ValueAssignment(type_, min(part for part in parts if part[0] >= type_.bits)[1])


@lru_cache(1024)
def assign_results(
    backend: Backend, target: TargetLowering, types: tuple[ValueType, ...]
) -> tuple[list[list[ValueAssignment]], tuple[str, ...]]:
    """For each type the places of its pieces, and all their registers."""
    places = Assigner(backend, target, for_results=True).take(types, ())
    return places, tuple(each.register for own in places for each in own)


def is_struct_return(attributes: Sequence[str]) -> bool:
    return bool(attributes) and any(each.startswith("sret") for each in attributes)


class Assigner:
    def __init__(self, backend: Backend, target: TargetLowering, for_results: bool = False) -> None:
        convention = TARGETS[backend.name].convention
        assert convention
        self.backend, self.target, self.is_for_results = backend, target, for_results
        self.pairs_start_even = convention.pairs_start_even
        self.names = {
            "integer": convention.integer_results if for_results else convention.integer_arguments,
            "vector": convention.vector_results if for_results else convention.vector_arguments,
        }
        self.used = {"integer": 0, "vector": 0}
        self.stack_bytes, self.stack_align = 0, _SLOT_BYTES
        self.first_slot = INSTRUCTION_SETS[backend.name].first_stack_argument

    def take(
        self, types: Sequence[ValueType], attributes: Sequence[str], is_array: bool = False
    ) -> list[list[ValueAssignment]]:
        """For each type, the places of its pieces."""
        if self.backend.calls.struct_return and is_struct_return(attributes):
            return [[ValueAssignment(TYPES[64], self.backend.calls.struct_return)]]
        places = list(map(self._take, types))
        if (is_array or self.is_for_results) and not all(each.register for own in places for each in own):
            raise Declined("an aggregate that does not fit into registers")
        return places

    def _take(self, type_: ValueType) -> list[ValueAssignment]:
        pieces = register_types(type_, self.target)
        if type_.lanes and pieces != [type_]:
            return [location for each in pieces for location in self._take(each)]
        if type_.lanes and type_.is_float and self.backend.calls.passes_lanes_as_integers:
            pieces = [TYPES["v2i64" if type_.bits == 128 else "v2i32"]]
        if type_.is_integer and type_.bits < 32 and not self.is_for_results:
            pieces = [TYPES[32]]
        bank = "integer" if type_.is_integer else "vector"
        if len(pieces) == 2 and self.pairs_start_even:
            self.used[bank] += self.used[bank] % 2
        if len(names := self.names[bank][self.used[bank] :]) >= len(pieces):
            self.used[bank] += len(pieces)
            return list(map(_in_register, repeat(self.backend.name), names, pieces))
        size = max(sum(each.bits for each in pieces) // 8, _SLOT_BYTES)
        start = round_up(self.stack_bytes, size)
        self.stack_bytes, self.stack_align = start + size, max(self.stack_align, size)
        return [ValueAssignment(each, "", start + _SLOT_BYTES * index) for index, each in enumerate(pieces)]
