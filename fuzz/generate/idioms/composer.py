"""Idioms on the results of idioms, with operands and users that back ends also look at."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.idioms.context import IdiomContext
from iseldiff.fuzz.generate.idioms.expansion import Expansion, Language
from iseldiff.fuzz.generate.idioms.forms import FORMS
from iseldiff.fuzz.generate.idioms.notation import Idiom, Table
from iseldiff.fuzz.generate.idioms.scope import Scope, Unfit, shaped
from iseldiff.fuzz.generate.idioms.tables import IDIOMS, OPERANDS, PHRASES, USERS
from iseldiff.fuzz.generate.options import NATIVE, GeneratorOptions
from iseldiff.model.ir.function import Local, Value
from iseldiff.model.ir.types import DOUBLE, FLOAT, I1, Type

TRIES, DEEPEST = 6, 2
Tables = tuple[Table, ...]


@cache
def language() -> Language:
    phrases = defaultdict(list)
    for each in PHRASES.idioms():
        phrases[each.name].append(each.term)
    return Language(FORMS, dict(phrases))


@cache
def _parsed(table: Table) -> list[Idiom]:
    return list(table.idioms())


@cache
def idioms_for(tables: Tables, type_: Type, operand: str = "") -> list[Idiom]:
    suited = (each for table in tables if table.suits(type_) for each in _parsed(table))
    return [each for each in suited if not operand or operand in each.operands]


class Composer(IdiomContext):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        self.room = 2 * choices.between(*options.instructions)  # once it has so many instructions, it adds no idiom
        self._depth = 0

    def expand(self, idiom: Idiom, scope: Scope, **given: Value) -> Value:
        self._depth += 1
        try:
            return Expansion(language(), self, scope, given).value(idiom.term)
        finally:
            self._depth -= 1

    def idiom(self, tables: Tables, type_: Type, keeps_type: bool = False) -> Value | None:
        candidates = idioms_for(tables, type_)
        for _ in range(TRIES if candidates else 0):
            with self.attempt():
                value = self.expand(self.choices.pick(candidates), Scope(self, type_))
                if keeps_type and value.type != type_:
                    raise Unfit
                return value
        return None

    def supply(self, type_: Type) -> Value:
        is_condition = type_.scalar == I1
        if is_condition and self._depth <= DEEPEST + 1 and self.choices.chance(85):
            return self._condition(type_)
        draw = self.choices.below(50) if self._depth <= DEEPEST and self.size < self.room else 0
        if draw < 33:
            return self.leaf(type_)
        if draw < 46:
            return self.idiom(OPERANDS if draw < 43 else IDIOMS, type_, True) or self.leaf(type_)
        return self.value(type_, 1) if draw < 48 else self.constant(type_)

    def _condition(self, type_: Type) -> Value:
        """Mostly on lanes like those around it."""
        for _ in range(TRIES):
            with self.attempt():
                lanes = (
                    self.palette[0].scalar if self.choices.chance(65) else self.choices.pick((*NATIVE, FLOAT, DOUBLE))
                )
                source = shaped(lanes, type_.lanes)
                if candidates := idioms_for(OPERANDS, type_):
                    value = self.expand(self.choices.pick(candidates), Scope(self, source))
                    if value.type != type_:
                        raise Unfit
                    return value
        return self.leaf(type_)

    def used(self, value: Value) -> Value:
        """The result of another idiom, which has the value for an operand."""
        for _ in range(TRIES if isinstance(value, Local) else 0):
            with self.attempt():
                tables = USERS if self.choices.chance(60) else IDIOMS
                name, scope = self._role_of(value.type)
                if not (candidates := idioms_for(tables, scope.base, name)):
                    continue
                result = self.expand(self.choices.pick(candidates), scope, **{name: value})
                if not any(value in each.operands for body in self.blocks.values() for each in body):
                    raise Unfit
                return result
        return value

    def _role_of(self, type_: Type) -> tuple[str, Scope]:
        """The operand that a value of the type can be, and the scope in which it is that."""
        choices = self.choices
        if type_.scalar == I1 and choices.chance(65):
            return "p", Scope(self, shaped(choices.pick((*NATIVE, *[self.palette[0].scalar] * 5)), type_.lanes))
        if type_.bits >= 8 and choices.chance(15):
            return "a", Scope(self, Scope(self, type_).type("W"), type_.scalar)
        if type_.bits >= 8 and not type_.lanes and choices.chance(5):
            return "s", Scope(self, shaped(type_, choices.pick((128, 128, 64, 256)) // type_.bits or 2))
        return choices.pick("xxy"), Scope(self, type_)
