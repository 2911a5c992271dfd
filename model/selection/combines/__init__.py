"""The rewrites of `DAGCombiner`, which hold on every target. For each kind of node, they are tried in this order."""

from iseldiff.model.selection.combines import (
    arithmetic,
    branches,
    casts,
    comparisons,
    division,
    floats,
    folds,
    intrinsics,
    loads,
    logic,
    selects,
    shifts,
    stores,
    vectors,
)

FOLDS = folds.RULES
COMBINES = [
    *FOLDS,
    *selects.ABSORBING_RULES,
    *arithmetic.RULES,
    *division.RULES,
    *logic.RULES,
    *shifts.RULES,
    *loads.RULES,
    *stores.RULES,
    *casts.RULES,
    *comparisons.RULES,
    *selects.RULES,
    *branches.RULES,
    *intrinsics.RULES,
    *floats.RULES,
    *vectors.RULES,
    *arithmetic.COMMUTING,
]
