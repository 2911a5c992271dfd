"""Float operations for the opcodes and for the prover. On numbers they are the IR's own.

The solver is told exactly how floats compare and how they become integers. Of arithmetic it knows only that equal
operands give equal results, that sums and products commute, and that to subtract is to add the negation.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from iseldiff.model.bits import Bits, any_of, concatenate, opaque, select
from iseldiff.model.ir.float_classes import is_nan, is_zero, magnitude
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.function import Function, Instruction, Local
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.ir.operations import OPERATIONS
from iseldiff.model.ir.operations.base import Environment
from iseldiff.model.ir.types import DOUBLE, FLOAT, I1, VOID, Type, integer

FLOATS = {32: FLOAT, 64: DOUBLE}

_ARITHMETIC = ("fadd", "fsub", "fmul", "fdiv", "fma", "sqrt", "fpext", "fptrunc")
_TO_WHOLE = ("floor", "ceil", "ftrunc", "rint", "nearbyint", "round", "roundeven")
_TO_INTEGER = ("fptosi", "fptoui", "fptosi.sat", "fptoui.sat")
FOR_THE_SOLVER = frozenset((*_ARITHMETIC, *_TO_WHOLE, *_TO_INTEGER, "sitofp", "uitofp", "fcmp"))

_RELATIONS = {"eq": "=", "gt": ">", "ge": ">=", "lt": "<", "le": "<=", "ne": "<>", "rd": "<=>", "no": ""}


class _Strict:
    """Stands for the interpreter, in a function whose attributes loosen nothing."""

    function = Function("", (), VOID, ())


def operate(op: str, result: Type, source: Type, operands: Sequence[Bits], predicate: str = "") -> Lane:
    """For one lane."""
    if op in FOR_THE_SOLVER and any(each.symbolic for each in operands):
        return for_the_solver(op, result, source, operands, predicate)
    instruction = Instruction(op, Local(result, ""), (Local(source, ""),) * len(operands), predicate=predicate)
    meaning = OPERATIONS[op].meaning
    assert meaning
    return meaning(cast(Environment, _Strict), instruction, [[Lane(each)] for each in operands])[0]


def for_the_solver(op: str, result: Type, source: Type, operands: Sequence[Bits], predicate: str = "") -> Lane:
    first, *others = operands
    if op == "fcmp":
        return Lane(_compare(predicate, source, first, others[0]))
    if op in _TO_INTEGER:
        bits, poison = _truncate(source, first, result.bits, signed=op.startswith("fptosi"))
        return Lane(bits) if op.endswith(".sat") else Lane(bits, poison)
    if op in ("sitofp", "uitofp"):  # one function for all widths
        extend = Bits.sext if op == "sitofp" else Bits.zext
        return Lane(opaque(f"integer to {result}", result.bits, extend(first, max(first.width, 64) + 1)))
    if op == "fsub":
        op, others = "fadd", [negated(others[0])]
    name = f"{op} {source} to {result}"
    bits = opaque(name, result.bits, first, *others)
    if op in ("fadd", "fmul", "fma"):  # any function that commutes can be spelt so
        bits |= opaque(name, result.bits, others[0], first, *others[1:])
    return Lane(bits)


def _compare(predicate: str, type_: Type, a: Bits, b: Bits) -> Bits:
    if predicate in ("true", "false"):
        return Bits(1, int(predicate == "true"))
    unordered, equal = is_nan(a, type_) | is_nan(b, type_), a.eq(b) | is_zero(a) & is_zero(b)
    less = select(a.sign & b.sign, b.slt(a), a.slt(b))
    relations = {"=": equal, "<": less & ~equal, ">": ~less & ~equal}
    holds = any_of(relations[each] for each in _RELATIONS[predicate[1:]])
    return holds | unordered if predicate[0] == "u" else holds & ~unordered


def _truncate(type_: Type, a: Bits, width: int, signed: bool) -> tuple[Bits, Bits]:
    """The nearest integer toward zero that is in range, and whether that is not the true one."""
    own, room = format_of(type_), max(width, 64, type_.precision) + 1
    exponent, point = magnitude(a).lshr(own.stored).zext(room) - own.bias, own.precision - 1
    significand = a.trunc(point).zext(room) | 1 << point
    size = select(exponent.slt(point), significand.lshr(-exponent + point), significand << (exponent - point))
    least, greatest = (1 << width - 1, (1 << width - 1) - 1) if signed else (0, (1 << width) - 1)
    limit = select(a.sign, Bits(room, least), Bits(room, greatest))
    outside = ~exponent.slt(min(width, own.bias + 1)) | limit.ult(size)
    size = select(is_nan(a, type_), size.like(0), select(outside, limit, size))
    return select(a.sign, -size, size).trunc(width), outside


def negated(a: Bits) -> Bits:
    return concatenate([magnitude(a), ~a.sign])


def arithmetic(op: str, *operands: Bits) -> Bits:
    type_ = FLOATS[operands[0].width]
    return _quieted(op, operate(op, type_, type_, operands).bits)


def _quieted(op: str, bits: Bits) -> Bits:
    """The IR may pass a signalling NaN on, and a machine does not. Of an opaque result the solver needs no more."""
    if bits.symbolic and op in FOR_THE_SOLVER:
        return bits
    return select(is_nan(bits, FLOATS[bits.width]), bits | format_of(FLOATS[bits.width]).quiet_bit, bits)


def holds(predicate: str, a: Bits, b: Bits) -> Bits:
    return operate("fcmp", I1, FLOATS[a.width], (a, b), predicate).bits


def resized(a: Bits, width: int) -> Bits:
    op = "fpext" if width > a.width else "fptrunc"
    return _quieted(op, operate(op, FLOATS[width], FLOATS[a.width], [a]).bits)


def from_integer(a: Bits, width: int, signed: bool = True) -> Bits:
    return operate("sitofp" if signed else "uitofp", FLOATS[width], integer(a.width), [a]).bits


def to_integer(a: Bits, width: int, signed: bool = True) -> Lane:
    """Where it does not fit it is poison, with the bits of the nearest integer that does."""
    return operate("fptosi" if signed else "fptoui", integer(width), FLOATS[a.width], [a])
