"""The functions that reached something new, kept to be mutated, in this run and in the next."""

from __future__ import annotations

import contextlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random

from iseldiff.fuzz.campaign.coverage import kind_of, worth
from iseldiff.fuzz.cases.store import digest
from iseldiff.fuzz.files import read_text, write_atomically
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.model.ir.tokens import ParseError
from iseldiff.oracles.errors import InputError

MAX_ENTRIES = 4000
RECENT = 200
MAX_PROGRAMS = 400  # of each target, besides
_COVERS = "; covers:"


class Corpus:
    """Entries stay as text until they are needed, which keeps a long run small and a restart quick.

    A program lies on the shelf of the target that it was written for, with which the name of its file starts.
    """

    def __init__(self, folder: Path, seed: int, given: Iterable[Function] = ()) -> None:
        self.folder, self.random = folder, Random(seed)
        self.given = list(given)  # the user's own, which are never dropped
        self.shelves: defaultdict[str, list[tuple[Path, str]]] = defaultdict(list)
        self.covered: set[str] = set()
        self.coverage: Counter[str] = Counter()  # by kind
        for path in sorted(folder.glob("*.ll")):
            with contextlib.suppress(InputError):  # a damaged entry is no loss
                header, _, text = read_text(path).partition("\n")
                if header.startswith(_COVERS):
                    self._cover(set(header.removeprefix(_COVERS).split()))
                    self._keep(path, text, path.stem.rpartition("-")[0])

    def _cover(self, features: set[str]) -> set[str]:
        new = features - self.covered
        self.covered |= new
        self.coverage.update(map(kind_of, new))
        return new

    def _keep(self, path: Path, text: str, shelf: str) -> None:
        entries, most = self.shelves[shelf], MAX_PROGRAMS if shelf else MAX_ENTRIES
        entries.append((path, text))
        if len(entries) > most:
            dropped, _ = entries.pop(self.random.randrange(most - RECENT))
            dropped.unlink(missing_ok=True)

    def offer(self, function: Function | None, features: set[str], shelf: str = "") -> int:
        """Gives the worth of the features that are new."""
        if (new := self._cover(features)) and function:
            text = print_module([function])
            path = self.folder / f"{shelf}-{digest(text)}.ll".removeprefix("-")
            write_atomically(path, f"{_COVERS} {' '.join(sorted(new))}\n{text}")
            self._keep(path, text, shelf)
        return worth(new)

    def parents(self, count: int, shelf: str = "") -> tuple[Function, ...]:
        """Half are the user's, if there are any. Of the rest, half are recent: new ground is likelier next to new."""
        entries, given = self.shelves[shelf], [] if shelf else self.given
        found = self.random.choices(given, k=count // 2 if entries else count) if given else []
        while entries and len(found) < count:
            _, text = self.random.choice(entries[-RECENT:] if len(found) % 8 < 4 else entries)
            try:
                found += [parse_function(text)] * 4
            except (ParseError, ValueError, LookupError):
                entries[:] = [entry for entry in entries if entry[1] != text]
        return tuple(found[:count])
