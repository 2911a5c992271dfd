"""Which batch of generated functions comes next."""

from __future__ import annotations

import heapq
import uuid
from collections import Counter, defaultdict
from collections.abc import Sequence

from iseldiff.fuzz.campaign.batches import BATCH_SIZE, GeneratedBatch
from iseldiff.fuzz.campaign.corpus import Corpus
from iseldiff.fuzz.campaign.counts import Counts
from iseldiff.fuzz.campaign.plan import Workload
from iseldiff.fuzz.campaign.steering import Hazard
from iseldiff.fuzz.campaign.units import Batch, Builds, Survey
from iseldiff.fuzz.generate import GENERATORS

MUTANTS = BATCH_SIZE * 3 // 8
PROGRAM_MUTANTS = 1  # coverage says little about calls and frames
FEATURES_TO_A_MUTANT = 3000
PROGRAMS_TO_A_BATCH = 12  # which cost about as much as a whole batch of functions does on two targets
MAX_THEMES, FADING, LEAST_WORTH = 63, 0.97, 0.01
PROOF_SECONDS = 0.3  # to a batch that gets any


class Schedule:
    def __init__(
        self,
        workloads: Sequence[Workload],
        llvm: Builds,
        seed: int,
        cases: int | None,
        shard: tuple[int, int] = (1, 1),
        corpus: Corpus | None = None,
    ) -> None:
        self.workloads, self.llvm, self.seed, self.shard, self.corpus = workloads, llvm, seed, shard, corpus
        self.remaining = cases
        self.run_id = uuid.uuid4().hex if corpus else ""
        self.issued: Counter[Workload] = Counter()
        self.proof_credit = 0.0  # seconds
        # By workload, a heap of themes with the new coverage that each last gave in a second, negated.
        self.fruitful: defaultdict[Workload, list[tuple[float, str]]] = defaultdict(list)

    def next_batch(self, hazards: Sequence[Hazard] = ()) -> GeneratedBatch | None:
        if self.remaining == 0:
            return None
        workload = min(self.workloads, key=lambda each: self.issued[each] / each.weight)
        most = PROGRAMS_TO_A_BATCH if workload.shelf else BATCH_SIZE
        size = min(self.remaining or most, most)
        self.remaining = self.remaining and self.remaining - size
        number, (own, shards) = self.issued[workload], self.shard
        self.issued[workload] += 1
        # Shards deal the batches of one seed among themselves.
        key = f"{self.seed}/{number * shards + own - 1}{workload.shelf}"
        batch = GeneratedBatch(self.llvm, workload, key, number, size, run_id=self.run_id)
        if self.corpus and workload.guided:
            # At first nearly every new function reaches something new, and a mutant would be the poorer choice.
            mutants = MUTANTS if self.corpus.given else min(MUTANTS, len(self.corpus.covered) // FEATURES_TO_A_MUTANT)
            themes = self.fruitful[workload]
            theme = heapq.heappop(themes)[1] if themes and number % 2 else ""
            parents = self.corpus.parents(min(mutants, PROGRAM_MUTANTS) if workload.shelf else mutants, workload.shelf)
            batch = batch._replace(parents=parents, hazards=tuple(hazards), theme=theme)
        if workload.proof_share and self.proof_credit > 0 and "prove" not in workload.checks and not workload.shelf:
            self.proof_credit -= PROOF_SECONDS
            batch = batch._replace(proof_seconds=PROOF_SECONDS)
        return batch

    def learn(self, batch: Batch, survey: Survey) -> None:
        assert isinstance(batch, GeneratedBatch)
        self.proof_credit += batch.workload.proof_share * survey.seconds + batch.proof_seconds - survey.proof_seconds
        if not self.corpus:
            return
        new = sum(self.corpus.offer(function, features, batch.workload.shelf) for function, features in survey.novel)
        # A program draws its own theme, and a batch of intrinsics would only call the same ones again.
        generator = GENERATORS[batch.workload.generator]
        if batch.workload.guided and not batch.workload.shelf and not generator.calls_intrinsics:
            themes = self.fruitful[batch.workload]
            # An old yield promises too much, since the ground is covered meanwhile.
            themes[:] = [(loss * FADING, theme) for loss, theme in themes[:MAX_THEMES]]
            heapq.heappush(themes, (-new / survey.seconds * _worth(survey.counts), batch.theme or batch.key))


def _worth(counts: Counts) -> float:
    """Of a batch's coverage. Machines that cannot run here give the most, and can show only crashes."""
    idle = sum(count for reason, count in counts.skipped.items() if reason.startswith("not executed"))
    return max(LEAST_WORTH, (counts.executed / max(counts.executed + idle, 1)) ** 4)
