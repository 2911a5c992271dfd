"""The scalar integer opcodes of x86-64.

The letters that end an opcode give its operands in order: `r` a register, `i` an immediate, `m` five for an address.
"""

from __future__ import annotations

import operator
from collections.abc import Callable

from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported, concatenate, select
from iseldiff.model.mir.function import NO_REGISTER, MachineInstruction, Register
from iseldiff.model.mir.semantics.flags import Flags, add, flags_of, replacing, subtract
from iseldiff.model.mir.semantics.generic import GENERIC, as_register
from iseldiff.model.mir.semantics.machine import MachineState, Opcodes, insert

INTEGER_OPCODES = Opcodes(GENERIC)
family = INTEGER_OPCODES.family

_CL, _RIP = Register("$cl"), Register("$rip")
_ACCUMULATOR = {8: Register("$al"), 16: Register("$ax"), 32: Register("$eax"), 64: Register("$rax")}
_UPPER_HALF = {8: Register("$ah"), 16: Register("$dx"), 32: Register("$edx"), 64: Register("$rdx")}


def address_at(m: MachineState, at: int, width: int = 64) -> Bits:
    base, scale, index, displacement, segment = m.instruction.operands[at : at + 5]
    if segment != NO_REGISTER:
        raise Unsupported("segment register")
    address = m.read(displacement, width) + m.read(NO_REGISTER if base == _RIP else base, width)
    return address if index == NO_REGISTER else address + m.read(index, width) * m.read(scale, width)


def sources(m: MachineState, form: str, width: int | str) -> list[Bits]:
    values, at = [], 0
    for kind in form.rstrip("0123456789"):
        values.append(m.load(address_at(m, at), int(width)) if kind == "m" else m.operand(at, int(width)))
        at += 5 if kind == "m" else 1
    return values


def _put(m: MachineState, value: Bits) -> None:
    if m.instruction.defs:
        m.define(value)
    else:
        m.store(address_at(m, 0), value)


# Moves and extensions


@family("MOV{8,16,32,64}{rr,ri,rm}", "MOV{64}{ri32}", "MOV{32,64}ImmSExti8")
def _move(m: MachineState, width: str, form: str = "ri") -> None:
    m.define(sources(m, form[1:], width)[0])


@family("MOV{8,16,32,64}m{r,i}", "MOV{64}m{i32}", "MOV{8}m{r}_NOREX")
def _store(m: MachineState, width: str, _: str) -> None:
    m.store(address_at(m, 0), m.operand(5, int(width)))


@family("MOV32ri64")
def _move_unsigned(m: MachineState) -> None:
    m.define(m.operand(0, 64 if isinstance(m.instruction.operands[0], str) else 32))  # a symbol, which is said to fit


@family("MOV32r0")
def _move_zero(m: MachineState) -> None:
    m.define(Bits(32, 0))
    m.flags = m.undefined_flags


@family("MOV{Z,S}X{16,32,64}r{r,m}{8,16,32}", "MOV{Z,S}X{32}r{r}{8}_NOREX")
def _extend(m: MachineState, kind: str, width: str, form: str, narrow: str) -> None:
    [value] = sources(m, form, narrow)
    m.define(value.zext(int(width)) if kind == "Z" else value.sext(int(width)))


@family("LEA{64,64_32}r")
def _load_address(m: MachineState, widths: str) -> None:
    m.define(address_at(m, 0, int(widths[-2:])))


def _swapped(value: Bits) -> Bits:
    return concatenate(reversed(value.split(8)))


@family("BSWAP{32,64}{r}", "MOVBE{16,32,64}r{m}")
def _swap(m: MachineState, width: str, form: str) -> None:
    m.define(_swapped(*sources(m, form, width)))


@family("MOVBE{16,32,64}mr")
def _store_swapped(m: MachineState, width: str) -> None:
    m.store(address_at(m, 0), _swapped(m.operand(5, int(width))))


# Arithmetic and logic


def _logic(operation: Callable[[Bits, Bits], Bits]) -> Callable[[Bits, Bits, Flags], tuple[Bits, Flags]]:
    return lambda a, b, _: (result := operation(a, b), flags_of(result))


