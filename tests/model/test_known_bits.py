"""Every transfer function is sound: exhaustively at three bits, and by Hypothesis at full width."""

import operator
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iseldiff.model.bits import Bits
from iseldiff.model.known_bits import KnownBits, demanded, sign_bits

SMALL = 3
SHIFTS = {"shl": operator.lshift, "lshr": Bits.lshr, "ashr": Bits.ashr}
ARITHMETIC = {f"__{name.strip('_')}__": getattr(operator, name) for name in ("add", "sub", "mul", "and_", "or_", "xor")}
PREDICATES = {"eq": Bits.eq, "ne": Bits.ne, "ult": Bits.ult, "slt": Bits.slt}
PREDICATES |= {"ugt": lambda a, b: b.ult(a), "uge": lambda a, b: ~a.ult(b), "ule": lambda a, b: ~b.ult(a)}
PREDICATES |= {"sgt": lambda a, b: b.slt(a), "sge": lambda a, b: ~a.slt(b), "sle": lambda a, b: ~b.slt(a)}


def check_known_bits(left, a, right, b):
    """`a` is a member of `left`, and `b` of `right`."""
    width = left.width
    x, y = Bits(width, a), Bits(width, b)
    for name, meaning in (ARITHMETIC | (SHIFTS if b < width else {})).items():
        assert meaning(x, y).data in getattr(left, name)(right), name
    for predicate, meaning in PREDICATES.items():
        assert left.compare(predicate, right) in (None, bool(meaning(x, y).data)), predicate
    assert a in left.either(right) and b in left.either(right)
    assert (~x).data in ~left and (x * x).data in left.square()
    assert ((x << b % width) | x.lshr(width - b % width)).data in left.rotate_left(b % width)
    assert x.trunc(2).data in left.trunc(2)
    assert a in left.zext(2 * width) and x.sext(2 * width).data in left.sext(2 * width)
    assert a | b << width in left.anyext(2 * width)
    assert left.sign_bits <= count_sign_bits(x) and left.ones <= a <= left.maximum
    assert not a >> (width - left.leading_zeros) and not a % (1 << left.trailing_zeros)


def count_sign_bits(value):
    digits = f"{value.data:0{value.width}b}"
    return len(digits) - len(digits.lstrip(digits[0]))


def check_sign_bits(width, a, b):
    x, y, count = Bits(width, a), Bits(width, b), b % width
    own, other = count_sign_bits(x), count_sign_bits(y)
    assert sign_bits.of_constant(width, a) == own
    claims = [
        *((result, sign_bits.bitwise(own, other)) for result in (x & y, x | y, x ^ y, x, y)),
        *((result, sign_bits.add(own, other)) for result in (x + y, x - y)),
        (x * y, sign_bits.mul(width, own, other)),
        (x << count, sign_bits.shl(own, count)),
        (x.ashr(count), sign_bits.ashr(width, own, count)),
        (x.sext(2 * width), sign_bits.resize(width, own, 2 * width)),
        (x.trunc(2), sign_bits.resize(width, own, 2)),
    ]
    for position, (result, claimed) in enumerate(claims):
        assert 1 <= claimed <= count_sign_bits(result), position


def check_demanded_bits(wanted, a, noise, other, b):
    """Noise outside the operand's demanded bits changes no wanted bit of the result."""
    width, y = other.width, Bits(other.width, b)
    count = b % width
    claims = [
        (lambda x: x & y, demanded.of_and(wanted, other)),
        (lambda x: x | y, demanded.of_or(wanted, other)),
        (lambda x: x * y, demanded.of_mul(wanted, other)),
        *((meaning, demanded.of_add(wanted)) for meaning in (y.__add__, y.__sub__, y.__mul__, lambda x: x << y)),
        (lambda x: x << count, demanded.of_shl(wanted, count)),
        (lambda x: x.lshr(count), demanded.of_lshr(wanted, width, count)),
        (lambda x: x.ashr(count), demanded.of_ashr(wanted, width, count)),
        (lambda x: x.trunc(count + 1).zext(width), demanded.of_zext(wanted, count + 1)),
        (lambda x: x.trunc(count + 1).sext(width), demanded.of_sext(wanted, count + 1)),
    ]
    for position, (meaning, needed) in enumerate(claims):
        assert not (meaning(Bits(width, a)) ^ meaning(Bits(width, a ^ noise & ~needed))).data & wanted, position


NUMBERS = range(1 << SMALL)
MEMBERS = [
    (known, number)
    for known in (KnownBits.parse("".join(digits)) for digits in product("01?", repeat=SMALL))
    for number in NUMBERS
    if number in known
]


def check_all_small():
    for (left, a), (right, b) in product(MEMBERS, repeat=2):
        check_known_bits(left, a, right, b)
    for width in (SMALL, 5):
        for a, b in product(range(1 << width), repeat=2):
            check_sign_bits(width, a, b)
    for wanted, a, noise, (other, b) in product(NUMBERS, NUMBERS, (1, 2, 4, 7), MEMBERS):
        check_demanded_bits(wanted, a, noise, other, b)


def test_every_small_case():
    check_all_small()


def numbers(width):
    near_powers = st.builds(lambda bit, step: (1 << bit) + step, st.integers(0, width), st.integers(-2, 1))
    signed = st.builds(operator.mul, near_powers | st.integers(0, width), st.sampled_from((1, -1)))
    return (signed | st.integers(0, 1 << width)).map(lambda number: number % (1 << width))


def members(width):
    def forget(number, unknown):
        return KnownBits(width, ~(number | unknown) % (1 << width), number & ~unknown), number

    return st.builds(forget, numbers(width), numbers(width))


@pytest.mark.parametrize("width", [8, 32, 64])
def test_full_width(width):
    @settings(max_examples=250)
    @given(members(width), members(width), numbers(width), numbers(width))
    def check(left, right, wanted, noise):
        check_known_bits(*left, *right)
        check_sign_bits(width, left[1], right[1])
        check_demanded_bits(wanted, left[1], noise, *right)

    check()


@pytest.mark.parametrize(
    ("left", "operation", "right", "result"),
    [
        ("0000??00", "__add__", "00000001", "0000??01"),
        ("0000???1", "__sub__", "00000001", "0000???0"),
        ("000000?1", "__mul__", "00000?10", "000???10"),
        ("00000011", "shl", "0000001?", "000?1?00"),
        ("1???????", "ashr", "000001??", "11111???"),
    ],
)
def test_the_answers_say_something(left, operation, right, result):
    assert getattr(KnownBits.parse(left), operation)(KnownBits.parse(right)) == KnownBits.parse(result)


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (KnownBits, "__add__", KnownBits.__xor__),
        (KnownBits, "ashr", KnownBits.lshr),
        (sign_bits, "add", min),
        (demanded, "of_ashr", demanded.of_lshr),
    ],
)
def test_an_unsound_transfer_function_is_caught(monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError):
        check_all_small()
