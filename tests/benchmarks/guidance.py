"""`hunt` steered by LLVM's blocks beside `hunt` steered by opcodes, in the same CPU time, and what blocks cost.

guidance.py [CPU-SECONDS [SEED...]]
"""

import sys
from concurrent.futures import ProcessPoolExecutor

from hunting import Hunt, cpu

from iseldiff.fuzz.search.corpus import Corpus
from iseldiff.fuzz.search.observer import observer_for
from iseldiff.fuzz.search.parents import Parents

BATCHES_TIMED = 24


class ByOpcodes(Parents):
    """Counts blocks, and is not told of them."""

    def __init__(self, folder, seed):
        super().__init__(Corpus(folder), seed, lambda *_: True)
        self.blocks = set()

    def learn(self, observations):
        for entry in observations.new:
            self.blocks |= entry.blocks
            entry.blocks = frozenset()
        return super().learn(observations)


def cost_of_blocks(hunt):
    """The hunt's next batches, with and without breakpoints and the corpus. They take turns to go first."""
    spent = {False: 0.0, True: 0.0}
    for number in range(BATCHES_TIMED):
        start = cpu()
        batch = hunt.schedule.next_batch(hunt.campaign._hazards())._replace(proof_seconds=0)
        spent[True] += cpu() - start
        batch._replace(search=None).run()  # so that neither pays for what is cached
        for watched in (False, True) if number % 2 else (True, False):
            start = cpu()
            result = batch._replace(search=batch.search if watched else None).run()
            if watched:
                hunt.schedule.learn(batch, result)
            spent[watched] += cpu() - start
    return f"{spent[True] / spent[False] - 1:.0%}"


def row(seed, by_blocks, seconds):
    hunt = Hunt(seed)
    blocks = hunt.guidance.corpus.blocks
    if not by_blocks:
        hunt.schedule.parents = ByOpcodes(hunt.folder / "corpus", seed)
        blocks, observer_for(hunt.toolchain, hunt.schedule.search).build = hunt.schedule.parents.blocks, ""
    faults = hunt.run(seconds)
    miscompiles = sum(each.verdict == "miscompile" for each in faults)
    figures = (f"{each:,}" for each in (hunt.campaign.counts.functions, len(blocks), len(faults), miscompiles))
    cells = seed, "blocks" if by_blocks else "opcodes", *figures, cost_of_blocks(hunt) if by_blocks else ""
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    seconds, *seeds = map(int, sys.argv[1:] or [300])
    print("| Seed | Steered by | Functions | Blocks | Faults | Miscompiles | Cost of coverage |\n" + "|---" * 7 + "|")
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        for each in [pool.submit(row, seed, kind, seconds) for seed in seeds or (1, 2, 3) for kind in (False, True)]:
            print(each.result(), flush=True)
