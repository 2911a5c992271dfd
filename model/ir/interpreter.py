"""Run a function on `Bits`: on one input, on a batch of them at once, or on solver terms.

Each block runs under a guard that says which inputs have reached it, so a batch may take every branch at once.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported
from iseldiff.model.ir import promises
from iseldiff.model.ir.flow import reverse_postorder, use_counts
from iseldiff.model.ir.function import Aggregate, Block, Constant, Function, Instruction, Local, Symbol, Value
from iseldiff.model.ir.lanes import Lane, Lanes, merge, poison
from iseldiff.model.ir.lowering import lower
from iseldiff.model.ir.lowering.meanings import LOWERED
from iseldiff.model.ir.operations import OPERATIONS
from iseldiff.model.ir.types import Type, has_settled_layout, is_plain, scalar_count, scalars
from iseldiff.model.memory import Memory

MAX_REPEATED_STEPS = 2000  # inputs that are still in one loop after this many instructions are left out
MAX_VALUE_BITS = 8192

Chooser = Callable[[int], Bits]
Watcher = Callable[[str, Bits, Lanes], None]  # a result's name, the inputs that compute it now, and its value


class Outcome(NamedTuple):
    undefined: Bits  # the inputs that reached undefined behaviour, or ran too long
    result: Lanes
    values: dict[str, Lanes]  # the last value of each name
    chose: bool  # whether frozen poison or `undef` was met


def interpret(
    function: Function,
    arguments: Sequence[Lanes],
    memory: Memory,
    choose: Chooser = lambda width: Bits(width, 0),
    watch: Watcher | None = None,
) -> Outcome:
    """Raises `Unsupported` unless every part of the function is understood. Stores change `memory`.

    `choose` gives the value of each frozen poison, and of each use of `undef`.
    """
    if any(function.module) or any(
        each.op in ("verbatim", "call", "alloca", "va_arg") or each.ordering
        for block in function.blocks
        for each in block.instructions
    ):
        function, memory = lower(function, memory)
    _check_understood(function)
    return _Interpreter(function, memory, choose, watch).run(arguments)


def _check_understood(function: Function) -> None:
    promises.check_function_attributes(function)
    if function.convention:
        raise Unsupported(f"attribute {function.convention}")
    if function.variadic:
        raise Unsupported("variadic function")
    used: set[Type] = {function.returns, *(parameter.value.type for parameter in function.parameters)}
    for instruction in function.instructions():
        for flag in instruction.flags:
            if flag not in (OPERATIONS.get(instruction.op) or LOWERED[instruction.op]).flags:
                raise Unsupported("fast-math flags")
        if not is_plain(instruction.element):
            used.add(instruction.element)
        elif instruction.op == "getelementptr" and not has_settled_layout(instruction.element):
            raise Unsupported("address arithmetic over a type whose layout differs among LLVM versions")
        used.add(instruction.type)
        for operand in instruction.operands:
            used.add(operand.type)
            if any(symbol.text not in ("poison", "undef") for symbol in _symbols(operand)):
                raise Unsupported("global or constant expression")
    check_types(sorted(used))


def check_types(types: Iterable[Type]) -> None:
    for type_ in types:
        if not is_plain(type_):
            raise Unsupported(f"type {type_.scalar}")
        if scalar_count(type_) > MAX_VALUE_BITS or sum(each.bits for each in scalars(type_)) > MAX_VALUE_BITS:
            raise Unsupported(f"value of more than {MAX_VALUE_BITS} bits")


def _symbols(value: Value) -> list[Symbol]:
    if isinstance(value, Aggregate):
        return [symbol for element in value.elements for symbol in _symbols(element)]
    return [value] if isinstance(value, Symbol) else []


def _undef_is_one_choice(function: Function) -> bool:
    """Whether each `undef` can stand for one chosen value. If not it is read as poison, which permits more.

    What is computed from `undef` may change from one use to the next, and must not steer a branch or an access.
    """
    uses = use_counts(function)
    if "noundef" in function.return_attributes:
        return False
    for block in function.blocks:
        unsettled: set[str] = set()
        for instruction in block.instructions:
            inherited = {operand.name for operand in instruction.operands if isinstance(operand, Local)} & unsettled
            if not inherited and all(s.text != "undef" for operand in instruction.operands for s in _symbols(operand)):
                continue
            unsettled -= inherited
            if instruction.op in ("freeze", "ret"):
                continue
            if instruction.op in ("phi", "load", "shufflevector") or instruction.attributes or not instruction.result:
                return False
            if uses[instruction.result.name] > 1:
                return False
            unsettled.add(instruction.result.name)
        if unsettled:
            return False
    return True


class _Interpreter:
    def __init__(self, function: Function, memory: Memory, choose: Chooser, watch: Watcher | None) -> None:
        self.function, self.memory, self.chooser, self.watch = function, memory, choose, watch
        self.order = reverse_postorder(function)
        self.rank = {block.label: index for index, block in enumerate(self.order)}
        self.guard, self.undefined = TRUE, FALSE
        self.values: dict[str, Lanes] = {}
        self.waiting: dict[int, tuple[Bits, dict[str, Lanes]]] = {}  # by block: who has come, with which phi values
        self.queue = [0]  # the keys of `waiting`, as a heap
        self.phis: dict[int, dict[str, dict[str, Value]]] = {}  # by block and name: the value from each predecessor
        self.result: Lanes | None = None
        self.chose = False
        self.undef_is_one_choice: bool | None = None

    def undefined_if(self, condition: Bits) -> None:
        self.undefined |= self.guard & condition

    def choose(self, width: int) -> Bits:
        self.chose = True
        return self.chooser(width)

    def run(self, arguments: Sequence[Lanes]) -> Outcome:
        for (value, attributes), lanes in zip(self.function.parameters, arguments, strict=True):
            self.values[value.name] = promises.hold_to(self, attributes, lanes)
        self.waiting[0] = TRUE, {}
        visited, steps = set(), 0
        while self.waiting:
            index = heapq.heappop(self.queue)
            self.guard, phis = self.waiting.pop(index)
            if not (self.guard.symbolic or self.undefined.symbolic):
                self.guard &= ~self.undefined
            repeated = index in visited
            if repeated and self.guard.symbolic:
                raise Unsupported("loop")
            steps = steps + len(self.order[index].instructions) if repeated else 0
            visited.add(index)
            if steps > MAX_REPEATED_STEPS:
                self.undefined_if(TRUE)
            elif not self.guard.is_always(0):
                self._run_block(self.order[index], phis)
        result = poison(self.function.returns) if self.result is None else self.result
        return Outcome(self.undefined, result, self.values, self.chose)

    def _run_block(self, block: Block, phis: dict[str, Lanes]) -> None:
        for instruction in block.instructions[:-1]:
            meaning = (OPERATIONS.get(instruction.op) or LOWERED[instruction.op]).meaning
            name = instruction.result.name if instruction.result else ""
            lanes = meaning(self, instruction, self._operands(instruction)) if meaning else phis[name]
            if instruction.attributes or instruction.metadata:
                lanes = promises.hold_to(self, promises.promises_of(instruction), lanes)
            if name:
                self.values[name] = merge(self.guard, lanes, self.values[name]) if name in self.values else lanes
                if self.watch:
                    self.watch(name, self.guard, lanes)
        self._leave(block)

    def _leave(self, block: Block) -> None:
        terminator = block.instructions[-1]
        operands = self._operands(terminator)
        if terminator.op == "ret":
            lanes = promises.hold_to(self, self.function.return_attributes, operands[0] if operands else [])
            self.result = lanes if self.result is None else merge(self.guard, lanes, self.result)
        elif terminator.op == "unreachable":
            self.undefined_if(TRUE)
        elif not operands:
            self._follow(block, terminator.labels[0], TRUE)
        else:
            [[subject], *cases] = operands
            self.undefined_if(subject.poison)
            if terminator.op == "br":
                taken = [subject.bits, ~subject.bits]
            else:
                taken = [TRUE, *(subject.bits.eq(case.bits) for [case] in cases)]
                for condition in taken[1:]:
                    taken[0] &= ~condition
            for label, condition in zip(terminator.labels, taken):
                self._follow(block, label, condition)

    def _follow(self, source: Block, label: str, condition: Bits) -> None:
        guard, index = self.guard & condition, self.rank[label]
        if guard.is_always(0):
            return
        if index not in self.phis:
            leading = takewhile(lambda each: each.op == "phi", self.order[index].instructions)
            self.phis[index] = {phi.result.name: dict(zip(phi.labels, phi.operands)) for phi in leading if phi.result}
        phis = {name: self._value(incoming[source.label]) for name, incoming in self.phis[index].items()}
        if index in self.waiting:
            earlier_guard, earlier = self.waiting[index]
            phis = {name: merge(guard, lanes, earlier[name]) for name, lanes in phis.items()}
            guard |= earlier_guard
        else:
            heapq.heappush(self.queue, index)
        self.waiting[index] = guard, phis

    def _operands(self, instruction: Instruction) -> list[Lanes]:
        return [self._value(operand) for operand in instruction.operands]

    def _value(self, value: Value) -> Lanes:
        if isinstance(value, Local):
            return self.values[value.name]
        if isinstance(value, Constant):
            return [Lane(Bits(value.type.bits, value.bits))]
        if isinstance(value, Aggregate):
            return [lane for element in value.elements for lane in self._value(element)]
        if not isinstance(value, Symbol):
            raise Unsupported("global or constant expression")
        if value.text == "undef":
            if self.undef_is_one_choice is None:
                self.undef_is_one_choice = _undef_is_one_choice(self.function)
            if self.undef_is_one_choice:
                return [Lane(self.choose(scalar.bits)) for scalar in scalars(value.type)]
        return poison(value.type)
