"""What a run leaves under runs/: one JSON object, which is also what `--json` prints."""

from __future__ import annotations

import uuid
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel, Field

from iseldiff.fuzz.cases import relevance
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.store import RUNS
from iseldiff.fuzz.files import write_atomically
from iseldiff.fuzz.records.counts import Counts
from iseldiff.fuzz.titles import title_of
from iseldiff.fuzz.triage.confirmation import Unconfirmed
from iseldiff.fuzz.triage.faults import Group
from iseldiff.oracles.checks.base import MISMATCH, VERDICTS, Tallies
from iseldiff.oracles.checks.baseline import CHANGED, FIXED, SHARED

FORMAT = 1
MAX_SAMPLES = 400
UNSAVED = Path()  # stands for the path of a finding that could not be written


class FindingRecord(BaseModel):
    id: str
    verdict: str
    target: str
    selector: str
    signature: str
    path: str  # empty if it could not be saved
    summary: str
    configuration: str
    origin: str
    hits: int
    known: bool
    reduced: bool
    fails: bool  # whether it makes the run fail
    label: str = ""  # against a baseline: new, shared, fixed or changed
    title: str = ""
    input: str = ""  # the arguments of its witness
    relevance: str = ""  # empty until it has been reduced
    because: list[str] = Field(default_factory=list)  # these two as in the case
    unsettled: list[str] = Field(default_factory=list)
    targets: list[str] = Field(default_factory=list)  # on which the fault shows
    suspects: list[str] = Field(default_factory=list)  # as in the case: a lead, and not a verdict
    example: str = ""  # the function, unless it waits for reduction in a file
    diff: str = ""  # of changed code: what each build selects

    @property
    def is_fault(self) -> bool:
        return self.verdict != MISMATCH

    def rank(self) -> tuple[bool, bool, int, int, bool, str]:
        """New before known, faults before mismatches, and then the most relevant and the highest verdict first."""
        level, verdict = relevance.rank(self.relevance), VERDICTS.index(self.verdict)
        return self.known, not self.is_fault, level, verdict, bool(self.unsettled), self.id

    @staticmethod
    def of(group: Group, fail_on: tuple[str, ...], min_relevance: str = "") -> FindingRecord:
        case, is_saved = group.case, group.path != UNSAVED
        return FindingRecord(
            id=case.id,
            verdict=case.verdict,
            target=case.configuration.target,
            selector=case.configuration.selector,
            signature=str(case.signature),
            path=str(group.path) if is_saved else "",
            summary=case.summary,
            configuration=str(case.configuration),
            origin=case.origin,
            hits=group.hits,
            known=group.known,
            reduced=group.reduced,
            fails=_fails(case, fail_on) and not group.known and not relevance.is_below(case.relevance, min_relevance),
            label=case.label,
            title=title_of(case),
            input=", ".join(f"{name} = {value}" for name, value in case.evidence.get("arguments", {}).items()),
            relevance=case.relevance,
            because=list(case.because),
            unsettled=list(case.unsettled),
            targets=list(case.targets or [case.configuration.target]),
            suspects=list(case.suspects),
            example=case.ir if group.reduced or not is_saved else "",
            diff=str(case.evidence.get("diff", "")) if case.label == CHANGED else "",
        )


class UnconfirmedRecord(BaseModel):
    """A finding that did not reproduce alone. Its file has the module that it failed in."""

    verdict: str
    signature: str
    summary: str
    reason: str
    configuration: str
    origin: str
    path: str  # empty if it could not be saved
    fails: bool

    @staticmethod
    def of(finding: Unconfirmed, path: Path, fail_on: tuple[str, ...]) -> UnconfirmedRecord:
        case = finding.case
        return UnconfirmedRecord(
            verdict=case.verdict,
            signature=str(case.signature),
            summary=case.summary,
            reason=finding.reason,
            configuration=str(case.configuration),
            origin=case.origin,
            path="" if path == UNSAVED else str(path),
            fails=finding.seen_twice and _fails(case, fail_on),
        )


def _fails(case: Case, fail_on: tuple[str, ...]) -> bool:
    return case.verdict in fail_on and case.label not in (SHARED, FIXED)


class FunctionStatus(BaseModel):
    """One of the user's functions under one configuration."""

    file: str
    function: str
    configuration: str  # as it is in effect
    source: str  # of the configuration
    status: str  # executed, compiled only, skipped or unchecked
    reason: str = ""
    verdict: str = ""  # of its finding, if it has one
    label: str = ""
    demangled: str = ""  # if the name is mangled
    blocks: int = 0
    reached: int = 0  # how many of those the inputs came to


