"""Link one ELF object at a fixed address."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import NamedTuple

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.relocation import RelocationSection
from elftools.elf.sections import Section

from iseldiff.model.ir.types import round_up
from iseldiff.oracles.elf import ElfSymbol, SymbolTable, read_relocations
from iseldiff.oracles.execution import library
from iseldiff.oracles.execution.address_space import STUB_SIZE, STUBS

MAX_SECTION_BYTES = 4 << 20


class Relocation(NamedTuple):
    size: int  # bytes
    field: Callable[[int, int], int]  # from the target's address and the place's own: the bits to add
    indirect: bool = False  # whether it leads to a word that holds the address, as in a global offset table


def _low_12(scale: int) -> Relocation:
    return Relocation(4, lambda target, _: (target & 0xFFF) >> scale << 10)


def _move_wide(part: int) -> Relocation:
    return Relocation(4, lambda target, _: (target >> 16 * part & 0xFFFF) << 5)


def _adr(distance: int) -> int:
    return (distance & 3) << 29 | (distance >> 2 & 0x7FFFF) << 5


_ABSOLUTE = Relocation(8, lambda target, _: target)
_RELATIVE = Relocation(4, lambda target, place: target - place)
_BRANCH = Relocation(4, lambda target, place: (target - place) >> 2 & 0x3FFFFFF)
_PAGE = Relocation(4, lambda target, place: _adr((target >> 12) - (place >> 12)))
_ABSOLUTE_32 = (10, 11)  # of x86-64; our code lies above 4 GiB

# By their numbers in the two psABIs.
_RELOCATIONS = {
    "EM_X86_64": {
        1: _ABSOLUTE,
        2: _RELATIVE,
        4: _RELATIVE,
        24: _RELATIVE._replace(size=8),
        **dict.fromkeys((9, 41, 42), _RELATIVE._replace(indirect=True)),
    },
    "EM_AARCH64": {
        257: _ABSOLUTE,
        261: _RELATIVE,
        **{number: _move_wide(part) for part, number in enumerate((264, 266, 268, 269))},
        273: Relocation(4, lambda target, place: ((target - place) >> 2 & 0x7FFFF) << 5),
        274: Relocation(4, lambda target, place: _adr(target - place)),
        275: _PAGE,
        277: _low_12(0),
        278: _low_12(0),
        282: _BRANCH,
        283: _BRANCH,
        284: _low_12(1),
        285: _low_12(2),
        286: _low_12(3),
        299: _low_12(4),
        311: _PAGE._replace(indirect=True),
        312: _low_12(3)._replace(indirect=True),
    },
}


class Image(NamedTuple):
    code: bytes
    entries: dict[str, int]  # the address of each function
    unlinked: dict[str, str]  # the functions that must not run, and why


def link(object_file: bytes, base: int) -> Image:
    elf = ELFFile(io.BytesIO(object_file))
    sections = list(elf.iter_sections())
    code = bytearray()
    starts: dict[int, int] = {}
    routines, slots = library.ROUTINES[elf["e_machine"]], {}

    def append(data: bytes, align: int) -> int:
        code.extend(bytes(round_up(len(code), align) - len(code)) + data)
        return base + len(code) - len(data)

    for index, section in enumerate(sections):
        if _is_loaded(section):
            starts[index] = append(section.data(), section["sh_addralign"] or 1)
    symbols = list(SymbolTable(sections))

    def address_of(symbol: ElfSymbol) -> int | None:
        if symbol.section in starts:
            return starts[symbol.section] + symbol.value
        if symbol.name in library.NAMES:
            return STUBS + STUB_SIZE * library.NAMES.index(symbol.name)
        return append(routines[symbol.name], 4) if symbol.name in routines else None

    addresses = list(map(address_of, symbols))
    functions = {
        symbol.name: range(address, address + symbol.size)
        for symbol, address in zip(symbols, addresses)
        if symbol.is_function and address
    }
    unlinked = {}
    for table in sections:
        if not isinstance(table, RelocationSection) or table["sh_info"] not in starts:
            continue
        for offset, kind, symbol_index, addend in read_relocations(table):
            place, target = starts[table["sh_info"]] + offset, addresses[symbol_index]
            relocation = _RELOCATIONS[elf["e_machine"]].get(kind)
            if relocation and target:
                if relocation.indirect:
                    if target not in slots:
                        slots[target] = append(target.to_bytes(8, "little"), 8)
                    target = slots[target]
                _patch(code, place - base, relocation.size, relocation.field(target + addend, place))
                continue
            if not target and not sections[table["sh_info"]]["sh_flags"] & SH_FLAGS.SHF_EXECINSTR:
                continue  # an address within a global, which the interpreter reads as poison
            name = symbols[symbol_index].name or "a global"
            reason = f"relocation {kind}" if target else f"cannot link {name}"
            if target and elf["e_machine"] == "EM_X86_64" and kind in _ABSOLUTE_32:
                reason = "a 32-bit address, which --reloc pic avoids"
            users = [name for name, extent in functions.items() if place in extent]
            unlinked.update(dict.fromkeys(users or functions, reason))
    return Image(bytes(code), {name: extent.start for name, extent in functions.items()}, unlinked)


def _is_loaded(section: Section) -> bool:
    is_variable = section["sh_flags"] & SH_FLAGS.SHF_WRITE and not section.name.startswith((".data.rel.ro", ".ldata"))
    fits = section["sh_size"] <= MAX_SECTION_BYTES and section["sh_addralign"] <= 4096
    wanted = section["sh_flags"] & SH_FLAGS.SHF_ALLOC and not is_variable and section.name != ".eh_frame"
    return bool(wanted and (fits or section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR))


def _patch(code: bytearray, offset: int, size: int, field: int) -> None:
    word = int.from_bytes(code[offset : offset + size], "little") + field
    code[offset : offset + size] = (word % (1 << 8 * size)).to_bytes(size, "little")
