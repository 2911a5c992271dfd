"""The worker's side of running machine code. On the host CPU a trap ends the process."""

from __future__ import annotations

import os
import signal
from functools import cache

from iseldiff.model.bits import Unsupported
from iseldiff.model.memory import BUFFER_SIZE
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.aarch64 import Emulator, Trapped
from iseldiff.oracles.execution.frames import Frames
from iseldiff.oracles.execution.runner import BEGUN, SECONDS, Call, Returned, Stopped
from iseldiff.oracles.execution.x86_64 import HostCpu


@cache
def _cpu(target: str) -> HostCpu | Emulator:
    return HostCpu() if target == "x86_64" else Emulator()


def _run(cpu: HostCpu | Emulator, call: Call) -> Returned | Stopped:
    os.write(2, BEGUN.encode())
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    frames = Frames(call.layout, call.junk)
    for place, numbers in zip(call.layout.arguments, call.arguments):
        frames.write(place, numbers)
    cpu.write(at.FRAME + at.ENTRY, call.entry.to_bytes(8, "little"))
    size, everything = frames.size, frames.bytes
    frame = cpu.view(at.FRAME - at.BELOW, size)
    buffers = [cpu.view(address, BUFFER_SIZE) for address in at.BUFFERS[: len(call.images[0]) // BUFFER_SIZE]]
    run, changed = cpu.trampoline(call.extension), {}
    for row, image in enumerate(call.images):
        frame[:] = own = everything[row * size : (row + 1) * size]
        for index, buffer in enumerate(buffers):
            buffer[:] = image[index * BUFFER_SIZE : (index + 1) * BUFFER_SIZE]
        try:
            run()
        except (Trapped, Unsupported) as error:
            return Stopped(row, str(error), trapped=isinstance(error, Trapped))
        own[:] = frame
        if buffers and (after := b"".join(buffers)) != image:
            changed[row] = after
    return Returned(list(map(frames.read, call.layout.results)), changed)


def handle(request: tuple[str, bytes, list[Call]]) -> list[Returned | Stopped]:
    target, code, calls = request
    cpu = _cpu(target)
    cpu.load(code)
    return [_run(cpu, call) for call in calls]
