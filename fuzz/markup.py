"""Put text from cases into other languages so that it stays text."""

from __future__ import annotations

import re
from io import TextIOWrapper
from typing import Any, TextIO

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """With the characters that XML forbids, and that terminals obey, spelled as escapes."""
    return _UNPRINTABLE.sub(lambda match: _escaped(match[0]), text)


def _escaped(character: str) -> str:
    """Those that JSON may hold raw are spelled so that it stays JSON."""
    return ascii(character)[1:-1] if character < " " else f"\\u{ord(character):04x}"


class PrintableStream:
    """A stream through which no text can steer a terminal."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # as all our files are, whatever the locale

    def write(self, text: str) -> int:
        return self._stream.write(printable(text))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def markdown(text: str) -> str:
    """For one line or table cell."""
    return re.sub(r"[\\`*\[\]<>|&~$@#!]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(printable(text).split()))


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{printable(text).rstrip()}\n{fence}"


def c_string(text: str) -> str:
    plain = re.compile(rb"[\w <>,;=\[\]%@.+'-]")
    return '"' + "".join(chr(b) if plain.match(bytes([b])) else f"\\{b:03o}" for b in printable(text).encode()) + '"'
