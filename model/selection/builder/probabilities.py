"""How likely each edge is: those parts of `BranchProbabilityInfo` that can make one far likelier than another."""

from __future__ import annotations

from fractions import Fraction

from iseldiff.model.ir.flow import reverse_postorder
from iseldiff.model.ir.function import Block, Function
from iseldiff.model.selection.prepare.module import branch_weights, call_attributes
from iseldiff.model.selection.prepare.uses import Uses

_NEVER, _NO_RETURN, _COLD, _USUAL = 0, 1, 0xFFFF, 0xFFFFF
_TRIPS = 31  # that a loop is taken to make for each exit


class BranchProbabilities:
    def __init__(self, function: Function, uses: Uses) -> None:
        self.function, self.bodies, self.loops = function, uses.bodies, uses.loops
        self.weights: dict[str, int] = {}  # of the blocks that are rarely run
        for block in reversed(reverse_postorder(function)):
            if (weight := self._estimate(block)) is not None:
                self.weights[block.label] = weight

    def _estimate(self, block: Block) -> int | None:
        calls = [each for each in block.instructions if each.op == "call"]
        attributes = {word for each in calls for word in call_attributes(each, self.function)}
        if block.instructions[-1].op == "unreachable":
            return _NO_RETURN if "noreturn" in attributes else _NEVER
        if "cold" in attributes:
            return _COLD
        if block.successors and all(label in self.weights for label in block.successors):
            return max(self.weights[label] for label in block.successors)
        return None

    def of_edges(self, label: str) -> list[Fraction]:
        """In the order of the terminator's labels."""
        terminator, loop = self.bodies[label][-1], self.loops.get(label)
        weights = branch_weights(terminator, self.function)
        if len(weights) != len(terminator.labels):
            weights = [self.weights.get(each, _USUAL) for each in terminator.labels]
            for index, successor in enumerate(terminator.labels):
                if loop and successor not in loop and weights[index]:
                    weights[index] = max(weights[index] // _TRIPS, 1)
        total = sum(weights)
        return [Fraction(weight, total) if total else Fraction(1, len(weights)) for weight in weights]
