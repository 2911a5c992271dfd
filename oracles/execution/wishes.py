"""Change one input so that a parameter, a load or a call gives what is wished of it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from iseldiff.model.address_space import is_made_up
from iseldiff.model.ir.types import store_size
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.inputs import Input
from iseldiff.oracles.execution.inversion import ANY_POINTER, Wish
from iseldiff.oracles.execution.pointers import arena_pointer


class Parent(NamedTuple):
    """An input, with how it ran."""

    expectation: Expectation
    row: int

    def granting(self, child: Input, wishes: Iterable[Wish]) -> Input:
        for wish in wishes:
            if not is_made_up(wish.number):
                child = self._granted(child, wish)
        return child

    def _granted(self, child: Input, wish: Wish) -> Input:
        (value, scalar, number, source, address), world = wish, child.world
        if number == ANY_POINTER:
            number, world = arena_pointer(world.arenas), world._replace(arenas=world.arenas + 1)
        if not source:
            parameters = [each.value for each in self.expectation.function.parameters]
            child = child.with_argument(parameters.index(value), scalar, number)
        elif supplied := self.expectation.supplier.sources[self.row].get(address or id(source)):
            callee, own = supplied[0], list(world.supplied.get(supplied[0], ()))
            own[supplied[1] + scalar : supplied[1] + scalar + 1] = [number]
            world = world._replace(supplied={**world.supplied, callee: tuple(own)})
        elif address and value.type.bits and not (value.type.lanes and value.type.bits % 8):
            size, given = store_size(value.type.scalar), dict(world.contents.given)
            address += size * scalar
            given[address] = number.to_bytes(size, "little") + given.pop(address, b"")[size:]
            world = world._replace(contents=world.contents._replace(given=given))
        return child._replace(world=world)


def reopened(one: Input, **changes: int) -> Input:
    """So that what it has not read yet is decided when it does."""
    world = one.world._replace(contents=one.world.contents._replace(undecided=True))
    return one._replace(world=world._replace(**changes))  # type: ignore[arg-type]
