"""Attributes and metadata: what each promises, and which ones promise nothing that an input could break."""

from __future__ import annotations

import re
from collections.abc import Iterable

from iseldiff.model.bits import Unsupported, any_of
from iseldiff.model.ir.function import Function, Instruction
from iseldiff.model.ir.lanes import Lanes
from iseldiff.model.ir.operations.base import Machine

# `noalias` is kept by the inputs, which give such a pointer a buffer of its own. The others steer the call or the
# optimizer, or describe what the body plainly does.
_INERT = re.compile(
    r"zeroext|signext|noext|noalias|nocapture|captures\(.*|readonly|readnone|writeonly|writable|nofree|returned"
    r"|initializes\(.*|dead_on_unwind|immarg"
    r"|!(tbaa\.struct|prof|unpredictable|nontemporal|nosanitize|annotation|numba_exception_output) .*"
)
_INERT_ON_FUNCTIONS = re.compile(
    r"nounwind|uwtable.*|mustprogress|nofree|norecurse|nosync|willreturn|nocallback|memory\(.*|argmemonly|readnone"
    r"|readonly|writeonly|optsize|minsize|optnone|noinline|alwaysinline|inlinehint|cold|hot|noredzone|speculatable"
    r"|noimplicitfloat|nomerge|nonlazybind|ssp|sspstrong|align \d+|vscale_range\(.*"
    r'|"(target-cpu|target-features|tune-cpu|min-legal-vector-width|prefer-vector-width|frame-pointer'
    r'|no-trapping-math|stack-protector-buffer-size|no-jump-tables|no-builtins?(-\w+)?)".*|"[-\w]+"="false"'
)
_NUMBER = re.compile(r"(?<!\w)-?\d+")


def check_function_attributes(function: Function) -> None:
    for attribute in function.attributes:
        if not _INERT_ON_FUNCTIONS.fullmatch(attribute):
            raise Unsupported(f"attribute {re.split('[(= ]', attribute)[0]}")


def promises_of(instruction: Instruction) -> list[str]:
    return [*instruction.attributes, *(f"!{kind} {node}" for kind, node in instruction.metadata)]


def hold_to(machine: Machine, promises: Iterable[str], lanes: Lanes) -> Lanes:
    """Make a value poison, or the call undefined, where it breaks one of the promises made about it."""
    well_defined = False
    for promise in promises:
        if _INERT.fullmatch(promise):
            continue
        name = re.split("[( ]", promise)[0]
        numbers = list(map(int, _NUMBER.findall(promise.replace("true", "1").replace("false", "0"))))
        match name.lstrip("!"):
            case "noundef":
                well_defined = True
            case "range":
                ranges = list(zip(numbers[::2], numbers[1::2]))
                lanes = [
                    lane.poisoned(~any_of((lane.bits - low).ult(high - low) for low, high in ranges)) for lane in lanes
                ]
            case "nonnull":
                lanes = [lane.poisoned(lane.bits.eq(0)) for lane in lanes]
            case "align":
                lanes = [lane.poisoned((lane.bits & (numbers[0] - 1)).ne(0)) for lane in lanes]
            case "dereferenceable" | "dereferenceable_or_null":
                well_defined = True
                machine.undefined_if(~machine.memory.contains(lanes[0].bits, numbers[0]))
            case _:
                raise Unsupported(f"metadata {name}" if name.startswith("!") else f"attribute {name}")
    if well_defined:
        machine.undefined_if(any_of(lane.poison for lane in lanes))
    return lanes
