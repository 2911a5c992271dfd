"""`iseldiff predict`."""

from __future__ import annotations

from pathlib import Path

from iseldiff.fuzz.campaign.units import bench_for
from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.profile import from_options
from iseldiff.fuzz.reading import read_file
from iseldiff.model.mir.printer import print_machine_function
from iseldiff.model.selection import Declined, predict
from iseldiff.oracles.errors import InputError


def predict_command(file: Path, target: str) -> int:
    targets = from_options({"target": target}).target
    if len(targets) > 1:
        raise InputError("--target: predict takes one target")
    if not (functions := read_file(file, bench_for("").build)):
        raise InputError(f"{file}: it defines no function")
    for function in functions:
        try:
            print(print_machine_function(predict(function, targets[0]).mir).rstrip("\n"))
        except Declined as reason:
            note(f"@{function.name} is outside the model: {reason}")
    return 0
