"""`AArch64TargetLowering`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from iseldiff.model.selection.aarch64.immediates import is_arithmetic, logical, logical_agreeing, move_count
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.target import AddressMode, TargetLowering
from iseldiff.model.selection.dag.types import ValueType
from iseldiff.model.selection.rules.numbers import fits_signed, is_mask, is_power, mask, signed
from iseldiff.model.selection.rules.vocabulary import constant_count


class AArch64TargetLowering(TargetLowering):
    legal_widths = (32, 64)
    shift_count_bits = 64
    comparison_bits = 32
    has_select_cc = True
    has_rotate_left = False
    has_bit_test = False
    plain_logic = ("and", "or")
    is_narrowing_profitable = False
    shrinks_constants_last = True
    has_truncating_stores = True
    loads_bools = True
    is_load_extension_free = True
    promotes_short_vectors = True
    max_glued_stores_per_memcpy = 4
    simplifies_cfg = True
    has_extract_bits_instruction = True
    splits_large_offsets = True
    minimum_jump_table_entries = 10
    max_stores: ClassVar = {"memcpy": 16, "memmove": 16, "memset": 32}

    @property
    def vector_widths(self) -> tuple[int, ...]:
        return 64, 128

    @property
    def has_and_not(self) -> bool:
        return True

    def is_operation_legal_or_custom(self, op: str, bits: int) -> bool:
        return bits in self.legal_widths and op != "rotl" and (op != "ctpop" or self.allows_implicit_float)

    def has_vector_operation(self, op: str, type_: ValueType, operands: Sequence[Node], value: Any) -> bool:
        """64-bit lanes have no product, and no lanes a quotient."""
        if op == "across":
            return value == "add" or (value[1:] in ("min", "max") and type_.lane.bits < 64)
        if op in ("sitofp", "uitofp", "fptosi", "fptoui"):
            return operands[0].bits == type_.bits
        return op not in ("vudiv", "vsdiv", "vurem", "vsrem") and (op, type_.lane.bits) != ("vmul", 64)

    def has_atomic(self, kind: str, operation: str) -> bool:
        return kind not in ("atomic_fetch", "atomic_update", "atomic_cmp_swap")

    def is_immediate(self, number: int) -> bool:
        return is_arithmetic(number)

    def is_legal_addressing_mode(self, mode: AddressMode, bits: int) -> bool:
        size, offset, scale = bits // 8 if is_power(bits) else 0, mode.offset, mode.scale
        if not mode.has_base and scale in (1, 2):
            scale -= 1
        elif scale and not mode.has_base:
            return False
        if mode.has_global or (offset and scale):
            return False
        if scale:
            return scale in (1, size)
        return fits_signed(offset, 9) or (size > 0 and 0 < offset < size << 12 and offset % size == 0)

    def is_mul_add_with_const_profitable(self, addend: int, factor: int, bits: int) -> bool:
        """Not if an immediate would turn into a constant that takes several instructions."""
        product = signed(addend * factor, bits)
        if bits > 64 or not is_arithmetic(signed(addend, bits)) or is_arithmetic(product):
            return True
        return move_count(product, self.legal_width[bits]) == 1

    def should_fold_constant_shift_pair_to_mask(self, outer: Node, inner_count: int, outer_count: int) -> bool:
        """Left and then further right is one bitfield extraction."""
        if len(outer.args[0].users) != 1:
            return False
        return outer.op == "shl" or outer.bits not in self.legal_widths or inner_count >= outer_count

    def is_desirable_to_commute_with_shift(self, shift: Node) -> bool:
        """Not into a bitfield extraction."""
        operand = shift.args[0]
        if len(operand.users) != 1:
            return False
        is_masked = operand.op == "and" and operand.args[1].op == "const" and is_mask(operand.args[1].value)
        count = constant_count(operand.args[0], "lshr") if is_masked and shift.bits >= 32 else 0
        return not count or count == constant_count(shift, "shl")

    def is_desirable_to_commute_xor_with_shift(self, surviving_bits: int, constant: int) -> bool:
        return surviving_bits == constant

    def should_reduce_load_width(self, load: Node, op: str, bits: int) -> bool:
        """Not if the address would lose its scaled index, unless that saves an extension."""
        address = load.args[0]
        is_scaled = address.op == "add" and 8 << constant_count(address.args[1], "shl") == load.value > 8
        return op != "load" or not is_scaled or len(address.args[1].users) != 1

    def is_mask_and_cmp0_folding_beneficial(self, constant: int | None) -> bool:
        """For TBZ."""
        return is_power(constant or 0)

    def should_form_overflow_op(self, name: str, bits: int, is_result_used: bool) -> bool:
        return name == "uadd" and bits in (8, 16, *self.legal_widths, 128)

    def has_own_remainder_by(self, divisor: int, bits: int) -> bool:
        return bits in self.legal_widths and is_power(abs(divisor))

    def shrink_demanded_constant(self, node: Node, demanded: int) -> int | None:
        """Use the bits that do not matter to make the constant a logical immediate."""
        number, bits = node.args[1].value, node.bits
        if demanded == mask(bits) or number in (0, mask(bits)) or bits not in self.legal_widths:
            return None
        return logical_agreeing(number, demanded, bits) if logical(number, bits) is None else None

    def immediate_cost(self, op: str, position: int, number: int) -> int:
        count = move_count(number, 64)
        return count if count > 1 else 0

    def memory_operation_types(self, size: int, align: int, is_memset: bool) -> tuple[str, ...]:
        return (*["v16i8"] * (size >= 32 or not is_memset), "i64", "i32", "i16", "i8")
