"""Call a machine function: place its arguments, follow its control flow, and read its result.

As in the IR interpreter, each block runs under a guard that says which inputs have reached it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from iseldiff.model.address_space import is_made_up
from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, concatenate, select
from iseldiff.model.ir.abi import STACK_SLOTS
from iseldiff.model.ir.flow import reverse_postorder
from iseldiff.model.ir.function import Function
from iseldiff.model.memory import Memory
from iseldiff.model.mir.function import MachineFunction, MachineInstruction, Operand
from iseldiff.model.mir.semantics import INSTRUCTION_SETS
from iseldiff.model.mir.semantics.flags import Flags
from iseldiff.model.mir.semantics.generic import as_register
from iseldiff.model.mir.semantics.machine import Location, MachineState, insert
from iseldiff.model.mir.semantics.signature import WIDTHS, Carriers, Junk, MachineSignature
from iseldiff.model.mir.semantics.symbols import STACK_ARGUMENTS, Symbols

MAX_REPEATED_STEPS = 20_000
STACK_POINTER = STACK_ARGUMENTS - 8 * STACK_SLOTS  # the arguments for callees lie below the function's own

# From the inputs that make a call, its target and what they pass: what it returns, and the inputs on which it traps.
Callees = Callable[[Bits, Bits, Carriers], tuple[Carriers, Bits]]


class Exit(NamedTuple):
    trapped: Bits
    result: list[Bits]  # one for each scalar


@dataclass(frozen=True)
class SelectedCode:
    """Machine IR, with the function that it was selected for."""

    mir: MachineFunction
    function: Function
    target: str

    def __call__(
        self,
        arguments: Sequence[Bits],
        memory: Memory,
        junk: Junk,
        callees: Callees,
        guard: Bits = TRUE,
        cleared: Collection[str] = (),
        goes_round: Callable[[Bits], bool] | None = None,
    ) -> Exit:
        """Run the inputs for which `guard` holds. Raises `Unsupported` on reaching something without a meaning here.

        The `SUBREG_TO_REG`s that define the registers in `cleared` are made to clear their upper bits. For solver
        terms, `goes_round` tells whether any input takes a back edge.
        """
        run = _Run(self, memory, junk, callees, cleared)
        run.goes_round = goes_round
        run.pass_arguments(arguments)
        return run.run(guard)


def repeated(word: Bits) -> Junk:
    """Junk as real calls have it: one 64-bit word, over and over."""
    made: dict[int, Bits] = {}

    def junk(width: int) -> Bits:
        if width not in made:
            made[width] = concatenate([word] * -(-width // 64)).trunc(width)
        return made[width]

    return junk


class _Arrival(NamedTuple):
    """The inputs that wait at a block, and what they bring."""

    guard: Bits
    phis: dict[Location, Bits]
    flags: Flags

    def joined(self, other: _Arrival) -> _Arrival:
        return _Arrival(
            self.guard | other.guard,
            {phi: select(self.guard, value, other.phis[phi]) for phi, value in self.phis.items()},
            lambda name: select(self.guard, self.flags(name), other.flags(name)),
        )


class _Run(MachineState):
    def __init__(
        self, code: SelectedCode, memory: Memory, junk: Junk, callees: Callees, cleared: Collection[str]
    ) -> None:
        self.signature = MachineSignature.of(code.function, code.target)
        super().__init__(function := code.mir, INSTRUCTION_SETS[code.target])
        self.function, self.memory, self.make_junk, self.callees, self.cleared = (
            function,
            memory,
            junk,
            callees,
            cleared,
        )
        self.symbols = Symbols(code.function, function, memory, self.isa.first_stack_argument)
        self.order = reverse_postorder(function)
        self.rank = {block.label: index for index, block in enumerate(self.order)}
        self.next_in_layout = {a.label: b.label for a, b in zip(function.blocks, function.blocks[1:])}
        self.block, self.looping = self.order[0], False
        self.guard, self.trapped = TRUE, FALSE
        self.waiting: dict[int, _Arrival] = {}
        self.slots: dict[int, Bits] = {}  # the words from the stack pointer up
        self.result: list[Bits] | None = None
        self.goes_round: Callable[[Bits], bool] | None = None

    def pass_arguments(self, arguments: Sequence[Bits]) -> None:
        carriers = Carriers.holding(self.signature.layout.arguments, arguments, self.junk)
        registers = self.signature.argument_registers
        for (bank, position), value in carriers.set.items():
            if bank == "stack":
                self.slots[STACK_SLOTS + position] = value
            else:
                self._receive(registers[bank, position], value)
        self.assign(self.isa.physical[self.isa.stack_pointer], Bits(64, STACK_POINTER))

    def _receive(self, register: Location, value: Bits) -> None:
        width = self.isa.bank_widths[register.bank]
        self.values[register.root] = value if value.width == width else insert(self.junk(width), value, 0)

    def run(self, guard: Bits) -> Exit:
        self.waiting[0] = _Arrival(guard, {}, self.flags)
        visited, steps = set(), 0
        while self.waiting:
            index = min(self.waiting)
            self.block, self.looping = self.order[index], index in visited
            self.guard, phis, self.flags = self.waiting.pop(index)
            visited.add(index)
            steps += len(self.block.instructions) * self.looping
            if steps > MAX_REPEATED_STEPS:
                raise Unsupported("loop")
            for phi, whole in phis.items():
                self.assign(phi, whole)
            self._run_block()
        return Exit(self.trapped, self.signature.read_result(self) if self.result is None else self.result)

    def _run_block(self) -> None:
        for instruction in self.block.instructions:
            if instruction.opcode == "SUBREG_TO_REG" and instruction.defs[0].name in self.cleared:
                location, (width, _) = self.locate(instruction.defs[0]), self.isa.subregister(instruction.operands[2])
                self.assign(
                    location, self.read(instruction.operands[1], width).zext(self.isa.bank_widths[location.bank])
                )
            elif instruction.opcode != "PHI":
                self.execute(instruction)
        if (label := self.next_in_layout.get(self.block.label, "")) in self.block.successors:
            self.jump(label)
        self.trap_if(TRUE)  # whatever is left runs off the end

    def assign(self, location: Location, whole: Bits) -> None:
        if self.looping and location.root in self.values:  # some inputs have left the loop, and keep what they had
            whole = select(self.guard, whole, self.values[location.root])
        self.values[location.root] = whole

    def junk(self, width: int) -> Bits:
        return self.make_junk(width)

    def trap_if(self, condition: Bits) -> None:
        self.trapped |= self.guard & condition

    def jump(self, label: Operand, condition: Bits = TRUE) -> None:
        taken, self.guard = self.guard & condition, self.guard & ~condition
        if taken.is_always(0):
            return
        if (index := self.rank.get(str(label))) is None:
            raise Unsupported("jump to a block that is no successor")
        if taken.symbolic and index <= self.rank[self.block.label]:
            if not self.goes_round:
                raise Unsupported("loop")
            if not self.goes_round(taken):
                return
        phis = dict(self._incoming(each) for each in self.order[index].instructions if each.opcode == "PHI")
        arrival = _Arrival(taken, phis, self.flags if self.order[index].live_ins else self.undefined_flags)
        self.waiting[index] = arrival.joined(self.waiting[index]) if index in self.waiting else arrival

    def _incoming(self, phi: MachineInstruction) -> tuple[Location, Bits]:
        """Under GlobalISel the value may come from a register of the other bank."""
        result, source = self.locate(phi.defs[0]), as_register(phi.operands[phi.operands.index(self.block.label) - 1])
        return result, self.whole(self.locate(source)).zext(self.isa.bank_widths[result.bank])

    def jump_through_table(self, address: Bits, entry_bytes: int = 4) -> None:
        for index, labels in enumerate(self.function.jump_tables):
            for entry, label in enumerate(labels):
                if label in self.block.successors:
                    self.jump(label, address.eq(self.address_of(f"%jump-table.{index}") + entry_bytes * entry))

    def leave(self) -> None:
        result = self.signature.read_result(self)
        self.result = [select(self.guard, new, old) for new, old in zip(result, self.result or result)]
        self.guard = FALSE

    def call(self, callee: Bits) -> None:
        """A tail call finds its stack arguments in the place of the function's own."""
        physical, first = self.isa.physical, STACK_SLOTS * ("RETURN" in self.instruction.opcode)
        named = {physical[each.name].root for each in self.instruction.implicit_uses if each.name in physical}
        passed = Carriers(lambda bank, _: self.junk(WIDTHS[bank]))
        passed.set = {("stack", at - first): word for at, word in self.slots.items()}
        for key, register in self.signature.argument_registers.items():
            if register.root in named:
                passed.set[key] = self.whole(register).trunc(WIDTHS[register.bank])
        returned, traps = self.callees(self.guard, callee, passed)
        self.trap_if(traps)
        for key, register in self.signature.result_registers.items():
            self._receive(register, returned[key])
        self.slots = {at: word for at, word in self.slots.items() if at >= STACK_SLOTS}
        self.flags = self.undefined_flags

    def address_of(self, symbol: str) -> Bits:
        return self.symbols.address_of(symbol)

    def _slots_at(self, address: Bits, width: int) -> tuple[range, int, Bits] | None:
        """For an access to stack arguments: their numbers, its first bit among them, and what they hold."""
        if type(address.data) is not int or not 0 <= (offset := address.data - STACK_POINTER) < 16 * STACK_SLOTS:
            return None
        numbers = range(offset // 8, -(-(8 * offset + width) // 64))
        return numbers, 8 * (offset % 8), concatenate(self.slots.get(at, self.junk(64)) for at in numbers)

    def load(self, address: Bits, width: int) -> Bits:
        described = self.instruction.memory
        if "jump-table" in described:
            return address.trunc(width)  # relative to the table
        if slots := self._slots_at(address, width):
            return slots[2].field(slots[1], width)
        is_constant, constant = FALSE, Bits(width, 0)
        if "%ir." not in described and "@" not in described:
            is_constant, constant = self.symbols.read_constant(address, width)
        if is_constant.is_always(1) or "constant-pool" in described:
            if not (self.guard & ~is_constant).is_always(0) and not address.symbolic:
                raise Unsupported("a constant of unknown type")
            self.trap_if(~is_constant)
            return constant
        self.trap_if(~is_constant & ~self._may_touch(address, width))
        return select(is_constant, constant, self.memory.load(address, width // 8)[0])

    def store(self, address: Bits, value: Bits) -> None:
        if slots := self._slots_at(address, value.width):
            numbers, low, before = slots
            self.slots.update(zip(numbers, select(self.guard, insert(before, value, low), before).split(64)))
            return
        valid = self._may_touch(address, value.width)
        self.trap_if(~valid)
        self.memory.store(address, value, Bits(value.width, 0), self.guard & valid)

    def _may_touch(self, address: Bits, width: int) -> Bits:
        valid = self.memory.contains(address, width // 8)
        if address.symbolic or (strays := self.guard & ~valid).symbolic or strays.is_always(0):
            return valid
        # What lies beside an object is the linker's to say, and may be harmless.
        if any(map(is_made_up, address.numbers)):
            raise Unsupported("an access beyond a global or a stack object")
        return valid
