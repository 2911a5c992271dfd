"""Load a script once, serve its `handle` function from a forked child, and fork again whenever the child dies.

The child and this process share one connection: the child answers requests, and this process answers for a child that
has died. It runs under whichever Python has the LLVM in question, so it uses nothing but the standard library of 3.9.
"""

from __future__ import annotations

import contextlib
import os
import resource
import runpy
import signal
import sys
import traceback
from multiprocessing.connection import Connection
from typing import Any, NoReturn

MEMORY_LIMIT = 4 << 30


def serve(connection: Connection[Any, Any], handle: Any) -> NoReturn:
    with contextlib.suppress(EOFError, OSError):
        while message := connection.recv():
            request, seconds = message
            signal.setitimer(signal.ITIMER_PROF, seconds)
            try:
                reply = ("done", handle(request))
            except Exception:
                reply = ("failed", traceback.format_exc())
            signal.setitimer(signal.ITIMER_PROF, 0)
            connection.send(reply)
    os._exit(0)


def limit_memory() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # macOS refuses, as does a shell with a lower limit
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))


def supervise(script: str, descriptor: str) -> None:
    limit_memory()
    signal.signal(signal.SIGTERM, lambda *_: os.killpg(0, signal.SIGKILL))
    connection: Connection[Any, Any] = Connection(int(descriptor))
    handle = runpy.run_path(script)["handle"]
    with contextlib.suppress(BrokenPipeError, ConnectionResetError):
        while True:
            child = os.fork()
            if not child:
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                serve(connection, handle)
            connection.send(("died", os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])))


if __name__ == "__main__":
    supervise(*sys.argv[1:])
