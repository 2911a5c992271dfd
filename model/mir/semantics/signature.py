"""Where the arguments and results of a call lie, and the registers that carry them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from iseldiff.model.bits import Bits, Unsupported, concatenate
from iseldiff.model.ir.abi import Layout, Place, lay_out
from iseldiff.model.ir.function import Function
from iseldiff.model.mir.semantics import INSTRUCTION_SETS
from iseldiff.model.mir.semantics.machine import Location, MachineState, insert
from iseldiff.model.targets import TARGETS, CallingConvention

Junk = Callable[[int], Bits]

WIDTHS = {"integer": 64, "vector": 128, "stack": 64}  # of what carries a value, in each bank


class Carriers:
    """The registers and stack slots of a call or a return, by bank and position. `fill` gives those that are unset."""

    def __init__(self, fill: Callable[[str, int], Bits]) -> None:
        self.fill, self.set = fill, dict[tuple[str, int], Bits]()

    @staticmethod
    def holding(places: Sequence[Place], values: Sequence[Bits], junk: Junk) -> Carriers:
        carriers = Carriers(lambda bank, _: junk(WIDTHS[bank]))
        for place, value in zip(places, values, strict=True):
            keys = _keys(place)
            filled = insert(concatenate(carriers[key] for key in keys), place.extend(value), place.low)
            carriers.set.update(zip(keys, filled.split(WIDTHS[place.bank])))
        return carriers

    def __getitem__(self, key: tuple[str, int]) -> Bits:
        if key not in self.set:
            self.set[key] = self.fill(*key)
        return self.set[key]

    def read(self, place: Place) -> Bits:
        return concatenate(self[key] for key in _keys(place)).field(place.low, place.width)


def _keys(place: Place) -> list[tuple[str, int]]:
    count = -(-(place.low + place.width) // WIDTHS[place.bank])
    return [(place.bank, place.position + step) for step in range(count)]


class MachineSignature(NamedTuple):
    """Where a function's arguments and results lie on one target."""

    target: str
    convention: CallingConvention
    layout: Layout

    @staticmethod
    def of(function: Function, target: str) -> MachineSignature:
        convention = TARGETS[target].convention
        if not convention or target not in INSTRUCTION_SETS:
            raise Unsupported(f"target {target}")
        if function.convention not in ("", "fastcc"):  # which passes values as C does
            raise Unsupported("calling convention")
        layout = lay_out(function._replace(convention=""), convention)
        if any(each.bank not in WIDTHS or each.by_value for each in (*layout.arguments, *layout.results)):
            raise Unsupported("signature")
        return MachineSignature(target, convention, layout)

    @property
    def argument_registers(self) -> Mapping[tuple[str, int], Location]:
        return self._located(self.convention.integer_arguments, self.convention.vector_arguments)

    @property
    def result_registers(self) -> Mapping[tuple[str, int], Location]:
        return self._located(self.convention.integer_results, self.convention.vector_results)

    def _located(self, integers: Sequence[str], vectors: Sequence[str]) -> dict[tuple[str, int], Location]:
        physical = INSTRUCTION_SETS[self.target].physical
        banks = {"integer": integers, "vector": vectors}
        return {(bank, at): physical[f"${name}"] for bank, names in banks.items() for at, name in enumerate(names)}

    def read_result(self, machine: MachineState) -> list[Bits]:
        registers = self.result_registers
        carriers = Carriers(lambda bank, at: machine.whole(registers[bank, at]).trunc(WIDTHS[bank]))
        return list(map(carriers.read, self.layout.results))
