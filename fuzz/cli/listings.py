"""The parts of the closing summary that are about the user's files, and about a baseline."""

from __future__ import annotations

import re
import textwrap
from collections import Counter, defaultdict

from iseldiff.fuzz.campaign.record import FunctionStatus, Record
from iseldiff.oracles.checks.baseline import KINDS

MAX_LINES = 120  # of one listing; --json has everything
MAX_EXAMPLE_LINES = 30
MAX_NAME = 72

_OWN_NAME = re.compile(r'^(define [^@]*)@(?:"[^"]*"|[^(]+)\(', re.MULTILINE)  # a mangled one would bury the rest


def status_lines(record: Record) -> list[str]:
    """By file and configuration. A long listing names only the functions that show something."""
    groups: dict[tuple[str, str, str], list[FunctionStatus]] = defaultdict(list)
    for each in record.statuses:
        groups[each.file, each.configuration, each.source].append(each)
    lines, in_full = [], len(record.statuses) <= MAX_LINES
    for (file, configuration, source), statuses in groups.items():
        listed = [each for each in statuses if in_full or each.verdict not in ("", "mismatch") or each.label]
        if listed or len(groups) <= MAX_LINES:
            counts = ", ".join(f"{count:,} {name}" for name, count in Counter(s.status for s in statuses).items())
            lines += [f"{file} under {configuration} ({source}): {counts}", *map(_status_line, listed)]
    if not in_full:
        lines = [*lines[: 2 * MAX_LINES], "The status of every function is in --json."]
    lines += [
        f"{each.file}:{each.line}: {each.reason}"
        if each.line
        else f"{each.file} is {'broken' if each.broken else f'left out: {each.reason}'}"
        for each in record.left_out[:MAX_LINES]
    ]
    if len(record.left_out) > MAX_LINES:
        lines.append(f"{len(record.left_out) - MAX_LINES:,} more files and RUN lines are left out, which --json lists.")
    return [*lines, ""] if lines else []


def _status_line(each: FunctionStatus) -> str:
    name = each.demangled or f"@{each.function}"
    name = name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 3]}..."
    remark = each.reason or f"{each.reached} of {each.blocks} blocks" * (each.reached < each.blocks)
    shown = "code changed" if each.label == "changed" else f"{each.label} {each.verdict}".strip()
    return f"  {each.status:<13}  {name}" + f" ({remark})" * bool(remark) + f": {shown}" * bool(shown)


def change_lines(record: Record) -> list[str]:
    lines, changes = [], [each for each in record.findings if each.label == "changed"]
    unshown = Counter(record.tables.get(KINDS, {}))
    for each in sorted(changes, key=lambda each: -each.hits):
        unshown.pop(f"{each.target}: {each.signature.partition(': ')[2]}", None)
        remarks = "; ".join(filter(None, (each.configuration, each.origin, f"{each.hits:,} times" * (each.hits > 1))))
        lines += ["", f"  {each.signature.partition(': ')[2]}  ({remarks})", f"    {each.summary}"]
        for text in _OWN_NAME.sub(r"\1@f(", each.example), each.diff:
            kept = [line for line in text.splitlines() if line and not line.startswith("declare")]
            kept[MAX_EXAMPLE_LINES:] = ["..."] * (len(kept) > MAX_EXAMPLE_LINES)
            lines.append(textwrap.indent("\n".join(kept), "      "))
        lines.append(f"    {each.path}")
    if unshown:
        lines += ["", "  Without an example:"]
        lines += [f"  {count:>7,}  {kind}" for kind, count in unshown.most_common(MAX_EXAMPLE_LINES)]
    return ["", "Changed code, by the first opcodes that differ (- baseline, + new):", *lines] if lines else []
