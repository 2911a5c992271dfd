"""Tables of rules. They are parsed and checked as they load; `syntax.py` describes the language."""

from __future__ import annotations

import builtins
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from iseldiff.model.selection.dag.graph import Graph, Matcher
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import conditions, numbers, vocabulary
from iseldiff.model.selection.rules.syntax import Mistake, RuleTerm, RuleText, entries, parse_rule
from iseldiff.model.selection.rules.translation import (
    CONTEXT,
    OPERANDS,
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


class Rule(NamedTuple):
    name: str
    mirrors: str  # the part of LLVM
    text: str
    pattern: RuleTerm
    condition: str
    result: str  # as Python
    binds: frozenset[str]
    reads: Mapping[str, Any]  # the helpers and the vocabulary that it uses
    table: tuple[str, str]  # the file, and the text of the table
    line: int  # within the table


def rules(table: str, *functions: Callable[..., Any], **constants: Any) -> list[Rule]:
    """The functions and constants are the table's helpers. A function is known without its leading underscore."""
    helpers = {function.__name__.lstrip("_"): function for function in functions} | constants
    frame = inspect.currentframe()
    file = frame.f_back.f_code.co_filename if frame and frame.f_back else ""
    return [_load(entry, helpers, (file, table)) for entry in entries(table)]


def _load(entry: RuleText, helpers: Mapping[str, Any], table: tuple[str, str]) -> Rule:
    try:
        name, pattern, condition, result = parse_rule(entry.text)
        if not entry.mirrors:
            raise Mistake("no heading above it says which part of LLVM it mirrors, and why it holds")
        binds, source = check_pattern(pattern), result_source(pattern, result)
        if reserved := binds & {*CONTEXT, "n", "g", "result"}:
            raise Mistake(f"the name `{min(reserved)}` is taken")
        python = f"({condition or True}), {source}"
        binds |= {name for found in _ASSIGNED.findall(python) for name in re.findall(r"\w+", " ".join(found))}
        used = _names_in(python) - binds
        if unknown := used - _ALWAYS_KNOWN - helpers.keys():
            raise Mistake(f"nothing is called `{min(unknown)}`")
    except Mistake as mistake:
        raise _error(table, entry.line, entry.text.partition(":")[0], str(mistake)) from None
    reads = {each: helpers.get(each, _VOCABULARY.get(each)) for each in used if each in helpers or each in _VOCABULARY}
    return Rule(name, entry.mirrors, entry.text, pattern, condition, source, frozenset(binds), reads, table, entry.line)


def _names_in(python: str) -> set[str]:
    """Those that stand alone, and not behind a dot."""
    try:
        codes = [compile(python, "", "eval")]
    except SyntaxError as error:
        raise Mistake(f"its Python is wrong: {error.msg}") from None
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
    return {name for code in codes for name in code.co_names} & set(_STANDS_ALONE.findall(python))


def _error(table: tuple[str, str], line: int, name: str, message: str) -> RuleError:
    file, text = table
    source = Path(file).read_text() if Path(file).is_file() else ""
    first_line = source.count("\n", 0, max(source.find(text), 0)) + 1
    return RuleError(f"{file}:{first_line + line}: rule {name}: {message}")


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
                raise _error(rule.table, rule.line, rule.name, "another rule has this name")
            names.add(rule.name)
            for root in rule.pattern.kinds:
                self.by_root.setdefault(root, []).append(rule)
        self._names = {root: _shared_names(own) for root, own in self.by_root.items()}

    def __missing__(self, op: str) -> Matcher:
        own = self.by_root.get(op, ())
        cases = [case for rule in own for case in cases_of(rule.name, rule.pattern, rule.condition, rule.result, op)]
        if not cases:
            return self.setdefault(op, _no_rule)
        exec(function_source(cases), self._names[op])
        return self.setdefault(op, self._names[op]["match"])


def _no_rule(node: Node, g: Graph) -> None:
    return None


def _shared_names(own: Sequence[Rule]) -> dict[str, Any]:
    """The rules for one kind become one function, so no name may mean two things among them."""
    names: dict[str, Any] = {}
    bound = frozenset().union(*(rule.binds for rule in own))
    for rule in own:
        for name, meaning in rule.reads.items():
            if name in bound or names.setdefault(name, meaning) is not meaning:
                raise _error(
                    rule.table, rule.line, rule.name, f"`{name}` means something else in a rule for the same kind"
                )
    return names
