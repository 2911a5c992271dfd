"""AArch64 shuffles two vectors that fit no pattern with TBL, whose two tables must be neighbouring registers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from iseldiff.model.ir.function import Aggregate, Constant, Function, Value
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.selection import backend_of
from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.emitter import emit
from iseldiff.model.selection.graph import Declined, Graph, Node
from iseldiff.model.selection.opcodes import OpcodeTable
from iseldiff.model.selection.scheduler import schedule

Mask = Sequence[int | None]  # None where the lane is poison

BITS = 128
FEWEST_LANES = 8  # every shuffle of four lanes has a short sequence of other instructions

# The masks that have an instruction of their own: from a lane, the number of lanes and a variant, the lane's index.
_PATTERNS: dict[str, Callable[[int, int, int], int]] = {
    "ext": lambda lane, lanes, k: lane + k,
    "zip": lambda lane, lanes, k: lane // 2 + lane % 2 * lanes + k % 2 * (lanes // 2),
    "uzp": lambda lane, lanes, k: 2 * lane + k % 2,
    "trn": lambda lane, lanes, k: lane - lane % 2 + lane % 2 * lanes + k % 2,
}

_FIRST, _SECOND = "%subreg.qsub0", "%subreg.qsub1"
_PAGE, _OFFSET = "target-flags(aarch64-page) %const.0", "target-flags(aarch64-pageoff, aarch64-nc) %const.0"
_OPCODES = """
REG_SEQUENCE    qq <- fpr128 - fpr128 -
ADRP            gpr64 <- -
LDRQui          fpr128 <- gpr64sp -
TBLv16i8Two     fpr128 <- qq fpr128
"""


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

    g = Graph(_backend())
    first, second = (g.add(Node("arg", BITS, (), position)) for position in positions)

    def instruction(opcode: str, bits: int, *operands: Node | str) -> Node:
        g.order += 1
        return g.instruction("table-lookup", opcode, bits, *operands)

    tables = instruction("REG_SEQUENCE", 2 * BITS, first, _FIRST, second, _SECOND)
    page = instruction("ADRP", 64, _PAGE)
    loaded = instruction("LDRQui", BITS, page, _OFFSET)
    g.set_result(instruction("TBLv16i8Two", BITS, tables, loaded))
    listing, _ = emit(g, schedule(g), len(function.parameters))
    pool = f"<{', '.join(f'i8 {index}' for index in indices)}>"
    return MachineFunction(function.name, parse_machine_function(listing).blocks, ("IsSSA",), constants=(pool,))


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
    inserts_one_lane = any(misfits(_PATTERNS["ext"], 0, swap) == 1 for swap in swaps)
    is_blend = all(index is None or index % lanes == lane for lane, index in enumerate(mask))
    return (
        inserts_one_lane
        or is_blend
        or any(
            not misfits(pattern, k, swap)
            for name, pattern in _PATTERNS.items()
            for k in range(lanes if name == "ext" else 2)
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


@cache
def _backend() -> Backend:
    """The scalar back end, with vector registers and their pairs."""
    scalar = backend_of("aarch64")
    registers = replace(
        scalar.registers,
        arguments={BITS: [f"$q{index}" for index in range(8)]},
        results={BITS: "$q0"},
        class_of_argument={BITS: "fpr128"},
    )
    return replace(scalar, registers=registers, opcodes=OpcodeTable(_OPCODES))
