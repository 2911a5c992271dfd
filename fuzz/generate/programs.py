"""Whole programs: a function, the functions that it calls, and their globals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.conventions import (
    ANY_VARIADIC_TAIL_CALL,
    CONVENTIONS,
    FRAME_ATTRIBUTES,
    MUSTTAIL_BYVAL,
    PORTABLE,
    VA_ARG,
    C,
    has,
    offered,
)
from iseldiff.fuzz.generate.inline_assembly import REGISTERS, hidden
from iseldiff.fuzz.generate.objects import InitializedBytes, Unit
from iseldiff.fuzz.generate.options import DEBUGGING, GeneratorOptions, draw_type, vary
from iseldiff.fuzz.generate.prototypes import Prototype, Prototypes, Slot
from iseldiff.fuzz.generate.statements import Statements, is_aggregate
from iseldiff.model.ir.abi import fits_a_register
from iseldiff.model.ir.debug_info import DEBUG_INFO
from iseldiff.model.ir.edits import with_operand
from iseldiff.model.ir.function import Aggregate, Block, Function, Global, Instruction, Local, Value, call_to, constant
from iseldiff.model.ir.slicing import MAX_CALLEE_INSTRUCTIONS
from iseldiff.model.ir.types import I1, I32, I64, PTR, VOID, Type, array, struct

MAX_CALL_DEPTH = 3
LONG_PERCENT, LONG_STATEMENTS = 5, (20, 60)
VARIADIC_PERCENT = 20
VA_LIST_SIZE = 32  # enough for either target

# What front ends pass to functions. Odd types would mostly find the faults that one instruction shows, at more cost.
_USUAL_TYPES = ("native", "native", "floating", "floating", "i128", "i128", "vector", "vector", "boolean")
_RARE_TYPES = ("wide-vector", "floating-vector", "floating-vector", "mask", "odd", "wide")
_PERSONALITY = Function("__gxx_personality_v0", (), I32, (), variadic=True)


def program_function(
    choices: Choices, options: GeneratorOptions, definition: type[Definition] | None = None
) -> Function:
    program = ProgramBuilder(choices, options, definition or Definition)
    length = choices.between(*LONG_STATEMENTS) if choices.chance(LONG_PERCENT) else 0
    return program.build(length or min(choices.between(*options.instructions) for _ in range(3)) // 2)


class _Callee(NamedTuple):
    prototype: Prototype
    header: Function


class ProgramBuilder:
    """Each has a few types and conventions, so that those meet often."""

    def __init__(self, choices: Choices, options: GeneratorOptions, definition: type[Definition]) -> None:
        drawn = (choices.pick(_RARE_TYPES if choices.chance(12) else _USUAL_TYPES) for _ in range(2))
        self.choices, self.unit, self.definition = choices, Unit(), definition
        self.options = vary(options._replace(types=options.types or ("native", *drawn)), choices)
        self.palette = [draw_type(choices, self.options) for _ in range(choices.between(2, 4))]
        self.prototypes = Prototypes(choices, options, self.palette)
        conventions = [each for each in offered(options, CONVENTIONS) if each.name in PORTABLE or not options.system]
        self.conventions = [
            C if choices.chance(15) else choices.pick(conventions) for _ in range(choices.between(1, 2))
        ]
        self.tail_percent = choices.pick((0, 30, 80))
        self.callees: list[_Callee] = []  # those that are finished, so that calls go round in no circle
        self.begun, self.most_callees = 0, choices.pick((1, 1, 2, 2, 3, 4))

    def build(self, length: int) -> Function:
        """The function under test, with so many statements, and all that it calls."""
        prototype = self.prototypes.draw(C) if self.choices.chance(15) else self.prototypes.plain()
        function = self.definition(self, prototype, "f", 0).build(length)
        return function._replace(module=self.unit.module())

    def define(self, prototype: Prototype, depth: int) -> _Callee:
        self.begun += 1
        name = f"callee{self.begun}"
        function = self.definition(self, prototype, name, depth).build(self.choices.pick((0, 0, 0, 0, 1, 1, 2)))
        self.unit.functions[name] = function._replace(linkage=self.choices.pick(("", "dso_local", "internal")))
        self.callees.append(_Callee(prototype, function))
        return self.callees[-1]

    def declare(self, returns: Type | None) -> _Callee:
        prototype = self.prototypes.settled(returns, variadic=self.choices.chance(VARIADIC_PERCENT))
        declaration = prototype.declaration()
        return _Callee(prototype, self.unit.functions.setdefault(declaration.name, declaration))


def _without(attributes: tuple[str, ...], unwanted: str) -> tuple[str, ...]:
    return tuple(each for each in attributes if each != unwanted)


class Definition(Statements):
    invoke_percent = 6  # of its calls

    def __init__(self, program: ProgramBuilder, prototype: Prototype, name: str, depth: int) -> None:
        super().__init__(program.choices, program.options, program.unit)
        self.program, self.prototype, self.depth = program, prototype, depth
        self.header, self.palette = prototype.header(name), program.palette
        self.parameters = list(self.header.parameters)
        self.personality: Function | None = None  # once it has a landing pad
        self.statements += [self.assembly_statement] * (self.options.target in REGISTERS and self.choices.chance(12))
        self.statements += [self.call_statement] * (self.choices.below(2))

    def build(self, length: int) -> Function:
        choices = self.choices
        self.receive()
        if choices.chance(12):  # a path that needs no frame
            early, rest = self.fork(self.condition(I1, 1))
            self.way_out(early, choices.some(self.unobserved, 30))
            self.start(rest)
        calls_at = choices.below(length + 1)
        self.write(calls_at)
        if choices.chance(30 * self.has_room() if self.depth else 80):
            self.unobserved += self.call_statement()
        self.write(length - calls_at)
        for place in self.places:
            if place.home == "frame" and place.pointer in self.available:
                self.unobserved += self.ends_of(place)
        if self.depth and choices.chance(10):
            self.recurse()
        elif choices.chance(15):
            for label in self.fork(self.condition(I1, 1)):
                self.way_out(label, self.unobserved)
        else:
            self.leave()
        blocks = tuple(Block(label, tuple(instructions)) for label, instructions in self.blocks.items())
        return self.header._replace(blocks=blocks, attributes=self.attributes())

    def frame_attributes(self) -> tuple[str, ...]:
        chosen = [each for each in offered(self.options, FRAME_ATTRIBUTES) if self.choices.chance(each.percent)]
        return tuple(word for each in chosen for word in self.choices.pick(each.alternatives).split())

    def attributes(self) -> tuple[str, ...]:
        words = *[DEBUG_INFO] * (not self.depth and DEBUGGING in self.options.operations), *self.frame_attributes()
        if not self.personality:
            return words
        self.unit.functions[self.personality.name] = self.personality
        return *_without(words, "nounwind"), f"personality ptr @{self.personality.name}"

    def receive(self) -> None:
        """Every argument is observed, or one that is passed wrongly would go unseen."""
        for slot, (value, _) in zip(self.prototype.slots, self.parameters):
            if slot.type == PTR:
                self.places.append(
                    InitializedBytes(value, slot.size, slot.align, "frame" if slot.has("byval") else "unknown")
                )
                self.unobserved += self.ends_of(self.places[-1])[: 2 if slot.has("byval") else 1]
                if slot.has("sret"):
                    self.fill(value, constant(I64, slot.size))
            else:
                self.unobserved += self.members(value)
        if self.prototype.further:
            self.read_further_arguments()

    def read_further_arguments(self) -> None:
        can_read = has(self.options, VA_ARG) or "apple" in self.options.system
        if not can_read and self.prototype.convention != C:
            return
        lists = [self.static_alloca(VA_LIST_SIZE, 8) for _ in range(self.choices.pick((1, 1, 2)))]
        self.intrinsic("llvm.va_start", VOID, lists[0])
        for copy in lists[1:]:
            self.intrinsic("llvm.va_copy", VOID, copy, lists[0])
        self.unobserved += [self.emit("va_arg", each, lists[-1:]) for each in self.prototype.further if can_read]
        for each in lists:
            self.intrinsic("llvm.va_end", VOID, each)

    def fork(self, condition: Value) -> tuple[str, str]:
        labels = self.name("then"), self.name("else")
        self.effect("br", [condition], labels=labels)
        return labels

    # Calls

    def new_prototype(self, returns: Type | None) -> Prototype:
        convention = self.choices.pick(self.program.conventions)
        if convention.results and returns not in (None, *convention.results):
            convention = C
        variadic = bool(convention.variadic) and self.choices.chance(VARIADIC_PERCENT)
        return self.program.prototypes.draw(convention, returns, variadic)

    def has_room(self) -> bool:
        """For another callee. All of them must stay below the size at which a saved case would lose some."""
        program = self.program
        is_small = sum(each.header.size for each in program.callees) < MAX_CALLEE_INSTRUCTIONS // 5
        return self.depth < MAX_CALL_DEPTH and program.begun < program.most_callees and is_small

    def callee(self, returns: Type | None = None) -> _Callee:
        choices, program = self.choices, self.program
        known = [each for each in program.callees if returns in (None, each.prototype.returns)]
        if known and choices.chance(15 if self.has_room() else 60):
            return choices.pick(known)
        if not self.has_room() or choices.chance(12):
            return program.declare(returns)
        return program.define(self.new_prototype(returns), self.depth + 1)

    def argument(self, slot: Slot, tail: str) -> Value:
        if slot.type != PTR:
            return self.operand(slot.type, self.choices.chance(10), 20)
        is_copied = slot.has("byval")
        return self.place(slot.size, slot.align, writable=not is_copied, in_frame=is_copied or not tail).pointer

    def call_of(self, callee: _Callee, tail: str = "") -> Instruction:
        if (
            callee.prototype.further
            and callee.prototype.convention != C
            and not has(self.options, ANY_VARIADIC_TAIL_CALL)
        ):
            tail = ""
        slots = *callee.prototype.slots, *map(Slot, callee.prototype.further)
        call = call_to(callee.header, None, tuple(self.argument(each, tail) for each in slots), tail)
        if callee.header.blocks and self.has_room() and self.choices.chance(12):
            twin = self.program.define(callee.prototype, self.depth + 1)
            return call._replace(
                operands=(self.one_of(call.operands[0], Global(PTR, f"@{twin.header.name}")), *call.arguments)
            )
        return call

    def one_of(self, *functions: Value) -> Value:
        if self.choices.chance(50):
            return self.emit("select", PTR, [self.condition(I1, 1), *functions])
        table = self.define(Aggregate(array(len(functions), PTR), functions), True, ("internal",), 8)
        entry = self.emit("getelementptr", PTR, [table, self.masked(self.leaf(I64), len(functions))], element=PTR)
        return self.emit("load", PTR, [entry], align=8)

    def assembly_statement(self) -> list[Value]:
        type_ = self.choices.pick(self.palette)
        return [hidden(self, self.value(type_, self.choices.below(2)), self.options.target)]

    def call_statement(self) -> list[Value]:
        callee, choices = self.callee(), self.choices
        if choices.chance(self.invoke_percent):
            result = self.invoke(self.call_of(callee), callee.prototype.returns)
        else:
            result = self.append(self.call_of(callee, "tail" * choices.chance(10)), callee.prototype.returns)
        return self.members(result) if result.type != VOID else []

    def invoke(self, call: Instruction, returns: Type) -> Value:
        """Nothing throws, but what the landing pad needs must be kept for it."""
        normal, pad, source = self.name("normal"), self.name("pad"), self.label
        needed = self.choices.some([each for each in self.unobserved[-4:] if not is_aggregate(each.type)], 50)
        with self.scope(pad):
            self.landing_pad(needed)
        self.label = source
        result = self.append(call._replace(op="invoke", labels=(normal, pad)), returns)
        self.start(normal)
        return result

    def landing_pad(self, needed: Sequence[Value]) -> None:
        self.personality = _PERSONALITY
        caught = self.emit("verbatim", struct(PTR, I32), [], template="landingpad {{ ptr, i32 }} cleanup")
        for value in needed:
            self.record(value)
        self.effect("verbatim", [caught], template="resume {{ ptr, i32 }} {0}")

    # Ways out

    def way_out(self, label: str, unobserved: Sequence[Value]) -> None:
        with self.scope(label):
            self.unobserved += unobserved
            self.leave()

    def promised(self) -> Value | None:
        """The argument that is `returned`."""
        return next((value for value, attributes in self.parameters if "returned" in attributes), None)

    def leave(self) -> None:
        choices, returns, checksum = self.choices, self.prototype.returns, self.observe()
        ends_in_a_call = not self.promised() and choices.chance(
            self.program.tail_percent / (1 if self.has_room() else 4)
        )
        if checksum and returns == I64 and not ends_in_a_call and not self.promised():
            self.effect("ret", [checksum])
            return
        if checksum:
            self.record(checksum)
        if ends_in_a_call:
            self.give(self.append(self.tail_call(), returns))
        else:
            self.give(self.promised() or (None if returns == VOID else self.operand(returns, choices.below(3), 10)))

    def give(self, result: Value | None) -> None:
        self.effect("ret", [result] if result and result.type != VOID else [])

    def tail_call(self) -> Instruction:
        choices, own = self.choices, self.prototype
        if not self.has_room() or choices.chance(25):
            return self.call_of(self.callee(own.returns), "tail")
        prototype = own
        if choices.chance(75 if own.convention.callee_pops else 35):
            prototype = self.program.prototypes.draw(own.convention, own.returns)
            prototype = prototype._replace(return_attributes=own.return_attributes)
        is_certain = self.must_be_a_jump(prototype) and choices.chance(50)
        call = self.call_of(self.program.define(prototype, self.depth + 1), "musttail" if is_certain else "tail")
        if is_certain and own.slots and own.slots[0].has("sret") and isinstance(call.arguments[0], Local):
            # LLVM declines to jump with a computed `sret` pointer, which for all it knows leads into this frame.
            return with_operand(call, 1, self.parameters[0].value)
        return call

    def must_be_a_jump(self, callee: Prototype) -> bool:
        """Whether the back end can be held to it. A result that is returned in memory would lie in this frame."""
        own, convention = self.prototype, self.prototype.convention
        forbidden = ["inreg", "sret" if convention.callee_pops else "swiftself"]  # the last is otherwise callee-saved
        forbidden += ["byval"] * (not has(self.options, MUSTTAIL_BYVAL))
        return (
            has(self.options, convention.musttail)
            and (callee == own or convention.callee_pops)
            and not own.further
            and (own.returns == VOID or fits_a_register(own.returns))
            and not any(each.has(attribute) for each in (own, callee) for attribute in forbidden)
        )

    def recurse(self) -> None:
        """Up to three deep: the low bits of an argument count down."""
        at = next(
            (at for at, each in enumerate(self.prototype.slots) if each == Slot(each.type) and each.type in (I32, I64)),
            None,
        )
        if at is None:
            return self.leave()
        counter = self.parameters[at].value
        left = self.masked(counter, 4)
        bottom, deeper = self.fork(self.emit("icmp", I1, [left, constant(left.type, 0)], predicate="eq"))
        self.way_out(bottom, self.unobserved)
        self.start(deeper)
        tail = "tail" * (not self.promised() and self.choices.chance(40))
        call = self.call_of(_Callee(self.prototype, self.header), tail)
        fewer = self.emit("sub", counter.type, [counter, constant(counter.type, 1)])
        result = self.append(with_operand(call, at + 1, fewer), self.prototype.returns)
        if tail:
            return self.give(result)
        self.unobserved += self.members(result) if result.type != VOID else []
        return self.leave()
