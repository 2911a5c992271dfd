"""What machine instructions mean. Each opcode family is written once, on `Bits`."""

from iseldiff.model.mir.semantics import aarch64, x86_64
from iseldiff.model.mir.semantics.machine import InstructionSet

INSTRUCTION_SETS: dict[str, InstructionSet] = {"x86_64": x86_64.INSTRUCTION_SET, "aarch64": aarch64.INSTRUCTION_SET}
