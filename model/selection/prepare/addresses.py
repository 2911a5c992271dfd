"""`CodeGenPrepare::optimizeMemoryInst`: an address that an access can absorb is computed in the access's own block."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from iseldiff.model.ir.edits import tidy, with_operand
from iseldiff.model.ir.function import Constant, Function, Global, Instruction, Local, Value, constant
from iseldiff.model.ir.types import I8, I64, PTR
from iseldiff.model.selection.dag.target import AddressMode, TargetLowering
from iseldiff.model.selection.prepare.editing import Editor
from iseldiff.model.selection.prepare.module import symbol_of
from iseldiff.model.selection.prepare.offsets import constant_offset, steps
from iseldiff.model.selection.prepare.uses import has_any

_MAX_DEPTH = 5
_STEP = Instruction("getelementptr", None, (), element=I8)


class _Mode(NamedTuple):
    symbol: Global | None = None
    base: Value | None = None
    scaled: Value | None = None
    scale: int = 0
    offset: int = 0
    parts: tuple[Instruction, ...] = ()  # that it has absorbed


def _accesses(function: Function) -> Iterator[tuple[str, Instruction]]:
    return ((label, each) for label, body in function.blocks for each in body if each.op in ("load", "store"))


def _bits(access: Instruction) -> int:
    return (access if access.op == "load" else access.operands[0]).type.total_bits


class _Matcher:
    """AddressingModeMatcher"""

    def __init__(self, editor: Editor, target: TargetLowering, access: Instruction, label: str | None) -> None:
        """Without the label of the access's block, it absorbs all that it can, whether or not that pays."""
        self.editor, self.target, self.access, self.label = editor, target, access, label

    def whole(self, address: Value | None = None) -> _Mode:
        return self.match(address or self.access.operands[-1], _Mode(), 0) or _Mode()

    def of_choice(self) -> _Mode | None:
        """AddressingModeCombiner: if a `select` has addresses that differ in one part, it may choose just that part."""
        editor, modes, unread = self.editor, {}, [self.access.operands[-1]]
        for value in unread:  # which grows meanwhile
            if choice := editor.definition(value, "select"):
                unread += [each for each in choice.operands[1:] if each not in unread]
            else:
                modes[value] = self.whole(value)
        first = next(iter(modes.values()))
        differing = [name for name in _Mode._fields[:-1] if len({getattr(each, name) for each in modes.values()}) > 1]
        in_bounds = {
            all("inbounds" in part.flags for part in each.parts if part.op == _STEP.op) for each in modes.values()
        }
        if len(differing) != 1 or len(in_bounds) > 1 or not any(each.offset or each.scale for each in modes.values()):
            return None
        [name] = differing
        parts = {value: getattr(mode, name) for value, mode in modes.items()}
        if name == "offset" and not first.scale:
            parts = {value: constant(I64, offset) for value, offset in parts.items()}
            name, first = "scaled", first._replace(offset=0, scale=1)
        elif name not in ("base", "scaled") or len({each and each.type for each in parts.values()}) > 1:
            return None

        def chosen(value: Value) -> Value:
            if value not in parts and (choice := editor.definition(value, "select")):
                then, otherwise = map(chosen, choice.operands[1:])
                parts[value] = editor.insert(choice, "select", then.type, choice.operands[0], then, otherwise)
            part: Value = parts[value]
            return part

        part = chosen(unread[0])
        return first._replace(base=part) if name == "base" else first._replace(scaled=part)

    def legal(self, mode: _Mode) -> _Mode | None:
        is_local = not mode.symbol or symbol_of(mode.symbol.name, self.editor.function).is_local
        asked = AddressMode(bool(mode.symbol), mode.offset, bool(mode.base), mode.scale, is_local)
        return mode if self.target.is_legal_addressing_mode(asked, _bits(self.access)) else None

    def match(self, value: Value, mode: _Mode, depth: int) -> _Mode | None:
        found = None
        if isinstance(value, Constant):
            found = self.legal(mode._replace(offset=mode.offset + value.signed))
        elif isinstance(value, Global) and not mode.symbol:
            found = self.legal(mode._replace(symbol=value))
        elif (
            depth < _MAX_DEPTH
            and (part := self.editor.definition(value))
            and (found := self.absorb(part, mode, depth + 1))
        ):
            pays = self.editor.has_one_use(value) or self.pays(part, mode, found)
            found = found._replace(parts=(*found.parts, part)) if pays else None
        if not found and not mode.base:
            found = self.legal(mode._replace(base=value))
        return found or (None if mode.scale else self.legal(mode._replace(scaled=value, scale=1)))

    def absorb(self, part: Instruction, mode: _Mode, depth: int) -> _Mode | None:
        if part.op == "add" and part.type == I64:
            for first, second in (part.operands, part.operands[::-1]):
                if (half := self.match(first, mode, depth)) and (found := self.match(second, half, depth)):
                    return found
        elif part.op in ("shl", "mul") and part.type == I64 and isinstance(factor := part.operands[1], Constant):
            return self.scale(
                part.operands[0], 1 << factor.bits % 64 if part.op == "shl" else factor.signed, mode, depth
            )
        elif part.op == "getelementptr" and len(indices := [each for each in steps(part) if each[0] and each[1]]) <= 1:
            pointer = part.operands[0]
            mode = mode._replace(offset=mode.offset + sum(size for index, size in steps(part) if not index))
            if not indices:
                return self.match(pointer, mode, depth)
            [(index, size)] = indices
            for start in self.match(pointer, mode, depth), None if mode.base else mode._replace(base=pointer):
                if start and index and index.type == I64 and (found := self.scale(index, size, start, depth)):
                    return found
        return None

    def scale(self, value: Value, factor: int, mode: _Mode, depth: int) -> _Mode | None:
        if factor == 1:
            return self.match(value, mode, depth)
        if (mode.scale and mode.scaled != value) or not (
            found := self.legal(mode._replace(scaled=value, scale=mode.scale + factor))
        ):
            return None
        if (total := self.editor.definition(value, "add")) and isinstance(step := total.operands[1], Constant):
            moved = found._replace(scaled=total.operands[0], offset=found.offset + step.signed * found.scale)
            return self.legal(moved._replace(parts=(*found.parts, total))) or found
        return found

    def pays(self, part: Instruction, before: _Mode, after: _Mode) -> bool:
        """isProfitableToFoldIntoAddressingMode: no register lives longer for it, or every use can absorb it."""
        editor = self.editor

        def is_live(value: Value | None) -> bool:
            is_free = (
                not isinstance(value, Local)
                or value in (before.base, before.scaled)
                or editor.definition(value, "alloca")
            )
            return bool(is_free) or any(label == self.label for label, _ in editor.placed_users(value))

        if not self.label or (is_live(after.base) and is_live(after.scaled)):
            return True
        unread = [part]
        for each in unread:  # which grows meanwhile
            for user in editor.users(each.result):
                if user.op == "load" or (user.op == "store" and user.operands[0] != each.result):
                    if part not in _Matcher(editor, self.target, user, None).whole().parts:
                        return False
                elif user.op not in ("getelementptr", "add", "shl", "mul"):
                    return False
                elif user not in unread:
                    unread.append(user)
        return True


