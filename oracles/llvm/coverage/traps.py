"""The worker's side of coverage: what happens when LLVM meets a breakpoint.

The breakpoints stand in an image of LLVM's code, in a file that the owner of the worker shares with it. So one that has
been taken out stays out when LLVM dies. Events are appended to that file, eight bytes each. This module runs under
whichever Python has the LLVM in question, so it uses nothing but the standard library of 3.9.
"""

from __future__ import annotations

import ctypes
import mmap
import os
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

BREAKPOINT = 0xCC
NEXT_FUNCTION, NEW_MACHINE_FUNCTION = 1 << 62, 1 << 61  # in an event, beside the address of the IR function

_MAP_FIXED, _SA_SIGINFO = 0x10, 4
_RSI, _RIP = 14, 21  # as words of a `ucontext_t`
_libc = ctypes.CDLL(None, use_errno=True)
_libc.mmap.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_long

Request = dict[str, Any]  # as `Breakpoints.request` makes it


def stamp_of(path: str) -> tuple[int, ...]:
    """It changes when the file is rebuilt."""
    status = Path(path).stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def base_in(process: str, request: Request) -> int | None:
    """What the process has added to the binary's addresses, if it has loaded the very file that was mapped."""
    for line in Path(f"/proc/{process}/maps").read_text().splitlines():
        if line.endswith(f" {request['binary']}") and stamp_of(request["binary"]) == request["stamp"]:
            return int(line.partition("-")[0], 16) - int(request["first_address"])
    return None


class Traps:
    """`also_put` changes a byte of the process, unless that has mapped the image itself."""

    def __init__(self, request: Request, also_put: Callable[[int, int], object] | None = None) -> None:
        self.request, self._also_put = request, also_put
        self.file = Path(request["image"]).open("a+b", buffering=0)  # noqa: SIM115
        self.binary = Path(request["binary"]).open("rb")  # noqa: SIM115
        self.image = mmap.mmap(self.file.fileno(), request["runs"][-1][1])
        self._original = mmap.mmap(self.binary.fileno(), 0, prot=mmap.PROT_READ)
        self._code_offset = request["code_offset"]
        # A marker must fire every time. So meeting it arms the next instruction, and meeting that arms it again.
        first, after_first, second, after_second = request["markers"]
        self._turns = {first: after_first, after_first: first, second: after_second, after_second: second}
        self._events = {first: NEXT_FUNCTION, second: NEW_MACHINE_FUNCTION}
        self._to_put_back: list[int] = []

    def begin(self, request: Request) -> None:
        self.request, self._to_put_back = request, []

    def is_ours(self, address: int) -> bool:
        return 0 <= address < len(self.image) and self.image[address] == BREAKPOINT

    def take(self, address: int, second_argument: int) -> None:
        """Afterwards LLVM can go on from the address."""
        self._put(address, self._original[address + self._code_offset])
        if address not in self._turns:
            self.file.write(address.to_bytes(8, "little"))
            if address in self.request["recurring"]:
                self._to_put_back.append(address)
            return
        self._put(self._turns[address], BREAKPOINT)
        if address in self._events:
            self.file.write((self._events[address] | second_argument).to_bytes(8, "little"))
            while self._events[address] == NEXT_FUNCTION and self._to_put_back:
                self._put(self._to_put_back.pop(), BREAKPOINT)

    def _put(self, address: int, byte: int) -> None:
        self.image[address] = byte
        if self._also_put:
            self._also_put(address, byte)


class OwnTraps:
    """For an LLVM in this process. No breakpoint lies in libc, so the handler may safely be Python."""

    def __init__(self) -> None:
        self._traps: Traps | None = None
        self._base = 0
        word = ctypes.POINTER(ctypes.c_uint64)
        self._handler = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.c_void_p, word)(self._on_trap)

    def use(self, request: Request | None) -> None:
        """Run on the image that it names from now on, or else on the library's own code."""
        if self._traps and request and request["name"] == self._traps.request["name"]:
            self._traps.begin(request)
            return
        if self._traps:
            self._map(self._traps, self._traps.binary.fileno(), self._traps.request["code_offset"], mmap.MAP_PRIVATE)
            self._traps = None
        if request and (base := base_in("self", request)) is not None:
            action = (ctypes.c_void_p * 19)(ctypes.cast(self._handler, ctypes.c_void_p), *[None] * 16, _SA_SIGINFO)
            _libc.sigaction(signal.SIGTRAP, action, None)
            self._traps, self._base = Traps(request), base
            self._map(self._traps, self._traps.file.fileno(), 0, mmap.MAP_SHARED)

    def _map(self, traps: Traps, file: int, offset: int, sharing: int) -> None:
        for start, end in traps.request["runs"]:
            protection = mmap.PROT_READ | mmap.PROT_EXEC
            if (
                _libc.mmap(self._base + start, end - start, protection, sharing | _MAP_FIXED, file, start + offset)
                == -1
            ):
                raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))

    def _on_trap(self, number: int, _: int, context: Any) -> None:
        address = context[_RIP] - 1 - self._base
        if self._traps and self._traps.is_ours(address):
            self._traps.take(address, context[_RSI])
            context[_RIP] -= 1
        else:  # LLVM's own
            _libc.signal(number, None)
            os.kill(os.getpid(), number)
