"""The same computation several times over, on neighbouring data, as unrolling and vectorizing leave it.

Back ends look for such code, to do it all at once in a wider register. Chance alone would hardly ever repeat itself.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from iseldiff.fuzz.generate.expressions import Expressions
from iseldiff.model.ir.function import Aggregate, Constant, Instruction, Local, Value, constant
from iseldiff.model.ir.operations import OPERATIONS, Syntax
from iseldiff.model.ir.types import I8, I64, PTR, Type, store_size

MOST_INSTRUCTIONS = 32  # of all the twins together


def twins(builder: Expressions, count: int, make: Callable[[], Value]) -> list[Value]:
    """What `make` builds, and copies of it. Code with branches is not copied, but built anew."""
    label, start = builder.label, len(builder.blocks[builder.label])
    first = make()
    if builder.label != label:
        return [first, *(make() for _ in range(count - 1))]
    copier = _Copier(builder, builder.blocks[label][start:])
    return [first, *(copier.copy(first, step) for step in range(1, count))]


def twin_values(builder: Expressions, count: int, type_: Type, size: int) -> list[Value]:
    size = min(size, MOST_INSTRUCTIONS // count - 1)
    if builder.choices.chance(25):
        return [builder.operand(type_, share, 20) for share in builder.choices.split(size, count)]
    return twins(builder, count, lambda: builder.value(type_, size))


class _Copier:
    def __init__(self, builder: Expressions, original: Sequence[Instruction]) -> None:
        self.builder, self.original = builder, original
        self.new_input_percent = builder.choices.pick((100, 100, 50))
        self.varies_constants = builder.choices.chance(30)

    def copy(self, value: Value, step: int) -> Value:
        """It takes the lanes and the bytes that lie `step` places further on, or else other inputs."""
        builder, copies = self.builder, dict[Value, Value]()

        def counterpart(old: Value) -> Value:
            if isinstance(old, Local) and old not in copies:
                is_new = old.type.kind in ("int", "float") and builder.choices.chance(self.new_input_percent)
                copies[old] = self._other_input(old) if is_new else old
            return copies[old] if isinstance(old, Local) else old

        for old in self.original:
            if further := _further_lanes(old, step):
                operands = [copies.get(each, each) for each in further]
            else:
                operands = list(map(counterpart, old.operands))
            align = old.align
            if old.op in ("load", "store"):
                distance = step * store_size(old.type if old.result else operands[0].type)
                address = [operands[-1], constant(I64, distance)]
                operands[-1] = builder.emit("getelementptr", PTR, address, element=I8)
                align = min(align, distance & -distance)
            elif self.varies_constants and OPERATIONS[old.op].syntax is Syntax.BINARY:
                operands[-1] = _next_constant(operands[-1], step)
            result = old.result and Local(old.type, builder.name("%v"))
            builder.blocks[builder.label].append(old._replace(result=result, operands=tuple(operands), align=align))
            if old.result and result:
                copies[old.result] = result
        return counterpart(value)

    def _other_input(self, old: Local) -> Value:
        builder = self.builder
        usual, builder.reuse_percent = builder.reuse_percent, 10
        new = builder.leaf(old.type)
        builder.reuse_percent = usual
        return new


def _further_lanes(old: Instruction, step: int) -> Sequence[Value]:
    """The operands with which it takes another part of the same vector, if it takes a part."""
    if old.op not in ("extractelement", "shufflevector") or old.operands[0].type.lanes <= old.type.lanes:
        return ()
    *sources, index = old.operands

    def moved(lane: Value) -> Value:
        if isinstance(lane, Aggregate):
            return lane._replace(elements=tuple(map(moved, lane.elements)))
        if not isinstance(lane, Constant):
            return lane
        return constant(lane.type, (lane.bits + step * (old.type.lanes or 1)) % sources[0].type.lanes)

    return *sources, moved(index)


def _next_constant(value: Value, step: int) -> Value:
    if isinstance(value, Aggregate):
        return value._replace(elements=tuple(_next_constant(each, step) for each in value.elements))
    if isinstance(value, Constant) and value.type.kind == "int":
        return constant(value.type, value.bits + step)
    return value
