"""Run plain Python on unknown integers. Each run follows one example, and notes what it has asked about it."""

import operator
from functools import cache

import z3

_LEAST_ROOM = 64  # for a shift to the left, in bits


class Path:
    """The conditions under which a run does what it did for this example. If it `pins`, they name each constant."""

    def __init__(self, example, pins=False):
        self.example, self.pins, self.conditions = example, pins, []

    def value(self, term):
        return self.example.eval(term, model_completion=True)

    def holds(self, condition):
        answer = z3.is_true(self.value(condition))
        self.conditions.append(condition if answer else z3.Not(condition))
        return answer

    def unsigned(self, term):
        return Number(self, z3.ZeroExt(1, term))

    @property
    def condition(self):
        return z3.And(self.conditions)


def term_of(number, width=0):
    """In two's complement: with as many bits as it takes, or else cut or extended to the width."""
    if type(number) is not Number:
        return _literal(int(number), width or int(number).bit_length() + 1)
    if not width or width == number.width:
        return number.term
    return (
        z3.SignExt(width - number.width, number.term) if width > number.width else z3.Extract(width - 1, 0, number.term)
    )


_literal = cache(z3.BitVecVal)


def _width(number):
    return number.width if type(number) is Number else int(number).bit_length() + 1


def _arithmetic(operation, room):
    """The method and its reflection. `room` gives a width at which the result is exact."""

    def apply(path, left, right):
        if not (isinstance(left, int) and isinstance(right, int)):
            return NotImplemented
        width = room(_width(left), _width(right))
        return Number(path, operation(term_of(left, width), term_of(right, width)))

    return lambda self, other: apply(self.path, self, other), lambda self, other: apply(self.path, other, self)


def _comparison(operation):
    def method(self, other):
        if not isinstance(other, int):
            return NotImplemented
        width = max(self.width, _width(other))
        return self.path.holds(operation(term_of(self, width), term_of(other, width)))

    return method


def _shift(path, number, count, left):
    if count < 0:
        raise ValueError("negative shift count")
    most = count
    if type(count) is Number:
        most = _LEAST_ROOM
        while left and count > most:
            if (most := 2 * most) > 8 * _LEAST_ROOM:
                raise OverflowError("too many digits in integer")
    width = max(_width(number) + most * left, _width(count))
    return Number(path, (operator.lshift if left else operator.rshift)(term_of(number, width), term_of(count, width)))


@cache
def _counted(name, width):
    """A variable, and the count for it, which is slow to spell."""
    variable = z3.BitVec("counted", width)
    bits = [z3.Extract(index, index, variable) for index in range(width)]
    if name == "bit_count":
        return variable, z3.Sum([z3.ZeroExt(11, bit) for bit in bits])
    length = _literal(0, 12)
    for index, bit in enumerate(bits):
        length = z3.If(bit == 1, _literal(index + 1, 12), length)
    return variable, length


class Number:
    """An integer of any size. Whatever needs a true `int` gets the example's, and the path holds for that alone."""

    __class__ = int  # for `isinstance`

    def __init__(self, path, term):
        self.path, self.term, self.width = path, term, term.size()

    __add__, __radd__ = _arithmetic(operator.add, lambda a, b: max(a, b) + 1)
    __sub__, __rsub__ = _arithmetic(operator.sub, lambda a, b: max(a, b) + 1)
    __mul__, __rmul__ = _arithmetic(operator.mul, operator.add)
    __and__, __rand__ = _arithmetic(operator.and_, max)
    __or__, __ror__ = _arithmetic(operator.or_, max)
    __xor__, __rxor__ = _arithmetic(operator.xor, max)
    __mod__, __rmod__ = _arithmetic(operator.mod, max)  # both take the divisor's sign
    __floordiv__, __rfloordiv__ = _arithmetic(lambda a, b: (a - a % b) / b, lambda a, b: max(a, b) + 1)
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(
        _comparison, (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)
    )

    def __lshift__(self, count):
        return _shift(self.path, self, count, left=True)

    def __rlshift__(self, number):
        return _shift(self.path, number, self, left=True)

    def __rshift__(self, count):
        return _shift(self.path, self, count, left=False)

    def __rrshift__(self, number):
        return _shift(self.path, number, self, left=False)

    def __neg__(self):
        return 0 - self

    def __invert__(self):
        return Number(self.path, ~self.term)

    def __abs__(self):
        return -self if self < 0 else self

    def __bool__(self):
        return self != 0

    def __index__(self):
        value = self.path.value(self.term)
        self.path.holds(self.term == value)
        return value.as_signed_long()

    def __hash__(self):
        return hash(int(self))

    def __pow__(self, *others):
        return pow(int(self), *map(int, others))

    def __format__(self, specification):
        return format(int(self), specification)

    def __repr__(self):
        return str(self.path.value(self.term).as_signed_long())

    def _count(self, name):
        magnitude = abs(self)
        variable, count = _counted(name, magnitude.width)
        counted = Number(self.path, z3.substitute(count, (variable, magnitude.term)))
        return int(counted) if self.path.pins else counted

    def bit_length(self):
        return self._count("bit_length")

    def bit_count(self):
        return self._count("bit_count")
