"""What the two halves of the check count."""

from iseldiff.oracles.checks.base import CheckResult

NAME = TABLE = "shuffles"  # the table is keyed "SUBJECT: OUTCOME"

SELECTED_CODE = "Shuffle comments in selected code"
INLINE = "Shuffle comments in inline assembly"
LOOKUPS = "Table lookups"
AGREES, WRONG, DIFFERS, OUTSIDE, RAN = "as predicted", "wrong in LLVM", "not as predicted", "outside the model", "run"


def count(result: CheckResult, subject: str, outcome: str) -> None:
    result.tallies[TABLE, f"{subject}: {outcome}"] += 1
