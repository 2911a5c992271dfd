import os
import subprocess
from pathlib import Path

import pytest
from tampering import Tampered

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.checks.accesses import TABLE
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.toolchain import Toolchain

VOLATILE, ACQUIRE = "%r = load volatile i32, ptr %p, align 4", "%r = load atomic i32, ptr %p acquire, align 4"
UPDATE = "%r = atomicrmw add ptr %p, i32 5 acq_rel, align 4"


@pytest.mark.parametrize(
    ("access", "instead", "cause"),
    [
        (VOLATILE, "%r = load i32, ptr %p, align 4", "volatile load dropped"),
        (VOLATILE, f"{VOLATILE}\n{VOLATILE.replace('%r', '%s')}", "volatile load doubled"),
        (VOLATILE, "%s = load volatile i8, ptr %p, align 4\n%r = zext i8 %s to i32", "volatile load dropped"),
        (ACQUIRE, ACQUIRE.replace("acquire", "monotonic"), "acquire load weakened"),
        (ACQUIRE, f"{ACQUIRE}\n{ACQUIRE.replace('%r', '%s')}", "atomic load doubled"),
        (UPDATE, UPDATE.replace("acq_rel", "acquire"), "release store weakened"),
    ],
)
@pytest.mark.parametrize("selector", ["dag", "global"])
def test_a_planted_fault_is_caught(toolchain, access, instead, cause, selector):
    subject = Subject(parse_function(f"define i32 @f(ptr %p) {{\n{access}\nret i32 %r\n}}"))
    clean, faulty = (
        examine(each, [subject], Configuration("aarch64", selector), ["accesses"])[0]
        for each in (toolchain, Toolchain(Tampered(toolchain.build, ir=(access, instead))))
    )
    assert clean.tallies[TABLE, "checked"] and not clean.findings
    assert [each.cause for each in faulty.findings] == [cause]


def test_an_atomic_store_of_poison_may_go(toolchain):
    function = parse_function(
        "define void @f(ptr %p) {\nstore atomic i32 poison, ptr %p monotonic, align 4\nret void\n}"
    )
    assert not examine(toolchain, [Subject(function)], Configuration("aarch64", "global"), ["accesses"])[0].findings


def test_fastisel_is_not_blamed_for_leaving_the_ordering_out(toolchain):
    function = parse_function(
        "define void @f(ptr %p) {\nstore atomic volatile i32 1, ptr %p release, align 4\nret void\n}"
    )
    assert not examine(toolchain, [Subject(function)], Configuration("aarch64", "fast"), ["accesses"])[0].findings


@pytest.mark.parametrize(
    "configuration",
    [
        Configuration("x86_64", features="+cx16"),
        Configuration("x86_64", "fast", 0),
        Configuration("aarch64"),
        Configuration("aarch64", "global", features="+lse"),
    ],
    ids=str,
)
def test_llvm_keeps_the_accesses_of_generated_functions(toolchain, configuration):
    choices, options = (
        seeded_choices("accesses"),
        GeneratorOptions((1, 4), ("atomics", "arithmetic"), ("native", "i128", "double")),
    )
    subjects = [Subject(GENERATORS["wide"].build(choices, options)) for _ in range(48)]
    trials = examine(toolchain, subjects, configuration, ["accesses"])
    assert [each.findings for each in trials if each.findings] == []
    assert any(each.tallies[TABLE, "checked"] for each in trials)


def test_a_finding_is_reduced_saved_and_exported(iseldiff, wrapped_llc, tmp_path):
    weaken = 'case "$*" in *-mtriple=aarch64*) sed s/acquire/monotonic/ | llc-22 "$@" ;; *) exec llc-22 "$@" ;; esac'
    llc = wrapped_llc(weaken)
    (tmp_path / "f.ll").write_text(f"define i32 @f(ptr %p) {{\n{ACQUIRE}\n%s = add i32 %r, 1\nret i32 %s\n}}")
    options = "--llvm", llc, "--out"
    assert (
        iseldiff("check", "f.ll", "--target=aarch64", "--checks=accesses", "--jobs=1", *options, "out").returncode == 1
    )
    [case] = (tmp_path / "out/cases").iterdir()
    assert "acquire load weakened" in case.read_text() and "add i32" not in case.read_text()
    assert iseldiff("export", case, *options, "exported").returncode == 0
    assert "load monotonic" in next((tmp_path / "exported").rglob("recorded.txt")).read_text()


def test_a_reproducer_does_not_mind_how_a_build_numbers_its_registers(iseldiff, tool, tmp_path):
    tool("llc-22", "--version")
    case = Path(__file__).parents[1] / "cases" / "miscompile-aarch64-b41e6a1320.ll"
    assert iseldiff("export", case, "--out", "exported").returncode == 0
    [script] = tmp_path.rglob("reproduce.sh")
    done = subprocess.run([script], env=os.environ | {"LLC": "llc-22"}, capture_output=True, text=True)
    assert done.returncode == 1 and "SAME CODE" in done.stdout
