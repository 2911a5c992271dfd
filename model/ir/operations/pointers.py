"""Loads, stores, allocas and address arithmetic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from iseldiff.model.address_space import MAX_OBJECT_SIZE
from iseldiff.model.bits import FALSE, Bits, Unsupported, concatenate, number
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lane, Lanes, pack, unpack
from iseldiff.model.ir.operations.base import Environment, Operation, Shape, Syntax, lanewise
from iseldiff.model.ir.types import (
    Type,
    alignment,
    allocation_size,
    field_offsets,
    members_with_offsets,
    scalar_count,
    store_size,
)


def _access(machine: Environment, pointer: Lane, size: int, align: int, writing: bool) -> Bits:
    """Note the inputs for which the access is undefined, and give the others."""
    misaligned = (pointer.bits & (align - 1)).ne(0) if align > 1 else FALSE
    bad = pointer.poison | misaligned | ~machine.memory.contains(pointer.bits, size, machine.guard, writing)
    machine.undefined_if(bad)
    return machine.guard if (bad & machine.guard).is_always(0) else machine.guard & ~bad


def load(machine: Environment, pointer: Lane, type_: Type, align: int) -> Lanes:
    valid = _access(machine, pointer, store_size(type_), align, writing=False)
    if type_.bits:
        return _load_piece(machine, pointer.bits, type_, valid)
    return [
        lane for offset, part in _pieces(type_) for lane in _load_piece(machine, pointer.bits + offset, part, valid)
    ]


def _pieces(type_: Type, start: int = 0) -> Iterator[tuple[int, Type]]:
    """The scalars and vectors of a type, with their offsets."""
    if type_.bits:
        yield start, type_
    else:
        for offset, member in members_with_offsets(type_):
            yield from _pieces(member, start + offset)


def _load_piece(machine: Environment, address: Bits, type_: Type, valid: Bits) -> Lanes:
    bits, poison = machine.read(address, type_, valid)
    width = type_.total_bits
    if width < bits.width:
        # A type that does not fill its last byte may be loaded only from where it was stored, and LLVM counts on
        # the zero padding of such a store, even past a `freeze`. Here that padding is poison.
        machine.undefined_if((bits & ~poison).lshr(width).ne(0))
    return unpack(bits.trunc(width), poison.trunc(width), type_)


def store(machine: Environment, pointer: Lane, lanes: Lanes, type_: Type, align: int) -> None:
    size = store_size(type_)
    valid = _access(machine, pointer, size, align, writing=True)
    if type_.bits:
        machine.memory.store(pointer.bits, *in_memory(lanes, type_), valid)
        return
    if size:  # the padding of an aggregate may get anything
        machine.memory.store(pointer.bits, Bits(8 * size, 0), number(8 * size, -1), valid)
    for offset, part in _pieces(type_):
        own, lanes = lanes[: scalar_count(part)], lanes[scalar_count(part) :]
        machine.memory.store(pointer.bits + offset, *in_memory(own, part), valid)


def in_memory(lanes: Lanes, type_: Type) -> tuple[Bits, Bits]:
    """The bytes of a scalar or a vector, and their poison mask."""
    bits, poison = pack(lanes, type_)
    padded = 8 * store_size(type_)
    poison = poison.zext(padded)
    if type_.lanes and type_.bits % 8 and not poison.is_always(0):
        # LLVM leaves open whether a byte can be poison only in part. Calling all of it poison permits both.
        poison = concatenate(byte.ne(0).sext(8) for byte in poison.split(8))
    return bits.zext(padded), poison | (-1 << bits.width) if padded > bits.width else poison


def _load(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    return load(machine, operands[0][0], instruction.type, instruction.align)


def _store(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    store(machine, operands[1][0], operands[0], instruction.operands[0].type, instruction.align)
    return []


def _alloca(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    [count] = operands[0] if operands else [Lane(Bits(64, 1))]
    if (each := allocation_size(instruction.element)) > MAX_OBJECT_SIZE:
        raise Unsupported(f"alloca of more than {MAX_OBJECT_SIZE >> 20} MiB")
    wide = count.bits.zext(max(count.bits.width, 64))
    machine.undefined_if(count.poison | ~wide.ult(MAX_OBJECT_SIZE // max(each, 1) + 1))
    return [Lane(machine.allocate(wide.zext(64) * each, instruction.align or alignment(instruction.element)))]


def steps_of(element: Type, indices: Sequence[Bits]) -> Iterator[Bits]:
    """What each index of a `getelementptr` adds to the address."""
    for depth, index in enumerate(indices):
        if depth and element.kind == "struct":
            yield number(64, field_offsets(element)[index.at(0)])
            element = element.members[index.at(0)]
        else:
            element = element.members[0] if depth else element
            size = allocation_size(element)
            yield index.sext(64) if size == 1 else index.sext(64) * size


def _get_element_pointer(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    if not (count := instruction.type.lanes):
        return [_element_pointer(machine, instruction, *[lane for [lane] in operands])]
    return [
        _element_pointer(machine, instruction, *lanes)
        for lanes in zip(*(each * (count // len(each)) for each in operands))
    ]


def _element_pointer(machine: Environment, instruction: Instruction, base: Lane, *indices: Lane) -> Lane:
    address, poison, memory = base.bits, base.poison, machine.memory
    for index, offset in zip(indices, steps_of(instruction.element, [each.bits for each in indices])):
        poison |= index.poison
        if index.bits.is_always(0):
            continue
        address += offset
        if instruction.flags:
            # Stricter than any of the flags, and so safe: a small step that stays inside the object.
            if index.bits.width > 32:
                poison |= (index.bits + 2**31).lshr(32).ne(0)
            if not (leaves := ~memory.same_object(base.bits, address, machine.guard)).is_always(0):
                poison |= leaves & offset.ne(0)
        if "nuw" in instruction.flags:
            poison |= offset.sign
    if not instruction.flags:
        poison |= memory.loses_provenance(base.bits, address, machine.guard)
    return Lane(address, poison)


OPERATIONS = [
    Operation("load", Syntax.ELEMENT, Shape.OWN, _load, 1, flags=("volatile",)),
    Operation("store", Syntax.TYPED, Shape.OWN, _store, 2, flags=("volatile",)),
    Operation("alloca", Syntax.ELEMENT, Shape.OWN, _alloca, 0, flags=("swifterror",)),
    Operation("getelementptr", Syntax.ELEMENT, Shape.OWN, _get_element_pointer, flags=("inbounds", "nusw", "nuw")),
    Operation("ptrtoint", Syntax.CAST, Shape.OWN, lanewise(Bits.zext, sized=True), 1, takes="ptr"),
    Operation("inttoptr", Syntax.CAST, Shape.OWN, lanewise(Bits.zext, sized=True), 1, gives="ptr"),
]
