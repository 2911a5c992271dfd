"""`iseldiff check`."""

from __future__ import annotations

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from iseldiff.fuzz.campaign.inspection import GivenBatch, Inspection, batches_of
from iseldiff.fuzz.campaign.loop import Campaign
from iseldiff.fuzz.campaign.plan import matrices
from iseldiff.fuzz.campaign.pool import InlinePool, ProcessPool, usable_cores
from iseldiff.fuzz.campaign.record import Record
from iseldiff.fuzz.campaign.units import bench_for
from iseldiff.fuzz.cli.conduct import conduct, open_triage
from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.cli.results import ResultFiles
from iseldiff.fuzz.files import find_files
from iseldiff.fuzz.profile import from_options
from iseldiff.fuzz.reading import read_file

WORTH_A_POOL = 200  # functions


def check_command(
    files: Sequence[Path],
    out: Path,
    known: Sequence[Path],
    prove: bool,
    junit: Path | None,
    markdown: Path | None,
    as_json: bool,
    **given: Any,
) -> int:
    started, settings = time.time(), from_options(given)
    triage = open_triage(out, known, settings, thrifty=False)
    bench = bench_for(settings.llvm)
    wanted = matrices(settings, "target" in settings.model_fields_set, bench.compiler, note)
    configurations = [each for matrix in wanted for each in matrix.every()]
    checks = (*settings.checks, *["prove"] * prove)
    batches = [
        batch
        for path in find_files(files, (".ll", ".bc"))
        for batch in batches_of(
            GivenBatch(settings.llvm, str(path), read_file(path, bench.build), configurations, checks)
        )
    ]
    record = Record(
        command="check",
        llvm=str(bench.build),
        assertions=bench.build.has_assertions,
        configurations=list(map(str, wanted)),
    )
    note(f"checking under {'; '.join(record.configurations)}")
    total, jobs = sum(len(batch.functions) for batch in batches), settings.jobs or usable_cores()
    pool = ProcessPool(jobs) if jobs > 1 and total >= WORTH_A_POOL else InlinePool()
    campaign = Campaign(Inspection(batches), triage, pool, settings.llvm, started=started)
    return conduct(campaign, record, settings, total, as_json, ResultFiles(junit, markdown))
