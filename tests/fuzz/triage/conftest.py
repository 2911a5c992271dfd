import os
import platform
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.reading import read_functions
from iseldiff.oracles.checks.base import THOROUGH_ROWS, Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine

KNOWN_BUGS = Path(__file__).parents[2] / "known_bugs"
HARMLESS = "define i32 @f(i32 %a, i32 %b) {\n  %c = add i32 %a, %b\n  ret i32 %c\n}\n"
LIT_CONFIGURATION = """
import lit.formats
config.name, config.suffixes, config.test_format = "exported", [".ll"], lit.formats.ShTest()
config.environment["PATH"] = {tools!r} + ":/usr/bin:/bin"
"""


@pytest.fixture(scope="session")
def need():
    def programs(*names):
        for name in names:
            if not shutil.which(name):
                (pytest.fail if "CI" in os.environ else pytest.skip)(f"needs {name}")

    return programs


@pytest.fixture(scope="session")
def case_of(toolchain):
    """The case that the default LLVM gives for some IR."""

    def find(ir, configuration, checks=("crash", "verifier", "execution")):
        [function] = read_functions(ir.encode(), toolchain.build)
        [trial] = examine(toolchain, [Subject(function, THOROUGH_ROWS)], configuration, checks)
        return Case.of(trial.findings[0], function, configuration, toolchain.build)

    return find


@pytest.fixture(scope="session")
def known_bug(case_of):
    @cache
    def case(name, **more):
        text = (KNOWN_BUGS / f"{name}.ll").read_text()
        labels = dict(re.findall(r"(?m)^; (\w+): ?(.*)", text))
        configuration = Configuration(labels["target"], labels["selector"], int(labels["opt"]), "", labels["features"])
        return case_of(text, configuration, **more)

    return case


@pytest.fixture
def wrong_code(known_bug):
    """For AArch64, which runs on every host."""
    return known_bug("aarch64-207159")


@pytest.fixture
def crash(known_bug):
    return known_bug("x86_64-220954")


@pytest.fixture
def cured(wrong_code):
    """A case whose fault does not show."""
    return wrong_code.model_copy(update={"ir": HARMLESS, "shape": ("add:int",)})


@pytest.fixture
def save(tmp_path):
    def write(case, folder="cases", **changes):
        case = case.model_copy(update=changes)
        path = tmp_path / folder / f"{case.id}.ll"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(case.text())
        return path

    return write


@pytest.fixture
def reproduce(tmp_path, need):
    def run(files, target, **environment):
        if target == "x86_64" and platform.machine() != target:
            pytest.skip("needs an x86-64 host")
        need(*(["gcc"] if platform.machine() == target else ["aarch64-linux-gnu-gcc", "qemu-aarch64"]))
        need(*(value for name, value in environment.items() if name == "LLC"))
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        script = ["sh", tmp_path / "reproduce.sh"]
        return subprocess.run(script, env=os.environ | environment, capture_output=True, text=True)

    return run


@pytest.fixture
def lit(tmp_path, need):
    need("llc-22", "FileCheck-22")
    tools = Path(shutil.which("llc-22")).resolve().parent

    def run(test):
        (tmp_path / "lit.cfg").write_text(LIT_CONFIGURATION.format(tools=str(tools)))
        (tmp_path / "test.ll").write_text(test)
        return subprocess.run([tools / "lit", "-v", "test.ll"], cwd=tmp_path, capture_output=True, text=True).stdout

    return run
