"""Link one ELF object at a fixed address."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from iseldiff.model.ir.attributes import Pointee
from iseldiff.model.ir.types import round_up
from iseldiff.oracles.elf import ElfSymbol, SymbolTable, sections_of
from iseldiff.oracles.execution.address_space import STUB_SIZE
from iseldiff.oracles.execution.machines.base import Machine

PAGE = 4096
_COMMON, _THREAD_BLOCK = 0xFFF2, 64  # the index that marks a common symbol; bytes that the thread pointer leads to
_DECORATION = re.compile(r"@@\d+$")  # that `x86_vectorcallcc` adds to a name


class Image(NamedTuple):
    base: int
    code: bytes
    symbols: dict[str, int]  # the address of each, defined or not
    stubs: dict[int, str]  # by address: the undefined symbols that lead to the gate
    unlinked: dict[str, str]  # the functions that must not run, and why
    has_thread_locals: bool


def link(object_file: bytes, machine: Machine, base: int, outside: Mapping[str, int | Pointee]) -> Image:
    """`outside` has the address of an undefined symbol, or the room that it needs. Any other gets a stub."""
    sections = sections_of(object_file)
    code = bytearray(base.to_bytes(8, "little").ljust(_THREAD_BLOCK, b"\0"))
    stubs: dict[int, str] = {}
    slots: dict[tuple[int, ...], int] = {}

    def append(data: bytes, align: int) -> int:
        code.extend(bytes(round_up(base + len(code), align) - base - len(code)) + data)
        return base + len(code) - len(data)

    def load(writable: bool) -> dict[int, int]:
        return {
            index: append(each.data, each.align or 1)
            for index, each in enumerate(sections)
            if each.is_loaded and each.is_writable == writable and each.name != ".eh_frame"
        }

    starts = load(writable=False)
    symbols = [
        each._replace(name=_DECORATION.sub("", each.name)) if "@" in each.name else each
        for each in SymbolTable(sections)
    ]
    known: dict[str, int | Pointee] = {"_GLOBAL_OFFSET_TABLE_": base, **outside}
    for name in dict.fromkeys(each.name for each in symbols if each.name and not each.section):
        if name not in known:
            known[name] = address = append(bytes(STUB_SIZE), STUB_SIZE)
            stubs[address] = name
    append(b"", PAGE)  # a store to a page of code is slow
    starts |= load(writable=True)

    def address_of(symbol: ElfSymbol) -> int:
        if symbol.section in starts:
            return starts[symbol.section] + symbol.value
        found = Pointee(symbol.size, symbol.value) if symbol.section == _COMMON else known.get(symbol.name, 0)
        return append(bytes(found.size), found.align) if isinstance(found, Pointee) else found

    addresses, unlinked = list(map(address_of, symbols)), dict[str, str]()
    for table in sections:
        for offset, kind, index, addend in table.relocations() if table.info in starts else ():
            place, target = starts[table.info] + offset, addresses[index]
            if not (relocation := machine.relocations.get(kind)):
                functions = [(each, start) for each, start in zip(symbols, addresses) if each.is_function]
                users = [each.name for each, start in functions if 0 <= place - start < each.size]
                unlinked |= dict.fromkeys(users or [each.name for each, _ in functions], f"relocation {kind}")
                continue
            if relocation.slot:
                if (words := relocation.slot(target, base)) not in slots:
                    slots[words] = append(b"".join((each % 2**64).to_bytes(8, "little") for each in words), 16)
                target = slots[words]
            _patch(code, place - base, relocation.size, relocation.field(target + addend, place, base))
    for each, start in zip(symbols, addresses):
        body = bytes(code[start - base : start - base + each.size]) if each.is_function else b""
        if body and (lacked := machine.lacked_instruction(body)):
            unlinked[each.name] = lacked
    named = {each.name: address for each, address in zip(symbols, addresses) if address}
    return Image(base, bytes(code), named, stubs, unlinked, any(each.is_thread_local for each in symbols))


def _patch(code: bytearray, offset: int, size: int, field: int) -> None:
    word = int.from_bytes(code[offset : offset + size], "little") + field
    code[offset : offset + size] = (word % (1 << 8 * size)).to_bytes(size, "little")
