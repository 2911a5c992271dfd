"""x86-64 with the default CPU: conditional moves, but no BMI."""

from __future__ import annotations

from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.combines import COMBINES, FOLDS
from iseldiff.model.selection.graph import Graph, Node
from iseldiff.model.selection.matcher import RuleSet
from iseldiff.model.selection.vocabulary import fits_signed, is_subset, mask
from iseldiff.model.selection.x86_64 import combines, lowering, selection
from iseldiff.model.selection.x86_64.opcodes import OPCODES, REGISTERS


def _is_desirable(op: str, bits: int) -> bool:
    return bits >= 32 or (bits == 16 and op == "setcc") or (bits == 8 and op not in ("mul", "shl"))


def _choose_constant(g: Graph, node: Node, demanded: int) -> Node | None:
    """A mask of 8, 16 or 32 bits is a zero extension, which needs no immediate."""
    source, constant = node.args
    if node.op != "and" or not constant.value & demanded:
        return None
    needed = (constant.value & demanded).bit_length()
    extension = mask(min(max(8, 1 << (needed - 1).bit_length()), node.bits))
    if extension == constant.value:
        return node
    return g.node("and", node.bits, source, extension) if is_subset(extension & demanded, constant.value) else None


def _hoisting_cost(op: str, position: int, number: int) -> int:
    """Beyond 32 bits a constant needs an instruction of its own, unless some trick of selection avoids it."""
    has_trick = position == 1 and (
        (op == "icmp" and number in (mask(32), 1 << 32))
        or (op == "and" and 0 <= number <= mask(32))
        or (op in ("add", "sub") and number == 1 << 31)
    )
    return 0 if has_trick or fits_signed(number, 32) else 2


BACKEND = Backend(
    legal_widths=(8, 16, 32, 64),
    shift_count_bits=8,
    comparison_bits=8,
    has_select_cc=False,
    has_rotate_left=True,
    plain_logic=("and", "or", "xor"),
    has_bit_test=True,
    has_and_not=False,
    distributes=lambda addend, factor, bits: True,
    prefers_mask=lambda shift, inner_count, outer_count: True,
    shifts_first=lambda shift: len(shift.args[0].users) == 1,
    is_desirable=_is_desirable,
    narrowing_pays=True,
    is_immediate=lambda number: fits_signed(number, 32),
    hoisting_cost=_hoisting_cost,
    choose_constant=_choose_constant,
    inverts_before_shift=lambda survivors, constant: True,
    prepare=lambda instructions: instructions,
    folds=RuleSet(FOLDS),
    combines=RuleSet(COMBINES, combines.RULES),
    lowering=RuleSet(lowering.RULES),
    late_combines=RuleSet(lowering.RULES, COMBINES, combines.RULES),
    selection=RuleSet(selection.RULES),
    registers=REGISTERS,
    opcodes=OPCODES,
    return_instruction="RET 0,",
    drops_needless_moves=False,
)
