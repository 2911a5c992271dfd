"""The state of `SelectionDAGBuilder` while it makes the DAG for one machine block."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import takewhile

from iseldiff.model.ir.function import Aggregate, Constant, Expression, Global, Instruction, Local, Symbol, Value
from iseldiff.model.ir.types import Type
from iseldiff.model.selection.builder.function import FunctionInfo
from iseldiff.model.selection.builder.values import join, register_types, split, value_types
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.meanings import ir_type
from iseldiff.model.selection.dag.memory import MemOperand, conflict
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.types import OTHER, ValueType
from iseldiff.model.selection.emit.draft import DraftBlock
from iseldiff.model.selection.prepare.module import symbol_of
from iseldiff.model.selection.prepare.offsets import constant_offset
from iseldiff.model.selection.rules.vocabulary import displaced, resize

Visitor = Callable[["BlockBuilder", Instruction], None]


class BlockBuilder:
    def __init__(self, info: FunctionInfo, block: DraftBlock, visit: Visitor) -> None:
        self.info, self.block, self.target, self._visit = info, block, info.target, visit
        self.g = Graph(info.target, info.backend.folds)
        self.g.order = 1
        self.values: dict[str, list[Node]] = {}
        self.effects: list[Node] = []
        self.accesses: list[MemOperand] = []
        self.spills: dict[Node, Callable[[Node], Node]] = {}  # for a vector on the stack, what reads its lanes
        self.terminator: Node | None = None
        # The further machine blocks that this one's terminator needs, each with what fills it.
        self.pending: list[tuple[DraftBlock, Callable[[BlockBuilder], None]]] = []

    # Values

    def node(self, value: Value) -> Node:
        return self.nodes(value)[0]

    def nodes(self, value: Value) -> list[Node]:
        """One for each scalar or vector in it."""
        if type(value) is Local:
            if value.name not in self.values:
                self.values[value.name] = self._imported(value)
            return self.values[value.name]
        g, types = self.g, value_types(value.type)
        if type(value) is Constant:
            return [g.constant(types[0], value.bits)]
        if type(value) is Symbol and value.text in ("undef", "poison"):
            return [g.node("undef", each) for each in types]
        if type(value) is Global:
            if not self.target.subtarget.small_code_model:
                raise Declined("code model")
            return [g.op("global", value=symbol_of(value.name, self.info.function))]
        if type(value) is Expression:
            return [self._computed(value.instruction, types[0])]
        if type(value) is not Aggregate:
            raise Declined("an unusual constant")
        elements = [node for element in value.elements for node in self.nodes(element)]
        return [g.node("build_vector", types[0], *elements)] if value.type.lanes else elements

    def _computed(self, expression: Instruction, type_: ValueType) -> Node:
        first = self.node(expression.operands[0])
        if expression.op in ("ptrtoint", "inttoptr"):
            return resize(self.g, "zext", first, type_.bits)
        if expression.op != "getelementptr" or (offset := constant_offset(expression)) is None:
            raise Declined("an unusual constant")
        return displaced(self.g, first, offset)

    def _imported(self, value: Local) -> list[Node]:
        info, types = self.info, value_types(value.type)
        if value.name in info.frame_indices:
            return [self.g.op("frame_index", value=info.frame_indices[value.name])]
        layouts = [register_types(each, self.target) for each in types]
        if value.name not in info.registers:
            raise Declined("a value from an instruction outside the model")
        numbers = iter(info.registers[value.name])
        return [
            join(self.g, [self.read_register(next(numbers), each) for each in layout], type_)
            for type_, layout in zip(types, layouts)
        ]

    def read_register(self, number: int, type_: ValueType) -> Node:
        """getCopyFromRegs: what its maker knew of the top bits comes along."""
        g = self.g
        node = g.leaf("copy_from_reg", type_, number)
        if number in self.info.upper_halves:
            g.read_second.add(node)
        if not (fact := self.info.live_out.get(number)):
            return node
        if zeros := fact.known.leading_zeros:
            return g.op("assert_zext", node, value=node.bits - zeros) if zeros < node.bits else g.constant(type_, 0)
        return g.op("assert_sext", node, value=node.bits - fact.sign_bits + 1) if fact.sign_bits > 1 else node

    def define(self, instruction: Instruction, *nodes: Node) -> None:
        if instruction.result:
            self.values[instruction.result.name] = list(nodes)

    def perform(self, op: str, type_: Type, *nodes: Node) -> list[Node]:
        """What an instruction on these nodes would give, if the IR had one."""
        operands = tuple(Local(ir_type(node.type), f"operand {at}") for at, node in enumerate(nodes))
        self.values |= {operand.name: [node] for operand, node in zip(operands, nodes)}
        self._visit(self, Instruction(op, Local(type_, "a step"), operands))
        return self.values["a step"]

    def copy_to_registers(self, value: Value, numbers: Sequence[int], extension: str = "anyext") -> None:
        remaining = iter(numbers)
        for node, type_ in zip(self.nodes(value), value_types(value.type)):
            layout = register_types(type_, self.target)
            is_free = (node.op == "load" and node.bits in (1, 8, 16) and self.target.is_load_extension_free) or (
                node.op == "const" and extension == "anyext"
            )
            for piece in split(self.g, node, layout, "zext" if is_free and extension == "anyext" else extension):
                self.effects.append(self.g.op("copy_to_reg", piece, value=next(remaining)))

    def export(self, value: Value) -> None:
        """ExportFromCurrentBlock: for the other machine blocks of the same IR block."""
        info = self.info
        if type(value) is Local and value.name not in info.registers and value.name not in info.frame_indices:
            info.registers[value.name] = info.new_registers(value)
            self.copy_to_registers(value, info.registers[value.name], info.preferred_extension(value))

    # Memory

    def access(self, access: MemOperand) -> MemOperand:
        """With its place in the block's order."""
        position = version = len(self.accesses) + 1
        if not access.writes and not access.volatile:
            writes = (each.position for each in reversed(self.accesses) if each.writes and conflict(each, access))
            version = next(writes, 0)
        self.accesses.append(access._replace(position=position, version=version))
        return self.accesses[-1]

    def has_better_chain(self, written: MemOperand) -> bool:
        """FindBetterChain moves the pieces of a write past what they need not wait for, which reverses their order."""
        loads = list(takewhile(lambda each: not each.writes, reversed(self.accesses)))
        return not all(conflict(each, written) for each in loads or self.accesses[-1:])

    def barrier(self) -> MemOperand:
        """For what no access may pass."""
        return self.access(MemOperand(0, True, volatile=True))

    # Control flow

    @property
    def chain(self) -> Node:
        """What a terminator comes after."""
        return self.terminator or self.g.node("token_factor", OTHER, *self.effects)

    def label(self, block: DraftBlock) -> Node:
        self.block.successors.append(block)
        return self.g.op("label", value=block.label)

    def falls_into(self, block: DraftBlock) -> bool:
        return self.info.draft.after(self.block) is block

    def jump(self, block: DraftBlock, even_if_next: bool = False) -> None:
        label = self.label(block)
        if even_if_next or not self.falls_into(block):
            self.terminator = self.g.op("br", label, self.chain)

    def jump_if(self, condition: Node, block: DraftBlock) -> None:
        self.terminator = self.g.op("brcond", condition, self.label(block), self.chain)

    def finish(self) -> Graph:
        self.g.set_root(self.chain)
        return self.g
