"""Which extension of the instruction set brings which operation on vectors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import ValueType
from iseldiff.model.selection.rules.vocabulary import splat_of

# For each width of lane, the feature that brings the instruction.
_SINCE = {
    **dict.fromkeys(("vadd", "vsub"), dict.fromkeys((8, 16, 32, 64), "")),
    **{op: {8: "", 16: ""} for op in ("vsadd.sat", "vssub.sat", "vuadd.sat", "vusub.sat")},
    **{op: {8: "sse4.1", 16: "", 32: "sse4.1"} for op in ("vsmin", "vsmax")},
    **{op: {8: "", 16: "sse4.1", 32: "sse4.1"} for op in ("vumin", "vumax")},
    **dict.fromkeys(("vshl", "vlshr"), dict.fromkeys((16, 32, 64), "")),
    "vashr": {16: "", 32: ""},
    "vmul": {16: "", 32: "sse4.1"},
    "vabs": dict.fromkeys((8, 16, 32), "ssse3"),
    "eq": {8: "", 16: "", 32: "", 64: "sse4.1"},
    "sgt": {8: "", 16: "", 32: "", 64: "sse4.2"},
}
_ON_ANY_FLOATS = (
    "fadd",
    "fsub",
    "fmul",
    "fdiv",
    "fneg",
    "fabs",
    "sqrt",
    "copysign",
    "minnum",
    "maxnum",
    "fmin",
    "fmax",
)


def has_instruction(features: frozenset[str], op: str, type_: ValueType) -> bool:
    return _SINCE[op].get(type_.lane.bits) in {"", *features} and (type_.bits == 128 or "avx2" in features)


def has_vector_operation(
    features: frozenset[str], op: str, type_: ValueType, operands: Sequence[Node], value: Any
) -> bool:
    """Whether it is one instruction, or a few that the rules know."""
    bits, is_small = type_.lane.bits, type_.bits == 128
    if op in ("vand", "vor", "vxor", *_ON_ANY_FLOATS):
        return True
    if op in ("sitofp", "fptosi"):
        return bits == operands[0].type.lane.bits == 32
    if op == "vsetcc" and value[0] == "f":
        return "avx" in features or value not in ("fone", "fueq")
    if op in ("vsetcc", "vsmin", "vsmax", "vumin", "vumax"):
        return has_instruction(features, "eq" if value in ("eq", "ne") else "sgt", type_)
    if op in ("vshl", "vlshr", "vashr") and not 0 <= (splat_of(operands[1]) or -1) < bits:
        return "avx2" in features and bits > 16 and has_instruction(features, op, type_)
    if op not in _SINCE:
        return False
    by_others = {"vmul": (8, 32, 64), "vabs": (8, 16, 32), "vshl": (8,), "vlshr": (8,), "vashr": (8,)}.get(op, ())
    return has_instruction(features, op, type_) or (is_small and bits in by_others)
