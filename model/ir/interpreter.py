"""Run a program on `Bits`: on one input, on a batch of them at once, or on solver terms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from iseldiff.model.batch_memory import BatchMemory, leave_as_it_is
from iseldiff.model.bits import TRUE, Bits
from iseldiff.model.ir.aliasing import aliasing_of
from iseldiff.model.ir.calls import call
from iseldiff.model.ir.external import ExternalCall, Request, Supply
from iseldiff.model.ir.frame import Frame
from iseldiff.model.ir.function import Function, Instruction
from iseldiff.model.ir.lanes import Lanes
from iseldiff.model.ir.processor import Processor, no_processor
from iseldiff.model.ir.program import program_of
from iseldiff.model.ir.run import MAX_STEPS, Chooser, Run, Watcher
from iseldiff.model.ir.support import check_types
from iseldiff.model.memory import Memory

__all__ = ["Chooser", "Outcome", "check_types", "interpret"]

_ENTRY = Instruction("entry", None, ())


class Outcome(NamedTuple):
    undefined: Bits  # the inputs that reached undefined behaviour, or were left out
    result: Lanes
    values: dict[str, Lanes]  # the last value of each name in the function itself
    chose: bool  # whether frozen poison or `undef` was met
    reached: dict[str, Bits]  # the inputs that came to each of its blocks
    ended: Bits  # the inputs that have no result, since they made a call which does not return
    calls: Sequence[Sequence[ExternalCall]]  # by input; empty if there were none
    left_out: dict[str, Bits]  # the inputs that met something without a meaning here, by reason
    frame: Frame  # for those who trace how an input got where it did


def interpret(
    function: Function,
    arguments: Sequence[Lanes],
    memory: Memory,
    choose: Chooser = lambda width: Bits(width, 0),
    watch: Watcher | None = None,
    supply: Supply = lambda request: request.so_far,
    target: str = "",
    max_steps: Bits = Bits(32, MAX_STEPS),  # noqa: B008
    processor: Processor = no_processor,
) -> Outcome:
    """Stores change `memory`. Raises `Unsupported` if no input can begin, or if the solver's cannot end.

    `choose` gives the value of each frozen poison, and of each use of `undef`. `supply` gives what comes from outside,
    and `processor` what a target intrinsic computes.
    """
    check_types([function.returns, *(parameter.value.type for parameter in function.parameters)])
    run = Run(program_of(function), memory, choose, watch, supply, target, max_steps, processor)
    frame = Frame(run, function, TRUE, call)
    if isinstance(memory, BatchMemory):
        memory.decide = lambda row, callee, address, size, so_far: supply(
            Request(row, callee, memory.site[0].reading, size, so_far, address)
        )
    memory.site = frame.weak, _ENTRY
    copies = [frame.copy_of(each.attributes, lanes) for each, lanes in zip(function.parameters, arguments, strict=True)]
    frame.receive(function, arguments, copies)
    result = frame.finish()
    run.count_steps()
    if isinstance(memory, BatchMemory):
        memory.decide = leave_as_it_is  # the other refers to the memory, and would keep it alive
        if memory.accesses:
            run.undefined |= memory.truth(aliasing_of(function).broken_rows(memory, memory.where(~run.undefined)))
    calls = run.outside.calls if "outside" in vars(run) else ()
    return Outcome(run.undefined, result, frame.values, run.chose, frame.reached, run.ended, calls, run.left_out, frame)
