"""The closing summary of `run` and `check`."""

from __future__ import annotations

import re
from collections import Counter

from iseldiff.fuzz.cases.relevance import ORDINARY, is_below
from iseldiff.fuzz.cli.findings import MAX_MESSAGE, finding_lines
from iseldiff.fuzz.cli.listings import change_lines, status_lines
from iseldiff.fuzz.cli.reached import coverage_lines
from iseldiff.fuzz.records.record import Record
from iseldiff.model.selection import MODELLED_TARGETS
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.baseline import CHANGED
from iseldiff.oracles.checks.prediction import agreement
from iseldiff.oracles.wording import plural, shortened

MAX_REASON = 70
_DETAILS = re.compile(r" \(.{40,}\)$")


def summary(record: Record, llvm: str = "", verbose: bool = False) -> str:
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
    if verbose and (selectors := record.tables.get("selector")):
        lines.append(f"Selected by: {', '.join(f'{name} {count:,}' for name, count in selectors.items())}.")
    lines += coverage_lines(record)
    lines += _tallies(record) if verbose else _folded_tallies(record)
    lines += change_lines(record, verbose)
    if record.unconfirmed:
        lines += ["", "Unconfirmed findings, each kept with the module that it failed in:"]
    for each in record.unconfirmed:
        remarks = "; ".join(filter(None, (each.configuration, each.origin)))
        lines += [f"  {shortened(each.signature, MAX_MESSAGE)}  ({remarks})", f"    {each.reason}"]
        lines.append(f"    {each.path or 'not saved'}")
    lines += finding_lines(record, llvm, verbose)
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
    counts["Ordinary among the new"] = sum(each.fails and each.relevance == ORDINARY for each in record.findings)
    faults = (each for each in record.findings if not each.known and each.is_fault)
    counts["Below --min-relevance"] = sum(is_below(each.relevance, record.min_relevance) for each in faults)
    counts |= {"Unconfirmed": len(record.unconfirmed), "Functions not checked": record.unchecked}
    rest = "".join(f" {name}: {count:,}." for name, count in counts.items() if count)
    if record.shortfalls or record.errors or record.unchecked:
        return f"Incomplete: {next(iter(record.shortfalls), 'not all was done')}." + f" New: {new}." * bool(new) + rest
    nothing = "Nothing new fails the run." if counts["Below --min-relevance"] else "Nothing new was found."
    return (f"New: {new}." if new else nothing) + rest


def _tallies(record: Record) -> list[str]:
    tallies = record.tallies
    skipped = [f"  {count:>9,}  {reason}" for reason, count in Counter(record.skipped).most_common()]
    lines = [line for check in CHECKS.values() for line in check.summarize(tallies)]
    return lines + ["", "Skipped:"] * bool(skipped) + skipped


def _folded_tallies(record: Record) -> list[str]:
    tallies = record.tallies
    shown = ("always",) if record.command == "check" else ("always", "in a run")
    checks = (check for headline in shown for check in CHECKS.values() if check.headline == headline)
    lines = [_DETAILS.sub("", line) for check in checks for line in check.summarize(tallies)[:1]]
    shares = {target: agreement(tallies, target).get("same instructions") for target in MODELLED_TARGETS}
    if agreed := [f"{share:.1%} on {target}" for target, share in shares.items() if share is not None]:
        lines.append(f"The model predicted the same instructions for {' and '.join(agreed)}.")
    if count := sum(not each.is_fault and each.label != CHANGED for each in record.findings):
        lines.append(f"Model mismatches, which are no fault of LLVM: {count:,}.")
    if skipped := Counter(record.skipped):
        [(reason, times)] = skipped.most_common(1)
        others = f", and {skipped.total() - times:,} for {plural(len(skipped) - 1, 'other reason')}" * (
            len(skipped) > 1
        )
        lines.append(f'Skipped: {times:,} as "{shortened(reason, MAX_REASON)}"{others}.')
    return [*lines, "--verbose gives all tallies, skips and mismatches."]
