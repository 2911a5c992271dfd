"""The pass and the functions of LLVM that the evidence points at."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable

from iseldiff.fuzz.causes.spectrum import Spectrum
from iseldiff.fuzz.causes.trail import is_later
from iseldiff.oracles.checks.base import Finding
from iseldiff.oracles.llvm.backtrace import is_shared, pass_named
from iseldiff.oracles.llvm.coverage.blocks import BlockMap
from iseldiff.oracles.llvm.failures import is_noticed_late

MOST_FUNCTIONS, LEADING_CURES = 4, 2
SELECTION = "instruction selection"

_NOT_SELECTION = ("IR passes", "machine passes")
# These work on any node or instruction, or only hand it on.
FOR_ANY_NODE = (
    r"(SelectionDAG|DataLayout|ISD|\w*PatternMatch)::.*|.*::(tryCombineAll\w*|LowerOperation)"
    r"|DAGCombiner::(visit|combine|Run|CombineTo|Commit\w+|\w*Worklist\w*|recursively\w+)"
)
# The names of these say too little to be worth giving.
_HELPERS = re.compile(
    rf"{FOR_ANY_NODE}|0x\w+|runImpl|.*::_run"
    r"|DAGTypeLegalizer::(\w+(Result|Operand)|run|Remap\w+|Analyze\w+|Replace\w+|[GS]et\w+)"
    r"|.*::(PerformDAGCombine|LegalizeOp|legalizeInstrStep|runOn\w+|computeKnownBits\w*|get[A-Z]\w+Type)"
)


def suspects_of(
    blocks: BlockMap | None, spectrum: Spectrum, cures: Iterable[int], first_pass: str, finding: Finding
) -> tuple[str, ...]:
    """Likeliest first. Those that the fault is shown to need come before those that only go with it."""
    ranked = _functions(blocks, spectrum) if blocks else {}
    needed = {blocks.function_of(each).name for each in cures} if blocks else set()
    leading = [each for each in ranked if each in needed][:LEADING_CURES]
    functions = list(dict.fromkeys([*leading, *ranked]))[:MOST_FUNCTIONS]
    if frames := finding.suspects:  # where a crash is noticed, and what has led there
        site = () if is_noticed_late(finding.cause) else frames[:1]
        return tuple(dict.fromkeys([*site, *functions[:2], *frames]))
    if is_later(first_pass):
        return (*functions[:1], pass_named(first_pass), *functions[1:])
    is_selection = first_pass or (functions and ranked[functions[0]] not in _NOT_SELECTION)
    return (*functions, *[pass_named(SELECTION)] * bool(is_selection))


def _functions(blocks: BlockMap, spectrum: Spectrum) -> dict[str, str]:
    """With their parts. Of blocks that tell equally well the earlier count for more: the later are consequences."""
    scores, parts = defaultdict[str, list[float]](list), {}
    best, earlier = max(map(spectrum.score, spectrum.marks), default=1.0), 0.0
    for block in spectrum.marks:
        function = blocks.function_of(block)
        if not is_shared(function.name) and not _HELPERS.fullmatch(function.name):
            weight = (spectrum.score(block) / best) ** 6
            earlier += weight * (function.name not in scores)
            scores[function.name].append(weight / math.sqrt(1 + earlier))
            parts[function.name] = function.part

    def suspicion(name: str) -> float:
        return math.pow(max(scores[name]), 0.9) * math.pow(sum(scores[name]), 0.1)

    return {name: parts[name] for name in sorted(scores, key=suspicion, reverse=True)}
