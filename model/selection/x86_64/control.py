"""Branches, calls and returns."""

from __future__ import annotations

from iseldiff.model.selection.dag.chains import precedes
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.memory import unchanging
from iseldiff.model.selection.dag.node import Node, Operands, SymbolAddress
from iseldiff.model.selection.emit.common import passed
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.x86_64.addresses import address, folds
from iseldiff.model.selection.x86_64.lowering import lower_first
from iseldiff.model.selection.x86_64.opcodes import CODES

_FRAME_STARTS = ("callseq_start", "ADJCALLSTACKDOWN64")


def _table_entry(g: Graph, index: Node, table: Node) -> Node:
    """In position-independent code, an entry is the distance from the table."""
    is_pic = g.target.subtarget.is_pic
    start, bits = g.op("wrapper", table, value=is_pic), 32 if is_pic else 64
    entry = g.load(
        "sload", 64, g.op("add", g.op("shl", index, 2 if is_pic else 3), start), unchanging("jump-table", bits)
    )
    return g.op("add", start, entry) if is_pic else entry


def _callee(symbol: SymbolAddress) -> SymbolAddress:
    return symbol if symbol.is_local else symbol._replace(flags="x86-plt")


def _callee_in_memory(g: Graph, load: Node, call: Node) -> Operands | None:
    """isCalleeLoad: the load moves past the start of the call's frame, if nothing else has to come after it first."""
    position = call.access.position
    if load.op != "load" or len(load.users) != 1:
        return None
    start = max(
        each.access.position for each in g.memory if each.op in _FRAME_STARTS and each.access.position < position
    )
    if any(precedes(load, each) and each.access.position < start for each in g.memory):
        return None
    return *address(g, load)[:-1], load.access._replace(position=position)


LOWERING = rules(
    """
[X86TargetLowering::LowerBRCOND] A branch reads the flags of its comparison, or else tests its condition's low bit.
branch-condition-first: (brcond c=(setcc|fsetcc|overflowed) _ _) => {lower_first(g, c)}
branch-on-flags:    (brcond (set[cc] f) to chain) => (branch[cc] f to chain)
overflow-first:     (brcond (xor! c=(overflowed _) 1) _ _) => {lower_first(g, c)}
branch-on-opposite: (brcond (xor! (set[cc] f) 1) to chain) => (branch[inverse(cc)] f to chain)
branch-on-constant: (brcond k=(const|undef) to chain) => (branch[ne] (cmp k 0) to chain)
branch-on-value:    (brcond c to chain) => (brcond (setcc[ne]:8 (and c 1) 0) to chain)

[SelectionDAGLegalize::ExpandNode] A jump table is an array of places.
jump-by-table:      (br_jt index table chain) => (brind {table_entry(g, index, table)} chain)
""",
    _table_entry,
    lower_first,
)

RULES = rules(
    """
[X86InstrControl.td] Each transfer of control has its instruction, which may take its target from memory.
jump:               (br (label[to]) chain) => (JMP_1 to chain)
jump-if:            (branch[cc] f (label[to]) chain) => (JCC_1 to {CODES[cc]} f chain)
jump-from-memory:   (brind x chain) if folds(g, x) => (JMP64m *{address(g, x)} chain)
jump-to-register:   (brind x chain) => (JMP64r x chain)
return:             (ret chain) => (RET 0 chain *{passed(n)})
save-vectors:       (save_vectors[saving] count _)
                    => (VASTART_SAVE_XMM_REGS count *{address(g, n)} *{saving})
call-frame:         (callseq_start[size]) => (ADJCALLSTACKDOWN64 size 0 0 {n.access})
call:               (call (symbol[s])) => (CALL64pcrel32 {callee(s)} {'csr_64'} *{passed(n)})
call-from-memory:   (call x) if (place := callee_in_memory(g, x, n)) => (CALL64m *{place} {'csr_64'} *{passed(n)})
call-register:      (call x) => (CALL64r x {'csr_64'} *{passed(n)})
tail-call:          (tail_call (symbol[s])) => (TCRETURNdi64 {callee(s)} 0 {'csr_64'} {n.args[1]} *{passed(n)})
tail-call-from-memory: (tail_call x) if folds(g, x) and (len(n.value.registers) <= 1 or x.access.constant)
                    => (TCRETURNmi64 *{address(g, x)} 0 {'csr_64'} {n.args[1]} *{passed(n)})
tail-call-register: (tail_call x) => (TCRETURNri64 x 0 {'csr_64'} {n.args[1]} *{passed(n)})
""",
    _callee,
    _callee_in_memory,
    address,
    folds,
    passed,
    CODES=CODES,
)
