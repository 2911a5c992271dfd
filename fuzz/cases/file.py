"""A saved case as its user has left it. Every change to one goes through here, and keeps what people have written."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case, parse_case, read_as_typed
from iseldiff.fuzz.cases.layout import FREE_TEXT, FileLayout, HeaderField
from iseldiff.fuzz.files import rewrite
from iseldiff.oracles.errors import InputError


class CaseFile(NamedTuple):
    case: Case
    layout: FileLayout

    @staticmethod
    def of(case: Case) -> CaseFile:
        return CaseFile(case, case.layout())

    @staticmethod
    def read(path: Path) -> CaseFile:
        return CaseFile(*parse_case(read_as_typed(path), path))

    @property
    def is_edited(self) -> bool:
        """Whether it holds anything that finding the fault again would not bring back."""
        case = self.case
        if case.note or case.upstream or (case.status == "fixed" and not case.label):
            return True
        return bool(self._comments) or str(self.layout).removeprefix(self.layout.mark).split() != case.text().split()

    @property
    def _comments(self) -> list[str]:
        return [each for each in self.layout.comments if each != self.case.run_line]

    def record(self, now: Case, path: Path) -> None:
        """Write it with the fields that differ in `now`, which has the same IR and the same free text."""
        rewrite(path, str(self.changed_to(now, path).layout))

    def changed_to(self, now: Case, path: Path) -> CaseFile:
        if now == self.case:
            return self
        before, after = ({each.key: each for each in case.layout().entries} for case in (self.case, now))
        changed = {key for key in before | after if before.get(key) != after.get(key)}
        layout, entries = self.layout, []
        for entry in layout.entries:
            if entry.key in changed:
                lines = [*after.get(entry.key, HeaderField("", ())).lines, *(f"; {each}" for each in entry.comments)]
                entry = HeaderField(entry.key, layout.ended(lines))
            entries.append(entry)
        above = [line.replace(self.case.run_line, now.run_line) for line in layout.above]
        layout = layout._replace(above=tuple(above), entries=tuple(entries))
        for place, (key, entry) in enumerate(after.items()):
            if key in changed and all(each.key != key for each in entries):
                layout = layout.with_entry(entry, after=list(after)[:place])
        return CaseFile(now, _checked(layout, path, now))

    def take_words(self, other: CaseFile, path: Path) -> None:
        """Write it with the notes, links and comments that only `other` has."""
        layout = self.layout
        for entry in other.layout.entries:
            own = [each.free_text for each in layout.entries if each.key == entry.key and each.key in FREE_TEXT]
            if entry.key in FREE_TEXT and entry.free_text not in ("", *own):
                layout = layout.with_entry(entry, after=("summary", "note", entry.key))
        present = set(layout.comments)
        missing = layout.ended(each for each in other._comments if each not in present)
        layout = layout._replace(below=(layout.below[0], *missing, *layout.below[1:]))
        if layout != self.layout:
            rewrite(path, str(_checked(layout, path, self.case)))


def list_targets(path: Path, targets: tuple[str, ...]) -> Case | None:
    """Write them into a case that nobody has edited. Gives the case if it has changed."""
    with contextlib.suppress(InputError):
        file = CaseFile.read(path)
        if targets != file.case.targets and not file.is_edited:
            file.record(now := file.case.model_copy(update={"targets": targets}), path)
            return now
    return None


def _checked(layout: FileLayout, path: Path, meant: Case) -> FileLayout:
    written, _ = parse_case(str(layout), path)
    blank = dict.fromkeys(FREE_TEXT, "")
    if written.model_copy(update=blank).text() != meant.model_copy(update=blank).text():
        raise InputError(f"{path}: left as it is, since its header does not have one field to a line")
    return layout
