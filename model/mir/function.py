"""Machine functions as immutable trees of tuples, for any target, selector and stage of compilation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple


class Register(NamedTuple):
    name: str  # "%3", "$eax" or "$noreg"
    subregister: str = ""  # "sub_32bit"
    register_class: str = ""  # "gr32", or "_(s32)" before selection; MIR files give it only where it is defined
    flags: tuple[str, ...] = ()  # killed, dead, undef, renamable, early-clobber, ...

    @property
    def virtual(self) -> bool:
        return self.name[0] == "%"

    @property
    def killed(self) -> bool:
        return "killed" in self.flags


NO_REGISTER = Register("$noreg")

# Whatever is neither a register nor a plain number stays as written: "%bb.2", "%subreg.sub_32", "%stack.0", "@g".
Operand = Register | int | str


class MachineInstruction(NamedTuple):
    opcode: str
    defs: tuple[Register, ...] = ()
    operands: tuple[Operand, ...] = ()  # the explicit ones; a SUBREG_TO_REG always has three, as in LLVM 22
    implicit_defs: tuple[Register, ...] = ()
    implicit_uses: tuple[Register, ...] = ()
    flags: tuple[str, ...] = ()  # nsw, disjoint, frame-setup, ...
    memory: str = ""  # "(load (s32) from %ir.p, align 2)"

    def uses(self) -> Iterator[Register]:
        for operand in self.operands:
            if isinstance(operand, Register) and operand.name != "$noreg":
                yield operand
        yield from self.implicit_uses


class MachineBlock(NamedTuple):
    label: str  # as operands name it: "%bb.0"
    instructions: tuple[MachineInstruction, ...]
    successors: tuple[str, ...] = ()
    live_ins: tuple[str, ...] = ()  # "$edi"
    origin: str = ""  # names the IR block that it comes from, where that is known


class FrameObject(NamedTuple):
    name: str  # as operands name it, less the IR name that may follow: "%fixed-stack.0", "%stack.0"
    size: int  # 0 if variable
    align: int
    offset: int | None  # from the stack pointer on entry, where it is known


class MachineFunction(NamedTuple):
    name: str
    blocks: tuple[MachineBlock, ...]  # in layout order, so a block may fall through to the next
    properties: tuple[str, ...] = ()  # IsSSA, Selected, FailedISel, ...
    frame: tuple[FrameObject, ...] = ()
    constants: tuple[str, ...] = ()  # the constant pool; "%const.N" is entry N
    jump_tables: tuple[tuple[str, ...], ...] = ()
    constant_aligns: tuple[int, ...] = ()  # which alone tell a scalar's type; empty if they are not known

    def instructions(self) -> Iterator[MachineInstruction]:
        for block in self.blocks:
            yield from block.instructions

    def definitions(self) -> dict[str, MachineInstruction]:
        """The instruction that defines each virtual register of a function in SSA form."""
        return {
            register.name: instruction
            for block in self.blocks
            for instruction in block.instructions
            for register in instruction.defs
            if register.name[0] == "%"
        }
