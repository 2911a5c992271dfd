"""Variadic arguments. Front ends read a `va_list` themselves, so it is laid out as each target's ABI says."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from iseldiff.model.bits import Bits, Unsupported, number, select
from iseldiff.model.ir.abi import Bank, lay_out
from iseldiff.model.ir.attributes import has
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lane, Lanes
from iseldiff.model.ir.operations.base import Environment, Operation, Shape, Syntax
from iseldiff.model.ir.operations.pointers import load, store
from iseldiff.model.ir.types import I32, PTR, Type, scalars, struct
from iseldiff.model.targets import TARGETS, CallingConvention

_REGISTER_BYTES: dict[Bank, int] = {"integer": 8, "vector": 16, "stack": 8}
_WINDOWS = "win64cc"
_OTHER_REGISTERS = ("preserve_nonecc", "x86_regcallcc", "x86_vectorcallcc")  # than C's, so only `va_arg` reads them


class _Area(NamedTuple):
    """Where the arguments of one bank are kept."""

    start: Bits
    named: int  # bytes that the named arguments take
    size: int


def _system_v(integers: _Area, vectors: _Area, stack: _Area) -> Lanes:
    offsets = number(32, integers.named), number(32, integers.size + vectors.named)
    return list(map(Lane, (*offsets, stack.start + stack.named, integers.start)))


def _aapcs(integers: _Area, vectors: _Area, stack: _Area) -> Lanes:
    tops = [Lane(each.start + each.size, number(1, each.named == each.size)) for each in (integers, vectors)]
    offsets = [Lane(number(32, each.named - each.size)) for each in (integers, vectors)]
    return [Lane(stack.start + stack.named), *tops, *offsets]


# The type of a `va_list`, its fields, and whether the registers of both banks are saved in one piece.
_LISTS: dict[str, tuple[Type, Callable[..., Lanes], bool]] = {
    "System V": (struct(I32, I32, PTR, PTR), _system_v, True),
    "AAPCS64": (struct(PTR, PTR, PTR, I32, I32), _aapcs, False),
}


def _convention(machine: Environment) -> CallingConvention:
    if not (convention := TARGETS[machine.target].convention if machine.target else None):
        raise Unsupported("variadic arguments")
    return convention


def _start_on_windows(machine: Environment, pointer: Lane) -> Lanes:
    """There a `va_list` is a pointer to the next of some 8-byte slots."""
    (signature, arguments), named = machine.received, len(machine.function.parameters)
    slots = machine.allocate(Bits(64, 8 * (len(arguments) - named + 1)), 8)
    for index, ((value, attributes), lanes) in enumerate(zip(signature.parameters[named:], arguments[named:])):
        if value.type.lanes or not 0 < value.type.bits <= 64 or has(attributes, "byval"):
            raise Unsupported(f"a variadic {value.type} under {_WINDOWS}")
        store(machine, Lane(slots + 8 * index), lanes, value.type, 8)
    store(machine, pointer, [Lane(slots)], PTR, 8)
    return []


def _start(machine: Environment, _: Instruction, operands: list[Lanes]) -> Lanes:
    if machine.function.convention == _WINDOWS:
        return _start_on_windows(machine, operands[0][0])
    convention, (signature, arguments), named = _convention(machine), machine.received, machine.function.parameters
    plain = signature._replace(convention="", returns=struct(), return_attributes=())
    if machine.function.convention in _OTHER_REGISTERS and all(
        each.op != "va_arg" for each in machine.function.instructions()
    ):
        raise Unsupported(f"the va_list of {machine.function.convention}")
    if "noimplicitfloat" in machine.function.attributes:
        raise Unsupported("a va_list without vector registers")
    layout, taken = lay_out(plain, convention), lay_out(plain._replace(parameters=named), convention).taken
    sizes = 8 * len(convention.integer_arguments), 16 * len(convention.vector_arguments), layout.stack_size
    type_, fields, in_one_piece = _LISTS[convention.name]
    integers = machine.allocate(Bits(64, sizes[0] + sizes[1] * in_one_piece), 16 if in_one_piece else 8)
    vectors = integers + sizes[0] if in_one_piece else machine.allocate(Bits(64, sizes[1]), 16)
    stack = machine.allocate(Bits(64, sizes[2] + 16), 16)
    areas = {
        bank: _Area(start, taken[bank] * _REGISTER_BYTES[bank], size)
        for bank, start, size in zip(_REGISTER_BYTES, (integers, vectors, stack), sizes)
    }
    types = [scalar for value, _ in signature.parameters for scalar in scalars(value.type)]
    values = list(zip(layout.arguments, types, (lane for lanes in arguments for lane in lanes)))
    for place, scalar, lane in values[sum(len(scalars(value.type)) for value, _ in named) :]:
        if place.bank not in areas:
            raise Unsupported("a variadic sret argument")
        at = areas[place.bank].start + (place.position * _REGISTER_BYTES[place.bank] + place.low // 8)
        if place.by_value:
            size = place.width // 8
            machine.memory.store(at, *machine.memory.load(lane.bits, size, machine.guard), machine.guard)
        else:
            store(machine, Lane(at), [lane], scalar, 1)
    store(machine, operands[0][0], fields(*areas.values()), type_, 8)
    machine.make_opaque(operands[0][0].bits)
    return []


def _copy(machine: Environment, _: Instruction, operands: list[Lanes]) -> Lanes:
    [to], [source], type_ = *operands, _LISTS[_convention(machine).name][0]
    if machine.function.convention == _WINDOWS and _convention(machine).name == "System V":
        type_ = PTR
    store(machine, to, load(machine, source, type_, 8), type_, 8)
    machine.make_opaque(to.bits)
    return []


def _next_argument(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    """LLVM has the instruction only for System V, and only for what fits one register."""
    [[pointer]], convention, wanted = operands, _convention(machine), instruction.type
    is_vector = bool(wanted.lanes) or wanted.kind == "float"
    if convention.name != "System V" or not (wanted.total_bits == 128 if wanted.lanes else 32 <= wanted.bits <= 64):
        raise Unsupported("va_arg")
    if machine.function.convention == _WINDOWS:
        [slot] = load(machine, pointer, PTR, 8)
        store(machine, pointer, [slot._replace(bits=slot.bits + 8)], PTR, 8)
        return load(machine, slot, wanted, 8)
    type_ = _LISTS[convention.name][0]
    *offsets, stack, saved = load(machine, pointer, type_, 8)
    offset, step = offsets[is_vector], 16 if wanted.lanes else 8
    machine.undefined_if(offset.poison)
    in_register = offset.bits.ult(
        8 * len(convention.integer_arguments) + 16 * len(convention.vector_arguments) * is_vector
    )
    on_stack = (stack.bits + (step - 1)) & -step
    offsets[is_vector] = Lane(select(in_register, offset.bits + (16 if is_vector else 8), offset.bits))
    store(machine, pointer, [*offsets, Lane(select(in_register, stack.bits, on_stack + step)), saved], type_, 8)
    return load(
        machine, Lane(select(in_register, saved.bits + offset.bits.zext(64), on_stack), stack.poison), wanted, 1
    )


OPERATIONS = [
    Operation("va_start", Syntax.CALL, Shape.OWN, _start),
    Operation("va_copy", Syntax.CALL, Shape.OWN, _copy),
    Operation("va_end", Syntax.CALL, Shape.OWN, lambda *_: []),
    Operation("va_arg", Syntax.CAST, Shape.OWN, _next_argument, 1),
]
