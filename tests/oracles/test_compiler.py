import os
import shutil
import sys

import psutil
import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.checks.crash import VERIFY
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import PROBE, open_build
from iseldiff.oracles.llvm.compiler import SELECTED, Compiled, Compiler
from iseldiff.oracles.llvm.failures import HANG, Crash, Refusal

X86 = Configuration("x86_64")
FINE = parse_function("define i32 @f(i32 %a) {\n%r = mul i32 %a, %a\nret i32 %r\n}")
CRASHES = parse_function(
    "define i192 @f(i192 %a) {\n%r = call i192 @llvm.fshl.i192(i192 %a, i192 %a, i192 %a)\nret i192 %r\n}"
)
VECTOR = parse_function("define <3 x i7> @f(<3 x i7> %a) {\n%r = udiv <3 x i7> %a, %a\nret <3 x i7> %r\n}")

needs_llc = pytest.mark.skipif(not shutil.which("llc-22") and "CI" not in os.environ, reason="needs llc-22")


def test_a_crash_is_traced_to_its_function(toolchain):
    results = toolchain.compiler.compile([FINE, CRASHES, FINE, FINE, CRASHES, FINE], X86)
    assert list(map(type, results)) == [Compiled, Crash, Compiled, Compiled, Crash, Compiled]
    assert results[1].cause.endswith("failed in DAGTypeLegalizer")
    assert "/" not in results[1].message.partition(":")[0]
    assert "IMUL32rr" in [each.opcode for each in results[5].mir.instructions()]


def test_a_function_that_takes_too_long_is_a_hang_and_is_found_at_the_second_wait(toolchain, monkeypatch):
    wide = "<128 x i2048>"
    slow = parse_function(f"define {wide} @f({wide} %a, {wide} %b) {{\n%r = mul {wide} %a, %b\nret {wide} %r\n}}")
    compiler, emit, replies = Compiler(toolchain.build), toolchain.build.emit, []
    monkeypatch.setattr(toolchain.build, "emit", lambda *request: replies.append(emit(*request)) or replies[-1])
    compiler.patience = 0.1
    results = compiler.compile([*[FINE] * 3, slow, *[FINE] * 60], X86)
    assert results.pop(3).cause == HANG
    assert set(map(type, results)) == {Compiled}
    assert sum(each.status is not None for each in replies) == 2


def test_it_records_which_selector_really_ran(toolchain):
    selected, declined = toolchain.compiler.compile([FINE, VECTOR], X86._replace(selector="global"))
    assert (selected.fell_back, declined) == (False, Refusal("GlobalISel declined"))
    results = toolchain.compiler.compile([FINE, VECTOR], X86._replace(selector="fast", opt=0))
    assert [each.fell_back for each in results] == [False, True]


@pytest.mark.parametrize("wrong", [{"cpu": "pentium9"}, {"features": "+sve"}])
def test_a_wrong_cpu_or_feature_is_refused(toolchain, wrong):
    with pytest.raises(InputError, match="not a recognized"):
        toolchain.compiler.validate(X86._replace(**wrong))


def test_a_selector_that_crashes_on_the_probe_is_not_refused():
    compiler = Compiler(open_build("llvmlite==0.43.0"))
    configuration = X86._replace(selector="global", features="+avx512f,+avx512bw,+avx512dq")
    compiler.validate(configuration)
    assert isinstance(compiler.compile([parse_function(PROBE)], configuration)[0], Crash)


@needs_llc
def test_an_llc_serves_as_well():
    build = open_build("llc-22")
    results = Compiler(build).compile([FINE, CRASHES, FINE], X86)
    assert (build.version[0], build.has_assertions) == (22, False)
    assert list(map(type, results)) == [Compiled, Crash, Compiled]


@needs_llc
def test_a_path_into_this_folder_is_not_looked_up_elsewhere(tmp_path, monkeypatch):
    (tmp_path / "llc-19").symlink_to(shutil.which("llc-22"))
    monkeypatch.chdir(tmp_path)
    assert open_build("./llc-19").version[0] == 22


def test_a_python_serves_as_well():
    build = open_build(sys.executable)
    assert (build.version[0], build.has_assertions) == (22, True)


