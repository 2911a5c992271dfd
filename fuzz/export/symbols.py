"""The names under which a program that runs is exported, and the symbols that they have once it is linked."""

from __future__ import annotations

import re
from collections.abc import Mapping

from iseldiff.model.ir.function import Function, GlobalVariable
from iseldiff.model.ir.library import KNOWN_TO_LLVM, LONG_DOUBLE, ROUTINES
from iseldiff.model.ir.names import with_globals_renamed
from iseldiff.oracles.llvm.units import is_defined

PREFIX = "case."  # that the script puts before every symbol
ADAPTER = "adapter."  # begins the names that only adapters may have
TLS_GET_ADDR = "__tls_get_addr"
THE_LINKERS = ("_GLOBAL_OFFSET_TABLE_", "_TLS_MODULE_BASE_")  # these must keep their names

_ROUTINES = set(ROUTINES).union(*LONG_DOUBLE.values())
_PLAIN = re.compile(r"[A-Za-z_][\w.$]*", re.ASCII)


def entities(function: Function) -> dict[str, Function | GlobalVariable]:
    """All that has a symbol, by name."""
    every = (*function.module.entities, function)
    return {f"@{each.name}": each for each in every if not each.name.startswith("llvm.")}


def is_thread_local(entity: Function | GlobalVariable) -> bool:
    return isinstance(entity, GlobalVariable) and any(each.startswith("thread_local") for each in entity.qualifiers)


def plain_names(function: Function) -> dict[str, str]:
    """For each name, one that C, the assembler and the shell take as it is: wherever possible, the same."""
    every, names = entities(function), dict[str, str]()
    taken = {each.name for each in every.values()}
    for name, entity in every.items():
        own = entity.name
        if not _can_stay(entity):
            own = "_" + re.sub(r"[^\w.]", "_", own.strip('"'), flags=re.ASCII) + "_"
            while own in taken or own in THE_LINKERS:
                own += "_"
            taken.add(own)
        names[name] = own
    return names


def _can_stay(entity: Function | GlobalVariable) -> bool:
    """A function named like `memcpy` cannot, or the calls that LLVM itself adds would reach it."""
    name = entity.name
    if not _PLAIN.fullmatch(name) or name.startswith(ADAPTER) or name in (*THE_LINKERS, TLS_GET_ADDR):
        return False
    if isinstance(entity, Function) and not entity.blocks:
        return True
    return not (name in _ROUTINES or (is_defined(entity) and (name.startswith("__") or KNOWN_TO_LLVM.fullmatch(name))))


def renamed(ir: str, function: Function, names: Mapping[str, str]) -> str:
    """`x86_vectorcallcc` would add `@@` to a symbol, which ELF tools take for a version. A leading \\01 stops that."""
    decorated = {
        name for name, each in entities(function).items() if getattr(each, "convention", "") == "x86_vectorcallcc"
    }
    spelled = {name: f'@"\\01{own}"' if name in decorated else f"@{own}" for name, own in names.items()}
    return with_globals_renamed(ir, spelled)
