"""Atomic accesses and fences, as `AtomicExpand` leaves them. No other access passes one."""

from __future__ import annotations

from iseldiff.model.ir.function import Instruction
from iseldiff.model.selection.builder.block import BlockBuilder, Visitor
from iseldiff.model.selection.builder.values import value_types
from iseldiff.model.selection.dag.node import Atomic, Declined, Node
from iseldiff.model.selection.dag.types import OTHER, TYPES, ValueType
from iseldiff.model.selection.rules.vocabulary import resize


def _atomic(b: BlockBuilder, kind: str, how: Atomic, type_: ValueType, *operands: Node) -> Node:
    if not b.target.has_atomic(kind, how.operation):
        raise Declined(f"atomic {how.operation or kind.removeprefix('atomic_')}")
    b.effects.append(b.g.access(kind, type_, b.barrier(), *operands, value=how))
    return b.effects[-1]


def _how(b: BlockBuilder, instruction: Instruction, type_: ValueType, operation: str = "") -> Atomic:
    if type_.lanes or type_.bits not in (8, 16, 32, 64) or 0 < 8 * instruction.align < type_.bits:
        raise Declined("an atomic access of an odd size")
    if instruction.ordering[0].startswith("syncscope"):
        raise Declined("an atomic access with a scope")
    return Atomic(type_.bits, instruction.ordering[0], operation)


def _in_register(b: BlockBuilder, value: Node) -> Node:
    return resize(b.g, "anyext", b.g.node("bitcast", value.bits, value), b.target.legal_width[value.bits])


def _as_type(b: BlockBuilder, value: Node, type_: ValueType) -> Node:
    return b.g.node("bitcast", type_, resize(b.g, "anyext", value, type_.bits))


def visit_load(b: BlockBuilder, load: Instruction) -> None:
    [type_] = value_types(load.type)
    how, whole = _how(b, load, type_), TYPES[b.target.legal_width[type_.bits]]
    b.define(load, _as_type(b, _atomic(b, "atomic_load", how, whole, b.node(load.operands[0])), type_))


def visit_store(b: BlockBuilder, store: Instruction) -> None:
    value, pointer = map(b.node, store.operands)
    _atomic(b, "atomic_store", _how(b, store, value.type), OTHER, _in_register(b, value), pointer)


def _modify(b: BlockBuilder, instruction: Instruction) -> None:
    (pointer, value), is_read = map(b.node, instruction.operands), bool(b.info.uses.users(instruction.result))
    how, operand = _how(b, instruction, value.type, instruction.predicate), _in_register(b, value)
    if not is_read and how.operation != "xchg":
        _atomic(b, "atomic_update", how, OTHER, operand, pointer)
        return
    if how.operation == "sub":
        how, operand = how._replace(operation="add"), b.g.op("sub", 0, operand)
    b.define(instruction, _as_type(b, _atomic(b, "atomic_fetch", how, operand.type, operand, pointer), value.type))


def _compare_and_swap(b: BlockBuilder, instruction: Instruction) -> None:
    g, (pointer, expected, new) = b.g, map(b.node, instruction.operands)
    old = _atomic(b, "atomic_cmp_swap", _how(b, instruction, new.type), new.type, expected, new, pointer)
    b.define(instruction, old, g.node("trunc", 1, g.node("set", 8, g.op("flags", old), value="eq")))


def _fence(b: BlockBuilder, instruction: Instruction) -> None:
    is_scoped = "singlethread" in instruction.ordering[0]
    _atomic(b, "fence", Atomic(0, "" if is_scoped else instruction.ordering[-1]), OTHER)


def _exclusive(b: BlockBuilder, call: Instruction) -> None:
    """AArch64's pair of accesses, of which the store fails if another processor has come between."""
    name, operands = call.op.split(".")[1], [b.node(each) for each in call.operands]
    if name == "clrex":
        _atomic(b, "clear_exclusive", Atomic(0, ""), OTHER)
        return
    bits = next(int(word[13:-1]) for word in call.site.arguments[-1] if word.startswith("elementtype(i"))
    how = Atomic(bits, {"ldaxr": "acquire", "stlxr": "release"}.get(name, "monotonic"))
    kind = "load_exclusive" if name[0] == "l" else "store_exclusive"
    b.define(call, _atomic(b, kind, how, value_types(call.type)[0], *operands))


VISITORS: dict[str, Visitor] = {
    **{f"aarch64.{name}": _exclusive for name in ("ldxr", "ldaxr", "stxr", "stlxr", "clrex")},
    "atomicrmw": _modify,
    "cmpxchg": _compare_and_swap,
    "fence": _fence,
}
