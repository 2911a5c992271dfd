"""The `llc` commands of a lit test, as configurations. They are only read: nothing is ever run."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from iseldiff.model.targets import DEFAULT_TARGETS
from iseldiff.oracles.configuration import CODE_MODELS, RELOCATION_MODELS, Configuration
from iseldiff.oracles.triples import configuration_of

MAX_COMMAND_LENGTH = 1 << 14

_RUN = re.compile(r"^[ \t]*;.*?\bRUN:([^\r\n]*)")
_XFAIL = re.compile(r"^[ \t]*;[; \t]*XFAIL:", re.MULTILINE)
_LLC = re.compile(r"%?llc(-\d+)?(\.exe)?")
_TAKES_A_VALUE = ("mtriple", "march", "mcpu", "mattr", "code-model", "relocation-model", "o", "filetype")
_READ = (*_TAKES_A_VALUE, "O", "global-isel", "fast-isel")
# These change what llc prints, or how strictly it checks, and not the code.
_WITHOUT_EFFECT = re.compile(
    r"verify-.*|asm-verbose|show-mc-\w+|asm-show-inst|x86-asm-syntax|aarch64-neon-syntax|output-asm-variant|stats"
    r"|(global|fast)-isel-(abort|report-on-fallback)|pass-remarks.*|debug(-only)?|print-(after|before).*"
)


class Stated(NamedTuple):
    configuration: Configuration
    doubt: str = ""  # why a crash under it may be no fault of LLVM
    line: int = 0  # of its RUN line


class Omission(NamedTuple):
    """A RUN line that is not checked, or not as it is written."""

    line: int
    reason: str

    @staticmethod
    def whole(line: int, why: str) -> Omission:
        return Omission(line, f"this RUN line is left out: {why}")


class RunLines(NamedTuple):
    stated: list[Stated]
    unsupported: list[str]  # triples
    doubt: str = ""  # that holds for the file under any configuration
    expects_errors: bool = False
    omissions: tuple[Omission, ...] = ()


class _Command(NamedTuple):
    words: list[str]
    piped: bool  # whether a pipe leads into it


def read_run_lines(text: str, own_triple: str) -> RunLines:
    stated: list[Stated] = []
    unsupported, omissions = list[str](), list[Omission]()
    doubt, expects_errors, lines = "it is marked XFAIL" * bool(_XFAIL.search(text)), False, list(_lines(text))
    for line, script in lines:
        try:
            commands = list(_commands(script))
        except ValueError as error:  # such as an open quote: lit could not run it either
            omissions.append(Omission.whole(line, f"it cannot be read ({str(error).lower()})"))
            continue
        expects_errors |= any(words[0] in ("not", "split-file", "sed") for words, _ in commands)
        calls = [(command, at) for command in commands if (at := _place_of_llc(command.words)) is not None]
        if not calls:
            omissions.append(Omission.whole(line, "it does not run llc"))
        for (words, piped), at in calls:
            options = _options(words[at + 1 :])
            triple = _triple(options, own_triple)
            bases = [configuration_of(triple)] if triple else list(map(Configuration, DEFAULT_TARGETS))
            if not all(bases):
                unsupported.append(triple)
                omissions.append(Omission.whole(line, f"unsupported triple {triple}"))
                continue
            unread = [f"-{name}" for name in options if not (name in _READ or _WITHOUT_EFFECT.fullmatch(name))]
            doubts = (
                doubt,
                "its RUN line expects llc to fail" * ("not" in words[:at]),
                "its RUN line changes the IR first" * piped,
                *(f"its RUN line has {each}" for each in unread),
            )
            stated += [
                Stated(_configured(base, options), next(filter(None, doubts), ""), line) for base in bases if base
            ]
            if lacking := [*["what it pipes into llc"] * piped, *unread]:
                omissions.append(Omission(line, f"this RUN line is checked without {', '.join(lacking)}"))
    if lines and not stated:
        doubt = "no RUN line gives it to llc for this target"
    return RunLines(stated, unsupported, doubt, expects_errors, tuple(omissions))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each RUN line with those that continue it, and the number of its first."""
    first, script = 0, ""
    for number, line in enumerate(text.split("\n") if "RUN:" in text else (), 1):
        if found := _RUN.match(line):
            first, script = first or number, script + found[1].rstrip()
            if script.endswith("\\"):
                script = f"{script[:-1]} "
            else:
                yield first, script
                first, script = 0, ""
    if first:
        yield first, script


def _commands(script: str) -> Iterator[_Command]:
    if len(script) > MAX_COMMAND_LENGTH:
        raise ValueError(f"more than {MAX_COMMAND_LENGTH:,} characters")
    lexer = shlex.shlex(re.sub(r"%if [^%]*%\{|%\}", " ", script), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    words: list[str] = []
    piped = False
    for word in (*lexer, ";"):
        if word not in ("|", "|&", "||", "&&", ";"):
            words.append(word)
        elif words:
            yield _Command(words, piped)
            words, piped = [], word in ("|", "|&")


def _place_of_llc(words: list[str]) -> int | None:
    return next((at for at, word in enumerate(words[:4]) if _LLC.fullmatch(PurePosixPath(word).name)), None)


def _triple(options: dict[str, str], own_triple: str) -> str:
    triple = options.get("mtriple", own_triple)
    if architecture := options.get("march", "").replace("-", "_"):
        return "-".join([{"x86": "i386"}.get(architecture, architecture), *triple.split("-")[1:]])
    return triple


def _options(words: list[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    unread = iter(words)
    for word in unread:
        if word.startswith("%") and word not in ("%s", "%t") and not word.startswith(("%t", "%S", "%p")):
            options[word] = ""  # a substitution, which may stand for any options
        elif level := re.fullmatch(r"--?O=?([0-3])", word):
            options["O"] = level[1]
        elif option := re.fullmatch(r"--?(\w[^=]*)(=(.*))?", word):
            name = option[1]
            value = option[3] if option[2] else next(unread, "") if name in _TAKES_A_VALUE else "1"
            options[name] = f"{options[name]},{value}" if name == "mattr" and name in options else value
    # A value that we cannot pass on is like an option that we do not know.
    for name, valid in (("code-model", CODE_MODELS), ("relocation-model", RELOCATION_MODELS), ("O", tuple("0123"))):
        if name in options and options[name] not in valid:
            options[f"{name}={options.pop(name)}"] = ""
    return options


def _configured(base: Configuration, options: dict[str, str]) -> Configuration:
    """With llc's defaults for all that the options leave open."""

    def is_on(switch: str, default: bool) -> bool:
        return options[switch].lower() not in ("0", "false") if switch in options else default

    opt = int(options.get("O", 2))
    is_global = is_on("global-isel", not opt and base.target == "aarch64" and not is_on("fast-isel", False))
    features = (each if each[0] in "+-" else f"+{each}" for each in options.get("mattr", "").lower().split(",") if each)
    return base._replace(
        selector="global" if is_global else "fast" if is_on("fast-isel", not opt) else "dag",
        opt=opt,
        cpu=options.get("mcpu", ""),
        features=",".join(features),
    ).with_models(options.get("code-model", ""), options.get("relocation-model", "" if base.other_triple else "static"))
