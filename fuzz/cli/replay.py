"""`iseldiff replay`."""

from __future__ import annotations

import json
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.evidence import in_full
from iseldiff.fuzz.cases.store import load_cases
from iseldiff.fuzz.cli.progress import note, progress
from iseldiff.fuzz.cli.results import ResultFiles
from iseldiff.fuzz.cli.statuses import BAD_INPUT, FINDINGS, INCOMPLETE, SIGNALLED
from iseldiff.fuzz.markup import printable
from iseldiff.fuzz.profile import Profile, from_options
from iseldiff.fuzz.report.sheet import Sheet, SheetRow
from iseldiff.fuzz.triage.replay import Replay, replay, update_file
from iseldiff.fuzz.workers.pool import InlinePool, ProcessPool, usable_cores
from iseldiff.fuzz.workers.signals import Interrupted
from iseldiff.oracles.errors import InputError, MachineError
from iseldiff.oracles.toolchain import toolchain_for
from iseldiff.oracles.wording import plural, shortened

CASES_TO_A_BATCH = 50
GIT_GOOD, GIT_BAD, GIT_SKIP, GIT_ABORT = 0, 1, 125, 128


class _Outcome(NamedTuple):
    results: dict[Path, Replay]  # of the cases that were replayed
    stopped: Interrupted | MachineError | None  # what kept the rest from it


def replay_command(
    paths: Sequence[Path],
    update: bool,
    git_bisect: bool,
    junit: Path | None,
    markdown: Path | None,
    as_json: bool,
    **given: Any,
) -> int:
    if git_bisect and update:
        raise InputError("--update and --git-bisect do not go together")
    if update and Path("-") in paths:
        raise InputError("--update needs a file, and not standard input")
    if git_bisect:
        return _for_git_bisect(paths, as_json, ResultFiles(junit, markdown), given)
    settings, (cases, damaged) = from_options(given), load_cases(paths)
    results, stopped = _replay_and_tell(cases, damaged, settings, as_json, ResultFiles(junit, markdown))
    differs = not update and not all(each.as_recorded for each in results.values())
    if isinstance(stopped, Interrupted):
        return FINDINGS if differs else SIGNALLED + stopped.number
    if stopped:
        return INCOMPLETE
    for path, case in cases.items() if update else ():
        if update_file(toolchain_for(settings.llvm), path, case, results[path]):
            note(f"updated {path}")
    return BAD_INPUT if damaged else FINDINGS if differs else 0


def _for_git_bisect(paths: Sequence[Path], as_json: bool, files: ResultFiles, given: dict[str, Any]) -> int:
    """Git takes every status from 1 to 127 but 125 for a bad commit, so no error may end in our usual 2 or 3."""
    try:
        settings, (cases, damaged) = from_options(given), load_cases(paths)
        if damaged or not cases:
            raise InputError(damaged[0] if damaged else "no case to replay")
    except InputError as error:  # no other commit would do better
        note(f"error: {error}")
        return GIT_ABORT
    try:
        results, stopped = _replay_and_tell(cases, [], settings, as_json, files)
    except Exception as error:  # such as a commit that does not build
        note(f"error: {error}")
        return GIT_SKIP
    if stopped:
        return SIGNALLED + stopped.number if isinstance(stopped, Interrupted) else GIT_SKIP
    statuses = {result.status for result in results.values()}
    return GIT_BAD if "reproduces" in statuses else GIT_GOOD if statuses == {"fixed"} else GIT_SKIP


def _replay_and_tell(
    cases: Mapping[Path, Case], damaged: list[str], settings: Profile, as_json: bool, files: ResultFiles
) -> _Outcome:
    started, build = time.monotonic(), toolchain_for(settings.llvm).build
    results, stopped = outcome = _replay_all(cases, settings.llvm, settings.jobs or usable_cores())
    unchecked = [str(path) for path in cases if path not in results]
    statuses = Counter(result.status for result in results.values()) + Counter(
        damaged=len(damaged), unchecked=len(unchecked)
    )
    counts = ", ".join(f"{count} {status}" for status, count in statuses.items())
    total = f"{plural(statuses.total(), 'case')} on {build}{': ' * bool(counts)}{counts}."
    stops = [f"stopped by {stopped}" if isinstance(stopped, Interrupted) else str(stopped)] * bool(stopped)
    for message in damaged + stops:
        note(f"error: {message}")
    if as_json:
        listed = [
            {"id": cases[path].id, "status": result.status, "path": str(path), "detail": result.detail}
            for path, result in results.items()
        ]
        rest = {"damaged": damaged, "unchecked": unchecked, "stopped_by": str(stopped or ""), "llvm": str(build)}
        print(json.dumps({"cases": listed, **rest}, indent=1))
    else:
        for path, result in results.items():
            print(printable(f"{result.status:<10}  {path}  {shortened(result.detail, 160)}".rstrip()))
        print(total)
    if any(files):
        rows = [_row(path, cases[path], result) for path, result in results.items()]
        rows += [SheetRow(message.partition(": ")[0], "error", "damaged", message) for message in damaged]
        rows += [
            SheetRow("replay", "error", "stopped", f"{each}; {plural(len(unchecked), 'case')} not checked")
            for each in stops
        ]
        files.write(Sheet("iseldiff replay", [total], rows, time.monotonic() - started))
    return outcome


def _row(path: Path, case: Case, result: Replay) -> SheetRow:
    if result.as_recorded:
        return SheetRow(str(path), "skipped" if result.status == "skipped" else "passed", result.status, result.detail)
    return SheetRow(str(path), "failure", result.status, result.detail or f"recorded as {case.status}", in_full(case))


def _replay_all(cases: Mapping[Path, Case], llvm: str, jobs: int) -> _Outcome:
    order = sorted(cases, key=lambda path: (cases[path].check, cases[path].configuration))
    batches = [order[start : start + CASES_TO_A_BATCH] for start in range(0, len(order), CASES_TO_A_BATCH)]
    pool = ProcessPool(jobs) if jobs > 1 and len(batches) > 2 else InlinePool()
    results: dict[Path, Replay] = {}
    stopped = None
    try:
        with progress() as show:
            futures = (pool.submit(partial(_replay, llvm, [cases[path] for path in batch])) for batch in batches)
            # Work in this process is done as it is submitted, and its results must not wait for the rest.
            for batch, future in zip(batches, futures if isinstance(pool, InlinePool) else list(futures)):
                results.update(zip(batch, future.result()))
                show(len(results) / len(cases), plural(len(results), "case"))
    except (Interrupted, MachineError) as error:
        stopped = error
    finally:
        pool.close()
    return _Outcome({path: results[path] for path in cases if path in results}, stopped)


def _replay(llvm: str, cases: Sequence[Case]) -> list[Replay]:
    return replay(toolchain_for(llvm), cases)
