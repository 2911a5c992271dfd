"""Load a script once, serve its `handle` function from a forked child, and fork another when told to.

Each child has a channel of its own, so no reply can outlive the process that gave it. This runs under whichever Python
has the LLVM in question, so it uses nothing but the standard library of 3.9.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import resource
import runpy
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

MEMORY_LIMIT = 4 << 30
CANNOT_WORK = 126  # the exit status of a child that the machine has let down, as of a shell that cannot run a program

_HEADER_BYTES, _PICKLE_PROTOCOL = 8, 5


def send(channel: socket.socket, message: object, on_timeout: Callable[[], None] = lambda: None) -> None:
    data = pickle.dumps(message, _PICKLE_PROTOCOL)
    _transfer(channel.send, len(data).to_bytes(_HEADER_BYTES, "little") + data, on_timeout)


def receive(channel: socket.socket, on_timeout: Callable[[], None] = lambda: None) -> Any:
    _transfer(channel.recv_into, header := bytearray(_HEADER_BYTES), on_timeout)
    _transfer(channel.recv_into, data := bytearray(int.from_bytes(header, "little")), on_timeout)
    return pickle.loads(data)


def _transfer(move: Callable[[memoryview], int], data: bytes | bytearray, on_timeout: Callable[[], None]) -> None:
    rest = memoryview(data)
    while rest:
        try:
            count = move(rest)
        except socket.timeout:  # noqa: UP041, which holds from 3.10 on
            on_timeout()
            continue
        if not count:
            raise ConnectionResetError
        rest = rest[count:]


def serve(channel: socket.socket, handle: Callable[[Any], object]) -> NoReturn:
    try:
        while True:
            request, seconds = receive(channel)
            signal.setitimer(signal.ITIMER_PROF, seconds)
            try:
                reply = ("done", handle(request))
            except MemoryError:
                raise
            except Exception:
                reply = ("failed", traceback.format_exc())
            signal.setitimer(signal.ITIMER_PROF, 0)
            send(channel, reply)
    except MemoryError:
        os.write(2, b"\nout of memory\n")
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(CANNOT_WORK)


def limit_memory() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if not 0 <= soft < MEMORY_LIMIT:
        with contextlib.suppress(ValueError):  # macOS refuses
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, hard))


def _socket(descriptor: int) -> socket.socket:
    os.set_inheritable(descriptor, False)  # a program that held it open would hide its owner's death
    return socket.socket(fileno=descriptor)


def supervise(script: str, control_descriptor: str, first_descriptor: str) -> None:
    """A new channel on `control` ends the present child. The answer is that child's exit status."""
    limit_memory()
    control, descriptors = _socket(int(control_descriptor)), [int(first_descriptor)]
    handle = runpy.run_path(script)["handle"]
    with contextlib.suppress(ConnectionError):
        while descriptors:
            with _socket(descriptors[0]) as channel:
                if not (child := os.fork()):
                    control.close()
                    serve(channel, handle)
            descriptors = socket.recv_fds(control, 1, 1)[1]
            os.kill(child, signal.SIGKILL)
            send(control, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    os.killpg(0, signal.SIGKILL)  # the owner is gone, and nothing that was started here may outlive it


if __name__ == "__main__":
    supervise(*sys.argv[1:])
