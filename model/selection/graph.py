"""The DAG of one basic block. Equal nodes are one node, and every node knows its users.

Generic operations are in lower case and mostly named as in the IR. Beyond those:

    const[c], undef              a number, unsigned; any value at all
    arg[i]                       the register of parameter i
    hoisted[c]                   a constant that is kept in a register, and that no combine looks into
    anyext x                     an extension whose new bits are arbitrary
    sext_inreg[m] x              the low m bits of x, sign-extended in place
    assert_zext|assert_sext[m]   the caller has extended the low m bits
    zload|sload|anyload[m] p     a load of m bits that extends them
    setcc[cc] a b                0 or 1
    select_cc[cc] a b t f        a comparison and a select in one
    cmp a 0, flags x             the flags of a test for zero, or of the operation x; flags have no width

The root is `ret x`. A target lists its own nodes in the file that makes them. A machine instruction is a node too,
under its opcode.
"""

from __future__ import annotations

from collections.abc import Hashable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from iseldiff.model.known_bits import KnownBits

if TYPE_CHECKING:
    from iseldiff.model.selection.backend import Backend

SHIFTS = frozenset(("shl", "lshr", "ashr", "rotl", "rotr"))
LOADS = frozenset(("load", "zload", "sload", "anyload"))
FLAGS = frozenset(("cmp", "bit_test", "flags"))  # nodes without a width
FIRST_DATA_OPERAND = {"select": 1, "select_cc": 2}  # those before it have a width of their own

_TESTED_OPERANDS = FIRST_DATA_OPERAND | {"setcc": 2}
_AGE = attrgetter("serial")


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
        "settled",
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
        self.sign_bits = 0  # 0 until computed, which is never before `known`
        self.settled = 0  # the graph's version when no bit of it could be simplified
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


Operands = tuple[Node | int | str, ...]  # of a machine instruction: nodes, immediates, and names as MIR has them


