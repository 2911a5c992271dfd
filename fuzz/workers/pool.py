"""Where units of work run: here, in a pool of processes, or on a Dask cluster."""

from __future__ import annotations

import math
import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar

from iseldiff.oracles.worker import Worker
from iseldiff.oracles.worker.deaths import ending
from iseldiff.oracles.worker.watch import Watch

T = TypeVar("T")

UNIT_SECONDS = 600  # of CPU time, not counting LLVM's
UNITS_TO_A_WORKER = 400  # a few minutes' work; then it is replaced, since its caches and its heap only grow

_SCRIPT = Path(__file__).with_name("pool_script.py")


class Pool(Protocol):
    @property
    def capacity(self) -> int:
        """How many units it takes at once, so that no worker waits."""

    def submit(self, work: Callable[[], T]) -> Future[T]: ...

    def close(self) -> None:
        """Without waiting for anything."""


class InlinePool:
    """For a little work, which would not repay starting a process."""

    capacity = 1

    def submit(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        return future

    def close(self) -> None:
        pass


class _PoolWatch(Watch):
    """A worker of the pool is idle while it waits for workers of its own."""

    every, idle_seconds, nests = 1.0, math.inf, True


@dataclass
class _Member:
    worker: Worker
    units: int = 0


class ProcessPool:
    """Workers share nothing, so one that is killed or stopped takes no other with it. A thread waits for each."""

    def __init__(self, size: int) -> None:
        self.size, self.capacity = size, 2 * size
        self._members = [_Member(Worker(sys.executable, _SCRIPT, "a worker", _PoolWatch)) for _ in range(size)]
        self._idle: SimpleQueue[_Member] = SimpleQueue()
        for member in self._members:
            self._idle.put(member)
        self._threads = ThreadPoolExecutor(size)

    def submit(self, work: Callable[[], T]) -> Future[T]:
        return self._threads.submit(self._run, pickle.dumps(work))

    def _run(self, work: bytes) -> Any:
        member = self._idle.get()
        try:
            if member.units and not member.units % UNITS_TO_A_WORKER:
                member.worker.close()
            member.units += 1
            reply = member.worker.ask(work, UNIT_SECONDS)
        finally:
            self._idle.put(member)
        if reply.status is not None:
            raise BrokenExecutor(f"a worker died: {ending(reply.status, reply.log)}")
        if isinstance(reply.value, Exception):
            raise reply.value
        return reply.value

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for member in self._members:
            member.worker.abandon()
        self._threads.shutdown()
        for member in self._members:
            member.worker.close()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
