"""All that the model knows about one target."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from iseldiff.model.ir.function import Instruction
from iseldiff.model.mir.function import MachineInstruction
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


@dataclass(frozen=True)
class Backend:
    # What the machine has
    registers: Registers
    opcodes: OpcodeTable
    return_instruction: Callable[[str], MachineInstruction]  # given the register of the result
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
    selection: RuleSet
    drops_needless_moves: bool  # whether a later pass deletes a zeroing move behind a real instruction

    def legal_width(self, bits: int) -> int:
        return next(width for width in self.legal_widths if width >= bits)
