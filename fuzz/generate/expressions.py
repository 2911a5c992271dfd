"""Straight-line code over every type. The table of operations says how most instructions are typed."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.float_modes import FloatModes
from iseldiff.fuzz.generate.options import NATIVE, GeneratorOptions, draw_type, operations_of
from iseldiff.fuzz.generate.shuffle_masks import shuffle_mask
from iseldiff.model.ir.abi import fits_a_register
from iseldiff.model.ir.function import Aggregate, Constant, Local, Symbol, Value, constant
from iseldiff.model.ir.operations import FLAGS_SINCE, OPERATIONS, VECTORS_SINCE, Operation, Shape
from iseldiff.model.ir.operations.signatures import Immediate, Typing, results_of
from iseldiff.model.ir.types import (
    DOUBLE,
    FLOAT,
    I1,
    I8,
    I16,
    I32,
    I64,
    PTR,
    Type,
    alignment,
    has_settled_layout,
    integer,
    store_size,
    struct,
    vector,
)

MAX_PARAMETERS = 12
MAX_VECTOR_BITS = 1024

Maker = Callable[[Type, int], Value | None]  # from the type wanted and the size left for operands; None if it cannot


class Expressions(FloatModes):
    has_patterns = True  # among its constant vectors

    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        self.operations = operations_of(options.operations, options.llvm)
        # A few types for the whole function, so that values can be used again.
        self.palette = [draw_type(choices, options) for _ in range(choices.between(1, 4))]
        self.reuse_percent = choices.pick((50, 70, 90))
        self.flag_percent = choices.pick((0, 0, 15, 50))
        self.makers: dict[str, Maker] = {
            "select": self.select,
            "freeze": lambda type_, size: self.emit("freeze", type_, [self.operand(type_, size, 5)]),
            "bitcast": self.bitcast,
            "extractelement": self.extract_element,
            "insertelement": self.insert_element,
            "shufflevector": self.shuffle,
            "load": self.load,
            "getelementptr": self.load,
            "store": self.store_then_value,
        }

    def value(self, type_: Type, size: int) -> Value:
        """A value that takes about `size` instructions."""
        for _ in range(12 if size else 0):
            if made := self.made_by(self.choices.pick(self.operations or ("add",)), type_, size - 1):
                return made
        return self.leaf(type_)

    def made_by(self, op: str, type_: Type, size: int) -> Value | None:
        """None if that operation cannot give the type. `size` is left for its operands."""
        if op in self.makers:
            return self.makers[op](type_, size)
        return self.from_table(OPERATIONS[op], type_, size) if op in OPERATIONS else None

    def operand(self, type_: Type, size: int, constant_percent: int) -> Value:
        if size or not self.choices.chance(constant_percent):
            return self.value(type_, size)
        return Symbol(type_, "poison") if self.choices.chance(1) else self.constant(type_)

    def operands(self, type_: Type, size: int, count: int) -> list[Value]:
        first, *rest = sorted(self.choices.split(size, count), reverse=True)
        operands = [self.operand(type_, first, 4), *(self.operand(type_, share, 45) for share in rest)]
        return operands[::-1] if self.choices.chance(25) else operands

    def constant(self, type_: Type) -> Value:
        """At times with a rule that all its lanes follow, each in its own way."""
        choices, lanes = self.choices, range(type_.lanes)
        if type_.kind != "int" or not type_.lanes or type_.scalable or not (self.has_patterns and choices.chance(25)):
            return super().constant(type_)
        match choices.below(4):
            case 0:
                first, step = choices.pick((0, 0, 1, -3)), choices.pick((1, 1, 2, -1, 8))
                numbers = [first + step * lane for lane in lanes]
            case 1:
                pattern = choices.bits(type_.lanes)
                numbers = [-(pattern >> lane & 1) for lane in lanes]
            case 2:
                less, first = choices.below(2), choices.below(type_.bits)
                numbers = [(1 << (first + lane) % type_.bits) - less for lane in lanes]
            case _:  # indices, as a permutation takes them
                pattern = choices.bits(64)
                numbers = [(pattern >> 5 * lane % 59) % (2 * type_.lanes) for lane in lanes]
        return Aggregate(type_, tuple(constant(type_.scalar, each) for each in numbers))

    def leaf(self, type_: Type) -> Value:
        choices, existing, full = self.choices, self.existing(type_), len(self.parameters) >= MAX_PARAMETERS
        if existing and (full or choices.chance(self.reuse_percent)):
            return choices.pick(existing)
        if full:
            return self.constant(type_)
        # Most exotic types come from memory, since a signature that has them takes a caller of its own.
        if not fits_a_register(type_) and type_.total_bits % 8 == 0 and choices.chance(75):
            return self.load(type_, 0)
        narrow = type_.kind == "int" and not type_.lanes and type_.bits <= 32
        extensions = ("zeroext", "signext")[: min(type_.bits, 2)]
        return self.parameter(type_, (choices.pick(extensions),) if narrow and choices.chance(15) else ())

    def related(self, type_: Type, fits: Callable[[Type], bool]) -> Type | None:
        """A type of the same shape whose lanes fit, for choice one that the function already has."""
        for pool in (self.palette if self.choices.chance(75) else (), (*NATIVE, I1, FLOAT, DOUBLE)):
            shaped = [type_.of(each.scalar) for each in pool if fits(each.scalar)]
            if found := [each for each in shaped if each.total_bits <= MAX_VECTOR_BITS]:
                return self.choices.pick(found)
        return None

    def vector_of(self, scalar: Type) -> Type | None:
        vectors = [each for each in self.palette if each.lanes and each.lanes * scalar.bits <= MAX_VECTOR_BITS]
        return self.choices.pick(vectors).of(scalar) if vectors else None

    def flags(self, operation: Operation) -> tuple[str, ...]:
        if not operation.flags or not self.flag_percent:
            return ()
        known = [flag for flag in operation.flags if FLAGS_SINCE.get((operation.name, flag), 0) <= self.options.llvm]
        return tuple(self.choices.some(known, self.flag_percent))

    def from_table(self, operation: Operation, type_: Type, size: int) -> Value | None:
        if operation.shape is Shape.DECLARED:
            return self.declared(operation, type_, size)
        if operation.shape is Shape.COMPARE and type_.scalar != I1 and type_.kind == "int":
            condition = self.from_table(operation, type_.of(I1), size)
            return condition and self.emit(self.choices.pick(("zext", "sext")), type_, [condition])
        if type_.kind != operation.gives or type_.bits % operation.width_multiple:
            return None
        if not (source := self.source_type(operation, type_)):
            return None
        if operation.amount:
            values, amount = self.choices.split(size, 2) if self.choices.chance(25) else (size, 0)
            operands = self.operands(source, values, operation.arity - 1)
            operands.append(self.bounded(source, amount, source.bits))
        else:
            operands = self.operands(source, size, operation.arity)
        if operation.shape is Shape.SWITCHED:
            operands.append(Constant(I1, int(self.choices.chance(30))))
        if operation.shape is Shape.OVERFLOW:
            pair = self.emit(operation.name, struct(source, source.of(I1)), operands)
            return self.overflow_result(pair, type_)
        predicate = self.choices.pick(operation.predicates) if operation.predicates else ""
        return self.emit(operation.name, type_, operands, flags=self.flags(operation), predicate=predicate)

    def declared(self, operation: Operation, type_: Type, size: int) -> Value | None:
        """A call whose result, or a member of that, has the type."""
        if type_.lanes and VECTORS_SINCE.get(operation.name, 0) > self.options.llvm:
            return None
        if not (typing := self.typing_for(operation, type_)):
            return None
        result, *wanted = typing
        shares = iter(self.choices.split(size, max(sum(isinstance(each, Type) for each in wanted), 1)))
        operands = [
            self.choices.pick(each.values)
            if isinstance(each, Immediate)
            else self.operand(each, next(shares), 35 if at else 4)
            for at, each in enumerate(wanted)
        ]
        call = self.emit(operation.name, result, operands, flags=self.flags(operation))
        if result == type_:
            return call
        index = self.choices.pick([at for at, each in enumerate(result.members) if each == type_])
        return self.emit("extractvalue", type_, [call], indices=(index,))

    def typing_for(self, operation: Operation, type_: Type) -> Typing | None:
        """Overloads are tried among the types near this one, until the signature accepts some."""
        assert operation.signature
        scalars = (*[type_.scalar] * 3, *(each.scalar for each in self.palette), I32, I64, I8, I16, I1, FLOAT, DOUBLE)
        own = type_.lanes
        counts = (own, own, own, 0, own * 2, own * 4, own // 2, *(each.lanes for each in self.palette))
        overloads, typing_of, _ = operation.signature
        for _attempt in range(16):
            drawn = [type_ if not at and self.choices.chance(70) else self.near(scalars, counts) for at in overloads]
            if (typing := typing_of(*drawn)) and type_ in results_of(typing[0]):
                return typing
        return None

    def near(self, scalars: Sequence[Type], counts: Sequence[int]) -> Type:
        scalar, lanes = self.choices.pick(scalars), self.choices.pick(counts)
        return vector(lanes, scalar) if 0 < lanes * scalar.bits <= MAX_VECTOR_BITS and lanes <= 64 else scalar

    def source_type(self, operation: Operation, type_: Type) -> Type | None:
        def takes(fits: Callable[[int], bool] = lambda _: True) -> Type | None:
            return self.related(type_, lambda scalar: scalar.kind == operation.takes and fits(scalar.bits))

        match operation.shape:
            case Shape.SAME | Shape.SWITCHED:
                return type_
            case Shape.OVERFLOW:
                return takes() if type_.scalar == I1 else type_
            case Shape.COMPARE:
                return takes()
            case Shape.THREE_WAY:
                return takes() if type_.bits > 1 else None
            case Shape.WIDEN:
                return takes(lambda bits: bits < type_.bits)
            case Shape.NARROW:
                return takes(lambda bits: bits > type_.bits)
            case Shape.CONVERT:  # no library converts wider integers
                return takes(lambda bits: bits <= 128) if type_.bits <= 128 else None
            case Shape.REDUCE:
                return None if type_.lanes else self.vector_of(type_)
        return None

    def overflow_result(self, pair: Local, type_: Type) -> Value:
        def member(index: int) -> Local:
            return self.emit("extractvalue", pair.type.members[index], [pair], indices=(index,))

        if type_.scalar == I1:
            return member(1)
        if self.choices.chance(60):
            return self.emit("select", type_, [member(1), self.operand(type_, 0, 70), member(0)])
        return (
            self.emit(self.choices.pick(("zext", "sext")), type_, [member(1)]) if self.choices.chance(70) else member(0)
        )

    def bounded(self, type_: Type, size: int, limit: int) -> Value:
        """A shift amount or an index: mostly below the limit, since anything else is poison."""
        choices = self.choices
        limit = min(limit, 1 << type_.bits)
        if not size and choices.chance(65):
            if choices.chance(3):
                return self.constant(type_)
            amounts = [Constant(type_.scalar, self.position(limit)) for _ in range(choices.pick((1, 1, 2, 3)))]
            return self.lanes_from(type_, amounts)
        if choices.chance(50):
            return self.value(type_, size)
        mask = constant(type_, (1 << (limit.bit_length() - 1)) - 1)
        return self.emit("and", type_, [self.value(type_, max(size - 1, 0)), mask])

    def condition(self, type_: Type, size: int) -> Value:
        if self.choices.chance(70) and (size or not self.existing(type_)):
            floating = any(each.kind == "float" for each in self.palette) and self.choices.chance(50)
            if comparison := self.from_table(OPERATIONS["fcmp" if floating else "icmp"], type_, max(size - 1, 0)):
                return comparison
        return self.operand(type_, size, 3)

    def select(self, type_: Type, size: int) -> Value:
        first, *shares = self.choices.split(size, 3)
        shape = type_.of(I1) if self.choices.chance(85) else I1
        if self.choices.chance(50):  # whichever comes second may use the values of the first
            condition = self.condition(shape, first)
            return self.emit("select", type_, [condition, *(self.operand(type_, share, 35) for share in shares)])
        arms = [self.operand(type_, share, 35) for share in shares]
        return self.emit("select", type_, [self.condition(shape, first), *arms])

    def bitcast(self, type_: Type, size: int) -> Value | None:
        total = type_.total_bits
        lanes = [I1, I8, I16, I32, I64, *(each.scalar for each in self.palette)]
        sources = [vector(total // each.bits, each) for each in lanes if total % each.bits == 0]
        sources = [each for each in sources if 1 < each.lanes <= 64] + [integer(total)] * (total <= 256)
        sources += [each for each in self.palette if each.total_bits == total] * 2
        if not (sources := [each for each in sources if each != type_]):
            return None
        return self.emit("bitcast", type_, [self.operand(self.choices.pick(sources), size, 4)])

    def lane_index(self, lanes: int, size: int) -> Value:
        return self.bounded(self.choices.pick((I32, I64, I32, I64, I8, I16)), size, lanes)

    def extract_element(self, type_: Type, size: int) -> Value | None:
        if type_.lanes or not (source := self.vector_of(type_)):
            return None
        first, second = self.choices.split(size, 2) if self.choices.chance(25) else (size, 0)
        return self.emit(
            "extractelement", type_, [self.operand(source, first, 4), self.lane_index(source.lanes, second)]
        )

    def insert_element(self, type_: Type, size: int) -> Value | None:
        if not type_.lanes:
            return None
        first, second = self.choices.split(size, 2)
        operands = [self.operand(type_, first, 30), self.operand(type_.scalar, second, 15)]
        return self.emit("insertelement", type_, [*operands, self.lane_index(type_.lanes, 0)])

    def shuffle(self, type_: Type, size: int) -> Value | None:
        if not type_.lanes:
            return None
        lanes = self.choices.pick((type_.lanes, type_.lanes, type_.lanes * 2, max(type_.lanes // 2, 1), 0))
        fits = 0 < lanes * type_.bits <= MAX_VECTOR_BITS and lanes <= 64
        source = vector(lanes, type_.scalar) if fits else self.vector_of(type_.scalar) or type_
        sources = self.choices.pick((2, 2, 1))
        operands = self.operands(source, size, sources)
        if sources == 1:
            sources += self.choices.chance(35)
            operands.append(constant(source, 0) if sources == 2 else Symbol(source, "poison"))
        return self.shuffled(operands, shuffle_mask(self.choices, type_.lanes, source.lanes, sources))

    def address(self, type_: Type, size: int) -> tuple[Value, int]:
        """A pointer, and the alignment that it has whenever the parameter behind it is aligned."""
        choices, pointers = self.choices, [each.value for each in self.parameters if each.value.type == PTR]
        pointer = choices.pick(pointers) if pointers and choices.chance(75) else self.parameter(PTR)
        align = alignment(type_) if choices.chance(50) and has_settled_layout(type_) else 1
        element = I8 if align == 1 and (choices.chance(70) or not has_settled_layout(type_)) else type_
        if size or choices.chance(10):
            index_type = self.related(I64, lambda scalar: scalar.kind == "int") or I64
            index = self.bounded(index_type, size, 16) if choices.chance(70) else self.value(index_type, size)
        elif choices.chance(35):
            return pointer, align
        else:
            step = store_size(type_) if element == I8 and choices.chance(60) else 1
            index = constant(I64, step * choices.pick((1, 1, 2, 3, 4, -1, -2, 7)))
        flags = ("inbounds",) if choices.chance(30) else ()
        return self.emit("getelementptr", PTR, [pointer, index], element=element, flags=flags), align

    def load(self, type_: Type, size: int) -> Value:
        if size and "store" in self.operations and self.choices.chance(60):
            self.store(type_ if self.choices.chance(40) else self.choices.pick(self.palette), size - 1)
            size = 0
        pointer, align = self.address(type_, size)
        return self.emit("load", type_, [pointer], align=align, flags=("volatile",) * self.choices.chance(3))

    def store(self, type_: Type, size: int) -> None:
        first, second = self.choices.split(size, 2) if self.choices.chance(20) else (size, 0)
        value = self.operand(type_, first, 25)
        pointer, align = self.address(type_, second)
        self.effect("store", [value, pointer], align=align)

    def store_then_value(self, type_: Type, size: int) -> Value:
        stored, own = self.choices.split(size, 2)
        value = self.value(type_, own)
        self.store(self.choices.pick([type_, *self.palette]), stored)
        return value
