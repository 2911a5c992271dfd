"""Aimed runs beside a plain hunt, for ten functions of LLVM that such a hunt covers poorly.

aiming.py [CPU-SECONDS [SEED [FUNCTION...]]]
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor

from hunting import Hunt

from iseldiff.fuzz.search.aim import aim_of
from iseldiff.fuzz.search.reach import reach_of

PARTS = ("DAG combines", "legalization", "x86 lowering", "AArch64 lowering", "GlobalISel")
LEAST_BLOCKS, POORLY = 60, 0.5


def poorly_covered(seed, seconds):
    """Drawn from those that were entered, since many of the others need another system or option."""
    hunt = Hunt(seed)
    hunt.run(seconds)
    functions = reach_of(hunt.folder / "corpus", hunt.guidance.corpus.build).functions
    large = (each for each in functions if each.part in PARTS and each.blocks >= LEAST_BLOCKS)
    return random.Random(seed).sample([each.name for each in large if 0 < each.reached < POORLY * each.blocks], 10)


def plain(seed, seconds, names):
    """For each, the blocks reached, and the checks that went through it, executed or not."""
    hunt, through = Hunt(seed), dict.fromkeys(names, 0)
    hunt.schedule.search, learn = hunt.schedule.search._replace(aim=tuple(names)), hunt.schedule.learn
    aims = {name: aim_of(hunt.toolchain.compiler, (name,)) for name in names}

    def count(batch, result):
        for name, aim in aims.items():
            through[name] += max(result.observations.marks[each.start] for each in aim.functions)
        learn(batch, result)

    hunt.schedule.learn = count
    hunt.run(seconds)
    return {
        name: (len(aim.blocks), len(aim.blocks & hunt.guidance.corpus.blocks), through[name])
        for name, aim in aims.items()
    }


def aimed(seed, seconds, name):
    hunt = Hunt(seed, (name,))
    hunt.run(seconds)
    parents = hunt.guidance.parents
    return len(parents.aim.blocks & parents.marks.keys()), parents.executed_through


if __name__ == "__main__":
    seconds, seed = map(int, (*sys.argv[1:3], *("120", "1")[len(sys.argv[1:3]) :]))
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        names = sys.argv[3:] or pool.submit(poorly_covered, seed, seconds).result()
        unaimed = pool.submit(plain, seed + 1, seconds, names)
        runs = {name: pool.submit(aimed, seed + 1, seconds, name) for name in names}
        print(
            "| Function | Blocks | Plain | Aimed | Through it, plain | Executed through it, aimed |\n"
            + "|---" * 6
            + "|"
        )
        for name, run in runs.items():
            (blocks, reached, through), (aimed_reached, executed) = unaimed.result()[name], run.result()
            print(f"| `{name}` | {blocks} | {reached} | {aimed_reached} | {through:,} | {executed:,} |", flush=True)
