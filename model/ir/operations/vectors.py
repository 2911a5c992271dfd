"""Intrinsics on whole vectors. Those that count in units of vscale have had it multiplied in before they get here."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from itertools import accumulate
from operator import add

from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, any_of, number, select
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lane, Lanes, merge, pick, poison
from iseldiff.model.ir.operations.base import Environment, Meaning, Operation, Shape, Syntax
from iseldiff.model.ir.operations.signatures import IntrinsicSignature, Typing, immediate
from iseldiff.model.ir.types import I1, I32, I64, Type, struct, vector

_COUNT_BITS = 32  # enough for any number of lanes


def _extract(_: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    whole, [index] = operands
    part = whole[index.bits.at(0) :][: instruction.type.lanes]
    return part if len(part) == instruction.type.lanes else poison(instruction.type)


def _insert(_: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    whole, part, [index] = operands
    start, end = index.bits.at(0), index.bits.at(0) + len(part)
    return whole[:start] + part + whole[end:] if end <= len(whole) else poison(instruction.type)


def _splice(start_of: Callable[[Bits, int], Bits]) -> Meaning:
    """A window onto two vectors end to end. `start_of` takes the offset and the number of lanes."""

    def meaning(_: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
        first, second, [offset] = operands
        start, result = start_of(offset.bits, len(first)), poison(instruction.type)
        for at in range(len(first) + 1):
            if not (here := start.eq(at) & ~offset.poison).is_always(0):
                result = merge(here, first[at:] + second[:at], result)
        return result

    return meaning


def ranks(mask: Lanes) -> list[Bits]:
    """For each lane, how many of those before it are on."""
    return list(accumulate((lane.bits.zext(_COUNT_BITS) for lane in mask[:-1]), initial=Bits(_COUNT_BITS, 0)))


def _compress(machine: Environment, _: Instruction, operands: list[Lanes]) -> Lanes:
    source, mask, result = operands
    machine.undefined_if(any_of(lane.poison for lane in mask))
    for at, (lane, on, rank) in enumerate(zip(source, mask, ranks(mask))):
        moved = [pick(on.bits & rank.eq(place), lane, old) for place, old in enumerate(result[: at + 1])]
        result = moved + result[at + 1 :]
    return result


def _step_vector(_: Environment, instruction: Instruction, __: list[Lanes]) -> Lanes:
    """Versions of LLVM differ on a lane whose number does not fit."""
    bits = instruction.type.bits
    return [Lane(number(bits, at), TRUE if at >> bits else FALSE) for at in range(instruction.type.lanes)]


def _lane_mask(_: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    """Before LLVM 22 a limit of 0 gave poison on paper. No pass made use of that, and the loop vectorizer emits it."""
    [base], [limit] = operands
    width, is_poison = base.bits.width, base.poison | limit.poison
    start, end = base.bits.zext(width + _COUNT_BITS), limit.bits.zext(width + _COUNT_BITS)
    return [Lane((start + at).ult(end), TRUE if at >> width else is_poison) for at in range(instruction.type.lanes)]


def _partial_sums(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    """Only their total is settled."""
    terms = [lane for each in operands for lane in each]
    total, is_poison = reduce(add, (lane.bits for lane in terms)), any_of(lane.poison for lane in terms)
    others = [machine.choose(total.width) for _ in range(instruction.type.lanes - 1)]
    return [Lane(each, is_poison) for each in (reduce(Bits.__sub__, others, total), *others)]


def _trailing_zero_lanes(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    lanes, [zero_is_poison] = operands
    bits = instruction.type.bits
    machine.undefined_if(TRUE if len(lanes) >> bits else FALSE)
    count = number(bits, len(lanes))
    for at, lane in reversed(list(enumerate(lanes))):
        count = select(lane.bits.ne(0), number(bits, at), count)
    return [Lane(count, any_of(lane.poison for lane in lanes) | zero_is_poison.bits & count.eq(len(lanes)))]


def _last_active(_: Environment, __: Instruction, operands: list[Lanes]) -> Lanes:
    lanes, mask, [found] = operands
    for lane, on in zip(lanes, mask):
        found = pick(on.bits, lane, found)
    return [found.poisoned(any_of(on.poison for on in mask))]


def _match(_: Environment, __: Instruction, operands: list[Lanes]) -> Lanes:
    lanes, needles, mask = operands
    doubt = any_of(each.poison for each in needles)
    return [
        Lane(on.bits & any_of(lane.bits.eq(each.bits) for each in needles), doubt | lane.poison | on.poison)
        for lane, on in zip(lanes, mask)
    ]


def _vscale(*_: object) -> Lanes:
    raise Unsupported("llvm.vscale")


def _is_part(part: Type, whole: Type) -> bool:
    return 0 < part.lanes <= whole.lanes and part.scalar == whole.scalar and part.scalable <= whole.scalable


def _places(part: Type, whole: Type) -> range:
    """A fixed part of a scalable vector may lie beyond its least length."""
    reach = 2 if whole.scalable and not part.scalable else 1
    return range(0, reach * whole.lanes - part.lanes + 1, part.lanes)


def _extracting(part: Type, whole: Type) -> Typing | None:
    return (part, whole, immediate(I64, _places(part, whole))) if _is_part(part, whole) and part != whole else None


def _inserting(whole: Type, part: Type) -> Typing | None:
    typing = _extracting(part, whole)
    return typing and (whole, whole, part, typing[-1])


def _share(whole: Type, factor: int) -> Type | None:
    return (
        vector(whole.lanes // factor, whole.scalar, whole.scalable)
        if whole.lanes and not whole.lanes % factor
        else None
    )


def _declared(
    name: str, meaning: Meaning, signature: IntrinsicSignature, since: int = 0, *, experimental: bool = True
) -> Operation:
    """One that began as `experimental` is printed so, since later versions of LLVM still accept that name."""
    intrinsic = f"experimental.{name}" * experimental
    return Operation(
        name, Syntax.INTRINSIC, Shape.DECLARED, meaning, since=since, intrinsic=intrinsic, signature=signature
    )


def _splicing(
    name: str, start_of: Callable[[Bits, int], Bits], offsets: Callable[[int], range], since: int
) -> Operation:
    signature = IntrinsicSignature(
        (0,), lambda v: (v, v, v, immediate(I32, offsets(v.lanes))) if v.lanes else None, (2,)
    )
    return _declared(name, _splice(start_of), signature, since, experimental=not since)


def _interleaving(factor: int) -> list[Operation]:
    def join(_: Environment, __: Instruction, operands: list[Lanes]) -> Lanes:
        return [lane for lanes in zip(*operands) for lane in lanes]

    def part(_: Environment, __: Instruction, operands: list[Lanes]) -> Lanes:
        return [lane for first in range(factor) for lane in operands[0][first::factor]]

    def joining(whole: Type) -> Typing | None:
        share = _share(whole, factor)
        shares: tuple[Type, ...] = (share,) * factor if share else ()
        return (whole, *shares) if shares else None

    def parting(whole: Type) -> Typing | None:
        share = _share(whole, factor)
        return share and (struct(*[share] * factor), whole)

    since = 17 if factor == 2 else 21
    both = [
        _declared(
            f"vector.interleave{factor}", join, IntrinsicSignature((0,), joining), since, experimental=factor == 2
        ),
        _declared(
            f"vector.deinterleave{factor}",
            part,
            IntrinsicSignature((factor,), parting),
            since,
            experimental=factor == 2,
        ),
    ]
    # Only for two ways does every target have a lowering.
    return both if factor == 2 else [each._replace(shape=Shape.OWN) for each in both]


def _is_count(type_: Type) -> bool:
    return type_.kind == "int" and not type_.lanes and type_.bits in (8, 16, 32, 64)


def _is_mask(type_: Type) -> bool:
    return bool(type_.lanes) and type_.scalar == I1


def _summing(sums: Type, terms: Type) -> Typing | None:
    fits = _is_part(sums, terms) and sums.kind == "int" and sums.scalable == terms.scalable
    return (sums, sums, terms) if fits and not terms.lanes % sums.lanes else None


def _matching(lanes: Type, needles: Type) -> Typing | None:
    fits = lanes.kind == "int" and lanes.lanes and needles.lanes and not needles.scalable
    return (lanes.of(I1), lanes, needles, lanes.of(I1)) if fits and lanes.scalar == needles.scalar else None


_REVERSING = IntrinsicSignature((0,), lambda v: (v, v) if v.lanes else None)
_COMPRESSING = IntrinsicSignature((0,), lambda v: (v, v, v.of(I1), v) if v.lanes else None)
_STEPPING = IntrinsicSignature((0,), lambda v: (v,) if v.lanes and v.kind == "int" and v.bits >= 8 else None)
_MASKING = IntrinsicSignature((0, 1), lambda mask, n: (mask, n, n) if _is_mask(mask) and _is_count(n) else None)
_COUNTING = IntrinsicSignature(
    (0, 1), lambda n, v: (n, v, immediate(I1, (0, 1))) if v.lanes and v.kind == "int" and _is_count(n) else None, (1,)
)
_PICKING = IntrinsicSignature((1,), lambda v: (v.scalar, v, v.of(I1), v.scalar) if v.lanes else None)

OPERATIONS = [
    _declared("vector.extract", _extract, IntrinsicSignature((0, 1), _extracting, (1,))),
    _declared("vector.insert", _insert, IntrinsicSignature((0, 2), _inserting, (2,))),
    _declared("vector.reverse", lambda _, __, operands: operands[0][::-1], _REVERSING),
    _splicing(
        "vector.splice", lambda at, n: select(at.sign, at + n, select(at.eq(n), ~at, at)), lambda n: range(-n, n), 0
    )._replace(until=22),
    _splicing("vector.splice.left", lambda at, _: at, range, 22),
    _splicing("vector.splice.right", lambda at, n: -at + n, lambda n: range(1, n + 1), 22),
    *(each for factor in range(2, 9) for each in _interleaving(factor)),
    _declared("vector.compress", _compress, _COMPRESSING, 19),
    _declared("stepvector", _step_vector, _STEPPING),
    _declared("get.active.lane.mask", _lane_mask, _MASKING, experimental=False),
    _declared("cttz.elts", _trailing_zero_lanes, _COUNTING, 18),
    _declared("vector.extract.last.active", _last_active, _PICKING, 20),
    _declared("vector.match", _match, IntrinsicSignature((1, 2), _matching), 20),
    _declared("vector.partial.reduce.add", _partial_sums, IntrinsicSignature((0, 2), _summing), 19)._replace(
        shape=Shape.OWN
    ),
    _declared(
        "vscale", _vscale, IntrinsicSignature((0,), lambda n: (n,) if _is_count(n) else None), experimental=False
    )._replace(shape=Shape.OWN),
]
