"""The patterns of the model's rules, as idioms. Their conditions are left behind, so most are missed narrowly."""

from __future__ import annotations

from functools import cache

from iseldiff.fuzz.generate.idioms.notation import Table
from iseldiff.fuzz.generate.idioms.scope import Unfit
from iseldiff.model.ir.operations import OPERATIONS, Shape
from iseldiff.model.selection import MODELLED_TARGETS, backend_of
from iseldiff.model.selection.rules.syntax import RuleTerm

_PLAIN = {
    name: each
    for name, each in OPERATIONS.items()
    if each.takes == each.gives == "int" and each.shape in (Shape.SAME, Shape.WIDEN, Shape.NARROW, Shape.SWITCHED)
}
# The idiom's operands for each role.
_OPERANDS = {"same": "x y z u", "narrow": "a b c d", "wide": "e:W f:W", "condition": "p q r", "amount": "k l"}
_CONSTANTS = {"amount": ["K", "J|K"], "narrow": ["L|E"]}
_ANY_CONSTANTS = ["C|{ones(K)}|{1 << K}|{-1 << K}", "D|{ones(J)}|{1 << J}|C"]


@cache
def rule_tables() -> tuple[Table]:
    stages = (stage for each in map(backend_of, MODELLED_TARGETS) for stage in (*each.rewrites, each.selection))
    found = {}
    for rule in (rule for stage in stages for rule in stage.rules):
        try:
            text = _written(rule.pattern, "same", {})
        except Unfit:
            continue
        if sum(each.children is not None for each in rule.pattern.walk()) > 1:
            found[text] = f"{rule.name}: {text}"
    return (Table("int", "any", "\n".join(found.values())),)


def _written(term: RuleTerm, role: str, names: dict[str, str]) -> str:
    """Raises `Unfit` for a pattern with a node that the IR has no operation for."""
    if term.children is None:
        return _atom(term.word, role, names)
    kinds, parts = [each for each in term.kinds if each in (*_PLAIN, "select", "setcc", "select_cc")], term.children
    if not kinds or not parts:
        raise Unfit
    condition = term.value.rpartition("=")[2]
    predicate = condition if {*condition.split("|")} <= {*OPERATIONS["icmp"].predicates} else "cmp"
    if kinds[0] == "select_cc":
        left, right, then, otherwise = (_written(each, role, names) for each in parts)
        return f"(select ({predicate} {left} {right}) {then} {otherwise})"
    if kinds[0] == "setcc":
        comparison = f"({predicate} {' '.join(_written(each, 'same', names) for each in parts)})"
        return comparison if role in ("condition", "narrow") else f"(zext {comparison})"
    roles = [role] * len(parts)
    if kinds[0] == "select":
        roles[0] = "condition"
    elif (operation := _PLAIN[kinds[0]]).shape in (Shape.WIDEN, Shape.NARROW):
        roles[0] = "narrow" if operation.shape is Shape.WIDEN else "same" if role == "narrow" else "wide"
    elif operation.amount and role == "same":
        roles[-1] = "amount"
    return f"({'|'.join(kinds)} {' '.join(_written(*each, names) for each in zip(parts, roles))})"


def _atom(word: str, role: str, names: dict[str, str]) -> str:
    if word[0] in "-0123456789":
        return word
    if word not in names or word == "_":
        candidates = _CONSTANTS.get(role, _ANY_CONSTANTS) if word[0] == "#" else _OPERANDS[role].split()
        names[word] = next((each for each in candidates if each not in names.values()), candidates[-1])
    return names[word]
