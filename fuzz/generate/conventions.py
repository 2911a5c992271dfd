"""What each target offers on Linux to shape a call or a frame, and since which version of LLVM."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.model.ir.interfaces import CALLEE_POPS
from iseldiff.model.ir.types import DOUBLE, I32, I64, VOID, Type

Since = Mapping[str, int]  # the first LLVM in which each target has it

X86: Since = {"x86_64": 0}
AARCH64: Since = {"aarch64": 0}
BOTH: Since = {**X86, **AARCH64}
_PROMOTED = (I32, I64, DOUBLE)  # what C passes to a variadic function


class Convention(NamedTuple):
    name: str
    since: Since
    musttail: Since = BOTH
    variadic: tuple[Type, ...] = ()  # the types of further arguments, if it takes any
    own_registers: tuple[str, ...] = ()  # attributes that put a pointer into a register of its own
    results: tuple[Type, ...] = ()  # all that it may return, unless it may return anything

    @property
    def callee_pops(self) -> bool:
        return self.name in CALLEE_POPS


C = Convention("", BOTH, variadic=_PROMOTED, own_registers=("nest",))
CONVENTIONS = (
    C,
    Convention("fastcc", BOTH),
    Convention("coldcc", X86),
    Convention("tailcc", BOTH),
    Convention("swiftcc", BOTH, own_registers=("swiftself",)),
    # Not `swiftasync`: it sets and clears a bit in the caller's frame pointer, which on Linux may hold any value.
    Convention("swifttailcc", BOTH, own_registers=("swiftself",)),
    Convention("preserve_mostcc", BOTH, variadic=_PROMOTED),
    Convention("preserve_allcc", {**X86, "aarch64": 17}, variadic=_PROMOTED),
    Convention("preserve_nonecc", {"x86_64": 19, "aarch64": 19}, variadic=_PROMOTED),
    Convention("cxx_fast_tlscc", BOTH, musttail={}, results=(I64, I32, VOID)),  # it preserves all other registers
    # `va_arg` steps by the size of its type here, and not by a slot.
    Convention("win64cc", BOTH, musttail=X86, variadic=(I64, DOUBLE)),
    Convention("x86_64_sysvcc", X86, variadic=_PROMOTED),
    Convention("x86_regcallcc", X86),
    Convention("x86_vectorcallcc", X86),
    Convention("intel_ocl_bicc", X86, musttail={}),
    Convention("aarch64_vector_pcs", AARCH64, musttail={}),
)
PORTABLE = ("", "swiftcc")  # to other systems


class FrameAttribute(NamedTuple):
    percent: int  # of functions
    alternatives: tuple[str, ...]
    since: Since = BOTH


FRAME_ATTRIBUTES = (
    FrameAttribute(50, ("nounwind",)),
    FrameAttribute(10, ("uwtable",)),
    FrameAttribute(20, ("optsize", "minsize optsize")),
    FrameAttribute(25, ('"frame-pointer"="all"', '"frame-pointer"="non-leaf"')),
    FrameAttribute(5, ("noredzone",)),
    FrameAttribute(5, ('"stackrealign"', "alignstack(32)", "alignstack(64)")),
    FrameAttribute(8, ('"probe-stack"="inline-asm"',), {**X86, "aarch64": 18}),
    FrameAttribute(6, ("sspreq", "sspstrong", "ssp")),
    FrameAttribute(2, ('"stack-probe-size"="1024"', '"disable-tail-calls"="true"', "cold")),
    FrameAttribute(2, ('"patchable-function-entry"="2"', "speculative_load_hardening")),
    FrameAttribute(
        4,
        tuple(f'"zero-call-used-regs"="{each}"' for each in ("used", "used-gpr", "all", "all-gpr", "used-arg")),
        {"x86_64": 15, "aarch64": 15},
    ),
    FrameAttribute(4, ('"branch-target-enforcement"',), {"aarch64": 19}),
    FrameAttribute(
        6,
        ('"sign-return-address"="non-leaf"', '"sign-return-address"="all" "sign-return-address-key"="b_key"'),
        AARCH64,
    ),
    FrameAttribute(2, ('"no_caller_saved_registers"',), X86),
)

VA_ARG = X86  # elsewhere a front end reads the `va_list` itself
MUSTTAIL_BYVAL = X86
ANY_VARIADIC_TAIL_CALL = X86  # elsewhere only under the C convention
ARGUMENT_ALIGNSTACK = AARCH64
THREADLOCAL_ADDRESS: Since = {"x86_64": 16, "aarch64": 16}

# Code and relocation models. A pair that repeats weighs more.
_SMALL = (("small", "pic"), ("small", "pic"), ("small", "pic"), ("small", "static"), ("small", "static"))
MODELS = {
    "x86_64": (*_SMALL, *_SMALL, ("medium", "pic"), ("medium", "static"), ("large", "pic"), ("large", "static")),
    "aarch64": (*_SMALL, ("large", "static")),
}

T = TypeVar("T", Convention, FrameAttribute)


def has(options: GeneratorOptions, since: Since) -> bool:
    """Options that name no target get what both have."""
    return all(each in since and since[each] <= options.llvm for each in ([options.target] if options.target else BOTH))


def offered(options: GeneratorOptions, table: Iterable[T]) -> list[T]:
    return [each for each in table if has(options, each.since)]


def any_frame_attribute(choices: Choices, options: GeneratorOptions) -> tuple[str, ...]:
    """The rare ones are as likely as the common."""
    every = [words for each in offered(options, FRAME_ATTRIBUTES) for words in each.alternatives]
    return tuple(choices.pick(every).split())
