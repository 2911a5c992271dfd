"""One file of the user's, read with the right one of the builds."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.files import decode
from iseldiff.fuzz.reading import complaint_about, parse_normalized, read_normalized, read_source
from iseldiff.fuzz.user_ir.run_lines import Omission, RunLines, read_run_lines
from iseldiff.fuzz.user_ir.settings import Setting, Settings, Unusable
from iseldiff.model.ir.function import Function
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import BITCODE, InvalidIR
from iseldiff.oracles.toolchain import Toolchain

_TRIPLE = re.compile(r'^[ \t]*target[ \t]+triple[ \t]*=[ \t]*"([^"\n]*)"', re.MULTILINE)
_MODULE_FLAG = re.compile(r'^!\d+ = !\{i32 [1-8], !"([^"\n]+)", ', re.MULTILINE)
# Flags that no function needs in order to compile.
_DISPENSABLE_FLAG = re.compile(
    r"wchar_size|PI[CE] Level|uwtable|frame-pointer|(Debug Info|Dwarf|SDK) Version|CodeView|debug-info-.*|.*LTO.*"
    r"|MaxTLSAlign|min_enum_size|RtLibUseGOT|direct-access-external-data|ProfileSummary|CG Profile"
)


class UserModule(NamedTuple):
    functions: list[Function]
    settings: list[Setting]
    left_out: list[Omission]


def read_module(path: Path, toolchain: Toolchain, settings: Settings, notify: Callable[[str], None]) -> UserModule:
    """Raises `InputError` for a broken file, and `Unusable` for a sound one that cannot be checked."""
    return module_of(read_source(path), path, toolchain, settings, notify)


def module_of(
    source: bytes, path: Path, toolchain: Toolchain, settings: Settings, notify: Callable[[str], None]
) -> UserModule:
    """The same for a file's contents. `path` only names it in messages."""
    if source.startswith(BITCODE):
        text, run_lines = normalized(source, path, toolchain, notify), RunLines([], [])
        chosen, left_out = settings.of_file(run_lines, _triple(text))
    else:
        run_lines = read_run_lines(written := decode(source, path), triple := _triple(written))
        chosen, left_out = settings.of_file(run_lines, triple)
        try:
            text = normalized(source, path, toolchain, notify)
        except InputError:
            if run_lines.expects_errors:
                raise Unusable("its RUN lines do not take it as valid IR") from None
            raise
    try:
        functions = parse_normalized(text)
    except InvalidIR as error:
        raise complaint_about(path, error) from None
    doubt = _dropped_by_slicing(text)
    return UserModule(functions, [each._replace(doubt=each.doubt or doubt) for each in chosen], left_out)


def normalized(source: bytes, path: Path, toolchain: Toolchain, notify: Callable[[str], None]) -> str:
    """The older build goes first, since the newer would rewrite the IR in terms that only it knows."""
    builds = sorted((each.build for each in (toolchain, toolchain.baseline) if each), key=lambda build: build.version)
    refusals: list[InputError] = []
    for build in builds:
        try:
            text = read_normalized(source, build)
        except InvalidIR as error:
            refusals.append(complaint_about(path, error))
            continue
        if refusals:
            first_line = str(refusals[0]).splitlines()[0]
            notify(f"too new for {builds[0]}, which is left out for the functions that it rejects: {first_line}")
        return text
    raise refusals[-1]


def _triple(text: str) -> str:
    found = _TRIPLE.search(text)
    return found[1] if found and found[1].strip("-unkow") else ""  # llvmlite's default is unknown-unknown-unknown


def _dropped_by_slicing(text: str) -> str:
    """Each function is compiled apart from its module, and so without these."""
    if re.search(r"(?m)^module asm ", text):
        return "its module has assembly, which is left out"
    flags = _MODULE_FLAG.findall(text) if "\n!llvm.module.flags" in text else []
    return next((f"its module flag {each} is left out" for each in flags if not _DISPENSABLE_FLAG.fullmatch(each)), "")
