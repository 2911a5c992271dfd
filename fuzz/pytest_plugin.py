"""Saved cases as pytest tests. pytest loads this in every project, so it imports the rest only to run a case."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from iseldiff.fuzz.markup import printable

_FOLDERS = pytest.StashKey[list[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    cases, llvm = "Folders of saved cases, each of which is replayed as a test.", "The LLVM to replay them on."
    group = parser.getgroup("iseldiff")
    group.addoption("--iseldiff-cases", action="append", default=[], metavar="DIR", help=cases)
    group.addoption("--iseldiff-llvm", default="", metavar="SPEC", help=llvm)
    parser.addini("iseldiff_cases", cases, type="paths")
    parser.addini("iseldiff_llvm", llvm)


def pytest_configure(config: pytest.Config) -> None:
    here = config.invocation_params.dir
    asked = [(here / each).resolve() for each in config.getoption("iseldiff_cases")]
    config.stash[_FOLDERS] = folders = [*asked, *(each.resolve() for each in config.getini("iseldiff_cases"))]
    # Someone who names tests on the command line does not want the configured folders as well.
    for folder in asked if config.args_source == pytest.Config.ArgsSource.ARGS else folders:
        if not folder.is_dir():
            raise pytest.UsageError(f"iseldiff: {folder}: no such folder")
        collected = [(here / each.partition("::")[0]).resolve() for each in config.args]
        if not any(folder.is_relative_to(each) or each.is_relative_to(folder) for each in collected):
            config.args.append(str(folder))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if file_path.suffix.lower() != ".ll":
        return None
    for folder in parent.config.stash[_FOLDERS]:
        cases = folder / "cases" if (folder / "runs").is_dir() else folder  # a run's folder also holds its corpus
        if file_path.parent.resolve().is_relative_to(cases):  # the case itself may be a link
            return CaseCollector.from_parent(parent, path=file_path)
    return None


class CaseCollector(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield CaseItem.from_parent(self, name="replay")


class CaseItem(pytest.Item):
    def runtest(self) -> None:
        from iseldiff.fuzz.cases.case import load_case
        from iseldiff.fuzz.cases.evidence import in_full
        from iseldiff.fuzz.triage.replay import replay
        from iseldiff.oracles.toolchain import toolchain_for

        case = load_case(self.path)
        toolchain = toolchain_for(self.config.getoption("iseldiff_llvm") or self.config.getini("iseldiff_llvm"))
        [result] = replay(toolchain, [case])
        if result.status == "skipped":
            pytest.skip(printable(result.detail))
        if not result.as_recorded:
            lines = [
                f"recorded as {case.status}, but on {toolchain.build}: {result.status}. {result.detail}".rstrip(),
                f"To record that: iseldiff replay --update {self.path}",
            ]
            pytest.fail(printable("\n".join([*lines, "", in_full(case)])), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        from iseldiff.oracles.errors import InputError, MachineError

        is_told = excinfo.errisinstance((InputError, MachineError))
        return printable(str(excinfo.value)) if is_told else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, printable(self.path.name)
