"""The table of passes, boldest first."""

from __future__ import annotations

from iseldiff.fuzz.reduce import assembly, candidates, modules, signatures
from iseldiff.fuzz.reduce.candidates import Candidates, Known, Pass
from iseldiff.fuzz.reduce.modules import in_callees
from iseldiff.model.ir.function import Function


def isolate(program: Function, known: Known) -> Candidates:
    """One instruction of any of its functions, alone."""
    for each in (program, *modules.promote_callees(program, known)):
        yield from candidates.isolate(each, known)


def _and_in_callees(make_candidates: Pass) -> tuple[Pass, Pass]:
    return make_candidates, in_callees(make_candidates)


PASSES: tuple[Pass, ...] = (
    modules.promote_callees,
    modules.declare_callees,
    candidates.end_early,
    *_and_in_callees(candidates.drop_effects),
    *_and_in_callees(candidates.decide_branches),
    *_and_in_callees(candidates.skip_empty_blocks),
    modules.plainer_calls,
    candidates.make_parameters,
    *_and_in_callees(candidates.bypass_many),
    signatures.shorten_signatures,
    *_and_in_callees(candidates.bypass),
    modules.inline_calls,
    signatures.drop_conventions,
    signatures.drop_further_arguments,
    *_and_in_callees(candidates.drop_decorations),
    *_and_in_callees(assembly.plainer_assembly),
    modules.plainer_declarations,
    candidates.drop_parameters,
    modules.pass_addresses,
    candidates.change_types,
    *_and_in_callees(candidates.plainer_operations),
    *_and_in_callees(candidates.plainer_operands),
    modules.plainer_globals,
)
