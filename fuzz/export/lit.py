"""A lit test that pins what `llc` does now, as LLVM's developers commit one ahead of the fix."""

from __future__ import annotations

import re
import shlex

from iseldiff.fuzz.cases.replay import is_assertion
from iseldiff.fuzz.export.known_bits import QUERY
from iseldiff.fuzz.export.specimen import Outcome, Specimen
from iseldiff.fuzz.markup import printable
from iseldiff.oracles.llvm.failures import HANG, Crash

_DIRECTIVE = r"RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE|END|CHECK|COM"


def lit_test(specimen: Specimen, outcome: Outcome, remark: str, fails_with_assertions: bool) -> str:
    """`outcome` is what the build that the test is meant for does."""
    llc, crash = " ".join(["llc", "< %s", *specimen.arguments]), outcome.crash
    if crash and crash.cause == HANG:
        head, checks = ["UNSUPPORTED: true", f"RUN: {llc} -o /dev/null"], []
        remark += " The test is switched off because llc does not finish."
    elif crash:
        head = ["REQUIRES: asserts"] * is_assertion(crash.cause)
        head.append(f"RUN: not {'--crash ' * outcome.by_signal}{llc} -o /dev/null 2>&1 | FileCheck %s")
        checks = [_check("CHECK", _telling_line(crash))]
    elif specimen.claim:
        head = [f"RUN: {llc} | llc {shlex.join(QUERY)} 2>&1 | FileCheck %s"]
        checks = [_check("CHECK", line) for line in outcome.answers or [specimen.claim.answer]]
    else:
        head = [*["XFAIL: asserts"] * fails_with_assertions, f"RUN: {llc} | FileCheck %s"]
        checks = _listing_checks(specimen, outcome)
    comments = [*head, "", _without_directives(" ".join(printable(remark).split())), "", *checks]
    return "".join(f"; {line}\n" if line else "\n" for line in comments) + f"\n{_inert(specimen.ir)}"


def _listing_checks(specimen: Specimen, outcome: Outcome) -> list[str]:
    if specimen.last_pass:
        return [_check("CHECK", line) for line in outcome.listing]
    return [
        _check("CHECK-NEXT" if at else "CHECK-LABEL", line)
        for lines in outcome.functions
        for at, line in enumerate(lines)
    ]


def _telling_line(crash: Crash) -> str:
    """The part of the message that has no path, line number or address."""
    patterns = (r"\*\*\* Bad machine code: .*", r"Assertion `.*", "UNREACHABLE executed", "LLVM ERROR: Cannot select")
    found = (re.search(pattern, crash.message) for pattern in (*patterns, r"LLVM ERROR: [^%\d\n]*", "error:"))
    return next((match[0].strip() for match in found if match), "Stack dump")


def _check(directive: str, text: str) -> str:
    """What FileCheck or lit would take for syntax of its own goes in as a regular expression."""
    literal = re.sub(r"\{(?=\{)|\[(?=\[)", lambda match: "{{[" + match[0] + "]}}", printable(text))
    return f"{directive}: " + re.sub(rf"(?=(?:{_DIRECTIVE})\S*[:.])(.)", r"{{\1}}", literal)


def _without_directives(text: str) -> str:
    return re.sub(_DIRECTIVE, lambda match: match[0].lower(), text)


def _inert(ir: str) -> str:
    """The same IR, with any name or string that spells a directive written with an escape."""

    def escaped(match: re.Match[str]) -> str:
        if not re.search(_DIRECTIVE, match[0]):
            return match[0]
        name = match[0].strip('"')
        return '"' + re.sub(rf"(?={_DIRECTIVE}).", lambda letter: f"\\{ord(letter[0]):02X}", name) + '"'

    return re.sub(r'(?m)"[^"]*"|(?<=[%@])[\w.$-]+|^[\w.$-]+(?=:)', escaped, ir)
