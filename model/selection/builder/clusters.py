"""The cases of a `switch`, gathered into ranges, jump tables and bit tests: `SwitchLoweringUtils`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

WORD_BITS = 64
_LEAST_DENSITY = 10  # per cent of a jump table's entries
_COMPARISONS_WORTH_BIT_TESTS = {1: 3, 2: 5, 3: 6}  # by the number of destinations


class Cluster(NamedTuple):
    low: int  # signed
    high: int
    probability: Fraction
    label: str = ""  # of a range
    kind: Literal["range", "table", "bits"] = "range"
    ranges: tuple[Cluster, ...] = ()  # of the others


def clusters_of(cases: Iterable[tuple[int, str, Fraction]]) -> list[Cluster]:
    """sortAndRangeify"""
    found: list[Cluster] = []
    for value, label, probability in sorted(cases):
        if found and found[-1].label == label and found[-1].high + 1 == value:
            found[-1] = found[-1]._replace(high=value, probability=found[-1].probability + probability)
        else:
            found.append(Cluster(value, value, probability, label))
    return found


def _gathered(kind: Literal["table", "bits"], ranges: Sequence[Cluster]) -> Cluster:
    probability = sum((each.probability for each in ranges), Fraction())
    return Cluster(ranges[0].low, ranges[-1].high, probability, "", kind, tuple(ranges))


def _is_dense(ranges: Sequence[Cluster]) -> bool:
    cases = sum(each.high - each.low + 1 for each in ranges)
    return 100 * cases >= _LEAST_DENSITY * (ranges[-1].high - ranges[0].low + 1)


def _fit_bit_tests(ranges: Sequence[Cluster]) -> bool:
    return (
        ranges[-1].high - ranges[0].low < WORD_BITS
        and all(each.kind == "range" for each in ranges)
        and len({each.label for each in ranges}) <= max(_COMPARISONS_WORTH_BIT_TESTS)
    )


def _suit_bit_tests(ranges: Sequence[Cluster]) -> bool:
    comparisons = sum(1 + (each.low != each.high) for each in ranges)
    return _fit_bit_tests(ranges) and comparisons >= _COMPARISONS_WORTH_BIT_TESTS[len({each.label for each in ranges})]


def with_jump_tables(ranges: list[Cluster], fewest: int) -> list[Cluster]:
    """findJumpTables: the fewest dense partitions; of those, the ones with most single cases and true tables."""
    count = len(ranges)
    if count < fewest:
        return ranges
    if _is_dense(ranges) and not _suit_bit_tests(ranges):
        return [_gathered("table", ranges)]

    def score(entries: int) -> int:
        return 2 if entries == 1 else int(entries <= fewest // 2 or entries >= fewest)

    best = {count: (0, 0, count)}  # from each start: the partitions, their score negated, and where the first ends
    for start in reversed(range(count)):
        ends = [start + 1, *(end for end in range(count, start + 1, -1) if _is_dense(ranges[start:end]))]
        options = ((best[end][0] + 1, best[end][1] - score(end - start), end) for end in ends)
        best[start] = min(options, key=lambda option: option[:2])
    found, start = [], 0
    while start < count:
        part, start = ranges[start : best[start][2]], best[start][2]
        found += [_gathered("table", part)] if len(part) >= fewest and not _suit_bit_tests(part) else part
    return found


def with_bit_tests(clusters: list[Cluster]) -> list[Cluster]:
    """findBitTestClusters: the fewest partitions that each fit a word, and lead to three places at most."""
    count = len(clusters)
    best = {count: (0, count)}
    for start in reversed(range(count)):
        best[start] = best[start + 1][0] + 1, start + 1
        for end in range(min(count, start + WORD_BITS), start + 1, -1):
            if clusters[end - 1].high - clusters[start].low >= WORD_BITS:
                continue
            if not _fit_bit_tests(clusters[start:end]):
                break
            if best[end][0] + 1 < best[start][0]:
                best[start] = best[end][0] + 1, end
    found, start = [], 0
    while start < count:
        part, start = clusters[start : best[start][1]], best[start][1]
        found += [_gathered("bits", part)] if len(part) > 1 and _suit_bit_tests(part) else part
    return found


def pivot(clusters: Sequence[Cluster]) -> int:
    """computeSplitWorkItemInfo: how many go to the left, so that both sides are as likely and leaves hold three."""
    left, right = 1, len(clusters) - 1
    weights = [clusters[0].probability, clusters[-1].probability]
    for step in range(right - left):
        if weights[0] < weights[1] or (weights[0] == weights[1] and step % 2):
            weights[0] += clusters[left].probability
            left += 1
        else:
            right -= 1
            weights[1] += clusters[right].probability

    def rank(cluster: Cluster, among: Sequence[Cluster]) -> int:
        return sum((-each.probability, each.low) < (-cluster.probability, cluster.low) for each in among)

    while min(left, len(clusters) - left) < 3 < max(left, len(clusters) - left):
        lower, upper = clusters[:left], clusters[left:]
        if len(lower) < len(upper) and rank(upper[0], lower) <= rank(upper[0], upper):
            left += 1
        elif len(lower) > len(upper) and rank(lower[-1], upper) <= rank(lower[-1], lower):
            left -= 1
        else:
            break
    return left
