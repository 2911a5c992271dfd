"""A run's folder. Every file is written whole under a name that its content decides, so runs can share a folder."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case, load_case
from iseldiff.fuzz.cases.file import CaseFile
from iseldiff.fuzz.files import find_files, write_atomically
from iseldiff.oracles.checks.baseline import NEW
from iseldiff.oracles.errors import InputError

CASES, PENDING, CORPUS, RUNS = "cases", "pending", "corpus", "runs"
UNCONFIRMED, TRAILS = "unconfirmed", "trails"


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
                if os.path.lexists(path):  # another run may just have taken it
                    loaded.damaged.append(str(error))
    return loaded


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def load(self, part: str) -> Loaded:
        return load_cases([self.folder / part] if (self.folder / part).is_dir() else [])

    def save(self, case: Case, path: Path | None = None) -> Path:
        """`path` is that of a case with this signature, if there is one. Of the two the plainer stays."""

        def supersedes(earlier: Case) -> bool:
            # A labelled case is always replaced, since either of its two builds may have been rebuilt.
            is_current = earlier.llvm == case.llvm and not (earlier.label or case.label)
            return not is_current or case.size < earlier.size

        return place(CaseFile.of(case), path or self.folder / CASES / f"{case.id}.ll", supersedes)

    def hold(self, case: Case, part: str = PENDING) -> Path:
        """Keep a finding that has not been reduced."""
        return place(CaseFile.of(case), self.folder / part / f"{case.verdict}-{digest(case.text())}.ll")

    def release(self, pending: Path, heir: Path | None = None) -> None:
        """Remove a held finding. What a person has written on it goes to `heir`; without one, the file stays."""
        with contextlib.suppress(InputError):
            held = CaseFile.read(pending)
            if held.is_edited:
                if not heir:
                    return
                CaseFile.read(heir).take_words(held, heir)
            pending.unlink(missing_ok=True)


def place(arriving: CaseFile, wanted: Path, supersedes: Callable[[Case], bool] = lambda earlier: False) -> Path:
    """Join a case with the file of that name, or else give it the next free name. Gives the file that stands for it.

    A file is replaced only if it reads as a case of the same signature that nobody has edited.
    """
    path, number = wanted, 1
    while os.path.lexists(path):
        with contextlib.suppress(InputError):
            earlier = CaseFile.read(path)
            is_users = earlier.is_edited or path.is_symlink()
            is_apart = (is_users or arriving.is_edited) and _only_one_is_new(earlier.case, arriving.case)
            if earlier.case.id == arriving.case.id and not is_apart:
                if not is_users and (arriving.is_edited or supersedes(earlier.case)):
                    break
                earlier.take_words(arriving, path)
                return path
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    write_atomically(path, str(arriving.layout))
    return path


def _only_one_is_new(first: Case, second: Case) -> bool:
    """If so, both are kept: a regression must not hide behind another function with its signature."""
    return (first.label == NEW) != (second.label == NEW) and first.ir != second.ir
