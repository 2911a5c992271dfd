"""AArch64 shuffles two vectors that fit no pattern with TBL, whose two tables must be neighbouring registers."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from iseldiff.model.ir.function import Aggregate, Constant, Function, Value
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.selection import backend_of
from iseldiff.model.selection.aarch64.memory import page_and_offset
from iseldiff.model.selection.aarch64.permutations import PATTERNS
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Declined, Node, Operand, Pinned, SymbolAddress
from iseldiff.model.selection.dag.target import Subtarget
from iseldiff.model.selection.dag.types import TYPES
from iseldiff.model.selection.emit.draft import Draft
from iseldiff.model.selection.emit.emitter import emit
from iseldiff.model.selection.emit.scheduler import schedule

Mask = Sequence[int | None]  # None where the lane is poison

BITS = 128
FEWEST_LANES = 8  # every shuffle of four lanes has a short sequence of other instructions

_BYTES = TYPES["v16i8"]


def predict_table_lookup(function: Function) -> MachineFunction:
    """The MIR of a function that returns one shuffle of two parameters. Raises `Declined` unless that is a lookup."""
    positions, mask = _the_shuffle(function)
    while len(mask) >= FEWEST_LANES and not _has_own_instruction(mask) and (wider := _widened(mask)):
        mask = wider
    if len(mask) < FEWEST_LANES or _has_own_instruction(mask):
        raise Declined("a mask that needs no table")
    width = BITS // 8 // len(mask)
    # An index past the tables gives zero, which will do for poison.
    indices = [(-1 if index is None else index) * width + byte for index in mask for byte in range(width)]
    if indices[:8] == indices[8:]:
        raise Declined("indices that repeat")

    backend, draft = backend_of("aarch64"), Draft(function.name)
    g = Graph(backend.target_lowering(Subtarget()))
    for position in range(len(function.parameters)):
        draft.live_ins[draft.new_register("fpr128")] = f"$q{position}"
    first, second = (g.leaf("copy_from_reg", _BYTES, position) for position in positions)

    def instruction(opcode: str, *operands: Operand) -> Node:
        g.order += 1
        return g.instruction(opcode, None, *operands)

    page, offset = page_and_offset(SymbolAddress("", pooled=f"<{', '.join(f'i8 {index}' for index in indices)}>"))
    tables = instruction("REG_SEQUENCE", first, "%subreg.qsub0", second, "%subreg.qsub1")
    loaded = instruction("LDRQui", instruction("ADRP", page), offset)
    g.set_root(instruction("RET_ReallyLR", Pinned("$q0", instruction("TBLv16i8Two", tables, loaded))))
    draft.new_block("").lines = emit(schedule(g, backend.opcodes), draft, backend.registers, backend.opcodes)
    return draft.finish()[0]


def _the_shuffle(function: Function) -> tuple[list[int], Mask]:
    """The positions of its sources among the parameters, and its mask."""
    instructions = list(function.instructions())
    parameters: list[Value] = [each.value for each in function.parameters]
    if [each.op for each in instructions] != ["shufflevector", "ret"]:
        raise Declined("not one shuffle alone")
    shuffle, ret = instructions
    *sources, indices = shuffle.operands
    if ret.operands != (shuffle.result,) or not all(each in parameters for each in sources):
        raise Declined("not a shuffle of parameters")
    if len(parameters) > 8 or any(each.type.total_bits != BITS or each.type != shuffle.type for each in parameters):
        raise Declined("not all in vector registers of 128 bits")
    elements = indices.elements if isinstance(indices, Aggregate) else ()
    mask = [each.bits if isinstance(each, Constant) else None for each in elements]
    if len({sources[index // len(mask)] for index in mask if index is not None}) < 2 or shuffle.type.bits < 8:
        raise Declined("not a shuffle of two vectors of whole bytes")
    return [parameters.index(each) for each in sources], mask


def _has_own_instruction(mask: Mask) -> bool:
    lanes = len(mask)

    def misfits(pattern: Callable[[int, int, int], int], k: int, swap: int) -> int:
        wanted = ((pattern(lane, lanes, k) + swap) % (2 * lanes) for lane in range(lanes))
        return sum(index not in (None, fitting) for index, fitting in zip(mask, wanted))

    swaps = (0, lanes)
    inserts_one_lane = any(misfits(PATTERNS["EXT"], 0, swap) == 1 for swap in swaps)
    is_blend = all(index is None or index % lanes == lane for lane, index in enumerate(mask))
    return (
        inserts_one_lane
        or is_blend
        or any(
            not misfits(pattern, k, swap)
            for name, pattern in PATTERNS.items()
            for k in range(lanes if name == "EXT" else 2)
            for swap in swaps
        )
    )


def _widened(mask: Mask) -> Mask | None:
    """The same shuffle on lanes twice as wide, if neighbours move together."""
    wider = []
    for pair in zip(mask[::2], mask[1::2]):
        starts = {index - offset for offset, index in enumerate(pair) if index is not None}
        if len(starts) > 1 or any(start % 2 for start in starts):
            return None
        wider.append(starts.pop() // 2 if starts else None)
    return wider
