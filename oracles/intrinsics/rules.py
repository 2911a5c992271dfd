"""What an intrinsic's declaration does not say: its features, its immediates, and whether its result is settled."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache

from iseldiff.model.ir.function import Function
from iseldiff.model.ir.types import VOID, Type, parts, vector
from iseldiff.oracles.intrinsics.catalogue import Intrinsic

Types = Sequence[Type]  # of the result, and then of the operands

_AVX512 = "+avx512vl,+avx512bw,+avx512dq"
# Only these families are taken. The first match gives features with which it can be selected.
_FAMILIES = {
    r"x86\.(avx10|vsm4.*512)": "+avx10.2,+sm4",
    r"x86\.(avx512(fp16|bf16)|vcvtneps2bf16)": f"{_AVX512},+avx512fp16,+avx512bf16,+avxneconvert",
    r"x86\.(aesni|pclmul|vgf2p8).*512|x86\.vgf2p8": f"{_AVX512},+vaes,+vpclmulqdq,+gfni",
    r"x86\.avx512": f"{_AVX512},+avx512cd,+avx512vbmi,+avx512vnni,+avx512ifma,+avx512bitalg,+avx512vp2intersect",
    r"x86\.(avx2\.vpdp|vsha512|vsm)": "+avxvnniint8,+avxvnniint16,+sha512,+sm3,+sm4",
    r"x86\.(xop|tbm)": "+xop,+tbm",
    r"x86\.(aesni|pclmul|sha)": "+aes,+pclmul,+sha,+vaes,+vpclmulqdq",
    r"x86\.(avx2|bmi|fma|vcvtps2ph)": "+avx2,+bmi,+bmi2,+fma,+f16c",
    r"x86\.avx\.": "+avx",
    r"x86\.(s?sse3|sse4[12])": "+sse4.2,+crc32",
    r"x86\.(sse2?\.|addcarry|subborrow)": "",
    r"aarch64\.(crypto|crc32|neon\.pmull64)": "+aes,+sha2,+sha3,+sm4,+crc",
    r"aarch64\.neon\.([su]+mmla|usdot)": "+i8mm",
    r"aarch64\.(neon\.([su]dot|sqrdml|vcadd|vcmla)|fjcvtzs)": "+dotprod,+rdm,+complxnum,+jsconv",
    r"aarch64\.(neon\.)?frint": "+fptoint",
    r"aarch64\.(neon|sisd|cls)": "",
}
_LEFT_OUT = re.compile(
    r"x86\..*(rcp|rsqrt)"  # approximations, in which processors differ
    r"|x86\.(sse\.(cvt.*pi|pshuf)|ssse3\.(?!.*128))"  # MMX, which changes the state of the x87 registers
    r"|x86\.avx512\.mask\.(compress|expand)|neon\.(vluti|vcopy|[su]?shll|bf|fam|fml|fmmla)"  # irregular overloads
)
_WIDER_THAN_ITS_LANES = re.compile(r"neon\.[su](add|max|min)v")  # the bits above a lane's are not defined
_LOAD_OR_STORE = re.compile(r"llvm\.(?:aarch64\.neon\.(ld|st)(?:1x)?[234](lane|r)?|x86\.\w+\.(ld)u\.dq(?:\.256)?)")

# The numbers that an immediate may be. Without `immarg` it is the last operand that is no pointer.
_IMMEDIATES: dict[str, Callable[[Types], Sequence[int]]] = {
    r"neon\.(ld|st)\dlane|dmulh\.lane": lambda types: range(types[2].lanes),
    r"neon\.(.*shru?n|vsri|vcvtfp2fx|vcvtfx)": lambda types: range(1, types[0].bits + 1),
    r"neon\.(vsli|sqshlu)": lambda types: range(types[0].bits),
    r"crypto\.xar": lambda _: range(64),
    r"crypto\.sm3tt|vpermil2|sha1rnds4": lambda _: range(4),
    r"sse2?\.cmp|x86\.vcvtps2ph": lambda _: range(8),
    r"(sse41|avx)\.round": lambda _: range(16),
    r"avx\.cmp": lambda _: range(32),
    r"pternlog|dbpsadbw|fpclass|vsm3rnds2": lambda _: range(256),
    r"bextri": lambda _: range(1 << 16),
}
_ROUNDINGS = (4, 8)  # the current mode, and no exceptions: also right for any other `i32` immediate of AVX-512


def calls_target_intrinsics(function: Function) -> bool:
    return any(map(is_target_intrinsic, (each.name for each in function.module.functions)))


def is_target_intrinsic(name: str) -> bool:
    return name.startswith(("llvm.x86.", "llvm.aarch64."))


@cache
def features_for(intrinsic: Intrinsic) -> str | None:
    """None unless it is pure and deterministic, or a plain load or store."""
    if _LEFT_OUT.search(intrinsic.name) or (intrinsic.has_effects and not _LOAD_OR_STORE.fullmatch(intrinsic.name)):
        return None
    return next(
        (features for family, features in _FAMILIES.items() if re.match(rf"llvm\.({family})", intrinsic.name)), None
    )


def has_undefined_bits(intrinsic: Intrinsic, types: Types) -> bool:
    return bool(_WIDER_THAN_ITS_LANES.search(intrinsic.name)) and types[0].bits > types[1].bits


def immediates(intrinsic: Intrinsic, types: Types) -> dict[int, Sequence[int]]:
    """By the operand's position."""
    marked = [at for at, each in enumerate(intrinsic.parameters) if "immarg" in each]
    for pattern, allowed in _IMMEDIATES.items():
        if re.search(pattern, intrinsic.name):
            last = max(at for at, each in enumerate(types[1:]) if each.kind != "ptr")
            return dict.fromkeys(marked or [last], allowed(types))
    return {at: range(256) if types[1 + at].bits == 8 else _ROUNDINGS for at in marked}


def accessed(intrinsic: Intrinsic, types: Types) -> tuple[Type, Type]:
    """What it loads and what it stores: all of its vectors, or one lane of each."""
    if not (form := _LOAD_OR_STORE.fullmatch(intrinsic.name)):
        return VOID, VOID
    moved = types[1:] if form[1] == "st" else parts(types[0]) if types[0].kind == "struct" else types[:1]
    vectors = [each for each in moved if each.lanes]
    whole = vector(len(vectors) * (1 if form[2] else vectors[0].lanes), vectors[0].scalar)
    return (VOID, whole) if form[1] == "st" else (whole, VOID)
