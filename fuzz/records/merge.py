"""Join the folders of several runs. The folder that is merged into counts as one of them, so nothing in it is lost."""

from __future__ import annotations

import contextlib
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path

from iseldiff.fuzz.cases import relevance
from iseldiff.fuzz.cases.case import Case, load_case
from iseldiff.fuzz.cases.file import CaseFile, list_targets
from iseldiff.fuzz.cases.store import CASES, CORPUS, PENDING, RUNS, TRAILS, UNCONFIRMED, Store, place
from iseldiff.fuzz.causes.tracing import trace
from iseldiff.fuzz.causes.trail import (
    GONE,
    Traced,
    Trail,
    index_keys,
    is_one_fault,
    load_trail,
    name_of,
    needs_marks,
    save_trail,
    targets_of,
)
from iseldiff.fuzz.files import read_text, write_atomically
from iseldiff.fuzz.records.record import FindingRecord
from iseldiff.fuzz.records.totals import joined, load_records
from iseldiff.fuzz.search.corpus import merge_corpora
from iseldiff.fuzz.triage.faults import Group
from iseldiff.oracles.checks import baseline
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.toolchain import toolchain_for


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
    sources_of = dict.fromkeys(records, folders[0])
    unread = {path.name for path in (out / RUNS).iterdir()} - set(records)
    for folder in folders[1:]:
        for name, record in load_records(folder, damaged).items():
            is_later = name not in records or record.seconds > records[name].seconds  # it was still going last time
            if is_later and name not in unread:
                records[name], sources_of[name] = record, folder
    for name, record in records.items():
        record.findings = joined(_moved(each, groups[sources_of[name]], out) for each in record.findings)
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


def _stands_for(kept: Traced, arriving: Traced) -> bool:
    """Neither a fault that the baseline shares nor one that is fixed may hide a new one that looks alike."""
    own, case = kept.case, arriving.case
    is_as_pressing = baseline.rank(own.label) <= baseline.rank(case.label) and own.status == case.status
    is_as_relevant = relevance.rank(own.relevance) <= relevance.rank(case.relevance)
    return is_as_pressing and is_as_relevant and is_one_fault(kept, arriving)


class _KeptCases(dict[Path, Traced]):
    """The cases of the merged folder, indexed so that a new one need not be held against them all."""

    def __init__(self) -> None:
        self._index = defaultdict[Hashable, set[Path]](set)

    def keep(self, path: Path, case: Traced) -> None:
        self[path] = case
        for key in index_keys(case):
            self._index[key].add(path)

    def near(self, case: Traced) -> list[Path]:
        return sorted({path for key in index_keys(case) for path in self._index[key]}, key=lambda path: path.stem)


def _merge_cases(folders: Sequence[Path], out: Path, damaged: list[str]) -> dict[Path, dict[str, Group]]:
    """Gives a map for each folder, from the ids of its cases to the cases in `out` that now stand for them."""

    def traced(case: Case) -> Traced:
        trails = (load_trail(each / TRAILS / name_of(case)) for each in folders)
        return Traced(case, next(filter(None, trails), None) or _measured_here(case))

    loaded = {folder: Store(folder).load(CASES) for folder in folders}
    damaged += [message for each in loaded.values() for message in each.damaged]
    kept = _KeptCases()
    for present, case in loaded[folders[0]].cases.items():
        kept.keep(present, traced(case))
    homes = [(folders[0], each.case.id, path) for path, each in kept.items()]
    arriving = [(folder, CaseFile.read(path)) for folder in folders[1:] for path in loaded[folder].cases]
    for folder, file in sorted(arriving, key=lambda each: (not each[1].is_edited, _merit(each[1].case))):
        paths = kept.near(found := traced(file.case))
        namesakes = [each for each in paths if kept[each].case.signature == file.case.signature]
        if namesakes and not any(is_one_fault(kept[each], found) for each in namesakes):
            found = found._replace(case=file.case.set_apart())
        twin = next((each for each in paths if kept[each].case.signature == found.case.signature), None)
        path = next((each for each in paths if _stands_for(kept[each], found)), None)
        if twin or file.is_edited or not path:
            wanted = twin or out / CASES / f"{found.case.id}.ll"
            path = place(file.changed_to(found.case, wanted), wanted, partial(_is_better, found.case))
        now = list_targets(path, targets_of(found, kept.get(path, found)))
        kept.keep(path, traced(now or load_case(path)))
        save_trail(out, *kept[path])
        homes.append((folder, file.case.id, path))
    # Of several homes for one id the last wins, so a folder's own come last. The others serve earlier merges.
    homes.sort(key=lambda home: (kept[home[2]].case.id == home[1], -baseline.rank(kept[home[2]].case.label)))
    ordered = {folder: sorted(homes, key=lambda home: home[0] == folder) for folder in folders}
    return {folder: {id_: Group(kept[path].case, path) for _, id_, path in own} for folder, own in ordered.items()}


def _measured_here(case: Case) -> Trail | None:
    """The trail of a case whose folder has none. Our own LLVM can measure it only if it is the same release."""
    if not needs_marks(case) or case.llvm != (toolchain := toolchain_for("")).build.release or case.label:
        return None
    return None if (trail := trace(toolchain, case)) == GONE else trail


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
    of_the_case |= {"title", "input", "example", "targets"}
    return finding.model_copy(update=described.model_dump(include=of_the_case))
