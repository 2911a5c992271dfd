"""The AArch64 opcodes that move lanes, and those on vectors of integers."""

from __future__ import annotations

import operator

from iseldiff.model.bits import Bits, Unsupported, concatenate, number
from iseldiff.model.mir.function import Register
from iseldiff.model.mir.semantics.aarch64.integers import LOGIC
from iseldiff.model.mir.semantics.lanes import BINARY, interleaved, lanewise
from iseldiff.model.mir.semantics.machine import MachineState, Opcodes, insert

VECTOR_OPCODES = Opcodes()
family = VECTOR_OPCODES.family

_SHAPES = "{8i8,16i8,4i16,8i16,2i32,4i32,2i64}"


@family("FMOV{WS,D,DX}r")
def _move(m: MachineState, sizes: str) -> None:
    m.define(m.operand(0, 32 if "W" in sizes else 64))


def _first_bit(m: MachineState, at: int, width: int) -> int:
    """Of the lane that an operand names. For a poison index, LLVM may name one that does not exist."""
    if not 0 <= (low := width * m.immediate(at)) < 128:
        raise Unsupported("lane outside its register")
    return low


def _lane(m: MachineState, at: int, width: int) -> Bits:
    return m.operand(at, 128).field(_first_bit(m, at + 1, width), width)


@family("UMOVvi{8,16,32,64}", "DUPi{8,16,32,64}")
def _read_lane(m: MachineState, width: str) -> None:
    m.define(_lane(m, 0, int(width)))


@family("SMOVvi{8,16,32}to{32,64}")
def _read_signed_lane(m: MachineState, width: str, wide: str) -> None:
    m.define(_lane(m, 0, int(width)).sext(int(wide)))


@family("INSvi{8,16,32,64}{gpr,lane}")
def _write_lane(m: MachineState, size: str, source: str) -> None:
    width = int(size)
    lane = m.operand(2, width) if source == "gpr" else _lane(m, 2, width)
    m.define(insert(m.operand(0, 128), lane, _first_bit(m, 1, width)))


@family("CNTv{8,16}i8")
def _count_in_bytes(m: MachineState, lanes: str) -> None:
    m.define(concatenate(byte.count_ones() for byte in m.operand(0, 8 * int(lanes)).split(8)))


@family("{ADDV,UADDLV}v{8,16}i8v")
def _sum_of_bytes(m: MachineState, name: str, lanes: str) -> None:
    width = 8 if name == "ADDV" else 16
    sums = [byte.zext(width) for byte in m.operand(0, 8 * int(lanes)).split(8)]
    while len(sums) > 1:  # in pairs, which is also how the solver counts bits
        sums = list(map(operator.add, sums[::2], sums[1::2]))
    m.define(sums[0])


