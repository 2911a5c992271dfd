"""The ways to make a signature plainer, in a function and in the calls of it at once."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from iseldiff.fuzz.reduce.candidates import Candidates, Known, clean
from iseldiff.fuzz.reduce.complexity import PLAINER_CONVENTIONS
from iseldiff.fuzz.reduce.selections import runs
from iseldiff.model.ir.edits import substitute
from iseldiff.model.ir.flow import use_counts
from iseldiff.model.ir.function import Function, Instruction, Local, Parameter, Symbol, Value, constant
from iseldiff.model.ir.interfaces import attribute_name, interface_of, is_call
from iseldiff.model.ir.types import I64, VOID, Type

# A call is changed by the same code as its callee: as a declaration whose parameters hold the arguments.
Change = Callable[[Function], Function]


def _zero(type_: Type) -> Value:
    return constant(type_, 0) if type_.bits else Symbol(type_, "zeroinitializer")


def _changed(program: Function, family: Sequence[Function], change: Change) -> Function:
    """With the change made to these functions, to the calls of them, and to the indirect calls that may be."""
    names, interfaces = {f"@{each.name}" for each in family}, set(map(interface_of, family))

    def is_affected(call: Instruction) -> bool:
        return is_call(call) and (call.callee in names if call.callee else interface_of(call) in interfaces)

    def in_function(function: Function) -> Function:
        calls = {id(each): _changed_call(each, change) for each in function.instructions() if is_affected(each)}
        lost = [each.result for each in function.instructions() if id(each) in calls and not calls[id(each)].result]
        function = function.rewrite(lambda each: (calls.get(id(each), each),))
        function = substitute(function, {each.name: _zero(each.type) for each in lost if each})
        function = change(function) if f"@{function.name}" in names else function
        return clean(function) if function.blocks else function

    return program.throughout(in_function)


def _changed_call(call: Instruction, change: Change) -> Instruction:
    site = call.site
    values = {Local(each.type, str(at)): each for at, each in enumerate(call.arguments)}
    parameters = tuple(map(Parameter, values, site.arguments))
    fixed, further = parameters[: site.fixed], parameters[len(parameters[: site.fixed]) :]
    is_variadic = site.fixed is not None
    new = change(Function("", fixed, call.type, (), call.attributes, (), is_variadic, convention=site.convention))
    passed = *new.parameters, *further * new.variadic
    arguments = (values.get(value) or _zero(value.type) for value, _ in passed)
    return call._replace(
        result=None if new.returns == VOID else call.result,
        operands=(call.operands[0], *arguments, *call.operands[1 + len(parameters) :]),
        attributes=new.return_attributes,
        site=site._replace(
            arguments=tuple(each.attributes for each in passed),
            convention=new.convention,
            fixed=len(new.parameters) if new.variadic else None,
        ),
    )


def _functions(program: Function) -> list[Function]:
    """None if there is no call, since the other passes then do all this."""
    if not any(map(is_call, program.instructions())):
        return []
    return [program, *(each for each in program.module.functions if not each.name.startswith("llvm."))]


def _families(program: Function) -> Iterator[list[Function]]:
    """Those with one signature change together, as `musttail` and function pointers need, and then each alone."""
    alike: dict[object, list[Function]] = {}
    for function in _functions(program):
        alike.setdefault(interface_of(function), []).append(function)
    for family in alike.values():
        yield family
        yield from ([each] for each in family if len(family) > 1)


def _without_parameters(positions: Collection[int], function: Function) -> Function:
    dropped = [function.parameters[at].value for at in positions] if function.blocks else []
    kept = tuple(each for at, each in enumerate(function.parameters) if at not in positions)
    return substitute(function, {each.name: _zero(each.type) for each in dropped})._replace(parameters=kept)


def _as_padding(positions: Collection[int], function: Function) -> Function:
    """Such a parameter only takes up a register or a slot."""
    bare = _without_parameters(positions, function)
    parameters = (
        Parameter(each.value._replace(type=I64)) if at in positions else each
        for at, each in enumerate(function.parameters)
    )
    return bare._replace(parameters=tuple(parameters))


def _without_result(function: Function) -> Function:
    function = _without_attribute("returned", None, function)
    void = function.rewrite(lambda each: (each._replace(operands=()) if each.op == "ret" else each,))
    return void._replace(returns=VOID, return_attributes=())


def _without_attribute(name: str, position: int | None, function: Function) -> Function:
    """Of one parameter, or of all of them and of the result."""

    def kept(attributes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in attributes if attribute_name(each) != name)

    parameters = (
        each._replace(attributes=kept(each.attributes)) if position in (at, None) else each
        for at, each in enumerate(function.parameters)
    )
    result = kept(function.return_attributes) if position is None else function.return_attributes
    return function._replace(parameters=tuple(parameters), return_attributes=result)


def _with_convention(convention: str, function: Function) -> Function:
    return function._replace(convention=convention)


def drop_conventions(program: Function, _: Known) -> Candidates:
    """And attributes, first throughout the program."""
    functions = _functions(program)
    for convention in dict.fromkeys(each.convention for each in functions if each.convention):
        users = [each for each in functions if each.convention == convention]
        for plainer in dict.fromkeys(("", PLAINER_CONVENTIONS.get(convention, ""))):
            yield _changed(program, users, partial(_with_convention, plainer))
    attributes = [
        own for each in functions for own in (each.return_attributes, *(p.attributes for p in each.parameters))
    ]
    for name in dict.fromkeys(attribute_name(each) for own in attributes for each in own):
        yield _changed(program, functions, partial(_without_attribute, name, None))
    for family in _families(program):
        changes: list[Change] = [partial(_with_convention, "")] * bool(family[0].convention)
        changes += [lambda each: each._replace(variadic=False)] * family[0].variadic
        changes += [lambda each: each._replace(return_attributes=())] * bool(family[0].return_attributes)
        for at, parameter in enumerate(family[0].parameters):
            changes += [partial(_without_attribute, attribute_name(each), at) for each in parameter.attributes]
        yield from (_changed(program, family, change) for change in changes)


def shorten_signatures(program: Function, _: Known) -> Candidates:
    """Without a result, or some parameters. A function reads 0 for a parameter that it has lost."""
    for family in _families(program):
        if family[0].returns != VOID:
            yield _changed(program, family, _without_result)
        uses, parameters = list(map(use_counts, family)), family[0].parameters
        every = range(len(parameters))
        unused = [at for at in every if not any(n[each.parameters[at].value.name] for each, n in zip(family, uses))]
        for run in (*runs(unused), *([at] for at in every if at not in unused)):
            yield _changed(program, family, partial(_without_parameters, run))
        for run in runs([at for at in unused if parameters[at] != Parameter(parameters[at].value._replace(type=I64))]):
            yield _changed(program, family, partial(_as_padding, run))


def drop_further_arguments(program: Function, _: Known) -> Candidates:
    """Those at the same places in every variadic call, with the `va_arg`s that read them."""
    calls = [each for function in program.definitions for each in function.instructions() if _is_variadic(each)]
    for run in runs(range(max((len(each.arguments[each.site.fixed :]) for each in calls), default=0))):
        yield program.throughout(partial(_without_further, run))


def _is_variadic(call: Instruction) -> bool:
    return is_call(call) and call.site.fixed is not None and not call.site.bundles


def _without_further(places: Collection[int], function: Function) -> Function:
    def shorter(call: Instruction) -> Instruction:
        kept = [at for at in range(len(call.arguments)) if at - (call.site.fixed or 0) not in places]
        site = call.site._replace(arguments=tuple(call.site.arguments[at] for at in kept))
        return call._replace(operands=(call.operands[0], *(call.arguments[at] for at in kept)), site=site)

    if not function.blocks:
        return function
    reads = [each.result for each in function.instructions() if each.op == "va_arg" and each.result]
    function = substitute(function, {each.name: _zero(each.type) for at, each in enumerate(reads) if at in places})
    return clean(function.rewrite(lambda each: (shorter(each) if _is_variadic(each) else each,)))
