"""What compilers write is executed where its meaning is certain, and only there."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from iseldiff.fuzz.reading import read_functions
from iseldiff.model.address_space import BUFFER_SIZE, BUFFERS
from iseldiff.model.batch_memory import BatchMemory, Contents
from iseldiff.model.bits import Bits
from iseldiff.model.ir.floats import encode
from iseldiff.model.ir.interpreter import interpret
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.ir.types import FLOAT
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution.machines.x86_64_host import lacked_feature

BUFFER = BUFFERS[0]
UNDEFINED, POISON = "undefined", "poison"
CONTEXT = """
@table = constant <{ i8, [2 x i16], [3 x i8] }> <{ i8 1, [2 x i16] [i16 2, i16 -3], [3 x i8] c"a\\\\\\00" }>
@local = internal constant [2 x i8] c"ab"
@variable = global i32 0
declare i64 @strlen(ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @bcmp(ptr, ptr, i64)
define i8 @first(ptr %p) {
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @apart(ptr noalias %p, ptr %q) {
  store i8 1, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = distinct !{!5}
!6 = distinct !{!6, !5}
!7 = !{!6}
"""
LOOKUP = "%q = getelementptr i8, ptr @table, i64 %n; %r = load i8, ptr %q"
OVERLAP = "%q = getelementptr i8, ptr %p, i64 %n; store i16 7, ptr %q, align 1, {}; %r = load i8, ptr %p, {}"
COPY = "%q = getelementptr i8, ptr %p, i64 %n; call void @llvm.{}(ptr %q, ptr %p, i64 4, i1 0); %r = load i8, ptr %q"
TAIL = "%s = alloca i8; store i8 4, ptr %s; %r = {} call i8 @first(ptr %s)"
NEIGHBOURS = "%s = alloca i8; %t = alloca i8; %e = getelementptr i8, ptr %s, i64 {}; "
NEIGHBOURS += "%c = icmp eq ptr %e, %t; %r = zext i1 %c to i8"
AS_A_NUMBER = (
    "%s = alloca i64, align 16; %e = getelementptr i8, ptr %s, i64 %n; %a = ptrtoint ptr %e to i64; "
    "%b = ptrtoint ptr %s to i64; %w = {}; %r = trunc i64 %w to i8"
)
COMPARE = "%o = call i32 @{}(ptr @table, ptr %p, i64 2); %c = icmp {} i32 %o, 0; %r = zext i1 %c to i8"
FILL = "%s = alloca [8 x i8]; call void @llvm.memset(ptr %s, i8 9, i64 %n, i1 0); %r = load i8, ptr %s"


@pytest.fixture
def function(toolchain):
    def read(body, result="i8", parameters="ptr %p, i64 %n"):
        lines = body.replace("; ", "\n")
        text = f"{CONTEXT}define {result} @f({parameters}) {{\n{lines}\nret {result} %r\n}}"
        return read_functions(text.encode(), toolchain.build)[-1]

    return read


def outcome(function, *arguments):
    memory = BatchMemory([Contents([bytes([5]) * BUFFER_SIZE] * 16)])
    lanes = [[Lane(Bits(each.value.type.bits, value))] for each, value in zip(function.parameters, arguments)]
    undefined, [result], *_ = interpret(function, lanes, memory)
    return UNDEFINED if undefined.at(0) else POISON if result.poison.at(0) else result.bits.at(0)


@pytest.mark.parametrize(
    ("body", "results"),
    [
        (LOOKUP, {0: 1, 1: 2, 3: 253, 5: ord("a"), 6: ord("\\"), 7: 0, 8: UNDEFINED}),
        ("%r = load i8, ptr getelementptr inbounds (i8, ptr @table, i64 4)", {0: 255}),
        ("%c = icmp ne i64 %n, 1; call void @llvm.assume(i1 %c); %r = trunc i64 %n to i8", {1: UNDEFINED, 2: 2}),
        (OVERLAP.format("!tbaa !3", "!tbaa !4"), {0: UNDEFINED, 1: 5}),
        (OVERLAP.format("!tbaa !3", "!tbaa !3"), {0: 7, 1: 5}),
        (OVERLAP.format("!alias.scope !7", "!noalias !7"), {0: UNDEFINED, 1: 5}),
        (COPY.format("memcpy"), {0: 5, 3: UNDEFINED, 4: 5, BUFFER_SIZE - 3: UNDEFINED}),
        (COPY.format("memmove"), {3: 5}),
        (FILL, {0: POISON, 8: 9, 9: UNDEFINED}),
        (FILL.replace("%r =", "call void @llvm.lifetime.end(ptr %s); %r ="), {8: UNDEFINED}),
        (FILL + "; call void @llvm.lifetime.start(ptr %s)", {8: UNDEFINED}),
        ("store ptr @variable, ptr %p; %r = load i8, ptr %p", {0: POISON}),
        ("%r = load i8, ptr @variable", {0: 0}),
        ("store i8 1, ptr @table; %r = add i8 0, 0", {0: UNDEFINED}),
        ("%r = load i8, ptr @table, align 8", {0: UNDEFINED}),
        ("%s = alloca i8, i64 %n; store i8 3, ptr %s; %r = load i8, ptr %s", {0: UNDEFINED, 1: 3, 2**40: UNDEFINED}),
        (
            "%s = alloca [1048576 x i8]; %q = getelementptr i8, ptr %s, i64 %n; "
            "store i8 3, ptr %q; %r = load i8, ptr %q",
            {2**20 - 1: 3, 2**20: UNDEFINED},
        ),
        (COMPARE.format("memcmp", "slt"), {0: 1}),
        (COMPARE.format("bcmp", "ne"), {0: 1}),
        (COMPARE.format("bcmp", "slt"), {0: POISON}),
        (TAIL.format("tail"), {0: UNDEFINED}),
        (TAIL.format(""), {0: 4}),
        ("%r = call fastcc i8 @first(ptr %p)", {0: UNDEFINED}),
        ("%r = call signext i8 @first(ptr %p)", {0: UNDEFINED}),
        ("%q = getelementptr i8, ptr %p, i64 %n; %r = call i8 @apart(ptr %p, ptr %q)", {0: UNDEFINED, 1: 5}),
        ("%q = getelementptr i8, ptr %p, i64 %n; %r = load i8, ptr %q", {1: 5, BUFFERS[1] - BUFFER: UNDEFINED}),
        ("%l = call i64 @strlen(ptr getelementptr (i8, ptr @table, i64 5)); %r = trunc i64 %l to i8", {0: 2}),
    ],
)
def test_meanings(function, body, results):
    read = function(body)
    assert {n: outcome(read, BUFFER, n) for n in results} == results


@pytest.mark.parametrize(
    ("body", "result"),
    [
        ("%q = getelementptr i8, ptr @table, i64 %n; %r = ptrtoint ptr %q to i8", POISON),
        ("%s = alloca i8; %c = icmp ult ptr %s, %p; %r = zext i1 %c to i8", POISON),
        ("%s = alloca i8; %c = icmp eq ptr %s, %p; %r = zext i1 %c to i8", 0),
        (NEIGHBOURS.format(0), 0),
        (NEIGHBOURS.format(1), POISON),
        (AS_A_NUMBER.format("and i64 %a, 15"), 2),
        (AS_A_NUMBER.format("and i64 %a, 31"), POISON),
        (AS_A_NUMBER.format("sub i64 %a, %b"), 2),
        (AS_A_NUMBER.format("mul i64 %a, 3"), POISON),
        (
            "%s = alloca i64; store ptr %s, ptr %s; store i32 0, ptr %s; "
            "%h = getelementptr i8, ptr %s, i64 4; %r = load i8, ptr %h",
            POISON,
        ),
    ],
)
def test_what_depends_on_where_an_object_lies_is_poison(function, body, result):
    assert outcome(function(body), BUFFER, 2) == result


def test_fusing_is_left_open_only_where_it_matters(function):
    parameters, near_one = "float %a, float %b, float %c", 1 + 2**-12
    fused, either = (
        function(f"%r = call float @llvm.{name}({parameters})", "float", parameters) for name in ("fma", "fmuladd")
    )
    delicate = [encode(each, FLOAT) for each in (near_one, near_one, -1)]
    assert (outcome(fused, *delicate), outcome(either, *delicate)) == (encode(2**-11 + 2**-24, FLOAT), POISON)
    assert outcome(either, *(encode(each, FLOAT) for each in (2, 3, 4))) == encode(10, FLOAT)


@pytest.mark.parametrize(
    "configuration",
    [
        Configuration("aarch64"),
        Configuration("aarch64", code_model="large", reloc="static"),
        Configuration("x86_64"),
        Configuration("x86_64", reloc="static"),
        Configuration("x86_64", code_model="large"),
        Configuration("x86_64", code_model="large", reloc="static"),
    ],
    ids=str,
)
def test_tables_and_library_calls_link_and_agree(toolchain, function, configuration):
    moved = (
        "%q = getelementptr i8, ptr %p, i64 {}; call void @llvm.memmove(ptr %q, ptr %p, i64 %n, i1 0); %r = add i8 0, 0"
    )
    functions = [function(each) for each in (LOOKUP, FILL, moved.format(3), moved.format(-3))]
    for type_ in ("float", "double"):
        three = f"{type_} %a, {type_} %b, {type_} %c"
        functions.append(function(f"%r = call {type_} @llvm.fma({three})", type_, three))
        for name in ("floor", "ceil", "trunc", "rint", "round"):
            functions.append(function(f"%r = call {type_} @llvm.{name}({type_} %a)", type_, three))
    lacked = lacked_feature(re.findall(r"\+([\w.]+)", configuration.features)) * (configuration.target == "x86_64")
    if obstacle := toolchain.runner.obstacle(functions[0], configuration) or lacked:
        pytest.skip(obstacle)
    trials = examine(toolchain, [Subject(each, 64) for each in functions], configuration, {"crash", "execution"})
    assert [(each.executed, each.skipped, each.findings) for each in trials] == [(True, [], [])] * len(functions)


@pytest.mark.parametrize(("target", "debug"), [("x86_64", "-g"), ("aarch64", "-g0")])
def test_c_functions(toolchain, target, debug):
    if not shutil.which("clang-22") and "CI" not in os.environ:
        pytest.skip("needs clang-22")
    source = Path(__file__).parents[1] / "samples" / "ordinary.c"
    clang = ["clang-22", f"--target={target}-linux-gnu", "-O2", debug, "-c", "-emit-llvm", "-o", "-", source]
    functions = read_functions(subprocess.run(clang, capture_output=True, check=True).stdout, toolchain.build)
    if obstacle := toolchain.runner.obstacle(functions[0], Configuration(target)):
        pytest.skip(obstacle)
    subjects = [Subject(each, 64) for each in functions]
    trials = examine(toolchain, subjects, Configuration(target), {"crash", "verifier", "execution", "zext"})
    assert not [finding for trial in trials for finding in trial.findings]
    assert sum(trial.executed for trial in trials) >= 0.85 * len(trials)
