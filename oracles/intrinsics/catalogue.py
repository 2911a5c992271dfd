"""The intrinsics that our own LLVM has, with their types."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from iseldiff.model.ir.function import without_overloads
from iseldiff.model.ir.tokens import Cursor
from iseldiff.model.ir.types import DOUBLE, FLOAT, HALF, PTR, Type, integer, vector
from iseldiff.oracles.llvm.own import declare_intrinsics

_WANTED = ("llvm.x86.", "llvm.aarch64.")
# An overloaded one is declared on `<12 x i12>`, `<20 x i20>` and `<28 x i28>`. No true type has a multiple of 3, 5 or 7
# lanes, so each type of that declaration shows which overload it comes from, and by what factors.
_MARKERS = (12, 20, 28)
_MARKED = re.compile(r"<(6|12|24|48|10|20|40|80|14|28|56|112) x (?:i(\d+)|ptr)>|\bi(12|20|28)\b")
_DECLARATION = re.compile(r"^declare (.*) @([\w.]+?)(\.v12i12[\w.]*)?\((.*)\)(?: (#\d+))?$", re.MULTILINE)
_PURE = re.compile(r"^attributes (#\d+) = .*memory\(none\)", re.MULTILINE)
_FLOATS = {each.bits: each for each in (HALF, FLOAT, DOUBLE)}


class Intrinsic(NamedTuple):
    name: str  # without its overloads
    returns: str
    parameters: tuple[str, ...]
    has_effects: bool  # LLVM does not say for one that is overloaded on floats or pointers, which the markers are not

    @property
    def overloads(self) -> int:
        return len(set(map(_overload_of, _MARKED.finditer(" ".join((self.returns, *self.parameters))))))

    def types(self, overloads: Sequence[Type]) -> list[Type]:
        """Those of its result, and then of its parameters."""

        def filled(marked: re.Match[str]) -> str:
            marker, given = _MARKERS[_overload_of(marked)], overloads[_overload_of(marked)]
            if marked[3]:
                return str(given.scalar)
            lanes, bits = given.lanes * int(marked[1]) // marker, int(marked[2] or 0)
            if bits == marker:
                scalar = given.scalar
            elif bits & bits - 1:
                scaled = given.bits * bits // marker
                scalar = _FLOATS.get(scaled, integer(scaled)) if given.kind == "float" else integer(scaled)
            else:  # only the number of its lanes is overloaded
                scalar = integer(bits) if bits else PTR
            return str(vector(lanes, scalar, given.scalable) if lanes else scalar)

        return [Cursor(_MARKED.sub(filled, each), {}).type() for each in (self.returns, *self.parameters)]


def _overload_of(marked: re.Match[str]) -> int:
    return next(at for at, marker in enumerate(_MARKERS) if int(marked[1] or marked[3]) % (marker // 4) == 0)


@cache
def catalogue() -> dict[str, Intrinsic]:
    """By name. Empty if the library has been stripped."""
    text = declare_intrinsics(_WANTED, _MARKERS)
    pure = {"", *_PURE.findall(text)}
    return {
        name: Intrinsic(name, returns, tuple(filter(None, parameters.split(", "))), attributes not in pure)
        for returns, name, _, parameters, attributes in _DECLARATION.findall(text)
    }


def intrinsic_named(name: str) -> Intrinsic | None:
    return catalogue().get(name) or catalogue().get(without_overloads(name))
