"""Join the folders of several runs. The folder that is merged into counts as one of them, so nothing in it is lost."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from iseldiff.fuzz.campaign import corpus
from iseldiff.fuzz.campaign.record import FindingRecord, Record
from iseldiff.fuzz.campaign.totals import joined, load_records
from iseldiff.fuzz.campaign.triage import Group
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import same_fault
from iseldiff.fuzz.cases.store import CASES, CORPUS, PENDING, RUNS, Store
from iseldiff.fuzz.files import read_text, write_atomically
from iseldiff.oracles.checks import baseline
from iseldiff.oracles.errors import InputError


def merge(sources: Sequence[Path], out: Path) -> list[str]:
    """Gives a message for each file that could not be read."""
    folders, damaged = list({each.resolve(): each for each in (out, *sources)}.values()), list[str]()
    (out / RUNS).mkdir(parents=True, exist_ok=True)
    groups = _merge_cases(folders, out, damaged)
    for folder in folders[1:]:
        pending = Store(folder).load(PENDING)
        damaged += pending.damaged
        for path in pending.cases:
            _put(out / PENDING / path.name, read_text(path))
    _merge_corpus(folders, out)
    records: dict[str, Record] = {}
    for folder in folders:
        for name, record in load_records(folder, damaged).items():
            if name not in records or record.seconds > records[name].seconds:  # the run was still going last time
                records[name] = record
    for name, record in records.items():
        record.findings = joined(_moved(each, groups, out) for each in record.findings)
        _put(out / RUNS / name, record.model_dump_json(indent=1) + "\n")
    return damaged


def _put(path: Path, text: str) -> None:
    with contextlib.suppress(InputError):
        if read_text(path) == text:
            return
    write_atomically(path, text)


def _merit(case: Case) -> tuple[object, ...]:
    """What a person has written on comes first, then what is new against a baseline, and then the plainest."""
    return not (case.note or case.upstream), baseline.rank(case.label), case.size


def _merge_cases(folders: Sequence[Path], out: Path, damaged: list[str]) -> dict[str, Group]:
    """Gives, for the id of every case, the one in `out` that stands for it."""
    loaded = [Store(folder).load(CASES) for folder in folders]
    damaged += [message for each in loaded for message in each.damaged]
    groups = {case.id: Group(case, path) for path, case in loaded[0].cases.items()}
    kept = list(groups.values())
    arriving = [(path, case) for each in loaded[1:] for path, case in each.cases.items()]
    for path, case in sorted(arriving, key=lambda each: _merit(each[1])):
        alike = (each for each in kept if same_fault(each.case.signature, case.signature))
        group = groups.get(case.id) or min(alike, key=lambda each: each.case.id, default=None)
        if not group or ((case.note or case.upstream) and group.case.id != case.id):
            kept.append(group := Group(case, out / CASES / f"{case.id}.ll"))
            _put(group.path, read_text(path))
        elif (
            group.case.id == case.id
            and not (group.case.note or group.case.upstream)
            and _merit(case) < _merit(group.case)
        ):
            group.case = case
            _put(group.path, read_text(path))
        groups[case.id] = group
    return groups


def _moved(finding: FindingRecord, groups: Mapping[str, Group], out: Path) -> FindingRecord:
    """Pointing at the case that now stands for it."""
    if not finding.reduced:
        return finding.model_copy(update={"path": str(out / PENDING / Path(finding.path).name)})
    if finding.known or finding.id not in groups:
        return finding
    described = FindingRecord.of(groups[finding.id], ())
    of_the_case = {"id", "target", "selector", "signature", "path", "summary", "configuration", "origin"}
    return finding.model_copy(update=described.model_dump(include=of_the_case))


def _merge_corpus(folders: Sequence[Path], out: Path) -> None:
    """Over the cap, the entries go first whose coverage others have too."""
    entries: dict[str, str] = {}
    for path in (path for folder in folders for path in (folder / CORPUS).glob("*.ll")):
        with contextlib.suppress(InputError):  # a damaged entry is no loss
            entries.setdefault(path.name, read_text(path))
    covered, redundant = set[str](), set[str]()
    for name in sorted(entries):
        features = set(entries[name].partition("\n")[0].split())
        if features <= covered:
            redundant.add(name)
        covered |= features
    for rank, name in enumerate(sorted(entries, key=lambda name: (name in redundant, name))):
        if rank < corpus.MAX_ENTRIES:
            _put(out / CORPUS / name, entries[name])
        else:
            (out / CORPUS / name).unlink(missing_ok=True)
