"""Serves every call that compiled code makes out of its module, in the worker. None reaches the real system.

A library routine is computed by its meaning. Any other call must be the next that the interpreter made, and gets the
answer that the interpreter assumed. Afterwards all that the convention lets a callee change holds junk.
"""

from __future__ import annotations

import signal
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from iseldiff.model.address_space import OUTSIDE_FUNCTIONS, is_made_up
from iseldiff.model.bits import Bits
from iseldiff.model.ir.abi import Layout, Place
from iseldiff.model.ir.attributes import has
from iseldiff.model.ir.calls import outside_function
from iseldiff.model.ir.external import ExternalCall, Pattern
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.types import HALF, PTR, scalar_count
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.binding import Bindings
from iseldiff.oracles.execution.callers import stub_layout, thunk_layout
from iseldiff.oracles.execution.frames import first_bit
from iseldiff.oracles.execution.machines import MACHINES, x87
from iseldiff.oracles.execution.machines.base import Trapped
from iseldiff.oracles.execution.routines import Library, layout_of
from iseldiff.oracles.execution.runner import Call, Executable, Stopped

MAX_CALLS = 20_000  # on one input; their time does not count against the code's
RED_ZONE = 256  # bytes below the stack pointer that a callee is taken to use
MAX_SHOWN = 32  # bytes
REMEMBERED_CALLS = 20_000  # to pure routines; inputs come from tables, so the same arguments come again and again


class Stop(Exception):
    def __init__(self, instead_of: str, reason: str, trapped: bool = True) -> None:
        self.stopped = Stopped(0, reason, trapped, instead_of)


