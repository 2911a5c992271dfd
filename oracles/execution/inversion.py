"""Work back from the value that a branch needs to the parameters, loads and calls that decide it.

It is a guess, one instruction at a time. The interpreter then shows whether it was right.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from random import Random

from iseldiff.model.bits import Bits
from iseldiff.model.ir import floats
from iseldiff.model.ir.function import CALLS, Block, Constant, Instruction, Local, Value
from iseldiff.model.ir.operations.integers import COMPARISONS
from iseldiff.model.ir.types import allocation_size

MAX_DEPTH = 12

Wish = tuple[Local, int, int]  # a parameter, a load or a call; which scalar of it; and the number that it should be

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
    def __init__(
        self,
        definitions: Mapping[str, Instruction],
        random: Random,
        known: Callable[[Local], int | None] = lambda _: None,
    ) -> None:
        """`known` gives the values that one input has led to, if there is such an input."""
        self.definitions, self.random, self.known = definitions, random, known

    def toward(self, block: Block, label: str) -> list[Wish]:
        """What would make the block go on to this successor."""
        last = block.instructions[-1]
        if last.op not in ("br", "switch") or not last.operands:
            return []
        if last.op == "br":
            return list(self.wishes(last.operands[0], int(last.labels[0] == label)))
        cases = {each.bits: to for each, to in zip(last.operands[1:], last.labels[1:]) if isinstance(each, Constant)}
        numbers = [number for number, to in cases.items() if to == label] or [max(cases, default=0) + 1]
        return list(self.wishes(last.operands[0], self.random.choice(numbers)))

    def number(self, value: Value) -> int | None:
        return value.bits if isinstance(value, Constant) else self.known(value) if isinstance(value, Local) else None

    def wishes(self, value: Value, wanted: int, depth: int = 0) -> Iterator[Wish]:
        if not isinstance(value, Local) or depth > MAX_DEPTH or value.type.lanes or not value.type.bits:
            return
        wanted %= 1 << value.type.bits
        if self.known(value) == wanted:
            return
        if not (source := self.definitions.get(value.name)) or source.op in ("load", "atomicrmw", *CALLS):
            yield value, 0, wanted
        elif source.op == "extractvalue" and isinstance(whole := source.operands[0], Local):
            yield whole, source.indices[0], wanted
        else:
            for operand, number in self._operands(source, wanted):
                yield from self.wishes(operand, number, depth + 1)

    def _operands(self, source: Instruction, wanted: int) -> list[tuple[Value, int]]:
        op, operands, random = source.op, source.operands, self.random
        if op in _KEEP_THE_NUMBER:
            return [(operands[0], wanted)]
        if op == "phi":
            now = source.result and self.known(source.result)
            taken = [each for each in operands if now is None or self.number(each) == now]
            return [(random.choice([each for each in taken if isinstance(each, Local)] or operands), wanted)]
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
        if source.type.bits == 1 and (op, wanted) in (("and", 1), ("or", 0)):
            return [(each, wanted) for each in operands]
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
            near = floats.decode(other, width) if width in (32, 64) else 0
            return [floats.encode(near + choose((-1, 0, 1)), width)] if width in (32, 64) else []
        far = self.random.randrange(2, 40)
        steps = (0, 8 * far, -8 * far, 24, -24) if type_.kind == "ptr" else (0, 1, -1, far, -far)
        numbers = [(other + step) % (1 << width) for step in steps] + [0, 1, far % (1 << width)] * (type_.kind == "int")
        operands = [Bits(width, numbers), Bits(width, other)]
        holds = COMPARISONS[source.predicate](*(operands[::-1] if side else operands))
        fitting = [number for at, number in enumerate(numbers) if holds.at(at) == wanted]
        modest = [number for number in fitting if number < 1 << 12]
        return [choose(modest or fitting)] if fitting else []
