"""Choose a function's inputs: from boundaries, from its own constants and from chance. Its text decides which."""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from iseldiff.model.address_space import BUFFER_SIZE, BUFFERS, OUTSIDE_FUNCTIONS, is_made_up
from iseldiff.model.batch_memory import BatchMemory, Contents
from iseldiff.model.bits import Bits
from iseldiff.model.ir.attributes import has, pointee_of
from iseldiff.model.ir.function import CALLS, Aggregate, Constant, Function, Instruction, Local, Parameter, Value
from iseldiff.model.ir.interpreter import check_types
from iseldiff.model.ir.lanes import Lane, Lanes
from iseldiff.model.ir.operations import OPERATIONS
from iseldiff.model.ir.operations.masked import FORMS
from iseldiff.model.ir.printer import print_function
from iseldiff.model.ir.processor import Processor, no_processor
from iseldiff.model.ir.program import program_of
from iseldiff.model.ir.promises import read_promises
from iseldiff.model.ir.run import MAX_STEPS
from iseldiff.model.ir.types import Type, allocation_size, is_plain, scalars, store_size
from iseldiff.oracles.execution import delicate, values
from iseldiff.oracles.execution.pointers import arena_pointer, beside
from iseldiff.oracles.execution.roles import SMALL_LENGTHS, roles_of
from iseldiff.oracles.execution.values import within
from iseldiff.oracles.execution.witness import Witness

ROWS_FOR_A_PROGRAM = 64  # at most, to begin with, for a function that makes calls or follows pointers

_SHIFTS = {name for name, operation in OPERATIONS.items() if operation.amount == "bounded"}
_THOROUGH = 64  # rows; a smaller batch is the fuzzer's, and makes do with its small first rows
_DRAWS_OF_MEMORY = 64  # in a larger batch neighbouring rows share theirs, which lets the runner take them at once
_ADDRESS_AT = {"getelementptr": 0, "load": 0, "store": 1, "atomicrmw": 0, "cmpxchg": 0}  # among the operands
_ADDRESS_AT |= {name: int(form.stores) for name, form in FORMS.items() if not form.is_scattered}
_KEEPS_SMALL = ("zext", "sext", "trunc", "freeze")


class World(NamedTuple):
    """All that one input has beside its arguments."""

    contents: Contents = Contents()
    supplied: Mapping[str, tuple[int, ...]] = {}  # what each function outside the module gives, in order
    steps: int = MAX_STEPS
    arenas: int = 0  # how many it uses
    is_tame: bool = False  # whether what is still undecided is to be mostly small


class Input(NamedTuple):
    arguments: tuple[tuple[int, ...], ...]  # the scalars of each
    world: World
    junk: int

    def with_argument(self, position: int, scalar: int, number: int) -> Input:
        own = self.arguments[position]
        changed = (*own[:scalar], number, *own[scalar + 1 :])[: len(own)]
        return self._replace(arguments=(*self.arguments[:position], changed, *self.arguments[position + 1 :]))


class Inputs(NamedTuple):
    """A batch. Each input is one *row* of it."""

    arguments: list[Lanes]
    worlds: list[World]
    junk: list[int]
    target: str = ""  # if what the function does depends on it
    processor: Processor = no_processor  # for its target intrinsics

    def with_rows(self, function: Function, rows: Sequence[Input]) -> Inputs:
        arguments = [
            [
                Lane(
                    Bits(
                        scalar.bits,
                        [within(read_promises(own), row.arguments[position][index], scalar.bits) for row in rows],
                    )
                )
                for index, scalar in enumerate(scalars(value.type))
            ]
            for position, (value, own) in enumerate(function.parameters)
        ]
        return self._replace(arguments=arguments, worlds=[row.world for row in rows], junk=[row.junk for row in rows])

    def followed_by(self, function: Function, rows: Sequence[Input], kept: Sequence[int] | None = None) -> Inputs:
        """Its own rows, or those that are `kept`, and then these."""
        more, own = self.with_rows(function, rows), range(len(self.junk)) if kept is None else kept
        arguments = [
            [Lane(Bits(old.width, old.at_each(own) + new.numbers)) for (old, _), (new, _) in zip(*pair)]
            for pair in zip(self.arguments, more.arguments)
        ]
        worlds, junk = [self.worlds[row] for row in own], [self.junk[row] for row in own]
        return self._replace(arguments=arguments, worlds=worlds + more.worlds, junk=junk + more.junk)

    def row(self, row: int) -> Input:
        arguments = tuple(tuple(lane.bits.at(row) for lane in lanes) for lanes in self.arguments)
        return Input(arguments, self.worlds[row], self.junk[row])

    def memory(self) -> BatchMemory:
        return BatchMemory([each.contents for each in self.worlds])

    def only(self, row: int) -> Inputs:
        arguments = [[Lane(Bits(lane.bits.width, lane.bits.at(row))) for lane in lanes] for lanes in self.arguments]
        return self._replace(arguments=arguments, worlds=[self.worlds[row]], junk=[self.junk[row]])


