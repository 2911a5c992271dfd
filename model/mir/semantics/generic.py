"""The opcodes that all targets share. `PHI` belongs to control flow, and so to the engine."""

from __future__ import annotations

from iseldiff.model.bits import Unsupported
from iseldiff.model.mir.function import Operand, Register
from iseldiff.model.mir.semantics.machine import MachineState, Opcodes, insert

GENERIC = Opcodes()


def as_register(operand: Operand) -> Register:
    if not isinstance(operand, Register):
        raise Unsupported("unexpected operand")
    return operand


@GENERIC.family("COPY", "KILL")
def _copy(m: MachineState) -> None:
    destination, source = m.instruction.defs[0], as_register(m.instruction.operands[0])
    to, origin = m.locate(destination), m.locate(source)
    if destination.subregister:
        raise Unsupported("copy into a subregister")
    partial = not destination.virtual and to.width < m.isa.narrowest_clearing_write
    if to.bank != origin.bank or origin.low or partial:  # these cannot vanish: they become real moves
        m.define(m.read(source, min(to.width, origin.width)))
    else:
        m.assign(to, m.whole(origin))


@GENERIC.family("SUBREG_TO_REG")
def _subreg_to_reg(m: MachineState) -> None:
    to, origin = m.locate(m.instruction.defs[0]), m.locate(source := as_register(m.instruction.operands[1]))
    if to.bank != origin.bank or origin.low:
        m.define(m.read(source, origin.width))
    else:
        m.assign(to, m.whole(origin))


@GENERIC.family("INSERT_SUBREG")
def _insert_subreg(m: MachineState) -> None:
    base, part = map(as_register, m.instruction.operands[:2])
    to, (width, low) = m.locate(m.instruction.defs[0]), m.isa.subregister(m.instruction.operands[2])
    if to.bank == "vector" == m.locate(part).bank and m.is_undefined(base):
        # LLVM counts on this being no instruction at all: it reads the zeros that an ADDV leaves above its result.
        m.assign(to, m.whole(m.locate(part)))
    else:
        m.assign(to, insert(m.whole(m.locate(base)), m.read(part, width), low))


@GENERIC.family("IMPLICIT_DEF")
def _implicit_def(m: MachineState) -> None:
    location = m.locate(m.instruction.defs[0])
    m.assign(location, m.junk(m.isa.bank_widths[location.bank]))


@GENERIC.family(
    "{DBG_VALUE,DBG_VALUE_LIST,DBG_INSTR_REF,DBG_LABEL,DBG_PHI,JUMP_TABLE_DEBUG_INFO,LIFETIME_START,LIFETIME_END}",
    "ADJCALLSTACK{DOWN,UP,DOWN64,UP64}",
)
def _no_code(m: MachineState, _: str) -> None:
    pass
