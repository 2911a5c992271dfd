"""x86-64 code runs on the host CPU: Unicorn is silently wrong on parts of it."""

from __future__ import annotations

import ctypes
import mmap
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from iseldiff.model.targets import TARGETS
from iseldiff.oracles.elf import sections_of
from iseldiff.oracles.errors import InternalError
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.machines import x86_64_host as host
from iseldiff.oracles.execution.machines import x87
from iseldiff.oracles.execution.machines.base import Cpu, Machine, Relocation
from iseldiff.oracles.llvm.own import assemble

NO_CPU_HAS_IT = "\x02"  # the worker logs this before it dies of a `ud2`

_TARGET = TARGETS["x86_64"]
assert _TARGET.convention
_C = _TARGET.convention
_SCRATCH = ("rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10")  # r11 holds the address of the register file


def _address(symbol: int, _: int) -> tuple[int, ...]:
    return (symbol,)


def _relative(name: str, size: int = 4, slot: Callable[[int, int], tuple[int, ...]] | None = None) -> Relocation:
    return Relocation(name, size, lambda target, place, _: target - place, slot)


def _from_base(name: str, size: int, slot: Callable[[int, int], tuple[int, ...]] | None = None) -> Relocation:
    return Relocation(name, size, lambda target, _, base: target - base, slot)


def _absolute(name: str, size: int) -> Relocation:
    return Relocation(name, size, lambda target, _, __: target)


_RELOCATIONS = {
    1: _absolute("64", 8),
    2: _relative("PC32"),
    4: _relative("PLT32"),
    9: _relative("GOTPCREL", slot=_address),
    10: _absolute("32", 4),
    11: _absolute("32S", 4),
    19: _relative("TLSGD", slot=lambda symbol, _: (0, symbol)),  # `__tls_get_addr` gives the second word
    20: _relative("TLSLD", slot=lambda _, base: (0, base)),
    21: _from_base("DTPOFF32", 4),
    22: _relative("GOTTPOFF", slot=lambda symbol, base: (symbol - base,)),
    23: _from_base("TPOFF32", 4),
    24: _relative("PC64", 8),
    25: _from_base("GOTOFF64", 8),
    26: _relative("GOTPC32"),
    27: _from_base("GOT64", 8, _address),
    29: _relative("GOTPC64", 8),
    31: _from_base("PLTOFF64", 8),
    41: _relative("GOTPCRELX", slot=_address),
    42: _relative("REX_GOTPCRELX", slot=_address),
}


def _moves(load: bool, integers: Sequence[str], vectors: Sequence[str], start: int = at.INTEGERS) -> Iterator[str]:
    """Between registers and their places in the register file."""
    places = [("movq", name, start + 8 * index) for index, name in enumerate(integers)]
    places += [("movups", name, at.VECTORS + 16 * index) for index, name in enumerate(vectors)]
    return (f"{op} {at}(%r11), %{name}" if load else f"{op} %{name}, {at}(%r11)" for op, name, at in places)


def _word(address: int) -> str:
    return f"runtime+{address - at.RUNTIME}(%rip)"


def _switch_threads(address: int) -> str:
    """Only code with thread-local globals gets a thread pointer of its own. The system call is arch_prctl."""
    call = f"movl $158, %eax; movl $0x1002, %edi; movq {_word(address)}, %rsi; syscall"
    return f"cmpq $0, {_word(at.THREAD_POINTER)}; je 1f; {call}; 1:"


def _junk() -> list[str]:
    """Fills all that a call may change, the flags too. A later SSE load leaves the upper bits alone."""
    junk = f"{at.JUNK}(%r11)"
    return [
        f"cmpq $256, {_word(at.VECTOR_BITS)}; jb 1f",
        *(f"vbroadcastsd {junk}, %ymm{n}" for n in range(16)),
        "je 1f",
        *(f"vbroadcastsd {junk}, %zmm{n}" for n in range(32)),
        *(f"kmovq {junk}, %k{n}" for n in range(8)),
        "1:",
        *(f"movups {junk}, %xmm{n}" for n in range(16)),
        *(f"movq {junk}, %{name}" for name in _SCRATCH),
        "cmpq $1, %rax",
    ]


