"""From IR to a DAG for each block: `SelectionDAGBuilder`, and the loop of `SelectionDAGISel::SelectAllBasicBlocks`."""

from __future__ import annotations

from collections.abc import Callable

from iseldiff.model.ir.flow import reverse_postorder
from iseldiff.model.ir.function import Block, Local, Value
from iseldiff.model.selection.builder.block import BlockBuilder
from iseldiff.model.selection.builder.calls import lower_arguments
from iseldiff.model.selection.builder.function import FunctionInfo, LiveOut
from iseldiff.model.selection.builder.instructions import visit
from iseldiff.model.selection.builder.values import register_types, value_types
from iseldiff.model.selection.dag.analysis import known, sign_bits
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.memory import MemOperand
from iseldiff.model.selection.dag.node import Declined
from iseldiff.model.selection.emit.draft import DraftBlock, DraftInstruction, register
from iseldiff.model.selection.emit.emitter import emit
from iseldiff.model.selection.emit.scheduler import schedule
from iseldiff.model.selection.passes import legalize_and_combine, select

MAX_INSTRUCTIONS = 2_000  # of a block
LONG, MAX_ACCESSES = 400, 200  # of a block that is longer than this, since each is held against all the others
UNKNOWN = "UNKNOWN"  # the opcode that stands for a whole block outside the model

PhiInputs = dict[int, int]  # from the register of each phi to the one that a block has for it


def select_blocks(info: FunctionInfo, keep_going: bool) -> dict[str, str]:
    """Fill `info.draft`. Gives the reason for each block that is outside the model, if it is to keep going."""
    declined: dict[str, str] = {}
    done: set[str] = set()
    for block in reverse_postorder(info.function):
        if done and done.issuperset(info.uses.predecessors[block.label]):
            for phi in block.instructions:
                if phi.op == "phi":
                    info.learn_about_phi(phi)
        try:
            _select_block(info, block)
        except (Declined, RecursionError) as reason:
            declined[block.label] = str(reason) if isinstance(reason, Declined) else "too long a chain of instructions"
            if not keep_going:
                raise Declined(declined[block.label]) from None
            _leave_unknown(info, block)
        done.add(block.label)
    return declined


def build(info: FunctionInfo, block: Block) -> tuple[BlockBuilder, PhiInputs]:
    """The DAG of the first machine block."""
    if len(block.instructions) > MAX_INSTRUCTIONS:
        raise Declined("too many instructions")
    b = BlockBuilder(info, info.first_blocks[block.label], visit)
    if block is info.function.blocks[0]:
        lower_arguments(b)
    inputs: PhiInputs = {}
    for instruction in block.instructions:
        if instruction.op == "phi" or b.terminator:  # nothing follows a tail call
            continue
        if instruction is block.instructions[-1]:
            inputs = _phi_inputs(b, block)
        b.g.order += 1
        visit(b, instruction)
        if (result := instruction.result) and result.name in info.registers:
            b.copy_to_registers(result, info.registers[result.name], info.preferred_extension(result))
    return b, inputs


def _select_block(info: FunctionInfo, block: Block) -> None:
    b, inputs = build(info, block)
    if len(block.instructions) > LONG and len(b.accesses) > MAX_ACCESSES:
        raise Declined("too many loads and stores")
    _compile(b)
    own = [b.block]
    for later, fill in b.pending:
        own.append(later)
        _fill(info, later, fill)
    for each in own:
        for successor in dict.fromkeys(each.successors):
            for number, operands in successor.phis.items():
                operands += register(inputs[number]), each.label
                info.draft.read.add(inputs[number])


def _fill(info: FunctionInfo, block: DraftBlock, fill: Callable[[BlockBuilder], None]) -> None:
    b = BlockBuilder(info, block, visit)
    fill(b)
    _compile(b)


def _compile(b: BlockBuilder) -> None:
    info, g = b.info, b.finish()
    legalize_and_combine(g, info.backend)
    for node in g.nodes() if b.block.successors else ():  # ComputeLiveOutVRegInfo
        if node.op == "copy_to_reg" and node.args[0].type.is_integer:
            info.live_out[node.value] = LiveOut(known(node.args[0]), sign_bits(node.args[0]))
    select(g, info.backend)
    for access in b.accesses:
        if access.volatile and not _is_kept_whole(g, access):
            raise Declined("a volatile load that nothing uses")
    backend = info.backend
    order = schedule(g, backend.opcodes, backend.cluster_loads(g))
    if order.cloned and (folded := [each for each in order.nodes if each in order.cloned and each.accesses]):
        for each in dict.fromkeys(folded):  # TryUnfoldSU
            backend.unfold_load(g, each)
        order = schedule(g, backend.opcodes, backend.cluster_loads(g))
    b.block.lines = emit(order, info.draft, info.backend.registers, info.backend.opcodes)
    info.fired += g.fired
    g.dissolve()


def _is_kept_whole(g: Graph, access: MemOperand) -> bool:
    """It may have been split into pieces."""
    sizes = [each.bits for node in g.memory for each in node.accesses if each.position == access.position]
    return bool(sizes) and sum(sizes) >= access.bits


def _phi_inputs(b: BlockBuilder, block: Block) -> PhiInputs:
    """HandlePHINodesInSuccessorBlocks"""
    info, inputs = b.info, PhiInputs()
    made: dict[Value, list[int]] = {}
    for label in dict.fromkeys(block.successors):
        for phi in info.uses.bodies[label]:
            if phi.op != "phi" or not phi.result or not info.uses.users(phi.result):
                continue
            for type_ in value_types(phi.type):
                register_types(type_, info.target)
            value = phi.operands[phi.labels.index(block.label)]
            numbers = info.registers.get(value.name) if isinstance(value, Local) else None
            if numbers is None and (numbers := made.get(value)) is None:
                numbers = made[value] = info.new_registers(value)
                b.copy_to_registers(value, numbers)
            inputs |= dict(zip(info.registers[phi.result.name], numbers))
    return inputs


def _leave_unknown(info: FunctionInfo, block: Block) -> None:
    """One instruction that reads and writes whatever the block shares with others."""
    draft, first = info.draft, info.first_blocks[block.label]
    draft.blocks = [each for each in draft.blocks if each is first or each.origin != block.label]
    first.successors = [info.first_blocks[label] for label in block.successors]
    own: list[Value | None] = [each.result for each in block.instructions if each.op != "phi"]
    if block is info.function.blocks[0]:
        parameters = [each.value for each in info.function.parameters]
        own += [each for each in parameters if info.registers.get(each.name, [-1])[0] not in draft.live_ins]
    read = [each for instruction in block.instructions if instruction.op != "phi" for each in instruction.operands]
    read += [
        phi.operands[phi.labels.index(block.label)]
        for label in block.successors
        for phi in info.uses.bodies[label]
        if phi.op == "phi"
    ]
    defs, uses = (
        [number for value in values if isinstance(value, Local) for number in info.registers.get(value.name, ())]
        for values in (own, read)
    )
    draft.read.update(uses)
    for number in defs:
        info.live_out.pop(number, None)
    first.lines = [DraftInstruction("", UNKNOWN, tuple(defs), tuple(register(each) for each in dict.fromkeys(uses)))]
