"""The functions that reached something new, kept to be mutated, in this run and in the next."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from iseldiff.fuzz.files import read_text, write_atomically
from iseldiff.fuzz.search.entry import CorpusEntry, load_entries
from iseldiff.fuzz.search.features import BLOCK, PAIR, kind_of, worth
from iseldiff.fuzz.search.reach import save_functions
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.coverage.blocks import BlockMap

MAX_ENTRIES = 50_000
ROOM = 0.05  # the share of that which is cleared at once


class Corpus:
    def __init__(self, folder: Path, block_map: BlockMap | None = None) -> None:
        self.folder, self.block_map = folder, block_map
        self.build = block_map.identity if block_map else ""
        self.entries = {each.name: each for each in load_entries(folder)}
        self.features: set[str] = set()
        self.blocks: set[int] = set()
        self.coverage: Counter[str] = Counter()  # by kind
        for entry in self.entries.values():
            self._cover(entry)
        self._is_described = False

    def _cover(self, entry: CorpusEntry) -> tuple[frozenset[str], frozenset[int]]:
        """Gives what is new."""
        features = entry.features - self.features
        blocks = entry.blocks - self.blocks if entry.build == self.build else frozenset()
        self.features |= features
        self.blocks |= blocks
        self.coverage.update(Counter(map(kind_of, features)) + Counter({BLOCK: len(blocks)}))
        return features, blocks

    def offer(self, entry: CorpusEntry) -> int:
        """Leaves it only what is new, and keeps it if that is enough. Gives the worth of that."""
        entry.features, entry.blocks = self._cover(entry)
        # Where blocks are seen, a new pair of opcodes tells little.
        telling = [each for each in entry.features if not self.block_map or kind_of(each) != PAIR]
        if entry.text and (telling or entry.blocks):
            self.keep(entry)
        return worth(telling) + len(entry.blocks)

    def keep(self, entry: CorpusEntry) -> None:
        kept = self.entries.setdefault(entry.name, entry)
        kept.absorb(entry)
        kept.save(self.folder)
        if self.block_map and not self._is_described:
            save_functions(self.folder, self.block_map)
            self._is_described = True
        if len(self.entries) > MAX_ENTRIES:
            for each in _most_telling_first(self.entries.values(), self.build)[int(MAX_ENTRIES * (1 - ROOM)) :]:
                (self.folder / f"{self.entries.pop(each.name).name}.ll").unlink(missing_ok=True)


def merge_corpora(sources: Sequence[Path], out: Path) -> None:
    """Over the cap, the entries go first whose coverage others have too."""
    entries = {each.name: each for each in load_entries(out)}
    as_they_were = {name: str(each) for name, each in entries.items()}
    for source in sources:
        for entry in load_entries(source):
            entries.setdefault(entry.name, entry).absorb(entry)
        for path in source.glob("*.json"):
            with contextlib.suppress(InputError):
                if not (out / path.name).exists():
                    write_atomically(out / path.name, read_text(path))
    [(build, _)] = Counter(each.build for each in entries.values()).most_common(1) or [("", 0)]
    for rank, entry in enumerate(_most_telling_first(entries.values(), build)):
        if rank >= MAX_ENTRIES:
            (out / f"{entry.name}.ll").unlink(missing_ok=True)
        elif str(entry) != as_they_were.get(entry.name):
            entry.save(out)


def _most_telling_first(entries: Iterable[CorpusEntry], build: str) -> list[CorpusEntry]:
    """By how much each adds to those before it in the order of their names."""
    covered, adds = set[str | int](), {}
    for entry in sorted(entries, key=lambda each: each.name):
        before = len(covered)
        covered.update(entry.features, entry.blocks if entry.build == build else ())
        adds[entry] = len(covered) - before
    return sorted(adds, key=lambda each: -adds[each])
