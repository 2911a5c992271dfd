"""Fixed-point multiplication and division. LLVM may round an inexact result up or down."""

from __future__ import annotations

from itertools import product

from iseldiff.model.bits import FALSE, Bits, select
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lane, Lanes
from iseldiff.model.ir.operations.base import Environment, Operation, Shape, Syntax
from iseldiff.model.ir.operations.signatures import IntrinsicSignature, Typing, immediate
from iseldiff.model.ir.types import I32, Type

_WIDEST_DIVISION = 64  # bits; it is done at twice the width, and no library divides more than 128


def _product(a: Bits, b: Bits, scale: int) -> tuple[Bits, Bits]:
    """Rounded down, and whether that has lost anything."""
    exact = a * b
    return exact.ashr(scale), (exact & (1 << scale) - 1).ne(0)


def _quotient(a: Bits, b: Bits, scale: int) -> tuple[Bits, Bits]:
    toward_zero = (a << scale).sdiv(b)
    is_inexact = (toward_zero * b).ne(a << scale)
    return toward_zero - (is_inexact & (a.sign ^ b.sign)).zext(a.width), is_inexact


def _fixed_point(sign: str, op: str, saturates: bool) -> Operation:
    is_signed, divides = sign == "s", op == "div"
    extend = Bits.sext if is_signed else Bits.zext

    def lane(machine: Environment, a: Lane, b: Lane, scale: int) -> Lane:
        width, is_poison = a.bits.width, a.poison | b.poison
        left, right = (extend(each.bits, 2 * width + 2) for each in (a, b))
        down, is_inexact = (_quotient if divides else _product)(left, right, scale)
        rounded = down + (is_inexact & machine.choose(1) if scale or divides else FALSE).zext(down.width)
        least, most = down.like(-is_signed << width - 1), down.like((1 << width - is_signed) - 1)
        may_overflow = down.slt(least) | most.slt(down + is_inexact.zext(down.width))
        if divides:
            machine.undefined_if(b.poison | b.bits.eq(0) | (FALSE if saturates else a.poison | may_overflow))
        if saturates:
            rounded = select(rounded.slt(least), least, select(most.slt(rounded), most, rounded))
        return Lane(rounded.trunc(width), is_poison if saturates else is_poison | may_overflow)

    def meaning(machine: Environment, _: Instruction, operands: list[Lanes]) -> Lanes:
        first, second, [scale] = operands
        return [lane(machine, a, b, scale.bits.at(0)) for a, b in zip(first, second)]

    def typing(type_: Type) -> Typing | None:
        if type_.kind != "int" or type_.bits == 1 or (divides and type_.bits > _WIDEST_DIVISION):
            return None
        return type_, type_, type_, immediate(I32, range(type_.bits + (not is_signed)))

    name = f"{sign}{op}.fix{'.sat' * saturates}"
    return Operation(name, Syntax.INTRINSIC, Shape.DECLARED, meaning, signature=IntrinsicSignature((0,), typing, (2,)))


OPERATIONS = [_fixed_point(*each) for each in product("su", ("mul", "div"), (False, True))]
