import re
from collections import defaultdict
from pathlib import Path

import llvmlite.binding as llvm
import pytest
from llvmlite.binding import get_host_cpu_features

from iseldiff.fuzz.campaign.units import bench_for
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import same_fault
from iseldiff.fuzz.reading import read_file
from iseldiff.fuzz.reduce import reduce
from iseldiff.oracles.checks.base import THOROUGH_ROWS, Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine

FILES = [
    path
    for path in sorted((Path(__file__).parents[1] / "known_bugs").glob("*.ll"))
    if not re.search(r"(?s)kind: miscompile.*features: \+avx512", path.read_text())
    or get_host_cpu_features().get("avx512vl")
]
RELEASES = ("0.43.0", "0.44.0", "0.47.0", "0.50.0")

# Labelled good because one input passes.
STILL_WRONG = {
    "aarch64-55003.ll",  # these releases compare an unset register, which is wrong for the input 0
    "x86_64-109279.ll",  # LLVM 22 never stores the stack arguments of the other `musttail` call
}


def header(path):
    return dict(re.findall(r"(?m)^; (\w+): ?(.*)", path.read_text()))


def shows_here(labels):
    needs_avx512 = labels["kind"] == "miscompile" and "avx512" in labels["features"]
    return not needs_avx512 or llvm.get_host_cpu_features().get("avx512f")


def first_case(path, release):
    bench, labels = bench_for(f"llvmlite=={release}"), header(path)
    configuration = Configuration(labels["target"], labels["selector"], int(labels["opt"]), features=labels["features"])
    function = read_file(path, bench.build)[-1]
    [trial] = examine(
        bench, [Subject(function, THOROUGH_ROWS)], configuration, ["crash", "verifier", "execution", "zext"]
    )
    return Case.of(trial.findings[0], function, configuration, bench.build) if trial.findings else None


@pytest.mark.parametrize("release", RELEASES)
def test_bad_releases_fail_and_good_ones_pass(release):
    expected, found = {}, {}
    for path in FILES:
        labels = header(path)
        if release in labels["bad"] + labels["good"] and shows_here(labels):
            expected[path.name] = labels["kind"] if release in labels["bad"] or path.name in STILL_WRONG else None
            case = first_case(path, release)
            found[path.name] = case and case.verdict
    assert found == expected


@pytest.mark.parametrize("release", ["0.43.0", "0.50.0"])
def test_unrelated_bugs_do_not_merge(release):
    by_report = defaultdict(list)
    for path in FILES:
        if release in header(path)["bad"] and shows_here(header(path)):
            case = reduce(bench_for(f"llvmlite=={release}"), first_case(path, release))
            by_report[header(path)["issue"]].append(case.signature)
    # Two reports of one fault: each use of a frozen undefined value may see another value.
    by_report["llvm/llvm-project#58321"] += by_report.pop("llvm/llvm-project#144780")
    if release == "0.43.0":  # it misplaces the i128 of any tail call, so the one reduces to the other
        by_report["llvm/llvm-project#70207"] += by_report.pop("llvm/llvm-project#213811")
    merged = [
        (first, second)
        for first in by_report
        for second in by_report
        if first < second and any(same_fault(a, b) for a in by_report[first] for b in by_report[second])
    ]
    assert len(by_report) > 10
    assert merged == []
