"""The intrinsics that our own LLVM has, with their types. llvmlite does not export the C API, but still contains it."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Sequence
from ctypes import c_char_p, c_size_t, c_uint, c_void_p
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from iseldiff.model.ir.function import without_overloads
from iseldiff.model.ir.tokens import Cursor
from iseldiff.model.ir.types import DOUBLE, FLOAT, HALF, PTR, Type, integer, vector
from iseldiff.oracles.elf import SymbolTable

_WANTED = re.compile(r"llvm\.(x86|aarch64)\.")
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
    text = _declarations()
    pure = {"", *_PURE.findall(text)}
    return {
        name: Intrinsic(name, returns, tuple(filter(None, parameters.split(", "))), attributes not in pure)
        for returns, name, _, parameters, attributes in _DECLARATION.findall(text)
    }


def intrinsic_named(name: str) -> Intrinsic | None:
    return catalogue().get(name) or catalogue().get(without_overloads(name))


def _declarations() -> str:
    import llvmlite.binding  # slow to load

    path = Path(llvmlite.binding.__file__).with_name("libllvmlite.so")
    symbols = SymbolTable.of(str(path)) if path.exists() else SymbolTable([])
    if not symbols.address_of("LLVMGetIntrinsicDeclaration"):
        return ""
    exported = ctypes.cast(ctypes.CDLL(str(path)).LLVMPY_SetCommandLine, c_void_p).value or 0
    base = exported - symbols.address_of("LLVMPY_SetCommandLine")

    def function(name: str, *types: Any) -> Any:
        return ctypes.CFUNCTYPE(*types)(base + symbols.address_of(name))

    name_of = function("_ZN4llvm9Intrinsic11getBaseNameEj", c_char_p, c_uint)
    is_overloaded = function("LLVMIntrinsicIsOverloaded", c_uint, c_uint)
    declare = function("LLVMGetIntrinsicDeclaration", c_void_p, c_void_p, c_uint, c_void_p, c_size_t)
    integer_type = function("LLVMIntTypeInContext", c_void_p, c_void_p, c_uint)
    vector_type = function("LLVMVectorType", c_void_p, c_void_p, c_uint)
    context = function("LLVMContextCreate", c_void_p)()
    module = function("LLVMModuleCreateWithNameInContext", c_void_p, c_char_p, c_void_p)(b"", context)
    markers = (c_void_p * len(_MARKERS))(*(vector_type(integer_type(context, each), each) for each in _MARKERS))
    for number in count(1):
        if (name := name_of(number).decode()).startswith("llvm.xcore."):  # the last target
            break
        if _WANTED.match(name):
            declare(module, number, markers, len(markers) * is_overloaded(number))
    text: bytes = function("LLVMPrintModuleToString", c_char_p, c_void_p)(module)
    function("LLVMContextDispose", None, c_void_p)(context)
    return text.decode()
