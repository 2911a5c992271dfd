"""The names of C++, Rust and Numba functions, as their authors wrote them."""

from __future__ import annotations

import re

import pydemumble

_MANGLED = re.compile(r'@("_[ZR][^"]*"|_[ZR][\w.$]+)')
_BACK_REFERENCE = re.compile(r"[SB][0-9A-Za-z]{0,2}_")
_MAX_LENGTH, _MAX_BACK_REFERENCES = 2000, 40  # each of those may double the length of the name
_ABI_TAG = re.compile(r"\[abi:\w+\]")


def demangle(name: str) -> str:
    """Empty if it is not mangled."""
    name = name.strip('"')
    is_modest = len(name) <= _MAX_LENGTH and len(_BACK_REFERENCE.findall(name)) <= _MAX_BACK_REFERENCES
    return _ABI_TAG.sub("", pydemumble.demangle(name)) if name.startswith(("_Z", "_R")) and is_modest else ""


def demangled(text: str) -> str:
    """With each `@name` in it demangled."""
    return _MANGLED.sub(lambda match: demangle(match[1]) or match[0], text)
