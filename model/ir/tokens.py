"""A cursor over one line of IR text, which reads types, values and attributes."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from iseldiff.model.ir import types
from iseldiff.model.ir.function import (
    Aggregate,
    Constant,
    Expression,
    Global,
    Instruction,
    Local,
    String,
    Symbol,
    Value,
    constant,
)
from iseldiff.model.ir.literals import FLOAT_LITERAL, read_float
from iseldiff.model.ir.names import unescaped
from iseldiff.model.ir.types import Type

T = TypeVar("T")

MAX_NESTING = 64
MAX_ELEMENTS = 4096  # a `zeroinitializer` or a `splat` of more is not spelled out

_TOKEN = re.compile(r'[%@!c]?"[^"]*"|[%@!#]?[-+\w.$]+|\S')
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_PLAIN_TYPES = {type_.text: type_ for type_ in (*types.FLOATS, types.PTR, types.VOID)}
_TYPE_START = re.compile(
    r"[ib]\d+|[<{\[]|%.*|float|double|ptr|void|half|bfloat|fp128|x86_fp80|ppc_fp128|x86_amx|x86_mmx|token|metadata"
    r"|target"
)
FLAG = re.compile(
    r"nuw|nsw|exact|disjoint|nneg|samesign|inbounds|nusw|inrange|volatile|weak|inalloca|swifterror"
    r"|fast|nnan|ninf|nsz|arcp|contract|afn|reassoc"
)
_WORD = re.compile(r"[a-z_]+")
_BARE_VALUES = ("poison", "undef", "null", "none", "zeroinitializer", "true", "false")
_CASTS = ("trunc", "zext", "sext", "ptrtoint", "inttoptr", "bitcast")
_EXPRESSIONS = ("getelementptr", "add", "sub", "mul", "xor", *_CASTS)
_OTHER_CONSTANTS = re.compile(
    r"splat|blockaddress|dso_local_equivalent|no_cfi|ptrauth|addrspacecast|ptrtoaddr|and|or|shl|[la]shr|[if]cmp|select"
    r"|(extract|insert)element|shufflevector|[us](div|rem|itofp)|fp(ext|trunc|to[us]i)"
)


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
    def __init__(
        self, text: str, named_types: Mapping[str, str], depth: int = 0, names: Mapping[str, str] | None = None
    ) -> None:
        self.text = text
        self.names = names or {}  # the new name of each local value and label that gets one
        self.named_types = named_types  # the line that defines each
        self.matches = list(_TOKEN.finditer(text))
        self.tokens = [*(match[0] for match in self.matches), ""]
        self.position = 0
        self.depth = depth

    def peek(self) -> str:
        return self.tokens[self.position]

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
        scalable = token == "<" and self.take("vscale") and self.take("x")
        if token in ("<", "[") and self.peek().isdigit():
            length = int(self.next())
            self.expect("x")
            [element] = self.items(self.type, _CLOSERS[token])
            return types.vector(length, element, scalable) if token == "<" else types.array(length, element)
        if token[0] in "ib" and token[1:].isdigit():
            return (types.integer if token[0] == "i" else types.byte_type)(int(token[1:]))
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

    def local_name(self) -> str:
        name = self.next()
        return self.names.get(name, name)

    def at_value(self) -> bool:
        """Whether a value comes next, and not an attribute."""
        token = self.peek()
        if not _WORD.fullmatch(token):
            return not token.startswith('"')
        return token in _BARE_VALUES or token in _EXPRESSIONS or bool(_OTHER_CONSTANTS.fullmatch(token))

    def value(self, type_: Type) -> Value:
        start, token = self.position, self.peek()
        if token.startswith("%"):
            return Local(type_, self.local_name())
        if token.startswith("@"):
            return Global(type_, self.next())
        is_splat = type_.scalable and token in ("splat", "zeroinitializer") and types.is_plain(type_.scalar)
        if (is_splat or types.is_plain(type_)) and (found := self._constant(type_)):
            return found
        self.position = start
        if token in _BARE_VALUES or not _WORD.fullmatch(token):
            self.skip_group()
            if FLOAT_LITERAL.fullmatch(token) and self.peek() == "(":
                self.skip_group()
        else:  # some words, then their operands
            while _WORD.fullmatch(self.peek()):
                if self.next() == "inrange":
                    self.skip_group()
            self.skip_group()
        return Symbol(type_, self.since(start))

    def _constant(self, type_: Type) -> Value | None:
        token = self.next()
        if token in ("zeroinitializer", "null", "false", "true", "splat"):
            if types.scalar_count(type_) > MAX_ELEMENTS:
                return None
            if token != "splat":
                return constant(type_, int(token == "true"))
            self.expect("(")
            return Aggregate(type_, tuple(self.items(self.typed_value, ")") * type_.lanes))
        if token in ("<", "[", "{"):
            elements = self.items(self.typed_value, _CLOSERS[self.next() if type_.packed else token])
            if type_.packed:
                self.expect(">")
            return Aggregate(type_, tuple(elements))
        if token.startswith('c"'):
            return String(type_, unescaped(token[1:]))
        if token in _EXPRESSIONS:
            return self._expression(token, type_)
        if type_.kind == "float" and FLOAT_LITERAL.fullmatch(token):
            payload = self.items(self.next, ")") if token.endswith("nan") and self.take("(") else ["0"]
            return Constant(type_, read_float(token, int(payload[0], 16), type_))
        return constant(type_, int(token)) if token.removeprefix("-").isdigit() else None

    def _expression(self, op: str, type_: Type) -> Value:
        flags, element = self.flags(), types.VOID
        self.expect("(")
        if op == "getelementptr":
            element = self.type()
            self.expect(",")

        def operand() -> Value:
            self.take("inrange")  # where LLVM 18 and before had it
            value = self.typed_value()
            if self.take("to"):
                self.type()
            return value

        operands = tuple(self.items(operand, ")"))
        return Expression(type_, Instruction(op, Local(type_, ""), operands, flags, element=element))

    def flags(self) -> tuple[str, ...]:
        found = []
        while FLAG.fullmatch(self.peek()):
            start = self.position
            if self.next() == "inrange":
                self.skip_group()
            found.append(self.since(start))
        return tuple(found)

    def attributes(self, until: Callable[[], bool]) -> tuple[str, ...]:
        found = []
        while not until():
            start, word = self.position, self.next()
            if word in ("personality", "prefix", "prologue"):
                self.typed_value()
            elif self.take("=") or self.peek() == "(" or word in ("align", "cc", "section", "partition", "gc"):
                self.skip_group()
            found.append(self.since(start))
        return tuple(found)
