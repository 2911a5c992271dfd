"""From a profile to workloads whose configurations this LLVM is known to accept."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple, TypeVar

from iseldiff.fuzz.generate import GENERATORS, Generator
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.conventions import MODELS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.systems import System
from iseldiff.fuzz.profile import EVERY_TARGET, Profile, load_profile
from iseldiff.fuzz.reduce.unusual import default_selector
from iseldiff.oracles.checks.baseline import Change
from iseldiff.oracles.checks.crash import Crashes
from iseldiff.oracles.checks.prediction import Model
from iseldiff.oracles.checks.proof import Proof
from iseldiff.oracles.configuration import SELECTORS, Configuration, brief_features
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.compiler import Compiler
from iseldiff.oracles.llvm.cpus import ANY_CPU
from iseldiff.oracles.llvm.host import NATIVE, on_this_cpu
from iseldiff.oracles.toolchain import toolchain_for
from iseldiff.oracles.triples import configuration_named

T = TypeVar("T")
Notify = Callable[[str], None]

DEFAULT_SELECTOR_PERCENT = 75  # for ordinary IR, where other generators see to the other selectors


class Matrix(NamedTuple):
    """The configurations of one target. An entry that repeats weighs more."""

    target: str
    selectors: tuple[str, ...]
    levels: tuple[int, ...]
    machines: tuple[tuple[str, str], ...]  # CPU and features
    models: tuple[tuple[str, str], ...] = (("", ""),)  # of code and of relocation
    other_triple: str = ""
    default_percent: int = 0  # of the draws that take the selector which `llc` would pick, if that is among them

    def __str__(self) -> str:
        machines = [f"{cpu} {brief_features(features)}".strip() for cpu, features in dict.fromkeys(self.machines)]
        spelled = machines[0] if len(machines) == 1 else f"({len(machines)} machines)"
        levels = ",".join(map(str, sorted(set(self.levels))))
        (code_model, reloc), *others = dict.fromkeys(self.models)
        models = (
            [f"({1 + len(others)} code and relocation models)"]
            if others
            else [code_model and f"{code_model}-model", reloc]
        )
        spelled = " ".join(filter(None, (spelled, *models)))
        selectors = ",".join(dict.fromkeys(self.selectors))
        return f"{self.other_triple or self.target} {selectors} -O{levels} {spelled}".strip()

    def every(self) -> list[Configuration]:
        combinations = product(self.selectors, self.levels, self.machines, self.models)
        return list(
            dict.fromkeys(
                Configuration(self.target, selector, opt, *machine, *models, self.other_triple)
                for selector, opt, machine, models in combinations
            )
        )

    def draw(self, choices: Choices) -> Configuration:
        drawn = Configuration(
            self.target,
            choices.pick(self.selectors),
            choices.pick(self.levels),
            *choices.pick(self.machines),
            *choices.pick(self.models),
            self.other_triple,
        )
        default = default_selector(self.target, drawn.opt)
        takes_default = self.default_percent and default in self.selectors and choices.chance(self.default_percent)
        return drawn._replace(selector=default) if takes_default else drawn

    @property
    def has_fixed_features(self) -> bool:
        return len({features for _, features in self.machines}) == 1

    def admits(self, configuration: Configuration) -> bool:
        """Whether a batch could get it. Unless the features are fixed, those of intrinsics may follow."""
        target, selector, opt, cpu, features, code_model, reloc, other_triple = configuration
        return (
            (target, other_triple) == (self.target, self.other_triple)
            and selector in self.selectors
            and opt in self.levels
            and (code_model, reloc) in self.models
            and any(
                own_cpu in (cpu, ANY_CPU) and (own == features if self.has_fixed_features else features.startswith(own))
                for own_cpu, own in self.machines
            )
        )

    def with_every_model(self, profile: Profile) -> Matrix:
        """Those that go with what the profile states."""
        plain = Configuration(self.target)
        models = [
            plain.with_models(code_model, reloc)
            for code_model, reloc in MODELS.get(self.target, ())
            if profile.code_model in ("", code_model) and profile.reloc in ("", reloc)
        ]
        return self._replace(models=tuple((each.code_model, each.reloc) for each in models) or self.models)

    def on(self, system: System) -> Matrix:
        machines = (("", system.features),) if system.features else self.machines
        target = configuration_named(system.triple).target
        return self._replace(target=target, machines=machines, models=(("", ""),), other_triple=system.triple)

    def without_global_isel(self) -> Matrix:
        """Unless it is the only selector. It declines nearly all that needs SVE, or an intrinsic of x86."""
        return self._replace(selectors=tuple(each for each in self.selectors if each != "global") or self.selectors)

    def plainer_than(self, found: Configuration) -> list[Configuration]:
        """Those that differ from it only toward SelectionDAG and -O2, plainest first."""
        selectors = [each for each in ("dag",) if each in self.selectors] + [found.selector]
        levels = [each for each in (2,) if each in self.levels] + [found.opt]
        return list(dict.fromkeys(found._replace(selector=each, opt=opt) for each, opt in product(selectors, levels)))


class Workload(NamedTuple):
    name: str
    weight: float
    generator: str
    options: GeneratorOptions
    matrices: tuple[Matrix, ...]
    sample: bool  # whether a batch gets one configuration of each target, rather than all
    checks: tuple[str, ...]
    guided: bool
    proof_share: float

    @property
    def shelf(self) -> str:
        """The part of the corpus that suits it: a program is only for the target that it was written for."""
        return self.matrices[0].target if GENERATORS[self.generator].whole_programs else ""

    def spelled(self) -> list[str]:
        """Its configurations, for the head of a run."""
        if GENERATORS[self.generator].systems:
            return [", ".join(each.other_triple for each in self.matrices)]
        return list(map(str, self.matrices))


def parts_of(name: str, profile: Profile, flags: Profile) -> list[tuple[str, int, Profile]]:
    """The profiles that a run consists of, each with its name and weight. What a mix states holds for its parts."""
    if not profile.mix:
        return [(Path(name).stem, 1, profile.overlaid(flags))]
    whole, parts = profile.overlaid(flags), []
    for path, weight in profile.mix.items():
        part = load_profile(path)
        # Naming targets or checks chooses among the parts: Hexagon's check is of no use on x86-64.
        kept = {
            key: tuple(each for each in getattr(whole, key) if each in getattr(part, key) or each == Proof.name)
            for key in whole.model_fields_set & {"target", "checks"}
        }
        if all(kept.values()):
            parts.append((Path(path).stem, weight, part.overlaid(whole).model_copy(update=kept)))
    if not parts:
        raise InputError(f"no part of the profile '{name}' has these targets and checks")
    return parts


def plan(name: str, profile: Profile, flags: Profile, compiler: Compiler, notify: Notify) -> list[Workload]:
    workloads = []
    for part_name, weight, part in parts_of(name, profile, flags):
        llvm = min(each.build.version[0] for each in _with_baseline(compiler, part))
        options = GeneratorOptions(part.instructions, part.operations, part.types, llvm=llvm)
        every = matrices(part, "target" in flags.model_fields_set, compiler, notify)
        for generator, count in Counter(part.generator).items():
            groups = _targets_of(generator, every, part)
            workloads += [
                Workload(
                    part_name if generator == part.generator[0] else f"{part_name} ({generator})",
                    weight * count / len(part.generator) / len(groups),
                    generator,
                    options,
                    group,
                    part.sample,
                    checks_of(part, flags),
                    part.guided,
                    part.proof_share
                    * (not GENERATORS[generator].calls_intrinsics),  # the solver has no meaning for them
                )
                for group in groups
            ]
    if not workloads:
        only = GENERATORS[generator].only_target or " and ".join(MODELS)
        made = {"sve": "functions for SVE"}.get(generator, "programs and target intrinsics")
        raise InputError(f"{made} are generated only for {only}")
    return workloads


def _targets_of(generator: str, every: tuple[Matrix, ...], profile: Profile) -> list[tuple[Matrix, ...]]:
    """Each target's programs are a workload of their own, with their own parents."""
    if GENERATORS[generator].compiled_only:
        return _compiled_only(GENERATORS[generator], every, profile)
    if GENERATORS[generator].calls_intrinsics:
        is_unwanted = len(set(profile.generator)) > 1 and (profile.operations or profile.types)
        own = [each for each in every if each.target in MODELS and not is_unwanted]
        return [(each.without_global_isel() if each.target == "x86_64" else each,) for each in own]
    if only := GENERATORS[generator].only_target:
        is_unwanted = len(set(profile.generator)) > 1 and profile.types
        own = [each for each in every if each.target == only and not each.other_triple and not is_unwanted]
        return [(each.without_global_isel(),) for each in own]
    if (GENERATORS[generator].ordinary or GENERATORS[generator].has_idioms) and len(set(profile.generator)) > 1:
        percent = DEFAULT_SELECTOR_PERCENT * GENERATORS[generator].ordinary
        usual = tuple(each._replace(default_percent=percent) for each in every)
        return [] if profile.operations or profile.types else [usual]
    if not GENERATORS[generator].whole_programs:
        return [every]
    ours = [each for each in every if each.target in MODELS and not each.other_triple]
    return [(each.with_every_model(profile) if profile.sample else each,) for each in ours]


