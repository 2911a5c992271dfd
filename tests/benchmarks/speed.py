"""How close iseldiff comes to LLVM's own speed. Name parts to run only those: tox -e bench -- core hunt"""

import gc
import json
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from subprocess import DEVNULL, PIPE

from measuring import ISELDIFF, measure, workers_cpu

from iseldiff.fuzz import GC_THRESHOLD
from iseldiff.fuzz.batches import generated as batches
from iseldiff.fuzz.campaign.guidance import Guidance
from iseldiff.fuzz.campaign.schedule import Schedule
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import Profile, load_profile
from iseldiff.fuzz.search.observer import Observer
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.configuration import SELECTORS, Configuration
from iseldiff.oracles.toolchain import toolchain_for

SEED = 9
CORE_CASES, HUNT_CASES, STAGE_CASES = 25_600, 12_800, 6_400
SMALL = "define i32 @f(i32 %a, i32 %b) {\n  %c = add i32 %a, %b\n  %d = shl i32 %c, 2\n  ret i32 %d\n}\n"

# LLVM 22 crashes on these with or without assertions. Each computes %w from %z, and the second also takes %m.
WIDE_ROTATE = """%x = zext i64 %z to i192
%y = call i192 @llvm.fshl.i192(i192 %x, i192 %x, i192 %x)
%w = trunc i192 %y to i64"""
MASK_PHI = """%c = trunc i64 %z to i1
%p = inttoptr i64 %z to ptr
br i1 %c, label %then, label %else
then:
%x = load <64 x i1>, ptr %p
br label %join
else:
br label %join
join:
%y = phi <64 x i1> [%x, %then], [%m, %else]
%w = bitcast <64 x i1> %y to i64"""


def row(measured, value, target="", met=None):
    print(f"| {measured} | {value} | {target} | {'' if met is None else 'yes' if met else 'NO'} |", flush=True)


def schedule(profile, cases, folder):
    workloads = plan(profile, load_profile(profile), Profile(proof_share=0), toolchain_for("").compiler, print)
    return Schedule(
        workloads, "", SEED, cases, parents=Guidance(workloads, toolchain_for(""), folder / "corpus", SEED).parents
    )


class Floor:
    """Adds up what bare llvmlite takes, in one process for each selector."""

    def __init__(self):
        self.seconds, self.processes = 0.0, {}

    def compile(self, functions, configuration):
        """A module on which LLVM dies is tried again in halves."""
        selector = configuration.selector
        if selector not in self.processes:
            command = [sys.executable, Path(__file__).with_name("floor.py"), *SELECTORS[selector]]
            self.processes[selector] = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)
        process = self.processes[selector]
        text = print_module(function._replace(name=f"f{index}") for index, function in enumerate(functions))
        request = text, configuration.triple, configuration.features, configuration.opt
        print(json.dumps(request), file=process.stdin, flush=True)
        if seconds := process.stdout.readline():
            self.seconds += float(seconds)
            return
        self.processes.pop(selector).wait()
        if half := len(functions) // 2:
            self.compile(functions[:half], configuration)
            self.compile(functions[half:], configuration)

    def close(self):
        for process in self.processes.values():
            process.communicate()
        return self.seconds


def run_here(profile, cases, folder):
    """Batches in this process, with no reduction. Gives CPU seconds by stage, and the floor.

    The floor is taken after each batch, since a shared machine changes its speed from one minute to the next.
    """
    stages, modules, source, floor, own = Counter(), [], schedule(profile, cases, folder), Floor(), 0.0
    replaced = [(batches.GeneratedBatch, "draw", "generate"), (Observer, "observe", "coverage")]
    replaced += [(check, "run", f"check: {name}") for name, check in CHECKS.items()]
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


def run(profile, folder, *options, **watching):
    out = tempfile.mkdtemp(dir=folder)
    return measure([*ISELDIFF, "run", profile, "--seed", SEED, "--out", out, "--json", *options], **watching)


