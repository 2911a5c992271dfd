"""Choose a function's inputs: from boundaries, from its own constants and from chance. Its text decides which."""

from __future__ import annotations

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from iseldiff.model.bits import Bits, Unsupported
from iseldiff.model.ir.function import Aggregate, Constant, Function, Local, Parameter, Value
from iseldiff.model.ir.interpreter import check_types
from iseldiff.model.ir.lanes import Lane, Lanes
from iseldiff.model.ir.operations import OPERATIONS
from iseldiff.model.ir.printer import print_function
from iseldiff.model.ir.types import Type, allocation_size, is_plain, scalars, store_size
from iseldiff.model.memory import BUFFER_SIZE, BatchMemory
from iseldiff.oracles.execution import values
from iseldiff.oracles.execution.address_space import BUFFERS
from iseldiff.oracles.execution.lengths import SMALL_LENGTHS, length_parameters
from iseldiff.oracles.execution.witness import Witness

_SHIFTS = {name for name, operation in OPERATIONS.items() if operation.amount == "bounded"}
_ROWS_FOR_LENGTHS = 64  # a smaller batch is the fuzzer's, and makes do with its small first rows
_KEEPS_SMALL = ("zext", "sext", "trunc", "freeze")


class Inputs(NamedTuple):
    """A batch. Each input is one *row* of it."""

    arguments: list[Lanes]
    images: list[bytes]  # the buffers, end to end
    junk: list[int]

    @property
    def buffers(self) -> tuple[int, ...]:
        return BUFFERS[: len(self.images[0]) // BUFFER_SIZE]

    def memory(self) -> BatchMemory:
        return BatchMemory(self.buffers, self.images)

    def only(self, row: int) -> Inputs:
        arguments = [[Lane(Bits(lane.bits.width, lane.bits.at(row))) for lane in lanes] for lanes in self.arguments]
        return Inputs(arguments, [self.images[row]], [self.junk[row]])


class _Access(NamedTuple):
    offset: int
    size: int
    align: int


def choose_inputs(function: Function, rows: int, witness: Witness | None = None) -> Inputs:
    """The witness, as far as it fits the function, is the first row."""
    check_types(parameter.value.type for parameter in function.parameters)
    random = Random(zlib.crc32(print_function(function._replace(name="")).encode()))
    homes, constants, limits = _homes(function), _constants(function), _limits(function)
    accesses = _accesses(function) if homes else {}
    lengths = length_parameters(function) if homes and rows >= _ROWS_FOR_LENGTHS else set()
    arguments: list[Lanes] = []
    previous: list[int] = []
    for parameter in function.parameters:
        name, columns = parameter.value.name, []
        for scalar in scalars(parameter.value.type):
            if scalar.kind == "ptr":
                column = random.choices(_addresses(homes[name], accesses.get(name, []), parameter), k=rows)
            else:
                previous = column = _column(scalar, rows, random, constants[scalar.kind], previous)
                if name in lengths:
                    column[:] = random.choices(SMALL_LENGTHS, k=rows)
                _confine(column, scalar, parameter, limits.get(name))
            columns.append((scalar.bits, column))
        for (width, column), given in zip(columns, witness.arguments.get(name, ()) if witness else ()):
            column[0] = given % (1 << width)
        arguments.append([Lane(Bits(width, column)) for width, column in columns])
    buffers = 1 + max(map(BUFFERS.index, homes.values()), default=-1)
    if witness and buffers:
        buffers = max([buffers, *(index + 1 for index, start in enumerate(BUFFERS) if _names(witness, start))])
    images = random.choices(values.images(buffers), k=rows) if buffers else [b""] * rows
    junk = list(values.JUNK * rows)[:rows]
    if witness:
        images[0], junk[0] = witness.image(buffers), witness.junk
    return Inputs(arguments, images, junk)


def toward_equality(function: Function, inputs: Inputs, computed: Mapping[str, Lanes]) -> Inputs | None:
    """Chance seldom makes a parameter equal what it is compared with. These inputs do, in every fourth row."""
    arguments = dict(zip((each.value.name for each in function.parameters), inputs.arguments))
    rows, steered = range(len(inputs.junk)), {}
    for instruction in function.instructions():
        if instruction.op != "icmp" or instruction.predicate not in ("eq", "ne"):
            continue
        if instruction.operands[0].type.kind == "ptr" and any("noalias" in p.attributes for p in function.parameters):
            continue
        first, second = (each.name if isinstance(each, Local) else "" for each in instruction.operands)
        for own, other in ((first, second), (second, first)):
            if own in arguments and other in computed and other not in arguments:
                steered[own] = [
                    Lane(Bits(old.width, [(new if row % 4 == 3 else old).at(row) for row in rows]))
                    for (old, _), (new, _) in zip(arguments[own], computed[other])
                ]
    return inputs._replace(arguments=list((arguments | steered).values())) if steered else None


def _names(witness: Witness, start: int) -> bool:
    return any(0 <= lane - start < BUFFER_SIZE for lanes in witness.arguments.values() for lane in lanes)


def _column(scalar: Type, rows: int, random: Random, constants: list[int], previous: list[int]) -> list[int]:
    """The first eighth is small in every column, so that counts, indices and amounts are all in range at once."""
    start, eighth, mask = random.randrange(values.TABLE_SIZE - rows), rows // 8, (1 << scalar.bits) - 1
    column = values.small(scalar)[start : start + eighth] + values.mixed(scalar)[start + eighth : start + rows]
    if constants:
        for row, value in zip(range(eighth + start % 5, rows, 3 + start % 3), random.choices(constants, k=rows // 3)):
            column[row] = value & mask
    if previous:
        for row in range(rows - 1, 0, -11):
            column[row] = previous[row] & mask
    return column


def _confine(column: list[int], scalar: Type, parameter: Parameter, limit: int | None) -> None:
    """Bring values into the range outside which they would make poison. A few stay outside: poison may go unused."""
    if limit:
        column[:] = [value % limit if row % 8 != 7 else value for row, value in enumerate(column)]
    for attribute in parameter.attributes:
        if bounds := re.fullmatch(r"range\(i\d+ (-?\d+), (-?\d+)\)", attribute):
            low, size = int(bounds[1]), 1 << scalar.bits
            span = (int(bounds[2]) - low) % size or 1
            column[:] = [(low + (value - low) % size % span) % size for value in column]


def _flat(value: Value) -> Iterator[Constant]:
    if isinstance(value, Constant):
        yield value
    elif isinstance(value, Aggregate):
        for element in value.elements:
            yield from _flat(element)


def _constants(function: Function) -> dict[str, list[int]]:
    found = dict.fromkeys(c for each in function.instructions() for operand in each.operands for c in _flat(operand))
    near: dict[str, list[int]] = defaultdict(list)
    for each in found:
        signed = each.signed
        near[each.type.kind] += (signed, signed, signed - 1, signed + 1, -signed, each.bits)
    return near


def _limits(function: Function) -> dict[str, int]:
    """The values that serve as shift amounts or lane indices, each with the first value that is too large."""
    limits: dict[str, int] = {}
    for instruction in reversed(list(function.instructions())):
        if not instruction.operands or not isinstance(last := instruction.operands[-1], Local):
            continue
        if instruction.op in _SHIFTS:
            limits[last.name] = last.type.bits
        elif instruction.op in ("extractelement", "insertelement"):
            limits[last.name] = instruction.operands[0].type.lanes
        elif instruction.op in _KEEPS_SMALL and instruction.result and instruction.result.name in limits:
            limits[last.name] = limits[instruction.result.name]
    return limits


def _homes(function: Function) -> dict[str, int]:
    """The buffer of each pointer parameter. They share one, and so may overlap, unless they promise not to."""
    pointers = [each for each in function.parameters if any(s.kind == "ptr" for s in scalars(each.value.type))]
    apart = [each.value.name for each in pointers if "noalias" in each.attributes]
    if len(apart) >= len(BUFFERS):
        raise Unsupported(f"more than {len(BUFFERS) - 1} noalias pointers")
    return {each.value.name: BUFFERS[0] for each in pointers} | dict(zip(apart, BUFFERS[1:]))


def _accesses(function: Function) -> dict[str, list[_Access]]:
    """What each pointer parameter reaches at constant offsets."""
    origins = {each.value.name: (each.value.name, 0) for each in function.parameters}
    accesses: dict[str, list[_Access]] = defaultdict(list)
    for each in function.instructions():
        if each.op not in ("getelementptr", "load", "store") or not is_plain(each.element):
            continue
        pointer = each.operands[each.op == "store"]
        if not isinstance(pointer, Local) or pointer.name not in origins:
            continue
        name, offset = origins[pointer.name]
        if each.op != "getelementptr":
            accessed = each.type if each.result else each.operands[0].type
            accesses[name].append(_Access(offset, store_size(accessed), each.align))
        elif each.result and isinstance(index := each.operands[-1], Constant) and len(each.operands) == 2:
            origins[each.result.name] = name, offset + index.signed * allocation_size(each.element)
    return accesses


def _addresses(home: int, accesses: list[_Access], parameter: Parameter) -> list[int]:
    """Around the middle of the buffer, and hard against the guard page at either end."""
    promised = dict(re.findall(r"\b(align|dereferenceable)\W(\d+)", " ".join(parameter.attributes)))
    own = _Access(0, int(promised.get("dereferenceable", 1)), int(promised.get("align", 1)))
    for reach in ([own, *accesses], accesses or [own]):  # far from what it reaches, the pointer itself lies outside
        low, high = min(each.offset for each in reach), max(each.offset + each.size for each in reach)
        if high - low <= BUFFER_SIZE:
            break
    strictest = max(reach, key=lambda each: each.align)
    align, last = strictest.align if accesses else max(own.align, 16), max(BUFFER_SIZE - (high - low), 0)
    middle = last // 128 * 64
    positions = [align - 1, last, last, *(middle + step for step in (0, 0, 0, 1, 2, 4, 8, 16, 40, -200, 333, 700))]
    starts = [home + min(max(position, 0), last) - low for position in positions]
    return [(start - (start + strictest.offset) % align) % (1 << 64) for start in starts]
