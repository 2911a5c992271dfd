"""All that the model knows about one target."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from iseldiff.model.ir.function import Instruction
from iseldiff.model.selection.graph import Graph, Node
from iseldiff.model.selection.matcher import RuleSet
from iseldiff.model.selection.opcodes import OpcodeTable


@dataclass(frozen=True)
class Registers:
    arguments: Mapping[int, Sequence[str]]  # by width
    results: Mapping[int, str]
    flags: str
    classes: Mapping[str, frozenset[str]]  # each as the groups of registers that it contains
    class_of_width: Mapping[int, str]
    class_of_argument: Mapping[int, str]
    subregister_bits: Mapping[str, int]
    class_with_subregister: Mapping[tuple[int, str], str]  # where not every register of the width has it

    @cached_property
    def common_class(self) -> dict[tuple[str, str], str]:
        """For two classes, the class of just the registers that are in both, if there is one."""
        names = {members: name for name, members in self.classes.items()}
        return {
            (first, second): names[common]
            for first in self.classes
            for second in self.classes
            if (common := self.classes[first] & self.classes[second]) in names
        }

    @cached_property
    def width_of_class(self) -> dict[str, int]:
        return {
            name: bits
            for name, members in self.classes.items()
            for bits, widest in self.class_of_width.items()
            if members <= self.classes[widest]
        }


@dataclass(frozen=True)
class Backend:
    # What the machine has
    registers: Registers
    opcodes: OpcodeTable
    return_instruction: str  # up to the register of the result
    legal_widths: tuple[int, ...]
    shift_count_bits: int
    comparison_bits: int  # of a setcc's result, once types are legal
    has_select_cc: bool
    has_rotate_left: bool
    has_bit_test: bool
    has_and_not: bool
    plain_logic: tuple[str, ...]  # the bitwise operations that the target does not lower in its own way

    # What the shared combines ask of it
    is_immediate: Callable[[int], bool]  # for an addition or a comparison
    is_desirable: Callable[[str, int], bool]  # whether an operation is good at a width
    narrowing_pays: bool  # whether a shift or a mask is better done narrower, where it can be
    distributes: Callable[[int, int, int], bool]  # whether (x + a) * b is better multiplied out, at a width
    prefers_mask: Callable[[Node, int, int], bool]  # to a pair of opposite shifts, given the outer one and both counts
    shifts_first: Callable[[Node], bool]  # whether this shift should move inside its operand
    inverts_before_shift: Callable[[int, int], bool]  # given the bits that survive the shift, and the xor's constant
    choose_constant: Callable[[Graph, Node, int], Node | None]  # for a bitwise node of which only some bits matter
    hoisting_cost: Callable[[str, int, int], int]  # of a signed constant as an operation's nth operand; 0 if cheap

    # Its stages
    prepare: Callable[[tuple[Instruction, ...]], tuple[Instruction, ...]]  # its own changes to the IR
    folds: RuleSet  # applied as a node is made
    combines: RuleSet
    lowering: RuleSet
    late_combines: RuleSet  # these lower whatever they have made
    selection: RuleSet
    drops_needless_moves: bool  # whether a later pass deletes a zeroing move behind a real instruction

    @cached_property
    def legal_width(self) -> dict[int, int]:
        """For each width, that of the narrowest register that holds it."""
        return {bits: min(width for width in self.legal_widths if width >= bits) for bits in range(65)}
