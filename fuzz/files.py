"""Reading what people have typed, and writing what must survive a kill."""

from __future__ import annotations

import os
import uuid
from collections.abc import Iterable
from pathlib import Path

from iseldiff.oracles.errors import InputError

MAX_FILE_BYTES = 64 << 20


def read_bytes(path: Path) -> bytes:
    """`-` is standard input."""
    try:
        with open(0, "rb", closefd=False) if str(path) == "-" else path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data


def decode(data: bytes, path: Path, encoding: str = "utf-8-sig") -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def find_files(paths: Iterable[Path], suffixes: tuple[str, ...] = (".ll",)) -> list[Path]:
    """The files named, and those with one of the suffixes anywhere under the folders named."""
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            found += sorted(each for each in path.rglob("*") if each.suffix.lower() in suffixes and not each.is_dir())
        elif path.exists() or str(path) == "-":
            found.append(path)
        else:
            raise InputError(f"{path}: no such file or folder")
    return list(dict.fromkeys(found))


def write_atomically(path: Path, text: str, mode: int | None = None) -> None:
    """Afterwards the file is whole, or as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_text(text, encoding="utf-8")
        if mode is not None:
            partial.chmod(mode)
        os.replace(partial, path)  # noqa: PTH105
    finally:
        partial.unlink(missing_ok=True)


def rewrite(path: Path, text: str) -> None:
    """For a user's file: a link to it stays a link, and its permissions stay."""
    write_atomically(path.resolve(), text, path.stat().st_mode)
