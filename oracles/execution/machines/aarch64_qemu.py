"""AArch64 code in a `qemu-aarch64` that stays alive, for SVE2 and all else that Unicorn lacks.

The guest is one loop. It reports a word, reads a command, and then either makes a system call or jumps. A signal enters
the loop too, and so is reported. Both sides map the memory of the code from one file.
"""

from __future__ import annotations

import mmap
import os
import resource
import select
import signal
import struct
import subprocess
from collections.abc import Callable, Sequence
from typing import NamedTuple

from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.machines.aarch64_assembler import assemble
from iseldiff.oracles.execution.machines.aarch64_runtime import HAND_OVER, STUB, point_at, runtime
from iseldiff.oracles.execution.machines.base import NOT_KNOWN_HERE, Cpu, SelfTest, Spare, Trapped

PROGRAM = "qemu-aarch64"
SECONDS = 1.0  # of the guest's own CPU time, for one command

_READ, _WRITE, _EXIT, _SIGALTSTACK, _SIGACTION, _PRCTL, _MMAP, _MPROTECT = 63, 64, 94, 132, 134, 167, 222, 226
_SET_PARENT_DEATH_SIGNAL, _SET_VECTOR_LENGTH = 1, 50
_ON_OWN_STACK_AND_UNBLOCKED, _SHARED_AND_FIXED = 0x48000000, 0x11
_FAULTS = (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGTRAP, signal.SIGFPE)
_RETURNED, _CALLED = 100, 101  # what the guest reports, if it is no signal

_IMAGE, _HEADERS = 0x2900_0000_0000, 128
_LOOP = _IMAGE + _HEADERS
_COMMAND, _STRUCTURE = _IMAGE + 0x10000, at.CONTROL + 0x80
_SIGNAL_STACK, _SIGNAL_STACK_SIZE = _IMAGE + 0x20000, 0x40000
_REGISTERS = (0, 1, 2, 3, 4, 5, 8, 17)  # a command: the arguments and number of a system call, or where to jump


def _set(register: int, number: int) -> str:
    return f"movz x{register}, #{number}, lsl #0"


def _jump(address: int) -> list[str]:
    return [*point_at(address), "br x16"]


def _transfer(call: int, descriptor: int, size: int) -> list[str]:
    return [_set(0, descriptor), "add x1, x16, #0", _set(2, size), _set(8, call), "svc #0"]


_OBEY = [*(f"ldr x{n}, [x16, #{8 * at}]" for at, n in enumerate(_REGISTERS)), "cbz x17, #8", "br x17", "svc #0"]
_OBEY += _jump(_LOOP)
GUEST = [
    *point_at(_COMMAND),
    "str x0, [x16, #0]",
    *_transfer(_WRITE, 1, 8),
    *_transfer(_READ, 0, 8 * len(_REGISTERS)),
    f"cbz x0, #{4 + 4 * len(_OBEY)}",
    *_OBEY,
    _set(8, _EXIT),
    "svc #0",
]
_HAND_OVER = [_set(0, _CALLED), *_jump(_LOOP)]
_RUNTIME = runtime(stop=[_set(0, _RETURNED), *_jump(_LOOP)], hand_over=_HAND_OVER)


def _executable() -> bytes:
    """An ELF header, one segment that may be read, written and run, and the loop."""
    code, size = assemble(GUEST), _SIGNAL_STACK + _SIGNAL_STACK_SIZE - _IMAGE
    header = struct.pack("<4s3B9x2HI3QI6H", b"\x7fELF", 2, 1, 1, 2, 183, 1, _LOOP, 64, 0, 0, 64, 56, 1, 0, 0, 0)
    segment = struct.pack("<2I6Q", 1, 7, 0, _IMAGE, _IMAGE, _HEADERS + len(code), size, 0x1000)
    return (header + segment).ljust(_HEADERS, b"\0") + code


class _Region(NamedTuple):
    start: int
    size: int
    executable: bool
    offset: int  # in the file


class _Guest:
    """If QEMU ends, the code is not to blame. It counts as an unknown instruction, some of which abort it."""

    def __init__(self, descriptors: tuple[int, int]) -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        command, pipe = [PROGRAM, "-cpu", "max", f"/proc/self/fd/{descriptors[0]}"], subprocess.PIPE
        path = {"PATH": os.environ.get("PATH", os.defpath)}  # without the variables that QEMU takes for options
        self.process = subprocess.Popen(
            command, 0, None, pipe, pipe, subprocess.DEVNULL, pass_fds=descriptors, env=path
        )
        assert self.process.stdin and self.process.stdout
        self.commands, self.reports = self.process.stdin.fileno(), self.process.stdout.fileno()

    def ask(self, *words: int) -> int:
        try:
            os.write(self.commands, struct.pack(f"<{len(_REGISTERS)}Q", *words))
        except BrokenPipeError:
            raise self.end(NOT_KNOWN_HERE) from None
        return self.report()

    def report(self) -> int:
        first = None
        while not select.select([self.reports], [], [], SECONDS / 4)[0]:
            import psutil  # slow to load, and seldom needed

            used = sum(psutil.Process(self.process.pid).cpu_times()[:2])
            if used - (first := used if first is None else first) > SECONDS:
                raise self.end("endless loop")
        if len(word := os.read(self.reports, 8)) < 8:
            raise self.end(NOT_KNOWN_HERE)
        return int.from_bytes(word, "little")

    def end(self, reason: str) -> Trapped:
        self.process.kill()
        self.process.communicate()
        return Trapped(reason)

    def call(self, number: int, *arguments: int) -> None:
        if self.ask(*arguments, *[0] * (6 - len(arguments)), number, 0) >> 63:
            raise self.end(NOT_KNOWN_HERE)

    def jump(self, address: int) -> int:
        return self.ask(*[0] * 7, address)


