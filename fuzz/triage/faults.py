"""The faults that a run knows of, saved or accepted, and which of them each finding is."""

from __future__ import annotations

import contextlib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from iseldiff.fuzz.cases import relevance
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.file import CaseFile, list_targets
from iseldiff.fuzz.cases.signature import contains
from iseldiff.fuzz.cases.store import Store
from iseldiff.fuzz.causes.known import Known
from iseldiff.fuzz.causes.rivals import Rival
from iseldiff.fuzz.causes.trail import (
    GONE,
    Traced,
    Trail,
    is_one_fault,
    is_the_same_test,
    is_traced,
    likeness,
    may_share,
    needs_marks,
    save_trail,
    targets_of,
)
from iseldiff.fuzz.triage.unreduced import Unreduced
from iseldiff.oracles.checks.baseline import NEW, rank
from iseldiff.oracles.errors import InputError

MAX_SECOND_LOOKS = 3  # at findings that may show a saved fault in a more relevant form

_IDENTITY = ("label", "where", "cause", "shape", "variant")


@dataclass
class Group:
    """The findings that one case stands for."""

    case: Case
    path: Path
    known: bool = False  # whether it is among the cases that the user has accepted
    hits: int = 0  # in this run
    reduced: bool = True
    keys: set[Hashable] = field(default_factory=set)  # of the findings that have proved to be it
    reductions: int = 0  # that have ended in it
    second_looks: int = 0

    def stands_for(self, case: Case) -> bool:
        """A label holds only for the run that gave it, and a shared fault must not hide a new one that looks alike."""
        if not (self.case.label or case.label):
            return True
        return bool(self.hits) and rank(self.case.label) <= rank(case.label)


