"""Make a call: to an intrinsic, a function of the module, a library routine, or a function outside the module."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from iseldiff.model.address_space import OUTSIDE_FUNCTIONS, zone_of
from iseldiff.model.batch_memory import BatchAccess, BatchMemory
from iseldiff.model.bits import FALSE, TRUE, Bits, Unsupported
from iseldiff.model.ir import promises
from iseldiff.model.ir.aliasing import DECLARES_A_SCOPE
from iseldiff.model.ir.attributes import abi_signature
from iseldiff.model.ir.external import Callee
from iseldiff.model.ir.frame import Frame
from iseldiff.model.ir.function import (
    Aggregate,
    Constant,
    Expression,
    Function,
    Global,
    GlobalVariable,
    Instruction,
    Symbol,
    Value,
)
from iseldiff.model.ir.lanes import Lane, Lanes, merge, poison
from iseldiff.model.ir.library import KNOWN_TO_LLVM, SETTLED_TESTS, Routine, routine_for
from iseldiff.model.ir.operations import INTRINSICS
from iseldiff.model.ir.target_intrinsics import call_target_intrinsic, results_of
from iseldiff.model.ir.types import VOID

MAX_DEPTH = 40  # an input that nests more calls is left out

# With no instructions, a result is the operand that it is tied to. Front ends write this to hide a value.
_EMPTY_ASSEMBLY = re.compile(r'asm (?:\w+ )*"", "([^"|]*)"')
_BUNDLES = {'"align"': "align {}", '"nonnull"': "nonnull", '"dereferenceable"': "dereferenceable({})"}


def outside_function(address: int) -> str:
    """The name of one that the program got a pointer to."""
    return f"@outside.{OUTSIDE_FUNCTIONS.index(address)}"


def call(frame: Frame, instruction: Instruction) -> Lanes:
    """Afterwards the frame's guard has only the inputs for which the call has returned."""
    promises.check_function_attributes((instruction.site.convention, *instruction.site.attributes))
    arguments, callee = frame.operands(instruction.arguments), instruction.operands[0]
    _hold_to_bundles(frame, instruction)
    if isinstance(callee, Symbol) and callee.text.startswith("asm"):
        return _run_assembly(instruction, callee.text, arguments)
    if instruction.callee.startswith("@llvm."):
        return _call_intrinsic(frame, instruction, arguments)
    entered, result = frame.guard, None
    for name, guard in list(_callees(frame, instruction)):
        frame.guard = guard
        frame.drop_stopped()
        if not frame.guard.is_always(0):
            try:
                lanes = _call_function(frame, instruction, name, arguments)
                result = lanes if result is None else merge(frame.guard, lanes, result)
            except Unsupported as reason:
                frame.run.leave_out(frame.guard, str(reason))
    frame.guard = entered
    frame.drop_stopped()
    return poison(instruction.type) if result is None else result


def _run_assembly(instruction: Instruction, text: str, arguments: list[Lanes]) -> Lanes:
    if not (empty := _EMPTY_ASSEMBLY.fullmatch(text)):
        raise Unsupported("inline assembly")
    constraints = empty[1].split(",")
    outputs, inputs = ([each for each in constraints if each.startswith("=") == wanted] for wanted in (True, False))
    tied = [inputs.index(str(at)) for at in range(len(outputs)) if str(at) in inputs]
    results = results_of(instruction.type, VOID) if instruction.result else ()
    if len(tied) != len(outputs) or any(each.startswith("=*") for each in outputs):
        raise Unsupported("inline assembly")
    if tuple(instruction.arguments[at].type for at in tied) != results:
        raise Unsupported("inline assembly")
    return [lane for at in tied for lane in arguments[at]]


def _callees(frame: Frame, instruction: Instruction) -> Iterator[tuple[str, Bits]]:
    """The name of each, with the inputs that call it."""
    if isinstance(callee := instruction.operands[0], Global):
        yield callee.name, frame.guard
        return
    [(addresses, is_poison)], program = frame.value(callee), frame.run.program
    frame.undefined_if(is_poison)
    for address in sorted({addresses.at(row) for row in frame.run.batch.where(frame.guard)}):
        name = program.names.get(zone_of(address), "")
        if address in OUTSIDE_FUNCTIONS or program.addresses.get(name) == address:
            yield name or outside_function(address), frame.guard & addresses.eq(address)
        else:
            frame.undefined_if(addresses.eq(address))


def _hold_to_bundles(frame: Frame, instruction: Instruction) -> None:
    rest = instruction.operands[1 + len(instruction.arguments) :]
    for tag, count in instruction.site.bundles:
        own, rest = rest[:count], rest[count:]
        numbers = [each.bits for each in own[1:] if isinstance(each, Constant)]
        if tag not in _BUNDLES or instruction.kind != "llvm.assume" or len(numbers) != count - 1 or count > 2:
            raise Unsupported(f"operand bundle {tag}")
        promised = promises.read_promises((_BUNDLES[tag].format(*numbers), "noundef"))
        promises.hold_to(frame, promised, frame.value(own[0]), own[0].type)


def _promised(frame: Frame, parameters: Iterable[tuple[Value, tuple[str, ...]]], arguments: list[Lanes]) -> list[Lanes]:
    return [
        promises.hold_to(frame, promises.read_promises(own), lanes, value.type)
        for (value, own), lanes in zip(parameters, arguments)
    ]


