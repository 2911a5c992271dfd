"""Float code from real LLVM runs and is judged right."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import OPERATION_GROUPS, GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.reading import read_functions
from iseldiff.model.ir.operations.constrained import unconstrained
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import INVALID, examine

TARGETS = ("x86_64", "aarch64")


def executed(toolchain, functions, configuration, rows=64):
    if obstacle := toolchain.runner.obstacle(functions[0], configuration):
        pytest.skip(obstacle)
    trials = examine(toolchain, [Subject(each, rows) for each in functions], configuration, {"execution"})
    assert [(print_module([each.function]), each.findings) for each in trials if each.findings] == []
    assert not any(INVALID in each.skipped for each in trials)
    return [each.function for each in trials if each.executed]


def using(op, types, count, *modes):
    choices, options = seeded_choices(op), GeneratorOptions((1, 1), (op, *modes), types)
    generated = (GENERATORS["wide"].build(choices, options) for _ in range(40 * count))
    found = (each for each in generated if any(own.op == op for own in unconstrained(each).instructions()))
    return [next(found) for _ in range(count)]


@pytest.mark.parametrize("target", TARGETS)
def test_each_operation_agrees_with_the_processor(toolchain, target):
    operations, types = (
        {*OPERATION_GROUPS["floating-point"]} - {"libm"},
        ("float", "double", "<4 x float>", "i64", "i1"),
    )
    functions = [each for op in sorted(operations) for each in using(op, types, 2, "fast-math")]
    ran = executed(toolchain, functions, Configuration(target), 32)
    assert operations <= {each.op for function in ran for each in function.instructions()}


def test_constrained_functions_are_valid_and_can_be_undone(toolchain):
    types = ("float", "double", "i32")
    functions = [
        each for op in ("fadd", "fcmp", "fptrunc", "lround", "ldexp") for each in using(op, types, 8, "constrained")
    ]
    strict = [each for each in functions if "strictfp" in each.attributes]
    assert len(executed(toolchain, strict, Configuration("aarch64"), 32)) == len(strict) > 8
    for each in strict:
        assert parse_function(print_module([each])).blocks[0].instructions == each.blocks[0].instructions
        assert "strictfp" not in print_module([unconstrained(each)])


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("option", ["-fmath-errno", "-ffast-math", "-ffp-model=strict"])
def test_what_clang_writes(toolchain, target, option):
    if not shutil.which("clang-22") and "CI" not in os.environ:
        pytest.skip("needs clang-22")
    source = Path(__file__).parents[1] / "samples" / "floats.c"
    clang = ["clang-22", f"--target={target}-linux-gnu", "-O2", option, "-c", "-emit-llvm", "-o", "-", source]
    functions = read_functions(subprocess.run(clang, capture_output=True, check=True).stdout, toolchain.build)
    assert len(executed(toolchain, functions, Configuration(target), 32)) == len(functions)
