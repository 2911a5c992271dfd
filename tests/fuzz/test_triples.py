"""Targets that are known by their triple alone."""

import pytest

from iseldiff import InputError, check
from iseldiff.fuzz.batches.generated import GeneratedBatch
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import from_options, load_profile

# LLVM 22 cannot select this on RISC-V with +v.
COMPARISON = """; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+v < %s
define <4 x i8> @f(<4 x i1> %a, <4 x i1> %b, <4 x i8> %c) {
  %r = call <4 x i8> @llvm.scmp(<4 x i1> %a, <4 x i1> %b)
  %s = add <4 x i8> %r, %c
  ret <4 x i8> %s
}
"""


def test_a_crash_is_reduced_saved_replayed_and_exported(iseldiff, tmp_path):
    (tmp_path / "in.ll").write_text(COMPARISON)
    [finding] = iseldiff("check", "in.ll", "--json", "--jobs", 1).json["findings"]
    saved = (tmp_path / finding["path"]).read_text()
    assert "-mtriple=riscv64-linux-gnu" in saved and " = add " not in saved
    assert "reproduces" in iseldiff("replay", finding["path"]).stdout
    assert iseldiff("export", finding["path"]).returncode == 0
    assert "-mtriple=riscv64-linux-gnu" in next(tmp_path.glob("crash-*/test.ll")).read_text()
    (tmp_path / "bad.ll").write_text(saved.replace("target: riscv64", "target: ../riscv64"))
    assert "no such configuration" in iseldiff("replay", "bad.ll").stderr


def test_what_a_back_end_says_it_lacks_is_no_crash():
    text = "define ptr @f() {\n  %r = call ptr @llvm.returnaddress(i32 0)\n  ret ptr %r\n}"
    result = check(text, target="wasm32")
    assert not result.findings and "not compiled: LLVM does not support it" in result.skipped


@pytest.mark.parametrize(("target", "says"), [("vax-dec-bsd", "no target for the triple"), ("../x-y", "no triple")])
def test_a_target_that_the_build_lacks_is_refused(toolchain, target, says):
    with pytest.raises(InputError, match=says):
        plan("hunt", load_profile("hunt"), from_options({"target": target}), toolchain.compiler, print)


def test_the_profile_reaches_each_of_its_triples(toolchain):
    profile, notes = load_profile("triples"), []
    [workload] = plan("triples", profile, from_options({}), toolchain.compiler, notes.append)
    drawn = [GeneratedBatch("", workload, f"1/{number}", number, 0).draw()[1] for number in range(60)]
    assert not notes and len({each.triple for pairs in drawn for _, each in pairs}) == len(profile.target)
