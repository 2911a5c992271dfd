"""Let several programs share one LLVM module, by giving all that each defines a name of its own."""

from __future__ import annotations

from collections.abc import Sequence

from iseldiff.model.ir.function import Function, GlobalVariable
from iseldiff.model.ir.names import unescaped, with_globals_renamed
from iseldiff.model.ir.printer import entities_of

Unit = dict[str, str]  # the text of each function, global, type and metadata node, by name


def symbols_of(function: Function, symbol: str) -> dict[str, str]:
    """What the object file calls each global and function of a program whose own function is `symbol`."""
    symbols = {}
    for number, each in enumerate(function.module.entities):
        own = unescaped(each.name).removeprefix(b"\x01").decode(errors="replace")
        symbols[f"@{each.name}"] = f"{symbol}.{number}" if is_defined(each) else own
    return symbols | {f"@{function.name}": symbol}


def names_in_unit(function: Function, symbol: str) -> dict[str, str]:
    """The new name of all that the program defines."""
    return {name: f"@{own}" for name, own in symbols_of(function, symbol).items() if own.startswith(symbol)}


def unit_of(function: Function, symbol: str) -> Unit:
    if not any(function.module) and all(each.op != "call" for each in function.instructions()):
        return entities_of(function._replace(name=symbol))
    names = names_in_unit(function, symbol)
    entities = entities_of(with_symbols(function)._replace(name=symbol))
    return {names.get(name, name): with_globals_renamed(text, names) for name, text in entities.items()}


def with_symbols(function: Function) -> Function:
    """The program with its private globals made internal, so that each has a symbol in the object file."""
    module = function.module
    return function._replace(module=module._replace(globals=tuple(map(_with_a_symbol, module.globals))))


def compatible_groups(units: Sequence[Unit]) -> list[list[int]]:
    """Two programs cannot share a module if they declare one name in different ways."""
    groups: list[tuple[list[int], Unit]] = []
    for index, unit in enumerate(units):
        fitting = (each for each in groups if all(each[1].get(name, text) == text for name, text in unit.items()))
        if not (group := next(fitting, None)):
            groups.append(group := ([], {}))
        group[0].append(index)
        group[1].update(unit)
    return [members for members, _ in groups]


def is_defined(entity: Function | GlobalVariable) -> bool:
    return bool(entity.blocks if isinstance(entity, Function) else entity.initializer)


def _with_a_symbol(variable: GlobalVariable) -> GlobalVariable:
    """A private global gets the same code as an internal one, but the object file does not say where it lies."""
    if "private" not in variable.qualifiers:
        return variable
    return variable._replace(qualifiers=tuple(each.replace("private", "internal") for each in variable.qualifiers))
