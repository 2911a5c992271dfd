"""Orders in which to try the items of a sequence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def bisecting(items: Sequence[T]) -> Iterator[T]:
    """Every item, but the middle first and then the middles of the halves."""
    spans = [(0, len(items))]
    for start, end in spans:
        if start < end:
            middle = (start + end) // 2
            yield items[middle]
            spans += (start, middle), (middle + 1, end)


def runs(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """All of the items, then each half, and so on down to each one."""
    length = len(items)
    while length:
        yield from (items[start : start + length] for start in range(0, len(items), length))
        length = (length + 1) // 2 if length > 1 else 0
