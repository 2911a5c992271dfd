"""The lines of a module that a function needs beside it: types, globals, declarations and metadata."""

from __future__ import annotations

import re
from collections.abc import Mapping

NAME = r'(?:"[^"]*"|[-\w.$]+)'
_REFERENCE = re.compile(rf'"[^"]*"|([%@!]{NAME})')  # the first branch steps over strings
_DEFINED = re.compile(rf"^[%!]{NAME}|@{NAME}")


def defined_name(line: str) -> str:
    match = _DEFINED.search(line)
    return match[0] if match else ""


def needed_lines(text: str, lines: Mapping[str, str]) -> list[str]:
    """Those of `lines`, given by the name that each defines, which `text` refers to, directly or not."""
    needed: dict[str, str] = {}
    unread = [text]
    while unread:
        for name in _REFERENCE.findall(unread.pop()):
            if name in lines and name not in needed:
                needed[name] = lines[name]
                unread.append(lines[name])
    return list(needed.values())