def _runtime() -> list[str]:
    to_host = [f"cmpq $256, {_word(at.VECTOR_BITS)}; jb 1f; vzeroupper; 1:", _switch_threads(at.HOST_THREAD_POINTER)]
    file = f"movabsq ${at.FRAME - at.BELOW}, %r11"
    gate_file = f"movabsq ${at.GATE_FILE}, %r11"
    copy_frame = f"movq {_word(at.FRAME_SIZE)}, %rcx; cld; rep movsb"
    return [
        "runtime:",
        *(f"pushq %{name}" for name in (*_C.callee_saved, "rax")),  # the last aligns the stack
        f"movq %rsp, {_word(at.HOST_STACK)}; movq %fs:0, %rax; movq %rax, {_word(at.HOST_THREAD_POINTER)}",
        _switch_threads(at.THREAD_POINTER),
        f"next: {file}; movq {_word(at.CURRENT_FRAME)}, %rsi; movq %r11, %rdi; {copy_frame}",
        *_junk(),
        *_moves(True, _C.integer_arguments, _C.vector_arguments),
        *_moves(True, _C.callee_saved, (), at.CALLEE_SAVED),
        f"movq {at.STACK_POINTER}(%r11), %rsp; movq {at.JUNK}(%r11), %r11",
        f"callq *{_word(at.ENTRY)}",
        file,
        *_moves(False, _C.integer_results, _C.vector_results),
        *x87.SAVE,
        *_moves(False, _C.callee_saved, (), at.CALLEE_SAVED),
        f"movq %rsp, {at.STACK_POINTER}(%r11)",
        f"movq %r11, %rsi; movq {_word(at.CURRENT_FRAME)}, %rdi; {copy_frame}",
        f"movq %rdi, {_word(at.CURRENT_FRAME)}; cmpq {_word(at.QUEUE_END)}, %rdi; jb next",
        *to_host,
        f"leave: movq {_word(at.HOST_STACK)}, %rsp",
        *(f"popq %{name}" for name in reversed((*_C.callee_saved, "rax"))),
        "retq",
        # The gate. Python keeps the callee-saved registers as any function does.
        f".org {at.GATE - at.RUNTIME}",
        f"movq %r11, {_word(at.GATE_FILE + at.STUB)}",
        gate_file,
        *_moves(False, _C.integer_arguments, _C.vector_arguments),
        *x87.SAVE,
        f"movq %{_C.vector_count}, {at.VECTOR_COUNT}(%r11); movq %rsp, {at.STACK_POINTER}(%r11)",
        *to_host,
        f"movq {_word(at.HOST_STACK)}, %rsp; callq *{_word(at.CALLBACK)}",
        f"cmpq $0, {_word(at.STOP)}; jne leave",
        _switch_threads(at.THREAD_POINTER),
        gate_file,
        *x87.LOAD,
        *_junk(),
        *_moves(True, _C.integer_results, _C.vector_results),
        f"movq {at.STACK_POINTER}(%r11), %rsp; movq {at.JUNK}(%r11), %r11",
        "retq",
        # The handler looks at the instruction, which the signal's context names, and then dies of one of its own.
        f".org {at.ON_SIGILL - at.RUNTIME}",
        "movq 168(%rdx), %rax; cmpw $0x0b0f, (%rax); jne 1f",
        "movl $1, %eax; movl $2, %edi; leaq mark(%rip), %rsi; movl $1, %edx; syscall",
        f"1: ud2; mark: .byte {ord(NO_CPU_HAS_IT)}",
        f".balign {at.STUB_SIZE}",
        f"stub: leaq stub(%rip), %r11; jmpq *1f(%rip); 1: .quad {at.GATE}; .balign {at.STUB_SIZE}",
    ]


@cache
def runtime() -> bytes:
    """It ends with a stub. Our own LLVM assembles it, since the one under test may be wrong."""
    output = assemble(_TARGET.triple, "; ".join(_runtime()))
    return next(each.data for each in sections_of(output) if each.name == ".text")


class HostCpu(Cpu):
    def __init__(self, on_call: Callable[[], None]) -> None:
        super().__init__(on_call)
        self._libc = libc = ctypes.CDLL(None)
        libc.mmap.restype = ctypes.c_size_t
        libc.mmap.argtypes = [ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_long]
        self.write(at.RUNTIME, runtime())
        libc.mprotect(ctypes.c_size_t(at.RUNTIME), ctypes.c_size_t(at.RUNTIME_SIZE), mmap.PROT_READ | mmap.PROT_EXEC)
        self.stub = runtime()[-at.STUB_SIZE :]
        self._callback, self._trampoline = ctypes.CFUNCTYPE(None)(on_call), ctypes.CFUNCTYPE(None)(at.TRAMPOLINE)
        self.write(at.CALLBACK, bytes(self._callback))
        libc.signal(signal.SIGILL, ctypes.c_void_p(at.ON_SIGILL))
        signal.signal(signal.SIGFPE, signal.SIG_DFL)  # gmpy2's handler would turn a division's trap into an abort

    def map(self, start: int, size: int, executable: bool) -> memoryview:
        access = mmap.PROT_READ | mmap.PROT_WRITE | (mmap.PROT_EXEC if executable else 0)
        if self._libc.mmap(start, size, access, mmap.MAP_PRIVATE | mmap.MAP_ANON, -1, 0) != start:
            raise InternalError(f"cannot map memory at {start:#x}")
        return memoryview((ctypes.c_char * size).from_address(start)).cast("B")

    def run(self) -> None:
        self._trampoline()


X86_64 = Machine(
    "x86_64",
    _RELOCATIONS,
    HostCpu,
    host.obstacle,
    lambda *_: False,
    host.vector_bits,
    needs_low_addresses=True,
    lacked_instruction=host.lacked_instruction,
)
