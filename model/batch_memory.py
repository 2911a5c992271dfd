"""Memory for a batch of inputs, each of which has objects of its own. An input is one *row* of the batch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from iseldiff.model import address_space as at
from iseldiff.model.address_space import is_made_up, zone_of
from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, batch
from iseldiff.model.column import Column
from iseldiff.model.memory import Memory
from iseldiff.model.objects import BACKGROUND, MemoryObject, Template

MAX_STACK_BYTES = 4 << 20
PLAIN_PAGES = (bytes([BACKGROUND]) * at.BUFFER_SIZE,) * len(at.BUFFERS)

_INPUT_ZONES = len(at.BUFFERS) + len(at.ARENAS)
_ARENA_PATTERN = 512  # bytes of a page that an arena repeats


class Contents(NamedTuple):
    """What one input has in memory before the program runs."""

    pages: Sequence[bytes] = PLAIN_PAGES  # what lies in each buffer, apart from the following
    given: Mapping[int, bytes] = {}  # by address; in a buffer, an arena or a global variable
    undecided: bool = False  # whether all other bytes of those are, so that the pages only make suggestions


class BatchAccess(NamedTuple):
    address: Bits
    size: int
    guard: Bits
    writes: bool
    site: Any


# From the row, the callee that wrote the bytes (empty for those that were there from the start), the address, the
# number of bytes and their value so far: their value.
Decide = Callable[[int, str, int, int, int], int]


def leave_as_it_is(_row: int, _callee: str, _address: int, _size: int, so_far: int) -> int:
    return so_far


_Located = tuple[int, int, MemoryObject | None]  # a row, an address, and the object that it is based on
_NOTHING_LOCATED: tuple[Bits, Bits, list[_Located]] = FALSE, FALSE, []
_zone_of = lru_cache(4096)(zone_of)  # the rows share few addresses


@lru_cache(1024)
def _input_in(zone: int, page: bytes) -> Template:
    if zone < len(at.BUFFERS):
        return Template("input", at.BUFFERS[zone], at.BUFFER_SIZE, page)
    return Template("input", at.ARENAS[zone - len(at.BUFFERS)], at.ARENA_SIZE, page[:_ARENA_PATTERN])


class BatchMemory(Memory):
    def __init__(self, contents: Sequence[Contents]) -> None:
        self.contents = contents
        self.rows = range(len(contents))
        self.objects: list[dict[int, MemoryObject]] = [{} for _ in contents]  # by zone
        self.decided: list[dict[int, bytes]] = [{} for _ in contents]  # by address, in the order of deciding
        self.accesses: list[BatchAccess] = []
        self.global_in: Callable[[int], Template | None] = lambda zone: None
        self.hidden = frozenset[int]()  # where the objects start that are out of reach for now
        self.decide: Decide = leave_as_it_is
        self.holds_addresses = False  # whether any object has held a made-up address
        self._stack_objects, self._stack_bytes = 0, [0] * len(contents)
        self._last_located: tuple[Bits, Bits, list[_Located]] = _NOTHING_LOCATED
        self._strayed: set[int] = set()  # the rows in which a pointer has left its zone

    def where(self, guard: Bits) -> Sequence[int]:
        if type(data := guard.data) is Column:
            return data.nonzero_rows()
        if guard.symbolic:
            raise Unsupported("an unknown branch in plain memory")
        return self.rows if data else ()

    def _pairs(self, address: Bits, guard: Bits) -> Iterable[tuple[int, int]]:
        """Each row where the guard holds, with its address."""
        if address.symbolic:
            raise Unsupported("an unknown address in plain memory")
        rows = self.where(guard)
        return zip(rows, address.at_each(rows))

    def _located(self, address: Bits, guard: Bits) -> list[_Located]:
        """The same, with the object that each is based on. Every access asks twice, to check and to do it."""
        last_address, last_guard, located = self._last_located
        if address is not last_address or guard is not last_guard:
            objects, create = self.objects, self._create
            located = [
                (row, where, objects[row].get(zone := _zone_of(where)) or create(row, zone))
                for row, where in self._pairs(address, guard)
            ]
            self._last_located = address, guard, located
        return located

    def truth(self, rows: Iterable[int]) -> Bits:
        if not rows:
            return FALSE
        flags = [0] * len(self.rows)
        for row in rows:
            flags[row] = 1
        return batch(1, flags)

    def use_globals(self, template_in: Callable[[int], Template | None]) -> None:
        self.global_in, self._last_located = template_in, _NOTHING_LOCATED

    def find(self, row: int, address: int) -> MemoryObject | None:
        """The object that the address is based on."""
        zone = _zone_of(address)
        return self.objects[row].get(zone) or self._create(row, zone)

    def _create(self, row: int, zone: int) -> MemoryObject | None:
        pages, given, undecided = self.contents[row]
        template = _input_in(zone, pages[zone % len(pages)]) if 0 <= zone < _INPUT_ZONES else self.global_in(zone)
        if not template:
            return None
        is_input = template.kind in ("input", "variable")
        found = self.objects[row][zone] = MemoryObject(template, undecided and is_input)
        if found.addresses:
            self.holds_addresses = True
        if is_input and given:
            start, end = found.start, found.start + found.size
            for address, data in given.items():
                if start <= address and address + len(data) <= end:
                    found.set_initial(address - start, data)
        return found

    def contains(self, address: Bits, size: int, guard: Bits = TRUE, writing: bool = False) -> Bits:
        hidden = self.hidden
        outside = [
            row
            for row, where, found in self._located(address, guard)
            if not (found and 0 <= where - found.start <= found.size - size)
            or not found.live
            or found.kind == "function"
            or (writing and not found.template.writable)
            or found.start in hidden
        ]
        return ~self.truth(outside) if outside else TRUE

    def same_object(self, first: Bits, second: Bits, guard: Bits = TRUE) -> Bits:
        apart = [
            row
            for (row, one, found), (_, other) in zip(self._located(first, guard), self._pairs(second, guard))
            if not found or not (0 <= one - found.start <= found.size and 0 <= other - found.start <= found.size)
        ]
        return ~self.truth(apart) if apart else TRUE

    def loses_provenance(self, base: Bits, derived: Bits, guard: Bits) -> Bits:
        if type(base.data) is type(derived.data) is int and _zone_of(base.data) == _zone_of(derived.data):
            return FALSE
        lost = []
        for (row, before), (_, after) in zip(self._pairs(base, guard), self._pairs(derived, guard)):
            if (source := _zone_of(before)) == (zone := _zone_of(after)):
                continue
            # Only an argument that was passed from far outside its buffer is based on what it comes to lie in.
            comes_home = not 0 <= source < _INPUT_ZONES and before >> 32 and row not in self._strayed
            if is_made_up(before) or is_made_up(after) or (0 <= zone < _INPUT_ZONES and not comes_home):
                lost.append(row)
            self._strayed.add(row)
        return self.truth(lost) if lost else FALSE

    def load(self, address: Bits, size: int, guard: Bits = TRUE) -> tuple[Bits, Bits]:
        self.accesses.append(BatchAccess(address, size, guard, False, self.site))
        rows, numbers, masks = [], [], []
        for row, where, found in self._located(address, guard):
            if found and 0 <= (offset := where - found.start) <= found.size - size:
                if offset + size > len(found.data):
                    found.reach(offset + size)
                if found.undecided is not None and found.undecided.find(1, offset, offset + size) >= 0:
                    self.settle(row, found, offset, size)
                number, mask = found.read(offset, size)
                rows.append(row)
                numbers.append(number)
                masks.append(mask)
        return self._spread(8 * size, rows, numbers), self._spread(8 * size, rows, masks)

    def _spread(self, width: int, rows: list[int], numbers: list[int]) -> Bits:
        """The other rows may have anything, so a number that these share is not made a batch."""
        if not numbers or numbers.count(numbers[0]) == len(numbers):
            return Bits(width, numbers[0] if numbers else 0)
        if len(rows) == len(self.rows):
            return Bits(width, numbers)
        every = [numbers[0]] * len(self.rows)
        for row, number in zip(rows, numbers):
            every[row] = number
        return Bits(width, every)

    def settle(self, row: int, found: MemoryObject, offset: int, size: int) -> None:
        """Decide the undecided among these bytes."""
        writer, so_far = found.writer, int.from_bytes(found.data[offset : offset + size], "little")
        number = self.decide(row, writer.callee if writer else "", found.start + offset, size, so_far)
        data = (number % (1 << 8 * size)).to_bytes(size, "little")
        for start, end in found.undecided_runs(offset, offset + size):
            piece = data[start - offset : end - offset]
            if not writer:
                found.set_initial(start, piece)
                self.decided[row][found.start + start] = piece
            else:
                found.write(start, piece)
                writer.writes.append((found.start + start, piece))

    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        size = bits.width // 8
        self.accesses.append(BatchAccess(address, size, guard, True, self.site))
        rows = self.where(guard)
        for (_, where, found), own, mask in zip(
            self._located(address, guard), bits.at_each(rows), poison.at_each(rows)
        ):
            if found and 0 <= where - found.start <= found.size - size:
                found.write(where - found.start, own.to_bytes(size, "little"), mask)
                if found.addresses:
                    self.holds_addresses = True

    def allocate(self, size: Bits, align: int, guard: Bits) -> tuple[Bits, Bits]:
        if align > at.MAX_ALIGN:
            raise Unsupported(f"alloca aligned to more than {at.MAX_ALIGN >> 10} KiB")
        self._stack_objects, self._last_located = self._stack_objects + 1, _NOTHING_LOCATED
        start, full = at.stack_address(self._stack_objects, align), []
        for row, own in self._pairs(size, guard):
            self._stack_bytes[row] += own + align
            if self._stack_bytes[row] > MAX_STACK_BYTES:
                full.append(row)
            else:
                self.objects[row][zone_of(start)] = MemoryObject.uninitialized("stack", start, own)
        return Bits(64, start), self.truth(full)

    def release(self, address: Bits, guard: Bits) -> None:
        """Take an object off the stack for good."""
        self._last_located = _NOTHING_LOCATED
        for row, where in self._pairs(address, guard):
            if found := self.objects[row].pop(zone_of(where), None):
                self._stack_bytes[row] -= found.size + at.stack_alignment(where)

    def set_live(self, address: Bits, guard: Bits, live: bool) -> None:
        for row, where in self._pairs(address, guard):
            if found := self.find(row, where):
                if found.kind != "stack":
                    raise Unsupported("lifetime of something other than an alloca")
                found.restart()
                found.live = live

    def shared_objects(self, row: int) -> list[MemoryObject]:
        """Those that compiled code may change, and that outlast it."""
        return [each for each in self.objects[row].values() if each.kind in ("input", "heap", "variable")]
