"""The last part of the closing summary: the findings, the most relevant first."""

from __future__ import annotations

import shlex
import textwrap
from collections import Counter
from collections.abc import Sequence

from iseldiff.fuzz.cli.listings import excerpt
from iseldiff.fuzz.mangling import demangled
from iseldiff.fuzz.records.record import FindingRecord, Record
from iseldiff.oracles.checks.baseline import CHANGED, FIXED, NEW, SHARED
from iseldiff.oracles.llvm.failures import HANG
from iseldiff.oracles.wording import listed, plural, shortened

IN_FULL, IN_BRIEF = 5, 15  # findings of one list, unless it is verbose
MAX_IR_LINES, MAX_SUSPECTS, MAX_MESSAGE = 12, 3, 200


def finding_lines(record: Record, llvm: str, verbose: bool) -> list[str]:
    """Known findings come first and briefly, so that the new ones are what stays on the screen."""
    replay, lines = ["iseldiff", "replay", *(["--llvm", llvm] if llvm else [])], []
    fresh = [each for each in record.findings if not each.known and (each.fails or each.label != CHANGED)]
    faults = [each for each in fresh if each.is_fault or each.fails]
    mismatches = [each for each in fresh if not each.is_fault and not each.fails and verbose]
    for heading, findings, in_full in (
        ("Model mismatches, which are no fault of LLVM", mismatches, 0),
        ("Known findings", [each for each in record.findings if each.known], 0),
        ("Fixed since the baseline", [each for each in faults if each.label == FIXED], 0),
        ("Shared with the baseline", [each for each in faults if each.label == SHARED], 0),
        (
            f"{'New findings' if record.baseline else 'Findings'}, the most relevant first",
            sorted((each for each in faults if each.label in ("", NEW, CHANGED)), key=lambda each: not each.fails),
            len(faults) if verbose else IN_FULL,
        ),
    ):
        if findings:
            shown = len(findings) if verbose else in_full + (IN_BRIEF if in_full else IN_FULL)
            lines += ["", f"{heading}:", *_list(findings, in_full, shown, replay)]
    return lines


def _list(findings: Sequence[FindingRecord], in_full: int, shown: int, replay: list[str]) -> list[str]:
    lines, rest = [], Counter[str]()
    for place, each in enumerate(findings):
        if place < in_full or not each.path:  # an unsaved finding exists only here
            lines += ["", *_in_full(each, replay)]
        elif place < shown:
            lines += [""] * (0 < place == in_full) + [_heading(each), f"    {_where(each)}: {each.path}"]
        else:
            rest[_standing(each)] += 1
    counts = listed([f"{count:,} {standing}" for standing, count in rest.items()])
    return lines + [f"  And {rest.total():,} more ({counts}), which --verbose and --json list."] * bool(rest)


def _standing(finding: FindingRecord) -> str:
    return finding.relevance or ("not graded" if finding.reduced else "not yet reduced")


def _where(finding: FindingRecord) -> str:
    others = [each for each in finding.targets if each != finding.target]
    return finding.configuration + f", also on {listed(others)}" * bool(others)


def _heading(finding: FindingRecord) -> str:
    marks = _standing(finding) + ", unsettled" * bool(finding.unsettled)
    return f"  [{marks}] {finding.title or shortened(finding.signature, MAX_MESSAGE)}"


def _what_happened(finding: FindingRecord) -> str:
    return "" if finding.summary == HANG else shortened(demangled(finding.summary), MAX_MESSAGE)


def _in_full(finding: FindingRecord, replay: list[str]) -> list[str]:
    origin = finding.origin and f"from {shortened(demangled(finding.origin), MAX_MESSAGE)}"
    times = f"met {plural(finding.hits, 'time')}" * (finding.hits > 1)
    lines = [", ".join(filter(None, (f"{finding.verdict} under {_where(finding)}", origin, times)))]
    lines += [f"  {line}" for line in excerpt(finding.example, MAX_IR_LINES if finding.path else None)]
    fields = {
        "Input": shortened(finding.input, MAX_MESSAGE // 2),
        "Message" if finding.verdict == "crash" else "Wrong": _what_happened(finding),
        "Reach": "; ".join(finding.because),
        "Assumes": "; ".join(finding.unsettled) + " (LangRef leaves that unsettled)" * bool(finding.unsettled),
        "Suspects": ", ".join(finding.suspects[:MAX_SUSPECTS]),
        "Replay": shlex.join([*replay, finding.path]) if finding.path else "It could not be saved.",
    }
    lines += [f"{name + ':':<10}{text}" for name, text in fields.items() if text]
    return [_heading(finding), textwrap.indent("\n".join(lines), "    ")]
