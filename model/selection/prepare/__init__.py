"""What LLVM does to the IR just before it builds the DAG: `ConstantHoisting`, and most of `CodeGenPrepare`.

The passes on loops are not here, and of the `SimplifyCFG` that AArch64 runs there is only a little. A check starts from
LLVM's own result.
"""

from __future__ import annotations

from iseldiff.model.ir.edits import straighten, tidy
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.types import PTR
from iseldiff.model.selection.dag.target import TargetLowering
from iseldiff.model.selection.prepare import addresses, blocks, branching, idioms, sinking
from iseldiff.model.selection.prepare.constants import hoist_constants
from iseldiff.model.selection.prepare.extensions import move_extensions_to_loads
from iseldiff.model.selection.prepare.simplification import fold_terminators, simplify_cfg


def prepare(function: Function, target: TargetLowering) -> Function:
    if target.simplifies_cfg and len(function.blocks) > 1:
        function = simplify_cfg(tidy(function))
    function = branching.bypass_slow_division(hoist_constants(function, target), target)
    function = idioms.simplify_tests(function, target)
    if len(function.blocks) > 1:
        function = blocks.eliminate_empty_blocks(blocks.add_preheaders(tidy(function)))
    function = branching.branch_around_selects(function, target)
    if has_branches := len(function.blocks) > 1:
        function = blocks.duplicate_returns(idioms.widen_switches(function, target))
        function = sinking.sink_comparisons(sinking.sink_casts(function, target))
        function = sinking.sink_into_users(function, target)
    function = move_extensions_to_loads(idioms.form_overflow_operations(function, target), target)
    function = addresses.split_large_offsets(function, target)
    if has_branches:
        function = sinking.share_extensions(addresses.sink_addresses(function, target))
        function = straighten(fold_terminators(function))
    elif any(each.op == "select" and each.type == PTR for each in function.blocks[0].instructions):
        function = addresses.sink_addresses(function, target)
    return function
