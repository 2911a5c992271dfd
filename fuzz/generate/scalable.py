"""Functions for SVE: over scalable vectors, or over wide fixed ones with a `vscale_range` that lets SVE hold them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from iseldiff.fuzz.generate.assembling import splat
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.inline_assembly import SCALABLE_CLOBBERS, assembly
from iseldiff.fuzz.generate.options import OPERATION_GROUPS, GeneratorOptions, operations_of
from iseldiff.fuzz.generate.vectors import vector_makers
from iseldiff.fuzz.generate.wide import Wide, wide_function
from iseldiff.model.ir.function import Function, Value
from iseldiff.model.ir.operations import OPERATIONS, Operation
from iseldiff.model.ir.operations.signatures import Typing, results_of
from iseldiff.model.ir.scalable import GRANULE
from iseldiff.model.ir.types import DOUBLE, FLOAT, HALF, I1, I8, I16, I32, I64, Type, vector

SPLATS_SINCE = 18  # the first LLVM that reads `splat (i32 1)`
_FOUR_WAYS, _FOUR_WAYS_SINCE = ("vector.interleave4", "vector.deinterleave4"), 22
_LANES = (I32, I64, I8, I16, I32, I64, FLOAT, DOUBLE, HALF)
_ANY_LENGTH = ("", "", "vscale_range(1,16)", "vscale_range(1,16)")
_LONG = ("vscale_range(2,2)", "vscale_range(2,2)", "vscale_range(4,4)", "vscale_range(2,16)")

# A scalable vector cannot be taken apart lane by lane, so LLVM promises only what SVE can do with whole ones.
_WHOLE_GROUPS = (
    *("arithmetic", "logic", "shifts", "casts", "conditions", "division", "funnel-shifts", "overflow", "extremes"),
    *("bit-counts", "lanes", "memory", "branches"),
)
_ON_WHOLE_VECTORS = {
    *(name for group in _WHOLE_GROUPS for name in OPERATION_GROUPS[group]),
    *(f"{sign}{op}.sat" for sign in "us" for op in ("add", "sub")),
    *(f"vector.reduce.{op}" for op in ("add", "and", "or", "xor", "umin", "umax", "smin", "smax")),
    *("fadd", "fsub", "fmul", "fdiv", "fneg", "fabs", "fcmp", "fma", "sqrt", "copysign", "floor", "ceil", "rint"),
    *("fpext", "fptrunc", "fptosi", "fptoui", "sitofp", "uitofp", "freeze"),
    *(f"masked.{name}" for name in ("load", "store", "gather", "scatter")),
    *(f"vector.{name}" for name in ("extract", "insert", "reverse", "splice", "splice.left", "splice.right")),
    *(f"vector.{name}" for name in ("interleave2", "deinterleave2", "partial.reduce.add", "extract.last.active")),
    *("stepvector", "get.active.lane.mask", "cttz.elts"),
}


def sve_function(choices: Choices, options: GeneratorOptions) -> Function:
    if options.llvm < SPLATS_SINCE or choices.chance(40):
        types = [vector(choices.pick((256, 256, 512)) // each.bits, each) for each in _some_lanes(choices)]
        function = wide_function(choices, options._replace(types=tuple(each.text for each in types)))
        length = choices.pick(_LONG)
    else:
        builder = _Scalable(choices, options)
        function = builder.finish(builder.result(choices.between(*options.instructions)))
        # A fixed part may lie beyond the first 128 bits, which is valid only if the vector may be longer.
        has_parts = any(each.op in ("vector.extract", "vector.insert") for each in function.instructions())
        length = choices.pick((*_ANY_LENGTH, *_LONG, *["vscale_range(1,1)"] * (not has_parts)))
    features = f'"target-features"="+sve{"2" * choices.chance(40)}"'  # so that it needs nothing of the configuration
    return function._replace(attributes=(*function.attributes, *filter(None, (length, features))))


def _some_lanes(choices: Choices) -> list[Type]:
    return [choices.pick(_LANES) for _ in range(choices.between(1, 3))]


def _scalable_type(choices: Choices, scalar: Type) -> Type:
    """Most fill one register. Others are unpacked in one, or split over two."""
    lanes = GRANULE // scalar.bits * choices.pick((4, 4, 4, 4, 2, 1, 8)) // 4
    return vector(min(max(lanes, 2), 16), scalar, scalable=True)


class _Scalable(Wide):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        own = operations_of(("vector-moves", "lane-masks", "masked-memory"), options.llvm)
        wanted = (*self.operations, *(choices.pick(own) for _ in range(len(self.operations) // 3)))
        self.operations = (*(each for each in wanted if each in _ON_WHOLE_VECTORS), "vscale", "vector.extract")
        self.operations += ("spill",) * choices.chance(30) * (1 + len(self.operations) // 8)
        self._last_begun = ""  # the operation whose operands are most likely being built
        self.palette = [_scalable_type(choices, each) for each in _some_lanes(choices)]
        self.makers |= vector_makers(self) | {"vscale": self.vscale, "spill": self.spill}
        if options.llvm >= _FOUR_WAYS_SINCE and "vector.interleave2" in self.operations:
            self.makers |= {name: partial(self.declared, OPERATIONS[name]) for name in _FOUR_WAYS}
            self.operations += _FOUR_WAYS

    def result(self, size: int) -> Value | None:
        type_ = self.palette[0]
        if self.choices.chance(30):
            self.store(type_, size)
            return None
        part = vector(max(GRANULE // type_.bits // self.choices.pick((1, 2)), 2), type_.scalar)
        return self.value(self.choices.pick((type_, type_, type_, type_, type_.of(I1), type_.scalar, part)), size)

    def value(self, type_: Type, size: int) -> Value:
        if size and type_.lanes and not type_.scalable and self.choices.chance(70):
            return self.made_by("vector.extract", type_, size - 1) or self.leaf(type_)
        # Most combines merge an operation with another of its kind.
        again = (
            size and self._last_begun and self.choices.chance(20) and self.made_by(self._last_begun, type_, size - 1)
        )
        return again or super().value(type_, size)

    def made_by(self, op: str, type_: Type, size: int) -> Value | None:
        self._last_begun = op
        return super().made_by(op, type_, size)

    def leaf(self, type_: Type) -> Value:
        if type_.scalable and not self.existing(type_) and self.choices.chance(50):
            return self.parameter(type_)
        return super().leaf(type_)

    def load(self, type_: Type, size: int) -> Value:
        return self.parameter(type_) if type_.bits == 1 else super().load(type_, size)

    def store(self, type_: Type, size: int) -> None:
        super().store(self.palette[0] if type_.bits == 1 else type_, size)

    def related(self, type_: Type, fits: Callable[[Type], bool]) -> Type | None:
        return super().related(type_, lambda scalar: scalar in (*_LANES, I1) and fits(scalar))

    def near(self, scalars: Sequence[Type], counts: Sequence[int]) -> Type:
        type_ = super().near(scalars, [each for each in counts if each != 1 and each <= 16])
        is_scalable = type_.lanes and self.choices.chance(85)
        return vector(type_.lanes, type_.scalar, scalable=True) if is_scalable else type_

    def typing_for(self, operation: Operation, type_: Type) -> Typing | None:
        """SVE has no form for most operations on one lane to each 128 bits."""
        typing = super().typing_for(operation, type_)
        types = [own for each in typing or () if isinstance(each, Type) for own in results_of(each)]
        return None if any(each.scalable and each.lanes == 1 for each in types) else typing

    def vscale(self, type_: Type, _: int) -> Value | None:
        return self.emit("vscale", type_, []) if type_ in (I32, I64) else None

    def spill(self, type_: Type, size: int) -> Value:
        """So that the frame has a part whose size depends on vscale."""
        value, clobbers = self.value(type_, size), self.choices.some(SCALABLE_CLOBBERS, 65)
        self.effect("call", [assembly([f"~{{{own}}}" for each in clobbers for own in each])])
        return value

    def shuffle(self, type_: Type, size: int) -> Value | None:
        """A splat, which is the only one that there is."""
        return splat(self, type_, self.value(type_.scalar, size)) if type_.lanes else None

    def bitcast(self, type_: Type, size: int) -> Value | None:
        scalar = self.choices.pick(_LANES)
        lanes = type_.total_bits // scalar.bits
        if not type_.lanes or type_.bits == 1 or scalar == type_.scalar or not 2 <= lanes <= 16:
            return None
        return self.emit("bitcast", type_, [self.value(vector(lanes, scalar, type_.scalable), size)])
