"""The loop that keeps the workers busy, until the cases or the time run out or someone says stop."""

from __future__ import annotations

import math
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from signal import Signals
from typing import Any, NamedTuple, Protocol

from iseldiff.fuzz.batches.base import Batch, BatchResult
from iseldiff.fuzz.cases.relevance import EXPERIMENTAL
from iseldiff.fuzz.cases.store import UNCONFIRMED
from iseldiff.fuzz.records.counts import Counts
from iseldiff.fuzz.records.record import UNSAVED
from iseldiff.fuzz.triage.confirmation import Unconfirmed
from iseldiff.fuzz.triage.faults import Group
from iseldiff.fuzz.triage.hazards import Hazard
from iseldiff.fuzz.triage.queue import Triage
from iseldiff.fuzz.triage.reduction import Reduced, Reduction
from iseldiff.fuzz.triage.unreduced import Unreduced, fewest
from iseldiff.fuzz.workers.pool import Pool
from iseldiff.fuzz.workers.signals import Interrupted, interrupt, on_signals
from iseldiff.oracles.errors import InputError, InternalError, MachineError
from iseldiff.oracles.toolchain import Builds

IN_ORDER_WINDOW = 96  # units under way at once; fixed, so that what is found does not depend on the number of workers
MAX_ERRORS = 20
MAX_TROUBLES_IN_A_ROW = 3
MAX_ATTEMPTS = 3  # for a unit whose worker dies
MAX_UNCONFIRMED = 20  # kept by one run, of those seen once and of those seen twice


class Source(Protocol):
    def next_batch(self, hazards: Sequence[Hazard]) -> Batch | None: ...

    def learn(self, batch: Batch, result: BatchResult) -> None: ...


class _Job(NamedTuple):
    unit: Batch | Reduction
    pending: Path | None = None  # of the finding that it reduces
    attempt: int = 1

    def run(self) -> tuple[BatchResult | Reduced, float]:
        """The unit's result, and the seconds that it took."""
        start = time.monotonic()
        return self.unit.run(), time.monotonic() - start


