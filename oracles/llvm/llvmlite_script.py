"""The worker's side of an llvmlite build. It runs under any Python from 3.9 on, and any llvmlite from 0.43 on."""

from __future__ import annotations

import contextlib
import ctypes
import os
import signal
from functools import cache
from typing import Any

os.environ["LLVMLITE_ENABLE_OPAQUE_POINTERS"] = "1"  # 0.44 reads it on import

import llvmlite.binding as llvm

if llvm.llvm_version_info[0] < 15:
    llvm.set_option("", "-opaque-pointers")
llvm.initialize_all_targets()
llvm.initialize_all_asmprinters()
llvm.initialize_native_asmparser()

_libc = ctypes.CDLL(None)
_options: list[str] = []


@ctypes.CFUNCTYPE(None, ctypes.c_int)  # type: ignore[untyped-decorator]
def _print_backtrace(number: int) -> None:
    """Returning from here raises the signal again, now with its default action."""
    _libc.signal(number, None)
    frames = (ctypes.c_void_p * 48)()
    _libc.backtrace_symbols_fd(frames, _libc.backtrace(frames, len(frames)), 2)


for _number in (signal.SIGABRT, signal.SIGSEGV, signal.SIGFPE, signal.SIGILL, signal.SIGBUS):
    _libc.signal(_number, _print_backtrace)


@cache
def _machine(triple: str, cpu: str, features: str, opt: int, reloc: str, code_model: str) -> Any:
    reloc = reloc.replace("-", "")
    return llvm.Target.from_triple(triple).create_target_machine(cpu, features, opt, reloc=reloc, codemodel=code_model)


def describe() -> tuple[int, ...]:
    return tuple(llvm.llvm_version_info)


def normalize(source: bytes) -> tuple[str, str]:
    """The module as LLVM prints it, and LLVM's complaint if there is one."""
    try:
        with llvm.create_context() as context:
            is_bitcode = source.startswith((b"BC\xc0\xde", b"\xde\xc0\x17\x0b"))
            parsed = (
                llvm.parse_bitcode(source, context) if is_bitcode else llvm.parse_assembly(source.decode(), context)
            )
            with parsed as module:
                module.verify()
                return str(module), ""
    except RuntimeError as error:
        return "", str(error)


def emit(text: str, machine_key: tuple[Any, ...], options: list[str], assembly: bool) -> tuple[bytes, str]:
    """The output, and LLVM's complaint if the IR is invalid. Options hold for good: only the first call sets them."""
    if not _options:
        _options.extend(options)
        for option in options:
            llvm.set_option("", option)
    machine = _machine(*machine_key)
    machine.set_asm_verbosity(assembly)
    with llvm.create_context() as context, contextlib.ExitStack() as stack:
        try:
            layout = f'target datalayout = "{machine.target_data}" target triple = "{machine_key[0]}" '
            module = stack.enter_context(llvm.parse_assembly(layout + text, context))
            module.verify()
        except RuntimeError as error:
            return b"", str(error)
        return machine.emit_assembly(module).encode() if assembly else machine.emit_object(module), ""


def handle(request: tuple[Any, ...]) -> object:
    name, *arguments = request
    return globals()[name](*arguments)
