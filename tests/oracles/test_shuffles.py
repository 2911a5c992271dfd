import platform
import random
import shlex
import shutil
from collections import Counter

import pytest

from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.shuffles import draw_operands, shuffle_function, sweep, writable_forms
from iseldiff.fuzz.triage.replay import replay
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.shuffles.instructions import decode
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.checks.shuffles.outcomes import AGREES, LOOKUPS, RAN, SELECTED_CODE, TABLE
from iseldiff.oracles.checks.summaries import grouped
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution.shuffles import run_shuffles
from iseldiff.oracles.llvm.builds import open_build
from iseldiff.oracles.toolchain import Toolchain

X86 = Configuration("x86_64")
on_x86 = pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="needs an x86-64 host")

NOISY = """
define <4 x float> @f(<4 x float> %a, <4 x float> %b, <4 x float> %c) {
  %sum = fadd <4 x float> %a, %c
  %mixed = shufflevector <4 x float> %sum, <4 x float> %b, <4 x i32> <i32 1, i32 0, i32 6, i32 7>
  %product = fmul <4 x float> %mixed, %c
  ret <4 x float> %product
}
"""
LOOKUP = """
define <8 x i16> @f(<8 x i16> %a, <8 x i16> %b) {
  %r = shufflevector <8 x i16> %b, <8 x i16> %a, <8 x i32> <i32 9, i32 1, i32 poison, i32 8, i32 4, i32 7, i32 2, i32 9>
  ret <8 x i16> %r
}
"""


def seeded(seed):
    generator = random.Random(seed)
    return Choices(iter(lambda: generator.randrange(256), None))


def trials_of(toolchain, functions, configuration=X86):
    return examine(toolchain, list(map(Subject, functions)), configuration, ["shuffles"])


def outcomes(trials):
    return grouped(sum((trial.tallies for trial in trials), Counter()), TABLE)


@pytest.fixture
def faulty_llc(tmp_path):
    """An llc whose assembly and dumps pass through a sed script."""
    if not (llc := shutil.which("llc-22")):
        pytest.skip("needs llc-22")

    def make(script):
        path, sed = tmp_path / "llc", f"sed -E {shlex.quote(script)}"
        path.write_text(
            f'#!/bin/sh\ncase "$*" in\n  *-filetype=asm*) {llc} "$@" | {sed};;\n'
            f'  *aarch64*) {{ {llc} "$@" 2>&1 >&3 | {sed} >&2; }} 3>&1;;\n  *) exec {llc} "$@";;\nesac\n'
        )
        path.chmod(0o755)
        return path

    return make


@on_x86
def test_the_model_does_what_the_cpu_does_in_every_form(toolchain):
    choices, shuffles = seeded(1), []
    for form in writable_forms():
        for value in (0, 8, 17, 32, choices.below(256), choices.below(256)):
            shuffle = draw_operands(choices, form)
            if shuffle.immediates and not form.is_bit_field:
                shuffle = shuffle._replace(immediates=(value,))
            assert decode(shuffle.assembly("(%rdi)"), {}).comment() == shuffle.comment()
            shuffles.append(shuffle)
    for shuffle, runs in run_shuffles(toolchain.compiler, toolchain.runner, shuffles).items():
        if isinstance(runs, str):
            assert runs.endswith("cannot run here")
            continue
        for before, result in runs:
            assert shuffle.comment().first_false_lane(before, result, shuffle.form.masked_bytes) is None, shuffle


@on_x86
def test_llvm_comments_on_every_form_as_predicted(toolchain):
    choices = seeded(2)
    trials = trials_of(toolchain, [sweep(draw_operands(choices, form), (0, 11, 16)) for form in writable_forms()])
    assert [finding.summary for trial in trials for finding in trial.findings] == []


@on_x86
def test_a_sweep_finds_that_llvm_is_wrong_about_palignr_past_16_bytes(toolchain):
    [trial] = trials_of(toolchain, [sweep(decode("palignr $0, %xmm1, %xmm0", {}))])
    assert [(each.verdict, each.cause) for each in trial.findings] == [
        ("wrong-comment", "palignr: wrong lane, which is zero")
    ]
    assert list(outcomes([trial]).values()) == [{AGREES: 17, "wrong in LLVM": 239, RAN: 256}]


@pytest.mark.parametrize("features", ["", "+ssse3,+sse4a", "+avx2", "+avx512vl,+avx512bw,+avx512dq"])
def test_comments_in_selected_code_are_predicted(toolchain, features):
    choices = seeded(features)
    functions = [shuffle_function(choices, GeneratorOptions((1, 2))) for _ in range(60)]
    trials = trials_of(toolchain, functions, X86._replace(features=features))
    counts = outcomes(trials)[SELECTED_CODE]
    assert counts[AGREES] >= 40
    assert counts.keys() <= {AGREES, RAN}


