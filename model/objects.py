"""One allocated object, as one input sees it.

Bytes that come from outside the program may be *undecided*: they get their value when the program first reads them,
and so in the type that it expects.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from iseldiff.model.address_space import TAG_BYTES, made_up_words

# The bytes of a "constant" are those that LLVM has put in the object file.
Kind = Literal["input", "heap", "stack", "variable", "constant", "function"]

BACKGROUND = 0x5A
_GRANULE = 256  # an object's bytes exist only as far as they have been touched, in steps of this
_UNINITIALIZED, _UNDECIDED = b"\xff", b"\x01"


class Writer(NamedTuple):
    """A call that has left the module, and that may yet turn out to have written something."""

    callee: str
    writes: list[tuple[int, bytes]]  # by address


class Template(NamedTuple):
    """An object before the program runs."""

    kind: Kind
    start: int
    size: int
    data: bytes = bytes([BACKGROUND]) * _GRANULE  # repeated, if the object is longer
    poison: bytes | None = None  # a mask, as long as `data`
    addresses: frozenset[int] = frozenset()  # the offsets of the made-up addresses in `data`
    name: str = ""  # of a global or a function, with its @
    writable: bool = True


class MemoryObject:
    __slots__ = (
        *("addresses", "data", "high", "initial", "is_opaque", "kind", "live", "low", "poison", "size", "start"),
        *("template", "undecided", "writer"),
    )

    def __init__(self, template: Template, undecided: bool = False) -> None:
        self.template = template
        self.kind, self.start, self.size, data, poison, self.addresses, name, _ = template
        self.live, self.is_opaque = True, False  # an opaque object's bytes are nobody's business but the program's
        self.initial: bytes | bytearray = data[: self.size] if name else data
        self.data: bytes | bytearray = self.initial  # copied at the first change
        self.poison = None if poison is None else bytearray(poison)
        self.undecided = bytearray(_UNDECIDED) * len(self.data) if undecided else None
        self.writer: Writer | None = None  # who decides the undecided bytes; None if they were there from the start
        self.low, self.high = self.size, 0  # the range that has been stored to

    @staticmethod
    def uninitialized(kind: Kind, start: int, size: int) -> MemoryObject:
        return MemoryObject(Template(kind, start, size, poison=_UNINITIALIZED * _GRANULE))

    def reach(self, end: int) -> None:
        """Make the bytes up to `end` exist."""
        if end <= (length := len(self.data)):
            return
        pattern, new_length = self.template.data, end + -end % _GRANULE
        if self.template.name:  # its neighbours are not ours to set
            new_length = min(new_length, self.size)
        more = (pattern * (new_length // len(pattern) + 1))[length:new_length]
        self.initial, self.data = self.initial + more, self.data + more
        is_uninitialized = self.template.poison is not None
        if self.poison is not None:
            self.poison += (_UNINITIALIZED if is_uninitialized else b"\0") * len(more)
        if self.undecided is not None:
            self.undecided += (_UNDECIDED if is_uninitialized or not self.writer else b"\0") * len(more)

    def read(self, at: int, size: int) -> tuple[int, int]:
        """The bits and their poison mask. A part of a made-up address is poison."""
        end = at + size
        mask = 0 if self.poison is None else int.from_bytes(self.poison[at:end], "little")
        for word in self._cut_by(at, end) if self.addresses else ():
            mask |= ((1 << 64) - 1 << 8 * (word - at + 8) >> 64) % (1 << 8 * size)
        return int.from_bytes(self.data[at:end], "little"), mask

    def write(self, at: int, data: bytes, mask: int = 0) -> None:
        self._put(at, data, mask)
        if at < self.low:
            self.low = at
        if at + len(data) > self.high:
            self.high = at + len(data)

    def _put(self, at: int, data: bytes, mask: int) -> None:
        end = at + len(data)
        if end > len(self.data):
            self.reach(end)
        if self.addresses:
            for word in self._cut_by(at, end):
                self._set_poison(word, 8, (1 << 64) - 1)
            self.addresses = frozenset([word for word in self.addresses if not at - 8 < word < end])
        if not isinstance(self.data, bytearray) or self.data is self.initial:
            self.data = bytearray(self.data)
        self.data[at:end] = data
        if mask:
            self._set_poison(at, len(data), mask)
        elif self.poison is not None:
            self.poison[at:end] = bytes(len(data))
        if self.undecided is not None:
            self.undecided[at:end] = bytes(len(data))
        if len(data) >= 8 and TAG_BYTES in data:
            self.addresses |= {at + word for word, _ in made_up_words(data)}

    def set_initial(self, at: int, data: bytes) -> None:
        """These bytes were there before the program ran."""
        self._put(at, data, 0)
        if not isinstance(self.initial, bytearray):
            self.initial = bytearray(self.initial)
        self.initial[at : at + len(data)] = data

    def undecided_runs(self, at: int, end: int) -> list[tuple[int, int]]:
        runs = []
        while self.undecided is not None and (at := self.undecided.find(1, at, end)) >= 0:
            runs.append((at, stop if (stop := self.undecided.find(0, at, end)) >= 0 else end))
            at = runs[-1][1]
        return runs

    def leave_to(self, writer: Writer, overwritten: range = range(0)) -> None:
        """A call may have written the bytes that are uninitialized, and those in the range."""
        self.reach(overwritten.stop)
        is_uninitialized = self.poison is not None and self.template.poison is not None and not self.template.name
        if is_uninitialized or overwritten:
            uninitialized = self.poison.translate(bytes(255) + _UNDECIDED) if self.poison and is_uninitialized else b""
            merged = int.from_bytes(uninitialized, "little")
            merged |= int.from_bytes(self.undecided or b"", "little") if self.writer else 0
            self.undecided, self.writer = bytearray(merged.to_bytes(len(self.data), "little")), writer
            self.undecided[overwritten.start : overwritten.stop] = _UNDECIDED * len(overwritten)

    def restart(self) -> None:
        self.poison = bytearray(_UNINITIALIZED * len(self.data))
        self.addresses, self.undecided, self.low, self.high = frozenset(), None, self.size, 0

    def _cut_by(self, at: int, end: int) -> list[int]:
        return [word for word in self.addresses if word < at < word + 8 or word < end < word + 8]

    def _set_poison(self, at: int, size: int, mask: int) -> None:
        if self.poison is None:
            self.poison = bytearray(len(self.data))
        self.poison[at : at + size] = mask.to_bytes(size, "little")
