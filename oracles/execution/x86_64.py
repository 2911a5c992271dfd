"""x86-64 code runs on the host CPU: Unicorn is silently wrong on parts of it."""

from __future__ import annotations

import ctypes
import mmap
import struct
from collections.abc import Callable

from iseldiff.model.targets import TARGETS
from iseldiff.oracles.errors import InternalError
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution import library
from iseldiff.oracles.execution.runner import EXTENSIONS

RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11 = range(12)
ARGUMENTS = (RDI, RSI, RDX, RCX, R8, R9)
CALLEE_SAVED = (RBX, RBP, 12, 13, 14, 15)
BASE = R11  # holds FRAME in the code below

LOAD, STORE, LOAD_VECTOR, STORE_VECTOR, CALL = b"\x8b", b"\x89", b"\x0f\x10", b"\x0f\x11", b"\xff"
SET_BASE = b"\x49\xbb" + struct.pack("<Q", at.FRAME)
RETURN = b"\xc3"

# From the lowest region up. Slicing it costs a fraction of a call through ctypes.
_MEMORY = memoryview((ctypes.c_char * (1 << 44)).from_address(at.RUNTIME)).cast("B")


def _operands(register: int, offset: int) -> bytes:
    """The bytes after an opcode that name a register's low three bits, and [BASE + offset]."""
    return struct.pack("<Bi", 0x80 | (register & 7) << 3 | BASE & 7, offset)


def _memory(opcode: bytes, register: int, offset: int) -> bytes:
    """An instruction with one register and the operand [BASE + offset]."""
    rex = 0x41 | (opcode in (LOAD, STORE)) << 3 | register >> 3 << 2
    return bytes([rex]) + opcode + _operands(register, offset)


def _call(offset: int) -> bytes:
    return _memory(CALL, 2, offset)


def _registers(opcode: bytes, vector_opcode: bytes, frame: int, integers: tuple[int, ...]) -> list[bytes]:
    return [
        *(_memory(opcode, register, frame + at.INTEGERS + 8 * index) for index, register in enumerate(integers)),
        *(_memory(vector_opcode, index, frame + at.VECTORS + 16 * index) for index in range(8)),
    ]


def _trampoline() -> bytes:
    saved = [(register, at.CONTROL + 0x40 + 8 * index) for index, register in enumerate(CALLEE_SAVED)]
    saved.append((RSP, at.HOST_STACK))
    return b"".join(
        [
            SET_BASE,
            *(_memory(STORE, *slot) for slot in saved),
            b"\x4c\x89\xdc",  # mov rsp, r11
            *(_memory(LOAD, register, at.JUNK) for register in (RAX, R10, *CALLEE_SAVED)),
            *(_memory(LOAD_VECTOR, register, at.JUNK) for register in range(8, 16)),
            *_registers(LOAD, LOAD_VECTOR, 0, ARGUMENTS),
            b"\x48\x83\xf8\x01",  # cmp rax, 1: the junk decides the flags too
            _call(at.ENTRY),
            SET_BASE,
            *_registers(STORE, STORE_VECTOR, 0, (RAX, RDX)),
            *(_memory(LOAD, *slot) for slot in saved),
            RETURN,
        ]
    )


def _wide_junk(extension: str) -> list[bytes]:
    """Fills the registers that an extension adds or widens. The trampoline's SSE loads leave the upper bits alone."""

    def junk(opcode: list[int], register: int) -> bytes:
        return bytes(opcode) + _operands(register, at.JUNK)

    if extension == "avx":
        return [junk([0xC4, 0xC2 ^ n >> 3 << 7, 0x7D, 0x19], n) for n in range(16)]  # vbroadcastsd ymm
    return [
        *(junk([0x62, 0xD2 ^ (n & 8) << 4 ^ n & 16, 0xFD, 0x48, 0x19], n) for n in range(32)),  # vbroadcastsd zmm
        *(junk([0xC4, 0xC1, 0xF8, 0x90], n) for n in range(8)),  # kmovq k
    ]


def _wide_trampoline(extension: str, address: int) -> bytes:
    start = b"".join([SET_BASE, *_wide_junk(extension), b"\x50"])  # push rax, which aligns the stack
    call = struct.pack("<Bi", 0xE8, at.RUNTIME - (address + len(start) + 5))
    return start + call + b"\x58\xc5\xf8\x77" + RETURN  # pop rax; vzeroupper


def _library_gate() -> bytes:
    """Calls Python on the host's own stack, with the number that a stub has left in eax."""
    return b"".join(
        [
            SET_BASE,
            *_registers(STORE, STORE_VECTOR, at.LIBRARY_FRAME, ARGUMENTS),
            _memory(STORE, RSP, at.GUEST_STACK),
            _memory(LOAD, RSP, at.HOST_STACK),
            b"\x50\x89\xc7",  # push rax, which aligns the stack; mov edi, eax
            _call(at.CALLBACK),
            SET_BASE,
            _memory(LOAD, RSP, at.GUEST_STACK),
            *_registers(LOAD, LOAD_VECTOR, at.LIBRARY_FRAME, (RAX, RDX)),
            RETURN,
        ]
    )


class HostCpu:
    def __init__(self) -> None:
        libc = ctypes.CDLL(None)
        libc.mmap.restype = ctypes.c_size_t
        libc.mmap.argtypes = [ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_long]
        for start, size in at.REGIONS:
            access = mmap.PROT_READ | mmap.PROT_WRITE | (mmap.PROT_EXEC if start == at.RUNTIME else 0)
            if libc.mmap(start, size, access, mmap.MAP_PRIVATE | mmap.MAP_ANON, -1, 0) != start:
                raise InternalError(f"cannot map memory at {start:#x}")
        gate = at.RUNTIME + 0x800
        self.write(at.RUNTIME, _trampoline())
        self.write(gate, _library_gate())
        for number in range(len(library.NAMES)):
            stub = at.STUBS + at.STUB_SIZE * number
            self.write(stub, struct.pack("<BIBi", 0xB8, number, 0xE9, gate - stub - 10))  # mov eax, number; jmp gate
        self._callback = ctypes.CFUNCTYPE(None, ctypes.c_int)(self._library_call)
        self.write(at.FRAME + at.CALLBACK, bytes(self._callback))
        self._entries = {"": at.RUNTIME, "avx": at.RUNTIME + 0xA00, "avx512bw": at.RUNTIME + 0xC00}
        for extension in EXTENSIONS:
            self.write(self._entries[extension], _wide_trampoline(extension, self._entries[extension]))

    def trampoline(self, extension: str) -> Callable[[], None]:
        return ctypes.CFUNCTYPE(None)(self._entries[extension])

    def view(self, address: int, size: int) -> memoryview:
        return _MEMORY[address - at.RUNTIME : address - at.RUNTIME + size]

    def write(self, address: int, data: bytes) -> None:
        self.view(address, len(data))[:] = data

    def load(self, code: bytes) -> None:
        self.write(at.CODE, code)

    def _library_call(self, number: int) -> None:
        convention, start = TARGETS["x86_64"].convention, at.FRAME + at.LIBRARY_FRAME - at.BELOW
        assert convention
        library.call(number, self.view(start, at.BELOW + at.DATA), convention)
