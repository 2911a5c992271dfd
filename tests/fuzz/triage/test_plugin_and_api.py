import re
import subprocess
import sys
from pathlib import Path

import pytest

import iseldiff as api

API_DOCS = Path(__file__).parents[3] / "docs" / "api.md"


@pytest.fixture
def run_pytest(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "pytest", "-q", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    return run


def test_plugin_does_nothing_unless_asked(run_pytest, save, crash, tmp_path):
    save(crash)
    (tmp_path / "test_light.py").write_text("import sys\ndef test(): assert 'iseldiff.model' not in sys.modules")
    assert "1 passed in" in run_pytest()


def test_plugin_replays_each_case_under_xdist(run_pytest, save, crash, wrong_code, cured, tmp_path):
    for case in (crash, wrong_code, cured):
        save(case)
    (tmp_path / "cases/cut.ll").write_text("define")
    (tmp_path / "tests").mkdir()
    output = run_pytest("tests", "--iseldiff-cases=cases", "-n", "2")
    assert "2 failed, 2 passed" in output
    assert "replay --update" in output and "not a saved case" in output


def test_check_gives_cases(wrong_code):
    result = api.check(wrong_code.ir, target="aarch64", selector="dag,fast", opt=0)
    assert (result.checks, result.executed) == (2, 2)
    assert [case.id for case in result.faults] == [wrong_code.id]
    assert wrong_code.summary in str(result)


@pytest.mark.parametrize(
    "call", [lambda: api.check("define"), lambda: api.check("", opt=9), lambda: api.functions("x")]
)
def test_bad_input(call):
    with pytest.raises(api.InputError):
        call()


def test_documented_examples(run_pytest, tmp_path):
    (tmp_path / "test_docs.py").write_text("\n".join(re.findall(r"(?s)```python\n(.*?)```", API_DOCS.read_text())))
    assert "2 passed" in run_pytest("--hypothesis-seed=1")
