"""One self-contained HTML page about a run's folder."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.relevance import ORDINARY
from iseldiff.fuzz.markup import printable
from iseldiff.fuzz.records.totals import add_up, load_records
from iseldiff.fuzz.report import plots
from iseldiff.fuzz.report.changes import kinds_of_change
from iseldiff.fuzz.report.coverage import coverage_of
from iseldiff.fuzz.report.entries import entries_of
from iseldiff.fuzz.report.listings import listings_of
from iseldiff.model.selection import MODELLED_TARGETS
from iseldiff.oracles.checks.prediction import agreement
from iseldiff.oracles.toolchain import Toolchain

_TEMPLATES = Environment(
    loader=PackageLoader("iseldiff.fuzz.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["count"] = "{:,}".format


def render_page(folder: Path, known: Mapping[Path, Case], toolchain: Toolchain, damaged: list[str]) -> str:
    """A message is added to `damaged` for each file that cannot be read. The page lists them too."""
    records = list(load_records(folder, damaged).values())
    total, runs = add_up(records, folder), plots.plotted(records)
    entries = entries_of(folder, total, known, toolchain, damaged)
    facets: dict[str, set[str]] = {}
    for entry in entries:
        entry.listings = listings_of(entry.case, toolchain) if entry.case else None
        for name, values in entry.labels.items():
            facets.setdefault(name, set()).update(values)
    faults = [entry.facets["status"] for entry in entries if entry.facets["verdict"] != "mismatch"]
    changes = sum(entry.facets["status"] == "changed" for entry in entries)
    page = _TEMPLATES.get_template("page.html").render(
        name=folder.resolve().name,
        total=total,
        records=records,
        entries=entries,
        facets=facets,
        new=faults.count("new"),
        ordinary=sum(
            (each.facets["status"], each.facets["relevance"]) == ("new", ORDINARY)
            for each in entries
            if not each.is_of_the_model
        ),
        known=faults.count("known"),
        shared=faults.count("shared"),
        fixed=faults.count("fixed"),
        changes=list(kinds_of_change(total).values()),
        mismatches=len(entries) - len(faults) - changes,
        runs=runs,
        plots=plots.over_time(runs),
        area=(plots.WIDTH, plots.HEIGHT),
        agreement={target: shares for target in MODELLED_TARGETS if (shares := agreement(total.tallies, target))},
        damaged=damaged,
        **coverage_of(folder, total, records, damaged),
    )
    return printable(page) + "\n"
