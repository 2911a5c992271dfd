"""AArch64 code runs in Unicorn."""

from __future__ import annotations

import mmap
import struct
from collections.abc import Callable
from ctypes import addressof, c_char

import unicorn
from unicorn import arm64_const

from iseldiff.model.bits import Unsupported
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution import library

BASE, SP = 16, 31  # x16 holds the address of a frame in the code below
LOAD, STORE, LOAD_VECTOR, STORE_VECTOR = 0xF9400000, 0xF9000000, 0x3DC00000, 0x3D800000
RETURN, WAIT = 0xD65F03C0, 0xD503207F
_REGION_SHIFT = 32  # no two regions share the address bits from here up, except that the runtime lies below the code


class Trapped(Exception):
    """The code faulted."""


def _set(register: int, address: int) -> list[int]:
    """One movz and two movk."""
    return [
        (0xF2800000 if part else 0xD2800000) | part << 21 | (address >> 16 * part & 0xFFFF) << 5 | register
        for part in range(3)
    ]


def _memory(opcode: int, register: int, offset: int, base: int = BASE) -> int:
    return opcode | offset // (8 if opcode in (LOAD, STORE) else 16) << 10 | base << 5 | register


def _registers(opcode: int, vector_opcode: int, count: int) -> list[int]:
    return [
        *(_memory(opcode, index, at.INTEGERS + 8 * index) for index in range(count)),
        *(_memory(vector_opcode, index, at.VECTORS + 16 * index) for index in range(count)),
    ]


def _assemble(*words: int) -> bytes:
    return struct.pack(f"<{len(words)}I", *words)


_TRAMPOLINE = _assemble(
    *_set(BASE, at.FRAME),
    0x91000000 | BASE << 5 | SP,  # mov sp, x16
    *(_memory(LOAD, register, at.JUNK) for register in range(8, 30) if register != BASE),
    *(_memory(LOAD_VECTOR, register, at.JUNK) for register in range(8, 32)),
    *_registers(LOAD, LOAD_VECTOR, 8),
    *_set(BASE, at.FRAME + at.ENTRY),
    _memory(LOAD, BASE, 0),
    0xF100051F,  # cmp x8, 1: the junk decides the flags too
    0xD63F0000 | BASE << 5,  # blr x16
    *_set(BASE, at.FRAME),
    *_registers(STORE, STORE_VECTOR, 2),
    WAIT,  # ends the emulation; with a stop address instead, Unicorn would translate anew for every call
)
# Python computes the result when the second half begins. A stub has left the function's number in x17.
_GATE_IN = _assemble(*_set(BASE, at.FRAME + at.LIBRARY_FRAME), *_registers(STORE, STORE_VECTOR, 4))
_GATE_OUT = _assemble(*_registers(LOAD, LOAD_VECTOR, 2), RETURN)


class Emulator:
    def __init__(self) -> None:
        self.engine = unicorn.Uc(unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_ARM)
        self.engine.ctl_set_cpu_model(arm64_const.UC_CPU_ARM64_MAX)
        self.engine.ctl_set_tcg_buffer_size(32 << 20)
        # Memory that Python can reach without a call into Unicorn.
        self.regions: dict[int, tuple[int, mmap.mmap]] = {}
        for start, size in at.REGIONS:
            memory = mmap.mmap(-1, size)
            access = unicorn.UC_PROT_EXEC if start == at.RUNTIME else unicorn.UC_PROT_WRITE
            self.engine.mem_map_ptr(start, size, access | unicorn.UC_PROT_READ, addressof(c_char.from_buffer(memory)))
            self.regions |= {edge >> _REGION_SHIFT: (start, memory) for edge in (start, start + size - 1)}
        gate = at.RUNTIME + 0x800
        self.write(at.RUNTIME, _TRAMPOLINE)
        self.write(gate, _GATE_IN + _GATE_OUT)
        for number in range(len(library.NAMES)):
            stub = at.STUBS + at.STUB_SIZE * number
            # mov x17, number; b gate
            self.write(stub, _assemble(0xD2800011 | number << 5, 0x14000000 | (gate - stub - 4) >> 2 & 0x3FFFFFF))
        middle = gate + len(_GATE_IN)
        self.engine.hook_add(unicorn.UC_HOOK_CODE, self._library_call, begin=middle, end=middle)

    def view(self, address: int, size: int) -> memoryview:
        start, memory = self.regions[address >> _REGION_SHIFT]
        return memoryview(memory)[address - start : address - start + size]

    def write(self, address: int, data: bytes) -> None:
        self.view(address, len(data))[:] = data

    def load(self, code: bytes) -> None:
        self.write(at.CODE, code)
        self.engine.ctl_flush_tb()  # or the old code would run

    def trampoline(self, extension: str) -> Callable[[], None]:
        return self._run

    def _run(self) -> None:
        try:
            self.engine.emu_start(at.RUNTIME, at.RUNTIME - 1)
        except unicorn.UcError as error:
            if error.errno in (unicorn.UC_ERR_EXCEPTION, unicorn.UC_ERR_INSN_INVALID) and not self._at_breakpoint():
                raise Unsupported("instruction missing in the emulator") from None
            raise Trapped(str(error).partition(" (")[0].lower()) from None

    def _at_breakpoint(self) -> bool:
        word = self.engine.mem_read(self.engine.reg_read(arm64_const.UC_ARM64_REG_PC), 4)
        return int.from_bytes(word, "little") >> 21 == 0xD4200000 >> 21

    def _library_call(self, *_: object) -> None:
        convention, start = TARGETS["aarch64"].convention, at.FRAME + at.LIBRARY_FRAME - at.BELOW
        assert convention
        number = self.engine.reg_read(arm64_const.UC_ARM64_REG_X17)
        library.call(number, self.view(start, at.BELOW + at.DATA), convention)
