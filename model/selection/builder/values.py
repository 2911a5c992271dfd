"""How an IR value becomes nodes, and how those are split over registers: `ComputeValueVTs` and `getCopyToParts`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from iseldiff.model.ir.types import Type, parts, scalar_count
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.target import WIDEST_INTEGER, TargetLowering
from iseldiff.model.selection.dag.types import TYPES, ValueType
from iseldiff.model.selection.legalize.lanes import build, lanes_of, layout
from iseldiff.model.selection.rules.vocabulary import resize

MAX_SCALARS = 64


@lru_cache(1024)
def value_types(type_: Type) -> tuple[ValueType, ...]:
    """One for each scalar or vector that the type holds."""
    if scalar_count(type_) > MAX_SCALARS:
        raise Declined("large aggregate")
    if type_.kind in ("struct", "array", "void"):
        return tuple(each for part in parts(type_) for each in value_types(part))
    lane = type_.scalar
    if lane.kind == "int" and lane.bits > WIDEST_INTEGER:
        raise Declined("integer of more than 128 bits")
    if (lane.kind != "int" and lane.text not in ("ptr", "float", "double")) or "vscale" in type_.text:
        raise Declined("unusual type")
    scalar = TYPES[f"{'f' if lane.kind == 'float' else 'i'}{lane.bits}"]
    return (scalar.times(type_.lanes) if type_.lanes else scalar,)


def register_types(type_: ValueType, target: TargetLowering) -> list[ValueType]:
    if type_.is_integer:
        bits = target.legal_width[type_.bits]
        return [TYPES[64]] * 2 if bits > 64 else [TYPES[bits]]
    if target.is_type_legal(type_):
        return [type_]
    parts, lane = layout(target, type_), type_.lane
    if type_.lanes == 1 and target.promotes_short_vectors and lane.bits > 1:
        return [TYPES["f64"]] if lane.bits == 64 else parts
    # getVectorTypeBreakdown: unless one register takes it, a vector is halved until the halves are legal as they are.
    is_scalars = type_.lanes == 1 or (lane.bits == 1 and len(parts) > 1)
    return register_types(lane, target) * type_.lanes if is_scalars else parts


def _split_vector(g: Graph, value: Node, types: Sequence[ValueType]) -> list[Node]:
    if g.target.is_type_legal(value.type):
        return [g.node("bitcast", types[0], value)]
    if types[0].lanes:
        parts = (g.node("part", own, value, value=at) for at, own in enumerate(layout(g.target, value.type)))
        return [g.node("bitcast", own, part) for own, part in zip(types, parts)]
    return [
        g.node("anyext" if own.is_integer else "bitcast", own, each) for each, own in zip(lanes_of(g, value), types)
    ]


def _join_vector(g: Graph, pieces: Sequence[Node], type_: ValueType) -> Node:
    if pieces[0].type.lanes:
        parts = [g.node("bitcast", own, each) for own, each in zip(layout(g.target, type_), pieces)]
        return parts[0] if parts[0].type is type_ else g.node("assemble", type_, *parts)
    return build(g, type_, [each if each.type.is_integer else g.node("bitcast", type_.lane, each) for each in pieces])


def split(g: Graph, value: Node, types: Sequence[ValueType], extension: str = "anyext") -> list[Node]:
    if not value.type.is_integer:
        return [value] if value.type is types[0] else _split_vector(g, value, types)
    whole = resize(g, extension, value, types[0].bits * len(types))
    return [whole] if len(types) == 1 else [g.node("half", 64, whole, value=index) for index in (0, 1)]


def join(g: Graph, pieces: Sequence[Node], type_: ValueType, extension: str = "anyext") -> Node:
    """`extension` is how the pieces' maker has filled them."""
    if type_.lanes and pieces[0].type is not type_:
        return _join_vector(g, pieces, type_)
    whole = pieces[0] if len(pieces) == 1 else g.node("pair", WIDEST_INTEGER, *pieces)
    if whole.type is type_:
        return whole
    if extension != "anyext" and len(pieces) == 1:
        whole = g.op(f"assert_{extension}", whole, value=type_.bits)
    return g.node("trunc", type_, whole)


def extension_of(attributes: Sequence[str]) -> str:
    return "zext" if "zeroext" in attributes else "sext" if "signext" in attributes else "anyext"
