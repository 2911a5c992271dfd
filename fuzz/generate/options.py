"""What a generator may use: the operations, the types and the size of its functions."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.overloads import TargetIntrinsic
from iseldiff.model.ir.operations import OPERATIONS, Shape
from iseldiff.model.ir.tokens import Cursor, ParseError
from iseldiff.model.ir.types import (
    BFLOAT,
    DOUBLE,
    FLOAT,
    FP128,
    HALF,
    I1,
    I8,
    I16,
    I32,
    I64,
    X86_FP80,
    Type,
    integer,
    vector,
)

NATIVE = (I32, I64, I8, I16)
MAX_TYPE_BITS = 2048
ARITHMETIC, LOGIC, SHIFTS = ("add", "sub", "mul"), ("and", "or", "xor"), ("shl", "lshr", "ashr")
FAST_MATH, CONSTRAINED = "fast-math", "constrained"  # ways to write float operations, named among the operations
DEBUGGING = "debug-info"  # named there too
MODES = {FAST_MATH: 30, CONSTRAINED: 12, DEBUGGING: 6}  # with the percentage of swarms that have each


class GeneratorOptions(NamedTuple):
    instructions: tuple[int, int] = (1, 8)
    operations: tuple[str, ...] = ()  # all, if empty
    types: tuple[str, ...] = ()  # names of classes, or types; all classes, if empty
    target: str = ""  # the one that the functions are for, if there is only one
    llvm: int = 22  # the major version that must accept them
    intrinsics: tuple[TargetIntrinsic, ...] = ()  # that the batch's machine can select
    system: str = ""  # the triple, unless it is the target's own


def _named(*fragments: str) -> tuple[str, ...]:
    return tuple(name for name in OPERATIONS if any(fragment in name for fragment in fragments))


_FLOAT_OPERATIONS = [
    name for name, each in OPERATIONS.items() if "float" in (each.takes, each.gives) and each.shape is not Shape.OWN
]
_GROUPS = {
    "arithmetic": ARITHMETIC,
    "logic": LOGIC,
    "shifts": SHIFTS,
    "casts": ("zext", "sext", "trunc"),
    "conditions": ("icmp", "select"),
    "division": ("udiv", "sdiv", "urem", "srem"),
    "funnel-shifts": ("fshl", "fshr"),
    "overflow": _named("with.overflow"),
    "saturation": _named("add.sat", "sub.sat", "shl.sat"),
    "extremes": ("umin", "umax", "smin", "smax", "abs", "ucmp", "scmp"),
    "bit-counts": ("ctlz", "cttz", "ctpop", "bswap", "bitreverse"),
    "reductions": tuple(name for name in _named("vector.reduce") if name not in _FLOAT_OPERATIONS),
    "lanes": ("extractelement", "insertelement", "shufflevector", "bitcast"),
    "vector-parts": (
        *["concatenation", "subvector", "lane-by-lane"] * 2,
        *("concatenation", "insertion", "splat", "interleaved-load", "interleaved-store"),
    ),
    "repetition": ("unrolled", "adjacent-stores"),
    "memory": ("load", "store", "getelementptr"),
    "masked-memory": _named("masked."),
    "atomics": ("atomic-load", "atomic-store", "atomicrmw", "atomic-test", "cmpxchg"),
    "vector-moves": (
        *("vector.extract", "vector.insert", "vector.reverse", "vector.compress", "vector.partial.reduce.add"),
        *_named("vector.splice", "interleave2"),
    ),
    "lane-masks": ("stepvector", "get.active.lane.mask", "cttz.elts", "vector.extract.last.active", "vector.match"),
    "fixed-point": _named(".fix"),
    "branches": ("br", "switch", "loop"),
    "floating-point": (*_FLOAT_OPERATIONS, *["fadd", "fsub", "fmul", "fcmp", "libm"] * 2),
    **{mode: (mode,) for mode in MODES},
}
_GROUPED = {name for names in _GROUPS.values() for name in names}
_OTHERS = [name for name, each in OPERATIONS.items() if name not in _GROUPED and each.shape is not Shape.OWN]
OPERATION_GROUPS = _GROUPS | {"others": (*_OTHERS, "freeze", "prefetching")}
OPERATION_NAMES = [name for names in OPERATION_GROUPS.values() for name in names]
_STAPLES = ("arithmetic", "logic", "shifts", "casts", "conditions")

# Themes whose combines need several particular operations to meet: their types, and the operations that prevail.
FOCUSED_PERCENT = 16
_OF_PARTS = (*["concatenation", "shufflevector"] * 5, "subvector", "insertion", "splat", "bitcast", "bitcast", "select")
_FOCUSED = (
    (("wide-vector",), (*_OF_PARTS, "casts", "logic", "shifts", "arithmetic")),
    (("wide-vector", "vector", "mask"), (*_OF_PARTS, "casts", "logic", "icmp", "icmp", "lane-by-lane", "load")),
    (
        ("floating-vector", "wide-vector"),
        (*_OF_PARTS, "fadd", "fsub", "fmul", "fcmp", "sitofp", "fptosi", "lane-by-lane"),
    ),
    (
        ("floating", "floating", "floating-vector", "short-floating"),
        (*["fadd", "fsub", "fmul", "fmul", "fneg"] * 3, "fdiv", "fdiv", "fma", "fpext", "sqrt", "select", FAST_MATH),
    ),
)


def _register_vector(choices: Choices) -> Type:
    scalar = choices.pick(NATIVE)
    return vector(max(choices.pick((128, 128, 128, 64)) // scalar.bits, 2), scalar)


def _odd_vector(choices: Choices) -> Type:
    scalar = integer(choices.pick((2, 4, 7, 12, 24, 33, 72, 128))) if choices.chance(20) else choices.pick(NATIVE)
    return vector(choices.pick((2, 3, 4, 1, 2, 3, 5, 6, 7, 12)), scalar)


def _wide_vector(choices: Choices) -> Type:
    scalar = choices.pick(NATIVE)
    return vector(choices.pick((256, 256, 256, 512)) // scalar.bits, scalar)


def _float(choices: Choices) -> Type:
    return choices.pick((FLOAT, DOUBLE))


def _short_float(choices: Choices) -> Type:
    return choices.pick((HALF, HALF, BFLOAT))


def _long_float(choices: Choices) -> Type:
    return choices.pick((FP128, X86_FP80))


def _rare_float_vector(choices: Choices) -> Type:
    if choices.chance(15):
        return vector(choices.pick((2, 2, 1, 3, 4)), _long_float(choices))
    return vector(choices.pick((4, 8, 8, 2, 3, 16, 4, 8, 1, 32)), _short_float(choices))


TYPE_CLASSES: dict[str, Callable[[Choices], Type]] = {
    "native": lambda choices: choices.pick(NATIVE),
    "boolean": lambda _: I1,
    "odd": lambda choices: integer(choices.between(2, choices.pick((7, 31, 63)))),
    "wide": lambda choices: integer(
        choices.pick((128, 128, 128, 128, 65, 96, choices.between(65, 128), 129, 192, 256))
    ),
    "floating": _float,
    "vector": _register_vector,
    "odd-vector": _odd_vector,
    "wide-vector": _wide_vector,
    "mask": lambda choices: vector(choices.pick((2, 4, 8, 16, 3, 32, 8, 16, 1, 64)), I1),
    "floating-vector": lambda choices: vector(choices.pick((2, 4, 2, 4, 3, 8, 4, 8, 1, 16)), _float(choices)),
    "short-floating": _short_float,
    "long-floating": _long_float,
    "rare-floating-vector": _rare_float_vector,
}


@cache
def parse_type(text: str) -> Type:
    """Raises `ParseError` unless functions can be generated over the type."""
    cursor = Cursor(text, {})
    type_ = cursor.type()
    if cursor.peek() or type_.kind not in ("int", "float") or not 0 < type_.total_bits <= MAX_TYPE_BITS:
        raise ParseError(text)
    return type_


def draw_type(choices: Choices, options: GeneratorOptions) -> Type:
    name = choices.pick(options.types or list(TYPE_CLASSES))
    if name not in TYPE_CLASSES:
        return parse_type(name)
    type_ = TYPE_CLASSES[name](choices)
    has_x87 = options.target in ("", "x86_64") and not options.system
    return type_.of(FP128) if type_.scalar == X86_FP80 and not has_x87 else type_


@lru_cache(16)
def operations_of(names: tuple[str, ...], llvm: int) -> tuple[str, ...]:
    """With groups spelled out, and without what this LLVM lacks. A name that repeats weighs more."""
    spelled = [each for name in names or (*_STAPLES, *OPERATION_GROUPS) for each in OPERATION_GROUPS.get(name, (name,))]
    return tuple(
        name for name in spelled if name not in OPERATIONS or OPERATIONS[name].since <= llvm < OPERATIONS[name].until
    )


def vary(options: GeneratorOptions, choices: Choices) -> GeneratorOptions:
    """A swarm for one batch. Leaving most things out makes the rest meet far more often."""
    if not (options.types or options.operations) and choices.chance(FOCUSED_PERCENT):
        types, staples = choices.pick(_FOCUSED)
        others = [choices.pick(OPERATION_NAMES) for _ in range(choices.below(len(staples) // 2))]
        return options._replace(types=types, operations=(*staples, *(each for each in others if each not in MODES)))
    types = options.types
    if not types:
        scalar = choices.chance(50)
        pool = ["native", "boolean", "odd", "odd", "wide", "floating"] if scalar else list(TYPE_CLASSES)
        if choices.chance(12):  # floats meet each other only if little else is about
            pool = [name for name in TYPE_CLASSES if "floating" in name and not (scalar and "vector" in name)]
            return vary(options._replace(types=("native", *(choices.pick(pool) for _ in range(4)))), choices)
        types = (*["native"] * choices.between(scalar, 2), *(choices.pick(pool) for _ in range(choices.between(1, 3))))
        if not scalar:
            types += ("vector", choices.pick(("vector", "odd-vector", "wide-vector", "wide-vector", "floating-vector")))
    if options.operations:
        return options._replace(types=types)
    operations = ["casts"]
    spelled = " ".join(
        "floating" if re.search("half|float|double|fp", name) and name not in TYPE_CLASSES else name for name in types
    )
    for group, members in OPERATION_GROUPS.items():
        needed = {"lanes": "vector", "floating-point": "floating"}.get(group, "-") in spelled
        if group in MODES:
            operations += [group] * choices.chance(MODES[group])
            continue
        if group == "floating-point":
            operations += [choices.pick(members) for _ in range(4 * spelled.count("floating"))]
        needed |= group == "vector-parts" and "vector" in spelled and choices.chance(50)
        if needed or choices.chance(80 if group in _STAPLES else 50 if group == "memory" else 22):
            weight = choices.between(1, 4) * (3 if group in _STAPLES or needed else 2)
            operations += [choices.pick(members) for _ in range(weight)]
    return options._replace(types=types, operations=tuple(operations))
