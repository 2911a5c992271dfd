"""The model's MIR beside LLVM's."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.model.mir.alignment import align
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.mir.printer import print_instruction
from iseldiff.model.selection import Declined
from iseldiff.oracles.checks.prediction import Model, hold_to_the_model
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import InvalidIR
from iseldiff.oracles.llvm.compiler import Compiled
from iseldiff.oracles.toolchain import Toolchain

RECORDED = ("model", "llvm")  # the keys under which a mismatch has the two listings


class Listings(NamedTuple):
    rows: list[tuple[str, str, bool]]  # predicted, actual, and whether the two are the same
    llvm: str  # the release that the actual side comes from
    unpredicted: str = ""  # why there is only that side


def listings_of(case: Case, toolchain: Toolchain) -> Listings | None:
    """As the case records them, or else as the model and this toolchain give them now."""
    if not case.is_fault and all(key in case.evidence for key in RECORDED):
        ours, theirs = (str(case.evidence[key]) for key in RECORDED)
        try:
            return Listings(_aligned(parse_machine_function(ours), parse_machine_function(theirs)), case.llvm)
        except (LookupError, StopIteration, ValueError):  # edited into something that is not MIR
            pairs = zip_longest(ours.splitlines(), theirs.splitlines(), fillvalue="")
            return Listings([(left, right, left == right) for left, right in pairs], case.llvm)
    return None if case.verdict == "crash" or case.label in ("changed", "fixed") else _afresh(case, toolchain)


def _afresh(case: Case, toolchain: Toolchain) -> Listings | None:
    try:
        toolchain.compiler.validate(case.configuration)
        function = case.subject(toolchain.build).function
    except (InvalidIR, InputError):
        return None
    [compiled] = toolchain.compiler.compile([function], case.configuration, Model().options(case.configuration))
    if not isinstance(compiled, Compiled):
        return None
    reason = str(case.configuration)
    try:
        if Model().applies(case.configuration, toolchain.build):
            verdict = hold_to_the_model(function, case.configuration, compiled)
            return Listings(_aligned(verdict.prediction.mir, verdict.actual), toolchain.build.release)
    except Declined as declined:
        reason = str(declined)
    return Listings([("", line, True) for line in _lines(compiled.mir)], toolchain.build.release, reason)


def _lines(mir: MachineFunction) -> list[str]:
    return [print_instruction(each) for each in mir.instructions()]


def _aligned(predicted: MachineFunction, actual: MachineFunction) -> list[tuple[str, str, bool]]:
    ours, theirs = _lines(predicted), _lines(actual)
    return [
        ("" if left is None else ours[left], "" if right is None else theirs[right], same)
        for left, right, same in align(predicted, actual)
    ]
