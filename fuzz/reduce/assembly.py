"""Inline assembly with fewer constraints."""

from __future__ import annotations

import re
from collections.abc import Iterator

from iseldiff.fuzz.reduce.candidates import Candidates, Known, replaced
from iseldiff.fuzz.reduce.selections import runs
from iseldiff.model.ir.function import Function, Instruction, Symbol

# Only an empty template, since any other may refer to the operands by their numbers.
_EMPTY_ASSEMBLY = re.compile(r'(asm (?:\w+ )*""), "([^"]*)"')


def plainer_assembly(function: Function, _: Known) -> Candidates:
    for call in function.instructions():
        callee = call.operands[0] if call.op == "call" else None
        if isinstance(callee, Symbol) and (match := _EMPTY_ASSEMBLY.fullmatch(callee.text)):
            for constraints, plainer in _plainer_constraints(list(filter(None, match[2].split(","))), call):
                assembly = callee._replace(text=f'{match[1]}, "{",".join(constraints)}"')
                yield replaced(function, call, plainer._replace(operands=(assembly, *plainer.operands[1:])))


def _plainer_constraints(constraints: list[str], call: Instruction) -> Iterator[tuple[list[str], Instruction]]:
    """Without clobbers and inputs, and then without early clobbers. Outputs and what is tied to them stay."""
    with_arguments = [at for at, each in enumerate(constraints) if not re.match(r"~|=(?!&?\*)", each)]
    for run in runs([at for at, each in enumerate(constraints) if not (each.startswith("=") or each.isdigit())]):
        kept = [argument for argument, at in enumerate(with_arguments) if at not in run]
        site = call.site._replace(arguments=tuple(own for at, own in enumerate(call.site.arguments) if at in kept))
        shorter = call._replace(operands=(call.operands[0], *(call.arguments[at] for at in kept)), site=site)
        yield [each for at, each in enumerate(constraints) if at not in run], shorter
    yield [each.replace("=&", "=") for each in constraints], call
