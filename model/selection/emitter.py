"""From scheduled nodes to MIR: virtual registers and their classes, copies, subregisters and `killed` flags."""

from __future__ import annotations

from typing import Any

from iseldiff.model.mir.function import MachineBlock, MachineFunction, MachineInstruction, Operand, Register
from iseldiff.model.selection.graph import Graph, Node
from iseldiff.model.selection.scheduler import Schedule

_KILLED, _DEAD = ("killed",), ("dead",)


def emit(name: str, g: Graph, schedule: Schedule, parameter_count: int) -> tuple[MachineFunction, tuple[str, ...]]:
    """The function, and the rule behind each of its instructions."""
    emitter = _Emitter(g, schedule, parameter_count)
    for node in schedule.nodes:
        emitter.rule = node.rule
        _PSEUDOS.get(node.op, _Emitter.instruction)(emitter, node)
    return emitter.finish(name)


class _Emitter:
    def __init__(self, g: Graph, schedule: Schedule, parameter_count: int) -> None:
        self.backend, self.registers = g.backend, g.backend.registers
        self.cloned = schedule.cloned
        self.classes = [""] * parameter_count  # by register number; a later use may still narrow one
        self.live_ins: dict[int, str] = {}
        self.numbers: dict[Node, int] = {}  # users read the newest copy of a cloned node
        self.lines: list[tuple[Any, ...]] = []
        self.rule = ""

    def finish(self, name: str) -> tuple[MachineFunction, tuple[str, ...]]:
        live_ins = sorted(self.live_ins.items())
        copies = [("argument", "COPY", number, (Register(source),), (), ()) for number, source in reversed(live_ins)]
        instructions, rules = [], []
        for rule, opcode, result, operands, writes, reads in copies + self.lines:
            if isinstance(result, int):
                defs: tuple[Register, ...] = (Register(f"%{result}", "", self.classes[result]),)
            else:
                defs = (Register(result),) if result else ()
            instructions.append(MachineInstruction(opcode, defs, operands, writes, reads))
            rules.append(rule)
        block = MachineBlock("%bb.0", tuple(instructions), (), tuple([source for _, source in live_ins]))
        return MachineFunction(name, (block,), ("IsSSA",)), tuple(rules)

    def write(self, opcode: str, result: int | str, *operands: Operand) -> None:
        self.lines.append((self.rule, opcode, result, operands, (), ()))

    def new(self, register_class: str) -> int:
        self.classes.append(register_class)
        return len(self.classes) - 1

    def define(self, node: Node, register_class: str) -> int:
        number = self.numbers[node] = self.new(register_class)
        return number

    def number(self, node: Node) -> int:
        if node.op == "arg":
            index: int = node.value
            if index not in self.live_ins:
                self.live_ins[index] = self.registers.arguments[node.bits][index]
                self.classes[index] = self.registers.class_of_argument[node.bits]
            return index
        if node.op == "IMPLICIT_DEF":  # each use gets its own
            self.write("IMPLICIT_DEF", self.define(node, self.registers.class_of_width[node.bits]))
        return self.numbers[node]

    def constrained(self, number: int, wanted: str) -> int:
        """Narrow the register's class in place, or copy it if there is no class that suits both."""
        current, classes = self.classes[number], self.registers.classes
        if current != wanted:
            common = classes[current] & classes[wanted]
            narrowed = next((name for name, members in classes.items() if members == common), None)
            if narrowed is None:
                copy = self.new(wanted)
                self.write("COPY", copy, Register(f"%{number}"))
                return copy
            self.classes[number] = narrowed
        return number

    def use(self, user: Node, node: Node, wanted: str = "", tied: bool = False) -> Register:
        number = self.constrained(self.number(node), wanted) if wanted else self.number(node)
        last = (
            not tied
            and node.op not in ("arg", "COPY")
            and user not in self.cloned
            and not node.stray_use
            and (len(node.users) == 1 or sum(each.op != "FLAGS" for each in node.users) == 1)
        )
        return Register(f"%{number}", "", "", _KILLED if last else ())

    def instruction(self, node: Node) -> None:
        opcode, flags = self.backend.opcodes[node.op], self.registers.flags
        args = iter(node.args)
        operands: list[Operand] = []
        reads: list[Register] = []
        places = iter(opcode.operands)
        for operand in node.value:
            arg = next(args) if operand is None else None
            if arg and arg.op == "FLAGS":
                reads.append(Register(flags))
                continue
            place = next(places)
            if not arg:
                operands.append(Register(operand) if isinstance(operand, str) else operand)
            elif place[0] == "$":
                self.write("COPY", place, Register(f"%{self.number(arg)}"))
                reads.append(Register(place))
            else:
                operands.append(self.use(node, arg, place, opcode.tied and not operands))
        writes = [Register(name) for name in opcode.writes]
        if opcode.sets_flags:
            is_read = any(user.op == "FLAGS" for user in node.users)
            writes.insert(min(len(writes), 1), Register(flags, "", "", () if is_read else _DEAD))
        result = "" if opcode.result[0] in "-$" else self.define(node, opcode.result)
        self.lines.append((self.rule, node.op, result, tuple(operands), tuple(writes), tuple(reads)))
        if opcode.result[0] == "$":
            self.write("COPY", self.define(node, self.registers.class_of_width[node.bits]), Register(opcode.result))

    def copy_from_register(self, node: Node) -> None:
        self.write("COPY", self.define(node, self.registers.class_of_width[node.bits]), Register(node.value[0]))

    def extract_subregister(self, node: Node) -> None:
        registers, index = self.registers, node.value[1].removeprefix("%subreg.")
        result_class = registers.class_of_width[registers.subregister_bits[index]]
        source = self.number(node.args[0])
        if wanted := registers.class_with_subregister.get((self._bits(source), index)):
            source = self.constrained(source, wanted)
        self.write("COPY", self.define(node, result_class), Register(f"%{source}", index))

    def insert_subregister(self, node: Node) -> None:
        (base, part), index = node.args, node.value[2]
        widest = self.registers.class_of_width[base.bits]
        result = self.new(self.registers.class_with_subregister.get((base.bits, index[8:]), widest))
        self.write(node.op, result, self.use(node, base, tied=True), self.use(node, part), index)
        self.numbers[node] = result

    def subregister_to_register(self, node: Node) -> None:
        source = self.use(node, node.args[0])
        self.write(node.op, self.define(node, self.registers.class_of_width[64]), 0, source, node.value[2])

    def ret(self, node: Node) -> None:
        register = self.registers.results[node.bits]
        self.write("COPY", register, Register(f"%{self.number(node.args[0])}"))
        last = self.backend.return_instruction(register)
        self.lines.append((self.rule, last.opcode, "", last.operands, (), last.implicit_uses))

    def _bits(self, number: int) -> int:
        classes, own = self.registers.classes, self.classes[number]
        return next(bits for bits, name in self.registers.class_of_width.items() if classes[own] <= classes[name])


_PSEUDOS = {
    "COPY": _Emitter.copy_from_register,
    "EXTRACT_SUBREG": _Emitter.extract_subregister,
    "INSERT_SUBREG": _Emitter.insert_subregister,
    "SUBREG_TO_REG": _Emitter.subregister_to_register,
    "ret": _Emitter.ret,
}
