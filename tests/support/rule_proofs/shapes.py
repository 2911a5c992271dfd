"""The shapes that a rule's pattern admits: each choice of kinds, types and conditions, with the constants left open."""

import inspect
import re
from functools import cache
from typing import NamedTuple

import z3

from iseldiff.model.ir.operations.integers import COMPARISONS
from iseldiff.model.selection.dag.kinds import KINDS, LOADS
from iseldiff.model.selection.dag.meanings import FLAG_CONDITIONS
from iseldiff.model.selection.dag.types import FLAGS, OTHER, TYPES
from iseldiff.model.selection.rules.syntax import RuleTerm

WIDTHS = (1, 8, 13, 16, 32, 64, 128)
SHIFTS = ("shl", "lshr", "ashr")

_EXTENSIONS, _NARROWINGS = ("zext", "sext", "anyext"), ("trunc",)
_COMPARISONS = ("setcc", "select_cc", "br_cc")
_READ_FLAGS = ("cmov", "set", "branch", "csinc", "csinv", "csneg")
_OF_LOW_BITS = ("sext_inreg", "assert_zext", "assert_sext")
_FLAG_CONDITIONS = [each for pair in FLAG_CONDITIONS for each in pair]
_ABOUT_OTHER_VALUES = re.compile(
    r"v(?!oid)|f(?!sh|reeze|lags)|.*(tofp|vector|element|store|float)|bitcast|copysign|m..num|sqrt|ucomi|splat|shuffle"
    r"|concat|pmuludq|low_lane_only|duplicate|count_bytes|wrapper"
)


class Impossible(Exception):
    """No DAG has this shape."""


class Shape(NamedTuple):
    op: str  # or "leaf" for any value
    type: object
    name: str = ""  # the same name is the same node; for a constant, the same number
    value: object = None
    operands: tuple = ()
    one_use: bool = False

    def walk(self):
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def invariants(self):
        """`Graph.replace` sees to it that no shift has a constant count of its width or more."""
        for each in self.walk():
            if each.op in SHIFTS and (count := each.operands[1]).op == "const" and count.value is None:
                yield z3.ULT(z3.BitVec(count.name, count.type.bits), each.type.bits)

    @property
    def width(self):
        """Of its widest value, apart from shift counts."""
        operands = zip(self.operands, KINDS[self.op].operands if self.operands else "")
        return max([self.type.bits, *(each.width for each, letter in operands if letter not in "cp")])


def is_integer_kind(op):
    return op in LOADS or (KINDS[op].meaning is not None and not _ABOUT_OTHER_VALUES.match(op))


def is_about_integers(rule):
    """Whether scalar integers can match it, without stores, calls or symbols."""
    return all(
        (not term.kinds or any(map(is_integer_kind, term.kinds)))
        and (not term.types or any(each.isdigit() or each == "int" for each in term.types.split("|")))
        for term in rule.pattern.walk()
    )


def kinds_named_by(rule):
    """In its text, or in the source of its helpers."""
    helpers = filter(inspect.isfunction, rule.reads.values())
    named = set(re.findall(r"'([\w.]+)'", rule.text)).union(*map(_words_in, helpers))
    return sorted(op for op in named & KINDS.keys() if is_integer_kind(op) and KINDS[op].type is not OTHER)


@cache
def _words_in(function, depth=3):
    words = set(re.findall(r'"([\w.]+)"', inspect.getsource(function)))
    for name in function.__code__.co_names if depth else ():
        used = function.__globals__.get(name)
        if inspect.isfunction(used) and "selection" in used.__module__ and "analysis" not in used.__module__:
            words |= _words_in(used, depth - 1)
        elif isinstance(used, dict | frozenset | tuple) and used is not KINDS:
            words |= {each for each in used if isinstance(each, str)}
    return words


class Choices:
    """Walks a tree of choices in random order, and never to the same leaf twice."""

    def __init__(self, random):
        self.random, self.spent, self.counts, self.taken = random, set(), {}, ()

    @property
    def exhausted(self):
        return () in self.spent

    def __call__(self, options):
        if not (options := list(options)):
            raise Impossible
        self.counts[self.taken] = len(options)
        at = self.random.choice([at for at in range(len(options)) if (*self.taken, at) not in self.spent])
        self.taken += (at,)
        return options[at]

    def finish(self):
        place, self.taken = self.taken, ()
        self.spent.add(place)
        while place and all((*place[:-1], at) in self.spent for at in range(self.counts[place[:-1]])):
            place = place[:-1]
            self.spent.add(place)


