"""The figures of docs/proof.md: how the audit classifies `hunt` functions, and how many `core` functions are proved."""

import argparse
import time
from collections import Counter, defaultdict
from itertools import count
from statistics import median

from iseldiff.fuzz.batches.generated import GeneratedBatch
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import Profile, load_profile
from iseldiff.model.ir.printer import print_function
from iseldiff.model.mir.zext import UNCLASSIFIED
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.checks.zext import sites_by_class
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.toolchain import toolchain_for

TARGETS = ("x86_64", "aarch64")


def compiled_trials(toolchain, profile, target, functions, seed, options=()):
    """Batches of the profile's functions, each under a configuration that the profile draws."""
    workloads = plan(profile, load_profile(profile), Profile(target=[target]), toolchain.compiler, print)
    for number in count():
        drawn = GeneratedBatch("", workloads[number % len(workloads)], f"{seed}/{number}", number).draw()
        batch, [(_, configuration), *_] = drawn
        if configuration.target != target:  # big-endian AArch64, which the audit leaves aside
            continue
        trials = examine(toolchain, list(map(Subject, batch)), configuration, [], options)
        compiled = [trial for trial in trials if trial.compiled][:functions]
        yield compiled
        if not (functions := functions - len(compiled)):
            return


def second_opinion(toolchain, trial, finding):
    """What the object code does on the input of an alarm."""
    subject = Subject(trial.function, witness=Witness.from_evidence(finding.evidence))
    [run] = examine(toolchain, [subject], trial.configuration, ["execution"])
    return "wrong too" if run.findings else "right" if run.executed else "not run"


def audit(toolchain, target, functions, seed, profile):
    tallies, reasons, alarms, seconds = Counter(), Counter(), [], 0.0
    for trials in compiled_trials(toolchain, profile, target, functions, seed, ["-stop-after=finalize-isel"]):
        start = time.process_time()
        CHECKS["zext"].apply(toolchain, trials)
        seconds += time.process_time() - start
        for trial in trials:
            tallies.update(trial.tallies)
            reasons.update(trial.skipped)
            alarms += [(trial, finding) for finding in trial.findings]
    sites = {status: producers.total() for status, producers in sites_by_class(tallies).items()}
    share = 1 - sites[UNCLASSIFIED] / (sum(sites.values()) or 1)
    print(
        f"{target}: {functions:,} functions, {1000 * seconds / functions:.3f} ms each, {share:.2%} of sites classified"
    )
    print(*CHECKS["zext"].summarize(tallies), *(f"{why}: {n} functions" for why, n in reasons.items()), sep="\n")
    opinions = defaultdict(list)
    for trial, finding in alarms:
        opinions[trial.configuration.selector, second_opinion(toolchain, trial, finding)].append((trial, finding))
    for (selector, opinion), group in sorted(opinions.items()):
        print(f"Alarms under {selector} on which the object code is {opinion}: {len(group)}")
        for trial, finding in group if opinion != "wrong too" else [min(group, key=lambda each: each[0].function.size)]:
            print(trial.configuration, finding.summary, print_function(trial.function), sep="\n")


def prove(toolchain, target, functions, seed, profile):
    answers, times = Counter(), []
    for trials in compiled_trials(toolchain, profile, target, functions, seed):
        for trial in trials:
            start = time.process_time()
            CHECKS["prove"].apply(toolchain, [trial])
            times.append(time.process_time() - start)
            [(_, answer)] = (key for key in trial.tallies if key[0] == "proof")
            answers[answer if times[-1] <= 1 or answer.startswith("unknown") else "decided after 1 s"] += 1
    decided = (answers["proved"] + answers["counterexample"]) / functions
    print(f"{target}: {decided:.1%} of {functions:,} decided within 1 s: {dict(answers)}")
    print(f"CPU seconds: median {median(times):.3f}, mean {sum(times) / functions:.3f}, longest {max(times):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--audited", type=int, default=20_000, help="functions that compile, for each target")
    parser.add_argument("--proved", type=int, default=2_000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--llvm", default="")
    parser.add_argument("--profile", help="in the place of both `hunt` and `core`")
    options = parser.parse_args()
    for measure, functions, profile in ((audit, options.audited, "hunt"), (prove, options.proved, "core")):
        for target in TARGETS if functions else ():
            measure(toolchain_for(options.llvm), target, functions, options.seed, options.profile or profile)
