"""What kind of float a `Bits` holds. All of this works on solver terms too."""

from __future__ import annotations

from iseldiff.model.bits import FALSE, Bits, any_of
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.types import Type

# The names of `nofpclass`, with their bits in the mask of `llvm.is.fpclass`.
_SINGLE = ("snan", "qnan", "ninf", "nnorm", "nsub", "nzero", "pzero", "psub", "pnorm", "pinf")
CLASSES = {name: 1 << at for at, name in enumerate(_SINGLE)}
CLASSES |= {name: CLASSES[f"n{name}"] | CLASSES[f"p{name}"] for name in ("inf", "norm", "sub", "zero")}
CLASSES |= {"nan": CLASSES["snan"] | CLASSES["qnan"], "all": (1 << len(_SINGLE)) - 1}


def magnitude(bits: Bits) -> Bits:
    return bits.trunc(bits.width - 1)


def is_zero(bits: Bits) -> Bits:
    return magnitude(bits).eq(0)


def is_nan(bits: Bits, type_: Type) -> Bits:
    return Bits(bits.width - 1, format_of(type_).infinity).ult(magnitude(bits))


def is_open_nan(bits: Bits, type_: Type) -> Bits:
    """Whether arithmetic gave this NaN, so that any other would do. One that is only copied must keep its bits."""
    own = format_of(type_)
    return (bits & ~(own.sign | own.quiet_bit)).eq(own.open_nan(quiet=False))


def is_signalling(bits: Bits, type_: Type) -> Bits:
    return is_nan(bits, type_) & ~bits.field(type_.precision - 2, 1)


def is_noncanonical(bits: Bits, type_: Type) -> Bits:
    """An `x86_fp80` whose leading bit belies its exponent. LangRef gives it no meaning, and LLVM rewrites it."""
    return bits.field(64, 15).ne(0) ^ bits.field(63, 1) if format_of(type_).leading_bit else FALSE


def may_be_in(classes: int, bits: Bits, type_: Type) -> Bits:
    """Whether it is in one of the classes. An open NaN that may signal may be quiet as well."""
    own, size, found = format_of(type_), magnitude(bits), []
    if classes & CLASSES["snan"]:
        found.append(is_signalling(bits, type_))
    if classes & CLASSES["qnan"]:
        found.append(~size.ult(own.infinity | own.quiet_bit) | is_open_nan(bits, type_))
    ends = {"zero": 1, "sub": own.smallest_normal, "norm": own.infinity, "inf": own.infinity + 1}
    for (name, end), start in zip(ends.items(), (0, *ends.values())):
        if wanted := classes & CLASSES[name]:
            inside = (size - start).ult(end - start)
            if wanted != CLASSES[name]:
                inside &= bits.sign if wanted == CLASSES[f"n{name}"] else ~bits.sign
            found.append(inside)
    return any_of(found)
