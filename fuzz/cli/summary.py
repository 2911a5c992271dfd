"""The closing summary of `run` and `check`."""

from __future__ import annotations

import shlex
import textwrap
from collections import Counter

from iseldiff.fuzz.campaign.record import FindingRecord, Record
from iseldiff.fuzz.cli.listings import change_lines, status_lines
from iseldiff.fuzz.cli.reached import coverage_lines
from iseldiff.fuzz.mangling import demangled
from iseldiff.oracles.checks import CHECKS

MAX_REASONS = 12


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith(('ch', 'sh')) else 's'}"


def summary(record: Record, llvm: str = "") -> str:
    """`llvm` is the `--llvm` that replays the findings."""
    lines = [
        *status_lines(record),
        f"Tested {plural(record.functions, 'function')} in {record.seconds:.1f} s on {record.llvm}: "
        f"{plural(record.checks, 'check')}, {record.executed:,} of them executed.",
    ]
    if record.baseline:
        lines.append(f"Baseline: {record.baseline}.")
    if record.stopped_by:
        lines.append(f"Stopped early: {record.stopped_by}.")
    if not record.assertions:
        lines.append("This build has no assertions, so it hides many crashes.")
    if selectors := record.tables.get("selector"):
        lines.append(f"Selected by: {', '.join(f'{name} {count:,}' for name, count in selectors.items())}.")
    lines += coverage_lines(record)
    tallies = record.tallies
    lines += [line for check in CHECKS.values() for line in check.summarize(tallies)]
    lines += _skipped(Counter(record.skipped))
    replay = ["iseldiff", "replay", *(["--llvm", llvm] if llvm else [])]
    lines += change_lines(record)
    faults = [each for each in record.findings if each.verdict != "mismatch" and not each.known]
    for title, findings in (
        (
            "Model mismatches, which are no fault of LLVM",
            [f for f in record.findings if f.verdict == "mismatch" and not f.known and f.label != "changed"],
        ),
        ("Known findings", [each for each in record.findings if each.known]),
        ("Fixed since the baseline", [each for each in faults if each.label == "fixed"]),
        ("Shared with the baseline", [each for each in faults if each.label == "shared"]),
        ("New findings" if record.baseline else "Findings", [each for each in faults if each.label in ("", "new")]),
    ):
        if findings:
            lines += ["", f"{title}:", *(line for each in findings for line in _finding(each, replay))]
    if record.unconfirmed:
        lines += ["", "Unconfirmed findings, each kept with the module that it failed in:"]
    for each in record.unconfirmed:
        remarks = "; ".join(filter(None, (each.configuration, each.origin)))
        lines += [f"  {each.signature[:200]}  ({remarks})", f"    {each.reason}", f"    {each.path or 'not saved'}"]
    if record.errors:
        lines += [
            "",
            f"{plural(len(record.errors), 'internal error')}, which are faults of iseldiff. The first:",
            record.errors[0],
        ]
    return "\n".join([*lines, "", verdict_line(record)])


def verdict_line(record: Record) -> str:
    failing = Counter(record.failing)
    known = sum(each.known for each in record.findings)
    new = ", ".join(plural(count, verdict) for verdict, count in failing.items())
    labels = Counter(each.label for each in record.findings if not each.known)
    counts = {"Known": known, "Shared": labels["shared"], "Fixed": labels["fixed"], "Changes shown": labels["changed"]}
    counts |= {"Unconfirmed": len(record.unconfirmed), "Functions not checked": record.unchecked}
    rest = "".join(f" {name}: {count:,}." for name, count in counts.items() if count)
    if record.shortfalls or record.errors or record.unchecked:
        return f"Incomplete: {next(iter(record.shortfalls), 'not all was done')}." + f" New: {new}." * bool(new) + rest
    return (f"New: {new}." if new else "Nothing new was found.") + rest


def _skipped(reasons: Counter[str]) -> list[str]:
    lines = [f"  {count:>9,}  {reason}" for reason, count in reasons.most_common(MAX_REASONS)]
    if rest := reasons.most_common()[MAX_REASONS:]:
        lines.append(
            f"  {sum(count for _, count in rest):>9,}  for {plural(len(rest), 'other reason')}, which --json lists"
        )
    return ["", "Skipped:", *lines] if lines else []


def _finding(finding: FindingRecord, replay: list[str]) -> list[str]:
    remarks = [finding.configuration, demangled(finding.origin), f"{finding.hits} times" * (finding.hits > 1)]
    remarks.append("" if finding.reduced else "not yet reduced")
    lines = [f"  {finding.signature[:200]}  ({'; '.join(filter(None, remarks))})"]
    if finding.verdict != "mismatch" and finding.summary not in finding.signature:
        lines.append(f"    {demangled(finding.summary)[:200]}")
    if not finding.path:
        return [*lines, "    It could not be saved. Its function:", textwrap.indent(finding.example.strip(), " " * 6)]
    return [*lines, f"    {shlex.join([*replay, finding.path])}"]
