"""The words that stand for an operation according to its operands and to the idiom's sign."""

from __future__ import annotations

from iseldiff.model.ir.operations import OPERATIONS

_ORDERS = ("lt", "le", "gt", "ge")
_EXTREMES = ("min", "max")

FOR_INTEGERS = {
    "ext": "zext/sext",
    "shr": "lshr/ashr",
    "float": "uitofp/sitofp",
    **{name: f"u{name}/s{name}" for name in (*_ORDERS, *_EXTREMES, "div", "rem", "add.sat", "sub.sat", "shl.sat")},
    **{f"{name}.o": f"u{name}.with.overflow/s{name}.with.overflow" for name in ("add", "sub", "mul")},
    **{f"reduce.{name}": f"vector.reduce.{name}" for name in ("add", "mul", "and", "or", "xor")},
    **{f"reduce.{name}": f"vector.reduce.u{name}/vector.reduce.s{name}" for name in _EXTREMES},
    "three-way": "ucmp/scmp",
    "order": "lt|le|gt|ge",
    "cmp": "eq|ne|eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge|slt|sgt|ult|ugt",
    "logic": "and|or|xor",
    "shift": "shl|lshr|ashr",
    "arithmetic": "add|sub|mul",
    "associative": "add|add|mul|and|or|xor|min|max",
    "binary": "add|sub|mul|and|or|xor|add|sub|and|or|min|max|add.sat|sub.sat",
    "unary": "abs|ctpop|ctlz|cttz|bswap|bitreverse",
}
FOR_FLOATS = {
    "ext": "fpext",
    "trunc": "fptrunc",
    "int": "fptoui/fptosi",
    "int.sat": "fptoui.sat/fptosi.sat",
    "abs": "fabs",
    **{name: f"f{name}" for name in ("add", "sub", "mul", "div", "rem")},
    **{name: f"o{name}|u{name}" for name in _ORDERS},
    **{name: f"{name}num|{name}num|{name}imum|{name}imumnum" for name in _EXTREMES},
    **{f"reduce.{name}": f"vector.reduce.f{name}|vector.reduce.f{name}imum" for name in _EXTREMES},
    "eq": "oeq|oeq|ueq",
    "ne": "une|une|one",
    "order": "lt|le|gt|ge",
    "cmp": "order|order|order|eq|ne|eq|ne|ord|uno",
    "arithmetic": "add|sub|mul|div",
    "associative": "add|add|mul|min|max",
    "binary": "add|sub|mul|div|add|sub|mul|min|max|copysign",
    "rounding": "floor|ceil|ftrunc|rint|nearbyint|round|roundeven",
    "unary": "fneg|fabs|fneg|fabs|sqrt|rounding|canonicalize",
}
COMPARISONS = {"int": OPERATIONS["icmp"], "ptr": OPERATIONS["icmp"], "float": OPERATIONS["fcmp"]}
