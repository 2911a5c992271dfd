"""The operands of machine opcodes, read from a table with one line for each family.

    PATTERN   RESULT <- OPERAND ...   [; TRAIT ...]

The pattern is a regular expression, whose groups the rest may name as \\1. A result or an operand is a register class,
the one physical register that it must be in, or `-` for none or an immediate. The traits are `tied` (the result
overwrites the first operand), `sets` (it writes the flags), and the registers that it writes besides.
"""

from __future__ import annotations

import re
from typing import NamedTuple


class Opcode(NamedTuple):
    result: str
    operands: tuple[str, ...]
    tied: bool
    sets_flags: bool
    writes: tuple[str, ...]


class OpcodeTable(dict[str, Opcode]):
    def __init__(self, table: str, **abbreviations: str) -> None:
        self.lines = [line.split(None, 1) for line in table.format(**abbreviations).splitlines() if line]

    def __missing__(self, name: str) -> Opcode:
        for pattern, template in self.lines:
            if match := re.fullmatch(pattern, name):
                expanded = re.sub(
                    r"gpr([WX])", lambda size: "gpr32" if size[1] == "W" else "gpr64", match.expand(template)
                )
                signature, _, traits = expanded.partition(";")
                result, _, *operands = signature.split()
                writes = tuple(trait for trait in traits.split() if trait[0] == "$")
                self[name] = Opcode(result, tuple(operands), "tied" in traits, "sets" in traits, writes)
                return self[name]
        raise KeyError(name)
