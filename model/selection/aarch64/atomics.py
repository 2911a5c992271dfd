"""Atomic accesses and fences. Whatever reads, changes and writes is a loop by the time that it is selected."""

from iseldiff.model.selection.aarch64.addresses import address
from iseldiff.model.selection.aarch64.operands import low_half
from iseldiff.model.selection.emit.common import atomic_accesses
from iseldiff.model.selection.rules import rules

RULES = rules(
    """
[AArch64InstrAtomics.td] An aligned access is atomic. Its ordering is in the opcode, which then takes no offset.
load-acquire:       (atomic_load[how] p) if how.is_ordered => (LDAR{SIZE[how.bits]} p *{accesses(n, 'load')})
load-relaxed:       (atomic_load[how] p) if (at := address(g, p, how.bits // 8))
                    => (LD{'U' * (at.mode == 'i')}R{PLAIN[how.bits]}{at.mode} *{at.operands} *{accesses(n, 'load')})
store-release:      (atomic_store[how] x p) if how.is_ordered => (STLR{SIZE[how.bits]} x p *{accesses(n, 'store')})
store-relaxed:      (atomic_store[how] x p) if (at := address(g, p, how.bits // 8))
                    => (ST{'U' * (at.mode == 'i')}R{PLAIN[how.bits]}{at.mode} x *{at.operands} *{accesses(n, 'store')})
fence:              (fence[how]) if how.ordering => (DMB {9 if how.ordering == 'acquire' else 11} {n.access})

[AArch64InstrAtomics.td] An exclusive load into 32 bits clears the upper half, and a store takes only the low bits.
load-exclusive-64:  (load_exclusive[how] p) if how.bits == 64 => (LD{'A' * how.is_ordered}XRX p {n.access})
load-exclusive:     (load_exclusive[how] p)
                    => (SUBREG_TO_REG 0 (LD{'A' * how.is_ordered}XR{SIZE[how.bits]} p {n.access}) %sub_32)
store-exclusive-word: (store_exclusive[how] (zext x) p) if how.bits == 32
                    => (ST{'L' * how.is_ordered}XRW x p {n.access})
store-exclusive-masked: (store_exclusive[how] (and x #c) p) if c == mask(how.bits)
                    => (ST{'L' * how.is_ordered}XR{SIZE[how.bits]} {low_half(g, x)} p {n.access})
store-exclusive:    (store_exclusive[how] x p)
                    => (ST{'L' * how.is_ordered}XR{SIZE[how.bits]} {x if how.bits == 64 else low_half(g, x)} p
                    {n.access})
clear-exclusive:    (clear_exclusive) => (CLREX 15 {n.access})
""",
    address,
    low_half,
    accesses=atomic_accesses,
    PLAIN={8: "BB", 16: "HH", 32: "W", 64: "X"},
    SIZE={8: "B", 16: "H", 32: "W", 64: "X"},
)
