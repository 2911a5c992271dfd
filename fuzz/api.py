"""What `import iseldiff` offers, for properties of your own. docs/api.md has examples."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hypothesis.strategies import SearchStrategy

from iseldiff.fuzz.batches.user import UserBatch, UserFunction, batches_of
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.evidence import in_full
from iseldiff.fuzz.generate import GENERATORS, strategies
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.plan.workloads import matrices
from iseldiff.fuzz.profile import from_options
from iseldiff.fuzz.records.counts import Counts
from iseldiff.fuzz.user_ir.modules import module_of
from iseldiff.fuzz.user_ir.settings import Settings, Unusable
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.errors import InputError, InternalError, MachineError
from iseldiff.oracles.toolchain import toolchain_for

__all__ = ["Case", "InputError", "MachineError", "Result", "check", "functions"]

Names = str | Sequence[str] | None  # one name, several with commas, or a list; None for the default

_NAME = "<ir>"  # where the command would name a file


@dataclass(frozen=True)
class Result:
    findings: tuple[Case, ...]  # not reduced; at most one for each function and configuration
    checks: int  # one function under one configuration
    executed: int  # checks whose code ran on a defined input
    skipped: tuple[str, ...]  # why something could not be checked
    unconfirmed: tuple[Case, ...] = ()  # findings that showed once, and not again

    @property
    def faults(self) -> tuple[Case, ...]:
        """The findings that are LLVM's fault, which a mismatch with the model is not."""
        return tuple(case for case in self.findings if case.is_fault)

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
    if len(settings.generator) > 1:
        raise InputError(f"a strategy has one generator, and '{generator}' names several")
    if GENERATORS[settings.generator[0]].for_one_target and not target:
        raise InputError(f"the generator '{generator}' needs a target")
    options = GeneratorOptions(
        settings.instructions, settings.operations, settings.types, settings.target[0] if target else ""
    )
    return strategies.functions(settings.generator[0], options).map(lambda function: print_module([function]))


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
    flags = from_options({**matrix, "llvm": llvm, "checks": checks})
    toolchain, source = toolchain_for(flags.llvm), ir.encode() if isinstance(ir, str) else ir
    if target is not None:
        matrices(flags, True, toolchain.compiler, lambda _: None)  # a target that is asked for is never left out
    left_out: list[str] = []
    try:
        module = module_of(source, Path(_NAME), toolchain, Settings(flags, toolchain, left_out.append), left_out.append)
    except Unusable as reason:
        raise InputError(str(reason)) from None
    findings, unconfirmed, counts = list[Case](), list[Case](), Counts()
    own = [UserFunction(_NAME, each) for each in module.functions]
    for batch in batches_of(UserBatch(flags.llvm, (), (), flags.checks), [(own, module.settings)]):
        result = batch.run()
        if result.errors:
            raise InternalError(result.errors[0])
        findings += [finding.case for finding in result.unreduced]
        for each in result.unconfirmed:
            (findings if each.seen_twice else unconfirmed).append(each.case)
        counts.add(result.counts)
    skipped = (*left_out, *(f"line {line}: {reason}" for line, reason in module.left_out), *sorted(counts.skipped))
    return Result(tuple(findings), counts.checks, counts.executed, skipped, tuple(unconfirmed))
