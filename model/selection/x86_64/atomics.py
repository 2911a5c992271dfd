"""Atomic accesses and fences."""

from iseldiff.model.selection.emit.common import atomic_accesses
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.x86_64.addresses import address
from iseldiff.model.selection.x86_64.opcodes import immediate_suffix, is_immediate

RULES = rules(
    """
[X86InstrCompiler.td] Plain accesses keep every order but that of a store and a later load, which needs a lock.
atomic-load:        (atomic_load _) => (MOV{w}rm *{address(g, n)[:-1]} *{accesses(n, 'load')})
store-by-exchange:  (atomic_store[how] x _) if how.ordering == 'seq_cst'
                    => (XCHG{x.bits}rm x *{address(g, n)[:-1]} *{accesses(n, 'store')})
atomic-store-immediate: (atomic_store x=#c _) if is_immediate(c, x.bits)
                    => (MOV{x.bits}m{i(x.bits)} *{address(g, n)[:-1]} {signed(c, x.bits)} *{accesses(n, 'store')})
atomic-store:       (atomic_store x _) => (MOV{x.bits}mr *{address(g, n)[:-1]} x *{accesses(n, 'store')})
fence:              (fence[how]) if how.ordering == 'seq_cst' => (OR32mi8Locked $rsp 1 $noreg -64 $noreg 0 {n.access})
compiler-barrier:   (fence) => (MEMBARRIER {n.access})

[X86InstrCompiler.td] A locked instruction reads and writes in one step. Only a few give back what they have read.
fetch:              (atomic_fetch[how] x _)
                    => ({'XCHG%drm' % w if how.operation == 'xchg' else 'LXADD%d' % w} x *{address(g, n)[:-1]}
                    *{accesses(n, 'load', 'store')})
update:             (atomic_update[how] x _)
                    => (LOCK_{how.operation.upper()}{x.bits}mr *{address(g, n)[:-1]} x *{accesses(n, 'load', 'store')})
compare-and-swap:   (atomic_cmp_swap expected new _)
                    => (LCMPXCHG{w}:vt expected *{address(g, n)[:-1]} new *{accesses(n, 'load', 'store')})
""",
    address,
    is_immediate,
    accesses=atomic_accesses,
    i=immediate_suffix,
)