def sink_addresses(function: Function, target: TargetLowering) -> Function:
    """Once a `select` of addresses has gone, those may be worth sinking too."""
    has_choices = any(each.op == "select" and each.type == PTR for each in function.instructions())
    function = _sink_once(Editor(function, "address"), target)
    return _sink_once(Editor(tidy(function), "chosen address"), target) if has_choices else function


def _sink_once(editor: Editor, target: TargetLowering) -> Function:
    function = editor.function
    for label, access in _accesses(function):
        matcher = _Matcher(editor, target, access, label)
        if not (mode := matcher.of_choice() if editor.definition(access.operands[-1], "select") else None):
            mode = matcher.whole()
            if all(each.result and editor.block_of(each.result) == label for each in mode.parts):
                continue
        terms = [
            (mode.symbol, 1),
            (mode.base, 1),
            (mode.scaled, mode.scale),
            (constant(I64, mode.offset) if mode.offset else None, 1),
        ]
        pointers = [value for value, scale in terms if value and value.type == PTR and scale == 1]
        if len(pointers) != 1 or any(value and value.type == PTR and scale != 1 for value, scale in terms):
            continue
        [address] = pointers
        for value, scale in terms:
            if value and value.type != PTR:
                step = editor.insert(access, "mul", I64, value, constant(I64, scale)) if scale != 1 else value
                address = editor.insert(access, "getelementptr", PTR, address, step, like=_STEP)
        editor.replace(access, with_operand(access, len(access.operands) - 1, address))
    return editor.result()


def split_large_offsets(function: Function, target: TargetLowering) -> Function:
    """splitLargeGEPOffsets: accesses far beyond one pointer share a nearer base."""
    if not target.splits_large_offsets or not has_any(function, "getelementptr"):
        return function
    if len(accesses := list(_accesses(function))) < 2:
        return function
    editor = Editor(function, "base")
    far: dict[tuple[Value, str | None], dict[int, tuple[Instruction, int]]] = {}
    for _, access in accesses:
        address = editor.definition(access.operands[-1], "getelementptr")
        if not address or (offset := constant_offset(address) or 0) <= 0:
            continue
        if not target.is_legal_addressing_mode(AddressMode(offset=offset, has_base=True), _bits(access)):
            group = far.setdefault((address.operands[0], editor.block_of(access.operands[-1])), {})
            group[offset] = address, address.element.total_bits
    for (pointer, _), group in far.items():
        start = min(group)
        if start >> 12 == max(group) >> 12 > 0 and target.is_immediate(start & -4096):
            start &= -4096
        for offset, (address, bits) in sorted(group.items()) if len(group) > 1 else ():
            if not target.is_legal_addressing_mode(AddressMode(offset=offset - start, has_base=True), bits):
                start = offset
            base = editor.insert(address, "getelementptr", PTR, pointer, constant(I64, start), like=_STEP)
            editor.replace(
                address, _STEP._replace(result=address.result, operands=(base, constant(I64, offset - start)))
            )
    return editor.result()
