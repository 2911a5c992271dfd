"""What the shared rules ask of a target. The names are those of LLVM's `TargetLowering`, as are the defaults."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import ValueType

WIDEST_INTEGER = 128


class Subtarget(NamedTuple):
    features: frozenset[str] = frozenset()  # beyond the default CPU's, with all that they imply; also `minsize`
    is_pic: bool = True
    small_code_model: bool = True


class AddressMode(NamedTuple):
    """global + offset + base + scale * index"""

    has_global: bool = False
    offset: int = 0
    has_base: bool = False
    scale: int = 0
    global_is_local: bool = True


class TargetLowering(ABC):
    legal_widths: ClassVar[tuple[int, ...]]
    shift_count_bits: ClassVar[int]
    comparison_bits: ClassVar[int]  # getSetCCResultType
    has_select_cc: ClassVar[bool]  # and BR_CC
    has_rotate_left: ClassVar[bool]
    has_bit_test: ClassVar[bool]
    plain_logic: ClassVar[tuple[str, ...]]  # the bitwise operations that are Legal, and not Custom
    is_narrowing_profitable: ClassVar[bool]
    shrinks_constants_last: ClassVar[bool] = False  # whether `shrink_demanded_constant` waits, and then is final
    minimum_jump_table_entries: ClassVar[int] = 4
    max_stores: ClassVar[Mapping[str, int]]  # for `memcpy`, `memmove` and `memset`
    max_glued_stores_per_memcpy: ClassVar[int] = 0
    has_extract_bits_instruction: ClassVar[bool] = False
    splits_large_offsets: ClassVar[bool] = False  # shouldConsiderGEPOffsetSplit
    allows_truncate_for_tail_call: ClassVar[bool] = False
    simplifies_cfg: ClassVar[bool] = False  # whether its pipeline runs SimplifyCFG again
    has_funnel_shifts: ClassVar[bool] = False
    converts_comparisons_to_logic: ClassVar[bool] = False  # convertSetCCLogicToBitwiseLogic
    is_load_extension_free: ClassVar[bool] = False  # isZExtFree, for a narrow load that other blocks read
    loads_bools: ClassVar[bool] = False  # whether a load of an `i1` that extends with zeros is legal
    expanded_conditions: ClassVar[tuple[str, ...]] = ()  # that take two tests
    simplifies_under_cmov: ClassVar[bool] = False  # SimplifyDemandedBitsForTargetNode
    stores_text_as_immediates: ClassVar[bool] = False  # shouldConvertConstantLoadToIntImm
    has_truncating_stores: ClassVar[bool] = False
    promotes_short_vectors: ClassVar[bool] = False  # whether their lanes grow to fill a register, or more are added
    prefers_signed_conversion: ClassVar[bool] = False  # for `uitofp nneg`

    def __init__(self, subtarget: Subtarget) -> None:
        self.subtarget, self.features = subtarget, subtarget.features

    @cached_property
    def legal_width(self) -> dict[int, int]:
        """For each width, the one that it is promoted to."""
        widths = (*self.legal_widths, WIDEST_INTEGER)
        return {bits: min(width for width in widths if width >= bits) for bits in range(1, WIDEST_INTEGER + 1)}

    def is_type_legal(self, type_: ValueType) -> bool:
        if type_.lanes:
            return type_.bits in self.vector_widths and type_.lanes > 1 and type_.lane.bits in (8, 16, 32, 64)
        return type_.is_float or type_.bits in self.legal_widths

    @property
    @abstractmethod
    def vector_widths(self) -> tuple[int, ...]: ...

    @property
    @abstractmethod
    def has_and_not(self) -> bool: ...

    @abstractmethod
    def is_operation_legal_or_custom(self, op: str, bits: int) -> bool:
        """For the integer operations that a combine would make only if so."""

    @abstractmethod
    def is_immediate(self, number: int) -> bool:
        """isLegalAddImmediate and isLegalICmpImmediate"""

    @abstractmethod
    def is_legal_addressing_mode(self, mode: AddressMode, bits: int) -> bool: ...

    def is_type_desirable_for_op(self, op: str, bits: int) -> bool:
        return bits in self.legal_widths

    def is_mul_add_with_const_profitable(self, addend: int, factor: int, bits: int) -> bool:
        return True

    def should_fold_constant_shift_pair_to_mask(self, outer: Node, inner_count: int, outer_count: int) -> bool:
        return True

    def is_desirable_to_commute_with_shift(self, shift: Node) -> bool:
        return len(shift.args[0].users) == 1

    def is_desirable_to_commute_xor_with_shift(self, surviving_bits: int, constant: int) -> bool:
        return True

    def should_reduce_load_width(self, load: Node, op: str, bits: int) -> bool:
        return True

    @property
    def is_predictable_select_expensive(self) -> bool:
        return False

    @property
    def bypasses_slow_division(self) -> bool:
        return False

    def is_mask_and_cmp0_folding_beneficial(self, constant: int | None) -> bool:
        return True

    @abstractmethod
    def should_form_overflow_op(self, name: str, bits: int, is_result_used: bool) -> bool: ...

    def is_access_fast(self, bits: int, align: int) -> bool:
        """allowsMisalignedMemoryAccesses"""
        return True

    def is_vector_constant_cheap(self, is_zero: bool, lanes: int) -> bool:
        """storeOfVectorConstantIsCheap"""
        return is_zero

    @property
    def is_int_div_cheap(self) -> bool:
        return "minsize" in self.features

    @property
    def allows_implicit_float(self) -> bool:
        """Whether vector registers may serve where the IR has only integers and memory."""
        return "noimplicitfloat" not in self.features

    @property
    def can_extract_bytes(self) -> bool:
        """Whether one instruction takes any byte out of a vector."""
        return True

    def has_own_remainder_by(self, divisor: int, bits: int) -> bool:
        """BuildSREMPow2"""
        return False

    @abstractmethod
    def shrink_demanded_constant(self, node: Node, demanded: int) -> int | None:
        """A better constant for a bitwise node of which only some bits matter."""

    @abstractmethod
    def immediate_cost(self, op: str, position: int, number: int) -> int:
        """getIntImmCostInst, for a signed constant as an IR operation's nth operand; 0 if it is not worth hoisting."""

    def jump_condition_merging_cost(self, op: str, predicates: tuple[str, ...]) -> int:
        """What the second of two conditions may cost, to be computed in any case and not branched around."""
        return 0

    @abstractmethod
    def memory_operation_types(self, size: int, align: int, is_memset: bool) -> tuple[str, ...]:
        """getOptimalMemOpType, and the narrower types that finish the job."""

    @abstractmethod
    def has_vector_operation(self, op: str, type_: ValueType, operands: Sequence[Node], value: Any) -> bool:
        """On legal types: whether it is selected or lowered, and need not be done lane by lane."""

    @abstractmethod
    def has_atomic(self, kind: str, operation: str) -> bool:
        """Whether `AtomicExpand` leaves it for the selector."""

    def has_instruction_for(self, op: str) -> bool:
        """For the float operations that otherwise are library calls."""
        return True
