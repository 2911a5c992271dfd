"""Loads, stores and allocas, and the intrinsics that copy or fill memory."""

from __future__ import annotations

from iseldiff.model.ir.function import Constant, Global, GlobalVariable, Instruction, String, Value
from iseldiff.model.ir.types import VOID
from iseldiff.model.selection.builder import atomics
from iseldiff.model.selection.builder.block import BlockBuilder
from iseldiff.model.selection.builder.calls import Argument, call_library
from iseldiff.model.selection.builder.values import value_types
from iseldiff.model.selection.dag.memory import MemOperand
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.types import OTHER, TYPES, ValueType
from iseldiff.model.selection.prepare.module import declaration_of
from iseldiff.model.selection.rules.numbers import mask
from iseldiff.model.selection.rules.vocabulary import displaced, resize

_REPLACEABLE = frozenset(("weak", "linkonce", "common", "externally_initialized"))
_Piece = tuple[int, ValueType]  # of a copy, at an offset


def visit_load(b: BlockBuilder, load: Instruction) -> None:
    if load.ordering:
        atomics.visit_load(b, load)
        return
    [pointer], type_ = load.operands, _accessed(load, load)
    node = b.g.load("load", type_, b.node(pointer), b.access(_access(b, load, pointer, type_.bits, False)))
    b.define(load, node)
    is_in_parts = type_.lanes and not b.target.is_type_legal(type_)  # of which none may be dropped
    if node.access.volatile and (is_in_parts or not b.info.uses.users(load.result)):
        b.effects.append(node)


def visit_store(b: BlockBuilder, store: Instruction) -> None:
    if store.ordering:
        atomics.visit_store(b, store)
        return
    value, pointer = store.operands
    access = b.access(_access(b, store, pointer, _accessed(store, value).bits, True))
    b.effects.append(b.g.store(b.node(value), b.node(pointer), access))


def _accessed(instruction: Instruction, value: Value | Instruction) -> ValueType:
    if not value.type.bits:
        raise Declined("an aggregate in memory")
    if "nontemporal" in dict(instruction.metadata):
        raise Declined(f"non-temporal {instruction.op}")
    return value_types(value.type)[0]


def _access(
    b: BlockBuilder, instruction: Instruction, pointer: Value, bits: int, writes: bool, align: int = 0
) -> MemOperand:
    access = MemOperand(0, writes, bits, align or instruction.align or 1, volatile="volatile" in instruction.flags)
    if not b.info.needs_aliasing:
        return access
    aliasing = b.info.aliasing
    place = aliasing.place(pointer)
    return access._replace(
        place=place, tag=aliasing.tag(instruction), align=max(access.align, aliasing.alignment(place))
    )


def visit_alloca(b: BlockBuilder, alloca: Instruction) -> None:
    if not alloca.result or alloca.result.name not in b.info.frame_indices:
        raise Declined("an alloca of a size that varies")


def visit_lifetime(b: BlockBuilder, call: Instruction) -> None:
    pointer = call.arguments[-1]
    if b.node(pointer).op == "frame_index":
        access, event = b.access(_access(b, call, pointer, 0, True)), call.kind.rpartition(".")[2].upper()
        b.effects.append(b.g.access("lifetime", OTHER, access, b.node(pointer), value=event))


def visit_prefetch(b: BlockBuilder, call: Instruction) -> None:
    pointer, writes, locality, is_data = map(b.node, call.arguments)
    if not is_data.value:
        raise Declined("a prefetch of code")
    access = b.access(MemOperand(0, bool(writes.value), 8))
    b.effects.append(b.g.access("prefetch", OTHER, access, pointer, value=(writes.value, locality.value)))


