"""What the cases of `--known` excuse."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.causes.trail import Traced, Trail, likeness
from iseldiff.oracles.checks.baseline import NEW


class Known:
    def __init__(self, cases: Mapping[Path, Case]) -> None:
        self.cases = cases
        self.open = {path: case for path, case in cases.items() if case.status == "open"}

    def excuse(self, finding: Traced, trails: Mapping[Path, Trail]) -> Path | None:
        """The open case that the finding is, unless a baseline proves it new or it may be a fixed one come back.

        `trails` are those of the known cases that have been measured, on the build that shows the finding.
        """
        if finding.case.label == NEW:
            return None
        alike = {path: likeness(finding, Traced(case, trails.get(path))) for path, case in self.cases.items()}
        best = max(self.open, key=alike.__getitem__, default=None)
        to_beat = max((each for path, each in alike.items() if path not in self.open), default=0)
        is_clear = best and alike[best] > to_beat and (not to_beat or finding.case.ir == self.open[best].ir)
        return best if is_clear else None
