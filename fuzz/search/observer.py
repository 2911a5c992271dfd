"""The worker's side of a search: which functions of a batch reached something that is new here, or the aim."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from iseldiff.fuzz.search.aim import Aim, Marks, aim_of
from iseldiff.fuzz.search.entry import CorpusEntry
from iseldiff.fuzz.search.features import PAIR, kind_of, matcher_features, selected_features
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import Trial
from iseldiff.oracles.llvm.coverage.breakpoints import Breakpoints
from iseldiff.oracles.toolchain import Toolchain

KEPT_FOR_PAIRS = 4  # from a module; early in a run most functions have new ones


class Search(NamedTuple):
    """What the batches of one run have in common."""

    id: str
    build: str = ""  # the identity of the LLVM whose blocks are wanted
    aim: tuple[str, ...] = ()


@dataclass
class Observations:
    new: list[CorpusEntry] = field(default_factory=list)  # without text, if only their coverage is of use
    near_the_aim: list[tuple[CorpusEntry, Marks]] = field(
        default_factory=list
    )  # with new marks, or smaller than before
    marks: Counter[int | str] = field(default_factory=Counter)
    through_the_aim: int = 0
    executed_through_the_aim: int = 0


class Observer:
    def __init__(self, toolchain: Toolchain, search: Search) -> None:
        self.toolchain, self.build = toolchain, ""
        self.breakpoints: Breakpoints | None = None
        self._features, self._blocks = set[str](), set[int]()
        self._sizes: dict[tuple[Marks, bool], int] = {}  # the smallest so far with such marks, executed or not
        self._aim = aim_of(toolchain.compiler, search.aim) if search.aim else None
        # A machine of a cluster may have another build, whose addresses would mean nothing to the run.
        if search.build and not isinstance(own := toolchain.compiler.block_map, str) and own.identity == search.build:
            self.build, self.breakpoints = search.build, Breakpoints(own)
            self.breakpoints.arm(own.blocks)
            self.breakpoints.arm(self._aim.nearness if self._aim else (), recurring=True)

    def observe(self, trials: Sequence[Trial], into: Observations, shelf: str, keeps: bool, logs_matcher: bool) -> None:
        """The trials are those of one module. Unless it `keeps` functions, new opcodes are only counted."""
        compiled = [each for each in trials if each.compiled]
        features = {id(each): selected_features(each) for each in compiled}
        for each, more in zip(
            compiled, matcher_features(self.toolchain, compiled) if compiled and logs_matcher else ()
        ):
            features[id(each)] |= more
        for_pairs = 0
        for trial in sorted(trials, key=lambda each: each.function.size):
            if not trial.compiled and any(each.verdict == "crash" for each in trial.findings):
                continue
            own = features.get(id(trial), set())
            new, blocks = frozenset(own - self._features), frozenset(trial.blocks - self._blocks)
            self._features |= new
            self._blocks |= blocks
            if new or blocks:
                only_pairs = not blocks and all(kind_of(each) == PAIR for each in new)
                for_pairs += only_pairs
                # A block's breakpoint is gone, so no later function could stand for it.
                is_wanted = blocks or (keeps and not (only_pairs and (self.build or for_pairs > KEPT_FOR_PAIRS)))
                entry = _entry_of(trial, shelf) if is_wanted else CorpusEntry("")
                entry.features, entry.blocks, entry.build = new, blocks, self.build
                into.new.append(entry)
            if self._aim:
                self._mark(self._aim, trial, own, into, shelf)

    def _mark(self, aim: Aim, trial: Trial, features: set[str], into: Observations, shelf: str) -> None:
        marks = aim.marks_among(trial.blocks, features)
        into.marks.update(marks)
        is_through = aim.is_reached_by(marks)
        into.through_the_aim += is_through
        into.executed_through_the_aim += is_through and trial.executed
        key, size = (marks, trial.executed), trial.function.size
        if marks and not trial.findings and size < self._sizes.get(key, size + 1):
            self._sizes[key] = size
            into.near_the_aim.append((_entry_of(trial, shelf), marks))


@lru_cache(1)
def observer_for(toolchain: Toolchain, search: Search) -> Observer:
    return Observer(toolchain, search)


def _entry_of(trial: Trial, shelf: str) -> CorpusEntry:
    is_good = trial.executed and not trial.findings
    return CorpusEntry(print_module([trial.function]), (trial.configuration,), shelf=shelf, is_good_parent=is_good)
