"""The scalar integer opcodes of AArch64."""

from __future__ import annotations

import operator
from collections.abc import Callable

from iseldiff.model.bits import FALSE, TRUE, Bits, concatenate, number, select
from iseldiff.model.mir.semantics.flags import Flags, add, flags_of, replacing, subtract
from iseldiff.model.mir.semantics.machine import MachineState, Opcodes, insert

INTEGER_OPCODES = Opcodes()
family = INTEGER_OPCODES.family

WIDTHS = {"W": 32, "X": 64, "B": 8, "H": 16, "S": 32, "D": 64, "Q": 128, "BB": 8, "HH": 16}
_SHIFTS: dict[str, Callable[[Bits, Bits], Bits]] = {  # in the order of their encodings
    "LSL": operator.lshift,
    "LSR": Bits.lshr,
    "ASR": Bits.ashr,
    "ROR": lambda a, count: a.lshr(count) | a << (-count & (a.width - 1)),
}


def _pair(m: MachineState, size: str) -> tuple[Bits, Bits]:
    return m.operand(0, WIDTHS[size]), m.operand(1, WIDTHS[size])


def _second_operand(m: MachineState, width: int, form: str) -> Bits:
    """A register or immediate, shifted or extended as the operand after it says."""
    if form == "rr":
        return m.operand(1, width)
    modifier = m.immediate(2)
    if form.startswith("rx"):
        narrow = m.operand(1, min(8 << (modifier >> 3 & 3), width))
        return (narrow.sext(width) if modifier & 32 else narrow.zext(width)) << (modifier & 7)
    value = m.operand(1, width)
    return [*_SHIFTS.values()][modifier >> 6](value, value.like(modifier & 63))


