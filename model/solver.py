"""Solver terms for `Bits`, and the one question that is asked of them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import z3

from iseldiff.model.bits import Bits, Unsupported


def _truth(condition: Any) -> Any:
    return z3.If(condition, _number(1, 1), _number(0, 1))


def _bits(term: Any) -> list[Any]:
    return [z3.Extract(index, index, term) for index in range(term.size())]


def _bit_length(term: Any) -> Any:
    length = z3.BitVecVal(0, term.size())
    for index, bit in enumerate(_bits(term)):
        length = z3.If(bit == 1, z3.BitVecVal(index + 1, term.size()), length)
    return length


_PRIMITIVES: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "udiv": z3.UDiv,
    "urem": z3.URem,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "lshr": z3.LShR,
    "ashr": operator.rshift,
    "eq": lambda a, b: _truth(a == b),
    "ult": lambda a, b: _truth(z3.ULT(a, b)),
    "slt": lambda a, b: _truth(a < b),
    "select": lambda condition, a, b: z3.If(condition == 1, a, b),
    "concatenate": lambda low, high: z3.Concat(high, low),
    "count_ones": lambda a: z3.Sum([z3.ZeroExt(a.size() - 1, bit) for bit in _bits(a)]),
    "bit_length": _bit_length,
    "reverse": lambda a: z3.Concat(_bits(a)) if a.size() > 1 else a,
}
# These also take the width of their result.
_RESIZES: dict[str, Callable[..., Any]] = {
    "zext": lambda width, a: z3.ZeroExt(width - a.size(), a),
    "sext": lambda width, a: z3.SignExt(width - a.size(), a),
    "field": lambda width, a, low: z3.Extract(low.as_long() + width - 1, low.as_long(), a),
}


class SolverTerm:
    __slots__ = ("expression",)

    def __init__(self, expression: Any) -> None:
        self.expression = expression

    def apply(self, primitive: str, width: int, operands: Sequence[Bits]) -> SolverTerm:
        terms = map(_expression, operands)
        if primitive in _RESIZES:
            return SolverTerm(_RESIZES[primitive](width, *terms))
        if primitive not in _PRIMITIVES:
            return SolverTerm(_function(primitive, width, *(each.width for each in operands))(*terms))
        return SolverTerm(_PRIMITIVES[primitive](*terms))


@cache
def _function(name: str, width: int, *operand_widths: int) -> Any:
    return z3.Function(name, *map(z3.BitVecSort, (*operand_widths, width)))


def _expression(bits: Bits) -> Any:
    return bits.data.expression if bits.symbolic else _number(bits.data, bits.width)


_number = lru_cache(4096)(z3.BitVecVal)


def variable(width: int) -> Bits:
    return Bits(width, SolverTerm(z3.FreshConst(z3.BitVecSort(width))))


def unknown(name: str, width: int, *operands: Bits) -> Bits:
    """As `opaque`, for numbers too."""
    return Bits(width, SolverTerm(None).apply(name, width, operands))


def base_and_offset(address: Bits) -> tuple[Hashable, int]:
    """The term that is left without the constant that is added, as something that compares; and that constant."""
    if not address.symbolic:
        return (), address.at(0)
    plain = z3.simplify(address.data.expression)
    terms = plain.children() if z3.is_app_of(plain, z3.Z3_OP_BADD) else [plain]
    offset = sum(each.as_long() for each in terms if z3.is_bv_value(each))
    return tuple(_Base(each.get_id(), each) for each in terms if not z3.is_bv_value(each)), offset


@dataclass(frozen=True)
class _Base:
    number: int
    term: Any = field(compare=False)  # z3 would give its number to another, were it freed


def solve(condition: Bits, effort: int, seconds: float = 0) -> Callable[[Bits], int] | None:
    """Values under which the condition holds, or None if there are none.

    `effort` counts the solver's own steps rather than seconds, so that the answer is the same on every machine.
    `seconds` is a backstop, for steps that turn out to be slow.
    """
    solver = z3.SolverFor("QF_UFBV")
    solver.set(rlimit=effort, ctrl_c=False)  # z3 would swallow an interrupt
    if seconds:
        solver.set(timeout=round(1000 * seconds))
    solver.add(_expression(condition) == 1)
    answer = solver.check()
    if answer == z3.unknown:
        raise Unsupported("too hard for the solver")
    if answer == z3.unsat:
        return None
    model = solver.model()
    return lambda bits: int(model.eval(_expression(bits), model_completion=True).as_long())
