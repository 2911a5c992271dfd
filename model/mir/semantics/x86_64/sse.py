"""The floats and vectors of SSE and AVX. Only an opcode with a V clears the rest of its register."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial

from iseldiff.model.bits import FALSE, Bits, concatenate, number, select
from iseldiff.model.mir.semantics import floats
from iseldiff.model.mir.semantics.lanes import BINARY, clamped, interleaved, lanewise
from iseldiff.model.mir.semantics.machine import MachineState, Opcodes, insert
from iseldiff.model.mir.semantics.x86_64.opcodes import address_at, sources

SSE_OPCODES = Opcodes()
family = SSE_OPCODES.family

_LANES = {"B": 8, "W": 16, "D": 32, "Q": 64}
_FLOATS = {"S": 32, "D": 64}


def _define(m: MachineState, prefix: str, value: Bits) -> None:
    value = value.zext(max(value.width, 128))
    m.define(value if prefix else insert(m.junk(512), value, 0))


def _vectors(m: MachineState, prefix: str, form: str, size: str = "") -> list[Bits]:
    """Without a V, a vector in memory must be aligned."""
    if not prefix and "m" in form:
        m.trap_if((address_at(m, form.index("m")) & 15).ne(0))
    return sources(m, form, 256 if size else 128)


def _scalar(m: MachineState, at: int, form: str, width: int) -> Bits:
    return m.load(address_at(m, at), width) if form == "m" else m.operand(at, width)


def _into_first(m: MachineState, prefix: str, value: Bits) -> None:
    """The other lanes are those of the first operand."""
    _define(m, prefix, insert(m.operand(0, 128), value, 0))


# Moves


@family("{,V}MOV{APS,UPS,APD,UPD,DQA,DQU}{,Y}{rr,rm,mr}")
def _move(m: MachineState, prefix: str, kind: str, size: str, form: str) -> None:
    width = 256 if size else 128
    if "A" in kind and form != "rr":
        m.trap_if((address_at(m, 0) & (width // 8 - 1)).ne(0))
    if form == "mr":
        m.store(address_at(m, 0), m.operand(5, width))
    else:
        _define(m, prefix, *sources(m, form[1], width))


@family("{V_SET0,V_SETALLONES,FsFLD0SS,FsFLD0SD}")
def _constant(m: MachineState, name: str) -> None:
    _define(m, "V" * (name == "V_SET0"), number(128, -("ONES" in name)))


_NARROW = {"SS": 32, "SD": 64, "DI2PDI": 32, "QI2PQI": 64, "DI2SS": 32, "64toSD": 64, "64toPQI": 64}
_NARROW |= {"PDI2DI": 32, "SS2DI": 32, "SDto64": 64, "PQIto64": 64, "PQI2QI": 64, "ZPQILo2PQI": 64, "LPD": 64}


@family(
    "{,V}MOV{SS,SD}r{m}{,_alt}", "{,V}MOV{DI2PDI,QI2PQI}r{m}", "{,V}MOV{DI2PDI,DI2SS,64toSD,64toPQI,ZPQILo2PQI}r{r}"
)
def _move_into_zeros(m: MachineState, prefix: str, kind: str, form: str, _: str = "") -> None:
    _define(m, prefix, _scalar(m, 0, form, _NARROW[kind]))


@family("{,V}MOV{PDI2DI,SS2DI,SDto64,PQIto64}rr")
def _move_to_integer(m: MachineState, _: str, kind: str) -> None:
    m.define(m.operand(0, _NARROW[kind]))


@family("{,V}MOV{SS,SD,PDI2DI,PQI2QI,HPD}mr")
def _store_part(m: MachineState, _: str, kind: str) -> None:
    m.store(address_at(m, 0), m.operand(5, 128).field(64, 64) if kind == "HPD" else m.operand(5, _NARROW[kind]))


@family("{,V}MOV{SS,SD}r{r}", "{,V}MOV{LPD,HPD}r{m}")
def _merge(m: MachineState, prefix: str, kind: str, form: str) -> None:
    part = _scalar(m, 1, form, _NARROW.get(kind, 64))
    _define(m, prefix, insert(m.operand(0, 128), part, 64 * (kind == "HPD")))


@family("{,V}PINSR{B,W,D,Q}r{r,m}i")
def _write_lane(m: MachineState, prefix: str, lane: str, form: str) -> None:
    width = _LANES[lane]
    _define(m, prefix, insert(m.operand(0, 128), _scalar(m, 1, form, width), m.immediate(-1) * width % 128))


@family("{,V}PEXTR{B,W,D,Q}rri")
def _read_lane(m: MachineState, _: str, lane: str) -> None:
    width = _LANES[lane]
    m.define(m.operand(0, 128).field(m.immediate(1) * width % 128, width).zext(max(width, 32)))


# Shuffles


def _picked(lanes: list[Bits], control: int, count: int) -> list[Bits]:
    step = len(lanes) // 2
    return [lanes[control >> step * index & len(lanes) - 1] for index in range(count)]


@family("{,V}PSHUF{D,LW,HW}{r,m}i")
def _shuffle(m: MachineState, prefix: str, kind: str, form: str) -> None:
    [value], width, low = _vectors(m, prefix, form), 32 if kind == "D" else 16, 64 * (kind == "HW")
    lanes = value.field(low, 4 * width).split(width)
    _define(m, prefix, insert(value, concatenate(_picked(lanes, m.immediate(-1), 4)), low))


@family("{,V}SHUFP{S,D}rri")
def _shuffle_two(m: MachineState, prefix: str, lane: str) -> None:
    (a, b), control = (each.split(_FLOATS[lane]) for each in _vectors(m, prefix, "rr")), m.immediate(2)
    half = len(a) // 2
    _define(m, prefix, concatenate(_picked(a, control, half) + _picked(b, control >> half * half, half)))


@family("{,V}PUNPCK{L,H}{BW,WD,DQ,QDQ}r{r,m}", "{,V}UNPCK{L,H}{PS,PD}r{r}")
def _unpack(m: MachineState, prefix: str, half: str, lane: str, form: str) -> None:
    width = _FLOATS[lane[1]] if lane[0] == "P" else _LANES[lane[0]]
    a, b = _vectors(m, prefix, "r" + form)
    _define(m, prefix, interleaved(a.split(width), b.split(width), half == "H"))


@family("{,V}PACK{SS,US}{WB,DW}rr")
def _pack(m: MachineState, prefix: str, sign: str, lanes: str) -> None:
    narrowed = partial(clamped, width=_LANES[lanes[1]], signed=sign == "SS")
    _define(m, prefix, lanewise(narrowed, _LANES[lanes[0]], concatenate(_vectors(m, prefix, "rr"))))


# Integer lanes

_IN_THE_IR = {"ADD": "add", "SUB": "sub", "MULL": "mul", "CMPEQ": "eq", "CMPGT": "sgt", "MINS": "smin", "MAXS": "smax"}
_IN_THE_IR |= {"MINU": "umin", "MAXU": "umax", "ADDS": "sadd.sat", "SUBS": "ssub.sat"}
_IN_THE_IR |= {"ADDUS": "uadd.sat", "SUBUS": "usub.sat"}
_LOGIC: dict[str, Callable[[Bits, Bits], Bits]] = {
    "AND": operator.and_,
    "OR": operator.or_,
    "XOR": operator.xor,
    "ANDN": lambda a, b: ~a & b,
}


@family("{,V}P{" + ",".join(_IN_THE_IR) + "}{B,W,D,Q}{,Y}r{r,m}")
def _integer_lanes(m: MachineState, prefix: str, name: str, lane: str, size: str, form: str) -> None:
    _define(m, prefix, lanewise(BINARY[_IN_THE_IR[name]], _LANES[lane], *_vectors(m, prefix, "r" + form, size)))


@family("{,V}P{AND,OR,XOR,ANDN}{,Y}r{r,m}")
def _logic(m: MachineState, prefix: str, name: str, size: str, form: str) -> None:
    _define(m, prefix, _LOGIC[name](*_vectors(m, prefix, "r" + form, size)))


@family("{,V}PMULUDQr{r,m}")
def _multiply_even_lanes(m: MachineState, prefix: str, form: str) -> None:
    factors = _vectors(m, prefix, "r" + form)
    _define(m, prefix, lanewise(lambda a, b: a.trunc(32).zext(64) * b.trunc(32).zext(64), 64, *factors))


@family("{,V}PS{LL,RL,RA}{W,D,Q,DQ}ri")
def _shift(m: MachineState, prefix: str, name: str, lane: str) -> None:
    shift = {"LL": operator.lshift, "RL": Bits.lshr, "RA": Bits.ashr}[name]
    width, count = (128, 8 * (m.immediate(1) % 256)) if lane == "DQ" else (_LANES[lane], m.immediate(1) % 256)
    _define(m, prefix, lanewise(lambda a: shift(a, count), width, m.operand(0, 128)))


# Floats

_PREDICATES = (
    "oeq",
    "olt",
    "ole",
    "uno",
    "une",
    "uge",
    "ugt",
    "ord",
    "ueq",
    "ult",
    "ule",
    "false",
    "one",
    "oge",
    "ogt",
)


def _binary(m: MachineState, name: str) -> Callable[[Bits, Bits], Bits]:
    if name == "CMP":
        return lambda a, b: floats.holds((*_PREDICATES, "true")[m.immediate(-1) % 16], a, b).sext(a.width)
    if name in ("MIN", "MAX"):  # the second, if they are equal or unordered
        return lambda a, b: select(floats.holds("olt" if name == "MIN" else "ogt", a, b), a, b)
    return partial(floats.arithmetic, f"f{name.lower()}")


@family("{,V}{ADD,SUB,MUL,DIV,MIN,MAX}S{S,D}r{r,m}", "{,V}{CMP}S{S,D}r{r,m}i")
def _float(m: MachineState, prefix: str, name: str, lane: str, form: str) -> None:
    _into_first(m, prefix, _binary(m, name)(*sources(m, "r" + form, _FLOATS[lane])))


@family("{,V}{ADD,SUB,MUL,DIV,MIN,MAX}P{S,D}{,Y}r{r,m}", "{,V}{CMP}P{S,D}{}r{r,m}i")
def _float_lanes(m: MachineState, prefix: str, name: str, lane: str, size: str, form: str) -> None:
    _define(m, prefix, lanewise(_binary(m, name), _FLOATS[lane], *_vectors(m, prefix, "r" + form, size)))


@family("{,V}UCOMIS{S,D}r{r,m}")
def _compare(m: MachineState, _: str, lane: str, form: str) -> None:
    a, b = sources(m, "r" + form, _FLOATS[lane])
    predicates = {"zero": "ueq", "carry": "ult", "parity": "uno"}
    m.flags = lambda name: floats.holds(predicates[name], a, b) if name in predicates else FALSE


def _unary(m: MachineState, prefix: str, form: str, width: int, function: Callable[[Bits], Bits]) -> None:
    """With a V, an operand for the other lanes comes first."""
    others = m.operand(0, 128) if prefix else m.junk(128)
    _define(m, prefix, insert(others, function(_scalar(m, len(prefix), form, width)), 0))


@family("{,V}SQRTS{S,D}{r,m}")
def _root(m: MachineState, prefix: str, lane: str, form: str) -> None:
    _unary(m, prefix, form, _FLOATS[lane], partial(floats.arithmetic, "sqrt"))


@family("{,V}CVTS{S2SD,D2SS}r{r}")
def _resize(m: MachineState, prefix: str, kinds: str, form: str) -> None:
    _unary(m, prefix, form, _FLOATS[kinds[0]], partial(floats.resized, width=_FLOATS[kinds[-1]]))


@family("{,V}CVTSI{,64}2S{S,D}r{r,m}")
def _from_integer(m: MachineState, prefix: str, size: str, lane: str, form: str) -> None:
    _unary(m, prefix, form, int(size or 32), partial(floats.from_integer, width=_FLOATS[lane]))


@family("{,V}CVTTS{S,D}2SI{,64}r{r,m}{,_Int}")
def _to_integer(m: MachineState, _: str, lane: str, size: str, form: str, __: str) -> None:
    """What does not fit gives the least integer."""
    bits, outside = floats.to_integer(_scalar(m, 0, form, _FLOATS[lane]), width := int(size or 32))
    m.define(select(outside, Bits(width, 1 << width - 1), bits))
