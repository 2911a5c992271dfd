"""`--junit` and `--markdown`."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.cases.evidence import in_full
from iseldiff.fuzz.cli.summary import verdict_line
from iseldiff.fuzz.records.record import FindingRecord, LeftOut, Record, UnconfirmedRecord
from iseldiff.fuzz.report.sheet import Sheet, SheetRow
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.wording import plural


class ResultFiles(NamedTuple):
    junit: Path | None = None
    markdown: Path | None = None

    def write(self, sheet: Sheet) -> None:
        for path, text in ((self.junit, sheet.as_junit), (self.markdown, sheet.as_markdown)):
            if path:  # written in place, since it may be a device or a file that the CI system holds open
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text(), encoding="utf-8")

    def write_record(self, record: Record) -> None:
        if any(self):
            self.write(_sheet(record))

    def write_failure(self, command: str, message: str) -> None:
        """For a command that has ended without results."""
        row = SheetRow(command, "error", "stopped", message.rpartition("\n")[2], message)
        self.write(Sheet(f"iseldiff {command}", [], [row], 0))


def _sheet(record: Record) -> Sheet:
    tested = f"{plural(record.functions, 'function')}, {plural(record.checks, 'check')}, {record.executed:,} executed"
    settings = [record.llvm, record.profile, f"seed {record.seed}" * (record.seed is not None), record.shard]
    remarks = [verdict_line(record), f"{', '.join(filter(None, settings))}: {record.seconds:.0f} s."]
    rows = [
        *map(_row, record.findings),
        *map(_unconfirmed_row, record.unconfirmed),
        *map(_left_out_row, record.left_out),
    ]
    unchecked = [f"{plural(record.unchecked, 'function')} not checked"] * bool(record.unchecked)
    if record.errors:
        rows.append(SheetRow("run", "error", "internal error", "a fault of iseldiff, not of LLVM", record.errors[0]))
    elif record.shortfalls or unchecked:
        rows.append(SheetRow("run", "error", "stopped", "; ".join([*record.shortfalls, *unchecked])))
    else:  # so that a clean run is one passed test, and not an empty file
        rows.append(SheetRow("run", "passed", "tested", tested))
    return Sheet(f"iseldiff {record.command}", remarks, rows, record.seconds)


def _left_out_row(part: LeftOut) -> SheetRow:
    if part.broken:
        return SheetRow(part.file, "error", "broken file", part.reason)
    return SheetRow(f"{part.file}:{part.line}" if part.line else part.file, "skipped", "left out", part.reason)


def _unconfirmed_row(finding: UnconfirmedRecord) -> SheetRow:
    name, message = finding.path or finding.verdict, f"{finding.signature}; {finding.reason}"
    return SheetRow(name, "failure" if finding.fails else "skipped", "unconfirmed", message, finding.summary)


def _row(finding: FindingRecord) -> SheetRow:
    detail = finding.path or finding.example
    with contextlib.suppress(InputError):
        if Path(finding.path).is_file():
            detail += f"\n{in_full(load_case(Path(finding.path)))}"
    status = "known" if finding.known else "new" if finding.fails else finding.label or "tolerated"
    described = f"[{finding.relevance}] " * bool(finding.relevance) + f"{finding.title}; " * bool(finding.title)
    return SheetRow(
        finding.id, "failure" if finding.fails else "skipped", status, described + finding.signature, detail
    )
