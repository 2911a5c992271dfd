"""Ask the solver whether machine IR does, on every input, something that the IR allows.

The question is first put for any memory and any junk. Only if that fails is it put again for the inputs that a real
call can be given: one buffer, and one word of junk.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from iseldiff.model.address_space import BUFFER_SIZE, zone_of
from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, any_of
from iseldiff.model.ir.function import Function, Local
from iseldiff.model.ir.lanes import Lane, permits
from iseldiff.model.ir.program import program_of
from iseldiff.model.ir.support import check_types
from iseldiff.model.ir.types import scalars
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.promised import Promised, Unrolling, Visit
from iseldiff.model.mir.semantics.engine import Exit, SelectedCode, repeated
from iseldiff.model.mir.semantics.signature import Carriers, MachineSignature
from iseldiff.model.mir.semantics.symbols import escaping_allocas
from iseldiff.model.mir.unknowns import UnknownMemory, is_on_the_stack
from iseldiff.model.solver import solve, unknown, variable

EFFORT = 60_000  # for each question; it is mostly spent in under a second
MAX_INSTRUCTIONS = 200

Runnable = Callable[..., Exit]  # it is called as `SelectedCode` is


class Counterexample(NamedTuple):
    arguments: Mapping[str, tuple[int, ...]]
    memory: Mapping[int | tuple[str, int], bytes]  # by address, or by a global's name and an offset
    junk: int


def refute(
    function: Function, mir: MachineFunction, target: str, buffer: int, share: float = 1
) -> Counterexample | None:
    """None is a proof. Raises `Unsupported`, with the reason, if there is neither that nor a counterexample.

    A counterexample's memory lies in globals, and in the buffer at address `buffer`. `share` is of the usual effort.
    """
    _check_provable(function)
    MachineSignature.of(function, target)
    code, escaping = SelectedCode(mir, function, target), escaping_allocas(function, mir)
    if refines(function, code, target, escaping, share):
        return None
    runnable = _Comparison(function, code, target, escaping, buffer)
    if values := solve(runnable.differs & ~runnable.freezes_poison, round(share * EFFORT)):
        return runnable.counterexample(values)
    if not runnable.freezes_poison.is_always(0):
        raise Unsupported("frozen poison")
    raise Unsupported("a difference on inputs that cannot be run")


def refines(
    function: Function, code: Runnable, target: str = "", escaping: Collection[int] = (), share: float = 1
) -> bool:
    """For any memory, any callees and any junk. Raises `Unsupported` if the answer is unknown."""
    general = _Comparison(function, code, target, escaping, None)
    return not solve(general.differs & general.freezes_keep_their_bits, round(share * EFFORT))


def _check_provable(function: Function) -> None:
    if function.size > MAX_INSTRUCTIONS:
        raise Unsupported(f"more than {MAX_INSTRUCTIONS} instructions")
    check_types([function.returns, *(each.value.type for each in function.parameters)])
    apart = any("noalias" in each.attributes for each in function.parameters)
    if apart and any(each.op == "store" for each in function.instructions()):
        raise Unsupported("stores beside a noalias pointer")


class _Comparison:
    """The IR and the code, run on the same unknown input."""

    def __init__(
        self, function: Function, code: Runnable, target: str, escaping: Collection[int], buffer: int | None
    ) -> None:
        self.function, self.buffer, self.junk, self.anywhere = function, buffer, variable(64), variable(64)
        self.arguments = [[Lane(variable(s.bits)) for s in scalars(each.value.type)] for each in function.parameters]
        wanted, actual = self.memories = [UnknownMemory(program_of(function), buffer, escaping) for _ in range(2)]
        promised = self.promised = Promised(function, self.arguments, wanted, target, self.anywhere)
        self.wrong_call = FALSE
        passed = [lane.bits for lanes in self.arguments for lane in lanes]
        junk, turns = variable if buffer is None else repeated(self.junk), Unrolling(promised.unrolling.example)
        trapped, result = code(
            passed, actual, junk, self._call, goes_round=lambda taken: turns.goes_round(taken & ~promised.undefined)
        )
        lanes = zip(promised.returned, result, scalars(function.returns))
        wrong = trapped | self.wrong_call | wanted.calls.ne(actual.calls) | any_of(~permits(*each) for each in lanes)
        if wanted.stores or actual.stores:
            outlasts = ~is_on_the_stack(self.anywhere) if wanted.stack or actual.stack else TRUE
            wrong |= outlasts & self._memory_differs(*wanted.load(self.anywhere, 1))
        self.differs = ~promised.undefined & wrong
        for (value, _), own in zip(function.parameters, self.arguments):
            if value.type.kind == "ptr" and (wanted.stack or actual.stack):  # no caller knows of the function's allocas
                self.differs &= ~any_of(is_on_the_stack(lane.bits) for lane in own)

        # A proof needs one choice for frozen poison that fits the code. The one tried is the poison's own bits.
        frozen: list[tuple[Lane, Lane]] = []
        for each in function.instructions():
            if each.op == "freeze" and each.result and isinstance(operand := each.operands[0], Local):
                frozen += zip(promised.values.get(each.result.name, ()), promised.values.get(operand.name, ()))
        self.freezes_keep_their_bits = ~any_of(after.bits.ne(before.bits) for after, before in frozen)
        self.freezes_poison = any_of(before.poison for _, before in frozen)

    def _memory_differs(self, byte: Bits, poison: Bits) -> Bits:
        return ((byte ^ self.memories[1].load(self.anywhere, 1)[0]) & ~poison).ne(0)

    def _call(self, guard: Bits, callee: Bits, passed: Carriers) -> tuple[Carriers, Bits]:
        memory = self.memories[1]
        for visit in self.promised.visits:
            if not (is_this := guard & visit.guard & visit.number.eq(memory.calls)).is_always(0):
                self.wrong_call |= is_this & self._differs_from(visit, callee, passed)
        return memory.call(guard)[1], FALSE

    def _differs_from(self, visit: Visit, callee: Bits, passed: Carriers) -> Bits:
        arguments = any_of(~permits(lane, passed.read(place), type_) for place, lane, type_ in visit.arguments)
        seen = self.memories[0].is_shared(self.anywhere) & self._memory_differs(*visit.byte)
        return callee.ne(visit.callee) | arguments | seen

    def counterexample(self, value: Callable[[Bits], int]) -> Counterexample:
        names, program = (each.value.name for each in self.function.parameters), program_of(self.function)
        memory: dict[int | tuple[str, int], bytes] = {}
        for address in {value(each) for own in self.memories for each in own.read}:
            byte = bytes([value(unknown("memory", 8, Bits(64, address)))])
            if 0 <= address - (self.buffer or 0) < BUFFER_SIZE:
                memory[address] = byte
            elif (
                home := program.template_in(zone_of(address))
            ) and 0 <= address - home.start < home.size * home.writable:
                memory[home.name, address - home.start] = byte
        return Counterexample(
            {name: tuple(value(lane.bits) for lane in lanes) for name, lanes in zip(names, self.arguments)},
            memory,
            value(self.junk),
        )
