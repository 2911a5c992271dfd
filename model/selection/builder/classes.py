"""`TargetLowering::expandIS_FPCLASS`: without its sign, a float's bits are in the order of its class."""

from __future__ import annotations

import math
from functools import partial, reduce

from iseldiff.model.ir.function import Instruction
from iseldiff.model.selection.builder.block import BlockBuilder
from iseldiff.model.selection.dag.node import Declined, Node
from iseldiff.model.selection.rules.numbers import is_subset, mask

_NAN, _INFINITE, _NORMAL, _SUBNORMAL, _ZERO, _ALL = 3, 516, 264, 144, 96, 1023  # as `llvm.is.fpclass` has them
_FINITE, _TINY = _NORMAL | _SUBNORMAL | _ZERO, _SUBNORMAL | _ZERO
_SIMPLER_THAN_THE_REST = (_NAN, _INFINITE, _NORMAL, _SUBNORMAL, _ZERO, _FINITE, _TINY, _ZERO | _NAN, _TINY | _NAN)


def visit_test(b: BlockBuilder, call: Instruction) -> None:
    g, (value, classes) = b.g, map(b.node, call.operands)
    is_inverted = classes.value ^ _ALL in _SIMPLER_THAN_THE_REST
    wanted, bits = classes.value ^ _ALL * is_inverted, g.node("bitcast", value.bits, value)
    magnitude, infinity = g.op("and", bits, mask(value.bits - 1)), value.type.format.encode(math.inf)
    least_normal = infinity & -infinity
    tests: list[Node] = []
    for group, left, condition, right in (
        (_FINITE, magnitude, "slt", infinity),
        (_TINY, g.op("and", bits, infinity), "eq", 0),
        (_ZERO, magnitude, "eq", 0),
        (_SUBNORMAL, g.op("sub", magnitude, 1), "ult", least_normal - 1),
        (_INFINITE, magnitude, "eq", infinity),
        (_NAN, magnitude, "sgt", infinity),
        (_NORMAL, g.op("sub", magnitude, least_normal), "ult", infinity - least_normal),
    ):
        if is_subset(group, wanted):
            wanted -= group
            tests.append(g.node("setcc", 1, left, right, value=condition))
    if wanted or not tests:
        raise Declined("a rare test for a class of floats")
    b.define(call, g.op("xor", reduce(partial(g.op, "or"), tests), int(is_inverted)))
