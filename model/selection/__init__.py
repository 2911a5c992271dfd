"""Predict the machine instructions that SelectionDAG selects for a function. docs/model.md tells how."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from iseldiff.model.ir.function import Function
from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.building import build, check_modelled
from iseldiff.model.selection.emitter import emit
from iseldiff.model.selection.graph import Declined
from iseldiff.model.selection.passes import legalize_and_combine, select
from iseldiff.model.selection.prediction import Prediction, ZeroExtension
from iseldiff.model.selection.preparation import prepare
from iseldiff.model.selection.scheduler import schedule

__all__ = ["MODELLED_TARGETS", "Declined", "Prediction", "ZeroExtension", "backend_of", "predict", "rule_names"]

MODELLED_TARGETS = ("x86_64", "aarch64")


def predict(function: Function, target_name: str) -> Prediction:
    """The MIR after `finalize-isel` at -O2 on the default CPU. Raises `Declined` for what is outside the model."""
    backend = backend_of(target_name)
    check_modelled(function, backend)
    g = build(prepare(function, backend), backend)
    legalize_and_combine(g)
    select(g)
    listing, rules = emit(g, schedule(g), len(function.parameters))
    g.dissolve()
    return Prediction(function.name, listing, rules, tuple(g.fired), backend.drops_needless_moves)


def rule_names(target_name: str, selection_only: bool = False) -> tuple[str, ...]:
    """Every name that `Prediction.fired` can hold, or only those of the rules that choose machine instructions."""
    if target_name not in MODELLED_TARGETS:
        return ()
    backend = backend_of(target_name)
    rule_sets = [backend.selection] if selection_only else [backend.combines, backend.lowering, backend.selection]
    return tuple(dict.fromkeys(rule.name for rule_set in rule_sets for rule in rule_set.rules))


@cache
def backend_of(target_name: str) -> Backend:
    if target_name not in MODELLED_TARGETS:
        raise Declined("target without a model")
    backend: Backend = import_module(f"{__name__}.{target_name}").BACKEND
    return backend
