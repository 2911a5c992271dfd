"""The trampoline and the gate of AArch64, which each of its emulators runs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from iseldiff.model.targets import TARGETS
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.machines.aarch64_assembler import assemble

_TARGET = TARGETS["aarch64"]
assert _TARGET.convention
_C = _TARGET.convention


def point_at(address: int) -> list[str]:
    """x16 holds the address of the register file, or of the runtime's data."""
    return [f"mov{'k' if low else 'z'} x16, #{address >> low & 0xFFFF}, lsl #{low}" for low in (0, 16, 32)]


def _moves(op: str, integers: Sequence[str], vectors: Sequence[str], start: int = at.INTEGERS) -> Iterator[str]:
    """Between registers and their places in the register file."""
    yield from (f"{op} {name}, [x16, #{start + 8 * index}]" for index, name in enumerate(integers))
    yield from (f"{op} {name}, [x16, #{at.VECTORS + 16 * index}]" for index, name in enumerate(vectors))


def _junk() -> list[str]:
    """Fills all that a call may change but x16, x17 and the link register, and the flags too."""
    integers = [f"x{n}" for n in range(19) if n not in (16, 17)]
    vectors = [f"q{n}" for n in range(32) if f"d{n}" not in _C.callee_saved]
    upper_halves = [f"mov v{name[1:]}.d[1], x8" for name in _C.callee_saved if name.startswith("d")]
    return [*(f"ldr {name}, [x16, #{at.JUNK}]" for name in integers + vectors), *upper_halves, "cmp x8, #1"]


def _last_junk() -> list[str]:
    """Fills x16 and, if SVE is on, the predicates and all bits of a vector above the first 128."""
    sve = ["ptrue p0.b", "ld1rd z31.d, p0/z, [x16]", "ptrue p0.b, vl16"]
    sve += [f"sel z{n}.b, p0, z{n}.b, z31.b" for n in range(31)] + [f"ldr p{n}, [x16]" for n in range(16)]
    return [
        f"add x16, x16, #{at.JUNK}",
        f"cbz x17, #{4 * len(sve) + 4}",
        *sve,
        "ldr x17, [x16, #0]",
        "ldr x16, [x16, #0]",
    ]


def _control(address: int) -> str:
    """A word of the runtime's data, while x16 points at that."""
    return f"[x16, #{address - at.CONTROL}]"


def _while_below(body: Sequence[str], register: str, limit: str) -> list[str]:
    return [*body, f"cmp {register}, {limit}", f"b.lo #-{4 * len(body) + 4}"]


def _copy(source: str, destination: str, end: str) -> list[str]:
    """Until `source` has come to `end`. `destination` moves on with it."""
    places = list(enumerate(range(0, at.FRAME_GRANULE, 16)))
    step = [f"ldr q{n}, [{source}, #{offset}]" for n, offset in places]
    step += [f"str q{n}, [{destination}, #{offset}]" for n, offset in places]
    step += [f"add {each}, {each}, #{at.FRAME_GRANULE}" for each in (source, destination)]
    return _while_below(step, source, end)


_ARGUMENTS = (*_C.integer_arguments, _C.indirect_result)
_VSCALE = f"ldr x17, {_control(at.VSCALE)}"
_STACK_POINTER = f"[x16, #{at.STACK_POINTER}]"
_GATE_IN = [*point_at(at.GATE_FILE), *_moves("str", _ARGUMENTS, _C.vector_arguments), f"str x17, [x16, #{at.STUB}]"]
_GATE_IN += ["mov x17, sp", f"str x17, {_STACK_POINTER}"]
HAND_OVER = at.GATE + 4 * len(_GATE_IN)  # where Python serves the call
STUB = assemble(["adr x17, #0", "ldr x16, #12", "br x16", "ret"]) + at.GATE.to_bytes(8, "little")

# x0 leads to the frame in the queue, x1 to the one on the stack, and x2 has their size.
_BOTH_FRAMES = [*point_at(at.FRAME - at.BELOW), "add x1, x16, #0", *point_at(at.CONTROL)]
_BOTH_FRAMES += [f"ldr x0, {_control(at.CURRENT_FRAME)}", f"ldr x2, {_control(at.FRAME_SIZE)}"]
_ONE_CALL = [
    *_BOTH_FRAMES,
    "add x2, x2, x0",
    *_copy("x0", "x1", "x2"),
    f"ldr x17, {_control(at.THREAD_POINTER)}",
    "msr tpidr_el0, x17",
    f"ldr x30, {_control(at.ENTRY)}",
    _VSCALE,
    *point_at(at.FRAME - at.BELOW),
    f"ldr x0, {_STACK_POINTER}",
    "mov sp, x0",
    *_moves("ldr", _C.callee_saved, (), at.CALLEE_SAVED),
    *_junk(),
    *_moves("ldr", _ARGUMENTS, _C.vector_arguments),
    *_last_junk(),
    "blr x30",
    # Copying is slow in an emulator. So registers are stored straight to the queue, and only the stack is copied back.
    *point_at(at.CONTROL),
    f"ldr x16, {_control(at.CURRENT_FRAME)}",
    *_moves("str", _C.integer_results, _C.vector_results),
    *_moves("str", _C.callee_saved, (), at.CALLEE_SAVED),
    "mov x17, sp",
    f"str x17, {_STACK_POINTER}",
    *_BOTH_FRAMES,
    "add x2, x2, x1",
    *(f"add {each}, {each}, #{at.BELOW}" for each in ("x0", "x1")),
    *_copy("x1", "x0", "x2"),
    f"str x0, {_control(at.CURRENT_FRAME)}",
    f"ldr x1, {_control(at.QUEUE_END)}",
]


def runtime(stop: Sequence[str], hand_over: Sequence[str]) -> dict[int, list[str]]:
    """By address. `stop` ends a run, and `hand_over` lets Python serve a call. Both may change what a callee may."""
    return {
        at.TRAMPOLINE: [*_while_below(_ONE_CALL, "x0", "x1"), *stop],
        at.GATE: [
            *_GATE_IN,
            *hand_over,
            *point_at(at.CONTROL),
            f"ldr x17, {_control(at.STOP)}",
            f"cbz x17, #{4 + 4 * len(stop)}",
            *stop,
            _VSCALE,
            *point_at(at.GATE_FILE),
            *_junk(),
            *_moves("ldr", _C.integer_results, _C.vector_results),
            *_last_junk(),
            "ret",
        ],
        at.TLS_RESOLVER: ["ldr x0, [x0, #8]", "ret"],
    }
