import os
import re
import shutil
from pathlib import Path

import pytest

from iseldiff.fuzz.reading import read_functions
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.toolchain import toolchain_for

BUGS = Path(__file__).parents[1] / "known_bugs"
SHARED, NEW, FIXED = (BUGS / f"x86_64-{number}.ll" for number in (205600, 176951, 136746))
OLD = ("--baseline", "llvmlite==0.47.0", "--target", "x86_64")


def labels(done):
    return {Path(each["origin"].partition(":")[0]): each["label"] for each in done.json["findings"]}


def test_findings_are_new_shared_or_fixed(iseldiff, tmp_path):
    done = iseldiff("check", SHARED, NEW, FIXED, *OLD, "--features=+avx2", "--out", "out", "--json")
    assert labels(done) == {SHARED: "shared", NEW: "new", FIXED: "fixed"}
    assert done.returncode == 1 and [each["label"] for each in done.json["findings"] if each["fails"]] == ["new"]
    assert iseldiff("replay", "out").returncode == 0
    assert iseldiff("report", "out").returncode == 0
    page = (tmp_path / "out" / "report.html").read_text()
    assert all(f'id="{label}">1<' in page for label in ("new", "shared", "fixed"))


def test_labels_are_those_of_this_run(iseldiff):
    assert iseldiff("check", FIXED, *OLD).returncode == 0
    swapped = ("--llvm", "llvmlite==0.47.0", "--baseline", "llvmlite==0.50.0", "--target", "x86_64")
    done = iseldiff("check", FIXED, *swapped, "--json")
    assert (done.returncode, labels(done)) == (1, {FIXED: "new"})


def test_changed_code_is_minimized_and_does_not_fail(iseldiff):
    if not (shutil.which("llc-19") and shutil.which("llc-22")) and "CI" not in os.environ:
        pytest.skip("needs llc-19 and llc-22")
    ir = """define void @f(<8 x i64> %a, ptr %p, i32 %n) {
      %q = getelementptr i8, ptr %p, i32 %n
      %t = trunc <8 x i64> %a to <8 x i32>
      store <8 x i32> %t, ptr %q, align 4
      ret void
    }"""
    builds = ("--baseline", "llc-19", "--llvm", "llc-22")
    done = iseldiff("check", "-", *builds, "--target=x86_64", "--features=+avx2", "--json", stdin=ir)
    [change] = done.json["findings"]
    assert (done.returncode, change["label"]) == (0, "changed")
    assert "getelementptr" not in change["example"] and "\n- " in change["diff"] and "\n+ " in change["diff"]


def test_each_side_of_a_diff_defines_what_it_reads():
    toolchain = toolchain_for(("", "llvmlite==0.43.0"))
    ir = b"""declare i32 @llvm.cttz.i32(i32, i1)
    define i32 @f(i32 %a, i32 %b) {
      %c = call i32 @llvm.cttz.i32(i32 %a, i1 false)
      %d = mul i32 %c, %b
      ret i32 %d
    }"""
    [function] = read_functions(ir, toolchain.baseline.build)
    [trial] = examine(toolchain, [Subject(function)], Configuration("x86_64"), {"change"})
    for sign in "-+":
        side = "\n".join(line for line in trial.findings[0].evidence["diff"].splitlines() if line[0] in (sign, " "))
        defined = re.findall(r"(%\d+):\w+ =", side)
        assert sorted(defined) == sorted(set(re.findall(r"%\d+", side)))


def test_ir_that_is_too_new_for_the_baseline_is_named(iseldiff):
    ir = """define i1 @old(i32 %a) {
      %b = icmp ult i32 %a, 5
      ret i1 %b
    }
    define i64 @young(ptr %a) {
      %b = ptrtoaddr ptr %a to i64
      ret i64 %b
    }"""
    done = iseldiff("check", "-", *OLD, "--json", stdin=ir)
    assert done.returncode == 0 and "too new for LLVM 20" in done.stderr
    assert done.json["tables"]["changes"] == {"compared": 1}


def test_a_build_is_the_same_as_itself(iseldiff):
    done = iseldiff("run", "core", "--cases=64", "--seed=1", "--jobs=1", "--baseline=llvmlite==0.50.0", "--json")
    assert done.returncode == 0 and done.json["tables"]["changes"] == {"compared": 128}
