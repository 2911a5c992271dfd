"""The library functions that compiled code may call. Each is one IR operation, and the interpreter computes it."""

from __future__ import annotations

from functools import cache

from iseldiff.model.abi import lay_out
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.interpreter import interpret
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.memory import BatchMemory
from iseldiff.model.targets import CallingConvention
from iseldiff.oracles.execution.frames import read_frames, write_frames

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
        }.items()
    },
}
NAMES = list(_FUNCTIONS)


@cache
def _function(name: str) -> Function:
    returns, parameters, body = _FUNCTIONS[name]
    return parse_function(f"define {returns} @f({parameters}) {{\n{body}\nret {returns} %r\n}}")


def call(number: int, frame: bytes, convention: CallingConvention) -> bytes:
    """From the frame of the arguments to that of the result."""
    function = _function(NAMES[number])
    layout = lay_out(function, convention)
    arguments = [[Lane(bits)] for bits in read_frames(layout.arguments, [frame])]
    [result] = interpret(function, arguments, BatchMemory([], [])).values["%r"]
    return write_frames(layout.results, [result.bits], {0: 0})[0]
