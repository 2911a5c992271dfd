"""`iseldiff predict`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.plan.workloads import values_for
from iseldiff.fuzz.profile import from_options
from iseldiff.fuzz.reading import read_file
from iseldiff.fuzz.user_ir.settings import Setting, overridden_by
from iseldiff.model.mir.printer import print_machine_function
from iseldiff.model.selection import Declined, predict
from iseldiff.oracles.checks.prediction import options_for
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.toolchain import toolchain_for


def predict_command(file: Path, **given: Any) -> int:
    settings = from_options(given)
    if len(settings.target) > 1:
        raise InputError("--target: predict takes one target")
    [target] = settings.target
    cpu, features = (values_for(each, target, "")[0] for each in (settings.cpu, settings.features))
    configuration = Configuration(target, cpu=cpu, features=features).with_models(settings.code_model, settings.reloc)
    setting = Setting(configuration, "flags", overrides=overridden_by(cpu, features))
    if not (functions := read_file(file, toolchain_for("").build)):
        raise InputError(f"{file}: it defines no function")
    for function in functions:
        try:
            print(
                print_machine_function(
                    predict(setting.adapted(function), target, options_for(configuration)).mir
                ).rstrip("\n")
            )
        except Declined as reason:
            note(f"@{function.name} is outside the model: {reason}")
    return 0
