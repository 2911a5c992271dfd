"""All that the audit, the prediction and the generator know about each of these targets."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

NEVER = "(?!)"


class WideningRule(NamedTuple):
    """The pattern is for an instruction spelled as in `zext i64 add:i32` or `icmp.sgt i1 i64 5`: the operation, the
    result's type, and each operand. That is a number, the type of a parameter, or an operation and its type."""

    name: str
    pattern: str
    sources: tuple[int, ...] = ()  # the operands that must in turn match a rule for sources


class Description(NamedTuple):
    """Patterns are regular expressions, and must match in full."""

    widths: Mapping[str, int]  # of register classes and physical registers, by pattern
    subregisters: Mapping[str, int]  # their widths; the first is the low half of an integer register
    arguments: tuple[str, ...]  # patterns for the registers that take integer arguments
    clears: str = NEVER  # opcodes that leave zeros above their result
    reads_low: str = NEVER  # instructions that read only the subregister of `#`; other registers are `_`
    after: str = "finalize-isel"  # the last pass that makes sites
    sites: tuple[WideningRule, ...] = ()  # the IR that gives an integer site
    sources: tuple[WideningRule, ...] = ()
    samples: tuple[str, ...] = ()  # functions with other sites; `[a|b]` is a choice, made once for all of them

    @property
    def narrow(self) -> int:
        return next(iter(self.subregisters.values()))

    def is_integer(self, subregister: str) -> bool:
        return subregister == next(iter(self.subregisters))


def _names(pattern: str, first: int, last: int) -> tuple[str, ...]:
    return tuple(pattern.format(number) for number in range(first, last + 1))


_INSERT_DOUBLE = """<2 x double> @f(double %a, <2 x double> %b) {
    %v = insertelement <2 x double> [%b|%b|poison], double %a, i32 [0|1]
    %w = shufflevector <2 x double> %v, <2 x double> %b, <2 x i32> <i32 [0|1|2], i32 [1|0|3]>
    %r = [fadd|fmul|fsub] <2 x double> %w, %b
    ret <2 x double> %r
}"""
_INSERT_FLOAT = """<4 x float> @f(float %a, <4 x float> %b) {
    %v = insertelement <4 x float> %b, float %a, i32 [0|1|2|3]
    %r = [fadd|fmul|fsub] <4 x float> %v, %b
    ret <4 x float> %r
}"""
_SHA1 = """<4 x i32> @f(<4 x i32> %a, i32 %b, <4 x i32> %c) {
    %h = call i32 @llvm.arm.neon.sha1h(i32 %b)
    %e = [add|xor|mul] i32 %h, [%b|1|255]
    %r = call <4 x i32> @llvm.arm.neon.sha1[c|m|p](<4 x i32> %a, i32 [%e|%h|%b], <4 x i32> %c)
    ret <4 x i32> %r
}
declare i32 @llvm.arm.neon.sha1h(i32)
declare <4 x i32> @llvm.arm.neon.sha1[c|m|p](<4 x i32>, i32, <4 x i32>)"""

_WIDENED_LOGIC = r"\w+ i8 ((trunc:)?i8 (trunc:)?i8|load:i8 -?\d+)|and i8 (trunc:)?i8 -?\d+"

DESCRIPTIONS = {
    "bpf": Description(
        widths={r"gpr32|\$w\d+": 32, r"gpr|\$r\d+": 64},
        subregisters={"sub_32": 32},
        arguments=_names(r"\$[rw]{}", 1, 5),
        clears=r"\w+_32|LD[BHW]32",
        reads_low=r"SLL_ri #, (3[2-9]|[4-6]\d)",
        after="bpf-mi-zext-elim",
        sites=(WideningRule("extension", r"zext i64 .*|sext i64 \S*i(8|16|32)", sources=(0,)),),
        sources=(
            WideningRule(
                "32-bit instruction", r"(add|sub|mul|and|or|xor|shl|[la]shr|udiv|urem|load|icmp\S+|constant) .*"
            ),
            WideningRule("select of such", r"select .*", sources=(1, 2)),
        ),
    ),
    "msp430": Description(
        widths={r"gr8|\$r\d+b": 8, r"gr16|\$r\d+": 16},
        subregisters={"subreg_8bit": 8},
        arguments=_names(r"\$r{}b?", 12, 15),
        clears=r"(MOV|ADDC?|SUBC?|AND|BIS|BIC|XOR|RRA|RRC)8r\w?",
        reads_low=r"[SZ]EXT16r #",
        sites=(
            WideningRule("extension", r"[sz]ext i16 \w+:i8", sources=(0,)),
            WideningRule("argument of a library call", r"mul i8 (?!load)\w+:i8 \S*i8", sources=(0,)),
        ),
        sources=(
            WideningRule("byte instruction", r"(add|sub|shl|[la]shr|select) .*|mul i8 \S+ -?(2|4|8|16|32|64|128)"),
            WideningRule("logic that stays narrow", rf"(?!{_WIDENED_LOGIC})(and|or|xor) .*"),
        ),
    ),
    "mips64": Description(
        widths={r"[gf][pg]r32|\$[a-z]+\d*": 32, r"[gf][pg]r64|\$\w+_64": 64, r"msa128\w+": 128},
        subregisters={"sub_32": 32, "sub_lo": 32, "sub_64": 64},
        arguments=(*_names(r"\$a{}_64", 0, 3), *_names(r"\$t{}_64", 0, 3)),
        clears=r"SLTi?u?(64)?",
        reads_low=r"INSVE_[WD] _, \d, #, 0|SPLATI_[WD] #, 0|DSLL32 #, \d+",
        sites=(WideningRule("select", r"select i64 .*", sources=(0,)),),
        sources=(WideningRule("above a small constant", r"icmp\.[su]g[te] i1 \S*i64 -?[12]?\d{1,4}"),),
        samples=(_INSERT_DOUBLE, _INSERT_FLOAT),
    ),
    "ppc64": Description(
        widths={r"gprc\w*": 32, r"g8rc\w*|vs[fs]rc|vfrc|f[48]rc|\$[xf]\d+": 64, r"v[sr]l?rc": 128},
        subregisters={"sub_32": 32, "sub_64": 64},
        arguments=_names(r"\$x{}", 3, 10),
        reads_low=r"XXPERMDI (#, _, [01]|_, #, [02]|#, #, 0)",
        samples=(_INSERT_DOUBLE,),
    ),
    "arm": Description(
        widths={r"[rt]?gpr\w*|spr|\$[rs]\d+": 32, r"m?qpr\w*|\$q\d+": 128},
        subregisters={"none": 32, "ssub_0": 32},  # a 64-bit integer takes two registers
        arguments=_names(r"\$r{}", 0, 3),
        reads_low=r"SHA1H #|SHA1[CMP] _, #, _",
        samples=(_SHA1,),
    ),
}
