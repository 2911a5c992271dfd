"""A cursor over one line of IR text, which reads types, values and attributes."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from iseldiff.model.ir import floats, types
from iseldiff.model.ir.function import Aggregate, Constant, Local, Symbol, Value, constant
from iseldiff.model.ir.types import Type

T = TypeVar("T")

MAX_NESTING = 64
MAX_ELEMENTS = 4096  # a constant with more is kept as text

_TOKEN = re.compile(r'[%@!c]?"[^"]*"|[%@!#]?[-+\w.$]+|\S')
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_PLAIN_TYPES = {type_.text: type_ for type_ in (types.FLOAT, types.DOUBLE, types.PTR, types.VOID)}
_TYPE_START = re.compile(
    r"i\d+|[<{\[]|%.*|float|double|ptr|void|half|bfloat|fp128|x86_fp80|ppc_fp128|x86_amx|x86_mmx|token|metadata|target"
)
FLAG = re.compile(
    r"nuw|nsw|exact|disjoint|nneg|samesign|inbounds|nusw|volatile|fast|nnan|ninf|nsz|arcp|contract|afn|reassoc"
)
_EXPRESSION_WORD = re.compile(r"[a-z_]+")


class ParseError(Exception):
    """Text that is not IR as LLVM prints it."""


class TooDeep(Exception):
    def __str__(self) -> str:
        return f"a type or constant is nested more than {MAX_NESTING} deep"


class NamedTypes(dict[str, str]):
    """The line that defines each named type of a module. Each is read once, however often others contain it."""

    def __init__(self, lines: Mapping[str, str]) -> None:
        super().__init__((name, line) for name, line in lines.items() if name.startswith("%"))
        self.read: dict[str, Type] = {}


class Cursor:
    def __init__(self, text: str, named_types: Mapping[str, str], depth: int = 0) -> None:
        self.text = text
        self.named_types = named_types  # the line that defines each
        self.matches = list(_TOKEN.finditer(text))
        self.position = 0
        self.depth = depth

    def peek(self) -> str:
        return self.matches[self.position][0] if self.position < len(self.matches) else ""

    def next(self) -> str:
        if not (token := self.peek()):
            raise ParseError(f"unexpected end of: {self.text}")
        self.position += 1
        return token

    def take(self, token: str) -> bool:
        found = self.peek() == token
        self.position += found
        return found

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise ParseError(f"expected {token} in: {self.text}")

    def since(self, position: int) -> str:
        """The text of the tokens read from `position` on."""
        return self.text[self.matches[position].start() : self.matches[self.position - 1].end()]

    def skip_group(self) -> None:
        """Step over one token or, if it opens a bracket, all up to the one that closes it."""
        open_brackets = 0
        while True:
            token = self.next()
            open_brackets += (token in _CLOSERS) - (token in _CLOSERS.values())
            if open_brackets <= 0:
                return

    def items(self, read: Callable[[], T], closer: str) -> list[T]:
        found = []
        while not self.take(closer):
            found.append(self._nested(read))
            self.take(",")
        return found

    def _nested(self, read: Callable[[], T]) -> T:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise TooDeep
        result = read()
        self.depth -= 1
        return result

    def at_type(self) -> bool:
        return bool(_TYPE_START.fullmatch(self.peek()))

    def type(self) -> Type:
        start, token = self.position, self.next()
        if token == "{":
            return types.struct(*self.items(self.type, "}"))
        if token == "<" and self.take("{"):
            fields = self.items(self.type, "}")
            self.expect(">")
            return types.struct(*fields, packed=True)
        if token in ("<", "[") and self.peek().isdigit():
            length = int(self.next())
            self.expect("x")
            [element] = self.items(self.type, _CLOSERS[token])
            return types.vector(length, element) if token == "<" else types.array(length, element)
        if re.fullmatch(r"i\d+", token):
            return types.integer(int(token[1:]))
        if token in self.named_types:
            return self._named_type(token)
        if token in _PLAIN_TYPES and self.peek() != "addrspace":
            return _PLAIN_TYPES[token]
        self.position = start
        self.skip_group()
        if self.take("addrspace") or token == "target":
            self.skip_group()
        return Type(self.since(start), "other")

    def _named_type(self, name: str) -> Type:
        read = self.named_types.read if isinstance(self.named_types, NamedTypes) else {}
        if name not in read:
            body = Cursor(self.named_types[name].partition(" = type ")[2], self.named_types, self.depth)
            read[name] = body.type()._replace(text=name)
        if self.depth + types.nesting(read[name]) > MAX_NESTING:
            raise TooDeep
        return read[name]

    def typed_value(self) -> Value:
        return self.value(self.type())

    def value(self, type_: Type) -> Value:
        start, token = self.position, self.peek()
        if token.startswith("%"):
            return Local(type_, self.next())
        if types.is_plain(type_) and types.scalar_count(type_) <= MAX_ELEMENTS and (found := self._constant(type_)):
            return found
        self.position = start
        if token in ("poison", "undef", "null", "none", "zeroinitializer") or not _EXPRESSION_WORD.fullmatch(token):
            self.skip_group()
        else:  # a constant expression: some words, then its operands
            while _EXPRESSION_WORD.fullmatch(self.peek()):
                if self.next() == "inrange":
                    self.skip_group()
            self.skip_group()
        return Symbol(type_, self.since(start))

    def _constant(self, type_: Type) -> Value | None:
        token = self.next()
        if token in ("zeroinitializer", "null", "false", "true"):
            return constant(type_, int(token == "true"))
        if token == "splat":
            self.expect("(")
            return Aggregate(type_, tuple(self.items(self.typed_value, ")") * type_.lanes))
        if token in ("<", "[", "{") and not type_.packed:
            return Aggregate(type_, tuple(self.items(self.typed_value, _CLOSERS[token])))
        if not re.match(r"-?\d", token):
            return None
        if type_.kind == "int":
            return constant(type_, int(token))
        if token.startswith("0x"):
            return Constant(type_, floats.convert(int(token, 16), 64, type_.bits))
        return Constant(type_, floats.encode(float(token), type_.bits))

    def attributes(self, until: Callable[[], bool]) -> tuple[str, ...]:
        found = []
        while not until():
            start, word = self.position, self.next()
            if word == "personality":
                self.typed_value()
            elif self.take("=") or self.peek() == "(" or word in ("align", "cc", "section", "gc"):
                self.skip_group()
            found.append(self.since(start))
        return tuple(found)
