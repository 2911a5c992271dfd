"""Floating-point literals, in the spelling of LLVM 22 and before, and in that which replaces it."""

from __future__ import annotations

import math
import re

from iseldiff.model.ir import floats
from iseldiff.model.ir.types import DOUBLE, FLOAT, Type

FLOAT_LITERAL = re.compile(r"f0x[0-9A-Fa-f]+|[-+]?\d.*|[-+](inf|qnan|s?nan)")
_OLD_LITERAL = re.compile(r'"[^"\n]*"|;.*|(?<![-\w.$%@])(?:(float|double)(?![-\w.$])|0x([0-9A-Fa-f]{16})\b)')


def read_float(token: str, payload: int, type_: Type) -> int:
    """The bit pattern. `payload` is the number in the brackets of `+nan(0x1)`."""
    if token.startswith("f0x"):
        return int(token[3:], 16)
    if re.fullmatch(r"0x[0-9A-Fa-f]+", token):  # the old spelling is that of a double, whatever the type
        return floats.convert(int(token, 16), 64, type_.bits)
    if token.endswith("nan"):
        infinity = floats.encode(-math.inf if token[0] == "-" else math.inf, type_.bits)
        return infinity | payload | (0 if token.endswith("snan") else floats.quiet_bit(type_.bits))
    return floats.encode(float.fromhex(token) if "0x" in token else float(token), type_.bits)


def print_float(bits: int, type_: Type) -> str:
    return f"0x{floats.convert(bits, type_.bits, 64):016X}"


def in_new_spelling(text: str) -> str:
    """The same IR, for an LLVM that no longer reads the old hexadecimal literals."""
    type_ = DOUBLE

    def respelled(match: re.Match[str]) -> str:
        nonlocal type_  # a literal has the type that was named last
        if match[1]:
            type_ = FLOAT if match[1] == "float" else DOUBLE
        return f"f0x{read_float(match[0], 0, type_):0{type_.bits // 4}X}" if match[2] else match[0]

    return _OLD_LITERAL.sub(respelled, text)
