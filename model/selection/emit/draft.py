"""A machine function in the making. A use in any later block may still narrow the class of a register."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from iseldiff.model.mir.function import (
    FrameObject,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    Register,
)
from iseldiff.model.selection.dag.node import SymbolAddress


class DraftInstruction(NamedTuple):
    rule: str
    opcode: str
    defs: tuple[int | str, ...] = ()  # the numbers of virtual registers, or the names of physical ones
    operands: tuple[Operand, ...] = ()
    implicit_defs: tuple[Register, ...] = ()
    implicit_uses: tuple[Register, ...] = ()
    memory: str = ""


@dataclass(eq=False)
class DraftBlock:
    origin: str  # the label of the IR block
    label: str
    phis: dict[int, list[Operand]] = field(default_factory=dict)  # by the register that each defines
    lines: list[DraftInstruction] = field(default_factory=list)
    successors: list[DraftBlock] = field(default_factory=list)
    keeps_flags: bool = False  # whether they are live on entry


@cache
def register(name: int | str, *flags: str, register_class: str = "", subregister: str = "") -> Register:
    return Register(f"%{name}" if isinstance(name, int) else name, subregister, register_class, flags)


class Draft:
    def __init__(self, name: str) -> None:
        self.name = name
        self.classes: list[str] = []  # by register number
        self.live_ins: dict[int, str] = {}  # the physical register behind each argument
        self.read: set[int] = set()  # the registers from outside a block that it has read
        self.extended: dict[int, Register] = {}  # the source of each register that a plain extension defines
        self.early_clobbers: set[int] = set()
        self.blocks: list[DraftBlock] = []  # in layout order
        self.frame: list[FrameObject] = []
        self.constants: list[str] = []
        self.constant_aligns: list[int] = []
        self.jump_tables: list[tuple[str, ...]] = []
        self._numbered = 0

    def new_register(self, register_class: str) -> int:
        self.classes.append(register_class)
        return len(self.classes) - 1

    def new_block(self, origin: str, before: DraftBlock | None = None) -> DraftBlock:
        block = DraftBlock(origin, f"%bb.{self._numbered}")
        self._numbered += 1
        self.blocks.insert(self.blocks.index(before) if before else len(self.blocks), block)
        return block

    def remove_block(self, block: DraftBlock) -> None:
        self.blocks.remove(block)

    def after(self, block: DraftBlock) -> DraftBlock | None:
        following = self.blocks.index(block) + 1
        return self.blocks[following] if following < len(self.blocks) else None

    def new_stack_object(self, size: int, align: int) -> FrameObject:
        name = f"%stack.{sum(each.offset is None for each in self.frame)}"
        self.frame.append(FrameObject(name, size, align, None))
        return self.frame[-1]

    def spell(self, symbol: SymbolAddress) -> str:
        name = symbol.name
        if symbol.pooled:
            if symbol.pooled not in self.constants:
                self.constants.append(symbol.pooled)
                self.constant_aligns.append(symbol.align)
            name = f"%const.{self.constants.index(symbol.pooled)}"
        offset = f" {'+' if symbol.offset > 0 else '-'} {abs(symbol.offset)}" if symbol.offset else ""
        return f"target-flags({symbol.flags}) {name}{offset}" if symbol.flags else name + offset

    def finish(self) -> tuple[MachineFunction, tuple[str, ...]]:
        """With the rule behind each instruction."""
        live_ins = {number: source for number, source in self.live_ins.items() if number in self.read}
        head = [
            DraftInstruction("argument", "COPY", (number,), (register(source),)) for number, source in live_ins.items()
        ][::-1]
        blocks, rules = [], []
        for block in self.blocks:
            phis = [
                DraftInstruction("phi", "PHI", (number,), tuple(operands)) for number, operands in block.phis.items()
            ]
            lines = (*head, *phis, *block.lines)
            rules += [line.rule for line in lines]
            successors = tuple(dict.fromkeys([each.label for each in block.successors]))
            own = tuple(live_ins.values()) if head else ("$eflags",) * block.keeps_flags
            blocks.append(MachineBlock(block.label, tuple(map(self._built, lines)), successors, own, block.origin))
            head = []
        tables = tuple(self.frame), tuple(self.constants), tuple(self.jump_tables), tuple(self.constant_aligns)
        return MachineFunction(self.name, tuple(blocks), ("IsSSA",), *tables), tuple(rules)

    def _built(self, line: DraftInstruction) -> MachineInstruction:
        _, opcode, defs, operands, implicit_defs, implicit_uses, memory = line
        defined = [
            register(
                each,
                *["early-clobber"] * (each in self.early_clobbers),
                register_class=self.classes[each] if type(each) is int else "",
            )
            for each in defs
        ]
        return MachineInstruction(opcode, tuple(defined), operands, implicit_defs, implicit_uses, (), memory)
