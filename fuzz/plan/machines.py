"""Draw the machine for one batch: its CPU, its features, and the target intrinsics that go with them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.intrinsics import example_calls
from iseldiff.fuzz.generate.overloads import TargetIntrinsic, families
from iseldiff.fuzz.generate.unrun_intrinsics import instance_of, unrun_families
from iseldiff.fuzz.plan.workloads import Matrix
from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.checks.execution import Execution
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution.machines import MACHINES
from iseldiff.oracles.intrinsics.processor import processor_of
from iseldiff.oracles.llvm.cpus import ANY_CPU, cpus_of
from iseldiff.oracles.toolchain import Toolchain

T = TypeVar("T")

TRIES = 12
KEPT_PERCENT = 8  # of the machines whose code mostly cannot run here, and so shows only crashes
INTRINSICS_TO_A_BATCH, UNRUN_TO_A_BATCH, MOST_WEIGHT_OF_A_FAMILY = 24, 40, 400

# It has a use for the widest vectors and for the newer scalar instructions.
_TYPICAL_CODE = """define i32 @f(ptr %p, i32 %a, i32 %b) {
  %v = load <16 x i32>, ptr %p, align 4
  %r = call <16 x i32> @llvm.fshl.v16i32(<16 x i32> %v, <16 x i32> %v, <16 x i32> %v)
  store <16 x i32> %r, ptr %p, align 4
  %m = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  %s = sub i32 %m, %b
  ret i32 %s
}"""


def with_a_cpu(toolchain: Toolchain, configuration: Configuration, choices: Choices) -> Configuration:
    """If it asks for any."""
    if configuration.cpu != ANY_CPU:
        return configuration
    names = cpus_of(toolchain.build, Configuration(configuration.target, other_triple=configuration.other_triple))
    drawn = (configuration._replace(cpu=choices.pick(names)) for _ in range(TRIES if names else 0))
    return next((each for each in drawn if _is_accepted(toolchain, each)), configuration._replace(cpu=""))


def draw_machine(
    toolchain: Toolchain, matrix: Matrix, choices: Choices, with_intrinsics: bool, compiled_only: bool = False
) -> tuple[Configuration, tuple[TargetIntrinsic, ...]]:
    """A machine that the user has fixed stays as it is. Any other gets the features of its intrinsics."""
    for _ in range(TRIES):
        configuration, drawn = with_a_cpu(toolchain, matrix.draw(choices), choices), list[TargetIntrinsic]()
        vetted_on = configuration
        if with_intrinsics:
            needs, drawn = (_draw_unrun if compiled_only else _draw_intrinsics)(matrix.target, choices)
            if not matrix.has_fixed_features:
                vetted_on = Configuration(matrix.target, features=needs)
                features = dict.fromkeys(filter(None, f"{configuration.features},{needs}".split(",")))
                if not _is_accepted(toolchain, vetted_on):
                    drawn = []
                    continue
                configuration = configuration._replace(features=",".join(features))
        if (
            compiled_only
            or len(set(matrix.machines)) == 1
            or choices.chance(KEPT_PERCENT)
            or _mostly_runs(toolchain, _machine(configuration))
        ):
            break
    return configuration, _that_compile(toolchain, vetted_on, drawn)


def under_another_selector(
    drawn: Sequence[tuple[Matrix, Configuration]], choices: Choices
) -> list[tuple[Matrix, Configuration]]:
    """One of them, if a matrix has another selector. It runs other code of LLVM on inputs that are already paid for.

    On x86-64 that is not GlobalISel, which declines most functions there, or hangs on them.
    """
    others = [
        (matrix, configuration._replace(selector=selector, opt=choices.pick(matrix.levels)))
        for matrix, configuration in drawn
        for selector in (matrix.without_global_isel() if matrix.target == "x86_64" else matrix).selectors
        if selector != configuration.selector
    ]
    return [choices.pick(others)] if others else []


def _draw_family(families: Mapping[str, Sequence[T]], choices: Choices, count: int) -> tuple[str, list[T]]:
    """The features of one, and some of its members. There are none if our own LLVM has no symbols."""
    if not families:
        return "", []
    needs = choices.pick([each for each, own in families.items() for _ in own[:MOST_WEIGHT_OF_A_FAMILY]])
    return needs, [choices.pick(families[needs]) for _ in range(count)]


def _draw_intrinsics(target: str, choices: Choices) -> tuple[str, list[TargetIntrinsic]]:
    return _draw_family(families(target), choices, INTRINSICS_TO_A_BATCH)


def _draw_unrun(target: str, choices: Choices) -> tuple[str, list[TargetIntrinsic]]:
    needs, drawn = _draw_family(unrun_families(target), choices, UNRUN_TO_A_BATCH)
    return needs, [instance_of(each, choices) for each in drawn]


def _machine(configuration: Configuration) -> Configuration:
    target, _, _, cpu, features, *_ = configuration
    return Configuration(target, cpu=cpu, features=features, other_triple=configuration.other_triple)


def _is_accepted(toolchain: Toolchain, configuration: Configuration) -> bool:
    try:
        for each in filter(None, (toolchain, toolchain.baseline)):
            each.compiler.validate(_machine(configuration))
    except InputError:
        return False
    return True


@lru_cache(4096)
def _mostly_runs(toolchain: Toolchain, machine: Configuration) -> bool:
    """True also where no machine does, since there is then nothing to choose."""
    if machine.other_triple or machine.target not in MACHINES or not (machine.cpu or machine.features):
        return True
    return examine(toolchain, [Subject(parse_function(_TYPICAL_CODE), 2)], machine, [Execution.name])[0].executed


def _that_compile(
    toolchain: Toolchain, machine: Configuration, drawn: Sequence[TargetIntrinsic]
) -> tuple[TargetIntrinsic, ...]:
    """A crash on any other might be our mistake, and not LLVM's."""
    processor = processor_of(toolchain.build, toolchain.runner, machine.target, machine.cpu, machine.features)
    processor.compile_alone([call for each in drawn for call in example_calls(each)])  # in one module
    return tuple(each for each in dict.fromkeys(drawn) if all(processor.compile_alone(example_calls(each))))
