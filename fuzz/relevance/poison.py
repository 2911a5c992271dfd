"""Whether a fault needs `undef` or poison. Poison that a `select` discards, as it does in C, does not count."""

from __future__ import annotations

from collections.abc import Iterator

from iseldiff.fuzz.reduce.unusual import spells_poison, with_zero_for_poison
from iseldiff.fuzz.relevance.probe import Form, Probe
from iseldiff.model.bits import Bits
from iseldiff.model.ir.function import Local
from iseldiff.model.ir.lanes import true_poison
from iseldiff.oracles.checks.execution import FROZEN_POISON
from iseldiff.oracles.execution.expectation import Expectation

_DONORS = 2  # lanes whose inputs are tried in the place of those that give poison


def without_poison(probe: Probe, form: Form) -> Form | None:
    """The form itself, or one like it, that shows the fault with no poison that matters."""
    if probe.case.cause == FROZEN_POISON:
        return None
    if not spells_poison(form.function) and not any(_poison_lanes(probe, form)):
        return form
    zeroed = with_zero_for_poison(form.function)
    if not (filled := form if zeroed == form.function else probe.shown(form._replace(function=zeroed))):
        return None
    if not any(lanes := _poison_lanes(probe, filled)):
        return filled
    others = (probe.shown(each, rows=1) for each in _with_other_inputs(filled, lanes))
    return next((each for each in others if each and not any(_poison_lanes(probe, each))), None)


def _poison_lanes(probe: Probe, form: Form) -> list[bool]:
    """For each lane that is returned, stored or frozen, whether it is poison on every input tried."""
    if not (expectation := probe.expectation(form)) or not expectation.rows:
        return []
    return [all(each.at_each(expectation.rows)) for each in _outlets(expectation)]


def _outlets(expectation: Expectation) -> Iterator[Bits]:
    outcome = expectation.outcome
    yield from (true_poison(lane) & ~outcome.ended for lane in outcome.result)
    for each in expectation.function.instructions():
        if each.op in ("store", "freeze") and isinstance(value := each.operands[0], Local):
            yield from map(true_poison, outcome.values.get(value.name, ()))


def _with_other_inputs(form: Form, poison: list[bool]) -> Iterator[Form]:
    """Each lane that gives poison gets the inputs of one that does not."""
    if not (witness := form.witness):
        return
    for donor in [lane for lane, is_poison in enumerate(poison) if not is_poison][:_DONORS]:
        arguments = {
            name: tuple(own[donor if is_poison else lane] for lane, is_poison in enumerate(poison))
            for name, own in witness.arguments.items()
            if len(own) == len(poison)
        }
        yield form._replace(witness=witness._replace(arguments={**witness.arguments, **arguments}))
