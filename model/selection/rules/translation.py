"""From parsed rules to Python, with the checks that need the table of node kinds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product
from textwrap import indent
from typing import NamedTuple

from iseldiff.model.selection.dag.kinds import KINDS
from iseldiff.model.selection.dag.types import TYPES
from iseldiff.model.selection.rules.conditions import CONDITIONS
from iseldiff.model.selection.rules.syntax import Mistake, RuleTerm

# The names that any rule may use, and what each stands for.
OPERANDS = {f"n_{index}": f"n.args[{index}]" for index in range(4)}
OPERANDS |= {f"{operand}_op": f"{operand}.op" for operand in OPERANDS}
CONTEXT = {"vt": "n.type", "w": "n.bits", "early": "g.early", "late": "g.late", "target": "g.target"}

_TYPE_CLASSES = {"int": "{0}.is_integer", "float": "{0}.is_float and not {0}.lanes", "vector": "{0}.lanes"}
_FIXED_TYPES = {"c": "g.target.shift_count_bits", "p": "64"}

_Step = str | tuple[str, str]  # a test, or a name and what it stands for


class RuleVariant(NamedTuple):
    """A rule for one of its root kinds, with the root's operands in one order."""

    source: str
    need: tuple[str, list[str]] | None  # one thing that it needs of an operand


def check_pattern(pattern: RuleTerm) -> list[str]:
    """Gives the names that it binds."""
    names = set()
    for term in pattern.walk():
        if term.children is None and not re.fullmatch(r"#?[A-Za-z_]\w*|-?\d+", term.word):
            raise Mistake(f"`{term.word}` is neither a name nor a number")
        for kind in term.kinds:
            _check_operands(kind, len(term.children or ()), may_be_left_out=True)
        names |= {step[0] for step in _steps(term, "n", "") if not isinstance(step, str)}
    return sorted(names)


def _check_operands(kind: str, count: int, may_be_left_out: bool = False) -> None:
    if kind not in KINDS:
        raise Mistake(f"there is no kind of node called `{kind}`")
    letters = KINDS[kind].operands
    if letters != "*" and count != len(letters) and (count or not may_be_left_out):
        raise Mistake(f"`{kind}` has {len(letters)} operand{'s' * (len(letters) != 1)}, not {count}")


def result_source(pattern: RuleTerm, result: RuleTerm) -> str:
    return _build(result, "vt", {term.choice: term.kinds[0] for term in pattern.walk() if term.choice})


def action_source(rule: str, bound: Sequence[str], condition: str, result: str) -> str:
    """Defines `act(n, g, *bound)`, which gives the result for a node that fits the pattern, or None."""
    lines = [
        f"def act({', '.join(['n', 'g', *bound])}):",
        *_setup(f"{condition} {result}", OPERANDS | CONTEXT),
        f"    g.rule = {rule!r}",
        f"    if ({condition or True}) and (result := {result}) is not None and result is not n:",
        f"        g.fired.append({rule!r})",
        "        return result",
    ]
    return "\n".join(lines)


def cases_of(action: str, bound: Sequence[str], pattern: RuleTerm, op: str) -> Iterator[RuleVariant]:
    """Each tests the pattern, and then calls the function named `action`."""
    for order in _orders(pattern, [op]):
        lines = []
        for steps in _ways(pattern._replace(children=order), "n", op):
            tests: list[str] = []
            sources: dict[str, str] = {}
            for step in steps:
                if isinstance(step, str):
                    tests.append(step)
                elif (earlier := sources.setdefault(*step)) != step[1]:
                    tests.append(f"{step[1]} == {earlier}")
            tests.append(
                f"(result := {action}({', '.join(['n', 'g', *(sources[name] for name in bound)])})) is not None"
            )
            lines.append(f"    if {' and '.join(dict.fromkeys(tests))}: return result")
        needs = [(f"n_{index}_op", operand.kinds) for index, operand in enumerate(order) if operand.kinds]
        # A constant is so common that it tells the least.
        yield RuleVariant("\n".join(lines), min(needs, key=lambda need: need[1] == ["const"], default=None))


def matcher_source(cases: Sequence[RuleVariant]) -> str:
    """Defines `match(n, g)`, which gives the result of the first case that fits."""
    runs = groupby(cases, lambda case: case.need and case.need[1] == ["const"])
    body = "\n".join(_guarded(list(run)) for _, run in runs)
    return "\n".join(["def match(n, g):", *_setup(body, OPERANDS), body])


def _setup(body: str, meanings: Mapping[str, str]) -> list[str]:
    """The assignments to those names that the body uses."""
    words = set(re.findall(r"\w+", body))
    return [f"    {name} = {source}" for name, source in meanings.items() if name in words or f"{name}_op" in words]


