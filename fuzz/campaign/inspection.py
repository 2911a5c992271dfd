"""The batches of `check`: the user's own functions, under every configuration asked for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from iseldiff.fuzz.campaign.steering import Hazard
from iseldiff.fuzz.campaign.units import Batch, Survey, Suspect, bench_for, fewest, suspect_of
from iseldiff.model.ir.function import Function
from iseldiff.oracles.checks.base import THOROUGH_ROWS, Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine

FUNCTIONS_TO_A_BATCH = 32


class GivenBatch(NamedTuple):
    llvm: str
    file: str
    functions: Sequence[Function]
    configurations: Sequence[Configuration]
    checks: tuple[str, ...]

    def run(self) -> Survey:
        bench, survey = bench_for(self.llvm), Survey()
        subjects = [Subject(function, THOROUGH_ROWS) for function in self.functions]
        survey.counts.functions = len(subjects)
        for configuration in self.configurations:
            trials = examine(bench, subjects, configuration, self.checks)
            for trial in trials:
                if trial.findings and (case := suspect_of(bench, trial, f"{self.file}: @{trial.function.name}")):
                    survey.suspects.append(Suspect(case, checks=self.checks))
            survey.counts.count(trials)
        survey.suspects = fewest(survey.suspects)
        return survey


def batches_of(whole: GivenBatch) -> list[GivenBatch]:
    starts = range(0, len(whole.functions), FUNCTIONS_TO_A_BATCH)
    return [whole._replace(functions=whole.functions[start : start + FUNCTIONS_TO_A_BATCH]) for start in starts]


class Inspection:
    def __init__(self, batches: Iterable[GivenBatch]) -> None:
        self.batches = iter(batches)

    def next_batch(self, hazards: Sequence[Hazard]) -> Batch | None:
        return next(self.batches, None)

    def learn(self, batch: Batch, survey: Survey) -> None:
        pass
