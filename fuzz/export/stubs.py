"""What call.s must define, so that all which the code refers to is the reproducer's own."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from iseldiff.fuzz.export.symbols import ADAPTER, PREFIX, entities, is_thread_local
from iseldiff.model.address_space import OUTSIDE_FUNCTIONS
from iseldiff.model.ir.calls import outside_function
from iseldiff.model.ir.function import Function, GlobalVariable
from iseldiff.model.ir.library import Routine, routine_for
from iseldiff.model.targets import CallingConvention
from iseldiff.oracles.execution.frames import first_bit
from iseldiff.oracles.execution.program import room_for
from iseldiff.oracles.execution.routines import layout_of, routines_for
from iseldiff.oracles.llvm.units import is_defined

KINDS = ("DECLARED", "UNKNOWN", "SMASHED", "EXACT", "ROUNDS", "COMPARES", "COPIES_APART")

_GUARD, _SMASHED = "__stack_chk_guard", "__stack_chk_fail"
_HAS_ONE_RESULT = re.compile(
    r"__(?!powi)\w+|(sqrt|fabs|floor|ceil|trunc|l*rint|nearbyint|l*round|roundeven|fmod|copysign|fma|ldexp|frexp|modf"
    r"|scalbl?n|fm(in|ax)imum(_num)?)(f|l|f128)?"
)


class _Variable(NamedTuple):
    symbol: str
    size: int
    align: int
    is_thread_local: bool = False


def stubs_for(
    function: Function, target: str, convention: CallingConvention, names: Mapping[str, str], thunks: Collection[str]
) -> dict[str, Any]:
    """The fields of the template. `thunks` are the names of the functions that are called through one."""
    undefined = {name: each for name, each in entities(function).items() if not is_defined(each)}
    variables = [
        _Variable(PREFIX + names[name], *room_for(each), is_thread_local(each))
        for name, each in undefined.items()
        if isinstance(each, GlobalVariable)
    ]
    declared = {
        PREFIX + ADAPTER * (name in thunks) + names[name]: f"@{names[name]}"
        for name, each in undefined.items()
        if isinstance(each, Function) and not routine_for(each.name, each)
    }
    routines: dict[tuple[str, int, int], list[str]] = defaultdict(list)
    for name, routine in routines_for(convention).items():
        if (target == "aarch64" or not name.startswith("__aarch64_")) and (layout := layout_of(routine, convention)):
            results = layout.results
            offset, bits = (first_bit(results[0]) // 8, results[0].width) if results else (0, 0)
            routines[_kind(name, routine), offset, bits].append(name)
    return {
        "declared": declared,
        "variables": variables + [_Variable(PREFIX + _GUARD, 8, 8)] * (_GUARD not in names.values()),
        "smashed": (PREFIX + _SMASHED) * (_SMASHED not in names.values()),
        "routines": routines,
        "outside": list(map(outside_function, OUTSIDE_FUNCTIONS)),
        "outside_step": OUTSIDE_FUNCTIONS.step,
    }


def _kind(name: str, routine: Routine) -> str:
    """How the driver treats a routine. It must know where the system's may differ from our model of it."""
    if name.endswith("cmp"):
        return "COMPARES"
    if name == "memcpy":
        return "COPIES_APART"
    return "ROUNDS" if routine.parameters[0].kind == "float" and not _HAS_ONE_RESULT.fullmatch(name) else "EXACT"
