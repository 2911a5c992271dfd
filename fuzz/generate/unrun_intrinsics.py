"""Calls to the target intrinsics that are only compiled, with operands of the forms that their patterns fold."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from iseldiff.fuzz.generate.assembling import splat
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.intrinsics import SURROUNDINGS, intrinsic_function
from iseldiff.fuzz.generate.options import NATIVE, GeneratorOptions
from iseldiff.fuzz.generate.overloads import TargetIntrinsic
from iseldiff.fuzz.generate.scalable import SPLATS_SINCE
from iseldiff.fuzz.generate.wide import Wide
from iseldiff.model.ir.function import Function, Value, constant
from iseldiff.model.ir.printer import mangle
from iseldiff.model.ir.scalable import GRANULE
from iseldiff.model.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I1, I8, I16, I32, I64, PTR, VOID, Type, integer, vector
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.intrinsics.catalogue import Intrinsic, catalogue, intrinsic_named
from iseldiff.oracles.intrinsics.unrun import declaration, immediates, needs_of

_SVE = "llvm.aarch64.sve"
_ALL_LANES = 31  # as a pattern of `ptrue`


def _filling(*lanes: Type, scalable: bool = True) -> list[Type]:
    return [vector(GRANULE // each.bits, each, scalable) for each in lanes]


_INTEGERS, _FLOATS = _filling(*NATIVE), _filling(FLOAT, HALF, DOUBLE, FLOAT, BFLOAT)
_PREDICATES, _BOOLEANS = [each.of(I1) for each in _INTEGERS], vector(16, I1, scalable=True)
_NARROWED = [*_filling(I32, I64), *(vector(n, each, scalable=True) for n in (2, 4) for each in NATIVE[2:])]
_NEON = [vector(bits // each.bits, each) for each in (FLOAT, HALF, I8, BFLOAT) for bits in (64, 128)]


def _as_integers(type_: Type) -> Type:
    return type_.of(integer(type_.bits))


# The first match gives the types for the first overload, and from that one those for any other. Of these guesses, only
# the ones that compile alone are generated.
_OVERLOADS: dict[str, tuple[Sequence[Type], Callable[[Type], Sequence[Type]]]] = {
    r"x86": (_filling(*NATIVE, FLOAT, DOUBLE, scalable=False), lambda each: (each,)),
    r"neon\.(fp8\.(fmlall|fdot4)|fml)": (
        _NEON[:2],
        lambda each: (vector(each.lanes * 4, I8), vector(each.lanes * 2, HALF)),
    ),
    r"neon\.fp8\.(f(ml|dot)|cvt)": (_NEON[2:4], lambda each: (vector(each.lanes * 2, I8),)),
    r"neon\.(fp8|vluti)": (_NEON[4:6], lambda _: _NEON[1:6]),
    r"neon": (_NEON, lambda _: _NEON),
    r"sme\.[su]+(ml[as]|v?dot|t?mop)": (_filling(I8, I16, I16), lambda each: (each,)),
    r"sme\.mop": (_FLOATS, lambda each: (each,)),
    r"sve\.(frint.|[su]cvtf|fcvt[nl]?(\.widen)?)\.x": (_filling(FLOAT), lambda _: _filling(I32)),
    r"aarch64\.(?!s[vm]e)": ((I32, I64), lambda each: (each,)),
    r"sve\.while(rw|wr)": (_PREDICATES, lambda _: (PTR,)),
    r"sve\.(while|ptrue|ptest|brk|pfirst|pnext|punpk|cntp|convert|pext|psel|\w+\.z$|[su]q(inc|dec)p\.n|\w+stp)": (
        _PREDICATES,
        lambda _: (I32, I64),
    ),
    r"sve\..*(gather|scatter)": (
        (*_NARROWED, *_filling(FLOAT, DOUBLE)),
        lambda each: (each.of(integer(GRANULE // each.lanes)),),
    ),
    r"sve\.(ld|st)(nf|ff)?1$": ((*_INTEGERS, *_FLOATS, *_NARROWED), lambda _: (PTR,)),
    r"sve\.\w+qv": (
        _filling(*NATIVE, FLOAT, DOUBLE, scalable=False),
        lambda each: _filling(each.scalar),
    ),
    r"sve\.fcvtz": (_INTEGERS, lambda _: _FLOATS),
    r"sve\.(b?f|[su]cvtf)|sme\.b?f": (_FLOATS, lambda each: (_as_integers(each),)),
    r"sve\.(ld|st|dup|zip|uzp|trn|rev$|ext|sel|splice|c?last|insr|compact)|sme\.(read|write|luti|add|sub|ml)": (
        (*_INTEGERS, *_FLOATS),
        lambda each: (each, PTR),
    ),
    r"": (_INTEGERS, lambda each: (each,)),
}


@cache
def unrun_families(target: str) -> dict[str, list[Intrinsic]]:
    """By the features that they need."""
    found = defaultdict(list)
    for name, each in catalogue().items():
        if name.split(".")[1] == TARGETS[target].intrinsic_prefix and (needs := needs_of(each)):
            found[needs.features].append(each)
    return dict(found)


def instance_of(intrinsic: Intrinsic, choices: Choices) -> TargetIntrinsic:
    firsts, others = next(rule for names, rule in _OVERLOADS.items() if re.search(names, intrinsic.name))
    first = choices.pick(firsts)
    overloads = [choices.pick(others(first)) if at else first for at in range(intrinsic.overloads)]
    returns, *operands = intrinsic.types([*overloads, first, first])
    name = ".".join((intrinsic.name, *map(mangle, overloads)))
    return TargetIntrinsic(declaration(name, returns, operands), tuple(immediates(intrinsic).items()), VOID)


def unrun_function(choices: Choices, options: GeneratorOptions) -> Function:
    if not options.intrinsics:
        return intrinsic_function(choices, options)
    builder, intrinsic = _Unrun(choices, options), choices.pick(options.intrinsics)
    result = builder.call(intrinsic, choices.between(0, 3))
    function = builder.finish(None if result.type == VOID else builder.taken_up(result))
    known = intrinsic_named(intrinsic.declaration.name)
    needs = known and needs_of(known)
    return function._replace(attributes=needs.attributes if needs else ())


class _Unrun(Wide):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        self.operations, self.palette = SURROUNDINGS, [I32, I64]

    def call(self, intrinsic: TargetIntrinsic, size: int) -> Value:
        callee, allowed = intrinsic.declaration, dict(intrinsic.immediates)
        arguments = [
            constant(each.type, self.choices.pick(allowed[at])) if at in allowed else self.argument(each.type, size)
            for at, (each, _) in enumerate(callee.parameters)
        ]
        return self.intrinsic(callee.name, callee.returns, *arguments)

    def argument(self, type_: Type, size: int) -> Value:
        choices = self.choices
        fitting = [each for each in self.options.intrinsics if size and each.declaration.returns == type_]
        if fitting and choices.chance(15):
            return self.call(choices.pick(fitting), 0)
        if type_ == PTR:
            return self.pointer()
        if type_.kind not in ("int", "float") or choices.chance(35 if size else 60):
            return self.parameter(type_)
        if type_.scalable:
            return self.predicate(type_) if type_.bits == 1 else self.repeated(type_)
        if type_ in (I32, I64) and choices.chance(50):
            return self.emit("add", type_, [self.leaf(type_), constant(type_, choices.pick((1, 2, 3, 4, 6, 7, 12)))])
        self.palette = [type_]
        return self.operand(type_, choices.below(size + 1), 50)

    def pointer(self) -> Value:
        choices, base = self.choices, self.parameter(PTR)
        if choices.chance(30):
            return base
        if choices.chance(50):
            return self.emit("getelementptr", PTR, [base, self.parameter(I64)], element=choices.pick(NATIVE))
        is_scalable = any(".sve." in each.declaration.name for each in self.options.intrinsics)
        step = vector(16, I8, is_scalable and choices.chance(80))
        return self.emit("getelementptr", PTR, [base, constant(I64, choices.pick((1, 2, 3, 4, 12, -4)))], element=step)

    def predicate(self, type_: Type) -> Value:
        choices = self.choices
        if type_.lanes == 1 or (type_ != _BOOLEANS and choices.chance(30)):
            return self.intrinsic(f"{_SVE}.convert.from.svbool.{mangle(type_)}", type_, self.predicate(_BOOLEANS))
        if choices.chance(30) and self.options.llvm >= SPLATS_SINCE:
            return constant(type_, choices.chance(80))
        pattern = _ALL_LANES if choices.chance(80) else choices.between(1, 8)
        return self.intrinsic(f"{_SVE}.ptrue.{mangle(type_)}", type_, constant(I32, pattern))

    def repeated(self, type_: Type) -> Value:
        """The same in each lane."""
        if self.options.llvm >= SPLATS_SINCE and self.choices.chance(70):
            return constant(type_, self.choices.between(0, 16)) if type_.kind == "int" else self.constant(type_)
        return splat(self, type_, self.parameter(type_.scalar))

    def taken_up(self, result: Value) -> Value:
        """By something that might be folded into the call."""
        choices, type_ = self.choices, result.type
        if type_.kind not in ("int", "float") or (type_.scalable and type_.lanes == 1) or choices.chance(40):
            return result
        if type_.scalable and type_.bits == 1:
            test = choices.pick(("any", "first", "last"))
            return self.intrinsic(f"{_SVE}.ptest.{test}.{mangle(type_)}", I1, self.predicate(type_), result)
        widest = GRANULE // type_.lanes if type_.scalable else 64
        if type_.kind == "int" and type_.bits < widest and (type_.scalable or not type_.lanes):
            return self.emit(choices.pick(("zext", "sext")), type_.of(integer(widest)), [result])
        if type_.kind == "int" and choices.chance(50):
            return self.emit(choices.pick(("add", "and", "sub", "xor")), type_, [result, self.argument(type_, 0)])
        return self.emit("select", type_, [self.argument(type_.of(I1), 0), result, self.argument(type_, 0)])
