"""The worker's side of an llvmlite build. It runs under any Python from 3.9 on, and any llvmlite from 0.43 on."""

from __future__ import annotations

import contextlib
import ctypes
import os
import runpy
import signal
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

os.environ["LLVMLITE_ENABLE_OPAQUE_POINTERS"] = "1"  # 0.44 reads it on import

import llvmlite.binding as llvm

if llvm.llvm_version_info[0] < 15:
    llvm.set_option("", "-opaque-pointers")
llvm.initialize_all_targets()
llvm.initialize_all_asmprinters()
llvm.initialize_native_asmparser()

MACHINES_KEPT = 48  # each takes some milliseconds to make

_libc = ctypes.CDLL(None)
_library = Path(llvm.__file__).with_name("libllvmlite.so")
_buffering = contextlib.ExitStack()  # open while the log is buffered
_is_new = True
_traps = runpy.run_path(str(Path(__file__).parents[1] / "coverage" / "traps.py"))["OwnTraps"]()


@ctypes.CFUNCTYPE(None, ctypes.c_int)  # type: ignore[untyped-decorator]
def _print_backtrace(number: int) -> None:
    """Returning from here raises the signal again, now with its default action."""
    _libc.signal(number, None)
    _buffering.close()
    frames = (ctypes.c_void_p * 48)()
    _libc.backtrace_symbols_fd(frames, _libc.backtrace(frames, len(frames)), 2)


for _number in (signal.SIGABRT, signal.SIGSEGV, signal.SIGFPE, signal.SIGILL, signal.SIGBUS):
    _libc.signal(_number, _print_backtrace)


@contextlib.contextmanager
def _buffered_log(addresses: list[int]) -> Iterator[None]:
    """`addresses` are those of `BUFFERING` in the library's file."""
    loaded = ctypes.cast(ctypes.CDLL(str(_library)).LLVMPY_SetCommandLine, ctypes.c_void_p).value or 0
    _, errs, set_buffered, set_buffer_and_mode = (loaded - addresses[0] + address for address in addresses)
    pointer = ctypes.c_void_p
    stream = ctypes.CFUNCTYPE(pointer)(errs)()
    start_a_buffer = ctypes.CFUNCTYPE(None, pointer)(set_buffered)
    start_a_buffer(stream)
    try:
        yield
    finally:
        start_a_buffer(stream)  # which flushes the old one
        ctypes.CFUNCTYPE(None, pointer, pointer, ctypes.c_size_t, ctypes.c_int)(set_buffer_and_mode)(stream, None, 0, 0)


@lru_cache(MACHINES_KEPT)
def _machine(_selector: str, triple: str, cpu: str, features: str, opt: int, reloc: str, code_model: str) -> Any:
    """A target machine remembers the selector that last ran on it."""
    reloc = reloc.replace("-", "") or "default"
    return llvm.Target.from_triple(triple).create_target_machine(cpu, features, opt, reloc=reloc, codemodel=code_model)


def describe() -> tuple[tuple[int, ...], str]:
    return tuple(llvm.llvm_version_info), str(_library)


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


def optimize(text: str, key: tuple[Any, ...]) -> tuple[str, str]:
    """The optimized module, unless the optimizer has broken it, and LLVM's complaint if the IR is invalid."""
    module = None
    with llvm.create_context() as context, contextlib.ExitStack() as stack:
        try:
            machine = _machine("dag", *key)
            layout = f'target datalayout = "{machine.target_data}" target triple = "{key[0]}" '
            parsed = stack.enter_context(llvm.parse_assembly(layout + text, context))
            parsed.verify()
            module = parsed
            _run_default_pipeline(module, machine)
            module.verify()
        except RuntimeError as error:
            return "", "" if module else str(error)
        return str(module), ""


def _run_default_pipeline(module: Any, machine: Any) -> None:
    if hasattr(llvm, "create_pass_builder"):
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_vectorization = tuning.slp_vectorization = True
        with llvm.create_pass_builder(machine, tuning) as builder, builder.getModulePassManager() as passes:
            passes.run(module, builder)
        return
    # llvmlite 0.43 has only the legacy pass manager.
    with llvm.create_pass_manager_builder() as builder, llvm.create_module_pass_manager() as passes:
        builder.opt_level, builder.inlining_threshold = 2, 225
        builder.loop_vectorize = builder.slp_vectorize = True
        machine.add_analysis_passes(passes)
        builder.populate(passes)
        passes.run(module)


def emit(
    text: str, key: tuple[Any, ...], options: list[str], changes: list[str], assembly: bool, addresses: list[int]
) -> tuple[bytes, str]:
    """The output, and LLVM's complaint if the IR is invalid.

    Options stay set, so `changes` lead from the last request's to `options`. A new process needs them all.
    """
    global _is_new
    for option in options if _is_new else changes:
        llvm.set_option("", option)
    _is_new = False
    try:
        return _emit(text, key, assembly, addresses)
    except RuntimeError as error:  # it has no such target, or the target no such selector
        os.write(2, f"error: {error}\n".encode())
        return b"", ""


def _emit(text: str, key: tuple[Any, ...], assembly: bool, addresses: list[int]) -> tuple[bytes, str]:
    machine = _machine(*key)
    machine.set_asm_verbosity(assembly)
    with llvm.create_context() as context, contextlib.ExitStack() as stack, _buffering:
        try:
            layout = f'target datalayout = "{machine.target_data}" target triple = "{key[1]}" '
            module = stack.enter_context(llvm.parse_assembly(layout + text, context))
            module.verify()
        except RuntimeError as error:
            return b"", str(error)
        if addresses:
            _buffering.enter_context(_buffered_log(addresses))
        return machine.emit_assembly(module).encode() if assembly else machine.emit_object(module), ""


def handle(request: tuple[Any, ...]) -> object:
    name, *arguments = request
    _traps.use(arguments.pop() if name == "emit" else None)
    return globals()[name](*arguments)
