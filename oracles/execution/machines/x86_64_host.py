"""Which x86-64 code this host can run. The instructions in it decide, and not the names of a CPU or its features."""

from __future__ import annotations

import platform
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from iced_x86 import Code, CpuidFeature, Decoder, Instruction

from iseldiff.oracles.llvm.own import host_cpu

# What these do cannot be seen in an instruction's name.
_CHANGES_THE_RULES = {
    "-sse": "a CPU feature changes the ABI",
    "-sse2": "a CPU feature changes the ABI",
    "-x87": "a CPU feature changes the ABI",
    "+soft-float": "a CPU feature changes the ABI",
    "+retpoline-external-thunk": "a CPU feature changes the ABI",
    "+16bit-mode": "code for another mode cannot run here",
    "+32bit-mode": "code for another mode cannot run here",
    "+sse-unaligned-mem": "sse-unaligned-mem cannot run here",  # even a CPU that has it traps until it is switched on
}
# The disassembler's names of features. `endbr64`, of the last, is meant to do nothing on a CPU without it.
_IN_EVERY_CPU = re.compile(r"INTEL\d+|X64|FPU\d*|CMOV|CX8|MMX|SSE2?|MULTIBYTENOP|PAUSE|SYSCALL|CET_IBT")
_IN_LLVM = {
    "BMI1": "bmi",
    "CMPXCHG16B": "cx16",
    "PCLMULQDQ": "pclmul",
    "PREFETCHW": "prfchw",
    "SSE4_1": "sse4.1",
    "SSE4_2": "sse4.2",
}
_FEATURE_NAMES = {number: name for name, number in vars(CpuidFeature).items() if name.isupper()}


def is_the_host() -> bool:
    return platform.machine().lower() in ("x86_64", "amd64")


def lacked_feature(names: Iterable[str]) -> str:
    """Why code that uses these features cannot run here, if it cannot."""
    return next((f"{name} cannot run here" for name in names if not host_cpu().features.get(name)), "")


def obstacle(_cpu: str, features: Sequence[str]) -> str:
    if not is_the_host():
        return "x86_64 runs only on an x86-64 host"
    return next(filter(None, map(_CHANGES_THE_RULES.get, features)), "")


def lacked_instruction(code: bytes) -> str:
    """A trap cannot be relied on to tell: without their features `lzcnt` runs as `bsr`, and a hint as a `nop`."""
    return min(filter(None, map(_lack_of, {each.code for each in Decoder(64, code)})), default="")


@cache
def _lack_of(opcode: Any) -> str:
    if opcode == Code.INVALID:
        return "an instruction that is too new for the disassembler"
    instruction = Instruction()
    instruction.code = opcode
    names = (_FEATURE_NAMES[each] for each in instruction.cpuid_features())
    return lacked_feature(
        _IN_LLVM.get(name, name.lower().replace("_", "")) for name in names if not _IN_EVERY_CPU.fullmatch(name)
    )


def vector_bits() -> int:
    return next((bits for name, bits in (("avx512bw", 512), ("avx", 256)) if host_cpu().features.get(name)), 128)
