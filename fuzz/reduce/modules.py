"""The ways to make a module plainer: fewer functions, calls and globals."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from iseldiff.fuzz.reduce.candidates import Candidates, Known, Pass, clean, drop_decorations, fresh_names, replaced
from iseldiff.fuzz.reduce.selections import runs
from iseldiff.model.ir.edits import substitute, with_locals_renamed, with_operand
from iseldiff.model.ir.function import (
    NO_MODULE,
    Aggregate,
    Expression,
    Function,
    Global,
    GlobalVariable,
    Instruction,
    Local,
    Parameter,
    Value,
    constant,
    leaves,
)
from iseldiff.model.ir.interfaces import interface_of, is_call
from iseldiff.model.ir.types import PTR, array


def _as_subject(program: Function, callee: Function) -> Function:
    """The function that was under test stays in the module, for a callee that calls it."""
    others = [each for each in program.module.functions if each is not callee]
    module = program.module._replace(functions=(*others, program._replace(module=NO_MODULE)))
    return callee._replace(module=module, linkage="")


def promote_callees(program: Function, _: Known) -> Candidates:
    """Make a callee the function under test."""
    return (_as_subject(program, each) for each in program.definitions[1:])


def in_callees(make_candidates: Pass) -> Pass:
    """The same pass, on each callee."""

    def candidates(program: Function, _: Known) -> Candidates:
        for callee in sorted(program.definitions[1:], key=lambda each: -each.size):
            for changed in make_candidates(callee, {}):
                if interface_of(changed) == interface_of(callee):
                    yield program.with_callee(changed)

    return candidates


def everywhere(make_candidates: Callable[[Function, Function], Candidates]) -> Pass:
    """From a pass that is given the program and one of its functions, and changes the body of that one."""

    def candidates(program: Function, _: Known) -> Candidates:
        yield from make_candidates(program, program)
        for callee in program.definitions[1:]:
            yield from map(program.with_callee, make_candidates(program, callee))

    return candidates


def declare_callees(program: Function, _: Known) -> Candidates:
    for run in runs(program.definitions[1:]):
        changed = program
        for callee in run:
            changed = changed.with_callee(callee.declaration())
        yield changed


def plainer_declarations(program: Function, known: Known) -> Candidates:
    for declaration in program.module.functions:
        if not declaration.blocks:
            yield from map(program.with_callee, drop_decorations(declaration, known))


@everywhere
def plainer_calls(program: Function, function: Function) -> Candidates:
    """A `call` for an `invoke`, a direct call for an indirect one, and no tail marker or a weaker one."""
    for call in filter(is_call, function.instructions()):
        if call.op == "invoke":
            onward = Instruction("br", None, (), labels=call.labels[:1])
            yield replaced(function, call, call._replace(op="call", labels=()), onward)
        for each in () if call.callee else program.module.functions:
            if interface_of(each) == interface_of(call):
                yield replaced(function, call, with_operand(call, 0, Global(PTR, f"@{each.name}")))
        for tail in ("", "tail") if call.site.tail else ():
            yield replaced(function, call, call._replace(site=call.site._replace(tail=tail)))


@everywhere
def inline_calls(program: Function, function: Function) -> Candidates:
    callees = {f"@{each.name}": each for each in program.definitions[1:] if len(each.blocks) == 1 and not each.variadic}
    for call in function.instructions():
        callee = callees.get(call.callee) if call.op == "call" else None
        if callee and callee is not function and interface_of(callee) == interface_of(call):
            yield _inlined(function, call, callee)


def _inlined(function: Function, call: Instruction, callee: Function) -> Function:
    fresh = fresh_names(function)
    callee = with_locals_renamed(callee, {name: next(fresh) for name in callee.local_names()}, {})
    callee = substitute(callee, {each.value.name: given for each, given in zip(callee.parameters, call.arguments)})
    *body, last = callee.blocks[0].instructions
    untailed = [each._replace(site=each.site._replace(tail="")) if not call.site.tail else each for each in body]
    function = function.rewrite(lambda each: tuple(untailed) if each is call else (each,))
    return clean(
        substitute(function, {call.result.name: last.operands[0]}) if call.result and last.operands else function
    )


def pass_addresses(program: Function, _: Known) -> Candidates:
    """Let a parameter stand for an address in a global, so that the global can go."""
    variables = {f"@{each.name}" for each in program.module.globals}
    addresses = dict.fromkeys(
        value
        for each in program.instructions()
        for value in each.operands
        if isinstance(value, Global | Expression) and value.type == PTR
        if any(isinstance(leaf, Global) and leaf.name in variables for leaf in leaves(value))
    )
    for run in runs(list(addresses)):
        passed: dict[Value, Local] = {each: Local(PTR, name) for each, name in zip(run, fresh_names(program))}
        changed = program.rewrite(
            lambda each: (each._replace(operands=tuple(passed.get(v, v) for v in each.operands)),)  # noqa: B023
        )
        yield changed._replace(parameters=(*program.parameters, *map(Parameter, passed.values())))


def plainer_globals(program: Function, _: Known) -> Candidates:
    for old in program.module.globals:
        for new in _plainer_variables(old):
            variables = tuple(new if each is old else each for each in program.module.globals)
            yield program._replace(module=program.module._replace(globals=variables))


def _plainer_variables(variable: GlobalVariable) -> Iterator[GlobalVariable]:
    type_, initializer = variable.type, variable.initializer
    if isinstance(initializer, Aggregate) and type_.kind == "array":
        for length in (1, 2, 4, type_.length // 2):
            if 0 < length < type_.length:
                shorter = array(length, type_.members[0])
                yield variable._replace(type=shorter, initializer=Aggregate(shorter, initializer.elements[:length]))
        if type_.members[0].kind == "int":
            yield variable._replace(initializer=constant(type_, 0))
            counting = (constant(type_.members[0], at + 1) for at in range(type_.length))
            yield variable._replace(initializer=Aggregate(type_, tuple(counting)))
    for run in runs(variable.qualifiers if initializer else ()):
        yield variable._replace(qualifiers=tuple(each for each in variable.qualifiers if each not in run))
