"""One call of a function, on all the inputs that make it.

Each block runs under a guard that says which inputs have reached it, so a batch may take every branch at once.
"""

from __future__ import annotations

import heapq
import weakref
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile

from iseldiff.model.batch_memory import BatchMemory
from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, any_of
from iseldiff.model.ir import addresses, promises
from iseldiff.model.ir.attributes import pointee_of
from iseldiff.model.ir.function import (
    CALLS,
    Aggregate,
    Block,
    Constant,
    Expression,
    Function,
    Global,
    Instruction,
    Local,
    String,
    Value,
)
from iseldiff.model.ir.lanes import Lane, Lanes, merge, pick, poison
from iseldiff.model.ir.operations import OPERATIONS
from iseldiff.model.ir.operations.float_rules import flags_of, hold_to_flags
from iseldiff.model.ir.run import Run
from iseldiff.model.ir.support import check_block, undef_is_one_choice
from iseldiff.model.ir.types import Type, scalars, store_size

Call = Callable[["Frame", Instruction], Lanes]


@lru_cache(4096)
def _constant(width: int, number: int) -> Lane:
    return Lane(Bits(width, number))


def _without_idle_poison(guard: Bits, lane: Lane) -> Lane:
    """Inputs in other blocks compute nonsense here. If only they have poison, later instructions need not carry it."""
    return Lane(lane.bits) if lane.poison.is_batch and (lane.poison & guard).is_always(0) else lane


def _zero_unless(guard: Bits, lane: Lane) -> Lane:
    return pick(guard, lane, _constant(lane.bits.width, 0)) if lane.bits.is_batch else lane


def _are_the_same(first: Bits, second: Bits) -> bool:
    return first is second or (first.is_batch and second.is_batch and first.data.packed() == second.data.packed())