class Qemu(Cpu):
    """All that the guest must be told waits until it runs, so that a new one can take over at any time."""

    stub = STUB

    def __init__(self, on_call: Callable[[], None]) -> None:
        super().__init__(on_call)
        self.program, self.memory = os.memfd_create("guest"), os.memfd_create("memory")
        os.write(self.program, _executable())
        self.guest: _Guest | None = None
        self.regions: list[_Region] = []
        self.unmapped: list[_Region] = []  # in the guest
        self.vscale = self.guests_vscale = 0
        for address, lines in _RUNTIME.items():
            self.write(address, assemble(lines))

    def map(self, start: int, size: int, executable: bool) -> memoryview:
        region = _Region(start, size, executable, sum(each.size for each in self.regions))
        os.ftruncate(self.memory, region.offset + size)
        self.regions.append(region)
        self.unmapped.append(region)
        return memoryview(mmap.mmap(self.memory, size, offset=region.offset))

    def load(self, base: int, code: bytes, stubs: Sequence[int]) -> None:
        super().load(base, code, stubs)
        self.unmapped += [each for each in self.regions if each.executable]  # or QEMU would run the old code

    def set_vscale(self, vscale: int) -> None:
        self.vscale = vscale
        self.set_word(at.VSCALE, vscale)

    def run(self) -> None:
        report = self._ready().jump(at.TRAMPOLINE)
        while report == _CALLED:
            self.on_call()
            report = self._ready().jump(HAND_OVER + 4 * len(_HAND_OVER))
        if report != _RETURNED:
            raise Trapped(
                signal.Signals(report).name if report in _FAULTS and report != signal.SIGILL else NOT_KNOWN_HERE
            )

    def _ready(self) -> _Guest:
        if not self.guest or self.guest.process.returncode is not None:
            self.guest = _Guest((self.program, self.memory))
            self.guest.report()
            self.unmapped, self.guests_vscale = list(self.regions), -1
            self._map_what_is_new(self.guest)
            self._catch_faults(self.guest)
        self._map_what_is_new(self.guest)
        if self.guests_vscale != self.vscale:
            self.guest.call(_PRCTL, _SET_VECTOR_LENGTH, 16 * max(self.vscale, 1))
            self.guests_vscale = self.vscale
        return self.guest

    def _map_what_is_new(self, guest: _Guest) -> None:
        while self.unmapped:
            start, size, executable, offset = self.unmapped.pop()
            access = mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC * executable
            guest.call(_MMAP, start, size, access, _SHARED_AND_FIXED, self.memory, offset)
            if start == at.CONTROL:
                guest.call(_MPROTECT, at.RUNTIME, at.RUNTIME_SIZE, mmap.PROT_READ | mmap.PROT_EXEC)

    def _catch_faults(self, guest: _Guest) -> None:
        guest.call(_PRCTL, _SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        self.write(_STRUCTURE, struct.pack("<3Q", _SIGNAL_STACK, 0, _SIGNAL_STACK_SIZE))
        guest.call(_SIGALTSTACK, _STRUCTURE)
        self.write(_STRUCTURE, struct.pack("<4Q", _LOOP, _ON_OWN_STACK_AND_UNBLOCKED, 0, 0))
        for each in _FAULTS:
            guest.call(_SIGACTION, each, _STRUCTURE, 0, 8)


def _probe(vscale: int, result: int, *words: int) -> SelfTest:
    return SelfTest(b"".join(each.to_bytes(4, "little") for each in words) + assemble(["ret"]), vscale, result)


# Each is loaded where the last one was, so an emulator that runs stale code fails too.
QEMU = Spare(
    PROGRAM,
    Qemu,
    [
        *(_probe(vscale, 16 * vscale, 0x0420E3E0) for vscale in (1, 2, 4)),  # cntb x0
        # SVE2: mov z0.d, #3; mul z0.d, z0.d, z0.d; fmov x0, d0
        _probe(2, 9, 0x25F8C060, 0x04E06000, 0x9E660000),
        # A 32-bit count stops at 32: mov x0, #1 << 40; rbit w0, w0; clz w0, w0
        _probe(1, 32, 0xD2C02000, 0x5AC00000, 0x5AC01000),
    ],
)