def test_table_lookups_are_predicted(toolchain):
    choices = seeded(3)
    functions = [shuffle_function(choices, GeneratorOptions(target="aarch64")) for _ in range(150)]
    counts = outcomes(trials_of(toolchain, functions, Configuration("aarch64")))[LOOKUPS]
    assert counts[AGREES] == counts.total() >= 40


def test_the_mask_of_a_scalar_load_leaves_its_zero_lanes_alone(toolchain):
    function = parse_function(
        "define float @f(ptr %p, i1 %c, float %x) {\n  %l = load float, ptr %p\n"
        "  %r = select i1 %c, float %l, float %x\n  ret float %r\n}"
    )
    [trial] = trials_of(toolchain, [function], X86._replace(features="+avx512f"))
    assert not trial.findings
    assert outcomes([trial])[SELECTED_CODE][AGREES] == 1


def test_scalar_code_takes_no_second_compile(toolchain):
    before = toolchain.compiler.work
    trials_of(toolchain, [parse_function("define i32 @f(i32 %a) {\n  ret i32 %a\n}")])
    assert toolchain.compiler.work == before + 1


@on_x86
def test_a_planted_wrong_comment_is_caught_minimized_and_replayed(
    iseldiff, faulty_llc, toolchain, tmp_path, monkeypatch
):
    llc = faulty_llc(r"/shufps/s/\[1,0\]/[0,1]/")
    (tmp_path / "in.ll").write_text(NOISY)
    done = iseldiff("check", "in.ll", "--target", "x86_64", "--llvm", llc, "--jobs", 1, "--out", "out", "--json")
    [finding] = done.json["findings"]
    assert (done.returncode, finding["verdict"]) == (1, "wrong-comment")
    case = load_case(tmp_path / finding["path"])
    assert [each.op for each in parse_function(case.ir).instructions()] == ["shufflevector", "ret"]
    assert iseldiff("replay", finding["path"], "--llvm", llc, "--json").json["cases"][0]["status"] == "reproduces"
    assert f"CPU:   {case.evidence['contradiction']}" in iseldiff("explain", finding["path"], "--llvm", llc).stdout
    assert replay(toolchain, [case])[0][:3] == ("fixed", "", False)

    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    [elsewhere] = replay(Toolchain(open_build(str(llc))), [case])
    assert elsewhere[:2] == ("skipped", "shuffle not run: x86_64 runs only on an x86-64 host")


@on_x86
@pytest.mark.parametrize(
    ("script", "verdict", "cause"),
    [
        (r"s/\[1,0\]/[1,u]/", "mismatch", "another comment"),
        (r"s/\[1,0\],xmm1\[2,3\]/[1,0],xmm1[2]/", "mismatch", "another comment"),
        (r"s/# xmm0 = .*//", "mismatch", "no comment"),
        (r"s/xmm1\[2,3\]/xmm0[2,3]/", "wrong-comment", "wrong lane"),
        (r"s/# xmm0 =/# xmm1 =/", "wrong-comment", "wrong destination"),
        (r"s/# xmm0 =/# xmm0 {%k1} =/", "wrong-comment", "wrong mask"),
    ],
)
def test_only_an_execution_makes_a_comment_wrong(faulty_llc, script, verdict, cause):
    [trial] = trials_of(Toolchain(open_build(str(faulty_llc(script)))), [parse_function(NOISY)])
    assert [(each.verdict, each.cause) for each in trial.findings] == [(verdict, f"shufps: {cause}")]


@pytest.mark.parametrize(
    ("script", "ir", "target"), [(r"s/\[1,0\]/[1,u]/", NOISY, "x86_64"), ("s/qsub1/qsub2/", LOOKUP, "aarch64")]
)
def test_a_saved_mismatch_tells_a_changed_llvm_from_a_changed_model(toolchain, faulty_llc, script, ir, target):
    planted, function = Toolchain(open_build(str(faulty_llc(script)))), parse_function(ir)
    [faulty], [sound] = (trials_of(each, [function], Configuration(target)) for each in (planted, toolchain))
    [finding] = faulty.findings
    assert finding.verdict == "mismatch"
    assert CHECKS["shuffles"].llvm_is_unchanged(finding.evidence, faulty)
    assert not CHECKS["shuffles"].llvm_is_unchanged(finding.evidence, sound)
