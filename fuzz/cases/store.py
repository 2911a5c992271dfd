"""A run's folder. Every file is written whole under a name that its content decides, so runs can share a folder."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case, load_case
from iseldiff.fuzz.files import find_files, write_atomically
from iseldiff.oracles.errors import InputError

CASES, PENDING, CORPUS, RUNS = "cases", "pending", "corpus", "runs"


class Loaded(NamedTuple):
    cases: dict[Path, Case]
    damaged: list[str]  # a message for each file that could not be read


def load_cases(paths: Iterable[Path]) -> Loaded:
    """Files, and all the cases under folders. Of a run's folder that means `cases/`."""
    loaded = Loaded({}, [])
    for given in paths:
        is_run_folder = any((given / part).is_dir() for part in (CASES, RUNS))
        if is_run_folder and not (given / CASES).exists():
            continue
        for path in find_files([given / CASES if is_run_folder else given]):
            try:
                loaded.cases[path] = load_case(path)
            except InputError as error:
                if path.exists():  # another run may just have taken it
                    loaded.damaged.append(str(error))
    return loaded


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def load(self, part: str) -> Loaded:
        return load_cases([self.folder / part] if (self.folder / part).is_dir() else [])

    def save(self, case: Case) -> Path:
        """Of two cases with one signature the plainer stays, unless a person has written a note on the other."""
        path = self.folder / CASES / f"{case.id}.ll"
        with contextlib.suppress(InputError):
            earlier = load_case(path)
            # A label tells of two builds, and either may have been rebuilt since.
            is_current = earlier.llvm == case.llvm and not (earlier.label or case.label)
            if earlier.note or earlier.upstream or (is_current and earlier.size <= case.size):
                return path
        write_atomically(path, case.text())
        return path

    def hold(self, case: Case) -> Path:
        """Keep a finding until it has been reduced."""
        text = case.text()
        path = self.folder / PENDING / f"{case.verdict}-{digest(text)}.ll"
        write_atomically(path, text)
        return path
