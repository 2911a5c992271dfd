"""`iseldiff export`."""

from __future__ import annotations

import contextlib
import shutil
from collections.abc import Sequence
from pathlib import Path

from iseldiff.fuzz.cases.case import Case, load_case
from iseldiff.fuzz.cases.exported import write_export
from iseldiff.fuzz.cases.relevance import ORDINARY
from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.export import SCRIPT, export
from iseldiff.fuzz.export.clang import SOURCE, find_clang, in_c
from iseldiff.fuzz.export.contrast import suspect_forms
from iseldiff.fuzz.export.releases import releases_for
from iseldiff.fuzz.export.reproducer import Reproducer
from iseldiff.fuzz.export.upstream import NO_ENQUIRY, Enquiry
from iseldiff.fuzz.relevance.grading import graded
from iseldiff.fuzz.triage.replay import replay
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import Build, InvalidIR, Llc, open_build
from iseldiff.oracles.toolchain import Toolchain, toolchain_for


def export_command(case: Path, out: Path | None, llvm: str | None, llc: str | None, releases: Sequence[str]) -> int:
    saved, toolchain = load_case(case), toolchain_for(llvm or "")
    folder = out or Path(saved.id)
    try:
        toolchain.compiler.validate(saved.configuration)
        real_llc = open_build(llc) if llc else _llc_like(toolchain.build)
        shown = _as_it_shows_on(toolchain, saved)
        files = export(
            shown or saved, toolchain.build, real_llc, _enquire(toolchain, shown, releases) if shown else NO_ENQUIRY
        )
    except (InvalidIR, InputError) as error:
        raise InputError(f"{case}: {error}") from None
    write_export(folder, files)
    (folder / SCRIPT).chmod(0o755)
    print(f"{folder / 'report.md'}     the text of a report")
    print(f"{folder / 'test.ll'}       a lit test")
    print(f"{folder / SCRIPT}  a reproducer that needs no iseldiff")
    if SOURCE in files:
        print(f"{folder / SOURCE}        C that shows it under clang")
    return 0


def _enquire(toolchain: Toolchain, case: Case, asked: Sequence[str]) -> Enquiry:
    releases, reproducer = releases_for(case, toolchain, asked), Reproducer.of(case, toolchain.build)
    if not reproducer.runs:
        return Enquiry(releases)
    others = [each for each, result in releases if each is not toolchain and result.status in ("reproduces", "fixed")]
    clang = find_clang(toolchain.build.version[0])
    c = in_c(reproducer, clang) if clang else "clang is not installed"
    if isinstance(c, str) and case.relevance == ORDINARY:
        note(f"no {SOURCE}: {c}")
    return Enquiry(releases, suspect_forms(toolchain, reproducer, others), None if isinstance(c, str) else c)


def _as_it_shows_on(toolchain: Toolchain, case: Case) -> Case | None:
    """With the evidence from the build whose assembly and version go into the report, if it shows there."""
    if "function" in case.evidence:  # it is unconfirmed, and a replay would try that function alone
        return None
    [result] = replay(toolchain, [case])
    if result.status == "reproduces" and result.finding:
        outdated = case.witness.as_evidence() if case.witness and "arguments" in result.finding.evidence else {}
        kept = {key: value for key, value in case.evidence.items() if key not in outdated}
        evidence = {**kept, **result.finding.evidence}
        case = case.model_copy(update={"summary": result.finding.summary, "evidence": evidence})
        return case if case.relevance else graded(toolchain, case)
    note(f"warning: on {toolchain.build} this case is '{result.status}'. It was found on LLVM {case.llvm}: see --llvm.")
    return None


def _llc_like(build: Build) -> Build | None:
    """An installed `llc` of the same major version, unless the build is an `llc` itself."""
    for name in (f"llc-{build.version[0]}", "llc") if not isinstance(build, Llc) else ():
        with contextlib.suppress(InputError):
            if shutil.which(name) and (llc := open_build(name)).version[0] == build.version[0]:
                return llc
    return None
