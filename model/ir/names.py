"""Names in IR text: which a piece of text refers to, and what they spell."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

NAME = r'(?:"[^"]*"|[-\w.$]+)'
_REFERENCE = re.compile(rf'"[^"]*"|([%@!]{NAME})')  # the first branch steps over strings
_GLOBAL = re.compile(rf'"[^"]*"|@{NAME}')
_ESCAPE = re.compile(rb"\\(\\|[0-9A-Fa-f]{2})")


@lru_cache(maxsize=4096)
def references(text: str) -> tuple[str, ...]:
    """Remembered, since every function of a module may need the same long line."""
    return tuple(dict.fromkeys(filter(None, _REFERENCE.findall(text))))


def reachable(text: str, definitions: Mapping[str, str]) -> set[str]:
    """The names among `definitions` that `text` refers to, directly or not."""
    found: set[str] = set()
    unread = [text]
    while unread:
        for name in references(unread.pop()):
            if name in definitions and name not in found:
                found.add(name)
                unread.append(definitions[name])
    return found


def with_globals_renamed(text: str, names: Mapping[str, str]) -> str:
    return _GLOBAL.sub(lambda match: names.get(match[0], match[0]), text)


def unescaped(quoted: str) -> bytes:
    """The bytes of a string, or of a name without its sigil."""
    return _ESCAPE.sub(
        lambda escape: b"\\" if escape[1] == b"\\" else bytes([int(escape[1], 16)]), quoted.strip('"').encode()
    )
