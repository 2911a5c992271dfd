"""The definition of a variadic function in the System V convention: `VarArgsLoweringHelper` and `LowerVASTART`."""

from __future__ import annotations

from iseldiff.model.ir.function import Instruction
from iseldiff.model.mir.function import FrameObject
from iseldiff.model.selection.builder.block import BlockBuilder
from iseldiff.model.selection.builder.convention import Assigner
from iseldiff.model.selection.dag.memory import MemOperand, MemoryLocation
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.dag.types import OTHER, TYPES
from iseldiff.model.selection.rules.vocabulary import displaced


def save_argument_registers(b: BlockBuilder, assigner: Assigner) -> None:
    """Those that no named parameter has taken go to one area, in which `va_arg` finds them."""
    g, info, draft = b.g, b.info, b.info.draft
    if not (counter := info.backend.calls.vector_count):
        raise Declined("variadic function")
    if all(each.kind != "llvm.va_start" for each in info.function.instructions()):
        return

    def live_in(register: str, bits: int) -> Node:
        number = draft.new_register(info.backend.registers.class_of(TYPES[bits]))
        draft.live_ins[number] = register
        return g.leaf("copy_from_reg", TYPES[bits], number)

    (integers, vectors), used = assigner.names.values(), assigner.used
    if not b.target.allows_implicit_float:
        raise Declined("variadic function")
    start = 8 * len(integers)
    area = draft.new_stack_object(start + 16 * len(vectors), 16)
    rest = FrameObject(
        "%fixed-stack.0", 1, 8 if assigner.stack_bytes % 16 else 16, assigner.first_slot + assigner.stack_bytes
    )
    draft.frame.append(rest)
    info.va_list = 8 * used["integer"], start + 16 * used["vector"], rest, area
    address, whole = (
        g.op("frame_index", value=area),
        MemOperand(0, True, 0, 16, MemoryLocation(area.name, 0, area.name, "local")),
    )
    for index in range(used["integer"], len(integers)):
        value, access = live_in(f"${integers[index]}", 64), b.access(whole.part(8 * index, 64))
        b.effects.append(g.store(value, displaced(g, address, 8 * index), access))
        g.order += 1
    if unnamed := tuple(f"${each}" for each in vectors[used["vector"] :]):
        access = b.access(whole.part(info.va_list[1], 128 * len(unnamed)))
        saving = info.va_list[1], *unnamed
        b.effects.append(g.access("save_vectors", OTHER, access, live_in(counter, 8), address, value=saving))


def visit_va_start(b: BlockBuilder, call: Instruction) -> None:
    if not b.info.va_list:
        raise Declined("variadic function")
    g, [pointer], (integer_offset, vector_offset, *areas) = b.g, call.arguments, b.info.va_list
    fields = [
        g.constant(64, vector_offset << 32 | integer_offset),
        *(g.op("frame_index", value=each) for each in areas),
    ]
    whole, pieces = MemOperand(0, True, 64 * len(fields), 8, b.info.aliasing.place(pointer)), list(enumerate(fields))
    if b.has_better_chain(whole):
        pieces.reverse()
    whole = b.access(whole)
    for index, value in pieces:
        access = whole.part(8 * index, 64)._replace(turn=len(b.effects))
        b.effects.append(g.store(value, displaced(g, b.node(pointer), 8 * index), access))
