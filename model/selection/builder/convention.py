"""Which register or stack slot each piece of an argument or a result takes: `CCState`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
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
def _register(target: str, name: str, bits: int) -> str:
    """The narrowest part of a register that holds so many bits."""
    physical = INSTRUCTION_SETS[target].physical
    root = physical[f"${name}"].root
    return min(
        (part.width, own) for own, part in physical.items() if part.root == root and not part.low and part.width >= bits
    )[1]


class Assigner:
    def __init__(self, backend: Backend, target: TargetLowering, for_results: bool) -> None:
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

    @staticmethod
    def for_arguments(backend: Backend, target: TargetLowering) -> Assigner:
        return Assigner(backend, target, False)

    @staticmethod
    def for_results(backend: Backend, target: TargetLowering) -> Assigner:
        return Assigner(backend, target, True)

    def take(
        self, types: Sequence[ValueType], attributes: Sequence[str], is_array: bool = False
    ) -> list[list[ValueAssignment]]:
        """For each type, the places of its pieces."""
        if self.backend.calls.struct_return and any(each.startswith("sret") for each in attributes):
            return [[ValueAssignment(TYPES[64], self.backend.calls.struct_return)]]
        places = [self._take(each) for each in types]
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
            return [
                ValueAssignment(each, _register(self.backend.name, name, each.bits))
                for each, name in zip(pieces, names)
            ]
        size = max(sum(each.bits for each in pieces) // 8, _SLOT_BYTES)
        start = round_up(self.stack_bytes, size)
        self.stack_bytes, self.stack_align = start + size, max(self.stack_align, size)
        return [ValueAssignment(each, "", start + _SLOT_BYTES * index) for index, each in enumerate(pieces)]
