"""Crashes show in the compile that all checks share, so these two only say whether they are wanted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from iseldiff.oracles.checks.base import Check, Finding
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.failures import Crash, gist_of

VERIFY = "-verify-machineinstrs"


class Crashes(Check):
    name = "crash"
    for_any_abi = True

    def keeps_cause(self, before: str, after: str) -> bool:
        """Not every build can say where it died."""
        before, after = gist_of(before), gist_of(after)
        return after in (before, before.rpartition(" in ")[0]) or before == after.rpartition(" in ")[0]


class Verifier(Check):
    name = "verifier"
    for_any_abi = True
    every = 8

    def options(self, configuration: Configuration) -> Sequence[str]:
        return [VERIFY]

    def keeps_cause(self, before: str, after: str) -> bool:
        return gist_of(before) == gist_of(after)


def message_of(evidence: Mapping[str, object]) -> str:
    """LLVM's last words. Empty for a finding that is no crash."""
    return str(evidence.get("message", ""))


def crash_finding(crash: Crash, check: str) -> Finding:
    return Finding(
        "crash", check, crash.cause, crash.generic, crash.cause, {"message": crash.message}, "", crash.suspects
    )
