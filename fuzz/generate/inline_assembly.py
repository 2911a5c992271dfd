"""Inline assembly with no instructions. It hands a value on, so it can be run, but its constraints must all be met."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from iseldiff.fuzz.generate.expressions import Expressions
from iseldiff.model.ir.function import CallSite, Symbol, Value, constant
from iseldiff.model.ir.types import DOUBLE, FLOAT, I8, I16, I32, I64, PTR, X86_FP80, Type, struct


class FreeRegisters(NamedTuple):
    """No register is named twice, nor one that a frame may need."""

    general: tuple[str, ...]  # constraints, of which the first has any number of registers
    vector: tuple[str, ...]
    vector_bits: tuple[int, ...]
    immediates: Mapping[str, Sequence[int]]
    memory: tuple[str, ...]
    conditions: tuple[str, ...]  # of the flags, as a result
    clobbers: tuple[tuple[str, ...], ...]  # sets of registers; the first has the flags


def _numbered(prefix: str, first: int, last: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{number}" for number in range(first, last + 1))


_POINTEE = "elementtype(i32)"
_FLAGS_SINCE = 17  # on both targets
_ANY_NUMBER = dict.fromkeys(("i", "n", "ri", "imr", "X"), (0, 1, -1, 4096))
REGISTERS = {
    "x86_64": FreeRegisters(
        ("r", "r", "q", "Q", "R", "{ax}", "{cx}", "{dx}", "{si}", "{di}"),
        ("x", "x", "v", "{xmm0}", "{xmm1}"),
        (128,),
        {
            **_ANY_NUMBER,
            "I": (0, 31),
            "J": (63,),
            "K": (-128,),
            "L": (255,),
            "M": (3,),
            "N": (255,),
            "e": (-5,),
            "Z": (7,),
        },
        ("m", "o"),
        ("a", "ae", "b", "be", "c", "e", "g", "ge", "l", "le", "nc", "ne", "no", "np", "ns", "nz", "o", "p", "s", "z"),
        (("dirflag", "fpsr", "flags"), _numbered("r", 8, 11), _numbered("r", 12, 15), _numbered("xmm", 2, 15)),
    ),
    "aarch64": FreeRegisters(
        ("r", "r", "{x0}", "{x1}", "{x2}"),
        ("w",),
        (64, 128),
        {**_ANY_NUMBER, "I": (4095,), "J": (-1,), "K": (255,), "L": (255,), "M": (65535,), "N": (1,), "rz": (0,)},
        ("m", "Q"),
        ("eq", "ne", "cs", "hs", "cc", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"),
        (("cc",), _numbered("x", 3, 15), _numbered("x", 20, 28), _numbered("v", 4, 7), _numbered("v", 8, 31)),
    ),
}
SCALABLE_CLOBBERS = (_numbered("z", 2, 7), _numbered("z", 8, 31), _numbered("p", 0, 3), _numbered("p", 4, 15))


def hidden(builder: Expressions, value: Value, target: str) -> Value:
    """The same value, by way of a register. One that fits none is only kept alive across the assembly."""
    choices, registers = builder.choices, REGISTERS[target]
    own = _constraints_for(value.type, target)
    passed, outputs = ([value], [choices.pick(own)]) if own else ([], [])
    if own and choices.chance(20):
        passed, outputs = [value, builder.leaf(I64)], [*outputs, registers.general[0]]
    constraints = [f"={choices.pick(('', '', '&'))}{each}" for each in outputs] + list(map(str, range(len(outputs))))
    further = [choices.pick(_INPUTS)(builder, registers) for _ in range(choices.pick((0, 0, 1, 2, 3)))]
    clobbers = [own for each in choices.some([*registers.clobbers, ("memory",)], 30) for own in each]
    constraints += [constraint for constraint, _ in further] + [f"~{{{each}}}" for each in clobbers]
    arguments = [*passed, *(each for _, each in further)]
    site = CallSite(tuple((_POINTEE,) * (each.type == PTR) for each in arguments))
    operands = [assembly(constraints, has_effects=not passed or choices.chance(50)), *arguments]
    if not passed:
        builder.effect("call", operands, site=site)
        return value
    if len(passed) == 1:
        return builder.emit("call", value.type, operands, site=site)
    pair = builder.emit("call", struct(*(each.type for each in passed)), operands, site=site)
    return builder.emit("extractvalue", value.type, [pair], indices=(0,))


def opaque_results(builder: Expressions, target: str) -> list[Value]:
    """Results that nothing defines, so that the code cannot be run: a flag, memory, or one of two alternatives."""
    choices, registers = builder.choices, REGISTERS[target]
    value = builder.leaf(I32)
    match choices.below(3):
        case 0 if builder.options.llvm >= _FLAGS_SINCE:
            flags = (f"~{{{each}}}" for each in registers.clobbers[0])
            callee = assembly((f"={{@cc{choices.pick(registers.conditions)}}}", "r", *flags))
            return [builder.emit("call", I32, [callee, value], site=CallSite(((),)))]
        case 1:
            constraints = f"=*{choices.pick((*registers.memory, 'r', 'rm'))}", "r"
            operands = assembly(constraints), builder.address(I32, 0)[0], value
            builder.effect("call", operands, site=CallSite(((_POINTEE,), ())))
            return []
    first, (second, number) = choices.pick(registers.general[:2]), _immediate(builder, registers)
    callee = assembly(("=r|r", f"{first}|m", f"{second}|r"))
    return [builder.emit("call", I32, [callee, value, number], site=CallSite(((), ())))]


def assembly(constraints: Sequence[str], has_effects: bool = True) -> Symbol:
    return Symbol(PTR, f'asm {"sideeffect " * has_effects}"", "{",".join(constraints)}"')


def _constraints_for(type_: Type, target: str) -> tuple[str, ...]:
    registers = REGISTERS[target]
    if type_ in (I8, I16, I32, I64):
        return registers.general
    if type_ in (FLOAT, DOUBLE):
        return *registers.vector, registers.general[0]
    if (
        type_.lanes > 1
        and type_.total_bits in registers.vector_bits
        and type_.scalar in (I8, I16, I32, I64, FLOAT, DOUBLE)
    ):
        return () if type_.scalable else registers.vector
    return ("{st}",) * (type_ == X86_FP80)


def _immediate(builder: Expressions, registers: FreeRegisters) -> tuple[str, Value]:
    constraint = builder.choices.pick(list(registers.immediates))
    return constraint, constant(I64, builder.choices.pick(registers.immediates[constraint]))


_INPUTS: tuple[Callable[[Expressions, FreeRegisters], tuple[str, Value]], ...] = (
    _immediate,
    lambda builder, _: (builder.choices.pick(("r", "r", "rm")), builder.operand(I64, 0, 20)),
    lambda builder, registers: (f"*{builder.choices.pick(registers.memory)}", builder.address(I32, 0)[0]),
)
