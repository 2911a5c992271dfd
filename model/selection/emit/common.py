"""The nodes that every target selects alike."""

from __future__ import annotations

from iseldiff.model.selection.dag.node import CallLoweringInfo, Node, Operands, Pinned
from iseldiff.model.selection.rules import rules


def passed(node: Node) -> Operands:
    """What a call or a return passes on, as operands of its instruction."""
    call: CallLoweringInfo = node.value
    values = node.args[len(node.args) - len(call.registers) :]
    return (*map(Pinned, call.registers, values), call, *node.accesses)


def atomic_accesses(node: Node, *kinds: str) -> Operands:
    """The barrier that keeps an atomic instruction in its place, and its load or its store."""
    return node.access, *(
        node.access._replace(writes=kind == "store", bits=node.value.bits, volatile=False) for kind in kinds
    )


RULES = rules("""
[SelectionDAGISel::SelectCodeCommon] These stand for no work, or for a copy.
undefined:          (undef) => (IMPLICIT_DEF:vt)
promise:            (assert_zext|assert_sext|assert_bool x) => x
hoisted:            (hoisted[c]) => {g.constant(w, c)}
freeze:             (freeze x) => (COPY_TO_REGCLASS:vt x)
effects:            (token_factor) => (TOKEN_FACTOR *{n.args})
export:             (copy_to_reg[register] x) => (COPY_TO_REG register x)
call-result:        (copy_from_reg[register] call) => (RESULT:vt register call)
flags-of-result:    (flags x) => (FLAGS x)
lifetime:           (lifetime[event] (frame_index[slot])) => (LIFETIME_{event} {slot.name} {n.access})
""")
