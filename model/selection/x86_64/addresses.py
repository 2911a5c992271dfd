"""`X86DAGToDAGISel::matchAddress`: base + index * scale + displacement, for memory operands and for LEA."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.selection.dag.chains import is_legal_to_fold
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node, Operands, SymbolAddress
from iseldiff.model.selection.rules.numbers import fits_signed, is_run, mask, signed, trailing_zeros
from iseldiff.model.selection.rules.vocabulary import (
    acts_as_add,
    are_flags_read,
    are_zero,
    constant_count,
    fits_unsigned,
    is_simple,
)
from iseldiff.model.selection.x86_64.target import NEAR

_MAX_DEPTH = 5


class _Address(NamedTuple):
    base: Node | None = None
    scale: int = 1
    scaled: Node | None = None
    displacement: int = 0
    symbol: SymbolAddress | None = None
    is_relative: bool = False  # to RIP, which leaves room for no register

    @property
    def has_frame_index(self) -> bool:
        return self.base is not None and self.base.op == "frame_index"

    def displaced(self, offset: int) -> _Address | None:
        total = signed(self.displacement + offset, 64)
        fits = fits_signed(total, 31 if self.has_frame_index else 32) and not (self.symbol and total >= NEAR)
        return self._replace(displacement=total) if fits else None

    def with_register(self, node: Node) -> _Address | None:
        if not self.base:
            return self._replace(base=node)
        return None if self.scaled else self._replace(scaled=node, scale=1)

    def operands(self) -> Operands:
        base = self.base.value.name if self.base and self.has_frame_index else self.base
        displacement = self.symbol._replace(offset=self.displacement) if self.symbol else self.displacement
        return (
            "$rip" if self.is_relative else base or "$noreg",
            self.scale,
            self.scaled or "$noreg",
            displacement,
            "$noreg",
        )


def address(g: Graph, access: Node) -> Operands:
    """The operands with which an instruction takes over a load or a store."""
    return *_match_whole(g, access.args[-1]).operands(), access.access


def folds(g: Graph, load: Node) -> bool:
    """Whether a load can be a memory operand of the subject. Reading on to the end of an aligned word cannot fault."""
    is_whole = (
        load.op == "load"
        or (load.op in ("zload", "anyload") and (load.value, load.bits) == (1, 8))
        or (load.op == "anyload" and load.bits == 32 and load.align >= 4 and is_simple(load))
    )
    if not is_whole or len(load.users) != 1:
        return False
    needs_alignment = load.type.lanes and "avx" not in g.target.features
    return not (needs_alignment and load.align < 16) and is_legal_to_fold(g, load, g.subject)


def register_or_memory(g: Graph, node: Node) -> tuple[str, Operands]:
    """The letter of the opcode, and the operands."""
    return ("m", address(g, node)) if folds(g, node) else ("r", (node,))


def lea(g: Graph, node: Node) -> Operands | None:
    """selectLEAAddr: the operands of a LEA for the node, if that does more than one addition or shift would."""
    found = _match_whole(g, node)
    parts = bool(found.base) + bool(found.scaled) + (found.scale > 1) + bool(found.displacement)
    if node.op == "add" and any(_flags_are_read(arg) for arg in node.args):
        parts += 1
    if parts <= 2 and not found.symbol and not found.has_frame_index:
        return None
    if node.bits == 32:  # the address is computed in 64 bits all the same
        base, scaled = (part and g.op("widen", part) for part in (found.base, found.scaled))
        found = found._replace(base=base, scaled=scaled)
    return found.operands()


def _flags_are_read(node: Node) -> bool:
    return node.op in ("add_flags", "sub_flags", "adc", "sbb", "umul_flags", "smul_flags") and are_flags_read(node)


def _match_whole(g: Graph, node: Node) -> _Address:
    found = _match(g, node, _Address(), 0)
    assert found
    if found.symbol and not found.base and not found.scaled:  # which is shorter than an absolute address
        return found._replace(is_relative=True)
    return found._replace(base=found.scaled, scale=1) if found.scale == 2 and not found.base else found


def _match(g: Graph, node: Node, mode: _Address, depth: int) -> _Address | None:
    """Add the node to the address, taking it apart as far as the mode has room."""
    if mode.is_relative:
        return mode.displaced(signed(node.value, node.bits)) if node.op == "const" else None
    if depth > _MAX_DEPTH:
        return mode.with_register(node)
    found = None
    if node.op == "const":
        found = mode.displaced(signed(node.value, node.bits))
    elif node.op == "wrapper" and not mode.symbol and not (node.value and (mode.base or mode.scaled)):
        symbol = node.args[0].value
        found = mode._replace(symbol=symbol, is_relative=node.value).displaced(symbol.offset)
    elif node.op == "shl" and not mode.scaled and node.args[1].op == "const" and node.args[1].value <= 3:
        found = _with_index(g, node.args[0], mode._replace(scale=1 << node.args[1].value))
    elif node.op == "lea_mul" and not mode.base and not mode.scaled:
        factor = node.args[0]
        if factor.op == "add" and len(factor.users) == 1 and (inner := _offset_out(factor, mode, node.value)):
            factor, mode = factor.args[0], inner
        found = mode._replace(base=factor, scaled=factor, scale=node.value - 1)
    elif node.op in ("zext", "and") and not mode.scaled and (unscaled := _unscaled(g, node)):
        found = mode._replace(scaled=unscaled, scale=1 << node.args[0].args[1].value)
    elif node.op in ("zext", "and") and not mode.scaled and (field := _field_and_scale(g, node)):
        found = mode._replace(scaled=field[0], scale=field[1])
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
        fits = "nuw" in shift.promises or fits_unsigned(source, source.bits - count)
        return g.node("zext", node.bits, source) if fits else None
    kept = node.args[1]
    return g.node("and", node.bits, source, signed(kept.value, kept.bits) >> count) if kept.op == "const" else None


def _field_and_scale(g: Graph, node: Node) -> tuple[Node, int] | None:
    """foldMaskAndShiftToScale: a mask that clears only low bits after a right shift is a further shift, and a scale."""
    masked = node.args[0] if node.op == "zext" else node
    if masked.op != "and" or masked.args[1].op != "const" or len(masked.users) != 1:
        return None
    shift, number = masked.args[0], masked.args[1].value
    count, low = constant_count(shift, "lshr"), trailing_zeros(number)
    if not count or len(shift.users) != 1 or not is_run(number) or not 1 <= low <= 3 or count + low >= shift.bits:
        return None
    source = shift.args[0]
    if count + low == 8 and number == 0xFF << low:  # foldMaskAndShiftToExtract, for the second byte
        field = g.op("and", g.op("lshr", source, 8), 0xFF)
    elif are_zero(source, mask(source.bits) & -(1 << number.bit_length() + count)):
        field = g.op("lshr", source, count + low)
    else:
        return None
    return g.node("zext", node.bits, field), 1 << low


def _with_negation(g: Graph, difference: Node, mode: _Address, depth: int) -> _Address | None:
    """a - b as a + -b. It pays if a subtraction would need a copy of a, and the negation needs none of b."""
    left, right = difference.args
    found = _match(g, left, mode, depth + 1)
    if not found or found.is_relative or found.scaled or not found.base or len(found.base.users) == 1:
        return None
    if (
        len(right.users) > 1
        or right.op in ("copy_from_reg", "trunc", "anyext")
        or (right.op, right.bits) == ("zext", 64)
    ):
        return None
    return found._replace(scaled=g.node("sub_flags", right.bits, 0, right), scale=1)


def _with_index(g: Graph, node: Node, mode: _Address) -> _Address:
    if node.op != "xor" and acts_as_add(node) and (inner := _offset_out(node, mode, mode.scale)):
        return _with_index(g, node.args[0], inner)
    if node.op == "add" and node.args[0] is node.args[1] and mode.scale <= 4:
        return _with_index(g, node.args[0], mode._replace(scale=2 * mode.scale))
    if node.op in ("sext", "zext") and len(node.users) == 1 and len((total := node.args[0]).users) == 1:
        cannot_wrap = total.op == "add" and ("nsw" if node.op == "sext" else "nuw") in total.promises
        is_disjoint = node.op == "zext" and total.op == "or" and acts_as_add(total)
        if (cannot_wrap or is_disjoint) and total.args[1].op == "const":
            offset = g.node(node.op, node.bits, total.args[1]).value
            if inner := mode.displaced(signed(offset, node.bits) * mode.scale):
                return inner._replace(scaled=g.node(node.op, node.bits, total.args[0]))
    return mode._replace(scaled=node)


def _offset_out(total: Node, mode: _Address, factor: int) -> _Address | None:
    offset = total.args[1]
    return mode.displaced(signed(offset.value, offset.bits) * factor) if offset.op == "const" else None
