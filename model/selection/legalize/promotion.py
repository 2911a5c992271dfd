"""`DAGTypeLegalizer::PromoteIntegerResult`: a value that fits no register exactly moves into a wider one.

The bits above it are arbitrary. The rules of `widening.py` first widen the operations that they would disturb.
"""

from __future__ import annotations

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.kinds import LOADS
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.types import TYPES, ValueType
from iseldiff.model.selection.rules.conditions import is_signed
from iseldiff.model.selection.rules.numbers import mask, signed
from iseldiff.model.selection.rules.vocabulary import is_sign_extended, resize

# The low bits of their results depend only on the low bits of their operands, once `_rebuild` has seen to those.
_PROMOTABLE = frozenset(
    [
        "add",
        "sub",
        "mul",
        "and",
        "or",
        "xor",
        "shl",
        "lshr",
        "ashr",
        "sext_inreg",
        "setcc",
        "fsetcc",
        "select",
        "select_cc",
        "undef",
    ]
)
_PROMOTABLE |= {
    "freeze",
    "hoisted",
    "brcond",
    "br_cc",
    "assert_zext",
    "assert_sext",
    "overflowed",
    "splat",
    "build_vector",
}


def promote(g: Graph) -> None:
    g.set_root(_Promoter(g).wide(g.root))
    g.sort()


class _Promoter:
    def __init__(self, g: Graph) -> None:
        self.g = g
        self.done: dict[Node, Node] = {}

    def legal(self, type_: ValueType) -> ValueType:
        return TYPES[self.g.target.legal_width[type_.bits]] if type_.is_integer else type_

    def wide(self, node: Node) -> Node:
        done, type_ = self.done, self.legal(node.type)
        is_legal, keeps_operands = type_ is node.type, True
        for arg in node.args:
            if (done.get(arg) or self.wide(arg)) is not arg:
                keeps_operands = False
                is_legal &= done[arg].type is arg.type
        self.g.order = node.order
        if is_legal and keeps_operands:
            new = node
        elif is_legal:
            new = self._copy(node, type_, [done[arg] for arg in node.args])
            if new.op == node.op:
                new.serial, new.promises = node.serial, node.promises  # it is the same node, and keeps its turn
        else:
            turn = self.g.version
            new = self._rebuild(node, type_)
            if node.op == new.op == "setcc" and new.serial > turn:  # its result is promoted before its operands are
                new.serial = turn
        done[node] = new
        return new

    def _copy(self, node: Node, type_: ValueType, args: list[Node]) -> Node:
        if node.accesses:
            return self.g.access(node.op, type_, node.access, *args, value=node.value)
        return self.g.node(node.op, type_, *args, value=node.value)

    def extended(self, extension: str, node: Node, bits: int = 0) -> Node:
        """The node in a register of `bits`, or else of its own legal width, with the bits above it made right."""
        g, wide = self.g, self.done[node]
        if wide.bits == node.bits or extension == "anyext":
            return resize(g, extension, wide, bits or wide.bits)
        wide = resize(g, "anyext", wide, bits or wide.bits)
        if extension == "zext":
            return g.op("and", wide, mask(node.bits))
        return g.op("sext_inreg", wide, value=node.bits)

    def _rebuild(self, node: Node, type_: ValueType) -> Node:
        g, op, bits = self.g, node.op, type_.bits
        if op == "const":
            return g.constant(bits, node.value if node.bits % 8 else signed(node.value, node.bits))
        args = [self.done[arg] for arg in node.args]
        if op in LOADS:
            return g.load("anyload" if op == "load" else op, bits, args[0], node.access)
        if op == "store":
            return g.store(args[0], args[1], node.access)
        if op in ("zext", "sext", "anyext"):
            return self.extended(op, node.args[0], bits)
        if op == "trunc":
            return resize(g, "anyext", args[0], bits)
        if op not in _PROMOTABLE:
            raise Declined(f"{op} of an odd width")
        if op in ("lshr", "ashr"):
            args[0] = self.extended("zext" if op == "lshr" else "sext", node.args[0])
        elif op in ("setcc", "select_cc", "br_cc"):
            args[:2] = self._compared(node.value, *node.args[:2])
        elif op in ("select", "brcond"):
            args[0] = self.extended("zext", node.args[0])
        return self._copy(node, type_, args)

    def _compared(self, condition: str, left: Node, right: Node) -> list[Node]:
        """Sign extension keeps the unsigned order too, so operands that already have it stay as they are."""
        if is_signed(condition):
            return [self.extended("sext", left), self.extended("sext", right)]
        if all(is_sign_extended(self.done[side], side.bits) for side in (left, right)):
            return [self.done[left], self.done[right]]
        return [self.extended("zext", left), self.extended("zext", right)]
