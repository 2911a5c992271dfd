"""The target intrinsics that are only compiled: they have effects, leave bits open, or work on scalable vectors."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from iseldiff.model.ir.function import Block, Constant, Function, Instruction, Local, Module, Parameter
from iseldiff.model.ir.types import VOID, Type
from iseldiff.oracles.intrinsics import rules
from iseldiff.oracles.intrinsics.catalogue import Intrinsic, intrinsic_named


class Needs(NamedTuple):
    features: str
    attributes: tuple[str, ...] = ()  # of the calling function


_STREAMING = '"aarch64_pstate_sm_enabled"', '"aarch64_inout_za"', '"aarch64_inout_zt0"'
_SVE2 = "+sve2,+bf16,+i8mm,+f32mm,+f64mm,+sve2-aes,+sve2-sha3,+sve2-sm4,+sve2-bitperm"
_FP8 = "+fp8,+fp8dot2,+fp8dot4,+fp8fma,+faminmax,+lut"
_SME2 = f"+sme2p1,+sme-i16i64,+sme-f64f64,+sme-f16f16,+sme-b16b16,+sme-f8f16,+sme-f8f32,+sme-lutv2,+sve-b16b16,{_FP8}"
_SYSTEM = (
    "+sse3,+rdrnd,+rdseed,+rtm,+xsavec,+xsaveopt,+xsaves,+fxsr,+mwaitx,+waitpkg,+pku,+lwp,+enqcmd,+widekl,+uintr,+rdpid,"
    "+shstk,+movdiri,+movdir64b,+clzero,+clwb,+clflushopt,+fsgsbase,+serialize,+ptwrite,+invpcid,+cldemote"
)
# The first match decides. Those with None are not meant for front ends, or belong in a sequence with others.
_FAMILIES = {
    r"x86\.(atomic|seh|cast|.*internal)": None,
    r"aarch64\.(irg\.sp|settag|tagp|space|(ld|st).?x[rp]|neon\.([su]?shll|vcopy))": None,
    r"x86\.(mmx|ssse3|sse\.(cvt|pshuf))": Needs("+mmx,+ssse3"),
    r"x86\.avx512(fp16)?\.": Needs("+avx512vl,+avx512bw,+avx512dq,+avx512vbmi2,+avx512fp16"),
    r"x86\.(avx2?|sse4a)\.": Needs("+avx2,+sse4a"),
    r"x86\.(t(dp|cmm|ile|cvt|mm)|.*tilecfg)": Needs("+amx-int8,+amx-bf16,+amx-fp16,+amx-complex,+amx-avx512,+avx10.2"),
    r"x86\.(avx10|a(add|and|x?or)|cmpccx|movrs|rdpru|v)": Needs(
        "+avx10.2,+raoint,+cmpccxadd,+movrs,+rdpru,+avxneconvert"
    ),
    r"x86\.": Needs(_SYSTEM),
    r"aarch64\.sme\..*(mop4|tmop)": Needs(f"{_SME2},+sme-mop4,+sme-tmop", _STREAMING),
    r"aarch64\.(sme\.(?!za\.|.*tpidr2)|sve\.(?!aes|pmu?l)(.*\.((vg)?x[24]|c\d+)$|.*\.pn\.|pext))": Needs(
        _SME2, _STREAMING
    ),
    r"aarch64\.sme": None,
    r"aarch64\.sve\.(.*(qv|clamp)|(ld|st)\d\w*q|dup\.laneq|(ext|tb.|zip|uzp)q|pmov|psel|revd|fp8|lut|fam|bfmls)": Needs(
        f"+sve2p1,+sve-b16b16,+bf16,{_FP8}"
    ),
    r"aarch64\.sve": Needs(_SVE2),
    r"aarch64\.neon": Needs(f"+bf16,+fp16fml,{_FP8}"),
    r"aarch64\.": Needs("+mte,+rand,+ls64,+mops"),
}
# The numbers that each immediate may be, whatever the types. The last ones of a call take the last of these.
_IMMEDIATES: dict[str, tuple[Sequence[int], ...]] = {
    r"x86.*(gather|scatter)": ((1, 2, 4, 8),),
    r"sve\.(ptrue$|cnt[bhwd])": ((31, 0, 1, 4, 8, 31),),
    r"sve\.[su]q(inc|dec)[bhwd]": ((31, 1), (1, 2, 16)),
    r"sve\.(f|sq)?cadd": ((90, 270),),
    r"sve\.(f?cmla|sqrdcmlah|cdot)": ((0, 1), (0, 90, 180, 270)),
    r"sve\.(.*shr|asrd|sri|[su]r?sra|xar)": (range(1, 9),),
    r"sve\.(while.*|cntp)\.c\d": ((2, 4),),
    r"sve\.pmov\.to\.vector\.lane\.merging": ((1,),),
    r"": ((0, 1),),
}


@cache
def needs_of(intrinsic: Intrinsic) -> Needs | None:
    """None also for one that is run."""
    if rules.features_for(intrinsic) is not None:
        return None
    return next(needs for names, needs in _FAMILIES.items() if re.match(rf"llvm\.({names})", intrinsic.name))


def immediates(intrinsic: Intrinsic) -> dict[int, Sequence[int]]:
    """By the operand's position."""
    marked = [at for at, each in enumerate(intrinsic.parameters) if "immarg" in each]
    allowed = next(own for pattern, own in _IMMEDIATES.items() if re.search(pattern, intrinsic.name))
    return dict(zip(marked[::-1], (*allowed[::-1], *allowed[:1] * len(marked))))


def needs_of_call(call: Instruction) -> Needs | None:
    intrinsic = intrinsic_named(call.callee[1:])
    return needs_of(intrinsic) if intrinsic else None


def declaration(name: str, returns: Type, operands: Sequence[Type]) -> Function:
    """Without attributes, which every LLVM adds for itself."""
    parameters = tuple(Parameter(Local(type_, f"%{index}")) for index, type_ in enumerate(operands))
    return Function(name, parameters, returns, ())


def bare_call(call: Instruction) -> Function | None:
    """A function that only hands its parameters to the intrinsic. None unless the immediates are known to be right."""
    intrinsic = intrinsic_named(call.callee[1:])
    if not intrinsic or not (needs := needs_of(intrinsic)) or len(call.arguments) != len(intrinsic.parameters):
        return None
    fixed = immediates(intrinsic)
    if not all(isinstance(each := call.arguments[at], Constant) and each.bits in fixed[at] for at in fixed):
        return None
    arguments = [each if at in fixed else Local(each.type, f"%a{at}") for at, each in enumerate(call.arguments)]
    result = None if call.type == VOID else Local(call.type, "%result")
    alone = call._replace(result=result, operands=(call.operands[0], *arguments))
    return Function(
        "alone",
        tuple(Parameter(each) for each in arguments if isinstance(each, Local)),
        call.type,
        (Block("entry", (alone, Instruction("ret", None, (result,) if result else ()))),),
        attributes=needs.attributes,
        module=Module(functions=(declaration(call.callee[1:], call.type, [each.type for each in arguments]),)),
    )
