"""A few variables, and blocks that jump anywhere, as with `goto` in C.

LLVM's optimizer turns the variables into `phi`s. What is left are shared tails, loops with several entries and
values that live across many edges, which nested conditions and loops never give.
"""

from __future__ import annotations

from iseldiff.fuzz.generate.careful import Careful
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.idioms import NEIGHBOURS, ordinary_type
from iseldiff.fuzz.generate.options import NATIVE, GeneratorOptions
from iseldiff.model.ir.function import Function, Value, constant
from iseldiff.model.ir.types import I1, I8, I32, I64, PTR, Type, alignment, store_size

MOST_JUMPS_BACK = 5  # in one call
_OPERATIONS = (*NEIGHBOURS, "arithmetic", "logic", "overflow", "shufflevector", "extractelement", "insertelement")


def jumping_function(choices: Choices, options: GeneratorOptions) -> Function:
    types = options.types or ("native", "native", ordinary_type(choices, options).text)
    return _Jumps(choices, options._replace(types=types, operations=options.operations or _OPERATIONS)).build()


class _Jumps(Careful):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        self.labels = [self.name("label") for _ in range(choices.between(3, 7))]
        self.output = self.parameter(PTR, ("noalias",))
        types = [*self.palette, choices.pick(NATIVE)]
        self.variables = [(each, self._variable(self._first_value(each))) for each in types]
        self.jumps_left = self._variable(constant(I32, MOST_JUMPS_BACK))

    def _first_value(self, type_: Type) -> Value:
        return self.constant(type_) if self.choices.chance(25) else self.parameter(type_)

    def _variable(self, value: Value) -> Value:
        pointer = self.emit("alloca", PTR, [], element=value.type, align=alignment(value.type))
        self.effect("store", [value, pointer], align=1)
        return pointer

    def leaf(self, type_: Type) -> Value:
        own = [pointer for each, pointer in self.variables if each == type_]
        if own and self.choices.chance(85):
            return self.emit("load", type_, [self.choices.pick(own)], align=1)
        if type_ in NATIVE and self.choices.chance(70):
            return self.resized(self.leaf(self.variables[-1][0]), type_)
        return super().leaf(type_)

    def build(self) -> Function:
        self.effect("br", [], labels=(self.labels[0],))
        for at, label in enumerate(self.labels[:-1]):
            self.start(label)
            self.available = []  # those of other blocks need not dominate this one
            for _ in range(self.choices.pick((0, 1, 1, 1, 2))):
                self._statement()
            self._jump(at)
        self.start(self.labels[-1])
        for index, (type_, pointer) in enumerate(self.variables):
            self._publish(index, self.emit("load", type_, [pointer], align=1))
        return self.finish(None)

    def _statement(self) -> None:
        type_, pointer = self.choices.pick(self.variables)
        value = self.operand(type_, self.choices.below(3), 50)
        self.effect("store", [value, pointer], align=1)
        if self.choices.chance(25):  # so that the optimizer cannot turn the branch into a `select`
            self._publish(len(self.variables) + self.choices.below(2), value)

    def _publish(self, slot: int, value: Value) -> None:
        offset = constant(I64, slot * max(store_size(each) for each, _ in self.variables))
        self.effect("store", [value, self.emit("getelementptr", PTR, [self.output, offset], element=I8)], align=1)

    def _jump(self, at: int) -> None:
        """The next block is always among the successors, so every block can be reached."""
        choices, following = self.choices, self.labels[at + 1]
        if choices.chance(15):
            subject = self.masked(self.leaf(I32), 8)
            cases = [constant(I32, each) for each in choices.some(range(8), 50)]
            labels = (following, *(choices.pick(self.labels[at + 1 :]) for _ in cases))
            self.effect("switch", [subject, *cases], labels=labels)
            return
        goal, condition = choices.below(len(self.labels)), self.condition(I1, choices.between(1, 2))
        if goal <= at:
            left = self.emit("load", I32, [self.jumps_left], align=1)
            self.effect("store", [self.emit("sub", I32, [left, constant(I32, 1)]), self.jumps_left], align=1)
            may_jump = self.emit("icmp", I1, [left, constant(I32, 0)], predicate="sgt")
            condition = self.emit("and", I1, [condition, may_jump])
        self.effect("br", [condition], labels=(self.labels[goal], following))
