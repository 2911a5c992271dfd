"""`iseldiff replay`."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from iseldiff.fuzz.campaign.pool import InlinePool, ProcessPool, usable_cores
from iseldiff.fuzz.campaign.units import bench_for
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.replay import Replay, replay
from iseldiff.fuzz.cases.store import load_cases
from iseldiff.fuzz.cli import BAD_INPUT, FINDINGS
from iseldiff.fuzz.cli.progress import note, progress
from iseldiff.fuzz.cli.summary import plural
from iseldiff.fuzz.profile import from_options

CASES_TO_A_BATCH = 50


def replay_command(paths: Sequence[Path], as_json: bool, **given: Any) -> int:
    settings = from_options(given)
    cases, damaged = load_cases(paths)
    build = bench_for(settings.llvm).build
    results = dict(zip(cases, replay_all(list(cases.values()), settings.llvm, settings.jobs or usable_cores())))
    for message in damaged:
        note(f"error: {message}")
    if as_json:
        listed = [
            {"id": cases[path].id, "status": result.status, "path": str(path), "detail": result.detail}
            for path, result in results.items()
        ]
        print(json.dumps({"cases": listed, "damaged": damaged, "llvm": str(build)}, indent=1))
    else:
        for path, result in results.items():
            print(f"{result.status:<10}  {path}  {result.detail[:160]}".rstrip())
        statuses = Counter(result.status for result in results.values())
        counts = [f"{count} {status}" for status, count in statuses.items()] + [f"{len(damaged)} damaged"] * bool(
            damaged
        )
        print(f"{plural(len(cases) + len(damaged), 'case')} on {build}{': ' * bool(counts)}{', '.join(counts)}.")
    return BAD_INPUT if damaged else 0 if all(result.as_recorded for result in results.values()) else FINDINGS


def replay_all(cases: Sequence[Case], llvm: str, jobs: int) -> list[Replay]:
    order = sorted(range(len(cases)), key=lambda index: (cases[index].check, cases[index].configuration))
    batches = [order[start : start + CASES_TO_A_BATCH] for start in range(0, len(order), CASES_TO_A_BATCH)]
    pool = ProcessPool(jobs) if jobs > 1 and len(batches) > 2 else InlinePool()
    results: dict[int, Replay] = {}
    try:
        with progress() as show:
            futures = [pool.submit(partial(_replay, llvm, [cases[index] for index in batch])) for batch in batches]
            for batch, future in zip(batches, futures):
                results.update(zip(batch, future.result()))
                show(len(results) / len(cases), plural(len(results), "case"))
    finally:
        pool.close()
    return [results[index] for index in range(len(cases))]


def _replay(llvm: str, cases: Sequence[Case]) -> list[Replay]:
    return replay(bench_for(llvm), cases)
