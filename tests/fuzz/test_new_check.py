"""A check needs nothing but its class and its line in the table."""

import json

import pytest

from iseldiff.fuzz.cases.case import load_case
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import MISMATCH, Check, CheckResult, Finding

MULTIPLIES = """define i32 @f(i32 %a, i32 %b) {
  %sum = add i32 %a, 7
  %product = mul i32 %sum, %b
  %mixed = xor i32 %product, %a
  ret i32 %mixed
}
"""


class Multiplications(Check):
    name = "multiplications"

    def judge(self, toolchain, trial):
        opcodes = [each.opcode for each in trial.code.mir.instructions() if each.opcode.startswith("IMUL")]
        return CheckResult([Finding(MISMATCH, self.name, each, False, f"it has {each}", {}) for each in opcodes])


@pytest.fixture(autouse=True)
def added(monkeypatch):
    monkeypatch.setitem(CHECKS, Multiplications.name, Multiplications())


def test_its_findings_are_reduced_saved_replayed_and_reported(inline, tmp_path):
    (tmp_path / "f.ll").write_text(MULTIPLIES)
    done = inline("check", "f.ll", "--target=x86_64", "--checks=multiplications", "--out=out", "--json")
    [finding] = json.loads(done.stdout)["findings"]
    ir = load_case(tmp_path / finding["path"]).ir
    assert " mul " in ir and " add " not in ir and " xor " not in ir
    assert inline("replay", "out").stdout.startswith("reproduces")
    assert inline("report", "out").exit_code == 0 and "IMUL32rr" in (tmp_path / "out/report.html").read_text()
