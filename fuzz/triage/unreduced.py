"""A finding on its way from a batch to the reducer."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.relevance import rank
from iseldiff.fuzz.causes.trail import FRAMES, is_told_by_callers, needs_marks
from iseldiff.fuzz.reduce.unusual import at_sight
from iseldiff.oracles.checks.crash import message_of
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.failures import gist_of
from iseldiff.oracles.llvm.nodes import named_node


class Unreduced(NamedTuple):
    """A finding that has reproduced alone, and is not yet reduced."""

    case: Case
    alternatives: tuple[Configuration, ...] = ()  # plainer configurations that the run also asks for
    checks: tuple[str, ...] = ()
    hits: int = 1
    is_fresh: bool = False  # whether this run found it

    @property
    def key(self) -> Hashable:
        """Findings of one build that have the same are one fault."""
        case = self.case
        if node := named_node(message_of(case.evidence)):
            return gist_of(case.cause), case.configuration.target, case.label, node
        is_specific = not needs_marks(case) and is_told_by_callers(case.suspects)
        rest = case.suspects[:FRAMES] if is_specific else (case.ir, case.configuration)
        return case.signature, case.label, rest

    @property
    def promise(self) -> int:
        """The rank of the relevance that it seems to have."""
        return rank(at_sight(self.case.ir, self.case.configuration))


def fewest(unreduced: Sequence[Unreduced]) -> list[Unreduced]:
    """Of those that are plainly one fault, only the most promising, and of those the smallest."""
    kept: dict[object, Unreduced] = {}
    for finding in unreduced:
        key = finding.key
        if earlier := kept.get(key):
            finding = min(earlier, finding, key=lambda each: (each.promise, len(each.case.ir)))._replace(
                hits=earlier.hits + finding.hits
            )
        kept[key] = finding
    return list(kept.values())
