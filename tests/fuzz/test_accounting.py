"""Every function ends in one accounted state, whatever happens to the processes, the disk or the LLVM."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import psutil
import pytest
from click.testing import CliRunner

import iseldiff as api
from iseldiff.fuzz.cli import main
from iseldiff.oracles.errors import InternalError

TESTS = Path(__file__).parents[1]
BUG, CASE = TESTS / "known_bugs/x86_64-205600.ll", TESTS / "cases/miscompile-x86_64-3fb6140c3c.ll"
QUICKLY = ("--target", "x86_64", "--checks", "crash,execution", "--jobs", "1")
SLEEP = "echo $$ >pid.new; mv pid.new pid; exec sleep 100"


def adders(count):
    return "".join(f"define i8 @f{n}(i8 %a) {{\n  %r = add i8 %a, 3\n  ret i8 %r\n}}\n" for n in range(count))


@pytest.fixture
def iseldiff(tmp_path, monkeypatch):
    """The command in this process, which saves loading it each time. Its workers are real."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        record = json.loads(done.stdout) if "--json" in arguments else None
        return SimpleNamespace(returncode=done.exit_code, stdout=done.stdout, stderr=done.stderr, json=record)

    return run


@pytest.fixture
def moody(wrapped_llc, tmp_path):
    """An llc that runs a script before each compile of our functions. `$n` counts those, and `$ir` is the module."""
    return lambda script: wrapped_llc(f"""
        [ "$1" = --version ] && exec llc-22 --version
        ir=$(cat)
        if [[ $ir == *@iseldiff.* ]]; then
            cd '{tmp_path}'; echo >>count; n=$(wc -l <count)
            {script}
        fi
        exec llc-22 "$@" <<<"$ir"
    """)


def junit_errors(tmp_path):
    return [each.get("message") for each in ElementTree.parse(tmp_path / "junit.xml").iter("error")]


def assert_the_sleeper_is_gone(tmp_path):
    deadline = time.monotonic() + 30
    with contextlib.suppress(psutil.NoSuchProcess):
        while psutil.Process(int((tmp_path / "pid").read_text())).status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def interrupted(tmp_path, number, *arguments):
    """The status and the JSON of a command that gets the signal while its llc sleeps."""
    command = [sys.executable, "-m", "iseldiff", *arguments, "--json", "--junit", "junit.xml", "--markdown", "out.md"]
    process = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
    while not (tmp_path / "pid").exists():
        assert process.poll() is None
        time.sleep(0.02)
    process.send_signal(number)
    output = process.communicate(timeout=90)[0]
    assert_the_sleeper_is_gone(tmp_path)
    assert "failed" in (tmp_path / "out.md").read_text().partition("\n")[0]
    return process.returncode, json.loads(output or "null")


def test_killed_compiles_are_tried_again(iseldiff, moody, tmp_path):
    """These are the first compile, the one that confirms the finding, and the first of its reduction."""
    (tmp_path / "in.ll").write_text(adders(1))
    llc = moody("[[ $n == [135] ]] && kill -9 $$; ir=${ir// add / sub }")
    done = iseldiff("check", "in.ll", *QUICKLY, "--llvm", llc, "--json")
    [finding] = done.json["findings"]
    assert (done.returncode, finding["verdict"], done.json["unconfirmed"]) == (1, "miscompile", [])
    assert (tmp_path / finding["path"]).parent.name == "cases"


def test_an_interrupted_check_says_what_is_unchecked(moody, tmp_path):
    (tmp_path / "in.ll").write_text(adders(70))
    llc = moody(f"[ $n = 2 ] && {{ {SLEEP}; }}")
    status, record = interrupted(tmp_path, signal.SIGTERM, "check", "in.ll", *QUICKLY, "--llvm", llc)
    assert (status, record["functions"], record["unchecked"]) == (128 + signal.SIGTERM, 32, 38)
    assert [each["status"] for each in record["statuses"]] == ["executed"] * 32 + ["unchecked"] * 38
    assert junit_errors(tmp_path) == ["stopped: stopped by SIGTERM; 38 functions not checked"]


def test_a_fault_that_was_found_outranks_the_signal(moody, tmp_path):
    (tmp_path / "in.ll").write_text(adders(1))
    llc = moody(f"[ $n = 3 ] && {{ {SLEEP}; }}; ir=${{ir// add / sub }}")
    status, record = interrupted(tmp_path, signal.SIGINT, "check", "in.ll", *QUICKLY, "--llvm", llc)
    assert (status, [each["verdict"] for each in record["findings"]]) == (1, ["miscompile"])


