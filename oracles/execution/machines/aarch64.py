"""AArch64 code runs in Unicorn, with QEMU as a spare."""

from __future__ import annotations

import mmap
import re
from collections.abc import Callable, Sequence
from ctypes import addressof, c_char
from typing import Any

from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.machines.aarch64_assembler import assemble
from iseldiff.oracles.execution.machines.aarch64_qemu import QEMU
from iseldiff.oracles.execution.machines.aarch64_runtime import HAND_OVER, STUB, runtime
from iseldiff.oracles.execution.machines.base import (
    ILLEGAL,
    NOT_KNOWN_HERE,
    Cpu,
    Machine,
    Relocation,
    Trapped,
    is_for_code,
)

_PLAIN = {"", "generic", "neon", "fp-armv8", "outline-atomics", "v8a"}
_CHANGES_THE_ABI = re.compile(r"-neon|-fp-armv8|\+(call-saved-x\d+|reserve-x[1-8]|tpidr(-el[123]|ro-el0))")
_MAY_BE_ATOMIC = re.compile(rb"[\x38\x78\xb8]")  # the top byte of an instruction
_FLOATS_ON, _SVE_ON = 0x300000, 0x30000  # in CPACR_EL1
# The higher exception levels must let SVE through, at any length: CPTR_EL3, ZCR_EL3 and ZCR_EL2, each with its value.
_ABOVE_US = ((3, 6, 1, 1, 2, 0x100), (3, 6, 1, 2, 0, 15), (3, 4, 1, 2, 0, 15))

Slot = Callable[[int, int], tuple[int, ...]]


def _address(symbol: int, _: int) -> tuple[int, ...]:
    return (symbol,)


def _thread_offset(symbol: int, base: int) -> tuple[int, ...]:
    return (symbol - base,)


def _descriptor(symbol: int, base: int) -> tuple[int, ...]:
    return at.TLS_RESOLVER, symbol - base


def _adr(distance: int) -> int:
    return (distance & 3) << 29 | (distance >> 2 & 0x7FFFF) << 5


def _page(name: str, slot: Slot | None = None) -> Relocation:
    return Relocation(name, 4, lambda target, place, _: _adr((target >> 12) - (place >> 12)), slot)


def _low_12(name: str, scale: int, slot: Slot | None = None) -> Relocation:
    return Relocation(name, 4, lambda target, _, __: (target & 0xFFF) >> scale << 10, slot)


def _move_wide(part: int) -> Relocation:
    return Relocation(f"MOVW_UABS_G{part}", 4, lambda target, _, __: (target >> 16 * part & 0xFFFF) << 5)


def _words_away(name: str, bits: int, low: int, slot: Slot | None = None) -> Relocation:
    return Relocation(name, 4, lambda target, place, _: (target - place >> 2) % (1 << bits) << low, slot)


_RELOCATIONS = {
    257: Relocation("ABS64", 8, lambda target, _, __: target),
    260: Relocation("PREL64", 8, lambda target, place, _: target - place),
    261: Relocation("PREL32", 4, lambda target, place, _: target - place),
    **{number: _move_wide(part) for part, number in enumerate((264, 266, 268, 269))},
    273: _words_away("LD_PREL_LO19", 19, 5),
    274: Relocation("ADR_PREL_LO21", 4, lambda target, place, _: _adr(target - place)),
    275: _page("ADR_PREL_PG_HI21"),
    277: _low_12("ADD_ABS_LO12_NC", 0),
    **{number: _low_12(f"LDST{8 << n}_ABS_LO12_NC", n) for n, number in enumerate((278, 284, 285, 286, 299))},
    279: _words_away("TSTBR14", 14, 5),
    280: _words_away("CONDBR19", 19, 5),
    282: _words_away("JUMP26", 26, 0),
    283: _words_away("CALL26", 26, 0),
    309: _words_away("GOT_LD_PREL19", 19, 5, _address),
    311: _page("ADR_GOT_PAGE", _address),
    312: _low_12("LD64_GOT_LO12_NC", 3, _address),
    541: _page("TLSIE_ADR_GOTTPREL_PAGE21", _thread_offset),
    542: _low_12("TLSIE_LD64_GOTTPREL_LO12_NC", 3, _thread_offset),
    549: Relocation("TLSLE_ADD_TPREL_HI12", 4, lambda target, _, base: (target - base >> 12) << 10),
    551: Relocation("TLSLE_ADD_TPREL_LO12_NC", 4, lambda target, _, base: (target - base & 0xFFF) << 10),
    562: _page("TLSDESC_ADR_PAGE21", _descriptor),
    563: _low_12("TLSDESC_LD64_LO12", 3, _descriptor),
    564: _low_12("TLSDESC_ADD_LO12", 0, _descriptor),
    569: Relocation("TLSDESC_CALL", 4, lambda *_: 0),
}