@dataclass
class Campaign:
    source: Source
    triage: Triage
    pool: Pool
    llvm: Builds
    seconds: float | None = None
    in_order: bool = False  # whether results are taken in the order in which their units were given out
    started: float = field(default_factory=time.time)
    counts: Counts = field(default_factory=Counts)
    errors: list[str] = field(default_factory=list)  # faults of iseldiff; the run goes on past a few
    troubles: list[str] = field(default_factory=list)  # of the machine; likewise
    unconfirmed: list[tuple[Unconfirmed, Path]] = field(default_factory=list)
    stopped_by: str = ""
    batch_seconds: float = 0.0  # summed over the workers
    reduction_seconds: float = 0.0  # likewise; with recognising, grading and tracing
    _jobs: dict[Future[Any], _Job] = field(default_factory=dict)
    _unsaved: list[Group] = field(default_factory=list)
    _troubles_in_a_row: int = 0
    _has_begun: bool = False
    _is_submitting: bool = False

    @property
    def elapsed(self) -> float:
        return time.time() - self.started

    def run(self, on_tick: Callable[[], None], on_finding: Callable[[Group], None]) -> list[Group]:
        # New batches stop at the time given. What they have found gets a little longer to be reduced.
        limit = self.seconds or math.inf
        faults = self.triage.faults
        has_excuses = faults.known.open or faults.min_relevance != EXPERIMENTAL  # for reduced findings only
        grace = max(30.0 if has_excuses else 3.0, min(0.07 * limit, 120))
        with on_signals(self._stop):
            try:
                while not self.stopped_by and len(self.errors) < MAX_ERRORS and self.elapsed < limit + grace:
                    self._fill(self.elapsed < limit or not self._has_begun, self.started + limit + grace - 0.7)
                    if not self._jobs:
                        break
                    watched = list(self._jobs)[:1] if self.in_order else self._jobs
                    for future in wait(watched, 0.1, FIRST_COMPLETED).done:
                        if group := self._take(future, self._jobs.pop(future)):
                            on_finding(group)
                    on_tick()
            except Interrupted:
                pass
            except OSError as error:
                self._cannot_write(error)
            except InputError as error:
                self.stopped_by = str(error)
            finally:
                self._is_submitting = False
                self.pool.close()
            return self.triage.close() + self._unsaved

    def _stop(self, number: Signals) -> None:
        """The loop ends between two steps, so that what it keeps is whole. Work in this process is broken off."""
        self.stopped_by = number.name
        if self._is_submitting:
            interrupt(number)

    def _cannot_write(self, error: OSError) -> None:
        self.stopped_by = f"cannot write to {self.triage.store.folder}: {error.strerror}"

    def _fill(self, generating: bool, deadline: float) -> None:
        while not self.stopped_by and len(self._jobs) < (IN_ORDER_WINDOW if self.in_order else self.pool.capacity):
            if time.time() < deadline and (waiting := self.triage.next_to_reduce()):
                rivals = self.triage.faults.rivals_of(waiting.finding)
                self._submit(
                    _Job(Reduction(self.llvm, waiting.finding, deadline, rivals, waiting.may_reduce), waiting.path)
                )
            elif generating and (batch := self.source.next_batch(self._hazards())):
                self._submit(_Job(batch))
            else:
                return

    def _hazards(self) -> list[Hazard]:
        return [hazard.judged(self.counts.tallies) for hazard in self.triage.hazards.values()]

    def _submit(self, job: _Job) -> None:
        self._has_begun = self._is_submitting = True
        self._jobs[self.pool.submit(job.run)] = job
        self._is_submitting = False

    def _take(self, future: Future[Any], job: _Job) -> Group | None:
        if error := future.exception():
            self._take_error(error, job)
            return None
        self._troubles_in_a_row = 0
        result, seconds = future.result()
        if isinstance(job.unit, Reduction):
            assert job.pending
            self.reduction_seconds += seconds
            return self._take_reduced(job.unit.finding, job.pending, result)
        self.batch_seconds += seconds
        self._take_result(job.unit, result)
        return None

    def _take_error(self, error: BaseException, job: _Job) -> None:
        if isinstance(error, BrokenExecutor) and job.attempt < MAX_ATTEMPTS:
            self._submit(job._replace(attempt=job.attempt + 1))
        elif isinstance(error, InputError):
            raise error
        elif isinstance(error, MachineError | MemoryError):
            self.troubles.append(str(error) or "out of memory")
            self._troubles_in_a_row += 1
            if self._troubles_in_a_row >= MAX_TROUBLES_IN_A_ROW:
                self.stopped_by = self.troubles[-1]
        else:
            told = isinstance(error, InternalError)
            self.errors.append(str(error) if told else "".join(traceback.format_exception(error)))

    def _take_result(self, batch: Batch, result: BatchResult) -> None:
        self.counts.add(result.counts)
        self.triage.work["all"] += result.work
        self.errors += result.errors
        for finding in fewest(result.unreduced):
            with self._shown_even_if_unsaved(finding, UNSAVED):
                self.triage.add(finding)
        for unconfirmed in result.unconfirmed:
            self._keep(unconfirmed)
        self.source.learn(batch, result)

    def _take_reduced(self, finding: Unreduced, pending: Path, result: Reduced) -> Group | None:
        if not result.case and finding.case.is_fault:
            seen_twice = finding.is_fresh and finding.case.verdict != "crash"  # in its module, and alone
            self._keep(Unconfirmed(finding.case, "it no longer showed when it was to be reduced", seen_twice))
        with self._shown_even_if_unsaved(finding, pending):
            return self.triage.settle(pending, result)
        return None

    @contextmanager
    def _shown_even_if_unsaved(self, finding: Unreduced, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._cannot_write(error)
            self._unsaved.append(Group(finding.case, path, hits=finding.hits, reduced=False))

    def _keep(self, finding: Unconfirmed) -> None:
        if sum(each.seen_twice == finding.seen_twice for each, _ in self.unconfirmed) >= MAX_UNCONFIRMED:
            return
        try:
            path = self.triage.store.hold(finding.case, UNCONFIRMED)
        except OSError as error:
            self._cannot_write(error)
            path = UNSAVED
        self.unconfirmed.append((finding, path))