def test_a_signal_while_the_files_are_read_leaves_no_pass_behind(wrapped_llc, tmp_path):
    llc = wrapped_llc(SLEEP)
    assert interrupted(tmp_path, signal.SIGINT, "check", BUG, "--llvm", llc) == (130, None)
    assert junit_errors(tmp_path) == ["stopped: stopped by SIGINT"]


def test_an_interrupted_replay_says_what_is_unchecked(moody, tmp_path):
    status, result = interrupted(tmp_path, signal.SIGTERM, "replay", CASE, "--llvm", moody(SLEEP))
    assert (status, result["unchecked"]) == (128 + signal.SIGTERM, [str(CASE)])
    assert junit_errors(tmp_path) == ["stopped: stopped by SIGTERM; 1 case not checked"]


def test_a_run_that_checks_nothing_is_no_pass(iseldiff, moody, tmp_path):
    done = iseldiff("run", "core", "--time", "1s", *QUICKLY, "--llvm", moody(SLEEP))
    assert done.returncode == 2 and "nothing was checked: no batch came back" in done.stderr
    assert "Nothing new" not in done.stdout
    if (tmp_path / "pid").exists():  # on a busy machine it may not have come so far
        assert_the_sleeper_is_gone(tmp_path)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["check", BUG, *QUICKLY], 2),
        (["run", "core", "--cases", 5, *QUICKLY], 2),
        (["replay", CASE, "--update"], 2),
        (["replay", CASE, "--git-bisect"], 125),
        (["bisect", CASE], 2),
    ],
)
def test_each_command_names_the_machines_trouble(iseldiff, moody, tmp_path, arguments, status):
    own = shutil.copy(CASE, tmp_path)
    done = iseldiff(*(own if each == CASE else each for each in arguments), "--llvm", moody("exit 137"))
    assert done.returncode == status and "killed by SIGKILL" in done.stderr and "Traceback" not in done.stderr
    assert not any(tmp_path.glob("iseldiff-out/*/*.ll")) and Path(own).read_text() == CASE.read_text()


