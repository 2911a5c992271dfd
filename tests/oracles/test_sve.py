import os
import shutil

import pytest
from tampering import Tampered

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.ir.abi import Layout, Place
from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.checks.base import THOROUGH_ROWS, Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import INVALID, examine
from iseldiff.oracles.execution.address_space import CODE
from iseldiff.oracles.execution.machines import MACHINES
from iseldiff.oracles.execution.machines.base import NOT_KNOWN_HERE
from iseldiff.oracles.execution.runner import Call, Executable, Runner
from iseldiff.oracles.execution.values import JUNK
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.toolchain import Toolchain

NEEDS_QEMU = pytest.mark.skipif(not shutil.which("qemu-aarch64") and "CI" not in os.environ, reason="needs qemu-user")
ADD = "define i32 @f(i32 %a, i32 %b) {\n%r = add i32 %a, %b\nret i32 %r\n}"


def trial_of(toolchain, text, rows=THOROUGH_ROWS // 8, **machine):
    subject = Subject(parse_function(text), rows)
    return examine(toolchain, [subject], Configuration("aarch64", **machine), ["crash", "execution"])[0]


def run(toolchain, words, vscales, on_spare=False):
    code = b"".join(each.to_bytes(4, "little") for each in (*words, 0xD65F03C0))
    calls = [
        Call(CODE, Layout((), (Place("integer", 0, 0, 64),)), [], list(JUNK), vscale=each, on_spare=on_spare)
        for each in vscales
    ]
    return toolchain.runner.run(Executable("aarch64", CODE, code, {}), calls)


@pytest.mark.parametrize("machine", [{"features": "+sve"}, {"features": "+cssc"}, {"cpu": "cortex-a53"}])
def test_code_runs_by_its_instructions_and_not_by_its_features(toolchain, machine):
    trial = trial_of(toolchain, ADD, **machine)
    assert trial.executed and not trial.findings and not trial.skipped


def test_an_instruction_that_the_emulator_lacks_is_a_skip(toolchain, monkeypatch):
    text = """declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define void @f(ptr %p, i64 %n) {\ncall void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %n, i1 false)\nret void\n}"""
    monkeypatch.setattr(toolchain.runner, "has_spare", lambda _: False)
    trial = trial_of(toolchain, text, features="+mops")
    assert not trial.executed and not trial.findings
    assert trial.skipped == ["not executed: an instruction that this CPU or the emulator lacks"]


def test_the_vector_length_changes_from_call_to_call(toolchain):
    *replies, off = run(toolchain, [0x0420E3E0], [1, 4, 2, 1, 0])  # cntb x0
    assert [each.results[0][0] for each in replies] == [16, 64, 32, 16]
    assert off.reason == NOT_KNOWN_HERE


@pytest.mark.parametrize(
    "words",
    [
        [0x05F82000, 0x9E660000],  # dup z0.d, z0.d[7]; fmov x0, d0
        [0x05F82100, 0x9E660000],  # the same from z8, whose lowest 64 bits a callee saves
        [0xD10043FF, 0xE58003EF, 0xF84107E0],  # sub sp, sp, #16; str p15, [sp]; ldr x0, [sp], #16
    ],
)
@pytest.mark.parametrize("on_spare", [False, pytest.param(True, marks=NEEDS_QEMU)])
def test_predicates_and_the_upper_bits_of_vectors_hold_junk(toolchain, words, on_spare):
    assert run(toolchain, words, [4], on_spare)[0].results == [list(JUNK)]


def test_an_instruction_that_the_emulator_runs_wrongly_is_a_skip(toolchain):
    text = "define i8 @f(ptr %p, i8 %a) {\n%r = atomicrmw max ptr %p, i8 %a monotonic, align 1\nret i8 %r\n}"
    trial = trial_of(toolchain, text, features="+lse")
    assert not trial.findings
    assert trial.skipped == ["not executed: an instruction that the emulator runs wrongly"]


SCALABLE = """define <vscale x 4 x i32> @f(<vscale x 4 x i32> %a, <vscale x 4 x i1> %on) RANGE {
%steps = call <vscale x 4 x i32> @llvm.stepvector.nxv4i32()
%low = and <vscale x 4 x i32> %steps, splat (i32 31)
%r = select <vscale x 4 x i1> %on, <vscale x 4 x i32> %a, <vscale x 4 x i32> %low
ret <vscale x 4 x i32> %r
}"""


@pytest.mark.parametrize(
    ("attribute", "mask", "vscale"),
    [("", 31, None), ("", 1, 1), ("", 3, 2), ("", 7, 4), ("vscale_range(1,2)", 7, None), ("vscale_range(8)", 15, 8)],
)
def test_a_fault_shows_at_the_least_length_that_has_it_and_its_witness_says_so(toolchain, attribute, mask, vscale):
    text, own = SCALABLE.replace("RANGE", attribute), Toolchain(Tampered(toolchain.build, ir=("i32 31", f"i32 {mask}")))
    trial = trial_of(own, text, features="+sve")
    witnesses = [Witness.from_evidence(each.evidence) for each in trial.findings]
    assert trial.executed
    assert [each.vscale for each in witnesses] == [vscale] * bool(vscale)
    for witness in witnesses:  # the fuzzer and the reducer try only one length
        again = Subject(trial.function, 1, witness)
        assert examine(own, [again], trial.configuration, ["execution"])[0].findings


def test_generated_functions_are_valid_and_most_are_executed(toolchain):
    choices = seeded_choices("sve")
    subjects = [Subject(GENERATORS["sve"].build(choices, GeneratorOptions((1, 4)))) for _ in range(64)]
    trials = examine(toolchain, subjects, Configuration("aarch64"), ["execution"])
    assert not any(INVALID in each.skipped for each in trials)
    assert sum(each.executed and each.subject.is_scalable for each in trials) > 25


SVE2 = """declare i64 @outside(i64)
define <vscale x 2 x i64> @f(ptr %p, <vscale x 2 x i64> %a, i64 %n) {
%b = load <vscale x 2 x i64>, ptr %p, align 8
%answer = call i64 @outside(i64 %n)
store i64 %answer, ptr %p, align 8
%r = mul <vscale x 2 x i64> %a, %b
ret <vscale x 2 x i64> %r
}"""


@NEEDS_QEMU
def test_what_unicorn_lacks_runs_in_qemu(toolchain):
    clean = trial_of(toolchain, SVE2, features="+sve2")
    assert clean.executed and not clean.findings and not clean.skipped
    faulty = Toolchain(Tampered(toolchain.build, ir=("%a, %b", "%a, %a")))
    assert trial_of(faulty, SVE2, features="+sve2").findings


@NEEDS_QEMU
def test_qemu_outlives_the_faults_of_the_code(toolchain):
    # str x0, [x0]; udf #0; brk #1; b .
    faults = {0xF9000000: "SIGSEGV", 0: NOT_KNOWN_HERE, 0xD4200020: "SIGTRAP", 0x14000000: "endless loop"}
    for word, reason in faults.items():
        assert run(toolchain, [word], [1], on_spare=True)[0].reason == reason
    assert run(toolchain, [0x0420E3E0], [2], on_spare=True)[0].results[0][0] == 32


def test_an_emulator_that_fails_a_probe_is_not_used(toolchain, monkeypatch):
    machine = MACHINES["aarch64"]
    wrong = machine.spare.probes[0]._replace(result=17)
    monkeypatch.setitem(MACHINES, "aarch64", machine._replace(spare=machine.spare._replace(probes=[wrong])))
    assert not Runner().has_spare("aarch64")