def core_floor(folder):
    source, floor = schedule("core", CORE_CASES, folder), Floor()
    while batch := source.next_batch():
        functions, configurations = batch.draw()
        for _, configuration in configurations:
            floor.compile(functions, configuration)
    return floor.close()


def core(folder):
    before, one = core_floor(folder), run("core", folder, "--cases", CORE_CASES, "--jobs", 1)
    two = run("core", folder, "--cases", CORE_CASES, "--jobs", 2)
    bare = (before + core_floor(folder)) / 2
    row("`run core`, CPU time for all of its work", f"{one.cpu / bare:.2f} times the floor", "4", one.cpu <= 4 * bare)
    row("`--jobs 2` against `--jobs 1`", f"{one.wall / two.wall:.2f} times", "1.8", one.wall >= 1.8 * two.wall)
    record = json.loads(one.output)
    row("IR instructions compiled per CPU-second: `run core`", f"{record['instructions'] / one.cpu:,.0f}")
    row("Programs run and compared per CPU-second: `run core`", f"{record['executed'] / one.cpu:,.0f}")
    stage_rows("core", *run_here("core", STAGE_CASES, folder), STAGE_CASES)


def hunt(folder):
    stages, bare = run_here("hunt", HUNT_CASES, folder)
    ratio = stages.total() / bare
    row("`run hunt`, outside reduction and proof", f"{ratio:.2f} times the floor", "3", ratio <= 3)
    stage_rows("hunt", stages, bare, HUNT_CASES)


def peers(folder):
    rates = {}
    for size in (30, 100, 300, 1000, 3000):
        instructions = seconds = 0
        for seed in range(1, 9):
            line = f"llvm-stress-22 -size {size} -seed {seed} | tee s.ll | llc-22 -O2 -filetype=obj -o /dev/null"
            seconds += measure(["sh", "-c", line], folder).cpu
            instructions += (folder / "s.ll").read_text().count("\n  ")
        rates[size] = instructions / seconds
    best = max(rates, key=rates.get)
    row(f"IR instructions compiled per CPU-second: `llvm-stress -size {best}` into `llc`", f"{rates[best]:,.0f}")
    build = "clang-22 -w -I/usr/include/csmith c.c"
    compared = seconds = 0
    for seed in range(1, 13):
        line = f"csmith -s {seed} >c.c && {build} -O0 -o a && {build} -O2 -o b && timeout 1 ./a >1 && ./b | cmp - 1"
        cost = measure(["sh", "-c", f"{line} && echo same"], folder)
        compared, seconds = compared + ("same" in cost.output), seconds + cost.cpu
    row("Programs run and compared per CPU-second: Csmith, clang `-O0` against `-O2`", f"{compared / seconds:.1f}")


def chain(name, length, random, last=""):
    """A function of i64 in which each instruction feeds the next. `last` may compute %w from %z."""
    lines, values = [], ["%a", "%b"]
    for index in range(length):
        other = random.choice([*values[-8:], str(random.randrange(1, 4096))])
        lines.append(f"%v{index} = {random.choice(('add', 'mul', 'xor', 'sub', 'or'))} i64 {values[-1]}, {other}")
        values.append(f"%v{index}")
        if last and index == length // 2:
            lines.append(last.replace("%z", values[-1]))
            values.append("%w")
    parameters = "i64 %a, i64 %b" + ", <64 x i1> %m" * ("%m" in last)
    return f"define i64 @{name}({parameters}) {{\n" + "\n".join(lines) + f"\nret i64 {values[-1]}\n}}\n"


def reduction(folder):
    fast = Configuration("aarch64", "fast")
    reduce_one_crash(folder, "of one instruction amid 60", WIDE_ROTATE, Configuration("x86_64"), 60)
    reduce_one_crash(folder, "of one instruction amid 300", WIDE_ROTATE, Configuration("x86_64"), 300)
    reduce_one_crash(folder, "of four blocks amid 60 instructions", MASK_PHI, fast, 60, "FinishBasicBlock")


