"""Loops over arrays, as C programs have them, for LLVM's vectorizers to work on. An idiom computes each element."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.idioms import idiom_function, options_for, without_waste
from iseldiff.fuzz.generate.idioms.composer import Composer, idioms_for
from iseldiff.fuzz.generate.idioms.notation import Table
from iseldiff.fuzz.generate.idioms.scope import Scope, Unfit
from iseldiff.fuzz.generate.near_miss import near_miss
from iseldiff.fuzz.generate.options import FAST_MATH, GeneratorOptions
from iseldiff.model.ir.function import Function, Instruction, Local, Module, Value, call_to, constant
from iseldiff.model.ir.operations.constrained import STRICT
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.types import DOUBLE, FLOAT, HALF, I1, I8, I16, I32, I64, PTR, Type

_ELEMENTS = (I32, I32, I32, I32, I16, I16, I8, I8, I64, I64, FLOAT, FLOAT, DOUBLE, HALF)
_PLAIN_KERNEL = "define i32 @f(i32 %a, i32 %b) {\n  %v = mul i32 %a, %b\n  ret i32 %v\n}"
_ARRAY_BYTES = 1024
TRIES = 12

# What `#pragma clang loop` can ask for. Left alone, the optimizer unrolls a short loop and tries the SLP vectorizer.
_VECTORIZE = (
    '!"llvm.loop.vectorize.enable", i1 1',
    '!"llvm.loop.interleave.count", i32 1',
    '!"llvm.loop.unroll.disable"',
)
_PRAGMAS = [
    (*_VECTORIZE, *width, *masked)
    for width in ((), (), *([f'!"llvm.loop.vectorize.width", i32 {lanes}'] for lanes in (2, 4, 8, 16)))
    for masked in ((), (), (), ['!"llvm.loop.vectorize.predicate.enable", i1 1'])
]

# `x` is the value so far, and `y` or the narrower `a` is the new element.
REDUCTIONS = (
    Table("number", "scalar", """
sum:            (add|add|sub x y)
any-operation:  (associative x y)
extreme:        (Extreme x y)
widening-sum:   (add x (ext a))
sum-of-squares: (add x (mul e=(ext a) e))
sum-of-some:    (any (Choose (cmp y C|0) (add x y) x) (add x (select (cmp y C|0) y 0)))
last-of-some:   (select (cmp y C|0) y|z|D x)
"""),
    Table("int", "scalar", """