# `wfi` ends the emulation. With a stop address instead, Unicorn would translate anew for every call.
RUNTIME = {
    **runtime(stop=["wfi"], hand_over=[]),
    at.SET_VSCALE: ["msr cpacr_el1, x0", "msr zcr_el1, x1", "msr cpacr_el1, x2", "wfi"],
}


class Emulator(Cpu):
    stub = STUB

    def __init__(self, on_call: Callable[[], None]) -> None:
        import unicorn  # only the worker needs it

        super().__init__(on_call)
        self.unicorn, self.engine = unicorn, unicorn.Uc(unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_ARM)
        self.engine.ctl_set_cpu_model(unicorn.arm64_const.UC_CPU_ARM64_MAX)
        self.engine.ctl_set_tcg_buffer_size(32 << 20)
        self.engine.ctl_set_tlb_mode(unicorn.UC_TLB_VIRTUAL)
        self.engine.hook_add(unicorn.UC_HOOK_TLB_FILL, self._fill_tlb)
        self.vscale = -1
        for each in _ABOVE_US:
            self.engine.cpr_write(*each)
        for address, lines in RUNTIME.items():
            self.write(address, assemble(lines))
        self.engine.mem_protect(at.RUNTIME, at.RUNTIME_SIZE, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        self.engine.hook_add(unicorn.UC_HOOK_CODE, lambda *_: on_call(), begin=HAND_OVER, end=HAND_OVER)

    def _fill_tlb(self, _engine: object, page: int, access: int, entry: Any, _data: object) -> bool:
        """Left to itself, Unicorn takes any page for code, and a store to code costs ten times as much.

        It still checks every access against what is mapped.
        """
        unicorn = self.unicorn
        may_be_code = access == unicorn.UC_MEM_FETCH or is_for_code(page)
        entry.paddr = page
        entry.perms = unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE | unicorn.UC_PROT_EXEC * may_be_code
        return True

    def map(self, start: int, size: int, executable: bool) -> memoryview:
        memory, unicorn = mmap.mmap(-1, size), self.unicorn
        access = unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE | unicorn.UC_PROT_EXEC * executable
        self.engine.mem_map_ptr(start, size, access, addressof(c_char.from_buffer(memory)))
        return memoryview(memory)

    def load(self, base: int, code: bytes, stubs: Sequence[int]) -> None:
        super().load(base, code, stubs)
        self.engine.ctl_flush_tb()  # or the old code would run

    def set_vscale(self, vscale: int) -> None:
        """By instructions, so that Unicorn keeps the translations for each length apart."""
        if vscale != self.vscale:
            self.vscale = vscale
            self.set_word(at.VSCALE, vscale)
            for n, value in enumerate((_FLOATS_ON | _SVE_ON, max(vscale - 1, 0), _FLOATS_ON | _SVE_ON * bool(vscale))):
                self.engine.reg_write(self.unicorn.arm64_const.UC_ARM64_REG_X0 + n, value)
            self.engine.emu_start(at.SET_VSCALE, at.TRAMPOLINE - 1)

    def run(self) -> None:
        unicorn = self.unicorn
        try:
            self.engine.emu_start(at.TRAMPOLINE, at.TRAMPOLINE - 1)
        except unicorn.UcError as error:
            if error.errno not in (unicorn.UC_ERR_EXCEPTION, unicorn.UC_ERR_INSN_INVALID):
                raise Trapped(str(error).partition(" (")[0].lower()) from None
            word = int.from_bytes(self.view(self.engine.reg_read(unicorn.arm64_const.UC_ARM64_REG_PC), 4), "little")
            is_brk, is_udf = word >> 21 == 0xD4200000 >> 21, not word >> 16
            raise Trapped("SIGTRAP" if is_brk else ILLEGAL if is_udf else NOT_KNOWN_HERE) from None


def _may_lack_instructions(cpu: str, features: Sequence[str]) -> bool:
    return not {cpu, *(each[1:] for each in features if each.startswith("+"))} <= _PLAIN


def _obstacle(_: str, features: Sequence[str]) -> str:
    """Any other code is tried. An instruction that Unicorn lacks stops it, and it is then skipped."""
    return "a CPU feature changes the ABI" if any(map(_CHANGES_THE_ABI.fullmatch, features)) else ""


def _run_wrongly(code: bytes) -> str:
    """Unicorn does not extend the operands of LDSMAX, LDSMIN, LDUMAX and LDUMIN below 64 bits."""
    words = memoryview(code[: len(code) // 4 * 4]).cast("I") if _MAY_BE_ATOMIC.search(code[3::4]) else ()
    is_wrong = any(word & 0x3F20CC00 == 0x38204000 and word >> 30 != 3 for word in words)
    return "an instruction that the emulator runs wrongly" if is_wrong else ""


AARCH64 = Machine(
    "aarch64",
    _RELOCATIONS,
    Emulator,
    _obstacle,
    _may_lack_instructions,
    has_scalable_vectors=True,
    lacked_instruction=_run_wrongly,
    spare=QEMU,
)