def _compiled_only(generator: Generator, every: tuple[Matrix, ...], profile: Profile) -> list[tuple[Matrix, ...]]:
    """Among other generators, it stays out of a run that is narrowed to one machine or to some of the IR."""
    ours = [each for each in every if each.target in MODELS and not each.other_triple]
    if len(set(profile.generator)) > 1:
        is_narrowed = profile.operations or profile.types or profile.code_model or profile.reloc
        is_wanted = profile.sample and Crashes.name in profile.checks and not is_narrowed
        ours = [each for each in ours if is_wanted and not each.has_fixed_features]
    if not generator.systems:
        return [(each.without_global_isel(),) for each in ours]
    return [tuple(each.on(system) for system in generator.systems[each.target]) for each in ours]


def checks_of(profile: Profile, flags: Profile) -> tuple[str, ...]:
    """With a baseline, selected code is held against that build's and not the model's, unless checks are named."""
    if not profile.baseline or "checks" in flags.model_fields_set:
        return profile.checks
    return (*(each for each in profile.checks if each not in (Model.name, Change.name)), Change.name)


def _with_baseline(compiler: Compiler, profile: Profile) -> list[Compiler]:
    return [compiler, toolchain_for(profile.baseline).compiler] if profile.baseline else [compiler]


def accepted(configuration: Configuration, compilers: Sequence[Compiler]) -> Configuration:
    """With a native CPU spelled out. Raises `InputError` unless every build accepts it."""
    if configuration.cpu == NATIVE:
        configuration = on_this_cpu(configuration, [each.build for each in compilers])
    for compiler in compilers:
        compiler.validate(configuration)
    return configuration


