"""Whether a candidate's calls still fit their callees. A pass changes one thing, and leaves it to this to object."""

from __future__ import annotations

from collections.abc import Iterator

from iseldiff.model.ir.attributes import SAVING
from iseldiff.model.ir.function import Function, Global, Instruction
from iseldiff.model.ir.interfaces import CALLEE_POPS, interface_of, is_call
from iseldiff.model.ir.operations.constrained import STRICT
from iseldiff.model.ir.types import PTR, VOID


def disagreements(program: Function) -> int:
    """A user's own program may have some to begin with, as a call through a C prototype that is not the callee's."""
    functions = program, *program.module.functions
    callees = {f"@{each.name}": each for each in functions}
    count = sum(not _is_possible(each) for each in functions)
    per_thread = {
        Global(PTR, f"@{each.name}") for each in program.module.globals if "thread_local" in " ".join(each.qualifiers)
    }
    for function in program.definitions:
        addresses = (each for each in function.instructions() if each.kind == "llvm.threadlocal.address")
        count += sum(each.arguments[0] not in per_thread for each in addresses)
        for call, following in _calls(function):
            if callee := callees.get(call.callee):
                count += interface_of(callee) != interface_of(call)
                count += callee.variadic and not _reads_what_is_passed(callee, call)
            count += call.site.tail == "musttail" and not _may_jump(function, call, following)
        kinds = {each.kind for each in function.instructions()}
        count += "llvm.va_start" in kinds and not function.variadic
        is_strict = any(STRICT in each.site.attributes for each in function.instructions())
        count += is_strict and STRICT not in function.attributes
        count += "landingpad" in kinds and not any(each.startswith("personality ") for each in function.attributes)
    return count


def conventions_at_the_edge(program: Function) -> int:
    """How many functions have a convention other than C's, whose other side lies outside the program."""
    declared = [each for each in program.module.functions if not each.blocks]
    return bool(program.convention) + sum(
        bool(each.convention or set(SAVING) & set(each.attributes)) for each in declared
    )


def _reads_what_is_passed(callee: Function, call: Instruction) -> bool:
    read = [each.type for each in callee.instructions() if each.op == "va_arg"]
    return read == [each.type for each in call.arguments[call.site.fixed :]][: len(read)]


def _calls(function: Function) -> Iterator[tuple[Instruction, Instruction | None]]:
    for _, body in function.blocks:
        yield from (pair for pair in zip(body, (*body[1:], None)) if is_call(pair[0]))


def _is_possible(function: Function) -> bool:
    return all(
        ("returned" not in attributes or value.type == function.returns)
        and (not any(each.startswith("sret") for each in attributes) or (function.returns == VOID and at < 2))
        for at, (value, attributes) in enumerate(function.parameters)
    )


def _may_jump(caller: Function, call: Instruction, following: Instruction | None) -> bool:
    own, other = interface_of(caller), interface_of(call)
    if own.convention in CALLEE_POPS:
        other = other._replace(parameters=own.parameters)
    gives = (call.result,) if call.result else ()
    return own == other and following is not None and (following.op, following.operands) == ("ret", gives)
