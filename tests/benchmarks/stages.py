"""Where the CPU time of a run's batches goes."""

import pickle
import time
from collections import Counter

from bare import Floor
from measuring import SEED, row, workers_cpu

from iseldiff.fuzz.batches import generated as batches
from iseldiff.fuzz.campaign.guidance import Guidance
from iseldiff.fuzz.campaign.schedule import Schedule
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import Profile, load_profile
from iseldiff.fuzz.search.observer import Observer
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.proof import ProofOfMismatches
from iseldiff.oracles.toolchain import toolchain_for


def schedule(profile, cases, folder):
    workloads = plan(profile, load_profile(profile), Profile(proof_share=0), toolchain_for("").compiler, print)
    return Schedule(
        workloads, "", SEED, cases, parents=Guidance(workloads, toolchain_for(""), folder / "corpus", SEED).parents
    )


def run_here(profile, cases, folder):
    """Batches in this process, with no reduction. Gives CPU seconds by stage, and the floor.

    The floor is taken after each batch, since a shared machine changes its speed from one minute to the next.
    """
    stages, modules, source, floor, own = Counter(), [], schedule(profile, cases, folder), Floor(), 0.0
    replaced = [(batches.GeneratedBatch, "draw", "generate"), (Observer, "observe", "coverage")]
    replaced += [(check, "run", f"check: {name}") for name, check in CHECKS.items()]
    replaced.append((ProofOfMismatches, "run", "proof of mismatches"))
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in replaced]
    originals.append((batches, "examine_with_care", examine := batches.examine_with_care))

    def timed(function, stage):
        def wrapper(*arguments):
            start = time.process_time()
            result = function(*arguments)
            stages[stage] += time.process_time() - start
            return result

        return wrapper

    def recording(toolchain, subjects, configuration, *rest):
        trials = examine(toolchain, subjects, configuration, *rest)
        survived = [each for each in trials if not any(finding.check == "crash" for finding in each.findings)]
        modules.append(([each.function for each in survived if each.compiled or survives(each)], configuration))
        return trials

    def survives(trial):
        return trial.skipped == ["not compiled: GlobalISel declined"]

    for owner, name, stage in replaced:
        setattr(owner, name, timed(getattr(owner, name), stage))
    batches.examine_with_care = recording
    scripts = {"LLVM, with dumps and verifier": "llvmlite_script", "running the code": "runner_script"}
    before = {stage: workers_cpu(script) for stage, script in scripts.items()}
    while source.remaining:
        start = time.process_time()
        batch = source.next_batch()
        source.learn(batch, sent(sent(batch).run()))
        own += time.process_time() - start
        while modules:
            floor.compile(*modules.pop())
    stages["printing, transport and the rest"] = own - stages.total()
    stages.update({stage: workers_cpu(script) - before[stage] for stage, script in scripts.items()})
    for owner, name, original in originals:
        setattr(owner, name, original)
    return stages, floor.close()


def sent(value):
    """As between a run and its workers."""
    return pickle.loads(pickle.dumps(value))


def stage_rows(name, stages, bare, cases):
    row(f"&emsp;{name}: the floor", f"{1000 * bare / cases:.2f} ms a function")
    for stage, seconds in stages.most_common():
        if seconds > bare / 200:
            row(f"&emsp;{name}: {stage}", f"{seconds / bare:.2f} times the floor")
