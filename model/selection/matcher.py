"""The rule language.

    name: PATTERN [if CONDITION] => RESULT          an indented line goes on with the rule above

In a pattern
    x   _               any node; the same node wherever a name is repeated
    #c   -1             any constant, with c its unsigned value; that very constant
    (add x y)           an operation; commutative ones are tried both ways round
    (op=and|or x y)     either operation, with op its name
    (setcc[cc] x y)     cc is the node's value; [eq|ne], [cc=eq|ne] and [8] restrict it
    x:32  (add:32|64 ..)  of that width
    x!    (add! ..)       with only one use
    sum=(add x y)       a name for the node itself

A condition is Python. It sees those names, `n` (the root), `n_0` to `n_3` (its operands as they stand), `w` (its
width), `g` (the graph), `target`, `early` (the types are not legal yet), `late` (the operations are legal), the
vocabulary, and the helpers of its own table.

In a result
    (add x {c + 1})     a new node, as wide as its place demands unless it says otherwise; braces hold Python
    (ADD{w}ri x 5)      a machine instruction; $wzr is a register, %sub_32 an index, and *{...} several operands
    {helper(x)}         None leaves the node to the next rule; True ends its turn, as when the helper changes the graph

The first rule that changes something wins.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from iseldiff.model.selection import vocabulary
from iseldiff.model.selection.graph import Graph, Node
from iseldiff.model.selection.translation import Case, cases_of, function_source

Matcher = Callable[[Node, Graph], Any]  # gives a node, a number, None or True

_OFTEN = 10  # nodes of one operation, after which it pays to compile all its rules
_RULE = re.compile(r"^([a-z][\w-]*): +(\((?:\w+=)?([\w|]+).*(?:\n +.*)*)", re.MULTILINE)
_VOCABULARY = vars(vocabulary) | {condition: condition for condition in vocabulary.CONDITIONS}


@dataclass(eq=False)
class Rule:
    name: str
    roots: tuple[str, ...]
    text: str
    helpers: Mapping[str, Any]


def rules(table: str, *functions: Callable[..., Any], **constants: Any) -> list[Rule]:
    helpers = {function.__name__.lstrip("_"): function for function in functions} | constants
    return [Rule(name, tuple(roots.split("|")), text, helpers) for name, text, roots in _RULE.findall(table)]


class RuleSet(dict[str, Matcher]):
    """For each operation, the function that applies the first rule that fits.

    Compiling every rule takes as long as hundreds of predictions. So until an operation has been met often, each node
    gets a function of only those rules that its operands allow.
    """

    def __init__(self, *tables: Sequence[Rule]) -> None:
        self.rules = [rule for table in tables for rule in table]
        self.roots = {root for rule in self.rules for root in rule.roots}
        self._met: Counter[str] = Counter()

    def __missing__(self, op: str) -> Matcher:
        cases = [(rule, case) for rule in self.rules if op in rule.roots for case in cases_of(rule.name, rule.text, op)]
        self._met[op] += 1
        if self._met[op] < _OFTEN:
            return lambda node, g: _compile(*[(rule, case) for rule, case in cases if case.admits(node)])(node, g)
        self[op] = _compile(*cases)
        return self[op]


@cache
def _compile(*cases: tuple[Rule, Case]) -> Matcher:
    names: dict[str, Any] = dict(_VOCABULARY)
    for rule, _ in cases:
        names |= rule.helpers
    exec(function_source([case for _, case in cases]), names)
    match: Matcher = names["match"]
    return match
