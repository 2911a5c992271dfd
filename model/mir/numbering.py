"""Number each instruction by its opcode, its immediates, the numbers of its inputs and the memory that it sees.

So neither the names of virtual registers nor the order of independent instructions count. A function is numbered region
by region, where a region is the machine blocks that one IR block has become. A value from another region is known only
by that region and by its rank among the values that leave it, so a difference stays where it is.
"""

from __future__ import annotations

import re
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import NamedTuple

from iseldiff.model.mir.function import MachineBlock, MachineFunction, MachineInstruction, Operand, Register

# Each level of detail includes the ones before it.
DATAFLOW, ORDER, COPIES, CLASSES, KILLS = range(5)
PLAIN_COPY = -1

_COMMUTATIVE = re.compile(
    r"(ADD|ADC|AND|OR|XOR|IMUL|TEST)\d+rr(_DB)?|(ADDS?|ANDS?|ORR|EOR|EON)[WX]rr|([SU]?M(ADD|SUB))[WXL]rrr|[SU]MULHrr"
    r"|V?(ADD|MUL)[SP][SD]Y?rr|V?P(ADD[BWDQ]|AND|OR|XOR|MULL[WD])Y?rr|F(ADD|MUL)[SD]rr|F?(ADD|MUL|AND|ORR|EOR)v\d+[if]\d+"
)
_NAMED = re.compile(r"%(bb|const|jump-table|stack)\.(\d+)(?:\.[^\s,]+)?")
_WRITES = re.compile(r"\((?:[a-z-]+ )*(?:store|volatile) ")
_UNCHANGING = re.compile(r"from (got|constant-pool|jump-table|%fixed-stack)")


class Numbered(NamedTuple):
    instructions: list[int]
    outputs: list[int]  # what it hands to phis and to other regions


