"""Distinct opcodes and def-use pairs that `hunt` reaches with and without guidance, in the same CPU time."""

import sys
import tempfile
import time
from pathlib import Path

from measuring import workers_cpu

from iseldiff.fuzz.campaign.corpus import Corpus
from iseldiff.fuzz.campaign.plan import plan
from iseldiff.fuzz.campaign.schedule import Schedule
from iseldiff.fuzz.campaign.units import bench_for
from iseldiff.fuzz.profile import Profile, load_profile


def reach(guided, seed, seconds):
    options = Profile(guided=guided, proof_share=0)
    workloads = plan("hunt", load_profile("hunt"), options, bench_for("").compiler, print)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Corpus(Path(folder), seed)
        schedule, functions = Schedule(workloads, "", seed, None, corpus=corpus), 0
        end = time.process_time() + workers_cpu() + seconds
        while time.process_time() + workers_cpu() < end:
            batch = schedule.next_batch()
            schedule.learn(batch, batch.run())
            functions += batch.size
    return functions, corpus.coverage["opcode"], corpus.coverage["pair"]


if __name__ == "__main__":
    seconds, *seeds = map(int, sys.argv[1:] or [90, 1, 2])  # CPU seconds for each run, and then the seeds
    print("| Seed | Guided | Functions | Opcodes | Pairs |\n|---|---|---|---|---|")
    for seed in seeds or [1]:
        for guided in (False, True):
            figures = " | ".join(f"{each:,}" for each in reach(guided, seed, seconds))
            print(f"| {seed} | {'yes' if guided else 'no'} | {figures} |", flush=True)