class Frame:
    def __init__(self, run: Run, function: Function, guard: Bits, call: Call, depth: int = 0) -> None:
        """`call` makes the calls in its body."""
        self.run, self.function, self.guard, self.call, self.depth = run, function, guard, call, depth
        self.memory, self.target = run.memory, run.target
        is_batch = isinstance(run.memory, BatchMemory)
        self.order, self.rank, self.next_turn, self.phis = run.program.order_of(function, is_batch)
        self.weak: Frame = weakref.proxy(self)  # what memory notes of an access, so that the two form no cycle
        self.received: tuple[Function, Sequence[Lanes]] = function, ()
        self.caller = run.memory.site if depth else None  # its frame, and the call
        self.callees: dict[int, list[Frame]] = {}  # by the identity of the call
        self.has_fast_math = bool(flags_of((), function.attributes))
        self.allocas: list[Bits] = []
        self.reading: Type | None = None  # the type of the load that is under way
        self.values: dict[str, Lanes] = {}
        self.reached: dict[str, Bits] = {}  # by label
        self.waiting: dict[int, tuple[Bits, dict[str, Lanes]]] = {}  # by block: who has come, with which phi values
        self.queue = [0]  # the keys of `waiting`, as a heap
        self.result: Lanes | None = None
        self.turns = 0  # how often any input has gone round a loop
        self._running = guard  # the inputs that ran the last block
        self._overwritten: dict[str, Lanes] = {}  # by name: the values that they replaced, which others still have

    @property
    def undefined(self) -> Bits:
        return self.run.undefined

    def undefined_if(self, condition: Bits) -> None:
        if condition is not FALSE:
            condition &= self.guard
            if not condition.is_always(0):
                self.run.undefined |= condition
                self.run.culprits.append((condition, self.memory.site))

    def drop_stopped(self) -> None:
        """Go on without the inputs that are undefined or have ended."""
        stopped = self.run.undefined | self.run.ended
        if stopped is FALSE or self.guard.symbolic or stopped.symbolic:
            return
        if (dropped := self.guard & stopped) is not FALSE:
            self.guard ^= dropped

    def choose(self, width: int) -> Bits:
        self.run.chose = True
        return self.run.choose(width)

    def read(self, address: Bits, type_: Type, guard: Bits) -> tuple[Bits, Bits]:
        self.reading, memory = type_, self.memory
        bits, mask = memory.load(address, store_size(type_), guard)
        self.reading = None
        if bits.width >= 64 and isinstance(memory, BatchMemory) and memory.holds_addresses and type_.kind != "ptr":
            if type_.kind != "int" or type_.bits != 64:
                return bits, mask | addresses.hidden_words(bits)
            self.run.exposed = self.run.exposed or any(map(addresses.holds_an_address, bits.split(64)))
        return bits, mask

    def allocate(self, size: Bits, align: int) -> Bits:
        self.drop_stopped()
        address, full = self.memory.allocate(size, align, self.guard)
        self.undefined_if(full)
        self.allocas.append(address)
        if (own := self.memory.site[1]).op == "alloca" and self.run.program.starts_dead(self.function, own):
            self.memory.set_live(address, self.guard, live=False)
        return address

    def make_opaque(self, address: Bits) -> None:
        for row in self.run.batch.where(self.guard):
            if found := self.run.batch.find(row, address.at(row)):
                found.is_opaque = True

    def copy_of(self, attributes: tuple[str, ...], lanes: Lanes) -> Lane | None:
        """For a `byval` argument: the bytes behind it, with their poison mask."""
        if not attributes or not (pointee := pointee_of(attributes, "byval", self.run.program.module)):
            return None
        if not pointee.size:
            raise Unsupported("an empty argument")
        [(address, is_poison)] = lanes
        outside = ~self.memory.contains(address, pointee.size, self.guard)
        self.undefined_if(is_poison | outside | (address & (pointee.align - 1)).ne(0))
        return Lane(*self.memory.load(address, pointee.size, self.guard))

    def receive(self, signature: Function, arguments: Sequence[Lanes], copies: Sequence[Lane | None]) -> None:
        promises.check_function_attributes((self.function.convention, *self.function.attributes))
        self.received = signature, arguments
        for (value, attributes), lanes, copy in zip(self.function.parameters, arguments, copies):
            if copy and (pointee := pointee_of(attributes, "byval", self.run.program.module)):
                lanes = [Lane(self.allocate(Bits(64, pointee.size), pointee.align))]
                self.memory.store(lanes[0].bits, *copy, self.guard)
            self.values[value.name] = promises.hold_to(self, promises.read_promises(attributes), lanes, value.type)

    def finish(self) -> Lanes:
        """Run the body, and give the result."""
        entered = self.guard
        self.waiting[0] = entered, {}
        while self.waiting:
            index = heapq.heappop(self.queue)
            block, (self.guard, phis) = self.order[index], self.waiting.pop(index)
            if block.label in self.reached and self.guard.symbolic:
                raise Unsupported("loop")
            self.run.step(self.guard, len(block.instructions))
            self.drop_stopped()
            if not self.guard.is_always(0):
                self.reached[block.label] = self.reached.get(block.label, FALSE) | self.guard
                if not _are_the_same(self.guard, self._running):
                    self._merge_values()
                try:
                    self._run_block(block, phis)
                except Unsupported as reason:
                    self.run.leave_out(self.guard, str(reason))
        self._merge_values()
        if self.depth and isinstance(self.memory, BatchMemory):
            for address in self.allocas:
                self.memory.release(address, entered & ~self.run.ended)
        return poison(self.function.returns) if self.result is None else self.result

    def _merge_values(self) -> None:
        """Give the other inputs their values back. It waits until they run, to spare a loop doing it in each turn."""
        for name, old in self._overwritten.items():
            self.values[name] = merge(self._running, self.values[name], old)
        self._running, self._overwritten = self.guard, {}

    def _run_block(self, block: Block, phis: dict[str, Lanes]) -> None:
        if id(block) not in (understood := self.run.program.understood):
            check_block(block)
            understood.add(id(block))
        for instruction in block.instructions:
            name, operation = instruction.result.name if instruction.result else "", OPERATIONS[instruction.op]
            self.memory.site = self.weak, instruction
            if operation.meaning:
                lanes = self.evaluate(instruction, self.operands(instruction.operands))
            elif instruction.op in CALLS:
                lanes = self.call(self, instruction)
                if self.guard.is_always(0):
                    return
            elif name:
                lanes = phis[name]
            else:
                break
            if (instruction.flags or self.has_fast_math) and instruction.type.kind not in ("int", "ptr", "void"):
                lanes = hold_to_flags(self, instruction, self.operands, lanes)
            if instruction.attributes or instruction.metadata:
                lanes = promises.hold_to(self, promises.promises_of(instruction), lanes, instruction.type)
            if name:
                if name in self.values and name not in self._overwritten:
                    self._overwritten[name] = self.values[name]
                self.values[name] = lanes
                if self.run.watch and not self.depth:
                    self.run.watch(name, self.guard, lanes)
        self._leave(block)

    def evaluate(self, instruction: Instruction, operands: list[Lanes]) -> Lanes:
        run, op, operation = self.run, instruction.op, OPERATIONS[instruction.op]
        assert operation.meaning
        if operation.takes == "float" and self.guard.is_batch:  # these are computed once for each distinct row
            operands = [[_zero_unless(self.guard, lane) for lane in operand] for operand in operands]
        lanes = operation.meaning(self, instruction, operands)
        if self.guard.is_batch:
            lanes = [lane if lane.poison is FALSE else _without_idle_poison(self.guard, lane) for lane in lanes]
        if run.exposed or (op in addresses.LOOK_AT_POINTERS and instruction.operands[0].type.kind == "ptr"):
            if op == "ptrtoint" and any(addresses.holds_an_address(lane.bits) for lane in operands[0]):
                run.exposed = bool(run.batch)
            if isinstance(self.memory, BatchMemory):
                return addresses.hide_addresses(self.memory, self.guard, instruction, operands, lanes)
        return lanes

    def _leave(self, block: Block) -> None:
        terminator = block.instructions[-1]
        if terminator.op == "ret":
            self._return(self.value(terminator.operands[0]) if terminator.operands else [])
        elif terminator.op == "unreachable":
            self.undefined_if(TRUE)
        elif terminator.op == "invoke" or not terminator.operands:
            self._follow(block, terminator.labels[0], TRUE)
        else:
            [[subject], *cases] = self.operands(terminator.operands)
            self.undefined_if(subject.poison)
            if terminator.op == "br":
                taken = [subject.bits, ~subject.bits]
            else:
                taken = [subject.bits.eq(case.bits) for [case] in cases]
                taken.insert(0, ~any_of(taken))
            for label, condition in zip(terminator.labels, taken):
                self._follow(block, label, condition)

    def _return(self, lanes: Lanes) -> None:
        function = self.function
        self.undefined_if(TRUE if "noreturn" in function.attributes else FALSE)
        for value, attributes in function.parameters:
            if "returned" in attributes:
                pairs = zip(lanes, self.values[value.name])
                self.undefined_if(any_of(a.bits.ne(b.bits) | (a.poison ^ b.poison) for a, b in pairs))
        lanes = promises.hold_to(self, promises.read_promises(function.return_attributes), lanes, function.returns)
        self.result = lanes if self.result is None else merge(self.guard, lanes, self.result)

    def _follow(self, source: Block, label: str, condition: Bits) -> None:
        guard, index = self.guard & condition, self.rank[label]
        if guard.is_always(0):
            return
        if index <= self.rank[source.label]:
            index, self.turns = self.next_turn[label], self.turns + 1
        if label not in self.phis:
            leading = takewhile(lambda each: each.op == "phi", self.order[index].instructions)
            self.phis[label] = {phi.result.name: dict(zip(phi.labels, phi.operands)) for phi in leading if phi.result}
        phis = {name: self.value(incoming[source.label]) for name, incoming in self.phis[label].items()}
        if index in self.waiting:
            earlier_guard, earlier = self.waiting[index]
            phis = {name: merge(guard, lanes, earlier[name]) for name, lanes in phis.items()}
            guard |= earlier_guard
        else:
            heapq.heappush(self.queue, index)
        self.waiting[index] = guard, phis

    def operands(self, values: Sequence[Value]) -> list[Lanes]:
        return [self.values[each.name] if type(each) is Local else self.value(each) for each in values]

    def value(self, value: Value) -> Lanes:
        if isinstance(value, Local):
            return self.values[value.name]
        if isinstance(value, Constant):
            return [_constant(value.type.bits, value.bits)]
        if isinstance(value, Aggregate):
            return [lane for element in value.elements for lane in self.value(element)]
        if isinstance(value, String):
            return [_constant(8, byte) for byte in value.data]
        if isinstance(value, Global | Expression):
            return self._address(value)
        if value.text == "undef" and self._undef_is_one_choice:
            return [Lane(self.choose(scalar.bits)) for scalar in scalars(value.type)]
        if value.text not in ("poison", "undef") and value.type.text != "metadata":
            raise Unsupported(f"constant {value.text.partition('(')[0].partition(' ')[0]}")
        return poison(value.type) if value.type.kind != "other" else []

    def _address(self, value: Global | Expression) -> Lanes:
        self.memory.use_globals(self.run.program.template_in)
        if isinstance(value, Expression):
            return self.evaluate(value.instruction, self.operands(value.instruction.operands))
        if value.name not in self.run.program.addresses:
            raise Unsupported("a global that is not declared")
        return [Lane(Bits(64, self.run.program.addresses[value.name]))]

    @cached_property
    def _undef_is_one_choice(self) -> bool:
        return not self.depth and undef_is_one_choice(self.function)
