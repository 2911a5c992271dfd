"""Options that several commands share. Those that a profile also has are validated as part of one."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

DEFAULT_OUT = Path("iseldiff-out")


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


function = click.option(
    "--function", "patterns", multiple=True, metavar="GLOB", help="Only the functions with such names."
)
seed = click.option("--seed", metavar="N", help="Decides the functions. Without it the run picks one, and shows it.")
jobs = click.option("--jobs", "-j", metavar="N", help="Worker processes.  [default: one for each core]")
target = click.option("--target", metavar="NAMES", help="x86_64,aarch64")
llvm = click.option("--llvm", metavar="SPEC", help="llvmlite==VERSION, a Python that has llvmlite, or an llc.")
checks = click.option("--checks", metavar="NAMES", help="Only these: crash,verifier,execution,zext,model,...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object on stdout, and nothing else.")
verbose = click.option("--verbose", "-v", is_flag=True, help="Show every tally, skip, mismatch and finding in full.")

_FILE = click.Path(dir_okay=False, writable=True, readable=False, path_type=Path)
result_files = _together(
    click.option("--junit", type=_FILE, metavar="FILE", help="Also write the results as JUnit XML."),
    click.option("--markdown", type=_FILE, metavar="FILE", help="Also write a summary in Markdown."),
)
known = click.option(
    "--known", type=Path, multiple=True, metavar="DIR", help="Accepted cases, which do not fail a run."
)

machine = _together(
    click.option("--cpu", metavar="NAME", help="As for llc -mcpu; native is this machine's."),
    click.option("--features", metavar="LIST", help="As for llc -mattr: --features=+avx2,+bmi"),
    click.option("--code-model", metavar="NAME", help="small, kernel, medium or large."),
    click.option("--reloc", metavar="NAME", help="pic, static or dynamic-no-pic."),
)
matrix = _together(
    target,
    click.option("--selector", metavar="NAMES", help="dag,fast,global"),
    click.option("--opt", "-O", metavar="LEVELS", help="0,1,2,3"),
    machine,
    llvm,
)
campaign = _together(
    click.option("--baseline", metavar="SPEC", help="An LLVM to compare with. Only what is new then fails."),
    checks,
    click.option("--fail-on", metavar="VERDICTS", help="The verdicts that fail a run.  [default: all but mismatch]"),
    click.option(
        "--min-relevance",
        metavar="LEVEL",
        help="ordinary or unusual: findings below it are saved, and do not fail.  [default: all fail]",
    ),
    known,
    click.option("--out", type=Path, default=DEFAULT_OUT, show_default=True, metavar="DIR", help="Where cases go."),
    jobs,
    result_files,
    verbose,
    as_json,
)


def share(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= (number := float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)) <= 1:
            return number
    raise ValueError(f"{text!r} is no share; write one such as 0.85 or 85%")
