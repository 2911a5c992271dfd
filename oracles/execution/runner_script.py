"""The worker's side of running machine code. On the host CPU a trap ends the process."""

from __future__ import annotations

import gc
import os
import signal
from collections.abc import Iterator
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
gc.freeze()  # or each child's collections would walk through, and so copy, all that has been loaded

_gate = cache(Gate)

# What must come back as it was, by row: the stack pointer with the callee-saved registers, and the caller's frame.
_Preserved = tuple[tuple[bytes, ...], tuple[bytes, ...]]


def _run(gate: Gate, call: Call) -> Returned | Stopped:
    os.write(2, BEGUN.encode())
    return _call(gate, call)


def _call(gate: Gate, call: Call) -> Returned | Stopped:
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
    before = _preserved(frames, convention)
    returned, changed, stopped = _run_rows(gate, call, frames)
    if (changed or stopped) and call.memory[1:] and not call.may_write:  # a row may have spoilt the next one's memory
        return _call(gate, call._replace(may_write=True))
    return (
        _broken_convention(convention, frames, before, returned)
        or (_x87_fault(frames, call.layout.on_x87, returned) if convention.has_x87 else None)
        or stopped
        or Returned(list(map(frames.read, call.layout.results)), changed)
    )


def _run_rows(gate: Gate, call: Call, frames: Frames) -> tuple[list[int], dict[int, dict[int, bytes]], Stopped | None]:
    """Gives the rows that returned, the objects that each changed, and what stopped the last if anything did."""
    every, fitting = range(len(call.junk)), at.QUEUE_SIZE // frames.size
    returned, changed = list[int](), dict[int, dict[int, bytes]]()
    for start in every[::fitting]:
        rows, own = every[start : start + fitting], frames.bytes[start * frames.size : (start + fitting) * frames.size]
        gate.enqueue(call, rows, own)
        try:
            for group in _groups(call, rows):
                objects = gate.place_objects(call.memory[group.start]) if call.memory else ()
                if gate.run(group.start, len(group)):
                    returned += group
                for address, view, data in objects:
                    if (now := view.tobytes()) != data:
                        changed.setdefault(group.start, {})[address] = now
        except (Trapped, Stop) as error:
            stopped = error.stopped if isinstance(error, Stop) else Stopped(0, str(error), trapped=True)
            last = gate.row if len(group) > 1 else group.start
            return [*returned, *range(group.start, last)], changed, stopped._replace(row=last)
        finally:
            own[:] = gate.queue[: len(own)]
    return returned, changed, None


def _groups(call: Call, rows: range) -> Iterator[range]:
    """The rows that can run one after another, with no need for Python to set up their memory or their calls."""
    if call.calls or (call.memory and call.may_write):
        starts = list(rows)
    else:
        starts = [
            row for row in rows if row == rows.start or (call.memory and call.memory[row] != call.memory[row - 1])
        ]
    return map(range, starts, [*starts[1:], rows.stop])


def _preserved(frames: Frames, convention: CallingConvention) -> _Preserved:
    registers = frames.slices(at.STACK_POINTER, 8 + 8 * len(convention.callee_saved))
    return registers, frames.slices(frames.callers_frame, at.CALLERS_FRAME)


def _broken_convention(
    convention: CallingConvention, frames: Frames, before: _Preserved, rows: list[int]
) -> Stopped | None:
    if (after := _preserved(frames, convention)) == before:
        return None
    stack = (f"the caller's stack at sp+{frames.callers_frame - at.BELOW + n}" for n in range(0, at.CALLERS_FRAME, 8))
    names = ["the stack pointer", *convention.callee_saved, *stack]
    for row in rows:
        words = (memoryview(registers[row] + frame[row]).cast("Q") for registers, frame in (before, after))
        for name, old, new in zip(names, *words):
            if old != new:
                change = f"moved by {new - old}" if name == names[0] else f"changed to {new:#x}"
                return Stopped(row, f"it {change}", trapped=True, instead_of=f"{name} to be preserved")
    return None


def _x87_fault(frames: Frames, results: int, rows: list[int]) -> Stopped | None:
    saved = frames.slices(x87.STATE, x87.ENVIRONMENT.size)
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
