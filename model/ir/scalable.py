"""Scalable vectors. A program is interpreted at one vscale at a time, as the fixed-length program that it then is."""

from __future__ import annotations

import re
from functools import partial

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.edits import with_operand
from iseldiff.model.ir.function import CALLS, Constant, Function, Instruction, Symbol, constant
from iseldiff.model.ir.operations import INTRINSICS
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_function, print_module
from iseldiff.model.ir.types import Type

VSCALES = (1, 2, 4)  # those at which code is run
GRANULE = 128  # bits of an SVE register for each unit of vscale

_RANGE = re.compile(r"vscale_range\((\d+)(?:, *(\d+))?\)")
_SCALABLE = re.compile(r"<vscale x (\d+) x ")
_OLD_SPLAT = re.compile(  # as LLVM 19 and before print one
    r"shufflevector \(<[^>]*> insertelement \(<[^>]*> (?:poison|undef), ([^,]*), i\d+ 0\), <[^>]*> (?:poison|undef), "
    r"<[^>]*> zeroinitializer\)"
)


def is_scalable(program: Function) -> bool:
    """Whether what it does may depend on vscale."""
    texts = map(print_function, program.definitions)
    return any("<vscale x " in text or "@llvm.vscale." in text for text in texts)


def has_scalable_part(type_: Type) -> bool:
    return type_.scalable or any(map(has_scalable_part, type_.members))


def has_scalable_signature(function: Function) -> bool:
    return any(map(has_scalable_part, (function.returns, *(each.value.type for each in function.parameters))))


def vscales_of(program: Function) -> tuple[int, ...]:
    """Those of `VSCALES` that each `vscale_range` permits, or else the least other one that SVE has, if any."""
    ranges = _RANGE.findall(" ".join(each for function in program.definitions for each in function.attributes))
    permitted = [
        vscale
        for vscale in (*VSCALES, 8, 16)
        if all(int(low) <= vscale <= (int(high or low) or vscale) for low, high in ranges)
    ]
    return tuple(each for each in permitted if each in VSCALES) or tuple(permitted[:1])


def at_vscale(program: Function, vscale: int) -> Function:
    """With fixed vectors in the place of scalable ones. Raises `Unsupported`."""
    text = print_module([program.throughout(lambda each: each.rewrite(partial(_sized, program, vscale)))])
    text = _SCALABLE.sub(lambda match: f"<{int(match[1]) * vscale} x ", _OLD_SPLAT.sub(r"splat (\1)", text))
    return parse_function(text)


def _sized(program: Function, vscale: int, instruction: Instruction) -> tuple[Instruction]:
    """Deals with all that counts in units of vscale, apart from types."""
    op, type_, operands = instruction.op, instruction.type, instruction.operands
    if op in CALLS and instruction.kind not in INTRINSICS:
        is_defined = any(instruction.callee == f"@{each.name}" for each in program.definitions)
        if not is_defined and any(map(has_scalable_part, (type_, *(each.type for each in operands)))):
            raise Unsupported(instruction.kind if instruction.kind != op else "a scalable vector leaves the module")
    in_memory = {"load": type_, "store": operands[0].type if operands else type_}.get(op, instruction.element)
    if in_memory.scalable and in_memory.total_bits % 8:
        raise Unsupported("a scalable vector in memory that does not fill its bytes")
    if op == "vscale":
        value = Symbol(type_, "poison") if vscale >> type_.bits else constant(type_, vscale)
        instruction = Instruction("or", instruction.result, (value, value), attributes=instruction.attributes)
    elif (op == "vector.extract" and type_.scalable) or (op == "vector.insert" and operands[1].type.scalable):
        index = operands[-1]
        assert isinstance(index, Constant)
        instruction = with_operand(instruction, len(operands) - 1, constant(index.type, index.bits * vscale))
    return (instruction,)
