"""A function with its module, made ready to run: what has which address, and what each global holds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from iseldiff.model.address_space import MAX_ALIGN, MAX_OBJECT_SIZE, global_address, made_up_words, zone_of
from iseldiff.model.bits import Bits, Unsupported
from iseldiff.model.ir.attributes import abi_signature, signature_of
from iseldiff.model.ir.flow import loops_before_exits, reverse_postorder
from iseldiff.model.ir.function import (
    Aggregate,
    Block,
    Constant,
    Expression,
    Function,
    Global,
    GlobalVariable,
    Instruction,
    Local,
    Same,
    String,
    Symbol,
    Value,
)
from iseldiff.model.ir.operations.pointers import steps_of
from iseldiff.model.ir.types import (
    alignment,
    allocation_size,
    has_settled_layout,
    is_plain,
    members_with_offsets,
    store_size,
)
from iseldiff.model.objects import Template

MIN_DECLARED_SIZE = 256  # a declaration need not give the true size


class BlockOrder(NamedTuple):
    """Of the blocks that inputs wait at, the first in this order runs next. A loop's header may have two places."""

    blocks: list[Block]
    rank: dict[str, int]  # by label: the place that an edge leads to
    next_turn: dict[str, int]  # and the one that a back edge does
    phis: dict[str, dict[str, dict[str, Value]]]  # by label and name, once needed: the value from each predecessor


class CallSignatures(NamedTuple):
    full: Function  # with all the attributes of the call and of the declaration
    abi: Function  # with only those that bear on the ABI
    agrees: bool  # with the callee's own


