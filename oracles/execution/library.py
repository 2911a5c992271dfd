"""The library functions that compiled code may call. Each is one IR operation, and the interpreter computes it."""

from __future__ import annotations

from functools import cache

from iseldiff.model.abi import lay_out
from iseldiff.model.bits import Bits
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.interpreter import interpret
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.ir.lowering.meanings import MATHS
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.memory import BatchMemory
from iseldiff.model.targets import CallingConvention
from iseldiff.oracles.execution.frames import Frames

# name: result, parameters, body
_FUNCTIONS = {
    **{
        f"__{name}ti3": ("i128", "i128 %a, i128 %b", f"%r = {op} i128 %a, %b")
        for name, op in {"div": "sdiv", "udiv": "udiv", "mod": "srem", "umod": "urem", "mul": "mul"}.items()
    },
    **{
        f"__{name}ti3": ("i128", "i128 %a, i32 %b", f"%n = zext i32 %b to i128\n%r = {op} i128 %a, %n")
        for name, op in {"ashl": "shl", "lshr": "lshr", "ashr": "ashr"}.items()
    },
    **{
        name: entry
        for mode, suffix, type_ in (("sf", "f", "float"), ("df", "", "double"))
        for name, entry in {
            f"__floatti{mode}": (type_, "i128 %a", f"%r = sitofp i128 %a to {type_}"),
            f"__floatunti{mode}": (type_, "i128 %a", f"%r = uitofp i128 %a to {type_}"),
            f"__fix{mode}ti": ("i128", f"{type_} %a", f"%r = fptosi {type_} %a to i128"),
            f"__fixuns{mode}ti": ("i128", f"{type_} %a", f"%r = fptoui {type_} %a to i128"),
            f"fmin{suffix}": (
                type_,
                f"{type_} %a, {type_} %b",
                f"%r = call {type_} @llvm.minnum({type_} %a, {type_} %b)",
            ),
            f"fmax{suffix}": (
                type_,
                f"{type_} %a, {type_} %b",
                f"%r = call {type_} @llvm.maxnum({type_} %a, {type_} %b)",
            ),
            **{
                f"{name}{suffix}": (type_, f"{type_} %a", f"%r = call {type_} @{name}{suffix}({type_} %a)")
                for name in ("sqrt", "fabs", *MATHS)
            },
            f"fma{suffix}": (
                type_,
                f"{type_} %a, {type_} %b, {type_} %c",
                f"%r = call {type_} @fma{suffix}({type_} %a, {type_} %b, {type_} %c)",
            ),
        }.items()
    },
}
NAMES = list(_FUNCTIONS)

# These work on the caller's memory, so they are machine code. A `memmove` also serves as `memcpy`.
_X86_MEMMOVE = bytes.fromhex(
    "4889f8 4889d1 4839f7 760d"  # mov rax, rdi; mov rcx, rdx; cmp rdi, rsi; jbe 2f
    "e30b 48ffc9 8a140e 88140f ebf3"  # 1: jrcxz 2f; dec rcx; mov dl, [rsi+rcx]; mov [rdi+rcx], dl; jmp 1b
    "f3a4 c3"  # 2: rep movsb; ret
)
_AARCH64_MEMMOVE = bytes.fromhex(
    "e30300aa 1f0001eb"  # mov x3, x0; cmp x0, x1
    "220100b4 420400d1 88000054"  # 1: cbz x2, 3f; sub x2, x2, 1; b.hi 2f
    "24144038 64140038 fbffff17"  # ldrb w4, [x1], 1; strb w4, [x3], 1; b 1b
    "24686238 04682238 f8ffff17"  # 2: ldrb w4, [x1, x2]; strb w4, [x0, x2]; b 1b
    "c0035fd6"  # 3: ret
)
ROUTINES = {
    "EM_X86_64": {
        # mov r8, rdi; mov eax, esi; mov rcx, rdx; rep stosb; mov rax, r8; ret
        "memset": bytes.fromhex("4989f8 89f0 4889d1 f3aa 4c89c0 c3"),
        "memcpy": _X86_MEMMOVE,
        "memmove": _X86_MEMMOVE,
    },
    "EM_AARCH64": {
        # 1: cbz x2, 2f; sub x2, x2, 1; strb w1, [x0, x2]; b 1b; 2: ret
        "memset": bytes.fromhex("820000b4 420400d1 01682238 fdffff17 c0035fd6"),
        "memcpy": _AARCH64_MEMMOVE,
        "memmove": _AARCH64_MEMMOVE,
    },
}


@cache
def _function(name: str) -> Function:
    returns, parameters, body = _FUNCTIONS[name]
    return parse_function(f"define {returns} @f({parameters}) {{\n{body}\nret {returns} %r\n}}")


def call(number: int, frame: memoryview, convention: CallingConvention) -> None:
    """Put the result in the place of the arguments."""
    function = _function(NAMES[number])
    layout = lay_out(function, convention)
    before, after = Frames(layout, [0]), Frames(layout, [0])
    before.bytes[:] = frame
    arguments = [[Lane(Bits(place.width, *before.read(place)))] for place in layout.arguments]
    [result] = interpret(function, arguments, BatchMemory([], [])).values["%r"]
    after.write(layout.results[0], [result.bits.at(0)])
    frame[:] = after.bytes
