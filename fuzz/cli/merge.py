"""`iseldiff merge`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from iseldiff.fuzz.cases.store import CASES, CORPUS, PENDING
from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.cli.results import ResultFiles
from iseldiff.fuzz.cli.statuses import BAD_INPUT
from iseldiff.fuzz.cli.summary import summary
from iseldiff.fuzz.records.merge import merge
from iseldiff.fuzz.records.totals import add_up, load_records, require_run_folder
from iseldiff.oracles.wording import plural


def merge_command(
    folders: Sequence[Path], out: Path, junit: Path | None, markdown: Path | None, verbose: bool, as_json: bool
) -> int:
    for folder in folders:
        require_run_folder(folder)
    damaged = merge(folders, out)
    records = list(load_records(out, []).values())
    total = add_up(records, out)
    for message in damaged:
        note(f"error: {message}")
    cases, pending, corpus = (len(list((out / part).glob("*.ll"))) for part in (CASES, PENDING, CORPUS))
    note(f"{out}: {plural(len(records), 'run')}, {plural(cases, 'case')}, {pending} pending, {corpus:,} in the corpus")
    print(total.model_dump_json(indent=1) if as_json else summary(total, verbose=verbose))
    ResultFiles(junit, markdown).write_record(total)
    return BAD_INPUT if damaged else 0
