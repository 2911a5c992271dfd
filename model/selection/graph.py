"""The DAG of one basic block. Equal nodes are one node, and every node knows its users.

Generic operations are in lower case and mostly named as in the IR. Beyond those:

    arg[i]                       the register of parameter i
    hoisted[c]                   a constant that is kept in a register, and that no combine looks into
    anyext x                     an extension whose new bits are arbitrary
    sext_inreg[m] x              the low m bits of x, sign-extended in place
    assert_zext|assert_sext[m]   the caller has extended the low m bits
    zload|sload|anyload[m] p     a load of m bits that extends them
    setcc[cc] a b                0 or 1
    select_cc[cc] a b t f        a comparison and a select in one
    cmp a 0, flags x             the flags of a test for zero, or of the operation x; flags have no width

A machine instruction is a node too, under its opcode.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from iseldiff.model.known_bits import KnownBits

if TYPE_CHECKING:
    from iseldiff.model.selection.backend import Backend

SHIFTS = frozenset(("shl", "lshr", "ashr", "rotl", "rotr"))
LOADS = frozenset(("load", "zload", "sload", "anyload"))
FLAGS = frozenset(("cmp", "bit_test", "flags"))  # nodes without a width
FIRST_DATA_OPERAND = {"select": 1, "select_cc": 2}  # those before it have a width of their own


class Declined(Exception):
    """The function is outside the model. The message is the reason, fit for counting."""


class Node:
    __slots__ = (
        "align",
        "args",
        "bits",
        "known",
        "op",
        "order",
        "rule",
        "serial",
        "sign_bits",
        "stray_use",
        "users",
        "value",
    )

    def __init__(self, op: str, bits: int, args: tuple[Node, ...], value: Any = None) -> None:
        self.op, self.bits, self.args = op, bits, args
        self.value = value  # the part in brackets; of a machine instruction, its operands with None for each node
        self.users: list[Node] = []  # once for each use
        self.known: KnownBits | None = None
        self.sign_bits = 0  # 0 until computed
        self.serial = 0  # 0 unless the node is in the graph
        self.order = 0  # the position of the IR instruction behind it
        self.align = 1  # of a load
        self.stray_use = False  # whether LLVM leaves behind a dead user of it, which costs it its `killed` flag
        self.rule = ""  # that selected it; empty for a generic node

    def __repr__(self) -> str:
        if self.op == "const":
            return str(self.value)
        value = "" if self.value is None else f"[{self.value}]"
        return "(" + " ".join([f"{self.op}{value}:{self.bits}", *map(repr, self.args)]) + ")"


class Graph:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.early = True  # until the types are legal
        self.late = False  # once the operations are legal
        self.fired: list[str] = []
        self.order = 0  # given to new nodes
        self.worklist: dict[Node, None] = {}
        self.root = Node("ret", 0, ())
        self._nodes: dict[Hashable, Node] = {}
        self._fresh: list[Node] = []
        self._serial = 0
        self._folds = backend.folds

    def nodes(self) -> list[Node]:
        """All but the leaves, oldest first."""
        return sorted([node for node in self._nodes.values() if node.args], key=lambda node: node.serial)

    def renumber(self) -> None:
        """Make every node younger than its operands, and otherwise as old as its depth allows."""
        waiting = {node: len(node.args) for node in self._nodes.values()}
        ready = sorted([node for node in waiting if not node.args], key=lambda node: node.serial)
        for serial, node in enumerate(ready, 1):
            node.serial = serial
            for user in reversed(node.users):
                waiting[user] -= 1
                if not waiting[user]:
                    ready.append(user)

    def constant(self, bits: int, number: int) -> Node:
        number &= (1 << bits) - 1
        return self._nodes.get(("const", bits, (), number)) or self.add(Node("const", bits, (), number))

    def node(self, op: str, bits: int, *operands: Node | int, value: Any = None) -> Node:
        """The node, or what it folds to. Numbers become constants. With `bits` 0, it is as wide as its operands."""
        args: tuple[Any, ...] = operands
        for operand in operands:
            if not isinstance(operand, Node):
                args = self._with_constants(op, bits, operands)
                break
        if not bits and op not in FLAGS:
            bits = args[FIRST_DATA_OPERAND.get(op, 0)].bits
        if existing := self._nodes.get((op, bits, args, value)):
            return existing
        node = Node(op, bits, args, value)
        folded = self._folds[op](node, self)
        if folded is None:
            return self.add(node)
        return folded if isinstance(folded, Node) else self.constant(bits, folded)

    def _with_constants(self, op: str, bits: int, operands: tuple[Node | int, ...]) -> tuple[Node, ...]:
        if op in SHIFTS:
            widths = [bits, self.backend.shift_count_bits]
        else:
            compared = 2 if op in ("setcc", "select_cc") else FIRST_DATA_OPERAND.get(op, 0)
            first = next((each.bits for each in operands[:compared] if isinstance(each, Node)), bits)
            rest = bits or next((each.bits for each in operands[compared:] if isinstance(each, Node)), 0)
            widths = [first] * compared + [rest] * 3
        return tuple([x if isinstance(x, Node) else self.constant(width, x) for x, width in zip(operands, widths)])

    def find(self, op: str, bits: int, *args: Node, value: Any = None) -> Node | None:
        return self._nodes.get((op, bits, args, value))

    def load(self, op: str, bits: int, address: Node, memory_bits: int, align: int) -> Node:
        node = self.node("load" if bits == memory_bits else op, bits, address, value=memory_bits)
        node.align = max(node.align, align)
        return node

    def instruction(self, rule: str, opcode: str, bits: int, *operands: Node | int | str) -> Node:
        args = tuple([operand for operand in operands if isinstance(operand, Node)])
        shape = tuple([None if isinstance(operand, Node) else operand for operand in operands])
        node = self._nodes.get((opcode, bits, args, shape))
        if not node:
            node = self.add(Node(opcode, bits, args, shape))
            node.rule = rule
        node.order = min(node.order, self.order)
        return node

    def add(self, node: Node) -> Node:
        self._serial += 1
        node.serial, node.order = self._serial, self.order
        self._nodes[node.op, node.bits, node.args, node.value] = node
        for arg in node.args:
            arg.users.append(node)
        self._fresh.append(node)
        return node

    def set_result(self, value: Node) -> None:
        old, self.root = self.root, self.node("ret", value.bits, value)
        if old is not self.root and old.serial:
            self._remove(old)
        self.prune()

    def replace(self, old: Node, new: Node) -> None:
        """Make every user of `old` use `new`, and queue the nodes around the change."""
        self._redirect(old, new)
        for user in reversed(new.users):
            self.worklist[user] = None
        self.worklist[new] = None
        if old.serial and not old.users:  # a changed user may have turned into the very same node
            self._remove(old)
        if new.op == "const":  # so that no rule ever meets a shift by the width or more
            for user in list(new.users):
                if (
                    user.serial
                    and user.op in ("shl", "lshr", "ashr")
                    and user.args[1] is new
                    and new.value >= user.bits
                ):
                    self.replace(user, self.node("undef", user.bits))

    def prune(self) -> None:
        """Drop the nodes that were made and then not used, since they would count as users."""
        while self._fresh:
            node = self._fresh.pop()
            if node.serial and not node.users and node is not self.root:
                self._remove(node)

    def _redirect(self, old: Node, new: Node) -> None:
        for user in old.users[::-1]:
            if user not in old.users:
                continue
            del self._nodes[user.op, user.bits, user.args, user.value]
            for _ in range(user.args.count(old)):
                old.users.remove(user)
                new.users.append(user)
            user.args = tuple([new if arg is old else arg for arg in user.args])
            _forget(user)
            twin = self._nodes.setdefault((user.op, user.bits, user.args, user.value), user)
            if twin is not user:
                self._redirect(user, twin)
                user.serial = 0
                for arg in user.args:
                    arg.users.remove(user)

    def _remove(self, node: Node) -> None:
        del self._nodes[node.op, node.bits, node.args, node.value]
        node.serial = 0
        for arg in node.args:
            arg.users.remove(node)
            if arg.users:
                self.worklist[arg] = None
            else:
                self._remove(arg)


def _forget(node: Node) -> None:
    """What was worked out about a node and its users may no longer hold once an operand has changed."""
    if node.known or node.sign_bits:
        node.known, node.sign_bits = None, 0
        for user in node.users:
            _forget(user)
