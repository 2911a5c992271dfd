"""Solver terms for `Bits`, and the one question that is asked of them.

A term is only data until a question is asked. Each question then gets a Bitwuzla of its own, so that no answer depends
on what the process has asked before.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache, reduce
from itertools import chain, repeat
from typing import Any

from bitwuzla import Bitwuzla, Kind, Option, Options, Result, TermManager

from iseldiff.model.bits import Bits, Unsupported

SECONDS = 3.0  # for each question: a backstop, for steps that turn out to be slow

_MOST_ADDENDS = 256  # of an address; a chain of `x + x` would double them at each step
_KINDS = {
    **{name: Kind[f"BV_{name.upper()}"] for name in ("add", "sub", "mul", "udiv", "urem", "and", "or", "xor", "shl")},
    "lshr": Kind.BV_SHR,
    "ashr": Kind.BV_ASHR,
    "eq": Kind.BV_COMP,
}
_COMPARISONS = {"ult": Kind.BV_ULT, "slt": Kind.BV_SLT}
_EXTENSIONS = {"zext": Kind.BV_ZERO_EXTEND, "sext": Kind.BV_SIGN_EXTEND}


class SolverTerm:
    """A `primitive` that the solver does not know is a function of which it knows nothing."""

    __slots__ = ("number", "operands", "primitive", "width")

    def __init__(self, primitive: str, width: int, operands: tuple[SolverTerm, ...] = (), number: int = 0) -> None:
        self.primitive, self.width, self.operands, self.number = primitive, width, operands, number

    def apply(self, primitive: str, width: int, operands: Sequence[Bits]) -> SolverTerm:
        return _shared(primitive, width, tuple(map(_term, operands)))


_shared = lru_cache(1 << 14)(SolverTerm)  # so that what is computed twice is one term


def _term(bits: Bits) -> SolverTerm:
    term: SolverTerm = bits.data if bits.symbolic else _shared("number", bits.width, (), bits.data)
    return term


def variable(width: int) -> Bits:
    return Bits(width, SolverTerm("variable", width))


def unknown(name: str, width: int, *operands: Bits) -> Bits:
    """As `opaque`, for numbers too."""
    return Bits(width, _shared(name, width, tuple(map(_term, operands))))


def base_and_offset(address: Bits) -> tuple[Hashable, int]:
    """The terms that are added up, as something that compares; and the constant that is added to them."""
    addends, offset, due = Counter[SolverTerm](), 0, [_term(address)]
    for term in due:
        if term.primitive == "number":
            offset += term.number
        elif term.primitive == "add" and len(due) < _MOST_ADDENDS:
            due += term.operands
        elif term.primitive == "sub" and term.operands[1].primitive == "number":
            due.append(term.operands[0])
            offset -= term.operands[1].number
        else:
            addends[term] += 1
    return frozenset(addends.items()), offset


Example = Callable[[Bits], int]  # the value of any term, under one choice of the unknowns


def solve(condition: Bits, effort: int) -> Example | None:
    """Values under which the condition holds, or None if there are none.

    `effort` counts how often the solver asks whether to go on, so that the answer is the same on every machine.
    """
    question, options = _Question(), Options()
    options.set(Option.PRODUCE_MODELS, True)
    options.set(Option.TIME_LIMIT_PER, round(1000 * SECONDS))
    solver = Bitwuzla(question.manager, options)
    # No Python function: a signal's handler would run inside it, and the solver would swallow what that raises.
    solver.configure_terminator(chain(repeat(False, effort), repeat(True)).__next__)
    solver.assert_formula(question.holds(question.translated(_term(condition))))
    if (answer := solver.check_sat()) == Result.UNKNOWN:
        raise Unsupported("too hard for the solver")
    if answer == Result.UNSAT:
        return None
    return lambda bits: int(solver.get_value(question.translated(_term(bits))).value(2), 2)


class _Question:
    """Spells terms for Bitwuzla."""

    def __init__(self) -> None:
        self.manager = manager = TermManager()
        self.make, self.sort = manager.mk_term, cache(manager.mk_bv_sort)
        self.one, self.zero = (manager.mk_bv_value(self.sort(1), each) for each in (1, 0))
        self.terms: dict[SolverTerm, Any] = {}
        self.functions: dict[Hashable, Any] = {}

    def holds(self, bit: Any) -> Any:
        return self.make(Kind.EQUAL, [bit, self.one])

    def translated(self, root: SolverTerm) -> Any:
        """Without recursion, since terms may be thousands deep."""
        terms, due = self.terms, [root]
        while due:
            if (term := due[-1]) in terms:
                due.pop()
            elif missing := [each for each in term.operands if each not in terms]:
                due += missing
            else:
                terms[term] = self._spelled(term, [terms[each] for each in term.operands])
        return terms[root]

    def _spelled(self, term: SolverTerm, operands: list[Any]) -> Any:
        make, width = self.make, term.width
        match term.primitive:
            case name if name in _KINDS:
                return make(_KINDS[name], operands)
            case name if name in _COMPARISONS:
                return make(Kind.ITE, [make(_COMPARISONS[name], operands), self.one, self.zero])
            case name if name in _EXTENSIONS:
                return make(_EXTENSIONS[name], operands, [width - term.operands[0].width])
            case "number":
                return self._number(width, term.number)
            case "variable":
                return self.manager.mk_const(self.sort(width))
            case "select":
                return make(Kind.ITE, [self.holds(operands[0]), *operands[1:]])
            case "field":
                return make(Kind.BV_EXTRACT, operands[:1], [(low := term.operands[1].number) + width - 1, low])
            case "concatenate":
                return make(Kind.BV_CONCAT, operands[::-1])
            case "reverse":
                return reduce(lambda high, low: make(Kind.BV_CONCAT, [high, low]), self._bits(operands[0], width))
            case "count_ones":
                return self._widened(self._sum(self._bits(operands[0], width)), width)
            case "bit_length":
                return self._widened(self._length(self._bits(operands[0], width)), width)
        return make(Kind.APPLY, [self._function(term), *operands])

    def _number(self, width: int, number: int) -> Any:
        return self.manager.mk_bv_value(self.sort(width), f"{number:x}", 16)

    def _bits(self, term: Any, width: int) -> list[Any]:
        return [self.make(Kind.BV_EXTRACT, [term], [at, at]) for at in range(width)]

    def _widened(self, term: Any, width: int) -> Any:
        return self.make(Kind.BV_ZERO_EXTEND, [term], [width - term.sort().bv_size()])

    def _sum(self, bits: list[Any]) -> Any:
        """By halves, as compiled code does it. The solver is slow to see that two orders of adding agree."""
        if len(bits) == 1:
            return bits[0]
        halves = bits[: len(bits) // 2], bits[len(bits) // 2 :]
        return self.make(Kind.BV_ADD, [self._widened(self._sum(each), len(bits).bit_length()) for each in halves])

    def _length(self, bits: list[Any]) -> Any:
        length = self._number(width := len(bits).bit_length(), 0)
        for count, bit in enumerate(bits, 1):
            length = self.make(Kind.ITE, [self.holds(bit), self._number(width, count), length])
        return length

    def _function(self, term: SolverTerm) -> Any:
        widths = tuple(each.width for each in term.operands)
        if (key := (term.primitive, term.width, widths)) not in self.functions:
            sort = self.manager.mk_fun_sort(list(map(self.sort, widths)), self.sort(term.width))
            self.functions[key] = self.manager.mk_const(sort)
        return self.functions[key]
