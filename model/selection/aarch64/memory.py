"""Loads and stores, and the addresses of globals and of stack objects."""

from __future__ import annotations

from iseldiff.model.selection.aarch64.addresses import address
from iseldiff.model.selection.aarch64.opcodes import FLOAT_SIZE, SIZE, ZERO
from iseldiff.model.selection.aarch64.operands import low_half
from iseldiff.model.selection.combines.store_merging import base_and_offset
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node, SymbolAddress
from iseldiff.model.selection.dag.types import OTHER, ValueType
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.vocabulary import restore

_PLAIN = {8: "BB", 16: "HH", 32: "W", 64: "X"}
_SIGNED = {8: "SB{}", 16: "SH{}", 32: "SW"}
_FARTHEST_IN_A_SYMBOL = 1 << 20  # that every object format can express


def page_and_offset(symbol: SymbolAddress) -> tuple[SymbolAddress, SymbolAddress]:
    return symbol._replace(flags="aarch64-page"), symbol._replace(flags="aarch64-pageoff, aarch64-nc")


def _kind(op: str, type_: ValueType, bits: int) -> str:
    """The letters of an opcode that say what it moves."""
    if not type_.is_integer:
        return FLOAT_SIZE[bits]
    return _SIGNED[bits].format(SIZE[type_.bits]) if op == "sload" else _PLAIN[max(bits, 8)]


def load_as(g: Graph, load: Node, kind: str = "") -> Node:
    bits = max(load.value, 8)
    mode, operands = address(g, load.args[0], bits // 8)
    if (load.op, load.value) == ("anyload", 1) and mode.startswith("ro"):  # LLVM has no such pattern
        mode, operands = "ui", (load.args[0], 0)
    opcode = f"LD{'U' * (mode == 'i')}R{kind or _kind(load.op, load.type, bits)}{mode}"
    return g.instruction(opcode, None, *operands, load.access)


def store_as(g: Graph, store: Node, value: Node, kind: str = "") -> Node:
    mode, operands = address(g, store.args[1], store.value // 8)
    opcode = f"ST{'U' * (mode == 'i')}R{kind or _kind('store', value.type, store.value)}{mode}"
    return g.instruction(opcode, None, value, *operands, store.access)


def _stored(g: Graph, value: Node, bits: int) -> Node:
    return low_half(g, value) if value.type.is_integer and bits < 64 else value


def _nearer_symbol(g: Graph, node: Node) -> bool | None:
    """The least offset that all users add goes into the symbol, if it stays inside the object."""
    symbol = node.value
    if not symbol.is_local or not all(user.op == "add" and user.args[1].op == "const" for user in node.users):
        return None
    least = min(user.args[1].value for user in node.users)
    if symbol.offset + least > min(symbol.size, _FARTHEST_IN_A_SYMBOL - 1):
        return None
    moved = g.op("global", value=symbol._replace(offset=symbol.offset + least))
    for user in list(node.users):
        g.replace(user, g.op("add", moved, user.args[1].value - least))
    return True


def _store_zeros(g: Graph, store: Node, lane: ValueType) -> Node | None:
    if not -512 <= base_and_offset(store.args[1])[1] <= 504:  # the reach of STP
        return None
    zero = g.node("offset", lane.as_integer, value=0)
    return g.node(
        "token_factor", OTHER, *(restore(g, store, zero, lane.bits, at) for at in range(0, store.value, lane.bits))
    )


COMBINES = rules(
    """
[performGlobalAddressCombine] A relocation can carry an offset.
offset-into-symbol: (add x=(global) #_c) if not late => {nearer_symbol(g, x)}

[replaceZeroVectorStore] The zero register needs no instruction, and a later pass pairs its stores.
store-zeros:        (store x=(vconst:v2i64|v2f64|v2i32|v2f32|v4i32|v4f32!) _) if splat_of(x) == 0 and is_simple(n)
                    => {store_zeros(g, n, x.type.lane)}
""",
    _nearer_symbol,
    _store_zeros,
)

LOWERING = rules(
    """
[AArch64TargetLowering::LowerGlobalAddress] A symbol is a page and a place in it, or is in the global offset table.
local-address:      (global[s]) if s.is_local and (parts := page_and_offset(s))
                    => (add_low (page (symbol[parts[0]])) (symbol[parts[1]]))
address-from-got:   (global[s]) => (load_got (symbol[s._replace(flags='aarch64-got')]))
""",
    page_and_offset,
)

RULES = rules(
    """
[AArch64InstrInfo.td] An address that no access has absorbed is computed.
stack-address:      (frame_index[slot]) => (ADDXri {slot.name} 0 0)
page:               (page (symbol[s])) => (ADRP s)
whole-address:      (add_low (page (symbol[high])) (symbol[low])) => (MOVaddr high low)
load-from-got:      (load_got (symbol[s])) => (LOADgot s)

[AArch64InstrInfo.td] A load extends as it goes, and one into 32 bits clears the upper half. A store truncates.
load-into-64:       (zload|anyload:64 _) => (SUBREG_TO_REG 0 {load_as(g, n)} %sub_32)
load:               (load|zload|sload|anyload _) => {load_as(g, n)}
zero-for-stores:    (offset[0]) => (COPY:vt {ZERO[w]})
store:              (store[m] x _) => {store_as(g, n, stored(g, x, m))}
prefetch:           (prefetch[hint] p) if (found := address(g, p, 8))
                    => (PRF{'U' * (found.mode == 'i')}M{found.mode}
                    {hint[0] << 4 | (2 * (3 - hint[1]) if hint[1] else 1)}
                    *{found.operands})

[AArch64DAGToDAGISel::tryIndexedLoad] The access also moves its pointer on, before or after.
moved-pointer:      (updated access) => (RESULT 0 access)
indexed-load-into-64: (zext x=(indexed_load _)) => (SUBREG_TO_REG 0 x %sub_32)
indexed-load:       (indexed_load[how] p) => (LDR{kind(how.op, vt, n.access.bits)}{how.mode} p {how.offset} {n.access})
indexed-store:      (indexed_store[how] x p)
                    => (STR{kind(how.op, x.type, n.access.bits)}{how.mode} {stored(g, x, n.access.bits)} p {how.offset}
                    {n.access})
""",
    _kind,
    _stored,
    address,
    load_as,
    store_as,
    ZERO=ZERO,
)
