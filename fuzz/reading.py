"""Users' IR, as text or bitcode. LLVM parses and verifies it first, and we read what LLVM prints."""

from __future__ import annotations

import re
from pathlib import Path

from iseldiff.fuzz.files import decode, read_bytes
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.parser import parse_module
from iseldiff.model.ir.tokens import MAX_NESTING, ParseError, TooDeep
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import BITCODE, Build, InvalidIR

# Without a layout, LLVM would give a load of i64 that has no `align` the alignment 4. llc takes the target's instead.
_LAYOUT = b'target datalayout = "e-i64:64-i128:128" '
_BRACKET = re.compile(rb'"[^"]*"|;.*|([<(\[{])|([>)\]}])')


def read_functions(source: bytes, build: Build) -> list[Function]:
    """Raises `InvalidIR`, with LLVM's message."""
    return parse_normalized(read_normalized(source, build))


def read_normalized(source: bytes, build: Build) -> str:
    text = build.normalize(source)
    if not source.startswith(BITCODE) and not re.search(rb"(?m)^\s*target datalayout", source) and "align" in text:
        text = build.normalize(_LAYOUT + source)
    return text


def parse_normalized(text: str) -> list[Function]:
    try:
        return parse_module(text)
    except (ParseError, TooDeep) as error:
        raise InvalidIR(f"cannot read it: {error}") from None


def read_source(path: Path) -> bytes:
    """Bitcode, or UTF-8 text with plain line ends."""
    data = read_bytes(path)
    if data.startswith(BITCODE):
        return data
    source = decode(data, path).replace("\r\n", "\n").replace("\r", "\n").encode()
    if b"\0" in source:
        raise InputError(f"{path}:{source.count(10, 0, source.index(0)) + 1}: not UTF-8 text; it has a NUL byte")
    depth = 0
    for match in _BRACKET.finditer(source):
        depth += bool(match[1]) - bool(match[2])
        if depth > MAX_NESTING:
            raise InputError(f"{path}:{source.count(10, 0, match.start()) + 1}: {TooDeep()}")
    return source


def read_file(path: Path, build: Build) -> list[Function]:
    try:
        return read_functions(read_source(path), build)
    except InvalidIR as error:
        raise complaint_about(path, error) from None


def complaint_about(path: Path, error: InvalidIR) -> InputError:
    name = "<stdin>" if str(path) == "-" else str(path)
    message, placed = re.subn(r"<string>|<stdin>", lambda _: name, str(error), count=1)
    return InputError(message if placed else f"{name}: {message}")
