"""The findings that the page lists, from a folder's cases, its records and the known cases."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from iseldiff.fuzz.cases import relevance
from iseldiff.fuzz.cases.case import Case, load_case
from iseldiff.fuzz.cases.evidence import evidence_sections
from iseldiff.fuzz.cases.layout import FREE_TEXT
from iseldiff.fuzz.cases.store import CASES, PENDING, Store
from iseldiff.fuzz.causes.known import Known
from iseldiff.fuzz.causes.rivals import excuse_on
from iseldiff.fuzz.causes.trail import Traced
from iseldiff.fuzz.records.record import FindingRecord, Record
from iseldiff.fuzz.report.changes import KindOfChange, kind_name, kinds_of_change
from iseldiff.fuzz.report.listings import RECORDED, Listings
from iseldiff.fuzz.titles import title_of
from iseldiff.oracles.checks.base import VERDICTS
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.toolchain import Toolchain

_STATUSES = ("new", "changed", "shared", "fixed", "known")  # in the order of the page


@dataclass
class ListedFinding:
    """One finding on the page."""

    id: str
    signature: str
    path: str
    facets: dict[str, str]  # each becomes a label on the entry, and a filter above the list
    hits: int
    reduced: bool
    case: Case | None  # None for a known case whose file is not at hand
    listings: Listings | None = None
    change: KindOfChange | None = None

    @property
    def title(self) -> str:
        return title_of(self.case) if self.case else self.signature.partition(": ")[2]

    @property
    def labels(self) -> dict[str, list[str]]:
        """Its facets, with every target that it shows on."""
        targets = dict.fromkeys((self.facets["target"], *(self.case.targets if self.case else ())))
        return {name: [value] for name, value in self.facets.items()} | {"target": list(targets)}

    @property
    def is_of_the_model(self) -> bool:
        return self.facets["verdict"] == "mismatch" and self.facets["status"] != "changed"

    @property
    def sections(self) -> dict[str, str]:
        if not self.case:
            return {}
        shown_beside = (*(RECORDED if self.listings else ()), "diff")
        rest = {key: value for key, value in self.case.evidence.items() if key not in shown_beside}
        return evidence_sections(self.case.model_copy(update={"evidence": rest}))


def entries_of(
    folder: Path, total: Record, known: Mapping[Path, Case], toolchain: Toolchain, damaged: list[str]
) -> list[ListedFinding]:
    """Every saved case, and whatever else the runs have met: known cases, and findings that wait for reduction."""
    saved, pending = Store(folder).load(CASES), Store(folder).load(PENDING)
    damaged += saved.damaged + pending.damaged
    met = {finding.id: finding for finding in total.findings}
    # The cases that were known to the runs count too, since a fault may have been met under another id.
    of_runs = {Path(each.path): case for each in met.values() if each.known and (case := _load(each))}
    accepted = Known({**of_runs, **known})
    by_id = {case.id: case for case in accepted.open.values()}
    entries = {each.id: _from_record(each, by_id.get(each.id)) for each in met.values() if each.known}
    for path, case in (*saved.cases.items(), *pending.cases.items()):
        reduced, finding = path in saved.cases, met.get(case.id)
        excuse = excuse_on(toolchain, case, accepted) if reduced else accepted.excuse(Traced(case), {})
        same = accepted.open[excuse] if excuse else None
        if same and same.id in entries and entries[same.id].facets["status"] == "known":
            entries[same.id].case = same
            continue
        if case.id in entries and not reduced:
            continue
        if same:
            case = case.model_copy(update={key: getattr(same, key) or getattr(case, key) for key in FREE_TEXT})
        id_ = f"{case.id}-{len(entries)}" if case.id in entries else case.id
        facets = _facets(bool(same), case.relevance, case.verdict, *case.configuration[:2], case.label)
        entries[id_] = ListedFinding(
            id_, str(case.signature), str(path), facets, finding.hits if finding else 0, reduced, case
        )

    kinds = kinds_of_change(total)
    places = {name: place for place, name in enumerate(kinds)}
    for entry in entries.values():
        if entry.facets["status"] == "changed":
            entry.change = kinds.get(kind_name(entry.facets["target"], entry.signature))

    def order(entry: ListedFinding) -> tuple[object, ...]:
        status, verdict = entry.facets["status"], entry.facets["verdict"]
        cost = places[entry.change.name] if entry.change else len(places)
        level, is_unsettled = relevance.rank(entry.facets["relevance"]), bool(entry.case and entry.case.unsettled)
        return (
            entry.is_of_the_model,
            _STATUSES.index(status),
            cost,
            level,
            VERDICTS.index(verdict),
            is_unsettled,
            entry.id,
        )

    return sorted(entries.values(), key=order)


def _load(finding: FindingRecord) -> Case | None:
    try:
        case = load_case(Path(finding.path)) if Path(finding.path).is_file() else None
    except InputError:
        return None
    return case if case and case.id == finding.id and case.status == "open" else None


def _from_record(finding: FindingRecord, case: Case | None) -> ListedFinding:
    facets = _facets(finding.known, finding.relevance, finding.verdict, finding.target, finding.selector)
    return ListedFinding(finding.id, finding.signature, finding.path, facets, finding.hits, finding.reduced, case)


def _facets(known: bool, level: str, verdict: str, target: str, selector: str, label: str = "") -> dict[str, str]:
    status = "known" if known else label or "new"
    return {
        "status": status,
        "relevance": level or "ungraded",
        "verdict": verdict,
        "target": target,
        "selector": selector,
    }
