"""What the IR does on one input, as the tables of witness.h. They hold only bits, and masks of those that are free."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from iseldiff.fuzz.export.symbols import PREFIX, is_thread_local
from iseldiff.model import address_space as space
from iseldiff.model.bits import Bits
from iseldiff.model.ir.abi import Bank, Layout, Place
from iseldiff.model.ir.attributes import has
from iseldiff.model.ir.external import ExternalCall, Pattern
from iseldiff.model.ir.float_classes import is_open_nan, is_signalling
from iseldiff.model.ir.lanes import unsettled_bits
from iseldiff.model.ir.types import scalars
from iseldiff.model.objects import MemoryObject
from iseldiff.model.targets import CallingConvention
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.callers import stub_layout, thunk_layout
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.frames import callee_saved_junk, first_bit
from iseldiff.oracles.execution.gate import argument_name
from iseldiff.oracles.execution.program import EntryPoint

_REGIONS = dict.fromkeys(space.BUFFERS, space.BUFFER_SIZE) | dict.fromkeys(space.ARENAS, space.ARENA_SIZE)


class _Value(NamedTuple):
    at: str
    bits: int
    text: str
    free: str = ""
    what: str = ""
    any_nan: bool = False


class _Object(NamedTuple):
    at: int
    size: int
    before: str
    after: str = ""
    free: str = ""


class _Call(NamedTuple):
    callee: str
    numbers: Mapping[str, int]
    lists: Mapping[str, list[_Value]]


class _StandIn(NamedTuple):
    number: int
    name: str
    align: int = 0
    symbol: str = ""
    is_thread_local: bool = False


def _registers(convention: CallingConvention, is_result: bool) -> dict[Bank, list[str]]:
    """A result has a name of its own, since it need not have the place that its register has as an argument."""
    if is_result:
        return {
            "integer": [f"{name}_out" for name in convention.integer_results],
            "vector": [f"{name}_out" for name in convention.vector_results],
            "x87": ["st0_out", "st1_out"] * convention.has_x87,
        }
    return {
        "integer": list(convention.integer_arguments),
        "indirect": list(filter(None, [convention.indirect_result])),
        "vector": list(convention.vector_arguments),
    }


def register_offsets(convention: CallingConvention) -> dict[str, int]:
    """Where each register lies in a frame."""
    offsets = {
        name: first_bit(Place(bank, index, 0, 0)) // 8
        for is_result in (False, True)
        for bank, names in _registers(convention, is_result).items()
        for index, name in enumerate(names)
    }
    return offsets | {name: at.CALLEE_SAVED + 8 * index for index, name in enumerate(convention.callee_saved)}


def _in_bytes(data: bytes | bytearray) -> str:
    runs = ((f"{byte:02x}", len(list(same))) for byte, same in groupby(data))
    return " ".join(f"{byte}*{count}" if count > 8 else " ".join([byte] * count) for byte, count in runs)


class Tables:
    def __init__(
        self, one: Expectation, entry: EntryPoint, convention: CallingConvention, names: Mapping[str, str]
    ) -> None:
        """`names` has the plain name of each global and function."""
        self.one, self.entry, self.convention, self.names = one, entry, convention, names
        self._made_up: dict[int, int] = {}  # an address for each zone that the tables mention

    def as_fields(self) -> dict[str, Any]:
        one, junk = self.one, self.one.inputs.junk[0]
        objects = one.memory.shared_objects(0)
        fields = {
            "arguments": list(self._arguments()),
            "results": [] if one.outcome.ended.at(0) else list(self._results()),
            "calls": list(map(self._call, one.outcome.calls[0] if one.outcome.calls else ())),
            "objects": list(map(self._object, objects)),
            "regions": [(each.start, _REGIONS[each.start]) for each in objects if each.start in _REGIONS],
            "preserved": [
                _Value(name, 64, f"{callee_saved_junk(junk, index):#x}", what=name)
                for index, name in enumerate(self.convention.callee_saved)
            ],
        }
        return fields | {"stand_ins": list(self._stand_ins())}

    def _noted(self, data: bytes | bytearray) -> bytes | bytearray:
        self._made_up |= {space.zone_of(word): word for _, word in space.made_up_words(data)}
        return data

    def _address(self, address: int) -> int:
        self._noted(address.to_bytes(8, "little"))
        return address

    def _stand_ins(self) -> Iterator[_StandIn]:
        program = self.one.program
        for zone, word in self._made_up.items():
            if (name := program.names.get(zone, "")) in self.names:
                symbol, entity = PREFIX + self.names[name], program.entities[name]
                yield _StandIn(program.addresses[name], name, 0, symbol, is_thread_local(entity))
            elif align := space.stack_alignment(word):
                yield _StandIn(word, self.one.spelled(word), align)

    def _value(self, where: str, pattern: Pattern, what: str = "", as_bytes: bool = False) -> _Value:
        bits, free = (each.to_bytes((pattern.width + 7) // 8, "little") for each in pattern[:2])
        self._noted(bits)
        text, mask = (_in_bytes(bits), _in_bytes(free)) if as_bytes else map(hex, pattern[:2])
        return _Value(where, pattern.width, text, mask * bool(pattern.free), what)

    def _placed(self, place: Place, pattern: Pattern, what: str = "", is_result: bool = False) -> _Value:
        if place.bank == "stack":
            return self._value(f"STACK + {first_bit(place) // 8 - at.BELOW}", pattern, what, place.by_value)
        name = _registers(self.convention, is_result)[place.bank][place.position]
        return self._value(name + f" + {place.low // 8}" * bool(place.low), pattern, what)

    def _arguments(self) -> Iterator[_Value]:
        one, call = self.one, self.entry.call(self.one, [0], 0)
        names = [
            f"{value.type} {value.name}"
            for (value, _), lanes in zip(one.function.parameters, one.inputs.arguments)
            for _ in lanes
        ]
        for place, [number], name in zip(call.layout.arguments, call.arguments, [*names, "the function", "STACK"]):
            yield self._placed(place, Pattern(number, 0, place.width), name)

    def _results(self) -> Iterator[_Value]:
        one = self.one
        for place, scalar, lane in zip(self.entry.layout.results, scalars(one.function.returns), one.outcome.result):
            is_float = scalar.kind == "float" and not lane.poison.at(0)  # a quiet one is a NaN by its settled bits
            any_nan = is_float and bool((is_open_nan(lane.bits, scalar) & is_signalling(lane.bits, scalar)).at(0))
            pattern = Pattern(lane.bits.at(0), unsettled_bits(lane, scalar).at(0), scalar.bits)
            yield self._placed(place, pattern, is_result=True)._replace(any_nan=any_nan)

    def _object(self, found: MemoryObject) -> _Object:
        size = len(found.data)
        listed = _Object(self._address(found.start), size, _in_bytes(self._noted(found.initial)))
        if not found.live or found.is_opaque:
            return listed
        free = found.read(0, size)[1]
        mask = _in_bytes(free.to_bytes(size, "little")) if free else ""
        return listed._replace(after=_in_bytes(self._noted(found.data)), free=mask)

    def _call(self, call: ExternalCall) -> _Call:
        direct = stub_layout(call.signature, self.convention)
        layout = direct or thunk_layout(call.signature)
        counts = bool(call.signature.variadic and self.convention.vector_count)
        numbers = {
            "optional": call.optional,
            "never_returns": not call.returns,
            "through_thunk": not direct,
            "counts_vectors": counts,
            "vectors": layout.taken["vector"] if counts else 0,
            "on_x87": layout.on_x87,
            "stack_size": layout.stack_size,
        }
        written = [(where, Pattern(int.from_bytes(data, "little"), 0, 8 * len(data))) for where, data in call.writes]
        lists = {
            "arguments": [each for each in self._passed(call, layout) if each.bits],
            "sees": self._in_memory(call.sees, f"of what is stored where {call.callee} can see it"),
            "writes": self._in_memory(written),
            "results": list(self._answer(call, layout)),
        }
        return _Call(f"@{self.names.get(call.callee, call.callee[1:])}", numbers, lists)

    def _in_memory(self, patterns: list[tuple[int, Pattern]], what: str = "") -> list[_Value]:
        return [self._value(hex(self._address(where)), each, what, as_bytes=True) for where, each in patterns]

    def _passed(self, call: ExternalCall, layout: Layout) -> Iterator[_Value]:
        for index, (place, pattern) in enumerate(zip(layout.arguments, call.arguments)):
            if place.bank != "stack" and not pattern.free:  # a narrow argument is extended only in a register
                pattern = _extended(place, pattern.bits, pattern.width)
            what = f"{'of' if place.by_value else 'as'} {argument_name(call.signature, index)} of {call.callee}"
            yield self._placed(place, pattern, what)

    def _answer(self, call: ExternalCall, layout: Layout) -> Iterator[_Value]:
        for own, number in zip(layout.results, call.result):
            place = layout.extended_result or (own._replace(width=self.convention.bool_bits) if own.width == 1 else own)
            yield self._placed(place, _extended(place, number, own.width), is_result=True)
        for place, pattern, parameter in zip(layout.arguments, call.arguments, call.signature.parameters[:2]):
            if has(parameter.attributes, "sret") and place.bank == "integer" and not call.result:
                yield self._placed(place._replace(position=0), pattern._replace(free=0), is_result=True)


def _extended(place: Place, number: int, width: int) -> Pattern:
    return Pattern(place.extend(Bits(width, number)).at(0), 0, place.width)