count:          (add x (zext (any (cmp y C|0) (cmp a C|0))))
dot-product:    (add x (mul (ext a) (zext|sext b)))
distances:      (add x (Abs (sub (ext a) (ext b))))
"""),
)  # fmt: skip


def loop_function(choices: Choices, options: GeneratorOptions) -> Function:
    kernel = _kernel(choices, options)
    kernels = [kernel, near_miss(kernel, choices, options, is_bound=True)] if choices.chance(25) else [kernel]
    kernels = [each._replace(name=f"element{at}", linkage="internal") for at, each in enumerate(kernels)]
    pragma = choices.below(len(_PRAGMAS)) if choices.chance(70) else None
    function = without_waste(_Loop(choices, options, kernels, pragma).build())
    hints = "".join(f", !{{{each}}}" for each in _PRAGMAS[pragma or 0])
    called = {each.callee for each in function.instructions()}
    return function._replace(
        module=Module(
            functions=tuple(each for each in kernels if f"@{each.name}" in called),
            metadata=(f"!{pragma} = distinct !{{!{pragma}{hints}}}",) * (pragma is not None),
        ),
        attributes=("optsize",) * choices.chance(20),  # with which the last iterations are masked, and not peeled off
    )


def _kernel(choices: Choices, options: GeneratorOptions) -> Function:
    """From scalars to a scalar."""
    for _ in range(TRIES):
        own = options._replace(types=(choices.pick(_ELEMENTS).text,), instructions=(1, 4))
        kernel = idiom_function(choices, own)
        types = {kernel.returns, *(each.value.type for each in kernel.parameters)}
        if kernel.parameters and types <= {*_ELEMENTS, I1} and STRICT not in kernel.attributes:
            return kernel._replace(attributes=("alwaysinline",))
    return parse_function(_PLAIN_KERNEL)


Source = Callable[[int], Value]  # what an argument is for each member of a group


class _Loop(Composer):
    """Each iteration computes one group of neighbouring elements, as if of an array of structs."""

    def __init__(
        self, choices: Choices, options: GeneratorOptions, kernels: list[Function], pragma: int | None
    ) -> None:
        super().__init__(choices, options_for(I32, choices, options._replace(operations=("add", FAST_MATH))))
        self.kernels, self.room, self.flag_percent, self._best_alignment = kernels, 0, 0, 16
        self.group = choices.pick((1, 1, 1, 1, 1, 2, 2, 3, 4, 8))
        self.hints = () if pragma is None else (("llvm.loop", f"!{pragma}"),)
        elements = choices.pick((16, 16, 32, 32, 32, 64, 19) if self.hints else (4, 8, 8, 16, 16, 32))
        self.most = max(elements // self.group, 2)  # iterations; few, so that the interpreter is quick
        self.counter = Local(I64, self.name("%i"))
        self.arrays: dict[Type, Value] = {}  # the last of each type
        self.may_overlap = choices.chance(8)

    def build(self) -> Function:
        choices, count = self.choices, constant(I64, self.most)
        if choices.chance(20):
            given = self.emit("and", I32, [self.parameter(I32), constant(I32, (1 << self.most.bit_length() - 1) - 1)])
            count = self.emit("zext", I64, [self.emit("add", I32, [given, constant(I32, 1)])])
        self.effect("br", [], labels=("loop",))
        self.start("loop")
        sources = [self._source(each.value.type) for each in self.kernels[0].parameters]
        elements = [self._element(member, sources) for member in range(self.group)]
        carried = self._reduced(elements) if choices.chance(40) else None
        if not carried:
            self._store(elements)
        following = self.emit("add", I64, [self.counter, constant(I64, 1)], flags=("nuw", "nsw"))
        again = self.emit("icmp", I1, [following, count], predicate="ult")
        self.effect("br", [again], labels=("loop", "done"), metadata=self.hints)
        for own, first, then in filter(None, ((self.counter, constant(I64, 0), following), carried)):
            self.blocks["loop"].insert(0, Instruction("phi", own, (first, then), labels=("entry", self.label)))
        self.start("done")
        return self.finish(carried[2] if carried else None)

    def _element(self, member: int, sources: list[Source]) -> Value:
        kernel = self.kernels[member % len(self.kernels)]
        arguments, result = tuple(source(member) for source in sources), Local(kernel.returns, self.name("%v"))
        self.blocks[self.label].append(call_to(kernel, result, arguments))
        return self.emit(self.choices.pick(("zext", "sext")), I8, [result]) if result.type == I1 else result

    def _array(self, type_: Type) -> Value:
        """Its size lets the optimizer load what a condition guards, and tells where its inputs may lie."""
        size = (f"dereferenceable({_ARRAY_BYTES})",) * self.choices.chance(70)
        self.arrays[type_] = self.parameter(PTR, (*["noalias"] * (not self.may_overlap), *size))
        return self.arrays[type_]

    def _address(self, array: Value, type_: Type, stride: int, offset: int) -> Value:
        scaled = self.emit("mul", I64, [self.counter, constant(I64, stride)], flags=("nsw",))
        index = self.emit("add", I64, [scaled, constant(I64, offset)], flags=("nsw",))
        return self.emit("getelementptr", PTR, [array, index], element=type_, flags=("inbounds",))

    def _load(self, array: Value, type_: Type, stride: int, offset: int) -> Value:
        return self.emit("load", type_, [self._address(array, type_, stride, offset)], align=type_.bits // 8)

    def _source(self, type_: Type) -> Source:
        choices = self.choices
        if type_ == I1:
            tested, bound = self._source(own := choices.pick((I8, I16, I32))), self.number(own)
            predicate = choices.pick(("ne", "eq", "slt", "sgt", "ult", "ugt"))
            return lambda member: self.emit("icmp", I1, [tested(member), bound], predicate=predicate)
        match choices.below(20):
            case 0 | 1:
                invariant = self.parameter(type_)
                return lambda _: invariant
            case 2:
                return lambda _: self.number(type_)
            case 3:
                op = "uitofp" if type_.kind == "float" else "trunc"
                return lambda _: self.counter if type_ == I64 else self.emit(op, type_, [self.counter])
            case 4:
                return partial(self._looked_up, self._array(type_), type_, self._elements_of(I8))
            case 5 | 6 | 7 | 8 if type_.bits > 8:  # C promotes what is narrow
                narrow = self._elements_of(choices.pick([each for each in (I8, I16, I32) if each.bits < type_.bits]))
                op = choices.pick(("uitofp", "sitofp") if type_.kind == "float" else ("zext", "sext"))
                return lambda member: self.emit(op, type_, [narrow(member)])
        return self._elements_of(type_)

    def _looked_up(self, table: Value, type_: Type, indices: Source, member: int) -> Value:
        index = self.emit("zext", I64, [self.emit("and", I8, [indices(member), constant(I8, 15)])])
        return self.emit("load", type_, [self.emit("getelementptr", PTR, [table, index], element=type_)], align=1)

    def _elements_of(self, type_: Type) -> Source:
        choices, group = self.choices, self.group
        is_shared = type_ in self.arrays and choices.chance(25)
        array = self.arrays[type_] if is_shared else self._array(type_)
        stride = group * choices.pick((1, 1, 1, 1, 1, 1, 1, 1, 2, 2, -1, 3, 4))
        first = (self.most - 1) * group * (stride < 0) + is_shared * choices.pick((1, 1, 2, group))
        order = choices.pick((0, 0, 0, 0, 1, 3))
        return lambda member: self._load(array, type_, stride, first + (member ^ order) % group)

    def _store(self, elements: list[Value]) -> None:
        choices, own = self.choices, elements[0].type
        type_ = choices.pick((I8, I16, I32)) if own.kind == "int" and choices.chance(25) else own
        type_ = type_ if type_.bits <= own.bits else own
        array = self.arrays[type_] if type_ in self.arrays and choices.chance(15) else self._array(type_)
        is_guarded = choices.chance(20)
        if is_guarded:
            self.effect("br", [self._source(I1)(0)], labels=("guarded", "latch"))
            self.start("guarded")
        for member, element in enumerate(elements):
            value = element if type_ == own else self.emit("trunc", type_, [element])
            self.effect("store", [value, self._address(array, type_, self.group, member)], align=type_.bits // 8)
        if is_guarded:
            self.effect("br", [], labels=("latch",))
            self.start("latch")

    def leaf(self, type_: Type) -> Value:
        return self._source(type_)(0)

    def _reduced(self, elements: list[Value]) -> tuple[Local, Value, Value] | None:
        """The value that the loop carries, with what it is at first and after an iteration."""
        own = elements[0].type
        idiom, arrays = self.choices.pick(idioms_for(REDUCTIONS, own)), dict(self.arrays)
        with self.attempt():
            is_widened = "a" in idiom.operands
            scope = Scope(self, Scope(self, own).type("W"), own) if is_widened else Scope(self, own)
            if scope.base not in _ELEMENTS:
                raise Unfit
            carried = Local(scope.base, self.name("%c"))
            value: Value = carried
            for element in elements:
                value = self.expand(idiom, scope, x=value, **dict.fromkeys("a" if is_widened else "y", element))
            return carried, self.parameter(scope.base) if self.choices.chance(40) else constant(scope.base, 0), value
        self.arrays = arrays
        return None
