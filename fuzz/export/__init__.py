"""A case in the forms that LLVM's developers can use without iseldiff: a lit test, a reproducer and a report."""

from __future__ import annotations

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.export.clang import SOURCE
from iseldiff.fuzz.export.driver import driver_for
from iseldiff.fuzz.export.known_bits import QUERY
from iseldiff.fuzz.export.lit import lit_test
from iseldiff.fuzz.export.reproducer import SECONDS, LlcOutcome, Reproducer
from iseldiff.fuzz.export.templating import render
from iseldiff.fuzz.export.upstream import NO_ENQUIRY, Enquiry, upstream_report
from iseldiff.fuzz.titles import title_of
from iseldiff.fuzz.triage.replay import is_assertion
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.failures import HANG
from iseldiff.oracles.llvm.known_bits import PRINTER_SINCE

SCRIPT = "reproduce.sh"


def export(case: Case, build: Build, llc: Build | None = None, enquiry: Enquiry = NO_ENQUIRY) -> dict[str, str]:
    """The files, by name. `build` gives the assembly and the report. The lit test is for `llc`, if there is one."""
    reproducer = Reproducer.of(case, build)
    outcome = reproducer.compiled_by(build)
    if outcome.crash and case.verdict != "crash":
        raise InputError(f"{build} crashes on this case: {outcome.crash.cause}")
    other = reproducer.compiled_by(llc) if llc else outcome
    hidden = bool(llc and not llc.has_assertions and outcome.crash and is_assertion(outcome.crash.cause))
    tested, pinned = (build, outcome) if not llc or (other.crash and other.crash.cause == HANG) else (llc, other)
    fault = f"{title_of(case)}, in LLVM {case.llvm}" + f": {case.summary}" * (case.verdict != "crash")
    remark = f"FIXME: {fault}. This pins what LLVM {tested.release} does."
    return {
        "report.md": upstream_report(reproducer, build, outcome, llc, other, enquiry),
        "test.ll": lit_test(reproducer, pinned, remark, hidden and not other.crash),
        "case.ll": reproducer.ir,
        **({SOURCE: enquiry.c.source} if enquiry.c else {}),
        **_reproducer(reproducer, build, outcome),
    }


def _reproducer(reproducer: Reproducer, build: Build, outcome: LlcOutcome) -> dict[str, str]:
    case, common = reproducer.case, {"arguments": reproducer.arguments, "release": build.release}
    if case.verdict == "crash":
        return {SCRIPT: render("crash.sh.jinja", seconds=SECONDS, needs_assertions=is_assertion(case.cause), **common)}
    if claim := reproducer.claim:
        script = render("known-bits.sh.jinja", opcode=claim.opcode, query=QUERY, since=PRINTER_SINCE, **common)
        return {SCRIPT: script, "recorded.txt": f"{claim.answer}\n"}
    if not reproducer.runs:
        recorded = "".join(f"{line}\n" for line in _telling_lines(case, outcome))
        return {SCRIPT: render("listing.sh.jinja", **common), "recorded.txt": recorded}
    files, fields = driver_for(reproducer, build, outcome.output)
    return {SCRIPT: render("wrong-code.sh.jinja", **fields, **common), **files}


def _telling_lines(case: Case, outcome: LlcOutcome) -> list[str]:
    """The lines to look for. Of a wrong comment that is the one line, since the rest may change."""
    instruction = f"{case.evidence.get('instruction')} #"
    commented = [line for line in outcome.listing if case.verdict == "wrong-comment" and line.startswith(instruction)]
    return commented or outcome.listing
