"""Accesses to memory under a mask. A lane that is off touches nothing, so its address may be any."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from iseldiff.model.bits import Unsupported, any_of
from iseldiff.model.ir.function import Constant, Instruction
from iseldiff.model.ir.lanes import Lane, Lanes, pick
from iseldiff.model.ir.operations.base import Environment, Operation, Shape, Syntax
from iseldiff.model.ir.operations.pointers import load, store
from iseldiff.model.ir.operations.signatures import IntrinsicSignature, Typing, immediate
from iseldiff.model.ir.operations.vectors import ranks
from iseldiff.model.ir.types import I1, I32, PTR, VOID, Type

T = TypeVar("T")

LANE_BITS = (8, 16, 32, 64, 128)  # for any other, LLVM leaves open how far apart the lanes lie
_ALIGNMENTS = immediate(I32, [1 << n for n in range(8)])


class MaskedForm(NamedTuple):
    """The operands are: what is stored if it stores, the address, the alignment unless it is packed, the mask, and
    what the lanes that are off give if it loads."""

    stores: bool
    is_scattered: bool = False  # whether each lane has a pointer of its own
    is_packed: bool = False  # whether the lanes that are on lie side by side

    def parts(self, operands: Sequence[T]) -> tuple[T, T, T]:
        """The address, the mask and the vector."""
        return (operands[1], operands[-1], operands[0]) if self.stores else (operands[0], operands[-2], operands[-1])

    def operands(self, address: T, align: T, mask: T, lanes: T) -> tuple[T, ...]:
        middle = (address, mask) if self.is_packed else (address, align, mask)
        return (lanes, *middle) if self.stores else (*middle, lanes)

    @property
    def align_at(self) -> int:
        return self.stores + 1

    def alignment(self, instruction: Instruction) -> int:
        stated = None if self.is_packed else instruction.operands[self.align_at]
        return (stated.bits or self.parts(instruction.operands)[2].type.bits // 8) if type(stated) is Constant else 1


FORMS = {
    "masked.load": MaskedForm(stores=False),
    "masked.store": MaskedForm(stores=True),
    "masked.gather": MaskedForm(stores=False, is_scattered=True),
    "masked.scatter": MaskedForm(stores=True, is_scattered=True),
    "masked.expandload": MaskedForm(stores=False, is_packed=True),
    "masked.compressstore": MaskedForm(stores=True, is_packed=True),
}


def _lanes_in_turn(machine: Environment, mask: Lanes) -> Iterator[int]:
    """Meanwhile the machine runs only the inputs for which that lane is on."""
    outer = machine.guard
    try:
        for at, on in enumerate(mask):
            machine.guard = outer & on.bits
            if not machine.guard.is_always(0):
                yield at
    finally:
        machine.guard = outer


def _access(machine: Environment, instruction: Instruction, operands: list[Lanes]) -> Lanes:
    form = FORMS[instruction.op]
    (pointers, mask, lanes), align = form.parts(operands), form.alignment(instruction)
    scalar = form.parts(instruction.operands)[2].type.scalar
    if scalar.bits not in LANE_BITS or len(operands) != 4 - form.is_packed:
        raise Unsupported(f"llvm.{instruction.op} of {scalar}")
    machine.undefined_if(any_of(on.poison for on in mask))
    if not form.is_scattered:
        [(base, is_poison)], size = pointers, scalar.bits // 8
        machine.undefined_if(is_poison | (base & (align - 1)).ne(0))
        offsets = [rank.zext(64) * size for rank in ranks(mask)] if form.is_packed else range(0, size * len(mask), size)
        pointers, align = [Lane(base + offset) for offset in offsets], 1
    result = [] if form.stores else list(lanes)
    for at in _lanes_in_turn(machine, mask):
        if form.stores:
            store(machine, pointers[at], [lanes[at]], scalar, align)
        else:
            result[at] = pick(mask[at].bits, load(machine, pointers[at], scalar, align)[0], lanes[at])
    return result


def _typing(form: MaskedForm) -> Callable[..., Typing | None]:
    def typing(lanes: Type, *_: Type) -> Typing | None:
        address = lanes.of(PTR) if form.is_scattered else PTR
        if not lanes.lanes or lanes.bits not in LANE_BITS:
            return None
        return VOID if form.stores else lanes, *form.operands(address, _ALIGNMENTS, lanes.of(I1), lanes)

    return typing


def _signature(form: MaskedForm) -> IntrinsicSignature:
    if form.is_packed:
        return IntrinsicSignature((int(form.stores),), _typing(form))
    return IntrinsicSignature((int(form.stores), form.align_at), _typing(form), (form.align_at,))


def with_alignment_as_operand(call: Instruction) -> Instruction:
    """LLVM 22 has made an attribute of it, and still accepts the operand. Any other attribute is dropped."""
    form = FORMS.get(call.kind.removeprefix("llvm."))
    if not form or form.is_packed or len(call.arguments) != 3:
        return call
    stated = (int(each.split()[1]) for each in call.site.arguments[form.stores] if each.startswith("align "))
    address, mask, lanes = form.parts(call.arguments)
    operands = form.operands(address, Constant(I32, next(stated, 1)), mask, lanes)
    return call._replace(operands=(call.operands[0], *operands), site=call.site._replace(arguments=((),) * 4))


OPERATIONS = [
    Operation(name, Syntax.INTRINSIC, Shape.OWN, _access, signature=_signature(form)) for name, form in FORMS.items()
]
