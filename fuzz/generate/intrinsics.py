"""Calls to target intrinsics amid constants, shuffles and loads, and inline assembly as an opaque producer."""

from __future__ import annotations

from iseldiff.fuzz.generate.assembling import assembling_makers, concatenated
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.inline_assembly import REGISTERS, hidden
from iseldiff.fuzz.generate.options import NATIVE, GeneratorOptions
from iseldiff.fuzz.generate.overloads import TargetIntrinsic
from iseldiff.fuzz.generate.twins import twins
from iseldiff.fuzz.generate.wide import Wide
from iseldiff.model.ir.function import Function, Instruction, Local, Value, call_to, constant
from iseldiff.model.ir.types import I1, I32, I64, PTR, VOID, Type, alignment, parts

SURROUNDINGS = (
    *("shufflevector",) * 6,
    *("load", "bitcast", "insertelement", "extractelement", "and", "select", "zext", "sext", "trunc") * 2,
    *("add", "sub", "or", "xor", "shl", "lshr", "ashr", "icmp", "store", "fneg"),
    *("concatenation", "subvector", "insertion", "splat"),
)


def intrinsic_function(choices: Choices, options: GeneratorOptions) -> Function:
    builder = IntrinsicCalls(choices, options)
    return builder.finish(builder.around_a_call(choices.between(*options.instructions)))


