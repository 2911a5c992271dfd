"""Whether some bits of a register can reach a result, a store, an address or a branch.

The opcodes' own meanings answer this. They run on values that say only which bits may depend on those in question.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from iseldiff.model.bits import TRUE, Bits, Unsupported, concatenate
from iseldiff.model.mir.function import MachineFunction, MachineInstruction, Operand, Register
from iseldiff.model.mir.semantics.machine import InstructionSet, Location, MachineState
from iseldiff.model.mir.semantics.signature import MachineSignature


class Taint:
    """An unknown value, with the mask of its bits that may depend on the ones being followed."""

    __slots__ = ("mask",)

    def __init__(self, mask: int) -> None:
        self.mask = mask

    def apply(self, primitive: str, width: int, operands: Sequence[Bits]) -> Taint:
        masks = [Bits(each.width, _mask(each)) for each in operands]
        union, everything = 0, (1 << width) - 1
        for mask in masks:
            union |= mask.data
        if not union:
            return _CLEAN
        plain = next((each.data for each in operands if type(each.data) is int), None)
        match primitive:
            case "and" | "or" if plain is not None:
                return Taint(union & (plain if primitive == "and" else ~plain))
            case "and" | "or" | "xor" | "zext":
                return Taint(union)
            case "add" | "sub" | "mul":  # carries run upwards only
                return Taint((union | -union) & everything)
            case "select" if not masks[0].data:
                return Taint(union)
            case "shl" if type(operands[1].data) is int:
                return Taint((masks[0] << operands[1]).data)
            case "shl" if not masks[1].data:
                return Taint((union | -union) & everything)
            case "lshr" | "ashr" if type(operands[1].data) is int:
                return Taint(getattr(masks[0], primitive)(operands[1]).data)
            case "field":
                return Taint(union >> operands[1].data & everything)
            case "sext":
                return Taint(masks[0].sext(width).data)
            case "reverse":
                return Taint(masks[0].reverse().data)
            case "concatenate":
                return Taint(concatenate(masks).data)
        return Taint(everything)


_CLEAN = Taint(0)


def _mask(value: Bits) -> int:
    return value.data.mask if type(value.data) is Taint else 0


class _Read(Exception):
    pass


def may_be_read(
    function: MachineFunction, isa: InstructionSet, signature: MachineSignature | None, bits: Mapping[str, int]
) -> bool:
    """False is certain. `bits` has a mask for some virtual registers; without a signature all result bits count."""
    try:
        _Follower(function, isa, signature, bits).follow(function)
    except (_Read, Unsupported):
        return True
    return False


class _Follower(MachineState):
    """Only instructions with a tainted operand are run, so the others need have no meaning."""

    def __init__(
        self,
        function: MachineFunction,
        isa: InstructionSet,
        signature: MachineSignature | None,
        bits: Mapping[str, int],
    ) -> None:
        super().__init__(function, isa)
        self.signature = signature
        self.tainted = dict(bits)  # masks, by root
        self.grew = False

    def follow(self, function: MachineFunction) -> None:
        tainted, physical = self.tainted, self.isa.physical
        while True:
            self.grew = False
            for instruction in function.instructions():
                for use in instruction.uses():
                    if (physical[use.name].root if use.name in physical else use.name) in tainted:
                        self._step(instruction)
                        break
            if not self.grew or len(function.blocks) == 1:
                return

    def _step(self, instruction: MachineInstruction) -> None:
        if instruction.opcode == "PHI":
            for use in instruction.uses():
                self.assign(self.locate(instruction.defs[0]), self.whole(self.locate(use)))
        elif instruction.opcode not in self.isa.opcodes:
            self._observe_operands(instruction)
        else:
            self.flags = before = self.undefined_flags
            self.execute(instruction)
            if self.flags is not before and any("dead" not in each.flags for each in instruction.implicit_defs):
                self._observe(*map(self.flags, ("zero", "negative", "carry", "overflow", "parity")))

    def _observe_operands(self, instruction: MachineInstruction) -> None:
        self._observe(*(self.read(use, self.locate(use).width) for use in instruction.uses() if self._known(use)))

    def _known(self, register: Register) -> bool:
        return register.name in self.tainted or register.name in self.isa.physical

    def _observe(self, *values: Bits) -> None:
        if any(map(_mask, values)):
            raise _Read

    def whole(self, location: Location) -> Bits:
        width = self.isa.bank_widths[location.bank]
        if location.root in self.tainted:
            return Bits(width, Taint(self.tainted[location.root]))
        return Bits(width, 0 if location.root == "zero" else _CLEAN)

    def assign(self, location: Location, whole: Bits) -> None:
        # Bits above the register's class come back only through a SUBREG_TO_REG, which is a site of its own.
        mask = _mask(whole) & ((1 << (location.low + location.width)) - 1)
        if mask & ~self.tainted.get(location.root, 0) and location.root != "zero":
            self.tainted[location.root] = mask | self.tainted.get(location.root, 0)
            self.grew = True

    def junk(self, width: int) -> Bits:
        return Bits(width, _CLEAN)

    def address_of(self, symbol: str) -> Bits:
        return self.junk(64)

    def load(self, address: Bits, width: int) -> Bits:
        self._observe(address)
        return self.junk(width)

    def store(self, address: Bits, value: Bits) -> None:
        self._observe(address, value)

    def trap_if(self, condition: Bits) -> None:
        self._observe(condition)

    def jump(self, label: Operand, condition: Bits = TRUE) -> None:
        self._observe(condition)

    def jump_through_table(self, address: Bits, entry_bytes: int = 4) -> None:
        self._observe(address)

    def call(self, callee: Bits) -> None:
        self._observe(callee)
        self._observe_operands(self.instruction)

    def leave(self) -> None:
        if not self.signature:
            raise _Read
        self._observe(*self.signature.read_result(self))