class _Access(NamedTuple):
    offset: int
    size: int
    align: int


def seeded_for(function: Function) -> Random:
    return Random(zlib.crc32(print_function(function._replace(name="")).encode()))


def choose_inputs(function: Function, rows: int, witness: Witness | None, random: Random) -> Inputs:
    """The witness, as far as it fits the function, is the first row."""
    check_types(parameter.value.type for parameter in function.parameters)
    is_program = _is_a_program(function)
    rows = min(rows, ROWS_FOR_A_PROGRAM) if is_program else rows
    homes, constants, limits = _homes(function), _constants(function), _limits(function)
    is_thorough = rows >= _THOROUGH and (is_program or len(function.blocks) > 1)
    tame = range(1, rows, 2) if is_thorough else range(rows // 8)
    roles = roles_of(function) if is_program or is_thorough else None
    accesses = _accesses(function) if homes else {}
    columns: dict[str, list[list[int]]] = {}
    previous: list[int] = []
    for position, parameter in enumerate(function.parameters):
        name, promises = parameter.value.name, read_promises(parameter.attributes)
        columns[name] = []
        for index, scalar in enumerate(scalars(parameter.value.type)):
            if scalar.kind == "ptr":
                addresses = _addresses(homes[name], accesses.get(name, []), parameter, function)
                column = random.choices(addresses, k=rows)
                if is_thorough or not homes[name]:  # what it leads to may be far larger than a buffer
                    column = [
                        arena_pointer(position) if row % 4 or not homes[name] else own for row, own in enumerate(column)
                    ]
                if roles and name in roles.callees:
                    column = random.choices(OUTSIDE_FUNCTIONS, k=rows)
                for partner in roles.partners.get(name, ()) if roles and not _has_its_own_object(parameter) else ():
                    if partner.name in columns and partner.name != name and homes.get(partner.name) == homes[name]:
                        column[1::2] = [beside(other, partner, random) for other in columns[partner.name][0][1::2]]
            else:
                previous = column = _column(scalar, rows, random, constants[scalar.kind], previous)
                if roles and is_thorough and homes and scalar.kind == "int" and scalar.bits >= 16:
                    for row in range(rows) if name in roles.lengths else tame[::2]:
                        column[row] = random.choice(SMALL_LENGTHS)
            if roles and (name, index) in roles.hints:
                for row, hint in zip(tame[:: 1 + is_thorough], random.choices(*roles.hints[name, index], k=rows)):
                    if scalar.kind != "ptr" or not (hint or promises.nonnull):
                        column[row] = hint % (1 << scalar.bits)  # in a nested aggregate it may be a wider member's
            if roles and (name, index) in roles.pointers:
                column = [(arena_pointer(position) + 64 * index) % (1 << scalar.bits)] * rows
            if limit := limits.get(name):  # a few stay outside: poison may go unused
                column[:] = [value % limit if row % 8 != 7 else value for row, value in enumerate(column)]
            columns[name].append(
                [within(promises, value, scalar.bits) for value in column] if promises.ranges else column
            )
    worlds = [World()] * rows
    if homes or is_program:
        arenas, undecided = len(function.parameters), is_program or is_thorough
        contents = [Contents(pages, undecided=undecided) for pages in delicate.pages_for(function)]
        pairs = [[World(each, arenas=arenas, is_tame=is_tame) for is_tame in (False, True)] for each in contents]
        drawn = random.choices(pairs, k=(draws := rows if undecided else min(rows, _DRAWS_OF_MEMORY)))
        worlds = [drawn[row * draws // rows][row in tame] for row in range(rows)]
    junk = list(values.JUNK * rows)[:rows]
    if witness:
        worlds[0], junk[0] = _world_of(witness, function), witness.junk
        for value, _ in function.parameters:
            for scalar, column, given in zip(
                scalars(value.type), columns[value.name], witness.arguments.get(value.name, ())
            ):
                if value.type.kind != "ptr" or not is_made_up(given):  # no caller can pass the address of an alloca
                    column[0] = given % (1 << scalar.bits)
    delicate.sharpen(function, [columns[value.name] for value, _ in function.parameters], random)
    arguments = [
        [Lane(Bits(scalar.bits, column)) for scalar, column in zip(scalars(value.type), columns[value.name])]
        for value, _ in function.parameters
    ]
    return Inputs(arguments, worlds, junk)


def _is_a_program(function: Function) -> bool:
    return any(not each.constant for each in function.module.globals) or any(
        (each.op in CALLS and not each.callee.startswith("@llvm."))
        or each.op == "inttoptr"
        or (
            each.op == "load"
            and each.type.kind != "int"
            and any(own.kind == "ptr" for own in (each.type, *each.type.members))
        )
        for each in function.instructions()
    )


def _world_of(witness: Witness, function: Function) -> World:
    given = {}
    for where, data in witness.memory.items():
        if isinstance(where, int):
            given[where] = data
        elif start := program_of(function).addresses.get(where[0]):
            given[start + where[1]] = data
    return World(Contents(given=given), witness.supplied, witness.steps)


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
        negated = signed ^ 1 << each.type.bits - 1 if each.type.kind == "float" else -signed
        near[each.type.kind] += (signed, signed, signed - 1, signed + 1, negated, each.bits)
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


def _has_its_own_object(parameter: Parameter) -> bool:
    return "noalias" in parameter.attributes or has(parameter.attributes, "sret")


def _homes(function: Function) -> dict[str, int]:
    """The buffer of each pointer parameter, or 0 if none is left. They share one unless they promise not to overlap."""
    pointers = [each for each in function.parameters if any(s.kind == "ptr" for s in scalars(each.value.type))]
    apart = [each.value.name for each in pointers if _has_its_own_object(each)]
    return {each.value.name: BUFFERS[0] for each in pointers} | dict(zip(apart, [*BUFFERS[1:], *[0] * len(apart)]))


def _accesses(function: Function) -> dict[str, list[_Access]]:
    """What each pointer parameter reaches at constant offsets."""
    origins = {each.value.name: (each.value.name, 0) for each in function.parameters}
    accesses: dict[str, list[_Access]] = defaultdict(list)
    for each in function.instructions():
        if each.op not in _ADDRESS_AT or not is_plain(each.element) or not is_plain(each.type):
            continue
        pointer = each.operands[_ADDRESS_AT[each.op]]
        if not isinstance(pointer, Local) or pointer.name not in origins:
            continue
        name, offset = origins[pointer.name]
        if each.op in FORMS:
            accesses[name].append(_masked_access(each, offset))
        elif each.op != "getelementptr":
            if not is_plain(accessed := each.type if each.op == "load" else each.operands[each.op != "store"].type):
                continue
            accesses[name].append(_Access(offset, store_size(accessed), each.align))
        elif each.result and isinstance(index := each.operands[-1], Constant) and len(each.operands) == 2:
            origins[each.result.name] = name, offset + index.signed * allocation_size(each.element)
    return accesses


def _masked_access(instruction: Instruction, offset: int) -> _Access:
    """Less than the whole vector, so that at an end of the buffer lanes which are off lie on the guard page."""
    form = FORMS[instruction.op]
    (_, mask, lanes), align = form.parts(instruction.operands), form.alignment(instruction)
    count, size = lanes.type.lanes, store_size(lanes.type.scalar)
    on = [at for at, each in enumerate(_flat(mask)) if each.bits]
    if form.is_packed:
        first, end = 0, len(on) or count // 2
    elif align > size:
        first, end = 0, count
    else:
        first, end = (on[0], on[-1] + 1) if on else (int(count > 2), count - 1)
    return _Access(offset + first * size, max(end - first, 1) * size, align)


def _addresses(home: int, accesses: list[_Access], parameter: Parameter, function: Function) -> list[int]:
    """Around the middle of the buffer, and hard against the guard page at either end."""
    promised = read_promises(parameter.attributes)
    pointees = (pointee_of(parameter.attributes, each, function.module) for each in ("byval", "sret"))
    own = _Access(0, *next(filter(None, pointees), (promised.dereferenceable or 1, promised.align)))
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
