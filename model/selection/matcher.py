"""The rule language. The rules for one root operation are translated, on first use, into one Python function.

    name: PATTERN [if CONDITION] => RESULT          an indented line goes on with the rule above

In a pattern
    x                   any node; the same node wherever the name is repeated
    #c   -1             any constant, with c its unsigned value; that very constant
    (add x y)           an operation; commutative ones are tried both ways round
    (op=and|or x y)     either operation, with op its name
    (setcc[cc] x y)     cc is the node's value; [eq|ne], [cc=eq|ne] and [8] restrict it
    x:32  (add:32|64 ..)  of that width
    x!    (add! ..)       with only one use
    sum=(add x y)       a name for the node itself

A condition is Python. It sees those names, `n` (the root), `w` (its width), `g` (the graph), `target`, `early` (the
types are not legal yet), `late` (the operations are legal), the vocabulary, and the helpers of its own table.

In a result
    (add x {c + 1})     a new node, as wide as its place demands unless it says otherwise; braces hold Python
    (ADD{w}ri x 5)      a machine instruction; $wzr is a register, %sub_32 an index, and *{...} several operands
    {helper(x)}         None leaves the node to the next rule; True ends its turn, as when the helper changes the graph

The first rule that changes something wins.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from iseldiff.model.selection import vocabulary
from iseldiff.model.selection.graph import FIRST_DATA_OPERAND, FLAGS, SHIFTS, Graph, Node

Matcher = Callable[[Node, Graph], Any]  # gives a node, None or True

COMMUTATIVE = frozenset(("add", "mul", "and", "or", "xor", "add_flags", "and_flags", "or_flags", "xor_flags"))
_CHANGE_WIDTH = frozenset(("zext", "sext", "anyext", "trunc", "setcc"))
_RULE = re.compile(r"^([a-z][\w-]*): +(\((?:\w+=)?([\w|]+).*(?:\n +.*)*)", re.MULTILINE)
_TOKEN = re.compile(r"(?:\w+=)?\(|\)|(?:[^\s(){\[]|\{[^}]*\}|\[[^\]]*\])+")
_HEAD = re.compile(r"(?:(\w+)=)?((?:[^:!\[{]|\{[^}]*\})+)(?:\[(.*)\])?(?::([^!]+))?(!?)")


class Rule(NamedTuple):
    name: str
    roots: tuple[str, ...]
    text: str
    helpers: dict[str, Any]


def rules(table: str, *functions: Callable[..., Any], **constants: Any) -> list[Rule]:
    helpers = {function.__name__.lstrip("_"): function for function in functions} | constants
    return [Rule(name, tuple(roots.split("|")), text, helpers) for name, text, roots in _RULE.findall(table)]


class RuleSet(dict[str, Matcher]):
    """For each operation, the function that applies the first rule that fits."""

    def __init__(self, *tables: Sequence[Rule]) -> None:
        self.rules = [rule for table in tables for rule in table]

    def __missing__(self, op: str) -> Matcher:
        own = [rule for rule in self.rules if op in rule.roots]
        names = vars(vocabulary) | {name: helper for rule in own for name, helper in rule.helpers.items()}
        names |= {condition: condition for condition in vocabulary.CONDITIONS}
        body = "\n".join(line for rule in own for line in _translate(rule, op))
        setup = [f"    {name} = {source}" for name, source in _SETUP.items() if re.search(rf"\b{name}\b", body)]
        exec("\n".join(["def match(n, g):", *setup, body, "    return None"]), names)
        self[op] = names["match"]
        return self[op]


_SETUP = {"w": "n.bits", "early": "g.early", "late": "g.late", "target": "g.backend"}
_SETUP |= {f"n_{index}": f"n.args[{index}]" for index in range(4)}


class _Term(NamedTuple):
    head: str
    children: list[_Term] | None  # None for an atom
    name: str = ""


def _parse(tokens: Iterator[str], token: str) -> _Term:
    if not token.endswith("("):
        return _Term(token, None)
    head = next(tokens)
    return _Term(head, [_parse(tokens, each) for each in iter(lambda: next(tokens), ")")], token[:-2])


def _term(text: str) -> _Term:
    tokens = iter(_TOKEN.findall(text))
    return _parse(tokens, next(tokens))


def _fields(head: str) -> tuple[str, ...]:
    """The name, the operation, the value, the width and the mark for one use."""
    match = _HEAD.fullmatch(head)
    assert match, head
    return match.groups("")


def _translate(rule: Rule, op: str) -> Iterator[str]:
    left, _, result = " ".join(rule.text.split()).partition(" => ")
    pattern, _, condition = left.partition(" if ")
    for steps in _ways(_term(pattern), "n", op):
        bound: set[str] = set()
        tests = [step for step in steps if isinstance(step, str)]
        for name, source in (step for step in steps if not isinstance(step, str)):
            tests.append(f"{name} == {source}" if name in bound else f"({name} := {source}) is not None")
            bound.add(name)
        built = _build(_term(result), "w", rule.name, dict(re.findall(r"\((\w+)=(\w+)", pattern)))
        yield f"    if {' and '.join([*tests, f'({condition or True})'])}:"
        yield f"        if (result := {built}) is not None and result is not n:"
        yield f"            g.fired.append({rule.name!r}); return result"


def _ways(term: _Term, place: str, root_op: str = "") -> Iterator[list[str | tuple[str, str]]]:
    """Each way to match the term at `place`, as tests and as pairs of a name and what it stands for."""
    name, word, value, widths, one_use = _fields(term.head)
    steps: list[str | tuple[str, str]] = []
    if term.children is not None:
        steps += (
            [] if root_op else [f"{place}.op in {set(word.split('|'))}" if "|" in word else f"{place}.op == {word!r}"]
        )
        steps += [(name, repr(root_op) if root_op else f"{place}.op")] if name else []
        name = term.name
    elif word[0] == "#":
        steps += [f"{place}.op == 'const'", (word[1:], f"{place}.value")]
    elif word.lstrip("-").isdigit():
        number = f"(1 << {place}.bits) {word}" if word[0] == "-" else word
        steps.append(f"{place}.op == 'const' and {place}.value == {number}")
    elif word != "_":
        name = word
    steps += [(name, place)] if name else []
    steps += [f"{place}.bits in ({widths.replace('|', ',')},)"] if widths else []
    steps += [f"len({place}.users) == 1"] if one_use else []
    if value:
        value_name, _, allowed = value.rpartition("=")
        if allowed.isidentifier() and allowed not in vocabulary.CONDITIONS:
            value_name, allowed = allowed, ""
        steps += [(value_name, f"{place}.value")] if value_name else []
        choices = tuple(int(each) if each.isdigit() else each for each in allowed.split("|"))
        steps += [f"{place}.value in {choices}"] if allowed else []
    children = term.children or []
    orders = [children]
    if (
        len(children) == 2
        and COMMUTATIVE.issuperset([root_op] if root_op else word.split("|"))
        and _order_matters(*children)
    ):
        orders.append(children[::-1])
    for order in orders:
        places = [f"n_{index}" if root_op else f"{place}.args[{index}]" for index in range(len(order))]
        for parts in product(*map(_ways, order, places)):
            yield steps + [step for part in parts for step in part]


def _order_matters(first: _Term, second: _Term) -> bool:
    """Constants always stand on the right."""
    return not any(re.match(r"(\w+=)?[-#\d]", each.head) for each in (first, second)) and first != second


def _build(term: _Term, width: str, rule: str, choices: dict[str, str]) -> str:
    """Python for a result, in a place that is `width` bits wide, or "0" if the operands must tell.

    `choices` has one example of each operation that the pattern leaves open.
    """
    if term.children is None:
        if term.head[0] in "$%":
            return "f" + repr(term.head.replace("%", "%subreg."))
        return term.head.replace("{", "(").replace("}", ")")
    _, op, value, own_width, _ = _fields(term.head)
    own_width, kind = own_width.strip("{}"), choices.get(op, op)
    if not op[0].islower():
        operands = [_build(child, "0", rule, choices) for child in term.children]
        return f"g.instruction({', '.join([repr(rule), 'f' + repr(op), own_width or '0', *operands])})"
    width = own_width or ("0" if kind in FLAGS else width)
    if kind in FLAGS or kind in _CHANGE_WIDTH:
        widths = ["0", "0"]
    elif kind in SHIFTS:
        widths = [width, "g.backend.shift_count_bits"]
    else:
        widths = ["0"] * FIRST_DATA_OPERAND.get(kind, 0) + [width] * 3
    operands = [_build(child, each, rule, choices) for child, each in zip(term.children, widths)]
    operands += [f"value=({value})"] if value else []
    return f"g.node({', '.join([op if op in choices else repr(op), width, *operands])})"
