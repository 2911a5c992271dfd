"""Processes that may die: LLVM and compiled code run only in these."""

from __future__ import annotations

import os
import sys
import threading
import time
from functools import partial
from pathlib import Path

from iseldiff.oracles.errors import MachineError
from iseldiff.oracles.worker.session import Reply, Session
from iseldiff.oracles.worker.watch import Lost, Watch

__all__ = ["LLVMLITE_SCRIPT", "RUNNER_SCRIPT", "Reply", "Worker", "start_ahead", "worker_for"]

LLVMLITE_SCRIPT = Path(__file__).parents[1] / "llvm" / "builds" / "llvmlite_script.py"
RUNNER_SCRIPT = Path(__file__).parents[1] / "execution" / "runner_script.py"
_NAMES = {LLVMLITE_SCRIPT: "LLVM", RUNNER_SCRIPT: "the runner of compiled code"}

PAUSES = (0, 0, 0.5)  # seconds before each attempt at a request


class Worker:
    """Answers requests with the `handle` function of a script, in a process that is replaced when it dies.

    Any request may be given to a new process, so it must not depend on an earlier one.
    """

    def __init__(self, python: str, script: Path, name: str = "", watch: type[Watch] = Watch) -> None:
        self.name = name or _NAMES.get(script, script.stem)
        self._start, self._nests = partial(Session, python, script, watch), watch.nests
        self._lock, self._abandoned = threading.Lock(), False
        self._session: Session | None = self._start()

    def ask(self, request: object, seconds: float) -> Reply:
        """`seconds` is CPU time, so a busy machine causes no false hang.

        A death in the reply is the request's own doing. After any other, or a stall, the request is made again, and
        `MachineError` is raised if that does not help.
        """
        for pause in PAUSES:
            if pause and not self._abandoned:
                time.sleep(pause)
            try:
                return self._current().ask(request, seconds)
            except BaseException as error:
                self.close()  # the reply may yet come, and would be taken for the next one
                if not isinstance(error, Lost | OSError):
                    raise
                cause = str(error)
        raise MachineError(f"{self.name} gave no answer in {len(PAUSES)} attempts: {cause}")

    def replace(self) -> None:
        """Start afresh, in a new process."""
        try:
            self._current().replace_child()
        except BaseException as error:
            self.close()
            if not isinstance(error, Lost | OSError):
                raise

    def close(self) -> None:
        """End its processes. The next request starts new ones."""
        with self._lock:
            if self._session:
                if self._nests:
                    self._session.kill_family()
                self._session.close()
            self._session = None

    def abandon(self) -> None:
        """End it for good, with the workers that it has started. Another thread may be waiting for its reply."""
        with self._lock:
            self._abandoned = True
            if self._session:
                self._session.kill_family()

    def _current(self) -> Session:
        with self._lock:
            if self._abandoned:
                raise Lost("its work was given up")
            if not self._session or self._session.owner != os.getpid():  # a fork must not share its parent's
                self._session = self._start()
            return self._session


_started_ahead: dict[tuple[str, Path], Worker] = {}


def start_ahead(script: Path) -> None:
    """Let a worker load on another core while this process does."""
    _started_ahead[sys.executable, script] = Worker(sys.executable, script)


def worker_for(python: str, script: Path) -> Worker:
    return _started_ahead.pop((python, script), None) or Worker(python, script)
