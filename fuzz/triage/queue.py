"""The findings that wait: which are worth reducing, in what order, and at what cost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import contains
from iseldiff.fuzz.cases.store import CASES, PENDING, Store
from iseldiff.fuzz.causes.trail import Traced, may_share
from iseldiff.fuzz.triage.faults import Faults, Group
from iseldiff.fuzz.triage.hazards import Hazard
from iseldiff.fuzz.triage.reduction import Reduced
from iseldiff.fuzz.triage.unreduced import Unreduced
from iseldiff.oracles.checks.baseline import instructions_added
from iseldiff.oracles.llvm.failures import HANG

# Shares of all compiles that may go into reducing what is most likely no news.
MISMATCH_SHARE, LOOKALIKE_SHARE = 0.15, 0.10
LONGEST_MISMATCH = 40  # instructions; a longer one is only counted, since its reduction may take minutes
MAX_AT_ONCE = 2  # reductions of one family, so that the first can tell us about the others
FREQUENT = 3  # reductions that have ended in one fault


class Waiting(NamedTuple):
    finding: Unreduced
    path: Path  # under pending/
    may_reduce: bool = True  # or else it is only held against the faults that have been met
    is_unlike: bool = False  # whether that has been done in vain


class Triage:
    def __init__(self, store: Store, known: Mapping[Path, Case], max_mismatches: int, thrifty: bool = True) -> None:
        """Unless `thrifty`, every finding is reduced whatever it costs."""
        self.store, self.max_mismatches, self.thrifty = store, max_mismatches, thrifty
        saved, pending = store.load(CASES), store.load(PENDING)
        self.damaged = saved.damaged + pending.damaged
        self.faults = Faults(store, saved.cases, known, thrifty)
        self.left_over = pending.cases
        self.waiting: list[Waiting] = []
        self.reducing: list[Waiting] = []
        hangs = (each for each in (*saved.cases.values(), *self.faults.known.open.values()) if each.cause == HANG)
        self.hazards = {hazard.id: hazard for hazard in filter(None, map(Hazard.of, hangs))}
        self.work: Counter[str] = Counter()  # compiles: all, and those for mismatches and for lookalikes
        self.mismatches_fail = False  # whether the run is to fail for them, which takes a case
        self.dropped = 0  # findings that did not reproduce

    def resume(self, release: str, has_baseline: bool) -> None:
        """Take up what earlier runs left unreduced. With another LLVM it might not reproduce, and would be lost."""
        for path, case in self.left_over.items():
            if case.llvm == release and bool(case.label) == has_baseline:
                self.waiting.append(Waiting(Unreduced(case), path))

    def add(self, finding: Unreduced) -> None:
        if group := self.faults.plainly_met(finding):
            group.hits += finding.hits
            self._beware_of(group)
        elif not self._joins_the_queue(finding) and (finding.case.is_fault or self._has_room(finding)):
            self.waiting.append(Waiting(finding, self.store.hold(finding.case)))

    def _joins_the_queue(self, finding: Unreduced) -> bool:
        """With one that is plainly the same fault, and no less promising."""
        for queue in (self.waiting, self.reducing):
            for index, each in enumerate(queue):
                other = each.finding
                if other.key == finding.key and (not other.case.is_fault or other.promise <= finding.promise):
                    queue[index] = each._replace(finding=other._replace(hits=other.hits + finding.hits))
                    return True
        return False

    def _has_room(self, mismatch: Unreduced) -> bool:
        if not (mismatch.case.label or self.mismatches_fail) and mismatch.case.ir.count("\n  ") > LONGEST_MISMATCH:
            return False
        queued = (each.finding.case for each in (*self.waiting, *self.reducing))
        others = [each for each in queued if each.label == mismatch.case.label]
        others += [each.case for each in self.faults.own if each.stands_for(mismatch.case)]
        added = instructions_added(mismatch.case.evidence)  # most of the room is kept for changes that cost
        room = self.max_mismatches / (4 if self.thrifty and added is not None and added <= 0 else 1)
        return sum(not each.is_fault for each in others) < room

    def _beware_of(self, group: Group) -> None:
        is_new = group.case.id not in self.hazards or not self.hazards[group.case.id].is_met
        if group.case.stops_llvm and is_new and (hazard := Hazard.of(group.case, is_met=True)):
            self.hazards[hazard.id] = hazard

    def _is_a_lookalike(self, finding: Unreduced) -> bool:
        """Whether it has all the operations of a fault that keeps coming back, and that already fails the run.

        That is no evidence. It only makes the finding wait its turn.
        """
        case, faults = finding.case, self.faults
        frequent = (each for each in faults.own if self.thrifty and each.reductions >= FREQUENT)
        failing = (each for each in frequent if each.stands_for(case) and not faults.is_tolerated(each))
        return any(each.case.shape and contains(case.signature, each.case.signature) for each in failing)

    def _account(self, finding: Unreduced) -> tuple[str, float]:
        """Where the cost of its reduction is booked, and the share that may go there."""
        if not finding.case.is_fault and self.thrifty:
            return "mismatch", MISMATCH_SHARE
        return ("lookalike", LOOKALIKE_SHARE) if self._is_a_lookalike(finding) else ("fault", 1.0)

    def next_to_reduce(self) -> Waiting | None:
        """Faults first, and the smallest of them. Of changed code, the dearest."""
        families = Counter(each.finding.case.signature.family for each in self.reducing)
        accounts = {self._account(each.finding)[0] for each in self.reducing if each.may_reduce}
        ready = []
        for each in self.waiting:
            case, (account, share) = each.finding.case, self._account(each.finding)
            affordable = share == 1 or (account not in accounts and self.work[account] <= share * self.work["all"])
            is_worth_a_look = account == "lookalike" and not each.is_unlike
            # What may yet be excused must not pile up, and neither must the repeats of what has been met.
            has_room = (
                families[case.signature.family] < MAX_AT_ONCE
                or any(may_share(case, other) for other in self.faults.known.open.values())
                or any(other.hits and may_share(case, other.case) for other in self.faults.own)
            )
            if (affordable or is_worth_a_look) and has_room:
                cost = instructions_added(case.evidence) or 0
                ready.append((share < 1, -cost, len(case.ir), each.path, affordable, each))
        if not ready:
            return None
        *_, affordable, chosen = min(ready)
        self.waiting.remove(chosen)
        self.reducing.append(chosen := chosen._replace(may_reduce=affordable))
        return chosen

    def settle(self, pending: Path, result: Reduced) -> Group | None:
        """Take a reduction's result. Gives the group if this run had not met it before."""
        [waiting] = [each for each in self.reducing if each.path == pending]
        self.reducing.remove(waiting)
        finding, group, heir, case = waiting.finding, None, None, result.case
        self.work.update(dict.fromkeys(("all", self._account(finding)[0]), result.work))
        self.faults.trails.update(result.trails)
        if not case:
            self.dropped += 1
        elif not result.finished and not waiting.may_reduce:
            self.waiting.append(waiting._replace(is_unlike=True))
            return None
        elif not result.finished:
            heir = self.store.hold(case)
            self.waiting.append(Waiting(finding._replace(case=case), heir))
            if heir == pending:
                return None
        else:
            group = self._group_of(result, case, finding)
            heir = None if group.known else group.path
        self.store.release(pending, heir)
        return group if group and group.hits == finding.hits else None

    def _group_of(self, result: Reduced, case: Case, finding: Unreduced) -> Group:
        if result.repeats:
            group = self.faults.at(result.repeats, case)
            self.faults.list_targets(group, case)
        else:
            group = self.faults.take(Traced(case, result.trail), finding)
            group.reductions += 1
        group.hits += finding.hits
        group.keys |= {finding.key, Unreduced(case).key}
        self._beware_of(group)
        return group

    def close(self) -> list[Group]:
        """What this run has found. A fault that there was no time to reduce stays under pending/, and counts."""
        unreduced = []
        for finding, path, *_ in (*self.waiting, *self.reducing):
            if not finding.case.is_fault:
                self.store.release(path)
            else:
                unreduced.append(Group(finding.case, path, hits=finding.hits, reduced=False))
        return [each for each in self.faults.groups if each.hits] + unreduced
