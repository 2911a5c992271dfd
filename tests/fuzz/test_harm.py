"""Kill or stop a random one of a check's processes, at a random moment. ISELDIFF_HARM_TRIALS raises the count."""

import contextlib
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest

TRIALS = int(os.environ.get("ISELDIFF_HARM_TRIALS", 3))
BUG = Path(__file__).parents[1] / "known_bugs/x86_64-205600.ll"
CRASH = "define i192 @f(i192 %a) {\n%r = call i192 @llvm.fshl.i192(i192 %a, i192 %a, i192 %a)\nret i192 %r\n}\n"
CHAIN = "".join(f"%v{n + 1} = xor i8 %v{n}, %a\n" for n in range(50))
WORTH_A_POOL = "".join(f"define i8 @f{n}(i8 %a, i8 %v0) {{\n{CHAIN}ret i8 %v50\n}}\n" for n in range(30))
WAYS = {
    "pool": ["filler.ll", "--jobs", "2"],
    "inline": ["--jobs", "1"],
    "llc": ["--jobs", "1", "--llvm", "llc-22"],
}


class Outcome(NamedTuple):
    status: int
    cases: dict
    record: dict
    complaints: str
    seconds: float
    victim: str


def check(folder, way, harm=lambda process: ""):
    mark = uuid.uuid4().hex  # which every process that it starts inherits
    arguments = ["bug.ll", "crash.ll", *WAYS[way], "--target", "x86_64", "--checks", "crash,execution", "--out", mark]
    started = time.monotonic()
    process = psutil.Popen(
        [sys.executable, "-m", "iseldiff", "check", *arguments, "--json"],
        cwd=folder,
        env=os.environ | {"HARM_MARK": mark},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    victim = harm(process)
    output, complaints = process.communicate(timeout=300)
    seconds, deadline = time.monotonic() - started, time.monotonic() + 30
    while left := [each for each in psutil.process_iter(["environ"]) if mark in str(each.info["environ"])]:
        assert time.monotonic() < deadline, f"left behind: {left}"
        time.sleep(0.1)
    cases = {str(path.relative_to(folder / mark)): path.read_text() for path in (folder / mark).rglob("*.ll")}
    return Outcome(process.returncode, cases, json.loads(output or "{}"), complaints, seconds, victim)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("harm")
    for name, text in {"bug.ll": BUG.read_text(), "crash.ll": CRASH, "filler.ll": WORTH_A_POOL}.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def unharmed():
    return {}


@pytest.mark.parametrize("seed", range(TRIALS))
def test_harm_to_one_process_changes_nothing_or_is_named(folder, unharmed, seed, record_property):
    chance, way = random.Random(seed), list(WAYS)[seed % len(WAYS)]
    if way == "llc" and not shutil.which("llc-22") and "CI" not in os.environ:
        pytest.skip("needs llc-22")
    expected = unharmed[way] = unharmed.get(way) or check(folder, way)
    assert (expected.status, len(expected.cases)) == (1, 2)
    number, delay = chance.choice([signal.SIGKILL, signal.SIGSTOP]), chance.uniform(0, expected.seconds)

    def harm(process):
        time.sleep(delay)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error, IndexError):  # it has ended just now, or there is none yet
                victim = chance.choice(process.children(recursive=True))
                name = next((Path(each).name for each in victim.cmdline() if each.endswith("script.py")), victim.name())
                if victim.status() != psutil.STATUS_ZOMBIE:
                    victim.send_signal(number)
                    return name
            time.sleep(0.01)
        return ""

    while not (harmed := check(folder, way, harm)).victim:  # it was quicker this time
        delay *= 0.7
    same = (harmed.status, harmed.cases) == (1, expected.cases)
    record_property("harm", f"{way} {number.name} {harmed.victim} {'same' if same else 'named'}")
    if same:
        assert all(harmed.record[key] == expected.record[key] for key in ("statuses", "skipped", "executed"))
    else:
        assert harmed.status == 2 and "gave no answer" in harmed.complaints, harmed
