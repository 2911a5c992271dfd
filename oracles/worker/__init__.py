"""Processes that may die: LLVM and compiled code run only in these."""

from __future__ import annotations

import os
import subprocess
import tempfile
import weakref
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, NamedTuple

from iseldiff.oracles.errors import InternalError

_SUPERVISOR = Path(__file__).with_name("supervisor.py")


class Reply(NamedTuple):
    value: Any  # None if the process died
    log: str  # its standard error
    status: int | None = None  # if it died: the exit status, or minus the signal


class Worker:
    """Answers requests with the `handle` function of a script, in a process that is replaced when it dies."""

    def __init__(self, python: str, script: Path, environment: dict[str, str] | None = None) -> None:
        self._connection, theirs = Pipe()
        self._log = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115 (lives as long as the worker)
        # In a session of its own, so that Ctrl-C is not mistaken for a crash. It ends when the pipe closes.
        self._process = subprocess.Popen(
            [python, str(_SUPERVISOR), str(script), str(theirs.fileno())],
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=self._log,
            env=os.environ | (environment or {}),
            start_new_session=True,
        )
        theirs.close()
        self.close = weakref.finalize(self, _stop, self._process, self._connection, self._log)

    def ask(self, request: object, seconds: float, *, fresh: bool = False) -> Reply:
        """`seconds` is CPU time, so a busy machine causes no false hang. `fresh` first replaces the process."""
        try:
            if fresh:
                self._connection.send(None)
                self._connection.recv()
            self._connection.send((request, seconds))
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


def _stop(process: subprocess.Popen[bytes], *files: Any) -> None:
    for file in files:
        file.close()
    process.terminate()
    process.wait()
