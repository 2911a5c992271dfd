"""Globals and allocas, and accesses that stay inside them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from iseldiff.fuzz.generate.careful import Careful
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.conventions import THREADLOCAL_ADDRESS, has
from iseldiff.fuzz.generate.options import NATIVE, GeneratorOptions
from iseldiff.fuzz.generate.prototypes import SPAN
from iseldiff.model.ir.function import (
    Aggregate,
    Expression,
    Function,
    Global,
    GlobalVariable,
    Instruction,
    Local,
    Module,
    Value,
    constant,
)
from iseldiff.model.ir.types import (
    I1,
    I8,
    I32,
    I64,
    PTR,
    VOID,
    Type,
    alignment,
    array,
    has_settled_layout,
    round_up,
    store_size,
)

_RESULTS = Global(PTR, "@results")
_LINKAGES = ((), ("dso_local",), ("internal",))
_THREAD_LOCAL = ("thread_local", "thread_local(initialexec)", "thread_local(localexec)", "thread_local(localdynamic)")
_LENGTHS = (1, 2, 3, 4, 7, 8, 12, 15, 16, 17, 24, 31, 32, 33, 48, 63, 64, 100, 128, 256)
_VAST = (300, 4096, 5000, 33000, 70000)  # past the reach of short offsets, and past a page


class InitializedBytes(NamedTuple):
    """Bytes that are initialized."""

    pointer: Value
    size: int
    align: int
    home: Literal["frame", "global", "unknown"]
    writable: bool = True


@dataclass
class Unit:
    """The module that the functions of one program fill together."""

    globals: list[GlobalVariable] = field(default_factory=list)
    places: list[InitializedBytes] = field(default_factory=list)  # of the globals that any function may use as they are
    functions: dict[str, Function] = field(default_factory=dict)
    results_size: int = 0

    def module(self) -> Module:
        type_ = array(round_up(self.results_size, 8) // 8, I64)
        results = GlobalVariable(_RESULTS.name[1:], type_, constant(type_, 0), qualifiers=("dso_local",), align=16)
        return Module((*self.globals, *[results] * bool(self.results_size)), tuple(self.functions.values()))


class Objects(Careful):
    def __init__(self, choices: Choices, options: GeneratorOptions, unit: Unit) -> None:
        super().__init__(choices, options)
        self.unit, self.declarations = unit, unit.functions
        self.places: list[InitializedBytes] = []  # its own
        self.subscripts: list[Local] = []  # of the enclosing loops; each is below 4
        self.frame_percent = choices.pick((0, 30, 70))

    def place(self, size: int, align: int = 1, writable: bool = True, in_frame: bool = True) -> InitializedBytes:
        """One that is at hand, or a new one. Unless `in_frame`, it outlives this function's frame."""
        at_hand = {*self.available, *(each.value for each in self.parameters)}
        fitting = [
            each
            for each in (*(own for own in self.places if own.pointer in at_hand), *self.unit.places)
            if each.size >= size and each.align >= align and each.writable >= writable
            if in_frame or each.home != "frame"
        ]
        if fitting and not self.choices.chance(25 / len(fitting)):
            return self.choices.pick(fitting)
        size = round_up(max(size, self.choices.pick((SPAN, SPAN, 64, 128))), 8)
        align = max(align, self.choices.pick((8, 16, 16, 16, 4, 32, 64)))
        if in_frame and self.choices.chance(self.frame_percent):
            return self.new_alloca(size, align)
        return self.new_global(size, align, writable or self.choices.chance(50))

    def new_global(self, size: int, align: int, writable: bool) -> InitializedBytes:
        choices, element = self.choices, self.choices.pick((I64, I32))
        type_ = array(size * 8 // element.bits, element)
        pattern = [constant(element, choices.bits(element.bits)) for _ in range(min(type_.length, 7))]
        initializer = Aggregate(type_, tuple(pattern * type_.length)[: type_.length])
        is_per_thread = writable and choices.chance(8)
        qualifiers = (*choices.pick(_LINKAGES[is_per_thread:]), *[choices.pick(_THREAD_LOCAL)] * is_per_thread)
        pointer = self.define(initializer, not writable, qualifiers, align)
        if is_per_thread and has(self.options, THREADLOCAL_ADDRESS):
            self.places.append(
                InitializedBytes(self.intrinsic("llvm.threadlocal.address.p0", PTR, pointer), size, align, "global")
            )
            return self.places[-1]
        self.unit.places.append(InitializedBytes(pointer, size, align, "global", writable))
        return self.unit.places[-1]

    def define(self, initializer: Value, is_constant: bool, qualifiers: tuple[str, ...], align: int) -> Global:
        name = f"data{len(self.unit.globals)}"
        self.unit.globals.append(GlobalVariable(name, initializer.type, initializer, is_constant, qualifiers, align))
        return Global(PTR, f"@{name}")

    def static_alloca(self, size: int, align: int) -> Local:
        """It counts as available only from here on, where it is about to be initialized."""
        pointer = Local(PTR, self.name("%v"))
        self.blocks["entry"].insert(0, Instruction("alloca", pointer, (), element=array(size, I8), align=align))
        self.available.append(pointer)
        return pointer

    def new_alloca(self, size: int, align: int) -> InitializedBytes:
        choices = self.choices
        if choices.chance(20):
            count = self.emit("add", I64, [self.masked(self.leaf(I64), 128), constant(I64, size)])
            pointer: Value = self.emit("alloca", PTR, [count], element=I8, align=align)
        else:
            unused = round_up(choices.pick(_VAST), align) if choices.chance(15) else 0
            pointer = self.offset(self.static_alloca(size + unused, align), unused * choices.below(2))
        place = InitializedBytes(pointer, size, align, "frame")
        if choices.chance(50):
            self.transfer("memcpy", place, self.place(size, writable=False, in_frame=False), constant(I64, size))
        else:
            self.fill(pointer, constant(I64, size))
        self.places.append(place)
        return place

    def offset(self, pointer: Value, distance: int) -> Value:
        if not distance:
            return pointer
        flags = ("inbounds",) * self.choices.chance(50)
        step = Instruction("getelementptr", None, (pointer, constant(I64, distance)), flags, element=I8)
        return Expression(PTR, step) if isinstance(pointer, Global) else self.append(step, PTR)

    def within(self, place: InitializedBytes, type_: Type, distance: int) -> tuple[Value, int]:
        return self.offset(place.pointer, distance), _aligned(type_, place.align | distance)

    def address(self, type_: Type, size: int, writable: bool = True) -> tuple[Value, int]:
        choices, step = self.choices, store_size(type_)
        subscript = choices.pick(self.subscripts) if self.subscripts and choices.chance(70) else None
        place = self.place(step * (4 if subscript else 1), writable=writable)
        if not (subscript or size or choices.chance(15)):
            unit = step if choices.chance(80) else 1
            return self.within(place, type_, unit * choices.below((place.size - step) // unit + 1))
        index = subscript or self.masked(self.value(choices.pick((I64, I32)), size), min(place.size // step, 16))
        pointer = self.emit("getelementptr", PTR, [place.pointer, index], element=array(step, I8))
        return pointer, _aligned(type_, place.align | step)

    def load(self, type_: Type, size: int) -> Value:
        if type_.total_bits % 8:  # may be loaded only from where it was stored
            return self.leaf(type_)
        pointer, align = self.address(type_, size, writable=False)
        return self.emit("load", type_, [pointer], align=align, flags=("volatile",) * self.choices.chance(3))

    def store(self, type_: Type, size: int) -> None:
        if type_.total_bits % 8:  # its padding would poison later loads
            self.record(self.value(type_, size))
        else:
            super().store(type_, size)

    def record(self, value: Value) -> None:
        """Store it where nothing else is stored, and nothing is loaded."""
        align = _aligned(value.type, 16)
        distance = round_up(self.unit.results_size, align)
        self.unit.results_size = distance + store_size(value.type)
        self.effect("store", [value, self.offset(_RESULTS, distance)], align=align)

    def neighbours(self, type_: Type, count: int, writable: bool) -> list[tuple[Value, int]]:
        step = store_size(type_)
        place = self.place(step * count, writable=writable)
        start = step * self.choices.below(place.size // step - count + 1)
        order = list(range(count))[:: self.choices.pick((1, 1, -1))]
        if self.choices.chance(25):
            order.append(order.pop(self.choices.below(count)))
        return [self.within(place, type_, start + step * index) for index in order]

    def run_of_accesses(self) -> list[Value]:
        """Neighbouring loads or stores, which LLVM pairs and merges, at times with another access among them."""
        choices, count = self.choices, self.choices.pick((2, 2, 3, 4, 4, 8))
        type_ = choices.pick([*NATIVE, *(each for each in self.palette if each.total_bits in (32, 64, 128))])
        values: list[Value]
        match choices.below(4):
            case 0:
                values = [self.constant(type_)] * count if choices.chance(50) else [constant(type_, 0)] * count
            case 1:
                values = [self.operand(type_, 0, 60) for _ in range(count)]
            case _:
                sources = self.neighbours(type_, count, writable=False)
                values = [self.emit("load", type_, [pointer], align=align) for pointer, align in sources]
                if choices.chance(40):
                    return values
        seen = []
        for value, (pointer, align) in zip(values, self.neighbours(type_, count, writable=True)):
            if choices.chance(12):
                self.store(type_, choices.below(2))
            elif choices.chance(8):
                seen.append(self.load(type_, choices.below(2)))
            self.effect("store", [value, pointer], align=align)
        return seen

    def block_operation(self) -> list[Value]:
        """memset, memcpy or memmove."""
        choices, most = self.choices, self.choices.pick(_LENGTHS)
        length = self.masked(self.leaf(I64), most + 1) if choices.chance(20) else constant(I64, most)
        target = self.place(most)
        if choices.chance(30):
            self.fill(self.part(target, most).pointer, length)
        else:
            source = self.place(most, writable=False)
            homes = {target.home, source.home}
            apart = source != target and ("frame" in homes or homes == {"global"})
            name = "memcpy" if apart and choices.chance(75) else "memmove"
            name += ".inline" * (name == "memcpy" and not isinstance(length, Local) and choices.chance(15))
            self.transfer(name, self.part(target, most), self.part(source, most), length)
        return []

    def part(self, place: InitializedBytes, size: int) -> InitializedBytes:
        distance = self.choices.below(place.size - size + 1) if self.choices.chance(50) else 0
        both = place.align | distance
        return place._replace(pointer=self.offset(place.pointer, distance), size=size, align=both & -both)

    def fill(self, pointer: Value, length: Value) -> None:
        byte = self.operand(I8, 0, 50) if self.choices.chance(70) else constant(I8, 0)
        self.intrinsic("llvm.memset.p0.i64", VOID, pointer, byte, length, constant(I1, 0))

    def transfer(self, name: str, target: InitializedBytes, source: InitializedBytes, length: Value) -> None:
        self.intrinsic(f"llvm.{name}.p0.p0.i64", VOID, target.pointer, source.pointer, length, constant(I1, 0))
        if self.choices.chance(60):
            call = self.blocks[self.label].pop()
            promises = (f"align {target.align}",), (f"align {source.align}",), (), ()
            self.blocks[self.label].append(call._replace(site=call.site._replace(arguments=promises)))

    def ends_of(self, place: InitializedBytes) -> list[Value]:
        """Its first and its last bytes, which is where a copy goes wrong."""
        type_ = I64 if place.size >= 8 else I8
        ends = [self.within(place, type_, at) for at in dict.fromkeys((0, place.size - store_size(type_)))]
        return [self.emit("load", type_, [pointer], align=align) for pointer, align in ends]


def _aligned(type_: Type, multiple: int) -> int:
    """The alignment that an access may claim, at an address with no lower bit set than `multiple` has."""
    return min(alignment(type_) if has_settled_layout(type_) else 1, multiple & -multiple)