def matrices(profile: Profile, targets_are_given: bool, compiler: Compiler, notify: Notify) -> tuple[Matrix, ...]:
    """What LLVM rejects is left out with a note, as long as something is left: `--features=+avx2` means x86-64."""
    found, complaints = [], []

    for named in map(configuration_named, dict.fromkeys(profile.target)):
        target = named.target
        machines = list(product(values_for(profile.cpu, target, ""), values_for(profile.features, target, "")))
        plain, usable = named.with_models(profile.code_model, profile.reloc), {}
        for cpu, features in dict.fromkeys(machines):
            try:
                asked = plain._replace(cpu="" if cpu == ANY_CPU else cpu, features=features)
                known = accepted(asked, _with_baseline(compiler, profile))
                usable[cpu, features] = known.cpu or cpu, known.features
            except InputError as error:
                complaints.append(str(error))
        selectors = values_for(profile.selector, target, next(iter(SELECTORS)))
        if usable:
            found.append(
                Matrix(
                    target,
                    selectors,
                    values_for(profile.opt, target, 2),
                    tuple(usable[m] for m in machines if m in usable),
                    ((plain.code_model, plain.reloc),),
                    plain.other_triple,
                )
            )
        elif targets_are_given:
            raise InputError(complaints[-1])
    if not found:
        raise InputError("\n".join(complaints))
    for complaint in dict.fromkeys(complaints):
        notify(f"left out: {complaint.splitlines()[0]}")
    return tuple(found)


def values_for(values: Mapping[str, Sequence[T]], target: str, default: T) -> tuple[T, ...]:
    return tuple(values.get(target) or values.get(EVERY_TARGET) or [default])
