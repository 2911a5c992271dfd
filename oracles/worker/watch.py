"""Tell a worker that is slow from one that has stalled. Wall time cannot, on a busy machine; CPU time can."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from psutil import Process


class Lost(Exception):
    """A request went unanswered for a reason that is none of its doing. The message says which."""


class Watch:
    """Looks at a worker's processes now and then, while one request waits for its reply."""

    every = 0.25  # seconds
    stopped_seconds, idle_seconds = 1.0, 10.0  # without any work done, after which it has stalled
    watches_memory = False  # whether it does, in the place of a limit that makes allocations fail
    nests = False  # whether the worker has workers of its own, which it watches itself

    def __init__(self, supervisor: int, seconds: float) -> None:
        self.supervisor, self.seconds = supervisor, seconds
        self.processes: list[Process] = []
        self.used = 0.0  # CPU time
        self.states: set[str] = set()
        self._idle = 0.0  # counted in looks, so the time for which this process is itself suspended does not count

    def look(self) -> None:
        import psutil  # most commands never wait for so long

        before = self.used
        self._measure()
        if self.used == before:  # finding the processes costs far more than measuring them
            self.processes = family_of(self.supervisor, recursive=not self.nests)
            self._measure()
        self._idle = 0 if self.used != before or psutil.STATUS_RUNNING in self.states else self._idle + self.every
        if self._idle >= self.stopped_seconds and psutil.STATUS_STOPPED in self.states:
            raise Lost("it was stopped from outside")
        if self._idle >= self.stopped_seconds and self.states <= {psutil.STATUS_ZOMBIE}:
            raise Lost("its supervisor was killed")
        if self._idle >= self.idle_seconds:
            raise Lost(f"it stalled, and used no CPU time for {self.idle_seconds:g} s")

    def _measure(self) -> None:
        import psutil

        self.used, self.states = 0.0, set()
        for process in self.processes:
            with contextlib.suppress(psutil.Error):
                self.used += sum(process.cpu_times()[:4])  # with that of its children that have ended
                self.states.add(process.status())


@contextlib.contextmanager
def resuming_children() -> Iterator[None]:
    """For starting a process. `Popen` would wait for ever on one that is stopped before it has loaded its program."""
    started = threading.Event()

    def resume() -> None:
        while not started.wait(Watch.stopped_seconds):
            signal_each(family_of(os.getpid(), recursive=False)[1:], signal.SIGCONT)

    thread = threading.Thread(target=resume, daemon=True)
    thread.start()
    try:
        yield
    finally:
        started.set()
        thread.join()


def family_of(pid: int, recursive: bool = True) -> list[Process]:
    """The process, and then its children."""
    import psutil

    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive)]
    except psutil.NoSuchProcess:
        return []


def signal_each(processes: list[Process], number: int) -> None:
    import psutil

    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.send_signal(number)
