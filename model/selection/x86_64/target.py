"""`X86TargetLowering`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.target import AddressMode, TargetLowering
from iseldiff.model.selection.dag.types import ValueType
from iseldiff.model.selection.rules.numbers import fits_signed, is_subset, mask
from iseldiff.model.selection.x86_64.extensions import has_vector_operation

MODERN_TUNING = "generic tuning"  # without a named CPU, LLVM tunes as for a Pentium
NEAR = 16 << 20  # in the small code model, a symbol plus less than this still fits a displacement
_WITHOUT_INSTRUCTION = ("round", "lround", "fptosi.sat", "fptoui.sat", "minimum", "maximum", "minimumnum", "maximumnum")


class X86TargetLowering(TargetLowering):
    legal_widths = (8, 16, 32, 64)
    shift_count_bits = 8
    comparison_bits = 8
    has_select_cc = False
    has_rotate_left = True
    has_bit_test = True
    plain_logic = ("and", "or", "xor")
    is_narrowing_profitable = True
    converts_comparisons_to_logic = True
    allows_truncate_for_tail_call = True
    has_funnel_shifts = True
    loads_bools = True
    stores_text_as_immediates = True
    simplifies_under_cmov = True
    expanded_conditions = ("foeq", "fune")
    prefers_signed_conversion = True
    max_stores: ClassVar = {"memcpy": 8, "memmove": 8, "memset": 16}

    @property
    def vector_widths(self) -> tuple[int, ...]:
        return (128, 256, 512) if "avx512f" in self.features else (128, 256) if "avx" in self.features else (128,)

    @property
    def has_and_not(self) -> bool:
        return "bmi" in self.features

    @property
    def can_extract_bytes(self) -> bool:
        return "sse4.1" in self.features

    def is_operation_legal_or_custom(self, op: str, bits: int) -> bool:
        if op == "ctpop":
            return "popcnt" in self.features
        return op != "bitreverse" and bits in ((32, 64) if op == "bswap" else self.legal_widths)

    def has_instruction_for(self, op: str) -> bool:
        if op in ("floor", "ceil", "ftrunc", "rint", "nearbyint", "roundeven"):
            return "sse4.1" in self.features
        return "fma" in self.features if op == "fma" else op not in _WITHOUT_INSTRUCTION

    def has_vector_operation(self, op: str, type_: ValueType, operands: Sequence[Node], value: Any) -> bool:
        return has_vector_operation(self.features, op, type_, operands, value)

    def has_atomic(self, kind: str, operation: str) -> bool:
        updates = ("add", "sub", "and", "or", "xor") if kind == "atomic_update" else ("", "add", "xchg")
        return "exclusive" not in kind and operation in updates

    def is_immediate(self, number: int) -> bool:
        return fits_signed(number, 32)

    def is_legal_addressing_mode(self, mode: AddressMode, bits: int) -> bool:
        if not fits_signed(mode.offset, 32):
            return False
        if mode.has_global and (not mode.global_is_local or mode.offset >= NEAR):
            return False
        if mode.has_global and self.subtarget.is_pic and (mode.offset or mode.scale > 1):
            return False
        return mode.scale in (0, 1, 2, 4, 8) or (mode.scale in (3, 5, 9) and not mode.has_base)

    def is_type_desirable_for_op(self, op: str, bits: int) -> bool:
        """16-bit instructions are longer, and merge into their destination."""
        return bits in (32, 64) or (bits == 16 and op == "setcc") or (bits == 8 and op not in ("mul", "shl"))

    @property
    def is_predictable_select_expensive(self) -> bool:
        return self.features.isdisjoint(("optsize", "minsize"))

    @property
    def bypasses_slow_division(self) -> bool:
        return MODERN_TUNING in self.features

    def should_form_overflow_op(self, name: str, bits: int, is_result_used: bool) -> bool:
        return bits in (1, *self.legal_widths, 128)

    def is_access_fast(self, bits: int, align: int) -> bool:
        return bits < 128 or align >= 16 or not self.features.isdisjoint((MODERN_TUNING, "sse4.2"))

    def is_vector_constant_cheap(self, is_zero: bool, lanes: int) -> bool:
        return is_zero or lanes > 2

    def shrink_demanded_constant(self, node: Node, demanded: int) -> int | None:
        """A mask of 8, 16 or 32 bits is a zero extension, which needs no immediate."""
        number = node.args[1].value
        if node.op != "and" or not number & demanded:
            return None
        needed = (number & demanded).bit_length()
        extension = mask(min(max(8, 1 << (needed - 1).bit_length()), node.bits))
        return extension if is_subset(extension & demanded, number) else None

    def immediate_cost(self, op: str, position: int, number: int) -> int:
        """Beyond 32 bits a constant needs an instruction of its own, unless some trick of selection avoids it."""
        has_trick = position == 1 and (
            (op == "icmp" and number in (mask(32), 1 << 32))
            or (op == "and" and 0 <= number <= mask(32))
            or (op in ("add", "sub") and number == 1 << 31)
        )
        return 0 if has_trick or fits_signed(number, 32) or op in ("udiv", "sdiv", "urem", "srem") else 2

    def jump_condition_merging_cost(self, op: str, predicates: tuple[str, ...]) -> int:
        if predicates == ("eq", "eq"):
            return 3 if op == "and" else 0
        return 2

    def memory_operation_types(self, size: int, align: int, is_memset: bool) -> tuple[str, ...]:
        if not self.is_access_fast(128, align):
            return "i64", "i32", "i16", "i8"
        return (*["v32i8"] * ("avx" in self.features), "v16i8", "i64", "i32", "i16", "i8")
