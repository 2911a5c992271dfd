"""Predict which IR instructions give a `SUBREG_TO_REG` on an integer register."""

from __future__ import annotations

import re
from collections.abc import Sequence

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.edits import substitute, tidy
from iseldiff.model.ir.function import Constant, Function, Instruction, Local, Value, constant
from iseldiff.model.known_bits.analysis import analyze
from iseldiff.model.subreg_to_reg.descriptions import Description, WideningRule

_MODELLED = re.compile(r"add|sub|mul|and|or|xor|shl|[la]shr|[sz]ext|trunc|icmp|select|load|getelementptr|ret")
_NEUTRAL = {"and": -1, "mul": 1, **dict.fromkeys(("add", "sub", "or", "xor", "shl", "lshr", "ashr"), 0)}


def predict_sites(function: Function, description: Description) -> list[tuple[Instruction, str]]:
    """Each with the rules that apply. Raises `Unsupported` for what lies outside the core subset's operations."""
    if not all(_MODELLED.fullmatch(each.op) and not each.type.lanes for each in function.instructions()):
        raise Unsupported("not one block of plain integer code")
    function = _simplified(function)
    definitions = {each.result.name: each for each in function.instructions() if each.result}
    found: dict[str, WideningRule | None] = {}  # the rule that makes each result a source

    def source(value: Value) -> WideningRule | None:
        if isinstance(value, Constant):
            return next((rule for rule in description.sources if re.fullmatch(rule.pattern, "constant ")), None)
        return found.get(value.name) if isinstance(value, Local) else None

    def spell(value: Value) -> str:
        if isinstance(value, Local) and value.name in definitions:
            return f"{definitions[value.name].op}:{value.type}"
        return str(value.signed if isinstance(value, Constant) else value.type)

    def first(rules: Sequence[WideningRule], instruction: Instruction) -> WideningRule | None:
        op, operands = ".".join(filter(None, (instruction.op, instruction.predicate))), instruction.operands
        text = " ".join((op, instruction.type.text, *map(spell, operands)))
        matching = (rule for rule in rules if re.fullmatch(rule.pattern, text))
        return next((rule for rule in matching if all(source(operands[at]) for at in rule.sources)), None)

    sites = []
    for name, instruction in definitions.items():
        found[name] = first(description.sources, instruction)
        if rule := first(description.sites, instruction):
            behind = filter(None, (source(instruction.operands[at]) for at in rule.sources))
            sites.append((instruction, ", ".join(each.name for each in (rule, *behind))))
    return sites


def _simplified(function: Function) -> Function:
    """Without the instructions whose result is a constant or one of their operands."""
    facts = analyze(function)
    same: dict[str, Value] = {}
    for instruction in function.instructions():
        if not instruction.result or (name := instruction.result.name) not in facts:
            continue
        operands = [same.get(each.name, each) if isinstance(each, Local) else each for each in instruction.operands]
        match instruction.op, operands:
            case _ if facts[name].bits.is_constant:
                same[name] = constant(instruction.type, facts[name].bits.ones)
            case "select", [Constant(_, holds), then, otherwise]:
                same[name] = then if holds else otherwise
            case ("select", [_, left, right]) | ("and" | "or", [left, right]) if left == right:
                same[name] = left
            case op, [left, Constant() as right] if right.signed == _NEUTRAL.get(op):
                same[name] = left
    return tidy(substitute(function, same))
