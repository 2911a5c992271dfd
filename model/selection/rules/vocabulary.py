"""What every rule may ask about a node, and the ways to make nodes that many rules share."""

from __future__ import annotations

from iseldiff.model.selection.dag.analysis import known, sign_bits, signed_range
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import TYPES, TypeLike
from iseldiff.model.selection.rules.numbers import mask, sign_bit


def is_constant(node: Node) -> bool:
    return node.op == "const"


def is_number(node: Node, number: int) -> bool:
    return node.op == "const" and node.value == number & mask(node.bits)


def constant_count(node: Node, *shifts: str) -> int:
    """The count, if the node is one of these shifts by a constant, or else 0."""
    count: int = node.args[1].value if node.op in shifts and node.args[1].op == "const" else 0
    return count


def one_use(node: Node) -> bool:
    return len(node.users) == 1


def only_user(node: Node) -> str:
    """The operation of the node's user, if it has just one."""
    return node.users[0].op if len(node.users) == 1 else ""


def are_zero(node: Node, bits: int) -> bool:
    return not bits & known(node).maximum


def fits_unsigned(node: Node, bits: int) -> bool:
    return not known(node).maximum >> bits


def is_nonnegative(node: Node) -> bool:
    return known(node).is_nonnegative


def is_sign_extended(node: Node, bits: int) -> bool:
    """Whether the node equals its low `bits` bits, sign-extended."""
    return bits >= node.bits or sign_bits(node) > node.bits - bits


def are_disjoint(left: Node, right: Node) -> bool:
    """Whether no bit is set in both."""
    if not known(left).maximum & known(right).maximum:
        return True
    return (left.op == "and" and _masks_out(left, right)) or (right.op == "and" and _masks_out(right, left))


def _masks_out(masked: Node, other: Node) -> bool:
    """`x & ~m` shares no bit with `m`, nor with `y & m`."""
    return any(
        arg.op == "xor"
        and is_number(arg.args[1], -1)
        and (arg.args[0] is other or (other.op == "and" and arg.args[0] in other.args))
        for arg in masked.args
    )


def cannot_overflow(op: str, left: Node, right: Node) -> bool:
    """willNotOverflowAdd and willNotOverflowSub, for an operation whose name begins with uadd, sadd, usub or ssub."""
    if op[0] == "u":
        a, b = known(left), known(right)
        return not a.maximum + b.maximum >> left.bits if op[1] == "a" else a.ones >= b.maximum
    if min(sign_bits(left), sign_bits(right)) > 1:
        return True
    (least, greatest), (low, high) = signed_range(left), signed_range(right)
    return op[1] == "s" and -sign_bit(left.bits) <= least - high and greatest - low < sign_bit(left.bits)


def acts_as_add(node: Node) -> bool:
    if node.op == "xor":
        return is_number(node.args[1], sign_bit(node.bits))
    return node.op == "add" or (node.op == "or" and ("disjoint" in node.promises or are_disjoint(*node.args)))


def resize(g: Graph, extension: str, node: Node, bits: int) -> Node:
    return node if node.bits == bits else g.node("trunc" if bits < node.bits else extension, bits, node)


def displaced(g: Graph, address: Node, offset: int) -> Node:
    return g.node("add", 64, address, offset) if offset else address


def is_simple(access: Node) -> bool:
    """Whether a load or a store may be split, merged or dropped."""
    return not access.access.volatile


def reload(g: Graph, load: Node, op: str, bits: int, memory_bits: int = 0, skipped_bits: int = 0) -> Node:
    """Another load of the same memory, or of a part of it."""
    offset = skipped_bits // 8
    return g.load(op, bits, displaced(g, load.args[0], offset), load.access.part(offset, memory_bits or load.value))


def restore(g: Graph, store: Node, value: Node, memory_bits: int = 0, skipped_bits: int = 0) -> Node:
    """Another store to the same memory, or to a part of it."""
    offset = skipped_bits // 8
    return g.store(value, displaced(g, store.args[1], offset), store.access.part(offset, memory_bits or store.value))


def is_overflow_read(node: Node) -> bool:
    return any(user.op == "overflowed" for user in node.users)


def are_flags_read(node: Node) -> bool:
    return any(user.op in ("flags", "FLAGS") for user in node.users)


def splat_of(node: Node) -> int | None:
    """The number in every lane, if it is such a constant."""
    return int(node.value[0]) if node.op == "vconst" and len(set(node.value)) == 1 else None


def splat(g: Graph, type_: TypeLike, number: int) -> Node:
    vector = TYPES[type_]
    return g.leaf("vconst", vector, (number & mask(vector.lane.bits),) * vector.lanes)
