"""The parts of the closing summary that are about the user's files, and about a baseline."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from iseldiff.fuzz.records.record import FunctionStatus, Record
from iseldiff.fuzz.report.changes import kind_name, kinds_of_change
from iseldiff.oracles.checks.baseline import CHANGED
from iseldiff.oracles.wording import plural, shortened

MAX_LINES = 120  # of one listing; --json has everything
MAX_EXAMPLE_LINES = 30
MAX_NAME, MAX_LINE = 72, 150
CHANGES_IN_FULL, CHANGES_IN_BRIEF = 5, 15  # unless it is verbose

_OWN_NAME = re.compile(
    r'^(define [^@]*)@(?:"[^"]{25,}"|[^("]{25,})\(', re.MULTILINE
)  # a mangled one would bury the rest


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
    name = shortened(each.demangled or f"@{each.function}", MAX_NAME)
    remark = each.reason or f"{each.reached} of {each.blocks} blocks" * (each.reached < each.blocks)
    shown = "code changed" if each.label == "changed" else f"{each.label} {each.verdict}".strip()
    return f"  {each.status:<13}  {name}" + f" ({remark})" * bool(remark) + f": {shown}" * bool(shown)


def excerpt(text: str, most: int | None) -> list[str]:
    """The lines of IR or of a diff that a reader needs. With no limit it is whole."""
    if most is None:
        return text.strip().splitlines()
    lines = _OWN_NAME.sub(r"\1@f(", text).splitlines()
    kept = [shortened(line, MAX_LINE) for line in lines if line and not line.startswith(("declare", "attributes"))]
    return kept if len(kept) <= most + 1 else [*kept[:most], f"... and {len(kept) - most:,} more lines"]


def change_lines(record: Record, verbose: bool) -> list[str]:
    examples = {kind_name(each.target, each.signature): each for each in record.findings if each.label == CHANGED}
    kinds = list(kinds_of_change(record).values())
    shown = kinds if verbose else [each for each in kinds if not each.is_renaming][: CHANGES_IN_FULL + CHANGES_IN_BRIEF]
    lines: list[str] = []
    in_full = [each for each in shown if each.name in examples][: None if verbose else CHANGES_IN_FULL]
    for kind in shown:
        example = examples.get(kind.name)
        lines.append(f"  {kind.name}: {kind}")
        if example and kind in in_full:
            lines.append(f"    {'; '.join(filter(None, (example.configuration, example.origin, example.summary)))}")
            lines += [
                f"      {line}" for text in (example.example, example.diff) for line in excerpt(text, MAX_EXAMPLE_LINES)
            ]
            lines += [f"    {example.path}", ""]
    renamings = sum(each.is_renaming for each in kinds[len(shown) :])
    if rest := len(kinds) - len(shown):
        lines.append(f"  --verbose lists {plural(rest, 'more kind')}, of which {renamings:,} only rename opcodes.")
    heading = "Changed code, the dearest first, by the first opcodes that differ (- baseline, + new):"
    return ["", heading, *"\n".join(lines).rstrip().split("\n")] if lines else []
