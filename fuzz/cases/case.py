"""The file format of a case: one `.ll` file, with a RUN line and YAML in its leading comments."""

from __future__ import annotations

import hashlib
import re
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from iseldiff.fuzz.cases.layout import FENCE, FREE_TEXT, FileLayout
from iseldiff.fuzz.cases.relevance import Relevance, rank
from iseldiff.fuzz.cases.signature import Signature, signature_of
from iseldiff.fuzz.files import decode, read_bytes
from iseldiff.fuzz.reading import read_functions
from iseldiff.fuzz.yaml_text import YamlDumper, YamlLoader
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import MISMATCH, THOROUGH_ROWS, VERDICTS, Finding, Label, Subject
from iseldiff.oracles.checks.baseline import FIXED
from iseldiff.oracles.configuration import CODE_MODELS, RELOCATION_MODELS, SELECTORS, Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.triples import configuration_of

FORMAT = 1


class Case(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    verdict: str
    summary: str
    note: str = ""
    upstream: str = ""  # a link to the report
    status: Literal["open", "fixed"] = "open"  # what `llvm` does
    label: Label = ""  # against the baseline that the evidence names
    relevance: Relevance = ""
    because: tuple[str, ...] = ()  # why it has that relevance
    unsettled: tuple[str, ...] = ()  # the readings of LangRef that it rests on, and on which opinions differ
    check: str
    where: str = ""
    cause: str
    shape: tuple[str, ...] = ()
    variant: str = ""  # sets it apart from another fault with the same signature
    targets: tuple[str, ...] = ()  # on which the fault shows, if that is more than one
    configuration: Configuration
    llvm: str
    assertions: bool = True  # whether that build has them
    origin: str = ""  # the user's file and function, if it came from one
    suspects: tuple[str, ...] = ()  # the pass and LLVM's functions that the evidence points at, likeliest first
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
            suspects=finding.suspects,
            evidence=dict(finding.evidence),
            ir=build.spelled(print_module([function])),
        )

    @field_validator("verdict", "check")
    @classmethod
    def _is_known(cls, name: str, field: ValidationInfo) -> str:
        if name not in (VERDICTS if field.field_name == "verdict" else CHECKS):
            raise ValueError(f"unknown name '{name}'")
        return name

    @field_validator("status", "relevance", mode="before")
    @classmethod
    def _in_any_case(cls, status: object) -> str:
        return str(status).lower()

    @field_validator("where")
    @classmethod
    def _names_a_target(cls, where: str) -> str:
        """The target becomes part of a file name, so it must not be arbitrary text."""
        if where and not configuration_of(where.partition(" ")[0]):
            raise ValueError(f"{where!r} does not start with a target")
        return where

    @field_validator("configuration")
    @classmethod
    def _is_possible(cls, given: Configuration) -> Configuration:
        by_triple = configuration_of(given.other_triple)
        has_a_target = given.target in TARGETS or (by_triple and by_triple.target == given.target)
        if not has_a_target or given.selector not in SELECTORS or given.opt not in range(4):
            raise ValueError(f"no such configuration: {given}")
        if given.code_model not in ("", *CODE_MODELS) or given.reloc not in ("", *RELOCATION_MODELS):
            raise ValueError(f"no such code model or relocation model: {given}")
        if not re.fullmatch(r"[\w.-]*", given.other_triple):
            raise ValueError(f"no such triple: {given.other_triple!r}")
        return given

    @field_validator("evidence")
    @classmethod
    def _witness_reads(cls, evidence: dict[str, Any]) -> dict[str, Any]:
        if misplaced := [key for key in evidence if key.lower() in FREE_TEXT]:
            raise ValueError(f"`{misplaced[0]}` is no part of it; do not indent that line")
        try:
            Witness.from_evidence(evidence)
        except AttributeError:
            raise ValueError("`arguments` and `memory` must be mappings") from None
        return evidence

    @property
    def is_fault(self) -> bool:
        return self.verdict != MISMATCH

    @property
    def stops_llvm(self) -> bool:
        """Whether it is a crash that needs no option, such as the verifier's, to show."""
        return self.verdict == "crash" and not CHECKS[self.check].options(self.configuration)

    @property
    def signature(self) -> Signature:
        return Signature(self.verdict, self.where, self.cause, frozenset(self.shape), self.variant)

    @property
    def id(self) -> str:
        return self.signature.id

    def set_apart(self) -> Case:
        """With an id of its own."""
        return self.model_copy(update={"variant": hashlib.sha256(self.ir.encode()).hexdigest()[:4]})

    @property
    def size(self) -> tuple[int, int, int, str]:
        """An order in which the most relevant case comes first, and then the plainest."""
        return rank(self.relevance), self.ir.count("\n  "), len(self.ir), self.text()

    @property
    def witness(self) -> Witness | None:
        return Witness.from_evidence(self.evidence)

    def subject(self, build: Build, rows: int = THOROUGH_ROWS) -> Subject:
        """Raises `InvalidIR` if this LLVM does not accept the function."""
        functions = read_functions(self.ir.encode(), build)
        if not functions:
            raise InputError("a case has a function, and this has none")
        return Subject(functions[-1], rows, self.witness)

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

    @property
    def run_line(self) -> str:
        return f"; RUN: {self.llc_command} %s"

    def text(self) -> str:
        fields = self.model_dump(exclude_defaults=True, exclude={"ir"})
        fields["configuration"] = {key: value for key, value in self.configuration._asdict().items() if value != ""}
        header: Mapping[str, Any] = {"format": FORMAT, "signature": str(self.signature), **fields}
        lines = yaml.dump(header, Dumper=YamlDumper, sort_keys=False, width=10**6).splitlines()
        comments = "".join(f"; {line}\n" if line else ";\n" for line in (FENCE, *lines, FENCE))
        return f"{self.run_line}\n{comments}\n{self.ir}"

    def layout(self) -> FileLayout:
        layout = FileLayout.of(self.text(), _FIELDS)
        assert layout
        return layout


