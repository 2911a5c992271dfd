"""The worker's side of a program such as `llc`. It ends as the program does, and so shares the handling of deaths."""

from __future__ import annotations

import os
import resource
import subprocess
import sys

CANNOT_WORK, SIGNALLED = 126, 128  # as a shell has them

# A build with sanitizers reserves terabytes, so the program's memory is watched instead.
resource.setrlimit(resource.RLIMIT_DATA, (resource.getrlimit(resource.RLIMIT_DATA)[1],) * 2)


def handle(request: tuple[list[str], dict[str, str], bytes, bytes]) -> bytes:
    command, environment, source, opening = request
    try:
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
