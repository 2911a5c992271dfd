"""Callers of a worker see only the deaths that their requests cause."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from iseldiff.fuzz.workers.pool import ProcessPool
from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import MachineError
from iseldiff.oracles.llvm.builds import PROBE, open_build
from iseldiff.oracles.llvm.compiler import Compiler
from iseldiff.oracles.llvm.failures import HANG
from iseldiff.oracles.worker import Worker
from iseldiff.oracles.worker.watch import Watch

X86 = Configuration("x86_64")
ON_A_COMPILE = '[ "$1" = --version ] && exec llc-22 --version\n'


@pytest.fixture
def worker(tmp_path):
    (tmp_path / "script.py").write_text("import os, time\nhandle = lambda code: eval(code)\n")
    worker = Worker(sys.executable, tmp_path / "script.py")
    yield worker
    worker.close()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_for_the_end_of(process):
    deadline = time.monotonic() + 60
    while not has_ended(process):
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("victim", ["os.getpid()", "os.getppid()"])
@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSEGV, signal.SIGSTOP])
def test_harm_to_an_idle_worker_shifts_no_reply(worker, victim, number):
    process = psutil.Process(worker.ask(victim, 5).value)
    process.send_signal(number)
    if number != signal.SIGSTOP:
        wait_for_the_end_of(process)
    larger_than_a_socket_holds = f"len('{'x' * 1_000_000}')"
    replies = [worker.ask(each, 5) for each in (larger_than_a_socket_holds, "1", "os.abort()", "2")]
    assert [(each.value, each.status) for each in replies] == [(10**6, None), (1, None), (None, -6), (2, None)]
    wait_for_the_end_of(process)


@pytest.mark.parametrize("name", ["SIGSEGV", "SIGILL", "SIGBUS", "SIGFPE", "SIGTRAP", "SIGPROF", "SIGABRT"])
def test_a_death_of_the_requests_own_doing_is_its_reply(worker, name):
    number = signal.Signals[name]
    assert worker.ask(f"os.write(2, b'last words'), os.kill(os.getpid(), {number:d})", 5) == (
        None,
        "last words",
        -number,
    )


@pytest.mark.parametrize(
    ("code", "cause"),
    [("os.kill(os.getpid(), 9)", "SIGKILL"), ("time.sleep(99)", "stalled"), ("bytearray(1 << 50)", "out of memory")],
)
def test_trouble_that_lasts_is_the_machines(worker, monkeypatch, code, cause):
    monkeypatch.setattr(Watch, "idle_seconds", 0.25)
    with pytest.raises(MachineError, match=cause):
        worker.ask(code, 5)
    assert worker.ask("1", 5).value == 1


def test_a_busy_worker_has_not_stalled(worker, monkeypatch):
    monkeypatch.setattr(Watch, "idle_seconds", 0.25)
    assert worker.ask("any(iter(int, 1))", 1).status == -signal.SIGPROF


def test_the_reply_to_an_interrupted_request_is_not_taken_for_the_next(worker):
    before = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        worker.ask(f"os.kill({os.getpid()}, {signal.SIGUSR1:d}), time.sleep(2)", 5)
    signal.signal(signal.SIGUSR1, before)
    assert worker.ask("1", 5).value == 1


def test_a_new_llvm_gets_the_options_of_the_one_that_was_killed():
    compiler, functions = Compiler(open_build()), [parse_function(PROBE)]
    before = compiler.compile(functions, X86._replace(selector="global"))
    [child] = psutil.Process(compiler.build._processes[0].worker._session.process.pid).children()
    child.kill()
    assert compiler.compile(functions, X86._replace(selector="global")) == before


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("kill -9 $$", "SIGKILL"),
        ("exit 137", "SIGKILL"),
        ("echo 'llc: error while loading shared libraries: libLLVM.so' >&2; exit 127", "libLLVM.so"),
        ("echo 'LLVM ERROR: out of memory' >&2; kill -ABRT $$", "out of memory"),
        ("head -c 3000 /dev/urandom", "not what llc writes"),
    ],
)
def test_the_trouble_of_an_llc_is_no_crash(wrapped_llc, script, cause):
    with pytest.raises(MachineError, match=cause):
        Compiler(open_build(wrapped_llc(ON_A_COMPILE + script))).compile([parse_function(PROBE)], X86)


def test_a_crash_and_a_hang_show_through_a_wrapper(wrapped_llc):
    def cause_of(script, patience):
        compiler = Compiler(open_build(wrapped_llc(f"{ON_A_COMPILE}sh -c '{script}'; exit $?")))
        compiler.patience = patience
        return compiler.compile([parse_function(PROBE)], X86)[0].cause

    assert (cause_of("kill -SEGV $$", 1), cause_of("while :; do :; done", 0.05)) == ("SIGSEGV", HANG)


def test_a_killed_install_is_cleared_up_by_the_next(tmp_path):
    def install(version):
        code = f"from iseldiff.oracles.llvm.builds import open_build; open_build('llvmlite=={version}')"
        environment = os.environ | {"ISELDIFF_CACHE": str(tmp_path), "UV_OFFLINE": "1"}
        return subprocess.Popen([sys.executable, "-c", code], env=environment, stderr=subprocess.DEVNULL)

    first = install("0.0.1")
    while not any(tmp_path.iterdir()):
        assert first.poll() is None
    first.kill()
    first.wait()
    assert any(tmp_path.iterdir())
    assert install("0.0.2").wait() and not any(tmp_path.iterdir())


def test_a_supervisor_that_is_stopped_as_it_starts_is_resumed(monkeypatch):
    stopping = partial(subprocess.Popen, preexec_fn=lambda: os.kill(os.getpid(), signal.SIGSTOP))
    monkeypatch.setattr(subprocess, "Popen", stopping)
    pool = ProcessPool(1)
    assert pool.submit(os.getpid).result(timeout=60) != os.getpid()
    pool.close()
