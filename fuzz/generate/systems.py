"""Code for x86-64 and AArch64 that cannot run here: for other systems, without float registers, or with a runtime."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.conventions import C
from iseldiff.fuzz.generate.inline_assembly import assembly, opaque_results
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.programs import Definition, ProgramBuilder, program_function
from iseldiff.fuzz.generate.prototypes import Prototype
from iseldiff.fuzz.generate.statements import Statement
from iseldiff.fuzz.generate.wide import wide_function
from iseldiff.model.ir.function import Function, Global, Local, Parameter, Value, call_to, constant
from iseldiff.model.ir.types import I32, I64, PTR, VOID, Type, integer


class System(NamedTuple):
    triple: str
    features: str = ""  # in the place of the profile's


_X86 = tuple(System(f"x86_64-{each}") for each in ("unknown-linux-android", "pc-windows-msvc", "apple-macosx"))
_AARCH64 = tuple(map(System, ("aarch64-unknown-linux-android", "aarch64-pc-windows-msvc", "arm64-apple-macosx")))
FOR_PROGRAMS = {"x86_64": _X86, "aarch64": _AARCH64}
FOR_FUNCTIONS = {
    "x86_64": (System("x86_64-unknown-none-softfloat", "-mmx,-sse,+soft-float"), *_X86[1:]),
    "aarch64": (
        System("aarch64-unknown-none-softfloat", "-neon,-fp-armv8"),
        System("aarch64_be-unknown-linux-gnu"),
        *_AARCH64[2:],
    ),
}
_FLOAT_TYPES = ("floating", "floating", "short-floating", "long-floating", "floating-vector", "native")
_FLOAT_OPERATIONS = ("floating-point", "select", "bitcast", "memory", "atomics", "fast-math", "constrained")


def system_function(choices: Choices, options: GeneratorOptions) -> Function:
    """Half are about floats, in which systems differ most."""
    if choices.chance(50):
        return wide_function(choices, options)
    function = wide_function(choices, options._replace(operations=_FLOAT_OPERATIONS, types=_FLOAT_TYPES))
    estimates = ('"reciprocal-estimates"="all"',) * choices.chance(30)
    return function._replace(attributes=(*function.attributes, *estimates))


def system_program(choices: Choices, options: GeneratorOptions) -> Function:
    return program_function(choices, options, _OnASystem)


class _Offer(NamedTuple):
    """A function attribute, or an intrinsic with its result and operands. A number is a constant `i32`."""

    name: str
    triples: str = ""  # a pattern for those that have it
    since: int = 0
    returns: Type = VOID
    operands: tuple[Type | int, ...] = ()


_ATTRIBUTES = (
    _Offer("safestack", "android"),
    _Offer("shadowcallstack", "aarch64.*android"),
    _Offer('sanitize_memtag "target-features"="+mte"', "aarch64.*android"),
    _Offer('"aarch64_pstate_sm_body" "target-features"="+sme"', "a.*64.*(android|apple)", 20),
    _Offer('"aarch64_pstate_sm_body" "target-features"="+sme,+sve2"', "aarch64.*android", 20),
    _Offer('"aarch64_new_za" "target-features"="+sme2"', "a.*64.*(android|apple)", 20),
    _Offer('"ptrauth-returns" "target-features"="+pauth"', "arm64-apple", 20),
    _Offer('"split-stack"', "x86_64.*android"),
    _Offer('"target-features"="+retpoline"', "x86_64.*android"),
    _Offer('"fentry-call"="true"', "x86_64.*android"),
    _Offer('"patchable-function"="prologue-short-redirect"', "x86_64"),
    _Offer('"function-instrument"="xray-always"', "android"),
    _Offer('"instrument-function-entry-inlined"="mcount"', "android"),
    _Offer("uwtable"),
)
_INTRINSICS = (
    _Offer("frameaddress.p0", returns=PTR, operands=(0,)),
    _Offer("frameaddress.p0", "android|apple", returns=PTR, operands=(2,)),
    _Offer("returnaddress", returns=PTR, operands=(0,)),
    _Offer("addressofreturnaddress.p0", returns=PTR),
    _Offer("sponentry.p0", "^a", returns=PTR),
    _Offer("eh.unwind.init"),
    _Offer("readcyclecounter", returns=I64),
    _Offer("get.rounding", since=16, returns=I32),
    _Offer("set.rounding", operands=(I32,)),
    _Offer("set.rounding", operands=(1,)),
    _Offer("get.fpenv.i256", "x86_64", 18, integer(256)),
    _Offer("set.fpenv.i256", "x86_64", 18, operands=(integer(256),)),
    _Offer("get.fpenv.i64", "aarch64.*android", 18, I64),
    _Offer("get.fpmode.i32", "android", 18, I32),
    _Offer("set.fpmode.i32", "android", 18, operands=(I32,)),
    _Offer("reset.fpenv", "android", 18),
    _Offer("reset.fpmode", "android", 18),
    _Offer("thread.pointer.p0", "android", 21, PTR),
    _Offer("eh.dwarf.cfa", "android", returns=PTR, operands=(0,)),
    _Offer("adjust.trampoline", "android", 21, PTR, (PTR,)),
    _Offer("clear_cache", operands=(PTR, PTR)),
    _Offer("trap"),
    _Offer("debugtrap"),
    _Offer("eh.sjlj.setjmp", "x86_64", returns=I32, operands=(PTR,)),
    _Offer("eh.sjlj.longjmp", "x86_64", operands=(PTR,)),
)
_TOKEN, _COLLECTED = Type("token", "other"), Type("ptr addrspace(1)", "other")
_SAFEPOINT = Function("safepoint", (), VOID, ())
_TAKES_A_POINTER = "takes_a_pointer"
_NESTED = Function("nested", (Parameter(Local(PTR, ""), ("nest",)),), VOID, ())
_FUNCLET_PERSONALITY = Function("__CxxFrameHandler3", (), I32, (), variadic=True)
_ASM_GOTO_SINCE = _STATEPOINTS_SINCE = 17
_TRAMPOLINES_SINCE = 21


class _OnASystem(Definition):
    invoke_percent = 25

    def __init__(self, program: ProgramBuilder, prototype: Prototype, name: str, depth: int) -> None:
        super().__init__(program, prototype, name, depth)
        self.special, self.is_collected, self.has_plain_frame = "", False, False
        self.first_statements: list[Statement] = []
        is_recent, is_elf = self.options.llvm >= _STATEPOINTS_SINCE, "android" in self.options.system
        # One kind to a function, since each is meant for a runtime that has none of the others.
        match self.choices.below(11) if prototype.convention == C and not prototype.further else None:
            case 0 | 1 | 2:
                self.special = self.choices.pick(self.offers(_ATTRIBUTES)).name
                self.first_statements += [self.escaping_alloca] * self.choices.below(4)
            case 3 | 4:
                self.first_statements += [self.runtime_call] * 2
            case 5 if self.options.llvm >= _ASM_GOTO_SINCE:
                self.first_statements.append(self.asm_goto)
            case 6 | 7 if is_elf and is_recent:
                self.first_statements.append(self.choices.pick((self.stack_map, self.statepoint)))
                self.frame_percent, self.has_plain_frame = 0, True  # a stack map cannot describe a realigned one
            case 8 | 9:
                self.first_statements += [self.opaque_assembly] * 2
            case 10 if is_elf and self.options.llvm >= _TRAMPOLINES_SINCE:
                self.first_statements.append(self.trampoline)
        self.statements += self.first_statements

    def offers(self, table: Sequence[_Offer]) -> list[_Offer]:
        return [
            each for each in table if each.since <= self.options.llvm and re.search(each.triples, self.options.system)
        ]

    def frame_attributes(self) -> tuple[str, ...]:
        usual = () if self.has_plain_frame else super().frame_attributes()
        if re.search("x86_64.*windows", self.options.system):  # its hardening is stated to need Itanium's exceptions
            usual = tuple(each for each in usual if each != "speculative_load_hardening")
        return *usual, *self.special.split(), *['gc "statepoint-example"'] * self.is_collected

    def receive(self) -> None:
        super().receive()
        for statement in self.first_statements:
            self.unobserved += statement()

    def must_be_a_jump(self, callee: Prototype) -> bool:
        """Some of its attributes wrap each call in other code."""
        return False

    def runtime_call(self) -> list[Value]:
        offer = self.choices.pick(self.offers(_INTRINSICS))
        operands = [
            constant(I32, each) if isinstance(each, int) else self.place(64).pointer if each == PTR else self.leaf(each)
            for each in offer.operands
        ]
        result = self.intrinsic(f"llvm.{offer.name}", offer.returns, *operands)
        return [] if result.type == VOID else [self.emit("ptrtoint", I64, [result]) if result.type == PTR else result]

    def escaping_alloca(self) -> list[Value]:
        """Only such a one is tagged, guarded or moved to another stack."""
        pointer = self.static_alloca(self.choices.pick((4, 16, 32, 48, 200, 400)), self.choices.pick((4, 16)))
        self.intrinsic(_TAKES_A_POINTER, VOID, pointer)
        return []

    def trampoline(self) -> list[Value]:
        self.declarations[_NESTED.name], code = _NESTED, self.static_alloca(64, 16)
        self.intrinsic("llvm.init.trampoline", VOID, code, Global(PTR, f"@{_NESTED.name}"), self.place(8).pointer)
        self.intrinsic(_TAKES_A_POINTER, VOID, code)
        return []

    def opaque_assembly(self) -> list[Value]:
        return opaque_results(self, self.options.target)

    def some_live_values(self) -> list[Value]:
        return [self.operand(self.choices.pick((I64, I32)), 0, 20) for _ in range(self.choices.pick((0, 1, 3, 12)))]

    def variadic_intrinsic(self, name: str, returns: Type, named: Sequence[Value], further: Sequence[Value]) -> Local:
        parameters = tuple(Parameter(Local(each.type, "")) for each in named)
        callee = self.declarations.setdefault(name, Function(name, parameters, returns, (), variadic=True))
        return self.append(call_to(callee, None, (*named, *further)), returns)

    def stack_map(self) -> list[Value]:
        head, live = [constant(I64, len(self.taken)), constant(I32, 16)], self.some_live_values()
        if self.options.target == "x86_64" or self.choices.chance(50):  # whose x87 registers a patch point cannot name
            self.variadic_intrinsic("llvm.experimental.stackmap", VOID, head, live)
            return []
        head += constant(PTR, 0), constant(I32, self.choices.below(len(live) + 1))
        return [self.variadic_intrinsic("llvm.experimental.patchpoint.i64", I64, head, live)]

    def statepoint(self) -> list[Value]:
        """A call across which a collector may move an object."""
        self.is_collected, self.declarations[_SAFEPOINT.name] = True, _SAFEPOINT
        home, live, zero = self.place(8, 8).pointer, self.some_live_values(), constant(I32, 0)
        moving = self.emit("load", _COLLECTED, [home], align=8)
        named = constant(I64, 0), zero, Global(PTR, f"@{_SAFEPOINT.name}"), zero, zero
        token = self.variadic_intrinsic("llvm.experimental.gc.statepoint.p0", _TOKEN, named, (zero, zero))
        call = self.blocks[self.label].pop()
        site = call.site._replace(
            arguments=((), (), ("elementtype(void ())",), (), (), (), ()),
            bundles=(('"deopt"', len(live)), ('"gc-live"', 1)),
        )
        self.blocks[self.label].append(call._replace(operands=(*call.operands, *live, moving), site=site))
        moved = self.intrinsic("llvm.experimental.gc.relocate.p1", _COLLECTED, token, zero, zero)
        self.effect("store", [moved, home], align=8)
        return []

    def asm_goto(self) -> list[Value]:
        value, jumped, rest = self.leaf(I64), self.name("jumped"), self.name("rest")
        template = f"callbr i64 {assembly(('=r', '0', '!i')).text}(i64 {{0}}) to label %{{1}} [label %{{2}}]"
        result = self.emit(
            "verbatim", I64, [self.emit("freeze", I64, [value])], template=template, labels=(rest, jumped)
        )
        with self.scope(jumped):
            self.record(result)
            self.effect("br", [], labels=(rest,))
        self.start(rest)
        return [result]

    def landing_pad(self, needed: Sequence[Value]) -> None:
        if "windows" not in self.options.system:
            return super().landing_pad(needed)
        self.personality, handler, after = _FUNCLET_PERSONALITY, self.name("handler"), self.name("caught")
        if cleans_up := self.choices.chance(50):
            pad = self.emit("verbatim", _TOKEN, [], template="cleanuppad within none []")
        else:
            template = "catchswitch within none [label %{0}] unwind to caller"
            switch = self.emit("verbatim", _TOKEN, [], template=template, labels=(handler,))
            self.start(handler)
            pad = self.emit("verbatim", _TOKEN, [switch], template="catchpad within {0} [ptr null, i32 64, ptr null]")
        for value in needed:
            self.record(value)
        if cleans_up:
            return self.effect("verbatim", [pad], template="cleanupret from {0} unwind to caller")
        self.effect("verbatim", [pad], template="catchret from {0} to label %{1}", labels=(after,))
        return self.way_out(after, needed)
