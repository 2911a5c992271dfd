"""What a function does with each value that comes from outside it: a parameter, a load or the result of a call."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from iseldiff.model.ir.flow import has_loop, reverse_postorder
from iseldiff.model.ir.function import CALLS, Constant, Function, Instruction, Local, Same, Value
from iseldiff.model.ir.types import allocation_size, is_plain
from iseldiff.oracles.execution.inversion import ANY_POINTER, Inversion
from iseldiff.oracles.execution.scopes import ValueScope, definitions_in

# Long enough for unrolled vector loops, with many that also serve as strides.
SMALL_LENGTHS = (*range(20), *[1, 4, 8] * 5, 16, 24, 31, 32, 33, 37, 48, 63, 64, 65, 70)

_FROM_OUTSIDE = ("load", *CALLS)
_SAME_OBJECT = ("getelementptr", "phi", "select", "freeze", "ptrtoint", "inttoptr")


class Partner(NamedTuple):
    """Another pointer that it is compared with, or subtracted from. The two most likely bound one array."""

    name: str
    step: int  # from the partner toward it, for each element


class Roles:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.definitions = definitions_in(function)

    @cached_property
    def lengths(self) -> set[str]:
        """The values that an address, a loop's end or the size of an object is computed from."""
        loops, unread = has_loop(self.function), list[Value]()
        for each in self.function.instructions():
            if (
                each.op in ("getelementptr", "alloca")
                or (loops and each.op == "br")
                or "mem" in each.callee
                or "alloc" in each.callee
            ):
                unread += each.operands
        seen: set[str] = set()
        while unread:
            if isinstance(value := unread.pop(), Local) and value.name not in seen:
                seen.add(value.name)
                if (source := self.definitions.get(value.name)) and source.op not in _FROM_OUTSIDE:
                    inputs = [self.definitions.get(each.name) for each in source.operands if isinstance(each, Local)]
                    # What is compared with an element of an array is a key, not a length.
                    if source.op != "icmp" or not any(each and self._is_an_element(each) for each in inputs):
                        unread += source.operands
        return seen

    def _is_an_element(self, load: Instruction) -> bool:
        address = self.definitions.get(getattr(load.operands[0], "name", "")) if load.op == "load" else None
        return bool(address and (address.op == "phi" or any(isinstance(each, Local) for each in address.operands[1:])))

    @cached_property
    def hints(self) -> dict[tuple[str, int], tuple[list[int], list[int]]]:
        """For a scalar of a value: numbers that steer some branch, each with a weight for the blocks beyond it."""
        order, scope, random = reverse_postorder(self.function), ValueScope(self.function), Random(0)
        beyond: dict[str, int] = {}  # a bit for each block that can be reached without going round a loop
        for index, block in reversed(list(enumerate(order))):
            beyond[block.label] = 1 << index
            for label in block.successors:
                beyond[block.label] |= beyond.get(label, 0)
        found: dict[tuple[str, int], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for block in order:
            sizes = {label: beyond[label].bit_count() for label in block.successors}
            for label in [*sizes] * 2:
                for value, scalar, number, *_ in Inversion(scope, random).toward(block, label):
                    found[value.name, scalar][0].append(number)
                    found[value.name, scalar][1].append(1 + 12 * sizes[label] // max(sizes.values()))
        return dict(found)

    @cached_property
    def pointers(self) -> set[tuple[str, int]]:
        """The integers that are pointers in truth, each with the scalar that holds it."""
        scope, casts = (
            ValueScope(self.function),
            (each for each in self.function.instructions() if each.op == "inttoptr"),
        )
        wishes = (wish for each in casts for wish in Inversion(scope, Random(0)).wishes(each.operands[0], ANY_POINTER))
        return {(each.value.name, each.scalar) for each in wishes if each.number == ANY_POINTER}

    @cached_property
    def callees(self) -> set[str]:
        """The pointers that are called."""
        return self._roots(each.operands[0] for each in self.function.instructions() if each.op in CALLS)

    @cached_property
    def partners(self) -> dict[str, list[Partner]]:
        found: dict[str, list[Partner]] = defaultdict(list)
        for each in self.function.instructions():
            if each.op not in ("icmp", "sub") or not all(map(self._is_an_address, each.operands)):
                continue
            low, high = each.operands
            walks = [self._step_of(value) for value in each.operands]
            if each.op == "sub" or each.predicate[1:] in ("gt", "ge") or (walks[1] and not walks[0]):
                low, high = high, low
            for first in self._roots([low]):
                for second in self._roots([high]) - {first}:
                    step = max(walks) or (24 if each.op == "sub" else 8)
                    found[first].append(Partner(second, -step))
                    found[second].append(Partner(first, step))
        return dict(found)

    def _is_an_address(self, value: Value) -> bool:
        source = self.definitions.get(value.name) if isinstance(value, Local) else None
        return isinstance(value, Local) and (value.type.text == "ptr" or bool(source and source.op == "ptrtoint"))

    def _step_of(self, value: Value) -> int:
        """By how much a pointer goes forward in a loop, if this is one."""
        source = self.definitions.get(getattr(value, "name", ""))
        steps = [self.definitions.get(getattr(each, "name", "")) for each in source.operands] if source else []
        for each in [source] if source and source.op == "getelementptr" else steps:
            if each and each.op == "getelementptr" and isinstance(index := each.operands[1], Constant):
                return abs(index.signed) * allocation_size(each.element) % 4096 if is_plain(each.element) else 0
        return 0

    def _roots(self, values: Iterable[Value]) -> set[str]:
        roots, seen, unread = set(), set(), list(values)
        while unread:
            if isinstance(value := unread.pop(), Local) and value.name not in seen and value.type.bits == 64:
                seen.add(value.name)
                if (source := self.definitions.get(value.name)) and source.op in _SAME_OBJECT:
                    unread += source.operands[:1] if source.op == "getelementptr" else source.operands
                else:
                    roots.add(value.name)
        return roots


def roles_of(function: Function) -> Roles:
    return _roles_of(Same(function))


@lru_cache(256)
def _roles_of(key: Same[Function]) -> Roles:
    return Roles(key.value)
