"""What a batch is, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Protocol

from iseldiff.fuzz.records.counts import Counts
from iseldiff.fuzz.search.observer import Observations
from iseldiff.fuzz.triage.confirmation import Unconfirmed
from iseldiff.fuzz.triage.unreduced import Unreduced


@dataclass
class BatchResult:
    """What a batch of functions showed."""

    counts: Counts = field(default_factory=Counts)
    unreduced: list[Unreduced] = field(default_factory=list)
    unconfirmed: list[Unconfirmed] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # faults of iseldiff that cost only one function
    observations: Observations = field(default_factory=Observations)
    work: int = 0  # compiles
    seconds: float = 0.0
    proof_seconds: float = 0.0


class Batch(Protocol):
    def run(self) -> BatchResult: ...
