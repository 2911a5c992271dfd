"""One input to a function, in the form in which a saved case records it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from iseldiff.model.memory import BUFFER_SIZE
from iseldiff.oracles.execution.address_space import BUFFERS

BACKGROUND = 0x5A  # every byte of memory that a witness does not give


class Witness(NamedTuple):
    arguments: Mapping[str, tuple[int, ...]]  # the lanes of each parameter, by name
    memory: Mapping[int, bytes]  # by address
    junk: int  # the word that fills every register bit and stack slot that the ABI leaves undefined

    def image(self, buffers: int) -> bytes:
        """The first few buffers, end to end."""
        image = bytearray([BACKGROUND]) * (buffers * BUFFER_SIZE)
        for address, data in self.memory.items():
            for index, start in enumerate(BUFFERS[:buffers]):
                if 0 <= address - start <= BUFFER_SIZE - len(data):
                    offset = index * BUFFER_SIZE + address - start
                    image[offset : offset + len(data)] = data
        return bytes(image)

    def as_evidence(self) -> dict[str, Any]:
        evidence: dict[str, Any] = {"arguments": {name: spell(lanes) for name, lanes in self.arguments.items()}}
        if self.memory:
            evidence["memory"] = {f"{address:#x}": data.hex(" ") for address, data in self.memory.items()}
        return evidence | {"junk": f"{self.junk:#x}"}

    @staticmethod
    def from_evidence(evidence: Mapping[str, Any]) -> Witness | None:
        if "arguments" not in evidence:
            return None
        return Witness(
            {
                name: tuple(map(_number, re.findall(r"-?\w+", str(text))))
                for name, text in evidence["arguments"].items()
            },
            {_number(address): bytes.fromhex(str(data)) for address, data in evidence.get("memory", {}).items()},
            _number(evidence.get("junk", 0)) % (1 << 64),
        )


def _number(text: object) -> int:
    return int(str(text), 0)


def spell(lanes: Iterable[int | None]) -> str:
    """None is a poison lane."""
    texts = ["poison" if lane is None else f"{lane:#x}" for lane in lanes]
    return texts[0] if len(texts) == 1 else f"<{', '.join(texts)}>" if texts else "void"


def runs(image: bytes | bytearray, offsets: Iterable[int]) -> dict[int, bytes]:
    """The bytes at these offsets into an image, by address, with neighbours joined."""
    found: dict[int, bytes] = {}
    start = 0
    for offset in sorted(set(offsets)):
        address = BUFFERS[offset // BUFFER_SIZE] + offset % BUFFER_SIZE
        if address != start + len(found.get(start, b"")):
            start = address
        found[start] = found.get(start, b"") + bytes(image[offset : offset + 1])
    return found
