"""The batches of `check`: the user's own functions, under every configuration that their files mean."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from iseldiff.fuzz.batches.base import Batch, BatchResult
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.mangling import demangle
from iseldiff.fuzz.records.record import FunctionStatus
from iseldiff.fuzz.triage.confirmation import Unconfirmed, confirm, crashes_in_company
from iseldiff.fuzz.triage.hazards import Hazard
from iseldiff.fuzz.triage.unreduced import Unreduced
from iseldiff.fuzz.user_ir.settings import Setting
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import QUICK_ROWS, THOROUGH_ROWS, Subject, Trial
from iseldiff.oracles.examine import examine, misprint
from iseldiff.oracles.execution.runner import cpu_and_features
from iseldiff.oracles.toolchain import Builds, toolchain_for

FUNCTIONS_TO_A_BATCH, INSTRUCTIONS_TO_A_BATCH = 32, 600
MAX_INSTRUCTIONS = 20_000  # in one function
MAX_THOROUGH_LANES = 20_000  # the interpreter keeps every lane of every result for every input
MISPRINTED = "not compiled: an internal error of iseldiff"


@dataclass
class UserBatchResult(BatchResult):
    statuses: list[FunctionStatus] = field(default_factory=list)


class UserFunction(NamedTuple):
    file: str
    function: Function


class UserBatch(NamedTuple):
    llvm: Builds
    functions: Sequence[UserFunction]
    settings: Sequence[Setting]
    checks: tuple[str, ...]
    number: int = 0

    def run(self) -> BatchResult:
        toolchain, result = toolchain_for(self.llvm), UserBatchResult()
        result.counts.functions = len(self.functions)
        subjects: dict[tuple[int, tuple[str, ...]], Subject] = {}  # the same function is interpreted only once
        for setting in self.settings:
            own = [
                subjects.setdefault((index, each.attributes), Subject(each, _rows_for(each)))
                for index, each in enumerate(setting.adapted(given.function) for given in self.functions)
            ]
            fitting = [each for each in own if each.function.size <= MAX_INSTRUCTIONS]
            examined = examine(toolchain, fitting, setting.configuration, self.checks)
            files = ", ".join(dict.fromkeys(each.file for each in self.functions))
            result.unconfirmed += crashes_in_company(toolchain, examined, files)
            in_turn = iter(examined)
            for (file, original), subject in zip(self.functions, own):
                trial = next(in_turn) if original.size <= MAX_INSTRUCTIONS else _too_large(subject, setting)
                _excuse_crashes(trial, original, setting)
                if complaint := misprint(toolchain, trial):
                    result.errors.append(f"{file}: {complaint}")
                    trial.skipped = [MISPRINTED]
                found = confirm(toolchain, trial, examined, f"{file}: @{original.name}") if trial.findings else None
                if isinstance(found, Unconfirmed):
                    result.unconfirmed.append(found)
                elif found:
                    result.unreduced.append(Unreduced(found, checks=self.checks, is_fresh=True))
                result.statuses.append(_status(file, trial, setting, isinstance(found, Case)))
                result.counts.count([trial])
        return result

    def unchecked(self) -> list[FunctionStatus]:
        return [
            FunctionStatus(
                file=file,
                function=function.name.strip('"'),
                configuration=str(setting.configuration),
                source=setting.source,
                status="unchecked",
            )
            for setting in self.settings
            for file, function in self.functions
        ]


def _status(file: str, trial: Trial, setting: Setting, has_finding: bool) -> FunctionStatus:
    stage = "not executed: " if trial.compiled else "not compiled: "
    reasons = [each.removeprefix(stage) for each in trial.skipped if each.startswith(stage)]
    reasons.append("the check 'execution' is off" if trial.compiled else "LLVM crashed")
    cpu, features = cpu_and_features(trial.function, trial.configuration._replace(features=""))
    in_effect = trial.configuration._replace(cpu=cpu, features=",".join(features) or trial.configuration.features)
    finding = trial.findings[0] if has_finding else None
    return FunctionStatus(
        file=file,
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


def batches_of(
    template: UserBatch, files: Iterable[tuple[Sequence[UserFunction], Sequence[Setting]]]
) -> list[UserBatch]:
    """Files that are compiled alike share their batches, since a module of one small function costs as much as ten."""
    alike = defaultdict[tuple[Setting, ...], list[UserFunction]](list)
    for functions, settings in files:
        alike[tuple(each._replace(line=0) for each in settings)] += functions
    pieces = ((piece, settings) for settings, functions in alike.items() for piece in _pieces(functions))
    return [
        template._replace(functions=piece, settings=settings, number=number)
        for number, (piece, settings) in enumerate(pieces)
    ]


def _pieces(functions: Sequence[UserFunction]) -> Iterator[Sequence[UserFunction]]:
    start = size = 0
    for end, (_, function) in enumerate(functions, 1):
        size += function.size
        if size >= INSTRUCTIONS_TO_A_BATCH or end in (start + FUNCTIONS_TO_A_BATCH, len(functions)):
            yield functions[start:end]
            start, size = end, 0


class UserBatches:
    def __init__(self, batches: Sequence[UserBatch]) -> None:
        self._batches, self._to_come = batches, iter(batches)
        self._statuses: dict[int, list[FunctionStatus]] = {}

    def next_batch(self, hazards: Sequence[Hazard]) -> Batch | None:
        return next(self._to_come, None)

    def learn(self, batch: Batch, result: BatchResult) -> None:
        assert isinstance(batch, UserBatch) and isinstance(result, UserBatchResult)
        self._statuses[batch.number] = result.statuses

    def statuses(self) -> list[FunctionStatus]:
        """Of every function, in an order that does not depend on which worker was quicker."""
        every = (status for batch in self._batches for status in self._statuses.get(batch.number) or batch.unchecked())
        return sorted(every, key=lambda each: each.file)
