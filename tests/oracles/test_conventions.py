"""Faults planted in the assembly of a real `llc`, each of which breaks the calling convention or the IR."""

import os
import shutil
from pathlib import Path

import pytest

from iseldiff.fuzz.reading import read_file
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.llvm.builds import open_build
from iseldiff.oracles.toolchain import Toolchain

FAULTS = Path(__file__).parents[1] / "faults"
BOTH = ("x86_64", "aarch64")

pytestmark = pytest.mark.skipif(not shutil.which("llc-22") and "CI" not in os.environ, reason="needs llc-22")


@pytest.mark.parametrize(
    ("fault", "targets", "says"),
    [
        ("wrong-result", BOTH, "expected 0x"),
        ("callee-saved", BOTH, "to be preserved"),
        ("stack-pointer", BOTH, "the stack pointer to be preserved"),
        ("callers-stack", BOTH, "the caller's stack at sp+8"),
        ("extended-return", BOTH, "the result extended to"),
        ("stack-alignment", BOTH, "the stack aligned to 16 bytes at the call to @__udivti3"),
        ("x87-leak", ["x86_64"], "expected nothing on the x87 stack at the return, got st(0)"),
        ("x87-control", ["x86_64"], "the x87 control word to be preserved"),
        ("nan-copy", ["aarch64"], "in the byte at %q+0"),
        ("illegal-instruction", BOTH, "got SIGILL"),
    ],
)
def test_a_planted_fault_is_caught(toolchain, monkeypatch, fault, targets, says):
    monkeypatch.setenv("PLANT", str(FAULTS / f"{fault}.sed"))
    planted, path = Toolchain(open_build(str(FAULTS / "llc"))), FAULTS / f"{fault}.ll"
    planted.runner = toolchain.runner
    subjects = [Subject(read_file(path if path.exists() else FAULTS / "plain.ll", toolchain.build)[0], 512)]
    for target in targets:
        configuration = Configuration(target, features={"x86_64": "+popcnt", "aarch64": "+crc"}[target])
        if not toolchain.runner.obstacle(subjects[0].function, configuration):
            [clean], [faulty] = (examine(each, subjects, configuration, ["execution"]) for each in (toolchain, planted))
            assert clean.executed and not clean.findings
            assert says in faulty.findings[0].summary
