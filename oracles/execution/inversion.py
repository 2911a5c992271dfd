"""Work back from the value that a branch or a condition needs to the parameters, loads and calls that decide it.

It is a guess, one instruction at a time. The interpreter then shows whether it was right.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from iseldiff.model.address_space import OUTSIDE_FUNCTIONS
from iseldiff.model.bits import Bits
from iseldiff.model.ir import floats
from iseldiff.model.ir.function import CALLS, Block, Constant, Instruction, Local, Value
from iseldiff.model.ir.operations.integers import COMPARISONS
from iseldiff.model.ir.types import Type, allocation_size
from iseldiff.oracles.execution.scopes import ValueScope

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
    **dict.fromkeys(("add", "uadd.sat", "sadd.sat"), lambda wanted, other, _: wanted - other),
    "xor": lambda wanted, other, _: wanted ^ other,
    "mul": lambda wanted, other, _: -(-wanted // other) if other else 1,
    "and": lambda wanted, other, own: own & ~other | wanted,
    "or": lambda wanted, _, __: wanted,
    **dict.fromkeys(("umin", "umax", "smin", "smax"), lambda wanted, _, __: wanted),
}
_FIRST_OPERAND: dict[str, Callable[[int, int, int], int]] = {
    **_COMMUTATIVE,
    **dict.fromkeys(("sub", "usub.sat", "ssub.sat"), lambda wanted, other, _: wanted + other),
    "shl": lambda wanted, other, _: wanted >> other % 128,
    **dict.fromkeys(("lshr", "ashr"), lambda wanted, other, own: wanted << other % 128 | own % (1 << other % 128)),
    **dict.fromkeys(("udiv", "sdiv"), lambda wanted, other, _: wanted * other),
    **dict.fromkeys(("urem", "srem"), lambda wanted, _, __: wanted),
}
_SECOND_OPERAND = {**_COMMUTATIVE, "sub": lambda wanted, other, _: other - wanted}
_KEEP_THE_NUMBER = ("zext", "sext", "freeze", "ptrtoint", "inttoptr", "abs", "fabs", "canonicalize")
_MOVE_LANES = ("extractelement", "insertelement", "shufflevector")


def _from_float(wanted: int, result: Type, _: Type) -> int:
    value = floats.decode(wanted, result)
    return int(value) if floats.format_of(result).is_finite(wanted) else 0


# From the result wanted, its type and that of the operand: the operand.
_UNARY: dict[str, Callable[[int, Type, Type], int]] = {
    "bswap": lambda wanted, own, _: int.from_bytes(wanted.to_bytes(own.bits // 8, "little"), "big"),
    "bitreverse": lambda wanted, own, _: Bits(own.bits, wanted).reverse().at(0),
    "ctpop": lambda wanted, own, _: (1 << min(wanted, own.bits)) - 1,
    "ctlz": lambda wanted, own, _: (1 << own.bits - min(wanted, own.bits)) - 1,
    "cttz": lambda wanted, own, _: 1 << min(wanted, own.bits),
    "fneg": lambda wanted, own, _: wanted ^ 1 << own.bits - 1,
    **dict.fromkeys(("fpext", "fptrunc"), floats.convert),
    **dict.fromkeys(("sitofp", "uitofp"), _from_float),
    **dict.fromkeys(("fptoui", "fptoui.sat"), lambda wanted, _, source: floats.encode(wanted, source)),
    **dict.fromkeys(
        ("fptosi", "fptosi.sat"), lambda wanted, own, source: floats.encode(Constant(own, wanted).signed, source)
    ),
}
_FLOAT_INVERSES = {"fadd": operator.sub, "fsub": operator.add, "fmul": operator.truediv, "fdiv": operator.mul}


def _float_operand(op: str, side: int, wanted: int, other: int, type_: Type) -> int:
    result, known = floats.decode(wanted, type_), floats.decode(other, type_)
    if result != result:
        return wanted
    if side and op in ("fsub", "fdiv"):
        op, result, known = {"fsub": "fadd", "fdiv": "fmul"}[op], known, result
    return floats.encode(_FLOAT_INVERSES[op](result, known), type_) if known or op != "fmul" else wanted


def _cannot_give(source: Instruction, wanted: int, number: Callable[[Value], int | None]) -> bool:
    """Whether its kind and its constants rule the number out. Most ways that chance misses are so."""
    first, last, width = source.operands[0], source.operands[-1], source.type.bits
    if source.op in ("zext", "sext"):
        narrow = Bits(width, wanted).trunc(first.type.bits)
        return (narrow.zext if source.op == "zext" else narrow.sext)(width).at(0) != wanted
    if source.op == "select":
        return all(not isinstance(each, Local) and number(each) != wanted for each in source.operands[1:])
    if source.op in ("ctpop", "ctlz", "cttz"):
        return wanted > width
    if isinstance(last, Local) or (constant := number(last)) is None:
        return first == last and source.op in ("sub", "xor", "icmp")
    match source.op:
        case "and" | "or":
            return (wanted & constant if source.op == "and" else wanted | constant) != wanted
        case "shl" | "mul":
            return (
                wanted % (1 << min(constant, width) if source.op == "shl" else constant & -constant or 1 << width) != 0
            )
        case "lshr" | "udiv":
            return (wanted << min(constant, width) if source.op == "lshr" else wanted * constant) >> width != 0
    return source.op == "urem" and wanted >= constant


class Inversion:
    def __init__(self, scope: ValueScope, random: Random, visits: list[int] | None = None) -> None:
        self.scope, self.random, self.number = scope, random, scope.number
        self.visits = visits or [0]  # shared with those that it starts in other scopes

    def _in(self, scope: ValueScope) -> Inversion:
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
        if not isinstance(value, Local) or depth > MAX_DEPTH or self.visits[0] > MAX_VISITS:
            return
        if value.type.lanes:
            if self.scope.lane is None:
                return
            scalar = self.scope.lane % value.type.lanes
        if value.type.bits and self.number(value) == (wanted := wanted % (1 << value.type.bits)):
            return
        source = self.scope.definitions.get(value.name)
        if not source or source.op in ("load", "atomicrmw", *CALLS):
            if source and (index := self.scope.index_of(source, wanted, self.random)):
                yield from self.wishes(*index, depth + 1)
            elif isinstance(origin := self.scope.origin_of(value, self.random), int):
                yield Wish(value, scalar, wanted, source, origin)
            elif origin[1].type.lanes == value.type.lanes:
                yield from self._in(origin[0].at_lane(scalar)).wishes(origin[1], wanted, depth + 1, scalar)
        elif source.op in _MOVE_LANES:
            for operand, lane in self._lane_behind(source, scalar):
                yield from self._in(self.scope.at_lane(lane)).wishes(operand, wanted, depth + 1)
        elif source.op == "extractvalue":
            yield from self.wishes(source.operands[0], wanted, depth + 1, source.indices[0])
        elif source.op == "insertvalue":
            is_own = source.indices[0] == scalar
            yield from self.wishes(source.operands[is_own], wanted, depth + 1, 0 if is_own else scalar)
        elif source.op.endswith(".with.overflow"):
            for operand, number in [] if scalar else self._operands(source._replace(op=source.op[1:4]), wanted):
                yield from self.wishes(operand, number, depth + 1)
        elif source.op == "phi":
            yield from self._through(source, wanted, depth + 1, scalar)
        else:
            for operand, number in self._operands(source, wanted):
                yield from self.wishes(operand, number, depth + 1)

    def _lane_behind(self, source: Instruction, lane: int) -> list[tuple[Value, int]]:
        first, last = source.operands[0], source.operands[-1]
        if (index := self.number(last)) is None:
            return []
        if source.op == "shufflevector":
            return [(source.operands[index // first.type.lanes % 2], index % first.type.lanes)]
        if source.op == "extractelement":
            return [(first, index)]
        return [(source.operands[1], 0) if index == lane else (first, lane)]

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
        if self.scope.lane is not None and operands and _cannot_give(source, wanted, self.number):
            return []
        if op == "trunc":  # the rest may serve another condition
            return [(operands[0], (self.number(operands[0]) or 0) >> source.type.bits << source.type.bits | wanted)]
        if op in _KEEP_THE_NUMBER:
            return [(operands[0], wanted)]
        if op == "bitcast":
            return [(operands[0], wanted)] if operands[0].type.lanes == source.type.lanes else []
        if op in _UNARY:
            return [(operands[0], _UNARY[op](wanted, source.type.scalar, operands[0].type.scalar))]
        if op in ("fshl", "fshr") and (count := self.number(operands[2])) is not None:
            width = source.type.bits
            count = (count if op == "fshl" else -count) % width
            return [(each, wanted >> count | wanted << width - count) for each in dict.fromkeys(operands[:2])]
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
        if op == "mul" and other and wanted % other:  # modulo the width, an odd factor has an inverse
            zeros = (other & -other).bit_length() - 1
            return [(operands[side], (wanted >> zeros) * pow(other >> zeros, -1, 1 << operands[0].type.bits))]
        if op in _FLOAT_INVERSES:
            return [(operands[side], _float_operand(op, side, wanted, other, source.type.scalar))]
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
        type_ = source.operands[0].type.scalar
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
