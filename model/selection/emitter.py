"""From scheduled nodes to MIR: virtual registers and their classes, copies, subregisters and `killed` flags."""

from __future__ import annotations

from operator import attrgetter

from iseldiff.model.selection.graph import Graph, Node
from iseldiff.model.selection.scheduler import Schedule

_OP = attrgetter("op")


def emit(g: Graph, schedule: Schedule, parameter_count: int) -> tuple[str, tuple[str, ...]]:
    """The block as a MIR file spells it, and the rule behind each of its instructions."""
    emitter = _Emitter(g, schedule, parameter_count)
    for node in schedule.nodes:
        emitter.rule = node.rule
        _PSEUDOS.get(node.op, _Emitter.instruction)(emitter, node)
    return emitter.finish()


class _Emitter:
    def __init__(self, g: Graph, schedule: Schedule, parameter_count: int) -> None:
        self.backend, self.registers = g.backend, g.backend.registers
        self.cloned = schedule.cloned
        self.classes = [""] * parameter_count  # by register number; a later use may still narrow one
        self.live_ins: dict[int, str] = {}
        self.numbers: dict[Node, int] = {}  # users read the newest copy of a cloned node
        self.lines: list[tuple[str, int | None, str]] = []  # the rule, the virtual register defined, and the rest
        self.rule = ""

    def finish(self) -> tuple[str, tuple[str, ...]]:
        live_ins = dict(sorted(self.live_ins.items()))
        copies = [("argument", number, f"COPY {source}") for number, source in reversed(live_ins.items())]
        listing = f"  liveins: {', '.join(live_ins.values())}\n" if live_ins else ""
        rules = []
        for rule, number, text in (*copies, *self.lines):
            listing += f"  {text}\n" if number is None else f"  %{number}:{self.classes[number]} = {text}\n"
            rules.append(rule)
        return listing, tuple(rules)

    def write(self, text: str, number: int | None = None) -> None:
        self.lines.append((self.rule, number, text))

    def define(self, register_class: str, text: str) -> int:
        """Write an instruction whose result is a new virtual register."""
        number = len(self.classes)
        self.classes.append(register_class)
        self.lines.append((self.rule, number, text))
        return number

    def number(self, node: Node) -> int:
        if node.op == "arg":
            index: int = node.value
            if index not in self.live_ins:
                self.live_ins[index] = self.registers.arguments[node.bits][index]
                self.classes[index] = self.registers.class_of_argument[node.bits]
            return index
        if node.op == "IMPLICIT_DEF":  # each use gets its own
            return self.define(self.registers.class_of_width[node.bits], "IMPLICIT_DEF")
        return self.numbers[node]

    def constrained(self, number: int, wanted: str) -> int:
        """Narrow the register's class in place, or copy it if there is no class that suits both."""
        if narrowed := self.registers.common_class.get((self.classes[number], wanted)):
            self.classes[number] = narrowed
            return number
        return self.define(wanted, f"COPY %{number}")

    def use(self, user: Node, node: Node, wanted: str = "", tied: bool = False) -> str:
        number = self.number(node)
        if wanted and wanted != self.classes[number]:
            number = self.constrained(number, wanted)
        last = (
            not tied
            and node.op not in ("arg", "COPY")
            and user not in self.cloned
            and not node.stray_use
            and (len(node.users) == 1 or [each.op != "FLAGS" for each in node.users].count(True) == 1)
        )
        return f"killed %{number}" if last else f"%{number}"

    def instruction(self, node: Node) -> None:
        opcode, flags = self.backend.opcodes[node.op], self.registers.flags
        operands: list[str] = []
        reads: list[str] = []
        args = iter(node.args)
        for operand, place in zip(node.value, opcode.operands):
            if operand is not None:
                operands.append(str(operand))
            elif place[0] == "$":
                self.write(f"{place} = COPY %{self.number(next(args))}")
                reads.append(f"implicit {place}")
            else:
                operands.append(self.use(node, next(args), place, opcode.tied and not operands))
        if node.args and node.args[-1].op == "FLAGS":
            reads.append(f"implicit {flags}")
        writes = [f"implicit-def {name}" for name in opcode.writes] if opcode.writes else []
        if opcode.sets_flags:
            is_read = "FLAGS" in map(_OP, node.users)
            writes.insert(1, f"implicit-def {flags}" if is_read else f"implicit-def dead {flags}")
        text = f"{node.op} {', '.join(operands + writes + reads)}"
        if opcode.result[0] not in "-$":
            self.numbers[node] = self.define(opcode.result, text)
            return
        self.write(text)
        if opcode.result[0] == "$":
            self.numbers[node] = self.define(self.registers.class_of_width[node.bits], f"COPY {opcode.result}")

    def copy_from_register(self, node: Node) -> None:
        self.numbers[node] = self.define(self.registers.class_of_width[node.bits], f"COPY {node.value[0]}")

    def extract_subregister(self, node: Node) -> None:
        registers, index = self.registers, node.value[1].removeprefix("%subreg.")
        source = self.number(node.args[0])
        if wanted := registers.class_with_subregister.get((registers.width_of_class[self.classes[source]], index)):
            source = self.constrained(source, wanted)
        result_class = registers.class_of_width[registers.subregister_bits[index]]
        self.numbers[node] = self.define(result_class, f"COPY %{source}.{index}")

    def insert_subregister(self, node: Node) -> None:
        (base, part), index = node.args, node.value[2]
        narrowed = self.registers.class_with_subregister.get((base.bits, index.removeprefix("%subreg.")))
        number = self.numbers[node] = len(self.classes)  # LLVM numbers the result before an undefined base
        self.classes.append(narrowed or self.registers.class_of_width[base.bits])
        self.write(f"INSERT_SUBREG {self.use(node, base, tied=True)}, {self.use(node, part)}, {index}", number)

    def subregister_to_register(self, node: Node) -> None:
        text = f"SUBREG_TO_REG 0, {self.use(node, node.args[0])}, {node.value[2]}"
        self.numbers[node] = self.define(self.registers.class_of_width[64], text)

    def ret(self, node: Node) -> None:
        register = self.registers.results[node.bits]
        self.write(f"{register} = COPY %{self.number(node.args[0])}")
        self.write(f"{self.backend.return_instruction} {register}")


_PSEUDOS = {
    "COPY": _Emitter.copy_from_register,
    "EXTRACT_SUBREG": _Emitter.extract_subregister,
    "INSERT_SUBREG": _Emitter.insert_subregister,
    "SUBREG_TO_REG": _Emitter.subregister_to_register,
    "ret": _Emitter.ret,
}
