"""Decode one line of AT&T assembly into a shuffle, and predict its comment."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from iseldiff.model.shuffles.comments import MEMORY, ZERO_LANE, Comment, LaneSource, masked, number_of, size_of
from iseldiff.model.shuffles.families import FAMILIES, LanePosition, ShuffleFamily

Data = tuple[int | None, ...]  # the bytes of a constant; None where undefined

_REGISTER = re.compile(r"%([xyz]?mm\d+)")
_DESTINATION = re.compile(rf"{_REGISTER.pattern}(?: \{{%(k[1-7])\}}( \{{z\}})?)?")
_IMMEDIATE = re.compile(r"\$(-?\d+)")
_ADDRESS = re.compile(r"(?:%[a-z]s:)?[^%${}]*(?:\([^()]*\))?")  # not a broadcast, which has braces
_OPERANDS = re.compile(r",\s*(?![^()]*\))")
_FIRST_EVEX_REGISTER = 16


class ShuffleForm(NamedTuple):
    """One line of a processor manual."""

    mnemonic: str
    encoding: str  # mmx, sse, vex or evex
    size: int  # of the destination, in bytes
    width: int  # of a lane
    operands: str  # as in its family, with r or m for each x
    family: ShuffleFamily

    @property
    def name(self) -> str:
        """The same for every encoding."""
        plain = self.mnemonic.removeprefix("v")
        return plain if plain in forms() else self.mnemonic

    @property
    def is_destructive(self) -> bool:
        """Whether the first source is the destination, and goes unwritten."""
        return self.encoding in ("mmx", "sse") and (self.family.in_place or len(self.operands.rstrip("i")) > 1)

    @property
    def is_bit_field(self) -> bool:
        """SSE4a's two instructions take a length and a position, in bits."""
        return self.operands.endswith("ii")

    @property
    def takes_mask(self) -> bool:
        return self.encoding == "evex" and self.family.encodings.endswith(" k")

    @property
    def masked_bytes(self) -> int:
        return self.width if self.family.is_scalar else self.size

    @property
    def features(self) -> tuple[str, ...]:
        """Enough for a CPU to run it; a few forms need less."""
        if self.mnemonic == "vmovsh":
            return ("avx512fp16",)
        if self.encoding == "evex":
            return "avx512f", "avx512vl", "avx512bw", "avx512dq"
        if self.encoding == "vex":
            return ("avx2",) if self.size > 16 else ("avx",)
        return ("sse4a",) if self.is_bit_field else ("sse4.1",)


class Shuffle(NamedTuple):
    form: ShuffleForm
    destination: str
    sources: tuple[str, ...]  # registers and MEMORY, in Intel's order
    immediates: tuple[int, ...] = ()
    mask: str = ""
    zeroing: bool = False
    constant: Data = ()  # what the memory source holds, if that is known

    @property
    def control(self) -> Data:
        return self.constant[: self.form.size] if "c" in self.form.operands else ()

    def assembly(self, address: str) -> str:
        sources = [address if each == MEMORY else f"%{each}" for each in self.sources[self.form.is_destructive :]]
        operands = [masked(f"%{self.destination}", self.mask, self.zeroing), *sources]
        operands += [f"${each}" for each in self.immediates]
        return f"{self.form.mnemonic} {', '.join(reversed(operands))}"

    def comment(self) -> Comment:
        """What it does."""
        form, controls, lanes = self.form, self.control, []
        count, per_block = form.size // form.width, min(form.size, 16) // form.width
        immediate = int.from_bytes(bytes(self.immediates), "little")
        for lane in range(count):
            offset, control = lane % per_block, controls[lane * form.width] if controls else None
            pick = form.family.rule(
                LanePosition(lane, count, form.width, per_block, lane - offset, offset, immediate, control)
            )
            lanes.append(LaneSource(self.sources[pick[0]], pick[1]) if pick else ZERO_LANE)
        return Comment(self.destination, tuple(lanes), self.mask, self.zeroing)


@cache
def forms() -> dict[str, list[ShuffleForm]]:
    """By mnemonic, with VEX before EVEX."""
    found: dict[str, list[ShuffleForm]] = {}
    for family in FAMILIES:
        for (name, width), (encoding, bits), operands in product(
            re.findall(r"(\w+):(\d)", family.mnemonics),
            re.findall(r"(mmx|sse|e?vex)(\d*)", family.encodings),
            dict.fromkeys(family.operands.replace("x", kind) for kind in "rm"),
        ):
            if bits or not name.startswith("v"):
                mnemonic = f"v{name.removeprefix('v')}" if bits else name
                size = int(bits) // 8 if bits else 8 if encoding == "mmx" else 16
                found.setdefault(mnemonic, []).append(
                    ShuffleForm(mnemonic, encoding, size, int(width), operands, family)
                )
    return found


def decode(text: str, constants: Mapping[str, Data]) -> Shuffle | None:
    """None unless it is a shuffle whose lanes are known. `constants` are by the address that reads each."""
    mnemonic, _, rest = text.partition(" ")
    if mnemonic not in forms():
        return None
    *operands, last = _OPERANDS.split(rest)
    if not (written := _DESTINATION.fullmatch(last)):
        return None
    destination, mask, kinds, sources, immediates, data = written[1], written[2] or "", "", [], [], Data()
    for operand in reversed(operands):
        if register := _REGISTER.fullmatch(operand):
            kinds += "r"
            sources.append(register[1])
        elif immediate := _IMMEDIATE.fullmatch(operand):
            kinds += "i"
            immediates.append(int(immediate[1]) % 256)
        elif _ADDRESS.fullmatch(operand):
            kinds, data = kinds + "m", constants.get(operand, ())
            sources.append(MEMORY)
        else:
            return None
    needs_evex = any(number_of(each) >= _FIRST_EVEX_REGISTER for each in (destination, *sources))
    for form in forms()[mnemonic]:
        if (
            form.size == size_of(destination)
            and form.operands.replace("c", "m") == "r" * form.is_destructive + kinds
            and (form.takes_mask if mask else form.encoding == "evex" or not needs_evex)
            and ("c" not in form.operands or len(data) >= form.size)
        ):
            read = (*[destination] * form.is_destructive, *sources)
            shuffle = Shuffle(form, destination, read, tuple(immediates), mask, bool(written[3]), data)
            return shuffle if _moves_whole_bytes(shuffle) else None
    return None


def _moves_whole_bytes(shuffle: Shuffle) -> bool:
    return not (shuffle.form.is_bit_field and any(bits % 8 for bits in shuffle.immediates))
