"""Predict the machine instructions that SelectionDAG selects for a function. docs/model.md tells how."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from iseldiff.model.ir.function import Function
from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.builder import select_blocks
from iseldiff.model.selection.builder.function import FunctionInfo
from iseldiff.model.selection.dag.node import Declined
from iseldiff.model.selection.dag.target import Subtarget, TargetLowering
from iseldiff.model.selection.prediction import Prediction, ZeroExtension
from iseldiff.model.selection.prepare import prepare
from iseldiff.model.selection.subtarget import Options, check_convention, subtarget_of

__all__ = [
    "MODELLED_TARGETS",
    "Declined",
    "Options",
    "Prediction",
    "ZeroExtension",
    "backend_of",
    "lowering_for",
    "predict",
    "predict_blocks",
    "rule_names",
    "rule_origins",
]

MODELLED_TARGETS = ("x86_64", "aarch64")
MAX_INSTRUCTIONS = 50_000
MAX_PREPARED = 5_000  # some passes on the IR take quadratic time

_DEFAULTS = Options()


def predict(function: Function, target_name: str, options: Options = _DEFAULTS) -> Prediction:
    """The MIR after `finalize-isel` at -O2. Raises `Declined` if any of the function is outside the model."""
    target = lowering_for(function, target_name, options)
    _check_length(function, MAX_PREPARED)
    return _select(prepare(function, target), backend_of(target_name), target, keep_going=False)


def predict_blocks(function: Function, target_name: str, options: Options = _DEFAULTS) -> Prediction:
    """The same for IR as it reaches the selector. A block that is outside the model costs only itself."""
    target = lowering_for(function, target_name, options)
    return _select(function, backend_of(target_name), target, keep_going=True)


def lowering_for(function: Function, target_name: str, options: Options = _DEFAULTS) -> TargetLowering:
    """Raises `Declined` for a function of which the model can say nothing."""
    subtarget = subtarget_of(function.attributes, options, backend_of(target_name))
    on_values = [word for each in function.parameters for word in each.attributes]
    check_convention(function.convention, *function.return_attributes, *on_values)
    _check_length(function, MAX_INSTRUCTIONS)
    return _lowering(target_name, subtarget)


def _check_length(function: Function, limit: int) -> None:
    if sum([len(block.instructions) for block in function.blocks]) > limit:
        raise Declined("too many instructions")


def _select(function: Function, backend: Backend, target: TargetLowering, keep_going: bool) -> Prediction:
    info = FunctionInfo(function, backend, target)
    declined = select_blocks(info, keep_going)
    backend.expand_pseudos(info.draft)
    return Prediction(*info.draft.finish(), tuple(info.fired), declined, backend.drops_needless_moves)


def rule_names(target_name: str, selection_only: bool = False) -> tuple[str, ...]:
    """Every name that `Prediction.fired` can hold, or only those of the rules that choose machine instructions."""
    if target_name not in MODELLED_TARGETS:
        return ()
    return (
        tuple(rule.name for rule in backend_of(target_name).selection.rules)
        if selection_only
        else tuple(rule_origins(target_name))
    )


@cache
def rule_origins(target_name: str) -> dict[str, str]:
    """For each rule, the part of LLVM that it mirrors."""
    backend = backend_of(target_name)
    return {rule.name: rule.mirrors for stage in (*backend.rewrites, backend.selection) for rule in stage.rules}


@cache
def backend_of(target_name: str) -> Backend:
    if target_name not in MODELLED_TARGETS:
        raise Declined("target without a model")
    backend: Backend = import_module(f"{__name__}.{target_name}").BACKEND
    for stage in (*backend.rewrites, backend.folds, backend.selection):
        stage.check()
    return backend


@cache
def _lowering(target_name: str, subtarget: Subtarget) -> TargetLowering:
    return backend_of(target_name).target_lowering(subtarget)
