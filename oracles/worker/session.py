"""One supervisor and its children, seen from the process that owns them."""

from __future__ import annotations

import contextlib
import io
import os
import signal
import socket
import subprocess
import tempfile
import weakref
from pathlib import Path
from typing import Any, NamedTuple

from iseldiff.oracles.errors import InternalError
from iseldiff.oracles.worker import supervisor
from iseldiff.oracles.worker.deaths import ending, outside_cause, through_a_shell
from iseldiff.oracles.worker.watch import Lost, Watch, family_of, resuming_children, signal_each


class Reply(NamedTuple):
    value: Any  # None if the process died
    log: str  # its standard error
    status: int | None = None  # if it died: the exit status, or minus the signal


class Session:
    """Once a method has raised anything, the session is fit only to be closed."""

    def __init__(self, python: str, script: Path, watch: type[Watch]) -> None:
        self.owner, self._watch = os.getpid(), watch
        files = contextlib.ExitStack()
        self._log = files.enter_context(_log_file())
        self._control, control = socket.socketpair()
        self._channel, channel = socket.socketpair()
        for each in (self._control, self._channel):
            files.enter_context(each).settimeout(watch.every)
        with control, channel, resuming_children():
            descriptors = [_blocking(control), _blocking(channel)]
            # In a session of its own, so that Ctrl-C is not mistaken for a crash.
            self.process = subprocess.Popen(
                [python, supervisor.__file__, str(script), *map(str, descriptors)],
                pass_fds=descriptors,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._log,
                start_new_session=True,
            )
        self.close = weakref.finalize(self, _close, self.process, files, self.owner)

    def ask(self, request: object, seconds: float) -> Reply:
        """Raises `Lost` unless the request is answered, or is itself what kills the child."""
        look = self._watch(self.process.pid, seconds).look
        try:
            supervisor.send(self._channel, (request, seconds), look)
        except ConnectionError:
            raise Lost(ending(self.replace_child(), self._take_log())) from None
        try:
            outcome, value = supervisor.receive(self._channel, look)
        except ConnectionError:
            status, log = through_a_shell(self.replace_child()), self._take_log()
            if cause := outside_cause(status, log, not self._watch.watches_memory):
                raise Lost(cause) from None
            return Reply(None, log, status)
        if outcome == "failed":
            raise InternalError(f"a worker failed: {value}\n{self._take_log()}".strip())
        return Reply(value, self._take_log())

    def replace_child(self) -> int:
        """Gives the exit status of the old one."""
        ours, theirs = socket.socketpair()
        with ours, theirs:
            try:
                socket.send_fds(self._control, [b"."], [_blocking(theirs)])
                status: int = supervisor.receive(self._control, self._watch(self.process.pid, 0).look)
            except ConnectionError:
                _kill(self.process)
                raise Lost(ending(self.process.wait(), self._take_log())) from None
            ours.settimeout(self._watch.every)
            os.dup2(ours.fileno(), self._channel.fileno(), inheritable=False)  # the socket that `close` knows
        return status

    def kill_family(self) -> None:
        """Workers that the child has started are in groups of their own, and one that is stopped cannot end itself."""
        if self.process.returncode is None:
            signal_each(family_of(self.process.pid), signal.SIGKILL)
            _kill(self.process)

    def _take_log(self) -> str:
        self._log.seek(0)
        log = self._log.readall().decode(errors="replace")
        self._log.truncate(0)
        self._log.seek(0)  # the worker shares this position
        return log


def _blocking(end: socket.socket) -> int:
    """Whatever default the program that uses us has set."""
    end.setblocking(True)
    return end.fileno()


def _log_file() -> io.FileIO:
    """LLVM writes its dumps a few bytes at a time, which costs far less in memory than on a disk."""
    if hasattr(os, "memfd_create"):
        return io.FileIO(os.memfd_create("log"), "r+")
    return tempfile.TemporaryFile("a+b", buffering=0)


def _kill(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:  # until it has been waited for, no other group can have its number
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def _close(process: subprocess.Popen[bytes], files: contextlib.ExitStack, owner: int) -> None:
    if os.getpid() == owner:
        _kill(process)
        process.wait()
    files.close()
