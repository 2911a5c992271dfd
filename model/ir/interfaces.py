"""What a call and its callee must agree on, as it is spelled in their one module."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.ir.attributes import ABI_ATTRIBUTES
from iseldiff.model.ir.function import CALLS, Function, Instruction
from iseldiff.model.ir.types import Type

CALLEE_POPS = ("tailcc", "swifttailcc")  # so that a `musttail` callee may have other parameters than its caller


class Interface(NamedTuple):
    convention: str
    returns: tuple[Type, tuple[str, ...]]  # each type has the attributes that say how it is passed
    parameters: tuple[tuple[Type, tuple[str, ...]], ...]
    variadic: bool


def attribute_name(attribute: str) -> str:
    return attribute.partition("(")[0]


def abi_attributes(attributes: tuple[str, ...]) -> tuple[str, ...]:
    kept = [each for each in attributes if attribute_name(each) in ABI_ATTRIBUTES]
    if any(each.startswith("byval") for each in kept):
        kept += [each for each in attributes if each.startswith("align ")]
    return tuple(sorted(kept))


def interface_of(side: Function | Instruction) -> Interface:
    """Of a function, or of a call."""
    if isinstance(side, Function):
        parameters = tuple((value.type, abi_attributes(own)) for value, own in side.parameters)
        return Interface(
            side.convention, (side.returns, abi_attributes(side.return_attributes)), parameters, side.variadic
        )
    site = side.site
    parameters = tuple((value.type, abi_attributes(own)) for value, own in zip(side.arguments, site.arguments))
    returns = side.type, abi_attributes(side.attributes)
    return Interface(site.convention, returns, parameters[: site.fixed], site.fixed is not None)


def is_call(instruction: Instruction) -> bool:
    """Of a function, and not of an intrinsic."""
    return instruction.op in CALLS and not instruction.callee.startswith("@llvm.")
