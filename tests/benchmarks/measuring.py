"""CPU time and memory of a whole tree of processes. The benchmarks run on Linux."""

import contextlib
import ctypes
import os
import resource
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

import psutil

PR_SET_CHILD_SUBREAPER = 36
ISELDIFF = [sys.executable, "-m", "iseldiff"]
SEED = int(os.environ.get("ISELDIFF_SEED", 9))


class Cost(NamedTuple):
    wall: float
    cpu: float
    resident: list[float]  # megabytes of all processes together, ten times a second; shared pages count each time
    output: str

    @property
    def megabytes(self):
        return max(self.resident, default=0)


def _children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command, cwd=None, watch_memory=False):
    """Orphans come to this process, so workers that are killed at the end of a run are counted too."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    me, resident = psutil.Process(), []
    ours = set(me.children(recursive=True))
    with tempfile.TemporaryFile("w+") as output:
        before, start = _children_cpu(), time.monotonic()
        process = subprocess.Popen(list(map(str, command)), cwd=cwd, stdout=output, stderr=subprocess.DEVNULL)
        while watch_memory and process.poll() is None:
            with contextlib.suppress(psutil.Error):
                resident.append(sum(each.memory_info().rss for each in set(me.children(recursive=True)) - ours) / 1e6)
            time.sleep(0.1)
        process.wait()
        wall = time.monotonic() - start
        while orphans := set(me.children()) - ours:
            for orphan in orphans:
                os.waitpid(orphan.pid, 0)
        output.seek(0)
        return Cost(wall, _children_cpu() - before, resident, output.read())


def workers_cpu(script=""):
    """What the live workers of this process have used so far, with the children that they have replaced."""
    alive = (each for each in psutil.Process().children(recursive=True) if each.status() != psutil.STATUS_ZOMBIE)
    workers = [each for each in alive if script in " ".join(each.cmdline())]
    return sum(sum(each.cpu_times()[:4]) for each in workers)


def row(measured, value, target="", met=None):
    print(f"| {measured} | {value} | {target} | {'' if met is None else 'yes' if met else 'NO'} |", flush=True)


def at_most(measured, value, target, unit):
    row(measured, f"{value:,.{0 if value > 100 else 1 if value > 10 else 2}f}{unit}", f"{target:,}", value <= target)


def run(profile, folder, *options, **watching):
    out = tempfile.mkdtemp(dir=folder)
    return measure([*ISELDIFF, "run", profile, "--seed", SEED, "--out", out, "--json", *options], **watching)
