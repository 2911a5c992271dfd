"""The address modes of loads and stores: `AArch64DAGToDAGISel::SelectAddrMode*`."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.selection.aarch64.immediates import arithmetic
from iseldiff.model.selection.aarch64.operands import extension_of, low_half
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node, Operand, Operands
from iseldiff.model.selection.rules.numbers import log2, signed
from iseldiff.model.selection.rules.vocabulary import acts_as_add, constant_count


class Address(NamedTuple):
    mode: str  # how the opcode ends: ui, i, roW or roX
    operands: Operands


def address(g: Graph, pointer: Node, size: int) -> Address:
    if pointer.op == "add_low" and _only_accessed(pointer):
        page, symbol = pointer.args[0], pointer.args[1].value
        if symbol.offset % size == 0 and symbol.align >= size:
            return Address("ui", (page, symbol))
    if pointer.op in ("add", "or") and pointer.args[1].op == "const" and acts_as_add(pointer):
        return _with_offset(pointer, size)
    if pointer.op == "add" and _only_accessed(pointer):
        return _with_index(g, pointer, size)
    return Address("ui", (_base(pointer), 0))


def _base(node: Node) -> Operand:
    return node.value.name if node.op == "frame_index" else node


def _only_accessed(node: Node) -> bool:
    """Otherwise it is computed in any case."""
    return all(user.accesses and not user.rule and user.access.bits for user in node.users)


def _with_offset(pointer: Node, size: int) -> Address:
    base, offset = pointer.args[0], signed(pointer.args[1].value, 64)
    if offset % size == 0 and 0 <= offset < size << 12:
        return Address("ui", (_base(base), offset // size))
    if -256 <= offset < 256:
        return Address("i", (_base(base), offset))
    if _is_better_added(offset) or _is_better_added(-offset) or pointer.op != "add" or not _only_accessed(pointer):
        return Address("ui", (pointer, 0))
    pointer.args[1].stray_use = True  # the addition stays behind
    return Address("roX", (base, pointer.args[1], 0, 0))


def _is_better_added(offset: int) -> bool:
    """One ADD can take it, and one MOVZ cannot."""
    found = arithmetic(offset)
    return found is not None and (not found[1] or bool(offset >> 16 and offset & 0xF000))


def _with_index(g: Graph, pointer: Node, size: int) -> Address:
    """The index may be extended from 32 bits, and scaled by the size."""
    left, right = pointer.args
    is_worth = _is_worth_folding(pointer)
    scaled = [
        (base, shift.args[0])
        for base, shift in ((left, right), (right, left))
        if is_worth and constant_count(shift, "shl") == log2(size) > 0 and _is_worth_folding(shift)
    ]
    unscaled = [
        (base, index) for base, index in ((right, left), (left, right)) if is_worth and _is_worth_folding(index)
    ]
    for base, index in (*scaled, *unscaled):
        if (extension := extension_of(index)) and extension[1] == 32:
            return Address("roW", (base, low_half(g, index.args[0]), int(extension[0]), int((base, index) in scaled)))
    return Address("roX", (*scaled[0], 0, 1) if scaled else (left, right, 0, 0))


def _is_worth_folding(node: Node) -> bool:
    """isWorthFoldingAddr: it is used once, or it is a small shift that serves only addresses."""

    def serves_addresses(shift: Node) -> bool:
        is_small = 0 < constant_count(shift, "shl") <= 3
        return is_small and all(user.accesses or _only_accessed(user) for user in shift.users)

    return (
        len(node.users) == 1 or serves_addresses(node) or (node.op == "add" and any(map(serves_addresses, node.args)))
    )
