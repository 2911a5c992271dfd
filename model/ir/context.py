"""The lines of a module that a function needs beside it: types, globals, declarations and metadata."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

NAME = r'(?:"[^"]*"|[-\w.$]+)'
_REFERENCE = re.compile(rf'"[^"]*"|([%@!]{NAME})')  # the first branch steps over strings
_DEFINED = re.compile(rf"^[%!]{NAME}|@{NAME}")


def defined_name(line: str) -> str:
    match = _DEFINED.search(line)
    return match[0] if match else ""


@lru_cache(maxsize=4096)
def references(line: str) -> tuple[str, ...]:
    """Remembered, since every function of a module may need the same long line."""
    return tuple(dict.fromkeys(filter(None, _REFERENCE.findall(line))))


def needed_lines(text: str, lines: Mapping[str, str]) -> list[str]:
    """Those of `lines`, given by the name that each defines, which `text` refers to, directly or not."""
    needed: dict[str, str] = {}
    unread: list[Iterable[str]] = [_REFERENCE.findall(text)]
    while unread:
        for name in unread.pop():
            if name in lines and name not in needed:
                needed[name] = lines[name]
                unread.append(references(lines[name]))
    return list(needed.values())