_ARITHMETIC: dict[str, Callable[[Bits, Bits, Flags], tuple[Bits, Flags]]] = {
    "ADD": lambda a, b, _: add(a, b),
    "SUB": lambda a, b, _: subtract(a, b),
    "ADC": lambda a, b, flags: add(a, b, flags("carry")),
    "SBB": lambda a, b, flags: subtract(a, b, flags("carry")),
    "AND": _logic(operator.and_),
    "OR": _logic(operator.or_),
    "XOR": _logic(operator.xor),
    "ANDN": _logic(lambda a, b: ~a & b),
}


@family("{ADD,SUB,ADC,SBB,AND,OR,XOR}{8,16,32,64}{rr,ri,ri8,ri32,rm,mr,mi,mi8,mi32}", "{ANDN}{32,64}{rr,rm}")
def _arithmetic(m: MachineState, name: str, width: str, form: str) -> None:
    a, b = sources(m, form, width)
    result, m.flags = _ARITHMETIC[name](a, b, m.flags)
    _put(m, result)


@family("{CMP,TEST}{8,16,32,64}{rr,ri,ri8,ri32,rm,mr,mi,mi8,mi32}")
def _compare(m: MachineState, name: str, width: str, form: str) -> None:
    a, b = sources(m, form, width)
    _, m.flags = _ARITHMETIC["SUB" if name == "CMP" else "AND"](a, b, m.flags)


@family("ADD{8,16,32,64}{rr,ri,ri8,ri32}_DB")
def _add_disjoint(m: MachineState, width: str, form: str) -> None:
    """Later passes make this an OR or an LEA, as suits them."""
    a, b = sources(m, form, width)
    m.define(select(m.junk(1), a + b, a | b))
    m.flags = m.undefined_flags


@family("{INC,DEC,NEG,NOT}{8,16,32,64}{r,m}")
def _unary(m: MachineState, name: str, width: str, form: str) -> None:
    [a], before = sources(m, form, width), m.flags
    if name == "NOT":
        result = ~a
    elif name == "NEG":
        result, m.flags = subtract(a.like(0), a)
    else:
        result, flags = (add if name == "INC" else subtract)(a, a.like(1))
        m.flags = replacing(flags, "carry", lambda: before("carry"))
    _put(m, result)


def _product(m: MachineState, a: Bits, b: Bits, signed: bool) -> tuple[Bits, Callable[[], Bits]]:
    extend, low = Bits.sext if signed else Bits.zext, a * b

    def full() -> Bits:
        return extend(a, 2 * a.width) * extend(b, 2 * a.width)

    def flag(name: str) -> Bits:
        return full().ne(extend(low, 2 * a.width)) if name in ("carry", "overflow") else m.junk(1)

    m.flags = flag
    return low, lambda: full().field(a.width, a.width)


@family("IMUL{16,32,64}{rr,rm}", "IMUL{16,32,64}r{ri,ri8,ri32,mi,mi8,mi32}")
def _multiply(m: MachineState, width: str, form: str) -> None:
    a, b = sources(m, form, width)
    m.define(_product(m, a, b, signed=True)[0])


@family("{MUL,IMUL}{8,16,32,64}{r,m}")
def _multiply_wide(m: MachineState, name: str, size: str, form: str) -> None:
    width = int(size)
    [factor] = sources(m, form, width)
    low, high = _product(m, m.read(_ACCUMULATOR[width], width), factor, signed=name == "IMUL")
    m.write(_ACCUMULATOR[width], low)
    m.write(_UPPER_HALF[width], high())


@family("MULX{32,64}{,H}r{r,m}")
def _multiply_without_flags(m: MachineState, size: str, only_high: str, form: str) -> None:
    width, before = int(size), m.flags
    [factor] = sources(m, form, width)
    low, high = _product(m, m.read(_UPPER_HALF[width], width), factor, signed=False)
    m.flags = before
    m.define(high())
    if not only_high:
        m.define(low, 1)


