"""Solver terms for `Bits`, and the one question that is asked of them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce
from typing import Any

import z3

from iseldiff.model.bits import Bits, Unsupported

_CONTEXT = z3.main_ctx()
_QUICK_EFFORT = 50_000

_number: Callable[[int, int], Any] = lru_cache(4096)(z3.BitVecVal)


def _maker(function: Callable[..., Any], kind: Any = z3.BitVecRef) -> Callable[..., Any]:
    """For a function of z3's C API. Its Python operators check and coerce, which takes several times as long."""
    return lambda *terms: kind(function(_CONTEXT.ctx, *[each.ast for each in terms]), _CONTEXT)


_if, _concat, _equal = _maker(z3.Z3_mk_ite), _maker(z3.Z3_mk_concat), _maker(z3.Z3_mk_eq, z3.BoolRef)


def _comparison(function: Callable[..., Any]) -> Callable[..., Any]:
    holds = _maker(function, z3.BoolRef)
    return lambda a, b: _if(holds(a, b), _number(1, 1), _number(0, 1))


def _field(width: int, term: Any, low: int) -> Any:
    return z3.BitVecRef(z3.Z3_mk_extract(_CONTEXT.ctx, low + width - 1, low, term.ast), _CONTEXT)


def _bits(term: Any) -> list[Any]:
    return [_field(1, term, index) for index in range(term.size())]


def _bit_length(term: Any) -> Any:
    length = _number(0, width := term.size())
    for index, bit in enumerate(_bits(term)):
        length = _if(_equal(bit, _number(1, 1)), _number(index + 1, width), length)
    return length


_PRIMITIVES: dict[str, Callable[..., Any]] = {
    **{
        name: _maker(getattr(z3, f"Z3_mk_bv{name}"))
        for name in ("add", "sub", "mul", "udiv", "urem", "and", "or", "xor", "shl", "lshr", "ashr")
    },
    "eq": _comparison(z3.Z3_mk_eq),
    "ult": _comparison(z3.Z3_mk_bvult),
    "slt": _comparison(z3.Z3_mk_bvslt),
    "select": lambda condition, a, b: _if(_equal(condition, _number(1, 1)), a, b),
    "concatenate": lambda low, high: _concat(high, low),
    "count_ones": lambda a: z3.Sum([z3.ZeroExt(a.size() - 1, bit) for bit in _bits(a)]),
    "bit_length": _bit_length,
    "reverse": lambda a: reduce(_concat, _bits(a)),
}
_EXTENSIONS = {"zext": z3.Z3_mk_zero_ext, "sext": z3.Z3_mk_sign_ext}


class SolverTerm:
    __slots__ = ("expression",)

    def __init__(self, expression: Any) -> None:
        self.expression = expression

    def apply(self, primitive: str, width: int, operands: Sequence[Bits]) -> SolverTerm:
        terms = map(_expression, operands)
        if primitive in _PRIMITIVES:
            return SolverTerm(_PRIMITIVES[primitive](*terms))
        if primitive == "field":
            return SolverTerm(_field(width, next(terms), operands[1].at(0)))
        if primitive in _EXTENSIONS:
            [term], added = terms, width - operands[0].width
            return SolverTerm(z3.BitVecRef(_EXTENSIONS[primitive](_CONTEXT.ctx, added, term.ast), _CONTEXT))
        return SolverTerm(_function(primitive, width, *(each.width for each in operands))(*terms))


@cache
def _function(name: str, width: int, *operand_widths: int) -> Any:
    return z3.Function(name, *map(z3.BitVecSort, (*operand_widths, width)))


def _expression(bits: Bits) -> Any:
    return _number(bits.data, bits.width) if isinstance(bits.data, int) else bits.data.expression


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


Example = Callable[[Bits], int]  # the value of any term, under one choice of the unknowns


def solve(condition: Bits, effort: int, seconds: float = 0) -> Example | None:
    """Values under which the condition holds, or None if there are none.

    `effort` counts the solver's own steps rather than seconds, so that the answer is the same on every machine.
    `seconds` is a backstop, for steps that turn out to be slow.
    """
    return _ask(z3.SolverFor("QF_UFBV"), condition, effort, seconds)


def solve_quickly(condition: Bits, effort: int, seconds: float = 0) -> Example | None:
    """The same, for questions that are nearly all easy. There z3's usual preprocessing costs more than the search."""
    try:
        return _ask(_quick_tactic().solver(), condition, min(effort, _QUICK_EFFORT), seconds)
    except Unsupported:
        return solve(condition, effort, seconds)


@cache
def _quick_tactic() -> Any:
    return z3.Then("simplify", "propagate-values", "smt")


def _ask(solver: Any, condition: Bits, effort: int, seconds: float) -> Example | None:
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
