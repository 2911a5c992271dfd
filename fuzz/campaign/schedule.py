"""Which batch of generated functions comes next."""

from __future__ import annotations

import heapq
import math
import uuid
from collections import Counter, defaultdict
from collections.abc import Sequence

from iseldiff.fuzz.batches.base import Batch, BatchResult
from iseldiff.fuzz.batches.generated import BATCH_SIZE, GeneratedBatch
from iseldiff.fuzz.campaign.yields import Yields
from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.plan.workloads import Workload
from iseldiff.fuzz.records.counts import Counts
from iseldiff.fuzz.search.observer import Search
from iseldiff.fuzz.search.parents import AimedParents, Parents
from iseldiff.fuzz.triage.hazards import Hazard
from iseldiff.oracles.checks.proof import Proof
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.toolchain import Builds

MUTANTS, MUTANTS_OF_AN_AIM, PROGRAM_MUTANTS = 3 / 8, 3 / 4, 1 / 6  # shares of a batch of new functions
CHILDREN = 4  # of each parent in a batch
# Where no blocks are seen, mutants get their full share once there are so many opcodes and pairs of them.
MATURE_FEATURES = 20_000
# The shares of batches that have nothing but children of one family. Without an aim, it goes by what they yield.
FEWEST_FAMILIES, MOST_FAMILIES, FAMILIES_OF_AN_AIM, FAMILIES_ON_THE_WAY, UNMEASURED = 0.03, 0.4, 0.55, 0.3, 0.75
# Factors of a workload's weight. Without an aim they stay near 1, since faults also hide in code that has been reached.
LEAST_FAVOUR, MOST_FAVOUR, LEAST_FAVOUR_OF_AN_AIM, MOST_FAVOUR_OF_AN_AIM = 0.7, 1.6, 0.25, 8
PROGRAMS_TO_A_BATCH = 12  # which cost about as much as a whole batch of functions does on two targets
REPEAT_EVERY, REPEAT_EVERY_OF_AN_AIM = 3, 2  # batches, one of which takes up an earlier swarm
MAX_SWARMS, FADING, LEAST_WORTH = 63, 0.97, 0.01
PROOF_SECONDS = 0.3  # to a batch that gets any


