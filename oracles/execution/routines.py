"""The library routines, run by their meanings on the memory of compiled code."""

from __future__ import annotations

from collections.abc import Sequence

from iseldiff.model.bits import FALSE, TRUE, Bits
from iseldiff.model.ir import library
from iseldiff.model.ir.abi import Layout
from iseldiff.model.ir.calls import call
from iseldiff.model.ir.float_classes import is_open_nan
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.frame import Frame
from iseldiff.model.ir.function import Block, Function, Instruction
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.ir.operations.pointers import load
from iseldiff.model.ir.program import Program
from iseldiff.model.ir.run import Run
from iseldiff.model.ir.types import PTR, VOID, Type
from iseldiff.model.memory import Memory
from iseldiff.model.targets import CallingConvention
from iseldiff.oracles.execution.callers import stub_layout
from iseldiff.oracles.execution.machines.base import Cpu, Trapped

# The loader leaves the address of a thread-local global in the second of the two words.
_TLS_GET_ADDR = library.Routine(
    PTR, (PTR,), lambda machine, operands: load(machine, Lane(operands[0][0].bits + 8), PTR, 8)
)


def routines_for(convention: CallingConvention) -> dict[str, library.Routine]:
    return {**library.ROUTINES, **library.LONG_DOUBLE[convention.long_double], "__tls_get_addr": _TLS_GET_ADDR}


def layout_of(routine: library.Routine, convention: CallingConvention) -> Layout | None:
    """None if it is for another target. A `half` is where today's runtimes have it."""
    return stub_layout(routine.signature, convention._replace(settles_halves=True))


class _TrueMemory(Memory):
    """An access to what is not mapped raises `Trapped`."""

    def __init__(self, cpu: Cpu) -> None:
        self.cpu = cpu

    def contains(self, address: Bits, size: int, guard: Bits = TRUE, writing: bool = False) -> Bits:
        return TRUE

    def same_object(self, first: Bits, second: Bits, guard: Bits = TRUE) -> Bits:
        return TRUE

    def load(self, address: Bits, size: int, guard: Bits = TRUE) -> tuple[Bits, Bits]:
        return Bits(8 * size, int.from_bytes(self.cpu.view(address.at(0), size), "little")), Bits(8 * size, 0)

    def store(self, address: Bits, bits: Bits, poison: Bits, guard: Bits) -> None:
        if guard.at(0):
            self.cpu.write(address.at(0), bits.at(0).to_bytes(bits.width // 8, "little"))


class Library:
    def __init__(self, cpu: Cpu, convention: CallingConvention) -> None:
        self.routines = routines_for(convention)
        empty = Function("library", (), VOID, (Block("entry", (Instruction("ret", None, ()),)),))
        self.frame = Frame(Run(Program(empty), _TrueMemory(cpu)), empty, TRUE, call)

    def call(self, name: str, arguments: Sequence[Bits]) -> list[int]:
        routine, self.frame.run.undefined, self.frame.guard = self.routines[name], FALSE, TRUE
        self.frame.run.culprits.clear()
        result = routine.body(self.frame, [[Lane(each)] for each in arguments])
        if PTR in routine.parameters and self.frame.undefined.at(0):
            raise Trapped(f"a call to @{name} with arguments that it does not allow")
        return [_as_computed(lane.bits, routine.returns) for lane in result]


def _as_computed(bits: Bits, type_: Type) -> int:
    """A real routine never hands a signalling NaN back from arithmetic."""
    is_open = type_.kind == "float" and is_open_nan(bits, type_).at(0)
    return bits.at(0) | format_of(type_).quiet_bit if is_open else bits.at(0)


def has_foreign_long_double(function: Function, convention: CallingConvention) -> bool:
    """Whether it declares a routine such as `sinl` for another target's `long double`."""
    own = library.LONG_DOUBLE[convention.long_double]
    return any(
        each.name in own and not each.blocks and library.routine_for(each.name, each) is not own[each.name]
        for each in function.module.functions
    )