class Graph:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.early = True  # until the types are legal
        self.late = False  # once the operations are legal
        self.fired: list[str] = []
        self.version = 1  # grows with every change
        self.order = 0  # given to new nodes
        self.worklist: dict[Node, None] = {}
        self.root = Node("ret", 0, ())
        self._nodes: dict[Node, None] = {}
        self._leaves: dict[Hashable, Node] = {}  # any other node is found among the users of its first operand
        self._fresh: list[Node] = []
        self._folds, self._foldable = backend.folds, backend.folds.roots

    def nodes(self) -> list[Node]:
        """All but the leaves, oldest first."""
        return list(self._nodes)

    def sort(self) -> None:
        """For whoever has changed serial numbers."""
        self._nodes = dict.fromkeys(sorted(self._nodes, key=_AGE))

    def renumber(self) -> None:
        """Make every node younger than its operands, and otherwise as old as its depth allows."""
        waiting: dict[Node, int] = {}
        ready = sorted(self._leaves.values(), key=_AGE)
        for serial, node in enumerate(ready, 1):
            node.serial = serial
            for user in reversed(node.users):
                if len(user.args) == 1 or (left := waiting.get(user, len(user.args))) == 1:
                    ready.append(user)
                else:
                    waiting[user] = left - 1
        self._nodes = dict.fromkeys(ready[len(self._leaves) :])

    def constant(self, bits: int, number: int) -> Node:
        number &= (1 << bits) - 1
        return self._leaves.get(("const", bits, number)) or self.add(Node("const", bits, (), number))

    def node(self, op: str, bits: int, *operands: Node | int, value: Any = None) -> Node:
        """The node, or what it folds to. Numbers become constants. With `bits` 0, it is as wide as its operands."""
        args: tuple[Any, ...] = operands
        for operand in operands:
            if not isinstance(operand, Node):
                args = self._with_constants(op, bits, operands)
                break
        if not bits and op not in FLAGS:
            bits = args[FIRST_DATA_OPERAND.get(op, 0)].bits
        if existing := self._existing(op, bits, args, value):
            return existing
        node = Node(op, bits, args, value)
        folded = self._folds[op](node, self) if op in self._foldable else None
        if folded is None:
            return self.add(node)
        return folded if isinstance(folded, Node) else self.constant(bits, folded)

    def _with_constants(self, op: str, bits: int, operands: tuple[Node | int, ...]) -> tuple[Node, ...]:
        """Each number is as wide as the nodes in its part of the operands."""
        if op in SHIFTS:
            widths = [bits, self.backend.shift_count_bits]
        elif tested := _TESTED_OPERANDS.get(op):
            widths = [_width(operands[:tested]) or bits] * tested + [bits or _width(operands[tested:])] * 2
        else:
            widths = [bits or _width(operands)] * 3
        return tuple([x if isinstance(x, Node) else self.constant(width, x) for x, width in zip(operands, widths)])

    def find(self, op: str, bits: int, *args: Node, value: Any = None) -> Node | None:
        return self._existing(op, bits, args, value)

    def _existing(self, op: str, bits: int, args: tuple[Node, ...], value: Any) -> Node | None:
        if not args:
            return self._leaves.get((op, bits, value))
        for user in args[0].users:
            if user.op == op and user.args == args and user.bits == bits and user.value == value:
                return user
        return None

    def load(self, op: str, bits: int, address: Node, memory_bits: int, align: int) -> Node:
        node = self.node("load" if bits == memory_bits else op, bits, address, value=memory_bits)
        node.align = max(node.align, align)
        return node

    def instruction(self, rule: str, opcode: str, bits: int, *operands: Node | int | str) -> Node:
        nodes: list[Node] = []
        others: list[int | str | None] = []
        for operand in operands:
            if isinstance(operand, Node):
                nodes.append(operand)
                others.append(None)
            else:
                others.append(operand)
        args, shape = tuple(nodes), tuple(others)
        node = self._existing(opcode, bits, args, shape)
        if not node:
            node = self.add(Node(opcode, bits, args, shape))
            node.rule = rule
        elif self.order < node.order:
            node.order = self.order
        return node

    def add(self, node: Node) -> Node:
        self.version += 1
        node.serial, node.order = self.version, self.order
        if node.args:
            self._nodes[node] = None
            for arg in node.args:
                arg.users.append(node)
        else:
            self._leaves[node.op, node.bits, node.value] = node
        self._fresh.append(node)
        return node

    def set_result(self, value: Node) -> None:
        old, self.root = self.root, self.node("ret", value.bits, value)
        if old is not self.root and old.serial:
            self._remove(old)
        self.prune()

    def replace(self, old: Node, new: Node) -> None:
        """Make every user of `old` use `new`, and queue the nodes around the change."""
        self.version += 1
        self._redirect(old, new)
        worklist = self.worklist
        for user in reversed(new.users):
            worklist[user] = None
        worklist[new] = None
        if old.serial and not old.users:  # a changed user may have turned into the very same node
            self._remove(old)
        if new.op == "const":  # so that no rule ever meets a shift by the width or more
            for user in list(new.users):
                is_count = user.op in ("shl", "lshr", "ashr") and user.args[1] is new
                if is_count and user.serial and new.value >= user.bits:
                    self.replace(user, self.node("undef", user.bits))

    def prune(self) -> None:
        """Drop the nodes that were made and then not used, since they would count as users."""
        for node in reversed(self._fresh):
            if not node.users and node.serial and node is not self.root:
                self._remove(node)
        self._fresh = []

    def unsettle(self) -> None:
        """Keep the search under way from marking nodes as settled, since a later one may find more without a change."""
        self.version += 1

    def dissolve(self) -> None:
        """Break the cycles between nodes and their users. Left to the garbage collector, they cost a tenth more."""
        for node in (*self._leaves.values(), *self._nodes):
            node.users.clear()

    def _redirect(self, old: Node, new: Node) -> None:
        for user in old.users[::-1]:
            if user not in old.users:
                continue
            args = list(user.args)
            while old in args:
                args[args.index(old)] = new
                old.users.remove(user)
            twin = self._existing(user.op, user.bits, tuple(args), user.value) if new.users else None
            new.users += [user] * user.args.count(old)
            user.args = tuple(args)
            if user.known:
                _forget(user)
            if twin:
                self._redirect(user, twin)
                del self._nodes[user]
                user.serial = 0
                for arg in user.args:
                    arg.users.remove(user)

    def _remove(self, node: Node) -> None:
        self.version += 1
        node.serial = 0
        if not node.args:
            del self._leaves[node.op, node.bits, node.value]
            return
        del self._nodes[node]
        for arg in node.args:
            arg.users.remove(node)
            if not arg.users:
                self._remove(arg)
            else:
                self.worklist[arg] = None


def _width(operands: tuple[Node | int, ...]) -> int:
    for operand in operands:
        if isinstance(operand, Node):
            return operand.bits
    return 0


def _forget(node: Node) -> None:
    """What was worked out about a node and its users may no longer hold once an operand has changed."""
    node.known, node.sign_bits = None, 0
    for user in node.users:
        if user.known:
            _forget(user)
