"""What has been tested. Counts add up across batches, runs and shards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from iseldiff.oracles.checks.base import Tallies, Trial


@dataclass
class Counts:
    functions: int = 0
    instructions: int = 0  # compiled, so once for each check
    checks: int = 0  # one function under one configuration
    compiled: int = 0  # checks that gave code
    executed: int = 0  # checks whose code ran on a defined input
    skipped: Counter[str] = field(default_factory=Counter)
    tallies: Tallies = field(default_factory=Counter)

    def count(self, trials: Iterable[Trial]) -> None:
        for trial in trials:
            self.checks += 1
            self.compiled += bool(trial.compiled)
            self.executed += trial.executed
            self.instructions += trial.function.size + 1
            for reason in set(trial.skipped):
                self.skipped[reason] += 1
            for key, count in trial.tallies.items():
                self.tallies[key] += count

    def add(self, other: Counts) -> None:
        self.functions += other.functions
        self.instructions += other.instructions
        self.checks += other.checks
        self.compiled += other.compiled
        self.executed += other.executed
        self.skipped.update(other.skipped)
        self.tallies.update(other.tallies)

    def tables(self) -> dict[str, dict[str, int]]:
        """The tallies, in a form that JSON can hold."""
        tables: dict[str, dict[str, int]] = {}
        for (table, key), count in sorted(self.tallies.items()):
            tables.setdefault(table, {})[key] = count
        return tables
