"""The worker's side of running machine code. On the host CPU a trap ends the process."""

from __future__ import annotations

import os
import signal
from functools import cache

import unicorn  # noqa: F401  # loaded once, before this process forks

from iseldiff.model.targets import CallingConvention
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.frames import Frames
from iseldiff.oracles.execution.gate import Gate, Stop
from iseldiff.oracles.execution.machines import x86_64, x86_64_host, x87
from iseldiff.oracles.execution.machines.base import Trapped
from iseldiff.oracles.execution.runner import BEGUN, SECONDS, Call, Executable, Returned, Stopped

if x86_64_host.is_the_host():
    x86_64.runtime()

_gate = cache(Gate)


def _run(gate: Gate, call: Call) -> Returned | Stopped:
    os.write(2, BEGUN.encode())
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    frames, convention = Frames(call.layout, call.junk), gate.convention
    for place, numbers in zip(call.layout.arguments, call.arguments):
        frames.write(place, numbers)
    for address, word in (
        (at.ENTRY, call.entry),
        (at.VECTOR_BITS, call.vector_bits),
        (at.THREAD_POINTER, call.thread_pointer),
        (at.FRAME_SIZE, frames.size),
    ):
        gate.cpu.set_word(address, word)
    gate.cpu.set_vscale(call.vscale)
    before = frames.preserved_parts(len(convention.callee_saved))
    returned, changed, stopped = _run_rows(gate, call, frames)
    return (
        _broken_convention(convention, frames, before, returned)
        or (_x87_fault(frames, call.layout.on_x87, returned) if convention.has_x87 else None)
        or stopped
        or Returned(list(map(frames.read, call.layout.results)), changed)
    )


def _run_rows(gate: Gate, call: Call, frames: Frames) -> tuple[list[int], dict[int, dict[int, bytes]], Stopped | None]:
    """Gives the rows that returned, the objects that each changed, and what stopped the last if anything did."""
    every, size, queue = range(len(call.junk)), frames.size, gate.cpu.view(at.QUEUE, at.QUEUE_SIZE)
    at_once = 1 if call.memory or call.calls else at.QUEUE_SIZE // size  # Python sets up memory for each row
    returned, changed = list[int](), dict[int, dict[int, bytes]]()
    for start in every[::at_once]:
        rows, own = every[start : start + at_once], frames.bytes[start * size : (start + at_once) * size]
        queued = queue[: len(own)]
        queued[:] = own
        gate.begin(call, rows, size)
        try:
            objects = gate.place_objects(call.memory[start]) if call.memory else ()
            gate.cpu.run()
            returned += rows if gate.end() else ()
        except (Trapped, Stop) as error:
            stopped = error.stopped if isinstance(error, Stop) else Stopped(0, str(error), trapped=True)
            return [*returned, *range(start, gate.row)], changed, stopped._replace(row=gate.row)
        finally:
            own[:] = queued
        if objects and (written := {where: now for where, view, data in objects if (now := view.tobytes()) != data}):
            changed[start] = written
    return returned, changed, None


def _broken_convention(
    convention: CallingConvention, frames: Frames, before: list[tuple[bytes, bytes]], rows: list[int]
) -> Stopped | None:
    if (after := frames.preserved_parts(len(convention.callee_saved))) == before:
        return None
    stack = (f"the caller's stack at sp+{frames.callers_frame - at.BELOW + n}" for n in range(0, at.CALLERS_FRAME, 8))
    names = ["the stack pointer", *convention.callee_saved, *stack]
    for row in rows:
        for name, old, new in zip(names, *(memoryview(b"".join(each[row])).cast("Q") for each in (before, after))):
            if old != new:
                change = f"moved by {new - old}" if name == names[0] else f"changed to {new:#x}"
                return Stopped(row, f"it {change}", trapped=True, instead_of=f"{name} to be preserved")
    return None


def _x87_fault(frames: Frames, results: int, rows: list[int]) -> Stopped | None:
    saved = x87.environments(frames.bytes, frames.size)
    faults = {each: fault for each in set(saved) if (fault := x87.fault(each, results, "at the return"))}
    for row in rows if faults else ():
        if fault := faults.get(saved[row]):
            return Stopped(row, fault[1], trapped=True, instead_of=fault[0])
    return None


def handle(request: tuple[Executable, list[Call]]) -> list[Returned | Stopped]:
    executable, calls = request
    gate = _gate(executable.target, any(each.on_spare for each in calls))
    gate.load(executable)
    return [_run(gate, call) for call in calls]
