import operator
from random import Random

import pytest

from iseldiff.model.bits import Bits, Unsupported, concatenate, select
from iseldiff.model.solver import base_and_offset, solve, unknown, variable

EFFORT = 10_000
OPERATIONS = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "and_", "or_", "xor", "lshift")},
    **{
        name: getattr(Bits, name) for name in ("udiv", "urem", "sdiv", "srem", "lshr", "ashr", "eq", "ne", "ult", "slt")
    },
    **{name: lambda a, _, name=name: getattr(a, name)() for name in ("count_ones", "bit_length", "reverse")},
    "zext": lambda a, _: a.zext(a.width + 3),
    "sext": lambda a, _: a.sext(a.width + 3),
    "field": lambda a, _: a.field(a.width // 2, (a.width + 1) // 2),
    "concatenate": lambda a, b: concatenate([a, b]),
    "select": lambda a, b: select(a.sign, a, b),
}


@pytest.mark.parametrize("width", [1, 7, 64, 130])
def test_terms_mean_what_numbers_do(width):
    random, top = Random(width), 1 << width - 1
    numbers = [0, 1, top, 2 * top - 1, width, random.getrandbits(width)]
    x, y = variable(width), variable(width)
    for a, b in ((Bits(width, a % (2 * top)), Bits(width, b % (2 * top))) for a in numbers for b in numbers):
        value = solve(x.eq(a) & y.eq(b), EFFORT)
        for name, operation in OPERATIONS.items():
            assert value(operation(x, y)) == operation(a, b).at(0), (name, a, b)


def test_an_unknown_function_gives_equal_results_for_equal_operands_and_no_more():
    x, y = variable(8), variable(8)
    assert not solve(x.eq(y) & unknown("f", 8, x).ne(unknown("f", 8, y)), EFFORT)
    assert solve(unknown("f", 8, x).ne(unknown("f", 8, y)), EFFORT)
    assert solve(unknown("f", 8, x).ne(unknown("g", 8, x)), EFFORT)


def test_an_example_gives_values_to_what_the_question_did_not_have():
    x, later = variable(8), variable(8)
    value = solve(x.eq(5), EFFORT)
    assert value(x + later) == (5 + value(later)) % 256
    assert value(unknown("f", 8, x)) == value(unknown("f", 8, Bits(8, 5)))


def test_a_hard_question_runs_out_of_effort():
    x, y = variable(32), variable(32)
    with pytest.raises(Unsupported, match="too hard"):
        solve((x.zext(64) * y.zext(64)).eq(4_294_967_291 * 2_147_483_647), 10)


def test_an_answer_does_not_depend_on_earlier_questions():
    def answer():
        x, y = variable(32), variable(32)
        value = solve((x * y ^ unknown("f", 32, x)).eq(0x1234_5678) & x.ult(y) & x.count_ones().eq(9), EFFORT)
        return value(x), value(y)

    first = answer()
    for width in range(2, 20):
        solve((variable(width) * 3).eq(1), EFFORT)
    assert answer() == first


def test_a_term_may_be_deeper_than_the_stack():
    x = total = variable(8)
    for _ in range(5_000):
        total = total + total ^ 1
    assert solve(total.eq(255), EFFORT)
    assert not solve(total.ne(total + x - x), EFFORT)


def test_addresses_have_one_base_whatever_the_order_of_their_sum():
    p, i = variable(64), variable(64)
    base, offset = base_and_offset(p + 4 + i * 8 - 1)
    assert (base, offset) == (base_and_offset(i * 8 + p)[0], 3)
    assert base not in (base_and_offset(each)[0] for each in (p, p + i * 4, p + i * 8 + p))
