"""From the rule language, which `matcher.py` describes, to Python."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import groupby, product
from textwrap import indent
from typing import NamedTuple

from iseldiff.model.selection.graph import FIRST_DATA_OPERAND, FLAGS, SHIFTS, Node
from iseldiff.model.selection.vocabulary import CONDITIONS

_COMMUTATIVE = frozenset(("add", "mul", "and", "or", "xor", "add_flags", "and_flags", "or_flags", "xor_flags"))
_CHANGE_WIDTH = frozenset(("zext", "sext", "anyext", "trunc", "setcc"))
_TOKEN = re.compile(r"(?:\w+=)?\(|\)|(?:[^\s(){\[]|\{[^}]*\}|\[[^\]]*\])+")
_HEAD = re.compile(r"(?:(\w+)=)?((?:[^:!\[{]|\{[^}]*\})+)(?:\[(.*)\])?(?::([^!]+))?(!?)")

# What a function works out once for all its rules, and what each rule works out once its pattern fits.
_OPERANDS = {f"n_{index}": f"n.args[{index}]" for index in range(4)}
_OPERANDS |= {f"{operand}_op": f"{operand}.op" for operand in _OPERANDS}
_CONTEXT = {"w": "n.bits", "early": "g.early", "late": "g.late", "target": "g.backend"}

_Step = str | tuple[str, str]  # a test, or a name and what it stands for


class _Term(NamedTuple):
    head: str
    children: list[_Term] | None  # None for an atom
    name: str = ""


class Case:
    """A rule for one of its root operations, with the root's operands in one order."""

    def __init__(self, rule: str, op: str, pattern: _Term, condition: str, result: str) -> None:
        self.rule, self.op, self.pattern, self.condition, self.result = rule, op, pattern, condition, result
        self._allowed = [_operations(operand) for operand in pattern.children or ()]
        # One thing that it needs of an operand; a constant is so common that it tells the least.
        needs = [(f"n_{index}_op", allowed) for index, allowed in enumerate(self._allowed) if allowed]
        self.need = min(needs, key=lambda need: need[1] == ["const"], default=None)

    def admits(self, node: Node) -> bool:
        """False if the operations of the node's operands are enough to rule it out."""
        return all(not allowed or arg.op in allowed for allowed, arg in zip(self._allowed, node.args))

    @cached_property
    def source(self) -> str:
        built = _build(_term(self.result), "w", self.rule, dict(_choices(self.pattern)))
        used = re.findall(r"\w+", f"{self.condition} {built}")
        lines = []
        for steps in _ways(self.pattern, "n", self.op):
            tests: list[str] = []
            bound = {name: source for name, source in _CONTEXT.items() if name in used}
            for step in steps:
                if isinstance(step, str):
                    tests.append(step)
                elif (earlier := bound.setdefault(*step)) != step[1]:
                    tests.append(f"{step[1]} == {earlier}")
            lines += [
                f"    if {' and '.join(dict.fromkeys(tests)) or True}:",
                *(f"        {name} = {source}" for name, source in bound.items()),
                f"        if ({self.condition or True}) and (result := {built}) is not None and result is not n:",
                f"            g.fired.append({self.rule!r})",
                "            return result",
            ]
        return "\n".join(lines)


@cache
def cases_of(name: str, text: str, op: str) -> list[Case]:
    left, _, result = " ".join(text.split()).partition(" => ")
    pattern, _, condition = left.partition(" if ")
    if choice := re.match(r"\((\w+)=[\w|]+", pattern):  # where the pattern repeats it, it can only be `op` too
        pattern = pattern.replace(choice[0], f"({choice[1]}={op}")
    root = _term(pattern)
    return [Case(name, op, root._replace(children=order), condition, result) for order in _orders(root, [op])]


def function_source(cases: Sequence[Case]) -> str:
    """Defines `match(n, g)`, which gives the result of the first case that fits."""
    runs = groupby(cases, lambda case: case.need and case.need[1] == ["const"])
    body = "\n".join(_guarded(list(run)) for _, run in runs)
    used = {name for operand, op in re.findall(r"\b(n_\d)(_op)?", body) for name in (operand, operand + op)}
    setup = [f"    {name} = {source}" for name, source in _OPERANDS.items() if name in used]
    return "\n".join(["def match(n, g):", *setup, body, "    return None"])


