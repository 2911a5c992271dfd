"""How many ways of the comparisons, carries and saturations in `hunt` functions the inputs take, and at what cost."""

import argparse
import time
from collections import Counter
from contextlib import suppress
from itertools import count
from unittest.mock import patch

from iseldiff.fuzz.batches.generated import GeneratedBatch
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import Profile, load_profile
from iseldiff.model.bits import Unsupported
from iseldiff.oracles.checks.base import QUICK_ROWS, THOROUGH_ROWS
from iseldiff.oracles.execution import exploration
from iseldiff.oracles.execution.conditions import goals_of
from iseldiff.oracles.toolchain import toolchain_for


def hunt_functions(number, seed):
    workloads = plan("hunt", load_profile("hunt"), Profile(), toolchain_for("").compiler, print)
    workloads, found = [each for each in workloads if each.generator in ("wide", "idioms", "programs")], []
    for at in count():
        found += GeneratedBatch("", workloads[at % len(workloads)], f"{seed}/{at}", at, 16).draw()[0]
        if len(found) >= number:
            return found


def ways_taken(function, rows, **changes):
    """With the CPU time that choosing and interpreting the inputs took."""
    start = time.process_time()
    with patch.multiple(exploration, NO_INPUT=exploration.NO_INPUT, **changes), suppress(Unsupported):
        frame = exploration.explore(function, rows).outcome.frame
        seconds = time.process_time() - start
        return {at for at, goal in enumerate(goals_of(function)) if goal.is_met(frame)}, seconds
    return set(), 0


def measure(functions):
    """Many ways are impossible, so those count that some batch has taken. One is `check` with no limit on goals."""
    batches = {
        "a run, by chance alone": (QUICK_ROWS, {"goals_of": lambda _: []}),
        "a run": (QUICK_ROWS, {}),
        "check, by chance alone": (THOROUGH_ROWS, {"goals_of": lambda _: []}),
        "check": (THOROUGH_ROWS, {}),
        "check, with no limit": (THOROUGH_ROWS, {"MAX_SOLVED_GOALS": 99}),
    }
    taken, seconds, possible, ways = Counter(), Counter(), 0, 0
    for function in functions:
        found = {name: ways_taken(function, rows, **changes) for name, (rows, changes) in batches.items()}
        possible += len(set().union(*(own for own, _ in found.values())))
        ways += len(goals_of(function))
        for name, (own, cost) in found.items():
            taken[name] += len(own)
            seconds[name] += cost
    print(f"{len(functions):,} functions with {ways:,} ways, of which {possible:,} were taken")
    for name in batches:
        print(
            f"{name}: {taken[name] / possible:.1%} of those, {1000 * seconds[name] / len(functions):.1f} ms a function"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--functions", type=int, default=600, help="of which those with a condition are measured")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    measure([each for each in hunt_functions(options.functions, options.seed) if goals_of(each)])
