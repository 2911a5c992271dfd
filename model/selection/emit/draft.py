"""A machine function in the making. A use in any later block may still narrow the class of a register."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from iseldiff.model.mir.function import (
    FrameObject,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    Register,
)
from iseldiff.model.selection.dag.node import SymbolAddress


@dataclass(slots=True)
class DraftInstruction:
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
def register(name: int | str, *flags: str, subregister: str = "") -> Register:
    return Register(f"%{name}" if isinstance(name, int) else name, subregister, "", flags)


@cache
def _definition(number: int, register_class: str, is_early_clobber: bool) -> Register:
    return Register(f"%{number}", "", register_class, ("early-clobber",) * is_early_clobber)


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
        defs = tuple(map(self._defined, line.defs))
        return MachineInstruction(
            line.opcode, defs, line.operands, line.implicit_defs, line.implicit_uses, (), line.memory
        )

    def _defined(self, name: int | str) -> Register:
        return (
            _definition(name, self.classes[name], name in self.early_clobbers) if type(name) is int else register(name)
        )
