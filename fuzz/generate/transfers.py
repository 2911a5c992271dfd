"""Functions that leave Hexagon many register transfers: calls, returned pairs and phis, with other work among them."""

from __future__ import annotations

from iseldiff.fuzz.generate.builder import Builder
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.model.ir.function import (
    Function,
    GlobalVariable,
    Local,
    Module,
    Parameter,
    Symbol,
    Value,
    call_to,
    constant,
)
from iseldiff.model.ir.types import I1, I8, I32, I64, PTR, struct

_ARITIES = (2, 3, 4, 6)
_CALLEES = {n: Function(f"take{n}", (Parameter(Local(I32, "")),) * n, I32, ()) for n in _ARITIES}
_MODULE = Module((GlobalVariable("first", I32), GlobalVariable("second", I32)), tuple(_CALLEES.values()))
_SYMBOLS = tuple(Symbol(I32, f"ptrtoint (ptr @{each.name} to i32)") for each in _MODULE.globals)
_FIELD_WIDTHS = (6, 8, 8, 16, 32)  # of the immediates that decide among the forms


def transfer_function(choices: Choices, options: GeneratorOptions) -> Function:
    builder = _Transfers(choices, options)
    steps = (builder.compute, builder.compute, builder.store, builder.load, builder.call, builder.call, builder.branch)
    for _ in range(choices.between(*options.instructions) - 1):
        choices.pick(steps)()
    function = builder.finish(choices.pick((builder.pair, builder.pair, builder.tail_call, builder.wide))())
    attributes = choices.pick(((), (), (), ("optsize",), ("optsize",), ("minsize", "optsize")))
    return function._replace(attributes=("nounwind",) * choices.chance(80) + attributes, module=_MODULE)


class _Transfers(Builder):
    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        for _ in range(choices.between(2, 5)):
            self.parameter(I32)
        self.pointer = self.parameter(PTR)
        self.immediate_percent = choices.pick((15, 40, 70))

    def register(self) -> Local:
        """Often the latest result, so that little is dead."""
        results = [each for each in self.available if each.type == I32]
        return results[-1] if results and self.choices.chance(30) else self.choices.pick(self.existing(I32))

    def source(self) -> Value:
        choices = self.choices
        if not choices.chance(self.immediate_percent):
            return self.register()
        if choices.chance(15):
            return choices.pick(_SYMBOLS)
        limit = 1 << choices.pick(_FIELD_WIDTHS) - 1
        edges = (limit - 1, limit, -limit, -limit - 1, 2 * limit - 1, 2 * limit)
        return constant(I32, choices.pick(edges) if choices.chance(40) else choices.between(-limit, limit))

    def compute(self) -> None:
        self.emit(self.choices.pick(("add", "sub", "mul", "xor", "and")), I32, [self.register(), self.source()])

    def address(self) -> Local:
        offset = constant(I32, 8 * self.choices.below(4))
        return self.emit("getelementptr", PTR, [self.pointer, offset], element=I8)

    def load(self) -> None:
        self.emit("load", I32, [self.address()], align=4)

    def store(self) -> None:
        value = self.wide() if self.choices.chance(20) else self.source()
        if self.choices.chance(15):
            value = self.emit("trunc", I8, [value])
        self.effect("store", [value, self.address()], align=value.type.bits // 8)

    def call(self) -> None:
        self._call("")

    def tail_call(self) -> Value:
        return self._call("tail")

    def _call(self, tail: str) -> Local:
        arity = self.choices.pick(_ARITIES)
        call = call_to(_CALLEES[arity], None, tuple(self.source() for _ in range(arity)), tail)
        return self.emit("call", I32, call.operands, site=call.site)

    def branch(self) -> None:
        """The phis put transfers at the ends of blocks, where only the successors say what is live."""
        condition = self.emit("icmp", I1, [self.register(), self.source()], predicate=self.choices.pick(("eq", "slt")))
        start, arm, join, known = self.label, self.name("then"), self.name("join"), len(self.available)
        direct = [self.source(), self.source()]
        self.effect("br", [condition], labels=(arm, join))
        self.label, self.blocks[arm] = arm, []
        self.choices.pick((self.store, self.call))()
        incoming = [(value, self.source()) for value in direct]
        self.effect("br", [], labels=(join,))
        self.label, self.blocks[join] = join, []
        del self.available[known:]
        for values in incoming:
            self.emit("phi", I32, values, labels=(start, arm))

    def pair(self) -> Value:
        whole: Value = Symbol(struct(I32, I32), "poison")
        for index in range(2):
            whole = self.emit("insertvalue", whole.type, [whole, self.source()], indices=(index,))
        return whole

    def wide(self) -> Value:
        low, high = (self.emit("zext", I64, [self.source()]) for _ in range(2))
        return self.emit("or", I64, [low, self.emit("shl", I64, [high, constant(I64, 32)])])