@family("{LD,ST}1i{8,16,32,64}{,_POST}")
def _access_lane(m: MachineState, direction: str, size: str, post: str) -> None:
    width, address = int(size), m.operand(2, 64)
    if direction == "LD":
        m.define(insert(m.operand(0, 128), m.load(address, width), _first_bit(m, 1, width)), -1)
    else:
        m.store(address, _lane(m, 0, width))
    if post:  # the zero register stands for the size of the lane
        m.define(address + (width // 8 if m.instruction.operands[3] == Register("$xzr") else m.operand(3, 64)))


def _shape(text: str) -> tuple[int, int]:
    count, width = text.split("i")
    return int(count), int(width)


def _lanes(m: MachineState, at: int, shape: str) -> list[Bits]:
    count, width = _shape(shape)
    return m.operand(at, count * width).split(width)


@family(f"DUPv{_SHAPES}{{gpr,lane}}")
def _broadcast(m: MachineState, shape: str, source: str) -> None:
    _, width = _shape(shape)
    _repeated(m, m.operand(0, width) if source == "gpr" else _lane(m, 0, width), shape)


def _repeated(m: MachineState, lane: Bits, shape: str) -> None:
    count, _ = _shape(shape)
    m.define(concatenate([lane] * count))


@family("{MOVI,MVNI}v{4i16,8i16,2i32,4i32}", "{MOVI,MVNI}v{2s,4s}_msl")
def _shifted_constant(m: MachineState, name: str, shape: str) -> None:
    """An `msl` shifts ones in."""
    count, ones = m.immediate(1) % 64, shape.endswith("s")
    shape = shape.replace("s", "i32")
    value = m.immediate(0) << count | ones * ((1 << count) - 1)
    _repeated(m, number(_shape(shape)[1], ~value if name == "MVNI" else value), shape)


@family("MOVIv{8,16}b_ns")
def _byte_constant(m: MachineState, count: str) -> None:
    _repeated(m, m.operand(0, 8), f"{count}i8")


@family("MOVI{D,v2d_ns}")
def _mask_constant(m: MachineState, shape: str) -> None:
    """Each bit of the immediate fills a byte."""
    _repeated(m, lanewise(lambda bit: bit.sext(8), 1, m.operand(0, 8)), "1i64" if shape == "D" else "2i64")


_IN_THE_IR = {"CMEQ": "eq", "CMGT": "sgt", "CMGE": "sge", "CMHI": "ugt", "CMHS": "uge"}
_IN_THE_IR |= {f"{sign}Q{name}": f"{sign}{name}.sat".lower() for sign in "SU" for name in ("ADD", "SUB")}
_IN_THE_IR |= {name: name.lower() for name in ("ADD", "SUB", "MUL", "SMIN", "SMAX", "UMIN", "UMAX")}


@family(f"{{{','.join(_IN_THE_IR)}}}v{_SHAPES}")
def _binary(m: MachineState, name: str, shape: str) -> None:
    m.define(concatenate(map(BINARY[_IN_THE_IR[name]], _lanes(m, 0, shape), _lanes(m, 1, shape))))


@family(f"{{NEG,ABS}}v{_SHAPES}", "{NOT}v{8i8,16i8}")
def _unary(m: MachineState, name: str, shape: str) -> None:
    operation = {"NEG": Bits.__neg__, "ABS": Bits.__abs__, "NOT": Bits.__invert__}[name]
    m.define(concatenate(map(operation, _lanes(m, 0, shape))))


@family("{AND,ORR,EOR,BIC,ORN}v{8,16}i8")
def _logic(m: MachineState, name: str, count: str) -> None:
    m.define(LOGIC[name](m.operand(0, 8 * int(count)), m.operand(1, 8 * int(count))))


@family("{ORR,BIC}v{4i16,8i16,2i32,4i32}")
def _logic_with_constant(m: MachineState, name: str, shape: str) -> None:
    constant = m.immediate(1) << m.immediate(2)
    m.define(concatenate(LOGIC[name](lane, lane.like(constant)) for lane in _lanes(m, 0, shape)))


@family("BSPv{8,16}i8")
def _select_bits(m: MachineState, count: str) -> None:
    mask, a, b = (m.operand(at, 8 * int(count)) for at in range(3))
    m.define(a & mask | b & ~mask)


@family(f"{{SHL,USHR,SSHR}}v{_SHAPES}_shift")
def _shift(m: MachineState, name: str, shape: str) -> None:
    shift = {"SHL": operator.lshift, "USHR": Bits.lshr, "SSHR": Bits.ashr}[name]
    m.define(concatenate(shift(lane, m.immediate(1)) for lane in _lanes(m, 0, shape)))


@family("EXTv{8,16}i8")
def _extract(m: MachineState, count: str) -> None:
    width = 8 * int(count)
    m.define(concatenate([m.operand(0, width), m.operand(1, width)]).field(8 * m.immediate(2) % width, width))


@family(f"{{UZP,ZIP}}{{1,2}}v{_SHAPES}")
def _permute(m: MachineState, name: str, part: str, shape: str) -> None:
    a, b, second = _lanes(m, 0, shape), _lanes(m, 1, shape), part == "2"
    m.define(concatenate((a + b)[second::2]) if name == "UZP" else interleaved(a, b, second))


@family("XTNv{8i8,4i16,2i32}")
def _narrow(m: MachineState, shape: str) -> None:
    _, width = _shape(shape)
    m.define(concatenate(lane.trunc(width) for lane in m.operand(0, 128).split(2 * width)))


@family("{U,S}SHLLv{8i8,4i16,2i32}_shift", "{}SHLLv{8i8,4i16,2i32}")
def _widen(m: MachineState, sign: str, shape: str) -> None:
    _, width = _shape(shape)
    extend, count = Bits.sext if sign == "S" else Bits.zext, m.immediate(1) if sign else width
    m.define(concatenate(extend(lane, 2 * width) << count for lane in _lanes(m, 0, shape)))
