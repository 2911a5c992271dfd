"""What `--known` excuses, and what it does not."""

from pathlib import Path

import pytest

from iseldiff.fuzz.cases.store import Store
from iseldiff.fuzz.triage.queue import Triage
from iseldiff.fuzz.triage.unreduced import Unreduced

# Two faults of LLVM 20's GlobalISel that reduce to similar shapes. LLVM 22 has only the first.
LASTING = """define i32 @f(i32 %a, i32 %b) {
  %plain = sub i32 %a, %b
  %flagged = sub nsw i32 %a, %b
  %d = select i1 false, i32 %flagged, i32 %plain
  %pos = icmp sgt i32 %d, 0
  %out = select i1 %pos, i32 5, i32 9
  ret i32 %out
}"""
PASSING = """define i1 @f(i64 %v) {
  %d = sub nsw i64 %v, -9223372036854775808
  %pos = icmp sgt i64 %d, 0
  ret i1 %pos
}"""
ON_20 = ("--llvm=llvmlite==0.47.0", "--target=aarch64", "--selector=global", "--checks=execution", "--jobs=1")
BASELINE = "--baseline=llvmlite==0.50.0"


@pytest.fixture
def check(inline, tmp_path):
    (tmp_path / "lasting.ll").write_text(LASTING)
    (tmp_path / "passing.ll").write_text(PASSING)
    assert inline("check", "lasting.ll", *ON_20, "--out", "known").exit_code == 1
    return lambda *arguments: inline("check", *arguments, *ON_20)


def test_what_the_baseline_proves_new_is_never_excused(check, inline, tmp_path):
    assert check("lasting.ll", BASELINE, "--known", "known", "--out", "shared").exit_code == 0
    done = check("passing.ll", "lasting.ll", BASELINE, "--known", "known", "--out", "out")
    assert done.exit_code == 1 and "New: 1 miscompile. Known: 1." in done.stdout
    assert "; label: new" in next(tmp_path.glob("out/cases/*.ll")).read_text()
    assert inline("report", "out", "--known", "known").exit_code == 0
    assert 'id="new">1<' in (tmp_path / "out/report.html").read_text()


def test_a_bug_that_looks_alike_is_no_excuse(check):
    assert check("passing.ll", "--known", "known", "--out", "out").exit_code == 1


def test_a_shared_fault_does_not_hide_a_new_one_in_a_merge(check, inline, tmp_path):
    assert check("passing.ll", BASELINE, "--out", "new").exit_code == 1
    assert check("lasting.ll", BASELINE, "--out", "shared").exit_code == 0
    assert "New: 1 miscompile" in inline("merge", "new", "--out", "shared").stdout
    assert len(list(tmp_path.glob("shared/cases/*.ll"))) == 2


def test_a_fixed_case_that_returns_fails_beside_an_open_one(check, inline, tmp_path):
    assert check("passing.ll", "--out", "first").exit_code == 1
    assert inline("replay", "first", "--update").exit_code == 0
    both = ("--known", "known", "--known", "first")
    assert check("passing.ll", *both, "--out", "out").exit_code == 1
    assert check("lasting.ll", *both, "--out", "other").exit_code == 0
    assert inline("report", "out", *both).exit_code == 0
    assert 'id="new">1<' in (tmp_path / "out/report.html").read_text()
    # Nor does finding it again reopen it, which would excuse it the next time.
    assert [check("passing.ll", *both, "--out", "first").exit_code for _ in range(2)] == [1, 1]


@pytest.mark.parametrize("hits", [0, 3])
def test_having_the_operations_of_a_known_case_is_no_excuse(wrong_code, tmp_path, hits):
    triage = Triage(Store(tmp_path), {Path("known.ll"): wrong_code}, 20)
    triage.add(Unreduced(wrong_code, hits=hits))
    for number in range(count := 25):
        other = {"shape": (*wrong_code.shape, f"op{number}:int"), "ir": wrong_code.ir.replace("@f", f"@f{number}")}
        triage.add(Unreduced(wrong_code.model_copy(update=other)))
    assert sum(not each.known for each in triage.close()) == len(list(tmp_path.glob("pending/*.ll"))) == count
