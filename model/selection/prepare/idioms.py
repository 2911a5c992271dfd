"""Groups of instructions that the selector handles better in another form."""

from __future__ import annotations

from iseldiff.model.ir.edits import tidy
from iseldiff.model.ir.function import Constant, Function, Instruction, Value, constant
from iseldiff.model.ir.types import I1, I32, integer, struct
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.prepare.editing import Editor
from iseldiff.model.selection.prepare.uses import has_any

_OVERFLOW_TESTS = ("ult", "ugt", "eq", "ne")
_INFINITIES = {32: 0x7F800000, 64: 0x7FF << 52}
# For a comparison of a magnitude with infinity: the classes that pass, as `llvm.is.fpclass` numbers them.
_CLASSES = {"oeq": 516, "oge": 516, "ueq": 519, "uge": 519, "one": 504, "olt": 504, "une": 507, "ult": 507}
# For a comparison of the number of set bits: what is done with x and x - 1, and how that is compared.
_POWER_TESTS = {
    ("ult", 2): ("and", "eq"),
    ("ugt", 1): ("and", "ne"),
    ("eq", 1): ("xor", "ugt"),
    ("ne", 1): ("xor", "ule"),
}


def widen_switches(function: Function, target: TargetLowering) -> Function:
    """optimizeSwitchType: the value is extended once, and not for each case."""
    editor = Editor(function, "switch")
    for _, body in function.blocks:
        switch = body[-1]
        if switch.op != "switch" or not (value := switch.operands[0]).type.bits < 64:
            continue
        wide = integer(max(target.legal_width[value.type.bits], 32))
        if wide != value.type:
            by_sign = any(each.value == value and "signext" in each.attributes for each in function.parameters)
            extended = editor.insert(switch, "sext" if by_sign else "zext", wide, value)
            cases = [
                constant(wide, each.signed if by_sign else each.bits)
                for each in switch.operands[1:]
                if isinstance(each, Constant)
            ]
            editor.replace(switch, switch._replace(operands=(extended, *cases)))
    return editor.result()


def simplify_tests(function: Function, target: TargetLowering) -> Function:
    """foldFCmpToFPClassTest and unfoldPowerOf2Test: a look at the bits is cheaper than a magnitude or a count."""
    if not has_any(function, "fabs", "ctpop"):
        return function
    editor = Editor(function, "test")
    for test in function.instructions():
        call = editor.definition(test.operands[0], "fabs", "ctpop") if test.op in ("fcmp", "icmp") else None
        if not call or test.type.lanes or not isinstance(bound := test.operands[1], Constant):
            continue
        if call.op == "fabs" and test.predicate in _CLASSES and bound.bits == _INFINITIES.get(bound.type.bits):
            classes = constant(I32, _CLASSES[test.predicate])
            editor.replace(test, Instruction("is.fpclass", test.result, (*call.operands, classes)))
        elif call.op == "ctpop" and editor.has_one_use(call.result):
            new = _POWER_TESTS.get((test.predicate, bound.bits))
            if new and not target.is_operation_legal_or_custom("ctpop", call.type.bits):
                [value], (op, predicate) = call.operands, new
                below = editor.insert(test, "add", value.type, value, constant(value.type, -1))
                sides = editor.insert(test, op, value.type, value, below), constant(value.type, 0)
                editor.replace(
                    test, test._replace(predicate=predicate, operands=sides if op == "and" else (sides[0], below))
                )
    return function if editor.result() is function else tidy(editor.result())


def form_overflow_operations(function: Function, target: TargetLowering) -> Function:
    """combineToUAddWithOverflow and combineToUSubWithOverflow: one instruction gives the result and the comparison."""
    if not has_any(function, "icmp") or not has_any(function, "add", "sub", "xor"):
        return function
    editor = Editor(function, "overflow")
    for label, body in function.blocks:
        for comparison in body:
            if comparison.op != "icmp" or comparison.predicate not in _OVERFLOW_TESTS:
                continue
            if comparison.operands[0].type.kind != "int" or comparison.type.lanes:
                continue
            if not (found := _sum_tested(editor, comparison) or _difference_tested(editor, comparison)):
                continue
            name, math, operands = found
            is_used = any(user is not comparison for user in editor.users(math.result))
            if editor.block_of(math.result or comparison.operands[0]) != label or editor.is_replaced(math):
                continue
            if target.should_form_overflow_op(name, math.type.bits, is_used):
                first = next(each for each in body if each is comparison or (each is math and math.op != "xor"))
                pair = editor.insert(first, f"{name}.with.overflow", struct(math.type, I1), *operands)
                editor.replace(comparison, Instruction("extractvalue", comparison.result, (pair,), indices=(1,)))
                if math.op != "xor":
                    editor.replace(math, Instruction("extractvalue", math.result, (pair,), indices=(0,)))
    return editor.result()


_Found = tuple[str, Instruction, tuple[Value, ...]] | None


def _ordered(comparison: Instruction) -> tuple[Value, ...]:
    """The lesser and the greater operand of a strict unsigned comparison."""
    return {"ult": comparison.operands, "ugt": comparison.operands[::-1]}.get(comparison.predicate, ())


def _sum_tested(editor: Editor, comparison: Instruction) -> _Found:
    (left, right), predicate = comparison.operands, comparison.predicate
    zero, one, ones = (constant(left.type, each) for each in (0, 1, -1))
    if ordered := _ordered(comparison):
        if (total := editor.definition(ordered[0], "add")) and ordered[1] in total.operands:
            return "uadd", total, total.operands
        if (
            (flip := editor.definition(ordered[0], "xor"))
            and flip.operands[1] == ones
            and editor.has_one_use(ordered[0])
        ):
            return "uadd", flip, (flip.operands[0], ordered[1])
    if (predicate, right) == ("eq", zero) and (total := editor.definition(left, "add")) and total.operands[1] == one:
        return "uadd", total, total.operands
    step = {("eq", ones): one, ("ne", zero): ones}.get((predicate, right))
    total = next((user for user in editor.users(left) if user.op == "add" and user.operands == (left, step)), None)
    return ("uadd", total, total.operands) if total else None


def _difference_tested(editor: Editor, comparison: Instruction) -> _Found:
    left, right = comparison.operands
    ordered = _ordered(comparison)
    if right == constant(left.type, 0) and comparison.predicate in ("eq", "ne"):
        ordered = (left, constant(left.type, 1)) if comparison.predicate == "eq" else (right, left)
    if not ordered:
        return None
    lesser, greater = ordered
    for user in editor.users(greater if isinstance(lesser, Constant) else lesser):
        adds_negation = isinstance(greater, Constant) and user.operands == (lesser, constant(left.type, -greater.bits))
        if (user.op == "sub" and user.operands == ordered) or (user.op == "add" and adds_negation):
            return "usub", user, ordered
    return None
