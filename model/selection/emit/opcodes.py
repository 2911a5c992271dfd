"""The registers of a target, and the operands of its opcodes, read from a table with one line for each family.

    PATTERN   RESULT <- OPERAND ...   [; TRAIT ...]

The pattern is a regular expression, whose groups the rest may name as \\1. A result or an operand is a register class,
the one physical register that it must be in, or `-` for none or an immediate. Two results have a comma between them.
A `+` after an opcode tells two uses of it apart, and is not emitted.

    tied        the result overwrites the first operand     $x  <$x     it also writes, or reads, that register
    sets        it writes the flags                         first:X     the instruction X goes just before it
    call        it may write any caller-saved register      then:X      and just after it
    extends     its operand is the low part of its result
    early       its result may not share a register with an operand
    explicit    the registers that it passes on are among its explicit operands
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from iseldiff.model.selection.dag.types import ValueType


class InstrDesc(NamedTuple):
    results: tuple[str, ...]
    operands: tuple[str, ...]
    traits: frozenset[str]
    writes: tuple[str, ...]
    reads: tuple[str, ...]
    first: str
    then: str

    @property
    def clobbers_flags(self) -> bool:
        return "sets" in self.traits or "call" in self.traits


class OpcodeTable(dict[str, InstrDesc]):
    """`spellings` says what a class that a group has completed, such as `gprW`, is really called."""

    def __init__(self, table: str, spellings: Mapping[str, str], **abbreviations: str) -> None:
        lines = table.format(**abbreviations).splitlines()
        self.lines = [line.split(None, 1) for line in lines if line and line[0] != "#"]
        self.spellings = spellings

    def __missing__(self, name: str) -> InstrDesc:
        for pattern, template in self.lines:
            if match := re.fullmatch(pattern, name):
                self[name] = self._read(match.expand(template))
                return self[name]
        raise KeyError(name)

    def _read(self, text: str) -> InstrDesc:
        signature, _, rest = text.partition(";")
        for spelling, meaning in self.spellings.items():
            signature = signature.replace(spelling, meaning)
        results, _, *operands = signature.split()
        traits = rest.split()
        glued = dict(trait.split(":") for trait in traits if ":" in trait)
        return InstrDesc(
            () if results == "-" else tuple(results.split(",")),
            tuple(operands),
            frozenset(traits),
            tuple(trait for trait in traits if trait[0] == "$"),
            tuple(trait[1:] for trait in traits if trait[0] == "<"),
            glued.get("first", ""),
            glued.get("then", ""),
        )


@dataclass(frozen=True)
class RegisterInfo:
    flags: str
    flags_class: str  # that they can be copied to
    classes: Mapping[str, frozenset[str]]  # each as the groups of registers that it contains
    integer_classes: Mapping[int, str]  # by width: the widest class
    other_classes: Mapping[int, str]  # for floats and vectors
    argument_classes: Mapping[str, str]  # where a live-in register starts with a narrower one
    subregister_classes: Mapping[str, str]  # of each index
    superregister_classes: Mapping[str, str]  # what a SUBREG_TO_REG gives, unless it has a type
    class_with_subregister: Mapping[tuple[str, str], str]  # where not every register of a widest class has the index

    def class_of(self, type_: ValueType) -> str:
        return (self.integer_classes if type_.is_integer else self.other_classes)[type_.bits]

    @cached_property
    def common_class(self) -> dict[tuple[str, str], str]:
        """For two classes, the class of just the registers that are in both, if there is one."""
        names = {members: name for name, members in self.classes.items()}
        return {
            (first, second): names[common]
            for first in self.classes
            for second in self.classes
            if (common := self.classes[first] & self.classes[second]) in names
        }

    @cached_property
    def widest_class(self) -> dict[str, str]:
        return {
            name: widest
            for name, members in self.classes.items()
            for widest in self.integer_classes.values()
            if members <= self.classes[widest]
        }
