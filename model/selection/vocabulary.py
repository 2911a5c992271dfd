"""The names that every rule may use."""

from __future__ import annotations

import operator
from collections.abc import Callable

from iseldiff.model.selection.analysis import known, sign_bits
from iseldiff.model.selection.graph import Graph, Node

# The predicates of `icmp`, and what else the flags can tell: sign, overflow, and the carry out of an addition.
_OPPOSITES = {"eq": "ne", "ult": "uge", "ule": "ugt", "slt": "sge", "sle": "sgt"}
_OPPOSITES |= {"minus": "plus", "overflow": "no_overflow", "carry": "no_carry"}
_INVERSE = _OPPOSITES | {second: first for first, second in _OPPOSITES.items()}
CONDITIONS = frozenset(_INVERSE)


def inverse(condition: str) -> str:
    return _INVERSE[condition]


def swapped(condition: str) -> str:
    """The condition that says the same of the operands in the other order."""
    return condition.translate(_MIRROR)


_MIRROR = str.maketrans("lg", "gl")


def is_signed(condition: str) -> bool:
    return condition[0] == "s"


def mask(bits: int) -> int:
    return (1 << bits) - 1


def sign_bit(bits: int) -> int:
    return 1 << (bits - 1)


def signed(number: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return ((number + half) & (2 * half - 1)) - half


def fits_signed(number: int, bits: int) -> bool:
    return -(1 << (bits - 1)) <= number < 1 << (bits - 1)


def is_power(number: int) -> bool:
    """Of two."""
    return number > 0 and not number & (number - 1)


def is_mask(number: int) -> bool:
    """One or more ones, from the bottom."""
    return number > 0 and not number & (number + 1)


def is_run(number: int) -> bool:
    """One or more adjacent ones, anywhere."""
    return number > 0 and is_mask(number | (number - 1))


def log2(number: int) -> int:
    return number.bit_length() - 1


def trailing_zeros(number: int) -> int:
    return (number & -number).bit_length() - 1


def is_subset(bits: int, others: int) -> bool:
    return not bits & ~others


_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "lshr": operator.rshift,
    "ashr": operator.rshift,
}


def evaluate(op: str, bits: int, left: int, right: int) -> int:
    return _ARITHMETIC[op](signed(left, bits) if op == "ashr" else left, right) & mask(bits)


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


def acts_as_add(node: Node) -> bool:
    if node.op == "xor":
        return is_number(node.args[1], sign_bit(node.bits))
    return node.op == "add" or (node.op == "or" and are_disjoint(*node.args))


def wrapping_sum(condition: str, left: Node, right: Node) -> tuple[Node, ...] | None:
    """The x and y for which a strict unsigned comparison asks whether x + y carries: x + y < x, or ~x < y."""
    lesser, greater = (left, right) if condition == "ult" else (right, left)
    if lesser.op == "add" and greater in lesser.args:
        return lesser.args
    is_inversion = lesser.op == "xor" and is_number(lesser.args[1], -1) and one_use(lesser)
    return (lesser.args[0], greater) if is_inversion else None


def resize(g: Graph, extension: str, node: Node, bits: int) -> Node:
    return node if node.bits == bits else g.node("trunc" if bits < node.bits else extension, bits, node)


def reload(g: Graph, load: Node, op: str, bits: int, memory_bits: int = 0, skipped_bits: int = 0) -> Node:
    """Another load of the same memory, or of a part of it."""
    address, offset = load.args[0], skipped_bits // 8
    align = min(load.align, offset & -offset) if offset else load.align
    return g.load(op, bits, g.node("add", 64, address, offset) if offset else address, memory_bits or load.value, align)
