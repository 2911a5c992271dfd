"""The readings of LangRef, on which LLVM's developers differ, that a finding of wrong code rests on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from iseldiff.fuzz.relevance.probe import Form, Probe
from iseldiff.model.bits import Bits
from iseldiff.model.ir.float_classes import is_nan, is_open_nan, is_signalling
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.function import Constant, Function, Local, leaves
from iseldiff.model.ir.types import Type, scalars, store_size
from iseldiff.oracles.execution.differences import ANOTHER_NAN, symptom_of
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.intrinsics.processor import target_calls

SIGNALLING_NAN = "what a signalling NaN does"
NAN_PAYLOAD = "that a NaN keeps its sign and payload"
FAST_MATH = "how much the fast-math flags permit"
EXTENSION = "how far zeroext and signext extend"
TARGET_INTRINSIC = "what a target intrinsic does, taken from compiling it alone"

_LICENCES = {"reassoc", "contract", "arcp", "afn", "nsz", "fast"}  # the flags that permit other results than poison

Nans = Mapping[int, Type]  # by their bits


def unsettled_readings(probe: Probe, form: Form) -> tuple[str, ...]:
    """Reduction has dropped the flags and attributes that the fault does not need. Its NaNs are put to the test."""
    if not (witness := form.witness) or probe.case.verdict != "miscompile":
        return ()
    flags = {flag for function in form.function.definitions for each in function.instructions() for flag in each.flags}
    attributes = {each for parameter in form.function.parameters for each in parameter.attributes}
    rules = {
        FAST_MATH: bool(flags & _LICENCES),
        EXTENSION: bool(witness.junk and attributes & {"zeroext", "signext"}),
        TARGET_INTRINSIC: bool(target_calls(form.function)),
    }
    nans = _about_nans(probe, form, witness) or (NAN_PAYLOAD,) * (symptom_of(probe.case.summary) == ANOTHER_NAN)
    return (*nans, *(reading for reading, applies in rules.items() if applies))


def _about_nans(probe: Probe, form: Form, witness: Witness) -> tuple[str, ...]:
    if not (expectation := probe.expectation(form)) or not (nans := dict(_peculiar_nans(expectation))):
        return ()
    plain = probe.shown(form._replace(witness=_with_plain_nans(witness, nans)), rows=1)
    if plain and (again := probe.expectation(plain)):
        nans = dict(_peculiar_nans(again))  # those that the function itself makes
    if any(is_signalling(Bits(type_.bits, bits), type_).at(0) for bits, type_ in nans.items()):
        return (SIGNALLING_NAN,)
    return (NAN_PAYLOAD,) * bool(nans)


def _peculiar_nans(expectation: Expectation) -> Iterator[tuple[int, Type]]:
    """Those on the witness that are neither the plain quiet NaN, nor one that arithmetic gave."""
    for type_, bits in _floats(expectation.function, expectation):
        is_given = (is_nan(bits, type_) & ~is_open_nan(bits, type_)).at(0)
        if is_given and bits.at(0) != _plain_nan(type_):
            yield bits.at(0), type_


def _floats(function: Function, expectation: Expectation) -> Iterator[tuple[Type, Bits]]:
    for value in (leaf for each in function.instructions() for operand in each.operands for leaf in leaves(operand)):
        if isinstance(value, Constant) and value.type.kind == "float":
            yield value.type, Bits(value.type.bits, value.bits)
        elif isinstance(value, Local) and (lanes := expectation.outcome.values.get(value.name)):
            types = scalars(value.type) if not value.type.lanes else (value.type.scalar,) * len(lanes)
            yield from ((type_, lane.bits) for type_, lane in zip(types, lanes) if type_.kind == "float")


def _plain_nan(type_: Type) -> int:
    return format_of(type_).infinity | format_of(type_).quiet_bit


def _with_plain_nans(witness: Witness, nans: Nans) -> Witness:
    def numbers(given: Mapping[str, tuple[int, ...]]) -> dict[str, tuple[int, ...]]:
        return {name: tuple(_plain_nan(nans[n]) if n in nans else n for n in own) for name, own in given.items()}

    memory = witness.memory
    for bits, type_ in nans.items():
        old, new = (each.to_bytes(store_size(type_), "little") for each in (bits, _plain_nan(type_)))
        memory = {where: data.replace(old, new) for where, data in memory.items()}
    return witness._replace(arguments=numbers(witness.arguments), supplied=numbers(witness.supplied), memory=memory)
