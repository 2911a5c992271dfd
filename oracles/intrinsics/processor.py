"""The meaning of a target intrinsic: what the processor does when that call is compiled alone, on opaque operands.

So a fault in the instruction that a lone call selects is not seen. A fault in what LLVM makes of the call amid
constants, shuffles and loads is.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.abi import Layout, Place
from iseldiff.model.ir.function import (
    Block,
    Constant,
    Function,
    Instruction,
    Local,
    Module,
    Parameter,
    Value,
    call_to,
    leaves,
)
from iseldiff.model.ir.processor import Behaviour
from iseldiff.model.ir.target_intrinsics import results_of
from iseldiff.model.ir.types import I8, I64, PTR, VOID, Type, is_plain, round_up, store_size
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.loader import Image, link
from iseldiff.oracles.execution.machines import MACHINES
from iseldiff.oracles.execution.runner import Call, Executable, Runner, Stopped, cpu_and_features
from iseldiff.oracles.intrinsics import rules
from iseldiff.oracles.intrinsics.catalogue import intrinsic_named
from iseldiff.oracles.intrinsics.unrun import bare_call, declaration, needs_of_call
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.compiler import Compiled, Compiler

MOST_REMEMBERED = 4096  # calls, of one processor
_SLOT = 64  # bytes of the frame for each operand, and then for each result
_START = round_up(at.DATA, _SLOT)


class LoneCall(NamedTuple):
    callee: str  # without its @
    returns: Type
    operands: tuple[Type, ...]
    immediates: tuple[tuple[int, Value], ...]  # by position
    loads: Type
    stores: Type

    @staticmethod
    def of(call: Instruction) -> LoneCall:
        """Raises `Unsupported`."""
        intrinsic = intrinsic_named(call.callee[1:])
        types = [call.type, *(each.type for each in call.arguments)]
        if not intrinsic or rules.features_for(intrinsic) is None or len(call.arguments) != len(intrinsic.parameters):
            raise Unsupported(call.kind)
        if rules.has_undefined_bits(intrinsic, types) or not all(map(is_plain, types)):
            raise Unsupported(call.kind)
        immediates = rules.immediates(intrinsic, types)
        for position, allowed in immediates.items():
            first, *rest = leaves(call.arguments[position])
            if not isinstance(first, Constant) or first.bits not in allowed or any(each != first for each in rest):
                raise Unsupported("an immediate that is not known to be in range")
        fixed = tuple((position, call.arguments[position]) for position in immediates)
        return LoneCall(call.callee[1:], call.type, tuple(types[1:]), fixed, *rules.accessed(intrinsic, types))

    @property
    def slots(self) -> tuple[list[Type], tuple[Type, ...]]:
        """Those that it reads, and those that it writes. A store's pointer is last, and so leads to the latter."""
        read = [self.loads if each == PTR else each for each in self.operands]
        return [each for each in read if each != VOID], results_of(self.returns, self.stores)

    def function(self) -> Function:
        frame, body, fixed = Local(PTR, "%frame"), list[Instruction](), dict(self.immediates)

        def emit(op: str, type_: Type, *operands: Value, **details: object) -> Local:
            body.append(Instruction(op, result := Local(type_, f"%v{len(body)}"), operands, **details))  # type: ignore[arg-type]
            return result

        def slot(index: int) -> Local:
            return emit("getelementptr", PTR, frame, Constant(I64, _START + _SLOT * index), element=I8)

        arguments = tuple(
            fixed.get(index) or (slot(index) if type_ == PTR else emit("load", type_, slot(index), align=1))
            for index, type_ in enumerate(self.operands)
        )
        callee = declaration(self.callee, self.returns, self.operands)
        result = None if self.returns == VOID else Local(self.returns, "%result")
        body.append(call_to(callee, result, arguments))
        for index, type_ in enumerate(self.slots[1]):
            if result:
                member = result if type_ == self.returns else emit("extractvalue", type_, result, indices=(index,))
                body.append(Instruction("store", None, (member, slot(len(arguments) + index)), align=1))
        block = Block("entry", (*body, Instruction("ret", None, ())))
        return Function("alone", (Parameter(frame),), VOID, (block,), module=Module(functions=(callee,)))

    def layout(self) -> Layout:
        read, written = self.slots
        places = [
            Place("stack", (_START + _SLOT * index) // 8, 0, 8 * store_size(type_))
            for index, type_ in enumerate((*read, *written))
        ]
        return Layout((*places[: len(read)], Place("integer", 0, 0, 64)), tuple(places[len(read) :]))


def target_calls(function: Function) -> list[Instruction]:
    if not rules.calls_target_intrinsics(function):
        return []
    instructions = (each for own in function.definitions for each in own.instructions())
    return [each for each in instructions if rules.is_target_intrinsic(each.callee[1:])]


class LoneCalls:
    """One build's code for one machine. It is the interpreter's `Processor`."""

    def __init__(self, build: Build, runner: Runner, configuration: Configuration) -> None:
        self.compiler, self.runner, self.configuration = Compiler(build), runner, configuration
        self._code: dict[LoneCall, tuple[Image, str] | None] = {}
        self._compiles: dict[Function | None, bool] = {}  # for the calls that are not run

    def prepare(self, calls: Iterable[Instruction]) -> None:
        """Compile those that are new, in one module."""
        if len(self._code) > MOST_REMEMBERED:
            self._code.clear()
        new = [each for each in dict.fromkeys(map(_lone, calls)) if each and each not in self._code]
        images: dict[bytes, Image] = {}
        for lone, code in zip(new, self.compiler.compile([each.function() for each in new], self.configuration)):
            self._code[lone] = None
            if isinstance(code, Compiled):
                if code.output not in images:
                    images[code.output] = link(code.output, MACHINES[self.configuration.target], at.CODE, {})
                self._code[lone] = images[code.output], code.symbol

    def compile_alone(self, calls: Sequence[Instruction]) -> list[bool]:
        """For each: whether it does. If not, it lacks a feature or is not meant to be called so."""
        self.prepare(calls)
        if len(self._compiles) > MOST_REMEMBERED:
            self._compiles.clear()
        bare = list(map(bare_call, calls))
        new = [each for each in dict.fromkeys(bare) if each and each not in self._compiles]
        for each, code in zip(new, self.compiler.compile(new, self.configuration)):
            self._compiles[each] = isinstance(code, Compiled)
        return [
            bool(self._code.get(lone)) if (lone := _lone(call)) else self._compiles.get(own, False)
            for call, own in zip(calls, bare)
        ]

    def __call__(self, call: Instruction, on_spare: bool = False) -> Behaviour:
        if (lone := LoneCall.of(call)) not in self._code:
            self.prepare([call])
        if not (code := self._code[lone]):
            raise Unsupported("a target intrinsic that does not compile alone")
        image, symbol = code
        if symbol in image.unlinked:
            raise Unsupported(image.unlinked[symbol])
        return Behaviour(partial(self._run, image, symbol, lone.layout(), on_spare), lone.loads, lone.stores)

    def _run(
        self, image: Image, symbol: str, layout: Layout, on_spare: bool, operands: Sequence[Sequence[int]]
    ) -> list[list[int]]:
        rows = len(operands[0])
        call = Call(image.symbols[symbol], layout, [*map(list, operands), [at.FRAME] * rows], [0] * rows)
        call = call._replace(vscale=int(MACHINES[self.configuration.target].has_scalable_vectors), on_spare=on_spare)
        [reply] = self.runner.run(Executable(self.configuration.target, image.base, image.code, image.stubs), [call])
        if isinstance(reply, Stopped):
            if not on_spare and self.runner.has_spare(self.configuration.target):
                return self._run(image, symbol, layout, True, operands)
            raise Unsupported("an instruction that this CPU or the emulator lacks")
        return reply.results


def processor_for(build: Build, runner: Runner, function: Function, configuration: Configuration) -> LoneCalls | None:
    """None if the function needs none, or if its code cannot run."""
    if not rules.calls_target_intrinsics(function) or runner.obstacle(function, configuration):
        return None
    return _processor_of_its_machine(build, runner, function, configuration)


def calls_compile_alone(build: Build, runner: Runner, function: Function, configuration: Configuration) -> bool:
    """If not, a crash on the function may come from a missing feature or an immediate out of range."""
    if not (calls := target_calls(function)) or configuration.target not in MACHINES:
        return True
    if not {own for each in filter(None, map(needs_of_call, calls)) for own in each.attributes} <= {
        *function.attributes
    }:
        return False
    return all(_processor_of_its_machine(build, runner, function, configuration).compile_alone(calls))


def _processor_of_its_machine(
    build: Build, runner: Runner, function: Function, configuration: Configuration
) -> LoneCalls:
    cpu, features = cpu_and_features(function, configuration)
    return processor_of(build, runner, configuration.target, cpu, ",".join(features))


@lru_cache(64)
def processor_of(build: Build, runner: Runner, target: str, cpu: str, features: str) -> LoneCalls:
    """At -O0 no load is folded, and next to nothing combined."""
    return LoneCalls(build, runner, Configuration(target, "dag", 0, cpu, features))


def _lone(call: Instruction) -> LoneCall | None:
    try:
        return LoneCall.of(call)
    except Unsupported:
        return None