class Regions:
    def __init__(self, function: MachineFunction) -> None:
        self.function = function
        self.blocks: list[list[MachineBlock]] = []
        self.places: dict[str, tuple[int, int]] = {}  # of each label: its region, and its place in that
        for block in function.blocks:
            if not block.origin or not self.blocks or self.blocks[-1][0].origin != block.origin:
                self.blocks.append([])
            self.places[block.label] = len(self.blocks) - 1, len(self.blocks[-1])
            self.blocks[-1].append(block)
        self.leaving: dict[int, list[str]] = {}  # of each region: the registers that others read, in order
        self.shared: dict[str, Hashable] = {}  # what each of those is known by
        self.outputs: dict[int, list[tuple[Hashable, str]]] = {}  # of each region: where to, and from which register

    def is_identical_to(self, other: Regions) -> bool:
        """Whether they agree line by line, even in the names of their registers. Then there is no need to number."""
        if self.places != other.places:
            return False
        for ours, theirs in zip(self.function.blocks, other.function.blocks, strict=True):
            if ours.label != theirs.label or len(ours.instructions) != len(theirs.instructions):
                return False
            for left, right in zip(ours.instructions, theirs.instructions):
                if left.opcode != right.opcode or left.defs != right.defs or left.implicit_uses != right.implicit_uses:
                    return False
                if left.implicit_defs != right.implicit_defs or len(left.operands) != len(right.operands):
                    return False
                if left.memory != right.memory and _touches(left.memory) != _touches(right.memory):
                    return False
                for a, b in zip(left.operands, right.operands):
                    if type(a) is Register and type(b) is Register:  # a dump also has the class at each use
                        if a.name != b.name or a.subregister != b.subregister or a.flags != b.flags:
                            return False
                    elif self._meaning(a) != other._meaning(b) if type(a) is str and type(b) is str else a != b:
                        return False
        return True

    def pair_with(self, other: Regions) -> None:
        """Give each value that leaves a region the name of its partner on the other side, if it has one."""
        for side in self, other:
            if len(side.function.blocks) > 1:
                side._find_crossings()
        for region in self.leaving.keys() | other.leaving.keys():
            ours, theirs = self.leaving.get(region, []), other.leaving.get(region, [])
            common = sorted({*ours} & {*theirs}) if len(ours) != len(theirs) else []
            for side, own in (self, ours), (other, theirs):
                for rank, name in enumerate([*common, *(each for each in own if each not in common)]):
                    side.shared[name] = region, rank
                    if rank < min(len(ours), len(theirs)):
                        side.outputs.setdefault(region, []).append((rank, name))

    def instructions(self, region: int) -> list[MachineInstruction]:
        blocks = self.blocks[region] if region < len(self.blocks) else ()
        return [each for block in blocks for each in block.instructions]

    def _find_crossings(self) -> None:
        homes: dict[str, int] = {}
        uses: list[tuple[str, int]] = []
        for block in self.function.blocks:
            place = self.places[block.label]
            for position, instruction in enumerate(block.instructions):
                for each in instruction.defs:
                    if each.virtual:
                        homes[each.name] = place[0]
                if instruction.opcode != "PHI":
                    uses += [(each.name, place[0]) for each in instruction.uses()]
                    continue
                for value, label in zip(instruction.uses(), instruction.operands[1::2]):
                    source = self.places.get(str(label), place)
                    uses.append((value.name, source[0]))
                    self.outputs.setdefault(source[0], []).append(((source[1], place, position), value.name))
        for name in sorted(
            {name for name, region in uses if homes.get(name, region) != region}, key=lambda each: int(each[1:])
        ):
            self.leaving.setdefault(homes[name], []).append(name)

    def number(self, region: int, numbers: dict[Hashable, int], detail: int) -> Numbered:
        """Above `COPIES`, a difference shows where it is and not in all that follows."""
        held: dict[str, Hashable] = {}
        shared, found = self.shared, []
        for place, block in enumerate(self.blocks[region] if region < len(self.blocks) else ()):
            memory = -1  # the number of the last instruction that may have written to it
            for position, instruction in enumerate(block.instructions):
                opcode, defs, operands, implicit_defs, implicit_uses, _, accesses = instruction
                if detail < COPIES and is_plain_copy(instruction):
                    source = next(instruction.uses()).name
                    held[defs[0].name] = held.get(source, shared.get(source, source))
                    found.append(PLAIN_COPY)
                    continue
                inputs: list[Hashable] = []
                kills = []
                for operand in operands + implicit_uses if opcode != "PHI" else (position,):
                    if type(operand) is Register:
                        name = operand.name
                        inputs.append((held[name] if name in held else shared.get(name, name), operand.subregister))
                        kills.append("killed" in operand.flags)
                    else:
                        inputs.append(self._meaning(operand) if type(operand) is str else operand)
                if detail == DATAFLOW and _is_commutative(opcode):
                    inputs[:2] = [frozenset(inputs[:2])]
                reads, writes = (True, True) if "regmask" in inputs else _touches(accesses)
                target = defs[0].name if defs and defs[0].name[0] == "$" else ""
                number = numbers.setdefault((opcode, target, place, memory if reads else None, *inputs), len(numbers))
                memory = number if writes else memory
                for index, register in enumerate(defs):
                    held[register.name] = (number, index) if index else number
                for register in implicit_defs:
                    held[register.name] = number, register.name
                if detail >= CLASSES:
                    details = number, defs[0].register_class if defs else "", tuple(kills) if detail == KILLS else ()
                    number = numbers.setdefault(details, len(numbers))
                found.append(number)
        outputs = ((where, held.get(name, shared.get(name, name))) for where, name in self.outputs.get(region, ()))
        return Numbered(found, sorted({numbers.setdefault(each, len(numbers)) for each in outputs}))

    def _meaning(self, operand: str) -> Hashable:
        """What an operand names, whatever its number."""
        if operand.startswith(("<regmask", "csr_")):
            return "regmask"
        if not (named := _NAMED.search(operand)):
            return operand
        kind, index, function = named[1], int(named[2]), self.function
        meaning: Hashable = index
        if kind == "bb":
            meaning = self.places.get(named[0])
        elif kind == "const" and index < len(function.constants):
            meaning = function.constants[index]
        elif kind == "jump-table" and index < len(function.jump_tables):
            meaning = tuple(map(self.places.get, function.jump_tables[index]))
        return operand[: named.start()], kind, meaning, operand[named.end() :]


@lru_cache(1024)
def _touches(accesses: str) -> tuple[bool, bool]:
    """Whether an instruction with these memory operands must stay after the last write, and whether it is one."""
    writes = bool(_WRITES.search(accesses))
    return writes or (bool(accesses) and not _UNCHANGING.search(accesses)), writes


def _subregister_read(instruction: MachineInstruction) -> str:
    source: Operand = instruction.operands[0]
    return source.subregister if isinstance(source, Register) else ""


def is_plain_copy(instruction: MachineInstruction) -> bool:
    return instruction.opcode == "COPY" and not _subregister_read(instruction)


def opcode_of(instruction: MachineInstruction) -> str:
    if instruction.opcode == "COPY" and (subregister := _subregister_read(instruction)):
        return f"COPY.{subregister}"
    return instruction.opcode


@cache
def _is_commutative(opcode: str) -> bool:
    return bool(_COMMUTATIVE.fullmatch(opcode))
