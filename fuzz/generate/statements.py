"""The body of a function whose signature is fixed, written forwards.

What a statement computes stays live to the end of its scope and is observed there, so long bodies must spill.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.objects import Objects, Unit
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.model.ir.function import Instruction, Local, Symbol, Value, constant
from iseldiff.model.ir.types import I1, I8, I16, I32, I64, PTR, Type, parts

MAX_NESTING = 2  # of loops and conditions

Statement = Callable[[], Sequence[Value]]  # gives the values that are yet to be observed


def is_aggregate(type_: Type) -> bool:
    return type_.kind in ("struct", "array")


def _is_integer(type_: Type) -> bool:
    return type_.kind == "int" and not type_.lanes


class Statements(Objects):
    def __init__(self, choices: Choices, options: GeneratorOptions, unit: Unit) -> None:
        super().__init__(choices, options, unit)
        self.unobserved: list[Value] = []
        self.nesting = 0
        self.fold_percent = choices.pick((100, 70, 0))
        optional = [
            self.zero_extension,
            self.run_of_accesses,
            self.block_operation,
            self.conditional,
            self.counted_loop,
        ]
        self.statements: list[Statement] = [self.computation, *choices.some(optional, 50)]

    def leaf(self, type_: Type) -> Value:
        """Where no value has the type, one is made from others, since no parameter can be added."""
        choices, existing = self.choices, self.existing(type_)
        if existing and choices.chance(self.reuse_percent):
            return choices.pick(existing)
        if is_aggregate(type_):
            return self.assembled(type_, [self.operand(each, 0, 25) for each in parts(type_)])
        integers = [each for each in (*self.available, *(p.value for p in self.parameters)) if _is_integer(each.type)]
        if _is_integer(type_) and integers and choices.chance(75):
            return self.resized(choices.pick(integers), type_)
        if type_.total_bits % 8 == 0:
            return self.load(type_, 0)
        return self.resized(self.load(type_.of(I8 if type_.bits < 8 else I64), 0), type_)

    def operand(self, type_: Type, size: int, constant_percent: int) -> Value:
        return self.leaf(type_) if is_aggregate(type_) else super().operand(type_, size, constant_percent)

    def assembled(self, type_: Type, members: Sequence[Value]) -> Value:
        whole: Value = Symbol(type_, "poison")
        for index, member in enumerate(members):
            whole = self.emit("insertvalue", type_, [whole, member], indices=(index,))
        return whole

    def members(self, value: Value) -> list[Value]:
        if not is_aggregate(value.type):
            return [value]
        return [self.emit("extractvalue", each, [value], indices=(at,)) for at, each in enumerate(parts(value.type))]

    def write(self, count: int) -> None:
        for _ in range(count):
            self.unobserved += self.choices.pick(self.statements)()

    def observe(self) -> Value | None:
        """Record each value that is yet to be observed, or fold it into a checksum, which is the caller's to use."""
        checksum, values = None, self.unobserved[:: self.choices.pick((1, -1))]
        self.unobserved = []
        for value in (member for each in values if each.type != PTR for member in self.members(each)):
            if not _is_integer(value.type) or value.type.bits > 64 or not self.choices.chance(self.fold_percent):
                self.record(value)
            elif checksum:  # scaled, so that two values which change places are noticed
                scaled = self.emit("mul", I64, [checksum, constant(I64, self.choices.pick((3, 5, 9, 31)))])
                checksum = self.emit(self.choices.pick(("add", "xor", "sub")), I64, [scaled, self.resized(value, I64)])
            else:
                checksum = self.resized(value, I64)
        return checksum

    @contextmanager
    def scope(self, label: str) -> Iterator[None]:
        """A block, and those after it, whose values are not there for what follows."""
        known, outer, self.unobserved = len(self.available), self.unobserved, []
        self.start(label)
        self.nesting += 1
        yield
        self.nesting -= 1
        self.unobserved = outer
        del self.available[known:]

    def computation(self) -> list[Value]:
        return [self.value(self.choices.pick(self.palette), self.choices.between(1, 4))]

    def zero_extension(self) -> list[Value]:
        """Mostly free, since the instruction before it has cleared the upper half. A spill or a copy must keep that."""
        return [self.emit("zext", I64, [self.value(self.choices.pick((I32, I32, I32, I16)), self.choices.below(3))])]

    def conditional(self) -> Sequence[Value]:
        if self.nesting >= MAX_NESTING:
            return self.computation()
        choices, arms, merge = self.choices, (self.name("then"), self.name("else")), self.name("join")
        types = [choices.pick((I32, I64, *self.palette)) for _ in range(choices.between(1, 3))]
        self.effect("br", [self.condition(I1, choices.between(1, 2))], labels=arms)
        incoming = {}
        for arm in arms:
            with self.scope(arm):
                self.write(choices.pick((0, 0, 1, 2)))
                values = [self.observe() or constant(I64, 0), *(self.operand(each, 0, 35) for each in types)]
                incoming[self.label] = values
                self.effect("br", [], labels=(merge,))
        self.start(merge)
        return [self.emit("phi", each[0].type, each, labels=tuple(incoming)) for each in zip(*incoming.values())]

    def counted_loop(self) -> Sequence[Value]:
        """Runs one to four times, with further counters of other widths and steps, and a sum of what its body gives."""
        if self.nesting >= MAX_NESTING:
            return self.computation()
        choices, type_ = self.choices, self.choices.pick((I64, I32, I64, I32, I8))
        last = self.masked(self.leaf(type_), 4) if choices.chance(75) else constant(type_, choices.between(1, 3))
        others = [choices.pick((I32, I64, I32, I64, I16, I8)) for _ in range(choices.below(4))]
        initial = [constant(type_, 0), self.operand(I64, 0, 50), *(self.operand(each, 0, 50) for each in others)]
        steps = [self.operand(each, 0, 70) for each in others]
        entry, head, done = self.label, self.name("loop"), self.name("done")
        self.effect("br", [], labels=(head,))
        subscript, _, *counters = carried = [Local(each.type, self.name("%i")) for each in initial]
        with self.scope(head):
            self.available += carried
            self.unobserved += choices.some(counters, 50)
            self.subscripts.append(subscript)
            self.loop_depth += 1
            self.write(choices.pick((1, 1, 2)))
            if choices.chance(30):
                self.unobserved += self.counted_loop()
            self.loop_depth -= 1
            self.subscripts.pop()
            increments = [constant(type_, 1), self.observe() or constant(I64, 1), *steps]
            updated = [self.emit("add", each.type, [each, step]) for each, step in zip(carried, increments)]
            again = self.emit("icmp", I1, [subscript, last], predicate=choices.pick(("ult", "ne", "slt")))
            self.effect("br", [again], labels=(head, done))
        self.blocks[head][:0] = [
            Instruction("phi", each, (first, following), labels=(entry, self.label))
            for each, first, following in zip(carried, initial, updated)
        ]
        self.start(done)
        self.available += (results := [updated[1], *(choices.pick(pair) for pair in zip(counters, updated[2:]))])
        return results
