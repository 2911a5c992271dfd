"""What the IR allows a function to do on its inputs, and whether what the code did is among it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from iseldiff.model.address_space import is_made_up, stack_alignment, zone_of
from iseldiff.model.batch_memory import Contents
from iseldiff.model.bits import Bits, batch
from iseldiff.model.ir.external import Pattern
from iseldiff.model.ir.function import Function, Local, Symbol, Value
from iseldiff.model.ir.interpreter import Chooser, interpret
from iseldiff.model.ir.lanes import permits, true_poison
from iseldiff.model.ir.program import program_of
from iseldiff.model.ir.run import Watcher
from iseldiff.model.ir.types import scalars
from iseldiff.model.objects import MemoryObject
from iseldiff.oracles.execution.binding import Bindings
from iseldiff.oracles.execution.inputs import Inputs
from iseldiff.oracles.execution.supply import Supplier
from iseldiff.oracles.execution.witness import Location, Witness, runs, spell, spell_location


class Observed(NamedTuple):
    """What the code did on one input."""

    result: Sequence[int]
    memory: Mapping[int, bytes]  # the objects that it may have changed, by address
    trap: str = ""  # or whatever else it did that stopped it
    instead_of: str = ""  # what it should have done then, unless that is to return its result


class Expectation:
    """Raises `Unsupported` if the interpreter cannot begin the function."""

    def __init__(
        self,
        function: Function,
        inputs: Inputs,
        choose: Chooser = lambda width: Bits(width, 0),
        random: Random | None = None,
        watch: Watcher | None = None,
    ) -> None:
        """What the inputs leave undecided is drawn from `random`, and `self.inputs` then has all of it."""
        self.function, self.program, self.memory = function, program_of(function), inputs.memory()
        for (value, _), lanes in zip(function.parameters, inputs.arguments):
            for lane in lanes if value.type.kind == "ptr" else ():  # the code may read what the IR does not
                self.memory.contains(lane.bits, 0)
        self.supplier = supplier = Supplier(inputs, self.memory, random)
        steps = batch(32, [each.steps for each in inputs.worlds])
        self.outcome = outcome = interpret(
            function, inputs.arguments, self.memory, choose, watch, supplier, inputs.target, steps, inputs.processor
        )
        self.inputs = supplier.settled_inputs()
        self.rows = list(self.memory.where(~outcome.undefined))  # the defined inputs

    def only(self, row: int) -> Expectation:
        return Expectation(self.function, self.inputs.only(row))

    def but(self, **changes: Any) -> Expectation:
        """On changed inputs."""
        return Expectation(self.function, self.inputs._replace(**changes))

    def with_memory(self, given: Mapping[int, bytes]) -> Expectation:
        """For one input: with nothing in its memory but this."""
        return self.but(worlds=[self.inputs.worlds[0]._replace(contents=Contents(given=given))])

    @cached_property
    def has_memory(self) -> bool:
        return any(self.memory.objects)

    @cached_property
    def writes_memory(self) -> bool:
        return bool(self.outcome.calls) or any(each.writes for each in self.memory.accesses)

    @cached_property
    def reached(self) -> set[str]:
        """The blocks of the function that a defined input comes to."""
        return {
            label for label, guard in self.outcome.reached.items() if not (guard & ~self.outcome.undefined).is_always(0)
        }

    @property
    def signatures(self) -> dict[str, list[Function]]:
        """With which a defined input calls each function outside the module."""
        found: dict[str, dict[int, Function]] = defaultdict(dict)
        for each in (each for row in self.rows for each in self.outcome.calls[row]) if self.outcome.calls else ():
            found[each.callee][id(each.signature)] = each.signature
        return {name: list(own.values()) for name, own in found.items()}

    def is_sure_poison(self, value: Value) -> bool:
        """Whether it is `poison` or `undef`, or has a lane that is poison on every input."""
        if isinstance(value, Local):
            return any(lane.poison.is_always(1) for lane in self.outcome.values.get(value.name, ()))
        return isinstance(value, Symbol)

    def before(self, row: int) -> dict[int, bytes]:
        """The objects that must be there when the code begins, by address."""
        return {each.start: bytes(each.initial) for each in self.memory.shared_objects(row)}

    def initial_bits(self, row: int, address: int, size: int) -> int:
        found = self.memory.find(row, address)
        assert found
        return int.from_bytes(found.initial[address - found.start :][:size], "little")

    def read_memory(self, row: int) -> dict[int, bytes]:
        """As much of one input's memory as the IR reads, by address."""
        offsets: dict[int, set[int]] = defaultdict(set)
        for access in self.memory.accesses:
            if access.size and not access.writes and access.guard.at(row):
                offsets[zone_of(address := access.address.at(row))].update(range(address, address + access.size))
        found: dict[int, bytes] = {}
        for each in self.memory.shared_objects(row):
            read = (address - each.start for address in offsets[zone_of(each.start)] if each.kind != "heap")
            pattern = each.template.data  # a global has no need to repeat its initializer
            own = [at for at in read if 0 <= at < len(each.initial)]
            own = [at for at in own if each.kind == "input" or each.initial[at] != pattern[at % len(pattern)]]
            found |= runs(each.start, each.initial, own)
        return found

    def witness(self, row: int, memory: Mapping[int, bytes] | None = None) -> Witness:
        names, world = [each.value.name for each in self.function.parameters], self.inputs.worlds[row]
        arguments = {name: tuple(lane.bits.at(row) for lane in own) for name, own in zip(names, self.inputs.arguments)}
        located = {self.locate(at): data for at, data in (self.read_memory(row) if memory is None else memory).items()}
        return Witness(arguments, located, self.inputs.junk[row], world.supplied, world.steps)

    def locate(self, address: int) -> Location:
        program = self.program
        name = program.names.get(zone_of(address)) if is_made_up(address) else None
        return (name, address - program.addresses[name]) if name else address

    def spelled_result(self, row: int) -> str:
        if self.outcome.ended.at(row):
            return f"a call to {self.outcome.calls[row][-1].callee}, which does not return"
        return spell(
            None if true_poison(each).at(row) else self.spelled(each.bits.at(row)) for each in self.outcome.result
        )

    def spelled(self, number: int) -> str:
        return "the address of an alloca" if stack_alignment(number) else spell_location(self.locate(number))

    def in_own_terms(self, row: int, observed: Observed, distances: Mapping[int, int]) -> Observed:
        """With made-up addresses in the place of the true ones that they stand for."""
        bindings, memory = Bindings(distances), dict(observed.memory)
        patterns = (Pattern(lane.bits.at(row), 0, lane.bits.width) for lane in self.outcome.result)
        result = list(map(bindings.as_expected, patterns, observed.result))
        for each in self.memory.shared_objects(row):
            if each.addresses and each.start in memory:
                actual = bindings.as_expected(_contents(each), int.from_bytes(memory[each.start], "little"))
                memory[each.start] = actual.to_bytes(len(each.data), "little")
        return observed._replace(result=result, memory=memory)

    def wrong_results(self, rows: Sequence[int], actual: Sequence[list[int]]) -> set[int]:
        """`actual` has, for each lane, a number for each of `rows`."""
        wrong: set[int] = set()
        for scalar, lane, found in zip(scalars(self.function.returns), self.outcome.result, actual):
            if (expected := lane.bits.at_each(rows)) == found:
                continue
            excused = lane.poison
            if scalar.kind == "float":
                by_row = dict(zip(rows, found))
                excused = permits(lane, batch(scalar.bits, [by_row.get(row, 0) for row in self.memory.rows]), scalar)
            free = (excused | self.outcome.ended).at_each(rows)
            wrong.update(row for row, a, b, is_free in zip(rows, expected, found, free) if a != b and not is_free)
        return wrong

    def wrong_bytes(self, row: int, memory: Mapping[int, bytes]) -> list[tuple[MemoryObject, list[int]]]:
        """Each object that differs from what it should be, with the offsets at which it does."""
        wrong = []
        for each in self.memory.shared_objects(row):
            if each.live and not each.is_opaque and each.data != (actual := memory.get(each.start, each.initial)):
                bits, free, width = _contents(each)
                difference = (bits ^ int.from_bytes(actual, "little")) & ~free
                if offsets := nonzero_bytes(difference % (1 << min(width, 8 * len(actual)))):
                    wrong.append((each, offsets))
        return wrong

    def allows(self, row: int, observed: Observed) -> bool:
        """Whether this one choice of every frozen poison permits what the code did."""
        if self.outcome.undefined.at(row):
            return True
        actual = [[number] for number in observed.result]
        return not (observed.trap or self.wrong_results([row], actual) or self.wrong_bytes(row, observed.memory))

    def describe(self, observed: Observed) -> dict[str, Any]:
        """For one input: what was expected and what happened."""
        expected = observed.instead_of or self.spelled_result(0)
        if observed.trap:
            return {"expected": expected, "actual": observed.trap}
        actual = expected if self.outcome.ended.at(0) else spell(map(self.spelled, observed.result))
        sides = [[expected], [actual]]
        for each, offsets in self.wrong_bytes(0, observed.memory):
            for side, data in zip(sides, (each.data, observed.memory.get(each.start, each.initial))):
                side += (
                    f"[{self.spelled(at)}] = {own.hex(' ')}" for at, own in runs(each.start, data, offsets).items()
                )
        return {"expected": "; ".join(sides[0]), "actual": "; ".join(sides[1])}


def _contents(found: MemoryObject) -> Pattern:
    return Pattern(*found.read(0, len(found.data)), 8 * len(found.data))


def nonzero_bytes(value: int) -> list[int]:
    return [at for at, byte in enumerate(value.to_bytes((value.bit_length() + 7) // 8, "little")) if byte]
