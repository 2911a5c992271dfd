"""Predict x86's shuffle comments, and settle them on the host CPU."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from iseldiff.model.shuffles.assembly import ShuffleLine, listings, shuffle_lines
from iseldiff.model.shuffles.comments import MEMORY, Comment, size_of, storage_of
from iseldiff.model.shuffles.instructions import Shuffle
from iseldiff.oracles.checks.base import CheckResult, Finding, Trial
from iseldiff.oracles.checks.shuffles.outcomes import (
    AGREES,
    DIFFERS,
    INLINE,
    NAME,
    OUTSIDE,
    RAN,
    SELECTED_CODE,
    WRONG,
    count,
)
from iseldiff.oracles.execution.shuffles import ShuffleRun, run_shuffles
from iseldiff.oracles.llvm.compiler import SELECTED, Compiled
from iseldiff.oracles.toolchain import Toolchain

LISTING = "-asm-verbose"  # the key under which a function's assembly joins its dumps
_MAY_SHUFFLE = re.compile(r":vr\d|INLINEASM|MOVS[SD]Z?rm")


def check(toolchain: Toolchain, trials: Sequence[Trial]) -> list[CheckResult]:
    """Comments take a second compile, so the MIR first says which functions can have any."""
    _compile_to_assembly(toolchain, [trial for trial in trials if _MAY_SHUFFLE.search(trial.code.dumps[SELECTED])])
    found = list(map(_lines, trials))
    commented = [line.shuffle for lines in found for line in lines if line.shuffle and line.comment]
    outcomes = run_shuffles(toolchain.compiler, toolchain.runner, commented) if commented else {}
    results = [CheckResult() for _ in trials]
    for trial, lines, result in zip(trials, found, results):
        if trial.code.dumps.get(LISTING) == "":
            result.skipped.append("shuffle comments not checked: LLVM gave no assembly")
        for line in lines:
            finding = _judge(result, line, outcomes)
            if finding and all(each.cause != finding.cause for each in result.findings):
                result.findings.append(finding)
        result.skipped = list(dict.fromkeys(result.skipped))
    return results


def _compile_to_assembly(toolchain: Toolchain, trials: Sequence[Trial]) -> None:
    if not trials:
        return
    compiled = toolchain.compiler.compile([trial.function for trial in trials], trials[0].configuration, assembly=True)
    modules = cache(lambda output: listings(output.decode(errors="replace")))
    for trial, code in zip(trials, compiled):
        trial.code.dumps[LISTING] = modules(code.output).get(code.symbol, "") if isinstance(code, Compiled) else ""


def llvm_is_unchanged(evidence: Mapping[str, Any], trial: Trial) -> bool:
    recorded = evidence.get("instruction"), evidence.get("comment")
    return any((line.text, _spelled(line.comment)) == recorded for line in _lines(trial))


def explain(toolchain: Toolchain, trial: Trial) -> str:
    lines, rows = _lines(trial), []
    outcomes = run_shuffles(toolchain.compiler, toolchain.runner, [line.shuffle for line in lines if line.shuffle])
    for line in lines:
        rows += [line.text, f"    LLVM:  {_spelled(line.comment)}", f"    model: {_spelled(line.predicted)}"]
        if line.shuffle and line.comment:
            runs = _runs_that_settle(line.comment, line.shuffle, outcomes[line.shuffle])
            if isinstance(runs, str):
                rows.append(f"    CPU:   not run: {runs}")
            else:
                wrong = _contradiction(line, runs)
                rows.append(f"    CPU:   {wrong.evidence['contradiction'] if wrong else 'does what LLVM says'}")
    return "\n".join(rows)


def _lines(trial: Trial) -> list[ShuffleLine]:
    return shuffle_lines(trial.code.dumps.get(LISTING, ""))


def _judge(
    result: CheckResult, line: ShuffleLine, outcomes: Mapping[Shuffle, list[ShuffleRun] | str]
) -> Finding | None:
    subject = INLINE if line.inline else SELECTED_CODE
    if not line.shuffle:
        count(result, subject, OUTSIDE)
        result.skipped.append(f"shuffle comment not checked: this {line.text.split()[0]} is outside the model")
        return None
    if line.comment:
        runs = _runs_that_settle(line.comment, line.shuffle, outcomes[line.shuffle])
        if isinstance(runs, str):
            result.skipped.append(f"shuffle not run: {runs}")
        else:
            count(result, subject, RAN)
            if wrong := _contradiction(line, runs):
                count(result, subject, WRONG)
                return wrong
    if (predicted := line.predicted) == line.comment:
        if predicted:
            count(result, subject, AGREES)
        return None
    count(result, subject, DIFFERS)
    what = "no comment" if not line.comment else "another comment" if predicted else "an unexpected comment"
    evidence = _evidence(line)
    summary = f"`{line.text}` is commented `{evidence['comment']}`, and not `{evidence['predicted']}`"
    return Finding("mismatch", NAME, f"{line.shuffle.form.name}: {what}", False, summary, evidence)


def _runs_that_settle(comment: Comment, shuffle: Shuffle, outcome: list[ShuffleRun] | str) -> list[ShuffleRun] | str:
    """A comment has a meaning only if its lanes fill a register of the size that was written."""
    if comment.destination == MEMORY or size_of(comment.destination) != shuffle.form.size or not comment.width:
        return "the lanes of its comment do not fill its destination"
    return outcome


def _contradiction(line: ShuffleLine, runs: Sequence[ShuffleRun]) -> Finding | None:
    comment, shuffle = line.comment, line.shuffle
    assert comment and shuffle
    for before, result in runs:
        if storage_of(comment.destination) != storage_of(shuffle.destination):
            what, contradiction = "wrong destination", f"the result is in {shuffle.destination}"
        elif (lane := comment.first_false_lane(before, result, shuffle.form.masked_bytes)) is not None:
            held = result[lane * comment.width : (lane + 1) * comment.width]
            if (comment.mask, comment.zeroing) != (shuffle.mask, shuffle.zeroing):
                what = "wrong mask"
            else:
                what = "wrong lane" if any(held) else "wrong lane, which is zero"
            contradiction = f"lane {lane} is {_origin(held, shuffle, before.contents)}"
            contradiction += f" with {shuffle.mask} all {'set' if before.mask else 'clear'}" * bool(shuffle.mask)
        else:
            continue
        inputs = {name: before.contents[storage_of(name)] for name in (shuffle.destination, *shuffle.sources)}
        evidence = _evidence(line) | {
            "contradiction": contradiction,
            "before": {name: data[: shuffle.form.size].hex(" ") for name, data in inputs.items()},
            "after": {shuffle.destination: result.hex(" ")},
        }
        summary = f"`{line.text}`: {contradiction}, but the comment is `{comment}`"
        return Finding("wrong-comment", NAME, f"{shuffle.form.name}: {what}", False, summary, evidence)
    return None


def _origin(lane: bytes, shuffle: Shuffle, contents: Mapping[str, bytes]) -> str:
    for name in (*shuffle.sources, shuffle.destination):
        start = contents[storage_of(name)].find(lane)
        if any(lane) and start >= 0 and not start % len(lane):
            return f"{name}[{start // len(lane)}]"
    return lane.hex(" ") if any(lane) else "zero"


def _spelled(comment: Comment | None) -> str:
    return str(comment or "nothing")


def _evidence(line: ShuffleLine) -> dict[str, Any]:
    return {"instruction": line.text, "comment": _spelled(line.comment), "predicted": _spelled(line.predicted)}
