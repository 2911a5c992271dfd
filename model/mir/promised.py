"""What the IR promises on an unknown input: its result, its memory, and the calls that it makes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, any_of
from iseldiff.model.ir import calls, promises
from iseldiff.model.ir.abi import Place
from iseldiff.model.ir.attributes import abi_signature, signature_of
from iseldiff.model.ir.frame import Frame
from iseldiff.model.ir.function import Block, Function, Instruction, Symbol
from iseldiff.model.ir.lanes import Lane, Lanes, true_poison
from iseldiff.model.ir.library import KNOWN_TO_LLVM, routine_for
from iseldiff.model.ir.program import program_of
from iseldiff.model.ir.run import Run
from iseldiff.model.ir.types import Type, integer, scalars
from iseldiff.model.mir.semantics import floats
from iseldiff.model.mir.semantics.signature import MachineSignature
from iseldiff.model.mir.unknowns import UnknownMemory
from iseldiff.model.solver import Example, solve, variable

MAX_TURNS, _EFFORT_FOR_A_TURN = 8, 1_000


class Visit(NamedTuple):
    """One call."""

    guard: Bits
    number: Bits  # how many came before it
    callee: Bits
    arguments: list[tuple[Place, Lane, Type]]  # each scalar, as it is passed
    byte: tuple[Bits, Bits]  # what the callee finds at the address that is watched, and its poison mask


class Unrolling:
    """Loops are followed until the solver shows that no input goes round again."""

    def __init__(self, example: Example | None = None) -> None:
        self.turns = 0
        self.example = example  # an input that went round before. If it does so again, the solver need not be asked.

    def goes_round(self, guard: Bits) -> bool:
        if not (self.example and self.example(guard)):
            try:
                example = solve(guard, _EFFORT_FOR_A_TURN)
            except Unsupported:
                raise Unsupported("loop") from None
            if not example:
                return False
            self.example = example
        self.turns += 1
        if self.turns > MAX_TURNS:
            raise Unsupported("loop")
        return True


class Promised(Frame):
    def __init__(
        self, function: Function, arguments: Sequence[Lanes], memory: UnknownMemory, target: str, watched: Bits
    ) -> None:
        super().__init__(Run(program_of(function), memory, variable), function, TRUE, self._call)
        self.unknown, self.watched, self.convention_of, self.visits = memory, watched, target, list[Visit]()
        self.unrolling = Unrolling()
        memory.site = self, function.blocks[0].instructions[0]
        self.receive(function, arguments, [None] * len(arguments))
        self.returned = self.finish()

    def _follow(self, source: Block, label: str, condition: Bits) -> None:
        if self.rank[label] <= self.rank[source.label]:
            if not self.unrolling.goes_round(self.guard & condition & ~self.undefined):
                return
            self.reached.clear()  # or else a second visit would be refused
        super()._follow(source, label, condition)

    def evaluate(self, instruction: Instruction, operands: list[Lanes]) -> Lanes:
        """Fast-math flags only allow more, and so may be left aside."""
        op, lanes = instruction.op, list(zip(*operands))
        if op not in floats.FOR_THE_SOLVER or not any(lane.bits.symbolic for own in lanes for lane in own):
            return super().evaluate(instruction, operands)
        result, source = instruction.type.scalar, instruction.operands[0].type.scalar
        if any(each.kind == "float" and each.bits > 64 for each in (result, source)):
            raise Unsupported("a float of more than 64 bits")
        return [
            floats.operate(op, result, source, [lane.bits for lane in own], instruction.predicate).poisoned(
                any_of(map(true_poison, own)) | (own[0].bits.sign if "nneg" in instruction.flags else FALSE)
            )
            for own in lanes
        ]

    def _call(self, _: Frame, instruction: Instruction) -> Lanes:
        name, program = instruction.callee, self.run.program
        if name.startswith("@llvm.") or isinstance(instruction.operands[0], Symbol):
            return calls.call(self, instruction)
        declared = program.entities.get(name)
        signature = signature_of(instruction, declared if isinstance(declared, Function) else None)
        if routine_for(name[1:], signature) or KNOWN_TO_LLVM.fullmatch(name[1:]):
            raise Unsupported("a library routine")
        if instruction.op != "call" or signature.variadic or instruction.site.bundles:
            raise Unsupported("a variadic call or an invoke")
        if "noreturn" in signature.attributes or id(instruction) in program.last_calls:
            raise Unsupported("a call that does not return")
        layout = MachineSignature.of(abi_signature(signature, program.module), self.convention_of).layout
        [callee], given = self.value(instruction.operands[0]), list[tuple[Lane, Type]]()
        self.undefined_if(callee.poison)
        for (value, own), lanes in zip(signature.parameters, self.operands(instruction.arguments)):
            given += zip(promises.hold_to(self, promises.read_promises(own), lanes, value.type), scalars(value.type))
        arguments = [
            (place, lane, type_)
            if place.width == type_.bits
            else (place, Lane(place.extend(lane.bits), lane.poison), integer(place.width))
            for place, (lane, type_) in zip(layout.arguments, given, strict=True)
        ]
        byte = self.unknown.load(self.watched, 1)
        number, returned = self.unknown.call(self.guard)
        self.visits.append(Visit(self.guard, number, callee.bits, arguments, byte))
        result = [Lane(returned.read(place)) for place in layout.results]
        if whole := layout.extended_result:  # the callee keeps to the convention
            self.undefined_if(returned.read(whole).ne(whole.extend(result[0].bits)))
        return promises.hold_to(self, promises.read_promises(signature.return_attributes), result, instruction.type)
