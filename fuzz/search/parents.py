"""Which functions to mutate: those beside much code that is unreached, or those nearest to the aim."""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from iseldiff.fuzz.search.aim import Aim, Marks
from iseldiff.fuzz.search.corpus import Corpus
from iseldiff.fuzz.search.entry import CorpusEntry
from iseldiff.fuzz.search.observer import Observations
from iseldiff.oracles.configuration import Configuration

CONTENDERS = 6  # drawn for each parent, of which the most promising wins
HORIZON = 48  # unreached blocks are counted up to so many
POOR_PARENT = 0.15  # the promise of one that fails or does not run, beside one that does
COMMONEST = 0.2  # the promise of the first entry beside that of the last, whose blocks have proved far rarer
MOST_NEAR_THE_AIM, RAREST = 600, 6


class Family(NamedTuple):
    """Parents whose children can share a module."""

    parents: list[CorpusEntry]
    configuration: Configuration


class Parents:
    """`admits` says whether the run may compile an entry of a shelf under a configuration."""

    def __init__(
        self, corpus: Corpus, seed: int, admits: Callable[[str, Configuration], bool], given: Iterable[str] = ()
    ) -> None:
        self.corpus, self.random, self._admits = corpus, Random(seed), admits
        self.given = list(map(CorpusEntry, given))  # the user's own
        self._portable: defaultdict[str, list[CorpusEntry]] = defaultdict(list)  # by shelf
        self._at_home: list[tuple[CorpusEntry, Configuration]] = []
        self._by_configuration: defaultdict[tuple[str, Configuration], list[CorpusEntry]] = defaultdict(list)
        self._ranks: dict[CorpusEntry, int] = {}  # in the order of discovery
        unmeasured = defaultdict[tuple[str, Configuration], list[CorpusEntry]](list)
        for entry in self.random.sample(list(corpus.entries.values()), len(corpus.entries)):
            self._shelve(entry)
            if corpus.build not in ("", entry.build):
                for each in entry.configurations:
                    unmeasured[entry.shelf, each].append(entry)
        self._unmeasured = [Family(entries, key[1]) for key, entries in unmeasured.items() if admits(*key)]
        self._unmeasured.sort(key=lambda family: len(family.parents))

    def learn(self, observations: Observations) -> float:
        """Gives the worth of what is new."""
        worth = 0
        for entry in observations.new:
            worth += self.corpus.offer(entry)
            if self.corpus.entries.get(entry.name) is entry:
                self._shelve(entry)
        return worth

    def _shelve(self, entry: CorpusEntry) -> None:
        self._ranks[entry] = len(self._ranks)
        if entry.is_portable:
            self._portable[entry.shelf].append(entry)
        for each in entry.configurations:
            if self._admits(entry.shelf, each):
                self._at_home.append((entry, each))
                self._by_configuration[entry.shelf, each].append(entry)

    def unmeasured(self, most: int) -> Family | None:
        """Entries that were found with another LLVM. Compiled as they are, they are the quickest way into this one."""
        if not self._unmeasured:
            return None
        entries, configuration = self._unmeasured.pop()
        self._unmeasured += [Family(entries[most:], configuration)] * (len(entries) > most)
        for each in entries[:most]:
            self.corpus.keep(CorpusEntry(each.text, build=self.corpus.build, name=each.name))
        return Family(entries[:most], configuration)

    def for_any_machine(self, count: int, shelf: str = "") -> list[CorpusEntry]:
        """Half are the user's, if there are any."""
        entries, given = self._portable[shelf], [] if shelf else self.given
        found = self.random.choices(given, k=(count + 1) // 2 if entries else count) if given else []
        return found + [self._best_of(entries) for _ in range(count - len(found) if entries else 0)]

    def family(self, count: int) -> Family | None:
        """A promising entry under the configuration that it was found with, and others that suit that."""
        if not self._at_home:
            return None
        contenders = self.random.choices(self._at_home, k=4 * CONTENDERS)
        leader, configuration = max(contenders, key=lambda each: self._promise(each[0]))
        leader.picks += 1
        kin = self._by_configuration[leader.shelf, configuration]
        # Few have the very same configuration, unless it is a plain one.
        cousins = [
            entry
            for entry, own in self.random.choices(self._at_home, k=16 * count)
            if (entry.shelf, *own[:2]) == (leader.shelf, *configuration[:2]) and entry.is_portable
        ]
        close = [self._best_of(kin) for _ in range(min(len(kin) // 2, count - 1 - count // 4))]
        distant = [self._best_of(cousins) for _ in range(count - 1 - len(close) if cousins else 0)]
        return Family([leader, *close, *([] if configuration.other_triple else distant)], configuration)

    def _best_of(self, entries: Sequence[CorpusEntry]) -> CorpusEntry:
        best = max(self.random.choices(entries, k=CONTENDERS), key=self._promise)
        best.picks += 1
        return best

    def _promise(self, entry: CorpusEntry) -> float:
        rarity = COMMONEST + self._ranks[entry] / len(self._ranks)
        quality = 1 if entry.is_good_parent else POOR_PARENT
        return quality * rarity * math.sqrt((1 + self._unreached_beyond(entry)) / len(entry.text)) / (1 + entry.picks)

    def _unreached_beyond(self, entry: CorpusEntry) -> int:
        block_map, reached = self.corpus.block_map, self.corpus.blocks
        if not block_map or entry.build != self.corpus.build:
            return 0
        queue, unreached = list(islice(entry.blocks, HORIZON // 2)), set[int]()
        while queue and len(unreached) < HORIZON:
            beyond = [
                each for each in block_map.successors(queue.pop()) if each not in reached and each not in unreached
            ]
            unreached.update(beyond)
            queue += beyond
        return len(unreached)


class AimedParents(Parents):
    """Prefers functions with marks that few others have, and far prefers marks in the aim to those on the way."""

    def __init__(
        self,
        corpus: Corpus,
        seed: int,
        admits: Callable[[str, Configuration], bool],
        given: Iterable[str],
        aim: Aim,
    ) -> None:
        super().__init__(corpus, seed, admits, given)
        self.aim, self.marks = aim, Counter[int | str]()
        self.through = self.executed_through = 0
        self._near: dict[CorpusEntry, Marks] = {}
        for entry, _ in self._at_home:  # of earlier runs
            if marks := aim.marks_among(entry.blocks if entry.build == corpus.build else (), entry.features):
                self._near[entry] = marks

    def learn(self, observations: Observations) -> float:
        super().learn(observations)
        self.marks.update(observations.marks)
        self.through += observations.through_the_aim
        self.executed_through += observations.executed_through_the_aim
        self._near.update(observations.near_the_aim)
        if len(self._near) > MOST_NEAR_THE_AIM:
            kept = sorted(self._near, key=self._closeness)[-MOST_NEAR_THE_AIM // 2 :]
            self._near = {each: self._near[each] for each in kept}
        return sum(self._value(marks) for _, marks in observations.near_the_aim)

    def family(self, count: int) -> Family | None:
        if not self._near:
            return None
        closeness = {each: self._closeness(each) for each in self._near}
        [leader] = self.random.choices(list(closeness), [each**2 for each in closeness.values()])
        configuration = next(each for each in leader.configurations if self._admits(leader.shelf, each))
        kin = [
            each
            for each in closeness
            if each.shelf == leader.shelf
            and (
                configuration in each.configurations
                or (
                    each.is_portable
                    and not configuration.other_triple
                    and each.configurations[0][:2] == configuration[:2]
                )
            )
        ]
        weights = [closeness[each] ** 2 * (1 if configuration in each.configurations else 0.2) for each in kin]
        parents = [leader, *self.random.choices(kin, weights, k=count - 1)]
        for each in parents:
            each.picks += 1
        return Family(parents, configuration)

    def for_any_machine(self, count: int, shelf: str = "") -> list[CorpusEntry]:
        """Another CPU or level often opens other paths through the aim."""
        near = [each for each in self._near if each.shelf == shelf and each.is_portable]
        found = self.random.choices(near, [self._closeness(each) ** 2 for each in near], k=count) if near else []
        given = super().for_any_machine(count, shelf)[: count // 2] if self.given else []
        return [*given, *found][:count] or super().for_any_machine(count, shelf)

    def _closeness(self, entry: CorpusEntry) -> float:
        quality = 1 if entry.is_good_parent else 2 * POOR_PARENT
        return quality * self._value(self._near[entry]) / math.pow(len(entry.text) ** 3 * (1 + entry.picks), 1 / 4)

    def _value(self, marks: Marks) -> float:
        """By its rarest marks, since many common ones say only that a function is long."""
        nearness = self.aim.nearness
        values = (
            (nearness.get(each, 1) if isinstance(each, int) else 1) / math.sqrt(1 + self.marks[each]) for each in marks
        )
        return sum(heapq.nlargest(RAREST, values))