class LeftOut(BaseModel):
    file: str
    reason: str
    broken: bool
    line: int = 0  # of a RUN line, if only that is left out, or a part of it


class Sample(BaseModel):
    seconds: float
    functions: int
    findings: int
    coverage: dict[str, int]  # distinct blocks of LLVM, opcodes, pairs and matcher entries


class AimRecord(BaseModel):
    """What `--aim` named, and how much of that this run has reached."""

    patterns: list[str]
    functions: int
    functions_reached: int
    blocks: int
    blocks_reached: int
    opcodes_reached: list[str]
    through: int  # checks that reached any of it
    executed_through: int

    def __str__(self) -> str:
        functions = f"{self.functions_reached:,} of {self.functions:,} functions"
        reached = [f"{self.blocks_reached:,} of {self.blocks:,} blocks, in {functions}"] if self.blocks else []
        reached += [f"{len(self.opcodes_reached):,} opcodes"] if self.opcodes_reached else []
        through = f"{self.through:,} checks went through it, {self.executed_through:,} of them executed"
        return f"Aimed at {','.join(self.patterns)}: reached {' and '.join(reached) or 'nothing'}; {through}."


class Record(BaseModel):
    format: int = FORMAT
    id: str = Field(default_factory=lambda: f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:6]}")
    command: str  # "run" or "check"
    profile: str = ""
    seed: int | None = None
    shard: str = ""
    llvm: str
    baseline: str = ""
    min_relevance: str = relevance.LEVELS[-1]
    assertions: bool
    configurations: list[str]
    seconds: float = 0
    batch_seconds: float = 0  # that the workers spent on batches, summed
    reduction_seconds: float = 0  # and on recognising, reducing, grading and tracing findings
    stopped_by: str = ""  # a signal, or the reason why the run could not go on
    functions: int = 0
    unchecked: int = 0  # functions that were asked for, and not reached
    instructions: int = 0
    checks: int = 0
    executed: int = 0
    skipped: dict[str, int] = Field(default_factory=dict)
    findings: list[FindingRecord] = Field(default_factory=list)
    unconfirmed: list[UnconfirmedRecord] = Field(default_factory=list)
    errors: list[str] = Field(default_factory=list)  # faults of iseldiff itself
    troubles: list[str] = Field(default_factory=list)  # of the machine, each of which kept some work from being done
    coverage: dict[str, int] = Field(default_factory=dict)
    block_map: str = ""  # the identity of the LLVM whose blocks were seen
    blocks_in_all: int = 0
    no_blocks: str = ""  # why they were not, if they were wanted
    aim: AimRecord | None = None
    tables: dict[str, dict[str, int]] = Field(default_factory=dict)  # what the checks have tallied
    statuses: list[FunctionStatus] = Field(default_factory=list)
    left_out: list[LeftOut] = Field(default_factory=list)
    timeline: list[Sample] = Field(default_factory=list)

    @property
    def tallies(self) -> Tallies:
        return Counter({(table, key): count for table, counts in self.tables.items() for key, count in counts.items()})

    @property
    def failing(self) -> list[str]:
        """The verdict of each finding that makes the run fail."""
        return [each.verdict for each in self.findings if each.fails] + [
            each.verdict for each in self.unconfirmed if each.fails
        ]

    @property
    def shortfalls(self) -> list[str]:
        """Why the run is no pass, whatever it has found."""
        stopped = [f"stopped by {self.stopped_by}" if self.stopped_by.startswith("SIG") else self.stopped_by]
        return list(dict.fromkeys(filter(None, [*self.troubles, *stopped])))

    def update(self, seconds: float, counts: Counts, groups: list[Group], fail_on: tuple[str, ...]) -> None:
        self.seconds, self.functions, self.instructions = round(seconds, 2), counts.functions, counts.instructions
        self.checks, self.executed = counts.checks, counts.executed
        self.skipped, self.tables = dict(counts.skipped.most_common()), counts.tables()
        findings = (FindingRecord.of(group, fail_on, self.min_relevance) for group in groups)
        self.findings = sorted(findings, key=FindingRecord.rank)
        faults = sum(each.is_fault for each in self.findings)
        self.timeline.append(
            Sample(seconds=self.seconds, functions=self.functions, findings=faults, coverage=self.coverage)
        )
        if len(self.timeline) > MAX_SAMPLES:  # every sample moves toward an even spread over the whole run
            gaps = [later.seconds - earlier.seconds for earlier, later in zip(self.timeline, self.timeline[2:])]
            del self.timeline[1 + gaps.index(min(gaps))]

    def save(self, folder: Path) -> None:
        write_atomically(folder / RUNS / f"{self.id}.json", self.model_dump_json(indent=1) + "\n")
