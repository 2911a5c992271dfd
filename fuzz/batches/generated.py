"""One batch of generated functions: which they are, how they are compiled, and what they show."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from iseldiff.fuzz.batches.base import BatchResult
from iseldiff.fuzz.batches.optimized import NOT_OPTIMIZED, optimized
from iseldiff.fuzz.batches.steering import examine_with_care
from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import vary
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.plan.machines import draw_machine, under_another_selector, with_a_cpu
from iseldiff.fuzz.plan.workloads import Matrix, Workload
from iseldiff.fuzz.search.children import children_of
from iseldiff.fuzz.search.observer import Search, observer_for
from iseldiff.fuzz.triage.confirmation import Unconfirmed, confirm, crashes_in_company
from iseldiff.fuzz.triage.hazards import Hazard
from iseldiff.fuzz.triage.unreduced import Unreduced
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject, Trial
from iseldiff.oracles.checks.proof import Proof
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InternalError
from iseldiff.oracles.examine import INVALID
from iseldiff.oracles.toolchain import Builds, Toolchain, toolchain_for

BATCH_SIZE = 64
MOST_TARGETS = 2  # of a batch that draws its configurations, so that all such batches cost alike
LOG_MATCHER_EVERY = 64  # batches


class GeneratedBatch(NamedTuple):
    llvm: Builds
    workload: Workload
    key: str  # the seed, the shard and the number: all that decides the functions, unless there are parents
    number: int  # within the workload
    size: int = BATCH_SIZE
    parents: tuple[str, ...] = ()  # to mutate, in the place of as many new functions
    hazards: tuple[Hazard, ...] = ()
    proof_seconds: float = 0.0
    search: Search | None = None
    swarm: str = ""  # the key of an earlier batch, whose operations, types and configurations it takes again
    home: Configuration | None = None  # of the parents, if the batch has nothing but their children
    unchanged: bool = False  # whether it has the parents themselves

    def draw(self) -> tuple[list[Function], list[tuple[Matrix, Configuration]]]:
        workload, choices = self.workload, seeded_choices(self.swarm or self.key)
        generator, options, matrices = GENERATORS[workload.generator], workload.options, workload.matrices
        if self.home:
            options = vary(options._replace(target=self.home.target, system=self.home.other_triple), choices)
            matrix = next(each for each in matrices if each.admits(self.home))
            return children_of(self.parents[: self.size], choices, options, self.unchanged), [(matrix, self.home)]
        if generator.for_one_target:
            matrices = (matrices[self.number % len(matrices)],)
            options = options._replace(system=matrices[0].other_triple)
        options = options._replace(target=matrices[0].target if len(matrices) == 1 else "")
        options = vary(options, choices) if generator.swarms else options
        # Drawn apart, so that the functions do not depend on the targets.
        own = Choices((seed := choices.bits(256).to_bytes(32)) + Random(seed).randbytes(1024))
        if workload.sample and len(matrices) > MOST_TARGETS:
            first = own.below(len(matrices))
            matrices = (matrices * 2)[first : first + MOST_TARGETS]
        toolchain, configurations = toolchain_for(self.llvm), []
        for matrix in matrices:
            if workload.sample or generator.calls_intrinsics:
                configuration, intrinsics = draw_machine(
                    toolchain, matrix, own, generator.calls_intrinsics, generator.compiled_only
                )
                configurations.append((matrix, configuration))
                options = options._replace(intrinsics=intrinsics)
            else:
                configurations += [(matrix, with_a_cpu(toolchain, each, own)) for each in matrix.every()]
        if workload.sample and generator.small:
            configurations += under_another_selector(configurations, own)
        choices = seeded_choices(self.key) if self.swarm else choices
        functions = children_of(self.parents[: self.size], choices, options)
        new = [generator.build(choices, options) for _ in range(self.size - len(functions))]
        if generator.optimized:
            new = optimized(new, toolchain.build, configurations[self.number % len(configurations)][1])
        return functions + new, configurations

    def run(self) -> BatchResult:
        toolchain, result, start = toolchain_for(self.llvm), BatchResult(), time.monotonic()
        functions, configurations = self.draw()
        work_before = toolchain.compiler.work
        subjects, wanted = list(map(Subject, functions)), self.workload.checks
        checks = [name for name in wanted if not self.number % CHECKS[name].every] or wanted
        result.counts.functions = len(subjects)
        if not self.home and len(subjects) < self.size:
            result.counts.skipped[NOT_OPTIMIZED] += self.size - len(subjects)
            result.counts.functions = self.size
        observer = observer_for(toolchain, self.search) if self.search else None
        breakpoints = observer.breakpoints if observer else None
        failed = defaultdict[str, set[int]](set)  # by triple, the `id`s of functions
        for matrix, configuration in configurations:
            # Under a second selector, what has failed under the first would mostly show the same fault again.
            own = [each for each in subjects if id(each.function) not in failed[configuration.triple]]
            trials = examine_with_care(toolchain, own, configuration, checks, self.hazards, result.counts, breakpoints)
            if self.workload.sample:
                failed[configuration.triple] |= {id(each.function) for each in trials if each.findings}
            if self.proof_seconds:
                result.proof_seconds += _prove(toolchain, trials, self.proof_seconds / len(configurations))
            self._collect(toolchain, trials, matrix, result)
            if observer:
                keeps, logs = self.workload.guided, self.number % LOG_MATCHER_EVERY == LOG_MATCHER_EVERY // 2
                logs = logs and keeps and toolchain.build.has_assertions
                observer.observe(trials, result.observations, self.workload.shelf, keeps, logs)
            result.counts.count(trials)
        result.work, result.seconds = toolchain.compiler.work - work_before, time.monotonic() - start
        return result

    def _collect(self, toolchain: Toolchain, trials: Sequence[Trial], matrix: Matrix, result: BatchResult) -> None:
        for trial in trials:
            if INVALID in trial.skipped and not self.parents:
                raise InternalError(
                    f"{toolchain.build} rejects a generated function:\n{print_module([trial.function])}"
                )
            if not trial.findings:
                continue
            if isinstance(outcome := confirm(toolchain, trial, trials), Unconfirmed):
                result.unconfirmed.append(outcome)
            else:
                plainer = tuple(matrix.plainer_than(trial.configuration))
                result.unreduced.append(Unreduced(outcome, plainer, self.workload.checks, is_fresh=True))
        result.unconfirmed += crashes_in_company(toolchain, trials)


def _prove(toolchain: Toolchain, trials: Sequence[Trial], seconds: float) -> float:
    """As many as there is time for. Gives the time taken."""
    check, start = Proof(), time.monotonic()
    for trial in trials:
        if (
            time.monotonic() - start < seconds
            and trial.compiled
            and check.applies(trial.configuration, toolchain.build)
        ):
            check.apply(toolchain, [trial])
    return time.monotonic() - start
