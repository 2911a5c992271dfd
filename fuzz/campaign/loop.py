"""The loop that keeps the workers busy, until the cases or the time run out or someone says stop."""

from __future__ import annotations

import math
import signal
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from iseldiff.fuzz.campaign.counts import Counts
from iseldiff.fuzz.campaign.pool import Pool
from iseldiff.fuzz.campaign.steering import Hazard
from iseldiff.fuzz.campaign.triage import Group, Triage
from iseldiff.fuzz.campaign.units import Batch, Builds, Reduced, Reduction, Survey
from iseldiff.oracles.errors import InputError

IN_ORDER_WINDOW = 96  # units under way at once; fixed, so that what is found does not depend on the number of workers
MAX_ERRORS = 20
MAX_ATTEMPTS = 3  # for a unit whose worker is killed


class Source(Protocol):
    def next_batch(self, hazards: Sequence[Hazard]) -> Batch | None: ...

    def learn(self, batch: Batch, survey: Survey) -> None: ...


class _Job(NamedTuple):
    unit: Batch | Reduction
    pending: Path | None = None  # of the finding that it reduces
    attempt: int = 1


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
    stopped_by: str = ""
    _jobs: dict[Future[Any], _Job] = field(default_factory=dict)

    @property
    def elapsed(self) -> float:
        return time.time() - self.started

    def run(self, on_tick: Callable[[], None], on_finding: Callable[[Group], None]) -> list[Group]:
        # New batches stop at the time given. What they have found gets a little longer to be reduced.
        limit = self.seconds or math.inf
        grace = max(3.0, min(0.07 * limit, 120))
        try:
            with self._stopping_on_signals():
                while not self.stopped_by and len(self.errors) < MAX_ERRORS and self.elapsed < limit + grace:
                    self._fill(self.elapsed < limit, self.started + limit + grace - 0.7)
                    if not self._jobs:
                        break
                    watched = list(self._jobs)[:1] if self.in_order else self._jobs
                    for future in wait(watched, 0.1, FIRST_COMPLETED).done:
                        if group := self._take(future, self._jobs.pop(future)):
                            on_finding(group)
                    on_tick()
        except OSError as error:
            self.stopped_by = f"cannot write to {self.triage.store.folder}: {error.strerror}"
        except InputError as error:
            self.stopped_by = str(error)
        finally:
            self.pool.close()
        return self.triage.close()

    @contextmanager
    def _stopping_on_signals(self) -> Iterator[None]:
        def stop(number: int, _: object) -> None:
            self.stopped_by = signal.Signals(number).name

        before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _fill(self, generating: bool, deadline: float) -> None:
        while len(self._jobs) < (IN_ORDER_WINDOW if self.in_order else self.pool.capacity):
            if time.time() < deadline and (waiting := self.triage.next_to_reduce()):
                self._submit(_Job(Reduction(self.llvm, waiting.suspect, deadline), waiting.path))
            elif generating and (batch := self.source.next_batch(self._hazards())):
                self._submit(_Job(batch))
            else:
                return

    def _hazards(self) -> list[Hazard]:
        return [hazard.judged(self.counts.tallies) for hazard in self.triage.hazards.values()]

    def _submit(self, job: _Job) -> None:
        self._jobs[self.pool.submit(job.unit.run)] = job

    def _take(self, future: Future[Any], job: _Job) -> Group | None:
        error = future.exception()
        if isinstance(error, BrokenExecutor) and job.attempt < MAX_ATTEMPTS:
            self._submit(job._replace(attempt=job.attempt + 1))
        elif isinstance(error, InputError):
            raise error
        elif error:
            self.errors.append("".join(traceback.format_exception(error.__cause__ or error)))
        elif isinstance(result := future.result(), Reduced):
            assert job.pending
            return self.triage.settle(job.pending, result)
        elif not isinstance(job.unit, Reduction):
            self.counts.add(result.counts)
            self.triage.work["all"] += result.work
            for suspect in result.suspects:
                self.triage.add(suspect)
            self.source.learn(job.unit, result)
        return None
