"""What is known of a function's values when a branch is traced back: its text, or how one input ran through it."""

from __future__ import annotations

from functools import lru_cache
from itertools import dropwhile
from random import Random

from iseldiff.model.ir.frame import Frame
from iseldiff.model.ir.function import CALLS, Aggregate, Block, Constant, Function, Instruction, Local, Same, Value
from iseldiff.model.ir.types import store_size

_MAX_DETOUR, _MAX_TABLE = 8, 1024  # blocks; bytes


def definitions_in(function: Function) -> dict[str, Instruction]:
    return _definitions_in(Same(function))


@lru_cache(256)
def _definitions_in(key: Same[Function]) -> dict[str, Instruction]:
    return {each.result.name: each for each in key.value.instructions() if each.result}


class ValueScope:
    lane: int | None = None  # of a vector, for which `number` answers

    def __init__(self, function: Function) -> None:
        self.function, self.definitions = function, definitions_in(function)

    def number(self, value: Value) -> int | None:
        return value.bits if isinstance(value, Constant) else None

    def at_lane(self, lane: int) -> ValueScope:
        return self

    def is_an_address(self, number: int) -> bool:
        return False

    def origin_of(self, value: Local, random: Random) -> tuple[ValueScope, Value] | int:
        """The value that a parameter, a load or a call has passed on. Or else the address that it came from, or 0."""
        return 0

    def index_of(self, load: Instruction, wanted: int, random: Random) -> tuple[Value, int] | None:
        """For a load from a constant table: its index, and where the table has that number, or at least another."""
        return None

    def edge_toward(self, predecessor: str, phi: Instruction, random: Random) -> tuple[Block, str] | None:
        """A branch that was not taken, and that leads toward the phi by way of this predecessor."""
        return None


class TracedScope(ValueScope):
    """It knows only the last value that each name had."""

    def __init__(self, frame: Frame, row: int, lane: int = 0) -> None:
        super().__init__(frame.function)
        self.frame, self.row, self.lane, self.memory = frame, row, lane, frame.run.batch

    def at_lane(self, lane: int) -> ValueScope:
        return TracedScope(self.frame, self.row, lane)

    def number(self, value: Value) -> int | None:
        lane = (self.lane or 0) % (value.type.lanes or 1)
        if not isinstance(value, Local):
            return self.frame.run.program.number_of(
                value.elements[lane] if isinstance(value, Aggregate) and value.type.lanes else value
            )
        lanes = self.frame.values.get(value.name)
        return lanes[lane].bits.at(self.row) if lanes and value.type.bits else None

    def is_an_address(self, number: int) -> bool:
        return bool((found := self.memory.find(self.row, number)) and 0 <= number - found.start <= found.size)

    def _came_to(self, frame: Frame, label: str) -> bool:
        return label in frame.reached and bool(frame.reached[label].at(self.row))

    def origin_of(self, value: Local, random: Random) -> tuple[ValueScope, Value] | int:
        if not (source := self.definitions.get(value.name)):
            if not self.frame.caller:
                return 0
            frame, call = self.frame.caller
            return TracedScope(frame, self.row), call.arguments[
                [each.value for each in self.function.parameters].index(value)
            ]
        if source.op not in CALLS:
            return self._stored(source)
        for callee in reversed(self.frame.callees.get(id(source), ())):
            exits = [
                body[-1]
                for label, body in callee.function.blocks
                if body[-1].op == "ret" and self._came_to(callee, label)
            ]
            if exits:
                return TracedScope(callee, self.row), random.choice(exits).operands[0]
        return 0

    def index_of(self, load: Instruction, wanted: int, random: Random) -> tuple[Value, int] | None:
        pointer = load.operands[0]
        address = self.definitions.get(pointer.name) if load.op == "load" and isinstance(pointer, Local) else None
        if not address or address.op != "getelementptr" or (start := self.number(address.operands[0])) is None:
            return None
        if not (table := self.memory.find(self.row, start)) or table.kind != "constant" or not load.result:
            return None
        size, now = store_size(load.type), self.number(load.result)
        entries = [table.read(at, size)[0] for at in range(start - table.start, min(len(table.data), _MAX_TABLE), size)]
        found = [at for at, each in enumerate(entries) if each == wanted] or [
            at for at, each in enumerate(entries) if each != now
        ]
        return (address.operands[-1], random.choice(found)) if found else None

    def _stored(self, load: Instruction) -> tuple[ValueScope, Value] | int:
        """Follow the bytes back through stores and copies."""
        own = (each for each in reversed(self.memory.accesses) if each.size and each.guard.at(self.row))
        earlier = dropwhile(lambda each: each.site[1] is not load or each.writes, own)
        if not (read := next(earlier, None)):
            return 0
        address: int = read.address.at(self.row)
        for each in earlier:
            if not each.writes or not 0 <= (offset := address - each.address.at(self.row)) < each.size:
                continue
            frame, writer = each.site
            if writer.op == "store" and (offset, each.size) == (0, read.size):
                return TracedScope(frame, self.row), writer.operands[0]
            if "memcpy" not in writer.callee and "memmove" not in writer.callee:
                return 0
            address = next(earlier).address.at(self.row) + offset  # the read that came just before
        return address

    def edge_toward(self, predecessor: str, phi: Instruction, random: Random) -> tuple[Block, str] | None:
        blocks = self.function.blocks
        label = next(block.label for block in blocks if any(each is phi for each in block.instructions))
        block = next(block for block in blocks if block.label == predecessor)
        for _ in range(_MAX_DETOUR):
            if self._came_to(self.frame, block.label):
                return block, label
            if not (sources := [each for each in blocks if block.label in each.successors]):
                break
            label, block = block.label, random.choice(sources)
        return None
