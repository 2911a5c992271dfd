from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from iseldiff.model.ir.parser import parse_module
from iseldiff.model.selection import MODELLED_TARGETS, Declined, Options, predict


@pytest.fixture(scope="session")
def rule_samples():
    """Gives the functions of rules.ll that are meant for a target, each with its options and its prediction."""
    functions = parse_module((Path(__file__).parents[1] / "samples" / "rules.ll").read_text())

    @cache
    def samples(target):
        found = []
        for function in functions:
            words = set(function.name.split("."))
            if not words & set(MODELLED_TARGETS) - {target}:
                options = Options(reloc="static" if "static" in words else "")
                with suppress(Declined):
                    found.append((function, options, predict(function, target, options)))
        return found

    return samples
