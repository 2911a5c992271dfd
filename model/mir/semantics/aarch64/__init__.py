"""The registers of AArch64, and which instructions clear their upper bits."""

from __future__ import annotations

import re

from iseldiff.model.mir.function import MachineInstruction, Register
from iseldiff.model.mir.semantics.aarch64.floats import FLOAT_OPCODES
from iseldiff.model.mir.semantics.aarch64.integers import INTEGER_OPCODES, WIDTHS
from iseldiff.model.mir.semantics.aarch64.vectors import VECTOR_OPCODES
from iseldiff.model.mir.semantics.generic import GENERIC, as_register
from iseldiff.model.mir.semantics.machine import InstructionSet, Location, Opcodes

OPCODES = Opcodes(GENERIC | INTEGER_OPCODES | FLOAT_OPCODES | VECTOR_OPCODES)

# Every real instruction clears. Some of these have no meaning here: vector, float, CRC, exclusive and atomic ones.
_ALSO_CLEARS = re.compile(r"[A-Z][A-Z\d]*v[i\d]|F[A-Z]|[SU]CVTF|BFCVT|MOVID|CRC32|LD[A-Z1]")


def _clears(instruction: MachineInstruction) -> bool | None:
    return True if instruction.opcode in OPCODES or _ALSO_CLEARS.match(instruction.opcode) else None


def _moved(instruction: MachineInstruction) -> Register | None:
    match instruction.opcode, instruction.operands:
        case ("ORRWrr", (Register("$wzr"), source)) | ("ORRWrs", (Register("$wzr"), source, 0)) | ("FMOVDr", (source,)):
            return as_register(source)
    return None


INSTRUCTION_SET = InstructionSet(
    OPCODES,
    physical={
        **{f"${size.lower()}{n}": Location(f"x{n}", "integer", WIDTHS[size]) for size in "WX" for n in range(29)},
        "$sp": Location("sp", "integer", 64),
        **{f"${size.lower()}zr": Location("zero", "integer", WIDTHS[size]) for size in "WX"},
        **{f"${size.lower()}{n}": Location(f"q{n}", "vector", WIDTHS[size]) for size in "BHSDQ" for n in range(32)},
    },
    subregisters={"sub_32": (32, 0), **{f"{size.lower()}sub": (WIDTHS[size], 0) for size in "BHSD"}},
    bank_widths={"integer": 64, "vector": 128},
    stack_pointer="$sp",
    first_stack_argument=0,
    narrowest_clearing_write=8,
    clears=_clears,
    fall_through=lambda _: None,
    moved=_moved,
)
