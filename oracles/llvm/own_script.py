"""The worker's side of `own.py`."""

from __future__ import annotations

import ctypes
from ctypes import c_char_p, c_size_t, c_uint, c_void_p
from itertools import count
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from iseldiff.oracles.elf import SymbolTable


def host_cpu() -> tuple[str, dict[str, bool]]:
    return llvm.get_host_cpu_name(), dict(llvm.get_host_cpu_features())


def assemble(triple: str, source: str) -> bytes:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    llvm.initialize_native_asmparser()
    module = llvm.parse_assembly(f'target triple = "{triple}"\nmodule asm "{source}"')
    return bytes(llvm.Target.from_triple(triple).create_target_machine(codemodel="small").emit_object(module))


def declare_intrinsics(prefixes: tuple[str, ...], widths: tuple[int, ...]) -> str:
    """llvmlite does not export the C API, but still contains it."""
    path = Path(llvm.__file__).with_name("libllvmlite.so")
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
    overloads = (c_void_p * len(widths))(*(vector_type(integer_type(context, each), each) for each in widths))
    for number in count(1):
        if (name := name_of(number).decode()).startswith("llvm.xcore."):  # the last target
            break
        if name.startswith(prefixes):
            declare(module, number, overloads, len(overloads) * is_overloaded(number))
    text: bytes = function("LLVMPrintModuleToString", c_char_p, c_void_p)(module)
    return text.decode()


def handle(request: tuple[Any, ...]) -> object:
    name, *arguments = request
    return globals()[name](*arguments)
