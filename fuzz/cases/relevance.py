"""How likely a real program is to meet a fault. docs/triage.md defines the levels."""

from __future__ import annotations

from typing import Literal

Relevance = Literal["ordinary", "unusual", "experimental", ""]  # the last until a finding has been graded

LEVELS: tuple[Relevance, ...] = ("ordinary", "unusual", "experimental")  # most relevant first
ORDINARY, UNUSUAL, EXPERIMENTAL = LEVELS


def rank(relevance: str) -> int:
    """What has not been graded comes last."""
    return LEVELS.index(relevance) if relevance in LEVELS else len(LEVELS)


def is_below(relevance: str, least: str) -> bool:
    """What has not been graded may be ordinary, so it is below nothing."""
    return bool(relevance) and rank(relevance) > rank(least)