class Program:
    def __init__(self, function: Function) -> None:
        self.function, self.module = function, function.module
        self.entities = {f"@{each.name}": each for each in (*function.module.entities, function)}
        self._orders: dict[tuple[str, bool], BlockOrder] = {}
        self._signatures: dict[tuple[int, int], CallSignatures] = {}
        self._users: dict[str, dict[str, list[Instruction]]] = {}
        self._templates: dict[int, Template] = {}
        self.understood: set[int] = set()  # the blocks that have been checked, by identity

    @cached_property
    def size(self) -> int:
        return sum(len(block.instructions) for each in self.function.definitions for block in each.blocks)

    @cached_property
    def addresses(self) -> dict[str, int]:
        """Made up, for each global and function by name."""
        addresses = {name: global_address(name, alignment_of(each)) for name, each in self.entities.items()}
        if len(set(map(zone_of, addresses.values()))) < len(addresses):
            raise Unsupported("two globals whose names give the same address")
        return addresses

    @cached_property
    def names(self) -> dict[int, str]:
        """By zone."""
        return {zone_of(address): name for name, address in self.addresses.items()}

    @cached_property
    def last_calls(self) -> set[int]:
        """Those that `unreachable` follows, by identity."""
        found = set()
        for function in self.function.definitions:
            dead_ends = {block.label for block in function.blocks if block.instructions[0].op == "unreachable"}
            for _, body in function.blocks:
                if body[-1].op == "unreachable" and len(body) > 1:
                    found.add(id(body[-2]))
                elif body[-1].op == "invoke" and body[-1].labels[0] in dead_ends:
                    found.add(id(body[-1]))
        return found

    def users_in(self, function: Function) -> Mapping[str, list[Instruction]]:
        """The instructions that use each value, by its name."""
        if function.name not in self._users:
            users = self._users[function.name] = defaultdict(list)
            for each in function.instructions():
                for name in {operand.name for operand in each.operands if isinstance(operand, Local)}:
                    users[name].append(each)
        return self._users[function.name]

    def starts_dead(self, function: Function, alloca: Instruction) -> bool:
        users = self.users_in(function)[alloca.result.name if alloca.result else ""]
        return any(each.kind == "llvm.lifetime.start" for each in users)

    def order_of(self, function: Function, for_a_batch: bool) -> BlockOrder:
        if (key := (function.name, for_a_batch)) not in self._orders:
            blocks = (loops_before_exits if for_a_batch and len(function.blocks) > 1 else reverse_postorder)(function)
            places = [(block.label, index) for index, block in enumerate(blocks)]
            self._orders[key] = BlockOrder(blocks, dict(reversed(places)), dict(places), {})
        return self._orders[key]

    def signatures_at(self, call: Instruction, callee: Function | None) -> CallSignatures:
        """The call is one of the program's own. Raises `Unsupported`."""
        if (key := (id(call), id(callee))) not in self._signatures:
            full = signature_of(call, callee if call.callee else None)
            abi = abi_signature(full, self.module)
            named = abi._replace(parameters=abi.parameters[: call.site.fixed])
            self._signatures[key] = CallSignatures(full, abi, not callee or named == abi_signature(callee, self.module))
        return self._signatures[key]

    def template_in(self, zone: int) -> Template | None:
        if zone not in self._templates and zone in self.names:
            self._templates[zone] = self._template(self.names[zone])
        return self._templates.get(zone)

    def _template(self, name: str) -> Template:
        entity, start = self.entities[name], self.addresses[name]
        if isinstance(entity, Function):
            return Template("function", start, 1, name=name, writable=False)
        size, writable = size_of(entity), not entity.constant
        if entity.initializer is None:
            return Template("variable", start, size, name=name, writable=writable)
        if not (is_plain(entity.type) and has_settled_layout(entity.type)):
            raise Unsupported(f"global of type {entity.type}")
        template = Template(
            "variable" if writable else "constant", start, size, bytes(256), name=name, writable=writable
        )
        if entity.initializer == Symbol(entity.type, "zeroinitializer"):
            return template
        data, poison = bytearray(size), bytearray(b"\xff" * size)
        self._lay_out(entity.initializer, 0, data, poison)
        addresses = frozenset(at for at, word in made_up_words(data) if zone_of(word) in self.names)
        return template._replace(data=bytes(data), poison=bytes(poison) if any(poison) else None, addresses=addresses)

    def _lay_out(self, value: Value, at: int, data: bytearray, poison: bytearray) -> None:
        """Padding, `undef` and what only the linker can compute stay poison."""
        type_ = value.type
        if isinstance(value, Aggregate) and not type_.bits % 8:
            step = type_.bits // 8
            offsets = range(0, store_size(type_), step) if step else (each for each, _ in members_with_offsets(type_))
            for offset, element in zip(offsets, value.elements):
                self._lay_out(element, at + offset, data, poison)
            return
        if isinstance(value, String):
            known = value.data
        elif value == Symbol(type_, "zeroinitializer"):
            known = bytes(store_size(type_))
        elif (number := self.number_of(value)) is not None and not type_.lanes:
            known = number.to_bytes(store_size(type_), "little")
        else:
            return
        data[at : at + len(known)], poison[at : at + len(known)] = known, bytes(len(known))

    def number_of(self, value: Value) -> int | None:
        """That of a scalar constant, if it is a number or an address."""
        if isinstance(value, Constant | Global):
            return value.bits if isinstance(value, Constant) else self.addresses.get(value.name)
        if not isinstance(value, Expression) or value.type.bits != 64:
            return None
        inner = value.instruction
        operands = [Bits(each.type.bits, n) for each in inner.operands if (n := self.number_of(each)) is not None]
        if len(operands) < len(inner.operands) or inner.op not in ("getelementptr", "inttoptr", "ptrtoint"):
            return None
        return sum(steps_of(inner.element, operands[1:]), operands[0].zext(64)).at(0)


def size_of(variable: GlobalVariable) -> int:
    size = allocation_size(variable.type) if is_plain(variable.type) else 0
    return size if variable.initializer else min(max(size, MIN_DECLARED_SIZE), MAX_OBJECT_SIZE)


def alignment_of(entity: GlobalVariable | Function) -> int:
    if isinstance(entity, Function):
        return 1
    is_settled = is_plain(entity.type) and has_settled_layout(entity.type, 64)
    return min(entity.align or (alignment(entity.type) if is_settled else 8), MAX_ALIGN)


def program_of(function: Function) -> Program:
    """Remembered, since a function is run again and again."""
    return _program_of(Same(function))


@lru_cache(128)
def _program_of(key: Same[Function]) -> Program:
    return Program(key.value)
