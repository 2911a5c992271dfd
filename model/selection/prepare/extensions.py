"""`CodeGenPrepare::optimizeExt`: an extension moves up through the operations that allow it, to a load."""

from __future__ import annotations

from iseldiff.model.ir.function import Block, Constant, Function, Instruction, Local, Value
from iseldiff.model.ir.types import Type
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.prepare.editing import Editor

_NO_WRAP = {"zext": "nuw", "sext": "nsw"}


def move_extensions_to_loads(function: Function, target: TargetLowering) -> Function:
    if all(each.op != "load" for each in function.instructions()):
        return function
    blocks = []
    for label, instructions in _beside_their_loads(function).blocks:
        for name in [
            each.result.name for each in instructions if each.result and each.op in _NO_WRAP and not each.type.lanes
        ]:
            instructions = _Move(instructions, target).apply(name)
        blocks.append(Block(label, instructions))
    return function._replace(blocks=tuple(blocks))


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
    def __init__(self, instructions: tuple[Instruction, ...], target: TargetLowering) -> None:
        self.instructions, self.target = instructions, target
        self.definitions = {each.result.name: each for each in instructions if each.result}
        self.widened: dict[str, list[Instruction]] = {}  # what takes the place of each narrow operation
        self.meets_load = False

    def apply(self, name: str) -> tuple[Instruction, ...]:
        extension = self.definitions[name]
        if extension.op not in _NO_WRAP or extension.type.bits not in self.target.legal_widths:
            return self.instructions
        wide = self._widen(extension.op, extension.operands[0], extension.type, 0)
        if not wide or not self.meets_load:
            return self.instructions
        self.widened[name] = [Instruction("or", extension.result, (wide, Constant(wide.type, 0)))]
        return tuple(
            new for old in self.instructions for new in self.widened.get(old.result.name if old.result else "", [old])
        )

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
