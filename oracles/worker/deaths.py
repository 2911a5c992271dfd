"""Whose doing a death is: the request's, or the machine's."""

from __future__ import annotations

import re
import resource
import signal
from signal import SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP

from iseldiff.oracles.worker.supervisor import MEMORY_LIMIT

_OWN_SIGNALS = (SIGABRT, SIGSEGV, SIGILL, SIGBUS, SIGFPE, SIGTRAP, SIGSYS, SIGPROF)
_FIRST_OF_A_WRAPPER = 124  # from here on, exit statuses are those of shells, loaders, `timeout` and `ssh`
_SIGNALLED = 128  # a shell exits with this and the signal that ended its program
_OUT_OF_MEMORY = re.compile(r"(?m)^LLVM ERROR: out of memory|^terminate called .*bad_alloc")
_CANNOT_WRITE = re.compile(r"(?m)^LLVM ERROR: (IO failure on output stream.*)")
_ENOUGH = {resource.RLIMIT_DATA: MEMORY_LIMIT, resource.RLIMIT_AS: 2 * MEMORY_LIMIT}


def through_a_shell(status: int) -> int:
    return _SIGNALLED - status if status - _SIGNALLED in list(signal.Signals) else status


def outside_cause(status: int, log: str) -> str:
    """Empty if the request itself ended the process. `status` is the exit status, or minus the signal."""
    if status >= _FIRST_OF_A_WRAPPER or (status < 0 and -status not in _OWN_SIGNALS):
        return ending(status, log)
    if _OUT_OF_MEMORY.search(log) and _is_short_of_memory():
        return "out of memory, under a limit that was set from outside (see ulimit)"
    return found[1] if (found := _CANNOT_WRITE.search(log)) else ""


def ending(status: int, log: str) -> str:
    if status < 0:
        return f"it was killed by {next((each.name for each in signal.Signals if each == -status), 'a signal')}"
    return log.strip().rpartition("\n")[2][:300] or f"it ended with exit status {status}"


def _is_short_of_memory() -> bool:
    """Otherwise it is our own limit that was reached, which is ample: LLVM has run away."""
    return any(0 <= resource.getrlimit(kind)[0] < enough for kind, enough in _ENOUGH.items())
