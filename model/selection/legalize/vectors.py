"""`DAGTypeLegalizer` for vectors, and `VectorLegalizer`: what fits no register, and what no instruction does.

It runs before scalars are promoted, so the scalars that it makes may be of any width.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.kinds import LANEWISE
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.types import OTHER, TYPES, TypeLike, ValueType
from iseldiff.model.selection.legalize.lanes import (
    Parts,
    as_lane,
    build,
    carried_lane,
    extract,
    gather,
    is_lane_mask,
    lanewise,
    layout,
    part_types,
    recast,
    resize_lanes,
    with_lanes,
)
from iseldiff.model.selection.rules.conditions import is_signed
from iseldiff.model.selection.rules.numbers import mask
from iseldiff.model.selection.rules.vocabulary import displaced, fits_unsigned, resize, splat

# What the bits above the promoted lanes of each operand must hold. To other operations they do not matter.
_EXTENSIONS = {"vshl": ("anyext", "zext"), "vashr": ("sext", "zext")}
_EXTENSIONS |= dict.fromkeys(("vlshr", "vudiv", "vurem", "vumin", "vumax", "vusub.sat"), ("zext", "zext"))
_EXTENSIONS |= dict.fromkeys(("vsdiv", "vsrem", "vsmin", "vsmax", "vabs"), ("sext", "sext"))
_CONVERSIONS = ("sitofp", "uitofp", "fptosi", "fptoui", "fpext", "fptrunc")


def legalize_vectors(g: Graph) -> bool:
    """Whether anything was not legal."""
    old, [new] = g.root, _Legalizer(g).parts(g.root)
    if new is not old:
        g.set_root(new)
        g.sort()
    g.prune()
    return new is not old


class _Legalizer:
    def __init__(self, g: Graph) -> None:
        self.g, self.target = g, g.target
        self.done: dict[Node, Parts] = {}

    def parts(self, node: Node) -> Parts:
        """Anything but a vector has one."""
        if node not in self.done:
            args = [self.parts(arg)[0] for arg in node.args]
            self.g.order = node.order
            if self._is_legal(node, args):
                self.done[node] = [self._copy(node, args)]
            elif node.op in _HANDLERS or node.op in LANEWISE:
                self.done[node] = _HANDLERS.get(node.op, _Legalizer.in_each_part)(self, node)
            else:
                raise Declined(f"{node.op} of a vector that fits no register")
        return self.done[node]

    def _is_legal(self, node: Node, args: list[Node]) -> bool:
        vectors = [each.type for each in (node, *node.args) if each.type.lanes]
        if not vectors:
            return True
        if node.op in ("assemble", "part", "pick_lanes") or not all(map(self.target.is_type_legal, vectors)):
            return False
        return node.op not in LANEWISE or self.target.has_vector_operation(node.op, node.type, args, node.value)

    def _copy(self, node: Node, args: list[Node]) -> Node:
        g = self.g
        if tuple(args) == node.args:
            return node
        if node.accesses:
            new = g.access(node.op, node.type, node.access, *args, value=node.value)
        else:
            new = g.node(node.op, node.type, *args, value=node.value)
        if new.op == node.op and new.serial == g.version:
            new.serial, new.promises = node.serial, node.promises  # it is the same node, and keeps its turn
        return new

    # Views of a vector

    def extended(self, extension: str, node: Node) -> Parts:
        """With the bits above each promoted lane made right."""
        return [self._filled(extension, each, node.type) for each in self.parts(node)]

    def _filled(self, extension: str, part: Node, type_: ValueType) -> Node:
        g, spare = self.g, part.type.lane.bits - type_.lane.bits
        if not spare or extension == "anyext" or (extension == "sext" and is_lane_mask(part)):
            return part
        if extension == "zext":
            return g.op("vand", part, splat(g, part.type, mask(type_.lane.bits)))
        count = splat(g, part.type, spare)
        return lanewise(g, "vashr", part.type, g.op("vshl", part, count), count, used=type_.lanes)

    def as_carried(self, extension: str, parts: Parts, type_: ValueType) -> Parts:
        return resize_lanes(self.g, extension, parts, type_.lanes, carried_lane(self.target, type_).bits)

    def packed(self, node: Node) -> Parts:
        """With its lanes as close together as in memory."""
        return resize_lanes(self.g, "anyext", self.parts(node), node.type.lanes, node.type.lane.bits)

    def place(self, node: Node, index: int) -> tuple[Node, int]:
        parts = self.parts(node)
        return parts[index // parts[0].type.lanes], index % parts[0].type.lanes

    def lane(self, node: Node, index: int, bits: int = 0) -> Node:
        return extract(self.g, *self.place(node, index), bits or node.type.lane.bits)

    def built(self, type_: ValueType, scalars: list[Node]) -> Parts:
        types = layout(self.target, type_)
        return [build(self.g, each, scalars[at * each.lanes :][: each.lanes]) for at, each in enumerate(types)]

    # A vector as a number

    def to_number(self, node: Node, type_: ValueType) -> Node:
        g = self.g
        if node.type.lane.bits == 1:
            return g.node("bitcast", type_, self._bits_of_mask(node))
        if node.type.lanes == 1:
            return g.node("bitcast", type_, self.lane(node, 0))
        [part] = self.packed(node)
        if part.bits == type_.bits:
            return g.node("bitcast", type_, part)
        word = type_ if type_.bits >= 32 else TYPES[32]
        return extract(g, g.node("bitcast", recast(part, word), part), 0, type_.bits)

    def _signs(self, part: Node, is_simple: bool) -> Node:
        g = self.g
        if is_simple and part.op == "build_vector" and all(fits_unsigned(each, 1) for each in part.args):
            # The load of the bits extends them.
            part = build(g, part.type, [g.op("sext_inreg", each, value=1) for each in part.args])
        elif not is_lane_mask(part):
            part = g.op("vshl", part, splat(g, part.type, part.type.lane.bits - 1))
        return g.node("trunc", part.type.lanes, g.node("lane_signs", 32, part))

    def _bits_of_mask(self, node: Node) -> Node:
        """JoinIntegers"""
        g = self.g
        if node.type.lanes == 1:
            return self.lane(node, 0)
        numbers = [self._signs(part, not any(each.volatile for each in node.accesses)) for part in self.parts(node)]
        while len(numbers) > 1:
            bits = numbers[0].bits
            numbers = [
                g.op("or", g.node("zext", 2 * bits, low), g.op("shl", g.node("anyext", 2 * bits, high), bits))
                for low, high in zip(numbers[::2], numbers[1::2])
            ]
        return numbers[0]

    def _mask_of_bits(self, type_: ValueType, piece: Callable[[int, int], Node], extension: str = "zext") -> Parts:
        """scalarizeVectorLoad. `piece` gives so many bits from some bit on, for one part."""
        g, count = self.g, min(type_.lanes, layout(self.target, with_lanes(type_, 1))[0].lanes)
        pieces = [piece(start, max(count, 8)) for start in range(0, type_.lanes, count)]
        bits = [g.op("and", g.op("lshr", each, at), 1) for each in pieces for at in range(count)]
        if extension == "sext":
            bits = [g.node("trunc", 1, each) for each in bits]
        return self.built(type_, [resize(g, extension, each, max(type_.lane.bits, 32)) for each in bits])

    def from_number(self, number: Node, type_: ValueType, is_loaded: bool = False) -> Parts:
        g, lane = self.g, type_.lane
        if lane.bits == 1:
            whole = g.node("bitcast", number.bits, number)
            return self._mask_of_bits(type_, lambda start, bits: resize(g, "anyext", g.op("lshr", whole, start), bits))
        if type_.lanes == 1 and not is_loaded:
            return self.built(type_, [g.node("bitcast", lane, number)])
        [packed] = part_types(self.target, type_.lanes, lane)
        if packed.bits == number.bits:
            return self.as_carried("anyext", [g.node("bitcast", packed, number)], type_)
        holder = number.type.times((128 if is_loaded else packed.bits) // number.bits)
        part = g.node("scalar_to_vector", holder, as_lane(g, number, holder))
        if part.bits > packed.bits:
            part = g.node("subvector", holder.times(holder.lanes // 2), part, value=0)
        part = g.node("bitcast", packed, part)
        if not is_loaded and carried_lane(self.target, type_).bits > 2 * lane.bits:
            return self.built(type_, [extract(g, part, at, 32) for at in range(type_.lanes)])
        return self.as_carried("zext" if is_loaded else "anyext", [part], type_)

    # One for each kind of node

    def in_each_part(self, node: Node) -> Parts:
        op, type_ = node.op, node.type
        if op in ("vuadd.sat", "vsadd.sat", "vssub.sat") and carried_lane(self.target, type_) is not type_.lane:
            return [self._at_the_top(node, *each) for each in zip(*map(self.parts, node.args))]
        operands = map(self.extended, _EXTENSIONS.get(op, ("anyext",) * 3), node.args)
        types = layout(self.target, type_)
        return [lanewise(self.g, op, own, *args, used=type_.lanes) for own, *args in zip(types, *operands)]

    def _at_the_top(self, node: Node, left: Node, right: Node) -> Node:
        """A promoted lane saturates where it should once it fills the top bits."""
        g = self.g
        count = splat(g, left.type, left.type.lane.bits - node.type.lane.bits)
        result = lanewise(g, node.op, left.type, g.op("vshl", left, count), g.op("vshl", right, count))
        return g.op("vashr" if node.op[1] == "s" else "vlshr", result, count)

    def compare(self, node: Node) -> Parts:
        extension, count = "sext" if is_signed(node.value) else "zext", node.type.lanes
        masks = [
            lanewise(self.g, "vsetcc", left.type.as_integer, left, right, used=count, value=node.value)
            for left, right in zip(*(self.extended(extension, arg) for arg in node.args))
        ]
        return self.as_carried("sext", masks, node.type)

    def resized(self, node: Node) -> Parts:
        """A lane that is promoted already grows first, and is made right afterwards."""
        extension, [source] = "anyext" if node.op == "vtrunc" else node.op[1:], node.args
        parts = self.parts(source)
        if source.op == "load" and source.type.lane.bits == 1 and len(source.users) == 1:  # an extending load
            [address] = self.parts(source.args[0])
            return self._mask_of_bits(node.type, partial(self._load_piece, source, address), extension)
        if parts[0].type.lane is source.type.lane or (extension == "sext" and all(map(is_lane_mask, parts))):
            return self.as_carried(extension, parts, node.type)
        return [self._filled(extension, each, source.type) for each in self.as_carried("anyext", parts, node.type)]

    def convert(self, node: Node) -> Parts:
        """At the width of the floats, if the integers are no wider."""
        g, op, type_, [source] = self.g, node.op, node.type, node.args
        count, floats = type_.lanes, (type_ if op.endswith("fp") else source.type).lane
        if op in ("fpext", "fptrunc") or max(type_.lane.bits, source.type.lane.bits) > floats.bits:
            return self.built(type_, [g.node(op, type_.lane, self.lane(source, at)) for at in range(count)])
        extension = {"sitofp": "sext", "uitofp": "zext"}.get(op, "anyext")
        parts = resize_lanes(g, extension, self.extended(extension, source), count, floats.bits)
        lane = floats if type_.is_float else floats.as_integer
        op = "fptosi" if op == "fptoui" and type_.lane.bits < floats.bits else op
        return self.as_carried("anyext", [lanewise(g, op, recast(p, lane), p, used=count) for p in parts], type_)

    def select(self, node: Node) -> Parts:
        g, (*tested, then, otherwise) = self.g, map(self.parts, node.args)
        condition = tested[0][0]
        if node.op == "select_cc":
            condition = g.node("setcc", 1, condition, tested[1][0], value=node.value)
        return [g.op("select", condition, *arms) for arms in zip(then, otherwise)]

    def undefined(self, node: Node) -> Parts:
        return [self.g.node("undef", each) for each in layout(self.target, node.type)]

    def constant(self, node: Node) -> Parts:
        """Spare lanes repeat the others, so that a splat stays one. A true lane is all ones."""
        types, numbers = layout(self.target, node.type), node.value
        if node.type.lane.bits == 1:
            numbers = tuple(each * mask(types[0].lane.bits) for each in numbers)
        numbers *= -(-types[0].lanes // len(numbers))
        return [self.g.leaf("vconst", each, numbers[at * each.lanes :][: each.lanes]) for at, each in enumerate(types)]

    def build_vector(self, node: Node) -> Parts:
        scalars = [self.parts(arg)[0] for arg in node.args]
        return self.built(node.type, scalars * (node.type.lanes if node.op == "splat" else 1))

    def extract_element(self, node: Node) -> Parts:
        return [self.lane(node.args[0], node.value, node.bits)]

    def insert_element(self, node: Node) -> Parts:
        parts, [scalar] = map(self.parts, node.args)
        at, index = divmod(node.value, parts[0].type.lanes)
        changed = self.g.op("insert_element", parts[at], as_lane(self.g, scalar, parts[at].type), value=index)
        return [*parts[:at], changed, *parts[at + 1 :]]

    def shuffle(self, node: Node) -> Parts:
        g, types, count = self.g, layout(self.target, node.type), node.args[0].type.lanes
        if self.target.promotes_short_vectors and self.parts(node.args[0])[0].type.lane.bits < types[0].lane.bits:
            lanes = (self.lane(node.args[max(at, 0) // count], max(at, 0) % count) for at in node.value)
            return self.built(node.type, list(lanes))  # PromoteIntRes_EXTRACT_SUBVECTOR
        sources = [resize_lanes(g, "anyext", self.parts(arg), count, types[0].lane.bits) for arg in node.args]
        each = sources[0][0].type.lanes
        picks = [
            (sources[index // count][index % count // each], index % count % each) if index >= 0 else None
            for index in node.value
        ]
        return [gather(g, own, picks[at * own.lanes :][: own.lanes]) for at, own in enumerate(types)]

    def bitcast(self, node: Node) -> Parts:
        g, type_, [source] = self.g, node.type, node.args
        if not type_.lanes:
            return [self.to_number(source, type_)]
        if not source.type.lanes:
            return self.from_number(self.parts(source)[0], type_)
        if 1 in (type_.lane.bits, source.type.lane.bits, type_.lanes, source.type.lanes):
            return self.from_number(self.to_number(source, TYPES[type_.bits]), type_)
        parts = [g.node("bitcast", recast(each, type_.lane), each) for each in self.packed(source)]
        return self.as_carried("anyext", parts, type_)

    def load(self, node: Node) -> Parts:
        g, type_, [address] = self.g, node.type, self.parts(node.args[0])
        if type_.lane.bits == 1:
            return self._mask_of_bits(type_, partial(self._load_piece, node, address))
        types = part_types(self.target, type_.lanes, type_.lane)
        if types[0].bits > type_.bits:
            return self.from_number(g.load("load", type_.bits, address, node.access), type_, is_loaded=True)
        return [self._load_piece(node, address, at * own.bits, own) for at, own in enumerate(types)]

    def _load_piece(self, node: Node, address: Node, start: int, type_: TypeLike) -> Node:
        access = node.access.part(start // 8, TYPES[type_].bits)
        return self.g.load("load", type_, displaced(self.g, address, start // 8), access)

    def store(self, node: Node) -> Parts:
        g, vector, [address] = self.g, node.args[0], self.parts(node.args[1])
        if vector.type.lane.bits == 1 or vector.bits < (parts := self.packed(vector))[0].bits:
            number = resize(g, "zext", self.to_number(vector, TYPES[vector.bits]), max(vector.bits, 8))
            return [g.store(number, address, node.access.part(0, number.bits))]
        offsets = zip(range(0, vector.bits // 8, parts[0].bits // 8), parts)
        stores = [g.store(part, displaced(g, address, at), node.access.part(at, part.bits)) for at, part in offsets]
        return [g.node("token_factor", OTHER, *stores)]

    def token_factor(self, node: Node) -> Parts:
        return [self.g.node(node.op, OTHER, *(part for arg in node.args for part in self.parts(arg)))]

    def assemble(self, node: Node) -> Parts:
        return [self.parts(arg)[0] for arg in node.args]

    def part(self, node: Node) -> Parts:
        return [self.parts(node.args[0])[node.value]]


_HANDLERS: dict[str, Callable[[_Legalizer, Node], Parts]] = {
    **dict.fromkeys(("vzext", "vsext", "vtrunc"), _Legalizer.resized),
    **dict.fromkeys(_CONVERSIONS, _Legalizer.convert),
    **dict.fromkeys(("select", "select_cc"), _Legalizer.select),
    **dict.fromkeys(("build_vector", "splat"), _Legalizer.build_vector),
    **dict.fromkeys(("shuffle", "pick_lanes"), _Legalizer.shuffle),
    **dict.fromkeys(("freeze", "vselect"), _Legalizer.in_each_part),
    "vsetcc": _Legalizer.compare,
    "undef": _Legalizer.undefined,
    "vconst": _Legalizer.constant,
    "extract_element": _Legalizer.extract_element,
    "insert_element": _Legalizer.insert_element,
    "bitcast": _Legalizer.bitcast,
    "load": _Legalizer.load,
    "store": _Legalizer.store,
    "token_factor": _Legalizer.token_factor,
    "assemble": _Legalizer.assemble,
    "part": _Legalizer.part,
}
