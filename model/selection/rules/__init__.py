"""Tables of rules. All of a target's are checked as its model loads; `syntax.py` describes the language."""

from __future__ import annotations

import builtins
import dis
import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from types import CodeType
from typing import Any

from iseldiff.model.selection.dag.graph import Graph, Matcher
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import conditions, numbers, vocabulary
from iseldiff.model.selection.rules.syntax import Mistake, RuleTerm, entries, parse_head, parse_term, split_rule
from iseldiff.model.selection.rules.translation import (
    CONTEXT,
    RuleVariant,
    action_source,
    cases_of,
    check_pattern,
    matcher_source,
    result_source,
)

_VOCABULARY = {
    name: value
    for module in (numbers, conditions, vocabulary)
    for name, value in vars(module).items()
    if name[0] != "_"
} | {condition: condition for condition in conditions.CONDITIONS}


class RuleError(Exception):
    pass


@dataclass(eq=False)
class Rule:
    """Only its name and the kinds at its root are read on import, since many processes never use the model."""

    text: str
    mirrors: str  # the part of LLVM
    helpers: dict[str, Any]
    table: tuple[str, str]  # the file, and the text of the table
    line: int  # within the table

    def __post_init__(self) -> None:
        with self._reading():
            self.name, self.roots = parse_head(self.text)
        if not self.mirrors:
            raise self.error("no heading above it says which part of LLVM it mirrors, and why it holds")

    @cached_property
    def pattern(self) -> RuleTerm:
        with self._reading():
            return parse_term(split_rule(self.text)[0])

    @cached_property
    def bound(self) -> list[str]:
        """The names that its pattern binds."""
        with self._reading():
            return check_pattern(self.pattern)

    @cached_property
    def _code(self) -> CodeType:
        with self._reading():
            if reserved := {*CONTEXT, "n", "g", "result"}.intersection(self.bound):
                raise Mistake(f"the name `{min(reserved)}` is taken")
            _, condition, result = split_rule(self.text)
            source = action_source(self.name, self.bound, condition, result_source(self.pattern, parse_term(result)))
            try:
                return compile(source, f"<rule {self.name}>", "exec")
            except SyntaxError as error:
                raise Mistake(f"its Python is wrong: {error.msg}") from None

    @cached_property
    def reads(self) -> dict[str, Any]:
        """The helpers and the vocabulary that it uses."""
        known = _VOCABULARY | self.helpers
        return {name: known[name] for name in _globals_of(self._code) if name in known}

    @cached_property
    def action(self) -> Callable[..., Any]:
        """Its condition and its result, as a function of the node, the graph and what the pattern has bound."""
        names: dict[str, Any] = _VOCABULARY | self.helpers
        exec(self._code, names)
        action: Callable[..., Any] = names["act"]
        return action

    def check(self) -> None:
        known = self.helpers, _VOCABULARY, vars(builtins)
        if unknown := [name for name in _globals_of(self._code) if not any(name in each for each in known)]:
            raise self.error(f"nothing is called `{min(unknown)}`")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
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


@cache
def _globals_of(code: CodeType) -> list[str]:
    """Straight from the bytecode, since `dis` would double the time that a model takes to load."""
    steps = zip(code.co_code[::2], code.co_code[1::2])
    own = [code.co_names[argument >> 1] for opcode, argument in steps if opcode == dis.opmap["LOAD_GLOBAL"]]
    return own + [name for inner in filter(inspect.iscode, code.co_consts) for name in _globals_of(inner)]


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
        """Raises `RuleError` for a mistake in any rule."""
        for rule in self.rules:
            rule.check()


def _no_rule(node: Node, g: Graph) -> None:
    return None


@lru_cache(4096)
def _matcher(op: str, *own: Rule) -> Matcher:
    """Stages and targets often have the same rules for a kind, and then share the function."""
    names: dict[str, Any] = {}

    def first_call(name: str, rule: Rule, *arguments: Any) -> Any:
        """A rule's action is compiled only once its pattern has matched."""
        names[name] = rule.action
        return rule.action(*arguments)

    cases: list[RuleVariant] = []
    for rule in own:
        name = f"rule_{rule.name.replace('-', '_')}"
        names[name] = partial(first_call, name, rule)
        cases += _cases(rule, name, op)
    exec(matcher_source(cases), names)
    matcher: Matcher = names["match"]
    return matcher


@lru_cache(4096)
def _cases(rule: Rule, action: str, op: str) -> list[RuleVariant]:
    return list(cases_of(action, rule.bound, rule.pattern, op))
