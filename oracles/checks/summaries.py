"""What several checks need to turn their tallies into lines of the closing summary."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from iseldiff.oracles.checks.base import Tallies


def table_of(tallies: Tallies, name: str) -> Counter[str]:
    return Counter({key: count for (table, key), count in tallies.items() if table == name})


def grouped(tallies: Tallies, name: str) -> defaultdict[str, Counter[str]]:
    """A table whose keys are "GROUP: KEY", by group."""
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, count in table_of(tallies, name).items():
        group, _, rest = key.partition(": ")
        groups[group][rest] = count
    return groups


def abridged(items: Sequence[str], most: int | None) -> str:
    shown = items[:most]
    return ", ".join(shown) + ", ..." * (len(shown) < len(items))


def commonest(counts: Counter[str], most: int | None = None) -> str:
    return abridged([f"{key} {count:,}" for key, count in counts.most_common()], most)
