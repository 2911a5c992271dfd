"""One line on the first thing that compiled code got wrong."""

from __future__ import annotations

import re

from iseldiff.model.bits import Bits
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.lanes import permits
from iseldiff.model.ir.types import Type, scalars
from iseldiff.oracles.execution.expectation import Expectation, Observed

ANOTHER_NAN = "another NaN"

_NEAR = 4096  # bytes from a pointer argument, within which an address is named after it
_TWO_FLOATS = re.compile(r"expected (0x\w+) \((\S+)\), got (0x\w+) \((\S+)\)")


def first_difference(one: Expectation, observed: Observed) -> str:
    """For one input."""
    outcome = one.describe(observed)
    if observed.trap:
        is_plain = observed.instead_of or len(one.outcome.result) == 1 or one.outcome.ended.at(0)
        return f"expected {outcome['expected'] if is_plain else 'a return'}, got {observed.trap}"
    whole = f"expected {outcome['expected']}, got {outcome['actual']}"
    return _in_the_result(one, observed) or _in_memory(one, observed) or whole


def symptom_of(difference: str) -> str:
    """The way in which a float is wrong, if it is one that junk seldom takes."""
    if not (found := _TWO_FLOATS.match(difference)):
        return ""
    expected, actual = found[2], found[4]
    if "nan" in (expected, actual):
        return ANOTHER_NAN if expected == actual else "a NaN is lost" if expected == "nan" else "a NaN appears"
    if {expected, actual} == {"0", "-0"}:
        return "the other zero"
    return "the last place" if abs(int(found[1], 16) - int(found[3], 16)) == 1 and "0" not in (expected, actual) else ""


def _in_the_result(one: Expectation, observed: Observed) -> str:
    returns, lanes = one.function.returns, one.outcome.result
    wrong = [
        (at, type_, lane.bits.at(0), found)
        for at, (type_, lane, found) in enumerate(zip(scalars(returns), lanes, observed.result))
        if not permits(lane, Bits(type_.bits, found), type_).at(0)
    ]
    if not wrong or one.outcome.ended.at(0):
        return ""
    at, type_, *numbers = wrong[0]
    expected, actual = (one.spelled(each) + _as_a_float(each, type_) for each in numbers)
    part = "lane" if returns.lanes else "element"
    place = f" in {part} {at}" * (len(lanes) > 1) + f", the first of {len(wrong)} wrong {part}s" * (len(wrong) > 1)
    return f"expected {expected}, got {actual}{place}"


def _as_a_float(bits: int, type_: Type) -> str:
    return f" ({format_of(type_).decode(bits):.9g})" if type_.kind == "float" and type_.bits <= 64 else ""


def _in_memory(one: Expectation, observed: Observed) -> str:
    if not (wrong := one.wrong_bytes(0, observed.memory)):
        return ""
    found, (offset, *_) = wrong[0]
    expected, actual = found.data[offset], observed.memory.get(found.start, found.initial)[offset]
    count = sum(len(offsets) for _, offsets in wrong)
    place = f"the byte at {_named(one, found.start + offset)}" + f", the first of {count} wrong bytes" * (count > 1)
    return f"expected {expected:#04x}, got {actual:#04x} in {place}"


def _named(one: Expectation, address: int) -> str:
    """By its distance from the nearest pointer argument, if one is near."""
    arguments = zip(one.function.parameters, one.inputs.arguments)
    distances = [
        (address - own[0].bits.at(0), each.value.name) for each, own in arguments if each.value.type.text == "ptr"
    ]
    distance, name = min(distances, key=lambda each: abs(each[0]), default=(_NEAR, ""))
    return f"{name}{distance:+}" if abs(distance) < _NEAR else one.spelled(address)
