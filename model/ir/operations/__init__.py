"""The table of IR operations: syntax, typing and meaning. Parser, printer, interpreter and generator all read it."""

from iseldiff.model.ir.function import CALLS
from iseldiff.model.ir.operations import (
    atomics,
    constrained,
    effects,
    fixed_point,
    float_extremes,
    floating,
    integers,
    masked,
    maths,
    moves,
    pointers,
    variadic,
    vectors,
    x86,
)
from iseldiff.model.ir.operations.base import Operation, Shape, Syntax

_CONTROL = [Operation(name, Syntax.CONTROL, Shape.OWN, None) for name in ("phi", "br", "switch", "ret", "unreachable")]
_CONTROL += [Operation(name, Syntax.CALL, Shape.OWN, None) for name in CALLS]

_GROUPS = [each.OPERATIONS for each in (integers, floating, maths, moves, pointers, atomics, effects, variadic, x86)]
_GROUPS += [each.OPERATIONS for each in (float_extremes, constrained, vectors, masked, fixed_point)]

OPERATIONS = {operation.name: operation for group in (*_GROUPS, _CONTROL) for operation in group}
INTRINSICS = {
    each.callee: each for each in OPERATIONS.values() if each.syntax in (Syntax.INTRINSIC, Syntax.CALL) and each.meaning
}
# Later versions of LLVM drop this word from a name.
INTRINSICS |= {name.replace(".experimental.", "."): each for name, each in INTRINSICS.items()}

# The flags that are younger than LLVM 14, and the first version that has each.
FLAGS_SINCE = {
    ("or", "disjoint"): 18,
    ("zext", "nneg"): 18,
    ("uitofp", "nneg"): 19,
    ("trunc", "nuw"): 19,
    ("trunc", "nsw"): 19,
    ("getelementptr", "nusw"): 19,
    ("getelementptr", "nuw"): 19,
    ("icmp", "samesign"): 20,
}
# The operations that took vectors later than scalars.
VECTORS_SINCE = {"lrint": 18, "llrint": 18, "lround": 20}

__all__ = ["FLAGS_SINCE", "INTRINSICS", "OPERATIONS", "VECTORS_SINCE", "Operation", "Shape", "Syntax"]
