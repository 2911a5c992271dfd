"""Shuffles: their comments on x86-64, and the lookup in two tables on AArch64."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from iseldiff.oracles.checks.base import SELECTION, Check, CheckResult, Tallies, Trial
from iseldiff.oracles.checks.shuffles import comments, lookups
from iseldiff.oracles.checks.shuffles.outcomes import AGREES, LOOKUPS, NAME, RAN, TABLE
from iseldiff.oracles.checks.summaries import grouped
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.toolchain import Toolchain


class Shuffles(Check):
    name = NAME
    headline = "in a run"

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return configuration.target == "x86_64" or configuration == Configuration("aarch64")

    def run(self, toolchain: Toolchain, trials: Sequence[Trial]) -> Sequence[CheckResult | None]:
        return comments.check(toolchain, trials) if _has_comments(trials[0]) else list(map(lookups.judge, trials))

    def last_pass(self, configuration: Configuration) -> str:
        return "" if configuration.target == "x86_64" else SELECTION

    def llvm_is_unchanged(self, evidence: Mapping[str, Any], trial: Trial) -> bool:
        return (comments.llvm_is_unchanged if _has_comments(trial) else lookups.llvm_is_unchanged)(evidence, trial)

    def explain(self, toolchain: Toolchain, trial: Trial) -> str:
        return (comments.explain if _has_comments(trial) else lookups.explain)(toolchain, trial)

    def summarize(self, tallies: Tallies) -> list[str]:
        lines = []
        for subject, counts in sorted(grouped(tallies, TABLE).items()):
            ran, agreeing = counts.pop(RAN, 0), counts.pop(AGREES, 0)
            total = agreeing + counts.total()
            parts = [f"{agreeing:,} of {total:,} {AGREES} ({agreeing / total:.2%})"]
            parts += [f"{count:,} {outcome}" for outcome, count in counts.most_common()]
            lines.append(f"{subject}: {', '.join(parts)}{f'; {ran:,} run on this CPU' * (subject != LOOKUPS)}.")
        return lines


def _has_comments(trial: Trial) -> bool:
    return trial.configuration.target == "x86_64"
