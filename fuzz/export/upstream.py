"""The text of a report for LLVM's bug tracker."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.evidence import evidence_sections
from iseldiff.fuzz.cases.relevance import ORDINARY
from iseldiff.fuzz.export.clang import Confirmed
from iseldiff.fuzz.export.contrast import form_of
from iseldiff.fuzz.export.known_bits import QUERY
from iseldiff.fuzz.export.releases import Release
from iseldiff.fuzz.export.reproducer import LlcOutcome, Reproducer
from iseldiff.fuzz.export.symbols import plain_names
from iseldiff.fuzz.export.templating import render
from iseldiff.fuzz.reduce.unusual import SELECTOR_NAMES
from iseldiff.fuzz.titles import title_of
from iseldiff.fuzz.triage.replay import is_assertion
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.llvm.builds import Build

_TARGETS = {"x86_64": "X86", "aarch64": "AArch64", "hexagon": "Hexagon", "mips64": "Mips", "ppc64": "PowerPC"}
_STATUSES = {"reproduces": "Affected", "fixed": "Not affected", "changed": "Shows another fault"}
_TYPE = re.compile(r"(<(?:vscale x )?\d+ x \w+>)")
_MARKS = {"x86_64": "#", "aarch64": "//"}
_DESCRIPTIONS = {
    "miscompile": "This function is compiled to code that is wrong on an input for which the IR is defined",
    "crash": "llc does not survive this valid IR",
    "unsound-zext": "The MIR selected for this function relies on upper bits under a SUBREG_TO_REG",
    "wrong-comment": "A shuffle comment in the assembly of this function is contradicted by running the instruction",
    "unsound-known-bits": "What LLVM claims to know about the bits of a value is contradicted by an execution",
    "mismatch": "LLVM selects other instructions than iseldiff's model predicts, which need not be a fault",
}


class Enquiry(NamedTuple):
    """What further builds and programs say of a case."""

    releases: Sequence[Release] = ()
    suspect_forms: frozenset[str] = frozenset()
    c: Confirmed | None = None


NO_ENQUIRY = Enquiry()


class _Section(NamedTuple):
    heading: str
    remark: str
    language: str
    text: str


def upstream_report(
    reproducer: Reproducer, build: Build, outcome: LlcOutcome, llc: Build | None, other: LlcOutcome, enquiry: Enquiry
) -> str:
    """`outcome` is what `build` does with the case, and `other` what `llc` does."""
    case = reproducer.case
    command = shlex.join(["llc", *reproducer.arguments, "case.ll", "-o", "-"])
    facts = {"Version": f"LLVM {build.release}", **_by_status(enquiry.releases)}
    facts["Needs an assertions build"] = _needs_assertions(reproducer, llc, other)
    if llc:
        named = f"With llc {llc.release}{'' if llc.has_assertions else ', which has no assertions'}"
        facts[named] = _second_opinion(reproducer, outcome, other)
    facts |= {
        "Shows on": ", ".join(case.targets),
        "Suspects, likeliest first": ", ".join(case.suspects),
        "Reach": _reach(case),
        "Assumes, where LangRef is unsettled": "; ".join(case.unsettled),
        "Reported at": case.upstream,
    }
    return render(
        "report.md.jinja",
        title=_title(reproducer),
        description=_description(reproducer) + f": {case.summary}" * (case.verdict != "crash") + ".",
        ir=reproducer.ir,
        command=command + f" | llc {shlex.join(QUERY)}" * bool(reproducer.claim),
        facts=facts,
        sections=list(_sections(reproducer, build, outcome, enquiry)),
    )


def _by_status(releases: Sequence[Release]) -> dict[str, str]:
    """A build that cannot tell is left out."""
    return {
        word: ", ".join(
            dict.fromkeys(toolchain.build.release for toolchain, result in releases if result.status == status)
        )
        for status, word in _STATUSES.items()
    }


def _reach(case: Case) -> str:
    if case.relevance != ORDINARY or case.because:
        return "; ".join(case.because)
    return "llc's default selector, common types and no poison" + "; also after opt -O2" * bool(case.configuration.opt)


def _sections(reproducer: Reproducer, build: Build, outcome: LlcOutcome, enquiry: Enquiry) -> Iterator[_Section]:
    yield from (_Section(heading, "", "", text) for heading, text in evidence_sections(reproducer.case).items())
    if outcome.trace:
        yield _Section("Stack trace", "", "", "\n".join(f"#{at:<3}{name}" for at, name in enumerate(outcome.trace)))
    if reproducer.last_pass and not outcome.crash:
        yield _Section(f"MIR after {reproducer.last_pass}", "", "", "\n".join(outcome.listing))
    if reproducer.claim:
        if outcome.answers:
            yield _Section("LLVM's answers", "", "", "\n".join(outcome.answers))
    elif listing := (reproducer.compiled_by(build, to_the_end=True) if reproducer.last_pass else outcome).listing:
        yield _assembly(reproducer, listing, enquiry.suspect_forms)
    if c := enquiry.c:
        remark = f"clang {c.version} miscompiles this too. It is right for {c.control}, and UBSan finds nothing in it."
        yield _Section("In C", remark, "c", c.source)
        yield _Section("Running the C", "", "console", f"$ {c.command}\n{c.output}")


def _assembly(reproducer: Reproducer, listing: Sequence[str], suspects: frozenset[str]) -> _Section:
    named = f"{reproducer.case.evidence.get('instruction')} #"  # by a wrong comment
    lines = []
    for line in (each for each in listing if ".cfi_" not in each):
        is_label = line.split()[0].endswith(":") or "%bb." in line
        text = line if is_label else f"  {line}"
        is_marked = form_of(line) in suspects or line.startswith(named)
        lines.append(f"{text:<40} {_MARKS.get(reproducer.configuration.target)} <-- suspect" if is_marked else text)
    remark = "Marked is what the failing compiles near this case share, and the right ones lack. It is only a lead."
    return _Section("Assembly", remark * bool(suspects), "asm", "\n".join(lines))


def _description(reproducer: Reproducer) -> str:
    function, text = reproducer.function, _DESCRIPTIONS[reproducer.case.verdict]
    if own := CHECKS[reproducer.case.check].description:
        return own
    if len(function.definitions) == 1 and not reproducer.is_in_company:
        return text
    text = text.replace("his function", "his module")
    name = plain_names(function)[f"@{function.name}"]
    return f"{text} (a call of @{name})" if reproducer.runs else text


def _title(reproducer: Reproducer) -> str:
    """It is pasted into a field that takes backticks and no escapes, so it has no character that needs one."""
    target, selector = reproducer.configuration[:2]
    names = [_TARGETS.get(each, each.upper()) for each in dict.fromkeys((target, *reproducer.case.targets))]
    tags = "".join(f"[{each}]" for each in (*names, SELECTOR_NAMES[selector]) if re.fullmatch(r"\w+", each))
    parts = _TYPE.split(title_of(reproducer.case))
    words = (f"`{each}`" if at % 2 else re.sub(r"[^\w ,.:()'+=/-]", " ", each) for at, each in enumerate(parts))
    return f"{tags} {' '.join(''.join(words).split())}"


def _second_opinion(reproducer: Reproducer, outcome: LlcOutcome, other: LlcOutcome) -> str:
    if other.crash:
        return f"crashes: {other.crash.cause}"
    if reproducer.claim:
        is_made = any(reproducer.claim.answer in line.split() for line in other.answers)
        return "the same claim" if is_made else "no such claim" if other.answers else "cannot be asked"
    return "compiles" if outcome.crash else "the same code" if outcome.listing == other.listing else "different code"


def _needs_assertions(reproducer: Reproducer, llc: Build | None, other: LlcOutcome) -> str:
    if reproducer.case.verdict != "crash" or not is_assertion(reproducer.case.cause):
        return "no"
    return "only for this message" if llc and not llc.has_assertions and other.crash else "yes"
