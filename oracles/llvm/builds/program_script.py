"""The worker's side of a program such as `llc`. It ends as the program does, and so shares the handling of deaths."""

from __future__ import annotations

import os
import resource
import subprocess
import sys

from iseldiff.oracles.llvm.coverage.tracer import run_traced
from iseldiff.oracles.llvm.coverage.traps import Request
from iseldiff.oracles.worker.deaths import SIGNALLED
from iseldiff.oracles.worker.supervisor import CANNOT_WORK, MEMORY_LIMIT

# A build with sanitizers reserves terabytes, so the program's memory is watched instead.
_soft, _hard = resource.getrlimit(resource.RLIMIT_DATA)
if _soft == MEMORY_LIMIT:
    resource.setrlimit(resource.RLIMIT_DATA, (_hard, _hard))


def handle(request: tuple[list[str], dict[str, str], bytes, bytes, Request | None]) -> bytes:
    command, environment, source, opening, traps = request
    try:
        if traps:
            done = run_traced(command, source, environment, traps)
        else:
            done = subprocess.run(command, input=source, stdout=subprocess.PIPE, env=environment, check=False)
    except OSError as error:
        complaint = f"cannot start it: {error.strerror}"
    else:
        if done.returncode:
            os._exit(done.returncode if done.returncode > 0 else SIGNALLED - done.returncode)
        if done.stdout.startswith(opening):
            return done.stdout
        complaint = "it reports success, but its output is not what llc writes"
    print(f"\n{complaint}", file=sys.stderr, flush=True)
    os._exit(CANNOT_WORK)
