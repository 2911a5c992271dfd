import json
import os
import shutil
import subprocess
import sys
from functools import cached_property

import pytest
from click.testing import CliRunner
from hypothesis import settings

from iseldiff.fuzz.cli import main
from iseldiff.oracles.toolchain import toolchain_for

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def toolchain():
    return toolchain_for("")


class Done(subprocess.CompletedProcess):
    @cached_property
    def json(self):
        return json.loads(self.stdout)


@pytest.fixture
def iseldiff(tmp_path):
    """Runs the command line in a process of its own, inside the test's folder."""

    def run(*arguments, stdin=""):
        command = [sys.executable, "-m", "iseldiff", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, text=True, timeout=300)
        return Done(command, done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture
def wrapped_llc(tmp_path):
    """Makes an `llc` from a shell script that calls llc-22, and gives its path."""
    if not shutil.which("llc-22") and "CI" not in os.environ:
        pytest.skip("needs llc-22")

    def wrap(script):
        path = tmp_path / "wrapped-llc"
        path.write_text(f"#!/bin/bash\n{script}\n")
        path.chmod(0o755)
        return str(path)

    return wrap


@pytest.fixture
def tool():
    """Runs a program that iseldiff itself does not need, and gives its output. CI has them all."""

    def run(name, *arguments, **options):
        if not shutil.which(name) and "CI" not in os.environ:
            pytest.skip(f"needs {name}")
        return subprocess.run(
            [name, *map(str, arguments)], capture_output=True, text=True, check=True, **options
        ).stdout

    return run


@pytest.fixture
def inline(tmp_path, monkeypatch):
    """Runs a command in this process, which spares a second for each call. LLVM still runs in workers."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)))
