"""What `import iseldiff` offers, for properties of your own. docs/api.md has examples."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from hypothesis.strategies import SearchStrategy

from iseldiff.fuzz.campaign.plan import matrices
from iseldiff.fuzz.campaign.units import bench_for, suspect_of
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.evidence import in_full
from iseldiff.fuzz.generate import GENERATORS, strategies
from iseldiff.fuzz.generate.recipe import Recipe
from iseldiff.fuzz.profile import from_options
from iseldiff.fuzz.reading import read_functions
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import THOROUGH_ROWS, Subject
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.examine import examine
from iseldiff.oracles.llvm.builds import InvalidIR

Names = str | Sequence[str] | None  # one name, several with commas, or a list; None for the default


@dataclass(frozen=True)
class Result:
    findings: tuple[Case, ...]  # not reduced; at most one for each function and configuration
    checks: int  # one function under one configuration
    executed: int  # checks whose code ran on a defined input
    skipped: tuple[str, ...]  # why something could not be checked

    @property
    def faults(self) -> tuple[Case, ...]:
        """The findings that are LLVM's fault, which a mismatch with the model is not."""
        return tuple(case for case in self.findings if case.verdict != "mismatch")

    def __str__(self) -> str:
        return "\n\n".join(f"{case.verdict}: {in_full(case)}" for case in self.findings) or "no findings"


def functions(
    generator: str = "core",
    *,
    instructions: int | tuple[int, int] = (1, 8),
    operations: Names = None,
    types: Names = None,
    target: str | None = None,
) -> SearchStrategy[str]:
    """A Hypothesis strategy for modules of one valid function, as text. The arguments are those of a profile."""
    given = {"instructions": instructions, "operations": operations, "types": types, "target": target}
    settings = from_options({"generator": generator, **given})
    if GENERATORS[settings.generator].for_one_target and not target:
        raise InputError(f"the generator '{generator}' needs a target")
    recipe = Recipe(settings.instructions, settings.operations, settings.types, settings.target[0] if target else "")
    return strategies.functions(settings.generator, recipe).map(lambda function: print_module([function]))


def check(
    ir: str | bytes,
    *,
    target: Names = None,
    selector: Names = None,
    opt: int | Sequence[int] | None = None,
    cpu: str | None = None,
    features: str | None = None,
    llvm: str | None = None,
    checks: Names = None,
) -> Result:
    """Run the checks on every function of a module, given as text or bitcode. The arguments are the command's."""
    matrix = {"target": target, "selector": selector, "opt": opt, "cpu": cpu, "features": features}
    settings = from_options({**matrix, "llvm": llvm, "checks": checks})
    bench = bench_for(settings.llvm)
    try:
        given = read_functions(ir.encode() if isinstance(ir, str) else ir, bench.build)
    except InvalidIR as error:
        raise InputError(str(error)) from None
    subjects = [Subject(function, THOROUGH_ROWS) for function in given]
    trials = [
        trial
        for each in matrices(settings, target is not None, bench.compiler, lambda _: None)
        for configuration in each.every()
        for trial in examine(bench, subjects, configuration, settings.checks)
    ]
    findings = tuple(filter(None, [suspect_of(bench, trial) for trial in trials if trial.findings]))
    skipped = tuple(dict.fromkeys(reason for trial in trials for reason in trial.skipped))
    return Result(findings, len(trials), sum(trial.executed for trial in trials), skipped)
