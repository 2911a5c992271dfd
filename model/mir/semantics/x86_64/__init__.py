"""The registers of x86-64, and which instructions clear their upper bits."""

from __future__ import annotations

import re

from iseldiff.model.mir.function import MachineInstruction, Register
from iseldiff.model.mir.semantics.generic import as_register
from iseldiff.model.mir.semantics.machine import InstructionSet, Location, Opcodes
from iseldiff.model.mir.semantics.x86_64.opcodes import INTEGER_OPCODES, fall_through
from iseldiff.model.mir.semantics.x86_64.sse import SSE_OPCODES

OPCODES = Opcodes(INTEGER_OPCODES | SSE_OPCODES)

# Besides the integer instructions: those with a VEX or EVEX prefix, and those from vectors to integers.
_ALSO_CLEARS = re.compile(
    r"V[A-Z]|V_SET|AVX\w*_SET|KMOV|MOV(PDI2DI|SS2DI|MSK)|PMOVMSK|PEXTR|CVTT?S[SD]2SI|CRC32|PDEP|PEXT"
)
_ZEROING_MOVE = re.compile(r"MOV32rr|VMOV(APS|APD|DQA(32|64)?)(Y|Z128|Z256)?rr")


def _clears(instruction: MachineInstruction) -> bool | None:
    if instruction.opcode in INTEGER_OPCODES or _ALSO_CLEARS.match(instruction.opcode):
        return True
    return False if instruction.defs and instruction.defs[0].register_class == "vr128" else None


def _moved(instruction: MachineInstruction) -> Register | None:
    return as_register(instruction.operands[0]) if _ZEROING_MOVE.fullmatch(instruction.opcode) else None


def _physical() -> dict[str, Location]:
    integers = [(f"r{x}x", f"e{x}x", f"{x}x", f"{x}l") for x in "abcd"]
    integers += [(f"r{x}", f"e{x}", x, f"{x}l") for x in ("si", "di", "sp")]
    integers += [(f"r{n}", f"r{n}d", f"r{n}w", f"r{n}b") for n in range(8, 16)]
    return {
        **{f"${name}": Location(names[0], "integer", 64 >> at) for names in integers for at, name in enumerate(names)},
        **{f"${x}h": Location(f"r{x}x", "integer", 8, 8) for x in "abcd"},
        **{f"${x}mm{n}": Location(f"zmm{n}", "vector", 128 << at) for at, x in enumerate("xyz") for n in range(16)},
    }


INSTRUCTION_SET = InstructionSet(
    OPCODES,
    _physical(),
    subregisters={
        **{f"sub_{width}bit": (width, 0) for width in (8, 16, 32)},
        **{"sub_8bit_hi": (8, 8), "sub_xmm": (128, 0), "sub_ymm": (256, 0)},
    },
    bank_widths={"integer": 64, "vector": 512},
    stack_pointer="$rsp",
    first_stack_argument=8,
    narrowest_clearing_write=32,
    clears=_clears,
    fall_through=fall_through,
    moved=_moved,
)
