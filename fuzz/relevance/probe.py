"""Asks whether a case's fault still shows in another form."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.reading import parse_normalized
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module, without_unused
from iseldiff.oracles.checks.base import QUICK_ROWS, Subject, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import checks_to_show, examine
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.exploration import NO_INPUT
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.llvm.builds import InvalidIR
from iseldiff.oracles.toolchain import Toolchain


class Form(NamedTuple):
    """One way to show a fault."""

    function: Function
    configuration: Configuration
    witness: Witness | None

    def subject(self, rows: int = QUICK_ROWS) -> Subject:
        return Subject(self.function, rows, self.witness)


class Probe:
    def __init__(self, toolchain: Toolchain, case: Case) -> None:
        """Raises `InvalidIR` if this LLVM does not accept the case."""
        self.toolchain, self.case = toolchain, case
        self.form = Form(case.subject(toolchain.reader_of(case.ir)).function, case.configuration, case.witness)

    def shown(self, form: Form, rows: int = QUICK_ROWS) -> Form | None:
        """With the witness on which the fault shows, if it does. One row is the form's own witness alone."""
        finding = self.case.matching(self._trial(form, rows).findings)
        return form._replace(witness=Witness.from_evidence(finding.evidence)) if finding else None

    def survives_the_optimizer(self, form: Form) -> bool | None:
        """Whether it also shows in what `default<O2>` makes of the function. None if that cannot be checked."""
        function = form.function._replace(linkage="")  # or it would be dropped as unused
        text = print_module([function])
        try:
            optimized = self.toolchain.reader_of(text).optimize(text, form.configuration)
            functions = parse_normalized(optimized) if optimized else []
        except InvalidIR:
            return None
        for each in (each for each in functions if each.name == function.name):
            trial = self._trial(form._replace(function=without_unused(each)), QUICK_ROWS)
            if self.case.matching(trial.findings):
                return True
            was_not_run = any(own.startswith("not executed") and NO_INPUT not in own for own in trial.skipped)
            return None if was_not_run else False
        return None

    def _trial(self, form: Form, rows: int) -> Trial:
        return examine(self.toolchain, [form.subject(rows)], form.configuration, checks_to_show(self.case.check))[0]

    def expectation(self, form: Form) -> Expectation | None:
        """On its witness, or on a few inputs if it has none."""
        subject = form.subject(1 if form.witness else QUICK_ROWS).under(form.configuration, self.toolchain)
        expectation = subject.expectation_at()
        return None if isinstance(expectation, str) else expectation
