"""Terms of z3 for `Bits`. The proofs of rules need its quantifiers, and mix these with terms of their own."""

from functools import cache, lru_cache, reduce

import z3

_CONTEXT = z3.main_ctx()

_number = lru_cache(4096)(z3.BitVecVal)


def _maker(function, kind=z3.BitVecRef):
    """For a function of z3's C API. Its Python operators check and coerce, which takes several times as long."""
    return lambda *terms: kind(function(_CONTEXT.ctx, *[each.ast for each in terms]), _CONTEXT)


_if, _concat, _equal = _maker(z3.Z3_mk_ite), _maker(z3.Z3_mk_concat), _maker(z3.Z3_mk_eq, z3.BoolRef)


def _comparison(function):
    holds = _maker(function, z3.BoolRef)
    return lambda a, b: _if(holds(a, b), _number(1, 1), _number(0, 1))


def _field(width, term, low):
    return z3.BitVecRef(z3.Z3_mk_extract(_CONTEXT.ctx, low + width - 1, low, term.ast), _CONTEXT)


def _bits(term):
    return [_field(1, term, index) for index in range(term.size())]


def _bit_length(term):
    length = _number(0, width := term.size())
    for index, bit in enumerate(_bits(term)):
        length = _if(_equal(bit, _number(1, 1)), _number(index + 1, width), length)
    return length


_PRIMITIVES = {
    **{
        name: _maker(getattr(z3, f"Z3_mk_bv{name}"))
        for name in ("add", "sub", "mul", "udiv", "urem", "and", "or", "xor", "shl", "lshr", "ashr")
    },
    "eq": _comparison(z3.Z3_mk_eq),
    "ult": _comparison(z3.Z3_mk_bvult),
    "slt": _comparison(z3.Z3_mk_bvslt),
    "select": lambda condition, a, b: _if(_equal(condition, _number(1, 1)), a, b),
    "concatenate": lambda low, high: _concat(high, low),
    "count_ones": lambda a: z3.Sum([z3.ZeroExt(a.size() - 1, bit) for bit in _bits(a)]),
    "bit_length": _bit_length,
    "reverse": lambda a: reduce(_concat, _bits(a)),
}
_EXTENSIONS = {"zext": z3.Z3_mk_zero_ext, "sext": z3.Z3_mk_sign_ext}


class Z3Term:
    __slots__ = ("expression",)

    def __init__(self, expression):
        self.expression = expression

    def apply(self, primitive, width, operands):
        terms = map(_expression, operands)
        if primitive in _PRIMITIVES:
            return Z3Term(_PRIMITIVES[primitive](*terms))
        if primitive == "field":
            return Z3Term(_field(width, next(terms), operands[1].at(0)))
        if primitive in _EXTENSIONS:
            [term], added = terms, width - operands[0].width
            return Z3Term(z3.BitVecRef(_EXTENSIONS[primitive](_CONTEXT.ctx, added, term.ast), _CONTEXT))
        return Z3Term(_function(primitive, width, *(each.width for each in operands))(*terms))


@cache
def _function(name, width, *operand_widths):
    return z3.Function(name, *map(z3.BitVecSort, (*operand_widths, width)))


def _expression(bits):
    return _number(bits.data, bits.width) if isinstance(bits.data, int) else bits.data.expression
