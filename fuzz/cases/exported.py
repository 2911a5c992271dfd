"""The folder of an export. A list of digests tells the files that are still as they were written from the user's."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from iseldiff.fuzz.files import read_bytes, read_text, write_atomically
from iseldiff.oracles.errors import InputError

MANIFEST = ".iseldiff-export"
_ENTRY = re.compile(r"([0-9a-f]{64})  (.+)\n")  # as sha256sum writes it


def write_export(folder: Path, files: Mapping[str, str]) -> None:
    """Writes nothing if that would replace a file that no export has written, or that has been edited since."""
    earlier = _manifest_of(folder)
    now = {(_digest(text.encode()), name) for name, text in files.items()}
    in_the_way = [name for name in files if not _is_free(folder / name, (earlier or set()) | now)]
    if earlier is None or in_the_way:
        names = ", ".join(in_the_way or [MANIFEST])
        raise InputError(f"{folder}: the export would overwrite what it has not written: {names}. Give another --out")
    _record(folder, earlier | now)  # first, so that an export that is cut short can be repeated
    for name, text in files.items():
        write_atomically(folder / name, text)
    _record(folder, {each for each in earlier if each[1] not in files} | now)


def _manifest_of(folder: Path) -> set[tuple[str, str]] | None:
    """None if some other file has its name."""
    path = folder / MANIFEST
    if not os.path.lexists(path):
        return set()
    text = read_text(path).replace("\r\n", "\n")
    return None if path.is_symlink() or _ENTRY.sub("", text) else set(_ENTRY.findall(text))


def _record(folder: Path, entries: set[tuple[str, str]]) -> None:
    write_atomically(folder / MANIFEST, "".join(f"{digest}  {name}\n" for digest, name in sorted(entries)))


def _is_free(path: Path, written: set[tuple[str, str]]) -> bool:
    if path.is_file() and not path.is_symlink():
        with contextlib.suppress(InputError):
            return (_digest(read_bytes(path)), path.name) in written
    return not os.path.lexists(path)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
