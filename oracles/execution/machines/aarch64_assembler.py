"""An assembler for the few AArch64 instructions of the runtime. llvmlite has one only for the host."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

_TRANSFERS = {"x": (0xF9000000, 8), "d": (0xFD000000, 8), "q": (0x3D800000, 16)}  # the store, and its size
_LOAD = 1 << 22


def _transfer(kind: str, load: bool) -> Callable[[int, int, int], int]:
    opcode, size = _TRANSFERS[kind]
    return lambda register, base, offset: opcode | _LOAD * load | offset // size << 10 | base << 5 | register


# Each N is a number.
_FORMS: dict[str, Callable[..., int]] = {
    **{f"{op} {kind}N, [xN, #N]": _transfer(kind, op == "ldr") for op in ("ldr", "str") for kind in _TRANSFERS},
    "ldr xN, #N": lambda register, offset: 0x58000000 | offset // 4 << 5 | register,
    "adr xN, #N": lambda register, offset: 0x10000000 | offset // 4 << 5 | register,
    "movz xN, #N, lsl #N": lambda register, number, shift: 0xD2800000 | shift // 16 << 21 | number << 5 | register,
    "movk xN, #N, lsl #N": lambda register, number, shift: 0xF2800000 | shift // 16 << 21 | number << 5 | register,
    "mov sp, xN": lambda source: 0x9100001F | source << 5,
    "mov xN, sp": lambda register: 0x910003E0 | register,
    "mov vN.d[1], xN": lambda register, source: 0x4E181C00 | source << 5 | register,
    "msr tpidr_el0, xN": lambda source: 0xD51BD040 | source,
    "cmp xN, #N": lambda source, number: 0xF100001F | number << 10 | source << 5,
    "cmp xN, xN": lambda left, right: 0xEB00001F | right << 16 | left << 5,
    "b.lo #-N": lambda offset: 0x54000003 | -offset // 4 % (1 << 19) << 5,
    "cbz xN, #N": lambda source, offset: 0xB4000000 | offset // 4 << 5 | source,
    "br xN": lambda source: 0xD61F0000 | source << 5,
    "blr xN": lambda source: 0xD63F0000 | source << 5,
    "add xN, xN, #N": lambda register, source, number: 0x91000000 | number << 10 | source << 5 | register,
    "add xN, xN, xN": lambda register, left, right: 0x8B000000 | right << 16 | left << 5 | register,
    "msr cpacr_el1, xN": lambda source: 0xD5181040 | source,
    "msr zcr_el1, xN": lambda source: 0xD5181200 | source,
    "ptrue pN.b": lambda register: 0x2518E3E0 | register,
    "ptrue pN.b, vl16": lambda register: 0x2518E120 | register,
    "ldr pN, [xN]": lambda register, base: 0x85800000 | base << 5 | register,
    "ld1rd zN.d, pN/z, [xN]": lambda register, mask, base: 0x85C0E000 | mask << 10 | base << 5 | register,
    "sel zN.b, pN, zN.b, zN.b": lambda register, mask, on, off: (
        0x0520C000 | off << 16 | mask << 10 | on << 5 | register
    ),
    "svc #N": lambda number: 0xD4000001 | number << 5,
    "ret": lambda: 0xD65F03C0,
    "wfi": lambda: 0xD503207F,
}
_NUMBER = re.compile(r"(?:(?<=\b[xdqvpz])|(?<=#)|(?<=#-))\d+")


def assemble(lines: Iterable[str]) -> bytes:
    words = (_FORMS[_NUMBER.sub("N", line)](*map(int, _NUMBER.findall(line))) for line in lines)
    return b"".join(word.to_bytes(4, "little") for word in words)
