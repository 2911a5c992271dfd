"""What a function made LLVM do: the opcodes that it selected, their def-use pairs, and matcher-table entries."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from iseldiff.oracles.checks.base import Trial
from iseldiff.oracles.llvm.compiler import SELECTED, Compiled
from iseldiff.oracles.toolchain import Toolchain

BLOCK, OPCODE, PAIR, MATCHER = "block", "opcode", "pair", "matcher"

_INSTRUCTION = re.compile(r"^  (?:(?:[a-z-]+ )*([%$]\w+)[^=\n]* = )?(?:[a-z-]+ )*([A-Z]\w+)(.*)", re.MULTILINE)
_REGISTER = re.compile(r"%\d+")
_JUMP = r"(?:index to|ontinuing at|from \d+ to) "
_LAST_JUMP = re.compile(rf"{_JUMP}(\d+)\n(?:(?!.*{_JUMP}).*\n)*?.*Match complete")
_RULE_DONE = re.compile(r"^(\d+): GIR_(?:EraseRootFromParent_)?Done", re.MULTILINE)
_END_OF_FUNCTION = re.compile(r"^[#;] \*\*\* IR Dump After.*\n# Machine code for function (\S+): ", re.MULTILINE)


def kind_of(feature: str) -> str:
    return MATCHER if "#" in feature else PAIR if ">" in feature else OPCODE


def opcodes_in(feature: str) -> list[str]:
    return [] if kind_of(feature) == MATCHER else feature.partition(":")[2].split(">")


def worth(features: Iterable[str]) -> int:
    """A new opcode is far rarer than a new pair."""
    return sum(20 if kind_of(each) == OPCODE else 1 for each in features)


def selected_features(trial: Trial) -> set[str]:
    """`x86_64:ADD32rr` and `x86_64:ADD32rr>SUBREG_TO_REG`. Copies are seen through."""
    target, features = trial.configuration.target, set()
    producers: dict[str, str] = {}
    for defined, opcode, operands in _INSTRUCTION.findall(trial.code.dumps.get(SELECTED, "")):
        sources = [producers[each] for each in _REGISTER.findall(operands) if each in producers]
        if opcode != "COPY":
            producers[defined] = f"{target}:{opcode}"
            features.add(producers[defined])
            features.update([f"{source}>{opcode}" for source in sources])
        elif sources:
            producers[defined] = sources[0]
    return features


def matcher_features(toolchain: Toolchain, trials: Sequence[Trial]) -> list[set[str]]:
    """`x86_64:dag#1234`, from the selector's debug log. It takes a second compile, several times as dear."""
    configuration = trials[0].configuration
    own = {"x86_64": "X86-isel"}.get(configuration.target, f"{configuration.target}-isel")
    topic, entry = (own, _RULE_DONE) if configuration.selector == "global" else ("isel", _LAST_JUMP)
    results = toolchain.compiler.compile(
        [each.function for each in trials],
        configuration,
        [f"-debug-only={topic}", "-stop-after=finalize-isel"],
        assembly=True,
    )
    logs: dict[str, str] = {}
    for log in {each.log for each in results if isinstance(each, Compiled)}:
        pieces = _END_OF_FUNCTION.split(log)
        logs.update(zip(pieces[1::2], pieces[::2]))
    prefix = f"{configuration.target}:{'global' if configuration.selector == 'global' else 'dag'}#"
    return [
        {prefix + offset for offset in entry.findall(logs.get(each.symbol, ""))}
        if isinstance(each, Compiled)
        else set()
        for each in results
    ]
