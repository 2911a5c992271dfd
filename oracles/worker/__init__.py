"""Processes that may die: LLVM and compiled code run only in these."""

from __future__ import annotations

import io
import os
import subprocess
import sys
import tempfile
import weakref
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, NamedTuple

from iseldiff.oracles.errors import InternalError

_SUPERVISOR = Path(__file__).with_name("supervisor.py")
LLVMLITE_SCRIPT = Path(__file__).parents[1] / "llvm" / "builds" / "llvmlite_script.py"
RUNNER_SCRIPT = Path(__file__).parents[1] / "execution" / "runner_script.py"


class Reply(NamedTuple):
    value: Any  # None if the process died
    log: str  # its standard error
    status: int | None = None  # if it died: the exit status, or minus the signal


class Worker:
    """Answers requests with the `handle` function of a script, in a process that is replaced when it dies."""

    def __init__(self, python: str, script: Path) -> None:
        self._connection, theirs = Pipe()
        self._log = _log_file()
        # In a session of its own, so that Ctrl-C is not mistaken for a crash. It ends when the pipe closes.
        self._process = subprocess.Popen(
            [python, str(_SUPERVISOR), str(script), str(theirs.fileno())],
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=self._log,
            start_new_session=True,
        )
        theirs.close()
        self.close = weakref.finalize(self, _stop, self._process, self._connection, self._log)

    def replace(self) -> None:
        """Start afresh, in a new process."""
        self._exchange(None)

    def ask(self, request: object, seconds: float) -> Reply:
        """`seconds` is CPU time, so a busy machine causes no false hang."""
        return self._exchange((request, seconds))

    def _exchange(self, message: object) -> Reply:
        try:
            self._connection.send(message)
            outcome, value = self._connection.recv()
        except (EOFError, OSError):
            outcome, value = "failed", "its process is gone"
        self._log.seek(0)
        log = self._log.readall().decode(errors="replace")
        self._log.truncate(0)
        self._log.seek(0)  # the worker shares this position
        if outcome == "failed":
            raise InternalError(f"a worker failed: {value}\n{log}".strip())
        return Reply(None, log, value) if outcome == "died" else Reply(value, log)


_started_ahead: dict[tuple[str, Path], Worker] = {}


def start_ahead(script: Path) -> None:
    """Let a worker load on another core while this process does."""
    _started_ahead[sys.executable, script] = Worker(sys.executable, script)


def worker_for(python: str, script: Path) -> Worker:
    return _started_ahead.pop((python, script), None) or Worker(python, script)


def _log_file() -> io.FileIO:
    """LLVM writes its dumps a few bytes at a time, which costs far less in memory than on a disk."""
    if hasattr(os, "memfd_create"):
        return io.FileIO(os.memfd_create("log"), "r+")
    return tempfile.TemporaryFile("a+b", buffering=0)


def _stop(process: subprocess.Popen[bytes], *files: Any) -> None:
    for file in files:
        file.close()
    process.terminate()
    process.wait()
