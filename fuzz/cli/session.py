"""What `run` and `check` share: set up triage, show progress, keep the record, and give the exit status."""

from __future__ import annotations

import contextlib
import os
import signal
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from iseldiff.fuzz.campaign.guidance import Guidance
from iseldiff.fuzz.campaign.loop import Campaign
from iseldiff.fuzz.cases.store import Store, load_cases
from iseldiff.fuzz.cli.progress import note, progress
from iseldiff.fuzz.cli.results import ResultFiles
from iseldiff.fuzz.cli.statuses import FINDINGS, INCOMPLETE, INTERNAL_ERROR, SIGNALLED
from iseldiff.fuzz.cli.summary import summary
from iseldiff.fuzz.profile import Profile
from iseldiff.fuzz.records.record import FunctionStatus, Record, UnconfirmedRecord
from iseldiff.fuzz.titles import title_of
from iseldiff.fuzz.triage.confirmation import NOT_ALONE
from iseldiff.fuzz.triage.faults import Group
from iseldiff.fuzz.triage.queue import Triage
from iseldiff.oracles.checks.base import MISMATCH
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.toolchain import toolchain_for
from iseldiff.oracles.wording import plural

SAVE_EVERY = 5.0  # seconds; a run that is killed leaves a record no older than this


def open_triage(out: Path, known: Sequence[Path], profile: Profile, thrifty: bool) -> Triage:
    nearest = next(each for each in (out, *out.absolute().parents) if each.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"--out {out}: {nearest} is not a folder that can be written to")
    accepted = load_cases(known)
    triage = Triage(Store(out), accepted.cases, profile.max_mismatches, thrifty)
    triage.faults.min_relevance, triage.mismatches_fail = profile.min_relevance, MISMATCH in profile.fail_on
    for message in accepted.damaged + triage.damaged:
        note(f"warning: {message}")
    return triage


def run_session(
    campaign: Campaign,
    record: Record,
    profile: Profile,
    total: int | None,
    as_json: bool,
    files: ResultFiles,
    guidance: Guidance | None = None,
    statuses: Callable[[], list[FunctionStatus]] = list,
    min_executed: float = 0,
    verbose: bool = False,
) -> int:
    """`total` is the number of functions to come, if that is known."""
    triage, counts, folder = campaign.triage, campaign.counts, campaign.triage.store.folder
    record.min_relevance = profile.min_relevance
    if profile.baseline:
        record.baseline = str(baseline := toolchain_for(profile.baseline).build)
        if baseline.has_assertions != record.assertions:
            note("warning: only one build has assertions, so a crash that is called new or fixed may be neither")

    def keep(groups: list[Group]) -> None:
        if guidance:
            guidance.describe(record)
        record.errors, record.stopped_by = campaign.errors, campaign.stopped_by
        record.troubles = campaign.troubles
        record.batch_seconds = round(campaign.batch_seconds, 2)
        record.reduction_seconds = round(campaign.reduction_seconds, 2)
        record.unchecked = total - counts.functions if total and not campaign.seconds else 0
        record.unconfirmed = [UnconfirmedRecord.of(*each, profile.fail_on) for each in campaign.unconfirmed]
        record.update(campaign.elapsed, counts, groups, profile.fail_on)
        if record.command == "run" or folder.exists():  # a check that finds nothing leaves nothing
            record.save(folder)

    def tick() -> None:
        found = [group for group in triage.faults.groups if group.hits]
        faults = sum(group.case.is_fault for group in found)
        done = max(
            counts.functions / total if total else 0, campaign.elapsed / campaign.seconds if campaign.seconds else 0
        )
        rate = counts.checks / campaign.elapsed
        show(done, f"{plural(counts.functions, 'function')}, {rate:,.0f} checks/s, {plural(faults, 'finding')}")
        if campaign.elapsed - record.seconds >= SAVE_EVERY:
            keep(found)

    def announce(group: Group) -> None:
        if group.case.is_fault and record.command == "run":
            case, status = group.case, "known" if group.known else group.case.label or "found"
            note(f"{status} [{case.relevance or 'not graded'}] {title_of(case)} ({' '.join(case.configuration[:2])})")

    with progress() as show:
        groups = campaign.run(tick, announce)
    record.statuses = statuses()
    counts.skipped += Counter({NOT_ALONE: triage.dropped})
    if record.command == "run" and not (groups or campaign.stopped_by or campaign.errors or campaign.troubles):
        campaign.troubles += _why_nothing_was_checked(campaign, record.llvm)
    if guidance and not campaign.stopped_by:
        campaign.troubles += guidance.shortfalls()
    if counts.executed < min_executed * counts.checks:
        share = f"{counts.executed:,} of {plural(counts.checks, 'check')} ({counts.executed / counts.checks:.1%})"
        campaign.troubles.append(f"only {share} were executed, and --min-executed asks for {100 * min_executed:g}%")
    with contextlib.suppress(OSError):  # a full disk must not cost the summary too
        keep(groups)
    try:
        print(record.model_dump_json(indent=1) if as_json else summary(record, profile.llvm, verbose), flush=True)
    finally:
        files.write_record(record)
    for shortfall in record.shortfalls:
        note(f"error: {shortfall}")
    return _exit_status(record)


def _why_nothing_was_checked(campaign: Campaign, llvm: str) -> list[str]:
    counts = campaign.counts
    if counts.compiled:
        return []
    late = f"no batch came back from {llvm} in {campaign.elapsed:.0f} s; it has stalled, or the time is too short"
    return [f"nothing was checked: {next((reason for reason, _ in counts.skipped.most_common()), late)}"]


def _exit_status(record: Record) -> int:
    signalled = signal.Signals.__members__.get(record.stopped_by)
    if record.errors:
        return INTERNAL_ERROR
    if record.troubles or (record.stopped_by and not signalled):
        return INCOMPLETE
    if record.failing:
        return FINDINGS
    return SIGNALLED + signalled if signalled else INCOMPLETE if record.unchecked else 0
