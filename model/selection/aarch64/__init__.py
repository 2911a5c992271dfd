"""AArch64 with the default CPU."""

from __future__ import annotations

from iseldiff.model.selection.aarch64 import combines, lowering, selection
from iseldiff.model.selection.aarch64.far_loads import share_bases
from iseldiff.model.selection.aarch64.immediates import is_arithmetic, logical, logical_agreeing, move_count
from iseldiff.model.selection.aarch64.opcodes import OPCODES, REGISTERS
from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.combines import COMBINES, FOLDS
from iseldiff.model.selection.graph import Graph, Node
from iseldiff.model.selection.matcher import RuleSet
from iseldiff.model.selection.vocabulary import constant_count, is_mask, mask, signed


def _choose_constant(g: Graph, node: Node, demanded: int) -> Node | None:
    """Use the bits that do not matter to make the constant a logical immediate."""
    (source, constant), bits = node.args, node.bits
    if demanded == mask(bits) or constant.value in (0, mask(bits)) or logical(constant.value, bits) is not None:
        return None
    if not g.late:
        g.unsettle()
        return None
    if (number := logical_agreeing(constant.value, demanded, bits)) is None:
        return None
    if number in (0, mask(bits)):
        return g.node(node.op, bits, source, number)
    return g.node("settled", bits, source, value=(node.op, number))


def _distributes(addend: int, factor: int, bits: int) -> bool:
    """Not if an immediate would turn into a constant that takes several instructions."""
    product = signed(addend * factor, bits)
    return not is_arithmetic(signed(addend, bits)) or is_arithmetic(product) or move_count(product, max(bits, 32)) == 1


def _prefers_mask(shift: Node, inner_count: int, outer_count: int) -> bool:
    """Left and then further right is one bitfield extraction."""
    if len(shift.args[0].users) != 1:
        return False
    return shift.op == "shl" or shift.bits < 32 or inner_count >= outer_count


def _shifts_first(shift: Node) -> bool:
    """Not into a bitfield extraction."""
    operand = shift.args[0]
    if len(operand.users) != 1:
        return False
    is_masked = operand.op == "and" and operand.args[1].op == "const" and is_mask(operand.args[1].value)
    count = constant_count(operand.args[0], "lshr") if is_masked and shift.bits >= 32 else 0
    return not count or count == constant_count(shift, "shl")


def _hoisting_cost(op: str, position: int, number: int) -> int:
    count = move_count(number, 64)
    return count if count > 1 else 0


BACKEND = Backend(
    legal_widths=(32, 64),
    shift_count_bits=64,
    comparison_bits=32,
    has_select_cc=True,
    has_rotate_left=False,
    plain_logic=("and", "or"),
    has_bit_test=False,
    has_and_not=True,
    distributes=_distributes,
    prefers_mask=_prefers_mask,
    shifts_first=_shifts_first,
    is_desirable=lambda op, bits: bits >= 32,
    narrowing_pays=False,
    is_immediate=is_arithmetic,
    hoisting_cost=_hoisting_cost,
    choose_constant=_choose_constant,
    inverts_before_shift=lambda survivors, constant: survivors == constant,
    prepare=share_bases,
    folds=RuleSet(FOLDS),
    combines=RuleSet(COMBINES, combines.RULES),
    lowering=RuleSet(lowering.RULES),
    late_combines=RuleSet(lowering.RULES, COMBINES, combines.RULES),
    selection=RuleSet(selection.RULES),
    registers=REGISTERS,
    opcodes=OPCODES,
    return_instruction="RET_ReallyLR implicit",
    drops_needless_moves=True,
)
