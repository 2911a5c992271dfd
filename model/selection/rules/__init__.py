"""Tables of rules. Each is parsed and checked when it is first needed; `syntax.py` describes the language."""

from __future__ import annotations

import builtins
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from iseldiff.model.selection.dag.graph import Graph, Matcher
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import conditions, numbers, vocabulary
from iseldiff.model.selection.rules.syntax import Mistake, RuleTerm, entries, parse_head, parse_rule
from iseldiff.model.selection.rules.translation import (
    CONTEXT,
    OPERANDS,
    RuleVariant,
    cases_of,
    check_pattern,
    function_source,
    result_source,
)

_VOCABULARY = {
    name: value
    for module in (numbers, conditions, vocabulary)
    for name, value in vars(module).items()
    if name[0] != "_"
} | {condition: condition for condition in conditions.CONDITIONS}
_ALWAYS_KNOWN = {*_VOCABULARY, *vars(builtins), *CONTEXT, *OPERANDS, "n", "g"}
_STANDS_ALONE = re.compile(r"(?<![.'\w])[A-Za-z_]\w*+(?!=[^=])")
_ASSIGNED = re.compile(r"(\w+) :=|\bfor ([\w, ]+?) in\b")


class RuleError(Exception):
    pass


class _Translation(NamedTuple):
    condition: str
    result: str  # as Python
    binds: frozenset[str]
    reads: Mapping[str, Any]  # the helpers and the vocabulary that it uses


@dataclass(eq=False)
class Rule:
    """Only its name and the kinds at its root are read at once, since one process seldom needs most rules."""

    text: str
    mirrors: str  # the part of LLVM
    helpers: Mapping[str, Any]
    table: tuple[str, str]  # the file, and the text of the table
    line: int  # within the table

    def __post_init__(self) -> None:
        try:
            self.name, self.roots = parse_head(self.text)
        except Mistake as mistake:
            raise self.error(mistake) from None
        if not self.mirrors:
            raise self.error("no heading above it says which part of LLVM it mirrors, and why it holds")

    @cached_property
    def _parts(self) -> tuple[RuleTerm, str, RuleTerm]:
        try:
            return parse_rule(self.text)
        except Mistake as mistake:
            raise self.error(mistake) from None

    @property
    def pattern(self) -> RuleTerm:
        return self._parts[0]

    @property
    def reads(self) -> Mapping[str, Any]:
        return self.translation.reads

    @cached_property
    def translation(self) -> _Translation:
        try:
            return _translate(*self._parts, self.helpers)
        except Mistake as mistake:
            raise self.error(mistake) from None

    def error(self, message: object) -> RuleError:
        file, text = self.table
        source = Path(file).read_text() if Path(file).is_file() else ""
        first_line = source.count("\n", 0, max(source.find(text), 0)) + 1
        return RuleError(f"{file}:{first_line + self.line}: rule {self.text.partition(':')[0]}: {message}")


def rules(table: str, *functions: Callable[..., Any], **constants: Any) -> list[Rule]:
    """The functions and constants are the table's helpers. A function is known without its leading underscore."""
    helpers = {function.__name__.lstrip("_"): function for function in functions} | constants
    frame = inspect.currentframe()
    file = frame.f_back.f_code.co_filename if frame and frame.f_back else ""
    return [Rule(entry.text, entry.mirrors, helpers, (file, table), entry.line) for entry in entries(table)]


def _translate(pattern: RuleTerm, condition: str, result: RuleTerm, helpers: Mapping[str, Any]) -> _Translation:
    binds, source = check_pattern(pattern), result_source(pattern, result)
    if reserved := binds & {*CONTEXT, "n", "g", "result"}:
        raise Mistake(f"the name `{min(reserved)}` is taken")
    python = f"({condition or True}), {source}"
    binds |= {name for found in _ASSIGNED.findall(python) for name in re.findall(r"\w+", " ".join(found))}
    used = _names_in(python) - binds
    if unknown := used - _ALWAYS_KNOWN - helpers.keys():
        raise Mistake(f"nothing is called `{min(unknown)}`")
    reads = {each: helpers.get(each, _VOCABULARY.get(each)) for each in used if each in helpers or each in _VOCABULARY}
    return _Translation(condition, source, frozenset(binds), reads)


def _names_in(python: str) -> set[str]:
    """Those that stand alone, and not behind a dot."""
    try:
        codes = [compile(python, "", "eval")]
    except SyntaxError as error:
        raise Mistake(f"its Python is wrong: {error.msg}") from None
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
    return {name for code in codes for name in code.co_names} & set(_STANDS_ALONE.findall(python))


class RuleSet(dict[str, Matcher]):
    """For each kind of node, the function that applies the first rule that fits. It is compiled when first needed.

    So it is `by_root` that tells which kinds have rules.
    """

    def __init__(self, *tables: Sequence[Rule]) -> None:
        self.rules = [rule for table in tables for rule in table]
        self.by_root: dict[str, list[Rule]] = {}
        names: set[str] = set()
        for rule in self.rules:
            if rule.name in names:
                raise rule.error("another rule has this name")
            names.add(rule.name)
            for root in rule.roots:
                self.by_root.setdefault(root, []).append(rule)

    def __missing__(self, op: str) -> Matcher:
        return self.setdefault(op, _matcher(op, *self.by_root[op]) if op in self.by_root else _no_rule)

    def check(self) -> None:
        """Raises `RuleError` for a mistake in any rule, and not only in those that have been needed."""
        for own in self.by_root.values():
            _shared_names(own)


def _no_rule(node: Node, g: Graph) -> None:
    return None


@lru_cache(4096)
def _matcher(op: str, *own: Rule) -> Matcher:
    """Stages and targets often have the same rules for a kind, and then share the function."""
    names = _shared_names(own)
    exec(function_source([case for rule in own for case in _cases(rule, op)]), names)
    matcher: Matcher = names["match"]
    return matcher


@lru_cache(4096)
def _cases(rule: Rule, op: str) -> list[RuleVariant]:
    return list(cases_of(rule.name, rule.pattern, rule.translation.condition, rule.translation.result, op))


def _shared_names(own: Sequence[Rule]) -> dict[str, Any]:
    """The rules for one kind become one function, so no name may mean two things among them."""
    names: dict[str, Any] = {}
    bound = frozenset().union(*(rule.translation.binds for rule in own))
    for rule in own:
        for name, meaning in rule.reads.items():
            if name in bound or names.setdefault(name, meaning) is not meaning:
                raise rule.error(f"`{name}` means something else in a rule for the same kind")
    return names
