"""Ask the solver whether machine IR does, on every input, something that the IR allows.

The question is first put for any memory and any junk. Only if that fails is it put again for the inputs that a real
call can be given: one buffer, and one word of junk.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from iseldiff.model.address_space import BUFFER_SIZE
from iseldiff.model.bits import TRUE, Bits, Unsupported, any_of
from iseldiff.model.ir.flow import has_loop
from iseldiff.model.ir.function import Function, Local
from iseldiff.model.ir.interpreter import check_types, interpret
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.ir.types import scalars
from iseldiff.model.memory import LoggedMemory, Memory
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.semantics.engine import Junk, Returned, Signature, call, repeated
from iseldiff.model.solver import solve, unknown_function, variable

EFFORT, SECONDS = 1_500_000, 3.0  # for each question; the effort is spent in well under a second
PAGE_BITS = 12

Code = Callable[[Sequence[Bits], Memory, Junk], Returned]  # from the scalars of its arguments


class Counterexample(NamedTuple):
    arguments: Mapping[str, tuple[int, ...]]
    memory: Mapping[int, bytes]
    junk: int


def refute(function: Function, mir: MachineFunction, target: str, buffer: int) -> Counterexample | None:
    """None is a proof. Raises `Unsupported`, with the reason, if there is neither that nor a counterexample.

    A counterexample's memory lies in the buffer at address `buffer`.
    """
    _check_provable(function)
    code = partial(call, mir, Signature.of(function, target))
    if refines(function, code):
        return None
    runnable = _Comparison(function, code, buffer)
    if values := solve(runnable.differs & ~runnable.freezes_poison, EFFORT, SECONDS):
        return runnable.counterexample(values)
    if not runnable.freezes_poison.is_always(0):
        raise Unsupported("frozen poison")
    raise Unsupported("a difference on inputs that cannot be run")


def refines(function: Function, code: Code) -> bool:
    """For any memory and any junk. Raises `Unsupported` if the answer is unknown."""
    general = _Comparison(function, code, None)
    return not solve(general.differs & general.freezes_keep_their_bits, EFFORT, SECONDS)


def _check_provable(function: Function) -> None:
    if has_loop(function):
        raise Unsupported("loop")
    types = {function.returns, *(each.value.type for each in function.parameters)}
    types.update(operand.type for each in function.instructions() for operand in each.operands)
    check_types(sorted(types))
    if any(each.lanes for each in types):
        raise Unsupported("vector")
    if any(scalar.kind == "float" for each in types for scalar in scalars(each)):
        raise Unsupported("floating point")
    apart = any("noalias" in each.attributes for each in function.parameters)
    if apart and any(each.op == "store" for each in function.instructions()):
        raise Unsupported("stores beside a noalias pointer")


class _AnyMemory(LoggedMemory):
    """Any set of pages may be mapped. So the MIR may touch just those pages that the IR shows to be there."""

    def __init__(self, initial: Callable[[Bits], Bits], mapped: Callable[[Bits], Bits]) -> None:
        super().__init__((), initial)
        self.mapped = mapped

    def contains(self, address: Bits, size: int, guard: Bits = TRUE, writing: bool = False) -> Bits:
        if size > BUFFER_SIZE:
            raise Unsupported("an access of more than a page")
        return self.mapped(address.lshr(PAGE_BITS)) & self.mapped((address + (size - 1)).lshr(PAGE_BITS))

    def same_object(self, first: Bits, second: Bits, guard: Bits = TRUE) -> Bits:
        return ~first.sign & ~second.sign  # all that matters is that no object wraps around


class _Comparison:
    """The IR and the code, run on the same unknown input."""

    def __init__(self, function: Function, code: Code, buffer: int | None) -> None:
        self.function, self.buffer, self.junk = function, buffer, variable(64)
        self.contents, self.read = unknown_function(64, 8), list[Bits]()
        self.arguments = [[Lane(variable(s.bits)) for s in scalars(each.value.type)] for each in function.parameters]
        mapped = unknown_function(64, 1)
        wanted, actual = (
            _AnyMemory(self._initial, mapped) if buffer is None else LoggedMemory([buffer], self._initial)
            for _ in range(2)
        )
        outcome = interpret(function, self.arguments, wanted, variable)
        passed = [lane.bits for lanes in self.arguments for lane in lanes]
        trapped, result = code(passed, actual, variable if buffer is None else repeated(self.junk))
        wrong = trapped | any_of(~lane.poison & lane.bits.ne(bits) for lane, bits in zip(outcome.result, result))
        if wanted.stores or actual.stores:
            anywhere = variable(64)
            (byte, poison), (found, _) = wanted.load(anywhere, 1), actual.load(anywhere, 1)
            wrong |= ((byte ^ found) & ~poison).ne(0)
        self.differs = ~outcome.undefined & wrong

        # A proof needs one choice for frozen poison that fits the code. The one tried is the poison's own bits.
        frozen: list[tuple[Lane, Lane]] = []
        for each in function.instructions():
            if each.op == "freeze" and each.result and isinstance(operand := each.operands[0], Local):
                frozen += zip(outcome.values.get(each.result.name, ()), outcome.values.get(operand.name, ()))
        self.freezes_keep_their_bits = ~any_of(after.bits.ne(before.bits) for after, before in frozen)
        self.freezes_poison = any_of(before.poison for _, before in frozen)

    def _initial(self, address: Bits) -> Bits:
        self.read.append(address)
        return self.contents(address)

    def counterexample(self, value: Callable[[Bits], int]) -> Counterexample:
        names = (each.value.name for each in self.function.parameters)
        start = self.buffer or 0
        return Counterexample(
            {name: tuple(value(lane.bits) for lane in lanes) for name, lanes in zip(names, self.arguments)},
            {
                value(address): bytes([value(self.contents(address))])
                for address in self.read
                if 0 <= value(address) - start < BUFFER_SIZE
            },
            value(self.junk),
        )