def _bit_pattern(encoded: int, width: int) -> Bits:
    """A logical immediate: a rotated run of ones in an element that is repeated to fill the register."""
    size = 1 << ((encoded >> 6 & 64 | ~encoded & 63).bit_length() - 1)
    ones, rotation = Bits(size, (2 << (encoded & (size - 1))) - 1), Bits(size, encoded >> 6 & (size - 1))
    return concatenate([_SHIFTS["ROR"](ones, rotation)] * (width // size))


# Constants, arithmetic and logic


@family("MOVi{32,64}imm")
def _move_immediate(m: MachineState, width: str) -> None:
    m.define(m.operand(0, int(width)))


def _subtract(a: Bits, b: Bits, borrow: Bits = FALSE) -> tuple[Bits, Flags]:
    """Here the carry flag is set when nothing was borrowed."""
    difference, flags = subtract(a, b, borrow)
    return difference, replacing(flags, "carry", lambda: ~flags("carry"))


@family("{ADD,SUB}{,S}{W,X}{rr,ri,rs,rx}")
def _add(m: MachineState, name: str, sets_flags: str, size: str, form: str) -> None:
    width = WIDTHS[size]
    result, flags = (add if name == "ADD" else _subtract)(m.operand(0, width), _second_operand(m, width, form))
    m.define(result)
    m.flags = flags if sets_flags else m.flags


@family("{ADC,SBC}{,S}{W,X}r")
def _add_with_carry(m: MachineState, name: str, sets_flags: str, size: str) -> None:
    (a, b), carry = _pair(m, size), m.flags("carry")
    result, flags = add(a, b, carry) if name == "ADC" else _subtract(a, b, ~carry)
    m.define(result)
    m.flags = flags if sets_flags else m.flags


LOGIC: dict[str, Callable[[Bits, Bits], Bits]] = {
    "AND": operator.and_,
    "ORR": operator.or_,
    "EOR": operator.xor,
    "BIC": lambda a, b: a & ~b,
    "ORN": lambda a, b: a | ~b,
    "EON": lambda a, b: a ^ ~b,
}


@family("{AND,ORR,EOR,BIC,ORN,EON}{,S}{W,X}{rr,ri,rs}")
def _logic(m: MachineState, name: str, sets_flags: str, size: str, form: str) -> None:
    width = WIDTHS[size]
    second = _bit_pattern(m.immediate(1), width) if form == "ri" else _second_operand(m, width, form)
    result = LOGIC[name](m.operand(0, width), second)
    m.define(result)
    m.flags = flags_of(result) if sets_flags else m.flags


@family("{}M{ADD,SUB}{W,X}rrr", "{S,U}M{ADD,SUB}{L}rrr")
def _multiply_add(m: MachineState, sign: str, name: str, size: str) -> None:
    a, b = _pair(m, "W" if sign else size)
    product = a.sext(64) * b.sext(64) if sign == "S" else a.zext(64) * b.zext(64) if sign else a * b
    addend = m.operand(2, product.width)
    m.define(addend + product if name == "ADD" else addend - product)


@family("{S,U}MULHrr")
def _multiply_high(m: MachineState, sign: str) -> None:
    a, b = (each.sext(128) if sign == "S" else each.zext(128) for each in _pair(m, "X"))
    m.define((a * b).field(64, 64))


@family("{S,U}DIV{W,X}r")
def _divide(m: MachineState, sign: str, size: str) -> None:
    a, b = _pair(m, size)
    m.define(select(b.eq(0), a.like(0), a.sdiv(b) if sign == "S" else a.udiv(b)))


@family("{S,U}{MIN,MAX}{W,X}r{r,i}")
def _extreme(m: MachineState, sign: str, name: str, size: str, _: str) -> None:
    a, b = _pair(m, size)
    less = a.slt(b) if sign == "S" else a.ult(b)
    m.define(select(less, a, b) if name == "MIN" else select(less, b, a))


# Shifts, bit fields and bit counts


@family("{LSL,LSR,ASR,ROR}V{W,X}r")
def _shift(m: MachineState, name: str, size: str) -> None:
    value, count = _pair(m, size)
    m.define(_SHIFTS[name](value, count & (value.width - 1)))


@family("{U,S,}BFM{W,X}ri")
def _move_bit_field(m: MachineState, sign: str, size: str) -> None:
    width, rotation, top = WIDTHS[size], m.immediate(-2), m.immediate(-1)
    source = m.operand(-3, width)
    field, low = (
        (source.field(rotation, top - rotation + 1), 0)
        if top >= rotation
        else (source.trunc(top + 1), width - rotation)
    )
    if sign:
        m.define((field.sext(width) if sign == "S" else field.zext(width)) << low)
    else:
        m.define(insert(m.operand(0, width), field, low))


@family("EXTR{W,X}rri")
def _extract(m: MachineState, size: str) -> None:
    high, low = _pair(m, size)
    m.define(concatenate([low, high]).field(m.immediate(2), low.width))


def _swap_bytes(value: Bits, group: int) -> Bits:
    return concatenate(byte for piece in value.split(group) for byte in reversed(piece.split(8)))


_UNARY: dict[str, Callable[[Bits], Bits]] = {
    "CLZ": Bits.leading_zeros,
    "CLS": lambda a: (a ^ a.ashr(a.width - 1)).leading_zeros() - 1,
    "CTZ": Bits.trailing_zeros,
    "CNT": Bits.count_ones,
    "ABS": abs,
    "RBIT": Bits.reverse,
    "REV": lambda a: _swap_bytes(a, a.width),
    "REV16": lambda a: _swap_bytes(a, 16),
    "REV32": lambda a: _swap_bytes(a, 32),
}


@family("{CLZ,CLS,CTZ,CNT,ABS,RBIT,REV,REV16,REV32}{W,X}r")
def _unary(m: MachineState, name: str, size: str) -> None:
    m.define(_UNARY[name](m.operand(0, WIDTHS[size])))


# Conditions and control flow

# By condition code; each odd code is the opposite of the one before it, except the last.
_CONDITIONS: tuple[Callable[[Flags], Bits], ...] = (
    lambda flag: flag("zero"),
    lambda flag: flag("carry"),
    lambda flag: flag("negative"),
    lambda flag: flag("overflow"),
    lambda flag: flag("carry") & ~flag("zero"),
    lambda flag: ~flag("less"),
    lambda flag: ~flag("less") & ~flag("zero"),
    lambda _: TRUE,
)


def condition_at(m: MachineState, at: int) -> Bits:
    code = m.immediate(at)
    holds = _CONDITIONS[code // 2](m.flags)
    return ~holds if code % 2 and code != 15 else holds


@family("CS{EL,INC,INV,NEG}{W,X}r")
def _conditional_select(m: MachineState, name: str, size: str) -> None:
    a, b = _pair(m, size)
    m.define(
        select(condition_at(m, 2), a, b + 1 if name == "INC" else ~b if name == "INV" else -b if name == "NEG" else b)
    )


@family("CCM{P,N}{W,X}{r,i}")
def _conditional_compare(m: MachineState, name: str, size: str, _: str) -> None:
    compare_if(m, (_subtract if name == "P" else add)(*_pair(m, size))[1])


def compare_if(m: MachineState, compared: Flags) -> None:
    """Unless the condition holds, the flags are those of the immediate."""
    holds = condition_at(m, 3)
    given = dict(zip(("overflow", "carry", "zero", "negative"), m.operand(2, 4).split(1)))
    given["less"] = given["negative"] ^ given["overflow"]
    m.flags = lambda flag: select(holds, compared(flag), given.get(flag, FALSE))


@family("B{,cc}")
def _branch(m: MachineState, conditional: str) -> None:
    m.jump(m.instruction.operands[-1], condition_at(m, 0) if conditional else TRUE)


@family("{C,T}B{Z,NZ}{W,X}")
def _test_and_branch(m: MachineState, kind: str, wanted: str, size: str) -> None:
    value = m.operand(0, WIDTHS[size])
    zero = value.eq(0) if kind == "C" else ~value.field(m.immediate(1), 1)
    m.jump(m.instruction.operands[-1], zero if wanted == "Z" else ~zero)


@family("MOVaddr")
def _whole_address(m: MachineState) -> None:
    m.define(m.operand(0, 64) + m.operand(1, 64))


@family("LOADgot")
def _address_from_the_got(m: MachineState) -> None:
    m.define(m.load(m.operand(0, 64), 64))


@family("{BL}{,R}", "{TCRETURN}{di,ri}")
def _call(m: MachineState, name: str, _: str) -> None:
    m.call(m.operand(0, 64))
    if name == "TCRETURN":
        m.leave()


@family("{ADRP,MOVaddrJT}")
def _page_or_table(m: MachineState, _: str) -> None:
    m.define(m.operand(0, 64))


@family("JumpTableDest32")
def _table_entry(m: MachineState) -> None:
    m.define(m.operand(0, 64) + m.operand(1, 64) * 4)


@family("BR")
def _jump_through_table(m: MachineState) -> None:
    m.jump_through_table(m.operand(0, 64))


@family("RET_ReallyLR")
def _return(m: MachineState) -> None:
    m.leave()


# Memory


def _address(m: MachineState, at: int, mode: str, width: int) -> Bits:
    """`at` is the place of the base among the operands. The modes `pre` and `post` also define the new base."""
    base, size = m.operand(at, 64), width // 8
    if mode in ("roW", "roX"):
        index = m.operand(at + 1, WIDTHS[mode[-1]])
        index = index.sext(64) if m.immediate(at + 2) else index.zext(64)
        return base + (index * size if m.immediate(at + 3) else index)
    if isinstance(m.instruction.operands[at + 1], str):  # a symbol's place in its page
        return base + m.operand(at + 1, 64)
    address = base + number(64, m.immediate(at + 1) * (size if mode == "ui" else 1))
    if mode in ("pre", "post"):
        m.define(address)
    return base if mode == "post" else address


@family("LDR{BB,HH,W,X,B,H,S,D,Q}{ui,roW,roX,pre,post}", "LDUR{BB,HH,W,X,B,H,S,D,Q}{i}")
def _load(m: MachineState, size: str, mode: str) -> None:
    m.define(m.load(_address(m, 0, mode, WIDTHS[size]), WIDTHS[size]), -1)


@family("LDRS{BW,BX,HW,HX,W}{ui,roW,roX,pre,post}", "LDURS{BW,BX,HW,HX,W}{i}")
def _load_signed(m: MachineState, sizes: str, mode: str) -> None:
    narrow, wide = WIDTHS[sizes[0]], WIDTHS[sizes[1:] or "X"]
    m.define(m.load(_address(m, 0, mode, narrow), narrow).sext(wide), -1)


@family("STR{BB,HH,W,X,B,H,S,D,Q}{ui,roW,roX,pre,post}", "STUR{BB,HH,W,X,B,H,S,D,Q}{i}")
def _store(m: MachineState, size: str, mode: str) -> None:
    m.store(_address(m, 1, mode, WIDTHS[size]), m.operand(0, WIDTHS[size]))


@family("{LD,ST}PXi")
def _access_pair(m: MachineState, direction: str) -> None:
    address = m.operand(-2, 64) + m.operand(-1, 64) * 8
    if direction == "ST":
        m.store(address, concatenate(_pair(m, "X")))
    else:
        for index, half in enumerate(m.load(address, 128).split(64)):
            m.define(half, index)
