"""The commands that only print: `predict`, `explain` and `gen`."""

from __future__ import annotations

import contextlib
import secrets
from pathlib import Path
from typing import Any

from iseldiff.fuzz.campaign.plan import plan
from iseldiff.fuzz.campaign.units import bench_for
from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.given.modules import read_module
from iseldiff.fuzz.given.settings import Settings, Unusable
from iseldiff.fuzz.profile import from_options, load_profile
from iseldiff.fuzz.reading import read_file
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_function, print_module
from iseldiff.model.mir.printer import print_machine_function
from iseldiff.model.selection import Declined, predict
from iseldiff.oracles.checks.base import THOROUGH_ROWS, Bench, Subject, Trial
from iseldiff.oracles.checks.prediction import Model
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.examine import checks_for, examine
from iseldiff.oracles.llvm.compiler import SELECTED


def predict_command(file: Path, target: str) -> int:
    targets = from_options({"target": target}).target
    if len(targets) > 1:
        raise InputError("--target: predict takes one target")
    for function in read_file(file, bench_for("").build):
        try:
            print(print_machine_function(predict(function, targets[0]).mir).rstrip("\n"))
        except Declined as reason:
            note(f"@{function.name} is outside the model: {reason}")
    return 0


def explain_command(file: Path, **given: Any) -> int:
    settings = from_options(given)
    bench = bench_for(settings.llvm)
    try:
        module = read_module(file, bench, Settings(settings, bench, note), note)
    except Unusable as reason:
        raise InputError(f"{file}: {reason}") from None
    checks = settings.checks
    subjects = {
        each.configuration: [Subject(each.adapted(function), THOROUGH_ROWS) for function in module.functions]
        for each in module.settings
    }
    if file.is_file() and settings.model_fields_set <= {"llvm", "checks"}:
        with contextlib.suppress(InputError):  # a saved case brings its own configuration and witness
            case = load_case(file)
            subjects, checks = {case.configuration: [case.subject(bench.build)]}, (*checks, case.check)
    trials = [examine(bench, each, configuration, checks) for configuration, each in subjects.items()]
    for own in zip(*trials):
        print(print_function(own[0].function))
        for trial in own:
            print(f"== @{trial.function.name} on {bench.build}, {trial.configuration}\n")
            print("\n\n".join(_sections(bench, trial, checks)), end="\n\n")
    return 0


def _sections(bench: Bench, trial: Trial, names: tuple[str, ...]) -> list[str]:
    sections = []
    if trial.compiled:
        by_check = {each.name: each.explain(bench, trial) for each in checks_for(names, trial.configuration, bench)}
        modelled = by_check.pop(Model.name, "")
        # The model's listings have no labels, so branches take LLVM's own.
        dump = trial.code.dumps[SELECTED].partition("\n")[2].strip()
        sections = [modelled if modelled and len(trial.function.blocks) == 1 else dump, *by_check.values()]
    sections.append("\n".join(f"skipped: {reason}" for reason in trial.skipped))
    sections += [f"{each.verdict}: {each.evidence.get('message', each.summary)}" for each in trial.findings]
    return [each.rstrip() for each in sections if each]


def gen_command(profile: str, **given: Any) -> int:
    from iseldiff.fuzz.campaign.schedule import Schedule  # Hypothesis is slow to load

    options, loaded = from_options(given), load_profile(profile)
    settings = loaded.overlaid(options)
    seed = secrets.randbelow(10**6) if settings.seed is None else settings.seed
    workloads = plan(profile, loaded, options, bench_for(settings.llvm).compiler, lambda _: None)
    schedule = Schedule(workloads, settings.llvm, seed, settings.cases)
    functions: list[Function] = []
    while batch := schedule.next_batch():
        functions += batch.draw()[0]
    print(f"; profile {Path(profile).stem}, seed {seed}")
    print(print_module(function._replace(name=f"f{index}") for index, function in enumerate(functions)), end="")
    return 0
