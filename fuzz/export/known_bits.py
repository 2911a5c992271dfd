"""A wrong claim about known bits need not change any code, so it is shown by asking `llc` what it knows."""

from __future__ import annotations

import re
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.oracles.checks.known_bits import BITS, SIGNS
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.known_bits import CONFIGURATION, PRINTER, printer_log

QUERY = [f"-mtriple={CONFIGURATION.triple}", *PRINTER, "-o", "/dev/null"]  # llc's arguments, for MIR on its input


class Claim(NamedTuple):
    opcode: str
    answer: str  # as llc prints it

    @staticmethod
    def of(case: Case) -> Claim:
        for kind, field in ((BITS, "KnownBits"), (SIGNS, "SignBits")):
            opcode, value = re.fullmatch(rf"{kind} of (\w+)", case.cause), str(case.evidence.get(kind, ""))
            if opcode and re.fullmatch(r"[\d?!]+", value):
                return Claim(opcode[1], f"{field}:{value}")
        raise InputError("the case does not say what LLVM claims")


def answers(build: Build, mir: str) -> list[str]:
    """A line for each register, or none if this build cannot print them."""
    return re.findall(r"%\d+:_ KnownBits:.*", printer_log(build, mir))
