"""Attributes and metadata: what each promises, and which ones promise nothing that an input could break."""

from __future__ import annotations

import operator
import re
from functools import lru_cache, reduce
from typing import NamedTuple

from iseldiff.model.bits import Unsupported, any_of
from iseldiff.model.ir.float_classes import CLASSES, may_be_in
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.lanes import Lanes, free_sign, true_poison
from iseldiff.model.ir.operations.base import Environment
from iseldiff.model.ir.types import Type, scalars

# These steer the call or the optimizer, describe what the body plainly does, or are checked with calls and aliasing.
_INERT = re.compile(
    r"zeroext|signext|noext|inreg|nest|swiftself|swiftasync|swifterror|noalias|nocapture|readonly|readnone|writeonly|writable"
    r"|nofree|returned|dead_on_unwind|immarg|allocptr|allocalign"
    r'|(captures|initializes|sret|byval|byref|elementtype|alignstack|addrspace)\(.*|".*'
)
# Any other metadata is a hint, or is checked with aliasing.
_PROMISING_METADATA = (
    "range",
    "nonnull",
    "noundef",
    "align",
    "dereferenceable",
    "dereferenceable_or_null",
    "nofpclass",
)
_UNSUPPORTED_METADATA = ("fpmath", "invariant.group")
# The attributes of functions and calls that change results, or that need a runtime which is not there.
_UNSUPPORTED = re.compile(
    r"naked|null_pointer_is_valid|presplitcoroutine|safestack|shadowcallstack|sanitize_memtag|gc .*"
    r"|prologue .*|fn_ret_thunk_extern"
    r"|(ghc|anyreg|graal|webkit_js|hhvm\w*|x86_intr|cfguard_check)cc|cc ?\d+|aarch64_sme_\w+"  # conventions
    r'|"(less-precise-fpmad|use-soft-float)"="true"|"probe-stack"="(?!inline-asm").*'
    r'|"(reciprocal-estimates|split-stack|interrupt|fentry-call|instrument-function-.*|stack-protector-guard.*)".*'
    r'|"(aarch64_(pstate|new|in|out|inout|preserves|za)_.*|ptrauth-.*|trap-func-name|no-realign-stack)".*'
)
_NUMBER = re.compile(r"(?<!\w)-?\d+")


class Promises(NamedTuple):
    """About one value."""

    well_defined: bool = False
    ranges: tuple[tuple[int, int], ...] = ()  # each from its first number up to its second, which may wrap
    nonnull: bool = False
    align: int = 1
    dereferenceable: int = 0  # bytes, unless it is null
    excluded: int = 0  # classes of floats


NO_PROMISES = Promises()


def check_function_attributes(attributes: tuple[str, ...]) -> None:
    if reason := _unsupported(attributes):
        raise Unsupported(reason)


@lru_cache(1024)
def _unsupported(attributes: tuple[str, ...]) -> str:
    found = next(filter(_UNSUPPORTED.fullmatch, attributes), "")
    return found and f"attribute {re.split('[(= ]', found)[0]}"


def promises_of(instruction: Instruction) -> Promises:
    return _promises_of(instruction.attributes, instruction.metadata)


@lru_cache(4096)
def _promises_of(attributes: tuple[str, ...], metadata: tuple[tuple[str, str], ...]) -> Promises:
    known = (each for each in metadata if each[0] in (*_PROMISING_METADATA, *_UNSUPPORTED_METADATA))
    return read_promises((*attributes, *(f"!{kind} {node}" for kind, node in known)))


@lru_cache(4096)
def read_promises(texts: tuple[str, ...]) -> Promises:
    found = NO_PROMISES
    for text in texts:
        if _INERT.fullmatch(text):
            continue
        name = re.split("[( ]", text)[0]
        numbers = list(map(int, _NUMBER.findall(text.replace("true", "1").replace("false", "0"))))
        match name.lstrip("!"):
            case "noundef":
                found = found._replace(well_defined=True)
            case "range":
                found = found._replace(ranges=tuple(zip(numbers[::2], numbers[1::2])))
            case "nofpclass":
                named = (CLASSES.get(word, 0) for word in re.findall(r"\w+", text))
                found = found._replace(excluded=reduce(operator.or_, (*named, *numbers), found.excluded))
            case "nonnull":
                found = found._replace(nonnull=True)
            case "align":
                found = found._replace(align=numbers[0])
            case "dereferenceable":
                found = found._replace(well_defined=True, nonnull=True, dereferenceable=numbers[0])
            case "dereferenceable_or_null":
                found = found._replace(well_defined=True, dereferenceable=numbers[0])
            case _:
                raise Unsupported(f"metadata {name}" if name.startswith("!") else f"attribute {name}")
    return NO_PROMISES if found == NO_PROMISES else found


def hold_to(machine: Environment, promises: Promises, lanes: Lanes, type_: Type) -> Lanes:
    """Make a value poison, or the call undefined, where it breaks one of the promises made about it."""
    if promises is NO_PROMISES:
        return lanes
    if ranges := promises.ranges:
        lanes = [lane.poisoned(~any_of((lane.bits - low).ult(high - low) for low, high in ranges)) for lane in lanes]
    if classes := promises.excluded:
        lanes = [lane.poisoned(may_be_in(classes, lane.bits, each)) for lane, each in zip(lanes, scalars(type_))]
        lanes = [lane.poisoned(free_sign(lane)) for lane in lanes] if classes & CLASSES["zero"] else lanes
    if promises.nonnull:
        lanes = [lane.poisoned(lane.bits.eq(0)) for lane in lanes]
    if promises.align > 1:
        lanes = [lane.poisoned((lane.bits & (promises.align - 1)).ne(0)) for lane in lanes]
    if promises.dereferenceable:
        address = lanes[0].bits
        machine.undefined_if(~machine.memory.contains(address, promises.dereferenceable, machine.guard) & address.ne(0))
    if promises.well_defined:
        machine.undefined_if(any_of(map(true_poison, lanes)))
    return lanes
