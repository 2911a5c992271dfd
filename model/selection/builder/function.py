"""What the blocks of a function share while they are selected: `FunctionLoweringInfo`."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from math import prod
from typing import NamedTuple

from iseldiff.model.ir.function import Constant, Function, Instruction, Local, Value
from iseldiff.model.ir.types import allocation_size, is_plain
from iseldiff.model.known_bits import KnownBits
from iseldiff.model.mir.function import FrameObject
from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.builder.aliasing import AliasAnalysis
from iseldiff.model.selection.builder.probabilities import BranchProbabilities
from iseldiff.model.selection.builder.values import register_types, value_types
from iseldiff.model.selection.dag.node import Declined
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.dag.types import TYPES, ValueType
from iseldiff.model.selection.emit.draft import Draft
from iseldiff.model.selection.prepare.uses import Uses, has_any


class LiveOut(NamedTuple):
    """What the block that fills a register knows about it."""

    known: KnownBits
    sign_bits: int


class FunctionInfo:
    def __init__(self, function: Function, backend: Backend, target: TargetLowering) -> None:
        self.function, self.backend, self.target = function, backend, target
        self.uses = Uses(function)
        self.draft = Draft(function.name)
        self.first_blocks = {block.label: self.draft.new_block(block.label) for block in function.blocks}
        self.registers: dict[str, list[int]] = {}  # of the values that cross blocks
        self.upper_halves: set[int] = set()  # of those registers
        self.live_out: dict[int, LiveOut] = {}
        self.frame_indices: dict[str, FrameObject] = {}  # of the allocas
        self.struct_return: int | None = None  # the register that holds the `sret` pointer
        self.va_list: tuple[int, int, FrameObject, FrameObject] | None = None  # what `va_start` stores
        self.fired: list[str] = []
        self.stack_arguments = 0  # in bytes
        self._assign_frame_indices()
        if len(function.blocks) > 1:
            self._assign_registers()

    @cached_property
    def needs_aliasing(self) -> bool:
        """Most small functions only read through their arguments."""
        return bool(self.function.module.globals) or has_any(self.function, "store", "call")

    @cached_property
    def aliasing(self) -> AliasAnalysis:
        return AliasAnalysis(self.function, self.uses)

    @cached_property
    def probabilities(self) -> BranchProbabilities:
        return BranchProbabilities(self.function, self.uses)

    def _assign_frame_indices(self) -> None:
        for alloca in self.function.blocks[0].instructions:
            if alloca.op == "alloca" and alloca.result and is_plain(alloca.element):
                counts = [each.bits for each in alloca.operands if isinstance(each, Constant)]
                if len(counts) == len(alloca.operands):
                    size = max(allocation_size(alloca.element) * prod(counts), 1)
                    self.frame_indices[alloca.result.name] = self.draft.new_stack_object(size, alloca.align)

    def _assign_registers(self) -> None:
        for label, instructions in self.function.blocks:
            for instruction in instructions:
                if (
                    (result := instruction.result)
                    and result.name not in self.frame_indices
                    and self.crosses_blocks(result, label)
                ):
                    with suppress(Declined):  # as is every block that uses it
                        self.registers[result.name] = self.new_registers(result)
                        if instruction.op == "phi":
                            self.first_blocks[label].phis |= {number: [] for number in self.registers[result.name]}

    def crosses_blocks(self, value: Local, label: str) -> bool:
        uses = self.uses
        is_phi = (definition := uses.definition(value)) is not None and definition.op == "phi"
        return any(is_phi or user.op == "phi" or place != label for place, user in uses.placed_users(value))

    def new_registers(self, value: Value) -> list[int]:
        """A vector of an odd size gets as many as LLVM splits it over, so that later numbers agree."""
        types: list[ValueType] = []
        for type_ in value_types(value.type):
            try:
                types += register_types(type_, self.target)
            except Declined:
                types += [TYPES["v2i64"]] * -(-type_.bits // 128)
        numbers = [self.draft.new_register(self.backend.registers.class_of(each)) for each in types]
        self.upper_halves.update(numbers[1:])
        return numbers

    def preferred_extension(self, value: Local) -> str:
        """getPreferredExtendForValue: by sign, if that is what most of its comparisons will want."""
        if not self.uses.definition(value):
            return "anyext"
        signs = [user.predicate[0] for user in self.uses.users(value) if user.op == "icmp"]
        return "sext" if signs.count("s") > signs.count("u") else "anyext"

    def learn_about_phi(self, phi: Instruction) -> None:
        """ComputePHILiveOutRegInfo, for a block whose predecessors have all been selected."""
        numbers = self.registers.get(phi.result.name, []) if phi.result else []
        if len(numbers) != 1 or phi.type.kind != "int" or phi.type.lanes:
            return
        bits, facts = self.target.legal_width[phi.type.bits], []
        for value in phi.operands:
            if isinstance(value, Constant):
                known = KnownBits.constant(bits, value.bits)
                facts.append(LiveOut(known, known.sign_bits))
            elif isinstance(value, Local) and (fact := self.live_out.get(self.registers.get(value.name, [-1])[0])):
                facts.append(fact)
            else:
                return
        known = facts[0].known
        for fact in facts:
            known = known.either(fact.known)
        self.live_out[numbers[0]] = LiveOut(known, min(fact.sign_bits for fact in facts))
