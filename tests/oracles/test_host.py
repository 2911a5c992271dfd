"""On x86-64, the instructions in the code decide whether it runs."""

import pytest

from iseldiff.fuzz.reading import parse_normalized
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution.machines import x86_64_host as host
from iseldiff.oracles.llvm.own import Host

pytestmark = pytest.mark.skipif(not host.is_the_host(), reason="needs an x86-64 host")

ADD = "define i32 @f(i32 %a, i32 %b) {\n  %r = add i32 %a, %b\n  ret i32 %r\n}"
CTLZ = "define i32 @f(i32 %a) {\n  %r = call i32 @llvm.ctlz.i32(i32 %a, i1 false)\n  ret i32 %r\n}"
MULTIPLY = "define <2 x i64> @f(<2 x i64> %a, <2 x i64> %b) {\n  %r = mul <2 x i64> %a, %b\n  ret <2 x i64> %r\n}"
UNALIGNED = """define <4 x float> @f(ptr %p, <4 x float> %x) {
  %v = load <4 x float>, ptr %p, align 4
  %r = fadd <4 x float> %v, %x
  ret <4 x float> %r
}"""


@pytest.fixture
def plain_host(monkeypatch):
    """As if this machine had nothing beyond SSE2."""
    monkeypatch.setattr(host, "host_cpu", lambda: Host("x86-64", {}))
    host._lack_of.cache_clear()
    yield
    host._lack_of.cache_clear()


def outcome(toolchain, text, **machine):
    [function] = parse_normalized(toolchain.build.normalize(text.encode()))
    [trial] = examine(toolchain, [Subject(function)], Configuration("x86_64", **machine), {"crash", "execution"})
    assert not trial.findings
    return "executed" if trial.executed else trial.skipped[0].removeprefix("not executed: ")


@pytest.mark.parametrize(
    ("text", "machine", "expected"),
    [
        (ADD, {"features": "+avx512f"}, "executed"),
        (ADD, {"cpu": "skylake-avx512"}, "executed"),
        (ADD.replace("add", "sub"), {"features": "+ndd"}, "an instruction that is too new for the disassembler"),
        (CTLZ, {}, "executed"),
        (CTLZ, {"cpu": "haswell"}, "lzcnt cannot run here"),
        (MULTIPLY, {"cpu": "skylake-avx512"}, "avx512vl cannot run here"),
    ],
)
def test_instructions_decide(toolchain, plain_host, text, machine, expected):
    assert outcome(toolchain, text, **machine) == expected


def test_unaligned_sse_operands_give_no_finding(toolchain):
    assert outcome(toolchain, UNALIGNED, features="+sse-unaligned-mem") == "sse-unaligned-mem cannot run here"
