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

from iseldiff.model.ir.tokens import Cursor
from iseldiff.model.ir.types import Type, integer, vector
from iseldiff.oracles.elf import SymbolTable

_WANTED = re.compile(r"llvm\.(x86\.|aarch64\.(?!sve|sme))")
# An overloaded one is declared on `<12 x i12>`, `<20 x i20>` and `<28 x i28>`. No true type has a multiple of 3, 5 or 7
# lanes, so each type of that declaration shows which overload it comes from, and by what factors.
_MARKERS = (12, 20, 28)
_MARKED = re.compile(r"<(12|20|28) x i(\d+)>")
_DECLARATION = re.compile(r"^declare (.*) @([\w.]+?)(\.v12i12\S*)?\((.*)\)(?: (#\d+))?$", re.MULTILINE)
_PURE = re.compile(r"^attributes (#\d+) = .*memory\(none\)", re.MULTILINE)


class Intrinsic(NamedTuple):
    name: str  # without its overloads
    returns: str
    parameters: tuple[str, ...]
    has_effects: bool  # LLVM does not say for one that is overloaded on floats or pointers, which the markers are not

    @property
    def overloads(self) -> int:
        return len({lanes for lanes, _ in _MARKED.findall(" ".join((self.returns, *self.parameters)))})

    def types(self, overloads: Sequence[Type]) -> list[Type]:
        """Those of its result, and then of its parameters."""

        def filled(marked: re.Match[str]) -> str:
            marker, bits = int(marked[1]), int(marked[2])
            given = overloads[_MARKERS.index(marker)]
            scaled = integer(given.bits * bits // marker)
            return str(given if bits == marker else vector(given.lanes, scaled) if given.lanes else scaled)

        return [Cursor(_MARKED.sub(filled, each), {}).type() for each in (self.returns, *self.parameters)]


@cache
def catalogue() -> dict[str, Intrinsic]:
    """By name. Empty if the library has been stripped."""
    text = _declarations()
    pure = {"", *_PURE.findall(text)}
    return {
        name: Intrinsic(name, returns, tuple(filter(None, parameters.split(", "))), attributes not in pure)
        for returns, name, _, parameters, attributes in _DECLARATION.findall(text)
    }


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
