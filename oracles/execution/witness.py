"""One input to a function, in the form in which a saved case records it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from iseldiff.model.ir.run import MAX_STEPS

MAX_PATIENT_STEPS = 30_000

Location = int | tuple[str, int]  # an address, or a global's name and an offset

_IN_A_GLOBAL = re.compile(r"(@.*)\+(0x[0-9a-f]+)", re.DOTALL)


class Witness(NamedTuple):
    arguments: Mapping[str, tuple[int, ...]]  # the lanes of each parameter, by name
    memory: Mapping[Any, bytes]  # by `Location`; all other bytes of an input are `BACKGROUND`
    junk: int  # the word that fills every register bit and stack slot that the ABI leaves undefined
    supplied: Mapping[str, tuple[int, ...]] = {}  # what each function outside the module gives, as the program reads it
    steps: int = MAX_STEPS  # how long the interpreter must be let run
    vscale: int = 1  # the length of SVE's vectors, in units of 128 bits

    def as_evidence(self) -> dict[str, Any]:
        evidence: dict[str, Any] = {"arguments": {name: spell(lanes) for name, lanes in self.arguments.items()}}
        if self.memory:
            evidence["memory"] = {spell_location(where): data.hex(" ") for where, data in self.memory.items()}
        if self.supplied:
            evidence["supplied"] = {name: ", ".join(map(hex, own)) for name, own in self.supplied.items()}
        if self.vscale > 1:
            evidence["vscale"] = self.vscale
        return evidence | {"junk": f"{self.junk:#x}"} | ({"steps": self.steps} if self.steps > MAX_STEPS else {})

    @staticmethod
    def from_evidence(evidence: Mapping[str, Any]) -> Witness | None:
        if "arguments" not in evidence:
            return None
        return Witness(
            {name: _numbers(text) for name, text in evidence["arguments"].items()},
            {_location(where): bytes.fromhex(str(data)) for where, data in evidence.get("memory", {}).items()},
            _number(evidence.get("junk", 0)) % (1 << 64),
            {name: _numbers(text) for name, text in evidence.get("supplied", {}).items()},
            min(max(_number(evidence.get("steps", 0)), MAX_STEPS), MAX_PATIENT_STEPS),
            _number(evidence.get("vscale", 1)),
        )


def _number(text: object) -> int:
    return int(str(text), 0)


def _numbers(text: object) -> tuple[int, ...]:
    return tuple(map(_number, re.findall(r"-?\w+", str(text).replace("void", ""))))


def _location(text: object) -> Location:
    found = _IN_A_GLOBAL.fullmatch(str(text))
    return (found[1], _number(found[2])) if found else _number(text)


def spell_location(where: Location) -> str:
    return f"{where:#x}" if isinstance(where, int) else f"{where[0]}+{where[1]:#x}"


def spell(lanes: Iterable[int | str | None]) -> str:
    """None is a poison lane."""
    texts = ["poison" if lane is None else lane if isinstance(lane, str) else f"{lane:#x}" for lane in lanes]
    return texts[0] if len(texts) == 1 else f"<{', '.join(texts)}>" if texts else "void"


def runs(start: int, data: bytes | bytearray, offsets: Iterable[int]) -> dict[int, bytes]:
    """The bytes at these offsets into an object, by address, with neighbours joined."""
    spans: list[list[int]] = []
    for offset in sorted(set(offsets)):
        if spans and spans[-1][1] == offset:
            spans[-1][1] += 1
        else:
            spans.append([offset, offset + 1])
    return {start + low: bytes(data[low:high]) for low, high in spans}
