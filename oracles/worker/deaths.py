"""Whose doing a death is: the request's, or the machine's."""

from __future__ import annotations

import re
import resource
import signal
from signal import SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP

from iseldiff.oracles.wording import shortened
from iseldiff.oracles.worker.supervisor import MEMORY_LIMIT

_OWN_SIGNALS = (SIGABRT, SIGSEGV, SIGILL, SIGBUS, SIGFPE, SIGTRAP, SIGSYS, SIGPROF)
_FIRST_OF_A_WRAPPER = 124  # from here on, exit statuses are those of shells, loaders, `timeout` and `ssh`
SIGNALLED = 128  # a shell exits with this and the signal that ended its program
_OUT_OF_MEMORY = re.compile(r"(?m)^LLVM ERROR: out of memory|^terminate called .*bad_alloc")
_CANNOT_WRITE = re.compile(r"(?m)^LLVM ERROR: (IO failure on output stream.*)")
_ENOUGH = {resource.RLIMIT_DATA: MEMORY_LIMIT, resource.RLIMIT_AS: 2 * MEMORY_LIMIT}


def through_a_shell(status: int) -> int:
    return SIGNALLED - status if status - SIGNALLED in list(signal.Signals) else status


def outside_cause(status: int, log: str, is_limited: bool) -> str:
    """Empty if the request itself ended the process. `status` is the exit status, or minus the signal.

    If the process `is_limited` by our own generous limit, running out of memory is the request's doing.
    """
    if status >= _FIRST_OF_A_WRAPPER or (status < 0 and -status not in _OWN_SIGNALS):
        return ending(status, log)
    if _OUT_OF_MEMORY.search(log) and (not is_limited or _has_a_lower_limit()):
        return "out of memory, under a limit from outside (see ulimit)"
    return found[1] if (found := _CANNOT_WRITE.search(log)) else ""


def ending(status: int, log: str) -> str:
    if status < 0:
        return f"it was killed by {next((each.name for each in signal.Signals if each == -status), 'a signal')}"
    return shortened(log.strip().rpartition("\n")[2], 300) or f"it ended with exit status {status}"


def _has_a_lower_limit() -> bool:
    return any(0 <= resource.getrlimit(kind)[0] < enough for kind, enough in _ENOUGH.items())
