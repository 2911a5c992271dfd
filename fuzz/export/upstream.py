"""The text of a report for LLVM's bug tracker."""

from __future__ import annotations

import shlex

from iseldiff.fuzz.cases.evidence import evidence_sections
from iseldiff.fuzz.export.specimen import Outcome, Specimen, is_assertion
from iseldiff.fuzz.export.templating import render
from iseldiff.oracles.llvm.builds import Build

_TARGETS = {"x86_64": "X86", "aarch64": "AArch64"}
_SELECTORS = {"dag": "SelectionDAG", "fast": "FastISel", "global": "GlobalISel"}
_DESCRIPTIONS = {
    "miscompile": "This function is compiled to code that is wrong on an input for which the IR is defined",
    "crash": "llc does not survive this valid IR",
    "unsound-zext": "The MIR selected for this function relies on upper bits under a SUBREG_TO_REG",
    "wrong-comment": "A shuffle comment in the assembly of this function is contradicted by running the instruction",
    "unsound-known-bits": "What LLVM claims to know about the bits of a value is contradicted by an execution",
    "mismatch": "LLVM selects other instructions than iseldiff's model predicts, which need not be a fault",
}


def upstream_report(specimen: Specimen, build: Build, outcome: Outcome, llc: Build | None, other: Outcome) -> str:
    """`outcome` is what `build` does with the case, and `other` what `llc` does."""
    case = specimen.case
    target, selector = case.configuration[:2]
    operations = ", ".join(dict.fromkeys(each.rpartition(":")[0] for each in case.shape))
    sections = [(heading, "", text) for heading, text in evidence_sections(case).items()]
    if specimen.in_mir and not outcome.crash:
        sections.append(("MIR after finalize-isel", "", "\n".join(outcome.listing)))
    if listing := (specimen.compiled_by(build, to_the_end=True) if specimen.in_mir else outcome).listing:
        lines = (line if line.split()[0].endswith(":") else f"  {line}" for line in listing if ".cfi_" not in line)
        sections.append(("Assembly", "asm", "\n".join(lines)))
    return render(
        "report.md.jinja",
        case=case,
        title=f"[{_TARGETS.get(target, target)}][{_SELECTORS[selector]}] {case.cause[:1].upper()}{case.cause[1:]}"
        + f" for {operations}" * bool(operations),
        description=f"{_DESCRIPTIONS[case.verdict]}: {case.summary}",
        ir=specimen.ir,
        command=shlex.join(["llc", *specimen.arguments, "case.ll", "-o", "-"]),
        release=build.release,
        assertions=_needs_assertions(specimen, llc, other),
        llc=f"llc {llc.release}{'' if llc.has_assertions else ', which has no assertions'}" if llc else "",
        second_opinion=compared(outcome, other) if llc else "",
        sections=sections,
    )


def compared(outcome: Outcome, other: Outcome) -> str:
    if other.crash:
        return f"crashes: {other.crash.cause}"
    return "compiles" if outcome.crash else "the same code" if outcome.listing == other.listing else "different code"


def _needs_assertions(specimen: Specimen, llc: Build | None, other: Outcome) -> str:
    if specimen.case.verdict != "crash" or not is_assertion(specimen.case.cause):
        return "no"
    return "only for this message" if llc and not llc.has_assertions and other.crash else "yes"
