"""What iseldiff needs to know about each target, apart from its instructions."""

from __future__ import annotations

import re
from typing import NamedTuple


class CallingConvention(NamedTuple):
    """The C convention on Linux, with registers under the names that MIR gives their widest form."""

    name: str
    integer_arguments: tuple[str, ...]
    integer_results: tuple[str, ...]
    vector_arguments: tuple[str, ...]
    vector_results: tuple[str, ...]
    callee_saved: tuple[str, ...]  # 64 bits each
    result_bits: int  # a `zeroext` or `signext` result is extended to a register type of at least so many
    bool_bits: int  # a plain `i1` argument is 0 or 1 in so many
    pairs_start_even: bool = False  # a 128-bit integer skips an odd register, and gives it up if it takes the stack
    indirect_result: str = ""  # the register for `sret`; if there is none it is an argument, and is handed back
    vector_count: str = ""  # the register that tells a variadic callee how many vector registers hold arguments
    return_address_bytes: int = 0  # that a call pushes
    long_double: str = "fp128"  # an `x86_fp80` is passed on the stack, and returned in the first two x87 registers
    settles_halves: bool = True  # whether every LLVM passes the 16-bit floats alike

    @property
    def has_x87(self) -> bool:
        return self.long_double == "x86_fp80"


class Target(NamedTuple):
    name: str
    triple: str
    intrinsic_prefix: str
    convention: CallingConvention | None = None  # None for a target that is compiled but never executed
    cpu: str = ""  # unless the configuration names one
    features: str = ""  # before those of the configuration
    relocation: str = "pic"  # empty for whichever LLVM takes


def _numbered(prefix: str, count: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{index}" for index in range(count))


TARGETS = {
    target.name: target
    for target in (
        Target(
            "x86_64",
            "x86_64-unknown-linux-gnu",
            "x86",
            CallingConvention(
                "System V",
                ("rdi", "rsi", "rdx", "rcx", "r8", "r9"),
                ("rax", "rdx"),
                _numbered("xmm", 8),
                _numbered("xmm", 2),
                callee_saved=("rbx", "rbp", "r12", "r13", "r14", "r15"),
                result_bits=8,
                bool_bits=1,
                vector_count="rax",
                return_address_bytes=8,
                long_double="x86_fp80",
                settles_halves=False,
            ),
        ),
        Target(
            "aarch64",
            "aarch64-unknown-linux-gnu",
            "aarch64",
            CallingConvention(
                "AAPCS64",
                _numbered("x", 8),
                _numbered("x", 2),
                _numbered("q", 8),
                _numbered("q", 4),
                callee_saved=(*_numbered("x", 30)[19:], *_numbered("d", 16)[8:]),
                result_bits=32,
                bool_bits=8,
                pairs_start_even=True,
                indirect_result="x8",
            ),
        ),
        # Only in position-dependent code is a symbol an immediate that can go into a combine.
        Target("hexagon", "hexagon-unknown-linux-musl", "hexagon", relocation="static"),
        Target("bpf", "bpfel", "bpf", cpu="v3"),
        Target("msp430", "msp430", "msp430"),
        Target("mips64", "mips64el-unknown-linux-gnuabi64", "mips", cpu="mips64r6", features="+msa"),
        Target("ppc64", "powerpc64le-unknown-linux-gnu", "ppc", cpu="pwr9"),
        Target("arm", "armv8a-unknown-linux-gnueabihf", "arm", features="+neon,+sha2"),
    )
}
DEFAULT_TARGETS = ("x86_64", "aarch64")

# The architectures that triples begin with, by the prefix of their intrinsics.
ARCHITECTURES = {
    "x86": r"i[3-9]86|x86_64h?|amd64",
    "aarch64": r"aarch64(_be|_32)?|arm64(e|ec|_32)?",
    "arm": r"(arm|thumb)(eb)?(v\d[\w.]*)?|arm32",
    "riscv": r"riscv(32|64)(be)?",
    "ppc": r"(ppc|powerpc)(32|64)?(le)?",
    "mips": r"mips(isa)?(32|64)?(r6)?(el|eb)?",
    "s390": r"s390x|systemz",
    "loongarch": r"loongarch(32|64)",
    "wasm": r"wasm(32|64)",
    "bpf": r"bpf(el|eb)?",
    "nvvm": r"nvptx(64)?",
    "spv": r"spirv(32|64)?",
    "dx": r"dxil",
    "sparc": r"sparc(el|v9|64)?",
    **{name: name for name in ("amdgcn", "r600", "hexagon", "msp430", "avr", "lanai", "ve", "xcore", "xtensa")},
    **{name: name for name in ("m68k", "csky", "arc")},
}


def intrinsic_prefix(architecture: str) -> str:
    """Empty for an architecture that is not one of LLVM's own."""
    return next((prefix for prefix, names in ARCHITECTURES.items() if re.fullmatch(names, architecture)), "")


def target_named(name: str) -> Target:
    """Any that is not in the table is known by its triple alone."""
    return TARGETS.get(name) or Target(name, name, intrinsic_prefix(name), relocation="")
