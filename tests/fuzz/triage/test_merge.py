from xml.etree import ElementTree

from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.records.merge import merge
from iseldiff.fuzz.records.record import FindingRecord, Record
from iseldiff.fuzz.search import corpus
from iseldiff.fuzz.triage.faults import Group


def contents(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def record_run(*paths):
    findings = [FindingRecord.of(Group(load_case(path), path, hits=2), ("miscompile", "crash")) for path in paths]
    record = Record(command="run", llvm="LLVM 22", assertions=True, configurations=[], functions=10, findings=findings)
    record.save(paths[0].parents[1])


def test_shards_add_up(iseldiff, tmp_path):
    shards = [
        iseldiff(
            "run",
            "core",
            "--checks",
            "execution",
            "--cases",
            100,
            "--seed",
            1,
            "--shard",
            f"{n}/2",
            "-j",
            1,
            "--out",
            n,
            "--json",
        ).json
        for n in (1, 2)
    ]
    total = iseldiff("merge", 1, 2, "--out", "all", "--json").json
    assert all(total[key] == shards[0][key] + shards[1][key] for key in ("functions", "checks", "executed"))


def test_one_case_for_each_fault_and_no_change_the_second_time(iseldiff, inline, save, wrong_code, crash, tmp_path):
    longer = wrong_code.ir.replace("  ret", "  %unused = xor i8 1, 1\n  ret")
    record_run(save(wrong_code, "a/cases", ir=longer, shape=(*wrong_code.shape, "xor:int")), save(crash, "a/cases"))
    record_run(save(wrong_code, "b/cases"), save(crash, "b/cases", note="ours"))
    save(crash, "b/pending", cause="another")
    command = ("merge", "a", "b", "--out", "all", "--json", "--junit", "j.xml")
    first = iseldiff(*command)
    assert first.returncode == 0
    assert {each["path"]: each["hits"] for each in first.json["findings"]} == {
        f"all/cases/{case.id}.ll": 4 for case in (wrong_code, crash)
    }
    assert [len(list((tmp_path / "all" / part).iterdir())) for part in ("cases", "pending", "runs")] == [2, 1, 2]
    assert load_case(tmp_path / f"all/cases/{crash.id}.ll").note == "ours"
    assert len(ElementTree.parse(tmp_path / "j.xml").findall(".//failure")) == 2
    before = contents(tmp_path / "all")
    assert inline(*command).stdout == first.stdout
    assert inline("merge", "b", "all", "a", "--out", "all").exit_code == 0
    assert contents(tmp_path / "all") == before


def test_corpus_keeps_its_cap_and_its_coverage(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "MAX_ENTRIES", 3)
    for name, covers in {"a/1": "x", "a/2": "y", "b/3": "x", "b/4": "x y", "b/5": "z"}.items():
        folder = tmp_path / name[0] / "corpus"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name[2]}.ll").write_text(f"; covers: {covers}\n")
    for _ in range(2):
        merge([tmp_path / "a"], tmp_path / "b")
        assert sorted(path.stem for path in (tmp_path / "b/corpus").iterdir()) == ["1", "2", "5"]


def test_damage_is_named_and_the_rest_is_merged(inline, save, crash, tmp_path):
    record_run(save(crash, "a/cases"))
    (tmp_path / "a/cases/cut.ll").write_text("; ---")
    (tmp_path / "a/runs/cut.json").write_text("{")
    done = inline("merge", "a", "--out", "all")
    assert done.exit_code == 2
    assert "cut.ll" in done.stderr and "cut.json" in done.stderr
    assert (tmp_path / f"all/cases/{crash.id}.ll").exists()
    assert "no such folder" in inline("merge", "missing", "--out", "all").stderr
