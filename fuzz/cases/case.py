"""The file format of a case: one `.ll` file, with a RUN line and YAML in its leading comments."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from iseldiff.fuzz.cases.signature import Signature, signature_of
from iseldiff.fuzz.files import read_text
from iseldiff.fuzz.reading import read_functions
from iseldiff.fuzz.yaml_text import YamlDumper, YamlLoader
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import THOROUGH_ROWS, VERDICTS, Finding, Label, Subject
from iseldiff.oracles.checks.baseline import FIXED
from iseldiff.oracles.configuration import CODE_MODELS, RELOCATION_MODELS, SELECTORS, Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.llvm.builds import Build

FORMAT = 1
_FENCE = "---"


class Case(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    verdict: str
    summary: str
    note: str = ""
    upstream: str = ""  # a link to the report
    status: Literal["open", "fixed"] = "open"  # what `llvm` does
    label: Label = ""  # against the baseline that the evidence names
    check: str
    where: str = ""
    cause: str
    shape: tuple[str, ...] = ()
    configuration: Configuration
    llvm: str
    assertions: bool = True  # whether that build has them
    origin: str = ""  # the user's file and function, if it came from one
    evidence: dict[str, Any] = Field(default_factory=dict)
    ir: str

    @staticmethod
    def of(finding: Finding, function: Function, configuration: Configuration, build: Build, origin: str = "") -> Case:
        signature = signature_of(finding, function, configuration)
        return Case(
            verdict=finding.verdict,
            summary=finding.summary,
            status="fixed" if finding.label == FIXED else "open",
            label=finding.label,
            check=finding.check,
            where=signature.where,
            cause=signature.cause,
            shape=tuple(sorted(signature.shape)),
            configuration=configuration,
            llvm=build.release,
            assertions=build.has_assertions,
            origin=origin,
            evidence=dict(finding.evidence),
            ir=print_module([function]),
        )

    @field_validator("verdict", "check")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name not in (*VERDICTS, *CHECKS):
            raise ValueError(f"unknown name '{name}'")
        return name

    @field_validator("configuration")
    @classmethod
    def _is_possible(cls, given: Configuration) -> Configuration:
        if given.target not in TARGETS or given.selector not in SELECTORS or given.opt not in range(4):
            raise ValueError(f"no such configuration: {given}")
        if given.code_model not in ("", *CODE_MODELS) or given.reloc not in ("", *RELOCATION_MODELS):
            raise ValueError(f"no such code model or relocation model: {given}")
        if not re.fullmatch(r"[\w.-]*", given.other_triple):
            raise ValueError(f"no such triple: {given.other_triple!r}")
        return given

    @field_validator("evidence")
    @classmethod
    def _witness_reads(cls, evidence: dict[str, Any]) -> dict[str, Any]:
        try:
            Witness.from_evidence(evidence)
        except AttributeError:
            raise ValueError("`arguments` and `memory` must be mappings") from None
        return evidence

    @property
    def signature(self) -> Signature:
        return Signature(self.verdict, self.where, self.cause, frozenset(self.shape))

    @property
    def id(self) -> str:
        return self.signature.id

    @property
    def size(self) -> tuple[int, int, str]:
        """An order in which the plainest case comes first."""
        return self.ir.count("\n  "), len(self.ir), self.text()

    @property
    def witness(self) -> Witness | None:
        return Witness.from_evidence(self.evidence)

    def subject(self, build: Build, rows: int = THOROUGH_ROWS) -> Subject:
        """Raises `InvalidIR` if this LLVM does not accept the function."""
        functions = read_functions(self.ir.encode(), build)
        if len(functions) != 1:
            raise InputError(f"a case has one function, and this has {len(functions)}")
        return Subject(functions[0], rows, self.witness)

    def matching(self, findings: list[Finding]) -> Finding | None:
        """The one that shows this case's fault."""
        keeps_cause = CHECKS[self.check].keeps_cause
        findings = [each for each in findings if not (self.label and each.label) or each.label == self.label]
        same_kind = (each for each in findings if (each.verdict, each.check) == (self.verdict, self.check))
        return next((each for each in same_kind if keeps_cause(self.cause, each.cause)), None)

    @property
    def llc_command(self) -> str:
        options = CHECKS[self.check].options(self.configuration)
        return shlex.join(["llc", *self.configuration.llc_arguments(), *options, "-o", "-"])

    def text(self) -> str:
        fields = self.model_dump(exclude_defaults=True, exclude={"ir"})
        fields["configuration"] = {key: value for key, value in self.configuration._asdict().items() if value != ""}
        header: Mapping[str, Any] = {"format": FORMAT, "signature": str(self.signature), **fields}
        lines = yaml.dump(header, Dumper=YamlDumper, sort_keys=False, width=10**6).splitlines()
        comments = [f"RUN: {self.llc_command} %s", _FENCE, *lines, _FENCE]
        return "".join(f"; {line}\n" if line else ";\n" for line in comments) + f"\n{self.ir}"


def load_case(path: Path) -> Case:
    lines = read_text(path).splitlines()
    leading = list(takewhile(lambda line: line.lstrip().startswith(";") or not line.strip(), lines))
    comments = [line.lstrip()[1:].removeprefix(" ") for line in leading]
    fences = [number for number, line in enumerate(comments) if line.rstrip() == _FENCE]
    if len(fences) < 2:
        raise InputError(f"{path}: not a saved case: it has no header between two '; {_FENCE}' lines")
    try:
        header = yaml.load("\n" * (fences[0] + 1) + "\n".join(comments[fences[0] + 1 : fences[1]]) + "\n", YamlLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            f"{path}:{mark.line + 1 if mark else 1}: damaged case: {getattr(error, 'problem', error)}"
        ) from None
    version = header.pop("format", None) if isinstance(header, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{path}: damaged case: its header gives no format version")
    if version > FORMAT:
        raise InputError(
            f"{path}: case format {version} is newer than this iseldiff reads ({FORMAT}); upgrade iseldiff"
        )
    header.pop("signature", None)  # it is there for people, and follows from the other fields
    ir = "\n".join(lines[len(leading) :]).strip() + "\n"
    if "define " not in ir or not any(line.strip().startswith("}") for line in lines[len(leading) :]):
        raise InputError(f"{path}: damaged case: its function is missing or cut short")
    try:
        return Case.model_validate({**header, "ir": ir})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: damaged case: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
