"""Type legalization: a value too narrow for any register moves into a wider one, with arbitrary bits above it."""

from __future__ import annotations

from iseldiff.model.selection.graph import LOADS, Graph, Node
from iseldiff.model.selection.vocabulary import is_sign_extended, is_signed, mask, resize, signed


def promote(g: Graph) -> bool:
    """Whether there was anything to promote."""
    if {node.bits for node in g.nodes()}.issubset(g.backend.legal_widths):
        return False
    g.set_result(_Promoter(g).wide(g.root.args[0]))
    g.sort()
    return True


class _Promoter:
    def __init__(self, g: Graph) -> None:
        self.g = g
        self.done: dict[Node, Node] = {}

    def wide(self, node: Node) -> Node:
        done, legal_width = self.done, self.g.backend.legal_width
        is_legal, keeps_operands = legal_width[node.bits] == node.bits, True
        for arg in node.args:
            if (done.get(arg) or self.wide(arg)) is not arg:
                keeps_operands = False
                is_legal &= legal_width[arg.bits] == arg.bits
        self.g.order = node.order
        new = done[node] = node if is_legal and keeps_operands else self._rebuild(node, legal_width[node.bits])
        if is_legal and new.op == node.op:
            new.serial = node.serial  # it is the same node with other operands, and keeps its turn
        return new

    def extended(self, extension: str, node: Node, bits: int = 0) -> Node:
        """The node in a register of `bits`, or else of its own legal width, with the bits above it made right."""
        g, wide = self.g, self.done[node]
        if wide.bits == node.bits or extension == "anyext":
            return resize(g, extension, wide, bits or wide.bits)
        wide = resize(g, "anyext", wide, bits or wide.bits)
        if extension == "zext":
            return g.node("and", 0, wide, mask(node.bits))
        return g.node("sext_inreg", 0, wide, value=node.bits)

    def _rebuild(self, node: Node, bits: int) -> Node:
        g, op = self.g, node.op
        if op == "const":
            return g.constant(bits, node.value if node.bits == 1 else signed(node.value, node.bits))
        args = [self.done[arg] for arg in node.args]
        if op in LOADS:
            return g.load("anyload" if op == "load" else op, bits, args[0], node.value, node.align)
        if op in ("zext", "sext", "anyext"):
            return self.extended(op, node.args[0], bits)
        if op == "trunc":
            return resize(g, "anyext", args[0], bits)
        if op in ("lshr", "ashr"):
            args[0] = self.extended("zext" if op == "lshr" else "sext", node.args[0])
        elif op in ("setcc", "select_cc"):
            args[:2] = self._compared(node.value, *node.args[:2])
        elif op == "select":
            args[0] = self.extended("zext", node.args[0])
        return g.node(op, bits, *args, value=node.value)

    def _compared(self, condition: str, left: Node, right: Node) -> list[Node]:
        """Sign extension keeps the unsigned order too, so operands that already have it stay as they are."""
        if is_signed(condition):
            return [self.extended("sext", left), self.extended("sext", right)]
        if all(is_sign_extended(self.done[side], side.bits) for side in (left, right)):
            return [self.done[left], self.done[right]]
        return [self.extended("zext", left), self.extended("zext", right)]