def _guarded(run: list[RuleVariant]) -> str:
    """One test skips a run of cases, if no operand is what any of them needs."""
    body = "\n".join(case.source for case in run)
    wanted: dict[str, set[str]] = {}
    for operand, allowed in filter(None, (case.need for case in run)):
        wanted.setdefault(operand, set()).update(allowed)
    if len(run) < 3 or not wanted:
        return body
    guard = " or ".join(f"{operand} in {allowed}" for operand, allowed in wanted.items())
    return f"    if {guard}:\n{indent(body, '    ')}"


def _orders(term: RuleTerm, kinds: Sequence[str]) -> list[tuple[RuleTerm, ...]]:
    """Its operands, and the other way round too if that can match something else. Constants stand on the right."""
    operands = term.children or ()
    commutes = len(operands) == 2 and all(KINDS[kind].commutes for kind in kinds)
    may_swap = commutes and operands[0] != operands[1] and not any(each.is_constant for each in operands)
    return [operands, operands[::-1]] if may_swap else [operands]


def _ways(term: RuleTerm, place: str, root_op: str = "") -> Iterator[list[_Step]]:
    """Each way to match the term at `place`."""
    own = list(_steps(term, place, root_op))
    for order in [term.children or ()] if root_op else _orders(term, term.kinds):
        places = [f"n_{index}" if root_op else f"{place}.args[{index}]" for index in range(len(order))]
        for parts in product(*map(_ways, order, places)):
            yield own + [step for part in parts for step in part]


def _steps(term: RuleTerm, place: str, root_op: str) -> Iterator[_Step]:
    """What the term asks of the node itself, leaving its operands aside."""
    word, name, kinds = term.word, term.name, term.kinds
    op = repr(root_op) if root_op else f"{place}_op" if place in OPERANDS else f"{place}.op"
    if kinds and not root_op:
        yield f"{op} in {set(kinds)}" if len(kinds) > 1 else f"{op} == {kinds[0]!r}"
    if term.choice:
        yield term.choice, op
    if term.is_constant:
        number = f"(1 << {place}.bits) {word}" if word[0] == "-" else word
        yield (word[1:], f"{place}.value") if word[0] == "#" else f"{place}.value == {number}"
    elif term.children is None and word != "_":
        name = word
    if name:
        yield name, place
    if term.types:
        yield "(" + " or ".join(_type_test(each, f"{place}.type") for each in term.types.split("|")) + ")"
    if term.one_use:
        yield f"len({place}.users) == 1"
    value_name, _, allowed = term.value.rpartition("=")
    if allowed.isidentifier() and allowed not in CONDITIONS:
        value_name, allowed = allowed, ""
    if value_name:
        yield value_name, f"{place}.value"
    if allowed:
        if unknown := [each for each in allowed.split("|") if not each.isdigit() and each not in CONDITIONS]:
            raise Mistake(f"`{unknown[0]}` is neither a condition nor a number")
        yield f"{place}.value in {tuple(int(each) if each.isdigit() else each for each in allowed.split('|'))}"


def _type_test(name: str, type_: str) -> str:
    if name in _TYPE_CLASSES:
        return _TYPE_CLASSES[name].format(type_)
    try:
        return f"{type_}.name == {TYPES[int(name) if name.isdigit() else name].name!r}"
    except KeyError:
        raise Mistake(f"there is no type called `{name}`") from None


def _build(term: RuleTerm, type_: str, choices: dict[str, str]) -> str:
    """Python for a result, in a place of the given type, or "None" if the operands must tell.

    `choices` has one example of each kind that the pattern leaves open.
    """
    if term.children is None:
        if term.word[0] in "$%":
            return "f" + repr(term.word.replace("%", "%subreg."))
        return term.word.replace("{", "(").replace("}", ")")
    own = repr(term.types) if re.fullmatch(r"(v\d+)?[if]\d+", term.types) else term.types.strip("{}")
    if not term.word[0].islower():
        operands = [_build(child, "None", choices) for child in term.children]
        return f"g.instruction({', '.join(['f' + repr(term.word), own or 'None', *operands])})"
    name = choices.get(term.word, term.word)
    if not any(child.word[0] == "*" for child in term.children):
        _check_operands(name, len(term.children))
    kind = KINDS[name]
    own = own or ("None" if kind.type else type_)
    if own == "None" and not kind.type and "=" not in kind.operands:
        raise Mistake(f"nothing tells the type of `{term.word}`")
    letters = kind.operands.replace("*", "_" * len(term.children))
    types = _FIXED_TYPES | {"=": own}
    operands = [_build(child, types.get(each, "None"), choices) for child, each in zip(term.children, letters)]
    operands += [f"value=({term.value})"] if term.value else []
    return f"g.node({', '.join([term.word if term.word in choices else repr(term.word), own, *operands])})"
