"""Loads, stores and address arithmetic."""

from __future__ import annotations

from iseldiff.model.bits import FALSE, Bits, Unsupported, concatenate, number
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lane, Lanes, pack, unpack
from iseldiff.model.ir.operations.base import Machine, Operation, Shape, Syntax, lanewise
from iseldiff.model.ir.types import Type, allocation_size, field_offsets, store_size


def _access(machine: Machine, instruction: Instruction, pointer: Lane, type_: Type) -> Bits:
    """Note the inputs for which the access is undefined, and give the others."""
    if not type_.bits:
        raise Unsupported("aggregate in memory")
    misaligned = (pointer.bits & (instruction.align - 1)).ne(0) if instruction.align > 1 else FALSE
    bad = pointer.poison | misaligned | ~machine.memory.contains(pointer.bits, store_size(type_))
    machine.undefined_if(bad)
    return machine.guard & ~bad


def _load(machine: Machine, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    [[pointer]], type_ = operands, instruction.type
    _access(machine, instruction, pointer, type_)
    bits, poison = machine.memory.load(pointer.bits, store_size(type_))
    width = type_.total_bits
    if width < bits.width:
        # A type that does not fill its last byte may be loaded only from where it was stored, and LLVM counts on
        # the zero padding of such a store, even past a `freeze`. Here that padding is poison.
        machine.undefined_if((bits & ~poison).lshr(width).ne(0))
    return unpack(bits.trunc(width), poison.trunc(width), type_)


def _store(machine: Machine, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    lanes, [pointer] = operands
    type_ = instruction.operands[0].type
    valid = _access(machine, instruction, pointer, type_)
    bits, poison = pack(lanes, type_)
    padded = 8 * store_size(type_)
    poison = poison.zext(padded)
    if type_.lanes and type_.bits % 8 and not poison.is_always(0):
        # LLVM leaves open whether a byte can be poison only in part. Calling all of it poison permits both.
        poison = concatenate(byte.ne(0).sext(8) for byte in poison.split(8))
    machine.memory.store(pointer.bits, bits.zext(padded), poison | (-1 << bits.width), valid)
    return []


def _get_element_pointer(machine: Machine, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    if instruction.type.lanes:
        raise Unsupported("vector of pointers")
    [base], *indices = operands
    address, poison, type_ = base.bits, base.poison, instruction.element
    for depth, [index] in enumerate(indices):
        if depth and type_.kind == "struct":
            field = index.bits.at(0)
            offset, type_ = number(64, field_offsets(type_)[field]), type_.members[field]
        else:
            type_ = type_.members[0] if depth else type_
            offset = index.bits.sext(64) * allocation_size(type_)
        address += offset
        poison |= index.poison
        if instruction.flags:
            # Stricter than any of the flags, and so safe: a small step that stays inside the object.
            wide = index.bits.sext(max(index.bits.width, 64))
            poison |= ~(wide + 2**31).ult(2**32) | ~machine.memory.same_object(base.bits, address)
        if "nuw" in instruction.flags:
            poison |= offset.sign
    return [Lane(address, poison)]


OPERATIONS = [
    Operation("load", Syntax.ELEMENT, Shape.OWN, _load, 1, flags=("volatile",)),
    Operation("store", Syntax.TYPED, Shape.OWN, _store, 2, flags=("volatile",)),
    Operation("getelementptr", Syntax.ELEMENT, Shape.OWN, _get_element_pointer, flags=("inbounds", "nusw", "nuw")),
    Operation("ptrtoint", Syntax.CAST, Shape.OWN, lanewise(Bits.zext, sized=True), 1, takes="ptr"),
    Operation("inttoptr", Syntax.CAST, Shape.OWN, lanewise(Bits.zext, sized=True), 1, gives="ptr"),
    Operation("alloca", Syntax.ELEMENT, Shape.OWN, None, 0),
    Operation("va_arg", Syntax.CAST, Shape.OWN, None, 1),
    Operation("atomicrmw", Syntax.TYPED, Shape.OWN, None, flags=("volatile",)),
    Operation("cmpxchg", Syntax.TYPED, Shape.OWN, None, 3, flags=("volatile", "weak")),
    Operation("fence", Syntax.TYPED, Shape.OWN, None, 0),
]
