"""Read the records of a folder's runs, and add them up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pydantic import ValidationError

from iseldiff.fuzz.cases import relevance
from iseldiff.fuzz.cases.store import CASES, CORPUS, PENDING, RUNS
from iseldiff.fuzz.files import read_text
from iseldiff.fuzz.records.record import FORMAT, FindingRecord, Record
from iseldiff.oracles.checks.base import VERDICTS
from iseldiff.oracles.checks.baseline import NEW
from iseldiff.oracles.errors import InputError


def require_run_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if not any((folder / part).is_dir() for part in (CASES, PENDING, CORPUS, RUNS)):
        raise InputError(f"{folder}: not the --out folder of a run: it has neither {CASES}/ nor {RUNS}/")


def load_records(folder: Path, damaged: list[str]) -> dict[str, Record]:
    """By file name, oldest first. A message is added to `damaged` for each file that cannot be read."""
    records = {}
    for path in sorted((folder / RUNS).glob("*.json")):
        try:
            record = Record.model_validate_json(read_text(path))
            if record.format > FORMAT:
                raise InputError(f"{path}: record format {record.format} is newer than this iseldiff reads ({FORMAT})")
            if any(each.verdict not in VERDICTS for each in record.findings):
                raise InputError(f"{path}: damaged record: a finding has an unknown verdict")
            records[path.name] = record
        except ValidationError as error:
            damaged.append(f"{path}: damaged record: {error.errors()[0]['msg']}")
        except InputError as error:
            damaged.append(str(error))
    return records


def add_up(records: Sequence[Record], folder: Path) -> Record:
    """The runs as if they were one. Coverage is the most that any of them reached."""
    kinds = dict.fromkeys(kind for record in records for kind in record.coverage)
    tables = dict.fromkeys(table for record in records for table in record.tables)
    findings = (each for record in records for each in record.findings)
    unseen = Record(command="merge", llvm="", assertions=True, configurations=[])
    seen = max([unseen, *records][::-1], key=lambda each: (bool(each.block_map), bool(each.no_blocks)))  # the latest
    return Record(
        id="total",
        command="merge",
        llvm=", ".join(dict.fromkeys(record.llvm for record in records)) or "no LLVM",
        baseline=", ".join(dict.fromkeys(record.baseline for record in records if record.baseline)),
        min_relevance=max((each.min_relevance for each in records), key=relevance.rank, default=relevance.LEVELS[-1]),
        assertions=all(record.assertions for record in records),
        configurations=list(dict.fromkeys(each for record in records for each in record.configurations)),
        seconds=round(sum(record.seconds for record in records), 2),
        batch_seconds=round(sum(record.batch_seconds for record in records), 2),
        reduction_seconds=round(sum(record.reduction_seconds for record in records), 2),
        functions=sum(record.functions for record in records),
        unchecked=sum(record.unchecked for record in records),
        instructions=sum(record.instructions for record in records),
        checks=sum(record.checks for record in records),
        executed=sum(record.executed for record in records),
        skipped=_sum(record.skipped for record in records),
        # What has left pending/ has been reduced since, and a later record has it.
        findings=joined(
            each for each in findings if each.reduced or (folder / PENDING / Path(each.path).name).exists()
        ),
        unconfirmed=[each for record in records for each in record.unconfirmed],
        troubles=[trouble for record in records for trouble in record.troubles],
        errors=[error for record in records for error in record.errors],
        coverage={kind: max(record.coverage.get(kind, 0) for record in records) for kind in kinds},
        block_map=seen.block_map,
        blocks_in_all=seen.blocks_in_all,
        no_blocks=seen.no_blocks,
        tables={table: _sum(record.tables.get(table, {}) for record in records) for table in tables},
    )


def joined(findings: Iterable[FindingRecord]) -> list[FindingRecord]:
    """One for each id, with the sum of its hits. The latest record is kept, unless an earlier one is more pressing."""
    latest: dict[str, FindingRecord] = {}
    for each in findings:
        earlier = latest.get(each.id)
        is_hidden = earlier and earlier.label == NEW and each.label not in ("", NEW)  # by a lookalike that is shared
        is_outranked = (
            earlier
            and (earlier.known, earlier.label) == (each.known, each.label)
            and relevance.rank(earlier.relevance) < relevance.rank(each.relevance)
        )
        kept = earlier if earlier and (is_hidden or is_outranked or (earlier.reduced and not each.reduced)) else each
        latest[each.id] = kept.model_copy(update={"hits": each.hits + (earlier.hits if earlier else 0)})
    return sorted(latest.values(), key=FindingRecord.rank)


def _sum(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for each in counts:
        total.update(each)
    return dict(total.most_common())
