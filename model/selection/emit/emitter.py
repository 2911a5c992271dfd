"""From scheduled nodes to MIR: virtual registers and their classes, copies, subregisters and `killed` flags.

Besides LLVM's own pseudo-instructions, selection leaves these, which stand for nodes that LLVM never selects.

    FLAGS x                 the flags that x has set
    RESULT register x       a physical register that x has written, or, with a number, that virtual register of x;
                            an opcode may follow, to read it in the place of a COPY
    COPY_TO_REG number x    x, in a register that other blocks read
    TOKEN_FACTOR x ...      nothing, after all of them
"""

from __future__ import annotations

from typing import Any

from iseldiff.model.mir.function import Operand, Register
from iseldiff.model.selection.dag.memory import MemOperand
from iseldiff.model.selection.dag.node import CallLoweringInfo, Node, SymbolAddress
from iseldiff.model.selection.emit.draft import Draft, DraftInstruction, register
from iseldiff.model.selection.emit.opcodes import InstrDesc, OpcodeTable, RegisterInfo
from iseldiff.model.selection.emit.scheduler import NodeOrder


def emit(schedule: NodeOrder, draft: Draft, registers: RegisterInfo, opcodes: OpcodeTable) -> list[DraftInstruction]:
    emitter = _Emitter(schedule.cloned, draft, registers, opcodes)
    copies: dict[Node, list[int]] = {}  # of flags: InsertCopiesAndMoveSuccs
    for node in schedule.nodes:
        emitter.rule = node.rule
        if node in copies:
            emitter.write("COPY", registers.flags, register(copies[node].pop(0)))
            continue
        _PSEUDOS.get(node.op, _Emitter.instruction)(emitter, node)
        if schedule.saved and (count := schedule.saved.count(node)):
            holder = registers.flags_class
            copies[node] = [emitter.define(holder, "COPY", register(registers.flags)) for _ in range(count)]
    return emitter.lines


