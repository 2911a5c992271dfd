"""Where units of work run: here, in a pool of processes, or on a Dask cluster."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, Protocol, TypeVar

from iseldiff.fuzz import GC_THRESHOLD
from iseldiff.oracles.worker.supervisor import limit_memory

T = TypeVar("T")

UNIT_SECONDS = 600  # of CPU time, not counting LLVM's
UNITS_TO_A_WORKER = 400  # a few minutes' work; then it is replaced, since the solver never gives memory back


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


class ProcessPool:
    def __init__(self, size: int) -> None:
        self.size, self.capacity = size, 2 * size
        self._executor = self._start()

    def _start(self) -> ProcessPoolExecutor:
        self._units_left = UNITS_TO_A_WORKER * self.size
        return ProcessPoolExecutor(self.size, multiprocessing.get_context("spawn"), _become_worker)

    def submit(self, work: Callable[[], T]) -> Future[T]:
        # A new worker inherits the mask, so Ctrl-C cannot catch it before it has chosen to ignore that.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self._units_left -= 1
            if not self._units_left:  # `max_tasks_per_child` would do this, but can deadlock
                self._executor.shutdown(wait=False)
                self._executor = self._start()
            return self._executor.submit(_limited, work)
        except BrokenProcessPool:
            self._executor = self._start()
            return self._executor.submit(_limited, work)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def close(self) -> None:
        for process in multiprocessing.active_children():
            process.kill()
        self._executor.shutdown(cancel_futures=True)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the run decides how to end
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    limit_memory()
    gc.set_threshold(GC_THRESHOLD)
    threading.Thread(target=_end_with_the_run, daemon=True).start()


def _end_with_the_run() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _limited(work: Callable[[], Any]) -> Any:
    signal.setitimer(signal.ITIMER_PROF, UNIT_SECONDS)
    return work()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
