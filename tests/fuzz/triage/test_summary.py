from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iseldiff.fuzz.cli.summary import summary
from iseldiff.fuzz.reading import read_functions
from iseldiff.fuzz.records.record import FindingRecord, Record
from iseldiff.fuzz.titles import subject_of, title_of
from iseldiff.fuzz.triage.queue import Group
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.checks.baseline import COSTS, KINDS, RENAMINGS
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.toolchain import toolchain_for
from iseldiff.oracles.wording import shortened

ODD_LOAD = "define <6 x i12> @f(ptr %a) {\n  %v = load <6 x i12>, ptr %a, align 1\n  ret <6 x i12> %v\n}"
ODD_STORE = "define void @f(ptr %a) {\n  store <2 x i7> <i7 1, i7 1>, ptr %a, align 1\n  ret void\n}"


def record_of(*cases, **fields):
    groups = (Group(case, Path(f"out/{at}.ll"), hits=1) for at, case in enumerate(cases))
    findings = sorted((FindingRecord.of(each, ("miscompile", "crash")) for each in groups), key=FindingRecord.rank)
    return Record(command="run", llvm="LLVM", assertions=True, configurations=[], findings=findings, **fields)


@given(st.lists(st.text("ab_1", min_size=1, max_size=30), max_size=20), st.integers(10, 80))
def test_nothing_is_cut_mid_word(words, most):
    kept = shortened(" ".join(words), most).removesuffix(" ...").split()
    assert kept == words[: len(kept)] and bool(kept) == bool(words)
    assert len(kept) == 1 or len(" ".join(kept)) <= most


def test_a_shortened_line_keeps_its_indent():
    assert shortened("  %v = add i32 %a, 12345678", 22) == "  %v = add i32 %a ..."


@pytest.mark.parametrize(
    ("body", "subject"),
    [
        ("%b = zext <8 x i16> %a to <8 x i64>", "zext of <8 x i16> to <8 x i64>"),
        ("%b = call i8 @llvm.fshl.i8(i8 %a, i8 %a, i8 %a)\n  %c = xor i8 %b, 1", "fshl, xor on i8"),
        ("musttail call tailcc void @acc(i32 0)", "tailcc musttail call"),
        ("br label %x", "passing float"),
    ],
)
def test_a_title_names_the_operations(body, subject):
    assert subject_of(f"\ndefine void @f(float %x) {{\n  {body}\n  ret void\n}}") == subject


def test_the_first_wrong_lane_or_byte_is_named(case_of):
    lanes, stored = case_of(ODD_LOAD, Configuration("aarch64")), case_of(ODD_STORE, Configuration("aarch64", "global"))
    expected, actual = (lanes.evidence[key].strip("<>").split(", ") for key in ("expected", "actual"))
    at = next(at for at in range(6) if expected[at] != actual[at])
    assert lanes.summary.startswith(f"expected {expected[at]}, got {actual[at]} in lane {at}")
    assert stored.summary == "expected 0x81, got 0x01 in the byte at %a+0, the first of 2 wrong bytes"
    assert title_of(stored) == "Wrong bytes in memory after store on <2 x i7>"


def test_findings_come_last_and_the_rest_folds(wrong_code, crash):
    mismatch = crash.model_copy(update={"verdict": "mismatch", "cause": "ADD32rr against LEA32r"})
    ordinary = crash.model_copy(
        update={"relevance": "ordinary", "suspects": ("combineSomething",), "targets": ("aarch64", "x86_64")}
    )
    unusual = [wrong_code.model_copy(update={"relevance": "unusual", "shape": (str(n),)}) for n in range(30)]
    record = record_of(*unusual, mismatch, ordinary, skipped={"often": 9, "seldom": 1})
    brief, verbose = summary(record), summary(record, verbose=True)
    order = [
        "mismatches",
        "often",
        f"[ordinary] {title_of(crash)}",
        "also on aarch64",
        "combineSomething",
        "[unusual]",
        "And 11 more",
    ]
    assert sorted(order, key=brief.index) == order
    assert brief.endswith("New: 1 crash, 30 miscompiles. Ordinary among the new: 1.")
    assert all(each not in brief and each in verbose for each in ("seldom", "LEA32r"))
    assert (brief.count("define "), verbose.count("define ")) == (5, 31)


def test_changes_are_ranked_by_cost_and_renamings_go_last():
    counts = {"renamed": 900, "cheaper": 50, "dear": 2, "even": 70}
    record = record_of(tables={KINDS: counts, COSTS: {"cheaper": -50, "dear": 6}, RENAMINGS: {"renamed": 890}})
    order = ["dear: 6 instructions more", "even: as many", "cheaper: 50 instructions fewer", "renamed: the same"]
    assert sorted(order, key=summary(record, verbose=True).index) == order
    assert "renamed" not in summary(record) and "1 only rename" in summary(record)


def test_a_renaming_is_told_by_its_machine_code():
    toolchain = toolchain_for(("", "llvmlite==0.43.0"))
    ir = b"""define i32 @renamed(i32 %a) {
      %b = and i32 %a, 5
      ret i32 %b
    }
    declare i32 @llvm.cttz.i32(i32, i1)
    define i32 @changed(i32 %a) {
      %b = call i32 @llvm.cttz.i32(i32 %a, i1 false)
      ret i32 %b
    }"""
    subjects = list(map(Subject, read_functions(ir, toolchain.baseline.build)))
    trials = examine(toolchain, subjects, Configuration("x86_64"), {"change"})
    tables = {each.function.name: {table for table, _ in each.tallies} for each in trials}
    assert COSTS in tables["changed"] and RENAMINGS not in tables["changed"]
    assert RENAMINGS in tables["renamed"]
