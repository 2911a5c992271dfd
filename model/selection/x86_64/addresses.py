"""The address mode base + index * scale + displacement, for loads and for LEA."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.selection.graph import Graph, Node, Operands
from iseldiff.model.selection.vocabulary import acts_as_add, fits_signed, fits_unsigned, signed

_MAX_DEPTH = 5


class _Address(NamedTuple):
    base: Node | None = None
    scale: int = 1
    scaled: Node | None = None
    displacement: int = 0

    def displaced(self, offset: int) -> _Address | None:
        total = signed(self.displacement + offset, 64)
        return self._replace(displacement=total) if fits_signed(total, 32) else None

    def with_register(self, node: Node) -> _Address | None:
        if not self.base:
            return self._replace(base=node)
        return None if self.scaled else self._replace(scaled=node, scale=1)

    def operands(self) -> Operands:
        return self.base or "$noreg", self.scale, self.scaled or "$noreg", self.displacement, "$noreg"


def address(g: Graph, load: Node) -> Operands:
    return _match_whole(g, load.args[0]).operands()


def lea(g: Graph, node: Node) -> Operands | None:
    """The operands of a LEA for the node, if that does more than one addition or shift would."""
    found = _match_whole(g, node)
    parts = bool(found.base) + bool(found.scaled) + (found.scale > 1) + bool(found.displacement)
    if node.op == "add" and any(_flags_are_read(arg) for arg in node.args):
        parts += 1
    if parts <= 2:
        return None
    if node.bits == 32:  # the address is computed in 64 bits all the same
        base, scaled = (part and g.node("widen", 64, part) for part in (found.base, found.scaled))
        found = found._replace(base=base, scaled=scaled)
    return found.operands()


def _flags_are_read(node: Node) -> bool:
    return node.op in ("add_flags", "sub_flags")


def _match_whole(g: Graph, node: Node) -> _Address:
    found = _match(g, node, _Address(), 0)
    assert found
    return found._replace(base=found.scaled, scale=1) if found.scale == 2 and not found.base else found


def _match(g: Graph, node: Node, mode: _Address, depth: int) -> _Address | None:
    """Add the node to the address, taking it apart as far as the mode has room."""
    if depth > _MAX_DEPTH:
        return mode.with_register(node)
    found = None
    if node.op == "const":
        found = mode.displaced(signed(node.value, node.bits))
    elif node.op == "shl" and not mode.scaled and node.args[1].op == "const" and node.args[1].value <= 3:
        found = _with_index(node.args[0], mode._replace(scale=1 << node.args[1].value))
    elif node.op == "lea_mul" and not mode.base and not mode.scaled:
        factor = node.args[0]
        if factor.op == "add" and len(factor.users) == 1 and (inner := _offset_out(factor, mode, node.value)):
            factor, mode = factor.args[0], inner
        found = mode._replace(base=factor, scaled=factor, scale=node.value - 1)
    elif node.op in ("zext", "and") and not mode.scaled and (unscaled := _unscaled(g, node)):
        found = mode._replace(scaled=unscaled, scale=1 << node.args[0].args[1].value)
    elif node.op == "sub":
        found = _with_negation(g, node, mode, depth)
    elif acts_as_add(node):
        for first, second in (node.args, node.args[::-1]):
            if (half := _match(g, first, mode, depth + 1)) and (found := _match(g, second, half, depth + 1)):
                return found
        if not mode.base and not mode.scaled:
            found = mode._replace(base=node.args[0], scaled=node.args[1])
    return found or mode.with_register(node)


def _unscaled(g: Graph, node: Node) -> Node | None:
    """An extension or a mask of a small left shift, as it would be before the shift."""
    shift = node.args[0]
    if shift.op != "shl" or shift.args[1].op != "const" or not len(shift.users) == len(node.users) == 1:
        return None
    source, count = shift.args[0], shift.args[1].value
    if count > 3:
        return None
    if node.op == "zext":
        return g.node("zext", node.bits, source) if fits_unsigned(source, source.bits - count) else None
    kept = node.args[1]
    return g.node("and", node.bits, source, signed(kept.value, kept.bits) >> count) if kept.op == "const" else None


def _with_negation(g: Graph, difference: Node, mode: _Address, depth: int) -> _Address | None:
    """a - b as a + -b. It pays if a subtraction would need a copy of a, and the negation needs none of b."""
    left, right = difference.args
    found = _match(g, left, mode, depth + 1)
    if not found or found.scaled or not found.base or len(found.base.users) == 1:
        return None
    if len(right.users) > 1 or right.op in ("arg", "trunc", "anyext") or (right.op, right.bits) == ("zext", 64):
        return None
    return found._replace(scaled=g.node("sub_flags", right.bits, 0, right), scale=1)


def _with_index(node: Node, mode: _Address) -> _Address:
    if node.op != "xor" and acts_as_add(node) and (inner := _offset_out(node, mode, mode.scale)):
        return _with_index(node.args[0], inner)
    if node.op == "add" and node.args[0] is node.args[1] and mode.scale <= 4:
        return _with_index(node.args[0], mode._replace(scale=2 * mode.scale))
    return mode._replace(scaled=node)


def _offset_out(total: Node, mode: _Address, factor: int) -> _Address | None:
    offset = total.args[1]
    return mode.displaced(signed(offset.value, offset.bits) * factor) if offset.op == "const" else None
