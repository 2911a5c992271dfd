"""The sections, symbols and relocations of a 64-bit little-endian ELF file.

pyelftools takes some 30 microseconds for each entry of these tables: as long as running a function on all its inputs.
"""

from __future__ import annotations

import mmap
import re
import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

_SECTION_TABLE = struct.Struct("<40x Q 12x HH")  # in the file's header: its offset, its length, the section of names
_SECTION = struct.Struct("<IIQ8xQQIIQ8x")
_SYMTAB, _RELA, _NOBITS, _DYNSYM = 2, 4, 8, 11
_WRITE, _ALLOC = 1, 2
_EXTENDED_INDEX = 0xFFFF
_SYMBOL, _RELOCATION = struct.Struct("<IBxHQQ"), struct.Struct("<QIIq")
_FUNCTION, _FILE, _THREAD_LOCAL = 2, 4, 6
_LOCAL, _WEAK = 0, 2
_MANGLED, _LENGTH = re.compile("_Z[ZNKL]*"), re.compile(r"L?(\d+)")


class ElfSection(NamedTuple):
    name: str
    kind: int
    flags: int
    stored: memoryview  # empty if it is all zeros
    size: int
    link: int
    info: int
    align: int

    @property
    def data(self) -> bytes:
        return bytes(self.size) if self.kind == _NOBITS else bytes(self.stored)

    @property
    def is_loaded(self) -> bool:
        return bool(self.flags & _ALLOC)

    @property
    def is_writable(self) -> bool:
        return bool(self.flags & _WRITE)

    def relocations(self) -> Iterator[tuple[int, int, int, int]]:
        """Those that it holds for section number `info`: the offset, the type, the symbol's index and the addend."""
        return _RELOCATION.iter_unpack(self.stored if self.kind == _RELA else b"")


def sections_of(file: bytes | mmap.mmap) -> list[ElfSection]:
    view, (start, count, names_at) = memoryview(file), _SECTION_TABLE.unpack_from(file)
    if not start:
        return []
    *_, true_count, true_names_at, _, _ = _SECTION.unpack_from(file, start)  # for those too large for the header
    headers = list(_SECTION.iter_unpack(view[start : start + (count or true_count) * _SECTION.size]))
    names = headers[true_names_at if names_at == _EXTENDED_INDEX else names_at][3]
    return [
        ElfSection(
            file[names + name : file.find(b"\0", names + name)].decode(errors="replace"),
            kind,
            flags,
            view[offset : offset + size * (kind != _NOBITS)],
            size,
            *rest,
        )
        for name, kind, flags, offset, size, *rest in headers
    ]


class ElfSymbol(NamedTuple):
    name: str
    is_function: bool
    section: int
    value: int
    size: int
    is_thread_local: bool
    is_file: bool  # the source of the local symbols that follow
    is_local: bool
    is_weak: bool


class SymbolTable:
    """A stripped file has only those that it exports. Entries are unpacked on demand, since LLVM has 170,000."""

    def __init__(self, sections: Sequence[ElfSection]) -> None:
        tables = {each.kind: each for each in sections}
        table, self.is_whole = tables.get(_SYMTAB) or tables.get(_DYNSYM), _SYMTAB in tables
        self._entries = table.data if table else b""
        self._names = sections[table.link].data if table else b""

    @staticmethod
    def of(path: str) -> SymbolTable:
        with Path(path).open("rb") as file:
            return SymbolTable(sections_of(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)))

    def __iter__(self) -> Iterator[ElfSymbol]:
        return map(self._symbol, _SYMBOL.iter_unpack(self._entries))

    def address_of(self, name: str) -> int:
        """0 if no such symbol is defined."""
        at = self._names.find(f"\0{name}\0".encode()) + 1
        return max((each.value for each in self._where(0, struct.pack("<I", at))), default=0) if at else 0

    def name_at(self, address: int) -> str:
        """That of the function which holds the address."""
        start = self._addresses[bisect_right(self._addresses, address) - 1] if self.is_whole else 0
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
        binding, kind = divmod(info, 16)
        kinds = kind == _THREAD_LOCAL, kind == _FILE, binding == _LOCAL, binding == _WEAK
        return ElfSymbol(name, kind == _FUNCTION, section, value, size, *kinds)


def qualified_name(symbol: str) -> str:
    """Without namespaces that say nothing, and without parameters: `_ZN4llvm5APInt4zextEj` is `APInt::zext`."""
    if not (prefix := _MANGLED.match(symbol)):
        return symbol
    at, names = prefix.end(), []
    while length := _LENGTH.match(symbol, at):
        at = length.end() + int(length[1])
        names.append(symbol[length.end() : at])
        if "N" not in prefix[0]:  # the types of its parameters follow
            break
    if symbol.startswith(("C", "D", "a"), at) and len(names) == 2:  # a constructor, destructor or operator
        names.append(names[-1])
    return "::".join(name for name in names if name not in ("llvm", "_GLOBAL__N_1"))
