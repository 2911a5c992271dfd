"""Branches, calls and returns."""

from __future__ import annotations

from iseldiff.model.selection.aarch64.comparisons import flags_for
from iseldiff.model.selection.aarch64.memory import page_and_offset
from iseldiff.model.selection.aarch64.opcodes import CODES, SIZE
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.emit.common import passed
from iseldiff.model.selection.rules import rules


def _branch_on(g: Graph, condition: str, left: Node, right: Node, label: Node, chain: Node) -> Node:
    holds, flags = flags_for(g, condition, left, right)
    return g.op("branch", flags, label, chain, value=holds)


def _branch_on_bool(g: Graph, condition: Node, label: Node, chain: Node) -> Node:
    """Only its low bit is tested, unless a fold makes the mask vanish."""
    op = "br_cc" if condition.op in ("const", "undef", "setcc") else "tbz"
    return g.op(op, condition, 0, label, chain, value="ne")


LOWERING = rules(
    """
[AArch64TargetLowering::LowerBR_CC] A test for zero, or of one bit, needs no flags.
branch-unless-overflow: (brcond (xor! c=(overflowed _) 1) to chain) => (br_cc[eq] c 0 to chain)
branch-on-value:    (brcond c to chain) => {branch_on_bool(g, c, to, chain)}
branch-on-overflow: (br_cc[cc] c=(overflowed _) k to chain) => {branch_on(g, cc, c, k, to, chain)}
branch-on-one-bit:  (br_cc[cc=eq|ne] (and x #c) 0 to chain) if is_power(c) => (tbz[cc] x {log2(c)} to chain)
branch-on-zero:     (br_cc[cc=eq|ne] x 0 to chain) => (cbz[cc] x to chain)
branch-on-narrow-sign: (br_cc[cc=slt|sgt] (sext_inreg[m] x) k to chain) if is_number(k, 0 if cc == slt else -1)
                    => (tbz[ne if cc == slt else eq] x {m - 1} to chain)
branch-on-extended-sign: (br_cc[cc=slt|sgt] (sext x) k to chain) if is_number(k, 0 if cc == slt else -1)
                    => (tbz[ne if cc == slt else eq] x {x.bits - 1} to chain)
branch-on-sign:     (br_cc[cc=slt|sgt] x k to chain) if is_number(k, 0 if cc == slt else -1) and x.op != 'and'
                    => (tbz[ne if cc == slt else eq] x {x.bits - 1} to chain)
branch-on-flags:    (br_cc[cc] x y to chain) => {branch_on(g, cc, x, y, to, chain)}
""",
    _branch_on,
    _branch_on_bool,
)

COMBINES = rules("""
[performTBZCombine] The bit that is tested is a bit of the operand, perhaps inverted.
bit-before-resize:  (tbz[cc] (trunc|anyext! x) #i to chain) if i < x.bits => (tbz[cc] x i to chain)
bit-before-mask:    (tbz[cc] (and! x #m) #i to chain) if m >> i & 1 => (tbz[cc] x i to chain)
bit-before-xor:     (tbz[cc] (xor! x #m) #i to chain) => (tbz[inverse(cc) if m >> i & 1 else cc] x i to chain)
bit-before-shl:     (tbz[cc] (shl! x #s) #i to chain) if s <= i => (tbz[cc] x {i - s} to chain)
bit-before-shr:     (tbz[cc] (op=lshr|ashr! x #s) #i to chain) if op == 'ashr' or i + s < x.bits
                    => (tbz[cc] x {min(i + s, x.bits - 1)} to chain)
""")

RULES = rules(
    """
[AArch64InstrInfo.td] Each transfer of control has its instruction.
jump:               (br (label[to]) chain) => (B to chain)
jump-if:            (branch[cc] f (label[to]) chain) => (Bcc {CODES[cc]} to f chain)
jump-on-zero:       (cbz[cc] x (label[to]) chain) => (CB{'N' * (cc == ne)}Z{SIZE[x.bits]} x to chain)
jump-on-low-bit:    (tbz[cc] x:64 #i (label[to]) chain) if i < 32 => (TB{'N' * (cc == ne)}ZW (low_half x) i to chain)
jump-on-bit:        (tbz[cc] x #i (label[to]) chain) => (TB{'N' * (cc == ne)}Z{SIZE[x.bits]} x i to chain)
jump-by-table:      (br_jt index (symbol[s]) chain)
                    => (BR (RESULT 0 (JumpTableDest32 (MOVaddrJT *{page_and_offset(s)}) index s))
                    (JUMP_TABLE_DEBUG_INFO {int(s.name.rpartition('.')[2])} chain))
return:             (ret chain) => (RET_ReallyLR chain *{passed(n)})
call-frame:         (callseq_start[size]) => (ADJCALLSTACKDOWN size 0 {n.access})
call:               (call (symbol[s])) => (BL s {'csr_aarch64_aapcs'} *{passed(n)})
call-register:      (call x) => (BLR x {'csr_aarch64_aapcs'} *{passed(n)})
tail-call:          (tail_call (symbol[s])) => (TCRETURNdi s 0 {'csr_aarch64_aapcs'} {n.args[1]} *{passed(n)})
tail-call-register: (tail_call x) => (TCRETURNri x 0 {'csr_aarch64_aapcs'} {n.args[1]} *{passed(n)})
""",
    page_and_offset,
    passed,
    CODES=CODES,
    SIZE=SIZE,
)
