"""Work back from the value that a branch needs to the parameters, loads and calls that decide it.

It is a guess, one instruction at a time. The interpreter then shows whether it was right.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from iseldiff.model.address_space import OUTSIDE_FUNCTIONS
from iseldiff.model.bits import Bits
from iseldiff.model.ir import floats
from iseldiff.model.ir.function import CALLS, Block, Constant, Instruction, Local, Value
from iseldiff.model.ir.operations.integers import COMPARISONS
from iseldiff.model.ir.types import allocation_size
from iseldiff.oracles.execution.scopes import Scope

MAX_DEPTH, MAX_VISITS = 24, 80
ANY_POINTER = 0xA11_0C8  # as a wish: one that leads to a new object
_MODEST = 1 << 12  # an index or a length that is larger has most likely caused undefined behaviour


class Wish(NamedTuple):
    value: Local  # a parameter, or the result of a load or a call
    scalar: int
    number: int
    source: Instruction | None = None  # that load or call
    address: int = 0  # where the bytes first came from, for a load


# From the result wanted, the other operand and the operand's own value so far: the operand.
_COMMUTATIVE: dict[str, Callable[[int, int, int], int]] = {
    "add": lambda wanted, other, _: wanted - other,
    "xor": lambda wanted, other, _: wanted ^ other,
    "mul": lambda wanted, other, _: -(-wanted // other) if other else 1,
    "and": lambda wanted, other, own: own & ~other | wanted,
    "or": lambda wanted, _, __: wanted,
    **dict.fromkeys(("umin", "umax", "smin", "smax"), lambda wanted, _, __: wanted),
}
_FIRST_OPERAND: dict[str, Callable[[int, int, int], int]] = {
    **_COMMUTATIVE,
    **dict.fromkeys(("sub", "usub.sat"), lambda wanted, other, _: wanted + other),
    "shl": lambda wanted, other, _: wanted >> other % 128,
    **dict.fromkeys(("lshr", "ashr"), lambda wanted, other, own: wanted << other % 128 | own % (1 << other % 128)),
    **dict.fromkeys(("udiv", "sdiv"), lambda wanted, other, _: wanted * other),
    **dict.fromkeys(("urem", "srem"), lambda wanted, _, __: wanted),
}
_SECOND_OPERAND = {**_COMMUTATIVE, "sub": lambda wanted, other, _: other - wanted}
_KEEP_THE_NUMBER = ("zext", "sext", "trunc", "freeze", "ptrtoint", "inttoptr", "abs")


class Inversion:
    def __init__(self, scope: Scope, random: Random, visits: list[int] | None = None) -> None:
        self.scope, self.random, self.number = scope, random, scope.number
        self.visits = visits or [0]  # shared with those that it starts in other scopes

    def _in(self, scope: Scope) -> Inversion:
        return self if scope is self.scope else Inversion(scope, self.random, self.visits)

    def toward(self, block: Block, label: str, depth: int = 0) -> Iterator[Wish]:
        """What would make the block go on to this successor."""
        last = block.instructions[-1]
        if last.op == "br" and last.operands:
            yield from self.wishes(last.operands[0], int(last.labels[0] == label), depth)
        elif last.op == "switch":
            cases = {
                each.bits: to for each, to in zip(last.operands[1:], last.labels[1:]) if isinstance(each, Constant)
            }
            numbers = [number for number, to in cases.items() if to == label] or [max(cases, default=0) + 1]
            yield from self.wishes(last.operands[0], self.random.choice(numbers), depth)

    def repairing(self, culprit: Instruction) -> Iterator[Wish]:
        """What might make an access or a call defined: a valid pointer, and modest indices and lengths."""
        if culprit.op in CALLS and self.number(culprit.operands[0]) not in OUTSIDE_FUNCTIONS:
            yield from self.wishes(culprit.operands[0], OUTSIDE_FUNCTIONS[0])
        is_call = culprit.op in CALLS
        unread = list(culprit.arguments if is_call else culprit.operands[culprit.op == "store" :])
        for value in unread:  # which grows meanwhile
            if not isinstance(value, Local) or (number := self.number(value)) is None:
                continue
            if (source := self.scope.definitions.get(value.name)) and source.op == "getelementptr":
                unread += source.operands
            elif value.type.kind == "ptr" and not self.scope.is_an_address(number):
                yield from self.wishes(value, ANY_POINTER)
            elif value.type.kind == "int" and number > _MODEST:
                yield from self.wishes(value, self.random.randrange(1, 9))

    def wishes(self, value: Value, wanted: int, depth: int = 0, scalar: int = 0) -> Iterator[Wish]:
        self.visits[0] += 1
        if not isinstance(value, Local) or value.type.lanes or depth > MAX_DEPTH or self.visits[0] > MAX_VISITS:
            return
        if value.type.bits and self.number(value) == (wanted := wanted % (1 << value.type.bits)):
            return
        source = self.scope.definitions.get(value.name)
        if not source or source.op in ("load", "atomicrmw", *CALLS):
            if source and (index := self.scope.index_of(source, wanted, self.random)):
                yield from self.wishes(*index, depth + 1)
            elif isinstance(origin := self.scope.origin_of(value, self.random), int):
                yield Wish(value, scalar, wanted, source, origin)
            else:
                yield from self._in(origin[0]).wishes(origin[1], wanted, depth + 1, scalar)
        elif source.op == "extractvalue":
            yield from self.wishes(source.operands[0], wanted, depth + 1, source.indices[0])
        elif source.op == "insertvalue":
            is_own = source.indices[0] == scalar
            yield from self.wishes(source.operands[is_own], wanted, depth + 1, 0 if is_own else scalar)
        elif source.op == "phi":
            yield from self._through(source, wanted, depth + 1, scalar)
        else:
            for operand, number in self._operands(source, wanted):
                yield from self.wishes(operand, number, depth + 1)

    def _through(self, phi: Instruction, wanted: int, depth: int, scalar: int) -> Iterator[Wish]:
        """Change the value that came, or else come by an edge that brings another."""
        assert phi.result
        now, arms = self.number(phi.result), list(zip(phi.operands, phi.labels))
        taken = [each for each, _ in arms if isinstance(each, Local) and now in (None, self.number(each))]
        others = [
            arm for arm in arms if self.number(arm[0]) == wanted or (isinstance(arm[0], Local) and arm[0] not in taken)
        ]
        if taken and (not others or self.random.random() < 0.6):
            yield from self.wishes(self.random.choice(taken), wanted, depth, scalar)
        elif others and (edge := self.scope.edge_toward(self.random.choice(others)[1], phi, self.random)):
            yield from self.toward(*edge, depth)

    def _operands(self, source: Instruction, wanted: int) -> list[tuple[Value, int]]:
        op, operands, random = source.op, source.operands, self.random
        if op in _KEEP_THE_NUMBER:
            return [(operands[0], wanted)]
        if op == "bswap":
            return [(operands[0], int.from_bytes(wanted.to_bytes(source.type.bits // 8, "little"), "big"))]
        if op == "select":
            arm = random.choice(
                [at for at in (1, 2) if not isinstance(operands[at], Constant) or self.number(operands[at]) == wanted]
                or (1, 2)
            )
            return [(operands[0], int(arm == 1)), (operands[arm], wanted)]
        if op == "getelementptr" and len(operands) == 2:
            return self._address(source, wanted)
        if len(operands) != 2 or not (sides := [at for at in (0, 1) if isinstance(operands[at], Local)]):
            return []
        if op in ("and", "or") and (op == "and") == (source.type.bits == wanted == 1):
            return [(each, wanted) for each in operands]  # each takes those of the bits that it can hold
        side = random.choice(sides)
        own, other = self.number(operands[side]) or 0, self.number(operands[1 - side])
        if other is None and operands[0].type.kind == "ptr":
            return []
        other = random.choice((0, 1, 2, 4)) if other is None else other
        if op in ("icmp", "fcmp"):
            return [(operands[side], number) for number in self._compared(source, side, other, wanted)]
        inverse = (_SECOND_OPERAND if side else _FIRST_OPERAND).get(op)
        return [(operands[side], inverse(wanted, other, own))] if inverse else []

    def _address(self, source: Instruction, wanted: int) -> list[tuple[Value, int]]:
        (base, index), step = source.operands, max(allocation_size(source.element), 1)
        if (start := self.number(base)) is not None and isinstance(index, Local) and 0 <= wanted - start < 1 << 16:
            return [(index, (wanted - start) // step)]
        offset = index.signed if isinstance(index, Constant) else self.number(index)
        return [] if offset is None or wanted < 1 << 32 else [(base, wanted - offset * step)]

    def _compared(self, source: Instruction, side: int, other: int, wanted: int) -> list[int]:
        """A number for one side, near the other or small. A float is a blind guess."""
        type_ = source.operands[0].type
        width, choose = type_.bits, self.random.choice
        if type_.kind == "float":
            near = floats.decode(other, type_)
            return [floats.encode(near + step, type_) if (step := choose((-1, 0, 1))) else other]
        far = self.random.randrange(2, 40)
        steps = (0, 8 * far, -8 * far, 24, -24) if type_.kind == "ptr" else (0, 1, -1, far, -far)
        numbers = [(other + step) % (1 << width) for step in steps] + (
            [0, 1, far % (1 << width)] if type_.kind == "int" else []
        )
        operands = [Bits(width, numbers), Bits(width, other)]
        holds = COMPARISONS[source.predicate](*(operands[::-1] if side else operands))
        fitting = [number for at, number in enumerate(numbers) if holds.at(at) == wanted]
        if type_.kind == "ptr" and not other:
            return [ANY_POINTER if number else 0 for number in fitting[:1]]
        modest = [number for number in fitting if number < _MODEST]
        return [choose(modest or fitting)] if fitting else []
