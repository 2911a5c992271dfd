"""Integer instructions and intrinsics."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import reduce

from iseldiff.model.bits import Bits, any_of, concatenate, select
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lane, Lanes
from iseldiff.model.ir.operations.base import Condition, Environment, Operation, Shape, Syntax, by_predicate, lanewise

Binary = Callable[[Bits, Bits], Bits]
Extend = Callable[[Bits, int], Bits]

COMPARISONS: dict[str, Binary] = {
    "eq": Bits.eq,
    "ne": Bits.ne,
    "ult": Bits.ult,
    "ugt": lambda a, b: b.ult(a),
    "ule": lambda a, b: ~b.ult(a),
    "uge": lambda a, b: ~a.ult(b),
    "slt": Bits.slt,
    "sgt": lambda a, b: b.slt(a),
    "sle": lambda a, b: ~b.slt(a),
    "sge": lambda a, b: ~a.slt(b),
}
_ARITHMETIC: dict[str, Binary] = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
_LOGIC: dict[str, Binary] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
_EXTREMES: dict[str, Binary] = {
    "umin": lambda a, b: select(a.ult(b), a, b),
    "umax": lambda a, b: select(a.ult(b), b, a),
    "smin": lambda a, b: select(a.slt(b), a, b),
    "smax": lambda a, b: select(a.slt(b), b, a),
}
_EXTENSIONS: dict[str, Extend] = {"u": Bits.zext, "s": Bits.sext}
_SUM_WRAPS: dict[str, Condition] = {
    "uadd": lambda r, a, _: r.ult(a),
    "usub": lambda _, a, b: a.ult(b),
    "sadd": lambda r, a, b: ((r ^ a) & (r ^ b)).sign,
    "ssub": lambda r, a, b: ((r ^ a) & (a ^ b)).sign,
}


def _wraps(name: str, sign: str) -> Condition:
    """Whether the result differs from the exact one."""

    def product_wraps(r: Bits, a: Bits, b: Bits) -> Bits:
        extend, room = _EXTENSIONS[sign], 2 * r.width
        return (extend(a, room) * extend(b, room)).ne(extend(r, room))

    return product_wraps if name == "mul" else _SUM_WRAPS[sign + name]


def _lowest(a: Bits) -> Bits:
    return a.like(1 << (a.width - 1))


def _oversized(a: Bits, amount: Bits) -> Bits:
    return amount.like(a.width - 1).ult(amount)


def _binary(name: str, result: Binary, poison_if: Condition | None = None, **flags: Condition) -> Operation:
    meaning = lanewise(result, poison_if=poison_if, flags=flags)
    return Operation(name, Syntax.BINARY, Shape.SAME, meaning, flags=tuple(flags))


def _shift(name: str, result: Binary, **flags: Condition) -> Operation:
    return _binary(name, result, _oversized, **flags)._replace(amount="bounded")


def _division(name: str, result: Binary, **flags: Condition) -> Operation:
    divide = lanewise(result, flags=flags)

    def meaning(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
        for a, b in zip(*operands):
            machine.undefined_if(b.poison | b.bits.eq(0))
            if name.startswith("s"):
                machine.undefined_if(b.bits.eq(-1) & (a.poison | a.bits.eq(_lowest(a.bits))))
        return divide(machine, instruction, operands)

    return Operation(name, Syntax.BINARY, Shape.SAME, meaning, flags=tuple(flags))


def _cast(name: str, shape: Shape, result: Extend, **flags: Condition) -> Operation:
    return Operation(name, Syntax.CAST, shape, lanewise(result, flags=flags, sized=True), 1, flags=tuple(flags))


def _intrinsic(name: str, arity: int, result: Callable[..., Bits], poison_if: Condition | None = None) -> Operation:
    return Operation(name, Syntax.INTRINSIC, Shape.SAME, lanewise(result, poison_if=poison_if), arity)


def _switched(name: str, result: Callable[[Bits], Bits], edge_case: Condition) -> Operation:
    """An intrinsic whose last operand says whether its edge case is poison."""
    meaning = lanewise(lambda a, _: result(a), poison_if=lambda a, switch: switch & edge_case(a))
    return Operation(name, Syntax.INTRINSIC, Shape.SWITCHED, meaning, 1)


def _with_overflow(name: str, sign: str) -> Operation:
    result, wraps = _ARITHMETIC[name], _wraps(name, sign)
    halves = lanewise(result), lanewise(lambda a, b: wraps(result(a, b), a, b))

    def meaning(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
        return [lane for half in halves for lane in half(machine, instruction, operands)]

    return Operation(f"{sign}{name}.with.overflow", Syntax.INTRINSIC, Shape.OVERFLOW, meaning)


def _saturating(name: str, result: Binary, wraps: Condition, poison_if: Condition | None = None) -> Operation:
    def limit(a: Bits) -> Bits:
        if name.startswith("s"):
            return select(a.sign, _lowest(a), ~_lowest(a))
        return a.like(0 if name == "usub.sat" else -1)

    return _intrinsic(name, 2, lambda a, b: select(wraps(result(a, b), a, b), limit(a), result(a, b)), poison_if)


def _funnel(name: str, *, left: bool) -> Operation:
    def result(high: Bits, low: Bits, amount: Bits) -> Bits:
        width = high.width
        both, shift = concatenate([low, high]), amount.zext(2 * width).urem(width)
        return (both << shift).field(width, width) if left else both.lshr(shift).trunc(width)

    return _intrinsic(name, 3, result)._replace(amount="modular")


def _three_way(name: str, less: Binary) -> Operation:
    meaning = lanewise(lambda a, b, width: less(b, a).zext(width) - less(a, b).zext(width), sized=True)
    return Operation(name, Syntax.INTRINSIC, Shape.THREE_WAY, meaning, since=19)


def _reduction(name: str, combine: Binary) -> Operation:
    def meaning(_: Environment, __: Instruction, operands: list[Lanes]) -> Lanes:
        lanes = operands[0]
        return [Lane(reduce(combine, (lane.bits for lane in lanes)), any_of(lane.poison for lane in lanes))]

    return Operation(f"vector.reduce.{name}", Syntax.INTRINSIC, Shape.REDUCE, meaning, 1)


def _loses_bits(r: Bits, a: Bits, amount: Bits) -> Bits:
    return r.lshr(amount).ne(a)


def _loses_sign(r: Bits, a: Bits, amount: Bits) -> Bits:
    return r.ashr(amount).ne(a)


_SAME_SIGN: dict[str, Condition] = {"samesign": lambda _, a, b: a.sign ^ b.sign}
_COMPARE = by_predicate({name: lanewise(test, flags=_SAME_SIGN) for name, test in COMPARISONS.items()})

OPERATIONS = [
    *(_binary(name, op, nuw=_wraps(name, "u"), nsw=_wraps(name, "s")) for name, op in _ARITHMETIC.items()),
    _binary("and", operator.and_),
    _binary("or", operator.or_, disjoint=lambda _, a, b: (a & b).ne(0)),
    _binary("xor", operator.xor),
    _shift("shl", operator.lshift, nuw=_loses_bits, nsw=_loses_sign),
    _shift("lshr", Bits.lshr, exact=lambda r, a, b: (r << b).ne(a)),
    _shift("ashr", Bits.ashr, exact=lambda r, a, b: (r << b).ne(a)),
    _division("udiv", Bits.udiv, exact=lambda r, a, b: (r * b).ne(a)),
    _division("sdiv", Bits.sdiv, exact=lambda r, a, b: (r * b).ne(a)),
    _division("urem", Bits.urem),
    _division("srem", Bits.srem),
    Operation("icmp", Syntax.BINARY, Shape.COMPARE, _COMPARE, flags=("samesign",), predicates=tuple(COMPARISONS)),
    _cast("zext", Shape.WIDEN, Bits.zext, nneg=lambda _, a: a.sign),
    _cast("sext", Shape.WIDEN, Bits.sext),
    _cast(
        "trunc",
        Shape.NARROW,
        Bits.trunc,
        nuw=lambda r, a: r.zext(a.width).ne(a),
        nsw=lambda r, a: r.sext(a.width).ne(a),
    ),
    *(_intrinsic(name, 2, extreme) for name, extreme in _EXTREMES.items()),
    _switched("abs", abs, lambda a: a.eq(_lowest(a))),
    _switched("ctlz", Bits.leading_zeros, lambda a: a.eq(0)),
    _switched("cttz", Bits.trailing_zeros, lambda a: a.eq(0)),
    _intrinsic("ctpop", 1, Bits.count_ones),
    _intrinsic("bitreverse", 1, Bits.reverse),
    _intrinsic("bswap", 1, lambda a: concatenate(reversed(a.split(8))))._replace(width_multiple=16),
    _funnel("fshl", left=True),
    _funnel("fshr", left=False),
    *(_with_overflow(name, sign) for name in _ARITHMETIC for sign in "us"),
    *(_saturating(f"{sign}{op}.sat", _ARITHMETIC[op], _wraps(op, sign)) for op in ("add", "sub") for sign in "us"),
    _saturating("ushl.sat", operator.lshift, _loses_bits, _oversized)._replace(amount="bounded"),
    _saturating("sshl.sat", operator.lshift, _loses_sign, _oversized)._replace(amount="bounded"),
    _three_way("ucmp", Bits.ult),
    _three_way("scmp", Bits.slt),
    *(_reduction(name, op) for name, op in (_ARITHMETIC | _LOGIC | _EXTREMES).items() if name != "sub"),
]
