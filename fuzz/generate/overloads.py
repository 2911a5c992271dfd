"""The target intrinsics to generate, with the types that each overloaded one may be meant for."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from iseldiff.model.ir.function import Function
from iseldiff.model.ir.types import DOUBLE, FLOAT, HALF, I8, I16, I32, I64, PTR, VOID, Type, integer, is_plain, vector
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.intrinsics import rules
from iseldiff.oracles.intrinsics.catalogue import Intrinsic, catalogue
from iseldiff.oracles.intrinsics.unrun import declaration


class TargetIntrinsic(NamedTuple):
    declaration: Function
    immediates: tuple[tuple[int, Sequence[int]], ...]  # the numbers that each may be, by its position
    accessed: Type  # what it loads or stores


def _registers(*lanes: Type) -> list[Type]:
    return [vector(bits // each.bits, each) for each in lanes for bits in (64, 128)]


def _as_integers(type_: Type) -> Type:
    return type_.of(integer(type_.bits))


_NARROW, _INTEGERS = _registers(I8, I16, I32), _registers(I8, I16, I32, I64)
_FLOAT_VECTORS = _registers(HALF, FLOAT, DOUBLE)
_FLOATS = [*_FLOAT_VECTORS, FLOAT, DOUBLE]
_SEVERAL_LANES = [each for each in _FLOAT_VECTORS if each.lanes > 1]

# The first match gives the types to go through, and from each of them the overloads. LLVM has the last word: only what
# compiles alone is generated. These rules spare it most refusals, and keep out types that compile only by accident.
_OVERLOADS: dict[str, tuple[Sequence[Type], Callable[[Type], Sequence[Type]]]] = {
    r"(ld|st)\d.*": ([*_INTEGERS, *_registers(FLOAT, DOUBLE)], lambda each: (each, PTR)),
    r"[su]+(dot|mmla)": (_registers(I8), lambda each: (vector(each.lanes // 4, I32), each)),
    r"[su]addlp": (_NARROW, lambda each: (vector(each.lanes // 2, integer(2 * each.bits)), each)),
    r"[su]addlv": (_NARROW, lambda each: (I64 if each.bits == 32 else I32, each)),
    r"[su]addv": ([*_registers(I32), vector(2, I64)], lambda each: (each.scalar, each)),
    r"[su](max|min)v": (_registers(I32), lambda each: (each.scalar, each)),
    r"f(add|max|min)(nm)?v": (_SEVERAL_LANES, lambda each: (each.scalar, each)),
    r"fcvtxn": ([vector(2, DOUBLE)], lambda each: (each.of(FLOAT), each)),
    r"fcvt..|facg.|vcvtfp2fx.": (_FLOATS, lambda each: (_as_integers(each), each)),
    r"vcvtfx.2fp": (_FLOATS, lambda each: (each, _as_integers(each))),
    r"sqr?dmulh\.lane": (_registers(I16, I32), lambda each: (each, vector(64 // each.bits, each.scalar))),
    r"sqr?dmulh\.laneq": (_registers(I16, I32), lambda each: (each, vector(128 // each.bits, each.scalar))),
    r"scalar\..*": ([I64], lambda each: (I32, each)),
    r"sqr?dmulh|sqrdml.h": ([*_registers(I16, I32), I32], lambda each: (each,)),
    r"pmul|tb[lx]\d": (_registers(I8), lambda each: (each,)),
    r"pmull": ([vector(8, I16)], lambda each: (each,)),
    r"ur(ecpe|sqrte)": (_registers(I32), lambda each: (each,)),
    r"[su](r?hadd|hsub|abd|(max|min)p?)|cls": (_NARROW, lambda each: (each,)),
    r"f.*p|vcadd.*|vcmla.*": (_SEVERAL_LANES, lambda each: (each,)),
    r"frecpx|sisd\..*|aarch64\.frint.*": ([FLOAT, DOUBLE], lambda each: (each,)),
    r"fabd|frint.*": (_FLOAT_VECTORS, lambda each: (each,)),
    r"f.*": (_FLOATS, lambda each: (each,)),
    r"[su]+q(?!xt|dmull).*": ([*_INTEGERS, I32, I64], lambda each: (each,)),
    r"[su]r?shl|abs": ([*_INTEGERS, I64], lambda each: (each,)),
    r"crypto\..*": (_INTEGERS[1::2], lambda each: (each,)),
    r".*": (_INTEGERS, lambda each: (each,)),
}


@cache
def families(target: str) -> dict[str, list[TargetIntrinsic]]:
    """By the features that they need."""
    found = defaultdict(list)
    for name, intrinsic in catalogue().items():
        if (
            name.split(".")[1] == TARGETS[target].intrinsic_prefix
            and (features := rules.features_for(intrinsic)) is not None
        ):
            for suffix, types in _instances(intrinsic):
                has_halves = target == "aarch64" and any(each.kind == "float" and each.bits == 16 for each in types)
                loads, stores = rules.accessed(intrinsic, types)
                found[",".join(filter(None, (features, "+fullfp16" * has_halves)))].append(
                    TargetIntrinsic(
                        declaration(name + suffix, types[0], types[1:]),
                        tuple(rules.immediates(intrinsic, types).items()),
                        stores if loads == VOID else loads,
                    )
                )
    return dict(found)


def _instances(intrinsic: Intrinsic) -> Iterator[tuple[str, list[Type]]]:
    """The end of each one's name, and its types."""
    if not intrinsic.overloads:
        if all(map(is_plain, types := intrinsic.types(()))):
            yield "", types
        return
    pool, overloads_of = next(rule for names, rule in _OVERLOADS.items() if re.search(rf"\.({names})$", intrinsic.name))
    for overloads in map(overloads_of, pool):
        if len(overloads) == intrinsic.overloads and all(map(_fits_a_register, types := intrinsic.types(overloads))):
            yield "".join(f".{_mangled(each)}" for each in overloads), types


def _fits_a_register(type_: Type) -> bool:
    if type_.lanes:
        return type_.total_bits in (64, 128) and 8 <= type_.bits <= 64
    return type_.bits in (0, 32, 64)


def _mangled(type_: Type) -> str:
    scalar = "p0" if type_ == PTR else f"{type_.kind[0]}{type_.bits}"
    return f"v{type_.lanes}{scalar}" if type_.lanes else scalar