class _Field(NamedTuple):
    """The bytes that hold one scalar at a call."""

    is_on_stack: bool
    offset: int  # as in a frame
    size: int
    mask: int  # of the scalar's own bits

    @staticmethod
    def of(place: Place, width: int) -> _Field:
        return _Field(place.bank == "stack", first_bit(place) // 8, (width + 7) // 8, (1 << width) - 1)


class Gate:
    def __init__(self, target: str, on_spare: bool = False) -> None:
        convention = TARGETS[target].convention
        assert convention
        machine = MACHINES[target]
        start = machine.spare.start if on_spare and machine.spare else machine.start
        self.convention, self.cpu = convention, start(self._on_call)
        self.library = Library(self.cpu, convention)
        self.file, self.stop = self.cpu.view(at.GATE_FILE, at.FILE_SIZE), self.cpu.view(at.STOP, 1)
        self.words = self.file.cast("Q")
        self._routine, self._remembered = cache(self._look_up_routine), lru_cache(REMEMBERED_CALLS)(self._computed)
        self.queue_bounds = self.cpu.view(at.CURRENT_FRAME, 16).cast("Q")  # with `QUEUE_END`
        self.cpu.view(at.STACK, 0)  # which maps it
        self._view = lru_cache(256)(self.cpu.view)
        self.queue = self.cpu.view(at.QUEUE, at.QUEUE_SIZE)
        self.stubs: Mapping[int, str] = {}
        self.awaited: list[ExternalCall] = []  # the calls that the row has still to make, the next one last
        self.error: Exception | None = None
        self.count = 0  # of the calls that `calling_row` has made
        self.stack = 0  # where the stack arguments of the call begin

    def load(self, executable: Executable) -> None:
        self.stubs = executable.stubs
        self.cpu.load(executable.base, executable.code, list(executable.stubs))

    def enqueue(self, call: Call, rows: range, frames: memoryview) -> None:
        """Put the frames of these rows in the queue."""
        self.call, self.rows, self.frame_size = call, rows, len(frames) // len(rows)
        self.queue[: len(frames)] = frames
        self.bindings, self.calling_row, self.error, self.awaited = Bindings(call.distances), -1, None, []

    def run(self, first: int, count: int) -> bool:
        """Run so many rows of the queue. One that must make calls runs alone.

        Gives whether they returned, rather than made a call that does not. Raises `Trapped` or `Stop`.
        """
        if self.call.calls:
            self.awaited = [each for each in reversed(self.call.calls[first]) if not each.optional]
            self.bindings = Bindings(self.call.distances)
        start = at.QUEUE + (first - self.rows.start) * self.frame_size
        self.queue_bounds[0], self.queue_bounds[1], self.stop[0] = start, start + count * self.frame_size, 0
        self.cpu.run()
        if self.error:
            raise self.error
        if self.awaited:
            raise Stop(f"a call to {self.awaited[-1].callee}", "none")
        return not self.stop[0]

    @property
    def row(self) -> int:
        """The one that is running, or that ran last."""
        address: int = min(self.queue_bounds[0], self.queue_bounds[1] - self.frame_size)
        return self.rows[(address - at.QUEUE) // self.frame_size % len(self.rows)]

    def place_objects(self, objects: Mapping[int, bytes]) -> list[tuple[int, memoryview, bytes]]:
        """Gives each with its address, its place in memory, and what was put there."""
        placed = []
        for start, data in objects.items():
            address = start
            if is_made_up(start):
                linked = Bindings(self.call.distances)
                if (address := linked.true(start)) == start:
                    continue  # the compiled code has no use for it
                data = linked.with_true_addresses(data)
            view = self._view(address, len(data))
            view[:] = data
            placed.append((start, view, data))
        return placed

    def _on_call(self) -> None:
        remaining, _ = signal.setitimer(signal.ITIMER_PROF, 0)
        try:
            row = self.row
            self.calling_row, self.count = row, self.count + 1 if row == self.calling_row else 1
            if self.count > MAX_CALLS:
                raise Trapped("endless loop")
            self._serve()
        except Exception as error:  # it cannot pass through the compiled code
            self.error, self.stop[0] = error, 1
        signal.setitimer(signal.ITIMER_PROF, remaining)

    def _serve(self) -> None:
        stub = self.words[at.STUB // 8]
        symbol = self.stubs.get(stub, "")
        name = outside_function(stub) if stub in OUTSIDE_FUNCTIONS else self.call.declared.get(symbol, "")
        self.stack = self.words[at.STACK_POINTER // 8] + self.convention.return_address_bytes
        if symbol == "__stack_chk_fail":
            raise Trapped("stack smashing")
        if not name and symbol not in self.library.routines:
            raise Stop("", f"cannot link {symbol}", trapped=False)
        callee = name or f"@{symbol}"
        if self.stack % 16:
            raise Stop(f"the stack aligned to 16 bytes at the call to {callee}", f"it off by {self.stack % 16}")
        if self.convention.has_x87 and (fault := x87.fault(self.file[x87.STATE :], 0, f"at the call to {callee}")):
            raise Stop(*fault)
        if symbol in self.library.routines:
            return self._compute(symbol)
        made = self._recognized(name)
        if not made.returns:
            self.stop[0] = 1
            return None
        for address, data in made.writes:
            self.cpu.write(self.bindings.true(address), self.bindings.with_true_addresses(data))
        layout = self._layout(made.signature)
        result = [self.bindings.true(each) if is_made_up(each) else each for each in made.result]
        sret = [
            place for place, own in zip(layout.arguments, made.signature.parameters[:2]) if has(own.attributes, "sret")
        ]
        if sret and sret[0].bank == "integer" and not result:
            layout = layout._replace(results=(Place("integer", 0, 0, 64),))
            result = [self._read(_Field.of(sret[0], 64))]
        return self._answer(layout, self._as_returned(layout, result))

    def _compute(self, symbol: str) -> None:
        layout, arguments, is_pure = self._routine(symbol)
        numbers = tuple([self._read(each) for each in arguments])
        self._answer(layout, (self._remembered if is_pure else self._computed)(symbol, numbers))

    def _look_up_routine(self, symbol: str) -> tuple[Layout, list[_Field], bool]:
        """Its layout, where its arguments are, and whether they alone decide all that it does."""
        routine = self.library.routines[symbol]
        if not (layout := layout_of(routine, self.convention)):
            raise Stop("", f"cannot link {symbol}", trapped=False)
        return layout, [_Field.of(each, each.width) for each in layout.arguments], PTR not in routine.parameters

    def _computed(self, symbol: str, numbers: tuple[int, ...]) -> list[tuple[_Field, int]]:
        layout = self._routine(symbol)[0]
        result = self.library.call(symbol, [Bits(place.width, own) for place, own in zip(layout.arguments, numbers)])
        if self.library.routines[symbol].returns == HALF and not self.convention.settles_halves:
            layout = layout._replace(results=(*layout.results, Place("integer", 0, 0, 16)))  # LLVM 14 looks for it here
            result *= 2
        return self._as_returned(layout, result)

    def _layout(self, signature: Function) -> Layout:
        if layout := stub_layout(signature, self.convention):
            return layout
        self.stack = at.THUNK_DATA
        return thunk_layout(signature)

    def _recognized(self, name: str) -> ExternalCall:
        """The interpreter's call that this one is. Raises `Stop` if there is none."""
        optional = [each for each in self.call.calls[self.calling_row] if each.optional] if self.call.calls else []
        differences, known, stack = [], self.bindings.distances, self.stack
        for each in (each for each in (*self.awaited[-1:], *optional) if each.callee == name):
            self.bindings, self.stack = Bindings(known), stack
            if not (difference := self._difference(each)):
                return each if each.optional else self.awaited.pop()
            differences.append(difference)
        if differences:
            raise Stop(*differences[0])
        raise Stop(f"a call to {self.awaited[-1].callee}" if self.awaited else "no further call", f"a call to {name}")

    def _difference(self, expected: ExternalCall) -> tuple[str, str] | None:
        layout, name = self._layout(expected.signature), expected.callee
        for index, (place, pattern) in enumerate(zip(layout.arguments, expected.arguments)):
            if place.bank != "stack" and not pattern.free:  # a narrow argument is extended only in a register
                pattern = Pattern(place.extend(Bits(pattern.width, pattern.bits)).at(0), 0, place.width)
            if not self.bindings.matches(pattern, actual := self._read(_Field.of(place, pattern.width))):
                argument = f"{argument_name(expected.signature, index)} of {name}"
                if place.by_value:
                    return self._wrong_bytes(pattern, actual, f"of {argument}")
                return f"{self._spelled(pattern.bits)} as {argument}", f"{actual:#x}"
        if expected.signature.variadic and self.convention.vector_count:
            count, used = self.file[at.VECTOR_COUNT], layout.taken["vector"]
            if not used <= count <= len(self.convention.vector_arguments):
                return f"{self.convention.vector_count} to count the {used} vector arguments of {name}", str(count)
        for address, pattern in expected.sees:
            if not is_made_up(true := self.bindings.true(address)):
                actual = int.from_bytes(self.cpu.view(true, pattern.width // 8), "little")
                if not self.bindings.matches(pattern, actual):
                    return self._wrong_bytes(pattern, actual, f"of what is stored where {name} can see it")
        return None

    def _spelled(self, number: int) -> str:
        return "the address of an alloca" if is_made_up(true := self.bindings.true(number)) else f"{true:#x}"

    def _wrong_bytes(self, pattern: Pattern, actual: int, what: str) -> tuple[str, str]:
        wrong = (pattern.bits ^ self.bindings.as_expected(pattern, actual)) & ~pattern.free
        first = ((wrong & -wrong).bit_length() - 1) // 8
        shown = slice(first, min((wrong.bit_length() + 7) // 8, first + MAX_SHOWN))
        expected, found = (each.to_bytes(pattern.width // 8, "little") for each in (pattern.bits, actual))
        return f"{self.bindings.with_true_addresses(expected)[shown].hex(' ')} at byte {first} {what}", found[
            shown
        ].hex(" ")

    def _bytes(self, field: _Field) -> memoryview:
        is_on_stack, offset, size, _ = field
        return self.cpu.view(self.stack + offset - at.BELOW, size) if is_on_stack else self.file[offset : offset + size]

    def _read(self, field: _Field) -> int:
        return int.from_bytes(self._bytes(field), "little") & field.mask

    def _as_returned(self, layout: Layout, result: Sequence[int]) -> list[tuple[_Field, int]]:
        """Each scalar, extended as the convention asks."""
        returned = []
        for own, number in zip(layout.results, result):
            place = layout.extended_result or (own._replace(width=self.convention.bool_bits) if own.width == 1 else own)
            returned.append((_Field.of(place, place.width), place.extend(Bits(own.width, number)).at(0)))
        return returned

    def _answer(self, layout: Layout, result: Sequence[tuple[_Field, int]]) -> None:
        junk, pointer = self.call.junk[self.calling_row].to_bytes(8, "little"), self.words[at.STACK_POINTER // 8]
        self.cpu.write(pointer - RED_ZONE, junk * (RED_ZONE // 8))
        if size := layout.stack_size:
            self.cpu.write(self.stack, junk * (size // 8))
        self.file[:] = junk * (at.FILE_SIZE // 8)
        self.words[at.STACK_POINTER // 8], self.file[at.X87_COUNT] = pointer, layout.on_x87
        for field, number in result:
            view = self._bytes(field)
            view[:] = (int.from_bytes(view, "little") & ~field.mask | number).to_bytes(field.size, "little")


def argument_name(signature: Function, index: int) -> str:
    """The name of one among the scalars of all the arguments."""
    return [
        f"{'lane' if value.type.lanes else 'scalar'} {lane} of " * bool(value.type.members) + f"argument {number}"
        for number, (value, _) in enumerate(signature.parameters, 1)
        for lane in range(scalar_count(value.type))
    ][index]
