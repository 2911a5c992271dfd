"""Choose the blocks to watch, and learn which function of a module reached each."""

from __future__ import annotations

import io
import mmap
import os
import re
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from iseldiff.oracles.llvm.coverage.blocks import BlockMap
from iseldiff.oracles.llvm.coverage.functions import LlvmFunction
from iseldiff.oracles.llvm.coverage.traps import BREAKPOINT, NEW_MACHINE_FUNCTION, NEXT_FUNCTION, Request

_WIDEST_GAP = 1 << 18  # bytes between two functions of one run of pages
_RETURN_NULL = bytes.fromhex("31c0 31d2 c3")  # clears both result registers: false, a null pointer or an empty SDValue
_DEFINITION = re.compile(r'^define (?!available_externally)[^@\n]*@"?([^("]+)', re.MULTILINE)


class Breakpoints:
    """Each is met once and is then gone, so a compile that reaches nothing new runs at full speed.

    A recurring one is put back for every function. To meet one costs about 5 microseconds, or 30 in an `llc`.
    """

    def __init__(self, blocks: BlockMap) -> None:
        self.map, self._name, self._runs = blocks, uuid.uuid4().hex, _runs_of_pages(blocks)
        self._file = io.FileIO(os.memfd_create("llvm"), "r+")
        self._file.truncate(self._runs[-1][1])
        self._image = mmap.mmap(self._file.fileno(), 0)
        with Path(blocks.binary).open("rb") as binary:
            self._original = mmap.mmap(binary.fileno(), 0, prot=mmap.PROT_READ)
        self._recurring: frozenset[int] = frozenset()
        self.latest: list[int] = []  # the events of the last compile, in order
        self.clear()

    def arm(self, blocks: Iterable[int], recurring: bool = False) -> None:
        if recurring:
            self._recurring |= (blocks := frozenset(blocks))
        image = self._image
        for block in blocks:
            image[block] = BREAKPOINT

    def disarm(self, blocks: Iterable[int]) -> None:
        self._recurring -= (blocks := frozenset(blocks))
        for block in blocks:
            self._image[block] = self._original[block + self.map.code_offset]

    def clear(self) -> None:
        offset, self._recurring = self.map.code_offset, frozenset()
        for start, end in self._runs:
            self._image[start:end] = self._original[start + offset : end + offset]
        self._original.madvise(mmap.MADV_DONTNEED)  # 20 MB, of which little is read again

    @contextmanager
    def without(self, function: LlvmFunction) -> Iterator[None]:
        """Meanwhile the function returns null at once, for any compile that is given these breakpoints."""
        span = range(function.start, function.start + len(_RETURN_NULL) * (function.size >= len(_RETURN_NULL)))
        self._image[span.start : span.stop] = _RETURN_NULL[: len(span)]
        try:
            yield
        finally:
            self.disarm(span)

    def request(self) -> Request:
        """For the worker, before each compile."""
        self.arm(self._take_events_of_blocks())  # left by one that was broken off
        self.disarm(self.map.markers[1::2])
        self.arm(self.map.markers[::2])
        return {
            "name": self._name,
            "image": f"/proc/{os.getpid()}/fd/{self._file.fileno()}",
            "runs": self._runs,
            "recurring": self._recurring,
            **{key: getattr(self.map, key) for key in ("binary", "stamp", "first_address", "code_offset", "markers")},
        }

    def reached(self, module: str) -> dict[str, set[int]]:
        """After a compile: the blocks of each function. What LLVM did for the whole module counts for the first."""
        events = self.latest = self._take_events()
        # LLVM takes the definitions in the order of the text.
        names = _DEFINITION.findall(module) or [""]
        addresses = dict.fromkeys(each ^ NEW_MACHINE_FUNCTION for each in events if each & NEW_MACHINE_FUNCTION)
        named, found = dict(zip(addresses, names)), defaultdict[str, set[int]](set)
        current = found[names[0]]
        for event in events:
            if event & NEXT_FUNCTION:
                current = found[named.get(event ^ NEXT_FUNCTION, names[0])]
            elif not event & NEW_MACHINE_FUNCTION:
                current.add(event)
        self.arm(self._recurring.intersection(events))
        return found

    def _take_events_of_blocks(self) -> Iterator[int]:
        return (each for each in self._take_events() if each < NEW_MACHINE_FUNCTION)

    def _take_events(self) -> list[int]:
        self._file.seek(len(self._image))
        events = memoryview(self._file.readall()).cast("Q").tolist()
        self._file.truncate(len(self._image))
        return events


def _runs_of_pages(blocks: BlockMap) -> list[tuple[int, int]]:
    """Only these are copied: a quarter of LLVM's code."""
    runs: list[tuple[int, int]] = []
    for start, size in sorted([*(each[:2] for each in blocks.functions), *((each, 1) for each in blocks.markers)]):
        first, end = start & -mmap.PAGESIZE, -(-(start + size) & -mmap.PAGESIZE)
        if runs and first - runs[-1][1] <= _WIDEST_GAP:
            first = runs.pop()[0]
        runs.append((first, end))
    return runs
