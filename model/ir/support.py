"""Which parts of a function the interpreter understands, and how it may read `undef`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.flow import use_counts
from iseldiff.model.ir.function import CALLS, Block, Function, Local, Symbol, Value, leaves
from iseldiff.model.ir.operations import INTRINSICS, OPERATIONS
from iseldiff.model.ir.operations.float_rules import FAST_MATH
from iseldiff.model.ir.operations.masked import FORMS
from iseldiff.model.ir.types import Type, has_settled_layout, is_plain, scalar_count, scalars

MAX_VALUE_BITS = 8192


def check_block(block: Block) -> None:
    """Raises `Unsupported`."""
    used: set[Type] = set()
    for instruction in block.instructions:
        if not (operation := OPERATIONS.get(instruction.op)):
            raise Unsupported(instruction.kind)
        if instruction.op in CALLS:
            operation = INTRINSICS.get(instruction.kind, operation)
        if unknown := [each for each in instruction.flags if each not in (*operation.flags, *FAST_MATH, "fast")]:
            raise Unsupported(f"{instruction.op} {unknown[0].partition('(')[0]}")
        if not is_plain(instruction.element):
            used.add(instruction.element)
        elif not has_settled_layout(instruction.element) and instruction.op == "getelementptr":
            raise Unsupported("address arithmetic over a type whose layout differs among LLVM versions")
        used.add(instruction.type)
        used.update([operand.type for operand in instruction.operands if operand.type.text != "metadata"])
    check_types(sorted(used))


def check_types(types: Iterable[Type]) -> None:
    for reason in filter(None, map(_obstacle, types)):
        raise Unsupported(reason)


@lru_cache(4096)
def _obstacle(type_: Type) -> str:
    if not is_plain(type_):
        return f"type {type_ if type_.scalable else type_.scalar}"
    is_vast = scalar_count(type_) > MAX_VALUE_BITS or sum(each.bits for each in scalars(type_)) > MAX_VALUE_BITS
    return f"value of more than {MAX_VALUE_BITS} bits" * is_vast


def undef_is_one_choice(function: Function) -> bool:
    """Whether each `undef` can stand for one chosen value. If not it is read as poison, which permits more.

    What is computed from `undef` may change from one use to the next, and must not steer a branch or an access.
    """
    uses = use_counts(function)
    if "noundef" in function.return_attributes or any(each.op in CALLS for each in function.instructions()):
        return False
    for block in function.blocks:
        unsettled: set[str] = set()
        for instruction in block.instructions:
            inherited = {operand.name for operand in instruction.operands if isinstance(operand, Local)} & unsettled
            if not inherited and not any(map(_has_undef, instruction.operands)):
                continue
            unsettled -= inherited
            if instruction.op in ("freeze", "ret"):
                continue
            steers = instruction.op in ("phi", "load", "alloca", "shufflevector", *FORMS) or instruction.ordering
            if steers or instruction.attributes or not instruction.result or uses[instruction.result.name] > 1:
                return False
            unsettled.add(instruction.result.name)
        if unsettled:
            return False
    return True


def _has_undef(value: Value) -> bool:
    return any(isinstance(each, Symbol) and each.text == "undef" for each in leaves(value))
