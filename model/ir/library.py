"""The pure routines of libc, libm and the compiler's runtime.

Each meaning serves twice: when the IR calls the routine, and when compiled code does, which it may do unasked.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import count, product
from typing import NamedTuple

from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, number, select
from iseldiff.model.ir.function import Function, Instruction, Local, Parameter
from iseldiff.model.ir.lanes import Lane, Lanes, pick
from iseldiff.model.ir.operations.base import Machine, Meaning, lanewise
from iseldiff.model.ir.operations.effects import copying, fill, lengths
from iseldiff.model.ir.operations.maths import TRANSCENDENTAL, from_libm
from iseldiff.model.ir.operations.pointers import load, store
from iseldiff.model.ir.types import DOUBLE, FLOAT, I1, I8, I32, I64, I128, PTR, VOID, Type, integer, struct

MAX_SCAN = 512  # bytes; an input with a longer string is left out

Body = Callable[[Machine, list[Lanes]], Lanes]


class Routine(NamedTuple):
    returns: Type
    parameters: tuple[Type, ...]
    body: Body

    @property
    def signature(self) -> Function:
        return Function("", tuple(Parameter(Local(each, "")) for each in self.parameters), self.returns, ())


def _instruction(op: str, returns: Type, *parameters: Type, **details: object) -> Instruction:
    plain = Instruction(op, Local(returns, ""), tuple(Local(each, "") for each in parameters))
    return plain._replace(**details)  # type: ignore[arg-type]


def _operation(op: str, returns: Type, *parameters: Type) -> Routine:
    instruction = _instruction(op, returns, *parameters)
    return Routine(returns, parameters, lambda machine, operands: machine.evaluate(instruction, operands))


def _meaning(meaning: Meaning, returns: Type, *parameters: Type) -> Routine:
    instruction = _instruction("call", returns, *parameters)
    return Routine(returns, parameters, lambda machine, operands: meaning(machine, instruction, operands))


def _shift(op: str) -> Routine:
    shift = _operation(op, I128, I128, I128).body
    return Routine(
        I128, (I128, I32), lambda m, operands: shift(m, [operands[0], [Lane(operands[1][0].bits.zext(128))]])
    )


def _moving(meaning: Meaning, second: Type) -> Routine:
    move = _meaning(meaning, PTR, PTR, second, I64)
    return move._replace(body=lambda machine, operands: move.body(machine, operands) or operands[0])


def _sine_and_cosine(type_: Type) -> Routine:
    def body(machine: Machine, operands: list[Lanes]) -> Lanes:
        for op, [pointer] in zip(("sin", "cos"), operands[1:]):
            store(machine, pointer, _operation(op, type_, type_).body(machine, operands[:1]), type_, 1)
        return []

    return Routine(VOID, (type_, PTR, PTR), body)


def _scan(machine: Machine, pointers: list[Lanes], limit: Lane | None, stops: Callable[..., Bits]) -> tuple[Bits, ...]:
    """Walk along strings until `stops` holds of their bytes. Gives the index there, whether it did, and those bytes."""
    outer, index, stopped = machine.guard, Bits(64, 0), FALSE
    found = [Lane(Bits(8, 0))] * len(pointers)
    machine.undefined_if(limit.poison if limit else FALSE)
    for at in count():
        index = select(machine.guard, Bits(64, at), index)
        machine.guard &= ~machine.undefined & (limit.bits.ne(at) if limit else TRUE)
        if machine.guard.symbolic:
            raise Unsupported("a string in the solver")
        if machine.guard.is_always(0) or at == MAX_SCAN:
            break
        read = [load(machine, each._replace(bits=each.bits + at), I8, 1)[0] for [each] in pointers]
        for byte in read:
            machine.undefined_if(byte.poison)
        found = [pick(machine.guard, new, old) for new, old in zip(read, found)]
        stopped |= machine.guard & stops(*(byte.bits for byte in read))
        machine.guard &= ~stopped
    machine.undefined_if(TRUE)
    machine.guard = outer
    return index, stopped, *(byte.bits for byte in found)


def _length(machine: Machine, operands: list[Lanes]) -> Lanes:
    return [Lane(_scan(machine, operands[:1], operands[1][0] if operands[1:] else None, lambda byte: byte.eq(0))[0])]


def _comparing(strings: bool) -> Body:
    def body(machine: Machine, operands: list[Lanes]) -> Lanes:
        limit = operands[2][0] if operands[2:] else None
        if limit and not strings:  # all the bytes must be there, since they may be read in any order
            list(lengths(machine, limit, operands[0][0], operands[1][0], writing=False))
        *_, a, b = _scan(machine, operands[:2], limit, lambda a, b: a.ne(b) | (a.eq(0) if strings else FALSE))
        return [Lane(b.ult(a).zext(32) - a.ult(b).zext(32))]

    return body


def _searching(machine: Machine, operands: list[Lanes]) -> Lanes:
    [start], [wanted], *limit = operands
    sought = wanted.bits.trunc(8)
    machine.undefined_if(wanted.poison)
    index, stopped, byte = _scan(
        machine,
        [[start]],
        limit[0][0] if limit else None,
        lambda byte: byte.eq(sought) | (FALSE if limit else byte.eq(0)),
    )
    return [Lane(select(stopped & byte.eq(sought), start.bits + index, number(64, 0)))]


def _outlined_atomic(kind: str, type_: Type) -> Routine:
    """AArch64 calls these where it is not known whether the CPU has LSE. The pointer comes last."""
    align = type_.bits // 8

    def body(machine: Machine, operands: list[Lanes]) -> Lanes:
        *values, pointer = operands
        if kind == "cas":
            exchange = _instruction("cmpxchg", struct(type_, I1), PTR, type_, type_, align=align)
            return machine.evaluate(exchange, [pointer, *values])[:1]
        value = [Lane(~values[0][0].bits)] if kind == "ldclr" else values[0]
        update = _instruction("atomicrmw", type_, PTR, type_, align=align, predicate=_OUTLINED[kind])
        return machine.evaluate(update, [pointer, value])

    return Routine(type_, (*[type_] * (2 if kind == "cas" else 1), PTR), body)


_OUTLINED = {"swp": "xchg", "ldadd": "add", "ldclr": "and", "ldeor": "xor", "ldset": "or", "cas": ""}
_LIBM_OPERATIONS = {  # by the routine's name: the operation, and how many operands it has
    **{name: (name, 1) for name in ("sqrt", "fabs", "floor", "ceil", "rint", "nearbyint", "round", "roundeven")},
    **{"trunc": ("ftrunc", 1), "fmin": ("minnum", 2), "fmax": ("maxnum", 2), "fmod": ("frem", 2)},
    **{"copysign": ("copysign", 2), "fma": ("fma", 3)},
    **{name: (name, arity) for name, arity in TRANSCENDENTAL.items()},
}
_LIBM_OTHERS = {"cbrt": 1, "expm1": 1, "log1p": 1, "asinh": 1, "acosh": 1, "erf": 1, "erfc": 1, "hypot": 2}


def _for_floats(type_: Type, suffix: str, mode: str) -> dict[str, Routine]:
    return {
        **{name + suffix: _operation(op, type_, *[type_] * n) for name, (op, n) in _LIBM_OPERATIONS.items()},
        **{name + suffix: _meaning(lanewise(from_libm(name)), type_, *[type_] * n) for name, n in _LIBM_OTHERS.items()},
        f"sincos{suffix}": _sine_and_cosine(type_),
        f"__floatti{mode}": _operation("sitofp", type_, I128),
        f"__floatunti{mode}": _operation("uitofp", type_, I128),
        f"__fix{mode}ti": _operation("fptosi", I128, type_),
        f"__fixuns{mode}ti": _operation("fptoui", I128, type_),
    }


ROUTINES: dict[str, Routine] = {
    "memset": _moving(fill, I32),
    "memcpy": _moving(copying(may_overlap=False), PTR),
    "memmove": _moving(copying(may_overlap=True), PTR),
    **dict.fromkeys(("memcmp", "bcmp"), Routine(I32, (PTR, PTR, I64), _comparing(strings=False))),
    "strcmp": Routine(I32, (PTR, PTR), _comparing(strings=True)),
    "strncmp": Routine(I32, (PTR, PTR, I64), _comparing(strings=True)),
    "strlen": Routine(I64, (PTR,), _length),
    "strnlen": Routine(I64, (PTR, I64), _length),
    "strchr": Routine(PTR, (PTR, I32), _searching),
    "memchr": Routine(PTR, (PTR, I32, I64), _searching),
    **_for_floats(FLOAT, "f", "sf"),
    **_for_floats(DOUBLE, "", "df"),
    **{
        f"__{name}ti3": _operation(op, I128, I128, I128)
        for name, op in {"div": "sdiv", "udiv": "udiv", "mod": "srem", "umod": "urem", "mul": "mul"}.items()
    },
    **{f"__{name}ti3": _shift(op) for name, op in {"ashl": "shl", "lshr": "lshr", "ashr": "ashr"}.items()},
    **{
        f"__aarch64_{kind}{size}_{order}": _outlined_atomic(kind, integer(8 * size))
        for kind, size, order in product(_OUTLINED, (1, 2, 4, 8, 16), ("relax", "acq", "rel", "acq_rel"))
    },
}
# Only the sign of their result is settled, and LLVM may compare a known number of bytes in place.
THREE_WAY = ("memcmp", "bcmp")
# A stub could answer anything. But LLVM may fold or expand these, and they have no meaning here.
KNOWN_TO_LLVM = re.compile(
    r"(ldexp|frexp|modf|exp10|l?lrint|l?lround|atanh|[tl]gamma|remainder|remquo|i?logb|scalbl?n|fdim|next(after|toward)"
    r"|f(min|max)imum(_num)?)f?|mempcpy|bzero|__\w+_(chk|finite)"
)
