"""Plainer types: another width or fewer lanes, throughout a function."""

from __future__ import annotations

import contextlib
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import product

from iseldiff.fuzz.reduce.unusual import ORDINARY_WIDTHS, is_ordinary_type
from iseldiff.model.ir import floats
from iseldiff.model.ir.edits import substitute
from iseldiff.model.ir.function import CALLS, Aggregate, Constant, Function, Instruction, Local, Symbol, Value, constant
from iseldiff.model.ir.operations import OPERATIONS, Shape
from iseldiff.model.ir.operations.float_rules import flags_of
from iseldiff.model.ir.types import (
    DOUBLE,
    FLOAT,
    I8,
    I16,
    I32,
    I64,
    I128,
    Type,
    alignment,
    array,
    integer,
    struct,
    vector,
)

Change = Callable[[Type], Type]


def retyped(program: Function) -> Iterator[Function]:
    instructions = [each for function in program.definitions for each in function.instructions()]
    if any(each.op == "verbatim" for each in instructions):
        return
    types = dict.fromkeys(operand.type for each in instructions for operand in each.operands)
    changes: list[Change] = []
    if not all(
        is_ordinary_type(each.type) for instruction in instructions for each in (instruction, *instruction.operands)
    ):
        changes += [_rounded(*upward) for upward in product((True, False), repeat=2)]
    for lanes in dict.fromkeys(each.lanes for each in types if each.lanes):
        changes += [_with_lanes(lanes, fewer) for fewer in dict.fromkeys((0, 2, 4, lanes // 2, 8)) if fewer != lanes]
    if any(each.lanes > 3 for each in types):
        changes.append(lambda each: vector(max(each.lanes // 2, 1), each.scalar) if each.lanes else each)
    for scalar in dict.fromkeys(each.scalar for each in types if each.kind in ("int", "float") and each.bits > 1):
        plainer = (FLOAT, DOUBLE, I32, I64) if scalar.kind == "float" else (I32, I64, I8, I16, I128)
        changes += [_with_scalar(scalar, other) for other in plainer if other != scalar]
    for change in changes:
        if changed := with_types_changed(program, change):
            yield changed


def with_types_changed(program: Function, change: Change) -> Function | None:
    """None if some instruction does not take the new types."""
    with contextlib.suppress(_IllTyped):
        return program.throughout(lambda each: _Retyping(change).function(each))
    return None


def _rounded(widths_up: bool, lanes_up: bool) -> Change:
    """All at once to the neighbouring types that front ends emit."""

    def change(type_: Type) -> Type:
        scalar, lanes = type_.scalar, type_.lanes
        if not is_ordinary_type(scalar) and scalar.kind == "int":
            above = bisect(ORDINARY_WIDTHS, scalar.bits)
            scalar = integer(ORDINARY_WIDTHS[min(above, len(ORDINARY_WIDTHS) - 1) if widths_up else max(above - 1, 1)])
        if lanes.bit_count() > 1:
            lanes = 1 << lanes.bit_length() - (not lanes_up)
        return vector(lanes, scalar, type_.scalable) if lanes else scalar

    return change


def _with_lanes(old: int, new: int) -> Change:
    return lambda type_: type_ if type_.lanes != old else vector(new, type_.scalar) if new else type_.scalar


def _with_scalar(old: Type, new: Type) -> Change:
    return lambda type_: type_.of(new) if type_.scalar == old else type_


def converted(value: Constant, scalar: Type) -> Constant:
    if scalar == value.type:
        return value
    if scalar.kind == "float":
        return Constant(scalar, floats.convert(value.bits, value.type, scalar))
    # The extremes, and amounts next to the width, keep their place in the new range.
    old, new = value.type.bits, scalar.bits
    landmarks = {1 << old - 1: 1 << new - 1, (1 << old - 1) - 1: (1 << new - 1) - 1, old - 1: new - 1}
    return Constant(scalar, (landmarks.get(value.bits, value.signed) if value.bits > 1 else value.bits) % (1 << new))


class _IllTyped(Exception):
    pass


class _Retyping:
    def __init__(self, change: Change) -> None:
        self.change = change
        self.needless: dict[str, Value] = {}  # results that have become the same as an operand

    def type(self, type_: Type) -> Type:
        if type_.kind == "struct" and type_.text.startswith("{"):
            return struct(*map(self.type, type_.members))
        if type_.kind == "array" and type_.text.startswith("["):
            return array(type_.length, self.type(type_.members[0]))
        return self.change(type_)

    def local(self, value: Local) -> Local:
        return value._replace(type=self.type(value.type))

    def value(self, value: Value) -> Value:
        type_ = self.type(value.type)
        if type_ == value.type or isinstance(value, Local):
            return value._replace(type=type_)
        if isinstance(value, Symbol) and value.text in ("poison", "undef"):
            return value._replace(type=type_)
        if isinstance(value, Aggregate):
            elements = tuple(map(self.value, value.elements))
            elements = (elements * type_.lanes)[: type_.lanes] or elements
            return Aggregate(type_, elements) if type_.members else elements[0]
        if not isinstance(value, Constant):
            raise _IllTyped
        return converted(value, type_)

    def function(self, function: Function) -> Function:
        changed = function.rewrite(lambda each: (self.instruction(each),))
        parameters = tuple(
            each
            if self.type(each.value.type) == each.value.type
            else each._replace(value=self.local(each.value), attributes=())
            for each in function.parameters
        )
        returns = self.type(function.returns)
        attributes = function.return_attributes if returns == function.returns else ()
        changed = changed._replace(parameters=parameters, returns=returns, return_attributes=attributes)
        return substitute(changed, self.needless)

    def instruction(self, old: Instruction) -> Instruction:
        new = old._replace(result=old.result and self.local(old.result), operands=tuple(map(self.value, old.operands)))
        operation = OPERATIONS[old.op]
        if not new.operands and operation.signature and not operation.signature.admits(new):
            raise _IllTyped
        if new == old or not new.operands:
            return new
        if old.op == "va_arg" or old.site.fixed is not None or old.callee.startswith("@llvm."):
            raise _IllTyped  # these take only some types
        if old.op in CALLS and isinstance(old.operands[0], Symbol):
            raise _IllTyped  # and so do the constraints of inline assembly
        if old.op in CALLS:
            kept = (
                own * (was.type == now.type) for own, was, now in zip(old.site.arguments, old.arguments, new.arguments)
            )
            site = old.site._replace(arguments=tuple(kept))
            return new._replace(site=site, attributes=old.attributes * (old.type == new.type), metadata=())
        source, result = new.operands[0].type, new.type
        if source != old.operands[0].type or result != old.type:
            new = new._replace(
                metadata=(), attributes=(), align=min(new.align, alignment(result if new.result else source))
            )
        if old.op == "shufflevector" and source.lanes and result.lanes:
            return new._replace(operands=(*new.operands[:2], _mask(old, source.lanes, result.lanes)))
        scalar_now = old.op in ("extractelement", "insertelement", "shufflevector") or operation.shape is Shape.REDUCE
        if (scalar_now and not source.lanes) or (operation.shape in (Shape.WIDEN, Shape.NARROW) and source == result):
            return self._bypass(new, new.operands[old.op == "insertelement"])
        if old.op == "bitcast" and source == result:
            return self._bypass(new, new.operands[0])
        if not _well_typed(old, new):
            raise _IllTyped
        return new

    def _bypass(self, instruction: Instruction, value: Value) -> Instruction:
        if not instruction.result or value.type != instruction.type:
            raise _IllTyped
        self.needless[instruction.result.name] = (
            self.needless.get(value.name, value) if isinstance(value, Local) else value
        )
        return instruction


def _mask(shuffle: Instruction, source_lanes: int, length: int) -> Value:
    old_lanes, mask = shuffle.operands[0].type.lanes, shuffle.operands[2]
    if not isinstance(mask, Aggregate):
        raise _IllTyped
    indices = [
        constant(I32, each.bits // old_lanes * source_lanes + each.bits % old_lanes % source_lanes)
        if isinstance(each, Constant)
        else each
        for each in mask.elements
    ]
    return Aggregate(vector(length, I32), tuple(indices * length)[:length])


def _well_typed(old: Instruction, new: Instruction) -> bool:
    operation, source, result = OPERATIONS[new.op], new.operands[0].type, new.type
    if flags_of(new.flags, ()) and old.type.kind == "float" and result.kind != "float":
        return False
    if operation.signature:
        return operation.signature.admits(new)
    if operation.shape is not Shape.OWN and (source.kind, result.kind) != (old.operands[0].type.kind, old.type.kind):
        return False
    match new.op:
        case "bitcast":
            return source.total_bits == result.total_bits
        case "shufflevector":
            return False
        case "atomicrmw":
            return new.predicate == "xchg" or result.kind == old.type.kind
        case "switch":
            return len(set(new.operands)) == len(new.operands)
        case "getelementptr":
            return len(new.operands) == 2
    narrower = {Shape.WIDEN: (source, result), Shape.NARROW: (result, source)}.get(operation.shape)
    return narrower[0].bits < narrower[1].bits if narrower else source.bits % operation.width_multiple == 0
