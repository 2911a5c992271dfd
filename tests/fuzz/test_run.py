"""Whole runs, in real processes, and what they leave behind when something goes wrong."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from iseldiff.fuzz.cases.store import Store, load_cases
from iseldiff.fuzz.workers import pool

# FastISel for AArch64 trusts the upper half of a zeroext argument, and asserts on a shift of i1.
BUGGY = """
generator: wide
target: aarch64
selector: fast
opt: 0
instructions: [1, 3]
operations: [zext, shl, add]
types: [i64, i16, i1]
checks: [crash, execution]
"""


@pytest.fixture
def buggy(tmp_path):
    (tmp_path / "buggy.yaml").write_text(BUGGY)
    (tmp_path / "guided.yaml").write_text(BUGGY + "guided: true\n")
    return "buggy.yaml"


def start(tmp_path, *arguments):
    command = [sys.executable, "-m", "iseldiff", "run", "guided.yaml", "--jobs", "1", "--json", *arguments]
    return subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    )


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def wait_for_a_case(tmp_path):
    wait_until(lambda: any(tmp_path.glob("iseldiff-out/cases/*.ll")))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_findings_are_saved_replayed_and_then_known(iseldiff, buggy, tmp_path):
    first = iseldiff("run", buggy, "--cases", 500, "--seed", 1, "--json")
    findings = first.json["findings"]
    assert (first.returncode, first.json["functions"], first.json["checks"]) == (1, 500, 500)
    assert {each["verdict"] for each in findings} == {"miscompile", "crash"}
    assert all((tmp_path / each["path"]).stem == each["id"] for each in findings)
    assert not any(tmp_path.glob("iseldiff-out/pending/*"))
    replayed = iseldiff("replay", "iseldiff-out", "--json")
    assert replayed.returncode == 0
    assert {each["id"]: each["status"] for each in replayed.json["cases"]} == {
        each["id"]: "reproduces" for each in findings
    }
    second = iseldiff("run", buggy, "--cases", 300, "--seed", 2, "--known", "iseldiff-out/cases", "--out", "second")
    assert second.returncode == 0, second.stdout
    assert "Known findings" in second.stdout and not (tmp_path / "second/cases").exists()


def test_a_seed_gives_the_same_findings_whatever_the_jobs(iseldiff, tmp_path):
    runs = [
        iseldiff("run", "core", "--cases", 400, "--seed", 5, "--jobs", jobs, "--out", jobs, "--json").json
        for jobs in (1, 3)
    ]
    saved = [{path.name: path.read_text() for path in tmp_path.glob(f"{jobs}/cases/*")} for jobs in (1, 3)]
    assert saved[0] == saved[1] != {}
    assert all(runs[0][key] == runs[1][key] for key in ("functions", "checks", "executed", "skipped", "tables"))


def test_mismatches_fail_a_run_only_on_request(iseldiff):
    arguments = ("run", "everyday", "--cases", 16, "--seed", 5, "--checks", "model", "--jobs", 1)
    assert [iseldiff(*arguments, *more).returncode for more in ((), ("--fail-on", "mismatch"))] == [0, 1]


def test_shards_take_disjoint_batches(toolchain):
    from iseldiff.fuzz.campaign.schedule import Schedule
    from iseldiff.fuzz.plan.workloads import plan
    from iseldiff.fuzz.profile import Profile, load_profile

    def keys(cases, shard):
        schedule = Schedule(
            plan("core", load_profile("core"), Profile(), toolchain.compiler, print), "", 1, cases, shard
        )
        return [batch.key for batch in iter(schedule.next_batch, None)]

    assert sorted(keys(128, (1, 2)) + keys(128, (2, 2))) == sorted(set(keys(256, (1, 1))))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_run_with_a_summary(buggy, tmp_path, number):
    run = start(tmp_path, "--time", "5m")
    wait_for_a_case(tmp_path)
    workers = psutil.Process(run.pid).children(recursive=True)
    os.killpg(run.pid, number)
    output, errors = run.communicate()
    record = json.loads(output)
    assert (run.returncode, record["stopped_by"], record["errors"]) == (1, number.name, [])
    assert record["findings"] and "Traceback" not in errors
    wait_until(lambda: all(map(is_gone, workers)))


def test_after_a_kill_nothing_lives_on_and_the_next_run_carries_on(iseldiff, buggy, tmp_path):
    run = start(tmp_path, "--time", "5m")
    wait_for_a_case(tmp_path)
    workers = psutil.Process(run.pid).children(recursive=True)
    run.kill()
    run.communicate()
    wait_until(lambda: all(map(is_gone, workers)))
    store = Store(tmp_path / "iseldiff-out")
    assert len(workers) >= 4 and store.load("cases").damaged == store.load("pending").damaged == []
    corpus = list(store.folder.glob("corpus/*.ll"))
    covered = {feature for path in corpus for feature in path.read_text().partition("\n")[0].split()[2:]}
    store.hold(
        next(iter(store.load("cases").cases.values())).model_copy(update={"shape": ("as:found",), "origin": "held"})
    )
    after = iseldiff("run", "guided.yaml", "--cases", 1, "--json").json
    assert sum(after["coverage"].values()) >= len(covered) > 20
    assert after["findings"] and not any(store.folder.glob("pending/*.ll"))


def test_the_run_goes_on_when_its_workers_are_killed(buggy, tmp_path):
    run = start(tmp_path, "--cases", "1500")
    wait_for_a_case(tmp_path)
    for worker in psutil.Process(run.pid).children():
        if "spawn_main" in " ".join(worker.cmdline()):
            worker.kill()
    record = json.loads(run.communicate()[0])
    assert (run.returncode, record["functions"], record["errors"]) == (1, 1500, [])


def test_two_runs_share_a_folder(buggy, tmp_path):
    runs = [start(tmp_path, "--cases", "400", "--seed", seed) for seed in "12"]
    records = [json.loads(run.communicate()[0]) for run in runs]
    saved = load_cases([tmp_path / "iseldiff-out"])
    assert [run.returncode for run in runs] == [1, 1] and saved.damaged == []
    assert {each["id"] for record in records for each in record["findings"]} == {
        case.id for case in saved.cases.values()
    }
    assert len(list(tmp_path.glob("iseldiff-out/runs/*.json"))) == 2


def test_a_full_disk_leaves_whole_files_and_a_summary(buggy, tmp_path):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("needs a mount namespace for a small disk")
    run = f'"{sys.executable}" -m iseldiff run guided.yaml --time 5m --seed 1 --jobs 1 --out disk --json'
    script = f"mkdir disk && mount -t tmpfs -o size=200k none disk && {run}; status=$?; cp -r disk kept; exit $status"
    done = subprocess.run(["unshare", "-rm", "sh", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and "No space left" in done.stderr and "Traceback" not in done.stderr
    assert json.loads(done.stdout)["functions"] > 0
    store = Store(tmp_path / "kept")
    assert store.load("cases").damaged == store.load("pending").damaged == []
    assert all(path.read_text().endswith("}\n") for path in store.folder.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hunnt"], "did you mean 'hunt'"),
        (["--selector", "globl"], "--selector: unknown selector 'globl'"),
        (["--shard", "3/2"], "--shard 3/2"),
        (["--known", "nowhere"], "nowhere: no such file or folder"),
        (["--out", "/dev/null/out"], "is not a folder"),
    ],
)
def test_bad_usage_is_status_2(iseldiff, arguments, message):
    done = iseldiff("run", *arguments)
    assert done.returncode == 2 and message in done.stderr and "Traceback" not in done.stderr


def test_workers_are_replaced_without_losing_work(monkeypatch):
    monkeypatch.setattr(pool, "UNITS_TO_A_WORKER", 3)
    workers = pool.ProcessPool(1)
    processes = [future.result(120) for future in [workers.submit(os.getpid) for _ in range(7)]]
    workers.close()
    assert len(set(processes)) == 3
