"""The constant pool, for floats and vectors that no instruction can make."""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.memory import unchanging
from iseldiff.model.selection.dag.node import Declined, Node, SymbolAddress
from iseldiff.model.selection.dag.types import ValueType
from iseldiff.model.selection.rules.numbers import signed


def pool_entry(g: Graph, *constants: Node) -> SymbolAddress:
    """Several make an array."""
    if not g.target.subtarget.small_code_model:
        raise Declined("code model")
    first, lane = constants[0], constants[0].type.lane
    if first.op == "vconst":
        return partial_entry(lane, first.value)
    array = f"[{', '.join(_typed(lane, each.value) for each in constants)}]"
    return SymbolAddress("", align=first.bits // 8, pooled=_scalar(lane, first.value) if len(constants) == 1 else array)


def partial_entry(lane: ValueType, values: Sequence[int | None]) -> SymbolAddress:
    """A vector as LLVM prints it. None stands for a lane that nothing reads."""
    lanes = [_typed(lane, each) for each in values]
    text = f"splat ({lanes[0]})" if len(set(lanes)) == 1 else f"<{', '.join(lanes)}>"
    return SymbolAddress("", align=lane.bits * len(lanes) // 8, pooled=text)


def _typed(lane: ValueType, bits: int | None) -> str:
    name = {"f32": "float", "f64": "double"}.get(lane.name, lane.name)
    return f"{name} {'undef' if bits is None else _scalar(lane, bits)}"


def from_pool(g: Graph, constant: Node) -> Node:
    address = g.op("global", value=pool_entry(g, constant))
    return g.load("load", constant.type, address, unchanging("constant-pool", constant.bits))


def _scalar(type_: ValueType, bits: int) -> str:
    if not type_.is_float:
        return str(signed(bits, type_.bits))
    number = type_.format.decode(bits)
    if math.isfinite(number) and float(f"{number:.5e}") == number:
        return f"{number:.5e}".replace("e", "0e")
    if type_.bits == 32 and math.isnan(number):  # which Python would make quiet
        return f"0x{bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7FFFFF) << 29:016X}"
    return f"0x{bits if type_.bits == 64 else struct.unpack('<Q', struct.pack('<d', number))[0]:X}"