def visit_memory_intrinsic(b: BlockBuilder, call: Instruction) -> None:
    """getMemcpy, getMemmove and getMemset: a few loads and stores for a small size, and else the library."""
    name, (destination, source, size, is_volatile) = call.kind.removeprefix("llvm."), call.arguments
    if is_volatile != Constant(is_volatile.type, 0):
        raise Declined(f"volatile {name}")
    is_on_stack = b.node(destination).op == "frame_index"  # and so can be aligned anew
    aligns = [16 if is_on_stack else _stated_alignment(call, 0), 16 if name == "memset" else _stated_alignment(call, 1)]
    if not isinstance(size, Constant) or (pieces := _pieces(b, name, size.bits, min(aligns))) is None:
        second = resize(b.g, "zext", b.node(source), 32 if name == "memset" else 64)
        arguments = [b.node(destination), second, resize(b.g, "zext", b.node(size), 64)]
        call_library(b, name, [Argument([each]) for each in arguments], VOID, call)
        return
    g, bits = b.g, 8 * size.bits
    written = _access(b, call, destination, bits, True, aligns[0])._replace(tag=None)
    if b.has_better_chain(written) and not b.target.max_glued_stores_per_memcpy:
        pieces.reverse()
    if name != "memset":
        read = b.access(_access(b, call, source, bits, False, aligns[1])._replace(tag=None))
    if name == "memcpy":  # the two do not overlap, so no store has to wait for a load
        b.accesses.append(written := written._replace(position=read.position, version=read.position))
    else:
        written = b.access(written)
    text = _text_at(b, source) if name == "memcpy" and b.target.stores_text_as_immediates else b""
    for group in _in_order_of_copying(b, name, pieces):
        values = []
        for offset, type_ in group:
            g.order += len(group) < len(pieces) or _is_glued(b, name)
            if name == "memset":
                values.append(_filled(b, b.node(source), type_))
            elif text and type_.is_integer:
                values.append(g.constant(type_, int.from_bytes(text[offset : offset + type_.bits // 8], "little")))
            else:
                values.append(
                    g.load("load", type_, displaced(g, b.node(source), offset), read.part(offset, type_.bits))
                )
        stores = list(zip(group, values))
        for (offset, _), value in stores[::-1] if _is_glued(b, name) else stores:
            g.order += _is_glued(b, name)
            access = written.part(offset, value.bits)._replace(turn=len(b.effects))
            b.effects.append(g.store(value, displaced(g, b.node(destination), offset), access))


def _text_at(b: BlockBuilder, pointer: Value) -> bytes:
    """isMemSrcFromConstant"""
    found = declaration_of(pointer.name, b.info.function) if isinstance(pointer, Global) else None
    if isinstance(found, GlobalVariable) and found.constant and isinstance(found.initializer, String):
        return found.initializer.data if _REPLACEABLE.isdisjoint(found.qualifiers) else b""
    return b""


def _is_glued(b: BlockBuilder, name: str) -> bool:
    return name == "memcpy" and b.target.max_glued_stores_per_memcpy > 0


def _in_order_of_copying(b: BlockBuilder, name: str, pieces: list[_Piece]) -> list[list[_Piece]]:
    """Groups whose loads stay together, in front of their stores. Within a group, the scheduler decides."""
    if _is_glued(b, name):  # counted off from the end
        glued = b.target.max_glued_stores_per_memcpy
        return [pieces[max(end - glued, 0) : end] for end in range(len(pieces), 0, -glued)][::-1]
    return [[each] for each in reversed(pieces)] if name == "memmove" else [pieces]


def _stated_alignment(call: Instruction, index: int) -> int:
    return next((int(word[6:]) for word in call.site.arguments[index] if word.startswith("align ")), 1)


def _pieces(b: BlockBuilder, name: str, size: int, align: int) -> list[_Piece] | None:
    """findOptimalMemOpLowering: the offset and type of each. The last may overlap, if that saves one."""
    types = [TYPES[each] for each in b.target.memory_operation_types(size, align, name == "memset")]
    types = [each for each in types if each.is_integer or b.target.allows_implicit_float]
    pieces: list[_Piece] = []
    done = 0
    while done < size:
        if len(pieces) == b.target.max_stores[name]:
            return None
        while types[0].bits > 8 * (size - done) and not (pieces and types[1].bits < 8 * (size - done)):
            del types[0]
        pieces.append((min(done, size - types[0].bits // 8), types[0]))
        done += types[0].bits // 8
    return pieces


def _filled(b: BlockBuilder, byte: Node, type_: ValueType) -> Node:
    """getMemsetValue"""
    ones = mask(type_.bits) // 0xFF
    if byte.op == "const":
        return b.g.constant(type_, byte.value * ones)
    return b.g.node("splat", type_, byte) if type_.lanes else b.g.op("mul", resize(b.g, "zext", byte, type_.bits), ones)
