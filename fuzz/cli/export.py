"""`iseldiff export`."""

from __future__ import annotations

import contextlib
import shutil
from pathlib import Path

from iseldiff.fuzz.campaign.units import bench_for
from iseldiff.fuzz.cases.case import Case, load_case
from iseldiff.fuzz.cases.exported import write_export
from iseldiff.fuzz.cases.replay import replay
from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.export import SCRIPT, export
from iseldiff.oracles.checks.base import Bench
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import Build, InvalidIR, Llc, open_build


def export_command(case: Path, out: Path | None, llvm: str | None, llc: str | None) -> int:
    saved, bench = load_case(case), bench_for(llvm or "")
    folder = out or Path(saved.id)
    try:
        bench.compiler.validate(saved.configuration)
        real_llc = open_build(llc) if llc else _llc_like(bench.build)
        files = export(_as_it_shows_on(bench, saved), bench.build, real_llc)
    except (InvalidIR, InputError) as error:
        raise InputError(f"{case}: {error}") from None
    write_export(folder, files)
    (folder / SCRIPT).chmod(0o755)
    print(f"{folder / 'report.md'}     the text of a report")
    print(f"{folder / 'test.ll'}       a lit test")
    print(f"{folder / SCRIPT}  a reproducer that needs no iseldiff")
    return 0


def _as_it_shows_on(bench: Bench, case: Case) -> Case:
    """With the evidence from the build whose assembly and version go into the report."""
    if "function" in case.evidence:  # it is unconfirmed, and a replay would try that function alone
        return case
    [result] = replay(bench, [case])
    if result.status == "reproduces" and result.finding:
        outdated = case.witness.as_evidence() if case.witness and "arguments" in result.finding.evidence else {}
        kept = {key: value for key, value in case.evidence.items() if key not in outdated}
        evidence = {**kept, **result.finding.evidence}
        return case.model_copy(update={"summary": result.finding.summary, "evidence": evidence})
    note(f"warning: on {bench.build} this case is '{result.status}'. It was found on LLVM {case.llvm}: see --llvm.")
    return case


def _llc_like(build: Build) -> Build | None:
    """An installed `llc` of the same major version, unless the build is an `llc` itself."""
    for name in (f"llc-{build.version[0]}", "llc") if not isinstance(build, Llc) else ():
        with contextlib.suppress(InputError):
            if shutil.which(name) and (llc := open_build(name)).version[0] == build.version[0]:
                return llc
    return None
