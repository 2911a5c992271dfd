"""Hypothesis strategies for valid, typed functions, and the table of generators behind them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.core import core_function
from iseldiff.fuzz.generate.recipe import Recipe
from iseldiff.fuzz.generate.wide import wide_function
from iseldiff.model.ir.function import Function


class Generator(NamedTuple):
    build: Callable[[Choices, Recipe], Function]
    themed: bool = False  # whether each batch leaves out most operations and types
    for_one_target: bool = False  # whether each batch is made for one target, which `Recipe.target` then names


GENERATORS = {
    "core": Generator(core_function),
    "wide": Generator(wide_function, themed=True),
}
