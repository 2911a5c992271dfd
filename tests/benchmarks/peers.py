"""iseldiff beside llvm-stress, Csmith and llvm-reduce."""

import contextlib
import json
import subprocess
import tempfile
from random import Random

from hunting import Hunt, cpu
from measuring import ISELDIFF, SEED, at_most, measure, row, run

from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import InvalidIR
from iseldiff.oracles.llvm.coverage.breakpoints import Breakpoints
from iseldiff.oracles.toolchain import toolchain_for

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


PEER_SECONDS, PROGRAMS_TIMED, CHAINS_TRIED = 600, 12, 20
TARGETS = ("x86_64", "aarch64")
_CLANG = "clang-22 -w -O2 -I/usr/include/csmith --target={target}-linux-gnu p.c"
_LLC = "timeout 20 llc-22 -O2 -mtriple={target}-linux-gnu -filetype=obj p.ll -o /dev/null"
# How each makes a program, how it compiles that, and how the same reaches the selector as p.ll.
PEERS = {
    "`llvm-stress` into `llc`": ("llvm-stress-22 -size 300 -seed {seed} -o p.ll", _LLC, "true"),
    "Csmith with clang": ("csmith -s {seed} -o p.c", f"{_CLANG} -c -o /dev/null", f"{_CLANG} -S -emit-llvm -o p.ll"),
}


def blocks_of_a_peer(folder, make, compile_, to_ir):
    """Its first programs tell how many fit its time. All those then go to llvmlite, whose blocks can be watched."""

    def shell(line, seed, target):
        return measure(["sh", "-c", line.format(seed=seed, target=target)], folder).cpu

    def cost(seed):
        return shell(make, seed, "") + sum(shell(compile_, seed, target) for target in TARGETS)

    programs = int(PEER_SECONDS * PROGRAMS_TIMED / sum(map(cost, range(1, PROGRAMS_TIMED + 1))))
    toolchain, blocks = toolchain_for(""), set()
    breakpoints = Breakpoints(toolchain.compiler.block_map)
    breakpoints.arm(breakpoints.map.blocks)
    for seed in range(1, programs + 1):
        shell(make, seed, "")
        for target in TARGETS:
            shell(to_ir, seed, target)
            text = (folder / "p.ll").read_text()
            with contextlib.suppress(InvalidIR):
                toolchain.build.emit(text, Configuration(target), [], 20, traps=breakpoints.request())
            blocks.update(*breakpoints.reached(text).values())
    return len(blocks)


def seconds_to_reach(counts):
    """The CPU time, from its start, at which a hunt has so many blocks."""
    start, hunt, seconds = cpu(), Hunt(SEED), {}

    def is_done():
        for each in counts:
            if len(hunt.guidance.corpus.blocks) >= each:
                seconds.setdefault(each, cpu() - start)
        return len(seconds) == len(set(counts))

    hunt.run(PEER_SECONDS, is_done)
    return [seconds.get(each, PEER_SECONDS) for each in counts]


def blocks(folder):
    counts = [blocks_of_a_peer(folder, *lines) for lines in PEERS.values()]
    for name, reached, seconds in zip(PEERS, counts, seconds_to_reach(counts)):
        measured = f"CPU time to reach as many blocks ({reached:,}) as {name} does in {PEER_SECONDS} s"
        at_most(measured, seconds, PEER_SECONDS // 20, " s")


def throughput(folder):
    ours = run("core", folder, "--cases", 6400, "--jobs", 1)
    record = json.loads(ours.output)
    row("IR instructions compiled per CPU-second: `run core`", f"{record['instructions'] / ours.cpu:,.0f}")
    row("Programs run and compared per CPU-second: `run core`", f"{record['executed'] / ours.cpu:,.0f}")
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
        other = random.choice([*values[-8:-1], str(random.randrange(1, 4096))])  # not the last: x - x is 0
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
    llc = f"LLVM_DISABLE_SYMBOLIZATION=1 timeout 0.5 llc-22 {' '.join(configuration.llc_arguments())}"
    script = folder / "crashes.sh"
    script.write_text(f'#!/bin/sh\n{llc} "$1" -o /dev/null 2>&1 | grep -q "{frame}"\n')
    script.chmod(0o755)
    random = Random(SEED)
    for _ in range(CHAINS_TRIED):  # LLVM folds some chains to a constant, and the crash with them
        (folder / "crash.ll").write_text(chain("f", length, random, crash))
        if subprocess.run([script, "crash.ll"], cwd=folder, check=False).returncode == 0:
            break
    else:
        row(f"Reducing a crash {name}", "not measured: llc-22 does not crash")
        return
    theirs = measure(["llvm-reduce-22", f"--test={script}", "crash.ll", "-o", "reduced.ll"], folder)
    command = ["check", "crash.ll", "--target", configuration.target, "--selector", configuration.selector]
    ours = measure([*ISELDIFF, *command, "--checks", "crash", "--json", "--out", tempfile.mkdtemp(dir=folder)], folder)
    [finding] = json.loads(ours.output)["findings"]
    own, other = ((folder / path).read_text().count("\n  ") for path in (finding["path"], "reduced.ll"))
    times = theirs.wall / ours.wall
    value = f"{times:.1f} times faster ({ours.wall:.1f} s against {theirs.wall:.1f} s); {own} lines against {other}"
    row(f"Reducing a crash {name}, beside `llvm-reduce`", value, "10, and no larger", times >= 10 and own <= other)
