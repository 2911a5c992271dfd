"""Where Hypothesis comes in: the strategy that users get, and the seeded draws of a run."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain, count
from random import Random

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import GeneratorOptions, vary
from iseldiff.model.ir.function import Function
from iseldiff.oracles.cache import cache_folder

_DRAW_BYTES = 4096  # enough for a batch of core functions
_SWARMS = 1 << 16
_MOST_DRAWS = 1500  # for one example, of which Hypothesis limits the size; later decisions take the simplest answer


class _DrawnChoices(Choices):
    """Each decision is a draw of its own, so that Hypothesis can shrink it, replay it and steer by it."""

    def __init__(self, draw: st.DrawFn) -> None:
        self._draw, self._draws = draw, count()

    def below(self, limit: int) -> int:
        return self._draw(_below(limit)) if limit > 1 and next(self._draws) < _MOST_DRAWS else 0

    def bits(self, width: int) -> int:
        return self.below(1 << width)

    def chance(self, percent: float) -> bool:
        return 99 - self.below(100) < percent


@lru_cache(1024)
def _below(limit: int) -> st.SearchStrategy[int]:
    return st.integers(0, max(limit - 1, 0))


@st.composite
def functions(draw: st.DrawFn, generator: str = "core", options: GeneratorOptions = GeneratorOptions()) -> Function:  # noqa: B008
    """Functions from one of `GENERATORS`. They shrink toward a single instruction."""
    chosen = GENERATORS[generator]
    if chosen.swarms:  # one draw, since a simpler swarm is no smaller function
        options = vary(options, Choices(Random(draw(_below(_SWARMS))).randbytes(_DRAW_BYTES)))
    return chosen.build(_DrawnChoices(draw), options)


def seeded_choices(key: str) -> Choices:
    """Endless choices that depend on the key alone. A run needs no shrinking, so it draws cheap blocks of bytes."""
    return Choices(chain.from_iterable(_block(f"{key}/{number}") for number in count()))


def _block(key: str) -> bytes:
    set_hypothesis_home_dir(cache_folder() / "hypothesis")  # rather than the user's working folder
    drawn = []

    @seed(key)
    @settings(
        settings.get_profile("default"),
        database=None,
        deadline=None,
        max_examples=2,  # every seed begins with the same, simplest one
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    # Into any other draw Hypothesis mixes constants from the loaded modules, so that a seed would not repeat.
    @given(st.binary(min_size=_DRAW_BYTES, max_size=_DRAW_BYTES))
    def take(block: bytes) -> None:
        drawn.append(block)

    take()
    return drawn[-1]
