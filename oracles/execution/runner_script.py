"""The worker's side of running machine code. On the host CPU a trap ends the process."""

from __future__ import annotations

import os
import signal
from functools import cache

from iseldiff.model.bits import Unsupported
from iseldiff.model.memory import BUFFER_SIZE
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.aarch64 import Emulator, Trapped
from iseldiff.oracles.execution.runner import BEGUN, SECONDS, Call, Returned, Stopped
from iseldiff.oracles.execution.x86_64 import HostCpu


@cache
def _cpu(target: str) -> HostCpu | Emulator:
    return HostCpu() if target == "x86_64" else Emulator()


def _run(cpu: HostCpu | Emulator, call: Call) -> Returned | Stopped:
    os.write(2, BEGUN.encode())
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    returned = Returned([], [])
    start = at.FRAME - at.BELOW
    cpu.write(at.FRAME + at.ENTRY, call.entry.to_bytes(8, "little"))
    buffers = list(enumerate(at.BUFFERS[: len(call.images[0]) // BUFFER_SIZE]))
    for row, (frame, image) in enumerate(zip(call.frames, call.images)):
        cpu.write(start, frame)
        for index, address in buffers:
            cpu.write(address, image[index * BUFFER_SIZE : (index + 1) * BUFFER_SIZE])
        try:
            cpu.run()
        except (Trapped, Unsupported) as error:
            return Stopped(row, str(error), trapped=isinstance(error, Trapped))
        returned.frames.append(cpu.read(start, len(frame)))
        after = b"".join([cpu.read(address, BUFFER_SIZE) for _, address in buffers])
        returned.images.append(None if after == image else after)
    return returned


def handle(request: tuple[str, bytes, list[Call]]) -> list[Returned | Stopped]:
    target, code, calls = request
    cpu = _cpu(target)
    cpu.load(code)
    return [_run(cpu, call) for call in calls]
