"""Whole functions over all the IR: expressions, with branches, switches and bounded loops among them."""

from __future__ import annotations

from iseldiff.fuzz.generate.assembling import assembling_makers
from iseldiff.fuzz.generate.atomics import atomic_makers
from iseldiff.fuzz.generate.attributes import with_hints
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.expressions import Expressions, Maker
from iseldiff.fuzz.generate.float_modes import maybe_constrained
from iseldiff.fuzz.generate.library_calls import call_makers
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.vectors import vector_makers
from iseldiff.model.ir.abi import fits_a_register
from iseldiff.model.ir.function import Function, Instruction, Local, Symbol, Value, constant
from iseldiff.model.ir.types import I1, I8, I32, I64, Type, struct


def wide_function(choices: Choices, options: GeneratorOptions) -> Function:
    builder = Wide(choices, options)
    builder.makers |= further_makers(builder)
    low, high = options.instructions
    size = min(choices.between(low, high), choices.between(low, high) + 2)
    if choices.chance(4):  # so that later arguments arrive on the stack
        for _ in range(choices.between(5, 8)):
            builder.parameter(choices.pick((I64, I32, I8)))
    function = builder.finish(builder.result(size))
    extend = function.returns.kind == "int" and function.returns.total_bits < 32 and not function.returns.lanes
    function = function._replace(
        attributes=choices.pick((("optsize",), ("minsize", "optsize"))) if choices.chance(15) else (),
        return_attributes=(choices.pick(("zeroext", "signext")),) if extend and choices.chance(15) else (),
    )
    return maybe_constrained(function, choices) if builder.is_strict else with_hints(function, builder)


def further_makers(builder: Expressions) -> dict[str, Maker]:
    return vector_makers(builder) | atomic_makers(builder) | assembling_makers(builder) | call_makers(builder)


class Wide(Expressions):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        self.makers |= {"br": self.branch, "switch": self.switch, "loop": self.loop}
        self.loop_depth = 0

    def result(self, size: int) -> Value | None:
        choices, type_ = self.choices, self.palette[0]
        if "icmp" in self.operations and choices.chance(15):
            return self.condition(type_.of(I1) if choices.chance(20) else I1, size)
        if not fits_a_register(type_) and choices.chance(75):
            self.store(type_, size)
            return None
        if "store" in self.operations and choices.chance(30):
            for share in sorted(choices.split(size, choices.between(1, 3)), reverse=True):
                self.store(choices.pick(self.palette), share)
            return None
        if size < 2 or not choices.chance(15):
            return self.value(type_, size)
        members = (type_, choices.pick(self.palette))
        values = [self.value(member, share) for member, share in zip(members, (size - size // 2, size // 2))]
        whole: Value = Symbol(struct(*members), "poison")
        for index, value in enumerate(values):
            whole = self.emit("insertvalue", whole.type, [whole, value], indices=(index,))
        return whole

    def start(self, label: str) -> None:
        self.label, self.blocks[label] = label, []

    def join(self, type_: Type, arms: list[str], size: int, direct: str | None) -> Value:
        """Fill the arms, and merge their values. `direct` is a label that the branch gave to the merging block."""
        merge, source, known = direct or self.name("join"), self.label, len(self.available)
        earlier = self.existing(type_)
        incoming = {source: self.choices.pick(earlier) if earlier else self.constant(type_)} if direct else {}
        for label, share in zip(arms, self.choices.split(size, len(arms))):
            self.start(label)
            value = self.operand(type_, share, 40)
            incoming[self.label] = value
            self.effect("br", [], labels=(merge,))
            del self.available[known:]
        self.start(merge)
        return self.emit("phi", type_, list(incoming.values()), labels=tuple(incoming))

    def branch(self, type_: Type, size: int) -> Value:
        first, rest = self.choices.split(size, 2)
        condition, labels = self.condition(I1, first), [self.name("then"), self.name("else")]
        self.effect("br", [condition], labels=tuple(labels))
        direct = labels.pop(self.choices.below(2)) if self.choices.chance(50) else None
        return self.join(type_, labels, rest, direct)

    def switch(self, type_: Type, size: int) -> Value:
        choices = self.choices
        first, rest = choices.split(size, 2)
        subject = self.value(self.related(I32, lambda scalar: scalar.kind == "int") or I32, first)
        start, step = choices.pick((0, 0, 1, -2, self.number(subject.type).bits)), choices.pick((1, 1, 1, 2, 7))
        cases = dict.fromkeys(constant(subject.type, start + step * index) for index in range(choices.between(1, 7)))
        arms = [self.name("case") for _ in range(choices.between(2, 4))]
        labels = [arms[0], *(arms[1 + index % (len(arms) - 1)] for index in range(len(cases)))]
        self.effect("switch", [subject, *cases], labels=tuple(labels))
        return self.join(type_, list(dict.fromkeys(labels)), rest, None)

    def loop(self, type_: Type, size: int) -> Value | None:
        """Runs one to eight times."""
        if self.loop_depth:
            return None
        choices, counter_type = self.choices, self.choices.pick((I32, I64, I8))
        initial = self.operand(type_, 0, 40)
        last = self.emit("and", counter_type, [self.leaf(counter_type), constant(counter_type, 7)])
        entry, head, done = self.label, self.name("loop"), self.name("done")
        self.effect("br", [], labels=(head,))
        self.start(head)
        counter, carried = Local(counter_type, self.name("%i")), Local(type_, self.name("%c"))
        self.available += (counter, carried, carried, carried)
        self.loop_depth += 1
        updated = self.value(type_, max(size, 1))
        self.loop_depth -= 1
        used = any(carried in each.operands for block in self.blocks.values() for each in block)
        step = self.emit("add", counter_type, [counter, constant(counter_type, 1)])
        again = self.emit("icmp", I1, [counter, last], predicate=choices.pick(("ult", "ne", "slt")))
        self.effect("br", [again], labels=(head, done))
        self.blocks[head][:0] = [
            Instruction("phi", counter, (constant(counter_type, 0), step), labels=(entry, self.label)),
            Instruction("phi", carried, (initial, updated), labels=(entry, self.label)),
        ]
        self.start(done)
        return updated if used else carried
