"""From the term of an idiom to instructions. Types flow up from the operands."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from iseldiff.fuzz.generate.idioms.context import IdiomContext
from iseldiff.fuzz.generate.idioms.scope import Scope, Unfit, shaped
from iseldiff.fuzz.generate.idioms.words import COMPARISONS, FOR_FLOATS, FOR_INTEGERS
from iseldiff.model.ir.function import Constant, Instruction, Local, Value
from iseldiff.model.ir.operations import FLAGS_SINCE, OPERATIONS, VECTORS_SINCE, Operation, Shape
from iseldiff.model.ir.types import I1, Type, struct
from iseldiff.model.selection.rules.syntax import RuleTerm

_OPERAND_TYPES = {
    **dict.fromkeys("xyzu_", "T"),
    **dict.fromkeys("abcd", "N"),
    **dict.fromkeys("pqr", "B"),
    **dict.fromkeys("st", "Tx0"),
}
_AMOUNTS, _POINTERS, _PARAMETERS_OF_A_PHRASE = ("k", "l"), ("m", "o"), "xyz"


class Number(NamedTuple):
    """A constant whose type is not known yet."""

    source: str


Operand = Value | Number


class Language(NamedTuple):
    forms: Mapping[str, Callable[[Expansion, RuleTerm], Operand]]
    phrases: Mapping[str, Sequence[RuleTerm]]


class Expansion:
    def __init__(self, language: Language, builder: IdiomContext, scope: Scope, names: Mapping[str, Operand]) -> None:
        self.language, self.builder, self.scope, self.choices = language, builder, scope, builder.choices
        self.names = dict(names)
        self._chosen: dict[str, str] = {}  # the operations that have names

    def value(self, term: RuleTerm, type_: Type | None = None) -> Value:
        """`type_` is for a constant."""
        return self.typed(self.operand(term), type_ or self.scope.base)

    def typed(self, operand: Operand, type_: Type) -> Value:
        return self.scope.constant(operand.source, type_) if isinstance(operand, Number) else operand

    def operands(self, term: RuleTerm) -> list[Operand]:
        return list(map(self.operand, term.children or ()))

    def alike(self, operands: Sequence[Operand], term: RuleTerm | None = None) -> list[Value]:
        types = {each.type for each in operands if not isinstance(each, Number)}
        if len(types) > 1:
            raise Unfit
        type_ = types.pop() if types else self.type_of(term)
        return [self.typed(each, type_) for each in operands]

    def type_of(self, term: RuleTerm | None, default: str = "T") -> Type:
        word = self.scope.pick(term.types) if term and term.types else default
        return self.typed(self.names[word], self.scope.base).type if word in self.names else self.scope.type(word)

    def operand(self, term: RuleTerm) -> Operand:
        if term.children is None:
            found = self._atom(term)
        else:
            if term.choice:
                self._chosen[term.choice] = term.word
            word = term.choice or self.scope.pick(term.word)
            if form := self.language.forms.get(word):
                found = form(self, term)
            elif spellings := self.language.phrases.get(word):
                arguments = dict(zip(_PARAMETERS_OF_A_PHRASE, self.operands(term)))
                found = Expansion(self.language, self.builder, self.scope, arguments).operand(
                    self.choices.pick(spellings)
                )
            else:
                found = self.apply(word, self.operands(term), term)
        if term.name:
            self.names[term.name] = found
        return found

    def _atom(self, term: RuleTerm) -> Operand:
        word = self.scope.pick(term.word)
        if word in self.names:
            return self.names[word]
        if word in _AMOUNTS:
            found = self.builder.amount(self.type_of(term))
        elif word in _POINTERS:
            found = self.builder.pointer()
        elif word in _OPERAND_TYPES or (len(word) == 1 and word.islower() and term.types):
            found = self.builder.supply(self.type_of(term, _OPERAND_TYPES.get(word, "T")))
        else:
            return self.scope.constant(word, self.type_of(term)) if term.types else Number(word)
        if word != "_":
            self.names[word] = found
        return found

    def resolved(self, word: str, kind: str) -> str:
        """The operation or the predicate that a word stands for."""
        if word in self._chosen:
            self._chosen[word] = self.resolved(self._chosen[word], kind)
            return self._chosen[word]
        words = FOR_FLOATS if kind == "float" else FOR_INTEGERS
        word = self.scope.pick(word)
        return self.resolved(words[word], kind) if word in words else word

    def apply(self, word: str, given: Sequence[Operand], term: RuleTerm | None = None) -> Value:
        first = next((each.type for each in given if not isinstance(each, Number)), self.scope.base)
        name, predicate = self.resolved(word, first.kind), ""
        if name in COMPARISONS[first.kind].predicates:
            name, predicate = COMPARISONS[first.kind].name, name
        operation, llvm = OPERATIONS.get(name), self.builder.options.llvm
        if not operation or not max(operation.since, VECTORS_SINCE.get(name, 0)) <= llvm < operation.until:
            raise Unfit
        if operation.shape is Shape.DECLARED:
            return self._declared(operation, [self.typed(each, first) for each in given], term)
        operands = self.alike(given)
        if (first.kind != operation.takes and not predicate) or first.bits % operation.width_multiple:
            raise Unfit
        if (type_ := self._result_type(operation, first, term)) is None:
            return operands[0]
        if operation.shape is Shape.SWITCHED and len(operands) == 1:
            operands.append(Constant(I1, int(bool(term and term.value) or self.choices.chance(20))))
        flags = self._flags(operation, term)
        return self.builder.emit(name, type_, operands, flags=flags, predicate=predicate)

    def _result_type(self, operation: Operation, source: Type, term: RuleTerm | None) -> Type | None:
        """None for a cast that has nothing to do."""
        match operation.shape:
            case Shape.SAME | Shape.SWITCHED:
                return source
            case Shape.COMPARE:
                return source.of(I1)
            case Shape.OVERFLOW:
                return struct(source, source.of(I1))
            case Shape.REDUCE if source.lanes:
                return source.scalar
            case Shape.REDUCE:
                raise Unfit
        default = "T" if operation.gives == self.scope.base.kind else "F" if operation.gives == "float" else "U"
        if operation.shape is Shape.NARROW and source.bits <= self.scope.base.bits:
            default = "N"
        type_ = shaped(self.type_of(term, default).scalar, source.lanes)
        if type_ == source and operation.shape in (Shape.WIDEN, Shape.NARROW):
            return None
        growth = type_.bits - source.bits
        fits = {Shape.WIDEN: growth > 0, Shape.NARROW: growth < 0, Shape.THREE_WAY: type_.bits > 1}
        if type_.kind != operation.gives or not fits.get(operation.shape, True):
            raise Unfit
        return type_

    def _declared(self, operation: Operation, operands: list[Value], term: RuleTerm | None) -> Value:
        type_ = self.type_of(term) if term and term.types else operands[0].type
        call = Instruction(operation.name, Local(type_, ""), tuple(operands))
        if not operation.signature or not operation.signature.admits(call):
            raise Unfit
        return self.builder.emit(operation.name, type_, operands)

    def _flags(self, operation: Operation, term: RuleTerm | None) -> tuple[str, ...]:
        if not term or not term.value:
            return self.builder.flags(operation)
        wanted, llvm = list(map(self.scope.pick, term.value.split(","))), self.builder.options.llvm
        known = (each for each in operation.flags if FLAGS_SINCE.get((operation.name, each), 0) <= llvm)
        return tuple(each for each in known if each in wanted)
