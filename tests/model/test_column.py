"""A batch gives on each row what the plain number would."""

import operator
from random import Random

import pytest

from iseldiff.model.bits import Bits, concatenate, select

OPERATIONS = [
    *(operator.add, operator.sub, operator.mul, operator.and_, operator.or_, operator.xor, operator.lshift),
    *(Bits.lshr, Bits.ashr, Bits.eq, Bits.ne, Bits.ult, Bits.slt),
    lambda a, _: ~a,
    lambda a, _: a.sext(a.width + 1),
    lambda a, _: a.sext(64),
    lambda a, _: a.field(a.width // 3, a.width - a.width // 2),
    lambda a, b: a.zext(a.width + 3) - b.zext(a.width + 3),
    lambda a, b: select(a.ult(b), a, b),
    lambda a, b: concatenate([a, b, a]),
    lambda a, b: concatenate([a, b] * 8).split(a.width)[-2],
]


@pytest.mark.parametrize("width", [1, 2, 7, 8, 31, 32, 33, 63, 64, 65])
def test_no_row_disturbs_its_neighbours(width):
    random, top = Random(width), 1 << width - 1
    edges = [each % (2 * top) for each in (0, 1, 2, -1, top, top - 1, width - 1, width, random.getrandbits(width))]
    pairs = [(a, b) for a in edges for b in edges]
    random.shuffle(pairs)
    left, right = (Bits(width, list(own)) for own in zip(*pairs))
    plain = [Bits(width, each) for each in edges]
    for a, b in [(left, right), *((left, each) for each in plain), *((each, right) for each in plain)]:
        for index, operation in enumerate(OPERATIONS):
            rows = range(len(pairs))
            one_by_one = [operation(Bits(width, a.at(row)), Bits(width, b.at(row))).at(0) for row in rows]
            assert operation(a, b).at_each(rows) == one_by_one, index


def test_a_batch_whose_numbers_are_alike_becomes_that_number():
    odd = Bits(64, [1, 3, 2**64 - 1])
    assert (odd & 1).is_always(1) and (odd - odd).is_always(0)
    assert Bits(8, [1, 2, 1]).zext(16).lshr(0).is_batch
