"""Where Hypothesis comes in: the strategy that users get, and the seeded draws of a run."""

from __future__ import annotations

from itertools import chain, count

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.recipe import Recipe, vary
from iseldiff.model.ir.function import Function
from iseldiff.oracles.llvm.builds.releases import cache_folder

_THEME_BYTES, _BYTES_PER_INSTRUCTION = 256, 32
_DRAW_BYTES = 4096  # enough for a batch of core functions


def _blocks(size: int) -> st.SearchStrategy[bytes]:
    """Hypothesis mixes constants from the loaded modules into other draws, so that a seed would not repeat."""
    return st.binary(min_size=size, max_size=size)


def functions(generator: str = "core", recipe: Recipe = Recipe()) -> st.SearchStrategy[Function]:  # noqa: B008
    """Functions from one of `GENERATORS`. They shrink toward a single instruction."""
    chosen = GENERATORS[generator]

    def build(theme: bytes, block: bytes) -> Function:
        return chosen.build(Choices(block), vary(recipe, Choices(theme)) if chosen.themed else recipe)

    size = _DRAW_BYTES if chosen.whole_programs else _BYTES_PER_INSTRUCTION * (recipe.instructions[1] + 2)
    return st.builds(build, _blocks(_THEME_BYTES), _blocks(min(size, _DRAW_BYTES)))


def seeded_choices(key: str) -> Choices:
    """Endless choices that depend on the key alone."""
    return Choices(chain.from_iterable(_draw(f"{key}/{number}") for number in count()))


def _draw(key: str) -> bytes:
    set_hypothesis_home_dir(cache_folder() / "hypothesis")  # rather than the user's working folder

    @seed(key)
    @settings(
        settings.get_profile("default"),
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(_blocks(_DRAW_BYTES))
    def take(block: bytes) -> None:
        if any(block):  # every seed begins with the same, simplest example
            raise _Drawn(block)

    try:
        take()
    except _Drawn as drawn:
        return bytes(drawn.args[0])
    raise AssertionError("Hypothesis drew nothing but zeros")


class _Drawn(BaseException):
    """Passes through Hypothesis, which would take an `Exception` for a failing test."""
