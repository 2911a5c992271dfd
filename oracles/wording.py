"""Small things that many messages need."""

from __future__ import annotations

import re

_MAX_WORD = 1000


def shortened(text: str, most: int) -> str:
    """To about that length, and between two words. A first word that is longer stays whole."""
    if len(text) <= most:
        return text
    ends = [match.end() for match in re.finditer(r"\w+", text[: most + _MAX_WORD]) if match.end() < most + _MAX_WORD]
    end = max((each for each in ends if each <= most - 4), default=ends[0] if ends else 0)
    return text if end == len(text) else f"{text[:end]} ..." if end else "..."


def plural(count: int, noun: str) -> str:
    ending = "" if count == 1 or noun.endswith("bits") else "es" if noun.endswith(("ch", "sh")) else "s"
    return f"{count:,} {noun}{ending}"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
