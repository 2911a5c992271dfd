"""The value of a node, by the meanings of its kind and of all below it. It serves constant folding and proofs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from iseldiff.model.bits import Bits
from iseldiff.model.selection.dag.kinds import KINDS
from iseldiff.model.selection.dag.meanings import Context
from iseldiff.model.selection.dag.node import Node


class Evaluation:
    """`given` has the value of each node whose kind has no meaning, such as a register or a load."""

    def __init__(self, given: Callable[[Node], Bits], junk: Callable[[int], Bits]) -> None:
        self._given, self._junk = given, junk
        self._values: dict[Node, Any] = {}

    def __call__(self, node: Node) -> Any:
        if node not in self._values:
            meaning = KINDS[node.op].meaning
            self._values[node] = self._apply(meaning, node) if meaning else self._given(node)
        return self._values[node]

    def _second(self, node: Node) -> Any:
        meaning = KINDS[node.op].second
        assert meaning, f"{node.op} has one result"
        return self._apply(meaning, node)

    def _apply(self, meaning: Callable[..., Any], node: Node) -> Any:
        return meaning(Context(node, self._junk, self._second), *map(self, node.args))


def fold(node: Node) -> int:
    """The bits of a node whose operands are all constants. Those that are arbitrary come out as zeros."""
    value: Bits = Evaluation(lambda leaf: Bits(leaf.bits, 0), lambda bits: Bits(bits, 0))(node)
    return value.at(0)
