"""Call a machine function: place its arguments, follow its control flow, and read its result.

As in the IR interpreter, each block runs under a guard that says which inputs have reached it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from iseldiff.model.abi import STACK_SLOTS, Layout, Place, lay_out
from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, concatenate, select
from iseldiff.model.ir.flow import reverse_postorder
from iseldiff.model.ir.function import Function
from iseldiff.model.memory import Memory
from iseldiff.model.mir.function import MachineFunction, Operand
from iseldiff.model.mir.semantics import INSTRUCTION_SETS
from iseldiff.model.mir.semantics.flags import Flags
from iseldiff.model.mir.semantics.generic import as_register
from iseldiff.model.mir.semantics.machine import Location, Machine, insert
from iseldiff.model.targets import TARGETS, CallingConvention

MAX_REPEATED_STEPS = 20_000
# Any addresses would do that the code cannot come by otherwise.
STACK_ARGUMENTS, JUMP_TABLES = 0x7F00_0000_0000, 0x7E00_0000_0000

Junk = Callable[[int], Bits]


class Returned(NamedTuple):
    trapped: Bits
    result: list[Bits]  # one for each scalar


class Signature(NamedTuple):
    """Where a function's arguments and results lie on one target."""

    target: str
    convention: CallingConvention
    layout: Layout

    @staticmethod
    def of(function: Function, target: str) -> Signature:
        convention = TARGETS[target].convention
        if not convention or target not in INSTRUCTION_SETS:
            raise Unsupported(f"target {target}")
        if function.convention:
            raise Unsupported("calling convention")
        layout = lay_out(function, convention)
        if any(
            each.bank == "indirect" or (each.bank == "stack" and each.low + each.width > 64) or each.by_value
            for each in layout.arguments
        ):
            raise Unsupported("signature")
        return Signature(target, convention, layout)

    def read_result(self, machine: Machine) -> list[Bits]:
        names = {"integer": self.convention.integer_results, "vector": self.convention.vector_results}
        return [
            concatenate(map(machine.whole, self.holders(place, names[place.bank]))).field(place.low, place.width)
            for place in self.layout.results
        ]

    def holders(self, place: Place, names: Sequence[str]) -> list[Location]:
        held = names[place.position : place.position + (2 if place.width > 64 else 1)]
        return [INSTRUCTION_SETS[self.target].physical[f"${name}"] for name in held]


def call(
    function: MachineFunction,
    signature: Signature,
    arguments: Sequence[Bits],
    memory: Memory,
    junk: Junk,
    guard: Bits = TRUE,
    cleared: Collection[str] = (),
) -> Returned:
    """Run the inputs for which `guard` holds. Raises `Unsupported` on reaching something that has no meaning here.

    The `SUBREG_TO_REG`s that define the registers in `cleared` are made to clear their upper bits.
    """
    run = _Run(function, signature, memory, junk, cleared)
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


class _Run(Machine):
    def __init__(
        self, function: MachineFunction, signature: Signature, memory: Memory, junk: Junk, cleared: Collection[str]
    ) -> None:
        super().__init__(function, INSTRUCTION_SETS[signature.target])
        self.function, self.signature, self.memory = function, signature, memory
        self.make_junk, self.cleared = junk, cleared
        self.order = reverse_postorder(function)
        self.rank = {block.label: index for index, block in enumerate(self.order)}
        self.next_in_layout = {a.label: b.label for a, b in zip(function.blocks, function.blocks[1:])}
        self.block, self.looping = self.order[0], False
        self.guard, self.trapped = TRUE, FALSE
        self.waiting: dict[int, _Arrival] = {}
        self.slots: dict[int, Bits] = {}  # the stack arguments
        self.result: list[Bits] | None = None

    def pass_arguments(self, arguments: Sequence[Bits]) -> None:
        convention = self.signature.convention
        names = {"integer": convention.integer_arguments, "vector": convention.vector_arguments}
        for place, value in zip(self.signature.layout.arguments, arguments, strict=True):
            if place.bank == "stack":
                self.slots[place.position] = insert(self.junk(64), place.extend(value), 0)
                continue
            holders = self.signature.holders(place, names[place.bank])
            filled = insert(concatenate(map(self.whole, holders)), place.extend(value), place.low)
            for holder, whole in zip(holders, filled.split(filled.width // len(holders))):
                self.assign(holder, whole)

    def run(self, guard: Bits) -> Returned:
        self.waiting[0] = _Arrival(guard, {}, self.flags)
        visited, steps = set(), 0
        while self.waiting:
            index = min(self.waiting)
            self.block, self.looping = self.order[index], index in visited
            self.guard, phis, self.flags = self.waiting.pop(index)
            visited.add(index)
            steps += len(self.block.instructions) * self.looping
            if self.looping and (self.guard.symbolic or steps > MAX_REPEATED_STEPS):
                raise Unsupported("loop")
            for phi, whole in phis.items():
                self.assign(phi, whole)
            self._run_block()
        return Returned(self.trapped, self.signature.read_result(self) if self.result is None else self.result)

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
        phis = {
            self.locate(phi.defs[0]): self.whole(
                self.locate(as_register(phi.operands[phi.operands.index(self.block.label) - 1]))
            )
            for phi in self.order[index].instructions
            if phi.opcode == "PHI"
        }
        arrival = _Arrival(taken, phis, self.flags if self.order[index].live_ins else self.undefined_flags)
        self.waiting[index] = arrival.joined(self.waiting[index]) if index in self.waiting else arrival

    def jump_through_table(self, address: Bits, entry_bytes: int = 4) -> None:
        for index, labels in enumerate(self.function.jump_tables):
            for entry, label in enumerate(labels):
                if label in self.block.successors:
                    self.jump(label, address.eq(self.address_of(f"%jump-table.{index}") + entry_bytes * entry))

    def leave(self) -> None:
        result = self.signature.read_result(self)
        self.result = [select(self.guard, new, old) for new, old in zip(result, self.result or result)]
        self.guard = FALSE

    def address_of(self, symbol: str) -> Bits:
        for each in self.function.frame:
            if each.name == symbol and symbol.startswith("%fixed") and each.offset is not None:
                return Bits(64, STACK_ARGUMENTS + each.offset - self.isa.first_stack_argument)
        if "%jump-table." in symbol:
            return Bits(64, JUMP_TABLES + (int(symbol.rpartition(".")[2]) << 32))
        raise Unsupported("stack object" if symbol.startswith("%stack") else "global or constant pool")

    def load(self, address: Bits, width: int) -> Bits:
        if "jump-table" in self.instruction.memory:
            return address.trunc(width)  # relative to the table
        if type(address.data) is int and 0 <= (offset := address.data - STACK_ARGUMENTS) < 8 * STACK_SLOTS:
            slots = [self.slots.get(offset // 8 + step, self.junk(64)) for step in range(width // 64 + 2)]
            return concatenate(slots).field(8 * (offset % 8), width)
        self.trap_if(~self.memory.contains(address, width // 8))
        return self.memory.load(address, width // 8)[0]

    def store(self, address: Bits, value: Bits) -> None:
        valid = self.memory.contains(address, value.width // 8)
        self.trap_if(~valid)
        self.memory.store(address, value, Bits(value.width, 0), self.guard & valid)
