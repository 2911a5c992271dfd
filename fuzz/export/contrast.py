"""The suspect instructions of wrong code: those that compiles which fail have, and compiles which are right lack."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from iseldiff.fuzz.causes.neighbours import plainer_functions
from iseldiff.fuzz.export.reproducer import SECONDS, LlcOutcome, Reproducer
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import SELECTORS, Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.toolchain import Toolchain

MAX_MARKED, MAX_NEIGHBOURS = 3, 24

_COMMENT = re.compile(r" (?://|# ).*|^(?://|#).*")
_NAMES = (  # which say nothing of what an instruction does
    (re.compile(r"\.L\w+"), "label"),
    (re.compile(r"\b([xyz]mm|[bhsdqvwxzpk])\d+\b"), r"\1"),
    (re.compile(r"%(r(?!sp|ip)\w+|e\w\w|[a-d][xlh]|[sd]il?|bpl?)\b"), "%reg"),
)
_PLUMBING = re.compile(r"(retq?|vzeroupper|(push|pop)q .*|adrp .*|mov[bwlq]? (%reg|[wx]), (%reg|[wx]|sp))")
_REACHES_MEMORY = re.compile(r"(?!lea).*[(\[]")


def form_of(line: str) -> str:
    """An instruction without the numbers of its registers. Empty for any other line."""
    text = _COMMENT.sub("", line).strip()
    for pattern, replacement in _NAMES:
        text = pattern.sub(replacement, text)
    return "" if text.startswith(".") or text.endswith(":") else text


def suspect_forms(toolchain: Toolchain, reproducer: Reproducer, others: Sequence[Toolchain]) -> frozenset[str]:
    """Empty unless a few stand out. `others` are further builds to compare with."""
    own = [form for form in map(form_of, reproducer.compiled_by(toolchain.build).listing) if form]
    samples = [(True, set(own)), *_samples(toolchain, reproducer, others)]
    if reproducer.case.evidence.get("actual") == "SIGSEGV" and len(reproducer.function.definitions) == 1:
        own = list(filter(_REACHES_MEMORY.match, own))
    if all(fails for fails, _ in samples):
        return frozenset()
    mnemonics = [(fails, {each.split()[0] for each in forms}) for fails, forms in samples]
    scores = {form: (_suspicion(form, samples), _suspicion(form.split()[0], mnemonics)) for form in own}
    best = frozenset(form for form in own if scores[form] == max(scores.values()) and not _PLUMBING.fullmatch(form))
    return best if len(best) <= MAX_MARKED else frozenset()


def _suspicion(form: str, samples: Sequence[tuple[bool, set[str]]]) -> float:
    """Ochiai's coefficient."""
    having = [fails for fails, forms in samples if form in forms]
    return sum(having) / math.sqrt(len(having) * sum(fails for fails, _ in samples))


def _samples(
    toolchain: Toolchain, reproducer: Reproducer, others: Sequence[Toolchain]
) -> Iterator[tuple[bool, set[str]]]:
    """For each compile near the case that could be run: whether it fails, and the forms of its instructions."""
    function, own = reproducer.function, reproducer.configuration
    configurations = [own._replace(selector=each, opt=opt) for each in SELECTORS for opt in (0, 2)]
    configurations.append(own._replace(cpu="", features=""))
    batches: list[tuple[Toolchain, list[Function], Configuration]] = [
        (toolchain, list(islice(plainer_functions(function), MAX_NEIGHBOURS)), own)
    ]
    batches += [(toolchain, [function], each) for each in dict.fromkeys(configurations) if each != own]
    batches += [(each, [function], own) for each in others]
    for each, functions, configuration in batches:
        subjects = [Subject(one, witness=reproducer.case.witness) for one in functions]
        for trial in examine(each, subjects, configuration, {reproducer.case.check}):
            if trial.executed:
                text = print_module([trial.function])
                emitted = each.build.emit(text, configuration, [], SECONDS, assembly=True)
                listing = LlcOutcome(emitted.output.decode(errors="replace")).listing
                yield bool(trial.findings), set(filter(None, map(form_of, listing)))
