"""The worker's side of running machine code. On the host CPU a trap ends the process."""

from __future__ import annotations

import os
import signal
from functools import cache

import unicorn  # noqa: F401  # loaded once, before this process forks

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
    cpu, frames = gate.cpu, Frames(call.layout, call.junk)
    for place, numbers in zip(call.layout.arguments, call.arguments):
        frames.write(place, numbers)
    for address, word in (
        (at.ENTRY, call.entry),
        (at.VECTOR_BITS, call.vector_bits),
        (at.THREAD_POINTER, call.thread_pointer),
    ):
        cpu.set_word(address, word)
    cpu.set_vscale(call.vscale)
    size, everything, run, changed = frames.size, frames.bytes, cpu.run, {}
    frame, before = cpu.view(at.FRAME - at.BELOW, size), everything.tobytes()
    # What must come back as it was: the stack pointer and the callee-saved registers, and the caller's frame.
    registers = slice(at.STACK_POINTER, at.CALLEE_SAVED + 8 * len(gate.convention.callee_saved))
    stack = slice(frames.callers_frame, frames.callers_frame + at.CALLERS_FRAME)
    has_x87, on_x87 = gate.convention.has_x87, call.layout.on_x87
    for row in range(len(call.junk)):
        frame[:] = own = before[row * size : (row + 1) * size]
        gate.begin(call, row)
        try:
            objects = gate.place_objects(call.memory[row]) if call.memory else ()
            run()
            has_returned = gate.end()
        except Trapped as trap:
            return Stopped(row, str(trap), trapped=True)
        except Stop as stop:
            return stop.stopped._replace(row=row)
        everything[row * size : (row + 1) * size] = after = frame.tobytes()
        if has_returned and (after[registers] != own[registers] or after[stack] != own[stack]):
            return _broken_convention(gate, own, after, stack)._replace(row=row)
        if has_returned and has_x87 and (fault := x87.fault(after, on_x87, "at the return")):
            return Stopped(row, fault[1], trapped=True, instead_of=fault[0])
        if objects and (written := {start: now for start, view, data in objects if (now := view.tobytes()) != data}):
            changed[row] = written
    return Returned(list(map(frames.read, call.layout.results)), changed)


def _broken_convention(gate: Gate, before: bytes, after: bytes, stack: slice) -> Stopped:
    places = {at.STACK_POINTER: "the stack pointer"}
    places |= {at.CALLEE_SAVED + 8 * index: name for index, name in enumerate(gate.convention.callee_saved)}
    places |= {each: f"the caller's stack at sp+{each - at.BELOW}" for each in range(stack.start, stack.stop, 8)}
    offset = next(each for each in places if before[each : each + 8] != after[each : each + 8])
    old, new = (int.from_bytes(each[offset : offset + 8], "little") for each in (before, after))
    change = f"moved by {new - old}" if offset == at.STACK_POINTER else f"changed to {new:#x}"
    return Stopped(0, f"it {change}", trapped=True, instead_of=f"{places[offset]} to be preserved")


def handle(request: tuple[Executable, list[Call]]) -> list[Returned | Stopped]:
    executable, calls = request
    gate = _gate(executable.target, any(each.on_spare for each in calls))
    gate.load(executable)
    return [_run(gate, call) for call in calls]