@pytest.mark.parametrize(
    ("spec", "message"), [("no-such-llc", "no such program"), ("true", "neither a Python nor an llc")]
)
def test_a_wrong_llvm_is_named(spec, message):
    with pytest.raises(InputError, match=message):
        open_build(spec)


def generated(count):
    choices = seeded_choices("switching")
    return [GENERATORS["core"].build(choices, GeneratorOptions()) for _ in range(count)]


@pytest.mark.parametrize("spec", ["", "llvmlite==0.43.0", "llvmlite==0.44.0"])
def test_what_was_compiled_before_leaves_no_trace(spec):
    """Every order of selectors, with the verifier on and off, against a new process for each."""
    functions, long_lived, fresh = generated(6), Compiler(open_build(spec)), Compiler(open_build(spec))
    for step, selector in enumerate(("dag", "fast", "global", "dag", "global", "fast", "dag")):
        for opt in (0, 2):
            configuration, options = Configuration("aarch64", selector, opt), [VERIFY] * (step % 2)
            fresh.build.emit(PROBE, X86, ["-print-before=finalize-isel"], 10)  # which cannot be taken back
            ours, theirs = (each.compile(functions, configuration, options) for each in (long_lived, fresh))
            assert ours == theirs


def test_the_verifier_can_be_switched_off_again(toolchain):
    def passes(*options):
        return toolchain.build.emit(PROBE, X86, ["-debug-pass=Structure", *options], 10).log

    assert ["Verify generated machine code" in each for each in (passes(), passes(VERIFY), passes())] == [0, 1, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="the library is read as ELF")
def test_a_buffered_log_is_the_same_and_takes_few_writes(toolchain):
    text = print_module(each._replace(name=f"f{index}") for index, each in enumerate(generated(20)))
    toolchain.build.emit(text, X86, [SELECTED], 10)
    [worker] = psutil.Process(toolchain.build._processes[0].worker._session.process.pid).children()
    logs, writes = [], []
    for buffered in (True, False):
        before = worker.io_counters().write_count
        logs.append(toolchain.build.emit(text, X86, [SELECTED], 10, buffered=buffered).log)
        writes.append(worker.io_counters().write_count - before)
    assert logs[0] == logs[1] and 50 * writes[0] < writes[1]


def test_a_crash_empties_the_buffer_so_that_one_attempt_finds_it(toolchain):
    before = toolchain.compiler.work
    results = toolchain.compiler.compile([*[FINE] * 20, CRASHES, *[FINE] * 11], X86)
    assert [index for index, each in enumerate(results) if isinstance(each, Crash)] == [20]
    assert toolchain.compiler.work - before == 2 * 32


@pytest.mark.parametrize(
    "other", [*(Configuration(each) for each in TARGETS), Configuration("aarch64", cpu="exynos-m3")]
)
def test_another_target_leaves_no_limit_on_jump_tables_behind(other):
    cases = " ".join(f"i32 {case}, label %b{case}" for case in range(30))
    blocks = "".join(f"b{case}:\n%v{case} = mul i32 %a, {case + 70}\nret i32 %v{case}\n" for case in range(30))
    switch = parse_function(f"define i32 @f(i32 %a) {{\nswitch i32 %a, label %b0 [{cases}]\n{blocks}}}")
    compiler = Compiler(open_build())
    before = compiler.compile([switch], X86)
    compiler.validate(other)
    assert compiler.compile([switch], X86) == before


def test_a_lone_crash_amid_sound_functions_has_its_whole_message(toolchain):
    """It is first met with a buffered log, and that attempt is not counted."""
    compiler = Compiler(toolchain.build)
    [unbuffered] = compiler.compile([CRASHES], X86)
    compiler.compile([FINE] * 20, X86)
    assert compiler.compile([CRASHES], X86) == [unbuffered] and compiler.work == 22


def test_small_modules_that_alternate_between_options_get_a_process_for_each():
    build, processes = open_build(""), set()
    for turn in range(20):
        asked, other = ("finalize-isel", "greedy")[:: 1 if turn % 2 else -1]
        log = build.emit(PROBE, X86, [f"-print-after={asked}"], 10).log
        assert f"({asked})" in log and f"({other})" not in log
        if turn >= 12:
            processes.update(psutil.Process(build._processes[0].worker._session.process.pid).children())
    assert len(processes) == 2
