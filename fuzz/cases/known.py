"""What the cases of `--known` excuse."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import contains, same_fault
from iseldiff.oracles.checks.baseline import NEW


class Known:
    def __init__(self, cases: Mapping[Path, Case]) -> None:
        self.open = {path: case for path, case in cases.items() if case.status == "open"}
        self.fixed = [case for case in cases.values() if case.status == "fixed"]

    def excuse(self, finding: Case, reduced: bool = True) -> Path | None:
        """The open case that the finding is, unless a baseline proves it new or it may be a fixed one come back."""
        if finding.label == NEW:
            return None
        signature = finding.signature
        likeness = {path: _likeness(finding, case) for path, case in self.open.items()}
        path = max(likeness, key=likeness.__getitem__, default=None)
        best = likeness[path] if path else _OTHER
        if not reduced:  # it may yet shrink to any case whose operations it has
            is_clear = best >= _SAME_SIGNATURE and not any(contains(signature, each.signature) for each in self.fixed)
            return path if is_clear else None
        return path if best > max((_likeness(finding, each) for each in self.fixed), default=_OTHER) else None

    def may_excuse(self, finding: Case) -> bool:
        """Whether a finding that is not yet reduced has all the operations of an open case."""
        signature = finding.signature
        return finding.label != NEW and any(contains(signature, each.signature) for each in self.open.values())


_OTHER, _SAME_FAULT, _SAME_SIGNATURE, _SAME_FUNCTION = range(4)


def _likeness(finding: Case, case: Case) -> int:
    if (finding.verdict, finding.cause) != (case.verdict, case.cause):
        return _OTHER
    if finding.signature == case.signature:
        return _SAME_FUNCTION if finding.ir == case.ir else _SAME_SIGNATURE
    return _SAME_FAULT if same_fault(finding.signature, case.signature) else _OTHER
