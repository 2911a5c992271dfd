"""The two long tables of a 64-bit little-endian ELF file.

pyelftools finds them, but takes some 30 microseconds for each entry: as long as running a function on all its inputs.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from elftools.elf.sections import Section

_SYMBOL, _RELOCATION = struct.Struct("<IBxHQQ"), struct.Struct("<QIIq")
_FUNCTION = 2


class ElfSymbol(NamedTuple):
    name: str
    is_function: bool
    section: int
    value: int
    size: int


def read_symbols(sections: Sequence[Section]) -> list[ElfSymbol]:
    """Empty for a file that has been stripped."""
    table = next((each for each in sections if each["sh_type"] == "SHT_SYMTAB"), None)
    if table is None:
        return []
    names = sections[table["sh_link"]].data()
    return [
        ElfSymbol(names[at : names.index(0, at)].decode(errors="replace"), info & 15 == _FUNCTION, *rest)
        for at, info, *rest in _SYMBOL.iter_unpack(table.data())
    ]


def read_relocations(table: Section) -> Iterator[tuple[int, int, int, int]]:
    """The offset, the type, the symbol's index and the addend of each."""
    return _RELOCATION.iter_unpack(table.data())
