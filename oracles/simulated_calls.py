"""The callees of simulated MIR. Those in the module are interpreted, and the others answer as they did for the IR."""

from __future__ import annotations

from iseldiff.model.address_space import OUTSIDE_FUNCTIONS, zone_of
from iseldiff.model.batch_memory import BatchMemory
from iseldiff.model.bits import FALSE, Bits, Unsupported, batch, select
from iseldiff.model.ir import calls
from iseldiff.model.ir.external import ExternalCall
from iseldiff.model.ir.frame import Frame
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.ir.run import Run
from iseldiff.model.ir.types import scalars
from iseldiff.model.mir.semantics.signature import Carriers, Junk, MachineSignature
from iseldiff.oracles.execution.expectation import Expectation


class SimulatedCalls:
    def __init__(self, expectation: Expectation, memory: BatchMemory, target: str, junk: Junk) -> None:
        self.program, self.memory, self.target, self.junk = expectation.program, memory, target, junk
        recorded = expectation.outcome.calls
        self.awaited = {row: list(reversed(recorded[row])) for row in expectation.rows} if recorded else {}
        if any(each.optional or not each.returns for own in self.awaited.values() for each in own):
            raise Unsupported("a call that may be left out, or does not return")
        if self.awaited and any(each.kind == "heap" for own in expectation.memory.objects for each in own.values()):
            raise Unsupported("an object on the heap")

    def __call__(self, guard: Bits, callee: Bits, passed: Carriers) -> tuple[Carriers, Bits]:
        answers, traps = [], FALSE
        for address in sorted({callee.at(row) for row in self.memory.where(guard)}):
            own, name = guard & callee.eq(address), self.program.names.get(zone_of(address), "")
            entity = self.program.entities[name] if self.program.addresses.get(name) == address else None
            answer: Carriers | None
            if isinstance(entity, Function) and entity.blocks:
                answer, wrong = self._interpret(entity, own, passed)
            elif entity or address in OUTSIDE_FUNCTIONS:
                answer, wrong = self._replay(name or calls.outside_function(address), own, passed)
            else:
                answer, wrong = None, own
            answers += [(own, answer)] if answer else []
            traps |= wrong
        unset = Carriers.holding((), (), self.junk)

        def returned(bank: str, position: int) -> Bits:
            value = unset[bank, position]
            for own, answer in answers:
                value = select(own, answer[bank, position], value)
            return value

        return Carriers(returned), traps

    def _signature(self, function: Function) -> MachineSignature:
        if function.variadic:
            raise Unsupported("a variadic call or an invoke")
        return MachineSignature.of(function, self.target)

    def _answer(self, signature: MachineSignature, result: list[Bits]) -> Carriers:
        whole = signature.layout.extended_result
        return Carriers.holding([whole] if whole else signature.layout.results, result, self.junk)

    def _interpret(self, callee: Function, guard: Bits, passed: Carriers) -> tuple[Carriers, Bits]:
        signature, run = self._signature(callee._replace(module=self.program.module)), Run(self.program, self.memory)
        values = map(passed.read, signature.layout.arguments)
        arguments = [[Lane(next(values).trunc(s.bits)) for s in scalars(each.value.type)] for each in callee.parameters]
        frame = Frame(run, callee, guard, calls.call, 1)
        self.memory.site = frame.weak, callee.blocks[0].instructions[0]
        frame.receive(callee, arguments, [None] * len(arguments))
        result = frame.finish()
        if any(run.outside.calls):
            raise Unsupported("a callee that calls out of the module")
        if run.left_out:
            raise Unsupported(next(iter(run.left_out)))
        return self._answer(signature, [lane.bits for lane in result]), run.undefined

    def _replay(self, name: str, guard: Bits, passed: Carriers) -> tuple[Carriers | None, Bits]:
        rows = self.memory.where(guard)
        made = {row: self.awaited[row].pop() for row in rows if self.awaited.get(row)}
        if not (made := {row: each for row, each in made.items() if each.callee == name}):
            raise Unsupported("a library routine")
        if len({each.signature for each in made.values()}) > 1:
            raise Unsupported("one callee with several signatures")
        signature = self._signature(next(iter(made.values())).signature)
        values = list(map(passed.read, signature.layout.arguments))
        wrong = [row for row in rows if row not in made or not _matches(made[row], [each.at(row) for each in values])]
        for row, each in made.items():
            for address, data in each.writes:
                if found := self.memory.find(row, address):
                    found.write(address - found.start, data)
        result = [
            batch(place.width, [made[row].result[at] if row in made else 0 for row in self.memory.rows])
            for at, place in enumerate(signature.layout.results)
        ]
        return self._answer(signature, result), self.memory.truth(wrong)

    def left_unmade(self) -> list[int]:
        """The inputs on which the IR makes more calls."""
        return [row for row, own in self.awaited.items() if own]


def _matches(call: ExternalCall, numbers: list[int]) -> bool:
    return not any(
        (bits ^ number) % (1 << width) & ~free for (bits, free, width), number in zip(call.arguments, numbers)
    )
