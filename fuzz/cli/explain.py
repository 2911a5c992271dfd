"""`iseldiff explain`."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.cli.check import is_named
from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.profile import from_options
from iseldiff.fuzz.user_ir.modules import read_module
from iseldiff.fuzz.user_ir.settings import Settings, Unusable
from iseldiff.model.ir.printer import print_function
from iseldiff.oracles.checks.base import THOROUGH_ROWS, Subject, Trial
from iseldiff.oracles.checks.prediction import Model
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.examine import checks_for, examine
from iseldiff.oracles.llvm.compiler import SELECTED
from iseldiff.oracles.toolchain import Toolchain, toolchain_for


def explain_command(file: Path, patterns: Sequence[str], **given: Any) -> int:
    settings = from_options(given)
    toolchain = toolchain_for(settings.llvm)
    try:
        module = read_module(file, toolchain, Settings(settings, toolchain, note), note)
        if not module.functions:
            raise Unusable("it defines no function")
    except Unusable as reason:
        raise InputError(f"{file}: {reason}") from None
    if not (functions := [each for each in module.functions if not patterns or is_named(each.name, patterns)]):
        raise InputError(f"{file}: no function matches {patterns[0]!r}")
    checks = settings.checks
    subjects = {
        each.configuration: [Subject(each.adapted(function), THOROUGH_ROWS) for function in functions]
        for each in module.settings
    }
    if file.is_file() and settings.model_fields_set <= {"llvm", "checks"}:
        with contextlib.suppress(InputError):  # a saved case brings its own configuration and witness
            case = load_case(file)
            subjects, checks = {case.configuration: [case.subject(toolchain.build)]}, (*checks, case.check)
    trials = [examine(toolchain, each, configuration, checks) for configuration, each in subjects.items()]
    for own in zip(*trials):
        print(print_function(own[0].function))
        for trial in own:
            print(f"== @{trial.function.name} on {toolchain.build}, {trial.configuration}\n")
            print("\n\n".join(_sections(toolchain, trial, checks)), end="\n\n")
    return 0


def _sections(toolchain: Toolchain, trial: Trial, names: tuple[str, ...]) -> list[str]:
    sections = []
    if trial.compiled:
        by_check = {
            each.name: each.explain(toolchain, trial) for each in checks_for(names, trial.configuration, toolchain)
        }
        modelled = by_check.pop(Model.name, "")
        dump = trial.code.dumps[SELECTED].partition("\n")[2].strip()
        sections = [modelled or dump, *by_check.values()]
    sections.append("\n".join(f"skipped: {reason}" for reason in trial.skipped))
    sections += [f"{each.verdict}: {each.evidence.get('message', each.summary)}" for each in trial.findings]
    return [each.rstrip() for each in sections if each]
