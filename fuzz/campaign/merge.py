"""Join the folders of several runs. The folder that is merged into counts as one of them, so nothing in it is lost."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path

from iseldiff.fuzz import relevance
from iseldiff.fuzz.campaign.record import FindingRecord
from iseldiff.fuzz.campaign.totals import joined, load_records
from iseldiff.fuzz.campaign.triage import Group
from iseldiff.fuzz.cases.case import Case, load_case
from iseldiff.fuzz.cases.file import CaseFile
from iseldiff.fuzz.cases.signature import same_fault
from iseldiff.fuzz.cases.store import CASES, CORPUS, PENDING, RUNS, UNCONFIRMED, Store, place
from iseldiff.fuzz.files import read_text, write_atomically
from iseldiff.fuzz.search.corpus import merge_corpora
from iseldiff.oracles.checks import baseline
from iseldiff.oracles.errors import InputError


def merge(sources: Sequence[Path], out: Path) -> list[str]:
    """Gives a message for each file that could not be read."""
    folders, damaged = list({each.resolve(): each for each in (out, *sources)}.values()), list[str]()
    (out / RUNS).mkdir(parents=True, exist_ok=True)
    groups = _merge_cases(folders, out, damaged)
    for folder, part in product(folders[1:], (PENDING, UNCONFIRMED)):
        held = Store(folder).load(part)
        damaged += held.damaged
        for path in held.cases:
            place(CaseFile.read(path), out / part / path.name)
    merge_corpora([each / CORPUS for each in folders[1:]], out / CORPUS)
    records = load_records(out, damaged)
    unread = {path.name for path in (out / RUNS).iterdir()} - set(records)
    for folder in folders[1:]:
        for name, record in load_records(folder, damaged).items():
            is_later = name not in records or record.seconds > records[name].seconds  # it was still going last time
            if is_later and name not in unread:
                records[name] = record
    for name, record in records.items():
        record.findings = joined(_moved(each, groups, out) for each in record.findings)
        for each in record.unconfirmed:
            each.path = each.path and str(out / UNCONFIRMED / Path(each.path).name)
        _put(out / RUNS / name, record.model_dump_json(indent=1) + "\n")
    return damaged


def _put(path: Path, text: str) -> None:
    with contextlib.suppress(InputError):
        if read_text(path) == text:
            return
    write_atomically(path, text)


def _merit(case: Case) -> tuple[int, tuple[int, int, int, str]]:
    """What is new against a baseline comes first, and then the most relevant and the plainest."""
    return baseline.rank(case.label), case.size


def _stands_for(kept: Case, case: Case) -> bool:
    """Neither a fault that the baseline shares nor one that is fixed may hide a new one that looks alike."""
    is_as_pressing = baseline.rank(kept.label) <= baseline.rank(case.label) and kept.status == case.status
    is_as_relevant = relevance.rank(kept.relevance) <= relevance.rank(case.relevance)
    return is_as_pressing and is_as_relevant and same_fault(kept.signature, case.signature)


def _merge_cases(folders: Sequence[Path], out: Path, damaged: list[str]) -> dict[str, Group]:
    """Gives, for the id of every case, the one in `out` that stands for it."""
    loaded = [Store(folder).load(CASES) for folder in folders]
    damaged += [message for each in loaded for message in each.damaged]
    kept = dict(loaded[0].cases)
    homes = [(case.id, path) for path, case in kept.items()]
    arriving = [CaseFile.read(path) for each in loaded[1:] for path in each.cases]
    for file in sorted(arriving, key=lambda each: (not each.is_edited, _merit(each.case))):
        case, paths = file.case, sorted(kept, key=lambda path: path.stem)
        twin = next((each for each in paths if kept[each].id == case.id), None)
        path = next((each for each in paths if _stands_for(kept[each], case)), None)
        if twin or file.is_edited or not path:
            path = place(file, twin or out / CASES / f"{case.id}.ll", partial(_is_better, case))
            kept[path] = load_case(path)
        homes.append((case.id, path))
    homes.sort(key=lambda home: (kept[home[1]].id == home[0], -baseline.rank(kept[home[1]].label)))  # the last wins
    return {id_: Group(kept[path], path) for id_, path in homes}


def _is_better(case: Case, earlier: Case) -> bool:
    return _merit(case) < _merit(earlier)


def _moved(finding: FindingRecord, groups: Mapping[str, Group], out: Path) -> FindingRecord:
    """Pointing at the case that now stands for it."""
    if not finding.reduced:
        return finding.model_copy(update={"path": str(out / PENDING / Path(finding.path).name)})
    if finding.known or finding.id not in groups:
        return finding
    described = FindingRecord.of(groups[finding.id], ())
    of_the_case = {"id", "target", "selector", "signature", "path", "summary", "configuration", "origin", "suspects"}
    of_the_case |= {"title", "input", "example"}
    return finding.model_copy(update=described.model_dump(include=of_the_case))
