"""The C program that calls wrong code on its witness. All that it needs is worked out here, and written as data."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from iseldiff.fuzz.export.specimen import Specimen
from iseldiff.fuzz.export.templating import render
from iseldiff.model.abi import Place, lay_out
from iseldiff.model.address_space import BUFFERS
from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.lanes import is_open_nan
from iseldiff.model.ir.types import scalars
from iseldiff.model.objects import BACKGROUND
from iseldiff.model.targets import target_named
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.execution.callers import caller_of
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.runner import cpu_and_features
from iseldiff.oracles.execution.witness import runs, spell

_WORD = (1 << 64) - 1


class Driver(NamedTuple):
    source: str
    caller: Function | None  # for a signature that only LLVM knows how to pass


class _Word(NamedTuple):
    bank: str
    at: int
    value: int
    holds: str


class _Lane(NamedTuple):
    bank: str
    offset: int  # in bytes
    bits: int
    expected: str


def _on_witness(specimen: Specimen) -> Expectation:
    """What the IR does on the case's witness, as a batch of one."""
    witness = specimen.case.witness
    every = Subject(specimen.function, witness=witness).expectation if witness else "the case has no witness"
    if isinstance(every, str) or 0 not in every.rows:
        raise InputError(f"cannot run it: {every if isinstance(every, str) else 'the IR is undefined on its witness'}")
    return every.only(0)


def write_driver(specimen: Specimen) -> Driver:
    case, function, expectation = specimen.case, specimen.function, _on_witness(specimen)
    convention, caller = target_named(case.configuration.target).convention, None
    if not convention:
        raise InputError(f"cannot run it: {case.configuration.target} is compiled only")
    try:
        layout = lay_out(function, convention)
    except Unsupported:
        caller, layout = caller_of(function)
    objects = expectation.memory.shared_objects(0)
    if expectation.outcome.calls or any(each.start not in BUFFERS for each in objects):
        raise InputError("cannot run it: it needs more of a program than buffers")
    before, stored, poison = (dict[int, bytes]() for _ in range(3))
    for each in objects:
        before |= runs(each.start, each.initial, (at for at, byte in enumerate(each.initial) if byte != BACKGROUND))
        stored |= runs(each.start, each.data, (at for at, (a, b) in enumerate(zip(each.initial, each.data)) if a != b))
        poison |= runs(each.start, each.poison or b"", (at for at, byte in enumerate(each.poison or b"") if byte))
    result = list(_result(expectation, layout.results))
    lanes = spell(None if lane.poison.at(0) else lane.bits.at(0) for lane in expectation.outcome.result)
    recorded = str(case.evidence.get("expected", ""))
    source = render(
        "driver.c.jinja",
        junk=expectation.inputs.junk[0],
        background=BACKGROUND,
        words=_words(expectation, layout.arguments),
        through_caller=bool(caller),
        result=result,
        buffers=[each.start for each in objects],
        memory=[
            ("before", "memory at the call", before),
            ("after", "what f must change", stored),
            ("poison", "bits that may end up as anything", poison),
        ],
        expected=recorded if recorded.startswith(f"{lanes}; ") else lanes,
        recorded=str(case.evidence.get("actual", "")),
        chose=bool(expectation.outcome.chose),
        needs_features=any(cpu_and_features(function, case.configuration)),
    )
    return Driver(source, caller)


def _first_bit(place: Place) -> int:
    return place.position * (128 if place.bank == "vector" else 64) + place.low


def _words(expectation: Expectation, places: Sequence[Place]) -> list[_Word]:
    """The 64-bit words that hold arguments, with junk in the rest of their bits."""
    inputs, words = expectation.inputs, dict[tuple[str, int], _Word]()
    named = (
        (re.sub(r"[^\w%. <>]", "_", f"{parameter.value.type} {parameter.value.name}"), lane.bits)
        for parameter, lanes in zip(expectation.function.parameters, inputs.arguments)
        for lane in lanes
    )
    for place, (name, bits) in zip(places, named):
        start = _first_bit(place)
        value, mask = place.extend(bits).at(0) << start, (1 << place.width) - 1 << start
        for at in range(start // 64, (start + place.width + 63) // 64):
            word = words.get((place.bank, at), _Word(place.bank, at, inputs.junk[0], name))
            words[place.bank, at] = word._replace(value=(word.value & ~(mask >> 64 * at) | value >> 64 * at) & _WORD)
    return list(words.values())


def _result(expectation: Expectation, places: Sequence[Place]) -> Iterator[_Lane]:
    for place, scalar, lane in zip(places, scalars(expectation.function.returns), expectation.outcome.result):
        expected = "nan" if scalar.kind == "float" and is_open_nan(lane.bits).at(0) else f"{lane.bits.at(0):#x}"
        yield _Lane(place.bank, _first_bit(place) // 8, scalar.bits, "poison" if lane.poison.at(0) else expected)
