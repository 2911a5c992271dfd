"""A command's results as a list of tests, which CI systems read as JUnit XML and people as Markdown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from iseldiff.fuzz.markup import fenced, markdown, printable
from iseldiff.oracles.wording import shortened

MAX_ROWS, MAX_DETAILS, MAX_DETAIL_LENGTH = 200, 20, 8000  # GitHub drops a summary of more than 1 MiB


class SheetRow(NamedTuple):
    name: str
    outcome: Literal["failure", "error", "skipped", "passed"]  # as JUnit calls them
    status: str  # as iseldiff does: new, known, reproduces, ...
    message: str
    detail: str = ""


class Sheet(NamedTuple):
    title: str
    remarks: Sequence[str]
    rows: Sequence[SheetRow]
    seconds: float

    def as_junit(self) -> str:
        outcomes = Counter(row.outcome for row in self.rows)
        totals = {
            "name": self.title,
            "tests": str(len(self.rows)),
            "failures": str(outcomes["failure"]),
            "errors": str(outcomes["error"]),
            "skipped": str(outcomes["skipped"]),
            "time": f"{self.seconds:.2f}",
        }
        root = ElementTree.Element("testsuites", totals)
        suite = ElementTree.SubElement(root, "testsuite", totals)
        for row in self.rows:
            test = ElementTree.SubElement(suite, "testcase", classname=self.title.replace(" ", "."), name=row.name)
            if row.outcome != "passed":
                ElementTree.SubElement(test, row.outcome, message=f"{row.status}: {row.message}").text = row.detail
        ElementTree.SubElement(suite, "system-out").text = "\n".join(self.remarks)
        ElementTree.indent(root)
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{printable(ElementTree.tostring(root, "unicode"))}\n'

    def as_markdown(self) -> str:
        rows = sorted(self.rows, key=lambda row: row.outcome not in ("failure", "error"))
        failing = [row for row in rows if row.outcome in ("failure", "error")]
        table = ["| Status | Case | What |", "|---|---|---|"]
        for row in rows[:MAX_ROWS]:
            status = f"**{row.status}**" if row in failing else row.status
            table.append(f"| {status} | {markdown(row.name)} | {markdown(shortened(row.message, 300))} |")
        blocks = [f"## {self.title}: {'failed' if failing else 'passed'}", *map(markdown, self.remarks)]
        blocks += ["\n".join(table)] * bool(rows) + [f"And {len(rows) - MAX_ROWS:,} more."] * (len(rows) > MAX_ROWS)
        for row in [row for row in failing if row.detail][:MAX_DETAILS]:
            blocks += [f"### {markdown(row.name)}", fenced(shortened(row.detail, MAX_DETAIL_LENGTH))]
        return "\n\n".join(blocks) + "\n"