class Shaper:
    """`beneath` are the kinds that may stand where the pattern takes any node."""

    def __init__(self, choose, target, widths, beneath=()):
        self.choose, self.target, self.widths, self.beneath = choose, target, widths, beneath
        self.named, self.bound = {}, {}

    def shape(self, term, types=None, depth=0):
        """`types` are those that its place allows."""
        types = [TYPES[bits] for bits in self.widths] + [FLAGS, OTHER] * (not depth) if types is None else types
        if term.types and term.types != "int":
            types = [each for each in types if str(each.bits) in term.types.split("|")]
        name = term.name or (term.word if not term.kinds and term.word != "_" else "")
        if name in self.named:
            self.choose(each for each in types if each is self.named[name].type)
            return self.named[name]
        own = name or f"_{len(self.named)}"
        self.named[own] = None
        if term.is_constant:
            type_, is_open = self.choose(each for each in types if each.bits), term.word[0] == "#"
            if not is_open and int(term.word) >> type_.bits > 0:
                raise Impossible
            found = Shape("const", type_, term.word, None if is_open else int(term.word) % (1 << type_.bits))
        elif term.kinds:
            found = self._operation(term, types, own, depth)
        else:
            found = self._any_node(self.choose(types), own, depth)
        self.named[own] = found = found._replace(one_use=term.one_use)
        return found

    def _any_node(self, type_, name, depth):
        if self.beneath and type_ is not OTHER:
            twins = [
                each for each in self.named.values() if each and each.type is type_ and each.op in ("leaf", "const")
            ]
            way = self.choose(
                ["leaf", "leaf", *["const"] * bool(type_.bits), *["twin"] * bool(twins), *["node"] * 3 * (depth < 4)]
            )
            if way == "twin":
                return self.choose(twins)
            if way == "const":
                return Shape("const", type_, f"#{name}")
            if way == "node":
                kinds = [
                    op for op in self.beneath if (KINDS[op].type or type_) is type_ and (KINDS[op].type or type_.bits)
                ]
                if kinds:
                    return self._operation(RuleTerm("|".join(kinds), ()), [type_], name, depth + 1)
        return Shape("leaf", type_, name)

    def _operation(self, term, types, name, depth):
        op = self._bind(term.choice, filter(is_integer_kind, term.kinds))
        kind = KINDS[op]
        type_ = self.choose(each for each in types if (each is kind.type if kind.type else each.bits))
        if op == "setcc" and type_.bits not in (1, self.target.comparison_bits, 32):
            raise Impossible
        if op in ("const", "hoisted"):
            return Shape(op, type_, f"#{name}")
        if op == "bswap" and type_.bits % 16:
            raise Impossible
        children = term.children or [RuleTerm("_")] * len(kind.operands)
        if op in ("flags", "overflowed", "high_product") and not children[0].kinds:
            makers = {"flags": "add_flags|sub_flags|and_flags", "high_product": "umul_lohi|smul_lohi"}
            children = [
                RuleTerm(makers.get(op, "uaddo|saddo|usubo|ssubo|umulo|smulo"), (), name=children[0].word.strip("_"))
            ]
        allowed = {
            "=": [type_],
            "c": [TYPES[self.target.shift_count_bits]],
            "f": [FLAGS],
            "p": [TYPES[64]],
            "_": [OTHER],
        }
        allowed["a"] = [TYPES[bits] for bits in self._operand_widths(op, type_.bits)]
        operands = []
        for child, letter in zip(children, kind.operands):
            operands.append(self.shape(child, allowed[letter], depth + 1))
            allowed[letter] = [operands[-1].type]
        return Shape(op, type_, name, self._value(term, op, type_.bits), tuple(operands))

    def _operand_widths(self, op, bits):
        if op in ("select", "brcond"):
            return [each for each in self.widths if each in (1, self.target.comparison_bits)]
        if op in ("pair", "half"):
            return [64 if op == "pair" else 128] * (bits == (128 if op == "pair" else 64))
        if op in (*_EXTENSIONS, *_NARROWINGS):
            return [each for each in self.widths if each != bits and (each < bits) == (op in _EXTENSIONS)]
        return [32] if op == "widen" else [64] if op == "low_half" else self.widths

    def _value(self, term, op, bits):
        name, _, listed = term.value.rpartition("=")
        if op in _COMPARISONS or op in _READ_FLAGS:
            values = list(COMPARISONS) if op in _COMPARISONS else _FLAG_CONDITIONS
        elif op in _OF_LOW_BITS or op in LOADS - {"load"}:
            values = [
                each
                for each in sorted({*WIDTHS, *self.widths})
                if each < bits and (op in _OF_LOW_BITS or each % 8 == 0)
            ]
        else:
            known = {"load": [bits] * (bits % 8 == 0), "half": [0, 1], "lea_mul": [3, 5, 9], "extr": range(bits)}
            if op not in known and (
                term.value
                or op in ("ccmp", "ccmn", "settled", "ubfm", "sbfm", "bfm", "or_shifted", "cbz", "tbz", "offset")
            ):
                raise Impossible
            values = known.get(op, [None])
        if listed.isidentifier() and listed not in _FLAG_CONDITIONS:
            name, listed = listed, ""
        return self._bind(name, (each for each in values if not listed or str(each) in listed.split("|")))

    def _bind(self, name, options):
        """A name that is repeated stands for one choice."""
        choice = self.choose(each for each in options if self.bound.get(name, each) == each)
        if name:
            self.bound[name] = choice
        return choice
