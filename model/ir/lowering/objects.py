"""Give constant globals and allocas addresses, and make sure that nothing depends on which they are."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported
from iseldiff.model.ir.function import Aggregate, Constant, Function, Global, Instruction, Local, Symbol, Value
from iseldiff.model.ir.lowering.storage import PrivateObject, slot_address
from iseldiff.model.ir.tokens import FLAG, Cursor, NamedTypes, ParseError
from iseldiff.model.ir.types import PTR, Type, alignment, allocation_size, field_offsets, is_plain, store_size
from iseldiff.model.memory import BUFFER_SIZE

MAX_CONSTANT_BYTES, MAX_STACK_BYTES, MAX_ALIGN = 1 << 16, 1 << 18, 1 << 12

_CONSTANT = re.compile(
    r'@(?:"[^"]*"|\S+) = (?:(?:private|internal|(?:linkonce|weak)_odr|dso_local|hidden|protected|\w*unnamed_addr) )*'
    r"constant (.*)"
)
_ESCAPE = re.compile(rb"\\(\\|[0-9A-Fa-f]{2})")
_DERIVING = ("getelementptr", "phi", "select", "bitcast")
_ESCAPES = "the address of a global or alloca is used as a value"


class _Origin(NamedTuple):
    """What is known of the private objects that a pointer may lead to."""

    slot: int  # -1 if it may be one of several, or a buffer
    align: int
    readable: bool
    writable: bool

    def joined(self, other: _Origin) -> _Origin:
        slot = self.slot if self.slot == other.slot else -1
        return _Origin(
            slot, min(self.align, other.align), self.readable and other.readable, self.writable and other.writable
        )


def with_objects_placed(
    function: Function, lines: Mapping[str, str], named_types: NamedTypes
) -> tuple[Function, list[PrivateObject]]:
    layout = _Layout(lines, named_types)
    marked = {each.operands[0] for each in function.instructions() if each.op == "llvm.lifetime.start"}
    allocas = [each for each in function.blocks[0].instructions if each.op == "alloca"]
    if sum(allocation_size(each.element) + each.align for each in allocas) > MAX_STACK_BYTES:
        raise Unsupported(f"allocas of more than {MAX_STACK_BYTES >> 10} KiB")
    for alloca in allocas:
        layout.place_alloca(alloca, live=alloca.result not in marked)
    function = function.rewrite(layout.with_addresses)
    if not layout.objects:
        return function, []
    origins = _spread(function, layout.origins)
    return function.rewrite(lambda each: (_confined(each, origins),)), layout.objects


class _Layout:
    def __init__(self, lines: Mapping[str, str], named_types: NamedTypes) -> None:
        self.lines, self.named_types = lines, named_types
        self.objects: list[PrivateObject] = []
        self.addresses: dict[str, Constant] = {}
        self.origins: dict[Value, _Origin] = {}

    def _place(self, name: str, contents: _Image, align: int, readable: bool, writable: bool) -> None:
        if align > MAX_ALIGN:
            raise Unsupported(f"object aligned to more than {MAX_ALIGN} bytes")
        slot, size = len(self.objects), len(contents.data)
        bits, poison = (Bits(max(8 * size, 64), int.from_bytes(each, "little")) for each in contents)
        # No better aligned than it is said to be, so that promises of more are broken.
        self.objects.append(PrivateObject(slot_address(slot) + align, size, bits, poison))
        self.addresses[name] = Constant(PTR, self.objects[-1].start)
        self.origins[self.addresses[name]] = _Origin(slot, align, readable, writable)

    def place_alloca(self, alloca: Instruction, live: bool) -> None:
        assert alloca.result
        if (size := allocation_size(alloca.element)) > BUFFER_SIZE:
            raise Unsupported(f"alloca of more than {BUFFER_SIZE} bytes")
        self._place(alloca.result.name, _Image.of(size), alloca.align, readable=True, writable=True)
        self.objects[-1].live = TRUE if live else FALSE

    def _global(self, name: str) -> Constant:
        if name not in self.addresses:
            try:
                self._place(name, *self._constant(self.lines.get(name, "")), readable=True, writable=False)
            except ParseError:  # its address may still be stored
                self._place(name, _Image.of(0), 1, readable=False, writable=False)
        return self.addresses[name]

    def _constant(self, line: str) -> tuple[_Image, int]:
        if not (definition := _CONSTANT.fullmatch(line)):
            raise ParseError(line)
        cursor = Cursor(definition[1], self.named_types)
        type_ = cursor.type()
        if not is_plain(type_) or allocation_size(type_) > MAX_CONSTANT_BYTES:
            raise ParseError(line)
        image, align = _Image.of(allocation_size(type_)), alignment(type_)
        image.read(cursor, type_, 0)
        while cursor.peek():
            align = int(cursor.next()) if cursor.next() == "align" else align
        return image, align

    def with_addresses(self, instruction: Instruction) -> tuple[Instruction, ...]:
        if instruction.op == "alloca":
            if not instruction.result or instruction.result.name not in self.addresses:
                raise Unsupported("alloca outside the entry block")
            return ()
        return (instruction._replace(operands=tuple(map(self._value, instruction.operands))),)

    def _value(self, value: Value) -> Value:
        if isinstance(value, Local):
            return self.addresses.get(value.name, value)
        if not isinstance(value, Symbol) or value.type != PTR:
            return value
        if value.text.startswith("@"):
            return self._global(value.text)
        return self._element_address(value) if value.text.startswith("getelementptr") else value

    def _element_address(self, expression: Symbol) -> Value:
        """A constant `getelementptr` that never leaves its object. Any other stays, and is not understood."""
        cursor = Cursor(expression.text.removeprefix("getelementptr"), self.named_types)
        while FLAG.fullmatch(cursor.peek()):
            cursor.next()
        if not cursor.take("(") or not is_plain(type_ := cursor.type()) or not cursor.take(","):
            return expression
        base, *indices = (
            self._value(Symbol(PTR, each.name) if isinstance(each, Global) else each)
            for each in cursor.items(cursor.typed_value, ")")
        )
        if not isinstance(base, Constant) or base not in self.origins:
            return expression
        address, home = base.bits, self.objects[self.origins[base].slot]
        for depth, index in enumerate(indices):
            if not isinstance(index, Constant) or index.signed < 0:
                return expression
            if depth and type_.kind == "struct":
                address, type_ = address + field_offsets(type_)[index.bits], type_.members[index.bits]
            else:
                type_ = type_.members[0] if depth else type_
                address += index.bits * allocation_size(type_)
        if address > home.start + home.size:
            return expression if self.origins[base].readable else base
        self.origins[Constant(PTR, address)] = self.origins[base]
        return Constant(PTR, address)


class _Image(NamedTuple):
    data: bytearray
    poison: bytearray  # padding, `undef`, and addresses

    @staticmethod
    def of(size: int) -> _Image:
        return _Image(bytearray(size), bytearray(b"\xff" * size))

    def _write(self, offset: int, data: bytes) -> None:
        self.data[offset : offset + len(data)], self.poison[offset : offset + len(data)] = data, bytes(len(data))

    def read(self, cursor: Cursor, type_: Type, offset: int) -> None:
        if cursor.take("zeroinitializer"):
            self._write(offset, bytes(store_size(type_)))
        elif cursor.peek().startswith('c"'):
            self._write(offset, _ESCAPE.sub(_unescaped, cursor.next()[2:-1].encode()))
        elif type_.kind in ("struct", "array") and cursor.peek() in ("<", "{", "["):
            self._members(cursor, type_, offset)
        else:
            value = cursor.value(type_)
            for lane, each in enumerate(value.elements if isinstance(value, Aggregate) else [value]):
                if isinstance(each, Constant) and not type_.bits % 8:
                    self._write(offset + lane * type_.bits // 8, each.bits.to_bytes(type_.bits // 8, "little"))

    def _members(self, cursor: Cursor, type_: Type, offset: int) -> None:
        is_struct = type_.kind == "struct"
        step = 0 if is_struct else allocation_size(type_.members[0])
        starts = iter(field_offsets(type_) if is_struct else (index * step for index in range(type_.length)))
        packed = cursor.take("<")
        cursor.next()
        cursor.items(lambda: self.read(cursor, cursor.type(), offset + next(starts)), "}" if is_struct else "]")
        if packed:
            cursor.expect(">")


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return b"\\" if escape[1] == b"\\" else bytes([int(escape[1], 16)])


def _spread(function: Function, origins: dict[Value, _Origin]) -> dict[Value, _Origin]:
    """With the origin of every pointer that is derived from a private one."""
    users = defaultdict(list)
    for each in function.instructions():
        for operand in each.operands if each.op in _DERIVING and each.result else ():
            users[operand].append(each)
    unread = list(origins)
    while unread:
        value = unread.pop()
        for user in users[value]:
            assert user.result
            origin = origins[value].joined(origins.get(user.result, origins[value]))
            if origins.get(user.result) != origin:
                origins[user.result] = origin
                unread.append(user.result)
    return origins


def _confined(instruction: Instruction, origins: Mapping[Value, _Origin]) -> Instruction:
    """Raises `Unsupported` if the instruction could tell a made-up address from the true one."""
    op, operands = instruction.op, instruction.operands
    if op == "store" and operands[0] in origins:  # poison permits whatever address is in fact stored
        operands = (Symbol(operands[0].type, "poison"), operands[1])
    found = {at: origins[each] for at, each in enumerate(operands) if each in origins}
    if op.startswith("llvm.lifetime") and not (isinstance(operands[0], Constant) and found and found[0].writable):
        raise Unsupported("lifetime of something other than an alloca")
    if op == "icmp" and found:
        within_one = len(found) == 2 and found[0].slot == found[1].slot >= 0
        if not within_one or instruction.predicate not in ("eq", "ne") or instruction.flags:
            raise Unsupported(_ESCAPES)
    elif op in ("load", "store", "promise", "llvm.memset", "llvm.memcpy", "llvm.memmove"):
        promised = re.search(r"\balign (\d+)", " ".join(instruction.attributes)) if op == "promise" else None
        for at, origin in found.items():
            writes = op == "store" or (op.startswith("llvm.") and at == 0)
            if not origin.readable or (writes and not origin.writable):
                raise Unsupported("global that is not a constant table")
            if (int(promised[1]) if promised else instruction.align) > origin.align:
                raise Unsupported("access that is better aligned than its object")
    elif found and op not in _DERIVING and not op.startswith("llvm.lifetime"):
        raise Unsupported(_ESCAPES)
    return instruction._replace(operands=operands)
