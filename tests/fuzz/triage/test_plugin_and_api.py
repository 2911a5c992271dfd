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


def test_check_takes_its_configuration_from_the_ir(wrong_code):
    for text in (wrong_code.text(), wrong_code.text().replace(" -O0", " \\\r\n; RUN: -O0", 1)):
        assert [case.configuration for case in api.check(text).faults] == [wrong_code.configuration]
    with_triple = f'target triple = "aarch64-linux-gnu"\n{wrong_code.ir}'
    assert (api.check(with_triple).checks, api.check(with_triple, target="x86_64,aarch64").checks) == (1, 2)


def test_check_gives_a_case_for_each_function_and_configuration(crash):
    configuration = {key: getattr(crash.configuration, key) or None for key in ("target", "selector", "features")}
    twin = crash.ir[crash.ir.index("define") : crash.ir.index("\n}") + 2].replace("@", "@twin.", 1)
    assert len(api.check(crash.ir + twin, opt=[2, 3], **configuration).faults) == 4


@pytest.mark.parametrize(
    "call",
    [
        lambda: api.check("define"),
        lambda: api.check(b"\xff"),
        lambda: api.check('target triple = "vax"'),
        lambda: api.check("", opt=9),
        lambda: api.check("", cpu="nonesuch"),
        lambda: api.check("", target="x86_64,aarch64", features="+avx2"),
        lambda: api.functions("x"),
    ],
)
def test_bad_input(call):
    with pytest.raises(api.InputError):
        call()


def test_documented_examples(run_pytest, tmp_path):
    (tmp_path / "test_docs.py").write_text("\n".join(re.findall(r"(?s)```python\n(.*?)```", API_DOCS.read_text())))
    assert "2 passed" in run_pytest("--hypothesis-seed=1")