@contextmanager
def _without_own_stack(frame: Frame, instruction: Instruction) -> Iterator[None]:
    """The callee of a tail call may not touch its caller's allocas."""
    if instruction.site.tail in ("", "notail") or not frame.allocas:
        yield
        return
    memory, before = frame.run.batch, frame.run.batch.hidden
    memory.hidden = before | {each.at(0) for each in frame.allocas}
    try:
        yield
    finally:
        memory.hidden = before


def _call_intrinsic(frame: Frame, instruction: Instruction, arguments: list[Lanes]) -> Lanes:
    if instruction.kind == "llvm.load.relative":
        return _load_relative(frame, instruction, arguments)
    arguments = _promised(frame, zip(instruction.arguments, instruction.site.arguments), arguments)
    if not (operation := INTRINSICS.get(instruction.kind)):
        return call_target_intrinsic(frame, instruction, arguments)
    if instruction.kind == DECLARES_A_SCOPE and isinstance(frame.memory, BatchMemory):
        frame.memory.accesses.append(BatchAccess(FALSE, 0, frame.guard, False, frame.memory.site))
    with _without_own_stack(frame, instruction):
        return frame.evaluate(instruction._replace(op=operation.name, operands=instruction.arguments), arguments)


def _load_relative(frame: Frame, instruction: Instruction, arguments: list[Lanes]) -> Lanes:
    """From a table of distances to other globals, which only the linker can compute."""
    program, table, [offset] = frame.run.program, instruction.arguments[0], arguments[1]
    variable = program.entities.get(table.name) if isinstance(table, Global) else None
    entries = variable.initializer if isinstance(variable, GlobalVariable) and variable.constant else None
    if not isinstance(entries, Aggregate):
        raise Unsupported(instruction.kind)
    result = poison(instruction.type)
    for index, entry in enumerate(entries.elements):
        distance = entry.instruction.operands[0] if isinstance(entry, Expression) else entry
        if not isinstance(distance, Expression) or distance.instruction.op != "sub":
            raise Unsupported(instruction.kind)
        target, base = map(program.number_of, distance.instruction.operands)
        if target is None or base != arguments[0][0].bits.at(0):
            raise Unsupported(instruction.kind)
        result = merge(offset.bits.eq(4 * index), [Lane(Bits(64, target))], result)
    frame.undefined_if(offset.poison | result[0].poison)
    return result


def _call_function(frame: Frame, instruction: Instruction, name: str, arguments: list[Lanes]) -> Lanes:
    run, module = frame.run, frame.run.program.module
    callee = run.program.entities.get(name)
    if isinstance(callee, GlobalVariable):
        raise Unsupported("a call through an alias")
    signature, abi, agrees = run.program.signatures_at(instruction, callee)
    if not agrees:
        frame.undefined_if(TRUE)
        return poison(instruction.type)
    if instruction.site.forwards:
        (received, values), named = frame.received, len(frame.function.parameters)
        signature = signature._replace(parameters=signature.parameters + received.parameters[named:])
        abi, arguments = abi_signature(signature, module), [*arguments, *values[named:]]
    frame.memory.site = frame.weak, instruction
    arguments = _promised(frame, signature.parameters, arguments)
    copies = [frame.copy_of(each.attributes, lanes) for each, lanes in zip(signature.parameters, arguments)]
    frame.drop_stopped()
    with _without_own_stack(frame, instruction):
        if callee and callee.blocks:
            if frame.depth == MAX_DEPTH:
                raise Unsupported(f"calls nested more than {MAX_DEPTH} deep")
            inner = Frame(run, callee, frame.guard, call, frame.depth + 1)
            frame.callees.setdefault(id(instruction), []).append(inner)
            inner.receive(signature._replace(module=module), arguments, copies)
            return inner.finish()
        if routine := routine_for(name[1:], signature):
            return _call_routine(frame, instruction, name[1:], routine, abi, arguments)
        promises.check_function_attributes(signature.attributes)
        if "speculatable" in signature.attributes or KNOWN_TO_LLVM.fullmatch(name[1:]):
            raise Unsupported(f"a call to {name}, which LLVM may compute itself")
        returns = "noreturn" not in signature.attributes and id(instruction) not in run.program.last_calls
        is_used = not instruction.result or bool(run.program.users_in(frame.function)[instruction.result.name])
        result = run.outside.call(frame, Callee(name, signature, abi, returns, is_used), arguments, copies)
    if not returns:
        frame.drop_stopped()
        run.ended |= frame.guard
        frame.guard = FALSE
    return promises.hold_to(frame, promises.read_promises(signature.return_attributes), result, instruction.type)


def _call_routine(
    frame: Frame, instruction: Instruction, name: str, routine: Routine, abi: Function, arguments: list[Lanes]
) -> Lanes:
    if abi != routine.signature:
        raise Unsupported(f"@{name} with another signature than the library's")
    if routine.op:  # LLVM may turn the call into that operation, with the same flags
        return frame.evaluate(instruction._replace(op=routine.op, operands=instruction.arguments), arguments)
    result = routine.body(frame, arguments)
    if (
        name in SETTLED_TESTS
        and isinstance(instruction.arguments[2], Constant)
        and not _is_only_tested(frame, instruction, SETTLED_TESTS[name])
    ):
        return [result[0].poisoned(result[0].bits.ne(0))]
    return result


def _is_only_tested(frame: Frame, instruction: Instruction, tests: set[tuple[str, int]]) -> bool:
    return all(
        isinstance(other := each.operands[-1], Constant) and (each.predicate, other.signed) in tests
        for each in frame.run.program.users_in(frame.function)[instruction.result.name if instruction.result else ""]
    )
