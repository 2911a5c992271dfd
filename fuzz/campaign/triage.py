"""One case for each fault: which findings are worth reducing, and which group each belongs to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz import relevance
from iseldiff.fuzz.campaign.steering import Hazard
from iseldiff.fuzz.campaign.units import Reduced, Suspect
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.known import Known
from iseldiff.fuzz.cases.signature import Signature, contains, same_fault
from iseldiff.fuzz.cases.store import CASES, PENDING, Store
from iseldiff.oracles.checks.baseline import instructions_added, rank
from iseldiff.oracles.llvm.failures import HANG

# Shares of all compiles that may go into reducing what is most likely no news.
MISMATCH_SHARE, LOOKALIKE_SHARE = 0.15, 0.10
MAX_LOOKALIKES = 20  # that wait at one time
MAX_AT_ONCE = 2  # reductions of one family, so that the first can tell us about the others
MAX_SECOND_LOOKS = 3  # at findings that may show a saved fault in a more relevant form


@dataclass
class Group:
    """The findings that one case stands for."""

    case: Case
    path: Path
    known: bool = False  # whether it is among the cases that the user has accepted
    hits: int = 0  # in this run
    reduced: bool = True
    variants: set[Signature] = field(default_factory=set)  # of the other reduced findings that have joined it
    second_looks: int = 0

    @property
    def signatures(self) -> list[Signature]:
        return [self.case.signature, *self.variants]

    def stands_for(self, case: Case) -> bool:
        """A label holds only for the run that gave it, and a shared fault must not hide a new one that looks alike."""
        if not (self.case.label or case.label):
            return True
        return bool(self.hits) and rank(self.case.label) <= rank(case.label)


class Waiting(NamedTuple):
    suspect: Suspect
    path: Path  # under pending/


class Triage:
    def __init__(self, store: Store, known: Mapping[Path, Case], max_mismatches: int, thrifty: bool = True) -> None:
        """Unless `thrifty`, every finding is reduced whatever it costs."""
        self.store, self.max_mismatches, self.thrifty = store, max_mismatches, thrifty
        saved, pending = store.load(CASES), store.load(PENDING)
        self.damaged = saved.damaged + pending.damaged
        self.known = Known(known)
        self.groups = [Group(case, path) for path, case in saved.cases.items()]
        self.left_over = pending.cases
        self.waiting: list[Waiting] = []
        self.reducing: list[Waiting] = []
        self.hazards: dict[str, Hazard] = {}
        self.work: Counter[str] = Counter()  # compiles: all, and those for mismatches and for lookalikes
        self.min_relevance: str = relevance.LEVELS[-1]  # a finding below it does not fail the run
        self.dropped = 0  # findings that did not reproduce

    def resume(self, release: str, has_baseline: bool) -> None:
        """Take up what earlier runs left unreduced. With another LLVM it might not reproduce, and would be lost."""
        for path, case in self.left_over.items():
            if case.llvm == release and bool(case.label) == has_baseline:
                self.waiting.append(Waiting(Suspect(case), path))

    def add(self, suspect: Suspect) -> None:
        signature = suspect.case.signature
        queued = (each.suspect.case for each in (*self.waiting, *self.reducing))
        others = [each.signature for each in queued if each.label == suspect.case.label]
        if (group := self._plainly_met(suspect.case)) and not self._takes_a_second_look(group, suspect):
            group.hits += suspect.hits
        elif signature in others and not self._outranks_the_queue(suspect):
            self._join(suspect)
        elif signature.verdict == "mismatch":
            saved = [each.case.signature for each in self._own_groups if each.stands_for(suspect.case)]
            added = instructions_added(suspect.case.evidence)  # most of the room is kept for changes that cost
            room = self.max_mismatches / (4 if self.thrifty and added is not None and added <= 0 else 1)
            if sum(each.verdict == "mismatch" for each in (*saved, *others)) < room:
                self.waiting.append(Waiting(suspect, self.store.hold(suspect.case)))
        elif (group := self._lookalike(suspect)) and sum(
            bool(self._lookalike(each)) for each, _ in self.waiting
        ) >= MAX_LOOKALIKES:
            group.hits += suspect.hits
        else:
            self.waiting.append(Waiting(suspect, self.store.hold(suspect.case)))

    def _plainly_met(self, case: Case) -> Group | None:
        """The group of a finding that needs no reduction, since its signature is already that of a reduced one."""
        if path := self.known.excuse(case, reduced=False):
            return self._known_group(path, case)
        same = (each for each in self._own_groups if case.signature in each.signatures and each.stands_for(case))
        # A case that an earlier run saved may have been accepted since, in a slightly different shape.
        return next((each for each in same if each.hits or not self.known.excuse(case)), None)

    def _takes_a_second_look(self, group: Group, suspect: Suspect) -> bool:
        """Whether the suspect may make its group more relevant. Where that would fail the run, there is no limit."""
        if group.known or group.case.verdict == "mismatch" or suspect.promise >= relevance.rank(group.case.relevance):
            return False
        group.second_looks += 1
        return group.second_looks <= MAX_SECOND_LOOKS or self._is_tolerated(group)

    def _outranks_the_queue(self, suspect: Suspect) -> bool:
        queued = (each for each, _ in (*self.waiting, *self.reducing) if each.case.signature == suspect.case.signature)
        return suspect.case.verdict != "mismatch" and all(suspect.promise < each.promise for each in queued)

    def _is_tolerated(self, group: Group) -> bool:
        return relevance.is_below(group.case.relevance, self.min_relevance)

    @property
    def _own_groups(self) -> list[Group]:
        return [each for each in self.groups if not each.known]

    def _known_group(self, path: Path, case: Case) -> Group:
        """It shows the known case, with the label that this run gives."""
        group = next((each for each in self.groups if each.known and each.path == path), None)
        if not group:
            self.groups.append(group := Group(self.known.open[path], path, known=True))
        if not group.stands_for(case):
            group.case = group.case.model_copy(update={"label": case.label})
        return group

    def _join(self, suspect: Suspect) -> None:
        for queue in (self.waiting, self.reducing):
            for index, (other, path) in enumerate(queue):
                if (other.case.signature, other.case.label) == (suspect.case.signature, suspect.case.label):
                    queue[index] = Waiting(other._replace(hits=other.hits + suspect.hits), path)
                    return

    def _lookalike(self, suspect: Suspect) -> Group | None:
        """A fault that this run has met again and again, and all of whose operations the suspect has.

        That is too little to excuse a finding, so neither known cases nor tolerated ones have lookalikes.
        """
        signature = suspect.case.signature
        met = (each for each in self._own_groups if self.thrifty and each.hits >= 3)
        common = (each for each in met if each.stands_for(suspect.case) and not self._is_tolerated(each))
        return next((each for each in common if any(contains(signature, own) for own in each.signatures)), None)

    def _account(self, suspect: Suspect) -> tuple[str, float]:
        """Where the cost of its reduction is booked, and the share that may go there."""
        if suspect.case.verdict == "mismatch" and self.thrifty:
            return "mismatch", MISMATCH_SHARE
        return ("lookalike", LOOKALIKE_SHARE) if self._lookalike(suspect) else ("fault", 1.0)

    def next_to_reduce(self) -> Waiting | None:
        """Faults first, and the smallest of them. Of changed code, the dearest."""
        families = Counter(each.suspect.case.signature.family for each in self.reducing)
        accounts = {self._account(each.suspect)[0] for each in self.reducing}
        ready = []
        for each in self.waiting:
            account, share = self._account(each.suspect)
            affordable = share == 1 or (account not in accounts and self.work[account] <= share * self.work["all"])
            has_room = families[each.suspect.case.signature.family] < MAX_AT_ONCE
            if affordable and (has_room or self.known.may_excuse(each.suspect.case)):  # those must not pile up
                cost = instructions_added(each.suspect.case.evidence) or 0
                ready.append((share < 1, -cost, len(each.suspect.case.ir), each.path, each))
        if not ready:
            return None
        chosen = min(ready)[-1]
        self.waiting.remove(chosen)
        self.reducing.append(chosen)
        return chosen

    def settle(self, pending: Path, result: Reduced) -> Group | None:
        """Take a reduction's result. Gives the group if this run had not met it before."""
        [waiting] = [each for each in self.reducing if each.path == pending]
        self.reducing.remove(waiting)
        self.work.update(dict.fromkeys(("all", self._account(waiting.suspect)[0]), result.work))
        group, heir, case = None, None, result.case
        if not case:
            self.dropped += 1
        elif not result.finished:
            heir = self.store.hold(case)
            self.waiting.append(Waiting(waiting.suspect._replace(case=case), heir))
            if heir == pending:
                return None
        else:
            group = self._group_of(case)
            group.hits += waiting.suspect.hits
            heir = None if group.known else group.path
            if case.check == "crash":
                self.hazards[case.id] = Hazard(case.id, *case.configuration[:2], result.needs, case.cause == HANG)
        self.store.release(pending, heir)
        return group if group and group.hits == waiting.suspect.hits else None

    def _group_of(self, case: Case) -> Group:
        if path := self.known.excuse(case):
            return self._known_group(path, case)
        same = [each for each in self._own_groups if any(same_fault(own, case.signature) for own in each.signatures)]
        group = min(same, key=lambda each: each.case.id != case.id, default=None)
        if not group:
            self.groups.append(group := Group(case, self.store.save(case)))
        elif not group.stands_for(case):
            group.case, group.path = case, self.store.save(case, group.path if group.case.id == case.id else None)
        elif relevance.rank(case.relevance) < relevance.rank(group.case.relevance):
            group.case = case.model_copy(
                update={key: getattr(group.case, key) for key in ("label", "where", "cause", "shape")}
            )
            group.path = self.store.save(group.case, group.path)
        elif group.case.id == case.id and not case.label:
            group.path = self.store.save(case, group.path)
        elif len(case.shape) < len(group.case.shape):  # larger ones would chain unrelated faults together
            group.variants.add(case.signature)
        return group

    def close(self) -> list[Group]:
        """What this run has found. A fault that there was no time to reduce stays under pending/, and counts."""
        unreduced = []
        for suspect, path in (*self.waiting, *self.reducing):
            if group := self._lookalike(suspect):
                group.hits += suspect.hits
            if group or suspect.case.verdict == "mismatch":
                self.store.release(path)
            else:
                unreduced.append(Group(suspect.case, path, hits=suspect.hits, reduced=False))
        return [each for each in self.groups if each.hits] + unreduced
