"""What the page's section on coverage shows."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from iseldiff.fuzz.cases.store import CORPUS
from iseldiff.fuzz.records.record import Record
from iseldiff.fuzz.search.aim import is_named
from iseldiff.fuzz.search.reach import reach_of
from iseldiff.oracles.errors import InputError

MOST_AIMED_AT, MOST_LEFT = 400, 100  # functions


def coverage_of(folder: Path, total: Record, records: Sequence[Record], damaged: list[str]) -> dict[str, object]:
    try:
        reach = reach_of(folder / CORPUS, total.block_map)
    except InputError as error:
        damaged.append(str(error))
        reach = reach_of(folder / CORPUS, "")
    aims = [each.aim for each in records if each.aim]
    patterns = {pattern for each in aims for pattern in each.patterns}
    aimed = [each for each in reach.functions if any(is_named(each.name, pattern) for pattern in patterns)]
    shown = {each.name: each for each in (*aimed[:MOST_AIMED_AT], *reach.functions[:MOST_LEFT])}
    return {"reach": reach, "functions": list(shown.values()), "aims": list(map(str, aims))}