def _guarded(run: list[Case]) -> str:
    """One test skips a run of cases, if no operand is what any of them needs."""
    body = "\n".join(case.source for case in run)
    wanted: dict[str, set[str]] = {}
    for operand, allowed in filter(None, (case.need for case in run)):
        wanted.setdefault(operand, set()).update(allowed)
    if len(run) < 3 or not wanted:
        return body
    guard = " or ".join(f"{operand} in {allowed}" for operand, allowed in wanted.items())
    return f"    if {guard}:\n{indent(body, '    ')}"


@cache
def _term(text: str) -> _Term:
    tokens = iter(_TOKEN.findall(text))
    return _parse(tokens, next(tokens))


def _parse(tokens: Iterator[str], token: str) -> _Term:
    if not token.endswith("("):
        return _Term(token, None)
    head = next(tokens)
    return _Term(head, [_parse(tokens, each) for each in iter(lambda: next(tokens), ")")], token[:-2])


@cache
def _fields(head: str) -> tuple[str, ...]:
    """The name, the operation, the value, the width and the mark for one use."""
    match = _HEAD.fullmatch(head)
    assert match, head
    return match.groups("")


def _is_constant(term: _Term) -> bool:
    return _fields(term.head)[1][0] in "-#0123456789"


def _operations(term: _Term) -> list[str]:
    """A node must be one of these to match the term. There are none if any node will do."""
    return _fields(term.head)[1].split("|") if term.children is not None else ["const"] if _is_constant(term) else []


def _choices(term: _Term) -> Iterator[tuple[str, str]]:
    """The name of each operation that a pattern leaves open, with one example of it."""
    if term.children is not None and (name := _fields(term.head)[0]):
        yield name, _operations(term)[0]
    for child in term.children or ():
        yield from _choices(child)


def _orders(term: _Term, operations: Sequence[str]) -> list[list[_Term]]:
    """Its operands, and the other way round too if that can match something else. Constants stand on the right."""
    operands = term.children or []
    may_swap = len(operands) == 2 and _COMMUTATIVE.issuperset(operations) and not any(map(_is_constant, operands))
    return [operands, operands[::-1]] if may_swap and operands[0] != operands[1] else [operands]


def _ways(term: _Term, place: str, root_op: str = "") -> Iterator[list[_Step]]:
    """Each way to match the term at `place`."""
    own = list(_steps(term, place, root_op))
    for order in [term.children or []] if root_op else _orders(term, _operations(term)):
        places = [f"n_{index}" if root_op else f"{place}.args[{index}]" for index in range(len(order))]
        for parts in product(*map(_ways, order, places)):
            yield own + [step for part in parts for step in part]


def _steps(term: _Term, place: str, root_op: str) -> Iterator[_Step]:
    """What the term asks of the node itself, leaving its operands aside."""
    name, word, value, widths, one_use = _fields(term.head)
    op = repr(root_op) if root_op else f"{place}_op" if place in _OPERANDS else f"{place}.op"
    if not root_op and (operations := _operations(term)):
        yield f"{op} in {set(operations)}" if len(operations) > 1 else f"{op} == {operations[0]!r}"
    if term.children is not None:
        if name:
            yield name, op
        name = term.name
    elif word[0] == "#":
        yield word[1:], f"{place}.value"
    elif _is_constant(term):
        yield f"{place}.value == (1 << {place}.bits) {word}" if word[0] == "-" else f"{place}.value == {word}"
    elif word != "_":
        name = word
    if name:
        yield name, place
    if widths:
        yield f"{place}.bits in ({widths.replace('|', ',')},)"
    if one_use:
        yield f"len({place}.users) == 1"
    value_name, _, allowed = value.rpartition("=")
    if allowed.isidentifier() and allowed not in CONDITIONS:
        value_name, allowed = allowed, ""
    if value_name:
        yield value_name, f"{place}.value"
    if allowed:
        yield f"{place}.value in {tuple(int(each) if each.isdigit() else each for each in allowed.split('|'))}"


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
