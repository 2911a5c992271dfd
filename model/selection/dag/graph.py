"""The DAG of one basic block, as `SelectionDAG` keeps it: equal nodes are one node, and every node knows its users."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from operator import attrgetter
from typing import Any

from iseldiff.model.selection.dag.kinds import KINDS
from iseldiff.model.selection.dag.memory import MemOperand
from iseldiff.model.selection.dag.node import Node, Operand, Pinned
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.dag.types import OTHER, TYPES, TypeLike, ValueType

Matcher = Callable[[Node, "Graph"], Any]  # gives a node, a number, None or True

_AGE = attrgetter("serial")


class Graph:
    """`folds` are applied to a node before it is made, as in `SelectionDAG::getNode`."""

    def __init__(self, target: TargetLowering, folds: Mapping[str, Matcher] | None = None) -> None:
        self.target, self._folds = target, folds
        self.early = True  # until the types are legal
        self.late = False  # once the operations are legal
        self.fired: list[str] = []
        self.version = 1  # grows with every change
        self.order = 0  # given to new nodes
        self.worklist: dict[Node, None] = {}
        self.memory: dict[Node, None] = {}  # the nodes that have accesses
        self.read_second: set[Node] = set()  # the copies from registers that are chained behind another
        self.handle = Node("handle", OTHER, ())  # uses the root, so that rules can replace that too
        self.subject = self.handle  # the node that rules are being tried on
        self.rule = ""  # that is being tried
        self._nodes: dict[Node, None] = {}
        self._leaves: dict[Hashable, Node] = {}  # any other node is found among the users of its first operand
        self._fresh: list[Node] = []

    @property
    def root(self) -> Node:
        return self.handle.args[0]

    def set_root(self, root: Node) -> None:
        old, self.handle.args = self.handle.args, (root,)
        root.users.append(self.handle)
        for each in old:
            each.users.remove(self.handle)
            if not each.users:
                self._remove(each)
        self.prune()

    def nodes(self) -> list[Node]:
        """All but the leaves, oldest first."""
        return list(self._nodes)

    def leaves(self) -> list[Node]:
        return list(self._leaves.values())

    def all_nodes(self) -> list[Node]:
        """The leaves, and then the others."""
        return [*self._leaves.values(), *self._nodes]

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
        self._nodes = dict.fromkeys(ready[len(self._leaves) : -1])  # the last is the handle

    # Making nodes

    def constant(self, type_: TypeLike, number: int) -> Node:
        """Of any type, from its bits."""
        type_ = TYPES[type_]
        number &= (1 << type_.bits) - 1
        if type_.lanes:
            bits = type_.lane.bits
            return self.leaf(
                "vconst", type_, tuple(number >> low & (1 << bits) - 1 for low in range(0, type_.bits, bits))
            )
        return self.leaf("fconst" if type_.is_float else "const", type_, number)

    def leaf(self, op: str, type_: ValueType, value: Hashable = None) -> Node:
        return self._leaves.get((op, type_, value)) or self.add(Node(op, type_, (), value))

    def op(self, op: str, *operands: Node | int, value: Any = None) -> Node:
        """A node whose kind or operands tell its type."""
        return self.node(op, None, *operands, value=value)

    def node(
        self, op: str, type_: TypeLike | None, *operands: Node | int, value: Any = None, promises: tuple[str, ...] = ()
    ) -> Node:
        """The node, or what it folds to. Numbers become constants. A shared node keeps only the promises of all."""
        own = TYPES[type_] if type_ else KINDS[op].type or _type_of("=", KINDS[op].operands, operands)
        args: tuple[Any, ...] = operands
        for operand in operands:
            if type(operand) is not Node:
                args = self._with_constants(op, own, operands)
                break
        if existing := self._existing(op, own, args, value):
            if existing.promises:
                keep_promises(existing, promises)
            return existing
        node = Node(op, own, args, value)
        node.promises = promises
        rule, folded = self.rule, None if self._folds is None else self._folds[op](node, self)
        self.rule = rule  # what is selected next is not the fold's doing
        if folded is None:
            return self.add(node)
        if not isinstance(folded, Node):
            return self.constant(own, folded)
        if promises and folded.serial == self.version and not folded.users and folded.args == args[::-1]:
            folded.promises = promises
        return folded

    def _with_constants(self, op: str, own: ValueType, operands: tuple[Node | int, ...]) -> tuple[Node, ...]:
        letters = KINDS[op].operands
        fixed: dict[str, TypeLike] = {"=": own, "c": self.target.shift_count_bits, "p": 64}
        args = []
        for at, each in enumerate(operands):
            if not isinstance(each, Node):
                each = self.constant(fixed.get(letters[at]) or _type_of(letters[at], letters, operands), each)
            args.append(each)
        return tuple(args)

    def find(self, op: str, type_: TypeLike, *args: Node, value: Any = None) -> Node | None:
        return self._existing(op, TYPES[type_], args, value)

    def access(self, op: str, type_: TypeLike, access: MemOperand, *args: Node, value: Any = None) -> Node:
        """A node that touches memory."""
        own = TYPES[type_]
        if node := self._existing(op, own, args, value, (access,)):
            node.accesses = (node.access._replace(align=max(node.align, access.align)),)
            return node
        node = Node(op, own, args, value)
        node.accesses = (access,)
        return self.add(node)

    def load(self, op: str, type_: TypeLike, address: Node, access: MemOperand) -> Node:
        op = "load" if TYPES[type_].bits == access.bits else op
        return self.access(op, type_, access, address, value=access.bits)

    def store(self, value: Node, address: Node, access: MemOperand) -> Node:
        return self.access("store", OTHER, access, value, address, value=access.bits)

    def instruction(self, opcode: str, type_: TypeLike | None, *operands: Operand) -> Node:
        """Only a pseudo-instruction that works on any class of register needs a type."""
        nodes: list[Node] = []
        shape: list[Any] = []
        accesses: tuple[MemOperand, ...] = ()
        for operand in operands:
            if type(operand) is Node:
                nodes.append(operand)
                shape.append(None)
            elif type(operand) is MemOperand:
                accesses += (operand,)
            elif type(operand) is Pinned:
                nodes.append(operand.node)
                shape.append((operand.register,))
            else:
                shape.append(operand)
        own, args, value = TYPES[type_] if type_ else OTHER, tuple(nodes), tuple(shape)
        node = self._existing(opcode, own, args, value, accesses)
        if not node:
            node = Node(opcode, own, args, value)
            node.rule, node.accesses = self.rule, accesses
            self.add(node)
        elif self.order < node.order:
            node.order = self.order
        return node

    def _existing(
        self, op: str, type_: ValueType, args: tuple[Node, ...], value: Any, accesses: tuple[MemOperand, ...] = ()
    ) -> Node | None:
        if not args:
            return self._leaves.get((op, type_, value, *_versions(accesses)) if accesses else (op, type_, value))
        for user in args[0].users:
            is_alike = user.op == op and user.args == args and user.type is type_ and user.value == value
            if is_alike and (not accesses or _versions(user.accesses) == _versions(accesses)):
                return user
        return None

    def add(self, node: Node) -> Node:
        self.version += 1
        node.serial, node.order = self.version, self.order
        if node.args:
            self._nodes[node] = None
            for arg in node.args:
                arg.users.append(node)
        else:
            self._leaves[_key(node)] = node
        if node.accesses:
            self.memory[node] = None
        self._fresh.append(node)
        return node

    # Changing the graph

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
                    self.replace(user, self.node("undef", user.type))

    def prune(self) -> None:
        """Drop the nodes that were made and then not used, since they would count as users."""
        for node in reversed(self._fresh):
            if not node.users and node.serial:
                self._remove(node)
        self._fresh.clear()

    def unsettle(self) -> None:
        """Keep the search under way from marking nodes as settled, since a later one may find more without a change."""
        self.version += 1

    def dissolve(self) -> None:
        """Break the cycles between nodes and their users. Left to the garbage collector, they cost a tenth more."""
        for node in self.all_nodes():
            node.users.clear()

    def _redirect(self, old: Node, new: Node) -> None:
        for user in old.users[::-1]:
            if user not in old.users or user is new:
                continue
            args = list(user.args)
            while old in args:
                args[args.index(old)] = new
                old.users.remove(user)
            twin = self._existing(user.op, user.type, tuple(args), user.value, user.accesses) if new.users else None
            new.users += [user] * user.args.count(old)
            user.args = tuple(args)
            if user.known:
                _forget(user)
            if twin:
                keep_promises(twin, user.promises)
                self._redirect(user, twin)
                self._unlist(user)
                for arg in user.args:
                    arg.users.remove(user)

    def _unlist(self, node: Node) -> None:
        node.serial = 0
        if node.accesses:
            del self.memory[node]
        if node.args:
            del self._nodes[node]
        else:
            del self._leaves[_key(node)]

    def _remove(self, node: Node) -> None:
        self.version += 1
        self._unlist(node)
        for arg in node.args:
            arg.users.remove(node)
            if not arg.users:
                self._remove(arg)
            else:
                self.worklist[arg] = None


def _versions(accesses: tuple[MemOperand, ...]) -> list[int]:
    return [each.version for each in accesses]


def _key(leaf: Node) -> Hashable:
    return (
        (leaf.op, leaf.type, leaf.value, *_versions(leaf.accesses))
        if leaf.accesses
        else (leaf.op, leaf.type, leaf.value)
    )


def _type_of(letter: str, letters: str, operands: tuple[Node | int, ...]) -> ValueType:
    for own, operand in zip(letters, operands):
        if own == letter and isinstance(operand, Node):
            return operand.type
    raise TypeError(f"no operand of {operands} tells the type")


def keep_promises(node: Node, kept: tuple[str, ...]) -> None:
    if (left := tuple([each for each in node.promises if each in kept])) != node.promises:
        node.promises = left
        _forget(node)


def _forget(node: Node) -> None:
    """What was worked out about a node and its users may no longer hold once an operand has changed."""
    node.known, node.sign_bits = None, 0
    for user in node.users:
        if user.known:
            _forget(user)
