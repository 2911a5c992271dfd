"""Calling junk unread rests on one claim: a bit outside the taint mask does not depend on the tainted bits."""

import operator
from random import Random

import pytest

from iseldiff.model.bits import Bits, concatenate, select
from iseldiff.model.mir.reach import Taint

WIDTH = 8
OPERATIONS = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "and_", "or_", "xor", "lshift")},
    **{name: getattr(Bits, name) for name in ("lshr", "ashr", "udiv", "urem", "eq", "ult", "slt")},
    "select": lambda a, b: select(a.sign, a, b),
    "field": lambda a, _: a.field(2, 5),
    "zext": lambda a, _: a.zext(12),
    "sext": lambda a, _: a.sext(12),
    "reverse": lambda a, _: a.reverse(),
    "count_ones": lambda a, _: a.count_ones(),
    "concatenate": lambda a, b: concatenate([a, b]),
}


def operand(random):
    """What the analysis sees, and a batch of values that differ only in the tainted bits."""
    value = random.choice((random.getrandbits(WIDTH), random.randrange(WIDTH + 2)))
    if random.random() < 0.4:
        return Bits(WIDTH, value), Bits(WIDTH, value)
    mask = random.choice((0, 1 << random.randrange(WIDTH), 0xF0, random.getrandbits(WIDTH)))
    return Bits(WIDTH, Taint(mask)), Bits(WIDTH, [value ^ random.getrandbits(WIDTH) & mask for _ in range(8)])


@pytest.mark.parametrize("name", OPERATIONS)
def test_only_tainted_bits_vary(name):
    random = Random(name)
    for _ in range(300):
        (a, some_a), (b, some_b) = operand(random), operand(random)
        abstract, concrete = OPERATIONS[name](a, b), OPERATIONS[name](some_a, some_b)
        mask = abstract.data.mask if abstract.symbolic else 0
        assert len({concrete.at(row) & ~mask for row in range(8)}) == 1
