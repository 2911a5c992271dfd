"""Floating-point literals, in the spelling of LLVM 22 and before, and in that which replaces it."""

from __future__ import annotations

import re

import gmpy2

from iseldiff.model.ir import floats
from iseldiff.model.ir.types import BFLOAT, DOUBLE, FLOAT, FP128, HALF, X86_FP80, Type

FLOAT_LITERAL = re.compile(
    r"f0x[0-9A-Fa-f]+|0x[HRKL]?[0-9A-Fa-f]+|[-+](inf|qnan|s?nan)"
    r"|[-+]?(\d+\.?\d*([eE][-+]?\d+)?|0x[0-9A-Fa-f]+\.?[0-9A-Fa-f]*[pP][-+]?\d+)"
)
_OLD_LITERAL = re.compile(
    r'"[^"\n]*"|;.*|(?<![-\w.$%@])(?:(float|double)(?![-\w.$])|0x(?:([HRKL])[0-9A-Fa-f]+|[0-9A-Fa-f]{16})\b)'
)
_LETTERS = {HALF: "H", BFLOAT: "R", X86_FP80: "K", FP128: "L"}  # the other two are spelled as a double
_TYPES = {letter: type_ for type_, letter in _LETTERS.items()}


def read_float(token: str, payload: int, type_: Type) -> int:
    """The bit pattern. `payload` is the number in the brackets of `+nan(0x1)`."""
    own = floats.format_of(type_)
    if token.startswith("f0x"):
        return int(token[3:], 16)
    if old := re.fullmatch(r"0x([HRKL]?)([0-9A-Fa-f]+)", token):
        return _old_pattern(old[1], old[2], type_)
    if token.endswith("nan"):
        return own.sign * (token[0] == "-") | own.infinity | payload | own.quiet_bit * (not token.endswith("snan"))
    return own.encode(gmpy2.mpfr(token, 1024 + 4 * len(token), 16 if "0x" in token else 10))


def _old_pattern(letter: str, digits: str, type_: Type) -> int:
    if letter == "K":  # the sign and the exponent come first
        return int(digits[:4], 16) << 64 | int(digits[4:] or "0", 16)
    if letter == "L":  # the low word comes first, if it is there in full
        low, high = (digits[:16], digits[16:]) if len(digits) >= 16 else ("0", digits)
        return int(high or "0", 16) << 64 | int(low, 16)
    return int(digits, 16) if letter else floats.convert(int(digits, 16), DOUBLE, type_)


def print_float(bits: int, type_: Type) -> str:
    if type_ not in _LETTERS:
        return f"0x{floats.convert(bits, type_, DOUBLE):016X}"
    if type_ == FP128:
        bits = bits % (1 << 64) << 64 | bits >> 64
    return f"0x{_LETTERS[type_]}{bits:0{type_.bits // 4}X}"


def in_new_spelling(text: str) -> str:
    """The same IR, for an LLVM that no longer reads the old hexadecimal literals."""
    last = DOUBLE

    def respelled(match: re.Match[str]) -> str:
        nonlocal last  # a literal without a letter has the type that was named last
        if match[1]:
            last = FLOAT if match[1] == "float" else DOUBLE
        if not match[0].startswith("0x"):
            return match[0]
        type_ = _TYPES.get(match[2], last)
        return f"f0x{read_float(match[0], 0, type_):0{type_.bits // 4}X}"

    return _OLD_LITERAL.sub(respelled, text)
