"""The pure routines of libc, libm and the compiler's runtime.

Each meaning serves twice: when the IR calls the routine, and when compiled code does, which it may do unasked.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from itertools import count, product
from typing import NamedTuple

from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, number, select
from iseldiff.model.ir.atomic_routines import ATOMIC_ROUTINES
from iseldiff.model.ir.float_library import ROWS, Row, libm
from iseldiff.model.ir.function import Function, Instruction, Local, Parameter
from iseldiff.model.ir.lanes import Lane, Lanes, pick
from iseldiff.model.ir.operations.base import Environment, Meaning
from iseldiff.model.ir.operations.effects import copying, fill, lengths
from iseldiff.model.ir.operations.pointers import load, store
from iseldiff.model.ir.types import FP128, I1, I8, I32, I64, I128, PTR, VOID, X86_FP80, Type, integer, struct

MAX_SCAN = 512  # bytes; an input with a longer string is left out

Body = Callable[[Environment, list[Lanes]], Lanes]


class Routine(NamedTuple):
    returns: Type
    parameters: tuple[Type, ...]
    body: Body
    op: str = ""  # the operation, if it is just that

    @property
    def signature(self) -> Function:
        return Function("", tuple(Parameter(Local(each, "")) for each in self.parameters), self.returns, ())


def _instruction(op: str, returns: Type, *parameters: Type, **details: object) -> Instruction:
    plain = Instruction(op, Local(returns, ""), tuple(Local(each, "") for each in parameters))
    return plain._replace(**details)  # type: ignore[arg-type]


def _operation(op: str, returns: Type, *parameters: Type) -> Routine:
    instruction = _instruction(op, returns, *parameters)
    return Routine(returns, parameters, lambda machine, operands: machine.evaluate(instruction, operands), op)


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


def _from_row(meaning: str | Meaning, returns: Type, *parameters: Type) -> Routine:
    if not isinstance(meaning, str):
        return _meaning(meaning, returns, *parameters)
    operation = _operation(meaning, returns, *parameters)
    if returns.kind != "struct":
        return operation
    kept = int(meaning != "sincos")  # how many results it returns, and does not store

    def body(machine: Environment, operands: list[Lanes]) -> Lanes:
        results = operation.body(machine, operands[:1])
        for lane, type_, [pointer] in zip(results[kept:], returns.members[kept:], operands[1:]):
            store(machine, pointer, [lane], type_, 1)
        return results[:kept]

    return Routine(returns.members[0] if kept else VOID, (*parameters, *[PTR] * (2 - kept)), body)


def _from_rows(rows: Mapping[str, Row]) -> dict[str, Routine]:
    return {name: _from_row(*row) for name, row in rows.items()}


def _scan(
    machine: Environment, pointers: list[Lanes], limit: Lane | None, stops: Callable[..., Bits]
) -> tuple[Bits, ...]:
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


def _length(machine: Environment, operands: list[Lanes]) -> Lanes:
    return [Lane(_scan(machine, operands[:1], operands[1][0] if operands[1:] else None, lambda byte: byte.eq(0))[0])]


def _comparing(strings: bool) -> Body:
    def body(machine: Environment, operands: list[Lanes]) -> Lanes:
        limit = operands[2][0] if operands[2:] else None
        if limit and not strings:  # all the bytes must be there, since they may be read in any order
            list(lengths(machine, limit, operands[0][0], operands[1][0], writing=False))
        *_, a, b = _scan(machine, operands[:2], limit, lambda a, b: a.ne(b) | (a.eq(0) if strings else FALSE))
        return [Lane(b.ult(a).zext(32) - a.ult(b).zext(32))]

    return body


def _searching(machine: Environment, operands: list[Lanes]) -> Lanes:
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

    def body(machine: Environment, operands: list[Lanes]) -> Lanes:
        *values, pointer = operands
        if kind == "cas":
            exchange = _instruction("cmpxchg", struct(type_, I1), PTR, type_, type_, align=align)
            return machine.evaluate(exchange, [pointer, *values])[:1]
        value = [Lane(~values[0][0].bits)] if kind == "ldclr" else values[0]
        update = _instruction("atomicrmw", type_, PTR, type_, align=align, predicate=_OUTLINED[kind])
        return machine.evaluate(update, [pointer, value])

    def extended(machine: Environment, operands: list[Lanes]) -> Lanes:
        """The real ones clear the rest of the register, and LLVM counts on that."""
        return [lane._replace(bits=lane.bits.zext(returns.bits)) for lane in body(machine, operands)]

    returns = integer(max(type_.bits, 32))
    return Routine(returns, (*[type_] * (2 if kind == "cas" else 1), PTR), extended)


_OUTLINED = {"swp": "xchg", "ldadd": "add", "ldclr": "and", "ldeor": "xor", "ldset": "or", "cas": ""}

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
    **_from_rows(ROWS),
    **{
        f"__{name}ti3": _operation(op, I128, I128, I128)
        for name, op in {"div": "sdiv", "udiv": "udiv", "mod": "srem", "umod": "urem", "mul": "mul"}.items()
    },
    **{f"__{name}ti3": _shift(op) for name, op in {"ashl": "shl", "lshr": "lshr", "ashr": "ashr"}.items()},
    **{name: Routine(*each) for name, each in ATOMIC_ROUTINES.items()},
    **{
        f"__aarch64_{kind}{size}_{order}": _outlined_atomic(kind, integer(8 * size))
        for kind, size, order in product(_OUTLINED, (1, 2, 4, 8, 16), ("relax", "acq", "rel", "acq_rel"))
    },
}
# Those whose names end in `l`, for each type that `long double` is on some target.
LONG_DOUBLE = {each.text: _from_rows(libm(each, "l")) for each in (X86_FP80, FP128)}
# LLVM may compare a known number of bytes in place. Only these comparisons of the result then have a settled answer.
_ZERO_TESTS = {("eq", 0), ("ne", 0)}
SETTLED_TESTS = {
    "bcmp": _ZERO_TESTS,
    "memcmp": _ZERO_TESTS | {("slt", 0), ("sgt", 0), ("slt", 1), ("sgt", -1), ("sle", 0), ("sge", 0)},
}
# A stub could answer anything. But LLVM may fold or expand these, and they have no meaning here.
KNOWN_TO_LLVM = re.compile(r"(remquo|nexttoward)(f|l|f128)?|mempcpy|bzero|__\w+_(chk|finite)")


def routine_for(name: str, signature: Function) -> Routine | None:
    """The one that IR means when it calls this name."""
    first = signature.parameters[0].value.type.text if signature.parameters else ""
    return ROUTINES.get(name) or LONG_DOUBLE.get(first, LONG_DOUBLE[FP128.text]).get(name)
