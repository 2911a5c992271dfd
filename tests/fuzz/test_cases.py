import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.cases.store import Store
from iseldiff.fuzz.triage.queue import Triage
from iseldiff.fuzz.triage.reduction import Reduced
from iseldiff.fuzz.triage.unreduced import Unreduced
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.execution.witness import Witness

# As format 1 writes it. Every later release must read this.
SAVED = """\
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -relocation-model=pic -global-isel=0 -fast-isel=1 -fast-isel-report-on-fallback -o - %s
; ---
; format: 1
; signature: 'miscompile aarch64 fast: wrong code [zeroext:argument zext:int]'
; verdict: miscompile
; summary: expected 0x0, got 0xdeadbeef00000000
; check: execution
; where: aarch64 fast
; cause: wrong code
; shape: ['zeroext:argument', 'zext:int']
; configuration:
;   target: aarch64
;   selector: fast
;   opt: 0
; llvm: 22.1.0
; evidence:
;   arguments:
;     '%a': '0x0'
;   junk: '0xdeadbeefcafef00d'
;   expected: '0x0'
;   actual: '0xdeadbeef00000000'
; ---

define i64 @f(i16 zeroext %a) {
  %v1 = zext i16 %a to i64
  ret i64 %v1
}
"""  # noqa: E501


def load(tmp_path, text=SAVED):
    path = tmp_path / "case.ll"
    path.write_bytes(text.encode())
    return load_case(path)


def test_a_case_reads_and_writes_unchanged(tmp_path):
    case = load(tmp_path)
    assert case.text() == SAVED
    assert case.witness == Witness({"%a": (0,)}, {}, 0xDEADBEEFCAFEF00D)
    assert load(tmp_path, "\ufeff; mine\n\n" + SAVED.replace("\n", "\r\n")) == case


def test_any_text_survives_in_the_header(tmp_path):
    text = "one\n---\n; two\r\x00\u2028 '\"\n\n  define"
    case = load(tmp_path).model_copy(update={"note": text, "evidence": {"message": "first\n---\n\n  last"}})
    assert load(tmp_path, case.text()) == case


@pytest.mark.skipif(not shutil.which("llc-22") and "CI" not in os.environ, reason="needs llc-22")
def test_llc_accepts_a_case_as_it_is(tmp_path):
    command = ["llc-22", *shlex.split(load(tmp_path).llc_command)[1:], tmp_path / "case.ll"]
    assert "ret" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "case format 2 is newer than this iseldiff reads"),
        ("; ---\n", "", "not a saved case"),
        ("opt: 0", "opt: [0", r"case.ll:1\d: damaged case"),
        ("target: aarch64", "target: vax", "no such configuration"),
        ("'%a': '0x0'", "'%a': zero", "damaged case: evidence"),
        ("  ret i64 %v1\n}\n", "", "cut short"),
    ],
)
def test_a_damaged_case_is_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, SAVED.replace(old, new))


def test_the_others_replay_beside_a_damaged_case(iseldiff, tmp_path):
    (tmp_path / "good.ll").write_text(SAVED)
    (tmp_path / "bad.ll").write_text(SAVED[:300])
    done = iseldiff("replay", ".", "--json")
    assert (done.returncode, [each["status"] for each in done.json["cases"]]) == (2, ["reproduces"])
    assert "bad.ll" in done.stderr


def test_a_finding_is_on_disk_before_it_is_reduced(tmp_path):
    case, triage = load(tmp_path), Triage(Store(tmp_path / "out"), {}, 20)
    triage.add(Unreduced(case.model_copy(update={"shape": (*case.shape, "mul:int")})))
    [pending] = tmp_path.glob("out/pending/*.ll")
    assert triage.next_to_reduce().path == pending
    assert [(each.path, each.reduced) for each in triage.close()] == [(pending, False)]
    group = triage.settle(pending, Reduced(case, True, 1))
    assert (load_case(group.path), pending.exists()) == (case, False)


@pytest.mark.parametrize(("release", "resumed"), [("22.1.0", True), ("14.0.6", False)])
def test_only_the_llvm_that_showed_a_pending_finding_takes_it_up(tmp_path, release, resumed):
    store = Store(tmp_path / "out")
    pending = store.hold(load(tmp_path))
    triage = Triage(store, {}, 20)
    triage.resume(release, has_baseline=False)
    assert (bool(triage.next_to_reduce()), bool(triage.close()), pending.exists()) == (resumed, resumed, True)


@pytest.mark.parametrize(("status", "known"), [("open", True), ("fixed", False)])
def test_a_fault_that_comes_back_is_new(tmp_path, status, known):
    case = load(tmp_path)
    triage = Triage(Store(tmp_path / "out"), {Path("known.ll"): case.model_copy(update={"status": status})}, 20)
    triage.add(Unreduced(case))
    assert [each.known for each in triage.close()] == [known]
