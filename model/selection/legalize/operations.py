"""`LegalizeDAG`'s own expansions, for the operations that no rule of the target has taken."""

from __future__ import annotations

from iseldiff.model.selection.dag.analysis import known
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import OTHER
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import log2, mask, sign_bit
from iseldiff.model.selection.rules.vocabulary import displaced, restore


def test(g: Graph, condition: str, left: Node, right: Node | int) -> Node:
    return g.node("setcc", g.target.comparison_bits, left, right, value=condition)


def saturated(g: Graph, op: str, left: Node, right: Node) -> Node:
    """expandAddSubSat: on overflow, the limit. That is on the side of zero where the wrapped result is not."""
    wrapped, bits = g.op(op[:4] + "o", left, right), left.bits
    limit: Node | int = -(op == "uadd.sat")
    if op[0] == "s":
        signs = [
            known(left).is_negative - known(left).is_nonnegative,
            known(right).is_negative - known(right).is_nonnegative,
        ]
        falls = signs[0] or (signs[1] if op == "sadd.sat" else -signs[1])
        limit = sign_bit(bits) - (falls < 0) if falls else g.op("xor", g.op("ashr", wrapped, bits - 1), sign_bit(bits))
    return g.op("select", g.node("overflowed", g.target.comparison_bits, wrapped), limit, wrapped)


def _bytes_of(byte: int, bits: int) -> int:
    return mask(bits) // 0xFF * byte


def _count_in_parallel(g: Graph, x: Node) -> Node:
    """Sums of two bits, of four and of eight, and then of all the bytes."""
    bits = x.bits
    x = g.op("sub", x, g.op("and", g.op("lshr", x, 1), _bytes_of(0x55, bits)))
    x = g.op("add", g.op("and", x, _bytes_of(0x33, bits)), g.op("and", g.op("lshr", x, 2), _bytes_of(0x33, bits)))
    x = g.op("and", g.op("add", x, g.op("lshr", x, 4)), _bytes_of(0x0F, bits))
    if bits == 16:
        return g.op("and", g.op("add", x, g.op("lshr", x, 8)), 0xFF)
    return g.op("lshr", g.op("mul", x, _bytes_of(1, bits)), bits - 8) if bits > 8 else x


def _reverse_in_parallel(g: Graph, x: Node) -> Node:
    x = g.op("bswap", x) if x.bits > 8 else x
    for count, byte in (4, 0x0F), (2, 0x33), (1, 0x55):
        lower = _bytes_of(byte, x.bits)
        x = g.op("or", g.op("and", g.op("lshr", x, count), lower), g.op("shl", g.op("and", x, lower), count))
    return x


def _load_in_pieces(g: Graph, load: Node) -> Node:
    [address], bits = load.args, load.value
    if bits % 8:  # whatever stored it has cleared the rest of the last byte
        whole = g.load(
            "anyload" if load.op == "sload" else load.op, load.type, address, load.access.part(0, bits + -bits % 8)
        )
        if load.op == "sload":
            return g.op("sext_inreg", whole, value=bits)
        return g.op("assert_zext", whole, value=bits) if load.op == "zload" or whole.op == "load" else whole
    first = 1 << log2(bits)
    low = g.load("zload", load.type, address, load.access.part(0, first))
    high = g.load(load.op, load.type, displaced(g, address, first // 8), load.access.part(first // 8, bits - first))
    return g.op("or", low, g.op("shl", high, first))


def _store_in_pieces(g: Graph, store: Node) -> Node:
    value, bits = store.args[0], store.value
    # Of three pieces, the last two read the masked value before LLVM would come to narrow the mask or to pass it by.
    is_final = 48 < bits < 56 and not g.target.has_truncating_stores and value.op not in ("const", "and")
    if bits % 8:
        value = g.op("and", value, g.leaf("hoisted", value.type, mask(bits)) if is_final else mask(bits))
        bits += -bits % 8
    pieces, done = [], 0
    while done < bits:
        size = 1 << log2(bits - done)
        pieces.append(restore(g, store, store.args[0] if is_final and not done else value, size, done))
        done += size
        value = g.op("lshr", value, size) if done < bits else value
    return pieces[0] if len(pieces) == 1 else g.node("token_factor", OTHER, *pieces)


RULES = rules(
    """
[SelectionDAGLegalize::LegalizeLoadOps, LegalizeStoreOps] Memory is touched in whole bytes, a power of two at a time.
load-in-pieces:     (zload|sload|anyload[m]:int _) if m not in (8, 16, 32)
                    and not (m == 1 and target.loads_bools and n.op != 'sload') => {load_in_pieces(g, n)}
store-in-pieces:    (store[m] _:int _) if m not in (8, 16, 32, 64) => {store_in_pieces(g, n)}

[TargetLowering::expandIntMINMAX, expandABS, expandAddSubSat] Compare, or ask for the overflow, and then select.
extreme-by-select:  (op=smin|smax|umin|umax _ _)
                    => (select {test(g, op[0] + ('lt' if 'min' in op else 'gt'), n_0, n_1)} n_0 n_1)
abs-by-sign:        (abs x) => (sub (xor x (ashr x {w - 1})) (ashr x {w - 1}))
saturate:           (op=uadd.sat|usub.sat|sadd.sat|ssub.sat _ _) => {saturated(g, op, n_0, n_1)}

[TargetLowering::expandCTPOP, expandBITREVERSE] Masks let one addition or one shift serve many fields at once.
count-in-parallel:  (ctpop x) if not target.is_operation_legal_or_custom('ctpop', w) => {count_in_parallel(g, x)}
reverse-in-parallel: (bitreverse x) if not target.is_operation_legal_or_custom('bitreverse', w)
                    => {reverse_in_parallel(g, x)}
""",
    _count_in_parallel,
    _load_in_pieces,
    saturated,
    _reverse_in_parallel,
    _store_in_pieces,
    test,
)