class _Emitter:
    def __init__(self, cloned: set[Node], draft: Draft, registers: RegisterInfo, opcodes: OpcodeTable) -> None:
        self.cloned, self.draft, self.registers, self.opcodes = cloned, draft, registers, opcodes
        self.classes = draft.classes
        self.numbers: dict[Node, int] = {}  # users read the newest copy of a cloned node
        self.lines: list[DraftInstruction] = []
        self.rule = ""

    def write(self, opcode: str, defined: int | str, *operands: Operand) -> None:
        self.lines.append(DraftInstruction(self.rule, opcode, (defined,), operands))

    def define(self, register_class: str, opcode: str, *operands: Operand) -> int:
        number = self.draft.new_register(register_class)
        self.write(opcode, number, *operands)
        return number

    def destination(self, node: Node, register_class: str, is_any_class: bool = False) -> int:
        """CreateVirtualRegisters: straight into the register that other blocks read, if that is of the same class."""
        for user in node.users:
            if user.op == "COPY_TO_REG" and node not in self.cloned:
                number: int = user.value[0]
                if is_any_class or self.classes[number] == register_class:
                    return number
        return self.draft.new_register(register_class)

    def number(self, node: Node) -> int:
        if node.op == "copy_from_reg":
            number: int = node.value
            self.draft.read.add(number)
            return number
        if node.op == "IMPLICIT_DEF":  # each use gets its own
            return self.define(self.registers.class_of(node.type), "IMPLICIT_DEF")
        return self.numbers[node]

    def constrained(self, number: int, wanted: str) -> int:
        """Narrow the register's class in place, or copy it if there is no class that suits both."""
        if narrowed := self.registers.common_class.get((self.classes[number], wanted)):
            self.classes[number] = narrowed
            return number
        return self.define(wanted, "COPY", register(number))

    def use(self, user: Node, node: Node, wanted: str = "", tied: bool = False) -> Register:
        """AddRegisterOperand"""
        number = self.number(node)
        if wanted and wanted != self.classes[number]:
            number = self.constrained(number, wanted)
        is_last = (
            not tied
            and node.op not in _COPIES_FROM_REGISTERS
            and not (node.op == "RESULT" and self.is_copy_from_register(node))
            and user not in self.cloned
            and not node.stray_use
            and (len(node.users) == 1 or [each.op not in _PROJECTIONS for each in node.users].count(True) == 1)
        )
        return register(number, "killed") if is_last else register(number)

    def is_copy_from_register(self, result: Node) -> bool:
        return isinstance(result.value[0], str) and not self.opcodes[result.args[0].op].results

    def instruction(self, node: Node) -> None:
        opcode = self.opcodes[node.op]
        operands: list[Operand] = []
        reads = list(opcode.reads)
        args, call = iter(node.args), None
        for place, operand in enumerate(node.value):
            wanted = opcode.operands[place] if place < len(opcode.operands) else ""
            if operand is None and wanted[:1] == "$":
                self.write("COPY", wanted, register(self.number(next(args))))
                reads.insert(place, wanted)
            elif operand is None:
                arg = next(args)
                if wanted:
                    operands.append(self.use(node, arg, wanted, "tied" in opcode.traits and not operands))
                elif arg.op == "FLAGS":
                    reads.insert(0, self.registers.flags)
            elif type(operand) is tuple:
                self.write("COPY", operand[0], register(self.number(next(args))))
                if "explicit" in opcode.traits:
                    operands.append(register(operand[0]))
                else:
                    reads.append(operand[0])
            elif type(operand) is CallLoweringInfo:
                call = operand
            elif type(operand) is SymbolAddress:
                operands.append(self.draft.spell(operand))
            else:
                operands.append(register(operand) if type(operand) is str and operand[0] == "$" else operand)
        if opcode.first:
            self.glued(opcode.first)
        self.main_instruction(node, opcode, operands, reads, call.results if call else ())
        if opcode.then and call:
            self.glued(opcode.then, call.stack_bytes, 0)
        self.copy_results(node, opcode)

    def main_instruction(
        self, node: Node, opcode: InstrDesc, operands: list[Operand], reads: list[str], results: tuple[str, ...]
    ) -> None:
        projections = {user.value[0]: user for user in node.users if user.op in _PROJECTIONS}  # None for the flags
        defs: list[int] = []
        for index, register_class in enumerate(opcode.results):
            if register_class[0] != "$":
                owner = projections.get(index, node if index == len(opcode.results) - 1 else None)
                defs.append(
                    self.destination(owner, register_class) if owner else self.draft.new_register(register_class)
                )
                self.numbers[owner or node] = defs[-1]
        if "early" in opcode.traits:
            self.draft.early_clobbers.update(defs)
        if "extends" in opcode.traits and isinstance(operands[0], Register):
            self.draft.extended[defs[0]] = register(operands[0].name)
        writes = []
        for name in opcode.writes + results:
            is_live = name in (*opcode.results, *projections, *results, *opcode.reads * ("call" in opcode.traits))
            writes.append(register(name) if is_live else register(name, "dead"))
        if "sets" in opcode.traits:
            flags = self.registers.flags
            writes.append(register(flags) if None in projections else register(flags, "dead"))
        memory = _describe(node.accesses) if node.accesses and node.op[:4] != "LIFE" else ""
        uses = tuple(map(register, reads))
        self.lines.append(
            DraftInstruction(self.rule, node.op.rstrip("+"), tuple(defs), tuple(operands), tuple(writes), uses, memory)
        )

    def glued(self, name: str, *operands: Operand) -> None:
        opcode = self.opcodes[name]
        writes = [*opcode.writes, *[self.registers.flags] * ("sets" in opcode.traits)]
        defs = tuple(register(each, *["dead"] * bool(operands)) for each in writes)
        self.lines.append(DraftInstruction(self.rule, name, (), operands, defs, tuple(map(register, opcode.reads))))

    def copy_results(self, node: Node, opcode: InstrDesc) -> None:
        """EmitCopyFromReg"""
        copies: list[tuple[Any, ...]] = [
            (user, *user.value[::2]) for user in node.users if user.op == "RESULT" and type(user.value[0]) is str
        ]
        if opcode.results and opcode.results[0][0] == "$" and any(user.op not in _PROJECTIONS for user in node.users):
            copies.insert(0, (node, opcode.results[0]))
        for owner, name, *move in copies:
            register_class = self.opcodes[move[0]].results[0] if move else self.registers.class_of(owner.type)
            self.numbers[owner] = self.define(register_class, move[0] if move else "COPY", register(name))

    def copy_from_register(self, node: Node) -> None:
        self.numbers[node] = self.define(self.registers.class_of(node.type), "COPY", register(node.value[0]))

    def copy_to_register(self, node: Node) -> None:
        source, number = node.args[0], node.value[0]
        if source.op == "IMPLICIT_DEF":
            self.write("IMPLICIT_DEF", number)
        elif self.number(source) != number:
            self.write("COPY", number, register(self.number(source)))

    def copy_to_class(self, node: Node) -> None:
        source = self.use(node, node.args[0])
        self.numbers[node] = self.define(self.registers.class_of(node.type), "COPY", source)

    def extract_subregister(self, node: Node) -> None:
        registers, index = self.registers, node.value[1].removeprefix("%subreg.")
        source = self.number(node.args[0])
        part_class = registers.class_of(node.type) if node.bits else registers.subregister_classes[index]
        narrow = self.draft.extended.get(source)
        if narrow and self.classes[int(narrow.name[1:])] == part_class and not index.endswith("_hi"):
            self.numbers[node] = self.define(part_class, "COPY", narrow)  # isCoalescableExtInstr
            return
        if wanted := registers.class_with_subregister.get(
            (registers.widest_class.get(self.classes[source], ""), index)
        ):
            source = self.constrained(source, wanted)
        number = self.numbers[node] = self.destination(node, part_class, is_any_class=True)
        self.write("COPY", number, register(source, subregister=index))

    def wide_destination(self, node: Node, register_class: str, index: str) -> int:
        narrowed = self.registers.class_with_subregister.get((register_class, index.removeprefix("%subreg.")))
        self.numbers[node] = self.destination(node, narrowed or register_class, is_any_class=not narrowed)
        return self.numbers[node]

    def insert_subregister(self, node: Node) -> None:
        (base, part), index = node.args, node.value[2]
        number = self.wide_destination(node, self.registers.class_of(node.type if node.bits else base.type), index)
        self.write("INSERT_SUBREG", number, self.use(node, base, tied=True), self.use(node, part), index)

    def subregister_to_register(self, node: Node) -> None:
        registers, index = self.registers, node.value[2]
        usual = registers.superregister_classes[index.removeprefix("%subreg.")]
        number = self.wide_destination(node, registers.class_of(node.type) if node.bits else usual, index)
        self.write("SUBREG_TO_REG", number, 0, self.use(node, node.args[0]), index)

    def nothing(self, node: Node) -> None:
        pass


def _describe(accesses: tuple[MemOperand, ...]) -> str:
    return ", ".join([_spell(each) for each in accesses if each.bits])


def _spell(access: MemOperand) -> str:
    source = f" from {access.constant}" if access.constant else ""
    return f"({'volatile ' * access.volatile}{'store' if access.writes else 'load'} (s{access.bits}){source})"


_PROJECTIONS = ("FLAGS", "RESULT")
_COPIES_FROM_REGISTERS = ("copy_from_reg", "COPY")
_PSEUDOS = {
    "COPY": _Emitter.copy_from_register,
    "COPY_TO_REG": _Emitter.copy_to_register,
    "COPY_TO_REGCLASS": _Emitter.copy_to_class,
    "EXTRACT_SUBREG": _Emitter.extract_subregister,
    "INSERT_SUBREG": _Emitter.insert_subregister,
    "SUBREG_TO_REG": _Emitter.subregister_to_register,
    "TOKEN_FACTOR": _Emitter.nothing,
}