def test_the_api_and_the_plugin_name_the_machines_trouble(moody, tmp_path):
    llc = moody("exit 137")
    with pytest.raises(api.MachineError, match="SIGKILL"):
        api.check(adders(1), llvm=llc)
    shutil.copy(CASE, tmp_path)
    command = [sys.executable, "-m", "pytest", "--iseldiff-cases=.", f"--iseldiff-llvm={llc}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and "killed by SIGKILL" in done.stdout and "raise " not in done.stdout


def test_a_low_limit_on_memory_is_no_crash(tmp_path):
    big = "define i100000 @f(i100000 %a) {\n%r = mul i100000 %a, %a\nret i100000 %r\n}\n"
    (tmp_path / "in.ll").write_text(big)
    script = f'ulimit -d 100000; exec "{sys.executable}" -m iseldiff check in.ll {" ".join(QUICKLY)}'
    done = subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and "out of memory" in done.stderr, done.stderr
    assert not (tmp_path / "iseldiff-out").exists()


def test_a_finding_is_shown_on_a_full_disk(tmp_path):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("needs a mount namespace for a small disk")
    fill = "mkdir disk && mount -t tmpfs -o size=4k none disk && head -c 4096 /dev/zero >disk/filler"
    script = f'{fill} && "{sys.executable}" -m iseldiff check "{BUG}" {" ".join(QUICKLY)} --out disk --junit junit.xml'
    done = subprocess.run(["unshare", "-rm", "sh", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and "No space left" in done.stderr
    assert "New: 1 miscompile" in done.stdout and "could not be saved" in done.stdout and "define " in done.stdout
    assert len(list(ElementTree.parse(tmp_path / "junit.xml").iter("failure"))) == 1


def test_a_closed_pipe_is_no_pass(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "iseldiff", "check", BUG, *QUICKLY]
    assert subprocess.run(command, cwd=tmp_path, stdout=writer).returncode == 128 + signal.SIGPIPE
    os.close(writer)


@pytest.mark.parametrize(
    ("script", "verdict", "functions", "status"),
    [
        ("[[ $ir == *@iseldiff.1* ]] && ir=${ir/ add / sub }", "miscompile", 2, 1),  # only with a neighbour
        ("[ $n = 1 ] && ir=${ir/ add / sub }", "miscompile", 2, 0),  # only once
        ("[ $n -le 2 ] && ir=${ir/ add / sub }", "miscompile", 1, 1),  # until it is to be reduced
        ("[[ $ir == *@iseldiff.0*@iseldiff.1* ]] && kill -SEGV $$", "crash", 2, 0),
    ],
)
def test_a_finding_that_does_not_reproduce_is_kept(iseldiff, moody, tmp_path, script, verdict, functions, status):
    (tmp_path / "in.ll").write_text(adders(2))
    done = iseldiff("check", "in.ll", *QUICKLY, "--llvm", moody(script))
    [path] = tmp_path.glob("iseldiff-out/*/*.ll")
    assert (done.returncode, path.parent.name, path.read_text().count("\ndefine ")) == (
        status,
        "unconfirmed",
        functions,
    )
    assert path.name.startswith(verdict) and path.name in done.stdout and "Unconfirmed: 1." in done.stdout
    assert subprocess.run(["llc-22", path, "-o", os.devnull]).returncode == 0
    [merged] = iseldiff("merge", "iseldiff-out", "--out", "merged", "--json").json["unconfirmed"]
    assert merged["path"].startswith("merged/") and Path(merged["path"]).read_text() == path.read_text()
    assert iseldiff("report", "merged").returncode == 0 and path.name in Path("merged/report.html").read_text()


def test_a_reprint_that_llvm_rejects_is_our_fault(iseldiff, wrapped_llc, tmp_path):
    """This llc spoils one function unless the user's comment is with it, as if we had misprinted that."""
    (tmp_path / "in.ll").write_text(text := "; mine\n" + adders(2).replace("add", "xor", 1))
    llc = wrapped_llc('ir=$(cat); [[ $ir == *"; mine"* ]] || ir=${ir/ xor / xyz }; exec llc-22 "$@" <<<"$ir"')
    done = iseldiff("check", "in.ll", *QUICKLY, "--llvm", llc, "--json")
    [error] = done.json["errors"]
    assert done.returncode == 3 and "@f0" in error and "expected instruction opcode" in error
    assert [each["status"] for each in done.json["statuses"]] == ["skipped", "executed"]
    with pytest.raises(InternalError, match="expected instruction opcode"):
        api.check(text, llvm=llc)
    older = iseldiff("check", "in.ll", *QUICKLY, "--baseline", llc, "--json")
    assert (older.returncode, older.json["errors"]) == (0, [])


def test_a_case_whose_reprint_llvm_rejects_is_not_skipped(iseldiff, wrapped_llc, tmp_path):
    (tmp_path / "case.ll").write_text(CASE.read_text() + "; mine\n")
    llc = wrapped_llc('ir=$(cat); [[ $ir =~ mine|@probe ]] || ir=${ir/ ret / xyz }; exec llc-22 "$@" <<<"$ir"')
    done = iseldiff("replay", "case.ll", "--llvm", llc)
    assert done.returncode == 3 and "expected instruction opcode" in done.stderr


RUN_LINES = """\
; RUN: llc < %s -mtriple=vax-- | FileCheck %s
; RUN: llc < %s \\
; RUN:   -mtriple=x86_64-- | FileCheck %s
; RUN: llc < %s -mtriple=x86_64-- -mcpu=pentium9
; RUN: opt -O2 %s | llc -mtriple=x86_64-- -O1 -disable-cgp
; RUN: opt -passes=verify %s
; RUN: llc -mtriple='x86_64--
; RUN: llc < %s -mtriple=aarch64--
"""


def test_each_run_line_is_checked_or_named(iseldiff, tmp_path):
    (tmp_path / "in.ll").write_bytes((RUN_LINES + adders(1)).replace("\n", "\r\n").encode())
    done = iseldiff("check", "in.ll", *QUICKLY, "--junit", "junit.xml")
    named = dict(line.split(": ", 1) for line in done.stdout.splitlines() if line.startswith("in.ll:"))
    expected = {1: "--target", 4: "pentium9", 5: "-disable-cgp", 6: "not run llc", 7: "quotation", 8: "--target"}
    assert done.returncode == 0 and set(named) == {f"in.ll:{line}" for line in expected}
    assert all(word in named[f"in.ll:{line}"] for line, word in expected.items())
    assert len(list(ElementTree.parse(tmp_path / "junit.xml").iter("skipped"))) == len(expected)
    assert any("vax" in each for each in api.check(RUN_LINES + adders(1), checks="crash").skipped)
