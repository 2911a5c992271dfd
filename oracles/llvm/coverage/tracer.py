"""Run a program such as `llc` with breakpoints. It handles signals itself, so they are caught from outside."""

from __future__ import annotations

import ctypes
import os
import signal
import struct
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from iseldiff.oracles.llvm.coverage.traps import BREAKPOINT, Request, Traps, base_in

_TRACE_ME, _CONTINUE, _GET_REGISTERS, _SET_REGISTERS = 0, 7, 12, 13
_SET_OPTIONS, _EXIT_KILL = 0x4200, 1 << 20
_RSI, _RIP, _REGISTERS = 13, 16, 27  # as words of a `user_regs_struct`
_AT_ENTRY = 9

_ptrace = ctypes.CDLL(None).ptrace
_ptrace.argtypes = ctypes.c_int, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p


def run_traced(
    command: Sequence[str], source: bytes, environment: Mapping[str, str], request: Request
) -> subprocess.CompletedProcess[bytes]:
    """Where tracing is forbidden the program just runs, and reaches no block."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output:
        given.write(source)
        given.seek(0)
        process = subprocess.Popen(command, stdin=given, stdout=output, env=environment, preexec_fn=_ask_to_be_traced)
        status = os.waitpid(process.pid, 0)[1]
        if os.WIFSTOPPED(status):
            # A signal reaches the program only through this process, so the program must not outlive it.
            _ptrace(_SET_OPTIONS, process.pid, None, _EXIT_KILL)
            with Path(f"/proc/{process.pid}/mem").open("r+b", buffering=0) as memory:
                status = _Tracee(process.pid, memory.fileno(), request).run()
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return subprocess.CompletedProcess(command, process.returncode, output.read())


def _ask_to_be_traced() -> None:
    _ptrace(_TRACE_ME, 0, None, None)


class _Tracee:
    """A program that stands before its first instruction. Its libraries are there once it comes to its entry point."""

    def __init__(self, pid: int, memory: int, request: Request) -> None:
        self._pid, self._memory, self._request = pid, memory, request
        self._entry = dict(struct.iter_unpack("QQ", Path(f"/proc/{pid}/auxv").read_bytes()))[_AT_ENTRY]
        self._at_entry = os.pread(memory, 1, self._entry)
        self._traps: Traps | None = None
        self._base = 0

    def run(self) -> int:
        """To its end. Gives its status."""
        os.pwrite(self._memory, bytes([BREAKPOINT]), self._entry)
        pending = 0
        while True:
            _ptrace(_CONTINUE, self._pid, None, pending)
            status = os.waitpid(self._pid, 0)[1]
            if not os.WIFSTOPPED(status):
                return status
            pending = os.WSTOPSIG(status)
            if pending == signal.SIGTRAP and self._step_back():
                pending = 0

    def _step_back(self) -> bool:
        """Restore the instruction under the breakpoint and go back to it, if the breakpoint is ours."""
        registers = (ctypes.c_uint64 * _REGISTERS)()
        _ptrace(_GET_REGISTERS, self._pid, None, registers)
        registers[_RIP] -= 1
        if registers[_RIP] == self._entry:
            os.pwrite(self._memory, self._at_entry, self._entry)
            self._load_image()
        elif self._traps and self._traps.is_ours(registers[_RIP] - self._base):
            self._traps.take(registers[_RIP] - self._base, registers[_RSI])
        else:
            return False
        _ptrace(_SET_REGISTERS, self._pid, None, registers)
        return True

    def _load_image(self) -> None:
        if (base := base_in(str(self._pid), self._request)) is not None:
            memory = self._memory
            self._traps = Traps(self._request, lambda address, byte: os.pwrite(memory, bytes([byte]), base + address))
            self._base = base
            for start, end in self._request["runs"]:
                os.pwrite(memory, self._traps.image[start:end], base + start)