def example_calls(intrinsic: TargetIntrinsic) -> list[Instruction]:
    """With its least, its greatest and two middling immediates. At the ends it may fold away, and need no feature."""
    callee, allowed = intrinsic.declaration, dict(intrinsic.immediates)
    result = None if callee.returns == VOID else Local(callee.returns, "%result")
    values = list(enumerate(each.value for each in callee.parameters))
    return [
        call_to(
            callee,
            result,
            tuple(
                constant(each.type, allowed[at][(len(allowed[at]) - 1) * ninths // 9]) if at in allowed else each
                for at, each in values
            ),
        )
        for ninths in (0, 2, 5, 9)
    ]


class IntrinsicCalls(Wide):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        self.operations = (*SURROUNDINGS, *self.operations[::4])
        self.makers |= assembling_makers(self)
        self.unused: list[Value] = []  # results that the code which is now being built is to take up

    def around_a_call(self, size: int) -> Value | None:
        """The call is built first, and then an expression that prefers its result as a leaf."""
        choices = self.choices
        if not self.options.intrinsics or choices.chance(8):
            return self.extended_assembly(size) if choices.chance(50) else self.around_assembly(size)
        intrinsic = choices.pick(self.options.intrinsics)
        callee = intrinsic.declaration
        types = [*_members(callee.returns), *(each.value.type for each in callee.parameters)]
        self.palette = [each for each in types if each.kind in ("int", "float")]
        before = choices.between(0, size - 1)
        if callee.returns.lanes and callee.returns.total_bits <= 256 and choices.chance(12):
            own = concatenated(self, twins(self, 2, lambda: self.call(intrinsic, min(before, 2))))
        else:
            own = self.call(intrinsic, before)
        if choices.chance(25):
            return own
        self.unused = [own]
        type_ = choices.pick((own.type, own.type, own.type.scalar, own.type.of(I1), choices.pick(self.palette)))
        result = self.value(type_, min(size - before, 4))
        if self.unused:  # nothing took it up
            self.effect("store", [self.unused.pop(), self.parameter(PTR)], align=1)
        return result

    def leaf(self, type_: Type) -> Value:
        if self.unused and self.unused[0] in self.available and (value := self.converted(self.unused[0], type_)):
            self.unused = []
            return value
        return super().leaf(type_)

    def value(self, type_: Type, size: int) -> Value:
        if size and self.choices.chance(20):
            fitting = [each for each in self.options.intrinsics if type_ in _members(each.declaration.returns)]
            if fitting and (value := self.converted(self.call(self.choices.pick(fitting), size - 1), type_)):
                return value
        return super().value(type_, size)

    def converted(self, value: Value, type_: Type) -> Value | None:
        source = value.type
        if source == type_:
            return value
        if source.total_bits == type_.total_bits:
            return self.emit("bitcast", type_, [value])
        if source.lanes and source.scalar == type_:
            return self.emit("extractelement", type_, [value, constant(I32, self.choices.below(source.lanes))])
        if source.lanes and source.scalar == type_.scalar:
            first = self.choices.below(source.lanes // type_.lanes or 1) * type_.lanes
            return self.shuffled(
                [value, constant(source, 0)], [(first + at) % (2 * source.lanes) for at in range(type_.lanes)]
            )
        if source.lanes == type_.lanes and source.kind == type_.kind == "int":
            return self.emit(
                "trunc" if type_.bits < source.bits else self.choices.pick(("zext", "sext")), type_, [value]
            )
        return None

    def call(self, intrinsic: TargetIntrinsic, size: int) -> Value:
        """One of its results, or for a store something that is then loaded from near there."""
        choices, callee, allowed = self.choices, intrinsic.declaration, dict(intrinsic.immediates)
        constant_percent, arguments = choices.pick((0, 30, 30, 50, 100)), list[Value]()
        for position, share in enumerate(choices.split(size, len(callee.parameters))):
            type_ = callee.parameters[position].value.type
            if position in allowed:
                arguments.append(constant(type_, choices.pick(allowed[position])))
            elif type_ == PTR:
                arguments.append(self.place_for(intrinsic.accessed))
            elif choices.chance(constant_percent):
                arguments.append(self.constant(type_))
            else:
                arguments.append(self.load(type_, 0) if not share and choices.chance(25) else self.value(type_, share))
        self.declarations[callee.name] = callee
        result = None if callee.returns == VOID else Local(callee.returns, self.name("%v"))
        self.blocks[self.label].append(call_to(callee, result, tuple(arguments)))
        if not result:
            return self.emit(
                "load", intrinsic.accessed.scalar, [self.lane_near(arguments[-1], intrinsic.accessed)], align=1
            )
        if result.type.kind != "struct":
            self.available.append(result)
            return result
        members = [
            self.emit("extractvalue", each, [result], indices=(at,)) for at, each in enumerate(parts(result.type))
        ]
        return choices.pick(members)

    def place_for(self, accessed: Type) -> Value:
        """A plain store comes first, which the access must not be moved across."""
        pointer, lane = self.parameter(PTR), accessed.scalar
        self.effect("store", [self.operand(lane, 0, 30), self.lane_near(pointer, accessed)], align=alignment(lane))
        return pointer

    def lane_near(self, pointer: Value, accessed: Type) -> Value:
        index = self.choices.pick((0, accessed.lanes - 1, accessed.lanes, self.choices.below(accessed.lanes)))
        return self.emit("getelementptr", PTR, [pointer, constant(I64, index)], element=accessed.scalar)

    def around_assembly(self, size: int) -> Value:
        return self.hidden(self.value(self.palette[0], size // 3))

    def hidden(self, value: Value) -> Value:
        return hidden(self, value, self.options.target) if self.options.target in REGISTERS else value

    def extended_assembly(self, size: int) -> Value:
        """Nothing is known of the bits above its result, so no zero extension of it is free."""
        type_ = self.choices.pick((I32, *NATIVE[:1], *NATIVE[2:]))
        self.palette = [I64, type_]
        narrow = self.emit("trunc", type_, [self.value(I64, size // 3)])
        self.unused = [self.emit("zext", I64, [self.hidden(narrow)])]
        result = self.value(I64, size // 3)
        return self.emit("xor", I64, [result, self.unused.pop()]) if self.unused else result


def _members(type_: Type) -> tuple[Type, ...]:
    return parts(type_) if type_.kind == "struct" else (type_,)