def reduce_one_crash(folder, name, crash, configuration, length, frame="Stack dump"):
    """Each tool drives its usual LLVM, and start-up counts.

    `frame` keeps llvm-reduce from moving to another crash. Some of its candidates hang llc.
    """
    (folder / "crash.ll").write_text(chain("f", length, Random(SEED), crash))
    llc = f"LLVM_DISABLE_SYMBOLIZATION=1 timeout 0.5 llc-22 {' '.join(configuration.llc_arguments())}"
    script = folder / "crashes.sh"
    script.write_text(f'#!/bin/sh\n{llc} "$1" -o /dev/null 2>&1 | grep -q "{frame}"\n')
    script.chmod(0o755)
    theirs = measure(["llvm-reduce-22", f"--test={script}", "crash.ll", "-o", "reduced.ll"], folder)
    command = ["check", "crash.ll", "--target", configuration.target, "--selector", configuration.selector]
    ours = measure([*ISELDIFF, *command, "--checks", "crash", "--json", "--out", tempfile.mkdtemp(dir=folder)], folder)
    [finding] = json.loads(ours.output)["findings"]
    own, other = ((folder / path).read_text().count("\n  ") for path in (finding["path"], "reduced.ll"))
    times = theirs.wall / ours.wall
    value = f"{times:.1f} times faster ({ours.wall:.1f} s against {theirs.wall:.1f} s); {own} lines against {other}"
    row(f"Reducing a crash {name}, beside `llvm-reduce`", value, "10, and no larger", times >= 10 and own <= other)


def scaling(folder):
    inputs = {
        "module": lambda scale: "".join(chain(f"f{index}", 8, Random(index)) for index in range(100 * scale)),
        "function": lambda scale: chain("f", 500 * scale, Random(SEED)),
    }
    for name, text in inputs.items():
        costs = []
        for scale in (1, 10):
            (folder / "large.ll").write_text(text(scale))
            costs.append(measure([*ISELDIFF, "check", "large.ll", "--jobs", 1], folder, watch_memory=True))
        cpu, memory = costs[1].cpu / costs[0].cpu, costs[1].megabytes / costs[0].megabytes
        value = f"{cpu:.1f} times the time, {memory:.1f} times the memory"
        row(f"`check` on a {name} 10 times as large", value, "12", max(cpu, memory) <= 12)


def memory(folder):
    megabytes = run("quick", folder, "--jobs", 2, watch_memory=True).megabytes
    row("Memory of a default 2-job run, all processes", f"{megabytes:,.0f} MB", "1,500 MB", megabytes < 1500)


def startup(folder):
    (folder / "small.ll").write_text(SMALL)
    for arguments, limit in (("--help", 0.3), ("check small.ll", 1.5)):
        seconds = sorted(measure([*ISELDIFF, *arguments.split()], folder).wall for _ in range(5))[2]
        row(f"`iseldiff {arguments}`", f"{seconds:.2f} s", f"{limit} s", seconds <= limit)


PARTS = {
    core: (),
    hunt: (),
    peers: ("llvm-stress-22", "llc-22", "csmith", "clang-22"),
    reduction: ("llvm-reduce-22", "llc-22"),
    scaling: (),
    memory: (),
    startup: (),
}

if __name__ == "__main__":
    gc.set_threshold(GC_THRESHOLD)  # as in a run's workers
    print("| Measure | Measured | Target | Met |\n|---|---|---|---|")
    for part, programs in PARTS.items():
        if part.__name__ not in sys.argv[1:] and sys.argv[1:]:
            continue
        if missing := [program for program in programs if not shutil.which(program)]:
            row(part.__name__, f"not measured: {', '.join(missing)} not installed")
            continue
        with tempfile.TemporaryDirectory() as scratch:
            part(Path(scratch))
