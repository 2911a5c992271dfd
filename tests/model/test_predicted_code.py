"""The model emits only correct code, also where LLVM's is different: `llc` finishes its MIR, and that code is run."""

import re
import subprocess
from contextlib import suppress

import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions, vary
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.model.mir.printer import print_machine_function
from iseldiff.model.selection import MODELLED_TARGETS, Declined, Options, predict
from iseldiff.model.selection.legalize import vectors
from iseldiff.oracles.checks.base import Subject, Trial
from iseldiff.oracles.checks.execution import Execution
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.compiler import Compiled

BITS = {"float": 32, "double": 64}


def pool_entry(mir, index, text):
    """With its type, which only its user tells. A splat may as well be too long."""
    if lane := re.match(r"(?:splat \(|<|\[)(\w+)", text):
        count = 256 // (BITS.get(lane[1]) or int(lane[1][1:])) if text[0] == "s" else text.count(",") + 1
        return f"[{count} x {lane[1]}] {text}" if text[0] == "[" else f"<{count} x {lane[1]}> {text}"
    uses = (each.memory for each in mir.instructions() if any(str(o).endswith(f"const.{index}") for o in each.operands))
    is_single = "(s32)" in "".join(uses)
    return f"{('i64', 'i32')[is_single] if re.fullmatch(r'-?[0-9]+', text) else ('double', 'float')[is_single]} {text}"


def mir_file(function, mir, target):
    pool = [
        f"{{id: {at}, value: '{pool_entry(mir, at, each)}', alignment: 32}}" for at, each in enumerate(mir.constants)
    ]
    slots = {"%stack": [], "%fixed-stack": []}
    for name, size, align, offset in mir.frame:
        place = "" if offset is None else f", offset: {offset - 8 * (target == 'x86_64')}"
        slots[name.split(".")[0]].append(f"{{id: {name.split('.')[1]}, size: {size}, alignment: {align}{place}}}")
    head = f"""tracksRegLiveness: true
frameInfo: {{adjustsStack: true, hasCalls: true}}
constants: [{", ".join(pool)}]
stack: [{", ".join(slots["%stack"])}]
fixedStack: [{", ".join(slots["%fixed-stack"])}]
body: |"""
    code = re.sub(r" :: .*", "", print_machine_function(mir)).replace("body: |", head)
    return "--- |\n" + re.sub(r"(?m)^", "  ", print_module([function])) + "\n...\n" + code


def run_prediction(toolchain, function, target, features=""):
    """Gives the trial. Raises `Declined` for what the model, or a MIR file as it is written here, cannot hold."""
    configuration = Configuration(target, features=features)
    mir = predict(function, target, Options(features=features)).mir
    if mir.jump_tables or function.module.globals or any(each.blocks for each in function.module.functions):
        raise Declined("more than one function's code")
    command = ["llc-22", "-x=mir", "-start-after=finalize-isel", "-verify-machineinstrs", "-filetype=obj", "-O2"]
    command += [f"-mtriple={configuration.triple}", f"-mattr={features}", "-relocation-model=pic"]
    done = subprocess.run(command, input=mir_file(function, mir, target).encode(), capture_output=True, check=False)
    assert not done.returncode, done.stderr.decode()
    trial = Trial(
        Subject(function, 32).under(configuration, toolchain), configuration, Compiled(function.name, done.stdout, "")
    )
    Execution().apply(toolchain, [trial])
    return trial


@pytest.mark.parametrize("target", MODELLED_TARGETS)
def test_what_is_predicted_for_vectors_runs_correctly(toolchain, tool, target):
    tool("llc-22", "--version")
    choices, executed = seeded_choices("predicted code"), 0
    for _ in range(60):
        function = GENERATORS["wide"].build(
            choices, vary(GeneratorOptions((2, 6), types=("native", "vector", "vector")), choices)
        )
        with suppress(Declined):
            trial = run_prediction(toolchain, function, target)
            assert not trial.findings, print_module([function])
            executed += trial.executed
    assert executed > 25


def test_junk_above_a_promoted_lane_is_caught(toolchain, tool, monkeypatch):
    tool("llc-22", "--version")
    body = "%x = add <4 x i8> %a, %a\n%y = lshr <4 x i8> %x, splat (i8 3)\n%z = bitcast <4 x i8> %y to i32\nret i32 %z"
    function = parse_function(f"define i32 @f(i32 %n) {{\n%a = bitcast i32 %n to <4 x i8>\n{body}\n}}")
    assert not run_prediction(toolchain, function, "aarch64").findings
    monkeypatch.delitem(vectors._EXTENSIONS, "vlshr")
    assert run_prediction(toolchain, function, "aarch64").findings


@pytest.mark.parametrize("target", MODELLED_TARGETS)
@pytest.mark.parametrize(
    "body",
    [
        "%r = call i128 @llvm.sadd.sat.i128(i128 %a, i128 %b)",  # on x86-64 the flags are saved and restored
        """%s = ashr i128 %b, 60
        %p = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %a, i128 %s)
        %v = extractvalue { i128, i1 } %p, 0
        %o = extractvalue { i128, i1 } %p, 1
        %r = select i1 %o, i128 %b, i128 %v""",
    ],
    ids=["sum", "product"],
)
def test_what_is_predicted_for_a_signed_overflow_of_i128_runs_correctly(toolchain, tool, target, body):
    tool("llc-22", "--version")
    trial = run_prediction(
        toolchain, parse_function(f"define i128 @f(i128 %a, i128 %b) {{\n{body}\nret i128 %r\n}}"), target
    )
    assert trial.executed
    assert not trial.findings


@pytest.mark.parametrize("target", MODELLED_TARGETS)
def test_promoted_lanes_saturate_in_each_of_several_registers(toolchain, tool, target):
    tool("llc-22", "--version")
    body = """%x = bitcast i32 %a to <32 x i1>
    %y = bitcast i32 %b to <32 x i1>
    %s = call <32 x i1> @llvm.ssub.sat.v32i1(<32 x i1> %x, <32 x i1> %y)
    %r = bitcast <32 x i1> %s to i32"""
    trial = run_prediction(
        toolchain, parse_function(f"define i32 @f(i32 %a, i32 %b) {{\n{body}\nret i32 %r\n}}"), target
    )
    assert trial.executed
    assert not trial.findings
