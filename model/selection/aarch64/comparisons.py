"""The instructions that set the flags for a comparison, or for several that `and` and `or` join."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.selection.aarch64.immediates import is_arithmetic, move_count
from iseldiff.model.selection.aarch64.operands import extension_of
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules.conditions import inverse, swapped
from iseldiff.model.selection.rules.numbers import mask, signed
from iseldiff.model.selection.rules.vocabulary import constant_count, is_number

# After FCMP. `fone` and `fueq` each need two conditions.
FLOAT_CONDITIONS = {"foeq": "eq", "fogt": "sgt", "foge": "sge", "folt": "minus", "fole": "ule", "ford": "no_overflow"}
FLOAT_CONDITIONS |= {inverse(name): inverse(code) for name, code in FLOAT_CONDITIONS.items()}
# The flags that make a condition hold, for when a conditional comparison does not compare. The others need none.
NZCV = {"eq": 4, "uge": 2, "minus": 8, "overflow": 1, "ugt": 2, "slt": 8, "sle": 4}
_MAX_DEPTH = 6  # of a tree of conditions
_NEXT_BOUND = {"lt": ("le", -1), "ge": ("gt", -1), "le": ("lt", 1), "gt": ("ge", 1)}


def compare(g: Graph, op: str, condition: str, left: Node, right: Node, then: Node, otherwise: Node) -> Node:
    """The conditional operation, on the flags of the comparison."""
    condition, flags = flags_for(g, condition, left, right)
    return g.op(op, then, otherwise, flags, value=condition)


def flags_for(g: Graph, condition: str, left: Node, right: Node) -> tuple[str, Node]:
    """getAArch64Cmp: the flags of the best instructions for a comparison, and the condition to read from them."""
    bits = left.bits
    if condition in ("eq", "ne") and right.op == "const" and right.value <= 1:
        if left.op == "overflowed":
            holds, flags = overflow_flags(g, left.args[0])
            return holds if (condition == "eq") == right.value else inverse(holds), flags
        if left.op in ("and", "or") and _shape(left, False, 0):
            holds, flags = _conjunction(g, left, False, None)
            return holds if (condition == "eq") == right.value else inverse(holds), flags
    if right.op == "const" and condition not in ("eq", "ne"):
        condition, right = _better_bound(g, condition, left, right)
    elif right.op == "const" and (left.op, left.value, len(left.users)) == ("zload", 16, 1):
        number = signed(right.value, 16)
        if right.value >> 16 == 0 and number < 0 and is_arithmetic(number):  # as a signed word it is an immediate
            left, right = g.node("sext_inreg", bits, left, value=16), g.constant(bits, number)
    if not (right.op == "const" and is_arithmetic(signed(right.value, bits))):
        savings = [
            _saved_by_folding(side.args[1]) + 1 if _adds_instead(side, condition) else _saved_by_folding(side)
            for side in (left, right)
        ]
        if savings[0] > savings[1]:
            condition, left, right = swapped(condition), right, left
    return _comparison(g, condition, left, right)


def _comparison(g: Graph, condition: str, left: Node, right: Node) -> tuple[str, Node]:
    """emitComparison"""
    bits = left.bits
    if _adds_instead(right, condition):
        operation = g.node("add_flags", bits, left, right.args[1])
    elif _adds_instead(left, condition):
        operation = g.node("add_flags", bits, left.args[1], right)
    elif is_number(right, 0) and condition[0] != "u" and left.op in ("and", "and_flags"):
        operation = g.node("and_flags", bits, *left.args)
    else:
        operation = g.node("sub_flags", bits, left, right)
    if is_number(right, 0):
        condition = {"slt": "minus", "sge": "plus"}.get(condition, condition)
    return condition, g.op("flags", operation)


def _better_bound(g: Graph, condition: str, left: Node, right: Node) -> tuple[str, Node]:
    """x < c is x <= c - 1, and so on: take whichever constant is the cheaper."""
    bits, (relation, step) = left.bits, _NEXT_BOUND[condition[1:]]
    old, new = signed(right.value, bits), signed(right.value + step, bits)
    if condition[0] == "s" and new == 0 and left.op == "and" and len(left.users) == 1:  # for ANDS
        return "s" + relation, g.constant(bits, 0)
    wraps = new != old + step if condition[0] == "s" else new & mask(bits) != right.value + step
    if not wraps and not is_arithmetic(old) and (is_arithmetic(new) or move_count(new, 32) < move_count(old, 32)):
        return condition[0] + relation, g.constant(bits, new)
    return condition, right


def _adds_instead(node: Node, condition: str) -> bool:
    """Comparing with -y is adding y, as long as the flags that are read come out the same."""
    return condition in ("eq", "ne") and node.op == "sub" and is_number(node.args[0], 0)


def _saved_by_folding(node: Node) -> int:
    """How many instructions the node would save as the second operand, which can be extended and shifted."""

    def is_extension(each: Node) -> bool:
        return each.op == "sext_inreg" or (each.op == "and" and extension_of(each) is not None)

    if len(node.users) != 1:
        return 0
    if count := constant_count(node, "shl", "lshr", "ashr"):
        return 2 if count <= 4 and is_extension(node.args[0]) else 1
    return int(is_extension(node))


def checked_result(g: Graph, checked: Node) -> Node:
    """getAArch64XALUOOp: the value of an operation that may overflow."""
    op, (left, right) = checked.op, checked.args
    if "mul" not in op:
        return g.op(f"{op[1:4]}_flags", left, right)
    return g.node("trunc", checked.bits, _long_product(g, checked))


def _long_product(g: Graph, checked: Node) -> Node:
    return g.op("mul", *(g.node("sext" if checked.op == "smulo" else "zext", 64, each) for each in checked.args))


def overflow_flags(g: Graph, checked: Node) -> tuple[str, Node]:
    op, (left, right) = checked.op, checked.args
    if "mul" not in op:
        return {"uaddo": "carry", "usubo": "ult"}.get(op, "overflow"), g.op("flags", checked_result(g, checked))
    product = _long_product(g, checked)
    if checked.bits == 32 and op == "umulo":
        test = g.op("and_flags", product, mask(32) << 32)
    elif checked.bits == 32:
        test = g.op("sub_flags", product, g.node("sext", 64, checked_result(g, checked)))
    elif op == "umulo":
        test = g.node("sub_flags", 64, 0, g.op("mulhu", left, right))
    else:
        test = g.op("sub_flags", g.op("mulhs", left, right), g.op("ashr", product, 63))
    return "ne", g.op("flags", test)


class _Shape(NamedTuple):
    can_negate: bool  # by inverting its comparisons
    must_be_first: bool


def _shape(node: Node, will_negate: bool, depth: int) -> _Shape | None:
    """canEmitConjunction. A conditional comparison can only join with `and`, so an `or` is negated twice."""
    if len(node.users) != 1:
        return None
    if node.op == "setcc" or (node.op == "fsetcc" and node.value in FLOAT_CONDITIONS):
        return _Shape(True, False)
    if node.op not in ("and", "or") or depth > _MAX_DEPTH:
        return None
    left, right = (_shape(arg, node.op == "or", depth + 1) for arg in node.args)
    if not left or not right or (left.must_be_first and right.must_be_first):
        return None
    if node.op == "and":
        return _Shape(False, left.must_be_first or right.must_be_first)
    can_negate = will_negate and left.can_negate and right.can_negate
    return _Shape(can_negate, not can_negate) if left.can_negate or right.can_negate else None


def _conjunction(g: Graph, node: Node, negate: bool, before: tuple[str, Node] | None) -> tuple[str, Node]:
    """emitConjunctionRec: the condition holds if `before` does, and then the node or its negation."""
    if node.op in ("setcc", "fsetcc"):
        condition = inverse(node.value) if negate else node.value
        condition = FLOAT_CONDITIONS.get(condition, condition)
        if before:
            return condition, _conditional(g, *before, inverse(condition), *node.args)
        return (condition, g.op("fcmp", *node.args)) if node.op == "fsetcc" else _comparison(g, condition, *node.args)
    is_or = node.op == "or"
    (last, last_shape), (first, first_shape) = (
        (arg, _shape(arg, is_or, 0) or _Shape(False, False)) for arg in node.args
    )
    if last_shape.must_be_first or (is_or and not last_shape.can_negate):
        first, first_shape, last = last, last_shape, first
    condition, flags = _conjunction(g, first, is_or and first_shape.can_negate, before)
    if is_or and not first_shape.can_negate:
        condition = inverse(condition)
    condition, flags = _conjunction(g, last, is_or, (condition, flags))
    return inverse(condition) if is_or and not negate else condition, flags


def _conditional(g: Graph, when: str, flags: Node, otherwise: str, left: Node, right: Node) -> Node:
    """emitConditionalComparison"""
    op = "fccmp" if left.type.is_float else "ccmp"
    if right.op == "const" and -32 < signed(right.value, right.bits) < 0:
        op, right = "ccmn", g.constant(right.bits, -right.value)
    elif _adds_instead(right, otherwise):
        op, right = "ccmn", right.args[1]
    return g.op(op, left, right, flags, value=(when, otherwise))


def join_conditions(g: Graph, logic: Node, first: str, flags: Node, second: str, left: Node, right: Node) -> Node:
    """Each operand of the logic is 1 unless its condition holds."""
    when, otherwise = (inverse(first), second) if logic.op == "and" else (first, inverse(second))
    return g.node("cmov", logic.type, 0, 1, _conditional(g, when, flags, otherwise, left, right), value=second)