class Schedule:
    def __init__(
        self,
        workloads: Sequence[Workload],
        llvm: Builds,
        seed: int,
        cases: int | None,
        shard: tuple[int, int] = (1, 1),
        parents: Parents | None = None,
    ) -> None:
        self.workloads, self.llvm, self.seed, self.shard, self.parents = workloads, llvm, seed, shard, parents
        self.remaining = cases
        aim = parents.aim.patterns if isinstance(parents, AimedParents) else ()
        self.search = Search(uuid.uuid4().hex, parents.corpus.build, aim) if parents else None
        self.issued: Counter[Workload] = Counter()
        self.proof_credit = 0.0  # seconds
        # For each workload, the swarms of earlier batches. The one that found new coverage fastest is on top.
        self.fruitful: defaultdict[Workload, list[tuple[float, str]]] = defaultdict(list)
        self._favour: dict[Workload, float] = {}  # a factor of its weight, by what its functions have lately reached
        # Batches so far, for its weight. What is only compiled starts late, or it would take much of a short run.
        self._served = {each: GENERATORS[each.generator].compiled_only / 2 / each.weight for each in workloads}
        self._families = 0  # batches of them so far
        self._yields = Yields()

    def next_batch(self, hazards: Sequence[Hazard] = ()) -> GeneratedBatch | None:
        if self.remaining == 0:
            return None
        workload = min(self.workloads, key=self._served.__getitem__)
        batch = (workload.guided and self.parents and self._family(self.parents)) or self._new(workload)
        workload = batch.workload
        batch = batch._replace(size=min(self.remaining or batch.size, batch.size), search=self.search)
        self.remaining = self.remaining and self.remaining - batch.size
        if workload.guided:
            batch = batch._replace(hazards=tuple(hazards))
        if workload.proof_share and self.proof_credit > 0 and Proof.name not in workload.checks and not workload.shelf:
            self.proof_credit -= PROOF_SECONDS
            batch = batch._replace(proof_seconds=PROOF_SECONDS)
        return batch

    def _new(self, workload: Workload) -> GeneratedBatch:
        number, (own, shards) = self.issued[workload], self.shard
        self.issued[workload] += 1
        self._served[workload] += 1 / workload.weight / self._favour.get(workload, 1)
        # Shards deal the batches of one seed among themselves. Generators with one key would draw the same machines.
        key = f"{self.seed}/{number * shards + own - 1}{workload.shelf}{workload.generator * workload.sample}"
        batch = GeneratedBatch(self.llvm, workload, key, number, _size_for(workload))
        if not (self.parents and workload.guided and GENERATORS[workload.generator].takes_mutants):
            return batch._replace(swarm=self._swarm(workload, number))
        mutants = int(batch.size * self._share_of_mutants(self.parents, workload))
        parents = self.parents.for_any_machine(-(-mutants // CHILDREN), workload.shelf)
        texts = tuple(each.text for each in parents * CHILDREN)
        return batch._replace(parents=texts[:mutants], swarm=self._swarm(workload, number))

    def _swarm(self, workload: Workload, number: int) -> str:
        every = REPEAT_EVERY_OF_AN_AIM if isinstance(self.parents, AimedParents) else REPEAT_EVERY
        return heapq.heappop(swarms)[1] if (swarms := self.fruitful[workload]) and (number + 1) % every == 0 else ""

    def _share_of_mutants(self, parents: Parents, workload: Workload) -> float:
        if isinstance(parents, AimedParents) and parents.through:
            return MUTANTS_OF_AN_AIM
        if parents.given:
            maturity = 1.0
        elif parents.corpus.block_map and not isinstance(parents, AimedParents):
            # Small functions find their faults in code that has long been reached, so mutants would crowd them out.
            maturity = 0 if GENERATORS[workload.generator].small else 2 * self._yields.share_of_families()
        else:
            maturity = len(parents.corpus.features) / MATURE_FEATURES
        return min(maturity, 1) * (PROGRAM_MUTANTS if workload.shelf else MUTANTS)

    def _family(self, parents: Parents) -> GeneratedBatch | None:
        draw = parents.random.random()
        unmeasured = parents.unmeasured(BATCH_SIZE) if draw < UNMEASURED else None
        if isinstance(parents, AimedParents):
            share = FAMILIES_OF_AN_AIM if parents.through else FAMILIES_ON_THE_WAY
        else:
            share = self._yields.share_of_families()
            share = min(max(share, FEWEST_FAMILIES), MOST_FAMILIES) if parents.corpus.block_map else 0
        if not (family := unmeasured or (parents.family(BATCH_SIZE // CHILDREN) if draw < share else None)):
            return None
        workload = workload_for(self.workloads, family.parents[0].shelf, family.configuration)
        assert workload
        self._families += 1
        texts = tuple(each.text for each in family.parents)
        size = len(texts) if unmeasured else _size_for(workload)
        key = f"{self.seed}/{self.shard[0]}/family {self._families}"
        batch = GeneratedBatch(self.llvm, workload, key, self._families, size, (texts * size)[:size])
        return batch._replace(home=family.configuration, unchanged=bool(unmeasured))

    def learn(self, batch: Batch, result: BatchResult) -> None:
        assert isinstance(batch, GeneratedBatch)
        self.proof_credit += batch.workload.proof_share * result.seconds + batch.proof_seconds - result.proof_seconds
        if not self.parents:
            return
        new = self.parents.learn(result.observations)
        if not batch.workload.guided or batch.unchanged:
            return
        self._yields.add(None if batch.home else batch.workload, new, result.seconds)
        if batch.home:
            return
        self._favour[batch.workload] = self._favour_after(self.parents, batch.workload, result)
        # An aim may lie behind one configuration, which is then worth repeating for any generator.
        if isinstance(self.parents, AimedParents) or GENERATORS[batch.workload.generator].repeats_swarms:
            swarms = self.fruitful[batch.workload]
            # An old yield promises too much, since the ground is covered meanwhile.
            swarms[:] = [(loss * FADING, swarm) for loss, swarm in swarms[:MAX_SWARMS]]
            heapq.heappush(swarms, (-new / result.seconds * _worth(result.counts), batch.swarm or batch.key))

    def _favour_after(self, parents: Parents, workload: Workload, result: BatchResult) -> float:
        if isinstance(parents, AimedParents):
            # A function that goes through the aim counts for little unless its code runs.
            seen = result.observations
            share = (seen.through_the_aim + 7 * seen.executed_through_the_aim) / 8 / (result.counts.checks or 1)
            earned = (LEAST_FAVOUR_OF_AN_AIM if parents.through else 1) + MOST_FAVOUR_OF_AN_AIM * math.sqrt(share)
            return (self._favour.get(workload, earned) + earned) / 2
        most = 1 if GENERATORS[workload.generator].compiled_only else MOST_FAVOUR
        earned = math.sqrt(self._yields.relative(workload)) if parents.corpus.block_map else 1
        return min(max(earned, LEAST_FAVOUR), most)


def workload_for(workloads: Sequence[Workload], shelf: str, configuration: Configuration) -> Workload | None:
    """The one whose checks and options the children of an entry get."""
    fitting = (each for each in workloads if each.guided and each.shelf == shelf)
    return next((each for each in fitting if any(own.admits(configuration) for own in each.matrices)), None)


def _size_for(workload: Workload) -> int:
    return GENERATORS[workload.generator].batch_size or (PROGRAMS_TO_A_BATCH if workload.shelf else BATCH_SIZE)


def _worth(counts: Counts) -> float:
    """Of a batch's coverage. Machines that cannot run here give the most, and can show only crashes."""
    return max(LEAST_WORTH, (counts.executed / max(counts.compiled, 1)) ** 4)
