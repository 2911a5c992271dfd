"""What `--aim` names: functions of LLVM, the blocks that lead to them, and machine opcodes."""

from __future__ import annotations

import difflib
import fnmatch
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from iseldiff.fuzz.search.features import opcodes_in
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.compiler import Compiler
from iseldiff.oracles.llvm.coverage.blocks import BlockMap
from iseldiff.oracles.llvm.coverage.functions import LlvmFunction

# Each costs a function some microseconds, every time that it is met.
MOST_RECURRING, MOST_ON_THE_WAY = 3000, 250
NEARNESS = 0.01  # of a block that leads straight to the aim, beside one of the aim itself
STRIPPED = "is stripped, and has no such exported function or opcode"

# The others come to SelectionDAG only when they fall back on it.
_SELECTORS = {"GlobalISel": "global", "FastISel": "fast"} | dict.fromkeys(
    ("DAG building", "DAG combines", "legalization", "x86 lowering", "AArch64 lowering"), "dag"
)

Marks = frozenset[int | str]  # the blocks and features of an aim that a function reached, or came near


class Aim(NamedTuple):
    patterns: tuple[str, ...]
    functions: list[LlvmFunction]
    blocks: frozenset[int]  # of those
    opcode_targets: frozenset[str] | None  # that have such opcodes; None if that is not known
    nearness: Mapping[int, float]  # of the blocks that are watched for every function

    def marks_among(self, blocks: Iterable[int], features: Iterable[str]) -> Marks:
        marks: set[int | str] = {each for each in blocks if each in self.nearness or each in self.blocks}
        if self.opcode_targets != frozenset():
            marks.update(each for each in features if _has_opcode(each, self.patterns))
        return frozenset(marks)

    def is_reached_by(self, marks: Marks) -> bool:
        return any(isinstance(each, str) or each in self.blocks for each in marks)

    def suits(self, target: str, selector: str) -> bool:
        """Whether such a compile can come to any of it, as far as the names tell."""
        if self.opcode_targets is None or target in self.opcode_targets:
            return True
        return any(
            each.target in ("", target) and _SELECTORS.get(each.part, selector) == selector for each in self.functions
        )


@lru_cache(4)
def aim_of(compiler: Compiler, patterns: tuple[str, ...]) -> Aim:
    """Raises `InputError` for a pattern that names nothing."""
    if isinstance(block_map := compiler.block_map, str):  # then any pattern may be an opcode's
        return Aim(patterns, [], frozenset(), None, {})
    functions, targets = dict[LlvmFunction, None](), set[str]()
    for pattern in patterns:
        named = [each for each in block_map.functions if is_named(each.name, pattern)]
        having = {target for target, names in block_map.opcodes.items() if _lists(names, pattern)}
        if not named and not having:
            names = chain((each.name for each in block_map.functions), *block_map.opcodes.values())
            lacks = STRIPPED if block_map.is_stripped else "has no such function or opcode"
            raise InputError(f"--aim {pattern}: {compiler.build} {lacks}{nearest(pattern, names)}")
        functions |= dict.fromkeys(named)
        targets |= having
    blocks = frozenset(chain.from_iterable(map(block_map.blocks_of, functions)))
    entries = [each.start for each in functions]
    watched = dict.fromkeys(blocks if len(blocks) <= MOST_RECURRING else entries, 1.0)
    return Aim(patterns, list(functions), blocks, frozenset(targets), _on_the_way(block_map, entries, blocks) | watched)


def is_named(name: str, pattern: str) -> bool:
    """With or without its class, and in any letter case."""
    return bool(_compiled(pattern).match(name) or _compiled(pattern).match(name.rpartition("::")[2]))


def nearest(pattern: str, names: Iterable[str]) -> str:
    """The end of a message."""
    spellings = {own.lower(): name for name in names for own in (name, name.rpartition("::")[2])}
    close = difflib.get_close_matches(pattern.replace("*", "").lower(), spellings, 5, 0.5)
    return f"; the nearest names are {', '.join(dict.fromkeys(spellings[each] for each in close))}" * bool(close)


@lru_cache(64)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(fnmatch.translate(pattern.strip().removeprefix("llvm::").removesuffix("()")), re.IGNORECASE)


@lru_cache(1 << 16)
def _has_opcode(feature: str, patterns: tuple[str, ...]) -> bool:
    return any(is_named(opcode, pattern) for opcode in opcodes_in(feature) for pattern in patterns)


def _lists(opcodes: Sequence[str], pattern: str) -> bool:
    """The list lacks a name that ends another, as ADD32rr ends XADD32rr, so such ends are tried as well."""
    ends = (name[at:] for name in opcodes for at in range(len(name) - 2) if not at or name[at].isupper())
    return any(map(_compiled(pattern).match, ends))


def _on_the_way(block_map: BlockMap, entries: Sequence[int], own: Collection[int]) -> dict[int, float]:
    """The nearest blocks from which the entries can be reached."""
    predecessors = defaultdict(list)
    for source, target in block_map.edges() if entries else ():
        predecessors[target].append(source)
    distances, queue = dict.fromkeys(entries, 0), list(entries)
    for block in queue:  # which grows meanwhile
        for each in predecessors[block]:
            if each not in distances and each not in own and len(queue) < len(entries) + MOST_ON_THE_WAY:
                distances[each] = distances[block] + 1
                queue.append(each)
    return {block: NEARNESS / distance**2 for block, distance in distances.items() if distance}
