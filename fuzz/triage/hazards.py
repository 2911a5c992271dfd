"""The crashes that have been met, and whether functions like them are worth compiling."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import Shape, shape_of
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.tokens import ParseError
from iseldiff.oracles.checks.base import Tallies
from iseldiff.oracles.llvm.failures import HANG

TRIED, CRASHED = "tried with a known crash's operations", "crashed with a known crash's operations"

MIN_CRASHES, MIN_CRASH_RATE = 5, 0.3


class Hazard(NamedTuple):
    """A reduced crash, and its operations."""

    case: Case
    id: str
    shape: Shape
    is_met: bool = False  # whether it has shown in this run
    avoid: bool = False

    @staticmethod
    def of(case: Case, is_met: bool = False) -> Hazard | None:
        try:
            return Hazard(case, case.id, shape_of(parse_function(case.ir)), is_met)
        except ParseError:  # a user's case, which only LLVM can read
            return None

    def judged(self, tallies: Tallies) -> Hazard:
        """Avoided only if functions with these operations do crash often. Most crashes need far more than that."""
        crashed = tallies[CRASHED, self.id]
        least = (not self.is_met) if self.case.cause == HANG else MIN_CRASHES
        return self._replace(avoid=crashed >= max(least, MIN_CRASH_RATE * tallies[TRIED, self.id]))
