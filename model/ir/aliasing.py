"""`noalias`, `!tbaa`, `!alias.scope` and `!invariant.load` promise that certain accesses share no written byte.

Inputs must keep those promises. A few more pairs are kept apart here than LLVM would assume to be, which only leaves
out more inputs.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from iseldiff.model.batch_memory import BatchAccess, BatchMemory
from iseldiff.model.ir.function import Function, Instruction, Local, Same, Symbol, Value

DECLARES_A_SCOPE = "llvm.experimental.noalias.scope.decl"
_KINDS = ("tbaa", "alias.scope", "noalias", "invariant.load")
_OPERAND = re.compile(r'!"[^"]*"|!\d+|(?<= )\d+(?=[,}])')
_DERIVING = ("getelementptr", "phi", "select", "bitcast", "freeze")


class _Claim(NamedTuple):
    """What one access promises. Scopes and parameters count only within one call of the function."""

    tag: str = ""
    scopes: frozenset[str] = frozenset()
    apart_from: frozenset[str] = frozenset()
    based_on: str = ""  # the `noalias` parameter that its pointer comes from
    not_based_on: frozenset[str] = frozenset()
    invariant: bool = False


class _Accessor(NamedTuple):
    """All that decides whether two accesses which overlap break a promise."""

    writes: bool
    claim: _Claim
    frame: int  # its identity, or 0 if that does not matter to the claim


# Its start and end, the number of its `_Accessor`, and how many scopes the input had declared by then.
_Touch = tuple[int, int, int, int]


class Aliasing:
    def __init__(self, function: Function) -> None:
        lines = (line.partition(" = ") for line in function.module.metadata)
        self.nodes = {name: _OPERAND.findall(body) for name, _, body in lines}
        self.has_promises = any(map(_makes_promises, function.definitions))
        self._claims: dict[tuple[int, bool], _Claim] = {}
        self._origins: dict[str, _Origins] = {}
        self._apart = cache(self._keeps_apart)

    def broken_rows(self, memory: BatchMemory, rows: Sequence[int]) -> list[int]:
        if not self.has_promises or not any(each.writes for each in memory.accesses):
            return []
        touches: dict[int, set[_Touch]] = {row: set() for row in rows}
        declared: dict[int, list[frozenset[str]]] = {row: [] for row in rows}
        numbers: dict[_Accessor, int] = {}
        for access in memory.accesses:
            (frame, instruction), size = access.site, access.size
            if not (own := [row for row in memory.where(access.guard) if row in touches]):
                continue
            claim = self._claim(frame.function, instruction, access)
            has_scopes = bool(claim.scopes or claim.apart_from)
            is_per_call = has_scopes or bool(claim.based_on or claim.not_based_on)
            number = numbers.setdefault(_Accessor(access.writes, claim, id(frame) * is_per_call), len(numbers))
            for row, start in zip(own, access.address.at_each(own)):
                if size:
                    touches[row].add((start, start + size, number, len(declared[row]) if has_scopes else 0))
                else:
                    declared[row].append(claim.scopes)
        accessors = list(numbers)

        def conflict(first: int, second: int, renewed: Sequence[frozenset[str]]) -> bool:
            a, b = accessors[first], accessors[second]
            same_call = a.frame == b.frame
            return (a.writes or b.writes) and self._apart(a.claim, b.claim, same_call, frozenset().union(*renewed))

        return [
            row
            for row in rows
            if any(conflict(a, b, declared[row][min(i, j) : max(i, j)]) for a, i, b, j in _overlaps(touches[row]))
        ]

    def _claim(self, function: Function, instruction: Instruction, access: BatchAccess) -> _Claim:
        if (key := (id(instruction), access.writes)) not in self._claims:
            tag, scopes, apart_from, invariant = map(dict(instruction.metadata).get, _KINDS)
            if instruction.kind == DECLARES_A_SCOPE and isinstance(named := instruction.arguments[0], Symbol):
                scopes = named.text
            if function.name not in self._origins:
                self._origins[function.name] = _Origins(function)
            self._claims[key] = _Claim(
                tag or "",
                frozenset(self.nodes.get(scopes or "", ())),
                frozenset(self.nodes.get(apart_from or "", ())),
                *self._origins[function.name].of(_pointer_of(instruction, access.writes)),
                bool(invariant) or self.nodes.get(tag or "", [])[3:] == ["1"],
            )
        return self._claims[key]

    def _keeps_apart(self, a: _Claim, b: _Claim, same_call: bool, renewed: frozenset[str]) -> bool:
        """A scope that was declared anew between the two accesses is no longer the same scope."""
        if a.invariant or b.invariant or not self._types_may_alias(a.tag, b.tag):
            return True
        return same_call and any(
            one.based_on in other.not_based_on or self._excluded(one.scopes, other.apart_from - renewed)
            for one, other in ((a, b), (b, a))
        )

    def _excluded(self, scopes: frozenset[str], apart_from: frozenset[str]) -> bool:
        """Whether, in some domain, the second access names all the scopes of the first."""
        domains = defaultdict(set)
        for scope in scopes:
            domains[self.nodes[scope][1]].add(scope)
        return any(own <= apart_from for own in domains.values())

    def _types_may_alias(self, first: str, second: str) -> bool:
        """They may if one's path through its struct, and on to the root, passes the place that the other names."""
        if not first or not second or first == second:
            return True
        paths = [list(self._path(tag)) for tag in (first, second)]
        return not all(paths) or paths[0][0] in paths[1] or paths[1][0] in paths[0]

    def _path(self, tag: str) -> Iterator[tuple[str, int]]:
        if len(operands := self.nodes.get(tag, [])) < 3:
            return
        node, offset = operands[0], int(operands[2])
        for _ in self.nodes:
            yield node, offset
            members = [*self.nodes.get(node, [])[1:], "0"]
            fields = list(takewhile(lambda field: int(field[1]) <= offset, zip(members[::2], members[1::2])))  # noqa: B023
            if not fields:
                return
            node, offset = fields[-1][0], offset - int(fields[-1][1])


