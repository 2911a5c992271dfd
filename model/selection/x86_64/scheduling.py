"""What the scheduler asks of `X86InstrInfo` about loads."""

from __future__ import annotations

import re
from collections.abc import Hashable

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Declined, Node, Operand
from iseldiff.model.selection.x86_64.opcodes import OPCODES

_PLAIN_LOAD = re.compile(r"V?MOV(\d+|S[SD]|[AU]P[SD]Y?|DQ[AU]Y?)rm(_alt)?")
_FOLDED_LOAD = re.compile(r"(?P<name>(?P<avx>V?)[A-Z]+?(?:(?P<float>S[SD])|\d+))(?P<form>rm|m[ri])(?P<rest>\w*)")
_ADDRESS_OPERANDS = 5


def cluster_loads(g: Graph) -> list[list[Node]]:
    """ClusterNeighboringLoads: of the plain loads from one base on one chain, the lowest few stay together."""
    groups: dict[Hashable, dict[int, Node]] = {}
    for load in g.memory if len(g.memory) > 1 else ():
        if _PLAIN_LOAD.fullmatch(load.op) and type(offset := load.value[3]) is int:
            groups.setdefault((load.args, load.value[:3], load.access.version), {})[offset] = load
    clusters = []
    for group in groups.values():
        start, *others = sorted(group)
        cluster = [group[start]]
        for offset in others[: 3 if cluster[0].access.bits > 64 else 1]:
            if group[offset].op != cluster[0].op or (offset - start) // 8 > 64:
                break
            cluster.append(group[offset])
        clusters += [cluster] if len(cluster) > 1 else []
    return clusters


def unfold_load(g: Graph, node: Node) -> None:
    """unfoldMemoryOperand: memory is read once, and only the instruction that sets the flags is repeated."""
    if node.accesses[-1].writes or not (parts := _FOLDED_LOAD.fullmatch(node.op)):
        raise Declined("flags from memory that are needed twice")
    args = iter(node.args)
    operands: list[Operand] = [next(args) if each is None else each for each in node.value]
    start = OPCODES[node.op].operands.index("gr64_nosp") - 2
    g.order, g.rule = node.order, node.rule
    move = f"{parts['avx']}MOV{parts['float']}rm_alt" if parts["float"] else f"MOV{max(node.access.bits, 8)}rm"
    load = g.instruction(move, None, *operands[start : start + _ADDRESS_OPERANDS], node.access)
    operands[start : start + _ADDRESS_OPERANDS] = [load]
    opcode = parts["name"] + parts["form"].replace("m", "r") + parts["rest"]
    if opcode.startswith("CMP") and operands[1] == 0:
        opcode, operands = f"TEST{parts['name'][3:]}rr", [load, load]
    g.replace(node, g.instruction(opcode, node.type, *operands))
    g.prune()