class Faults:
    def __init__(self, store: Store, saved: Mapping[Path, Case], known: Mapping[Path, Case], thrifty: bool) -> None:
        self.store, self.known, self.thrifty = store, Known(known), thrifty
        self.groups = [Group(case, path) for path, case in saved.items()]
        self.trails: dict[Path, Trail] = {}  # on the build under test
        self.min_relevance: str = relevance.LEVELS[-1]  # a finding below it does not fail the run

    @property
    def own(self) -> list[Group]:
        return [each for each in self.groups if not each.known]

    def is_tolerated(self, group: Group) -> bool:
        return relevance.is_below(group.case.relevance, self.min_relevance)

    def plainly_met(self, finding: Unreduced) -> Group | None:
        """The group of a finding that needs no asking LLVM."""
        case = finding.case
        group = next((each for each in self.groups if finding.key in each.keys and each.stands_for(case)), None)
        if not group and (path := self.known.excuse(Traced(case), {})) and _needs_no_trail(case, self.known.open[path]):
            group = self._known_group(path, case)
        if not group and not any(may_share(case, each) for each in self.known.open.values()):
            same = (each for each in self.own if _needs_no_trail(case, each.case) and each.stands_for(case))
            group = next(same, None)
        return None if group and self._may_raise(group, finding) else group

    def _may_raise(self, group: Group, finding: Unreduced) -> bool:
        """Whether the finding may make the group more relevant. Where that would fail the run, there is no limit."""
        if group.known or not group.case.is_fault or finding.promise >= relevance.rank(group.case.relevance):
            return False
        return group.second_looks < MAX_SECOND_LOOKS or self.is_tolerated(group)

    def rivals_of(self, finding: Unreduced) -> tuple[Rival, ...]:
        case = finding.case
        if not is_traced(case):
            return ()
        # Reduction may leave a finding with a plainer cause.
        known = {path: each for path, each in self.known.cases.items() if each.verdict == case.verdict}
        known = {path: each for path, each in known.items() if case.verdict != "crash" or may_share(case, each)}
        may_skip = self.thrifty or not needs_marks(case)
        fixed = (each for path, each in known.items() if each.status == "fixed" and self.trails.get(path) != GONE)
        is_plain = case.label != NEW and not any(contains(case.signature, each.signature) for each in fixed)
        rivals = []
        for path, each in known.items():
            excuses = each.status == "open" and case.label != NEW
            stands_in = may_skip and excuses and is_plain and may_share(case, each)
            rivals.append(Rival(path, each, self.trails.get(path), stands_in, excuses))
        for group in self.own:
            if group.case.verdict == case.verdict and (case.verdict != "crash" or may_share(case, group.case)):
                # One that this run has not met yet may have been accepted since it was saved.
                is_met = bool(group.hits) and group.stands_for(case) and may_share(case, group.case)
                stands_in = may_skip and is_met and not self._may_raise(group, finding)
                trail, is_green = self.trails.get(group.path), self.is_tolerated(group)
                rivals.append(Rival(group.path, group.case, trail, stands_in, is_green))
        return tuple(rivals)

    def at(self, path: Path, case: Case) -> Group:
        """The rival that `case` has been recognised as."""
        if path in self.known.open:
            return self._known_group(path, case)
        return next(each for each in self.own if each.path == path)

    def _known_group(self, path: Path, case: Case) -> Group:
        """It shows the known case, with the label that this run gives."""
        group = next((each for each in self.groups if each.known and each.path == path), None)
        if not group:
            self.groups.append(group := Group(self.known.open[path], path, known=True))
        if not group.stands_for(case):
            group.case = group.case.model_copy(update={"label": case.label})
        return group

    def take(self, found: Traced, finding: Unreduced) -> Group:
        """The group of a reduced finding, which may be a new one."""
        case = found.case
        if path := self.known.excuse(found, self.trails):
            return self._known_group(path, case)
        same = [each for each in self.own if is_one_fault(found, self._traced(each))]
        group = max(same, key=lambda each: (each.case.id == case.id, likeness(found, self._traced(each))), default=None)
        if not group:
            self.groups.append(group := Group(case := self._with_a_free_id(case), Path()))
            self._save(group, Traced(case, found.trail), None)
            return group
        group.second_looks += self._may_raise(group, finding)
        case = case.model_copy(update={"targets": targets_of(found, Traced(group.case))})
        as_the_group = case.model_copy(update={key: getattr(group.case, key) for key in _IDENTITY})
        has_its_name = case.signature.looks == group.case.signature.looks
        if not group.stands_for(case):
            group.case = as_the_group.model_copy(update={"label": case.label}) if has_its_name else case
            self._save(group, Traced(group.case, found.trail), group.path if has_its_name else None)
        elif relevance.rank(case.relevance) < relevance.rank(group.case.relevance):
            group.case = as_the_group
            self._save(group, Traced(as_the_group, found.trail), group.path)
        elif has_its_name and not case.label:
            self._save(group, Traced(as_the_group, found.trail), group.path)
        self.list_targets(group, case)
        return group

    def _traced(self, group: Group) -> Traced:
        return Traced(group.case, self.trails.get(group.path))

    def _with_a_free_id(self, case: Case) -> Case:
        """What a baseline proves new may well be the accepted fault, which then keeps its name."""
        taken = [each.case for each in self.own] + [*self.known.open.values()] * (case.label != NEW)
        return case.set_apart() if any(each.id == case.id and each.ir != case.ir for each in taken) else case

    def _save(self, group: Group, found: Traced, path: Path | None) -> None:
        """The file may keep the function that it has, and then the group keeps that one's trail."""
        group.path = self.store.save(found.case, path)
        with contextlib.suppress(InputError):
            if CaseFile.read(group.path).case.ir == found.case.ir:
                group.case = found.case
        if group.case.ir == found.case.ir and found.trail:
            self.trails[group.path] = found.trail
        save_trail(self.store.folder, *self._traced(group))

    def list_targets(self, group: Group, case: Case) -> None:
        """A finding on another target has joined the group."""
        targets = targets_of(Traced(case), Traced(group.case))
        if targets == group.case.targets:
            return
        group.case = group.case.model_copy(update={"targets": targets})
        if not group.known:
            list_targets(group.path, targets)


def _needs_no_trail(case: Case, other: Case) -> bool:
    return is_the_same_test(case, other) or (not is_traced(case) and case.signature == other.signature)