def _makes_promises(function: Function) -> bool:
    return any("noalias" in each.attributes for each in function.parameters) or any(
        kind in _KINDS for each in function.instructions() for kind, _ in each.metadata
    )


def _pointer_of(instruction: Instruction, writes: bool) -> Value | None:
    if instruction.op == "call":
        return instruction.arguments[not writes] if instruction.kind.startswith("llvm.mem") else None
    return instruction.operands[instruction.op == "store"] if instruction.operands else None


def _overlaps(touches: set[_Touch]) -> set[tuple[int, int, int, int]]:
    """The last two members of both, for each pair that shares a byte."""
    found: set[tuple[int, int, int, int]] = set()
    active: list[_Touch] = []
    for touch in sorted(touches):
        if active := [each for each in active if each[1] > touch[0]]:
            found.update([each[2:] + touch[2:] for each in active])
        active.append(touch)
    return found


class _Origins:
    """Which `noalias` parameters a pointer is based on, as far as the function's text shows."""

    def __init__(self, function: Function) -> None:
        self.parameters = {each.value.name for each in function.parameters}
        self.restricted = frozenset(each.value.name for each in function.parameters if "noalias" in each.attributes)
        self.definitions = {each.result.name: each for each in function.instructions() if each.result}
        escaping = (
            value
            for each in (function.instructions() if self.restricted else ())
            if each.op not in (*_DERIVING, "load", "icmp") and not each.callee.startswith("@llvm.mem")
            for value in (each.operands[:1] if each.op == "store" else each.operands)
            if value.type.kind == "ptr"
        )
        self.escaped = {root for value in set(escaping) for root in self._roots(value)}

    def of(self, pointer: Value | None) -> tuple[str, frozenset[str]]:
        if pointer is None or not self.restricted:
            return "", frozenset()
        roots = self._roots(pointer)
        is_unknown = any(self.definitions[each].op != "alloca" for each in roots - self.parameters)
        own = next(iter(roots)) if len(roots) == 1 and roots <= self.restricted else ""
        return own, self.restricted - roots - (self.escaped if is_unknown else set())

    def _roots(self, pointer: Value) -> set[str]:
        roots, seen, unread = set(), set(), [pointer]
        while unread:
            if isinstance(value := unread.pop(), Local) and value.type.kind == "ptr" and value.name not in seen:
                seen.add(value.name)
                if (source := self.definitions.get(value.name)) and source.op in _DERIVING:
                    unread += source.operands
                else:
                    roots.add(value.name)
        return roots


def aliasing_of(function: Function) -> Aliasing:
    return _aliasing_of(Same(function))


@lru_cache(128)
def _aliasing_of(key: Same[Function]) -> Aliasing:
    return Aliasing(key.value)
