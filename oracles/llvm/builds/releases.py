"""Other llvmlite releases, each installed on demand into an environment in the user's cache."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs
import uv

from iseldiff.oracles.errors import InputError

# Old releases have no wheels for new Pythons. Every release from 0.43 to 0.50 has one for this.
COMMON_PYTHON = "3.12"


def cache_folder() -> Path:
    return Path(os.environ.get("ISELDIFF_CACHE") or platformdirs.user_cache_dir("iseldiff"))


def install_llvmlite(version: str) -> Path:
    """The Python of an environment that has this release."""
    home = cache_folder() / f"llvmlite-{version}-py{sys.version_info.major}.{sys.version_info.minor}"
    if not home.exists():
        print(f"installing llvmlite {version} into {home}", file=sys.stderr)
        home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
            built = Path(scratch) / "environment"
            if (complaint := _build(built, sys.executable, version)) and _build(built, COMMON_PYTHON, version):
                raise InputError(f"cannot install llvmlite {version}:\n{complaint}")
            with contextlib.suppress(OSError):  # another run was quicker
                built.rename(home)
    return home / "bin" / "python"


def _build(environment: Path, python: str, version: str) -> str:
    """uv's complaint, if it fails."""
    for arguments in (
        ["venv", "--clear", "--relocatable", "--no-project", "--python", python, str(environment)],
        ["pip", "install", "--python", str(environment), "--only-binary", ":all:", f"llvmlite=={version}"],
    ):
        done = subprocess.run([uv.find_uv_bin(), "--quiet", *arguments], capture_output=True, text=True, check=False)
        if done.returncode:
            return done.stderr.strip()
    return ""
