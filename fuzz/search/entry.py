"""One file of the corpus: a function, the configurations under which it reached something new, and what that was."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from iseldiff.fuzz.cases.store import digest
from iseldiff.fuzz.files import read_text, write_atomically
from iseldiff.fuzz.user_ir.run_lines import read_run_lines
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError

_HEADER = re.compile(
    r"; covers:(?P<features>.*)\n(?:; blocks of (?P<build>\w+):(?P<blocks>[ 0-9a-f]*)\n)?(?P<runs>(?:; RUN: .*\n)*)"
)
_FOR_ONE_MACHINE = re.compile(r'@llvm\.(x86|aarch64)\.|vscale| asm |"target-(features|cpu)"')


@dataclass(eq=False)
class CorpusEntry:
    """It stays as text until it is needed, which keeps a long run small and a restart quick."""

    text: str
    configurations: tuple[Configuration, ...] = ()
    features: frozenset[str] = frozenset()
    blocks: frozenset[int] = frozenset()
    build: str = ""  # the identity of the LLVM whose blocks those are
    shelf: str = ""  # for a whole program, the target that it was written for
    name: str = ""  # of its file, which starts with the shelf
    is_good_parent: bool = True  # the children of one that fails, or does not run, would mostly be the same
    picks: int = 0  # as a parent, in this run

    def __post_init__(self) -> None:
        self.name = self.name or f"{self.shelf}-{digest(self.text)}".removeprefix("-")

    @property
    def is_portable(self) -> bool:
        """Whether it may be compiled for another machine than its own."""
        return not (_FOR_ONE_MACHINE.search(self.text) or any(each.other_triple for each in self.configurations))

    def absorb(self, other: CorpusEntry) -> None:
        """The same function, met again. Blocks of another build give way to those of the other's."""
        self.configurations = tuple(dict.fromkeys(self.configurations + other.configurations))
        self.features |= other.features
        if other.build:
            self.blocks = other.blocks | self.blocks if other.build == self.build else other.blocks
            self.build = other.build

    def __str__(self) -> str:
        lines = [" ".join(["; covers:", *sorted(self.features)])]
        if self.build:
            lines.append(" ".join([f"; blocks of {self.build}:", *map("{:x}".format, sorted(self.blocks))]))
        lines += [f"; RUN: llc {shlex.join(each.llc_arguments())} < %s" for each in self.configurations]
        return "\n".join([*lines, self.text])

    def save(self, folder: Path) -> None:
        write_atomically(folder / f"{self.name}.ll", str(self))


def load_entries(folder: Path) -> list[CorpusEntry]:
    """A damaged entry is no loss, and is passed over."""
    entries = []
    for path in sorted(folder.glob("*.ll")):
        try:
            text = read_text(path).replace("\r\n", "\n")
        except InputError:
            continue
        if header := _HEADER.match(text):
            configurations = tuple(each for line in header["runs"].splitlines() for each in _configurations(line))
            features, blocks = header["features"].split(), [int(each, 16) for each in (header["blocks"] or "").split()]
            covered = frozenset(features), frozenset(blocks), header["build"] or ""
            entries.append(
                CorpusEntry(text[header.end() :], configurations, *covered, path.stem.rpartition("-")[0], path.stem)
            )
    return entries


@lru_cache(1 << 14)
def _configurations(run_line: str) -> list[Configuration]:
    return [each.configuration for each in read_run_lines(run_line, "").stated]
