"""`iseldiff gen`."""

from __future__ import annotations

import secrets
from pathlib import Path
from typing import Any

from iseldiff.fuzz.campaign.schedule import Schedule
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import from_options, load_profile
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import join_entities
from iseldiff.oracles.llvm.units import unit_of
from iseldiff.oracles.toolchain import toolchain_for


def gen_command(profile: str, **given: Any) -> int:
    flags, loaded = from_options(given), load_profile(profile)
    settings = loaded.overlaid(flags)
    seed = secrets.randbelow(10**6) if settings.seed is None else settings.seed
    workloads = plan(profile, loaded, flags, toolchain_for(settings.llvm).compiler, lambda _: None)
    schedule = Schedule(workloads, settings.llvm, seed, settings.cases)
    functions: list[Function] = []
    while batch := schedule.next_batch():
        functions += batch.draw()[0]
    print(f"; profile {Path(profile).stem}, seed {seed}")
    units = (unit_of(function, f"f{index}") for index, function in enumerate(functions))
    print(join_entities({name: text for unit in units for name, text in unit.items()}), end="")
    return 0
