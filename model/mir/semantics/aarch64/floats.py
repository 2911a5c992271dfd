"""The float opcodes of AArch64, on scalars and on vectors."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from iseldiff.model.bits import FALSE, Bits, concatenate, select
from iseldiff.model.ir.float_classes import is_signalling, magnitude
from iseldiff.model.ir.floats import format_of
from iseldiff.model.mir.semantics import floats
from iseldiff.model.mir.semantics.aarch64.integers import WIDTHS, compare_if, condition_at
from iseldiff.model.mir.semantics.flags import Flags
from iseldiff.model.mir.semantics.lanes import lanewise
from iseldiff.model.mir.semantics.machine import MachineState, Opcodes

FLOAT_OPCODES = Opcodes()
family = FLOAT_OPCODES.family

_VECTORS = "v2f32,v4f32,v2f64"


def _shape(text: str) -> tuple[int, int]:
    """The number of lanes and their width, from `Srr`, `v1i64` or `v4f32`."""
    return (int(text[1]), int(text[3:])) if text[0] == "v" else (1, WIDTHS[text[0]])


def _apply(m: MachineState, shape: str, function: Callable[..., Bits], operands: int) -> None:
    count, width = _shape(shape)
    m.define(lanewise(function, width, *(m.operand(at, count * width) for at in range(operands))))


@family("FMOV{S,D}{0,i}", f"FMOV{{{_VECTORS}}}{{_ns}}")
def _constant(m: MachineState, shape: str, form: str) -> None:
    """The immediate has a sign, three bits of exponent and four of fraction."""
    (count, width), code = _shape(shape), 0 if form == "0" else m.immediate(0)
    value = (-1) ** (code >> 7) * (16 + code % 16) * 2.0 ** ((code >> 4 & 7 ^ 4) - 7) * (form != "0")
    m.define(concatenate([Bits(width, format_of(floats.FLOATS[width]).encode(value))] * count))


def _number_of_two(op: str, a: Bits, b: Bits) -> Bits:
    """It passes over a quiet NaN, but not over one that signals."""
    signals = is_signalling(a, floats.FLOATS[a.width]) | is_signalling(b, floats.FLOATS[a.width])
    return select(signals, floats.arithmetic(op, a, b), floats.arithmetic(f"{op}num", a, b))


_BINARY: dict[str, Callable[[Bits, Bits], Bits]] = {
    **{name: partial(floats.arithmetic, f"f{name.lower()}") for name in ("ADD", "SUB", "MUL", "DIV")},
    **{name: partial(floats.arithmetic, f"{name.lower()}imum") for name in ("MIN", "MAX")},
    **{f"{name}NM": partial(_number_of_two, f"{name.lower()}imum") for name in ("MIN", "MAX")},
    "NMUL": lambda a, b: floats.negated(floats.arithmetic("fmul", a, b)),
}
_TO_WHOLE = {"M": "floor", "P": "ceil", "Z": "ftrunc", "X": "rint", "I": "nearbyint", "A": "round", "N": "roundeven"}
_UNARY: dict[str, Callable[[Bits], Bits]] = {
    "NEG": floats.negated,
    "ABS": lambda a: magnitude(a).zext(a.width),
    "SQRT": partial(floats.arithmetic, "sqrt"),
    **{f"RINT{letter}": partial(floats.arithmetic, op) for letter, op in _TO_WHOLE.items()},
}


@family(f"F{{{','.join(_BINARY)}}}{{Srr,Drr,{_VECTORS}}}")
def _binary(m: MachineState, name: str, shape: str) -> None:
    _apply(m, shape, _BINARY[name], 2)


@family(f"F{{{','.join(_UNARY)}}}{{Sr,Dr,{_VECTORS}}}")
def _unary(m: MachineState, name: str, shape: str) -> None:
    _apply(m, shape, _UNARY[name], 1)


@family("F{,N}M{ADD,SUB}{S,D}rrr")
def _fused(m: MachineState, negates: str, name: str, size: str) -> None:
    a, b, addend = (m.operand(at, WIDTHS[size]) for at in range(3))
    a = floats.negated(a) if bool(negates) == (name == "ADD") else a
    m.define(floats.arithmetic("fma", a, b, floats.negated(addend) if negates else addend))


@family(f"FCM{{EQ,GE,GT}}{{{_VECTORS}}}")
def _compare_lanes(m: MachineState, name: str, shape: str) -> None:
    _apply(m, shape, lambda a, b: floats.holds(f"o{name.lower()}", a, b).sext(a.width), 2)


def _flags(a: Bits, b: Bits) -> Flags:
    predicates = {"zero": "oeq", "carry": "uge", "negative": "olt", "overflow": "uno", "less": "ult"}
    return lambda name: floats.holds(predicates[name], a, b) if name in predicates else FALSE


@family("FCMP{S,D}r{r,i}")
def _compare(m: MachineState, size: str, form: str) -> None:
    a = m.operand(0, WIDTHS[size])
    m.flags = _flags(a, m.operand(1, a.width) if form == "r" else a.like(0))


@family("FCCMP{S,D}rr")
def _conditional_compare(m: MachineState, size: str) -> None:
    compare_if(m, _flags(m.operand(0, WIDTHS[size]), m.operand(1, WIDTHS[size])))


@family("FCSEL{S,D}rrr")
def _select(m: MachineState, size: str) -> None:
    _apply(m, size, partial(select, condition_at(m, 2)), 2)


@family("FCVT{DS,SD}r")
def _resize(m: MachineState, sizes: str) -> None:
    m.define(floats.resized(m.operand(0, WIDTHS[sizes[1]]), WIDTHS[sizes[0]]))


@family("{S,U}CVTFU{W,X}{S,D}ri")
def _from_integer(m: MachineState, sign: str, source: str, size: str) -> None:
    m.define(floats.from_integer(m.operand(0, WIDTHS[source]), WIDTHS[size], sign == "S"))


@family(f"{{S,U}}CVTF{{v1i32,v1i64,{_VECTORS}}}")
def _from_integer_lanes(m: MachineState, sign: str, shape: str) -> None:
    _apply(m, shape, lambda a: floats.from_integer(a, a.width, sign == "S"), 1)


@family("FCVTZ{S,U}U{W,X}{S,D}r")
def _to_integer(m: MachineState, sign: str, size: str, source: str) -> None:
    m.define(floats.to_integer(m.operand(0, WIDTHS[source]), WIDTHS[size], sign == "S").bits)


@family(f"FCVTZ{{S,U}}{{v1i32,v1i64,{_VECTORS}}}")
def _to_integer_lanes(m: MachineState, sign: str, shape: str) -> None:
    _apply(m, shape, lambda a: floats.to_integer(a, a.width, sign == "S").bits, 1)
