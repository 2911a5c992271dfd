"""`iseldiff report`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from iseldiff.fuzz.cases.store import load_cases
from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.files import write_atomically
from iseldiff.fuzz.records.totals import require_run_folder
from iseldiff.fuzz.report.page import render_page
from iseldiff.oracles.toolchain import toolchain_for


def report_command(folder: Path, known: Sequence[Path], llvm: str | None) -> int:
    require_run_folder(folder)
    accepted, damaged = load_cases(known)
    write_atomically(folder / "report.html", render_page(folder, accepted, toolchain_for(llvm or ""), damaged))
    for message in damaged:
        note(f"warning: {message}")
    print(folder / "report.html")
    return 0
