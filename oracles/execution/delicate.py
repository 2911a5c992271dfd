"""Operands on which a float operation is easy to get wrong, and which chance would never put together.

A result just beside the midpoint of two floats shows a second rounding. Zeros and NaNs in pairs show a careless
minimum. Small whole numbers are all that can be judged under `reassoc`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from random import Random

from iseldiff.model.address_space import BUFFER_SIZE
from iseldiff.model.ir.floats import Format, format_of, scaled
from iseldiff.model.ir.function import Function, Instruction
from iseldiff.model.ir.operations import INTRINSICS
from iseldiff.model.ir.operations.constrained import plain_name
from iseldiff.model.ir.operations.float_rules import REWRITING, flags_of
from iseldiff.model.ir.types import Type
from iseldiff.oracles.execution import values

Case = tuple[int, ...]  # operands of one width

_CASES = 64  # of each kind
_TAKE_PAIRS = ("fcmp", "copysign", "min", "max", "vector.reduce.fm")


def _midpoint(random: Random, precision: int) -> int:
    """An integer that needs just one bit more."""
    return 1 << precision | random.choice((0, (1 << precision) - 1, *[random.getrandbits(precision)] * 4)) | 1


def _from_integer(random: Random, source: Type, own: Format) -> Case:
    room = max(min(source.bits, own.bias + 1) - own.precision - 1, 0)
    shift = random.choice((room, max(room - 1, 0), random.randint(0, room)))
    number = (_midpoint(random, own.precision) << shift) + random.choice((-1, 0, 1))
    return (number * random.choice((1, 1, -1)) % (1 << source.bits),)


def _narrowed(random: Random, source: Format, own: Format) -> Case:
    exponent = random.choice((0, random.randint(1 - own.bias, own.bias), own.bias))
    precision = own.precision
    if random.random() < 0.25:  # among the subnormals
        precision, exponent = (fewer := random.randrange(own.precision)), 1 - own.bias - (own.precision - fewer)
    middle = source.encode(scaled(_midpoint(random, precision) * random.choice((1, -1)), exponent - precision))
    return (source.step(middle, random.choice((-1, 0, 1))),)


def _beside_whole(random: Random, own: Format, width: int) -> Case:
    """Near a half, or near the end of an integer type."""
    power = random.choice((width - 1, width, own.precision - 1, own.precision - 2, 0))
    twice = random.choice((1, 3, 5, 2 << power, (2 << power) - 1, (2 << power) + 1, (2 << power) + 2))
    return (own.step(own.encode(scaled(twice * random.choice((1, -1)), -1)), random.choice((-1, 0, 1))),)


def _fused(random: Random, own: Format) -> Case:
    """The product is a midpoint, which an addend far below it tips one way, or else the addend cancels most of it."""
    factor = random.randrange((1 << own.precision) // 3 + 1, (2 << own.precision) // 3) | 1
    exponent, sign = random.randint(0, own.bias - 2) - own.precision, random.choice((0, own.sign))
    a, b = own.encode(3), own.encode(scaled(factor, exponent))
    tiny = random.choice((1, own.smallest_normal))
    return a, b, tiny | sign if random.random() < 0.8 else own.encode(scaled(-3 * factor, exponent))


def _summed(random: Random, own: Format) -> Case:
    """The second is about half a unit in the last place of the first."""
    half = own.step(own.encode(random.choice((1, -1))), random.choice((-1, 0, 1)))
    return own.encode(_midpoint(random, own.precision) - 1), half


def _exponent(random: Random, own: Format, width: int) -> Case:
    far = random.choice((own.bias, own.bias + own.precision, 2 * own.bias, 2 * own.bias + own.precision, 3 * own.bias))
    return (random.choice((1, -1)) * random.choice((far + random.randint(-2, 2), random.randrange(9))) % (1 << width),)


def _special_pairs(own: Format) -> list[Case]:
    one, quiet = own.encode(1), own.infinity | own.quiet_bit
    zeros = [(0, own.sign), (own.sign, 0)] * 8
    return zeros + list(
        product((0, own.sign, one, own.sign | own.infinity, quiet, own.sign | quiet, quiet - 1), repeat=2)
    )


@lru_cache(1024)
def _cases(op: str, source: Type, result: Type) -> tuple[int, Sequence[Case]]:
    """For scalar types: the width of the operands, and some cases."""
    random, own, draws = Random(op), format_of(source if source.kind == "float" else result), range(_CASES)
    if op == "reassoc":
        return own.bits, [(own.encode(random.choice((-3, -2, -1, 1, 1, 2, 2, 3, 4))),) for _ in draws]
    if op in ("sitofp", "uitofp"):
        return source.bits, [_from_integer(random, source, own) for _ in draws]
    if op == "fptrunc":
        return own.bits, [_narrowed(random, own, format_of(result)) for _ in draws]
    if op in ("fma", "fmuladd"):
        return own.bits, [_fused(random, own) for _ in draws]
    if op in ("fadd", "fsub", "vector.reduce.fadd"):
        return own.bits, [_summed(random, own) for _ in draws]
    if op in ("ldexp", "powi"):
        return 32, [_exponent(random, own, 32) for _ in draws]
    if op.startswith(_TAKE_PAIRS):
        return own.bits, _special_pairs(own)
    if any(part in op for part in ("fpto", "round", "int", "floor", "ceil", "ftrunc")):
        return own.bits, [_beside_whole(random, own, result.bits if result.kind == "int" else 32) for _ in draws]
    return 0, ()


def _float_instructions(function: Function) -> Iterator[Instruction]:
    for each in function.instructions():
        if each.type.kind == "float" or (each.operands and each.operands[-1].type.kind in ("float", "other")):
            yield each


def _pools(function: Function) -> dict[int, list[Sequence[Case]]]:
    """By width, since an integer may be cast to the float that an operation takes."""
    keys: dict[tuple[str, Type, Type], None] = {}
    for each in _float_instructions(function):
        operands, called = each.arguments or each.operands, INTRINSICS.get(each.kind)
        if not operands or "float" not in (operands[0].type.kind, each.type.kind):
            continue
        source, result = operands[0].type.scalar, each.type.scalar
        keys[plain_name(called.name if called else each.op), source, result] = None
        if flags_of(each.flags, function.attributes) & {*REWRITING, "arcp"}:
            keys["reassoc", source, result] = None
    pools: dict[int, list[Sequence[Case]]] = defaultdict(list)
    for width, cases in (_cases(*key) for key in keys):
        pools[width] += [cases] * bool(cases)
    return {width: own for width, own in pools.items() if own}


def sharpen(function: Function, arguments: Sequence[list[list[int]]], random: Random) -> None:
    """Change every fourth row, so that parameters of one width get the operands of one case, mostly in order."""
    for width, pools in _pools(function).items():
        parameters = [
            lanes
            for (value, _), lanes in zip(function.parameters, arguments)
            if value.type.bits == width and value.type.kind != "ptr"
        ]
        rows = len(parameters[0][0]) if parameters else 0
        for row in range(rows // 8 + 1, rows, 4):
            cases = random.choice(pools)
            start, turn = random.randrange(len(cases)), random.choice((0, 0, 1, 2))
            arity = len(cases[0])
            for position, lanes in enumerate(parameters):
                for index, lane in enumerate(lanes):
                    case = cases[(start + index + position // arity * 7) % len(cases)]
                    lane[row] = case[(position + turn) % arity]


def pages_for(function: Function) -> list[list[bytes]]:
    """Contents for the buffers. If it works on floats, two thirds of them read as telling floats."""
    loaded = (each.type.scalar for each in _float_instructions(function) if each.op == "load")
    tables = [_table(each, kind) for each in dict.fromkeys(loaded) if each.kind == "float" for kind in (0, 1)]
    tables += [
        _pages(width, tuple(cases)) for width, own in _pools(function).items() for cases in own if width % 8 == 0
    ]
    common = values.pages()
    return common + tables * -(-2 * len(common) // len(tables)) if tables else common


@lru_cache(16)
def _table(scalar: Type, is_small: int) -> list[bytes]:
    return values.filled(scalar.bits, (values.small if is_small else values.mixed)(scalar))


@lru_cache(256)
def _pages(width: int, cases: tuple[Case, ...]) -> list[bytes]:
    numbers = [number for case in cases for number in case]
    return values.filled(width, numbers + Random(0).choices(numbers, k=BUFFER_SIZE // 64 + 1))