@family("{DIV,IDIV}{8,16,32,64}{r,m}")
def _divide(m: MachineState, name: str, size: str, form: str) -> None:
    width = int(size)
    extend, divide, modulo = (Bits.zext, Bits.udiv, Bits.urem) if name == "DIV" else (Bits.sext, Bits.sdiv, Bits.srem)
    [divisor], low = sources(m, form, width), m.read(_ACCUMULATOR[width], width)
    dividend, wide_divisor = concatenate([low, m.read(_UPPER_HALF[width], width)]), extend(divisor, 2 * width)
    quotient, remainder = divide(dividend, wide_divisor), modulo(dividend, wide_divisor)
    # The usual case is spelt apart, since no solver finds by itself that the two divisions agree.
    narrow = dividend.eq(extend(low, 2 * width))
    lowest_negated = low.eq(1 << (width - 1)) & divisor.eq(-1) if name == "IDIV" else FALSE
    m.trap_if(divisor.eq(0) | select(narrow, lowest_negated, quotient.ne(extend(quotient.trunc(width), 2 * width))))
    m.write(_ACCUMULATOR[width], select(narrow, divide(low, divisor), quotient.trunc(width)))
    m.write(_UPPER_HALF[width], select(narrow, modulo(low, divisor), remainder.trunc(width)))
    m.flags = m.undefined_flags


@family("{CWD,CDQ,CQO}")
def _spread_sign(m: MachineState, name: str) -> None:
    width = {"CWD": 16, "CDQ": 32, "CQO": 64}[name]
    m.write(_UPPER_HALF[width], m.read(_ACCUMULATOR[width], width).sext(2 * width).field(width, width))


# Shifts. Selection never reads the flags that they set.

_SHIFTS: dict[str, Callable[[Bits, Bits], Bits]] = {
    "SHL": operator.lshift,
    "SHR": Bits.lshr,
    "SAR": Bits.ashr,
    "ROL": lambda a, count: a << (count & (a.width - 1)) | a.lshr(-count & (a.width - 1)),
    "ROR": lambda a, count: a.lshr(count & (a.width - 1)) | a << (-count & (a.width - 1)),
}


def _count(m: MachineState, source: str, width: int) -> Bits:
    """Even a shift of 8 or 16 bits reads five bits of its count."""
    count = _CL if source == "CL" else 1 if source == "1" else m.instruction.operands[-1]
    return m.read(count, 6 if width == 64 else 5).zext(width)


@family("{SHL,SHR,SAR,ROL,ROR}{8,16,32,64}{r,m}{i,1,CL}")
def _shift(m: MachineState, name: str, width: str, form: str, count: str) -> None:
    [value] = sources(m, form, width)
    _put(m, _SHIFTS[name](value, _count(m, count, value.width)))
    m.flags = m.undefined_flags


@family("{SHL,SHR,SAR}X{32,64}r{r,m}", "{ROR}X{32,64}{r,m}i")
def _shift_without_flags(m: MachineState, name: str, width: str, form: str) -> None:
    [value] = sources(m, form, width)
    m.define(_SHIFTS[name](value, _count(m, "last operand", value.width)))


@family("SH{L,R}D{16,32,64}{rr,mr}{i8,CL}")
def _shift_double(m: MachineState, direction: str, size: str, form: str, source: str) -> None:
    (value, filler), width = sources(m, form, size), int(size)
    count = _count(m, source, width).zext(2 * width)
    if direction == "L":
        result = (concatenate([filler, value]) << count).field(width, width)
    else:
        result = concatenate([value, filler]).lshr(count).trunc(width)
    _put(m, select(count.ult(17), result, m.junk(16)) if width == 16 else result)
    m.flags = m.undefined_flags


# Single bits and bit counts


@family("BT{,S,R,C}{32,64}{rr,ri8}")
def _test_bit(m: MachineState, change: str, width: str, form: str) -> None:
    value, index = sources(m, form, width)
    index &= value.width - 1
    m.flags = replacing(m.undefined_flags, "carry", lambda: value.lshr(index).trunc(1))
    if change:
        bit = value.like(1) << index
        m.define(value | bit if change == "S" else value & ~bit if change == "R" else value ^ bit)


