"""`CodeGenPrepare::optimizeExt`: an extension moves up through the operations that allow it, to a load."""

from __future__ import annotations

from iseldiff.model.ir.edits import substitute, tidy
from iseldiff.model.ir.function import Constant, Function, Instruction, Local, Value
from iseldiff.model.ir.types import Type
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.prepare.editing import Editor
from iseldiff.model.selection.prepare.uses import has_any

_NO_WRAP = {"zext": "nuw", "sext": "nsw"}


def move_extensions_to_loads(function: Function, target: TargetLowering) -> Function:
    if not has_any(function, "load") or not has_any(function, *_NO_WRAP):
        return function
    definitions = _definitions(function)
    for name in [name for name, each in definitions.items() if each.op in _NO_WRAP and not each.type.lanes]:
        if (moved := _Move(definitions, target).apply(function, name)) is not function:
            function, definitions = moved, _definitions(moved)
    return _beside_their_loads(function)


def _definitions(function: Function) -> dict[str, Instruction]:
    return {each.result.name: each for each in function.instructions() if each.result}


def _beside_their_loads(function: Function) -> Function:
    """An extension of a load in another block moves there."""
    editor = Editor(function, "extension")
    for label, body in function.blocks[1:]:
        for each in body:
            if each.op not in _NO_WRAP or each.type.lanes or each.type.bits > 64:
                continue
            load, home = editor.definition(each.operands[0], "load"), editor.block_of(each.operands[0])
            if load and home and home != label:
                moved = editor.insert(editor.after(load, home), each.op, each.type, *each.operands, like=each)
                editor.replace(each)
                for user in editor.users(each.result):
                    editor.redirect(user, each.result or moved, moved)
    return editor.result()


class _Move:
    def __init__(self, definitions: dict[str, Instruction], target: TargetLowering) -> None:
        self.definitions, self.target = definitions, target
        self.widened: dict[str, list[Instruction]] = {}  # what takes the place of each narrow operation
        self.meets_load = False

    def apply(self, function: Function, name: str) -> Function:
        extension = self.definitions.get(name)
        if not extension or extension.op not in _NO_WRAP or extension.type.bits not in self.target.legal_widths:
            return function
        wide = self._widen(extension.op, extension.operands[0], extension.type, 0)
        if not wide or not self.meets_load:
            return function
        function = function.rewrite(lambda old: tuple(self.widened.get(old.result.name if old.result else "", [old])))
        return tidy(substitute(function, {name: wide}))

    def _widen(self, extension: str, value: Value, type_: Type, cost: int) -> Local | None:
        """The operation behind the value, done in the wide type, if that adds one extension at most."""
        operation = self.definitions.get(value.name) if isinstance(value, Local) else None
        if not operation or not operation.result or not _commutes(extension, operation):
            return None
        name, variables = operation.result.name, [each for each in operation.operands if isinstance(each, Local)]
        wide = Local(type_, f"{name} as {type_}")
        if name in self.widened or wide.name in self.definitions:
            return None
        own_cost = self._cost(extension, value, type_)
        cost = max(0, cost + sum(self._cost(extension, each, type_) for each in variables) - own_cost)
        if cost > 1 or (not own_cost and len(variables) > 1):
            return None
        if operation.op in _NO_WRAP:  # two extensions are one
            [source] = operation.operands
            inner = self._widen(operation.op, source, type_, cost)
            self.meets_load |= self._is_load(source)
            self.widened[name] = [operation, Instruction(operation.op, wide, (inner or source,))]
            return wide
        steps: list[Instruction] = []
        operands: list[Value] = []
        for index, operand in enumerate(operation.operands):
            if not (extended := self._widen(extension, operand, type_, cost)):
                self.meets_load |= self._is_load(operand)
                extended = Local(type_, f"operand {index} of {wide.name}")
                steps.append(Instruction(extension, extended, (operand,)))
            operands.append(extended)
        self.widened[name] = [
            *steps,
            Instruction(operation.op, wide, tuple(operands)),
            Instruction("trunc", operation.result, (wide,)),
        ]
        return wide

    def _cost(self, extension: str, value: Value, type_: Type) -> int:
        return int((extension, value.type.bits, type_.bits) != ("zext", 32, 64))

    def _is_load(self, value: Value) -> bool:
        definition = self.definitions.get(value.name) if isinstance(value, Local) else None
        return definition is not None and definition.op == "load"


def _commutes(extension: str, operation: Instruction) -> bool:
    """Whether the extension may as well be applied to the operands."""
    if operation.op == "xor":
        last = operation.operands[1]
        return isinstance(last, Constant) and last.signed != -1
    if operation.op in ("add", "sub", "mul", "shl"):
        return _NO_WRAP[extension] in operation.flags
    return operation.op in ("and", "or", "zext", extension) or (operation.op, extension) == ("lshr", "zext")
