"""Control experiments for a function that is called through a caller: do values of its types cross a call intact?

If they do not, the fault may lie in the caller, and the function would be blamed for it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from iseldiff.model.ir.attributes import has
from iseldiff.model.ir.function import Aggregate, Block, Constant, Function, Instruction, Local, Symbol, Value
from iseldiff.model.ir.types import I1, I32, I64, Type, integer, parts


def returning(function: Function, lanes: Sequence[int]) -> Function:
    """Has the function's signature, and returns these lanes."""
    remaining = iter(lanes)

    def value(type_: Type) -> Value:
        if type_.members:
            return Aggregate(type_, tuple(map(value, parts(type_))))
        lane = next(remaining)
        return Symbol(type_, f"inttoptr (i64 {lane} to ptr)") if type_.kind == "ptr" else Constant(type_, lane)

    operands = () if function.returns.kind == "void" else (value(function.returns),)
    return function._replace(blocks=(Block("control.start", (Instruction("ret", None, operands),)),))


def receiving(function: Function, lanes: Sequence[int]) -> Function:
    """Has the function's parameters, and returns whether they hold these lanes."""
    body: list[Instruction] = []
    numbers = count()

    def emit(op: str, type_: Type, *operands: Value, predicate: str = "", indices: tuple[int, ...] = ()) -> Local:
        result = Local(type_, f"%control.{next(numbers)}")
        body.append(Instruction(op, result, operands, predicate=predicate, indices=indices))
        return result

    def scalars(value: Local) -> Iterator[Local]:
        for index, part in enumerate(parts(value.type)):
            if value.type.lanes:
                yield from scalars(emit("extractelement", part, value, Constant(I32, index)))
            else:
                yield from scalars(emit("extractvalue", part, value, indices=(index,)))
        if value.type.kind == "ptr" and not value.type.lanes:
            yield emit("ptrtoint", I64, value)
        elif not value.type.members:
            yield value if value.type.kind == "int" else emit("bitcast", integer(value.type.bits), value)

    intact: Value = Constant(I1, 1)
    received = [(each, attributes) for value, attributes in function.parameters for each in scalars(value)]
    for (scalar, attributes), lane in zip(received, lanes):
        if has(attributes, "byval"):  # the callee gets the address of a copy
            continue
        intact = emit("and", I1, intact, emit("icmp", I1, scalar, Constant(scalar.type, lane), predicate="eq"))
    block = Block("control.start", (*body, Instruction("ret", None, (intact,))))
    return function._replace(returns=I1, return_attributes=(), blocks=(block,))
