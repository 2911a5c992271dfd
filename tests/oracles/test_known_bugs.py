import re
import runpy
from pathlib import Path

import llvmlite.binding as llvm
import pytest
from llvmlite.binding import get_host_cpu_features

CAUSES = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "causes.py"))
header, first_case = CAUSES["header"], CAUSES["first_case"]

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


def shows_here(labels):
    needs_avx512 = labels["kind"] == "miscompile" and "avx512" in labels["features"]
    return not needs_avx512 or llvm.get_host_cpu_features().get("avx512f")


@pytest.mark.parametrize("release", RELEASES)
def test_bad_releases_fail_and_good_ones_pass(release):
    expected, found = {}, {}
    for path in FILES:
        labels = header(path)
        if release in labels["bad"] + labels["good"] and shows_here(labels):
            expected[path.name] = labels["kind"] if release in labels["bad"] or path.name in STILL_WRONG else None
            case = first_case(path, f"llvmlite=={release}")
            found[path.name] = case and case.verdict
    assert found == expected


@pytest.mark.parametrize(
    ("release", "names", "joined"),
    [
        ("0.47.0", "aarch64-90245 aarch64-137254 aarch64-210470", ""),
        ("0.43.0", "aarch64-55296 x86_64-55296 aarch64-56664", "55296"),
    ],
)
def test_a_bug_excuses_only_itself_on_another_target(release, names, joined):
    """The benchmark does this for all of them."""
    pairs, failing = CAUSES["excuses"]([each for each in FILES if each.stem in names.split()], f"llvmlite=={release}")
    assert failing == 3
    assert sorted(CAUSES["report_of"](path) for pair in pairs for path in pair) == joined.split() * 4


def test_the_suspects_name_what_a_fix_has_changed():
    [path] = [each for each in FILES if each.stem == "aarch64-218668"]
    assert "vectorToScalarBitmask" in CAUSES["saved"](path, "").case.suspects[:3]
