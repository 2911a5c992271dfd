import os
import shutil
import sys

import pytest

from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import PROBE, open_build
from iseldiff.oracles.llvm.compiler import Compiled, Compiler
from iseldiff.oracles.llvm.failures import HANG, Crash, Refusal

X86 = Configuration("x86_64")
FINE = parse_function("define i32 @f(i32 %a) {\n%r = mul i32 %a, %a\nret i32 %r\n}")
CRASHES = parse_function(
    "define i192 @f(i192 %a) {\n%r = call i192 @llvm.fshl.i192(i192 %a, i192 %a, i192 %a)\nret i192 %r\n}"
)
VECTOR = parse_function("define <3 x i7> @f(<3 x i7> %a) {\n%r = udiv <3 x i7> %a, %a\nret <3 x i7> %r\n}")

needs_llc = pytest.mark.skipif(not shutil.which("llc-22") and "CI" not in os.environ, reason="needs llc-22")


def test_a_crash_is_traced_to_its_function(bench):
    results = bench.compiler.compile([FINE, CRASHES, FINE, FINE, CRASHES, FINE], X86)
    assert list(map(type, results)) == [Compiled, Crash, Compiled, Compiled, Crash, Compiled]
    assert results[1].cause.endswith("failed in DAGTypeLegalizer")
    assert "/" not in results[1].message.partition(":")[0]
    assert "IMUL32rr" in [each.opcode for each in results[5].mir.instructions()]


def test_a_function_that_takes_too_long_is_a_hang(bench):
    slow = parse_function(
        "define <64 x i512> @f(<64 x i512> %a, <64 x i512> %b) {\n%r = mul <64 x i512> %a, %b\nret <64 x i512> %r\n}"
    )
    compiler = Compiler(bench.build)
    compiler.patience = 0.03
    first, hung, last = compiler.compile([FINE, slow, FINE], X86)
    assert (type(first), hung.cause, type(last)) == (Compiled, HANG, Compiled)


def test_it_records_which_selector_really_ran(bench):
    selected, declined = bench.compiler.compile([FINE, VECTOR], X86._replace(selector="global"))
    assert (selected.fell_back, declined) == (False, Refusal("GlobalISel declined"))
    results = bench.compiler.compile([FINE, VECTOR], X86._replace(selector="fast", opt=0))
    assert [each.fell_back for each in results] == [False, True]


@pytest.mark.parametrize("wrong", [{"cpu": "pentium9"}, {"features": "+sve"}])
def test_a_wrong_cpu_or_feature_is_refused(bench, wrong):
    with pytest.raises(InputError, match="not a recognized"):
        bench.compiler.validate(X86._replace(**wrong))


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


def test_a_python_serves_as_well():
    build = open_build(sys.executable)
    assert (build.version[0], build.has_assertions) == (22, True)


@pytest.mark.parametrize(
    ("spec", "message"), [("no-such-llc", "no such program"), ("true", "neither a Python nor an llc")]
)
def test_a_wrong_llvm_is_named(spec, message):
    with pytest.raises(InputError, match=message):
        open_build(spec)
