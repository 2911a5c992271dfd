"""The everyday subset: what C compilers mostly hand to the selector, which is what the model is measured on."""

from __future__ import annotations

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import NATIVE, GeneratorOptions
from iseldiff.fuzz.generate.wide import Wide
from iseldiff.model.ir.function import (
    Function,
    Global,
    GlobalVariable,
    Instruction,
    Local,
    Module,
    Parameter,
    Symbol,
    Value,
    call_to,
    constant,
)
from iseldiff.model.ir.types import DOUBLE, FLOAT, I1, I8, I32, I64, I128, PTR, Type, array, integer, vector

_STAPLES = ("arithmetic", "logic", "shifts", "casts", "conditions", "memory", "branches", "call")
_OCCASIONAL = (
    *("division", "funnel-shifts", "overflow", "bit-counts", "umin", "umax", "smin", "smax", "abs"),
    *("uadd.sat", "sadd.sat", "usub.sat", "ssub.sat", "extractelement", "insertelement"),
)
_FLOATING = ("fadd", "fsub", "fmul", "fdiv", "fneg", "fcmp", "fpext", "fptrunc", "fptosi", "fptoui", "sitofp", "uitofp")
EVERYDAY_OPERATIONS = (*_STAPLES * 4, *_OCCASIONAL, *_FLOATING * 2)

_ON_LANES = ("add", "sub", "mul", "and", "or", "xor", "fadd", "fsub", "fmul", "fdiv", "load", "insertelement", "call")
_ELEMENTS = 16  # of each global and alloca, so that any index that `address` makes stays inside


def everyday_function(choices: Choices, options: GeneratorOptions) -> Function:
    builder = _Everyday(choices, options._replace(operations=options.operations or EVERYDAY_OPERATIONS))
    size, type_ = choices.between(*options.instructions), builder.palette[0]
    if choices.chance(4):  # so that later arguments arrive on the stack
        for _ in range(choices.between(5, 8)):
            builder.parameter(choices.pick((I64, I32, I8)))
    if choices.chance(20):
        builder.store(type_, size - 1)
        function = builder.finish(None)
    else:
        function = builder.finish(builder.condition(I1, size) if choices.chance(8) else builder.value(type_, size))
    return function._replace(module=Module(tuple(builder.globals), tuple(builder.callees)))


def _draw_type(choices: Choices) -> Type:
    match choices.below(20):
        case 19:
            return I128
        case 18:
            return integer(choices.between(2, 63))
        case 16 | 17:
            lane = choices.pick((*NATIVE, FLOAT, DOUBLE))
            return vector(128 // lane.bits, lane)
        case 13 | 14 | 15:
            return choices.pick((FLOAT, DOUBLE))
    return choices.pick((*NATIVE, I32, I64))


class _Everyday(Wide):
    has_patterns = False

    def __init__(self, choices: Choices, options: GeneratorOptions) -> None:
        super().__init__(choices, options)
        if not options.types:
            self.palette = [_draw_type(choices) for _ in range(choices.between(1, 3))]
        self.makers |= {"call": self.call}
        self.globals: list[GlobalVariable] = []
        self.callees: list[Function] = []

    def value(self, type_: Type, size: int) -> Value:
        """Vectors get only their plain arithmetic."""
        if not type_.lanes or not size:
            return super().value(type_, size)
        op = self.choices.pick([each for each in _ON_LANES if each[0] != "f" or type_.kind == "float"])
        if op in self.makers:
            return self.makers[op](type_, size - 1) or self.leaf(type_)
        op = op if (op[0] == "f") == (type_.kind == "float") else "fadd"
        return self.emit(op, type_, self.operands(type_, size - 1, 2))

    def operand(self, type_: Type, size: int, constant_percent: int) -> Value:
        found = super().operand(type_, size, constant_percent)
        return self.constant(type_) if isinstance(found, Symbol) else found

    def vector_of(self, scalar: Type) -> Type | None:
        return next((each for each in self.palette if each.lanes and each.scalar == scalar), None)

    def lane_index(self, lanes: int, size: int) -> Value:
        return constant(I32, self.choices.below(lanes))

    def address(self, type_: Type, size: int) -> tuple[Value, int]:
        """Behind a parameter, or in a global or an alloca."""
        choices, is_whole = self.choices, type_.total_bits in (8, 16, 32, 64, 128)
        if not is_whole or choices.chance(65):
            return super().address(type_, size)
        whole, align = array(_ELEMENTS, type_), type_.total_bits // 8
        if choices.chance(70):
            linkage = choices.pick(((), ("dso_local",), ("internal",)))
            self.globals.append(
                GlobalVariable(self.name("g"), whole, constant(whole, 1), qualifiers=linkage, align=align)
            )
            base: Value = Global(PTR, f"@{self.globals[-1].name}")
        else:
            base = Local(PTR, self.name("%s"))
            self.blocks["entry"].insert(0, Instruction("alloca", base, (), element=whole, align=align))
            self.effect("store", [self.operand(type_, 0, 30), base], align=align)
        index = self.bounded(I64, size, _ELEMENTS) if size else constant(I64, choices.pick((0, 0, 1, 3)))
        return self.emit("getelementptr", PTR, [base, index], element=type_, flags=("inbounds",)), align

    def call(self, type_: Type, size: int) -> Value:
        """The callee gives back its first argument. With many more, some go on the stack."""
        choices = self.choices
        types = [type_, *(choices.pick(self.palette) for _ in range(choices.pick((0, 0, 1, 1, 2, 3, 9))))]
        arguments = tuple(self.operand(each, share, 30) for each, share in zip(types, choices.split(size, len(types))))
        parameters = tuple(Parameter(Local(each, f"%p{index}")) for index, each in enumerate(types))
        body = Wide(choices, self.options).finish(parameters[0].value)
        linkage = choices.pick(("", "dso_local", "internal"))
        self.callees.append(callee := body._replace(name=self.name("callee"), parameters=parameters, linkage=linkage))
        call = call_to(callee, Local(type_, self.name("%v")), arguments, "tail" * choices.chance(50))
        if choices.chance(20):
            self.globals.append(
                GlobalVariable(self.name("g"), PTR, call.operands[0], qualifiers=("dso_local",), align=8)
            )
            pointer = self.emit("load", PTR, [Global(PTR, f"@{self.globals[-1].name}")], align=8)
            call = call._replace(operands=(pointer, *arguments))
        assert call.result
        self.blocks[self.label].append(call)
        self.available.append(call.result)
        return call.result
