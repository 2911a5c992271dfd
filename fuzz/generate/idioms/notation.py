"""How idioms are written. The terms are those of the model's rules, but they build code instead of matching it.

    [DAGCombiner::foldABSToABD] What the idioms below have in common.
    absolute-difference:    (sub (Max x y) (Min x y))

An idiom is expanded on one type, T, and is either signed or unsigned throughout.

Operations
    (add x y)   (slt x y)       an IR operation or a predicate; `add` is also `fadd`, and so on: see `words.py`
    (add|sub x y)   0|-1        any of these;   (op=add|sub x (op y z))  the same one twice
    (lshr/ashr x K)   0/-1      the first if the idiom is unsigned, the second if it is signed
    (add[nuw/nsw] x y)          with flags
    (ext:W x)   (trunc x)       to those lanes; by default to T, or from T to N
    (Max x y)                   a phrase, which has several spellings
    t=(add x y)                 a name for the value
    (any x (Not x))             one of these
    (if p x y)                  and the other forms in `forms.py`

Operands, each of which is the same value wherever it recurs
    x y z u   a b c d           of T; of N
    p q r   s t   k l   m o     conditions; scalars; amounts below T's width; pointers
    e:i32   _                   of the type given; a new one each time
    5   C   {w - K}             a constant, as Python; it takes the type of its neighbours, or else T

Types have as many lanes as T; `Nx2` has twice as many, and `i32x0` is a scalar
    N  W  H                     narrower than T; wider; half as wide
    I  U  F  B                  the integer that is as wide as T; any integer; a float; `i1`
    i8  f32  x                  that very type; that of the value with this name

The names that constants may use are in `scope.py`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from iseldiff.model.ir.types import I1, Type
from iseldiff.model.selection.rules.syntax import RuleTerm, entries, parse_term

Lanes = Literal["int", "float", "number", "condition"]
Shape = Literal["scalar", "vector", "any"]


@cache
def alternatives(word: str) -> list[str]:
    return re.findall(r"\{[^}]*\}|[^|]+", word)


class Idiom(NamedTuple):
    name: str
    term: RuleTerm
    operands: frozenset[str]  # the names whose first letter gives their type


class Table(NamedTuple):
    """Idioms, and what their T may be."""

    lanes: Lanes
    shape: Shape
    text: str

    def suits(self, type_: Type) -> bool:
        own = ("condition",) if type_.scalar == I1 else (type_.kind, "number")
        return self.lanes in own and self.shape in ("any", "vector" if type_.lanes else "scalar")

    def idioms(self) -> Iterator[Idiom]:
        for entry in entries(self.text):
            name, _, text = entry.text.partition(": ")
            term = parse_term(text)
            atoms = [each for each in term.walk() if each.children is None]
            others = {each.word for each in atoms if each.types} | {each.name for each in term.walk()}
            yield Idiom(name, term, frozenset(word for each in atoms for word in alternatives(each.word)) - others)
