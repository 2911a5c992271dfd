"""The text of a report for LLVM's bug tracker."""

from __future__ import annotations

import shlex

from iseldiff.fuzz.cases.evidence import evidence_sections
from iseldiff.fuzz.cases.replay import is_assertion
from iseldiff.fuzz.export.known_bits import QUERY
from iseldiff.fuzz.export.specimen import Outcome, Specimen
from iseldiff.fuzz.export.symbols import plain_names
from iseldiff.fuzz.export.templating import render
from iseldiff.oracles.llvm.builds import Build

_TARGETS = {"x86_64": "X86", "aarch64": "AArch64", "hexagon": "Hexagon", "mips64": "Mips", "ppc64": "PowerPC"}
_SELECTORS = {"dag": "SelectionDAG", "fast": "FastISel", "global": "GlobalISel"}
_TITLES = {  # for the verdicts whose cause does not say what kind of fault it is
    "unsound-zext": "Unsound SUBREG_TO_REG: ",
    "wrong-comment": "Wrong comment on ",
    "unsound-known-bits": "Unsound ",
}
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
    sections = [(heading, "", text) for heading, text in evidence_sections(case).items()]
    command = shlex.join(["llc", *specimen.arguments, "case.ll", "-o", "-"])
    if specimen.last_pass and not outcome.crash:
        sections.append((f"MIR after {specimen.last_pass}", "", "\n".join(outcome.listing)))
    if specimen.claim:
        command += f" | llc {shlex.join(QUERY)}"
        if outcome.answers:
            sections.append(("LLVM's answers", "", "\n".join(outcome.answers)))
    elif listing := (specimen.compiled_by(build, to_the_end=True) if specimen.last_pass else outcome).listing:
        lines = (line if line.split()[0].endswith(":") else f"  {line}" for line in listing if ".cfi_" not in line)
        sections.append(("Assembly", "asm", "\n".join(lines)))
    return render(
        "report.md.jinja",
        case=case,
        title=_title(specimen),
        description=f"{_description(specimen)}: {case.summary}",
        ir=specimen.ir,
        command=command,
        release=build.release,
        assertions=_needs_assertions(specimen, llc, other),
        llc=f"llc {llc.release}{'' if llc.has_assertions else ', which has no assertions'}" if llc else "",
        second_opinion=_second_opinion(specimen, outcome, other) if llc else "",
        sections=sections,
    )


def _description(specimen: Specimen) -> str:
    function, text = specimen.function, _DESCRIPTIONS[specimen.case.verdict]
    if specimen.case.check == "accesses":
        return "The MIR selected for this function does not keep its volatile or atomic accesses"
    if len(function.definitions) == 1 and not specimen.is_in_company:
        return text
    text = text.replace("his function", "his module")
    name = plain_names(function)[f"@{function.name}"]
    return f"{text} (a call of @{name})" if specimen.runs else text


def _title(specimen: Specimen) -> str:
    case, (target, selector) = specimen.case, specimen.configuration[:2]
    fault = _TITLES.get(case.verdict, "") + case.cause
    operations = ", ".join(dict.fromkeys(each.rpartition(":")[0] for each in case.shape))
    tags = f"[{_TARGETS.get(target, target.upper())}][{_SELECTORS[selector]}]"
    return f"{tags} {fault[:1].upper()}{fault[1:]}" + f" for {operations}" * bool(operations)


def _second_opinion(specimen: Specimen, outcome: Outcome, other: Outcome) -> str:
    if other.crash:
        return f"crashes: {other.crash.cause}"
    if specimen.claim:
        is_made = any(specimen.claim.answer in line.split() for line in other.answers)
        return "the same claim" if is_made else "no such claim" if other.answers else "cannot be asked"
    return "compiles" if outcome.crash else "the same code" if outcome.listing == other.listing else "different code"


def _needs_assertions(specimen: Specimen, llc: Build | None, other: Outcome) -> str:
    if specimen.case.verdict != "crash" or not is_assertion(specimen.case.cause):
        return "no"
    return "only for this message" if llc and not llc.has_assertions and other.crash else "yes"
