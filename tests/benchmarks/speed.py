"""How close iseldiff comes to LLVM's own speed. Name parts to run only those: tox -e bench -- core hunt"""

import gc
import json
import shutil
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

import peers
import sizes
from bare import Floor
from measuring import ISELDIFF, at_most, measure, row, run
from ordinary_code import compiled_c
from stages import run_here, schedule, stage_rows

from iseldiff.fuzz import GC_THRESHOLD
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.configuration import Configuration

CASES = {"core": 19_200, "everyday": 3_200, "hunt": 6_400}
STAGE_CASES, SMALL_FILES, API_CALLS = 1_280, 2_000, 500
DEFAULTS = [Configuration(target) for target in ("x86_64", "aarch64")]
FLOOR = " times the floor"
SMALL = "define i32 @f(i32 %a, i32 %b) {\n  %c = add i32 %a, %b\n  %d = shl i32 %c, 2\n  ret i32 %d\n}\n"

API_LOOP = "import iseldiff, pathlib, sys\nfor path in sys.argv[1:]: iseldiff.check(pathlib.Path(path).read_text())"


def drawn(profile, cases, folder):
    source = schedule(profile, cases, folder)
    return [batch.draw() for batch in iter(source.next_batch, None)]


def against_the_floor(command, compile_all):
    """The floor is the mean of a pass before and a pass after the command."""
    floor = Floor()
    compile_all(floor)
    cost = command()
    compile_all(floor)
    return cost, 2 * cost.cpu / floor.close()


def whole_run(profile, target, folder):
    batches = drawn(profile, CASES[profile], folder)

    def compile_all(floor):
        for functions, configurations in batches:
            for _, configuration in configurations:
                floor.compile(functions, configuration)

    _, ratio = against_the_floor(lambda: run(profile, folder, "--cases", CASES[profile], "--jobs", 1), compile_all)
    at_most(f"`run {profile}`", ratio, target, FLOOR)
    stage_rows(profile, *run_here(profile, STAGE_CASES, folder), STAGE_CASES)


def core(folder):
    whole_run("core", 2.5, folder)


def everyday(folder):
    whole_run("everyday", 3, folder)


def hunt(folder):
    stages, bare = run_here("hunt", CASES["hunt"], folder)
    at_most("`run hunt`, outside reduction, proof and blame", stages.total() / bare, 2.2, FLOOR)
    stage_rows("hunt", stages, bare, CASES["hunt"])


def share(folder):
    record = json.loads(run("hunt", folder, "--time", "10m", "--jobs", 2).output)
    percent = 100 * record["reduction_seconds"] / (record["reduction_seconds"] + record["batch_seconds"])
    at_most("Share of a 10-minute hunt in reduction and blame", percent, 20, "%")


def small(folder):
    """Here the floor has each file as a module of its own."""
    texts = [print_module([each]) for functions, _ in drawn("core", SMALL_FILES, folder) for each in functions]
    paths = [folder / f"{index}.ll" for index in range(len(texts))]
    for path, text in zip(paths, texts):
        path.write_text(text)
    for name, command, count in (
        (f"`check`, {SMALL_FILES:,} small files", [*ISELDIFF, "check", "--jobs=1"], SMALL_FILES),
        (f"`iseldiff.check` in a loop, {API_CALLS} times", [sys.executable, "-c", API_LOOP], API_CALLS),
    ):

        def compile_all(floor, count=count):
            for text, configuration in product(texts[:count], DEFAULTS):
                floor.compile_text(text, configuration)

        at_most(name, against_the_floor(partial(measure, command + paths[:count], folder), compile_all)[1], 4, FLOOR)


def real(folder):
    files = {path: Configuration(target) for _, target, path in compiled_c(folder, but=["duktape"])}

    def compile_all(floor):
        for path, configuration in files.items():
            floor.compile_text(path.read_text(), configuration)

    command = [*ISELDIFF, "check", *files, "--jobs=1", "--json"]
    cost, ratio = against_the_floor(lambda: measure(command, folder), compile_all)
    record = json.loads(cost.output)
    at_most(f"`check`, real C libraries, {record['executed'] / record['checks']:.0%} executed", ratio, 8, FLOOR)


def jobs(folder):
    one, two = (run("core", folder, "--cases", CASES["core"], "--jobs", each).wall for each in (1, 2))
    row("`--jobs 2` against `--jobs 1`", f"{one / two:.2f} times the throughput", "1.8", one >= 1.8 * two)


def memory(folder):
    at_most(
        "Memory of a default 2-job run", run("quick", folder, "--jobs", 2, watch_memory=True).megabytes, 1500, " MB"
    )


def nightly(folder):
    """Its memory is level if the last ten minutes take at most a tenth more than the ten before."""
    resident = run("nightly", folder, "--time", "30m", "--jobs", 2, watch_memory=True).resident
    first, middle, last = (median(resident[len(resident) * n // 3 : len(resident) * (n + 1) // 3]) for n in range(3))
    value = f"{first:,.0f}, {middle:,.0f} and {last:,.0f} MB; at most {max(resident):,.0f} MB"
    row("Memory of a 30-minute `nightly`, by thirds", value, "level", last <= 1.1 * middle)


def startup(folder):
    (folder / "small.ll").write_text(SMALL)
    for arguments, limit in (("--help", 0.3), ("check small.ll", 1.5)):
        seconds = sorted(measure([*ISELDIFF, *arguments.split()], folder).wall for _ in range(5))[2]
        at_most(f"`iseldiff {arguments}`", seconds, limit, " s")


# Each with the programs that it needs.
PARTS = {
    **dict.fromkeys((core, everyday, hunt, share, small), ()),
    real: ("clang-22", "apt-get"),
    **dict.fromkeys((sizes.checking, sizes.folders, jobs, memory, nightly, startup), ()),
    **dict.fromkeys((peers.blocks, peers.throughput), ("llvm-stress-22", "llc-22", "csmith", "clang-22")),
    peers.reduction: ("llvm-reduce-22", "llc-22"),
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
