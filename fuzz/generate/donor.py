"""What one function lends to the mutants of another: its expressions, its constants and its types."""

from __future__ import annotations

from functools import cached_property

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.expressions import Expressions
from iseldiff.model.ir.function import CALLS, Constant, Function, Instruction, Local, Symbol, Value, constant, leaves
from iseldiff.model.ir.operations.constrained import STRICT
from iseldiff.model.ir.types import I32, X86_FP80, Type

DEEPEST = 4  # instructions from the root of a graft to a leaf


class Donor:
    def __init__(self, function: Function) -> None:
        self.function = function

    @cached_property
    def _definitions(self) -> dict[Value, Instruction]:
        """Those that need nothing but their operands."""
        if STRICT in self.function.attributes:
            return {}
        pure = (each for each in self.function.instructions() if each.op not in ("phi", "verbatim", *CALLS))
        found: dict[Value, Instruction] = {}
        for each in pure:
            if each.result and each.type.kind != "ptr" and all(v in found or _is_free(v) for v in each.operands):
                found[each.result] = each
        return found

    def some_types(self, choices: Choices) -> list[Type]:
        types = [each.type for each in self._definitions if _is_number(each.type)]
        return [choices.pick(types)] if types and choices.chance(50) else []

    def constant(self, builder: Expressions, type_: Type) -> Value | None:
        operands = (value for each in self._definitions.values() for value in each.operands)
        numbers = [each for value in operands for each in leaves(value) if isinstance(each, Constant)]
        fitting = [each for each in numbers if each.type == type_.scalar or each.type.kind == type_.kind == "int"]
        if not fitting:
            return None
        lent = builder.choices.pick(fitting)
        return constant(type_, lent.signed if type_.kind == "int" else lent.bits)

    def graft(self, builder: Expressions, replaced: Value) -> Value | None:
        """One of its expressions, to stand in the place of a value. That value becomes one of its leaves, if it can."""
        roots = [each for each in self._definitions if _converts(each.type, replaced.type)]
        if not roots:
            return None
        root = builder.choices.pick([each for each in roots if each.type == replaced.type] * 3 + roots)
        return _converted(builder, self._copy(builder, root, [replaced]), replaced.type)

    def expression(self, builder: Expressions) -> Value | None:
        roots = [each for each in self._definitions if _is_number(each.type)]
        return self._copy(builder, builder.choices.pick(roots), []) if roots else None

    def _copy(self, builder: Expressions, root: Value, unused: list[Value]) -> Value:
        """Down to some depth, below which stand the unused values, or else leaves of the builder's."""
        copies: dict[Value, Value] = {}

        def copy(value: Value, depth: int) -> Value:
            if isinstance(value, Local) and value not in copies:
                if (own := self._definitions.get(value)) and (depth > 0 or not _is_number(value.type)):
                    operands = [copy(each, depth - 1) for each in own.operands]
                    details = {"flags": own.flags, "predicate": own.predicate, "indices": own.indices}
                    copies[value] = builder.emit(own.op, own.type, operands, **details)
                elif unused and _converts(unused[-1].type, value.type):
                    copies[value] = _converted(builder, unused.pop(), value.type)
                else:
                    copies[value] = builder.leaf(value.type)
            return copies.get(value, value)

        return copy(root, builder.choices.between(2, DEEPEST))


def _is_number(type_: Type) -> bool:
    return type_.kind in ("int", "float") and not type_.scalable and type_.scalar != X86_FP80


def _is_free(value: Value) -> bool:
    """Whether any function can have such a value."""
    return _is_number(value.type) and all(isinstance(each, Local | Constant | Symbol) for each in leaves(value))


def _converts(source: Type, wanted: Type) -> bool:
    is_resized = source.lanes == wanted.lanes and source.kind == wanted.kind == "int"
    is_related = is_resized or source.total_bits == wanted.total_bits or source.scalar == wanted.scalar
    return _is_number(source) and _is_number(wanted) and is_related


def _converted(builder: Expressions, value: Value, wanted: Type) -> Value:
    source, choices = value.type, builder.choices
    if source == wanted:
        return value
    if source.total_bits == wanted.total_bits:
        return builder.emit("bitcast", wanted, [value])
    if source.lanes == wanted.lanes:
        return builder.emit("trunc" if source.bits > wanted.bits else choices.pick(("zext", "sext")), wanted, [value])
    if not wanted.lanes:
        return builder.emit("extractelement", wanted, [value, Constant(I32, choices.below(source.lanes))])
    if not source.lanes:
        return builder.emit(
            "insertelement", wanted, [builder.leaf(wanted), value, Constant(I32, choices.below(wanted.lanes))]
        )
    first = wanted.lanes * choices.below(source.lanes // wanted.lanes or 1)  # a part of it, or it beside another
    return builder.shuffled(
        [value, builder.leaf(source)], [(first + at) % (2 * source.lanes) for at in range(wanted.lanes)]
    )
