"""Functions and configurations that differ a little from a case's. Some still fail, and some do not."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from random import Random

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.mutation import mutate
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.reduce.agreement import conventions_at_the_edge, disagreements
from iseldiff.fuzz.reduce.candidates import drop_effects, end_early, make_parameters
from iseldiff.fuzz.reduce.passes import PASSES, isolate
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module, without_unused
from iseldiff.model.targets import DEFAULT_TARGETS
from iseldiff.oracles.configuration import Configuration

FROM_A_PASS = 8
# Around a case, only what LLVM seldom gets wrong: a neighbour that fails should do so for the case's reason.
_PLAIN = GeneratorOptions(
    operations=("arithmetic", "logic", "shifts", "casts", "conditions"), types=("i32", "i64", "i8", "i16")
)
_MORE_FEATURES = {"x86_64": ("+sse4.2", "+avx2,+bmi2"), "aarch64": ("+fullfp16,+lse",)}


def plainer_functions(program: Function) -> Iterator[Function]:
    """The reducer's candidates, from each of its passes in turn."""
    made = zip_longest(*(islice(each(program, {}), FROM_A_PASS) for each in (isolate, *PASSES)))
    return _sound(program, map(without_unused, filter(None, chain.from_iterable(made))))


def parts(program: Function) -> Iterator[Function]:
    """What comes before each of its values, what comes after, and what is left without each effect."""
    made = chain.from_iterable(each(program, {}) for each in (end_early, make_parameters, drop_effects))
    return _sound(program, map(without_unused, made))


def mutants(program: Function, count: int, llvm: int, seed: str = "") -> Iterator[Function]:
    options = _PLAIN._replace(llvm=llvm)
    random = Random(seed)
    return _sound(program, (mutate(program, Choices(random.randbytes(1024)), options) for _ in range(count)))


def _sound(program: Function, made: Iterator[Function]) -> Iterator[Function]:
    def flaws(each: Function) -> int:
        return disagreements(each) + conventions_at_the_edge(each)

    seen, tolerated = {print_module([program])}, flaws(program)
    for each in made:
        if (text := print_module([each])) not in seen and flaws(each) <= tolerated:
            seen.add(text)
            yield each


def other_configurations(own: Configuration) -> list[Configuration]:
    bare = own._replace(cpu="", features="")
    others = [bare, own._replace(opt=0 if own.opt else 2)]
    if own.selector != "dag":
        others.append(own._replace(selector="dag"))
    if not own.cpu:
        more = _MORE_FEATURES.get(own.target, ())
        others += [own._replace(features=",".join(filter(None, (own.features, each)))) for each in more]
    if own.target in DEFAULT_TARGETS and not own.other_triple:
        others += [Configuration(each, own.selector, own.opt) for each in DEFAULT_TARGETS]
    return [each for each in dict.fromkeys(others) if each != own]