@family("{LZ,TZ,POP}CNT{16,32,64}r{r,m}")
def _count_bits(m: MachineState, name: str, width: str, form: str) -> None:
    [value] = sources(m, form, width)
    count = {"LZ": Bits.leading_zeros, "TZ": Bits.trailing_zeros, "POP": Bits.count_ones}[name](value)
    m.define(count)
    m.flags = flags_of(count, carry=lambda: FALSE if name == "POP" else value.eq(0))


def fall_through(instruction: MachineInstruction) -> Register | None:
    """Older versions of LLVM do not say what a bit scan of zero leaves in its destination."""
    scans = instruction.opcode.startswith(("BSF", "BSR")) and len(instruction.operands) in (2, 6)
    return as_register(instruction.operands[0]) if scans else None


@family("BS{F,R}{16,32,64}r{r,m}")
def _scan_bits(m: MachineState, direction: str, width: str, form: str) -> None:
    kept = fall_through(m.instruction)
    value = sources(m, "r" + form if kept else form, width)[-1]
    position = value.trailing_zeros() if direction == "F" else value.bit_length() - 1
    before = m.whole(m.locate(kept)) if kept else m.junk(64)
    written = insert(before, position, 0) if width == "16" else position.zext(64)
    m.define(select(value.eq(0), before, written))
    m.flags = replacing(m.undefined_flags, "zero", lambda: value.eq(0))


@family("BLS{I,R,MSK}{32,64}r{r,m}")
def _lowest_set_bit(m: MachineState, name: str, width: str, form: str) -> None:
    [a] = sources(m, form, width)
    result = a & -a if name == "I" else a & (a - 1) if name == "R" else a ^ (a - 1)
    m.define(result)
    m.flags = flags_of(result, carry=lambda: a.ne(0) if name == "I" else a.eq(0))


@family("{BZHI,BEXTR}{32,64}r{r,m}")
def _extract_bits(m: MachineState, name: str, width: str, form: str) -> None:
    value, control = sources(m, form + "r", width)
    start, length = (value.like(0), control & 255) if name == "BZHI" else (control & 255, control.lshr(8) & 255)
    result = value.lshr(start) & ~(value.like(-1) << length)
    m.define(result)
    m.flags = flags_of(result, carry=lambda: ~length.ult(value.width) if name == "BZHI" else FALSE)


# Conditions and control flow

# By condition code; each odd code is the opposite of the one before it.
_CONDITIONS = ("overflow", "carry", "zero", "carry zero", "negative", "parity", "less", "less zero")


def _condition(m: MachineState) -> Bits:
    code, holds = m.immediate(-1), FALSE
    for name in _CONDITIONS[code // 2].split():
        holds |= m.flags(name)
    return ~holds if code % 2 else holds


@family("SETCC{r,m}")
def _set(m: MachineState, _: str) -> None:
    _put(m, _condition(m).zext(8))


@family("SETB_C{32,64}r")
def _spread_carry(m: MachineState, width: str) -> None:
    m.define(m.flags("carry").sext(int(width)))
    m.flags = m.undefined_flags


@family("CMOV{16,32,64}{rr,rm}")
def _conditional_move(m: MachineState, width: str, form: str) -> None:
    otherwise, then = sources(m, form, width)
    m.define(select(_condition(m), then, otherwise))


@family("{JCC,JMP}_1")
def _jump(m: MachineState, name: str) -> None:
    m.jump(m.instruction.operands[0], _condition(m) if name == "JCC" else TRUE)


@family("JMP64r")
def _jump_through_table(m: MachineState) -> None:
    m.jump_through_table(m.operand(0, 64))


@family("JMP64m")
def _jump_by_entry(m: MachineState) -> None:
    if "jump-table" not in m.instruction.memory:
        raise Unsupported("indirect branch")
    m.jump_through_table(address_at(m, 0), 8)


@family("{CALL}64{pcrel32,r,m}", "{TCRETURN}{di,ri,mi}64")
def _call(m: MachineState, name: str, form: str) -> None:
    m.call(*sources(m, "m" if form[0] == "m" else "r", 64))
    if name == "TCRETURN":
        m.leave()


@family("RET", "RET64")
def _return(m: MachineState) -> None:
    m.leave()
