"""Constrained intrinsics stay within what LangRef and the back ends allow."""

import pytest

from iseldiff.fuzz.generate.float_modes import maybe_constrained
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.reduce.agreement import disagreements
from iseldiff.model.ir.parser import parse_function


def widening(source, result):
    text = f"define {result} @f({source} %a) {{\n  %v = fpext {source} %a to {result}\n  ret {result} %v\n}}"
    return maybe_constrained(parse_function(text), seeded_choices("strict"))


@pytest.mark.parametrize(
    ("source", "result", "is_strict"),
    [("bfloat", "float", True), ("<2 x half>", "<2 x float>", True), ("<2 x bfloat>", "<2 x float>", False)],
)
def test_vectors_of_bfloat_are_never_constrained(source, result, is_strict):
    assert ("strictfp" in widening(source, result).attributes) == is_strict


def test_the_reducer_may_not_take_strictfp_from_a_function_with_constrained_calls():
    strict = widening("half", "float")
    assert (disagreements(strict), disagreements(strict._replace(attributes=()))) == (0, 1)
