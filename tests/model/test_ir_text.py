"""Parsing and printing a function leaves it the same to LLVM."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from iseldiff.model.ir.literals import in_new_spelling
from iseldiff.model.ir.parser import parse_function, parse_module
from iseldiff.model.ir.printer import print_module

SAMPLES = Path(__file__).parents[1] / "samples"
# What is dropped on purpose, and numbers that depend on the rest of the module.
UNIMPORTANT = re.compile(
    r", !(llvm\.loop|dbg) !\d+| (dso_local|internal|local_unnamed_addr|captures\([^)]*\))|(?<=!)\d+|\s*; preds.*"
)


def as_llvm_prints(text, name):
    groups = dict(re.findall(r"(?m)^attributes (#\d+) = \{ (.*) \}$", text))
    function = re.search(rf"(?ms)^define [^\n]*@{re.escape(name)}\(.*?^\}}", text)[0]
    function = re.sub(r"#\d+", lambda match: groups[match[0]], function)
    function = UNIMPORTANT.sub("", re.sub(r", (target_mem\d*|errnomem): none", "", function))
    return re.sub(r"%v?\d+", "%", re.sub(r"\{\n\w+:", "{", function))


def from_clang(*options):
    if not shutil.which("clang-22") and "CI" not in os.environ:
        pytest.skip("needs clang-22")
    clang = ["clang-22", *options, "-fno-discard-value-names", "-S", "-emit-llvm", "-o", "-", SAMPLES / "ordinary.c"]
    return subprocess.run(clang, capture_output=True, check=True).stdout


@pytest.mark.parametrize("options", [None, ["-O2"], ["-O0", "--target=aarch64-linux-gnu"]])
def test_a_reprint_is_the_same_to_llvm(toolchain, options):
    text = toolchain.build.normalize(from_clang(*options) if options else (SAMPLES / "front-ends.ll").read_bytes())
    functions = parse_module(text)
    assert len(functions) >= 5
    for function in functions:
        again = toolchain.build.normalize(print_module([function]).encode())
        assert as_llvm_prints(again, function.name) == as_llvm_prints(text, function.name)
        for variable in function.module.globals:
            line = re.compile(rf"(?m)^@{re.escape(variable.name)} = .*")
            assert line.search(again)[0] == line.search(text)[0]


def test_only_what_has_no_meaning_is_kept_as_text(toolchain):
    functions = parse_module(toolchain.build.normalize((SAMPLES / "front-ends.ll").read_bytes()))
    verbatim = {each.kind for function in functions for each in function.instructions() if each.op == "verbatim"}
    assert verbatim == {"landingpad", "resume", "indirectbr"}


@pytest.mark.parametrize(
    ("literal", "bits"),
    [
        ("f0x3EAAAAAB", 0x3EAAAAAB),
        ("0x3FD5555560000000", 0x3EAAAAAB),
        ("3.33333343e-01", 0x3EAAAAAB),
        ("-0x1.8p+1", 0xC0400000),
        ("+inf", 0x7F800000),
        ("+qnan", 0x7FC00000),
        ("-nan(0x1)", 0xFFC00001),
        ("+snan(0x2)", 0x7F800002),
    ],
)
def test_every_spelling_of_a_float_is_read(literal, bits):
    function = parse_function(f"define <2 x float> @f() {{\nret <2 x float> <float {literal}, float 1.0>\n}}")
    [[value]] = (each.operands for each in function.instructions())
    assert [each.bits for each in value.elements] == [bits, 0x3F800000]
    respelled = in_new_spelling(print_module([function]))
    assert f"<float f0x{bits:08X}, float f0x3F800000>" in respelled
    assert parse_function(respelled) == function


def test_byte_types_are_read():
    body = "  %v = load <2 x b64>, ptr %p, align 8\n  %r = bitcast b8 %a to i8\n  ret i8 %r\n"
    text = f"define i8 @f(b8 %a, ptr %p) {{\n{body}}}\n"
    assert print_module([parse_function(text)]) == text
