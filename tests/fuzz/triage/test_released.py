"""The run folders under tests/released/ are as those releases wrote them. Every later release must open them whole."""

import json
import shutil
from pathlib import Path

import pytest

from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.cases.file import CaseFile
from iseldiff.fuzz.search.corpus import Corpus
from iseldiff.fuzz.search.parents import Parents

RELEASED = Path(__file__).parents[2] / "released" / "0.1.0"
MISCOMPILE, CRASH = "miscompile-aarch64-f2b243fc2d", "crash-3c1df44b27"


@pytest.fixture(autouse=True)
def run(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "run")


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.ll")}


def test_it_replays(inline, run):
    done = inline("replay", "run", "run/pending", "--update", "--json")
    assert {each["status"] for each in json.loads(done.stdout)["cases"]} == {"reproduces"}
    assert (done.exit_code, files(run)) == (0, files(RELEASED))
    assert load_case(run / f"cases/{MISCOMPILE}.ll").witness.memory
    assert not any(CaseFile.read(path).is_edited for path in (*run.glob("cases/*"), *run.glob("pending/*")))


def test_it_merges_and_reports(inline, run, tmp_path):
    done = inline("merge", "run", "--out", "all", "--json")
    records = [json.loads(path.read_text()) for path in run.glob("runs/*")]
    ids = {each["id"] for record in records for each in record["findings"]}
    total = json.loads(done.stdout)
    assert (done.exit_code, files(tmp_path / "all")) == (0, files(RELEASED))
    assert {each["id"] for each in total["findings"]} == ids > {MISCOMPILE, CRASH}
    assert total["functions"] == sum(record["functions"] for record in records)
    done = inline("report", "run")
    page = (run / "report.html").read_text()
    assert (done.exit_code, done.stderr) == (0, "") and all(f'id="{each}"' in page for each in ids)


def test_it_serves_as_known(inline, run, tmp_path):
    for name in (MISCOMPILE, CRASH):
        (tmp_path / f"{name}.ll").write_text(load_case(run / f"cases/{name}.ll").ir)
    flags = ("--target=aarch64", "--selector=fast", "--opt=0", "--known=run", "--json")
    done = inline("check", f"{MISCOMPILE}.ll", f"{CRASH}.ll", *flags)
    assert (done.exit_code, [each["known"] for each in json.loads(done.stdout)["findings"]]) == (0, [True, True])


def test_a_run_carries_on_in_it(inline, run):
    corpus = Corpus(run / "corpus")
    assert len(corpus.entries) == 3 and len(Parents(corpus, 1, lambda *_: True).for_any_machine(8)) == 8
    done = inline("run", "core", "--cases=1", "--checks=execution", "--jobs=1", "--out=run", "--json")
    assert {each["reduced"] for each in json.loads(done.stdout)["findings"]} == {True}
    assert not list(run.glob("pending/*"))
