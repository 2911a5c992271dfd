"""The batches of `check`: the user's own functions, under every configuration that their files mean."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from iseldiff.fuzz.campaign.confirmation import Unconfirmed, confirm, crashes_in_company
from iseldiff.fuzz.campaign.record import FunctionStatus
from iseldiff.fuzz.campaign.steering import Hazard
from iseldiff.fuzz.campaign.units import Batch, Builds, Survey, Suspect, bench_for, fewest
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.given.settings import Setting
from iseldiff.fuzz.mangling import demangle
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import QUICK_ROWS, THOROUGH_ROWS, Subject, Trial
from iseldiff.oracles.examine import examine, misprint
from iseldiff.oracles.execution.runner import cpu_and_features

FUNCTIONS_TO_A_BATCH, INSTRUCTIONS_TO_A_BATCH = 32, 600
MAX_INSTRUCTIONS = 20_000  # in one function
MAX_THOROUGH_LANES = 20_000  # the interpreter keeps every lane of every result for every input
MISPRINTED = "not compiled: an internal error of iseldiff"


@dataclass
class GivenSurvey(Survey):
    statuses: list[FunctionStatus] = field(default_factory=list)


class GivenBatch(NamedTuple):
    llvm: Builds
    file: str
    functions: Sequence[Function]
    settings: Sequence[Setting]
    checks: tuple[str, ...]
    number: int = 0  # its place in the file

    def run(self) -> Survey:
        gc.collect(1)  # the last batch's interpreters are cycles, which hold much memory in few objects
        bench, survey = bench_for(self.llvm), GivenSurvey()
        survey.counts.functions = len(self.functions)
        subjects: dict[tuple[str, tuple[str, ...]], Subject] = {}  # the same function is interpreted only once
        for setting in self.settings:
            own = [
                subjects.setdefault((each.name, each.attributes), Subject(each, _rows_for(each)))
                for each in map(setting.adapted, self.functions)
            ]
            fitting = [each for each in own if each.function.size <= MAX_INSTRUCTIONS]
            examined = examine(bench, fitting, setting.configuration, self.checks)
            survey.unconfirmed += crashes_in_company(bench, examined, self.file)
            in_turn = iter(examined)
            for original, subject in zip(self.functions, own):
                trial = next(in_turn) if original.size <= MAX_INSTRUCTIONS else _too_large(subject, setting)
                _excuse_crashes(trial, original, setting)
                if complaint := misprint(bench, trial):
                    survey.errors.append(f"{self.file}: {complaint}")
                    trial.skipped = [MISPRINTED]
                found = confirm(bench, trial, examined, f"{self.file}: @{original.name}") if trial.findings else None
                if isinstance(found, Unconfirmed):
                    survey.unconfirmed.append(found)
                elif found:
                    survey.suspects.append(Suspect(found, checks=self.checks, is_fresh=True))
                survey.statuses.append(self._status(trial, setting, isinstance(found, Case)))
                survey.counts.count([trial])
        survey.suspects = fewest(survey.suspects)
        return survey

    def unchecked(self) -> list[FunctionStatus]:
        return [
            FunctionStatus(
                file=self.file,
                function=function.name.strip('"'),
                configuration=str(setting.configuration),
                source=setting.source,
                status="unchecked",
            )
            for setting in self.settings
            for function in self.functions
        ]

    def _status(self, trial: Trial, setting: Setting, has_finding: bool) -> FunctionStatus:
        stage = "not executed: " if trial.compiled else "not compiled: "
        reasons = [each.removeprefix(stage) for each in trial.skipped if each.startswith(stage)]
        reasons.append("the check 'execution' is off" if trial.compiled else "LLVM crashed")
        cpu, features = cpu_and_features(trial.function, trial.configuration._replace(features=""))
        in_effect = trial.configuration._replace(cpu=cpu, features=",".join(features) or trial.configuration.features)
        finding = trial.findings[0] if has_finding else None
        return FunctionStatus(
            file=self.file,
            function=trial.function.name.strip('"'),
            configuration=str(in_effect),
            source=setting.source + ", with function attributes" * (in_effect != trial.configuration),
            status="executed" if trial.executed else "compiled only" if trial.compiled else "skipped",
            reason="" if trial.executed else reasons[0],
            verdict=finding.verdict if finding else "",
            label=finding.label if finding else "",
            demangled=demangle(trial.function.name),
            blocks=len(trial.function.blocks),
            reached=trial.reached,
        )


def _rows_for(function: Function) -> int:
    lanes = sum(each.type.lanes or 1 for each in function.instructions())
    return THOROUGH_ROWS if lanes <= MAX_THOROUGH_LANES else QUICK_ROWS


def _too_large(subject: Subject, setting: Setting) -> Trial:
    return Trial(subject, setting.configuration, skipped=[f"not compiled: more than {MAX_INSTRUCTIONS:,} instructions"])


def _excuse_crashes(trial: Trial, original: Function, setting: Setting) -> None:
    """A crash may come of our not compiling the function as it was meant. Not so if the other build compiles it."""
    crashes = [each for each in trial.findings if each.verdict == "crash"]
    if not crashes or any(each and each.compiled for each in (trial, trial.baseline)):
        return
    if doubt := setting.doubt_about(original, print_module([original])):
        trial.findings = [each for each in trial.findings if each.verdict != "crash"]
        trial.skipped.append(f"not compiled: LLVM stopped, but {doubt}")


def batches_of(whole: GivenBatch) -> Iterator[GivenBatch]:
    start = size = 0
    for end, function in enumerate(whole.functions, 1):
        size += function.size
        if size >= INSTRUCTIONS_TO_A_BATCH or end in (start + FUNCTIONS_TO_A_BATCH, len(whole.functions)):
            yield whole._replace(functions=whole.functions[start:end], number=start)
            start, size = end, 0


class Inspection:
    def __init__(self, batches: Sequence[GivenBatch]) -> None:
        self._batches, self._to_come = batches, iter(batches)
        self._statuses: dict[tuple[str, int], list[FunctionStatus]] = {}

    def next_batch(self, hazards: Sequence[Hazard]) -> Batch | None:
        return next(self._to_come, None)

    def learn(self, batch: Batch, survey: Survey) -> None:
        assert isinstance(batch, GivenBatch) and isinstance(survey, GivenSurvey)
        self._statuses[batch.file, batch.number] = survey.statuses

    def statuses(self) -> list[FunctionStatus]:
        """Of every function, in an order that does not depend on which worker was quicker."""
        return [
            status
            for batch in sorted(self._batches, key=lambda each: (each.file, each.number))
            for status in self._statuses.get((batch.file, batch.number)) or batch.unchecked()
        ]
