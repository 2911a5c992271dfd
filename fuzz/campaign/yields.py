"""How much new coverage each kind of batch has lately given in a second."""

from __future__ import annotations

from collections import defaultdict

from iseldiff.fuzz.plan.workloads import Workload

FADING = 0.95  # of what earlier batches count for, with each new one

Kind = Workload | None  # the new functions of a workload, or None for families of mutants


class Yields:
    """Every yield falls as a run goes on. So a batch is held against what new functions gave at about the same time."""

    def __init__(self) -> None:
        self._new, self._seconds = 0.0, 0.0  # of the latest batches of new functions
        self._gained = defaultdict[Kind, float](float)
        self._expected = defaultdict[Kind, float](float)

    def add(self, kind: Kind, new: float, seconds: float) -> None:
        if kind:
            self._new, self._seconds = self._new * FADING + new, self._seconds * FADING + seconds
        # Each batch is weighed by its time alone, or the rich first ones would decide for the whole run.
        if self._new:
            self._gained[kind] = self._gained[kind] * FADING**3 + new * self._seconds / self._new
            self._expected[kind] = self._expected[kind] * FADING**3 + seconds

    def relative(self, kind: Kind) -> float:
        """1 is the average of new functions. A kind that has not been tried has 0."""
        return self._gained[kind] / (self._expected[kind] or 1)

    def share_of_families(self) -> float:
        """A half where they do as well as new functions, and next to nothing where they do much worse."""
        return 1 - 1 / (1 + self.relative(None) ** 2)
