"""How the opcodes of SSE and AVX are spelled, and where their last operand may be."""

from __future__ import annotations

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.memory import unchanging
from iseldiff.model.selection.dag.node import Declined, Node, Operands
from iseldiff.model.selection.dag.types import ValueType
from iseldiff.model.selection.legalize.constants import pool_entry
from iseldiff.model.selection.rules.numbers import mask
from iseldiff.model.selection.rules.vocabulary import splat_of
from iseldiff.model.selection.x86_64.addresses import address, folds

# Of CMPSS and its kin. The last two need AVX, and those that are missing are mirror images.
COMPARISON_CODES = {"foeq": 0, "folt": 1, "fole": 2, "funo": 3, "fune": 4, "fuge": 5, "fugt": 6, "ford": 7}
COMPARISON_CODES |= {"fueq": 8, "fone": 12}


def sse(g: Graph) -> str:
    """The prefix."""
    if "avx512f" in g.target.features:
        raise Declined("floats or vectors under AVX-512")
    return "V" if "avx" in g.target.features else ""


def suffix(type_: ValueType) -> str:
    if type_.is_float:
        return ("P" if type_.lanes else "S") + ("S" if type_.lane.bits == 32 else "D")
    return {8: "B", 16: "W", 32: "D", 64: "Q"}[type_.lane.bits]


def _is_pooled(node: Node) -> bool:
    if node.op == "vconst":
        return splat_of(node) not in (0, mask(node.type.lane.bits))
    return node.op == "fconst" and node.value != 0


def _without_bitcast(node: Node) -> Node:
    is_free = node.op == "bitcast" and node.type.lanes and node.args[0].type.lanes and len(node.users) == 1
    return node.args[0] if is_free else node


def is_in_memory(g: Graph, node: Node) -> bool:
    node = _without_bitcast(node)
    return (_is_pooled(node) and len(node.users) <= 1 and not is_broadcast(g, node)) or folds(g, node)


def is_broadcast(g: Graph, node: Node) -> bool:
    """lowerBuildVectorAsBroadcast: whether a constant is loaded from one lane's worth of the pool."""
    if node.op != "vconst" or not _is_pooled(node) or splat_of(node) is None:
        return False
    bits = node.type.lane.bits
    return "avx2" in g.target.features and (bits == 32 or (bits == 64 and node.bits == 256))


def memory(g: Graph, node: Node) -> Operands:
    """For a load, or for a constant in the pool."""
    node = _without_bitcast(node)
    if node.op == "load":
        return address(g, node)
    return "$rip", 1, "$noreg", pool_entry(g, node), "$noreg", unchanging("constant-pool", node.bits)


def with_source(g: Graph, stem: str, *operands: Node | int) -> Node:
    """The instruction on these operands, with the last node among them in memory if it can be."""
    nodes = [each for each in operands if isinstance(each, Node)]
    immediates = [each for each in operands if isinstance(each, int)]
    is_folded = is_in_memory(g, nodes[-1])
    form = "r" + ("m" if is_folded else "r") + "i" * len(immediates)
    opcode = f"{sse(g)}{stem}{'Y' * (max(each.bits for each in (g.subject, *nodes)) == 256)}{form}"
    return g.instruction(opcode, None, *nodes[:-1], *(memory(g, nodes[-1]) if is_folded else nodes[-1:]), *immediates)
