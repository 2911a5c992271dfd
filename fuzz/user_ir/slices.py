"""Users' functions as parents for the fuzzer: whole where that is possible, and otherwise in slices."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from iseldiff.fuzz.files import find_files
from iseldiff.fuzz.reading import complaint_about, parse_normalized, read_source
from iseldiff.fuzz.reduce.complexity import renamed
from iseldiff.fuzz.user_ir.modules import normalized
from iseldiff.model.ir.function import Block, Function, Global, Instruction, Local, Parameter, Symbol, Value, leaves
from iseldiff.model.ir.operations import OPERATIONS, Syntax
from iseldiff.model.ir.printer import print_function, without_unused
from iseldiff.model.ir.types import is_plain
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import InvalidIR
from iseldiff.oracles.toolchain import Toolchain

MAX_WHOLE, MIN_SLICE, MAX_SLICE = 100, 2, 12  # instructions


def read_corpus(paths: Sequence[Path], toolchain: Toolchain, notify: Callable[[str], None]) -> list[Function]:
    """A broken file is named, and the rest goes on."""
    whole, cut = [], 0
    slices: dict[str, Function] = {}
    for path in find_files(paths, (".ll", ".bc")):
        try:
            functions = parse_normalized(normalized(read_source(path), path, toolchain, notify))
        except (InputError, InvalidIR) as error:
            notify(f"left out: {complaint_about(path, error) if isinstance(error, InvalidIR) else error}")
            continue
        for function in functions:
            if usable := _as_a_whole(function):
                whole.append(usable)
            else:
                cut += 1
                slices |= {print_function(each): each for each in _slices_of(function)}
    if paths and not whole and not slices:
        raise InputError("--corpus: it has no function, and no slice of one, that can be executed")
    if paths:
        notify(f"corpus: {len(whole):,} functions taken whole, and {len(slices):,} slices of the other {cut:,}")
    return [*whole, *slices.values()]


def _as_a_whole(function: Function) -> Function | None:
    """A parent shares its module with others and is compiled for every target, so it must stand alone."""
    if function.size > MAX_WHOLE or any(each.op not in OPERATIONS for each in function.instructions()):
        return None
    bare = without_unused(function.rewrite(lambda each: (_bare(each),))._replace(attributes=()))
    needs_nothing = all(each.name.startswith("llvm.") for each in bare.module.functions) and not bare.module.globals
    return bare if needs_nothing and not bare.module.types and Subject(bare).is_defined else None


def _slices_of(function: Function) -> Iterator[Function]:
    """The trees of supported instructions within each block. What they take from elsewhere becomes a parameter."""
    for block in function.blocks:
        supported = [_bare(each) for each in block.instructions if _is_supported(each)]
        positions = {each.result: at for at, each in enumerate(supported) if each.result}
        covered: set[int] = set()
        for root in reversed(range(len(supported))):
            if root in covered:
                continue
            taken = [root]
            for at in taken:  # which grows meanwhile
                for operand in supported[at].operands:
                    source = positions.get(operand) if isinstance(operand, Local) else None
                    if source is not None and source not in taken and len(taken) < MAX_SLICE:
                        taken.append(source)
            covered.update(taken)
            if len(taken) < MIN_SLICE:
                continue
            found = _standing_alone([supported[at] for at in sorted(taken)])
            if Subject(found).is_defined:
                yield found


def _bare(instruction: Instruction) -> Instruction:
    flags = tuple(each for each in instruction.flags if each in OPERATIONS[instruction.op].flags)
    return instruction._replace(flags=flags, metadata=(), attributes=())


def _is_supported(instruction: Instruction) -> bool:
    if instruction.op == "verbatim" or OPERATIONS[instruction.op].syntax in (Syntax.CONTROL, Syntax.CALL):
        return False
    types = [instruction.type, instruction.element, *(each.type for each in instruction.operands)]
    is_nameless = all(is_plain(each) and "%" not in each.text for each in types)
    return is_nameless and not any(map(_names_a_global, instruction.operands))


def _names_a_global(value: Value) -> bool:
    return any(
        isinstance(each, Global) or (isinstance(each, Symbol) and each.text not in ("poison", "undef"))
        for each in leaves(value)
    )


def _standing_alone(body: list[Instruction]) -> Function:
    results, last = {each.result for each in body}, body[-1]
    taken = (value for each in body for value in each.operands if isinstance(value, Local) and value not in results)
    ret = Instruction("ret", None, (last.result,) if last.result else ())
    function = Function(
        "slice", tuple(map(Parameter, dict.fromkeys(taken))), last.type, (Block("entry", (*body, ret)),)
    )
    return renamed(function, None)[0]
