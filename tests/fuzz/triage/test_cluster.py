import json
import subprocess
import sys
import time

import distributed
import pytest

RUN = ("run", "core", "--cases", "400", "--seed", "5", "--checks", "crash,execution", "--json")


@pytest.fixture
def start(tmp_path):
    """Starts a Python module as a process, which ends with the test."""
    processes = []

    def module(*arguments):
        command = [sys.executable, "-m", *arguments]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
        return processes[-1]

    yield module
    for process in processes:
        process.kill()
        process.communicate()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_run_outlives_a_worker_but_not_the_scheduler(start, iseldiff, tmp_path):
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    scheduler = start("dask", "scheduler", *loopback, "--port", "0", "--scheduler-file", "scheduler.json")
    published = tmp_path / "scheduler.json"
    wait_until(lambda: published.exists() and published.read_text().endswith("}"))
    address = json.loads(published.read_text())["address"]
    alone = ("--no-nanny", "--nthreads", "1", "--local-directory", ".")
    doomed, _ = (start("dask", "worker", address, *loopback, *alone, "--name", name) for name in ("doomed", "other"))
    with distributed.Client(address) as client:
        client.wait_for_workers(2, 120)

        def busy():
            return client.run_on_scheduler(
                lambda dask_scheduler: [each.name for each in dask_scheduler.workers.values() if each.processing]
            )

        run = start("iseldiff", *RUN, "--cluster", address, "--out", "cluster")
        wait_until(lambda: "doomed" in busy())
        doomed.kill()
        on_cluster, here = json.loads(run.communicate(timeout=300)[0]), iseldiff(*RUN, "-j", 1).json
        for key in ("functions", "checks", "executed", "skipped", "errors"):
            assert on_cluster[key] == here[key]

        run = start("iseldiff", "run", "core", "--time", "1h", "--cluster", address)
        wait_until(busy)
    scheduler.kill()
    assert run.wait(timeout=300) == 2


def test_a_malformed_address_is_bad_input(iseldiff):
    done = iseldiff("run", "core", "--cluster", "nonsense://127.0.0.1:1")
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
