"""Other llvmlite releases, each installed on demand into an environment in the user's cache."""

from __future__ import annotations

import contextlib
import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import uv

from iseldiff.oracles.cache import cache_folder
from iseldiff.oracles.errors import InputError

# Old releases have no wheels for new Pythons. Every release from 0.43 to 0.50 has one for this.
COMMON_PYTHON = "3.12"


def _home(version: str) -> Path:
    return cache_folder() / f"llvmlite-{version}-py{sys.version_info.major}.{sys.version_info.minor}"


def installed_releases() -> list[str]:
    return sorted(each.name.split("-")[1] for each in cache_folder().glob(_home("*").name))


def install_llvmlite(version: str) -> Path:
    """The Python of an environment that has this release."""
    home = _home(version)
    if not home.exists():
        with _scratch_beside(home) as (scratch, lock):
            if not home.exists():  # unless another run was quicker
                print(f"installing llvmlite {version} into {home}", file=sys.stderr)
                complaint = _build(scratch, sys.executable, version, lock)
                if complaint and _build(scratch, COMMON_PYTHON, version, lock):
                    raise InputError(f"cannot install llvmlite {version}:\n{complaint}")
                scratch.rename(home)
    return home / "bin" / "python"


@contextlib.contextmanager
def _scratch_beside(home: Path) -> Iterator[tuple[Path, int]]:
    """A folder to build in, and the lock on it. All installs use the same one, so each clears up after a killed one."""
    home.parent.mkdir(parents=True, exist_ok=True)
    scratch, lock = home.with_name(".installing"), os.open(home.parent, os.O_RDONLY)
    with contextlib.ExitStack() as stack:
        stack.callback(os.close, lock)
        fcntl.flock(lock, fcntl.LOCK_EX)
        shutil.rmtree(scratch, ignore_errors=True)
        stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        yield scratch, lock


def _build(environment: Path, python: str, version: str, lock: int) -> str:
    """uv's complaint, if it fails. It holds the lock too, since it lives on if this process is killed."""
    for arguments in (
        ["venv", "--clear", "--relocatable", "--no-project", "--python", python, str(environment)],
        ["pip", "install", "--python", str(environment), "--only-binary", ":all:", f"llvmlite=={version}"],
    ):
        command = [uv.find_uv_bin(), "--quiet", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, pass_fds=[lock], check=False)
        if done.returncode:
            return done.stderr.strip() or f"uv ended with status {done.returncode}"
    return ""
