"""Generated functions as LLVM's optimizer leaves them. The middle end is not on trial: its output is the input."""

from __future__ import annotations

from collections.abc import Sequence

from iseldiff.model.ir.function import Function
from iseldiff.model.ir.parser import parse_module
from iseldiff.model.ir.printer import join_entities
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InternalError
from iseldiff.oracles.llvm.builds import Build, InvalidIR
from iseldiff.oracles.llvm.units import unit_of

NOT_OPTIMIZED = "not compiled: LLVM's optimizer crashed or hung"


def optimized(functions: Sequence[Function], build: Build, configuration: Configuration) -> list[Function]:
    """Without those that the optimizer does not get through."""
    if not functions:
        return []
    names = {f"f{index}": function.name for index, function in enumerate(functions)}
    units = map(unit_of, functions, names)
    source = join_entities({name: text for unit in units for name, text in unit.items()})
    try:
        text = build.optimize(source, configuration)
    except InvalidIR as complaint:
        raise InternalError(f"{build} rejects a generated function: {complaint}\n{source}") from None
    if text is not None:
        return [each._replace(name=names[each.name]) for each in parse_module(text) if each.name in names]
    half = len(functions) // 2
    parts = (functions[:half], functions[half:]) if half else ()
    return [each for part in parts for each in optimized(part, build, configuration)]
