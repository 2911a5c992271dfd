"""The rule language, and its parser.

    [DAGCombiner::visitMUL] Why the rules below hold.       every rule stands under such a heading
    # A remark.
    name: PATTERN [if CONDITION] => RESULT                  an indented line goes on with the one above

In a pattern
    x   _                   any node; the same node wherever a name is repeated
    #c   -1                 any integer constant, with c its unsigned value; that very constant
    (add x y)   (add)       a node of one of the `KINDS`; commutative ones are tried both ways round
    (op=and|or x y)         either kind, with op its name
    (setcc[cc] x y)         cc is the node's value; [eq|ne], [cc=eq|ne] and [8] restrict it
    x:32  (load:f32|f64 p)  of that type; `int`, `float` and `vector` stand for all such types
    x!    (add! x y)        with only one use
    sum=(add x y)           a name for the node itself

A condition is Python. It sees those names, `n` (the root), `n_0` to `n_3` (its operands as they stand), `vt` and `w`
(its type and width), `g` (the graph), `target`, `early` (the types are not legal yet), `late` (the operations are
legal), the vocabulary, and the helpers of its own table.

In a result
    (add x {c + 1})         a new node, of the type that its place demands unless it says otherwise; braces hold Python
    (ADD{w}ri x 5)          a machine instruction; $wzr is a register, %sub_32 an index, and *{...} several operands
    {helper(x)}             None leaves the node to the next rule; True ends its turn, as when the graph has changed

For each kind of node, the first rule that changes something wins.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

_HEADING = re.compile(r"\[([A-Za-z][^\]]*)\] +\S")
_NAME = re.compile(r"([a-z][a-z0-9-]*): +")
_HEAD = re.compile(
    r" *(?:(?P<name>\w+)=)?(?P<open>\((?:(?P<choice>\w+)=)?)?(?P<word>(?:[^\s:!\[\](){}]|\{[^}]*\})+)"
    r"(?:\[(?P<value>(?:[^\[\]]|\[[^\]]*\])*)\])?(?::(?P<types>[\w|]+|\{[^}]*\}))?(?P<one_use>!)?(?=[\s)]|$)"
)
_CLOSE = re.compile(r" *\)")


class Mistake(Exception):
    """In the text of a rule. Whoever knows where the rule stands turns it into a `RuleError`."""


class RuleTerm(NamedTuple):
    word: str  # kinds, an opcode, a name, a number or Python
    children: tuple[RuleTerm, ...] | None = None  # None for an atom
    name: str = ""  # for the node
    choice: str = ""  # for its kind
    value: str = ""
    types: str = ""
    one_use: bool = False

    @property
    def is_constant(self) -> bool:
        return self.children is None and self.word[0] in "-#0123456789"

    @property
    def kinds(self) -> list[str]:
        """A node must be one of these to match the term. There are none if any node will do."""
        return self.word.split("|") if self.children is not None else ["const"] if self.is_constant else []

    def walk(self) -> Iterator[RuleTerm]:
        yield self
        for child in self.children or ():
            yield from child.walk()


class RuleText(NamedTuple):
    """The lines of one rule, joined."""

    line: int  # within its table
    text: str
    mirrors: str  # what its heading names


def entries(table: str) -> Iterator[RuleText]:
    mirrors = ""
    for match in re.finditer(r"^(?=.*\S).*(?:\n +\S.*)*", table, re.MULTILINE):
        if heading := _HEADING.match(match[0]):
            mirrors = heading[1]
        elif match[0][0] != "#":
            yield RuleText(table.count("\n", 0, match.start()), " ".join(match[0].split()), mirrors)


def parse_head(text: str) -> tuple[str, list[str]]:
    """The name of a rule, and the kinds at the root of its pattern."""
    if not (name := _NAME.match(text)):
        raise Mistake("a rule begins with a name in lower case, a colon and a space")
    if not (root := _HEAD.match(text, name.end())) or not root["open"]:
        raise Mistake("a pattern begins with a kind of node")
    return name[1], root["word"].split("|")


def split_rule(text: str) -> tuple[str, str, str]:
    """The pattern, the condition and the result."""
    left, arrow, right = text.partition(": ")[2].partition(" => ")
    if not arrow:
        raise Mistake("there is no `=>`")
    pattern, _, condition = left.partition(" if ")
    return pattern, condition, right


def parse_term(text: str) -> RuleTerm:
    term, end = _term(text, 0)
    if end < len(text):
        raise Mistake(f"`{text[end:].strip()}` is left over")
    return term


def _term(text: str, start: int) -> tuple[RuleTerm, int]:
    if not (head := _HEAD.match(text, start)):
        raise Mistake(f"cannot read `{text[start:].strip()}`" if text[start:].strip() else "a `)` is missing")
    name, opened, choice, word, value, types, one_use = head.groups("")
    children, end = [], head.end()
    if opened:
        while not (close := _CLOSE.match(text, end)):
            child, end = _term(text, end)
            children.append(child)
        end = close.end()
    return RuleTerm(word, tuple(children) if opened else None, name, choice, value, types, bool(one_use)), end
