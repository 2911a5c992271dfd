"""Predict x86's shuffle comments and settle them on the host CPU; predict AArch64's lookup in two tables."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from iseldiff.model.mir.compare import compare
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.printer import print_instruction
from iseldiff.model.selection.graph import Declined
from iseldiff.model.shuffles.assembly import Line, listings, shuffle_lines
from iseldiff.model.shuffles.comments import MEMORY, Comment, size_of, storage_of
from iseldiff.model.shuffles.instructions import Shuffle
from iseldiff.model.shuffles.table_lookup import predict_table_lookup
from iseldiff.oracles.checks.base import Bench, Check, Finding, Tallies, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution.shuffles import Run, run_shuffles
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.compiler import SELECTED, Compiled

TABLE = "shuffles"  # keyed "SUBJECT: OUTCOME"
SELECTED_CODE, INLINE, LOOKUPS = (
    "Shuffle comments in selected code",
    "Shuffle comments in inline assembly",
    "Table lookups",
)
AGREES, WRONG, DIFFERS, OUTSIDE, RAN = "as predicted", "wrong in LLVM", "not as predicted", "outside the model", "run"

LISTING = "-asm-verbose"  # the key under which a function's assembly joins its dumps
_MAY_SHUFFLE = re.compile(r":vr\d|INLINEASM|MOVS[SD]Z?rm")
_LOOKUP = "TBLv16i8Two"


class Shuffles(Check):
    name = "shuffles"

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return configuration.target == "x86_64" or configuration == Configuration("aarch64")

    def run(self, bench: Bench, trials: Sequence[Trial]) -> None:
        if trials[0].configuration.target == "x86_64":
            _check_comments(bench, trials)
        else:
            for trial in trials:
                _check_lookup(trial)

    def llvm_is_unchanged(self, evidence: Mapping[str, Any], trial: Trial) -> bool:
        if trial.configuration.target != "x86_64":
            return evidence.get("actual") == _listed(trial.code.mir)
        recorded = evidence.get("instruction"), evidence.get("comment")
        return any((line.text, _spelled(line.comment)) == recorded for line in _lines(trial))

    def explain(self, bench: Bench, trial: Trial) -> str:
        if trial.configuration.target != "x86_64":
            predicted = _predicted_lookup(trial)
            return "" if isinstance(predicted, str) else f"Predicted table lookup:\n{_listed(predicted)}"
        lines, rows = _lines(trial), []
        outcomes = run_shuffles(bench.compiler, bench.runner, [line.shuffle for line in lines if line.shuffle])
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

    def summarize(self, tallies: Tallies) -> list[str]:
        lines = []
        for subject, counts in outcomes_by_subject(tallies).items():
            ran, agreeing = counts.pop(RAN, 0), counts.pop(AGREES, 0)
            total = agreeing + counts.total()
            parts = [f"{agreeing:,} of {total:,} {AGREES} ({agreeing / total:.2%})"]
            parts += [f"{count:,} {outcome}" for outcome, count in counts.most_common()]
            lines.append(f"{subject}: {', '.join(parts)}{f'; {ran:,} run on this CPU' * (subject != LOOKUPS)}.")
        return lines


def outcomes_by_subject(tallies: Tallies) -> dict[str, Counter[str]]:
    subjects: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (table, key), count in sorted(tallies.items()):
        if table == TABLE:
            subject, _, outcome = key.partition(": ")
            subjects[subject][outcome] = count
    return subjects


def _check_comments(bench: Bench, trials: Sequence[Trial]) -> None:
    """Comments take a second compile, so the MIR first says which functions can have any."""
    trials = [trial for trial in trials if _MAY_SHUFFLE.search(trial.code.dumps[SELECTED])]
    if not trials:
        return
    results = bench.compiler.compile([trial.function for trial in trials], trials[0].configuration, assembly=True)
    modules: dict[bytes, dict[str, str]] = {}
    for trial, result in zip(trials, results):
        if isinstance(result, Compiled):
            if result.output not in modules:
                modules[result.output] = listings(result.output.decode(errors="replace"))
            trial.code.dumps[LISTING] = modules[result.output].get(result.symbol, "")
        if not trial.code.dumps.get(LISTING):
            trial.skipped.append("shuffle comments not checked: LLVM gave no assembly")
    found = list(map(_lines, trials))
    commented = [line.shuffle for lines in found for line in lines if line.shuffle and line.comment]
    outcomes = run_shuffles(bench.compiler, bench.runner, commented)
    for trial, lines in zip(trials, found):
        findings: dict[str, Finding] = {}
        for line in lines:
            if finding := _judge(trial, line, outcomes):
                findings.setdefault(finding.cause, finding)
        trial.findings += findings.values()
        trial.skipped[:] = dict.fromkeys(trial.skipped)


def _lines(trial: Trial) -> list[Line]:
    return shuffle_lines(trial.code.dumps.get(LISTING, ""))


def _judge(trial: Trial, line: Line, outcomes: Mapping[Shuffle, list[Run] | str]) -> Finding | None:
    def count(outcome: str) -> None:
        trial.tallies[TABLE, f"{INLINE if line.inline else SELECTED_CODE}: {outcome}"] += 1

    if not line.shuffle:
        count(OUTSIDE)
        trial.skipped.append(f"shuffle comment not checked: this {line.text.split()[0]} is outside the model")
        return None
    if line.comment:
        runs = _runs_that_settle(line.comment, line.shuffle, outcomes[line.shuffle])
        if isinstance(runs, str):
            trial.skipped.append(f"shuffle not run: {runs}")
        else:
            count(RAN)
            if wrong := _contradiction(line, runs):
                count(WRONG)
                return wrong
    if (predicted := line.predicted) == line.comment:
        if predicted:
            count(AGREES)
        return None
    count(DIFFERS)
    what = "no comment" if not line.comment else "another comment" if predicted else "an unexpected comment"
    evidence = _evidence(line)
    summary = f"`{line.text}` is commented `{evidence['comment']}`, and not `{evidence['predicted']}`"
    return Finding("mismatch", Shuffles.name, f"{line.shuffle.form.name}: {what}", False, summary, evidence)


def _runs_that_settle(comment: Comment, shuffle: Shuffle, outcome: list[Run] | str) -> list[Run] | str:
    """A comment has a meaning only if its lanes fill a register of the size that was written."""
    if comment.destination == MEMORY or size_of(comment.destination) != shuffle.form.size or not comment.width:
        return "the lanes of its comment do not fill its destination"
    return outcome


def _contradiction(line: Line, runs: Sequence[Run]) -> Finding | None:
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
        return Finding("wrong-comment", Shuffles.name, f"{shuffle.form.name}: {what}", False, summary, evidence)
    return None


def _origin(lane: bytes, shuffle: Shuffle, contents: Mapping[str, bytes]) -> str:
    for name in (*shuffle.sources, shuffle.destination):
        start = contents[storage_of(name)].find(lane)
        if any(lane) and start >= 0 and not start % len(lane):
            return f"{name}[{start // len(lane)}]"
    return lane.hex(" ") if any(lane) else "zero"


def _spelled(comment: Comment | None) -> str:
    return str(comment or "nothing")


def _evidence(line: Line) -> dict[str, Any]:
    return {"instruction": line.text, "comment": _spelled(line.comment), "predicted": _spelled(line.predicted)}


def _predicted_lookup(trial: Trial) -> MachineFunction | str:
    try:
        return predict_table_lookup(trial.function)
    except Declined as reason:
        return str(reason)


def _check_lookup(trial: Trial) -> None:
    if isinstance(predicted := _predicted_lookup(trial), str):
        if _LOOKUP in trial.code.dumps[SELECTED]:
            trial.tallies[TABLE, f"{LOOKUPS}: {OUTSIDE}"] += 1
            trial.skipped.append(f"table lookup not predicted: {predicted}")
        return
    actual = trial.code.mir
    comparison = compare(predicted, actual)
    agrees = comparison.same_registers and predicted.constants == actual.constants
    trial.tallies[TABLE, f"{LOOKUPS}: {AGREES if agrees else DIFFERS}"] += 1
    if not agrees:
        opcodes = comparison.first_difference
        cause = (
            f"table lookup: {comparison.tags[0]}, {' against '.join(opcodes)}" if opcodes else "table lookup: indices"
        )
        evidence = {"predicted": _listed(predicted), "actual": _listed(actual)}
        trial.findings.append(Finding("mismatch", Shuffles.name, cause, False, cause, evidence))


def _listed(mir: MachineFunction) -> str:
    constants = [f"%const.{index} = {constant}" for index, constant in enumerate(mir.constants)]
    return "".join(f"{line}\n" for line in (*constants, *map(print_instruction, mir.instructions())))
