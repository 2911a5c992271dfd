"""What all the frames of one run of the interpreter share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from iseldiff.model.batch_memory import BatchMemory
from iseldiff.model.bits import FALSE, Bits, Unsupported
from iseldiff.model.ir.aliasing import aliasing_of
from iseldiff.model.ir.attributes import MemoryEffects, effects_of
from iseldiff.model.ir.external import Outside, Supply
from iseldiff.model.ir.lanes import Lanes
from iseldiff.model.ir.processor import Processor, no_processor
from iseldiff.model.ir.program import Program
from iseldiff.model.memory import Memory

MAX_STEPS = 2000  # an input that takes more, beyond one for each instruction of the program, is left out
TOO_LONG = "it runs too long"
_BETWEEN_COUNTS = 100  # steps
_DIVERGENCE = 4  # a batch may take so many times the steps of one input

Chooser = Callable[[int], Bits]
Watcher = Callable[[str, Bits, Lanes], None]  # a result's name, the inputs that compute it now, and its value


@dataclass
class Run:
    program: Program
    memory: Memory
    choose: Chooser = lambda width: Bits(width, 0)
    watch: Watcher | None = None
    supply: Supply = lambda request: request.so_far
    target: str = ""
    max_steps: Bits = field(default_factory=lambda: Bits(32, MAX_STEPS))  # for each input
    processor: Processor = no_processor
    undefined: Bits = FALSE  # also the inputs that are left out
    ended: Bits = FALSE  # the inputs that have made a call which does not return
    chose: bool = False  # whether frozen poison or `undef` was met
    exposed: bool = False  # whether an integer has held a made-up address
    left_out: dict[str, Bits] = field(default_factory=dict)  # by reason
    culprits: list[tuple[Bits, Any]] = field(default_factory=list)  # inputs, and the site where they became undefined
    _uncounted: list[tuple[Bits, int]] = field(default_factory=list)
    _steps: Bits = field(default_factory=lambda: Bits(32, 0))
    total_steps: int = 0  # of the whole batch
    _next_count: int = 0

    def __post_init__(self) -> None:
        limits = self.max_steps.numbers
        self._next_count, self._most = min(limits) + self.program.size, (max(limits) + self.program.size) * _DIVERGENCE
        self._least = self._next_count

    @property
    def batch(self) -> BatchMemory:
        if not isinstance(self.memory, BatchMemory):
            raise Unsupported("a call or a global in the solver")
        return self.memory

    @cached_property
    def outside(self) -> Outside:
        function = self.program.function
        is_bound = any(
            effects_of(each.attributes) != MemoryEffects()
            or any({"readonly", "readnone"} & set(own) for _, own in each.parameters)
            for each in function.definitions
        )
        return Outside(self.batch, self.supply, not (is_bound or aliasing_of(function).has_promises))

    def leave_out(self, guard: Bits, reason: str) -> None:
        """These inputs have met what cannot be interpreted. The solver cannot do without any."""
        if not isinstance(self.memory, BatchMemory):
            raise Unsupported(reason)
        if not (guard := guard & ~self.undefined).is_always(0):
            self.left_out[reason] = self.left_out.get(reason, FALSE) | guard
            self.undefined |= guard

    def step(self, guard: Bits, count: int) -> None:
        """Steps are added up for each input only now and then, and not at all in a short run."""
        self.total_steps += count
        self._uncounted.append((guard, count))
        if self.total_steps > self._most:
            self.leave_out(guard, TOO_LONG)
        elif self.total_steps > self._next_count:
            self.count_steps()

    def count_steps(self) -> None:
        if self.total_steps <= self._least:
            return
        self._next_count = self.total_steps + _BETWEEN_COUNTS
        if not (late := (self.max_steps + self.program.size).ult(self.steps_taken())).is_always(0):
            self.leave_out(late, TOO_LONG)

    def steps_taken(self) -> Bits:
        """By each input."""
        for guard, count in self._uncounted:
            if not guard.symbolic:
                self._steps += guard.zext(32) * count
        self._uncounted = []
        return self._steps
