"""Rewrites that hold on every target. For each operation, they are tried in the order given here."""

from iseldiff.model.selection.combines import (
    arithmetic,
    casts,
    comparisons,
    folds,
    loads,
    logic,
    selects,
    shifts,
)

FOLDS = folds.RULES
COMBINES = [
    *FOLDS,
    *selects.ABSORBING_RULES,
    *arithmetic.RULES,
    *logic.RULES,
    *shifts.RULES,
    *loads.RULES,
    *casts.RULES,
    *comparisons.RULES,
    *selects.RULES,
]
