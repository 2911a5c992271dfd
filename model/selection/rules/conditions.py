"""The conditions that comparisons and the readers of flags test: `ISD::CondCode`, and the targets' own codes."""

from __future__ import annotations

from iseldiff.model.selection.dag.meanings import FLAG_CONDITIONS

# Those of `fcmp` begin with an f, since some share their names with those of `icmp`.
_FLOAT_PAIRS = ("oeq une", "one ueq", "olt uge", "ole ugt", "ogt ule", "oge ult", "ord uno")
_PAIRS = [*FLAG_CONDITIONS, *((f"f{pair[:3]}", f"f{pair[4:]}") for pair in _FLOAT_PAIRS)]
_INVERSE = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_MIRROR = str.maketrans("lg", "gl")

CONDITIONS = frozenset(_INVERSE)


def inverse(condition: str) -> str:
    return _INVERSE[condition]


def swapped(condition: str) -> str:
    """The condition that says the same of the operands in the other order."""
    return condition.translate(_MIRROR)


def is_signed(condition: str) -> bool:
    return condition[0] == "s"
