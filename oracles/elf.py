"""The two long tables of a 64-bit little-endian ELF file.

pyelftools finds them, but takes some 30 microseconds for each entry: as long as running a function on all its inputs.
"""

from __future__ import annotations

import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Section

_SYMBOL, _RELOCATION = struct.Struct("<IBxHQQ"), struct.Struct("<QIIq")
_FUNCTION, _THREAD_LOCAL = 2, 6


class ElfSymbol(NamedTuple):
    name: str
    is_function: bool
    section: int
    value: int
    size: int
    is_thread_local: bool


class SymbolTable:
    """Empty for a file that has been stripped. Entries are unpacked on demand, since LLVM has 170,000."""

    def __init__(self, sections: Sequence[Section]) -> None:
        table = next((each for each in sections if each["sh_type"] == "SHT_SYMTAB"), None)
        self._entries: bytes = table.data() if table else b""
        self._names: bytes = sections[table["sh_link"]].data() if table else b""

    @staticmethod
    def of(path: str) -> SymbolTable:
        with Path(path).open("rb") as file:
            return SymbolTable(list(ELFFile(file).iter_sections()))

    def __iter__(self) -> Iterator[ElfSymbol]:
        return map(self._symbol, _SYMBOL.iter_unpack(self._entries))

    def address_of(self, name: str) -> int:
        """0 if no such symbol is defined."""
        at = self._names.find(f"\0{name}\0".encode()) + 1
        return max((each.value for each in self._where(0, struct.pack("<I", at))), default=0) if at else 0

    def name_at(self, address: int) -> str:
        """That of the function which holds the address."""
        start = self._addresses[bisect_right(self._addresses, address) - 1]
        return next((each.name for each in self._where(8, struct.pack("<Q", start)) if each.is_function), "")

    @cached_property
    def _addresses(self) -> list[int]:
        return sorted([0, *memoryview(self._entries).cast("Q")[1::3]])

    def _where(self, offset: int, field: bytes) -> Iterator[ElfSymbol]:
        """Those with these bytes at this offset in their entries. Of aliases, the last in the file comes first."""
        found, entries = -1, []
        while (found := self._entries.find(field, found + 1)) >= 0:
            if found % _SYMBOL.size == offset:
                entries.append(_SYMBOL.unpack_from(self._entries, found - offset))
        return map(self._symbol, sorted(entries, reverse=True))

    def _symbol(self, entry: tuple[int, ...]) -> ElfSymbol:
        at, info, section, value, size = entry
        name = self._names[at : self._names.index(0, at)].decode(errors="replace")
        return ElfSymbol(name, info & 15 == _FUNCTION, section, value, size, info & 15 == _THREAD_LOCAL)


def read_relocations(table: Section) -> Iterator[tuple[int, int, int, int]]:
    """The offset, the type, the symbol's index and the addend of each."""
    return _RELOCATION.iter_unpack(table.data())
