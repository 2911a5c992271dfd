"""The six minima and maxima of floats, and the reductions of float vectors."""

from __future__ import annotations

from iseldiff.model.bits import Bits, select
from iseldiff.model.ir.float_classes import is_nan, is_zero
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.function import Instruction, Local
from iseldiff.model.ir.lanes import Lanes
from iseldiff.model.ir.operations.base import Environment, Meaning, Operation, Shape, Syntax
from iseldiff.model.ir.operations.float_rules import FloatRule, Formula, Types, either_signals, flags_of
from iseldiff.model.ir.operations.floating import alike
from iseldiff.model.ir.operations.signatures import IntrinsicSignature


def _rank(a: Bits) -> Bits:
    """An unsigned number that is ordered as the floats are, with -0 below +0."""
    return select(a.sign, ~a, a | 1 << a.width - 1)


def _extreme(least: bool, passes_over_nan: bool) -> Formula:
    def result(types: Types, a: Bits, b: Bits) -> Bits:
        type_, own = types.source, format_of(types.source)
        a_is_nan, b_is_nan = is_nan(a, type_), is_nan(b, type_)
        first = _rank(a).ult(_rank(b)) if least else _rank(b).ult(_rank(a))
        number = select(b_is_nan | first & ~a_is_nan, a, b)
        may_signal = either_signals(types, a, b)
        nan = select(may_signal, a.like(own.open_nan(quiet=False)), a.like(own.open_nan(quiet=True)))
        return select(a_is_nan & b_is_nan if passes_over_nan else a_is_nan | b_is_nan, nan, number)

    return result


def _extremes(prefix: str) -> list[Operation]:
    passing, spreading = (_extreme(prefix == "min", passes_over_nan) for passes_over_nan in (True, False))
    # LangRef has gone back and forth on the order of the zeros.
    loose = FloatRule(
        passing,
        either_signals,
        lambda _, a, b: is_zero(a) & is_zero(b) & a.ne(b),
    )
    return [
        alike(f"{prefix}num", Syntax.INTRINSIC, 2, loose),
        alike(f"{prefix}imum", Syntax.INTRINSIC, 2, FloatRule(spreading))._replace(since=17),  # x86 had none before
        alike(f"{prefix}imumnum", Syntax.INTRINSIC, 2, FloatRule(passing))._replace(since=20),
    ]


def _folding(op: str) -> Meaning:
    """In order, from the start value if there is one. The flags apply to every step."""

    def meaning(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
        value = Local(instruction.type, "")
        step, total = Instruction(op, value, (value, value), instruction.flags), operands[0][:1]
        for lane in operands[-1]:
            total = machine.evaluate(step, [total, [lane]])
        if op == "fmul" and "reassoc" in flags_of(instruction.flags, machine.function.attributes):
            return [total[0].poisoned(is_zero(total[0].bits))]  # the other factors may overflow first
        return total

    return meaning


def _reduction(name: str, op: str, since: int = 0) -> Operation:
    meaning = _folding(op)
    return Operation(f"vector.reduce.{name}", Syntax.INTRINSIC, Shape.REDUCE, meaning, 1, "float", "float", since=since)


_WITH_START = IntrinsicSignature((2,), lambda v: (v.scalar, v.scalar, v) if v.lanes and v.kind == "float" else None)

OPERATIONS = [
    *_extremes("min"),
    *_extremes("max"),
    *(_reduction(op, op)._replace(shape=Shape.DECLARED, arity=2, signature=_WITH_START) for op in ("fadd", "fmul")),
    *(_reduction(f"f{prefix}", f"{prefix}num") for prefix in ("min", "max")),
    *(_reduction(f"f{op}", op, since=17) for op in ("minimum", "maximum")),
]