_FIELDS = {"format", "signature", *Case.model_fields} - {"ir"}


def load_case(path: Path) -> Case:
    return parse_case(read_as_typed(path), path)[0]


def read_as_typed(path: Path) -> str:
    return decode(read_bytes(path), path, "utf-8")


def parse_case(text: str, path: Path) -> tuple[Case, FileLayout]:
    if not (layout := FileLayout.of(text, _FIELDS)):
        raise InputError(f"{path}: not a saved case: it has no header between two '; {FENCE}' lines")
    header = _header_of(layout, path)
    if "}" not in layout.ir.partition("define")[2]:
        raise InputError(f"{path}: damaged case: its function is missing or cut short")
    for key in FREE_TEXT:
        if texts := [each.free_text for each in layout.entries if each.key == key]:
            header[key] = "\n".join(filter(None, texts))
    try:
        return Case.model_validate({**header, "ir": layout.ir}), layout
    except ValidationError as error:
        first = error.errors()[0]
        line, field = layout.line_of(str(first["loc"][0])), ".".join(map(str, first["loc"]))
        raise InputError(f"{path}:{line}: damaged case: {field}: {first['msg']}") from None


def _header_of(layout: FileLayout, path: Path) -> dict[str, Any]:
    try:
        loaded = yaml.load(layout.yaml, YamlLoader)
    except (yaml.YAMLError, ValueError) as error:  # the second is for a date that does not exist
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else layout.line_of("format")
        raise InputError(f"{path}:{line}: damaged case: {getattr(error, 'problem', error)}") from None
    header = {str(key).lower(): value for key, value in loaded.items()} if isinstance(loaded, dict) else {}
    version = header.pop("format", None)
    if not isinstance(version, int):
        raise InputError(f"{path}: damaged case: its header gives no format version")
    if version > FORMAT:
        raise InputError(
            f"{path}: case format {version} is newer than this iseldiff reads ({FORMAT}); upgrade iseldiff"
        )
    header.pop("signature", None)  # it is there for people, and follows from the other fields
    return header
